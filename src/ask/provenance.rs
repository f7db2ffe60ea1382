//! The field by which a command knows its own rows, and the calls that they already paid for.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::response::Completion;
use crate::run::labels;

pub const FIELD: &str = "lastro";

/// The name of a call or a row, made from its content. Outputs store it, so what goes into one cannot change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(Box<str>);

impl Digest {
    pub fn of(content: &impl Serialize) -> Self {
        // Only a map with keys that are not text fails to serialize, and none is given.
        let bytes = serde_json::to_vec(content).unwrap_or_default();
        Self(format!("{:016x}", xxh3_64(&bytes)).into())
    }
}

labels! {
    /// The command that wrote a row.
    Command { Replay = "replay", Judge = "judge" }
}

#[derive(Serialize, Deserialize)]
pub struct Provenance {
    pub command: Command,
    /// The entry's key.
    pub row: Digest,
    /// The row as the input gave it. When that changes, by a new review say, the row is written again.
    pub from: Digest,
    /// The calls that succeeded.
    pub calls: Vec<Receipt>,
}

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub id: Digest,
    pub setup: Digest,
    /// `None` when the reply is the row's own answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
}

/// What resuming needs of a row.
#[derive(Deserialize)]
pub struct OwnRow {
    #[serde(rename = "lastro")]
    pub provenance: Provenance,
    answer: Option<String>,
    reasoning: Option<String>,
    finding: Option<IgnoredAny>,
}

impl OwnRow {
    /// `None` unless this command wrote the line. An export of its rows keeps their provenance, and has a finding.
    pub fn parse(line: &[u8], command: Command) -> Option<Self> {
        parsed(line).filter(|row: &Self| row.provenance.command == command && row.finding.is_none())
    }

    pub fn replies(&self) -> impl Iterator<Item = (Digest, Completion)> {
        self.provenance.calls.iter().filter_map(|call| {
            let reply = match &call.reply {
                Some(text) => Completion { text: text.clone(), reasoning: None },
                None => Completion { text: self.answer.clone()?, reasoning: self.reasoning.clone() },
            };
            Some((call.id.clone(), reply))
        })
    }
}

/// A stored line, unless it is torn or damaged.
pub fn parsed<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    serde_json::from_str(str::from_utf8(line).ok()?).ok()
}
