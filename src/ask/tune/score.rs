//! One prompt's verdicts held against the reviewers', and against another prompt's.

use std::collections::BTreeMap;

use super::labels::{Labelled, Topic};
use crate::analysis::agreement::Confusion;
use crate::analysis::mcnemar;
use crate::run::Verdict;

/// What came of asking one prompt about one answer.
#[derive(Clone, Debug)]
pub enum Said {
    Verdict(Verdict, Option<String>),
    /// A reply with no verdict in it, which is the prompt's fault.
    Unreadable,
    /// No reply, which may be the server's fault.
    Nothing,
}

impl Said {
    pub fn passed(&self) -> Option<bool> {
        if let Self::Verdict(verdict, _) = self { Some(verdict.is_right()) } else { None }
    }

    pub fn agrees(&self, label: &Labelled) -> bool {
        self.passed() == Some(label.passed())
    }

    pub fn misses(&self, label: &Labelled) -> bool {
        !self.agrees(label) && !matches!(self, Self::Nothing)
    }
}

pub fn confusion(labels: &[&Labelled], said: &[Said]) -> Confusion {
    labels.iter().zip(said).filter_map(|(label, said)| Some((said.passed()?, label.passed()))).collect()
}

/// How much lower the sum of the two error rates is `after`, in a unit that keeps it whole.
///
/// Passes and failures weigh the same, or passing everything would win wherever most answers are right. A call that
/// failed never counts for the candidate.
pub fn gain(labels: &[&Labelled], before: &[Said], after: &[Said]) -> i64 {
    let others = [false, true].map(|kind| labels.iter().filter(|label| label.passed() != kind).count().max(1) as i64);
    let change = |((label, before), after): ((&&Labelled, &Said), &Said)| {
        let (is_fixed, is_broken) =
            (before.misses(label) && after.agrees(label), before.agrees(label) && !after.agrees(label));
        (i64::from(is_fixed) - i64::from(is_broken)) * others[usize::from(label.passed())]
    };
    labels.iter().zip(before).zip(after).map(change).sum()
}

/// The answers that both prompts judged, and only one as the reviewers did.
pub struct Changes {
    pub fixed: usize,
    pub broken: usize,
    /// McNemar's exact test, with each question counted once by the way that most of its answers moved.
    pub p_value: f64,
}

impl Changes {
    pub fn of(labels: &[&Labelled], before: &[Said], after: &[Said]) -> Self {
        let (mut fixed, mut broken, mut net) = (0, 0, BTreeMap::<Topic, isize>::new());
        for ((label, before), after) in labels.iter().zip(before).zip(after) {
            if before.passed().zip(after.passed()).is_some_and(|(before, after)| before != after) {
                let (count, way) = if after.agrees(label) { (&mut fixed, 1) } else { (&mut broken, -1) };
                *count += 1;
                *net.entry(label.topic).or_default() += way;
            }
        }
        Self { fixed, broken, p_value: mcnemar::by_question(&Vec::from_iter(net.into_values())) }
    }
}
