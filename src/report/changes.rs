//! A comparison as a report: its figures, and the questions that moved, by name.

use super::sections;
use super::sheet::{Cell, Part, Section};
use crate::analysis::compare::{Comparison, Pair, Shift};
use crate::analysis::{Moved, Study};
use crate::words::t;

/// Past this many, the questions that moved are counted and not listed.
const LISTED: usize = 20;

pub fn sections(comparison: &Comparison, before: &Study, after: &Study) -> Vec<Section> {
    let files = [(t!("before"), before), (t!("after"), after)];
    let files =
        files.map(|(side, study)| vec![Cell::label(format_args!("{side:6}  {}", sections::title(study.run())))]);
    let mut all = vec![Section::new(t!("Comparison"), Part::table(&[""], files))];
    all.extend(sections::comparison(comparison));
    for (title, shift) in [(t!("Broken"), Shift::Broken), (t!("Fixed"), Shift::Fixed)] {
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
        let Some(table) = Part::table(
            &[t!("case"), t!("before"), t!("after"), t!("what moved")],
            comparison.shifted(shift).take(LISTED).map(row),
        ) else {
            continue;
        };
        let more = comparison.count(shift).saturating_sub(LISTED);
        let note = (more > 0).then(|| Part::Text(t!("And {more} more. --format json has them all.", more)));
        all.push(Section::new(title, [table].into_iter().chain(note)));
    }
    all.extend(sections::unread(&[before.run(), after.run()]));
    all
}
