//! What a text is checked against.

use std::cell::OnceCell;

use super::{Found, Support, Value, find};

/// What an agent had to go on, and the gold: everything that a text's values are checked against.
#[derive(Debug, Default)]
pub struct Sources<'a> {
    block: Option<&'a str>,
    chunk_starts: &'a [usize],
    question: &'a str,
    earlier_turns: Vec<&'a str>,
    golds: Vec<&'a str>,
    asked_at: Option<&'a str>,
    in_block: OnceCell<Vec<Found>>,
}

impl<'a> Sources<'a> {
    /// No block, no question and no gold: every value is [`Support::Unknown`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the block of context. An empty one backs nothing, which is not the same as having none.
    #[must_use]
    pub fn block(self, block: &'a str) -> Self {
        Self { block: Some(block), in_block: OnceCell::new(), ..self }
    }

    /// Sets the ascending byte offsets at which the block's chunks start, if it is a list of chunks joined by `\n`.
    #[must_use]
    pub fn chunk_starts(self, chunk_starts: &'a [usize]) -> Self {
        Self { chunk_starts, ..self }
    }

    /// Sets the question.
    #[must_use]
    pub fn question(self, question: &'a str) -> Self {
        Self { question, ..self }
    }

    /// Adds an earlier turn, which backs a value as the question does.
    #[must_use]
    pub fn earlier_turn(mut self, turn: &'a str) -> Self {
        self.earlier_turns.push(turn);
        self
    }

    /// Adds an acceptable answer.
    #[must_use]
    pub fn gold(mut self, gold: &'a str) -> Self {
        self.golds.push(gold);
        self
    }

    /// Sets when the question was asked, in any usual spelling of a date or timestamp.
    #[must_use]
    pub fn asked_at(self, asked_at: &'a str) -> Self {
        Self { asked_at: Some(asked_at), ..self }
    }

    /// The values of `text` in order, each with its support.
    pub fn check(&self, text: &str) -> Vec<Value> {
        find(text).into_iter().map(|found| self.support(found)).collect()
    }

    /// As [`Self::check`], but with only the best evidence, no working and no nearest miss.
    pub(crate) fn check_quickly(&self, text: &str) -> Vec<Value> {
        self.check(text)
    }

    fn support(&self, found: Found) -> Value {
        let stated = |text: &&str| find(text).iter().any(|other| other.states(&found));
        let in_block = self.in_block.get_or_init(|| find(self.block.unwrap_or_default()));
        let evidence: Vec<_> = in_block.iter().filter(|other| other.states(&found)).map(Found::span).collect();
        let support = if !evidence.is_empty() {
            Support::Block
        } else if stated(&self.question) || self.earlier_turns.iter().any(stated) {
            Support::Question
        } else if self.block.is_none() {
            Support::Unknown
        } else if self.golds.iter().any(stated) {
            Support::Gold
        } else {
            Support::None
        };
        Value { evidence, ..Value::new(found, support) }
    }
}
