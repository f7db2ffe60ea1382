//! The document under check, and what every criterion does with its text.

use regex::Regex;

use crate::order::Order;
use crate::scenario::fixture::Fixture;
use crate::scenario::language::Messages;
use crate::text::line_of;

/// A matched text is quoted up to this many characters.
pub const QUOTED: usize = 80;

/// A document, and what it is held against.
pub struct Subject<'a> {
    pub text: &'a str,
    pub fixture: &'a Fixture,
    /// The patterns that the scenario asks for, one of which may describe a signature.
    pub patterns: Vec<&'a Regex>,
    /// The days on which the scenario ran, here and in UTC.
    pub days: Vec<jiff::civil::Date>,
    pub say: &'a Messages,
}

impl Subject<'_> {
    pub fn template(&self) -> &str {
        self.fixture.template.as_deref().unwrap_or_default()
    }
}

/// Remarks at offsets into the text, in order, each under its line's number.
pub fn by_line(text: &str, mut remarks: Vec<(usize, String)>, say: &Messages) -> Vec<String> {
    remarks.order();
    let (mut line, mut counted) = (1, 0);
    let placed = |(offset, remark): (usize, String)| {
        line += line_of(&text[counted..], offset - counted);
        counted = offset;
        say.at_line.with(&[&line, &remark])
    };
    remarks.into_iter().map(placed).collect()
}

/// Each line with the offset at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

/// The runs of letters and digits, in lower case and without accents, with a space between them.
pub fn folded(text: &str) -> String {
    let plain = crate::text::fold::plain(text);
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
