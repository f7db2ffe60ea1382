//! "Did we improve?", of two runs or of many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::charts::{BARS_A_SLIDE, counted, rated, shortened};
use super::labels::{self, quoted};
use super::scores::{few, of_reading, score};
use super::{Bar, Body, Example, Group, Slide, Story, Telling, if_any, opening};
use crate::analysis::compare::{Comparison, Pair, SIGNIFICANT, Shift};
use crate::analysis::trend::{Course, Night, Trend};
use crate::analysis::{FEW_QUESTIONS, Moved, Study, Summary, Tally, mcnemar};
use crate::order::Order;
use crate::run::AnswerIx;
use crate::text::clipped;
use crate::words::t;

/// The characters of an earlier answer that a caption quotes.
const QUOTED: usize = 80;

/// The cases that two runs both judged, and how they turned.
struct Change {
    cases: usize,
    questions: usize,
    fixed: Vec<Moved>,
    broken: Vec<Moved>,
    /// With each question counted once.
    p_value: f64,
    has_other_judge: bool,
}

impl Change {
    /// Whether the measure moved, and not what it measures.
    fn is_of_judging(moved: &&Moved) -> bool {
        matches!(moved, Moved::Verdict | Moved::Gold)
    }

    fn title(&self) -> String {
        let (fixed, broken) = (self.fixed.len(), self.broken.len());
        let [passed, failed] = [&self.fixed, &self.broken].map(|all| all.iter().filter(Self::is_of_judging).count());
        let of_judging = if fixed > broken { passed.saturating_sub(failed) } else { failed.saturating_sub(passed) };
        let is_chance = self.p_value.max(mcnemar::p_value(fixed, broken)) >= SIGNIFICANT;
        let is_confounded = self.has_other_judge || of_judging * 2 >= fixed.abs_diff(broken);
        let answer = match fixed > broken {
            _ if self.cases == 0 => t!("There is no telling: no question was judged both times."),
            _ if fixed + broken == 0 => t!("Nothing was fixed, and nothing broke."),
            _ if fixed == broken => t!("As many cases broke as were fixed."),
            true if is_chance => t!("The score rose, but that could be chance."),
            false if is_chance => t!("The score fell, but that could be chance."),
            true if is_confounded => t!("The score rose, but the judging changed too."),
            false if is_confounded => t!("The score fell, but the judging changed too."),
            true => t!("The score rose, and that is unlikely to be chance."),
            false => t!("The score fell, and that is unlikely to be chance."),
        };
        format!("{} {answer}", t!("Did we improve?"))
    }

    fn caveats(&self) -> impl Iterator<Item = String> + use<> {
        let of_judging = self.fixed.iter().chain(&self.broken).filter(Self::is_of_judging).count();
        let notes = [
            self.has_other_judge
                .then(|| t!("The judge was not the same both times, so the scores may not compare.").into()),
            if_any(of_judging, |k| {
                t!("In {k,} {k:case|cases}, what changed was the verdict on the same answer, or the answer key.", k)
            }),
            (1..FEW_QUESTIONS).contains(&self.questions).then(|| few(self.questions)),
        ];
        notes.into_iter().flatten()
    }
}

/// The cases that broke and those that were fixed, by what moved.
fn what_moved(title: String, broken: &[Moved], fixed: &[Moved]) -> Option<Slide> {
    let group = |(heading, all): (String, &[Moved])| {
        let count = |&moved: &Moved| (all.iter().filter(|&&one| one == moved).count(), moved);
        let mut counts = Vec::from_iter(Moved::ALL.iter().map(count).filter(|&(k, _)| k > 0));
        counts.order_by_key(|&(k, _)| Reverse(k));
        let most = broken.len().max(fixed.len()) as f64;
        let bar = |(k, moved)| Bar { share: k as f64 / most, ..counted(label(moved), k, all.len()) };
        (!all.is_empty()).then(|| Group { heading: Some(heading), bars: counts.into_iter().map(bar).collect() })
    };
    let groups = [
        (t!("{k,} {k:case|cases} broke", k = broken.len()), broken),
        (t!("{k,} {k:case was|cases were} fixed", k = fixed.len()), fixed),
    ];
    let groups = Vec::from_iter(groups.into_iter().filter_map(group));
    let note = t!("This is what differs between the runs. It need not be the cause.");
    (!groups.is_empty()).then(|| Slide { title, body: Body::Chart(groups), notes: vec![note.into()] })
}

fn label(moved: Moved) -> &'static str {
    match moved {
        Moved::Gold => t!("The answer key changed"),
        Moved::Verdict => t!("The same answer was judged otherwise"),
        Moved::Unknown => t!("The answer changed, for an unknown reason"),
        Moved::Answer => t!("The same text got another answer"),
        Moved::LostLine => t!("The memory seems to have lost the fact"),
        Moved::GainedLine => t!("The memory seems to have found the fact"),
        Moved::Reworded => t!("The memory seems only to have reworded it"),
        Moved::Block => t!("The memory delivered another text"),
    }
}

