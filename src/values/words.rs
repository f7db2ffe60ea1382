//! The content words of a text, by which lines are found to share a topic.

use std::cell::Cell;
use std::ops::Range;

use foldhash::HashMap;

use super::lexicon::{Entry, LEXICON};
use crate::text::fold::{Folded, count_letters, opening_letters};
use crate::text::starts::Starts;

/// Endings that are cut off a word, tried in this order after its plural.
const ENDINGS: &[&str] = &[
    "amente", "mente", "ation", "acion", "acao", "acoe", "ando", "endo", "aram", "aron", "ment", "ing", "ado", "ada",
    "ido", "ida", "ied", "ful", "ion", "ed", "ly", "ou", "ar", "er", "ir", "ie", "y", "e", "a", "o",
];

/// For each byte, a bit for each of the endings that close with it.
const CLOSED_BY: [u32; 256] = {
    let (mut endings, mut at) = ([0; 256], 0);
    while at < ENDINGS.len() {
        endings[ENDINGS[at].as_bytes()[ENDINGS[at].len() - 1] as usize] |= 1 << at;
        at += 1;
    }
    endings
};

fn length_of_ending(word: &[u8]) -> usize {
    let mut likely = word.last().map_or(0, |&last| CLOSED_BY[usize::from(last)]);
    while likely != 0 {
        let ending = ENDINGS[likely.trailing_zeros() as usize].as_bytes();
        if ending.len() <= word.len() && ending.iter().rev().zip(word.iter().rev()).all(|(a, b)| a == b) {
            return ending.len();
        }
        likely &= likely - 1;
    }
    0
}

/// What the forms of one word have in common: "Painting", "paints" and "painted" have the same stem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Stem(u64);

impl Stem {
    /// The stem of a single word, even a stop word.
    pub(crate) fn of(word: &str) -> Self {
        look_up(word, 0).0.stem
    }

    /// The first three letters are never cut, which is what lets [`Wanted`] skip words by them.
    pub(super) fn cut(word: &[u8]) -> Self {
        fn without(word: &[u8], letter: u8) -> &[u8] {
            word.strip_suffix(&[letter]).filter(|rest| rest.len() >= 3).unwrap_or(word)
        }
        let singular = without(word, b's');
        let ending = length_of_ending(singular.get(3..).unwrap_or_default());
        let mut stem = without(&singular[..singular.len() - ending], b'y');
        // Three letters are too few to tell "city" from "cited".
        let is_short_y = stem.len() == 3 && matches!(singular[3..], [b'y', ..] | [b'i', b'e', ..]);
        while let [_, _, .., before, last] = stem
            && (before == last || *last == b's')
        {
            stem = &stem[..stem.len() - 1];
        }
        let kept = if stem.is_ascii() { &stem[..stem.len().min(7)] } else { stem };
        let head = kept.iter().take(3).rev().fold(0, |head, &byte| head << 8 | u64::from(byte));
        let tail = kept
            .iter()
            .skip(3)
            .fold(u64::from(is_short_y), |tail, &byte| tail.wrapping_mul(257).wrapping_add(byte.into()));
        Self(tail << 24 | head)
    }
}

/// A content word of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub(crate) span: Range<usize>,
    pub(crate) stem: Stem,
}

/// The words of a text in order, less stop words, single letters and whatever starts with a digit.
pub(crate) fn content(text: &str) -> impl Iterator<Item = Word> {
    Starts::new(text).filter_map(|start| word_at(text, start))
}

#[inline]
fn word_at(text: &str, start: usize) -> Option<Word> {
    word_unless(text, start, |entry| entry.is_stop)
}

#[inline]
pub(super) fn word_unless(text: &str, start: usize, is_left_out: impl Fn(&Entry) -> bool) -> Option<Word> {
    let (Known { entry, stem, is_word }, end) = look_up(text, start);
    (is_word && !is_left_out(entry)).then_some(Word { span: start..end, stem })
}

#[derive(Clone, Copy)]
struct Known {
    entry: &'static Entry,
    stem: Stem,
    /// It has more than one letter.
    is_word: bool,
}

const SLOTS: usize = 2048;

thread_local! {
    /// Words that this thread has met lately, by their letters. Most of any text is the same few hundred.
    static RECENT: [Cell<([u64; 2], Option<Known>)>; SLOTS] = const { [const { Cell::new(([0; 2], None)) }; SLOTS] };
}

