//! The answers to go through, in order, gathered into the stops that `j` and `k` move between.

use std::fmt;

use super::Selection;
use crate::analysis::{Diagnosis, Flag, Progress, Study, audit, disagreement};
use crate::order::Order;
use crate::report::sheet::Behind;
use crate::run::AnswerIx;
use crate::words::{Lang, t};

#[derive(Clone)]
pub enum QueueKind {
    /// Overridden failures stay, so that an override can be seen and taken back.
    Failures,
    OpenFailures,
    Diagnosis(Diagnosis),
    Unbacked,
    Deferred,
    Outdated,
    Unreviewed,
    Reviewed,
    Starred,
    All,
    /// Settled ones stay, for the same reason.
    Disagreements,
    Audit,
    /// The answers behind one figure.
    Figure(Behind),
}

impl QueueKind {
    /// Every queue that can be chosen by name.
    pub fn named() -> impl Iterator<Item = Self> {
        let (failed, others): (Vec<Diagnosis>, Vec<_>) = Diagnosis::ALL.iter().partition(|found| found.is_failure());
        let first = [Self::Failures, Self::OpenFailures].into_iter().chain(failed.into_iter().map(Self::Diagnosis));
        let then = [
            Self::Disagreements,
            Self::Audit,
            Self::Unbacked,
            Self::Deferred,
            Self::Outdated,
            Self::Starred,
            Self::Reviewed,
            Self::Unreviewed,
        ];
        first.chain(then).chain([Self::All]).chain(others.into_iter().map(Self::Diagnosis))
    }

    pub fn by_name(name: &str) -> Option<Self> {
        Self::named().find(|kind| kind.to_string() == name)
    }

    /// Whether the answer has had its turn in this queue.
    pub fn is_done(&self, study: &Study, reviewer: &str, ix: AnswerIx) -> bool {
        match self {
            Self::Audit => {
                let is_spent = study.finding(ix).reviewed.is_some() && audit::has_revealed(study, ix, reviewer);
                is_spent || audit::verdict(study, ix).is_some() || !self.holds(study, ix)
            }
            Self::Disagreements => disagreement::of(study, ix).is_none_or(|found| found.is_settled()),
            Self::Outdated => !self.holds(study, ix),
            _ => study.finding(ix).progress == Progress::Reviewed,
        }
    }

    pub fn holds(&self, study: &Study, ix: AnswerIx) -> bool {
        let finding = study.finding(ix);
        match self {
            Self::Failures => finding.was_failed(),
            Self::OpenFailures => finding.was_failed() && finding.progress != Progress::Reviewed,
            Self::Diagnosis(diagnosis) => finding.diagnosis == *diagnosis,
            Self::Unbacked => finding.flags.has(Flag::Unbacked),
            Self::Deferred => finding.progress == Progress::Deferred,
            Self::Outdated => study.outdated(ix).next().is_some(),
            Self::Unreviewed => finding.progress != Progress::Reviewed,
            Self::Reviewed => finding.progress == Progress::Reviewed,
            Self::Starred => study.marks(ix).starred,
            Self::All => true,
            Self::Disagreements => disagreement::of(study, ix).is_some(),
            Self::Audit => audit::stratum(study, ix).is_some(),
            Self::Figure(behind) => (behind.pick)(study, ix),
        }
    }

    /// Its name in the reader's language. `Display` gives the one that is stored.
    pub fn label(&self) -> &str {
        match self {
            Self::Failures => t!("failures¦queue"),
            Self::OpenFailures => t!("unreviewed failures"),
            Self::Diagnosis(diagnosis) => diagnosis.label(),
            Self::Unbacked => t!("unbacked values"),
            Self::Deferred => t!("deferred¦queue"),
            Self::Outdated => t!("outdated reviews"),
            Self::Unreviewed => t!("unreviewed¦queue"),
            Self::Reviewed => t!("reviewed¦queue"),
            Self::Starred => t!("starred¦queue"),
            Self::All => t!("all¦queue"),
            Self::Disagreements => t!("disagreements¦queue"),
            Self::Audit => t!("audit¦queue"),
            Self::Figure(behind) => &behind.label,
        }
    }

    /// Whether its order is a ranking of single answers.
    pub fn is_ranked(&self) -> bool {
        matches!(self, Self::Disagreements | Self::Audit)
    }
}

