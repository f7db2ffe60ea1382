//! A count of one that the block gives by an article: "a dog" backs "1 dog".

use std::ops::Range;

use rust_decimal::Decimal;

use super::{Check, Derivation};
use crate::order::Order;
use crate::text::fold::Folded;
use crate::text::starts::Starts;
use crate::values::found::Found;
use crate::values::language::Cue;
use crate::values::lexicon::LEXICON;
use crate::values::meaning::Figure;
use crate::values::sources::Source;
use crate::values::words::{self, Stem};
use crate::words::t;

/// A noun after an indefinite article.
#[derive(Debug)]
pub(in crate::values) struct Single {
    noun: Stem,
    span: Range<usize>,
}

/// Sorted by noun.
fn singles(text: &str) -> Vec<Single> {
    let single = |start: usize| {
        let (article, end) = Folded::read(text, start);
        let is_article = LEXICON.word(&article).has(Cue::Article) && text[end..].starts_with(' ');
        let noun = is_article.then(|| words::word_unless(text, end + 1, |entry| !entry.is_noun()))??;
        Some(Single { noun: noun.stem, span: start..noun.span.end })
    };
    let mut singles: Vec<Single> = Starts::new(text).filter_map(single).collect();
    singles.order_by_key(|single| single.noun);
    singles
}

impl Check<'_> {
    pub(super) fn by_article(&self, block: &Source, found: &Found, figure: &Figure) -> Option<Derivation> {
        let is_one = figure.number == Decimal::ONE && figure.unit.is_none() && !figure.is_ordinal;
        let noun = figure.noun.filter(|_| is_one)?.stem;
        let singles = block.singles.get_or_init(|| singles(block.text));
        let same = singles[singles.partition_point(|single| single.noun < noun)..].iter();
        let best = self.best(block, found, same.take_while(|single| single.noun == noun), |it| it.span.clone())?;
        Some(self.derivation([best.span.clone()], || t!("\"{words}\" is one", words = &block.text[best.span.clone()])))
    }
}
