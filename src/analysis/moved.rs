//! What moved when a question's verdict changed between two runs: the memory, the model or the judge.

use super::finding::{Basis, Diagnosis, Finding};
use super::study::Study;
use crate::order::Order;
use crate::run::{AnswerIx, BlockIx, Grade, Print, labels};
use crate::words::t;

labels! {
    /// The first that fits is given, in this order.
    Moved {
        Gold = "gold",
        Verdict = "verdict",
        Unknown = "unknown",
        Answer = "answer",
        LostLine = "lost-line",
        GainedLine = "gained-line",
        Reworded = "reworded",
        Block = "block",
    }
}

/// What it takes to tell what moved, without the texts.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    gold: Print,
    answer: Print,
    /// Apart from volatile ids. `None` when it was not stored, or may have been misread.
    block: Option<Print>,
    /// Whether the block had the answer, by a judge or a reviewer.
    recorded: Option<Grade>,
    estimate: Option<Grade>,
}

impl Shot {
    /// For some answers from one block, which is read once for them all.
    pub fn all(study: &Study, ix: BlockIx, answers: impl Iterator<Item = AnswerIx>) -> Vec<Self> {
        let (run, block) = (study.run(), &study.run()[ix]);
        let gold = Print::of_text(&block.gold.text());
        let print = Print::of_block(block, "").filter(|_| !run.is_in_doubt(ix));
        let recorded = study.block_finding(ix).grade.filter(|found| !found.is_estimate()).map(|found| found.grade);
        let estimate = study.estimate(ix);
        let shot = |answer: AnswerIx| Self {
            gold,
            answer: Print::of_text(&run[answer].reply.quoted()),
            block: print,
            recorded,
            estimate,
        };
        answers.map(shot).collect()
    }

    pub fn of(study: &Study, ix: AnswerIx) -> Self {
        Self::all(study, study.run()[ix].block, std::iter::once(ix))[0]
    }
}

impl Moved {
    pub fn between(before: &Shot, after: &Shot) -> Self {
        // A harness may copy last night's grade, so the text is heard when the grades are equal.
        let grades = [before.recorded.zip(after.recorded), before.estimate.zip(after.estimate)];
        let has_it = |shot: &Shot| shot.recorded.or(shot.estimate) == Some(Grade::Yes);
        let shows_it = |shot: &Shot| shot.estimate == Some(Grade::Yes);
        let by_grade = grades.into_iter().flatten().find(|(was, is)| was != is).map(|(was, is)| was < is);
        let has_lost = by_grade.or((shows_it(before) != shows_it(after)).then_some(shows_it(before)));
        match has_lost {
            _ if before.gold != after.gold => Self::Gold,
            _ if before.answer == after.answer => Self::Verdict,
            _ if before.block.is_none() || after.block.is_none() => Self::Unknown,
            _ if before.block == after.block => Self::Answer,
            Some(true) => Self::LostLine,
            Some(false) => Self::GainedLine,
            None if has_it(before) && has_it(after) => Self::Reworded,
            None => Self::Block,
        }
    }

    /// Whether the diagnosis blames the memory or the model for the very answer that passed in the other run.
    pub fn belies(self, finding: &Finding) -> bool {
        self == Self::Verdict && finding.diagnosis > Diagnosis::JudgeSuspect && finding.basis != Basis::Reviewer
    }

    /// One side's diagnosis as it is shown, or its verdict in the place of one that this belies.
    pub fn label_of(self, finding: &Finding) -> String {
        finding.verdict().filter(|_| self.belies(finding)).map_or_else(|| finding.label(), |said| said.label().into())
    }

    /// As a clause.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Gold => t!("the gold changed"),
            Self::Verdict => t!("the same answer got another verdict"),
            Self::Unknown => t!("the answer changed, and the blocks cannot be compared"),
            Self::Answer => t!("the same block got another answer"),
            Self::LostLine => t!("the block lost the gold's line"),
            Self::GainedLine => t!("the block gained the gold's line"),
            Self::Reworded => t!("the block was only reworded"),
            Self::Block => t!("the block changed in some other way"),
        }
    }

    /// In a word or three, with who to ask.
    pub fn gist(self) -> &'static str {
        match self {
            Self::Gold => t!("gold: changed"),
            Self::Verdict => t!("judge: other verdict"),
            Self::Unknown => t!("unknown: no block"),
            Self::Answer => t!("model: other answer"),
            Self::LostLine => t!("memory: lost line"),
            Self::GainedLine => t!("memory: gained line"),
            Self::Reworded => t!("memory: reworded"),
            Self::Block => t!("memory: other block"),
        }
    }

    /// "in 6 the block lost the gold's line, and in 1 the gold changed", commonest first.
    pub fn summed(all: impl IntoIterator<Item = Self>) -> String {
        let mut counts = Vec::from_iter(Self::ALL.iter().map(|&moved| (0_usize, moved)));
        all.into_iter().for_each(|moved| counts[moved as usize].0 += 1);
        counts.retain(|&(count, _)| count > 0);
        counts.order_by_key(|&(count, _)| std::cmp::Reverse(count));
        match counts[..] {
            [(1, only)] => only.meaning().to_owned(),
            [(count, only)] => t!("in all {count} {what}", count, what = only.meaning()),
            _ => crate::words::list(
                counts.iter().map(|(count, moved)| t!("in {count} {what}", count, what = moved.meaning())),
            ),
        }
    }
}