impl fmt::Display for QueueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Failures => "failures",
            Self::OpenFailures => "unreviewed failures",
            Self::Diagnosis(diagnosis) => diagnosis.name(),
            Self::Unbacked => "unbacked values",
            Self::Deferred => "deferred",
            Self::Outdated => "outdated reviews",
            Self::Unreviewed => "unreviewed",
            Self::Reviewed => "reviewed",
            Self::Starred => "starred",
            Self::All => "all",
            Self::Disagreements => disagreement::QUEUE,
            Self::Audit => audit::QUEUE,
            // A figure has its label only in the reader's language.
            Self::Figure(behind) if Lang::current() == Lang::En => return write!(f, "figure: {}", behind.label),
            Self::Figure(_) => "figure",
        })
    }
}

/// The settled ones, and then those still open, strongest first.
fn disagreements(study: &Study, answers: &[AnswerIx]) -> Vec<AnswerIx> {
    let reviewed: Vec<_> = answers
        .iter()
        .copied()
        .filter(|&ix| {
            study.finding(ix).progress == Progress::Reviewed || study.reviewed_grade(study.run()[ix].block).is_some()
        })
        .collect();
    let (run, found) = (study.run(), disagreement::all(study, &reviewed));
    let mut members: Vec<_> = found.iter().filter(|one| one.is_settled()).map(|one| one.answer).collect();
    members.order_by_key(|&ix| (run[ix].block, run[ix].reply.text()));
    members.extend(disagreement::queue(study, answers));
    members
}

pub struct Queue {
    pub kind: QueueKind,
    members: Vec<AnswerIx>,
    /// Where each stop starts among the members.
    starts: Vec<usize>,
}

impl Queue {
    pub fn empty(kind: QueueKind) -> Self {
        Self { kind, members: Vec::new(), starts: Vec::new() }
    }

    /// `pinned` is a member whether or not it belongs: the answer on screen stays until the reviewer moves on.
    pub fn new(kind: QueueKind, study: &Study, selection: &Selection, pinned: Option<AnswerIx>) -> Self {
        let run = study.run();
        let mut members = match kind {
            QueueKind::Disagreements => disagreements(study, &selection.answers()),
            QueueKind::Audit => audit::order(study, &selection.answers()),
            _ => {
                let by_case = study.cases().iter().flatten().flat_map(|&block| &run[block].answers).copied();
                by_case.filter(|&ix| Some(ix) == pinned || (selection.has(ix) && kind.holds(study, ix))).collect()
            }
        };
        if let Some(pinned) = pinned.filter(|pinned| kind.is_ranked() && !members.contains(pinned)) {
            members.insert(0, pinned);
        }
        let mut queue = Self { members, ..Self::empty(kind) };
        queue.find_stops(study);
        queue
    }

    /// Drops those of the `changed` answers (ascending) that no longer belong, except `kept`.
    pub fn prune(&mut self, study: &Study, selection: &Selection, changed: &[AnswerIx], kept: AnswerIx) {
        let (kind, before) = (&self.kind, self.members.len());
        let belongs = |ix: AnswerIx| ix == kept || (selection.has(ix) && kind.holds(study, ix));
        self.members.retain(|&ix| changed.binary_search(&ix).is_err() || belongs(ix));
        if self.members.len() < before {
            self.find_stops(study);
        }
    }

    fn find_stops(&mut self, study: &Study) {
        let run = study.run();
        let together = |a: AnswerIx, b: AnswerIx| match self.kind {
            QueueKind::Audit => false,
            QueueKind::Disagreements => run[a].block == run[b].block && run[a].reply == run[b].reply,
            _ => run[a].block == run[b].block,
        };
        let starts_stop = |&n: &usize| n == 0 || !together(self.members[n - 1], self.members[n]);
        self.starts = (0..self.members.len()).filter(starts_stop).collect();
    }

    pub fn members(&self) -> &[AnswerIx] {
        &self.members
    }

    pub fn stops(&self) -> usize {
        self.starts.len()
    }

    /// The members of one stop; none past the last.
    pub fn stop(&self, n: usize) -> &[AnswerIx] {
        let start = |n: usize| self.starts.get(n).copied().unwrap_or(self.members.len());
        &self.members[start(n)..start(n + 1)]
    }

    /// The members from this stop on.
    pub fn onward(&self, n: usize) -> &[AnswerIx] {
        self.starts.get(n).map_or(&[], |&start| &self.members[start..])
    }

    /// The stop that shows this answer.
    pub fn stop_of(&self, study: &Study, answer: AnswerIx) -> Option<usize> {
        let run = study.run();
        let exact = self.members.iter().position(|&ix| ix == answer);
        let beside = || self.members.iter().position(|&ix| run[ix].block == run[answer].block);
        let position = if self.kind.is_ranked() { exact } else { exact.or_else(beside) }?;
        Some(self.starts.partition_point(|&start| start <= position) - 1)
    }
}
