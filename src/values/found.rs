//! A value as it stands in a text.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::quality::FixedState;

use super::language::{Cue, Habit};
use super::meaning::{Date, Figure, Meaning, Relative, Unit};
use super::{Kind, grammar, token};

/// A value in a text, before anything is known of its support.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    pub(super) span: Range<usize>,
    pub(super) meaning: Meaning,
    /// A second reading that the text leaves open: `04/05`, `14h`, `25 pounds`.
    pub(super) also: Option<Meaning>,
    /// The habit that gives the first reading, while the text's own habits are still unknown.
    pub(super) assumes: Option<Habit>,
    pub(super) standing: Standing,
    pub(super) is_range_end: bool,
    pub(super) lean: Lean,
}

/// What the words around a figure without a minus say of its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    /// `+3%`.
    Up,
    Level,
    /// "Fell 3%", "a debt of $50".
    Down,
}

/// How sure it is that some words state a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Firm,
    /// "One cat", "the second floor": a value only if the block speaks of the same thing.
    Tentative,
    /// "A week", "twice", the days between Monday and Friday: it can back a value, but is never checked.
    Implied,
}

/// Equal for values of the same meaning, however they are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Found {
    pub(super) fn new(span: Range<usize>, meaning: Meaning) -> Self {
        Self {
            span,
            meaning,
            also: None,
            assumes: None,
            standing: Standing::Firm,
            is_range_end: false,
            lean: Lean::Level,
        }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.meaning.kind()
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = &Meaning> {
        std::iter::once(&self.meaning).chain(&self.also)
    }

    pub(super) fn figure(&self) -> Option<&Figure> {
        self.readings().find_map(|reading| if let Meaning::Figure(figure) = reading { Some(figure) } else { None })
    }

    pub(super) fn date(&self) -> Option<Date> {
        if let Meaning::Date(date) = self.meaning { Some(date) } else { None }
    }

    pub(super) fn relative(&self) -> Option<Relative> {
        self.readings().find_map(|reading| if let Meaning::Relative(it) = reading { Some(*it) } else { None })
    }

    pub(super) fn is_beside(&self, other: &Self, text: &str) -> bool {
        let (first, second) = if self.span.start < other.span.start { (self, other) } else { (other, self) };
        is_joint(text, first.span.end..second.span.start)
    }

    /// Whether this value says all that `other` does: it means the same, or is more precise.
    pub(crate) fn states(&self, other: &Self) -> bool {
        if self.meaning.states(&other.meaning) {
            return true;
        }
        // One benefit of the doubt is given, not two: `LA 8084` is not `BA 8084` for both being 8084.
        let by_second_reading = self.also.is_some_and(|also| also.states(&other.meaning))
            || other.also.is_some_and(|also| self.meaning.states(&also));
        by_second_reading && !self.points_away_from(other) && !self.differs_in_sign(other)
    }

    /// `-$320` gives a debt of $320, but only a debt of $320 gives `-$320`.
    pub(super) fn differs_in_sign(&self, other: &Self) -> bool {
        match (self.is_negative(), other.is_negative()) {
            (true, false) => other.lean == Lean::Up,
            (false, true) => self.lean != Lean::Down,
            _ => false,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.figure().is_some_and(|figure| figure.number.is_sign_negative())
    }

    /// Whether the two figures are the same but for a minus.
    pub(crate) fn is_opposite(&self, other: &Self) -> bool {
        let negated = self
            .figure()
            .zip(other.figure())
            .is_some_and(|(own, other)| own.number == -other.number && own.could_be(other));
        negated && self.is_negative() != other.is_negative()
    }

    /// "In 3 days" and "3 days ago" share their length and nothing else.
    pub(super) fn points_away_from(&self, other: &Self) -> bool {
        let direction = |found: &Self| found.relative().map_or(0, |relative| relative.step.count().signum());
        direction(self) * direction(other) < 0
    }

    /// Whether it is a relative date with nothing to count from, such as "next month".
    pub(crate) fn is_unanchored(&self) -> bool {
        matches!(self.meaning, Meaning::Relative(Relative { origin: None, .. }))
    }

    /// Whether it is the other figure with fewer digits: 0.62 for 0.615.
    pub(crate) fn rounds(&self, other: &Self) -> bool {
        self.figure().zip(other.figure()).is_some_and(|(own, exact)| own.could_be(exact) && own.rounds(exact.number))
    }

    /// As [`Self::key`], but the same for a day with its year and without.
    pub(crate) fn loose_key(&self) -> Key {
        match self.date().filter(|date| date.day.is_some()) {
            Some(date) => Self::new(self.span(), Meaning::Date(Date { year: None, ..date })).key(),
            None => self.key(),
        }
    }

    pub(crate) fn key(&self) -> Key {
        let state = FixedState::default();
        Key(match self.meaning {
            Meaning::Date(date) => state.hash_one((0, date)),
            Meaning::Decade(first) => state.hash_one((1, first)),
            Meaning::Weekday(weekday) => state.hash_one((2, weekday)),
            Meaning::Relative(relative) => state.hash_one((3, relative.step.plain(), relative.origin)),
            Meaning::Time(time) => state.hash_one((4, time.minutes, time.second.unwrap_or(0))),
            Meaning::Figure(figure) => state.hash_one((5, figure.number, figure.unit.map(Unit::plain))),
            Meaning::Code(code) => state.hash_one((6, code.identity())),
        })
    }
}

/// Whether a gap is no more than a comma or a short word, as in "Friday, 9 June", and has no line's end.
pub(super) fn is_joint(text: &str, gap: Range<usize>) -> bool {
    text.get(gap).is_some_and(|gap| gap.len() <= 6 && !gap.contains('\n'))
}

/// Whether a text has a word such as "owe" or "fell", after which a figure needs no minus.
pub(crate) fn speaks_of_a_loss(text: &str) -> bool {
    token::tokens(text).any(|word| word.has(Cue::Fall))
}

/// The values of a text, in order. Their spans never overlap.
pub(crate) fn find(text: &str) -> Vec<Found> {
    let mut values = grammar::parse(text);
    values.retain(|found| found.standing == Standing::Firm);
    values
}
