//! Lines and byte offsets of a text. Lines count from 0.

use std::ops::Range;

/// The line that holds this offset.
pub fn line_of(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

/// The offset at which this line starts; the text's length if it has no such line.
pub fn line_start(text: &str, line: usize) -> usize {
    let after_break = |n| memchr::memchr_iter(b'\n', text.as_bytes()).nth(n).map_or(text.len(), |at| at + 1);
    line.checked_sub(1).map_or(0, after_break)
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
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
