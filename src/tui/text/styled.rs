//! A text and the styles laid over it.

use std::ops::Range;

use crate::tui::action::Action;
use crate::tui::theme::Ink;

/// A style over a range of bytes. Where two overlap, the later one shows.
#[derive(Clone)]
pub struct Paint {
    pub span: Range<usize>,
    pub ink: Ink,
    /// What a click on it does.
    pub click: Option<Action>,
}

impl Paint {
    pub fn new(span: Range<usize>, ink: Ink) -> Self {
        Self { span, ink, click: None }
    }

    pub fn all(spans: &[Range<usize>], ink: Ink) -> impl Iterator<Item = Self> {
        spans.iter().map(move |span| Self::new(span.clone(), ink))
    }
}

/// The text is kept as the run has it, and made harmless only as it is drawn.
#[derive(Clone, Default)]
pub struct Styled {
    pub text: String,
    pub paints: Vec<Paint>,
}

impl Styled {
    pub fn of(text: impl AsRef<str>, ink: Ink) -> Self {
        let mut styled = Self::default();
        styled.push(text, ink);
        styled
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        super::width(&self.text)
    }

    pub fn push(&mut self, text: impl AsRef<str>, ink: Ink) -> &mut Self {
        self.add(text.as_ref(), ink, None)
    }

    pub fn plain(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.push(text, Ink::Plain)
    }

    pub fn button(&mut self, text: impl AsRef<str>, ink: Ink, action: Action) -> &mut Self {
        self.add(text.as_ref(), ink, Some(action))
    }

    // Not inlined, as the screens call it in hundreds of places.
    #[inline(never)]
    fn add(&mut self, text: &str, ink: Ink, click: Option<Action>) -> &mut Self {
        let start = self.text.len();
        self.text.push_str(text);
        if ink != Ink::Plain || click.is_some() {
            self.paints.push(Paint { span: start..self.text.len(), ink, click });
        }
        self
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        let shift = self.text.len();
        self.text.push_str(&other.text);
        let moved = |paint: Paint| Paint { span: paint.span.start + shift..paint.span.end + shift, ..paint };
        self.paints.extend(other.paints.into_iter().map(moved));
        self
    }

    /// Adds a separator, unless there is nothing yet to separate.
    pub fn then(&mut self, separator: &str) -> &mut Self {
        if self.is_empty() { self } else { self.push(separator, Ink::Muted) }
    }

    pub fn line(&mut self) -> &mut Self {
        self.then("\n")
    }

    /// Adds a text on a line of its own, unless it is empty.
    pub fn add_line(&mut self, other: Self) -> &mut Self {
        if other.is_empty() { self } else { self.line().append(other) }
    }

    /// Adds spaces up to this width.
    pub fn pad(&mut self, columns: usize) -> &mut Self {
        self.plain(" ".repeat(columns.saturating_sub(self.width())))
    }

    /// Marks all of it as chosen, over this width at least.
    pub fn select(&mut self, columns: usize) {
        let end = self.pad(columns).text.len();
        self.paints.push(Paint::new(0..end, Ink::Selected));
    }

    /// One stretch of a text, with the styles that lie on it.
    pub fn part(text: &str, span: Range<usize>, paints: &[Paint]) -> Self {
        let within = |at: usize| at.clamp(span.start, span.end) - span.start;
        let paints = paints.iter().map(|paint| Paint::new(within(paint.span.start)..within(paint.span.end), paint.ink));
        Self { paints: paints.filter(|paint| !paint.span.is_empty()).collect(), text: text[span].to_owned() }
    }

    pub fn heading(&mut self, title: &str) -> &mut Self {
        self.then("\n\n").push(title, Ink::Accent)
    }
}
