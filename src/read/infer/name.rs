//! What a field's name says.

use super::lexicon::{self, Sense, Senses};
use crate::read::spell::words::words;
use crate::run::Row;

/// The senses of an enclosing object that hold for the fields within it: `expected.answer` is a gold.
const INHERITED: &[Sense] = &[Sense::Gold, Sense::Judge, Sense::Human, Sense::About, Sense::Overlap, Sense::Aspect];

#[derive(Clone)]
pub struct FieldName {
    pub(super) senses: Senses,
    /// The senses of the objects around the field.
    pub(super) around: Senses,
    /// The sense of the main noun, which tells `model_answer` from `answer_model`. `None` for an unknown word.
    pub(super) noun: Option<Sense>,
    pub(super) has_unknown_word: bool,
    pub(super) depth: usize,
    /// Every word of the path, outermost first.
    pub(super) words: Vec<(String, Option<Sense>)>,
    /// The native field that it spells, in any letter case.
    pub(super) native: Option<&'static str>,
}

impl FieldName {
    /// Reads a dotted path. Flattened headers, such as `outputs.answer` and `correctness/score`, read as nested ones.
    pub fn of(path: &str) -> Self {
        // RAGAS adds a metric's settings, as in `factual_correctness(mode=precision)`.
        let path = path.split_once('(').filter(|(_, settings)| settings.contains('=')).map_or(path, |(name, _)| name);
        let mut parts: Vec<_> = path.split(['.', '/']).map(known_words).filter(|words| !words.is_empty()).collect();
        let spelt = words(path).join("_");
        let native = Row::FIELDS.iter().copied().find(|field| *field == spelt && parts.len() == 1);
        let (all, depth) = (parts.concat(), parts.len().saturating_sub(1));
        let says_little = |words: &[(String, _)]| words.iter().all(|(word, _)| HOLDERS.contains(&word.as_str()));
        while parts.len() > 1 && parts.last().is_some_and(|last| says_little(last)) {
            parts.pop();
        }
        let mut own = parts.pop().unwrap_or_default();
        let noun_first = own
            .iter()
            .any(|(word, _)| word == "of" || lexicon::meaning(word).is_some_and(|meaning| meaning.noun_first));
        if let Some(date) = own.iter_mut().find(|(word, _)| noun_first && word == "data") {
            date.1 = Some(Sense::Date);
        }
        own.retain(|(word, sense)| *sense != Some(Sense::Filler) && !(noun_first && word == "em"));
        let set = |words: &[(_, Option<Sense>)]| Senses::of(&Vec::from_iter(words.iter().filter_map(|word| word.1)));
        let around = set(&parts.concat());
        Self {
            senses: set(&own),
            around,
            noun: if noun_first { own.first() } else { own.last() }.and_then(|word| word.1),
            has_unknown_word: own.iter().any(|word| word.1.is_none()),
            depth,
            words: all,
            native,
        }
    }

    /// Its own senses, and those that it inherits.
    pub(super) fn all_senses(&self) -> Senses {
        self.senses.and(self.around.only(INHERITED))
    }

    pub(super) fn is_only(&self, senses: &[Sense]) -> bool {
        self.senses == Senses::of(senses) && !self.has_unknown_word
    }

    pub fn has_word(&self, among: &[&str]) -> bool {
        self.words.iter().any(|(word, _)| among.contains(&word.as_str()))
    }

    pub fn is_native(&self) -> bool {
        self.native.is_some()
    }

    /// False for a name that no role could have, whatever its values.
    pub fn may_have_a_role(&self) -> bool {
        self.is_native() || (self.has_known_word() && !self.senses.any(&[Sense::About]))
    }

    /// Whether it is the number of items that a retrieval returns.
    pub fn is_a_depth(&self) -> bool {
        let own = self.words.iter().rev().map(|(word, _)| word.as_str()).take(3).collect::<Vec<_>>();
        matches!(own[..], ["k" | "topk", ..] | ["n", "top", ..])
            && !self.has_word(&["at", "recall", "precision", "hit", "pass"])
    }

    pub fn mentions_a_model(&self) -> bool {
        self.senses.any(&[Sense::Brand, Sense::Model])
    }

    pub fn has_known_word(&self) -> bool {
        self.senses.len() > 0
    }
}

/// Fields that only hold the value of the object around them: `answer.text` is the answer.
const HOLDERS: &[&str] = &["text", "content", "value", "texto", "valor"];

/// The words with their senses. An unknown word that is two known ones run together, `groundtruth`, is split.
fn known_words(text: &str) -> Vec<(String, Option<Sense>)> {
    let known = |word: &str| Some((word.to_owned(), Some(lexicon::meaning(word)?.sense)));
    let halves = |word: &str| {
        (2..word.len().saturating_sub(1)).rev().find_map(|at| {
            let (first, second) = word.split_at_checked(at)?;
            let is_long = |half: &str| half.len() > 2 || ["is", "id"].contains(&half);
            // The 2 of "answer2response" says "to".
            let is_a_mapping = first.ends_with('2') || second.starts_with('2');
            (is_long(first) && is_long(second) && !is_a_mapping).then_some(vec![known(first)?, known(second)?])
        })
    };
    let read = |word: String| known(&word).map(|one| vec![one]).or_else(|| halves(&word)).unwrap_or(vec![(word, None)]);
    words(text).into_iter().flat_map(read).collect()
}
