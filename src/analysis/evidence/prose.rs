//! Sentences, clauses and stamps: the little grammar that the rules need.

use std::ops::Range;

use super::language::{Cue, Language};
use crate::run::overlap;

pub type Span = Range<usize>;

pub fn covers(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The spans in order, with those that overlap joined.
pub fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let joins = next.start < kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
    spans
}

/// The span less the spaces, bullets and punctuation at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let is_edge = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '.' | '!' | '*' | '•');
    let head = text[span.clone()].trim_start_matches(is_edge);
    let head = head.strip_prefix("- ").unwrap_or(head);
    let start = span.end - head.len();
    start..start + head.trim_end_matches(is_edge).len()
}

/// Whether a sentence ends with the byte at `at`. The stop of `Dr.` or of an initial ends none.
pub fn ends_sentence(text: &str, at: usize) -> bool {
    let is_last = || text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    match text.as_bytes()[at] {
        b'\n' => true,
        b'!' | b'?' => is_last(),
        b'.' if is_last() => {
            let word = text[..at].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            let is_initial = word.len() == 1 && word.starts_with(char::is_alphabetic);
            !is_initial && !matches!(word, "Dr" | "Dra" | "Sr" | "Sra" | "Mr" | "Mrs" | "Ms" | "St" | "Prof" | "vs")
        }
        _ => false,
    }
}

/// How far a sentence or clause is followed, so that a text without punctuation costs no more than another.
const REACH: usize = 400;

/// How far into its brackets the date of a stamp may stand.
const STAMP: usize = 48;

/// The sentence that holds a span.
pub fn sentence(text: &str, span: &Span) -> Span {
    let floor = text.floor_char_boundary(span.start.saturating_sub(REACH));
    let ceiling = text.floor_char_boundary(span.end + REACH);
    let start = (floor..span.start).rev().find(|&at| ends_sentence(text, at)).map_or(floor, |at| at + 1);
    start..(span.end..ceiling).find(|&at| ends_sentence(text, at)).map_or(ceiling, |at| at + 1)
}

/// The words of the same clause that come before an offset.
pub fn lead_in(text: &str, at: usize) -> &str {
    let floor = text.floor_char_boundary(at.saturating_sub(REACH));
    let breaks = |&at: &usize| matches!(text.as_bytes()[at], b',' | b';' | b'(' | b')') || ends_sentence(text, at);
    &text[(floor..at).rev().find(breaks).map_or(floor, |at| at + 1)..at]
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

/// Whether a date says when its line was written, and not what the line says: it is in brackets, opens the line, or
/// has a label such as "as of".
pub fn is_stamp(text: &str, date: &Span) -> bool {
    let floor = text.floor_char_boundary(date.start.saturating_sub(STAMP));
    let before = text[floor..date.start].rsplit('\n').next().unwrap_or_default();
    let is_bracketed = before.rfind(['(', '[']) > before.rfind([')', ']']);
    let opens_line = before.len() < STAMP / 2 && !before.contains(char::is_alphabetic);
    is_bracketed || opens_line || Cue::Stamp.phrases().close(before.trim_end_matches([' ', ':', '"', '=']))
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
