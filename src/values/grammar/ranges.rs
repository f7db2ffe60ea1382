//! What the two ends of a range share: "10 to 12 minutes", "9-11am", "March to May 2023", "Monday to Friday".

use crate::order::Order;
use crate::text::place;
use crate::values::found::{Found, Standing};
use crate::values::language::Cue;
use crate::values::meaning::{Date, Figure, Meaning, Time};
use crate::values::token;

/// The most bytes between the ends of a range.
const WIDEST_LINK: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    /// A dash or "to".
    Range,
    /// "And" or "or", whose sides may have nothing in common.
    Pair,
}

/// Links the values of one line, which are those from `first` on.
pub(super) fn link(text: &str, values: &mut Vec<Found>, first: usize) {
    let (mut between, mut taken_to) = (Vec::new(), 0);
    for index in first + 1..values.len() {
        let (before, after) = values.split_at_mut(index);
        let (left, right) = (&mut before[index - 1], &mut after[0]);
        // A group of a telephone's digits is no end of a range.
        if left.span.end <= taken_to {
            continue;
        }
        taken_to = left.span.end;
        if matches!(text.get(left.span.end..right.span.start), Some("/" | "-" | "–")) && end_season(left, right) {
            continue;
        }
        let Some(link) = link_between(text, left.span.end, right.span.start) else { continue };
        let link = if link == Link::Pair && is_led_by(text, left, &[Cue::Between]) { Link::Range } else { link };
        (left.is_range_end, right.is_range_end) = (true, true);
        if let (Meaning::Weekday(first), Meaning::Weekday(last), Link::Range) = (left.meaning, right.meaning, link) {
            let days = (1..(last - first).rem_euclid(7)).map(|days| Meaning::Weekday((first + days) % 7));
            let implied =
                |day| Found { standing: Standing::Implied, ..Found::new(left.span.start..right.span.end, day) };
            between.extend(days.map(implied));
        }
        share(left, right, link, text);
    }
    if !between.is_empty() {
        values.append(&mut between);
        values[first..].order_by_key(|found| found.span.start);
    }
}

fn link_between(text: &str, start: usize, end: usize) -> Option<Link> {
    let gap = text.get(start..end).filter(|gap| (1..=WIDEST_LINK).contains(&gap.len()) && !gap.contains('\n'))?;
    let mut tokens = token::tokens(gap);
    let first = tokens.next()?;
    let link = if first.is('-') || first.is('~') || first.has(Cue::To) {
        Link::Range
    } else {
        Some(Link::Pair).filter(|_| first.has_any(&[Cue::And, Cue::Or]))?
    };
    tokens.all(|token| token.has_any(&[Cue::The, Cue::MaybeAt, Cue::DayArticle, Cue::To])).then_some(link)
}

