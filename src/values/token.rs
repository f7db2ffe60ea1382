//! The tokeniser. It reads only the stretches of a text around digits and anchor words, and skips the rest.

use std::ops::Range;

use super::language::Cue;
use super::lexicon::{Entry, LEXICON, Lexicon};
use crate::text::fold::is_letter;
use crate::text::starts::Starts;

/// The words read before an anchor, and at most after the last one.
const WORDS_BEFORE: usize = 3;
const WORDS_AFTER: usize = 4;

const UUID: &[u8; 36] = b"00000000-0000-0000-0000-000000000000";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A run of digits and its value, which saturates.
    Digits(u64),
    /// A word, or a phrase of the lexicon.
    Word,
    /// A UUID, whose pieces mean nothing.
    Uuid,
    /// Any other character, with all dashes as `-`.
    Mark(char),
    /// What lies beyond a stretch.
    Edge,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: usize,
    pub end: usize,
    pub shape: Shape,
    /// Whether it touches the token before it.
    pub glued: bool,
    pub entry: &'static Entry,
}

impl Token {
    pub const EDGE: Self = Self { start: 0, end: 0, shape: Shape::Edge, glued: false, entry: Entry::UNKNOWN };

    pub fn has(&self, cue: Cue) -> bool {
        self.entry.has(cue)
    }

    #[inline]
    pub fn has_any(&self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    pub fn len(&self) -> usize {
        self.end - self.start
    }

    #[inline]
    pub fn is(&self, mark: char) -> bool {
        self.shape == Shape::Mark(mark)
    }

    #[inline]
    pub fn is_glued(&self, mark: char) -> bool {
        self.glued && self.is(mark)
    }

    pub fn is_word(&self) -> bool {
        self.shape == Shape::Word
    }

    pub fn is_digits(&self) -> bool {
        matches!(self.shape, Shape::Digits(_))
    }

    pub fn is_alphanumeric(&self) -> bool {
        self.is_word() || self.is_digits()
    }

    #[inline]
    pub fn is_noun(&self) -> bool {
        self.is_word() && self.entry.is_noun()
    }

    /// Its value, if it has from `fewest` to `most` digits.
    #[inline]
    pub fn digits(&self, fewest: usize, most: usize) -> Option<u64> {
        match self.shape {
            Shape::Digits(value) if (fewest..=most).contains(&self.len()) => Some(value),
            _ => None,
        }
    }
}

/// Calls `parse` with the tokens of each stretch of a line that may hold a value.
pub(super) fn for_each_stretch(text: &str, line: Range<usize>, parse: &mut dyn FnMut(&[Token])) {
    let lexicon = &*LEXICON;
    let mut tokens = Vec::new();
    let mut read_to = 0;
    for start in Starts::with_digits(&text[line.clone()]).map(|start| line.start + start) {
        if start < read_to {
            continue;
        }
        let first = text.as_bytes()[start];
        if first.is_ascii_digit() || lexicon.may_anchor(text, start) || (first >= 0x80 && is_fraction(&text[start..])) {
            tokens.clear();
            tokens.reserve(32);
            read_to = read_stretch(lexicon, text, start, &mut tokens);
            parse(&tokens);
        }
    }
}

fn is_fraction(text: &str) -> bool {
    !text.starts_with(is_letter)
}

/// Reads the tokens around an anchor, and gives the offset at which it stopped.
fn read_stretch(lexicon: &'static Lexicon, text: &str, anchor: usize, tokens: &mut Vec<Token>) -> usize {
    let mut lexer = Lexer { lexicon, text, at: words_back(text, anchor), last_end: usize::MAX };
    let mut idle = 0;
    loop {
        let Some(token) = lexer.next() else {
            if lexer.at > anchor || lexer.at == text.len() {
                return lexer.at;
            }
            tokens.clear();
            continue;
        };
        if token.shape == Shape::Uuid && token.end > anchor {
            tokens.push(token);
            return lexer.at;
        } else if token.is_digits() || token.entry.carries_on || token.start <= anchor {
            idle = 0;
        } else if token.is_word() {
            idle += if token.is_noun() { WORDS_AFTER / 2 } else { 1 };
        }
        tokens.push(token);
        // A code may go on after any word.
        if idle >= WORDS_AFTER && !matches!(text.as_bytes().get(lexer.at), Some(b'0'..=b'9' | b'-')) {
            return lexer.at;
        }
    }
}

/// The start of the few words before an offset, on the same line.
fn words_back(text: &str, from: usize) -> usize {
    let bytes = text.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte >= 0x80;
    let floor = from.saturating_sub(64);
    let mut words = 0;
    for at in (floor + 1..=from).rev() {
        if bytes[at - 1] == b'\n' {
            return at;
        }
        if at < from && in_word(bytes[at]) && !in_word(bytes[at - 1]) {
            words += 1;
            if words == WORDS_BEFORE {
                return at - usize::from(bytes[at - 1] == b'\\');
            }
        }
    }
    text.ceil_char_boundary(floor)
}

/// All the tokens of a short text, over its lines.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer { lexicon: &LEXICON, text, at: 0, last_end: usize::MAX };
    std::iter::from_fn(move || {
        loop {
            match lexer.next() {
                None if lexer.at < text.len() => {}
                token => return token,
            }
        }
    })
}

