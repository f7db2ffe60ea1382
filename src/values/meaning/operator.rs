//! Arithmetic that keeps track of units.

use std::fmt;

use rust_decimal::Decimal;

use super::{Figure, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::values) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

impl Operator {
    pub const ALL: [Self; 4] = [Self::Plus, Self::Minus, Self::Times, Self::Over];

    /// The result, if the units allow one. A percentage is taken of the other operand: 80 + 10% is 88.
    pub fn apply(self, left: &Figure, right: &Figure) -> Option<Figure> {
        let is_rate = |figure: &Figure| figure.unit == Some(Unit::Percent);
        let units_agree = left.unit.zip(right.unit).is_none_or(|(left, right)| left.agrees_with(right));
        let mut unit = left.unit.or(right.unit);
        let number = match self {
            _ if is_rate(right) && !is_rate(left) => {
                let share = left.number.checked_mul(right.number)? / Decimal::ONE_HUNDRED;
                unit = left.unit;
                match self {
                    Self::Plus => left.number.checked_add(share)?,
                    Self::Minus => left.number.checked_sub(share)?,
                    Self::Times => share,
                    Self::Over => return None,
                }
            }
            Self::Plus if units_agree => left.number.checked_add(right.number)?,
            Self::Minus if units_agree => left.number.checked_sub(right.number)?,
            Self::Times if !(is_rate(left) || (left.is_money() && right.is_money())) => {
                unit = if right.is_money() { right.unit } else { unit };
                left.number.checked_mul(right.number)?
            }
            Self::Over if left.unit.is_some() || right.unit.is_none() => {
                unit = left.unit.filter(|_| right.unit.is_none() || !units_agree);
                left.number.checked_div(right.number)?
            }
            _ => return None,
        };
        Some(Figure { last_place: left.last_place.min(right.last_place), ..Figure::of(number, unit) })
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plus => "+",
            Self::Minus => "−",
            Self::Times => "×",
            Self::Over => "÷",
        })
    }
}
