//! The line and the sentence around a span, within a bound, so that one endless line costs no more than a short one.

use std::ops::Range;

/// The part of its line that lies within `reach` bytes of a span.
pub fn line_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let floor = text.ceil_char_boundary(span.start.saturating_sub(reach));
    let ceiling = text.floor_char_boundary(span.end.saturating_add(reach));
    let bytes = text.as_bytes();
    let start = memchr::memrchr(b'\n', &bytes[floor..span.start]).map_or(floor, |at| floor + at + 1);
    let end = memchr::memchr(b'\n', &bytes[span.end..ceiling]).map_or(ceiling, |at| span.end + at);
    start..end
}

/// How far a sentence, a clause or the line around a value is followed.
pub const REACH: usize = 400;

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

/// The part of its sentence that lies within `reach` bytes of a span, with the mark that ends it.
pub fn sentence_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let line = line_near(text, span.clone(), reach);
    let stops = |part: Range<usize>| {
        memchr::memchr3_iter(b'.', b'!', b'?', &text.as_bytes()[part.clone()]).map(move |at| part.start + at)
    };
    let start = stops(line.start..span.start).rfind(|&at| ends_sentence(text, at)).map_or(line.start, |at| at + 1);
    start..stops(span.end..line.end).find(|&at| ends_sentence(text, at)).map_or(line.end, |at| at + 1)
}

pub fn sentence(text: &str, span: Range<usize>) -> Range<usize> {
    sentence_near(text, span, REACH)
}

/// The words of the same clause that come before an offset.
pub fn lead_in(text: &str, at: usize) -> &str {
    let lead = &text[sentence(text, at..at).start..at];
    lead.rsplit([',', ';', '(', ')']).next().unwrap_or(lead)
}

/// The part of its paragraph that lies within `reach` bytes of a span. A heading's paragraph may follow a blank line.
pub fn paragraph_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let line = line_near(text, span, reach);
    let floor = text.ceil_char_boundary(line.start.saturating_sub(reach));
    let below = text[line.end..text.floor_char_boundary(line.end + reach)].trim_end();
    let first = below.len() - below.trim_start().len();
    let start = text[floor..line.start].rfind("\n\n").map_or(floor, |at| floor + at);
    start..line.end + below[first..].find("\n\n").map_or(below.len(), |at| first + at)
}