fn share(left: &mut Found, right: &mut Found, link: Link, text: &str) {
    let is_bare = |figure: &Figure| figure.unit.is_none() && figure.noun.is_none() && !figure.is_ordinal;
    // "8:30-21:30" is on the 24-hour clock at both ends.
    let is_24_hour = text[right.span()].get(..2).and_then(|hour| hour.parse::<u8>().ok()).is_some_and(|hour| hour > 12);
    let before =
        |time: Time, last: Time| if is_24_hour { Time { either_half: false, ..time } } else { before(time, last) };
    match (left.meaning, right.meaning) {
        (Meaning::Date(first), Meaning::Date(last)) if first.year.is_none() && first.month.is_some() => {
            let year = last.year.map(|year| year - i16::from(first.month > last.month && last.month.is_some()));
            for reading in std::iter::once(&mut left.meaning).chain(&mut left.also) {
                if let Meaning::Date(date) = reading {
                    date.year = year.filter(|_| last.month.is_some());
                }
            }
        }
        (Meaning::Time(first), Meaning::Time(last)) if first.either_half && !last.either_half => {
            (left.meaning, left.assumes) = (Meaning::Time(before(first, last)), None);
        }
        (Meaning::Figure(first), Meaning::Time(last)) if is_bare(&first) && !is_led_by(text, left, PARTY) => {
            if let Some(hour @ 0..=24) = first.whole() {
                let time = Time { minutes: hour as u16 % 24 * 60, second: None, either_half: last.either_half };
                let time = if hour > 12 || last.either_half { time } else { before(time, last) };
                // "2-3h" is as much a length of time as "3h" is.
                let length = right.figure().map(|last| Figure { unit: last.unit, ..first });
                (left.meaning, left.also) =
                    (Meaning::Time(time), length.or(Some(first).filter(|_| link == Link::Pair)).map(Meaning::Figure));
                left.standing = right.standing;
            }
        }
        (Meaning::Figure(first), Meaning::Figure(last)) if is_bare(&first) && !last.is_ordinal => {
            let has_sign_before = last.is_money()
                && !text[right.span()].starts_with(|c: char| c.is_ascii_digit())
                && !text[right.span()].ends_with(char::is_alphabetic);
            if !has_sign_before || link == Link::Range {
                lend(left, first, last, link);
                left.standing = if left.standing == Standing::Implied && link == Link::Pair {
                    left.standing
                } else {
                    right.standing
                };
            }
        }
        // "Between $5 and $7 million".
        (Meaning::Figure(first), Meaning::Figure(last))
            if first.is_money() && first.is_like(&last) && last.last_place >= 5 =>
        {
            lend(left, first, last, link);
        }
        (Meaning::Figure(first), Meaning::Figure(last))
            if first.is_money() && link == Link::Range && is_bare(&last) && last.number > first.number =>
        {
            lend(right, last, Figure { last_place: 0, ..first }, link);
            lend(left, first, Figure { unit: first.unit, ..last }, link);
        }
        _ => {}
    }
}

/// Reads the short year of "2019-21" or "the 1999/00 season", if it is one.
fn end_season(left: &Found, right: &mut Found) -> bool {
    let (Some(Date { year: Some(year), month: None, .. }), Meaning::Figure(last)) = (left.date(), right.meaning) else {
        return false;
    };
    let is_a_year = right.span.len() == 2 && last.unit.is_none();
    let short = last.whole().filter(|&short| is_a_year && (short > year % 100 || (year % 100 > 90 && short < 10)));
    let Some(short) = short else { return false };
    right.also = Some(right.meaning);
    right.meaning = Meaning::Date(Date { year: Some(year + (short - year).rem_euclid(100)), ..Date::default() });
    true
}

/// "Mesa para 6 às 21h" counts people, where "de 6 às 21h" is a range.
const PARTY: &[Cue] = &[Cue::ToHour, Cue::For];

fn is_led_by(text: &str, count: &Found, cues: &[Cue]) -> bool {
    let lead = &text[place::line_near(text, count.span(), 64).start..count.span.start];
    let before = lead.trim_end_matches(' ').rsplit(' ').next().unwrap_or_default();
    before.len() < WIDEST_LINK && token::tokens(before).any(|word| word.has_any(cues))
}

/// Puts a time in the half of the day that comes just before `last`.
fn before(time: Time, last: Time) -> Time {
    let earlier = (last.minutes + 2 * Time::HALF_DAY - time.minutes % Time::HALF_DAY - 1) % Time::HALF_DAY + 1;
    Time { minutes: (last.minutes + 2 * Time::HALF_DAY - earlier) % (2 * Time::HALF_DAY), either_half: false, ..time }
}

/// Gives one end the other's unit or noun, and its scale if "2 to 3 million" needs that to rise gently.
fn lend(found: &mut Found, own: Figure, other: Figure, link: Link) {
    let mut shared = Figure { unit: other.unit, noun: other.noun, ..own };
    let power = (other.last_place.max(0) as u32).next_multiple_of(3).min(18);
    if own.last_place <= 0
        && let Some(scaled) = own.number.checked_mul(10u64.pow(power).into()).filter(|&scaled| scaled < other.number)
    {
        shared.number = scaled;
    }
    if found.assumes.is_some() {
        if let Some(Meaning::Figure(also)) = &mut found.also {
            (also.unit, also.noun) = (other.unit, other.noun);
        }
    } else {
        // "From $1 to $900 million" may start at one dollar.
        let is_steep =
            shared.number != own.number && shared.number.checked_mul(20.into()).is_some_and(|it| it < other.number);
        found.also = (link == Link::Pair || is_steep).then_some(found.meaning);
    }
    found.meaning = Meaning::Figure(shared);
}
