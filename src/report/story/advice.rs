//! What to fix first: whatever is behind the most answers.

use std::cmp::Reverse;

use super::{Body, Remedy, Slide, Step, Telling};
use crate::analysis::Diagnosis;

const STEPS_SHOWN: usize = 4;

impl Telling<'_> {
    pub(super) fn advice(&self) -> Slide {
        let (words, tally) = (self.words, &self.tally);
        let mut matters = Vec::from_iter(Diagnosis::ALL.iter().copied().filter(|&matter| tally.diagnosed(matter) > 0));
        matters.sort_by_key(|&matter| Reverse((tally.diagnosed(matter), matter.is_failure())));
        let mut steps = Vec::from_iter(matters.into_iter().filter_map(|matter| self.step(matter)));
        let notes = Vec::from_iter(words.if_any(words.advice.more, steps.len().saturating_sub(STEPS_SHOWN)));
        steps.truncate(STEPS_SHOWN);
        if steps.is_empty() {
            let Remedy { title, how } =
                if tally.answers == 0 { words.advice.no_answers } else { words.advice.nothing_failed };
            steps.push(Step { title: title.into(), detail: how.into() });
        }
        Slide { title: words.advice.title.into(), body: Body::Advice(steps), notes }
    }

    fn step(&self, matter: Diagnosis) -> Option<Step> {
        let (words, text, tally) = (self.words, &self.words.advice, &self.tally);
        let count = tally.diagnosed(matter);
        let mostly_stored = matter == Diagnosis::Memory && tally.not_retrieved * 2 > count;
        let remedy = if mostly_stored { text.retrieval } else { words.diagnosis(matter).remedy? };
        let template = match (matter.is_failure(), tally.diagnosed_by_estimate(matter) > 0) {
            (true, true) => text.estimated_failures,
            (true, false) => text.failures,
            (false, _) => text.answers,
        };
        let weight = words.say(template).k(count).n(tally.failed());
        let how = if mostly_stored { words.say(text.stored).k(tally.not_retrieved) } else { words.say(remedy.how) };
        Some(Step { title: remedy.title.into(), detail: format!("{weight} {how}") })
    }
}
