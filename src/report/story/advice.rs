//! What to fix first: the causes of the most failures, then what keeps answers out of the score.

use std::cmp::Reverse;

use super::{Body, Remedy, Slide, Step, Telling};
use crate::analysis::Diagnosis;

const STEPS_SHOWN: usize = 4;
/// Of the steps that do not fit, a note names this many.
const STEPS_NAMED: usize = 3;

/// A diagnosis that some answers have, and what to do about them.
struct Matter {
    diagnosis: Diagnosis,
    count: usize,
    remedy: Remedy,
}

impl Telling<'_> {
    pub(super) fn advice(&self) -> Slide {
        let text = &self.words.advice;
        let matters = self.matters();
        let (shown, rest) = matters.split_at(matters.len().min(STEPS_SHOWN));
        let mut steps = Vec::from_iter(shown.iter().map(|matter| self.step(matter)));
        if steps.is_empty() {
            let Remedy { title, how } = if self.tally.answers == 0 { text.no_answers } else { text.nothing_failed };
            steps.push(Step { title: title.into(), detail: how.into() });
        }
        Slide { title: text.title.into(), body: Body::Advice(steps), notes: Vec::from_iter(self.also(rest)) }
    }

    fn matters(&self) -> Vec<Matter> {
        let mut matters = Vec::from_iter(Diagnosis::ALL.iter().filter_map(|&diagnosis| self.matter(diagnosis)));
        matters.sort_by_key(|matter| Reverse((matter.diagnosis.is_failure(), matter.count)));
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
            Diagnosis::Memory if self.tally.not_retrieved * 2 > count => self.words.advice.retrieval,
            Diagnosis::Unknown if diagnosed.all(|&ix| self.study.run().block_of(ix).context.is_some()) => {
                self.words.advice.grade
            }
            _ => self.words.diagnosis(diagnosis).remedy?,
        };
        Some(Matter { diagnosis, count, remedy })
    }

    fn step(&self, &Matter { diagnosis, count, remedy }: &Matter) -> Step {
        let (words, text, tally) = (self.words, &self.words.advice, &self.tally);
        let template = match (tally.failed(), tally.diagnosed_by_estimate(diagnosis)) {
            _ if !diagnosis.is_failure() => text.answers,
            (1, 0) => text.only_failure,
            (1, _) => text.estimated_only_failure,
            (_, 0) => text.failures,
            _ => text.estimated_failures,
        };
        let weight = words.say(template).k(count).n(tally.failed());
        let partly_stored = remedy == text.retrieval && tally.not_retrieved < count;
        let how =
            if partly_stored { words.say(text.stored).k(tally.not_retrieved) } else { words.say(remedy.how).k(count) };
        Step { title: remedy.title.into(), detail: format!("{weight} {how}") }
    }

    fn also(&self, rest: &[Matter]) -> Option<String> {
        let (words, text) = (self.words, &self.words.advice);
        let name = |matter: &Matter| {
            words.say(text.named).name(&matter.remedy.title.to_lowercase()).k(matter.count).to_string()
        };
        let more = words.if_any(text.more, rest.len().saturating_sub(STEPS_NAMED));
        let names = Vec::from_iter(rest.iter().take(STEPS_NAMED).map(name).chain(more));
        (!names.is_empty()).then(|| words.say(text.also).name(&names.join("; ")).to_string())
    }
}
