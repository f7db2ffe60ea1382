//! The two scores, and what they leave out.

use super::{Body, Score, Slide, Telling, if_any};
use crate::analysis::audit::{self, Estimate};
use crate::analysis::{FEW_QUESTIONS, Rate};
use crate::report::overlap::graded_but_unjudged;
use crate::run::Run;
use crate::words::{list, t};

impl Telling<'_> {
    pub(super) fn scores(&self) -> Slide {
        let (had @ Rate { k, n }, right) = (self.tally.had_answer_rate(), self.tally.right_rate());
        let clause = match self.tally.blocks > self.questions && n > 1 {
            true => t!("The memory had the answer {k,} of the {n,} times it was asked", k, n),
            false => t!("The memory had the answer in {k,} of {n,} {n:question|questions}", k, n),
        };
        let had_sentence = match self.tally.estimated {
            0 => format!("{clause}."),
            all if all == n => t!("{clause}, by estimate.", clause),
            _ => t!("{clause}, in part by estimate.", clause),
        };
        let right_sentence = t!("{k,} of {n,} {n:answer|answers} {k:was|were} right.", k = right.k, n = right.n);
        let audit = audit::estimate(self.study, self.answers);
        let right = Score {
            audited: audited(&audit),
            ..score(right, right_sentence, t!("No answer can be counted as right or wrong yet."))
        };
        let scores =
            vec![score(had, had_sentence, t!("This test does not show whether the memory had the answers.")), right];
        Slide {
            title: t!("Did the memory have the answer? Did the model get it right?").into(),
            body: Body::Scores(scores),
            notes: self.caveats(&audit),
        }
    }

    fn caveats(&self, audit: &Estimate) -> Vec<String> {
        let (tally, run, questions) = (&self.tally, self.study.run(), self.questions);
        let (graded, judged) = (tally.had_answer_rate().n, tally.right_rate().n);
        let left_out = [
            if_any(tally.unjudged, |k| t!("{k,} {k:answer|answers} not judged", k)),
            if_any(tally.errors, |k| t!("{k,} technical {k:error|errors}", k)),
            if_any(tally.bad_golds, |k| t!("{k,} {k:answer|answers} with a faulty answer key", k)),
        ];
        let left_out = list(left_out.into_iter().flatten());
        let is_revised = tally.as_judged.n > 0 && tally.as_judged != tally.right_rate();
        let notes = [
            (questions < FEW_QUESTIONS && graded + judged > 0).then(|| few(questions)),
            graded_but_unjudged(self.study, self.answers).map(|Rate { k, n }| {
                t!("The scores cover different cases: of the memory's {n,}, {k,} {k:has|have} no judged answer.", k, n)
            }),
            if_any(audit.skipped, |k| {
                t!("The audit passed over {k,} {k:answer|answers} of its draw, which may bias its estimate.", k)
            })
            .filter(|_| audit.corrected().is_some()),
            if_any(tally.ungraded, |k| {
                t!("In {k,} more {k:case|cases}, it is not known whether the memory had the answer.", k)
            })
            .filter(|_| graded > 0),
            (!left_out.is_empty()).then(|| t!("Not counted: {name}.", name = left_out)),
            is_revised.then(|| {
                t!(
                    "Before any review, the judge had passed {k,} of {n,}.",
                    k = tally.as_judged.k,
                    n = tally.as_judged.n
                )
            }),
            self.mixed_judges.clone(),
            if_any(tally.estimated, |k| match k == graded {
                true => t!("The memory's score is an estimate, from matching words and numbers.").into(),
                false => {
                    t!("In {k,} of the {n,} cases, whether the memory had the answer is an estimate.", k, n = graded)
                }
            }),
            if_any(tally.partial, |k| t!("{k,} partly right {k:answer counts|answers count} as failed.", k)),
        ];
        of_reading(&[run], tally.answers).chain(notes.into_iter().flatten()).collect()
    }
}

/// The gravest caveats: what was misread or not read, and that only `k` of the last run's answers are selected.
pub(super) fn of_reading(runs: &[&Run], k: usize) -> impl Iterator<Item = String> + use<> {
    let n = runs.last().map_or(0, |run| run.answers().len());
    let notes = [
        runs.iter()
            .any(|run| !run.doubts().is_empty())
            .then(|| t!("The results file may have been misread: check that before you quote these scores.").into()),
        if_any(runs.iter().map(|run| run.problems.len()).sum(), |k| {
            t!("{k,} {k:part|parts} of the results could not be read, and {k:is|are} not counted.", k)
        }),
        (k < n).then(|| t!("This is a selection: {k,} of the test's {n,} {n:answer|answers}.", k, n)),
    ];
    notes.into_iter().flatten()
}

pub(super) fn few(questions: usize) -> String {
    t!("With only {k,} {k:question|questions}, these figures are rough.", k = questions)
}

fn audited(audit: &Estimate) -> Option<String> {
    let (share, interval) = audit.corrected()?;
    let (name, other) = (whole_percent(share), [interval.low, interval.high].map(whole_percent).join("–"));
    Some(t!(
        "Corrected by a blind audit of {k,} {k:answer|answers}, an estimated {name} are right (95% \
            interval: {other}).",
        k = audit.audited(),
        name,
        other
    ))
}

pub(super) fn score(rate: Rate, sentence: String, unknown: &str) -> Score {
    match rate.share() {
        Some(share) => Score { figure: whole_percent(share), share: Some(share), sentence, audited: None },
        None => Score { figure: "?".into(), share: None, sentence: unknown.into(), audited: None },
    }
}

/// Only all is 100%, and only none is 0%.
pub(super) fn whole_percent(share: f64) -> String {
    let shown = if share > 0.0 && share < 1.0 { share.clamp(0.01, 0.99) } else { share };
    format!("{}%", (shown * 100.0).round())
}
