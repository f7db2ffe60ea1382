//! The content words of a text, by which lines are found to share a topic.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;

use super::fold::Folded;
use super::starts::Starts;

const STOP_WORDS: &str = "a about above after again all also am an and any are aren as at be because been before being \
    between both but by can could couldn did didn do does doesn doing don down during each few for from further had hadn \
    has hasn have haven having he her here hers herself him himself his how i if in into is isn it its itself just ll \
    many may me might more most much must my myself no nor not of off on once only or other our ours out over own re same \
    shall she should so some such than that the their theirs them themselves then there these they this those through to \
    too under until up us ve very was wasn we were weren what when where which while who whom whose why will with would \
    wouldn yes you your yours \
    ao aos aquela aquele aqui ate com como da das de dela dele deles depois dos ela elas ele eles em entre era eram essa \
    esse esta estao estava este eu foi foram ha isso isto ja lhe mais mas meu minha muito na nao nas nem nos nossa nosso \
    num numa onde os ou para pela pelas pelo pelos por porque pra quais qual quando quanta quantas quanto quantos que \
    quem sao se sem ser sera seu seus sim sobre sua suas tambem tem ter tinha um uma umas uns voce voces \
    al con cual cuales cuando cuanta cuantas cuanto cuantos del donde el ella ellas ellos en es esa ese eso estaba estan \
    esto fue fueron hasta hay la las le les lo los mi mis muy ni pero quien si sin su sus tambien tiene tu un una unas \
    uno unos usted ya yo";

static STOP: LazyLock<HashSet<&[u8]>> = LazyLock::new(|| STOP_WORDS.split_whitespace().map(str::as_bytes).collect());

/// Endings that are cut off a word, tried in this order after its plural.
const ENDINGS: &[&str] = &[
    "amente", "mente", "ation", "acion", "acao", "acoe", "ando", "endo", "aram", "aron", "ment", "ing", "ado", "ada",
    "ido", "ida", "ied", "ful", "ion", "ed", "ly", "ou", "ar", "er", "ir", "ie", "y", "e", "a", "o",
];

/// What the forms of one word have in common: "Painting", "paints" and "painted" have the same stem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Stem(u64);

impl Stem {
    /// The stem of a single word, even a stop word.
    pub(crate) fn of(word: &str) -> Self {
        Self::cut(Folded::read(word, 0).0.bytes())
    }

    /// The first three letters are never cut, which is what lets [`Wanted`] skip words by them.
    fn cut(word: &[u8]) -> Self {
        fn without<'a>(word: &'a [u8], ending: &str) -> Option<&'a [u8]> {
            let ends = word.len() >= ending.len() + 3 && word.last() == ending.as_bytes().last();
            if ends { word.strip_suffix(ending.as_bytes()) } else { None }
        }
        let mut stem = without(word, "s").unwrap_or(word);
        stem = ENDINGS.iter().find_map(|ending| without(stem, ending)).unwrap_or(stem);
        if let [_, _, .., before, last] = stem
            && (before == last || *last == b's')
        {
            stem = &stem[..stem.len() - 1];
        }
        let kept = if stem.is_ascii() { &stem[..stem.len().min(7)] } else { stem };
        let head = kept.iter().take(3).rev().fold(0, |head, &byte| head << 8 | u64::from(byte));
        let tail = kept.iter().skip(3).fold(0u64, |tail, &byte| tail.wrapping_mul(257).wrapping_add(byte.into()));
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

fn word_at(text: &str, start: usize) -> Option<Word> {
    let (folded, end) = Folded::read(text, start);
    let word = folded.bytes();
    (word.len() > 1 && !STOP.contains(word)).then(|| Word { span: start..end, stem: Stem::cut(word) })
}

/// A few stems to look for in a long text, which is much faster than taking all its [`content`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    stems: Vec<Stem>,
    /// The indices of `stems`, ordered by stem.
    order: Vec<usize>,
    /// A bit for the first three letters of each stem.
    openings: [u64; 32],
}

impl Wanted {
    /// Repeated stems are kept once, in the order given.
    pub(crate) fn new(stems: impl IntoIterator<Item = Stem>) -> Self {
        let mut wanted = Self::default();
        for stem in stems {
            if let Err(place) = wanted.place(stem) {
                wanted.order.insert(place, wanted.stems.len());
                wanted.stems.push(stem);
                let [a, b, c, ..] = stem.0.to_le_bytes();
                let (slot, bit) = opening(a, b, c);
                wanted.openings[slot] |= bit;
            }
        }
        wanted
    }

    pub(crate) fn stems(&self) -> &[Stem] {
        &self.stems
    }

    /// The index of a stem in [`Self::stems`].
    pub(crate) fn index_of(&self, stem: Stem) -> Option<usize> {
        self.place(stem).ok().map(|place| self.order[place])
    }

    fn place(&self, stem: Stem) -> Result<usize, usize> {
        self.order.binary_search_by_key(&stem, |&index| self.stems[index])
    }

    /// Each occurrence of a wanted word in `text`, in order: its index in [`Self::stems`], and its span.
    pub(crate) fn find_in(&self, text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
        Starts::new(text).filter(|&start| self.may_open(&text.as_bytes()[start..])).filter_map(|start| {
            let word = word_at(text, start)?;
            Some((self.index_of(word.stem)?, word.span))
        })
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
