//! Two runs side by side.

use super::{behind, estimate_note};
use crate::analysis::compare::{Comparison, Shift, Side};
use crate::analysis::{Diagnosis, Rate, Score};
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::AnswerIx;
use crate::words::{decimal, t};

/// A figure about one side picks among that side's answers, and one about pairs picks among either's.
pub fn comparison(comparison: &Comparison) -> Vec<Section> {
    let sections = [Some(pairs(comparison)), Some(scores(comparison)), diagnoses(comparison), unpaired(comparison)];
    sections.into_iter().flatten().collect()
}

fn shifted(comparison: &Comparison, label: &str, shifts: &[Shift]) -> Behind {
    let pairs = comparison.pairs.iter().filter(|pair| shifts.contains(&pair.shift));
    let ids = pairs.flat_map(|pair| {
        let before = pair.before.iter().map(|&ix| comparison.before.id(ix));
        before.chain(pair.after.iter().map(|&ix| comparison.after.id(ix)))
    });
    Behind::among(label, ids)
}

fn pairs_that(shift: Shift) -> &'static str {
    match shift {
        Shift::Fixed => t!("fixed¦pairs"),
        Shift::Broken => t!("broken¦pairs"),
        Shift::StillRight => t!("still right¦pairs"),
        Shift::StillFailed => t!("still failed¦pairs"),
    }
}

fn pairs(comparison: &Comparison) -> Section {
    let mut parts = Vec::from_iter([comparison.sentence()].into_iter().chain(comparison.reasons()).map(Part::Text));
    let row = |&shift: &Shift| {
        let (label, rate) = (pairs_that(shift), Rate { k: comparison.count(shift), n: comparison.pairs.len() });
        vec![Cell::label(label), Cell::figure(rate, shifted(comparison, label, &[shift])).with_bar(rate.share())]
    };
    let header = match (comparison.by_system, comparison.by_model) {
        (false, false) => t!("by question"),
        (false, true) => t!("by question and model"),
        (true, false) => t!("by question and system"),
        (true, true) => t!("by question, system and model"),
    };
    if !comparison.pairs.is_empty() {
        parts.extend(Part::table(&[header, t!("pairs")], Shift::ALL.iter().map(row)));
    }
    parts.extend(comparison.warnings.iter().cloned().map(Part::Warning));
    Section::new(t!("Fixed and broken"), parts)
}

fn scores(comparison: &Comparison) -> Section {
    let (before, after) = (&comparison.before.tally, &comparison.after.tally);
    let row = |label: &str, score: Score, estimates: [usize; 2]| {
        let (was, is) = (score.rate(before), score.rate(after));
        vec![
            Cell::label(label),
            Cell::figure(was, behind::earning(score)).with_estimates(estimates[0]),
            Cell::figure(is, behind::earning(score)).with_estimates(estimates[1]),
            Cell::figure(points(was, is), behind::scored(score)),
        ]
    };
    let mut rows = vec![
        row(t!("memory had it"), Score::HadAnswer, [before.estimated, after.estimated]),
        row(t!("answered right"), Score::Right, [0, 0]),
    ];
    let [was, is] = comparison.paired_rates();
    if was.n > 0 && [was, is] != [before.right_rate(), after.right_rate()] {
        rows.push(vec![
            Cell::label(t!("pairs right")),
            Cell::figure(was, shifted(comparison, t!("right before"), &[Shift::Broken, Shift::StillRight])),
            Cell::figure(is, shifted(comparison, t!("right after"), &[Shift::Fixed, Shift::StillRight])),
            Cell::figure(points(was, is), shifted(comparison, t!("fixed or broken"), &[Shift::Fixed, Shift::Broken])),
        ]);
    }
    let table = Part::table(&["", t!("before"), t!("after"), t!("points")], rows);
    Section::new(t!("Scores"), table.into_iter().chain(estimate_note(before.estimated + after.estimated)))
}

/// The change in percentage points.
fn points(before: Rate, after: Rate) -> String {
    match before.share().zip(after.share()) {
        None => "–".to_owned(),
        Some((was, is)) if was == is => decimal("0.0"),
        Some((was, is)) => decimal(format_args!("{:+.1}", (is - was) * 100.0)),
    }
}

fn diagnoses(comparison: &Comparison) -> Option<Section> {
    let tallies = [&comparison.before.tally, &comparison.after.tally];
    let row = |&diagnosis: &Diagnosis| {
        let figure = |text: String| Cell::figure(text, behind::diagnosed(diagnosis));
        let [was, is] = tallies.map(|tally| tally.diagnosed(diagnosis));
        let [before, after] = tallies.map(|tally| {
            figure(tally.diagnosed(diagnosis).to_string()).with_estimates(tally.diagnosed_by_estimate(diagnosis))
        });
        let change = if was == is { "0".to_owned() } else { format!("{:+}", is as isize - was as isize) };
        (was + is > 0).then(|| vec![Cell::label(diagnosis.label()), before, after, figure(change)])
    };
    let table =
        Part::table(&[t!("answers"), t!("before"), t!("after"), t!("change")], Diagnosis::ALL.iter().filter_map(row))?;
    Some(Section::new(t!("Diagnoses"), [table]))
}

fn unpaired(comparison: &Comparison) -> Option<Section> {
    let Comparison { before, after, .. } = comparison;
    let ids = |side: &Side, sets: &[Vec<AnswerIx>]| sets.iter().flatten().map(|&ix| side.id(ix)).collect::<Vec<_>>();
    let unscored = [ids(before, &before.unscored), ids(after, &after.unscored)].concat();
    let reasons = [
        (t!("only before"), before.alone.len(), ids(before, &before.alone)),
        (t!("only after"), after.alone.len(), ids(after, &after.alone)),
        (t!("no verdict that counts, on a side or both"), before.unscored.len(), unscored),
    ];
    let reasons = reasons.into_iter().filter(|&(_, count, _)| count > 0);
    let rows =
        reasons.map(|(label, count, ids)| vec![Cell::label(label), Cell::figure(count, Behind::among(label, ids))]);
    Some(Section::new(t!("Not paired"), [Part::table(&[t!("why"), t!("count")], rows)?]))
}