/// What is known of the run of letters at `start`, and the offset of its end.
fn look_up(text: &str, start: usize) -> (Known, usize) {
    let bytes = &text.as_bytes()[start..];
    let (head, mut is_wide) = opening_letters(bytes);
    let (mut tail, mut length) = (0, count_letters(head));
    if length == 8 {
        (tail, is_wide) = opening_letters(&bytes[8..]);
        length += count_letters(tail);
    }
    if is_wide || length == 16 {
        return work_out(text, start);
    }
    let slot = (head ^ tail.rotate_left(5)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
    let known = RECENT.with(|recent| match recent[slot as usize].get() {
        ([a, b], Some(known)) if (a, b) == (head, tail) => known,
        _ => {
            let known = work_out(text, start).0;
            recent[slot as usize].set(([head, tail], Some(known)));
            known
        }
    });
    (known, start + length)
}

#[inline(never)]
fn work_out(text: &str, start: usize) -> (Known, usize) {
    let (folded, end) = Folded::read(text, start);
    let (word, entry) = (folded.bytes(), LEXICON.word(&folded));
    (Known { entry, stem: entry.stem.unwrap_or_else(|| Stem::cut(word)), is_word: word.len() > 1 }, end)
}

/// A few stems to look for in a long text, which is much faster than taking all its [`content`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    stems: Vec<Stem>,
    /// The indices of `stems`, once there are too many to go through.
    places: HashMap<Stem, usize>,
    /// A bit for the first three letters of each stem.
    openings: [u64; 32],
}

impl Wanted {
    const FEW: usize = 32;

    /// Repeated stems are kept once, in the order given.
    pub(crate) fn new(stems: impl IntoIterator<Item = Stem>) -> Self {
        let mut wanted = Self { stems: Vec::with_capacity(16), ..Self::default() };
        wanted.extend(stems);
        wanted
    }

    pub(super) fn extend(&mut self, stems: impl IntoIterator<Item = Stem>) {
        for stem in stems {
            if self.index_of(stem).is_some() {
                continue;
            }
            self.stems.push(stem);
            if self.stems.len() > Self::FEW {
                let placed = self.places.len();
                self.places.extend(self.stems[placed..].iter().copied().zip(placed..));
            }
            self.open_with(&stem.0.to_le_bytes());
            LEXICON.irregular_forms(stem).iter().for_each(|form| self.open_with(form.as_bytes()));
        }
    }

    fn open_with(&mut self, word: &[u8]) {
        if let &[a, b, c, ..] = word {
            let (slot, bit) = opening(a, b, c);
            self.openings[slot] |= bit;
        }
    }

    pub(crate) fn stems(&self) -> &[Stem] {
        &self.stems
    }

    /// The index of a stem in [`Self::stems`].
    #[inline]
    pub(crate) fn index_of(&self, stem: Stem) -> Option<usize> {
        if self.places.is_empty() {
            self.stems.iter().position(|&other| other == stem)
        } else {
            self.places.get(&stem).copied()
        }
    }

    /// Each occurrence of a wanted word in `text`, in order: its index in [`Self::stems`], and its span.
    pub(crate) fn find_in(&self, text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
        let mut starts = Starts::new(text);
        std::iter::from_fn(move || self.next_in(text, &mut starts))
    }

    /// Every word of every block goes through this loop, which is tighter by itself than within its callers.
    #[inline(never)]
    fn next_in(&self, text: &str, starts: &mut Starts) -> Option<(usize, Range<usize>)> {
        for start in starts {
            if self.may_open(&text.as_bytes()[start..])
                && let Some(word) = word_at(text, start)
                && let Some(index) = self.index_of(word.stem)
            {
                return Some((index, word.span));
            }
        }
        None
    }

    #[inline]
    fn may_open(&self, word: &[u8]) -> bool {
        let &[a, b, c, ..] = word else { return true };
        let (slot, bit) = opening(a, b, c);
        (self.openings[slot] & bit != 0) | ((a | b | c) >= 0x80)
    }
}

/// A hash of the letters among the first three bytes of a word, whatever their case, as a place in a bit set.
#[inline]
fn opening(a: u8, b: u8, c: u8) -> (usize, u64) {
    let third = if c.is_ascii_alphabetic() { c } else { 0 };
    let hash = (u32::from_le_bytes([a, b, third, 0]) & 0x1f_1f1f).wrapping_mul(0x9e37_79b1) >> 21;
    (hash as usize / 64, 1 << (hash % 64))
}

#[cfg(test)]
mod tests {
    use super::{Stem, look_up, work_out};

    #[test]
    fn a_word_met_before_reads_as_it_did_the_first_time() {
        let mut rng = fastrand::Rng::with_seed(2);
        let pieces = ["the", "Go", "paint", "ing", "abcdefgh", "é", "\u{301}", "s", "A", " ", "7", "’", "_"];
        for _ in 0..20_000 {
            let text = String::from_iter((0..rng.usize(..5)).map(|_| pieces[rng.usize(..pieces.len())]));
            let [recalled, fresh] = [look_up(&text, 0), work_out(&text, 0)]
                .map(|(known, end)| (known.entry.is_stop, known.stem, known.is_word, end));
            assert_eq!(recalled, fresh, "{text}");
        }
    }

    #[test]
    fn the_forms_of_a_word_share_a_stem_that_its_look_alikes_do_not() {
        let words = ["city cities", "cite cited", "copy copied copying", "cop cops", "class classes", "study studying"];
        let stems = words.map(|forms| Vec::from_iter(forms.split(' ').map(Stem::of)));
        for (n, forms) in stems.iter().enumerate() {
            assert!(forms.iter().all(|stem| *stem == forms[0]), "{}", words[n]);
            assert!(stems[..n].iter().all(|other| other[0] != forms[0]), "{}", words[n]);
        }
    }
}
