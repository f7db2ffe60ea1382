//! A block as passages, each with the words that it shares with the question and the gold.
//!
//! In a long block nearly any word turns up somewhere, so words count only where they stand together.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashSet;

use super::language::Language;
use super::target::Target;
use super::terms::{self, Terms};
use crate::text::{Span, place};
use crate::values::words::{self, Stem};

/// From this many targets, it pays to list the block's words first.
const MANY: usize = 8;

/// A line longer than this is several passages.
const LONGEST: usize = 600;

/// A passage that has this much of the question's weight is wholly on topic, however long the question.
const FULL_WEIGHT: f32 = 4.0;

/// What a word of the question weighs when it is all over the block.
const LEAST_WEIGHT: f32 = 0.5;

/// Each passage with its line, from 0: a whole line, or some sentences of a long one.
pub fn split(text: &str) -> impl Iterator<Item = (usize, Span)> {
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let lines = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
    lines.enumerate().flat_map(move |(line, mut rest)| {
        std::iter::from_fn(move || {
            let end = if rest.len() <= LONGEST { rest.end } else { cut(text, rest.start) };
            let passage = std::mem::replace(&mut rest.start, end)..end;
            (!passage.is_empty()).then_some((line, passage))
        })
    })
}

fn cut(text: &str, start: usize) -> usize {
    let limit = text.floor_char_boundary(start + LONGEST);
    let last = |test: &dyn Fn(usize) -> bool| (start + LONGEST / 3..limit).rev().find(|&at| test(at));
    let end = last(&|at| place::ends_sentence(text, at)).or_else(|| last(&|at| text.as_bytes()[at] == b' '));
    end.map_or(limit, |at| at + 1)
}

#[derive(Clone, Debug)]
pub struct Passage {
    pub line: usize,
    pub span: Span,
    pub terms: Terms,
    /// How much of the question it has, from 0 to 1. A word that is all over the block weighs little.
    pub topic: f32,
}

/// Reads one block for all the answers that a gold accepts.
///
/// Those that have no word in it make the same of it, and share one reading. There may be a thousand.
pub struct Reader<'a> {
    block: &'a str,
    has_many: bool,
    stems: OnceCell<HashSet<Stem>>,
    shared: RefCell<Vec<(Asked, Rc<[Passage]>)>>,
}

/// What a target makes of the question: its words, and the names among them.
type Asked = (Language, Terms, Terms);

impl<'a> Reader<'a> {
    pub fn new(block: &'a str, targets: usize) -> Self {
        Self { block, has_many: targets >= MANY, stems: OnceCell::new(), shared: RefCell::default() }
    }

    /// The passages in order, and whether they may have any of the target's own words.
    pub fn read(&self, target: &Target) -> (Rc<[Passage]>, bool) {
        let stems = || self.stems.get_or_init(|| words::content(self.block).map(|word| word.stem).collect());
        if !self.has_many
            || target.has_literal_in(self.block)
            || target.stems_of(target.own).any(|stem| stems().contains(&stem))
        {
            return (read(target, self.block).into(), true);
        }
        let (asked, mut shared) =
            ((target.language, target.topic, target.names & target.topic), self.shared.borrow_mut());
        let known = shared.iter().find(|(other, _)| *other == asked).map(|(_, passages)| passages.clone());
        (known.unwrap_or_else(|| shared.push_mut((asked, read(target, self.block).into())).1.clone()), false)
    }
}

fn read(target: &Target, block: &str) -> Vec<Passage> {
    let mut passages = Vec::with_capacity(1 + memchr::memchr_iter(b'\n', block.as_bytes()).count());
    split(block).for_each(|(line, span)| passages.push(Passage { line, span, terms: 0, topic: 0.0 }));
    let (mut at, mut counts) = (0, [0u32; Terms::BITS as usize]);
    let place = |term: Terms| term.trailing_zeros() as usize;
    for (term, span) in target.find_in(block) {
        if span.start < passages[at].span.start {
            at = 0;
        }
        while passages[at].span.end <= span.start {
            at += 1;
        }
        counts[place(term)] += u32::from(passages[at].terms & term == 0);
        passages[at].terms |= term;
    }
    let (scale, mut weights) = ((passages.len().max(8) as f32 + 1.0).ln(), [0.0; Terms::BITS as usize]);
    for term in terms::each(target.topic).map(place) {
        let rarity = 1.0 - (counts[term].max(1) as f32).ln() / scale;
        // A good block repeats the question's words on every line. Only a name is cheapened without limit.
        weights[term] = if target.names & 1 << term == 0 { rarity.max(LEAST_WEIGHT) } else { rarity };
    }
    let weigh = |terms: Terms| terms::each(terms & target.topic).map(|term| weights[place(term)]).sum::<f32>();
    let whole = weigh(target.topic).min(FULL_WEIGHT);
    for passage in &mut passages {
        // A question with no words of its own, such as "And when?", rules no passage out.
        if target.topic == 0 {
            passage.topic = 1.0;
        } else if passage.terms & target.topic != 0 {
            passage.topic = (weigh(passage.terms) / whole).min(1.0);
        }
    }
    passages
}

/// The position of the passage that holds an offset.
pub fn at(passages: &[Passage], offset: usize) -> Option<usize> {
    Some(passages.partition_point(|passage| passage.span.end <= offset)).filter(|&found| found < passages.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_between_sentences_and_keeps_its_number() {
        let text = format!("first\n\n{}", "The café opens at dawn. ".repeat(60));
        let passages: Vec<_> = split(&text).collect();
        assert_eq!(passages[0], (0, 0..5));
        assert_eq!(passages.len(), 4);
        assert!(passages[1..].iter().all(|(line, span)| *line == 2 && text[span.clone()].trim().ends_with("dawn.")));
    }

    #[test]
    fn a_line_without_spaces_is_cut_between_characters() {
        let text = "語".repeat(1000);
        assert_eq!(split(&text).map(|(_, span)| &text[span]).collect::<String>(), text);
    }
}
