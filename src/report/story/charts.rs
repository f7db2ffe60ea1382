//! Where the failures come from, and systems and models side by side.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::scores::whole_percent;
use super::{Bar, Body, Group, Slide, Telling};
use crate::analysis::compare::{Comparison, SIGNIFICANT};
use crate::analysis::{self, Diagnosis, Rate, Tally};
use crate::run::{AnswerIx, Grade};

const BARS_A_SLIDE: usize = 10;
const LONGEST_NAME: usize = 36;

/// A system or a model.
struct Rival {
    name: String,
    answers: Vec<AnswerIx>,
    tally: Tally,
}

/// A heading, and the rate that stands under it for each rival.
type Measure = (&'static str, fn(&Tally) -> Rate);

impl Telling<'_> {
    pub(super) fn causes(&self) -> Option<Slide> {
        let (words, text, tally) = (self.words, &self.words.charts, &self.tally);
        let (causes, failed) = (tally.causes(), tally.failed());
        let bar = |&cause: &Diagnosis| Bar {
            label: words.diagnosis(cause).label.into(),
            share: tally.diagnosed(cause) as f64 / failed as f64,
            figure: words.say(words.k_of_n).k(tally.diagnosed(cause)).n(failed).to_string(),
            cause: Some(cause),
        };
        let notes = [
            words.if_any(text.estimated_causes, causes.iter().map(|&cause| tally.diagnosed_by_estimate(cause)).sum()),
            words.if_any(text.overruled, tally.diagnosed(Diagnosis::Judge)),
            words.if_any(text.lucky, tally.diagnosed(Diagnosis::Lucky)),
        ];
        (failed > 0).then(|| Slide {
            title: words.say(text.causes).k(failed).to_string(),
            body: Body::Chart(vec![Group { heading: None, bars: causes.iter().map(bar).collect() }]),
            notes: notes.into_iter().flatten().collect(),
        })
    }

    pub(super) fn comparisons(&self, systems: Vec<analysis::Group>, models: Vec<analysis::Group>) -> Vec<Slide> {
        let text = &self.words.charts;
        let right: Measure = (text.right, Tally::right_rate);
        let given_answer: Measure = (text.right_given_answer, |tally| tally.right_given(Some(Grade::Yes)));
        let mut slides = self.compared(systems, text.systems, [(text.had_answer, Tally::had_answer_rate), right]);
        slides.extend(self.compared(models, text.models, [right, given_answer]));
        slides
    }

    /// One slide with both measures, or one for each when the bars would not fit.
    fn compared(&self, groups: Vec<analysis::Group>, title: &str, measures: [Measure; 2]) -> Vec<Slide> {
        let (words, text) = (self.words, &self.words.charts);
        let (rivals, all) = self.rivals(groups);
        let group = |(heading, rate): Measure| {
            let bars = Vec::from_iter(rivals.iter().filter_map(|rival| self.bar(&rival.name, rate(&rival.tally))));
            (bars.len() > 1).then(|| Group { heading: Some(heading.into()), bars })
        };
        let groups = Vec::from_iter(measures.into_iter().filter_map(group));
        let slide = |groups: &[Group]| {
            let shows = |heading| groups.iter().any(|group| group.heading.as_deref() == Some(heading));
            let rests_on_grades = shows(text.had_answer) || shows(text.right_given_answer);
            let notes = [
                (all > rivals.len()).then(|| words.say(text.largest_only).k(rivals.len()).n(all).to_string()),
                words.if_any(text.estimated_grades, self.tally.estimated).filter(|_| rests_on_grades),
                self.differ_in_questions(&rivals).then(|| text.other_questions.into()),
                self.mixed_judges.clone(),
                shows(text.right).then(|| self.chance(&rivals)).flatten(),
            ];
            let notes = notes.into_iter().flatten().collect();
            Slide { title: title.into(), body: Body::Chart(groups.to_vec()), notes }
        };
        groups.chunks(BARS_A_SLIDE / rivals.len().max(1)).map(slide).collect()
    }

    /// Those that fit a slide, the most often right first, and how many there are in all.
    fn rivals(&self, mut groups: Vec<analysis::Group>) -> (Vec<Rival>, usize) {
        let all = groups.len();
        groups.sort_by_key(|group| Reverse(group.answers.len()));
        let mut rivals = Vec::from_iter(groups.into_iter().take(BARS_A_SLIDE).map(|group| Rival {
            name: shortened(group.name.as_deref().unwrap_or(self.words.unnamed)),
            tally: Tally::of(self.study, group.answers.iter().copied()),
            answers: group.answers,
        }));
        let share = |rival: &Rival| rival.tally.right_rate().share().unwrap_or(-1.0);
        rivals.sort_by(|a, b| share(b).total_cmp(&share(a)));
        (rivals, all)
    }

    fn bar(&self, name: &str, rate: Rate) -> Option<Bar> {
        let (share, count) = (rate.share()?, self.words.say(self.words.k_of_n).k(rate.k).n(rate.n));
        Some(Bar { label: name.into(), share, figure: format!("{count} ({})", whole_percent(share)), cause: None })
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
        let warning = self.words.say(self.words.charts.could_be_chance).name(&first.name).other(&second.name);
        (leads && !paired.pairs.is_empty() && paired.p_value_by_question >= SIGNIFICANT).then(|| warning.to_string())
    }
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
