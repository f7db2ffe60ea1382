//! What an answer gives of the gold, and whether it means it.

use super::facts::Presence;
use super::language::{Cue, Language, Markers};
use super::prose::{self, Span};
use super::target::{Item, Target, Terms};
use crate::run::Block;
use crate::values::words::{self, Wanted, Word};
use crate::values::{Found, Support, Value};

/// One answer, held against one target.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub target: &'a Target<'a>,
    pub text: &'a str,
    pub values: &'a [Value],
    words: Terms,
}

impl<'a> Reading<'a> {
    pub fn new(target: &'a Target<'a>, text: &'a str, values: &'a [Value]) -> Self {
        let words = if target.own == 0 { 0 } else { target.terms_in(text) & target.own };
        Self { target, text, values, words }
    }

    /// The answer's values that state one of the gold's.
    fn stating(&self, gold: &Found) -> impl Iterator<Item = &Value> {
        self.values.iter().filter(move |value| value.found().states(gold))
    }

    fn count_values(&self, gold: &[Found]) -> usize {
        gold.iter().filter(|gold| self.stating(gold).next().is_some()).count()
    }

    pub fn presence(&self, item: &Item) -> Presence {
        item.presence(self.words, self.count_values(&self.target.values[item.values.clone()]))
    }

    /// The share of the gold's words and values that the answer has, in hundredths.
    pub fn share(&self) -> usize {
        let found = self.words.count_ones() as usize + self.count_values(&self.target.values);
        found * 100 / (self.target.own.count_ones() as usize + self.target.values.len()).max(1)
    }

    /// Where the answer has the gold's words and values.
    pub fn marks(&self) -> impl Iterator<Item = Span> {
        let values = self.target.values.iter().flat_map(|gold| self.stating(gold)).map(Value::span);
        self.target.own_words_in(self.text).chain(values)
    }

    /// Whether the answer and the gold open with the same yes or no; `None` unless both open with one.
    pub fn agrees(&self) -> Option<bool> {
        Some(self.target.polarity?.0 == prose::opening_polarity(self.text)?.0)
    }

    pub fn language(&self) -> Language {
        let markers = Markers::of(self.text);
        if markers.rule_out(self.target.language) { markers.language() } else { self.target.language }
    }

    /// Whether it has each value and item and nearly all the words, and stands by them.
    pub fn states_gold(&self) -> bool {
        let target = self.target;
        if target.items.is_empty() && target.polarity.is_none() {
            let bare = |text: &str| text[prose::trimmed(text, 0..text.len())].to_lowercase();
            return bare(self.text) == bare(target.text);
        }
        let missing = target.own & !self.words;
        let has_all = missing.count_ones() <= target.own.count_ones() / 5
            && missing & target.names == 0
            && target.items.iter().all(|item| self.presence(item) == Presence::Present)
            && (target.polarity.is_none() || self.agrees() == Some(true));
        has_all && {
            let (language, marks) = (self.language(), prose::merged(self.marks().collect()));
            !self.denies(language) && !self.wavers(language, &marks) && !self.names_the_other_choice()
        }
    }

    /// Whether it says the opposite of the gold, in the gold's words.
    fn denies(&self, language: Language) -> bool {
        let (target, text) = (self.target, self.text);
        let from = target.polarity.map_or(0, |(_, end)| end);
        let has_negation = prose::negations(text, language).next().is_some();
        if prose::negations(&target.text[from..], target.language).next().is_some() {
            return !has_negation;
        }
        let is_meant = |span: &Span| !has_negation || !prose::is_denied(text, span, language);
        let meant = target.find_in(text).filter(|(_, span)| is_meant(span)).fold(0, |all, (term, _)| all | term);
        let means_value = |gold: &Found| {
            let bound = prose::bound(target.text, gold.span().start);
            let is_turned = |at: usize| bound.is_some_and(|upper| prose::bound(text, at) == Some(!upper));
            self.stating(gold).any(|value| is_meant(&value.span()) && !is_turned(value.span().start))
        };
        self.words & !meant != 0 || !target.values.iter().all(means_value)
    }

    /// Whether it offers something else beside the gold, or says that the gold has since changed.
    fn wavers(&self, language: Language, marks: &[Span]) -> bool {
        let (target, text) = (self.target, self.text);
        let concerns_gold = |or: Span| {
            let sentence = prose::sentence(text, &or);
            let is_phrase = or.len() > 3 || prose::opens_sentence(text, or.start);
            is_phrase || marks.iter().any(|mark| prose::overlap(mark, &sentence))
        };
        let offers = prose::alternatives(text, language).any(concerns_gold)
            && prose::alternatives(target.text, target.language).next().is_none();
        let change = Cue::Change.phrases_in(language);
        offers || marks.last().is_some_and(|last| change.occur_in(&text[last.end..]) && !change.occur_in(target.text))
    }

    /// Asked "Lyon or Turin?", an answer that names both has the gold's words whichever it picks.
    fn names_the_other_choice(&self) -> bool {
        let Target { question, language, is_echo, topic, .. } = *self.target;
        let others = |or: Span| {
            let beside = words::content(&question[..or.start]).last().map(|word| &question[word.span]);
            let after = &question[or.end..];
            beside.into_iter().chain(words::content(after).next().map(|word| &after[word.span]))
        };
        is_echo && {
            let others = prose::alternatives(question, language).flat_map(others);
            others.fold(0, |all, word| all | self.target.terms_in(word)) & topic & self.target.terms_in(self.text) != 0
        }
    }

    /// Whether every value that it adds to the gold is backed.
    pub fn added_values_are_backed(&self) -> bool {
        let is_golds = |value: &Value| match value.support() {
            Support::Unknown => crate::values::find(self.target.text).iter().any(|gold| gold.states(value.found())),
            support => support == Support::Gold,
        };
        self.values.iter().all(|value| value.support().is_backed() || is_golds(value))
    }
}

/// The names in an answer that are in neither the block, the question, an earlier turn nor the gold.
pub fn unbacked_names(block: &Block, text: &str, values: &[Value], language: Language) -> Vec<Span> {
    let in_value = |word: &Word| {
        let next = values.partition_point(|value| value.span().end <= word.span.start);
        values.get(next).is_some_and(|value| prose::overlap(&value.span(), &word.span))
    };
    let mut names: Vec<Word> = prose::names(text, language).filter(|word| !in_value(word)).collect();
    let turns = block.history.iter().map(|turn| turn.content.as_str());
    for source in block.gold.alternatives().chain([block.question.as_str()]).chain(block.text()).chain(turns) {
        if names.is_empty() {
            break;
        }
        let wanted = Wanted::new(names.iter().map(|name| name.stem));
        let (mut seen, mut left) = (vec![false; wanted.stems().len()], wanted.stems().len());
        for (index, _) in wanted.find_in(source) {
            left -= usize::from(!std::mem::replace(&mut seen[index], true));
            if left == 0 {
                break;
            }
        }
        names.retain(|name| wanted.index_of(name.stem).is_some_and(|index| !seen[index]));
    }
    names.into_iter().map(|name| name.span).collect()
}