/// How often the memory had the answer, in each of some runs.
fn memory<'a>(runs: impl Iterator<Item = (&'a str, &'a Tally)> + Clone, note: Option<String>) -> Option<Slide> {
    let bars = Vec::from_iter(runs.clone().filter_map(|(name, tally)| rated(name, tally.had_answer_rate())));
    let heading =
        labels::estimated(t!("The memory had the answer"), runs.into_iter().any(|(_, tally)| tally.estimated > 0));
    (bars.len() > 1).then(|| Slide {
        title: t!("The memory, run by run").into(),
        body: Body::Chart(vec![Group { heading: Some(heading), bars }]),
        notes: Vec::from_iter(note),
    })
}

impl Story {
    /// Each side has its name, and `answers` are those selected in the later one. The examples are the later run's.
    pub fn of_comparison(comparison: &Comparison, sides: [(&str, &Study); 2], answers: &[AnswerIx]) -> Self {
        let [(earlier, before), (later, after)] = sides;
        let (telling, pairs) = (Telling::new(&Summary::of(after, answers)), &comparison.pairs);
        let moved = |shift| comparison.shifted(shift).filter_map(|pair| pair.moved).collect();
        let change = Change {
            cases: pairs.len(),
            questions: BTreeSet::from_iter(pairs.iter().map(|pair| telling.case_of(pair.after[0]))).len(),
            fixed: moved(Shift::Fixed),
            broken: moved(Shift::Broken),
            p_value: comparison.p_value_by_question,
            has_other_judge: pairs
                .iter()
                .any(|pair| before.primary_judge(pair.before[0]) != after.primary_judge(pair.after[0])),
        };
        let [was, is] = comparison.paired_rates();
        let scores = vec![
            score(
                was,
                t!("Before, {k,} of {n,} {n:case|cases} {k:was|were} right.", k = was.k, n = was.n),
                t!("before"),
            ),
            score(is, t!("After, {k,} of {n,} {n:case|cases} {k:was|were} right.", k = is.k, n = is.n), t!("after")),
        ];
        let apart = comparison.before.alone.len() + comparison.after.alone.len() + comparison.before.unscored.len();
        let notes = (of_reading(&[before.run(), after.run()], answers.len()).chain(change.caveats()))
            .chain(if_any(apart, |k| t!("Not counted: {k,} {k:case|cases} not judged in both runs.", k)))
            .chain(comparison.warnings.iter().cloned());
        let [earlier, later] = [earlier, later].map(|name| quoted(&shortened(name)));
        let mut slides = vec![
            opening::slide(t!(
                "Here two runs of a test are compared, question by question: {earlier} before, and {later} after.",
                earlier,
                later
            )),
            Slide { title: change.title(), body: Body::Scores(scores), notes: notes.collect() },
        ];
        slides.extend(what_moved(t!("What changed").into(), &change.broken, &change.fixed));
        let tallies = [(t!("before"), &comparison.before.tally), (t!("after"), &comparison.after.tally)];
        let differ = comparison.before.alone.len() + comparison.after.alone.len() > 0;
        slides.extend(memory(tallies.into_iter(), differ.then(other_questions)));
        slides.extend(
            [Shift::Broken, Shift::Fixed].into_iter().filter_map(|shift| telling.turned(comparison, shift, before)),
        );
        slides.push(Slide { title: t!("What to fix first, in the later run").into(), ..telling.advice() });
        Self { slides }
    }

