//! Dates that follow from the block: relative ones against their stamp, the year of a bare day, and weekdays.

use std::ops::Range;

use jiff::civil::Date as Day;

use super::{Check, Derivation};
use crate::text::place;
use crate::values::found::{Found, Standing};
use crate::values::index::{Index, Slot};
use crate::values::meaning::{Date, Meaning, Period, Relative, Step};
use crate::values::sources::Source;
use crate::values::stamps::Stamps;
use crate::values::{Kind, Sources};
use crate::words::t;

/// With more dates than this, some date falls on any weekday, so its line must be on topic.
const FEW_DATES: usize = 3;

/// How many of a block's values are looked through for a relative date.
const LOOKED_AT: usize = 4096;

/// The days that some words of a source stand for.
#[derive(Debug)]
pub(in crate::values) struct Dated {
    pub span: Range<usize>,
    pub period: Period,
    pub basis: Basis,
}

#[derive(Debug)]
pub(in crate::values) enum Basis {
    /// The words say it all.
    Written,
    /// They are the stamp of a line or record.
    IsStamp,
    /// They are counted from the stamp at this place.
    Stamped(Range<usize>, Day),
    /// They are counted from the day of the question.
    Asked(Day),
}

impl Dated {
    fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let ends = [self.period.first, self.period.last].map(|day| Slot::all_of(&Meaning::Date(day.into())));
        ends.into_iter().flatten().flatten().chain(self.period.weekday().map(Slot::Weekday))
    }

    fn counted_from(&self) -> Option<Day> {
        match self.basis {
            Basis::Stamped(_, day) | Basis::Asked(day) => Some(day),
            Basis::Written | Basis::IsStamp => None,
        }
    }

    fn evidence(&self) -> impl Iterator<Item = Range<usize>> {
        let stamp = if let Basis::Stamped(span, _) = &self.basis { Some(span.clone()) } else { None };
        std::iter::once(self.span.clone()).chain(stamp)
    }

    fn working(&self, source: &Source) -> String {
        let words = &source.text[self.span.clone()];
        match self.basis {
            Basis::Written | Basis::IsStamp => format!("\"{words}\""),
            Basis::Stamped(_, day) => t!("\"{words}\" on a line stamped {day}", words, day),
            Basis::Asked(day) => t!("\"{words}\", asked on {day}", words, day),
        }
    }
}

/// What a reading stands for when it is said on `today`.
fn periods(reading: &Meaning, today: Option<Day>) -> [Option<Period>; 2] {
    match (*reading, today) {
        (Meaning::Date(date), _) if date.year.is_some() => [date.period(), None],
        (Meaning::Date(date), Some(today)) => date.completed(today),
        (Meaning::Relative(relative), _) => relative.periods(today),
        // "On Friday" may look back or ahead.
        (Meaning::Weekday(weekday), Some(today)) => {
            let on_the_day = Period::day(today).weekday() == Some(weekday);
            [-1, 1].map(
                |way| if on_the_day { Some(Period::day(today)) } else { Step::Weekday(way, weekday).from(today)[0] },
            )
        }
        _ => [None, None],
    }
}

