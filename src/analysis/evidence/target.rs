//! One acceptable answer, taken apart into the items, words and values that a text is searched for.

use std::sync::OnceLock;

use super::facts::Presence;
use super::items;
use super::language::{Cue, Language, Markers};
use super::names;
use super::prose;
use super::terms::{Terms, Vocabulary};
use crate::run::Gold;
use crate::text::{self, Span, overlap};
use crate::values::words::{self, Stem, Wanted, Word};
use crate::values::{self, Found, Sources};

/// Words of the question past this many are left out, which leaves the rest of the bits to the gold.
const QUESTION_WORDS: usize = 32;

/// A longer gold is an essay: that its words turn up proves nothing.
const LONGEST_GOLD: usize = 2000;

#[derive(Debug)]
pub struct Target<'a> {
    pub question: &'a str,
    pub text: &'a str,
    /// Where `text` starts in [`Gold::text`].
    pub offset: usize,
    pub language: Language,
    /// The yes or no with which it opens, and where that ends.
    pub polarity: Option<(bool, usize)>,
    /// It says itself that the answer is not known.
    pub declines: bool,
    /// It denies something, beyond an opening no.
    pub is_negative: bool,
    pub items: Vec<Item>,
    /// The values that it adds to the question.
    pub values: Vec<Found>,
    /// The words that it adds to the question.
    pub own: Terms,
    /// The words of the question.
    pub topic: Terms,
    /// Those of either that are names.
    pub names: Terms,
    /// It adds nothing to the question, as when it picks one of two. Its words and values then count all the same.
    pub is_echo: bool,
    /// Its words that may do something to each other, once an answer has needed them.
    pub parties: OnceLock<Vec<Span>>,
    wanted: Wanted,
    /// The term of each wanted stem.
    terms: Vec<u8>,
    /// The word that each was cut from.
    words: Vec<&'a str>,
    /// Names that look like stop words, and so are matched letter for letter: "EU", "Will", the B of "plan B".
    literals: Vec<(&'a str, Terms)>,
}

/// One of the things that a gold lists.
#[derive(Debug)]
pub struct Item {
    pub span: Span,
    pub words: Terms,
    /// Positions in [`Target::values`].
    pub values: Span,
}

impl Item {
    pub fn size(&self) -> u32 {
        self.words.count_ones() + self.values.len() as u32
    }

    /// How much of the item is there, given the words that a text has and how many of the item's values.
    pub fn presence(&self, words: Terms, values: usize) -> Presence {
        let (all, found) = (self.words.count_ones(), (self.words & words).count_ones());
        if values == self.values.len() && all - found <= all / 4 {
            Presence::Present
        } else if (found + values as u32) * 3 >= self.size() {
            Presence::Partly
        } else {
            Presence::Absent
        }
    }
}

/// A target for each answer that the gold accepts.
pub fn targets<'a>(question: &'a str, gold: &'a Gold) -> Vec<Target<'a>> {
    let (mut targets, mut offset) = (Vec::new(), 0);
    for text in gold.alternatives() {
        let accepted = items::accepted(text).into_iter();
        targets.extend(accepted.map(|span| Target::new(question, &text[span.clone()], offset + span.start)));
        offset += text.len() + 1;
    }
    targets
}

impl<'a> Target<'a> {
    pub fn new(question: &'a str, text: &'a str, offset: usize) -> Self {
        let language = Markers::of(question).plus(Markers::of(text)).language();
        let mut vocabulary = Vocabulary::default();
        let asked = words::content(question).filter(|word| !language.is_light(word.stem)).take(QUESTION_WORDS);
        let (mut topic, mut names) = (0, 0);
        for word in asked {
            let term = vocabulary.add(&word, question, language).unwrap_or_default();
            topic |= term;
            names |= if names::is_name(question, &word.span) { term } else { 0 };
        }
        let polarity = prose::opening_polarity(text);
        let mut target = Self {
            question,
            text,
            offset,
            language,
            polarity,
            declines: polarity.is_none() && Cue::Decline.phrases().occur_in(text),
            is_negative: prose::negations(&text[polarity.map_or(0, |(_, end)| end)..], language).next().is_some(),
            items: Vec::new(),
            values: Vec::new(),
            own: 0,
            names,
            topic,
            is_echo: false,
            parties: OnceLock::new(),
            wanted: Wanted::default(),
            terms: Vec::new(),
            words: Vec::new(),
            literals: Vec::new(),
        };
        if text.len() <= LONGEST_GOLD {
            let found = values::find(text);
            let mut fits = target.read_items(&found, &mut vocabulary);
            if fits.is_some() && target.items.is_empty() && target.polarity.is_none() {
                target.is_echo = true;
                fits = target.read_items(&found, &mut vocabulary);
            }
            if fits.is_none() {
                (target.items, target.values, target.own, target.names, target.literals) = Default::default();
            }
        }
        target.topic &= !target.own;
        Self { wanted: Wanted::new(vocabulary.stems), terms: vocabulary.terms, words: vocabulary.words, ..target }
    }

