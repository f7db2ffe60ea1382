//! What lastro concludes about each answer and block.

use crate::run::{Cause, Grade, Verdict, labels};
use crate::words::t;

labels! {
    /// Who failed, if anyone. The first that fits is given, in this order.
    shown Diagnosis {
        Error = "error",
        Gold = "gold",
        Unjudged = "unjudged",
        Judge = "judge",
        Lucky = "lucky",
        Ok = "ok",
        JudgeSuspect = "judge-suspect",
        Unsettled = "unsettled",
        Memory = "memory",
        Unknown = "unknown",
        Model = "model",
        Wording = "wording",
        ModelOrWording = "model-or-wording",
    }
}

impl Diagnosis {
    /// Whether answers with this diagnosis count as failed.
    pub fn is_failure(self) -> bool {
        self >= Self::JudgeSuspect
    }

    /// What the diagnosis means, as a clause.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Error => t!("the call failed"),
            Self::Gold => t!("a reviewer marked the gold wrong or stale"),
            Self::Unjudged => t!("there is no verdict"),
            Self::Judge => t!("the judge failed it and a reviewer passed it"),
            Self::Lucky => t!("right, though the block did not have the answer"),
            Self::Ok => t!("right¦meaning"),
            Self::JudgeSuspect => t!("failed, yet it states the gold and all it adds is backed"),
            Self::Unsettled => t!("the block lacked the answer while the memory was still ingesting"),
            Self::Memory => t!("the block lacked the answer"),
            Self::Unknown => t!("nothing says whether the block had the answer"),
            Self::Model => t!("the block had it, and another answer from it is right"),
            Self::Wording => t!("the block had it, and two or more models failed"),
            Self::ModelOrWording => t!("the block had it, and only one model is known to fail"),
        }
    }

    /// What to do about it.
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Error => t!("Run it again."),
            Self::Gold => t!("Fix the gold: it must state what is true after the conversations."),
            Self::Unjudged => t!("Judge it."),
            Self::Judge => t!("Let the judge see the block."),
            Self::Lucky => t!("Do not credit the memory."),
            Self::Ok => return None,
            Self::JudgeSuspect => t!("Read it, and pass it if it is right."),
            Self::Unsettled => t!("Wait for ingestion, then ask again."),
            Self::Memory => t!("Check that it was extracted, linked to the right subject and delivered."),
            Self::Unknown => t!("Grade the block."),
            Self::Model => t!("Change the model or its prompt."),
            Self::Wording => t!("Check the gold, then rewrite the block."),
            Self::ModelOrWording => t!("Replay it with another model."),
        })
    }
}

impl From<Cause> for Diagnosis {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Memory => Self::Memory,
            Cause::Unsettled => Self::Unsettled,
            Cause::Model => Self::Model,
            Cause::Wording => Self::Wording,
        }
    }
}

labels! {
    /// Something worth a look in an answer, whatever its diagnosis.
    shown Flag {
        Unbacked = "unbacked",
        Abstained = "abstained",
        WrongLine = "wrong-line",
        UnresolvedRelative = "unresolved-relative",
        Flaky = "flaky",
        PassSuspect = "pass-suspect",
        GoldSuspect = "gold-suspect",
    }
}

impl Flag {
    /// What the answer does, as a clause.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Unbacked => t!("states an unbacked value"),
            Self::Abstained => t!("says it does not know"),
            Self::WrongLine => t!("gives another line's value, while the gold's is in the block"),
            Self::UnresolvedRelative => t!("repeats a relative date where a date was asked for"),
            Self::Flaky => t!("has repetitions that differ in verdict"),
            Self::PassSuspect => {
                t!("passed, though it declines, contradicts the gold's value, or answers what is not known")
            }
            Self::GoldSuspect => {
                t!("failed, though the block says so where it should have the gold, or several models agree on it")
            }
        }
    }
}

/// A set of flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(u8);

impl Flags {
    pub fn has(self, flag: Flag) -> bool {
        self.0 & (1 << flag as u8) != 0
    }

    pub fn set(&mut self, flag: Flag, on: bool) {
        self.0 = self.0 & !(1 << flag as u8) | u8::from(on) << flag as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Flag> {
        Flag::ALL.iter().copied().filter(move |&flag| self.has(flag))
    }
}

labels! {
    /// Who graded a block.
    shown GradeSource { Reviewer = "reviewer", Judge = "judge", Estimate = "estimate" }
}

/// The grade in force for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockGrade {
    pub grade: Grade,
    pub from: GradeSource,
}

impl BlockGrade {
    pub fn is_estimate(self) -> bool {
        self.from == GradeSource::Estimate
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockFinding {
    pub grade: Option<BlockGrade>,
    /// A reviewer marked its gold wrong or stale, and nothing has been judged against a correction since. That leaves
    /// it out of both scores.
    pub bad_gold: bool,
}

/// What a diagnosis rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Verdicts and recorded grades.
    Record,
    /// lastro's estimate of whether the block had the answer.
    Estimate,
    /// A reviewer set the cause.
    Reviewer,
}

/// How far the review of an answer has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Unreviewed,
    /// Put off, and so still unreviewed.
    Deferred,
    /// It has a reviewer's verdict or cause, or its gold is marked.
    Reviewed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The primary judge's verdict, unless a corrected gold has made it void.
    pub judged: Option<Verdict>,
    /// The same, whatever has become of the gold.
    pub as_judged: Option<Verdict>,
    /// The latest reviewer's verdict.
    pub reviewed: Option<Verdict>,
    pub diagnosis: Diagnosis,
    pub basis: Basis,
    pub flags: Flags,
    pub progress: Progress,
    /// What the texts put in doubt. A verdict clears the diagnosis or flag that comes of it, and leaves this.
    pub(super) doubts: Doubts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Doubts {
    /// It states the gold, and all that it adds is backed.
    pub failure: bool,
    /// It declines, contradicts the gold, or answers what is not known.
    pub pass: bool,
    /// The block, or another model, says the same against the gold.
    pub gold: bool,
}

impl Finding {
    pub(super) const BLANK: Self = Self {
        judged: None,
        as_judged: None,
        reviewed: None,
        diagnosis: Diagnosis::Unjudged,
        basis: Basis::Record,
        flags: Flags(0),
        progress: Progress::Unreviewed,
        doubts: Doubts { failure: false, pass: false, gold: false },
    };

    /// The verdict in force. A failed call has none.
    pub fn verdict(&self) -> Option<Verdict> {
        self.reviewed.or(self.judged)
    }

    /// The verdict that counts toward the score: none under a bad gold.
    pub fn scored(&self) -> Option<Verdict> {
        self.verdict().filter(|_| self.diagnosis != Diagnosis::Gold)
    }

    /// Whether the judge or a reviewer failed it: the answers that a triage goes through.
    pub fn was_failed(&self) -> bool {
        [self.judged, self.reviewed].into_iter().flatten().any(|verdict| !verdict.is_right())
    }

    /// The diagnosis as it is shown, which says when it rests on an estimate.
    pub fn label(&self) -> String {
        match self.basis {
            Basis::Estimate => t!("{diagnosis} (estimate)", diagnosis = self.diagnosis.label()),
            Basis::Record | Basis::Reviewer => self.diagnosis.label().to_owned(),
        }
    }
}
