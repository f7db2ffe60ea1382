//! How far a line of the block is about what was asked and answered.

use std::ops::Range;

use super::language::Cue;
use super::lexicon::Entry;
use super::words::{self, Stem, Wanted, Word};
use crate::text::place::{self, REACH};
use crate::text::starts::Starts;

/// The words that say what a text is about: its content words, less those that values are made of.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word> {
    Starts::new(text).filter_map(|start| words::word_unless(text, start, |entry| entry.is_stop || entry.is_anchor))
}

/// Whether a line has next to no words beside its values and the labels of a stamp.
pub(super) fn is_bare(line: &str) -> bool {
    let is_filling = |entry: &Entry| {
        entry.is_stop || entry.is_anchor || entry.has(Cue::Stamp) || entry.has(Cue::Am) || entry.has(Cue::Pm)
    };
    Starts::new(line).filter_map(|start| words::word_unless(line, start, is_filling)).nth(1).is_none()
        && !line.contains("] ")
}

/// The words around a value in a checked text, and those of the question.
pub(super) struct Topic {
    wanted: Wanted,
    /// Where the stems of the value's own sentence end, and then those of the question.
    own: usize,
    asked: usize,
}

impl Topic {
    pub fn new(question: &[Stem], text: &str, sentence: Range<usize>) -> Self {
        let stems = |span: Range<usize>| words(&text[span]).map(|word| word.stem);
        let mut wanted = Wanted::new(stems(sentence.clone()));
        let own = wanted.stems().len();
        wanted.extend(question.iter().copied().take(REACH));
        let asked = wanted.stems().len();
        let before = text.ceil_char_boundary(sentence.start.saturating_sub(REACH))..sentence.start;
        wanted.extend(stems(before).chain(stems(sentence.end..text.floor_char_boundary(sentence.end + REACH))));
        Self { wanted, own, asked }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.stems().is_empty()
    }

    /// 0 if the line around a span shares no word. Each word counts once, and more in the span's own sentence.
    pub fn score(&self, block: &str, span: Range<usize>) -> u32 {
        let line = place::line_near(block, span.clone(), REACH);
        let sentence = place::sentence(block, span);
        let (mut in_line, mut in_sentence, mut score) = (0u128, 0u128, 0);
        for (index, word) in self.wanted.find_in(&block[line.clone()]) {
            let (bit, weight) =
                (1 << (index % 128), 1 + u32::from(index < self.asked) + 2 * u32::from(index < self.own));
            score += weight * u32::from(in_line & bit == 0);
            in_line |= bit;
            if sentence.contains(&(line.start + word.start)) {
                score += weight * u32::from(in_sentence & bit == 0);
                in_sentence |= bit;
            }
        }
        // A long line shares words with anything.
        (score * 4 * REACH as u32).div_ceil((REACH / 2 + line.len()) as u32)
    }

    /// Whether any of a text is on topic.
    pub fn touches(&self, text: &str) -> bool {
        self.wanted.find_in(text).next().is_some()
    }
}
