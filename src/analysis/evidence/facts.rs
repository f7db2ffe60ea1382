//! What the evidence gives to the rest of the analysis and to the screen.

use std::ops::Range;

use crate::order::Order;
use crate::run::{AnswerIx, Block, BlockIx, Grade};
use crate::values::{Support, Value};
use crate::words::t;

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
    /// It answers where the gold says that the answer is not known.
    pub invents: bool,
    /// `None` without a gold.
    pub opinion: Option<Opinion>,
    /// It has the gold's values, items and words, and does not decline, deny them or offer alternatives.
    pub states_gold: bool,
    /// It states the gold, and the values and names that it adds are in the block. Not worked out for an answer
    /// that every judge passed.
    pub additions_backed: bool,
    /// It gives a value of the gold's kind that is incompatible with it, and not the gold's.
    pub contradicts_gold: bool,
    /// It gives another line's value, while the gold's is in the block.
    pub wrong_line: bool,
    /// It repeats "next month" where a date was asked for.
    pub unresolved_relative: bool,
    /// Equal among answers that give the same backed value in place of the gold's.
    pub rival_value: Option<u64>,
    /// A line on the question's very topic states it, and the block lacks the gold.
    pub is_the_blocks_answer: bool,
}

/// Whether an answer states the gold, by rules alone. It never changes a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    pub grade: Grade,
    /// How plain the case is, up to 100. It orders opinions, and is no probability.
    pub strength: u8,
}

/// A name, title or list item in an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub span: Range<usize>,
    pub support: Support,
    /// The places in the block that back it, best first.
    pub evidence: Vec<Range<usize>>,
    /// It only repeats the question.
    pub is_asked: bool,
}

/// A value or a claim, as it is shown.
#[derive(Clone, Debug)]
pub struct Traced<'a> {
    pub span: Range<usize>,
    pub support: Support,
    pub evidence: &'a [Range<usize>],
    /// `None` for a claim.
    pub value: Option<&'a Value>,
    pub is_misplaced: bool,
}

impl<'a> From<&'a Value> for Traced<'a> {
    fn from(value: &'a Value) -> Self {
        Self {
            span: value.span(),
            support: value.support(),
            evidence: value.evidence(),
            value: Some(value),
            is_misplaced: false,
        }
    }
}

impl Traced<'_> {
    pub fn is_weak(&self) -> bool {
        self.value.is_some_and(Value::is_weak)
    }

    pub fn nearest_miss(&self) -> Option<Range<usize>> {
        self.value?.nearest_miss()
    }

    pub fn working(&self) -> Option<&str> {
        self.value?.working()
    }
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
    /// The lines that bear most on the question and the gold, best first. They may not hold it.
    pub ranked: Vec<Ranked>,
    /// The checklist.
    pub items: Vec<GoldItem>,
    pub traps: Vec<Trap>,
    /// One for each of the block's answers, in order.
    pub answers: Vec<AnswerEvidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// From 0.
    pub line: usize,
    /// Where to look, in a long line.
    pub offset: usize,
}

impl Explanation {
    /// The evidence in one of the block's answers, which stand in the order of the run.
    pub fn of(&self, block: &Block, answer: AnswerIx) -> &AnswerEvidence {
        &self.answers[block.answers.partition_point(|&other| other < answer)]
    }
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
    pub kind: TrapKind,
    /// From 0.
    pub line: usize,
    /// The misleading words, in the block.
    pub span: Range<usize>,
    pub problem: String,
    pub rewrite: String,
    /// What to write in the place of the words, where that is known.
    pub replacement: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrapKind {
    SecondDate,
    DoneBesideOpen,
    Unanchored,
    ToBeWorkedOut,
}

impl TrapKind {
    /// As a clause.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::SecondDate => t!("a date of another meaning stands beside the gold's"),
            Self::DoneBesideOpen => t!("what is done and what is open share the gold's line"),
            Self::Unanchored => t!("the gold's line has a time with no date to anchor it"),
            Self::ToBeWorkedOut => t!("the gold's line leaves its date to be worked out"),
        }
    }
}

/// The evidence in one answer. Empty for a call that failed.
#[derive(Clone, Debug, Default)]
pub struct AnswerEvidence {
    pub values: Vec<Value>,
    /// One for each of [`Explanation::items`].
    pub items: Vec<Presence>,
    /// The gold's words and values in the answer, sorted and apart.
    pub gold_marks: Vec<Range<usize>>,
    pub claims: Vec<Claim>,
    /// The values and claims that the block has, but of something other than what was asked.
    pub misplaced: Vec<Range<usize>>,
}

impl AnswerEvidence {
    pub fn is_misplaced(&self, span: &Range<usize>) -> bool {
        self.misplaced.contains(span)
    }

    /// The values, and the claims of which there is something to say, in order.
    pub fn traced(&self) -> Vec<Traced<'_>> {
        let claims = self
            .claims
            .iter()
            .filter(|claim| (!claim.is_asked || self.is_misplaced(&claim.span)) && claim.support != Support::Unknown);
        let claims = claims.map(|Claim { span, support, evidence, .. }| Traced {
            span: span.clone(),
            support: *support,
            evidence,
            value: None,
            is_misplaced: false,
        });
        let mut all = Vec::from_iter(self.values.iter().map(Traced::from).chain(claims));
        all.iter_mut().for_each(|one| one.is_misplaced = self.is_misplaced(&one.span));
        all.order_by_key(|one| one.span.start);
        all
    }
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