    /// `None` when the gold has more words than there are bits.
    fn read_items(&mut self, found: &[Found], vocabulary: &mut Vocabulary<'a>) -> Option<()> {
        let (text, language) = (self.text, self.language);
        let spans: Vec<Span> = found.iter().map(Found::span).collect();
        let from = self.polarity.map_or(0, |(_, end)| end);
        let list = items::list(text, from, &spans, self.question, language);
        let is_aside = |span: &Span| list.asides.iter().any(|aside| text::covers(aside, span));
        let asked = if found.is_empty() || self.is_echo { Vec::new() } else { values::find(self.question) };
        let words: Vec<Word> = words::content(text)
            .filter(|word| !is_aside(&word.span) && !spans.iter().any(|value| overlap(value, &word.span)))
            .filter(|word| self.is_echo || !vocabulary.has(word, text, self.topic))
            .collect();
        let is_name = |word: &Word| names::is_name(text, &word.span);
        for (position, span) in list.items.iter().enumerate() {
            let first_value = self.values.len();
            let is_own = |value: &&Found| !is_aside(&value.span()) && !asked.iter().any(|given| given.states(value));
            self.values.extend(found.iter().filter(|value| text::covers(span, &value.span())).filter(is_own).cloned());
            let mut item = Item { span: span.clone(), words: 0, values: first_value..self.values.len() };
            let inside = || words.iter().filter(|word| text::covers(span, &word.span));
            let tells = |word: &Word| !language.is_light(word.stem) || is_name(word);
            // Light words count where they are all that an item has, unless it is a preamble: "Currently, in Lyon".
            let is_preamble = position == 0 && list.items.len() > 1;
            let is_all_light = item.values.is_empty() && !is_preamble && !inside().any(tells);
            let mut last: Option<(Terms, usize)> = None;
            for word in inside().filter(|word| is_all_light || tells(word)) {
                // Of "a walk or hike", either will do.
                if let Some((term, end)) = last
                    && prose::is_or(&text[end..word.span.start], language)
                {
                    vocabulary.add_to(term, word, text, language);
                }
                let term = vocabulary.add(word, text, language)?;
                last = Some((term, word.span.end));
                item.words |= term;
                self.names |= if is_name(word) { term } else { 0 };
            }
            let is_plain = |name: &Span| !is_aside(name) && !spans.iter().any(|value| overlap(value, name));
            for name in names::hidden(text, span).filter(is_plain).map(|name| &text[name]) {
                if names::occurrences(self.question, name).next().is_none() {
                    let term = vocabulary.next_term()?;
                    self.literals.push((name, term));
                    item.words |= term;
                    self.names |= term;
                }
            }
            if item.size() > 0 {
                self.own |= item.words;
                self.items.push(item);
            }
        }
        Some(())
    }

    /// Each of the gold's and the question's words in a text, mostly in order.
    pub fn find_in(&self, text: &str) -> impl Iterator<Item = (Terms, Span)> {
        let literals = self.literals.iter();
        let literals = literals.flat_map(|&(name, term)| names::occurrences(text, name).map(move |span| (term, span)));
        let found =
            self.wanted.find_in(text).filter(|(index, span)| names::may_be(self.words[*index], &text[span.clone()]));
        found.map(|(index, span)| (1 << self.terms[index], span)).chain(literals)
    }

    /// Whether its items are things of one kind, each of which is needed, and not the clauses of a sentence.
    pub fn is_a_list(&self) -> bool {
        self.items.iter().all(|item| item.size() <= 3)
            && (self.items.len() > 2 || !self.text.contains(',') || self.names & self.own == 0)
    }

    /// Whether any of these words has no stem to be looked up by.
    pub fn has_literal(&self, terms: Terms) -> bool {
        self.literals.iter().any(|(_, term)| terms & term != 0)
    }

    pub fn has_literal_in(&self, text: &str) -> bool {
        self.literals.iter().any(|(name, _)| names::occurrences(text, name).next().is_some())
    }

    /// Which of the gold's and the question's words a text has.
    pub fn terms_in(&self, text: &str) -> Terms {
        self.find_in(text).fold(0, |all, (term, _)| all | term)
    }

    /// Where a text has the gold's own words.
    pub fn own_words_in(&self, text: &str) -> impl Iterator<Item = Span> {
        self.find_in(text).filter(|(term, _)| term & self.own != 0).map(|(_, span)| span)
    }

    /// The stems that count as one of these words.
    pub fn stems_of(&self, terms: Terms) -> impl Iterator<Item = Stem> {
        let stems = self.wanted.stems().iter().zip(&self.terms);
        stems.filter(move |&(_, &term)| terms & 1 << term != 0).map(|(&stem, _)| stem)
    }

    /// Whether the gold has a value that is spelled like this, or implies it.
    pub fn backs(&self, spelling: &str) -> bool {
        !self.values.is_empty() && {
            let checked = Sources::new().block(self.text).check_quickly(spelling);
            !checked.is_empty() && checked.iter().all(|value| value.support().is_backed())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own_words<'a>(question: &str, gold: &'a str) -> Vec<&'a str> {
        Target::new(question, gold, 0).own_words_in(gold).map(|span| &gold[span]).collect()
    }

    #[test]
    fn the_words_of_the_question_and_those_that_only_frame_are_not_the_golds_own() {
        assert_eq!(own_words("What is the name of my dog?", "Your dog is really named Biscuit."), ["Biscuit"]);
        assert_eq!(own_words("Onde mora a Ana?", "A Ana atualmente vive em Recife"), ["Recife"]);
        assert_eq!(own_words("How far is it?", "A long walk (via the bridge)"), ["walk"]);
    }

    #[test]
    fn a_light_word_counts_in_a_name_or_alone() {
        assert_eq!(own_words("Where is it?", "In New Delhi"), ["New", "Delhi"]);
        assert_eq!(own_words("How was it?", "great"), ["great"]);
    }

    #[test]
    fn a_gold_that_picks_from_the_question_is_an_echo() {
        let target = Target::new("Which is older, Lyon or Turin?", "Turin", 0);
        assert!(target.is_echo && target.items.len() == 1);
    }

    #[test]
    fn an_essay_has_no_items() {
        let words = (b'a'..=b'z').flat_map(|a| (b'f'..=b'm').map(move |b| format!("q{}{}k ", a as char, b as char)));
        assert!(Target::new("What happened?", &words.collect::<String>(), 0).items.is_empty());
    }
}
