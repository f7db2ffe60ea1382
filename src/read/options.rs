//! What the user can say about how files are read.

use std::str::FromStr;

use crate::run::labels;

/// How to read. The default reads every known layout with no help.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub maps: Vec<Mapping>,
    /// For text that is neither UTF-8 nor marked by a byte-order mark.
    pub encoding: Option<Encoding>,
    /// A score from 0 to 1 is right from here up, unless the file has a threshold of its own. 0.5 when `None`.
    pub threshold: Option<f64>,
    /// The files may still be being written: an empty file or folder opens as an empty run, and a half-written
    /// last line waits instead of being a problem.
    pub live: bool,
}

impl Options {
    /// The path that `--map` gave for the role.
    pub(super) fn mapped(&self, role: Role) -> Option<&str> {
        self.maps.iter().rfind(|map| map.role == role).map(|map| map.path.as_str())
    }
}

labels! {
    /// What a field can be read as.
    Role {
        Question = "question",
        Answer = "answer",
        Gold = "gold",
        Context = "context",
        Verdict = "verdict",
        Reason = "reason",
        HasAnswer = "has_answer",
        HasAnswerReason = "has_answer_reason",
        Case = "case",
        Model = "model",
        System = "system",
        Judge = "judge",
        Repetition = "repetition",
        Error = "error",
        Tags = "tags",
        AskedAt = "asked_at",
        Settled = "settled",
        Answerable = "answerable",
        History = "history",
        Reasoning = "reasoning",
        Reviews = "reviews",
        JudgeError = "judge_error",
        Unanswerable = "unanswerable",
        Rows = "rows",
    }
}

/// `ROLE=PATH`: the field to read as that role. An empty path reads none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub(super) role: Role,
    pub(super) path: String,
}

impl FromStr for Mapping {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (role, path) = text.split_once('=').ok_or("write it as NAME=PATH, such as gold=expected.text")?;
        let role = match role.trim().to_lowercase().replace('-', "_").as_str() {
            "block" => Role::Context,
            "verdicts" => Role::Verdict,
            "category" | "tag" => Role::Tags,
            name => name.parse()?,
        };
        Ok(Self { role, path: path.trim().to_owned() })
    }
}

/// A character encoding, by any of its standard labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| format!("\"{label}\" is not a known encoding; try windows-1252, latin1 or utf-16le"))
    }
}
