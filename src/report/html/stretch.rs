//! A part of a folded block, ready to be drawn.

use super::fold::{self, Part, State};
use super::marked::{Mark, Marked};
use crate::report::story::Words;

pub struct Stretch<'a> {
    pub state: State,
    pub label: String,
    pub rows: Vec<Line<'a>>,
}

pub struct Line<'a> {
    /// `None` where a long line goes on.
    pub number: Option<usize>,
    pub holds_gold: bool,
    pub text: Marked<'a>,
}

impl<'a> Stretch<'a> {
    pub fn new(part: &Part, text: &'a str, marks: &[Mark], gold_lines: &[usize], words: &Words) -> Self {
        let (first, last) = (&part.rows[0], &part.rows[part.rows.len() - 1]);
        let label = match (first.line == last.line, first.starts_line && last.ends_line) {
            (true, true) => words.page.line,
            (true, false) => words.page.part_of_line,
            (false, _) => words.page.lines,
        };
        let line = |row: &fold::Row| Line {
            number: (row.starts_line || row == first).then_some(row.line),
            holds_gold: gold_lines.contains(&(row.line - 1)),
            text: Marked::new(text, row.span.clone(), marks),
        };
        let rows = part.rows.iter().filter(|_| part.state != State::LeftOut).map(line).collect();
        Self { state: part.state, label: words.say(label).k(first.line).n(last.line).to_string(), rows }
    }
}