#[inline]
fn opens_uuid(bytes: &[u8]) -> bool {
    let fits = |(&byte, &form): (&u8, &u8)| if form == b'-' { byte == b'-' } else { byte.is_ascii_hexdigit() };
    bytes.len() >= UUID.len()
        && (bytes[8] == b'-') & (bytes[13] == b'-')
        && bytes.iter().zip(UUID).fold(true, |all, pair| all & fits(pair))
}

struct Lexer<'a> {
    lexicon: &'static Lexicon,
    text: &'a str,
    at: usize,
    last_end: usize,
}

impl Lexer<'_> {
    /// The next token, or none once past the end of a line. Markdown's emphasis counts as space.
    #[inline]
    fn next(&mut self) -> Option<Token> {
        let bytes = self.text.as_bytes();
        loop {
            let start = self.at;
            let mut entry = Entry::UNKNOWN;
            self.at += usize::from(start < bytes.len());
            let shape = match *bytes.get(start)? {
                b' ' | b'*' | b'_' | b'`' | b'\r' => continue,
                b'\n' => return None,
                // A line's end inside a JSON string.
                b'\\' if bytes.get(self.at) == Some(&b'n') => {
                    self.at += 1;
                    return None;
                }
                b'\\' => continue,
                b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F' if opens_uuid(&bytes[start..]) => {
                    self.at = start + UUID.len();
                    Shape::Uuid
                }
                b'0'..=b'9' => self.digits(start),
                byte if byte.is_ascii() && !byte.is_ascii_alphabetic() => Shape::Mark(char::from(byte)),
                _ => {
                    let c = self.text[start..].chars().next()?;
                    self.at = start + c.len_utf8();
                    match c {
                        _ if is_letter(c) => {
                            (entry, self.at) = self.lexicon.longest(self.text, start);
                            Shape::Word
                        }
                        '\u{2010}'..='\u{2015}' | '\u{2212}' => Shape::Mark('-'),
                        '\u{2044}' => Shape::Mark('/'),
                        '’' => Shape::Mark('\''),
                        '\u{200b}' | '\u{2060}' | '\u{feff}' => continue,
                        _ if c.is_whitespace() => continue,
                        _ => Shape::Mark(c),
                    }
                }
            };
            let glued = std::mem::replace(&mut self.last_end, self.at) == start;
            return Some(Token { start, end: self.at, shape, glued, entry });
        }
    }

    fn digits(&mut self, start: usize) -> Shape {
        let mut value = 0u64;
        self.at = start;
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        Shape::Digits(value)
    }
}
