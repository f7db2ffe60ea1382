//! Denials, alternatives and bounds: the little grammar that the rules need.

use super::language::{Cue, Language};
use crate::text::place::lead_in;
use crate::text::{Span, overlap};

/// The span less the spaces, bullets and punctuation at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let is_edge = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '.' | '!' | '*' | '•');
    let head = text[span.clone()].trim_start_matches(is_edge);
    let head = head.strip_prefix("- ").unwrap_or(head);
    let start = span.end - head.len();
    start..start + head.trim_end_matches(is_edge).len()
}

/// The phrases of a cue, less those that are part of an idle one.
fn meant(text: &str, language: Language, cue: Cue, idle: Cue) -> impl Iterator<Item = Span> {
    cue.phrases_in(language).find_in(text).filter(move |span| {
        let from = text.floor_char_boundary(span.start.saturating_sub(12));
        let around = &text[from..text.floor_char_boundary(span.end + 24)];
        !idle.phrases_in(language).find_in(around).any(|idle| overlap(&(from + idle.start..from + idle.end), span))
    })
}

/// The words that deny something.
pub fn negations(text: &str, language: Language) -> impl Iterator<Item = Span> {
    meant(text, language, Cue::Negation, Cue::IdleNegation)
}

/// The words that offer an alternative.
pub fn alternatives(text: &str, language: Language) -> impl Iterator<Item = Span> {
    meant(text, language, Cue::Or, Cue::IdleOr)
}

/// Whether what stands between two words is an "or", with at most an article.
pub fn is_or(between: &str, language: Language) -> bool {
    let between = between.trim();
    let rest = || Cue::Or.phrases_in(language).opening(between).map(|end| between[end..].trim_start());
    between == "/" || (!between.is_empty() && rest().is_some_and(|rest| rest.len() <= 3))
}

/// Whether the text denies what stands at a span: "not in Lyon", "Lyon is not the place".
pub fn is_denied(text: &str, span: &Span, language: Language) -> bool {
    let before = lead_in(text, span.start);
    let reaches = |negation: Span| {
        let between = &before[negation.end..];
        between.split_whitespace().count() <= 7
            && !between.contains([':', '—', '–'])
            && !Cue::Contrast.phrases_in(language).occur_in(between)
    };
    negations(before, language).last().is_some_and(reaches)
        || Cue::Denial.phrases_in(language).opening(text[span.end..].trim_start_matches([' ', '*', '"'])).is_some()
}

/// Whether a denial stands right before a span: "not on 13/10".
pub fn is_plainly_denied(text: &str, span: &Span, language: Language) -> bool {
    let before = lead_in(text, span.start);
    negations(before, language).last().is_some_and(|negation| before[negation.end..].split_whitespace().count() <= 1)
}

/// Whether the words just before an offset make what follows an upper bound, or else a lower one.
pub fn bound(text: &str, at: usize) -> Option<bool> {
    let before = text[..at].trim_end_matches([' ', '*']);
    [(true, Cue::Below), (false, Cue::Above)]
        .into_iter()
        .find(|(_, cue)| cue.phrases().close(before))
        .map(|(upper, _)| upper)
}

/// Whether a date is only counted from: "as of 9 June".
pub fn is_counted_from(text: &str, date: &Span) -> bool {
    Cue::AsOf.phrases().close(text[..date.start].trim_end_matches([' ', ':', '*']))
}

/// Whether a text has four digits in a row, as a full date does.
pub fn has_year(text: &str) -> bool {
    text.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() == 4)
}

/// The yes or no with which a text opens, and where it ends.
pub fn opening_polarity(text: &str) -> Option<(bool, usize)> {
    let start = text.find(char::is_alphanumeric)?;
    [(true, Cue::Yes), (false, Cue::No)].into_iter().find_map(|(polarity, cue)| {
        let end = start + cue.phrases().opening(&text[start..])?;
        // "No dia 3" and "True Detective" answer neither way.
        let rest = text[end..].trim_start_matches([' ', '*']);
        let stands_alone = rest.is_empty() || rest.starts_with([',', '.', ';', ':', '!', '\n', '(', '—', '–']);
        (stands_alone || rest.starts_with("- ")).then_some((polarity, end))
    })
}
