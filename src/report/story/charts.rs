//! Where the failures come from, and systems and models side by side.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::scores::whole_percent;
use super::{Bar, Body, Group, Slide, Telling, if_any, labels};
use crate::analysis::compare::{Comparison, SIGNIFICANT};
use crate::analysis::{self, Diagnosis, Rate, Tally};
use crate::order::Order;
use crate::run::{AnswerIx, Grade};
use crate::words::t;

pub(super) const BARS_A_SLIDE: usize = 10;
const LONGEST_NAME: usize = 36;

/// A system or a model.
struct Rival {
    name: String,
    answers: Vec<AnswerIx>,
    tally: Tally,
}

/// What the rivals are compared on.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    HadAnswer,
    Right,
    RightGivenAnswer,
}

impl Measure {
    fn heading(self) -> &'static str {
        match self {
            Self::HadAnswer => t!("The memory had the answer"),
            Self::Right => t!("Right answers"),
            Self::RightGivenAnswer => t!("Right answers when the memory had the answer"),
        }
    }

    fn rate(self, tally: &Tally) -> Rate {
        match self {
            Self::HadAnswer => tally.had_answer_rate(),
            Self::Right => tally.right_rate(),
            Self::RightGivenAnswer => tally.right_given(Some(Grade::Yes)),
        }
    }
}

impl Telling<'_> {
    pub(super) fn causes(&self) -> Option<Slide> {
        let (tally, causes, failed) = (&self.tally, self.tally.causes(), self.tally.failed());
        let bar = |&cause: &Diagnosis| Bar {
            cause: Some(cause),
            ..counted(labels::diagnosis(cause), tally.diagnosed(cause), failed)
        };
        let estimated = causes.iter().map(|&cause| tally.diagnosed_by_estimate(cause)).sum();
        let notes = [
            if_any(estimated, |k| t!("The cause of {k,} {k:failure|failures} is an estimate.", k)),
            if_any(tally.diagnosed(Diagnosis::Judge), |k| {
                t!("A reviewer passed {k,} {k:answer|answers} that the automatic judge had failed.", k)
            }),
            if_any(tally.diagnosed(Diagnosis::Lucky), |k| {
                t!("{k,} {k:answer was|answers were} right without the memory's help.", k)
            }),
        ];
        let heading = Some(t!("Failed answers").into());
        (failed > 0).then(|| Slide {
            title: t!("Where the {k:failure comes|failures come} from", k = failed),
            body: Body::Chart(vec![Group { heading, bars: causes.iter().map(bar).collect() }]),
            notes: notes.into_iter().flatten().collect(),
        })
    }

    pub(super) fn comparisons(&self, systems: Vec<analysis::Group>, models: Vec<analysis::Group>) -> Vec<Slide> {
        let mut slides =
            self.compared(systems, t!("The memory systems, compared"), [Measure::HadAnswer, Measure::Right]);
        slides.extend(self.compared(models, t!("The models, compared"), [Measure::Right, Measure::RightGivenAnswer]));
        slides
    }

    /// One slide with both measures, or one for each when the bars would not fit.
    fn compared(&self, groups: Vec<analysis::Group>, title: &str, measures: [Measure; 2]) -> Vec<Slide> {
        let (rivals, all) = self.rivals(groups);
        let group = |measure: Measure| {
            let bars = Vec::from_iter(rivals.iter().filter_map(|rival| rated(&rival.name, measure.rate(&rival.tally))));
            let heading = labels::estimated(measure.heading(), measure != Measure::Right && self.tally.estimated > 0);
            (bars.len() > 1).then_some((measure, Group { heading: Some(heading), bars }))
        };
        let groups = Vec::from_iter(measures.into_iter().filter_map(group));
        let slide = |groups: &[(Measure, Group)]| {
            let (measures, groups): (Vec<_>, _) = groups.iter().cloned().unzip();
            let rests_on_grades = measures.iter().any(|&measure| measure != Measure::Right);
            let notes = [
                (all > rivals.len()).then(|| {
                    t!("Only the {k,} with the most answers are shown, out of {n,}.", k = rivals.len(), n = all)
                }),
                measures.contains(&Measure::Right).then(|| self.chance(&rivals)).flatten(),
                self.mixed_judges.clone(),
                self.differ_in_questions(&rivals).then(|| t!("They were not all judged on the same questions.").into()),
                if_any(self.tally.estimated, |k| {
                    t!("In {k,} {k:case|cases}, whether the memory had the answer is an estimate.", k)
                })
                .filter(|_| rests_on_grades),
            ];
            Slide { title: title.into(), body: Body::Chart(groups), notes: notes.into_iter().flatten().collect() }
        };
        groups.chunks(BARS_A_SLIDE / rivals.len().max(1)).map(slide).collect()
    }

    /// Those that fit a slide, the most often right first, and how many there are in all.
    fn rivals(&self, mut groups: Vec<analysis::Group>) -> (Vec<Rival>, usize) {
        let all = groups.len();
        groups.order_by_key(|group| Reverse(group.answers.len()));
        let mut rivals = Vec::from_iter(groups.into_iter().take(BARS_A_SLIDE).map(|group| Rival {
            name: shortened(group.name.as_deref().unwrap_or(t!("(no name)"))),
            tally: Tally::of(self.study, group.answers.iter().copied()),
            answers: group.answers,
        }));
        let share = |rival: &Rival| rival.tally.right_rate().share().unwrap_or(-1.0);
        rivals.order_by(|a, b| share(b).total_cmp(&share(a)));
        (rivals, all)
    }

    fn differ_in_questions(&self, rivals: &[Rival]) -> bool {
        let is_scored = |ix: &AnswerIx| self.study.finding(*ix).scored().is_some();
        let cases = |rival: &Rival| {
            BTreeSet::from_iter(rival.answers.iter().copied().filter(is_scored).map(|ix| self.case_of(ix)))
        };
        let cases = Vec::from_iter(rivals.iter().map(cases));
        cases.iter().any(|own| *own != cases[0])
    }

    /// A warning against taking the leader for the better of the first two.
    fn chance(&self, rivals: &[Rival]) -> Option<String> {
        let [first, second, ..] = rivals else { return None };
        let paired = Comparison::of(self.study, &first.answers, self.study, &second.answers);
        let leads = first.tally.right_rate().share() > second.tally.right_rate().share();
        let warning = || {
            t!(
                "The gap in right answers between {name} and {other} could be chance.",
                name = first.name,
                other = second.name
            )
        };
        (leads && !paired.pairs.is_empty() && paired.p_value_by_question >= SIGNIFICANT).then(warning)
    }
}

/// "12 of 43".
pub(super) fn counted(label: &str, k: usize, n: usize) -> Bar {
    Bar { label: label.into(), share: k as f64 / n as f64, figure: t!("{k,} of {n,}", k, n), cause: None }
}

/// "12 of 43 (28%)", unless it is out of nothing.
pub(super) fn rated(name: &str, rate: Rate) -> Option<Bar> {
    let (percent, bar) = (whole_percent(rate.share()?), counted(&shortened(name), rate.k, rate.n));
    Some(Bar { figure: format!("{} ({percent})", bar.figure), ..bar })
}

/// Long names of models tend to differ at either end, so the middle goes.
pub(super) fn shortened(name: &str) -> String {
    let chars = Vec::from_iter(name.chars());
    if chars.len() <= LONGEST_NAME {
        return name.into();
    }
    let (head, tail) = (LONGEST_NAME / 3, LONGEST_NAME - LONGEST_NAME / 3 - 1);
    chars[..head].iter().chain(&['…']).chain(&chars[chars.len() - tail..]).collect()
}
