//! What a reviewer read, as a review stores it: enough to know it again under any labels, and to show what changed.
//!
//! Stored reviews hold these prints, so how they are computed can never change.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::volatile::steady;
use super::{Block, Print, Reply};
use crate::order::Order;

/// A longer text is stored as its start and a print of the whole.
const QUOTED: usize = 2000;
/// The bytes of a block that a review keeps, in all and of one line.
const EXCERPT: usize = 2000;
const EXCERPT_LINE: usize = 500;
/// The hexadecimal digits of a line's print.
const LINE_PRINT: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub question: Quote,
    /// As the file has it, before any correction.
    pub gold: Quote,
    pub answer: Quote,
    /// `None` when the block was not stored.
    pub block: Option<Print>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    #[serde(flatten)]
    pub company: Company,
}

/// The question's other answers when the review was made. None of them is the reviewed one under a new name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Company {
    /// Whether there was any other.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub among_others: bool,
    /// The labels of those with the same text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub equals: Vec<Print>,
    /// How many rows were the same in their labels too, this one included, if several were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copies: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Quote {
    Whole(String),
    Cut { start: String, hash: Print },
}

impl Quote {
    pub fn of(text: &str) -> Self {
        match text.char_indices().nth(QUOTED) {
            Some((end, _)) => Self::Cut { start: text[..end].to_owned(), hash: Print::of_text(text) },
            None => Self::Whole(text.to_owned()),
        }
    }

    pub fn text(&self) -> &str {
        let (Self::Whole(text) | Self::Cut { start: text, .. }) = self;
        text
    }

    pub fn print(&self) -> Print {
        match self {
            Self::Whole(text) => Print::of_text(text),
            Self::Cut { hash, .. } => *hash,
        }
    }
}

impl Print {
    /// Of a question, gold or answer, whatever its line endings and the space around it.
    pub fn of_text(text: &str) -> Self {
        Self::of(text.trim().lines().map(str::as_bytes))
    }

    /// Of a block, apart from its white space and the volatile ids that the answer does not state. `None` when it was not stored.
    pub fn of_block(block: &Block, answer: &str) -> Option<Self> {
        Some(Self::of([steady(&block.read()?, &format!("{}\n{answer}", asked(block))).as_bytes()]))
    }
}

impl Reply {
    /// The text as a review quotes it, where a failed call must not pass for an answer.
    pub fn quoted(&self) -> std::borrow::Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Error(error) => format!("(the call failed) {error}").into(),
        }
    }
}

/// An id that the question or the gold names is a fact, and not volatile.
fn asked(block: &Block) -> String {
    format!("{}\n{}", block.question, block.stored_gold().text())
}

/// A block in little room: a print of every line, and the text of those most likely to have mattered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    lines: String,
    /// By line, from 1.
    text: BTreeMap<String, String>,
}

impl Outline {
    pub fn of(block: &Block, answer: &str) -> Option<Self> {
        let (lines, asked): (Vec<&str>, _) = (block.text()?.lines().collect(), asked(block));
        let sought = format!("{asked} {} {answer}", block.gold.text()).to_lowercase();
        let words: Vec<&str> = sought.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2).collect();
        let mut order = Vec::from_iter(0..lines.len());
        order.order_by_cached_key(|&n| {
            let line = lines[n][..lines[n].floor_char_boundary(EXCERPT_LINE)].to_lowercase();
            Reverse(words.iter().take(100).filter(|word| line.contains(**word)).count())
        });
        let (mut text, mut room) = (BTreeMap::new(), EXCERPT);
        for n in order.into_iter().filter(|&n| !lines[n].trim().is_empty()) {
            let kept = &lines[n][..lines[n].floor_char_boundary(EXCERPT_LINE)];
            let Some(left) = room.checked_sub(kept.len()) else { break };
            room = left;
            text.insert(
                (n + 1).to_string(),
                if kept.len() < lines[n].len() { format!("{kept}…") } else { kept.into() },
            );
        }
        Some(Self { lines: lines.iter().map(|line| line_print(line, &asked)).collect(), text })
    }

    /// The block as it was, as far as this outline and the block as it is now can tell.
    pub fn restore(&self, now: &Block) -> String {
        let asked = asked(now);
        let current: HashMap<String, &str> =
            now.text().unwrap_or_default().lines().map(|line| (line_print(line, &asked), line)).collect();
        let line = |(n, print): (usize, &[u8])| {
            let unchanged = str::from_utf8(print).ok().and_then(|print| current.get(print).copied());
            let kept = || self.text.get(&(n + 1).to_string()).map(String::as_str);
            unchanged.or_else(kept).unwrap_or("(a line that the review did not keep)")
        };
        self.lines.as_bytes().chunks(LINE_PRINT).enumerate().map(line).collect::<Vec<_>>().join("\n")
    }
}

fn line_print(line: &str, asked: &str) -> String {
    Print::of([steady(line, asked).as_bytes()]).to_string()[..LINE_PRINT].to_owned()
}
