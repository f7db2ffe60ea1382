//! A block, as a run keeps it.

use super::{AnswerIx, BlockId, Context, Gold, GoldId, Grade, Name, Turn};

/// What one system delivered for one question, with that question and its gold.
#[derive(Clone, Debug)]
pub struct Block {
    pub id: BlockId,
    pub gold_id: GoldId,
    pub(super) named_case: Option<String>,
    pub question: String,
    pub gold: Gold,
    pub system: Option<Name>,
    /// `None` when the block was not stored.
    pub context: Option<Context>,
    /// The grade that the files recorded: the first, where they differ.
    pub has_answer: Option<Grade>,
    pub has_answer_reason: Option<String>,
    pub settled: Option<bool>,
    pub answerable: Option<bool>,
    pub asked_at: Option<String>,
    pub history: Vec<Turn>,
    pub answers: Vec<AnswerIx>,
}

impl Block {
    /// The case's name, or the question's text where it has none.
    pub fn case(&self) -> &str {
        self.named_case.as_deref().unwrap_or(&self.question)
    }

    pub fn named_case(&self) -> Option<&str> {
        self.named_case.as_deref()
    }

    pub fn text(&self) -> Option<&str> {
        self.context.as_ref().map(Context::text)
    }

    /// Whether declining is the right answer.
    pub fn is_unanswerable(&self) -> bool {
        self.answerable == Some(false)
    }
}
