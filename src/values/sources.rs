//! What a text is checked against.

use std::cell::OnceCell;

use jiff::civil::Date as Day;

use super::check::{Check, Combination, Dated, Detail, Single};
use super::found::{Found, find};
use super::index::{Index, Slot};
use super::words::Stem;
use super::{Value, grammar, topic};

/// What an agent had to go on, and the gold: everything that a text's values are checked against.
#[derive(Debug, Default)]
pub struct Sources<'a> {
    pub(super) block: Option<Source<'a>>,
    pub(super) question: Source<'a>,
    pub(super) earlier_turns: Several<'a>,
    pub(super) golds: Several<'a>,
    pub(super) chunk_starts: &'a [usize],
    pub(super) asked_on: Option<Day>,
    question_topic: OnceCell<Vec<Stem>>,
}

impl<'a> Sources<'a> {
    /// No block, no question and no gold: every value is [`Support::Unknown`](super::Support::Unknown).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the block of context. An empty one backs nothing, which is not the same as having none.
    #[must_use]
    pub fn block(self, block: &'a str) -> Self {
        Self { block: Some(Source::new(block)), ..self }
    }

    /// Sets the ascending byte offsets at which the block's chunks start, if it is a list of chunks joined by `\n`.
    #[must_use]
    pub fn chunk_starts(self, chunk_starts: &'a [usize]) -> Self {
        Self { chunk_starts, block: self.block.map(Source::unread), ..self }
    }

    /// Sets the question.
    #[must_use]
    pub fn question(self, question: &'a str) -> Self {
        Self { question: Source::new(question), question_topic: OnceCell::new(), ..self }
    }

    /// Adds an earlier turn, which backs a value as the question does.
    #[must_use]
    pub fn earlier_turn(mut self, turn: &'a str) -> Self {
        self.earlier_turns.push(turn);
        self
    }

    /// Adds an acceptable answer.
    #[must_use]
    pub fn gold(mut self, gold: &'a str) -> Self {
        self.golds.push(gold);
        self
    }

    /// Sets when the question was asked, in any usual spelling of a date or timestamp. Without it, "tomorrow" in a
    /// checked text names no day: the clock is never read.
    #[must_use]
    pub fn asked_at(self, asked_at: &str) -> Self {
        let iso = asked_at.get(..10).and_then(|day| day.parse().ok());
        let written = || find(asked_at).iter().find_map(|found| found.date().filter(|_| found.also.is_none())?.full());
        let (block, question) = (self.block.map(Source::unread), self.question.unread());
        Self { asked_on: iso.or_else(written), block, question, ..self }
    }

    pub(super) fn question_topic(&self) -> &[Stem] {
        self.question_topic.get_or_init(|| topic::words(self.question.text).map(|word| word.stem).collect())
    }

    /// The values of `text` in order, each with its support.
    ///
    /// The sources are read once, when first needed, so check all the answers to a question with the same `Sources`.
    pub fn check(&self, text: &str) -> Vec<Value> {
        Check::new(self, text, Detail::Full).values()
    }

    /// As [`Self::check`], but with only the best evidence, no working and no nearest miss.
    pub(crate) fn check_quickly(&self, text: &str) -> Vec<Value> {
        Check::new(self, text, Detail::Quick).values()
    }
}

/// A text that can back values. Each thing that is known of it is worked out when first needed.
#[derive(Debug, Default)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    values: OnceCell<Index<Found>>,
    pub calendar: OnceCell<Index<Dated>>,
    pub singles: OnceCell<Vec<Single>>,
    pub combinations: OnceCell<Index<Combination>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Forgets what was worked out.
    pub fn unread(self) -> Self {
        Self::new(self.text)
    }

    pub fn values(&self) -> &Index<Found> {
        self.values.get_or_init(|| Index::of_values(grammar::parse(self.text)))
    }

    /// The values that state `sought`. One may come twice.
    pub fn stating(&self, sought: &Found) -> impl Iterator<Item = &Found> {
        self.values().stating(sought)
    }

    pub fn spelling(&self, found: &Found) -> &'a str {
        &self.text[found.span()]
    }
}

/// Texts that are only asked whether any of them has a value, and so are looked up as one.
#[derive(Debug, Default)]
pub(super) struct Several<'a> {
    texts: Vec<&'a str>,
    values: OnceCell<Index<Found>>,
}

impl<'a> Several<'a> {
    pub fn push(&mut self, text: &'a str) {
        self.texts.push(text);
        self.values.take();
    }

    pub fn values(&self) -> &Index<Found> {
        self.values.get_or_init(|| Index::of_values(self.texts.iter().flat_map(|text| grammar::parse(text)).collect()))
    }
}

impl Index<Found> {
    fn of_values(values: Vec<Found>) -> Self {
        let slots =
            |found: &Found| [Some(found.meaning), found.also].into_iter().flatten().flat_map(|it| Slot::all_of(&it));
        Self::new(values, |found| slots(found).flatten(), |found| (found.meaning, found.also))
    }

    pub fn stating(&self, sought: &Found) -> impl Iterator<Item = &Found> {
        let near = sought.readings().flat_map(|reading| self.get(|| Slot::stating(reading)));
        near.filter(|found| found.states(sought))
    }

    pub fn states(&self, sought: &Found) -> bool {
        self.stating(sought).next().is_some()
    }
}
