//! Narrows a long list down to the entries near a meaning, so that two long texts are not compared value by value.

use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::HashMap;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::meaning::{Date, Figure, Meaning, Period, Time};
use crate::order::Order;

/// The most places that are weighed for one value, which keeps the time linear when both texts repeat it.
pub(super) const MOST_PLACES: usize = 128;

/// Up to this many entries, going through them all is faster than sorting them.
const SHORT: usize = if cfg!(test) { 4 } else { 128 };

/// Where an entry is filed. Close meanings have close slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slot {
    Date(i16, i8, i8),
    DayOfYear(i8, i8),
    DayOfMonth(i8),
    Weekday(i8),
    Relative(i16),
    Time(u16),
    /// The bits of its size as a float, which sort as sizes do.
    Figure(u64),
    /// The same, in the smallest unit of its dimension.
    Measure(u64),
    Code(u64),
}

pub(super) type Slots = RangeInclusive<Slot>;

impl Slot {
    /// The slots of a meaning: one for each way in which a less precise one may look for it.
    pub fn all_of(meaning: &Meaning) -> [Option<Self>; 3] {
        match *meaning {
            Meaning::Date(Date { year, month, day }) => [
                year.map(|year| Self::Date(year, month.unwrap_or(0), day.unwrap_or(0))),
                month.map(|month| Self::DayOfYear(month, day.unwrap_or(0))),
                day.map(Self::DayOfMonth),
            ],
            Meaning::Relative(it) => {
                [Some(Self::Relative(it.step.count())), it.step.weekday().map(Self::Weekday), None]
            }
            Meaning::Figure(figure) => [Some(Self::figure(figure.number)), Self::measure(&figure), None],
            _ => [Some(*Self::stating(meaning).start()), None, None],
        }
    }

    /// The slots of all that may state a meaning.
    pub fn stating(meaning: &Meaning) -> Slots {
        let only = |slot: Self| slot..=slot;
        match *meaning {
            Meaning::Date(Date { year: Some(year), month, day }) => {
                Self::Date(year, month.unwrap_or(0), day.unwrap_or(0))
                    ..=Self::Date(year, month.unwrap_or(12), day.unwrap_or(31))
            }
            Meaning::Date(Date { month: Some(month), day, .. }) => {
                Self::DayOfYear(month, day.unwrap_or(0))..=Self::DayOfYear(month, day.unwrap_or(31))
            }
            Meaning::Date(Date { day, .. }) => only(Self::DayOfMonth(day.unwrap_or(0))),
            Meaning::Decade(first) => Self::Date(first, 0, 0)..=Self::Date(first + 9, 12, 31),
            Meaning::Weekday(weekday) => only(Self::Weekday(weekday)),
            Meaning::Relative(relative) => only(Self::Relative(relative.step.count())),
            Meaning::Time(time) => only(Self::Time(time.minutes % Time::HALF_DAY)),
            Meaning::Figure(figure) => only(Self::figure(figure.number)),
            Meaning::Code(code) => only(Self::Code(code.shortest_ending())),
        }
    }

    pub fn figure(number: Decimal) -> Self {
        Self::Figure(size(number).to_bits())
    }

    pub fn measure(figure: &Figure) -> Option<Self> {
        figure.in_smallest_unit().map(|number| Self::Measure(size(number).to_bits()))
    }

    /// The slots of the figures that a number may be a rounding of.
    pub fn rounding_to(number: Decimal) -> Slots {
        Self::Figure((size(number) * 0.85).to_bits())..=Self::Figure((size(number) * 1.15).to_bits())
    }

    pub fn within(Period { first, last }: Period) -> Slots {
        Self::Date(first.year(), first.month(), first.day())..=Self::Date(last.year(), last.month(), last.day())
    }
}

fn size(number: Decimal) -> f64 {
    number.normalize().abs().to_f64().unwrap_or(0.0)
}

/// A list whose entries can be looked up by slot. A lookup may give more than was asked for, never less.
#[derive(Debug)]
pub(super) struct Index<T> {
    pub entries: Vec<T>,
    /// Empty for a short list.
    filed: Vec<(Slot, usize)>,
}

impl<T> Index<T> {
    /// Of the entries that have the same `content`, only the first [`MOST_PLACES`] can be looked up.
    pub fn new<S, C>(entries: Vec<T>, slots: impl Fn(&T) -> S, content: impl Fn(&T) -> C) -> Self
    where
        S: IntoIterator<Item = Slot>,
        C: Hash + Eq,
    {
        let mut filed = Vec::new();
        if entries.len() > SHORT {
            let mut counts: HashMap<C, usize> = HashMap::default();
            let is_early = |(_, entry): &(usize, &T)| {
                *counts.entry(content(entry)).and_modify(|it| *it += 1).or_insert(1) <= MOST_PLACES
            };
            for (at, entry) in entries.iter().enumerate().filter(is_early) {
                filed.extend(slots(entry).into_iter().map(|slot| (slot, at)));
            }
            filed.order();
            filed.dedup();
        }
        Self { entries, filed }
    }

    pub fn get(&self, slots: impl FnOnce() -> Slots) -> impl Iterator<Item = &T> {
        self.widened(slots, 0)
    }

    /// The entries in some slots, and so many more on either side.
    pub fn widened(&self, slots: impl FnOnce() -> Slots, margin: usize) -> impl Iterator<Item = &T> {
        let (all, filed) = if self.filed.is_empty() {
            (&self.entries[..], &self.filed[..])
        } else {
            let slots = slots();
            let start = self.filed.partition_point(|(slot, _)| slot < slots.start());
            let end = start + self.filed[start..].partition_point(|(slot, _)| slot <= slots.end());
            (&[][..], &self.filed[start.saturating_sub(margin)..self.filed.len().min(end + margin)])
        };
        all.iter().chain(filed.iter().map(|&(_, at)| &self.entries[at]))
    }
}
