//! Figures laid out as sections and tables, for the screen, text and Markdown to render alike.
//!
//! Texts are as the run has them. Each renderer makes them harmless in its own way.

use std::fmt;
use std::sync::Arc;

use foldhash::HashSet;

use crate::analysis::{Interval, Rate, Study, percent};
use crate::run::{AnswerId, AnswerIx, Verdict};
use crate::words::decimal;

/// Stands before a figure that rests on an estimate.
pub const ESTIMATED: char = '≈';

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// A conclusion that the run cannot support.
    Warning(String),
    Table(Table),
}

/// Every row has a cell for each header. A table of one column is a list.
#[derive(Clone, Debug)]
pub struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// The length of a bar beside the text, from 0 to 1.
    pub bar: Option<f64>,
    pub behind: Option<Behind>,
    /// What the text states, unless it is a label.
    pub figure: Option<Figure>,
    pub is_estimate: bool,
}

/// A figure as numbers, which a spreadsheet can reckon with.
#[derive(Clone, Debug)]
pub enum Figure {
    Count(usize),
    /// With how many decimals are shown.
    Decimal(f64, usize),
    Share(f64),
    Rate(Rate),
    Interval(Interval),
    Text(String),
}

/// Tells, of an answer in the selection, whether a figure counts it.
pub type Pick = Arc<dyn Fn(&Study, AnswerIx) -> bool + Send + Sync>;

/// The answers that a figure counts.
#[derive(Clone)]
pub struct Behind {
    pub label: String,
    pub pick: Pick,
}

impl Section {
    pub fn new(title: impl Into<String>, parts: impl IntoIterator<Item = Part>) -> Self {
        Self { title: title.into(), parts: parts.into_iter().collect() }
    }
}

impl Part {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// A table, unless it has no rows.
    pub fn table(headers: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Option<Self> {
        let mut rows = rows.into_iter();
        Table::of(headers, &mut || rows.next()).map(Self::Table)
    }
}

impl Table {
    /// Not generic, since each of many callers has rows of its own type.
    fn of(headers: &[&str], next_row: &mut dyn FnMut() -> Option<Vec<Cell>>) -> Option<Self> {
        let rows = Vec::from_iter(std::iter::from_fn(next_row));
        (!rows.is_empty()).then(|| Self { headers: headers.iter().map(|&header| header.to_owned()).collect(), rows })
    }

    /// Whether the column holds figures, which align to the right.
    pub fn has_figures(&self, column: usize) -> bool {
        self.column(column).any(Cell::is_figure)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }
}

impl Cell {
    pub fn label(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    /// A figure from which no answers open.
    pub fn number(figure: impl Into<Figure>) -> Self {
        let figure = figure.into();
        Self { text: figure.text(), figure: Some(figure), ..Self::default() }
    }

    pub fn figure(figure: impl Into<Figure>, behind: Behind) -> Self {
        Self { behind: Some(behind), ..Self::number(figure) }
    }

    pub fn with_bar(self, share: Option<f64>) -> Self {
        Self { bar: share, ..self }
    }

    /// Marks the figure if it rests on any estimate.
    pub fn with_estimates(mut self, estimates: usize) -> Self {
        if estimates > 0 {
            self.text.insert(0, ESTIMATED);
            self.is_estimate = true;
        }
        self
    }

    pub fn is_figure(&self) -> bool {
        self.figure.is_some()
    }
}

impl Figure {
    fn text(&self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Decimal(number, decimals) => decimal(format_args!("{number:.decimals$}")),
            Self::Share(share) => percent(*share),
            // Padded, so that the percentages of a column line up.
            Self::Rate(rate) => format!("{rate} {:>6}", rate.percent()),
            Self::Interval(interval) => interval.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl From<usize> for Figure {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<Rate> for Figure {
    fn from(rate: Rate) -> Self {
        Self::Rate(rate)
    }
}

impl From<Interval> for Figure {
    fn from(interval: Interval) -> Self {
        Self::Interval(interval)
    }
}

impl From<String> for Figure {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Behind {
    pub fn new(label: impl Into<String>, pick: impl Fn(&Study, AnswerIx) -> bool + Send + Sync + 'static) -> Self {
        Self { label: label.into(), pick: Arc::new(pick) }
    }

    /// These answers, wherever a reload moves them.
    pub fn among(label: impl Into<String>, ids: impl IntoIterator<Item = AnswerId>) -> Self {
        let ids: HashSet<AnswerId> = ids.into_iter().collect();
        Self::new(label, move |study, ix| ids.contains(&study.run()[ix].id))
    }

    /// The answers that are behind both.
    pub fn and(&self, other: &Self) -> Self {
        let (first, second) = (self.pick.clone(), other.pick.clone());
        Self::new(format!("{}, {}", self.label, other.label), move |study, ix| first(study, ix) && second(study, ix))
    }
}

impl fmt::Debug for Behind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Behind").field(&self.label).finish()
    }
}

/// A bar of up to `width` columns. Any share above nothing shows, and bars on neighbouring rows do not touch.
pub fn bar(share: f64, width: usize) -> String {
    let columns = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
    if columns == 0 && share > 0.0 { "▏".to_owned() } else { "▆".repeat(columns) }
}

pub fn verdict_sign(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Right) => "✓",
        Some(Verdict::Partial) => "~",
        Some(Verdict::Wrong) => "✗",
        None => "?",
    }
}
