//! Figures that follow from the block: another unit, a rounding, and two neighbours put together.
//!
//! This is narrow on purpose. Given free sums, any table explains most small numbers.

use std::ops::Range;

use rust_decimal::Decimal;

use super::{Check, Derivation, MOST_PLACES};
use crate::values::Kind;
use crate::values::found::{Found, Standing};
use crate::values::index::{Index, Slot};
use crate::values::meaning::{Figure, Meaning, Operator, Unit};
use crate::values::sources::Source;
use crate::words::t;

/// Two amounts are neighbours if no other amount, and at most so many line ends and bytes, lie between them.
const LINES_APART: usize = 2;
const BYTES_APART: usize = 400;

/// How many values to either side of an amount, on its line, may be the count that it is multiplied by.
const COUNT_APART: usize = 2;

/// What two neighbouring figures of a source come to.
#[derive(Debug)]
pub(in crate::values) struct Combination {
    result: Figure,
    operands: [Range<usize>; 2],
    operator: Operator,
}

fn amount(found: &Found) -> Option<&Figure> {
    found
        .figure()
        .filter(|figure| figure.is_money() || (figure.unit.is_none() && figure.noun.is_none() && figure.last_place < 0))
}

fn count(found: &Found) -> Option<&Figure> {
    let counts = |figure: &&Figure| !figure.is_ordinal && figure.whole().is_some_and(|count| count > 1);
    let is_plain = found.kind() == Kind::Number && found.standing == Standing::Firm;
    found.figure().filter(counts).filter(|_| is_plain)
}

fn lines_between(text: &str, one: &Found, other: &Found) -> Option<usize> {
    let gap = text.get(one.span.end.min(other.span.end)..one.span.start.max(other.span.start))?;
    (gap.len() <= BYTES_APART).then(|| memchr::memchr_iter(b'\n', gap.as_bytes()).count())
}

fn combinations(source: &Source) -> Index<Combination> {
    let values = &source.values().entries;
    let mut all = Vec::new();
    let mut combine = |(left, one): (&Found, &Figure), operator: Operator, (right, other): (&Found, &Figure)| {
        let result = operator.apply(one, other);
        all.extend(result.map(|result| Combination { result, operands: [left.span(), right.span()], operator }));
    };
    let mut last: Option<(&Found, &Figure)> = None;
    for (at, this) in values.iter().enumerate().filter_map(|(at, found)| Some((at, (found, amount(found)?)))) {
        let is_neighbour = |last: &(&Found, &Figure)| {
            let is_range =
                last.0.is_range_end && this.0.is_range_end && source.text[last.0.span.end..].starts_with(['-', '–']);
            !is_range && lines_between(source.text, last.0, this.0).is_some_and(|lines| lines <= LINES_APART)
        };
        if let Some(last) = last.replace(this).filter(is_neighbour) {
            combine(last, Operator::Plus, this);
            let (larger, smaller) = if last.1.number < this.1.number { (this, last) } else { (last, this) };
            combine(larger, Operator::Minus, smaller);
        }
        for other in values[at.saturating_sub(COUNT_APART)..].iter().take(2 * COUNT_APART + 1) {
            // A record may give the quantity a line of its own, as a figure with nothing after it.
            let is_near = |count: &&Figure| {
                let most = usize::from(count.unit.is_none() && count.noun.is_none());
                lines_between(source.text, other, this.0).is_some_and(|lines| lines <= most)
            };
            if let Some(count) = count(other).filter(is_near) {
                combine((other, count), Operator::Times, this);
            }
        }
    }
    Index::new(all, |combination| [Slot::figure(combination.result.number)], |combination| combination.result)
}

impl Check<'_> {
    pub(super) fn by_arithmetic(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        // A code or a year is exact, though it may be read as a number too.
        if figure.is_ordinal || matches!(found.meaning, Meaning::Code(_) | Meaning::Date(_)) {
            return None;
        }
        (self.converted(block, found, figure))
            .or_else(|| self.combined(block, found, figure))
            .or_else(|| self.rounded(block, found, figure))
            .or_else(|| self.times_asked(block, found, figure))
    }

    fn converted(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        figure.in_smallest_unit()?;
        let slots = || Slot::measure(figure).map_or(Slot::stating(&found.meaning), |slot| slot..=slot);
        let same = block
            .values()
            .get(slots)
            .filter(|other| other.figure().is_some_and(|other| other.unit != figure.unit && other.converts_to(figure)));
        let same = same.filter(|other| !other.points_away_from(found));
        let best = self.best(block, found, same, |it| it.span())?;
        Some(self.derivation([best.span()], || t!("{value} in another unit", value = block.spelling(best))))
    }

    fn combined(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        amount(found)?;
        let all = block.combinations.get_or_init(|| combinations(block));
        let slot = || Slot::figure(figure.number)..=Slot::figure(figure.number);
        let equal = all.get(slot).filter(|it| it.result.number == figure.number && it.result.could_be(figure));
        let best = self.best(block, found, equal, |it| it.operands[0].clone())?;
        let [left, right] = best.operands.clone().map(|span| &block.text[span]);
        Some(self.derivation(best.operands.clone(), || format!("{left} {} {right}", best.operator)))
    }

    fn rounded(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        let near = block.values().get(|| Slot::rounding_to(figure.number)).take(8 * MOST_PLACES);
        let is_exact = |other: &Figure| {
            other.could_be(figure) && other.number != figure.number && !other.is_ordinal && figure.rounds(other.number)
        };
        let is_figure = |other: &&Found| other.kind() == found.kind() || other.kind() == Kind::Number;
        let best = self.best(
            block,
            found,
            near.filter(is_figure).filter(|other| other.figure().is_some_and(is_exact)),
            |it| it.span(),
        )?;
        Some(self.derivation([best.span()], || t!("{value}, rounded", value = block.spelling(best))))
    }

    /// "How much for 3?" gives the count, and the block the price.
    fn times_asked(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        let (question, unit) = (&self.sources.question, figure.unit.filter(|unit| unit.is_money())?);
        let mut counts =
            question.values().entries.iter().take(MOST_PLACES).filter_map(|asked| Some((asked, count(asked)?)));
        counts.find_map(|(asked, count)| {
            let each: Decimal = figure.number.checked_div(count.number)?;
            let is_price =
                |other: &Figure| other.number == each && other.unit.is_some_and(|own: Unit| own.agrees_with(unit));
            let near = block.values().get(|| Slot::figure(each)..=Slot::figure(each));
            let price =
                self.best(block, found, near.filter(|other| other.figure().is_some_and(is_price)), |it| it.span())?;
            Some(
                self.derivation([price.span()], || format!("{} × {}", question.spelling(asked), block.spelling(price))),
            )
        })
    }
}
