//! The one map from a text's offsets to rows on screen.

use std::ops::Range;

use ratatui::buffer::CellWidth;
use unicode_segmentation::UnicodeSegmentation;

use crate::report::plain;
use crate::text::clipped;

/// One row of wrapped text.
#[derive(Clone)]
pub struct Row {
    pub span: Range<usize>,
    /// The line that it is part of, from 0.
    pub line: usize,
    pub starts_line: bool,
}

/// As the buffer counts it, which goes by whole graphemes.
fn cells(grapheme: &str) -> usize {
    match grapheme.as_bytes() {
        [b' '..=b'~'] => 1,
        _ => plain::line(grapheme).graphemes(true).map(|part| usize::from(part.cell_width())).sum(),
    }
}

fn is_simple(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| matches!(byte, b' '..=b'~'))
}

/// The columns that the text takes on one row.
pub fn width(text: &str) -> usize {
    if is_simple(text.as_bytes()) { text.len() } else { text.graphemes(true).map(cells).sum() }
}

/// How many bytes of the text fit in these columns.
pub fn fit(text: &str, columns: usize) -> usize {
    if is_simple(&text.as_bytes()[..text.len().min(columns.saturating_add(1))]) {
        return text.len().min(columns);
    }
    let mut used = 0;
    let overflows = |&(_, grapheme): &(usize, &str)| {
        used += cells(grapheme);
        used > columns
    };
    text.grapheme_indices(true).find(overflows).map_or(text.len(), |(at, _)| at)
}

/// Whether it has characters that join into one, beyond a letter and its accents.
pub fn has_clusters(text: &str) -> bool {
    !text.is_ascii() && text.graphemes(true).any(|grapheme| grapheme.chars().skip(1).any(|c| c >= '\u{900}'))
}

/// The text within these columns, ending in an ellipsis if it is cut.
pub fn shortened(text: &str, columns: usize) -> String {
    if fit(text, columns) == text.len() {
        return text.to_owned();
    }
    format!("{}…", &text[..fit(text, columns.saturating_sub(1))])
}

/// The same for a text of any length and any number of lines.
pub fn sample(text: &str, columns: usize) -> String {
    shortened(&clipped(text, columns), columns)
}

/// Breaks at spaces where it can. Every byte but the line breaks is on some row.
pub fn wrap(text: &str, columns: usize) -> Vec<Row> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for (line, whole) in text.split('\n').enumerate() {
        let mut rest = whole;
        loop {
            let taken = row_length(rest, columns);
            rows.push(Row { span: start..start + taken, line, starts_line: rest.len() == whole.len() });
            (rest, start) = (&rest[taken..], start + taken);
            if rest.is_empty() {
                break;
            }
        }
        start += 1;
    }
    rows
}

fn row_length(line: &str, columns: usize) -> usize {
    let fits = fit(line, columns);
    let (head, tail) = line.split_at(fits);
    match (tail.graphemes(true).next(), head.rfind(' ')) {
        (None, _) => fits,
        // The space at a break hangs past the edge, so that the next row starts with a word.
        (Some(" "), _) => fits + 1,
        (_, Some(space)) if !head[..space].trim_start().is_empty() => space + 1,
        (Some(wider), _) if fits == 0 => wider.len(),
        _ => fits,
    }
}

/// How far a pane is scrolled.
#[derive(Clone, Copy, Default)]
pub struct Scroll {
    pub top: usize,
    /// An offset to keep in view, whatever the pane's size.
    pub reveal: Option<usize>,
}

impl Scroll {
    /// The first row to show, given where each row starts.
    pub fn resolve<T>(self, rows: &[T], start_of: impl Fn(&T) -> usize, height: usize) -> usize {
        let wanted = self.reveal.map(|offset| rows.partition_point(|row| start_of(row) <= offset).saturating_sub(1));
        // A row at the very foot would show without the rest of its sentence.
        let in_view = self.top..self.top + height - height / 5;
        let top = wanted.filter(|row| !in_view.contains(row)).map_or(self.top, |row| row.saturating_sub(height / 3));
        top.min(rows.len().saturating_sub(height))
    }
}

#[cfg(test)]
mod tests {
    use super::{Scroll, wrap};

    fn rows(text: &str, columns: usize) -> Vec<&str> {
        wrap(text, columns).into_iter().map(|row| &text[row.span]).collect()
    }

    #[test]
    fn wraps_at_spaces_and_splits_only_words_that_cannot_fit() {
        assert_eq!(rows("vence em 13/10\n\npago", 8), ["vence em ", "13/10", "", "pago"]);
        assert_eq!(rows("0012345-67.2026", 6), ["001234", "5-67.2", "026"]);
        assert_eq!(rows("日本語", 4), ["日本", "語"]);
        assert_eq!(rows("ﾊﾟ🇧🇷🇧🇷", 3), ["ﾊﾟ", "🇧🇷", "🇧🇷"]);
        assert_eq!(rows("日本", 0), ["日", "本"]);
    }

    #[test]
    fn a_pane_moves_only_when_the_offset_is_out_of_view() {
        let starts: Vec<usize> = (0..100).map(|row| row * 10).collect();
        let top = |reveal| Scroll { top: 20, reveal: Some(reveal) }.resolve(&starts, |&start| start, 9);
        assert_eq!([top(235), top(505), top(995), top(0)], [20, 47, 91, 0]);
    }
}
