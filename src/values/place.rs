//! The line and the sentence around a span, within a bound, so that one endless line costs no more than a short one.

use std::ops::Range;

/// The part of its line that lies within `reach` bytes of a span.
pub(super) fn line_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let floor = text.ceil_char_boundary(span.start.saturating_sub(reach));
    let ceiling = text.floor_char_boundary(span.end.saturating_add(reach));
    let bytes = text.as_bytes();
    let start = memchr::memrchr(b'\n', &bytes[floor..span.start]).map_or(floor, |at| floor + at + 1);
    let end = memchr::memchr(b'\n', &bytes[span.end..ceiling]).map_or(ceiling, |at| span.end + at);
    start..end
}

/// The part of its sentence that lies within `reach` bytes of a span.
pub(super) fn sentence_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let line = line_near(text, span.clone(), reach);
    let bytes = text.as_bytes();
    let is_break = |pair: &[u8]| matches!(pair, [b'.' | b'!' | b'?', b' ']);
    let start =
        bytes[line.start..span.start].windows(2).rposition(is_break).map_or(line.start, |at| line.start + at + 2);
    let end = bytes[span.end..line.end].windows(2).position(is_break).map_or(line.end, |at| span.end + at);
    start..end
}

/// The part of its paragraph that lies within `reach` bytes of a span. A heading's paragraph may follow a blank line.
pub(super) fn paragraph_near(text: &str, span: Range<usize>, reach: usize) -> Range<usize> {
    let line = line_near(text, span, reach);
    let floor = text.ceil_char_boundary(line.start.saturating_sub(reach));
    let below = text[line.end..text.floor_char_boundary(line.end + reach)].trim_end();
    let first = below.len() - below.trim_start().len();
    let start = text[floor..line.start].rfind("\n\n").map_or(floor, |at| floor + at);
    start..line.end + below[first..].find("\n\n").map_or(below.len(), |at| first + at)
}
