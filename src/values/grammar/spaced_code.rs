//! Codes that are printed in groups: telephones, cards and bank accounts.

use super::Parser;
use crate::values::meaning::{Code, Figure, Meaning};

impl Parser<'_> {
    /// Groups of digits that spaces or brackets part: `+55 11 95555-0142`, `4111 1111 1111 1111`.
    pub(super) fn phone(&mut self, at: usize) -> Option<usize> {
        let has_country = self.at(at).is('+') && self.at(at + 1).glued;
        let mut index = at + usize::from(has_country);
        let (mut digits, mut groups, mut next) = (0, 0, at);
        let (mut is_spaced, mut is_marked, mut years) = (false, has_country, 0);
        while groups < 8 {
            let is_bracketed = self.at(index).is('(') && self.at(index + 2).is(')') && groups < 2;
            let group = index + usize::from(is_bracketed);
            let Some(number) = self.at(group).digits(1, 13) else { break };
            (digits, groups) = (digits + self.at(group).len(), groups + 1);
            years += usize::from((1900..2100).contains(&number));
            next = group + 1 + usize::from(is_bracketed);
            index = next + usize::from(self.joins(next, '-'));
            is_marked |= is_bracketed || index > next;
            let gap = self.at(index).start.saturating_sub(self.at(index - 1).end);
            is_spaced |= is_bracketed || (index == next && gap > 0 && self.at(index).is_digits());
            if gap > 3 {
                break;
            }
        }
        let last = self.before(next, 1);
        let is_whole = !self.runs_on(next)
            && !self.joins(next, ',')
            && !self.joins(next, ':')
            && !self.joins(next, '/')
            && self.unit(next).is_none();
        let looks_right = if has_country {
            digits >= 8
        } else {
            is_spaced
                && digits >= 9
                && (last.len() == 4 || (digits == 9 && self.at(at).len() == 3))
                && years < 2
                && groups >= 3
                && self.at(at).len() <= 4
        };
        if !(looks_right && is_whole)
            || (at..next).any(|index| self.read_numeric_date(index).is_some_and(|it| it.date.full().is_some()))
        {
            return None;
        }
        let national =
            (has_country && groups > 1).then(|| Meaning::Code(Code::new(&self.text[self.span(at + 2..next)])));
        let grouped =
            || self.text[self.span(at..next)].replace(' ', "").parse::<u64>().ok().filter(|_| last.len() == 3);
        self.record_code(at..next, national.or_else(|| Some(Meaning::Figure(Figure::of(grouped()?, None)))));
        // With nothing but spaces between them, they may be a table's row.
        let is_card = groups == 4 && digits == 16 && last.len() == 4;
        for index in (at..next).filter(|_| !is_marked && !is_card) {
            self.imply(index..index + 1, self.as_number(index)?);
        }
        Some(next)
    }

    /// A bank account as it is printed: two capitals and two digits, then groups of four.
    pub(super) fn iban(&mut self, at: usize) -> Option<usize> {
        self.at(at + 1).digits(2, 2).filter(|_| self.at(at + 1).glued && self.at(at).len() == 2)?;
        let (mut next, mut characters) = (at, 0);
        while characters % 4 == 0 && characters < 34 && self.at(next).is_alphanumeric() {
            let end = self.run_end(next);
            let group = &self.text[self.span(next..end)];
            let is_short_word = group.len() < 4 && end == next + 1 && self.at(next).is_word();
            if group.len() > 4
                || is_short_word
                || !group.bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit())
            {
                break;
            }
            (next, characters) = (end, characters + group.len());
        }
        (characters >= 15).then(|| self.record_code(at..next, None))
    }
}
