//! Numbers and ordinals in words.

use rust_decimal::Decimal;

use super::numeral::Numeral;
use super::{Parser, habits};
use crate::values::language::Cue;

const HALF: Decimal = Decimal::from_parts(5, 0, 0, false, 1);

/// A whole number in the course of being read.
#[derive(Clone, Copy)]
struct Sum {
    /// The groups that a scale word has closed, and the one still open.
    closed: u64,
    open: u64,
    /// What the next word must be less than.
    room: u64,
    last_scale: u8,
    is_ordinal: bool,
    next: usize,
}

impl Sum {
    fn add(self, number: u64, next: usize) -> Option<Self> {
        let room = match number {
            20..100 if number.is_multiple_of(10) => 10,
            100.. => 10u64.pow(number.ilog10()),
            // "Décimo primeiro", but not "ten one".
            10 if self.is_ordinal => 10,
            _ => 0,
        };
        (number < self.room && (number > 0 || self.room == u64::MAX)).then_some(Self {
            open: self.open + number,
            room,
            next,
            ..self
        })
    }

    fn scale(self, power: u8, next: usize) -> Option<Self> {
        let factor = 10u64.pow(power.into());
        if power == 2 {
            return (self.open < 100).then_some(Self { open: self.open.max(1) * 100, room: 100, next, ..self });
        }
        let below = self.closed % factor;
        let group = (below + self.open).max(1).checked_mul(factor).filter(|_| power != self.last_scale)?;
        let closed = (self.closed - below).checked_add(group).filter(|&closed| closed < u64::MAX / 2)?;
        Some(Self { closed, open: 0, room: factor, last_scale: power, next, ..self })
    }
}

