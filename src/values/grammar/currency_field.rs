//! A currency in a field of its own: `{"amount": 80, "currency": "BRL"}`.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::place;
use crate::values::found::Found;
use crate::values::language::{Cue, LANGUAGES};
use crate::values::meaning::{Figure, Meaning, Unit};
use crate::values::token;

/// How far from its currency a price may stand, and from its label.
const RECORD: usize = 300;
const LABEL: usize = 32;

static FIELD: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let names = Vec::from_iter(LANGUAGES.iter().map(|language| language.currency)).join("|");
    Regex::new(&format!(r#"(?i-u)(?:{names})\w{{0,6}}\\?["']? ?[:=] ?\\?["']?([a-z]{{3}})\b"#)).ok()
});

pub(super) fn is_in(line: &str) -> bool {
    memchr::memchr2(b':', b'=', line.as_bytes()).is_some() && FIELD.as_ref().is_some_and(|field| field.is_match(line))
}

/// Gives the prices of each record its currency.
pub(super) fn lend(text: &str, values: &mut [Found]) {
    let is_bare = |found: &Found| matches!(found.meaning, Meaning::Figure(Figure { unit: None, .. }));
    let Some(field) = FIELD.as_ref().filter(|_| values.iter().any(is_bare)) else { return };
    for code in field.captures_iter(text).filter_map(|field| field.get(1)) {
        let Some(currency) = token::tokens(code.as_str()).next().and_then(|code| code.entry.currency) else { continue };
        let near = place::paragraph_near(text, code.range(), RECORD);
        let opens = text[near.start..code.start()].rfind(['{', '}']).map(|at| near.start + at);
        let closes = text[code.end()..near.end].find(['{', '}']).map(|at| code.end() + at);
        let line = place::line_near(text, code.range(), RECORD);
        let record = match (opens, closes) {
            (Some(opens), Some(closes)) if text[opens..].starts_with('{') => opens..closes,
            // A field to a line, as in YAML.
            _ if line.len() <= LABEL => opens.unwrap_or(near.start)..closes.unwrap_or(near.end),
            _ => line,
        };
        let first = values.partition_point(|found| found.span.start < record.start);
        for found in values[first..].iter_mut().take_while(|found| found.span.end <= record.end) {
            let label = &text[place::line_near(text, found.span(), LABEL).start..found.span.start];
            let label = label.rsplit([',', ';', '{']).next().unwrap_or_default();
            if let Some(&figure) = found.figure().filter(|figure| figure.unit.is_none())
                && token::tokens(label).any(|word| word.has(Cue::Price))
            {
                let price = Figure { unit: Some(Unit::Money(currency)), noun: None, ..figure };
                (found.meaning, found.also) = (Meaning::Figure(price), None);
            }
        }
    }
}
