//! What the evidence gives to the rest of the analysis and to the screen.

use std::ops::Range;

use crate::run::{BlockIx, Grade};
use crate::values::Value;

/// What the texts say of a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockFacts {
    /// Whether it had the answer, from the question, the gold and the block alone. `None` when the block was not
    /// stored or the evidence is weak, and when a recorded grade leaves no use for it.
    pub estimate: Option<Grade>,
}

/// What the texts say of an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnswerFacts {
    /// Its values that could be checked.
    pub values: u32,
    /// Those that are only in the gold, or nowhere.
    pub unbacked: u32,
    /// It says that it does not know, and does not go on to answer.
    pub abstained: bool,
    /// It abstains, and the gold too says that the answer is not known.
    pub declines_as_gold_does: bool,
    /// It has the gold's values, items and words, and does not decline, deny them or offer alternatives.
    /// Not worked out for an answer that every judge passed.
    pub states_gold: bool,
    /// It states the gold, and the values and names that it adds are in the block.
    pub additions_backed: bool,
    /// It gives a value of the gold's kind that is incompatible with it, and not the gold's.
    pub contradicts_gold: bool,
    /// It gives another line's value, while the gold's is in the block.
    pub wrong_line: bool,
    /// It repeats "next month" where a date was asked for.
    pub unresolved_relative: bool,
    /// Equal among answers that give the same backed value in place of the gold's.
    pub rival_value: Option<u64>,
}

/// All the evidence about one block, for a person to read. Spans into the gold count into `Gold::text`.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub estimate: Option<Grade>,
    /// One sentence, also when there is no estimate.
    pub estimate_reason: String,
    /// Checked against the block and the question, never against the gold itself.
    pub gold_values: Vec<Value>,
    /// The gold's words and values in the block, sorted and apart.
    pub gold_marks: Vec<Range<usize>>,
    /// The few lines on which the gold stands, from 0, best first.
    pub gold_lines: Vec<usize>,
    /// The checklist.
    pub items: Vec<GoldItem>,
    pub traps: Vec<Trap>,
    /// One for each of the block's answers, in order.
    pub answers: Vec<AnswerEvidence>,
}

/// One of the things that the gold lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoldItem {
    pub span: Range<usize>,
    /// `None` when the block was not stored, or the item cannot be searched for.
    pub in_block: Option<Presence>,
    /// The line of the block that has most of it, from 0.
    pub line: Option<usize>,
}

/// How much of an item a text has, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Present,
    Partly,
    Absent,
}

/// Wording that misleads a model, on a line that holds the gold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trap {
    /// From 0.
    pub line: usize,
    /// The misleading words, in the block.
    pub span: Range<usize>,
    pub problem: String,
    pub rewrite: String,
}

/// The evidence in one answer. Empty for a call that failed.
#[derive(Clone, Debug, Default)]
pub struct AnswerEvidence {
    pub values: Vec<Value>,
    /// One for each of [`Explanation::items`].
    pub items: Vec<Presence>,
    /// The gold's words and values in the answer, sorted and apart.
    pub gold_marks: Vec<Range<usize>>,
    /// Names that are in neither the block, the question, an earlier turn nor the gold.
    pub unbacked_names: Vec<Range<usize>>,
}

/// Where the gold is, for a block that lacked it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    /// The same system delivered it for another question, on this line (from 0).
    Elsewhere { block: BlockIx, line: usize },
    /// None of the system's other blocks has it.
    NeverSeen,
    /// The gold cannot be searched for, or there is no other block to search.
    Unknown,
}