fn calendar(source: &Source, chunk_starts: &[usize], asked_on: Option<Day>) -> Index<Dated> {
    let values = &source.values().entries;
    let stamps = Stamps::new(source.text, values, chunk_starts);
    let mut all = Vec::new();
    for (at, found) in values.iter().enumerate() {
        // "Friday, 9 June" is that Friday, not the one next to the stamp.
        let is_beside_date = || {
            values[at.saturating_sub(1)..]
                .iter()
                .take(3)
                .any(|other| other.date().is_some() && other.is_beside(found, source.text))
        };
        if matches!(found.meaning, Meaning::Weekday(_))
            && (found.is_range_end || found.standing == Standing::Implied || is_beside_date())
        {
            continue;
        }
        for reading in found.readings().filter(|reading| reading.kind() == Kind::Date) {
            let mut add = |today: Option<Day>, basis: &dyn Fn() -> Basis| {
                let periods = periods(reading, today).into_iter().flatten();
                all.extend(periods.map(|period| Dated { span: found.span(), period, basis: basis() }));
            };
            if periods(reading, None)[0].is_some() {
                add(None, &|| if stamps.is_stamp(&found.span) { Basis::IsStamp } else { Basis::Written });
            } else if let Some(stamp) = stamps.of(found.span()) {
                for day in stamp.days.into_iter().flatten() {
                    add(Some(day), &|| Basis::Stamped(stamp.span.clone(), day));
                }
            } else if let Some(day) = asked_on {
                add(Some(day), &|| Basis::Asked(day));
            }
        }
    }
    Index::new(all, Dated::slots, |dated| dated.period)
}

impl Sources<'_> {
    pub(in crate::values) fn calendar<'s>(&self, block: &'s Source) -> &'s Index<Dated> {
        block.calendar.get_or_init(|| calendar(block, self.chunk_starts, self.asked_on))
    }
}

