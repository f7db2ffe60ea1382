//! Two runs side by side.

use super::{behind, estimate_note, reading, title};
use crate::analysis::compare::{Comparison, Pair, Shift, Side};
use crate::analysis::{Diagnosis, Moved, Rate, Score, Study};
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::AnswerIx;
use crate::words::{decimal, t};

/// Past this many, the questions that moved are counted and not listed.
const LISTED: usize = 20;

/// A figure about one side picks among that side's answers, and one about pairs picks among either's.
pub fn comparison(comparison: &Comparison, before: &Study, after: &Study) -> Vec<Section> {
    let files = [(t!("before"), before), (t!("after"), after)];
    let files = files.map(|(side, study)| vec![Cell::label(format_args!("{side:6}  {}", title(study.run())))]);
    let sections = [
        Some(Section::new(t!("Comparison"), Part::table(&[""], files))),
        Some(pairs(comparison)),
        Some(scores(comparison)),
        diagnoses(comparison),
        unpaired(comparison),
        moved(comparison, t!("Broken"), Shift::Broken, [before, after]),
        moved(comparison, t!("Fixed"), Shift::Fixed, [before, after]),
        reading::unread(&[before.run(), after.run()]),
    ];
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

/// The questions that shifted this way, by name.
fn moved(comparison: &Comparison, title: &str, shift: Shift, [before, after]: [&Study; 2]) -> Option<Section> {
    let row = |pair: &Pair| {
        let (was, is) = (before.finding(pair.before[0]), after.finding(pair.after[0]));
        let (answer, block) = (&after.run()[pair.after[0]], after.run().block_of(pair.after[0]));
        let system = block.system.as_deref().filter(|_| comparison.by_system);
        let model = answer.model.as_deref().filter(|_| comparison.by_model);
        let names: Vec<&str> = [Some(block.case()), system, model].into_iter().flatten().collect();
        vec![
            Cell::label(names.join(" · ")),
            Cell::label(pair.moved.map(|moved| moved.label_of(was)).unwrap_or_default()),
            Cell::label(pair.moved.map(|moved| moved.label_of(is)).unwrap_or_default()),
            Cell::label(pair.moved.map(Moved::gist).unwrap_or_default()),
        ]
    };
    let headers = [t!("case"), t!("before"), t!("after"), t!("what moved")];
    let table = Part::table(&headers, comparison.shifted(shift).take(LISTED).map(row))?;
    let more = comparison.count(shift).saturating_sub(LISTED);
    let note = (more > 0).then(|| Part::Text(t!("And {more} more. --format json has them all.", more)));
    Some(Section::new(title, [table].into_iter().chain(note)))
}
