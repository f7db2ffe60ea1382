//! The grammar: from tokens to typed values.
//!
//! It names no word of any language, only the senses and cues of the lexicon. A rule is tried at a token; if it
//! applies, it records what it found and gives the index of the first token that it left.

mod code;
mod currency_field;
mod date;
mod days;
mod figure;
mod habits;
mod machine;
mod numeral;
mod numeric_date;
mod ranges;
mod recent;
mod relative;
mod role;
mod scaffolding;
mod spaced_code;
mod spelled;
mod time;
mod weekday;

use std::ops::Range;

use super::found::{Found, Standing};
use super::language::Cue;
use super::meaning::{Date, Figure, Meaning};
use super::token::{self, Shape, Token};
use habits::Habits;

/// The values of a text by their start, whatever their standing. Only implied ones overlap others.
pub(super) fn parse(text: &str) -> Vec<Found> {
    let mut so_far = SoFar { values: Vec::with_capacity((text.len() / 64).min(256)), ..SoFar::default() };
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let read = |so_far: &mut SoFar| {
            let first = so_far.values.len();
            token::for_each_stretch(text, start..end, &mut |tokens| Parser { text, tokens, so_far }.run());
            ranges::link(text, &mut so_far.values, first);
            so_far.habits.has_currency_field |= currency_field::is_in(&text[start..end]);
        };
        if start == 0 {
            read(&mut so_far);
        } else if start < end {
            recent::recall(text, start..end, &mut so_far, read);
        }
        start = end + 1;
    }
    let SoFar { mut values, habits, .. } = so_far;
    habits.settle(text, &mut values);
    if habits.has_currency_field {
        currency_field::lend(text, &mut values);
    }
    if let [only] = values.as_mut_slice()
        && is_whole_text(text, only.span())
    {
        only.standing = Standing::Firm;
        // With nothing around it, "1773" is as likely a year as a count.
        if let Some(year @ 1000..1900) = only.figure().and_then(Figure::whole).filter(|_| only.span.len() == 4) {
            only.also = Some(Meaning::Date(Date { year: Some(year), ..Date::default() }));
        }
    }
    values
}

/// A word that is the whole answer is meant as a value, however faint: "One.", "The second."
fn is_whole_text(text: &str, span: Range<usize>) -> bool {
    span.start < 8 && text.len() < span.end + 8 && {
        let is_filling = |token: Token| !token.is_alphanumeric() || token.entry.is_stop;
        token::tokens(&text[..span.start]).all(is_filling)
            && !text[span.end..].contains(|c: char| c.is_alphanumeric() || c == ',')
    }
}

/// What carries over from one stretch to the next.
#[derive(Default)]
struct SoFar {
    values: Vec<Found>,
    habits: Habits,
    /// Stretches overlap, so that each has words to look back on; this much has been accounted for.
    parsed_to: usize,
    last_list_marker: u64,
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    so_far: &'a mut SoFar,
}

impl<'a> Parser<'a> {
    fn run(&mut self) {
        let mut at = self.tokens.iter().take_while(|token| token.start < self.so_far.parsed_to).count();
        while at < self.tokens.len() {
            match self.value(at) {
                Some(next) => {
                    self.so_far.parsed_to = self.at(next - 1).end;
                    at = next;
                }
                None => at += 1,
            }
        }
    }

    fn value(&mut self, at: usize) -> Option<usize> {
        let token = self.at(at);
        match token.shape {
            Shape::Digits(_) => (self.section_number(at))
                .or_else(|| self.machine_date(at))
                .or_else(|| self.numeric_date(at))
                .or_else(|| self.list_marker(at))
                .or_else(|| self.date(at))
                .or_else(|| self.time(at))
                .or_else(|| self.scientific(at))
                .or_else(|| self.version(at))
                .or_else(|| self.small_change(at))
                .or_else(|| self.code(at))
                .or_else(|| self.relative(at))
                .or_else(|| self.figure(at)),
            Shape::Word if self.may_open_value(token) => (self.relative(at))
                .or_else(|| self.date(at))
                .or_else(|| self.time(at))
                .or_else(|| self.code(at))
                .or_else(|| self.figure(at)),
            Shape::Word => self.reference(at).or_else(|| self.code(at)).or_else(|| self.prefixed_amount(at)),
            Shape::Uuid => Some(self.record_code(at..at + 1, None)),
            Shape::Mark('[' | '【') => self.citation(at),
            Shape::Mark('¢') => self.small_change(at),
            Shape::Mark('(' | '+' | '#') => self.code(at),
            Shape::Mark(',' | ':' | ')' | ']' | '"' | '\'' | '|') | Shape::Edge => None,
            Shape::Mark(_) => self.figure(at),
        }
    }

