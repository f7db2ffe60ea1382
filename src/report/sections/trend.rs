//! Many runs: what changed, the scores run by run, and the grid of cases.

use super::estimate_note;
use crate::analysis::trend::{Case, Course, Night, Trend};
use crate::analysis::{Diagnosis, Moved, Score};
use crate::order::Order;
use crate::report::sheet::{Cell, Part, Section, verdict_sign};
use crate::words::t;

/// Up to this many runs, their signs have a space between them.
const AIRY: usize = 12;

/// All but the grid.
pub fn figures(trend: &Trend) -> Vec<Section> {
    let said = trend.sentences().into_iter().map(Part::Text).chain(trend.warnings.iter().cloned().map(Part::Warning));
    let title = t!("Trend of {n} {n:run|runs}", n = trend.runs.len());
    let scores = [(t!("The memory had it"), Score::HadAnswer), (t!("Answered right"), Score::Right)];
    let scores = scores.into_iter().filter_map(|(title, score)| self::score(trend, title, score));
    [Section::new(title, said)].into_iter().chain(scores).chain(failures(trend)).collect()
}

fn name(position: usize, run: &Night) -> Cell {
    Cell::label(format_args!("{} {}", position + 1, run.name))
}

fn score(trend: &Trend, title: &str, score: Score) -> Option<Section> {
    let estimates = |run: &Night| if score == Score::HadAnswer { run.tally.estimated } else { 0 };
    let row = |(position, run): (usize, &Night)| {
        let rate = score.rate(&run.tally);
        let figure = Cell::number(rate).with_estimates(estimates(run));
        vec![
            name(position, run),
            figure.with_bar(rate.share()),
            run.interval(score).map(Cell::number).unwrap_or_default(),
        ]
    };
    let table = Part::table(&[t!("run"), t!("score"), t!("95% interval")], trend.runs.iter().enumerate().map(row));
    let parts = table.into_iter().chain(estimate_note(trend.runs.iter().map(estimates).sum()));
    trend.runs.iter().any(|run| score.rate(&run.tally).n > 0).then(|| Section::new(title, parts))
}

/// The diagnoses of the failures in any run, commonest first.
pub fn causes(trend: &Trend) -> Vec<Diagnosis> {
    let total = |&cause: &Diagnosis| trend.runs.iter().map(|run| run.tally.diagnosed(cause)).sum::<usize>();
    let mut causes =
        Vec::from_iter(Diagnosis::ALL.iter().copied().filter(|cause| cause.is_failure() && total(cause) > 0));
    causes.order_by_key(|cause| std::cmp::Reverse(total(cause)));
    causes
}

fn failures(trend: &Trend) -> Option<Section> {
    let causes = causes(trend);
    let most = trend.runs.iter().flat_map(|run| causes.iter().map(|&cause| run.tally.diagnosed(cause))).max()?;
    let table = |causes: &[Diagnosis]| {
        let row = |(position, run): (usize, &Night)| {
            let count = |&cause: &Diagnosis| {
                let (count, estimates) = (run.tally.diagnosed(cause), run.tally.diagnosed_by_estimate(cause));
                Cell::number(count).with_estimates(estimates).with_bar(Some(count as f64 / most as f64))
            };
            [name(position, run)].into_iter().chain(causes.iter().map(count)).collect()
        };
        let headers = Vec::from_iter([t!("run")].into_iter().chain(causes.iter().map(|cause| cause.label())));
        Part::table(&headers, trend.runs.iter().enumerate().map(row))
    };
    Some(Section::new(t!("Failures by diagnosis"), causes.chunks(2).filter_map(table)))
}

/// The first `most` cases, the most urgent first.
pub fn grid(trend: &Trend, most: usize) -> Section {
    let gap = if trend.runs.len() <= AIRY { " " } else { "" };
    let row = |case: &Case| {
        let signs = Vec::from_iter(case.verdicts.iter().map(|&verdict| verdict.map_or("·", |_| verdict_sign(verdict))));
        let moved = case.mostly_moved().map(Moved::gist).unwrap_or_default();
        vec![
            Cell::label(case.label()),
            Cell::number(signs.join(gap)),
            Cell::label(case.course.label()),
            Cell::label(moved),
        ]
    };
    let runs = Vec::from_iter((1..=trend.runs.len()).map(|number| (number % 10).to_string())).join(gap);
    let table =
        Part::table(&[t!("case"), &runs, t!("state"), t!("what moved")], trend.cases.iter().take(most).map(row));
    let more = trend.cases.len().saturating_sub(most);
    let more = (more > 0).then(|| Part::Text(t!("And {more} more. --format json has them all.", more)));
    let legend = Part::text(t!("✓ right, ~ partly right, ✗ wrong, · not asked or not judged."));
    Section::new(t!("Case by run"), [Part::Text(states(trend))].into_iter().chain(table).chain(more).chain([legend]))
}

/// "7 newly-broken, 2 flaky, 80 always-right".
pub fn states(trend: &Trend) -> String {
    let counted = Course::ALL.iter().map(|&course| (trend.count(course), course)).filter(|&(count, _)| count > 0);
    Vec::from_iter(counted.map(|(count, course)| t!("{count} {state}¦cases", count, state = course.label()))).join(", ")
}
