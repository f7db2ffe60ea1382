//! Counts, ordinals, quantities, amounts and percentages.

use rust_decimal::{Decimal, RoundingStrategy};

use super::Unit;
use crate::values::words::Stem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::values) struct Figure {
    pub number: Decimal,
    pub unit: Option<Unit>,
    pub is_ordinal: bool,
    /// What it counts, if it has no unit.
    pub noun: Option<Noun>,
    /// The power of ten of the last digit written: -2 for `3.50`, 5 for `2.5 million`.
    pub last_place: i8,
    pub hedge: Option<Hedge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) struct Noun {
    pub stem: Stem,
    pub is_plural: bool,
}

/// A word that admits to rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) enum Hedge {
    About,
    Over,
    Under,
}

impl Figure {
    pub fn of(number: impl Into<Decimal>, unit: Option<Unit>) -> Self {
        Self { number: number.into(), unit, ..Self::default() }
    }

    /// The number, if it is whole and of a size that a calendar can use.
    pub fn whole(&self) -> Option<i16> {
        self.number.is_integer().then(|| self.number.try_into().ok()).flatten()
    }

    pub fn is_money(&self) -> bool {
        self.unit.is_some_and(Unit::is_money)
    }

    /// Whether it plainly counts things, which makes the noun as good as a unit.
    pub fn counts_things(&self) -> bool {
        self.noun.is_some_and(|noun| noun.is_plural)
    }

    /// Whether both have the same unit, or count the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_ordinal == other.is_ordinal
            && match (self.unit, other.unit) {
                (Some(one), Some(other)) => one.agrees_with(other),
                (None, None) => self.noun.zip(other.noun).is_some_and(|(one, other)| one.stem == other.stem),
                _ => false,
            }
    }

    pub(super) fn states(&self, other: &Self) -> bool {
        self.number == other.number && self.could_be(other)
    }

    /// Whether the two could be the same sort of thing, whatever their numbers.
    pub fn could_be(&self, other: &Self) -> bool {
        if self.is_ordinal != other.is_ordinal {
            // "The 3rd floor" is "floor 3", and a 100th anniversary comes after 100 years.
            let cardinal = if self.is_ordinal { other } else { self };
            return !cardinal.counts_things() && cardinal.unit.is_none_or(|unit| unit == Unit::YEAR);
        }
        match (self.unit, other.unit) {
            (Some(one), Some(other)) => one.agrees_with(other),
            (None, Some(_)) => !self.counts_things(),
            // A price may be repeated without its currency, but a small whole number is taken for a count.
            (Some(Unit::Money(_) | Unit::Percent), None) => {
                other.noun.is_none() && (other.last_place != 0 || other.number > Decimal::from(31))
            }
            (Some(_), None) => !other.counts_things(),
            (None, None) => true,
        }
    }

    pub fn in_smallest_unit(&self) -> Option<Decimal> {
        let Some(Unit::Measure(_, size)) = self.unit else { return None };
        self.number.checked_mul(size.into())
    }

    /// Whether `other` is this quantity, in whatever unit: 24 months and 2 years.
    pub fn converts_to(&self, other: &Self) -> bool {
        matches!((self.unit, other.unit), (Some(Unit::Measure(from, _)), Some(Unit::Measure(to, _))) if from == to)
            && self.in_smallest_unit().is_some_and(|own| Some(own) == other.in_smallest_unit())
    }

    /// Whether it is the result of a division, less the decimals that would not end.
    pub fn is_cut_from(&self, exact: Decimal) -> bool {
        !exact.is_integer() && self.rounds(exact)
    }

    /// Whether it is a fair rounding of `exact`: close to it, and right to the last digit that it claims.
    pub fn rounds(&self, exact: Decimal) -> bool {
        let (stated, exact) = match (self.number.is_sign_negative(), exact.is_sign_negative()) {
            (false, false) | (true, true) => (self.number.abs(), exact.abs()),
            _ => return false,
        };
        // A hedge or a scale word admits to a coarser rounding than dropped decimals do.
        let parts = if self.hedge.is_some() {
            8
        } else if self.last_place > 0 {
            20
        } else {
            50
        };
        let Some(error) = stated.checked_sub(exact) else { return false };
        if error.abs().checked_mul(parts.into()).is_none_or(|error| error > exact) {
            return false;
        }
        let mut step = match self.last_place {
            place @ ..=0 => Decimal::new(1, u32::from(place.unsigned_abs()).min(28)),
            place => Decimal::from(10u64.pow(u32::from(place.unsigned_abs()).min(19))),
        };
        while self.hedge.is_some()
            && let Some(coarser) = step.checked_mul(Decimal::TEN)
            && coarser <= stated
            && (stated % coarser).is_zero()
        {
            step = coarser;
        }
        let strategy = match self.hedge {
            Some(Hedge::Over) => RoundingStrategy::ToZero,
            Some(Hedge::Under) => RoundingStrategy::AwayFromZero,
            Some(Hedge::About) | None => RoundingStrategy::MidpointAwayFromZero,
        };
        let rounded = exact.checked_div(step).map(|steps| steps.round_dp_with_strategy(0, strategy));
        rounded.and_then(|steps| steps.checked_mul(step)) == Some(stated)
    }
}
