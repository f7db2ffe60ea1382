//! A price as it is spoken: "doze e noventa", "eight fifty".

use rust_decimal::Decimal;

use super::Check;
use crate::values::found::Found;
use crate::values::language::Cue;
use crate::values::meaning::{Currency, Figure, Meaning, Unit};
use crate::values::sources::Source;
use crate::values::{Support, Value, token};

impl Check<'_> {
    /// The words could as well be two numbers or a time, so they are a price only where the block has that price.
    pub(super) fn read_prices(&self, block: &Source, values: &mut Vec<Value>) {
        let paid = |price: &Found| {
            block.stating(price).find(|place| place.figure().is_some_and(Figure::is_money)).map(Found::span)
        };
        let mut at = 0;
        while at < values.len() {
            if let Some((price, parts)) = self.price(&values[at..])
                && let Some(place) = paid(&price)
            {
                values.splice(at..at + parts, [Value { evidence: vec![place], ..Value::new(price, Support::Block) }]);
            }
            at += 1;
        }
    }

    /// The price that the first one or two values would make, and how many they are.
    fn price(&self, values: &[Value]) -> Option<(Found, usize)> {
        let first = &values.first()?.found;
        let (whole, cents, unit, parts) = match first.meaning {
            Meaning::Time(time) if values[0].is_open() && !self.text[first.span()].contains(':') => {
                (Decimal::from(time.minutes / 60), time.minutes as i16 % 60, None, 1)
            }
            Meaning::Figure(whole) if whole.number.is_integer() && whole.noun.is_none() => {
                let second =
                    values.get(1).filter(|second| second.is_open() && second.found.is_beside(first, self.text))?;
                let mut link = token::tokens(self.text.get(first.span.end..second.found.span.start)?);
                link.all(|word| word.has_any(&[Cue::And, Cue::With])).then_some(())?;
                let cents = second.found.figure().filter(|cents| cents.unit.is_none() && !cents.counts_things())?;
                (whole.number, cents.whole()?, whole.unit, 2)
            }
            _ => return None,
        };
        let unit = unit.unwrap_or(Unit::Money(Currency::CENTS));
        let price =
            Figure { last_place: -2, ..Figure::of(whole.checked_add(Decimal::new(cents.into(), 2))?, Some(unit)) };
        let span = first.span.start..values[parts - 1].found.span.end;
        ((1..100).contains(&cents) && unit.is_money()).then(|| (Found::new(span, Meaning::Figure(price)), parts))
    }
}
