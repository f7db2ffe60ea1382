//! What to fix first: the causes of the most failures, then what keeps answers out of the score.

use std::cmp::Reverse;

use super::{Body, Remedy, Slide, Step, Telling, if_any};
use crate::analysis::Diagnosis;
use crate::order::Order;
use crate::words::t;

const STEPS_SHOWN: usize = 4;
/// Of the steps that do not fit, a note names this many.
const STEPS_NAMED: usize = 3;

/// A diagnosis that some answers have, and what to do about them.
struct Matter {
    diagnosis: Diagnosis,
    count: usize,
    step: Step,
}

impl Telling<'_> {
    pub(super) fn advice(&self) -> Slide {
        let matters = self.matters();
        let (shown, rest) = matters.split_at(matters.len().min(STEPS_SHOWN));
        let mut steps = Vec::from_iter(shown.iter().map(|matter| self.weighed(matter)));
        if steps.is_empty() {
            let (title, detail) = match self.tally.answers {
                0 => (t!("There are no answers to look at"), t!("Run the test, or widen the selection.")),
                all if all == self.study.run().answers().len() => (
                    t!("Nothing failed in this test"),
                    t!("Every answer was judged right. Harder questions would show where the limits are."),
                ),
                _ => (
                    t!("Nothing failed in this selection"),
                    t!("The test has other answers, which are not counted here."),
                ),
            };
            steps.push(Step { title, detail: detail.into() });
        }
        Slide { title: t!("What to fix first").into(), body: Body::Advice(steps), notes: Vec::from_iter(also(rest)) }
    }

    fn matters(&self) -> Vec<Matter> {
        let mut matters = Vec::from_iter(Diagnosis::ALL.iter().filter_map(|&diagnosis| self.matter(diagnosis)));
        matters.order_by_key(|matter| Reverse((matter.diagnosis.is_failure(), matter.count)));
        // Reading a few answers is the cheapest fix of all, so it always has a place.
        let suspects = matters.iter().position(|matter| matter.diagnosis == Diagnosis::JudgeSuspect);
        if let Some(place) = suspects.filter(|&place| place >= STEPS_SHOWN) {
            matters[STEPS_SHOWN - 1..=place].rotate_right(1);
        }
        matters
    }

    fn matter(&self, diagnosis: Diagnosis) -> Option<Matter> {
        let count = Some(self.tally.diagnosed(diagnosis)).filter(|&count| count > 0)?;
        let mut diagnosed = self.answers.iter().filter(|&&ix| self.study.finding(ix).diagnosis == diagnosis);
        let remedy = match diagnosis {
            Diagnosis::Memory if self.tally.not_retrieved * 2 > count => Remedy::Retrieval,
            Diagnosis::Unknown if diagnosed.all(|&ix| Remedy::of(self.study, ix) == Remedy::Grade) => Remedy::Grade,
            _ => Remedy::For(diagnosis),
        };
        let mut step = remedy.step(count)?;
        if remedy == Remedy::Retrieval && self.tally.not_retrieved < count {
            step.detail = t!(
                "In {k,} of them, the fact seems to be stored, but was not picked for the question.",
                k = self.tally.not_retrieved
            );
        }
        Some(Matter { diagnosis, count, step })
    }

    /// The step, after how many answers it is about.
    fn weighed(&self, Matter { diagnosis, count: k, step }: &Matter) -> Step {
        let weight = match (self.tally.failed(), self.tally.diagnosed_by_estimate(*diagnosis)) {
            _ if !diagnosis.is_failure() => t!("{k,} {k:answer|answers}.", k),
            (1, 0) => t!("The only failure.").into(),
            (1, _) => t!("The only failure, by estimate.").into(),
            (n, 0) => t!("{k,} of {n,} {n:failure|failures}.", k, n),
            (n, _) => t!("An estimated {k,} of {n,} {n:failure|failures}.", k, n),
        };
        Step { title: step.title, detail: format!("{weight} {}", step.detail) }
    }
}

fn also(rest: &[Matter]) -> Option<String> {
    let name = |matter: &Matter| {
        t!("{name} ({k,} {k:answer|answers})", name = matter.step.title.to_lowercase(), k = matter.count)
    };
    let more = if_any(rest.len().saturating_sub(STEPS_NAMED), |k| t!("and {k} more", k));
    let names = Vec::from_iter(rest.iter().take(STEPS_NAMED).map(name).chain(more));
    (!names.is_empty()).then(|| t!("Also: {name}.", name = names.join("; ")))
}