    pub fn of_trend(trend: &Trend) -> Self {
        let (Some(first), Some(last)) = (trend.runs.first(), trend.runs.last()) else {
            return Self { slides: vec![opening::slide(t!("There are no answers to look at").into())] };
        };
        let (n, change) = (trend.runs.len(), first_to_last(trend, first, last));
        // The first run stays, since the title is about it.
        let shown = || trend.runs.iter().take(1).chain(&trend.runs[n.saturating_sub(BARS_A_SLIDE - 1).max(1)..]);
        let bars = shown().filter_map(|run| rated(&run.name, run.tally.right_rate())).collect();
        let differ = trend.runs.iter().any(|run| run.added + run.dropped > 0).then(other_questions);
        let cut = (n > BARS_A_SLIDE)
            .then(|| t!("Of {n,} runs, the first and the last {k} are shown.", n, k = BARS_A_SLIDE - 1));
        let notes =
            differ.clone().into_iter().chain(change.caveats()).chain(cut.clone()).chain(trend.warnings.iter().cloned());
        let heading = t!(
            "Right answers. First run to last: {fixed,} {fixed:case|cases} fixed, {broken,} broken",
            fixed = change.fixed.len(),
            broken = change.broken.len()
        );
        let [earlier, later] = [first, last].map(|run| quoted(&shortened(&run.name)));
        let mut slides = vec![
            opening::slide(t!(
                "Here one test is followed through {n,} runs, from {earlier} to {later}.",
                n,
                earlier,
                later
            )),
            Slide {
                title: change.title(),
                body: Body::Chart(vec![Group { heading: Some(heading), bars }]),
                notes: notes.collect(),
            },
        ];
        slides.extend(memory(shown().map(|run| (run.name.as_str(), &run.tally)), differ.or(cut)));
        let latest = |is_break| {
            let turns = trend.cases.iter().flat_map(|case| &case.turns);
            Vec::from_iter(turns.filter(|turn| turn.at + 1 == n && turn.is_break == is_break).map(|turn| turn.moved))
        };
        slides.extend(what_moved(t!("What changed in the last run").into(), &latest(true), &latest(false)));
        slides.extend(courses(trend));
        Self { slides }
    }
}

fn other_questions() -> String {
    t!("The runs did not all ask the same questions, so their scores may not compare.").into()
}

fn first_to_last(trend: &Trend, first: &Night, last: &Night) -> Change {
    let (mut cases, mut fixed, mut broken, mut net) = (0, Vec::new(), Vec::new(), BTreeMap::<_, isize>::new());
    for case in &trend.cases {
        let (Some(Some(was)), Some(Some(is))) = (case.verdicts.first(), case.verdicts.last()) else { continue };
        cases += 1;
        *net.entry((&case.name, &case.question)).or_default() +=
            isize::from(is.is_right()) - isize::from(was.is_right());
        let turn = case.turns.last().filter(|_| was.is_right() != is.is_right());
        if is.is_right() { &mut fixed } else { &mut broken }.extend(turn.map(|turn| turn.moved));
    }
    let p_value = mcnemar::by_question(&Vec::from_iter(net.values().copied()));
    Change { cases, questions: net.len(), fixed, broken, p_value, has_other_judge: first.judges != last.judges }
}

fn courses(trend: &Trend) -> Option<Slide> {
    let label = |course| match course {
        Course::NewlyBroken => t!("Broke in the last run"),
        Course::Broken => t!("Broke earlier, and stayed so"),
        Course::Flaky => t!("Comes and goes"),
        Course::NewlyFixed => t!("Fixed in the last run"),
        Course::Fixed => t!("Fixed earlier, and stayed so"),
        Course::AlwaysFailing => t!("Never right"),
        Course::AlwaysRight => t!("Always right"),
    };
    let met = Course::ALL.iter().filter(|&&course| trend.count(course) > 0);
    let bars = Vec::from_iter(met.map(|&course| counted(label(course), trend.count(course), trend.cases.len())));
    let has_gaps = trend.cases.iter().any(|case| case.verdicts.contains(&None));
    (!bars.is_empty()).then(|| Slide {
        title: t!("What became of each case").into(),
        body: Body::Chart(vec![Group { heading: None, bars }]),
        notes: Vec::from_iter(has_gaps.then(|| t!("A case counts only in the runs that judged it.").into())),
    })
}

impl Telling<'_> {
    /// The clearest of the cases that turned this way, for the commonest reason; a starred one before any other.
    fn turned(&self, comparison: &Comparison, shift: Shift, before: &Study) -> Option<Slide> {
        let mut counts = BTreeMap::<_, usize>::new();
        comparison.shifted(shift).for_each(|pair| *counts.entry(pair.moved).or_default() += 1);
        let rank = |pair: &&Pair| {
            (!self.study.marks(pair.after[0]).starred, Reverse(counts[&pair.moved]), self.clutter(pair.after[0]))
        };
        let pair = comparison.shifted(shift).min_by_key(rank)?;
        let (ix, moved) = (pair.after[0], pair.moved?);
        let said = quoted(&clipped(&before.run()[pair.before[0]].reply.quoted(), QUOTED));
        let (title, earlier) = match shift {
            Shift::Broken => {
                (t!("Example: a case that broke"), t!("Before, the answer was {said}, and it passed.", said))
            }
            _ => (t!("Example: a case that was fixed"), t!("Before, the answer was {said}, and it failed.", said)),
        };
        let caption = self.reviewers_caption(ix).unwrap_or_else(|| format!("{earlier} {}.", label(moved)));
        let example = Example { caption, contrast: None, also_failed: None, ..self.example(ix, &self.explain(ix)) };
        Some(Slide { title: title.into(), body: Body::Example(example), notes: Vec::new() })
    }
}
