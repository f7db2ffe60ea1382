//! What the block has in place of an unbacked value.

use std::cmp::Reverse;
use std::ops::Range;

use rust_decimal::prelude::ToPrimitive;

use super::calendar::Basis;
use super::{Check, MOST_PLACES};
use crate::values::found::{Found, Standing};
use crate::values::index::Slot;
use crate::values::meaning::{Code, Date, Figure, Meaning, Period, Step, Time};
use crate::values::sources::Source;

/// How far apart two values of one sort are: up to 1 is close, and more needs a line on topic to be worth showing.
type Distance = f64;

/// What a close value is worth against the words that a line shares with the text.
const CLOSENESS: f64 = 100.0;

/// The longest code that is compared letter by letter.
const LONGEST_CODE: usize = 64;

impl Check<'_> {
    pub(super) fn nearest_miss(&self, block: &Source, found: &Found) -> Option<Range<usize>> {
        let sought = self.as_date(found).map_or(found.meaning, Meaning::Date);
        let calendar = matches!(sought, Meaning::Date(_)).then(|| self.sources.calendar(block));
        let dated =
            calendar.into_iter().flat_map(|calendar| calendar.widened(|| Slot::stating(&sought), MOST_PLACES / 4));
        let dated: Vec<_> = dated.take(MOST_PLACES).collect();
        // A line's stamp is seldom what the text was after.
        let is_stamp =
            |span: &Range<usize>| dated.iter().any(|it| it.span == *span && matches!(it.basis, Basis::IsStamp));

        let near = block.values().widened(|| Slot::stating(&sought), MOST_PLACES / 4).take(MOST_PLACES);
        let written = near.filter(|other| other.standing == Standing::Firm).filter_map(|other| {
            let distance = match (sought, other.meaning) {
                (Meaning::Code(_), Meaning::Code(_)) => between_codes(&self.text[found.span()], block.spelling(other)),
                (sought, other) => between(&sought, &other),
            };
            Some((other.span(), distance?))
        });
        let counted = dated.iter().filter(|it| matches!(it.basis, Basis::Stamped(..) | Basis::Asked(_)));
        let counted =
            counted.filter_map(|it| Some((it.span.clone(), between(&sought, &Meaning::Date(it.period.first.into()))?)));

        let ranked = written.chain(counted).filter_map(|(span, distance)| {
            let topic = f64::from(self.score(block, found, &span));
            let merit = (topic + CLOSENESS / (1.0 + distance)) / if is_stamp(&span) { 2.0 } else { 1.0 };
            (distance <= 1.0 || topic > 0.0).then(|| (merit.to_bits(), Reverse(span.start), span.end))
        });
        ranked.max().map(|(_, Reverse(start), end)| start..end)
    }

    /// The day that "tomorrow" stands for.
    fn as_date(&self, found: &Found) -> Option<Date> {
        let Meaning::Relative(relative) = found.meaning else { return None };
        relative.periods(self.sources.asked_on)[0].map(|Period { first, .. }| first.into())
    }
}

fn between(one: &Meaning, other: &Meaning) -> Option<Distance> {
    match (one, other) {
        (Meaning::Date(one), Meaning::Date(other)) => between_dates(*one, *other),
        (Meaning::Decade(one), Meaning::Decade(other)) => Some(f64::from(one.abs_diff(*other)) / 10.0),
        (Meaning::Weekday(_), Meaning::Weekday(_)) => Some(1.0),
        (Meaning::Weekday(_), Meaning::Relative(other)) => other.step.weekday().map(|_| 2.0),
        (Meaning::Relative(one), Meaning::Relative(other)) => match (one.step.plain(), other.step.plain()) {
            (Step::Counted(_, one), Step::Counted(_, other)) => (one == other).then_some(2.0),
            (one, other) => one.weekday().and(other.weekday()).map(|_| 2.0),
        },
        (Meaning::Time(one), Meaning::Time(other)) => {
            let minutes = one.minutes.abs_diff(other.minutes);
            Some(if minutes == Time::HALF_DAY { 0.5 } else { f64::from(minutes) / 120.0 })
        }
        (Meaning::Figure(one), Meaning::Figure(other)) => between_figures(one, other),
        _ => None,
    }
}

fn between_dates(one: Date, other: Date) -> Option<Distance> {
    let gap = |one: Option<i8>, other: Option<i8>| one.zip(other).map(|(one, other)| f64::from(one - other));
    let years = one.year.zip(other.year).map(|(one, other)| f64::from(one) - f64::from(other));
    let (months, days) = (gap(one.month, other.month), gap(one.day, other.day));
    years.or(months).or(days)?;
    let apart = (years.unwrap_or(0.0) * 365.0 + months.unwrap_or(0.0) * 30.4 + days.unwrap_or(0.0)).abs();
    let is_swapped = one.day.is_some() && (one.day, one.month) == (other.month, other.day);
    let differing = [years, months, days].into_iter().flatten().filter(|&gap| gap != 0.0).count();
    let is_one_slip = is_swapped || (differing == 1 && [years, months, days].contains(&Some(0.0)));
    let close = if days.is_some() {
        14.0
    } else if months.is_some() {
        31.0
    } else {
        366.0
    };
    Some(if is_one_slip { (apart / close).min(0.9) } else { apart / close })
}

fn between_figures(one: &Figure, other: &Figure) -> Option<Distance> {
    if one.number == other.number {
        return (one.unit.is_some() && other.unit.is_some()).then_some(0.5);
    }
    let (is_alike, is_bare) = (one.is_like(other), one.noun.is_none());
    let counts_other = one.counts_things() && other.counts_things();
    if !is_alike
        && (counts_other
            || one.is_ordinal != other.is_ordinal
            || one.unit.is_some() != other.unit.is_some()
            || !one.could_be(other))
    {
        return None;
    }
    let (one, other) = (one.number.to_f64()?, other.number.to_f64()?);
    let share = (one - other).abs() / one.abs().max(other.abs());
    if is_alike { Some(share * 2.0) } else { Some(share * 4.0).filter(|&distance| distance <= 1.0 || is_bare) }
}

fn between_codes(one: &str, other: &str) -> Option<Distance> {
    let [one, other] =
        [one, other].map(|code| Code::characters(code).take(LONGEST_CODE).map(char::from).collect::<String>());
    let longest = one.len().max(other.len()) as f64;
    let share = strsim::osa_distance(&one, &other) as f64 / longest;
    (share < 0.5 || one.len() == other.len()).then_some(share * 3.0)
}
