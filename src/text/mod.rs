//! One reading of a text for all that looks into one: its letters, words, sentences and lines.

pub mod fold;
pub mod place;
pub mod starts;

use crate::order::Order;
use std::ops::Range;

/// Byte offsets into a text.
pub type Span = Range<usize>;

/// The runs of letters, and those of digits that start a word.
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    starts::Starts::new(text).map(|start| word_at(text, start))
}

/// Those that open with this character.
pub fn words_from(text: &str, initial: char) -> impl Iterator<Item = Span> {
    starts::Starts::new(text).filter(move |&start| text[start..].starts_with(initial)).map(|start| word_at(text, start))
}

fn word_at(text: &str, start: usize) -> Span {
    let rest = &text[start..];
    let length = if rest.starts_with(fold::is_letter) {
        rest.find(|c| !fold::is_letter(c))
    } else {
        rest.find(|c: char| !c.is_numeric())
    };
    start..start + length.unwrap_or(rest.len())
}

/// The line that holds this offset, from 0.
pub fn line_of(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

/// The offset at which this line starts; the text's length if it has no such line.
pub fn line_start(text: &str, line: usize) -> usize {
    let after_break = |n| memchr::memchr_iter(b'\n', text.as_bytes()).nth(n).map_or(text.len(), |at| at + 1);
    line.checked_sub(1).map_or(0, after_break)
}

pub fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

pub fn covers(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The spans in order, with those that overlap joined.
pub fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.order_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let joins = next.start < kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
    spans
}

/// The text as one word to a shell, in quotes whatever it holds.
pub fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// The same for a command that a person reads, which has quotes only where it needs them.
pub fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./=:,+@".contains(c));
    if is_plain { text.to_owned() } else { shell_quoted(text) }
}

/// The text on one line, ending in an ellipsis if it has more characters than `most`.
pub fn clipped(text: &str, most: usize) -> String {
    let mut chars = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
    let kept = String::from_iter(chars.by_ref().take(most));
    if chars.next().is_some() { format!("{}…", kept.trim_end()) } else { kept }
}

#[cfg(test)]
mod tests {
    use super::{line_of, line_start};

    #[test]
    fn lines_and_offsets_map_both_ways() {
        let text = "ab\n\ncd";
        assert_eq!([0, 2, 3, 4, 99].map(|offset| line_of(text, offset)), [0, 0, 1, 2, 2]);
        assert_eq!([0, 1, 2, 3].map(|line| line_start(text, line)), [0, 3, 4, 6]);
    }
}