impl Check<'_> {
    pub(super) fn by_calendar(&self, block: &Source, found: &Found, reading: &Meaning) -> Option<Derivation> {
        match *reading {
            Meaning::Date(date) => {
                let best =
                    self.best(block, found, falling_on(self.sources.calendar(block), date), |it| it.span.clone())?;
                Some(self.derivation(best.evidence(), || best.working(block)))
            }
            Meaning::Relative(relative) => self.relative(block, found, relative),
            Meaning::Weekday(weekday) => self.weekday(block, found, weekday),
            _ => None,
        }
    }

    /// A date that is worked out on a line which fits better than the one where it is only a stamp, or off topic.
    pub(super) fn dated_on_topic(&self, block: &Source, found: &Found, stated: &Range<usize>) -> Option<Derivation> {
        let date = found.date().filter(|date| date.day.is_some())?;
        let is_relative = |other: &Found| other.is_unanchored() || matches!(other.meaning, Meaning::Weekday(_));
        block.values().entries.iter().take(LOOKED_AT).any(is_relative).then_some(())?;
        let theirs = self.score(block, found, stated);
        (theirs == 0 || Stamps::has_one_at(block.text, &block.values().entries, stated)).then_some(())?;
        let near = || falling_on(self.sources.calendar(block), date);
        let counted = near().filter(|it| it.counted_from().is_some() && it.span != *stated);
        let best = self.best(block, found, counted, |it| it.span.clone())?;
        let is_stamp = near().any(|it| it.span == *stated && matches!(it.basis, Basis::IsStamp));
        ((is_stamp || theirs == 0) && self.score(block, found, &best.span) > theirs)
            .then(|| self.derivation(best.evidence(), || best.working(block)))
    }

    /// Whether the block's "tomorrow" was said on another day than the text's, which does not quote or date it.
    pub(super) fn is_stale(&self, block: &Source, found: &Found, said: &Found) -> bool {
        let (Meaning::Relative(relative), Some(today)) = (found.meaning, self.sources.asked_on) else { return false };
        let sentence = &self.text[place::sentence(self.text, found.span())];
        let is_reported = || {
            self.text[..found.span.start].ends_with(['"', '“', '\'', '‘', '«'])
                || crate::values::find(sentence).iter().any(|other| other.date().is_some())
        };
        let dated = &self.sources.calendar(block).entries;
        let from = dated.partition_point(|it| it.span.start < said.span.start);
        let mut meant = dated[from..].iter().take_while(|it| it.span == said.span).peekable();
        found.is_unanchored()
            && meant.peek().is_some()
            && meant.all(|it| !relative.periods(Some(today)).contains(&Some(it.period)))
            && !is_reported()
    }

    /// Whether the question says "tomorrow" where the text gives the date.
    pub(super) fn is_asked_relatively(&self, found: &Found) -> bool {
        let (Some(date), Some(_)) = (found.date(), self.sources.asked_on) else { return false };
        let question = &self.sources.question;
        falling_on(question.calendar.get_or_init(|| calendar(question, &[], self.sources.asked_on)), date)
            .next()
            .is_some()
    }

    /// A relative date is backed by anything in the block that falls within it.
    fn relative(&self, block: &Source, found: &Found, relative: Relative) -> Option<Derivation> {
        let calendar = self.sources.calendar(block);
        let lacks_year = relative.origin.filter(|origin| origin.year.is_none());
        // "The week before 9 June" takes its year from the block's own 9 June.
        let in_block = lacks_year.and_then(|origin| falling_on(calendar, origin).next().map(|it| it.period.first));
        let stamped =
            || lacks_year.and_then(|_| calendar.entries.first()).map(|it| it.counted_from().unwrap_or(it.period.first));
        let today = in_block.or(self.sources.asked_on).or_else(stamped);
        let within = relative.periods(today).into_iter().flatten().flat_map(|period| {
            let near = calendar.get(move || Slot::within(period));
            near.filter(move |dated| period.contains(dated.period)).map(move |dated| (dated, period))
        });
        let (best, period) = self.best(block, found, within, |(dated, _)| dated.span.clone())?;
        Some(self.derivation(best.evidence(), || match today.filter(|_| relative.origin.is_none()) {
            Some(today) => t!(
                "asked on {today}, that is {period}; the block has {working}",
                today,
                period,
                working = best.working(block)
            ),
            None => t!("that is {period}; the block has {working}", period, working = best.working(block)),
        }))
    }

    fn weekday(&self, block: &Source, found: &Found, weekday: i8) -> Option<Derivation> {
        let calendar = self.sources.calendar(block);
        let falls = |dated: &&Dated| dated.period.weekday() == Some(weekday);
        let slot = Slot::Weekday(weekday);
        let best = self.best(block, found, calendar.get(|| slot..=slot).filter(falls), |it| it.span.clone())?;
        let is_telling = calendar.entries.len() <= FEW_DATES || self.score(block, found, &best.span) > 0;
        is_telling.then(|| self.weekday_of(block, best))
    }

    /// Backs a weekday by the date that the text gives right beside it. `None` if the block does not have that day.
    pub(super) fn weekday_beside(&self, block: &Source, weekday: i8, date: &Found) -> Option<Option<Derivation>> {
        let calendar = self.sources.calendar(block);
        let dates =
            date.readings().filter_map(|reading| if let Meaning::Date(date) = reading { Some(*date) } else { None });
        let mut days = dates
            .filter(|date| date.day.is_some())
            .flat_map(|date| falling_on(calendar, date))
            .take(super::MOST_PLACES)
            .peekable();
        days.peek()?;
        Some(days.find(|dated| dated.period.weekday() == Some(weekday)).map(|dated| self.weekday_of(block, dated)))
    }

    fn weekday_of(&self, block: &Source, dated: &Dated) -> Derivation {
        self.derivation(dated.evidence(), || {
            let weekday = [
                t!("a Monday"),
                t!("a Tuesday"),
                t!("a Wednesday"),
                t!("a Thursday"),
                t!("a Friday"),
                t!("a Saturday"),
                t!("a Sunday"),
            ][dated.period.first.weekday().to_monday_zero_offset() as usize];
            match dated.counted_from() {
                None => t!("{day} is {weekday}", day = dated.period, weekday),
                Some(_) => {
                    t!("{working} is {day}, {weekday}", working = dated.working(block), day = dated.period, weekday)
                }
            }
        })
    }
}

pub(super) fn falling_on(calendar: &Index<Dated>, date: Date) -> impl Iterator<Item = &Dated> {
    calendar.get(move || Slot::stating(&Meaning::Date(date))).filter(move |dated| dated.period.states(date))
}
