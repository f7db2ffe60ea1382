//! Working that the text itself shows, from operands that are backed.

use std::ops::Range;

use jiff::civil::Date as Day;
use rust_decimal::Decimal;

use super::calendar::falling_on;
use super::{Check, Derivation};
use crate::text::place;
use crate::values::language::Cue;
use crate::values::meaning::{Date, Figure, Grain, Meaning, Operator, Time, Unit};
use crate::values::sources::Source;
use crate::values::{Support, Value, token};

/// How many values, and how many bytes, to either side of a result are tried as its operands.
const OPERANDS: usize = 8;
const REACH: usize = 400;

/// How many of the nearest figures are tried in pairs.
const PAIRED: usize = 3;

impl Check<'_> {
    /// Backs the values that follow from others in the text. Each result may be an operand of the next.
    pub(super) fn follow_working(&self, block: &Source, values: &mut [Value]) {
        for at in 0..values.len() {
            let value = &values[at];
            let derivation = match value.found.meaning {
                Meaning::Weekday(weekday) => {
                    // On the date's own line the block names that very day. Elsewhere it may give opening hours.
                    let line = |span: &Range<usize>| place::line_near(block.text, span.clone(), REACH);
                    let is_apart = |date: &&Value| {
                        value.support != Support::Block
                            || !date
                                .evidence
                                .iter()
                                .any(|date| value.evidence.iter().any(|day| line(date).contains(&day.start)))
                    };
                    let mut beside = values[at.saturating_sub(1)..]
                        .iter()
                        .take(3)
                        .filter(|other| other.found.is_beside(&value.found, self.text))
                        .filter(is_apart);
                    let Some(decided) = beside.find_map(|date| self.weekday_beside(block, weekday, &date.found)) else {
                        continue;
                    };
                    // Some other date of the block may fall on it, but the text says that this one does.
                    if decided.is_none() && matches!(value.support, Support::Derived | Support::Block) {
                        values[at] = Value::new(value.found.clone(), Support::None);
                    }
                    decided
                }
                _ if value.is_open() => self.worked_out(block, values, at),
                _ => None,
            };
            if let Some(derivation) = derivation {
                derivation.back(&mut values[at]);
            }
        }
    }

    fn worked_out(&self, block: &Source, values: &[Value], at: usize) -> Option<Derivation> {
        let result = &values[at].found;
        let is_operand =
            |other: &&Value| other.support.is_backed() && other.found.span.start.abs_diff(result.span.start) < REACH;
        let before: Vec<&Value> = values[at.saturating_sub(OPERANDS)..at].iter().filter(is_operand).collect();
        let after: Vec<&Value> = values[at + 1..].iter().take(OPERANDS).filter(is_operand).collect();
        if before.len() + after.len() < 2 {
            return None;
        }
        let near = [&before[before.len().saturating_sub(PAIRED + 1)..], &after[..after.len().min(PAIRED + 1)]].concat();
        result.readings().find_map(|reading| match reading {
            Meaning::Figure(figure) if !figure.is_ordinal => self.time_between(block, &near, figure).or_else(|| {
                let is_announced = self.shows_working(&values[at]);
                // Small counts add up by chance, so the text must say that it is adding.
                let sides = [(before.iter().rev().copied().collect(), true), (after.clone(), false)];
                let mut sides = sides.into_iter().filter(|_| is_announced || figure.is_money());
                sides.find_map(|(side, is_before): (Vec<&Value>, bool)| self.calculated(&side, is_before, figure))
            }),
            Meaning::Date(date) if date.day.is_some() || date.year.is_some() => {
                pairs(&near).find_map(|(start, length)| {
                    let figure = length.found.figure()?;
                    let (grain, size) = Grain::of(figure.unit?)?;
                    let (day, count) = (self.day_of(block, start)?, figure.whole()?.checked_mul(size)?);
                    let lands = |count: i16| grain.shift(day, count).is_some_and(|day| Date::from(day).states(*date));
                    let is_fine_enough = date.day.is_some() || matches!(grain, Grain::Month | Grain::Year);
                    let operator = [(count, Operator::Plus), (-count, Operator::Minus)]
                        .into_iter()
                        .find(|it| lands(it.0) && is_fine_enough)?
                        .1;
                    Some(self.shown(&[start, length], operator))
                })
            }
            _ => None,
        })
    }

    fn shows_working(&self, value: &Value) -> bool {
        let sentence = &self.text[place::sentence(self.text, value.span())];
        sentence.contains(['=', '+', '×', '÷', '−']) || token::tokens(sentence).any(|token| token.has(Cue::Operator))
    }

    /// `side` holds the operands on one side of the result, nearest first.
    fn calculated(&self, side: &[&Value], is_before: bool, result: &Figure) -> Option<Derivation> {
        let is_figure = |value: &&&Value| matches!(value.found.meaning, Meaning::Figure(figure) if !figure.is_ordinal);
        let figures: Vec<&Value> = side.iter().filter(is_figure).copied().collect();
        let comes_to = |exact: &Figure| {
            exact.could_be(result) && (exact.number == result.number || result.is_cut_from(exact.number))
        };
        let paired = pairs(&figures[..figures.len().min(PAIRED)]).find_map(|(left, right)| {
            let (one, other) = (left.found.figure()?, right.found.figure()?);
            let gives = |operator: &Operator| {
                operator.apply(one, other).is_some_and(|exact| comes_to(&exact) || is_share(&exact, *operator, result))
            };
            let is_in_order = (left.found.span.start < right.found.span.start) || other.unit == Some(Unit::Percent);
            let mut operators =
                Operator::ALL.into_iter().filter(|it| is_in_order || matches!(it, Operator::Minus | Operator::Over));
            Some(self.shown(&[left, right], operators.find(gives)?))
        });
        paired.or_else(|| {
            let mut terms: Vec<&Value> = figures
                .into_iter()
                .filter(|value| {
                    value
                        .found
                        .figure()
                        .is_some_and(|it| it.unit.is_some() == result.unit.is_some() && it.could_be(result))
                })
                .collect();
            let mut sum = Decimal::ZERO;
            let last = terms.iter().position(|term| {
                sum = sum.saturating_add(term.found.figure().map_or(Decimal::ZERO, |figure| figure.number));
                sum == result.number
            })?;
            terms.truncate(last + 1);
            if is_before {
                terms.reverse();
            }
            (last > 0).then(|| self.shown(&terms, Operator::Plus))
        })
    }

    /// "From 3 May to 10 May, 7 days", "9:00 to 11:30, so 2.5 hours".
    fn time_between(&self, block: &Source, near: &[&Value], length: &Figure) -> Option<Derivation> {
        let unit = length.unit.filter(|unit| unit.is_time())?;
        let (start, end) = pairs(near).find(|(start, end)| match (start.found.meaning, end.found.meaning) {
            (Meaning::Time(start), Meaning::Time(end)) => {
                let minutes =
                    Figure::of(end.minutes.saturating_sub(start.minutes) % (2 * Time::HALF_DAY), Some(Unit::MINUTE));
                end.minutes > start.minutes && minutes.converts_to(length)
            }
            (Meaning::Date(first), Meaning::Date(last)) if first.day.is_none() || last.day.is_none() => {
                let Some(years) = last.year.zip(first.year).map(|(last, first)| i32::from(last - first)) else {
                    return false;
                };
                let months = last.month.zip(first.month).map(|(last, first)| 12 * years + i32::from(last - first));
                Figure::of(years, Some(Unit::YEAR)).converts_to(length) && unit == Unit::YEAR
                    || months.is_some_and(|months| Figure::of(months, Some(Unit::MONTH)).converts_to(length))
            }
            _ => self
                .day_of(block, start)
                .zip(self.day_of(block, end))
                .is_some_and(|(start, end)| spans(start, end, length)),
        })?;
        Some(self.shown(&[end, start], Operator::Minus))
    }

    /// The one day that a value names, with its year from the block if it has none.
    fn day_of(&self, block: &Source, value: &Value) -> Option<Day> {
        let date = value.found.date().filter(|date| date.day.is_some())?;
        let in_block = || falling_on(self.sources.calendar(block), date).next().map(|dated| dated.period.first);
        // Any common year will do to count the days between two dates that have none.
        let in_any_year = || Date { year: Some(2001), ..date }.full();
        date.full().or_else(in_block).or_else(in_any_year)
    }

    fn shown(&self, operands: &[&Value], operator: Operator) -> Derivation {
        self.derivation(operands.iter().filter_map(|operand| operand.evidence.first().cloned()), || {
            let spellings: Vec<&str> = operands.iter().map(|operand| &self.text[operand.span()]).collect();
            spellings.join(&format!(" {operator} "))
        })
    }
}

