//! What a check gives back.

use std::ops::Range;

use super::Found;

/// What sort of thing a value is. Kinds stay apart: a count is never backed by a piece of a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A full or partial date, a weekday, or a relative date such as "yesterday".
    Date,
    /// A time of day.
    Time,
    /// A sum of money.
    Amount,
    /// A percentage.
    Percent,
    /// A count, an ordinal, or a quantity with a unit.
    Number,
    /// An identifier, such as an order, phone or flight number.
    Code,
}

impl Kind {
    /// The name used in JSON: `date`, `time`, `amount`, `percent`, `number` or `code`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Time => "time",
            Self::Amount => "amount",
            Self::Percent => "percent",
            Self::Number => "number",
            Self::Code => "code",
        }
    }
}

/// Where a value comes from. The first that fits is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Support {
    /// It is in the block, in any spelling.
    Block,
    /// It was worked out from the block; see [`Value::working`].
    Derived,
    /// The asker said it, in the question or an earlier turn.
    Question,
    /// It is only in the gold: true, but the block did not deliver it.
    Gold,
    /// It is nowhere.
    None,
    /// It cannot be checked, because no block was stored.
    Unknown,
}

impl Support {
    /// The name used in JSON: `block`, `derived`, `question`, `gold`, `none` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "block",
            Self::Derived => "derived",
            Self::Question => "question",
            Self::Gold => "gold",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }

    /// Whether the value has an origin in what the agent read.
    pub fn is_backed(self) -> bool {
        matches!(self, Self::Block | Self::Derived | Self::Question)
    }

    /// Whether the value was checked and has no such origin. [`Support::Unknown`] is neither backed nor unbacked.
    pub fn is_unbacked(self) -> bool {
        matches!(self, Self::Gold | Self::None)
    }
}

/// A value in a checked text, with what backs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub(super) found: Found,
    pub(super) support: Support,
    pub(super) weak: bool,
    pub(super) evidence: Vec<Range<usize>>,
    pub(super) working: Option<String>,
    pub(super) nearest_miss: Option<Range<usize>>,
}

impl Value {
    pub(super) fn new(found: Found, support: Support) -> Self {
        Self { found, support, weak: false, evidence: Vec::new(), working: None, nearest_miss: None }
    }

    /// Where the value stands in the checked text.
    pub fn span(&self) -> Range<usize> {
        self.found.span()
    }

    /// What sort of value it is.
    pub fn kind(&self) -> Kind {
        self.found.kind()
    }

    /// Where the value comes from.
    pub fn support(&self) -> Support {
        self.support
    }

    /// Whether it is a count, month or year found only on lines that share no topic with the question or the
    /// checked text. Such a value is backed, but may well be so by chance.
    pub fn is_weak(&self) -> bool {
        self.weak
    }

    /// The places in the block that back the value, best line first. For a derived value, the places that it was
    /// worked out from. Empty unless the support is [`Support::Block`] or [`Support::Derived`].
    pub fn evidence(&self) -> &[Range<usize>] {
        &self.evidence
    }

    /// How a derived value was worked out, such as `"yesterday" on a line stamped 2023-05-08`.
    pub fn working(&self) -> Option<&str> {
        self.working.as_deref()
    }

    /// For an unbacked value, the place in the block of the value that comes closest, if any is close.
    pub fn nearest_miss(&self) -> Option<Range<usize>> {
        self.nearest_miss.clone()
    }

    /// Whether a better origin is still worth looking for.
    pub(super) fn is_open(&self) -> bool {
        self.support.is_unbacked() || self.weak
    }

    /// The value as it was read, without its support.
    pub(crate) fn found(&self) -> &Found {
        &self.found
    }

    /// See [`Found::is_unanchored`].
    pub(crate) fn is_unanchored(&self) -> bool {
        self.found.is_unanchored()
    }
}
