//! The values that an answer gives in place of the gold's.

use super::answer::Reading;
use super::language::Cue;
use super::prose;
use super::sighting::Sighting;
use crate::values::{self, Found, Kind, Support, Value};

/// Whether two values answer the same question, and cannot both be right.
pub fn conflict(a: &Found, b: &Found) -> bool {
    a.kind() == b.kind() && !a.is_unanchored() && !b.is_unanchored() && !a.states(b) && !b.states(a)
}

/// Each value of the answer that stands against one of the gold's, with that one's position in the target.
pub fn rivals<'a>(reading: &Reading<'a>) -> Vec<(&'a Value, usize)> {
    let Reading { target, text, values, .. } = *reading;
    let fits = |value: &Value, gold: &Found| value.found().states(gold) || gold.states(value.found());
    let mut rivals = Vec::new();
    for (position, gold) in target.values.iter().enumerate() {
        if !values.iter().any(|value| fits(value, gold) && !is_denied(reading, value)) {
            rivals.extend(values.iter().filter(|value| conflict(value.found(), gold)).map(|value| (value, position)));
        }
    }
    if !rivals.is_empty() {
        let given = [values::find(target.question), values::find(target.text)].concat();
        rivals.retain(|(value, _)| {
            !given.iter().any(|other| fits(value, other))
                && !is_denied(reading, value)
                && (value.kind() != Kind::Date || !prose::is_counted_from(text, &value.span()))
        });
    }
    rivals
}

fn is_denied(reading: &Reading, value: &Value) -> bool {
    prose::is_plainly_denied(reading.text, &value.span(), reading.target.language)
}

/// Whether a rival comes from some other line of the block than the one that has the gold's value.
pub fn is_from_another_line(rival: &Value, gold: usize, sighting: &Sighting) -> bool {
    let line = |offset| super::passage::at(&sighting.passages, offset).map(|at| sighting.passages[at].line);
    match (rival.evidence().first(), &sighting.values[gold]) {
        (Some(evidence), Some(gold)) => {
            gold.is_firm && !rival.is_weak() && line(evidence.start) != line(gold.span.start)
        }
        _ => false,
    }
}

/// Whether the answer's only date is a relative one, where the question asks for a date and the gold is not relative.
pub fn leaves_date_relative(values: &[Value], question: &str, reading: Option<&Reading>) -> bool {
    let mut dates = values.iter().filter(|value| value.kind() == Kind::Date && value.support() != Support::Question);
    let is_wanted = || match reading.map(|reading| &reading.target.values) {
        Some(gold) => gold.iter().any(|value| value.kind() == Kind::Date && !value.is_unanchored()),
        None => Cue::AsksDate.phrases().occur_in(question),
    };
    dates.clone().next().is_some() && dates.all(Value::is_unanchored) && is_wanted()
}
