//! What a value means, whatever its spelling, and when one meaning states another.

mod calendar;
mod code;
mod figure;
mod operator;
mod unit;

pub(super) use calendar::{Date, Grain, Period, Relative, Step};
pub(super) use code::Code;
pub(super) use figure::{Figure, Hedge, Noun};
pub(super) use operator::Operator;
pub(super) use unit::{Currency, Dimension, Unit};

use super::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    Date(Date),
    /// The ten years from this one.
    Decade(i16),
    /// From 0 for Monday.
    Weekday(i8),
    Relative(Relative),
    Time(Time),
    Figure(Figure),
    Code(Code),
}

impl Meaning {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Date(_) | Self::Decade(_) | Self::Weekday(_) | Self::Relative(_) => Kind::Date,
            Self::Time(_) => Kind::Time,
            Self::Figure(Figure { unit: Some(Unit::Money(_)), .. }) => Kind::Amount,
            Self::Figure(Figure { unit: Some(Unit::Percent), .. }) => Kind::Percent,
            Self::Figure(_) => Kind::Number,
            Self::Code(_) => Kind::Code,
        }
    }

    /// Whether this says all that `other` does.
    pub fn states(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Date(this), Self::Date(other)) => this.states(*other),
            (Self::Date(this), Self::Decade(first)) => this.year.is_some_and(|year| year / 10 * 10 == *first),
            (Self::Decade(this), Self::Decade(other)) => this == other,
            (Self::Weekday(this), Self::Weekday(other)) => this == other,
            (Self::Relative(this), Self::Weekday(other)) => this.step.weekday() == Some(*other),
            (Self::Relative(this), Self::Relative(other)) => this.states(*other),
            (Self::Time(this), Self::Time(other)) => this.states(*other),
            (Self::Figure(this), Self::Figure(other)) => this.states(other),
            (Self::Code(this), Self::Code(other)) => this.states(other),
            _ => false,
        }
    }
}

/// A time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Time {
    /// Since midnight.
    pub minutes: u16,
    pub second: Option<u8>,
    /// Whether it could as well be twelve hours later.
    pub either_half: bool,
}

impl Time {
    pub const HALF_DAY: u16 = 12 * 60;

    fn states(self, other: Self) -> bool {
        let cycle = if self.either_half || other.either_half { Self::HALF_DAY } else { 2 * Self::HALF_DAY };
        self.minutes % cycle == other.minutes % cycle
            && other.second.is_none_or(|second| second == self.second.unwrap_or(0))
    }
}