/// Each two values, in both orders.
fn pairs<'v>(values: &[&'v Value]) -> impl Iterator<Item = (&'v Value, &'v Value)> {
    let all = values.iter().flat_map(move |&one| values.iter().map(move |&other| (one, other)));
    all.filter(|(one, other)| one.found.span != other.found.span)
}

/// Whether a quotient is stated as a percentage.
fn is_share(exact: &Figure, operator: Operator, result: &Figure) -> bool {
    let percent =
        exact.number.checked_mul(Decimal::ONE_HUNDRED).filter(|_| operator == Operator::Over && exact.unit.is_none());
    result.unit == Some(Unit::Percent)
        && percent.is_some_and(|percent| percent == result.number || result.is_cut_from(percent))
}

/// Whether a length of time runs from one day to another: in days with or without the last, else in whole steps.
fn spans(start: Day, end: Day, length: &Figure) -> bool {
    let Some(((grain, size), count)) = length.unit.and_then(Grain::of).zip(length.whole()) else { return false };
    let after = |count: i16| count.checked_mul(size).and_then(|count| grain.shift(start, count));
    let days_off = after(count).map(|day| day.duration_until(end).as_hours() / 24);
    start < end
        && count > 0
        && days_off.is_some_and(|off| match grain {
            Grain::Day => off == 0 || off == -1,
            Grain::Week | Grain::Weekend => off.abs() <= 3,
            Grain::Month => off.abs() <= 15,
            Grain::Year => (-31..365).contains(&off),
        })
}
