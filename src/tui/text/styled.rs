//! A text and the styles laid over it.

use std::ops::Range;

use crate::tui::action::Action;
use crate::tui::theme::Role;

/// A style over a range of bytes. Where two overlap, the later one shows.
#[derive(Clone, Debug)]
pub struct Paint {
    pub span: Range<usize>,
    pub role: Role,
    /// What a click on it does.
    pub click: Option<Action>,
}

impl Paint {
    pub fn new(span: Range<usize>, role: Role) -> Self {
        Self { span, role, click: None }
    }

    pub fn all(spans: &[Range<usize>], role: Role) -> impl Iterator<Item = Self> {
        spans.iter().map(move |span| Self::new(span.clone(), role))
    }
}

/// The text is kept as the run has it, and made harmless only as it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Styled {
    pub text: String,
    pub paints: Vec<Paint>,
}

impl Styled {
    pub fn of(text: impl AsRef<str>, role: Role) -> Self {
        let mut styled = Self::default();
        styled.push(text, role);
        styled
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        super::width(&self.text)
    }

    pub fn push(&mut self, text: impl AsRef<str>, role: Role) -> &mut Self {
        let start = self.text.len();
        self.text.push_str(text.as_ref());
        if role != Role::Plain {
            self.paints.push(Paint::new(start..self.text.len(), role));
        }
        self
    }

    pub fn plain(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.push(text, Role::Plain)
    }

    pub fn button(&mut self, text: impl AsRef<str>, role: Role, action: Action) -> &mut Self {
        let start = self.text.len();
        self.text.push_str(text.as_ref());
        self.paints.push(Paint { span: start..self.text.len(), role, click: Some(action) });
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
        if self.is_empty() { self } else { self.push(separator, Role::Muted) }
    }

    pub fn line(&mut self) -> &mut Self {
        self.then("\n")
    }

    /// Adds a text on a line of its own, unless it is empty.
    pub fn add_line(&mut self, other: Self) -> &mut Self {
        if other.is_empty() { self } else { self.line().append(other) }
    }

    pub fn heading(&mut self, title: &str) -> &mut Self {
        self.then("\n\n").push(title, Role::Accent)
    }
}