    fn may_open_value(&self, token: &Token) -> bool {
        use Cue::{Article, Back, Half, Last, Next, Quarter, This};
        token.entry.is_anchor
            || token.entry.short_month.is_some()
            || token.has_any(&[Article, Half, Quarter, Last, This, Next, Back])
    }

    fn at(&self, index: usize) -> &'a Token {
        self.tokens.get(index).unwrap_or(&Token::EDGE)
    }

    /// The token so many places before an index.
    fn before(&self, index: usize, places: usize) -> &'a Token {
        self.at(index.wrapping_sub(places))
    }

    #[inline]
    fn spelling(&self, index: usize) -> &'a str {
        let token = self.at(index);
        &self.text[token.start..token.end]
    }

    fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.at(tokens.start).start..self.at(tokens.end - 1).end
    }

    fn is_capitalised(&self, index: usize) -> bool {
        self.spelling(index).starts_with(char::is_uppercase)
    }

    fn is_upper_case(&self, index: usize) -> bool {
        self.at(index).is_word() && self.spelling(index).bytes().all(|byte| byte.is_ascii_uppercase())
    }

    /// Whether a token is one letter, in either case.
    fn is_letter(&self, index: usize, letter: u8) -> bool {
        matches!(self.spelling(index).as_bytes(), [only] if only.eq_ignore_ascii_case(&letter))
    }

    fn opens_sentence(&self, index: usize) -> bool {
        matches!(self.before(index, 1).shape, Shape::Edge | Shape::Mark('.' | '!' | '?' | '"' | '-' | '¿' | '¡'))
    }

    /// The index after the token, if it has one of the cues; else the same index.
    #[inline]
    fn skip(&self, index: usize, cues: &[Cue]) -> usize {
        index + usize::from(self.at(index).has_any(cues))
    }

    fn skip_mark(&self, index: usize, mark: char) -> usize {
        index + usize::from(self.at(index).is(mark))
    }

    /// Skips a hyphen that joins two tokens: "4-bedroom", "twenty-one".
    fn skip_hyphen(&self, index: usize) -> usize {
        index + usize::from(self.joins(index, '-'))
    }

    /// Whether a token is this mark, touching a word or digits on both sides.
    #[inline]
    fn joins(&self, index: usize, mark: char) -> bool {
        self.at(index).is_glued(mark) && self.at(index + 1).glued && self.at(index + 1).is_alphanumeric()
    }

    /// The digits after a mark that joins them to the token before.
    #[inline]
    fn digits_after(&self, index: usize, mark: char, fewest: usize, most: usize) -> Option<u64> {
        self.at(index + 1).digits(fewest, most).filter(|_| self.joins(index, mark))
    }

    /// Whether what ends before this index would be cut out of a longer word or number.
    fn runs_on(&self, index: usize) -> bool {
        let token = self.at(index);
        (token.glued && token.is_alphanumeric())
            || (self.before(index, 1).is_digits() && self.digits_after(index, '.', 1, usize::MAX).is_some())
    }

    fn record(&mut self, tokens: Range<usize>, meaning: Meaning) -> &mut Found {
        let found = Found::new(self.span(tokens), meaning);
        self.so_far.values.push_mut(found)
    }

    fn imply(&mut self, tokens: Range<usize>, meaning: Meaning) {
        self.record(tokens, meaning).standing = Standing::Implied;
    }
}
