//! A value as it stands in a text.

use std::ops::Range;

use super::Kind;
use super::starts::Starts;

/// A value in a text, before anything is known of its support.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found {
    span: Range<usize>,
    number: u64,
}

/// Equal for values of the same meaning, however they are spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Found {
    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub(crate) fn kind(&self) -> Kind {
        Kind::Number
    }

    /// Whether this value says all that `other` does: it means the same, or is more precise.
    pub(crate) fn states(&self, other: &Self) -> bool {
        self.number == other.number
    }

    /// Whether it is a relative date with nothing to count from, such as "next month".
    pub(crate) fn is_unanchored(&self) -> bool {
        false
    }

    pub(crate) fn key(&self) -> Key {
        Key(self.number)
    }
}

/// The values of a text, in order. Their spans never overlap.
pub(crate) fn find(text: &str) -> Vec<Found> {
    let number = |start: usize| {
        let span = start..start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
        Some(Found { number: text[span.clone()].parse().ok()?, span })
    };
    Starts::new(text).filter_map(number).collect()
}
