//! A block folded to the lines that matter.

use std::ops::Range;

/// A line longer than this is cut into rows, so that the part that matters can be shown without the rest.
const ROW_BYTES: usize = 320;
/// Up to this size, a block is shown whole.
const SHORT_ROWS: usize = 6;
const SHORT_BYTES: usize = 500;
/// What is shown of a block in which nothing stands out.
const OPENING_ROWS: usize = 3;

/// A line of the block, or a part of a long one.
#[derive(Clone, PartialEq)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub span: Range<usize>,
    pub starts_line: bool,
    pub ends_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Shown,
    Folded,
    /// Not in the page at all.
    LeftOut,
}

/// Neighbouring rows in the same state; never none.
pub struct Part {
    pub state: State,
    pub rows: Vec<Row>,
}

/// Shows the rows that hold one of the `offsets`, and keeps up to `allowance` bytes of the others in folds.
pub fn fold(text: &str, offsets: &[usize], mut allowance: usize) -> Vec<Part> {
    let rows = rows(text);
    let is_short = rows.len() <= SHORT_ROWS && text.len() <= SHORT_BYTES;
    let mut shown = Vec::from_iter((0..rows.len()).map(|n| is_short || (offsets.is_empty() && n < OPENING_ROWS)));
    for &offset in offsets {
        shown[rows.partition_point(|row| row.span.start <= offset).saturating_sub(1)] = true;
    }
    let rows = Vec::from_iter(shown.into_iter().zip(rows));
    let part = |run: &[(bool, Row)]| {
        // Each row costs its markup too.
        let bytes: usize = run.iter().map(|(_, row)| row.span.len() + 20).sum();
        // A fold takes as much room as the one short line that it would hide.
        let state = if run[0].0 || (run.len() == 1 && bytes < 90) {
            State::Shown
        } else if let Some(left) = allowance.checked_sub(bytes) {
            allowance = left;
            State::Folded
        } else {
            State::LeftOut
        };
        Part { state, rows: run.iter().map(|(_, row)| row.clone()).collect() }
    };
    rows.chunk_by(|a, b| a.0 == b.0).map(part).collect()
}

fn rows(text: &str) -> Vec<Row> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for (index, line) in text.split('\n').enumerate() {
        let (line_start, line_end) = (start, start + line.len());
        loop {
            let end = start + row_length(&text[start..line_end]);
            let (starts_line, ends_line) = (start == line_start, end == line_end);
            rows.push(Row { line: index + 1, span: start..end, starts_line, ends_line });
            start = end;
            if ends_line {
                break;
            }
        }
        start += 1;
    }
    rows
}

/// A row ends after a sentence if it can, and else after a word.
fn row_length(rest: &str) -> usize {
    if rest.len() <= ROW_BYTES {
        return rest.len();
    }
    let head = &rest[..rest.floor_char_boundary(ROW_BYTES)];
    let after = |gap: &str| head.rfind(gap).map(|at| at + gap.len()).filter(|&end| end > ROW_BYTES / 3);
    after(". ").or_else(|| after(" ")).unwrap_or(head.len())
}

#[cfg(test)]
mod tests {
    use super::State::{Folded, LeftOut, Shown};
    use super::{State, fold};

    fn outline(text: &str, offsets: &[usize], allowance: usize) -> Vec<(State, usize)> {
        fold(text, offsets, allowance).iter().map(|part| (part.state, part.rows.len())).collect()
    }

    #[test]
    fn only_the_lines_that_matter_stay_open() {
        let text = "123456789\n".repeat(19) + "123456789";
        assert_eq!(outline(&text, &[105], 1000), [(Folded, 10), (Shown, 1), (Folded, 9)]);
        assert_eq!(outline(&text, &[105], 300), [(Folded, 10), (Shown, 1), (LeftOut, 9)]);
        assert_eq!(outline(&text, &[], 1000), [(Shown, 3), (Folded, 17)]);
        assert_eq!(outline("a\nb\nc", &[0], 0), [(Shown, 3)]);
    }

    #[test]
    fn a_long_line_is_folded_within_itself_and_loses_nothing() {
        for text in ["Uma frase comprida. ".repeat(200), "語".repeat(2000)] {
            let parts = fold(&text, &[2001], usize::MAX);
            assert_eq!(parts.iter().map(|part| part.state).collect::<Vec<_>>(), [Folded, Shown, Folded]);
            let rows = parts.iter().flat_map(|part| &part.rows);
            assert_eq!(rows.map(|row| &text[row.span.clone()]).collect::<String>(), text);
        }
    }
}