impl Parser<'_> {
    /// "Twenty-one", "mil duzentas e cinquenta", "vigésimo quinto", "two and a half million", "dos coma cinco".
    pub(super) fn spelled(&self, at: usize) -> Option<Numeral> {
        let mut numeral = if let Some(quarters) = self.quarters(at) {
            quarters
        } else if self.at(at).has(Cue::Half) {
            Numeral::default().plus(HALF, self.skip(self.skip_hyphen(at + 1), &[Cue::Article]))?
        } else {
            let whole = self.spelled_whole(at)?;
            if whole.is_ordinal {
                return Some(whole);
            }
            let with_quarters = || {
                let quarters = self.quarters(whole.next + 1).filter(|_| self.at(whole.next).has(Cue::And))?;
                whole.plus(quarters.number, quarters.next)
            };
            self.spelled_decimals(whole).or_else(|| self.with_half(whole)).or_else(with_quarters).unwrap_or(whole)
        };
        if numeral.last_place < 0 || self.at(numeral.next).has_any(&[Cue::Dozen, Cue::Grand]) {
            numeral = self.with_scale(numeral, false)?;
        }
        Some(numeral)
    }

    /// "Three quarters of a" or "a tenth of a", where a scale follows.
    fn quarters(&self, at: usize) -> Option<Numeral> {
        let count =
            self.at(at).entry.cardinal.or(self.at(at).has(Cue::Article).then_some(1)).filter(|&count| count < 10);
        let word = self.skip_hyphen(at + usize::from(count.is_some()));
        let parts = match self.at(word) {
            token if token.has(Cue::Quarter) => 4,
            token if token.has(Cue::Third) => 3,
            token => {
                token.entry.ordinal.filter(|&parts| parts > 4 && count.is_some() && self.at(word + 1).has(Cue::Of))?
            }
        };
        let scale = self.skip(self.skip(self.skip_hyphen(word + 1), &[Cue::Of]), &[Cue::Article]);
        self.at(scale).entry.scale.filter(|_| parts == 4 || scale > word + 1)?;
        Numeral::default().plus((Decimal::from(count.unwrap_or(1)) / Decimal::from(parts)).round_dp(6), scale)
    }

    pub(super) fn spelled_whole(&self, at: usize) -> Option<Numeral> {
        let first = self.at(at);
        let start = Sum { closed: 0, open: 0, room: u64::MAX, last_scale: 0, is_ordinal: false, next: at };
        let is_one =
            first.has(Cue::Article) && (self.at(at + 1).entry.scale.is_some() || self.at(at + 1).has(Cue::Dozen));
        let mut sum = if is_one {
            start.add(1, at + 1)?
        } else if first.has(Cue::Alone)
            || (first.entry.scale.is_some() && self.at(at + 1).has(Cue::And) && self.at(at + 2).has(Cue::Half))
        {
            start.scale(first.entry.scale?, at + 1)?
        } else {
            self.add_word(start, at).filter(|_| self.counts_here(at))?
        };
        // "Between two thousand and three thousand" reads as one number until its last word.
        let mut before_and = None;
        loop {
            let after_and = self.skip(self.skip_hyphen(sum.next), &[Cue::And]);
            let has_and = self.before(after_and, 1).has(Cue::And);
            let word = self.at(after_and).entry;
            let longer = match word.scale.filter(|_| !sum.is_ordinal && !has_and) {
                Some(power) => {
                    let Some(scaled) = sum.scale(power, after_and + 1) else {
                        sum = before_and.unwrap_or(sum);
                        break;
                    };
                    Some(Sum { is_ordinal: word.ordinal.is_some(), ..scaled })
                }
                None => self.add_word(sum, after_and),
            };
            let Some(longer) = longer else { break };
            if has_and && sum.room > 10 {
                before_and = Some(sum);
            }
            sum = longer;
        }
        let last_place = if sum.open == 0 { sum.last_scale as i8 } else { 0 };
        Some(Numeral { last_place, is_ordinal: sum.is_ordinal, ..Numeral::whole(sum.closed + sum.open, sum.next) })
    }

    fn add_word(&self, sum: Sum, index: usize) -> Option<Sum> {
        let word = self.at(index).entry;
        let is_first = sum.room == u64::MAX;
        let is_day = || self.at(index + 1).has(Cue::Of) && self.month(index + 2).is_some();
        match (word.cardinal, word.ordinal) {
            (Some(number), _) if !sum.is_ordinal && (is_first || !word.has(Cue::Implied)) => {
                sum.add(number.into(), index + 1)
            }
            // "A thirty second wait" has a unit.
            (_, Some(_))
                if !is_first && !sum.is_ordinal && word.unit.is_some() && !self.joins(index - 1, '-') && !is_day() =>
            {
                None
            }
            (_, Some(number)) => Sum { is_ordinal: true, ..sum }.add(number.into(), index + 1),
            _ => None,
        }
    }

    /// Whether a word is a number in the language around it: "once" is 11 in Spanish only.
    fn counts_here(&self, index: usize) -> bool {
        let token = self.at(index);
        let next = self.at(index + 1).entry;
        let has_own_unit = next.unit.is_some() && next.languages & token.entry.counts_in != 0;
        !(token.has(Cue::Homonym) && token.entry.cardinal.is_some()) || has_own_unit || self.is_value_here(index)
    }

    /// Whether the language around a word is unknown, or one in which it is a number or a month.
    pub(super) fn is_value_here(&self, index: usize) -> bool {
        let near = habits::languages_near(self.text, self.at(index).start);
        near == 0 || near & self.at(index).entry.counts_in != 0
    }

    fn spelled_decimals(&self, whole: Numeral) -> Option<Numeral> {
        let mut next = Some(whole.next + 1).filter(|_| self.at(whole.next).has(Cue::Point))?;
        let (mut digits, mut places) = (0, 0);
        while places < 9
            && let Some(digit @ ..10) = self.at(next).entry.cardinal
        {
            (digits, places, next) = (digits * 10 + i64::from(digit), places + 1, next + 1);
        }
        if digits == 0
            && let Some(rest) = self.spelled_whole(next).filter(|rest| !rest.is_ordinal && rest.number < 1000.into())
        {
            digits = rest.number.try_into().ok()?;
            (places, next) = (places + digits.checked_ilog10()? + 1, rest.next);
        }
        let numeral = whole.plus(Decimal::new(digits, places), next).filter(|_| places > 0)?;
        Some(Numeral { last_place: -(places as i8), ..numeral })
    }

    /// Adds half of the last scale for "and a half": 2.5 for "two and a half", 1,500,000 for "um milhão e meio".
    pub(super) fn with_half(&self, numeral: Numeral) -> Option<Numeral> {
        let and = self.skip_hyphen(numeral.next);
        let half = self.skip_hyphen(self.skip(self.skip_hyphen(and + 1), &[Cue::Article]));
        if !(self.at(and).has(Cue::And) && self.at(half).has(Cue::Half)) {
            return None;
        }
        let scale = 10u64.checked_pow(numeral.last_place.try_into().ok()?)?;
        numeral.plus(HALF.checked_mul(scale.into())?, half + 1)
    }

    /// A whole number up to `most`, in digits or words, and the index after it.
    pub(super) fn small(&self, at: usize, most: u16) -> Option<(u16, usize)> {
        let (number, next) = match self.at(at).digits(1, 4) {
            Some(number) => (number as u16, at + 1),
            None => {
                let numeral = self.spelled_whole(at).filter(|numeral| !numeral.is_ordinal)?;
                (numeral.number.try_into().ok()?, numeral.next)
            }
        };
        (number <= most).then_some((number, next))
    }
}
