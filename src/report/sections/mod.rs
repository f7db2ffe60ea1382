//! What the overview, the judges screen, a comparison and the reports say, as sections.

mod behind;
mod comparison;
mod failures;
mod groups;
mod judges;
mod reading;
mod scores;
pub mod trend;

pub use comparison::comparison;
pub use reading::sections as reading;

use super::sheet::{Cell, Part, Section};
use crate::analysis::gate::{Checked, Condition};
use crate::analysis::{Filter, Study, Summary};
use crate::run::{AnswerIx, Run};
use crate::words::t;

/// Who is reading: someone at the screen, who can scroll and act, or the reader of a report, who wants it short.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Screen,
    Report,
}

impl Medium {
    /// The most rows that a table of names gets.
    fn rows(self) -> usize {
        match self {
            Self::Screen => 50,
            Self::Report => 12,
        }
    }
}

/// The overview screen.
pub fn overview(study: &Study, answers: &[AnswerIx]) -> Vec<Section> {
    figures(&Summary::of(study, answers), Medium::Screen)
}

/// The judges screen.
pub fn judges(study: &Study, answers: &[AnswerIx]) -> Vec<Section> {
    judges::sections(study, answers, Medium::Screen)
}

/// A whole report: the overview, the judges where there is something to say of them, and what could not be read.
pub fn report(study: &Study, answers: &[AnswerIx], filter: Option<&Filter>) -> Vec<Section> {
    let overview = || {
        let summary = Summary::of(study, answers);
        [vec![heading(&summary, filter)], figures(&summary, Medium::Report)].concat()
    };
    let (mut sections, judges) = rayon::join(overview, || judges::sections(study, answers, Medium::Report));
    sections.extend(judges);
    sections.extend(reading::renamed(study.run()));
    sections.extend(reading::unread(&[study.run()]));
    sections.extend(unmatched(study, Medium::Report.rows()));
    sections
}

/// The reviews that match no answer, up to this many, if there are any.
pub fn unmatched(study: &Study, most: usize) -> Option<Section> {
    let strays = study.ledger().census(study.run()).unmatched;
    let more =
        (strays.len() > most).then(|| t!("And {more} more. The JSON report has them all.", more = strays.len() - most));
    let advice = t!("They apply again if their answers return. To be rid of one, delete its line.").to_owned();
    let listed = strays.iter().take(most).map(|entry| super::reviews::stray(entry)).chain(more).chain([advice]);
    (!strays.is_empty()).then(|| Section::new(t!("Reviews that match no answer"), listed.map(Part::Text)))
}

/// Each condition with how it came out.
pub fn requirements(checks: &[(Condition, Checked)]) -> Option<Section> {
    let row = |(condition, checked): &(Condition, Checked)| {
        let result = if checked.met { t!("pass¦requirement") } else { t!("FAIL") };
        vec![
            Cell::label(result),
            Cell::label(condition),
            Cell::figure(checked.measured.clone(), behind::counted_by(condition)),
        ]
    };
    let table = Part::table(&[t!("result"), t!("condition"), t!("measured")], checks.iter().map(row))?;
    let met = checks.iter().filter(|(_, checked)| checked.met).count();
    Some(Section::new(t!("Requirements: {met} of {n} met", met, n = checks.len()), [table]))
}

/// The run's files in a few words.
fn title(run: &Run) -> String {
    match run.sources.as_slice() {
        [first, _, _, _, ..] => reading::and_more(first, run.sources.len() - 1),
        few => few.iter().map(|source| source.label()).collect::<Vec<_>>().join(", "),
    }
}

fn heading(summary: &Summary, filter: Option<&Filter>) -> Section {
    let mut text = t!(
        "{answers} {answers:answer|answers} to {questions} {questions:question|questions}, from {blocks} \
            {blocks:block|blocks}; {systems} {systems:system|systems}, {models} {models:model|models}.",
        answers = summary.tally.answers,
        questions = summary.questions,
        blocks = summary.tally.blocks,
        systems = summary.systems.len(),
        models = summary.models.len(),
    );
    if let Some(filter) = filter.filter(|filter| !filter.is_empty()) {
        let (n, filter) = (summary.study.run().answers().len(), filter.text());
        text = format!("{text} {}", t!("Selected from {n} {n:answer|answers} by: {filter}", n, filter));
    }
    Section::new(title(summary.study.run()), [Part::Text(text)])
}

fn figures(summary: &Summary, medium: Medium) -> Vec<Section> {
    let (mut warnings, mut doubts) = (summary.warnings(), summary.study.run().doubts());
    doubts.extend(summary.study.pooled());
    warnings.retain(|warning| !doubts.contains(warning));
    let limits = (!warnings.is_empty())
        .then(|| Section::new(t!("What this run cannot show"), warnings.into_iter().map(Part::Warning)));
    let mut sections = vec![scores::section(summary, medium)];
    sections[0].parts.extend(doubts.into_iter().map(Part::Warning));
    let first = [failures::section(&summary.tally), failures::groups(summary), limits, scores::grid(&summary.tally)];
    sections.extend(first.into_iter().flatten());
    sections.extend(groups::sections(summary, medium));
    sections.extend([failures::flags(&summary.tally), groups::unbacked(summary, medium)].into_iter().flatten());
    sections.extend(scores::stability(summary));
    sections
}

/// Explains the mark under figures that have one.
fn estimate_note(estimates: usize) -> Option<Part> {
    (estimates > 0).then(|| Part::text(t!("≈ rests on an estimate of whether the block had the answer.")))
}

/// Says how many rows a table left out, after the sentence that `which` makes of the rows shown and of all.
fn left_off(total: usize, medium: Medium, which: impl FnOnce(usize, usize) -> String) -> Option<Part> {
    let shown = medium.rows();
    (total > shown).then(|| Part::Text(format!("{} {}", which(shown, total), t!("The JSON report has them all."))))
}

#[cfg(test)]
mod tests;
