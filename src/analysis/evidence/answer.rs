//! What an answer gives of the gold, and whether it means it.

use std::cell::{LazyCell, OnceCell};

use super::facts::Presence;
use super::language::{Cue, Language, Markers};
use super::prose;
use super::target::{Item, Target};
use super::terms::Terms;
use super::{names, rival, roles};
use crate::text::{self, Span, overlap, place};
use crate::values::words;
use crate::values::{Found, Kind, Sources, Support, Value, speaks_of_a_loss};

/// One answer, held against one target.
pub struct Reading<'a> {
    pub target: &'a Target<'a>,
    pub text: &'a str,
    pub values: &'a [Value],
    words: Terms,
    /// Where one of the gold's values is given in other terms, and where in the answer: "last Friday" by its date.
    equivalents: Vec<(usize, Span)>,
    known: Known,
    rivals: OnceCell<Vec<(&'a Value, usize)>>,
}

/// What several rules ask of a reading.
#[derive(Default)]
struct Known {
    language: OnceCell<Language>,
    states_gold: OnceCell<bool>,
    is_swapped: OnceCell<bool>,
    is_denial: OnceCell<bool>,
    is_undecided: OnceCell<bool>,
}

impl<'a> Reading<'a> {
    pub fn new(target: &'a Target<'a>, text: &'a str, values: &'a [Value]) -> Self {
        let words = if target.own == 0 { 0 } else { target.terms_in(text) & target.own };
        let (known, rivals) = Default::default();
        let mut reading = Self { target, text, values, words, equivalents: Vec::new(), known, rivals };
        let is_open = |gold: &Found| {
            matches!(gold.kind(), Kind::Date | Kind::Number)
                && values.iter().any(|value| value.kind() == gold.kind())
                && reading.stating(gold).next().is_none()
        };
        if target.values.iter().any(is_open) {
            reading.equivalents = equivalents(target, text);
        }
        reading
    }

    /// The answer's values that state one of the gold's.
    pub fn stating(&self, gold: &Found) -> impl Iterator<Item = &Value> {
        self.values.iter().filter(move |value| {
            let is_equivalent = |(at, span): &(usize, Span)| *at == gold.span().start && overlap(span, &value.span());
            if value.found().is_opposite(gold) {
                let unsigned = if gold.is_negative() { self.text } else { self.target.text };
                return speaks_of_a_loss(unsigned) || speaks_of_a_loss(self.target.question);
            }
            value.found().states(gold) || self.equivalents.iter().any(is_equivalent)
        })
    }

    /// Each of its values that stands against one of the gold's, with that one's position in the target.
    pub fn rivals(&self) -> &[(&'a Value, usize)] {
        self.rivals.get_or_init(|| rival::rivals(self))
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
        *self.known.language.get_or_init(|| {
            let markers = Markers::of(self.text);
            if markers.rule_out(self.target.language) { markers.language() } else { self.target.language }
        })
    }

    /// Whether it has each value and item and nearly all the words, and stands by them.
    pub fn states_gold(&self) -> bool {
        *self.known.states_gold.get_or_init(|| self.stands_by_all())
    }

    fn stands_by_all(&self) -> bool {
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
        has_all && !self.is_denial() && !self.is_undecided() && !self.is_swapped() && !roles::names_another_place(self)
    }

    /// Whether any of the gold's names or values have changed places.
    pub fn is_swapped(&self) -> bool {
        *self.known.is_swapped.get_or_init(|| !roles::swapped(self).is_empty())
    }

    pub fn has(&self, word: Terms) -> bool {
        self.words & word != 0
    }

    /// Whether it gives one of the gold's figures with fewer digits.
    pub fn rounds(&self, gold: &Found) -> bool {
        self.values.iter().any(|value| value.found().rounds(gold))
    }

    /// Whether it offers something else beside the gold.
    pub fn is_undecided(&self) -> bool {
        *self.known.is_undecided.get_or_init(|| self.wavers(self.language()) || self.names_the_other_choice())
    }

    /// Whether an "or" sets a name or a value of the gold's against another, or the answer says that it has changed.
    pub fn hedges(&self) -> bool {
        let (target, text) = (self.target, self.text);
        let marks = LazyCell::new(|| text::merged(self.marks().collect()));
        let is_beside = |or: Span| {
            marks
                .iter()
                .any(|mark| or.start.abs_diff(mark.end) <= 2 || mark.start.abs_diff(or.end) <= 6 || or.len() > 3)
        };
        // Between common words in a sentence, "or" mostly gives another name for the same thing.
        let is_exclusive = |or: &Span| {
            let are_names = names::before(text, or.start).and(names::after(text, or.end)).is_some();
            are_names || or.len() > 3 || !target.values.is_empty() || text.split_whitespace().nth(5).is_none()
        };
        let has_changed = || {
            Cue::AsksNow.phrases().occur_in(target.question)
                && prose::alternatives(text, self.language()).next().is_none()
        };
        self.is_undecided()
            && (has_changed()
                || target.is_echo && self.names_the_other_choice()
                || prose::alternatives(text, self.language()).filter(is_exclusive).any(is_beside))
    }

    pub fn denies_every_word(&self) -> bool {
        self.marks().all(|span| prose::is_plainly_denied(self.text, &span, self.language()))
    }

    /// Whether it says the opposite of the gold, in the gold's words.
    pub fn is_denial(&self) -> bool {
        *self.known.is_denial.get_or_init(|| self.denies())
    }

    fn denies(&self) -> bool {
        let (target, text, language) = (self.target, self.text, self.language());
        // A title that the question quotes denies nothing, nor does "originally" where the past was asked for.
        let counts = |negation: Span| {
            let word = &text[negation];
            !text::fold::plain(target.question)
                .split(' ')
                .any(|asked| asked.replace('’', "'") == text::fold::plain(word).replace('’', "'"))
                && (!Cue::Formerly.phrases().occur_in(word)
                    || Cue::AsksNow.phrases_in(language).occur_in(target.question))
        };
        let has_negation = prose::negations(text, language).any(counts);
        if target.is_negative {
            return prose::negations(text, language).next().is_none();
        }
        let is_meant = |span: &Span| !has_negation || !prose::is_denied(text, span, language);
        let meant = || target.find_in(text).filter(|(_, span)| is_meant(span)).fold(0, |all, (term, _)| all | term);
        let means_value = |gold: &Found| {
            let bound = prose::bound(target.text, gold.span().start);
            let is_turned = |at: usize| bound.is_some_and(|upper| prose::bound(text, at) == Some(!upper));
            let mut stating = self.stating(gold).peekable();
            stating.peek().is_none() || stating.any(|value| is_meant(&value.span()) && !is_turned(value.span().start))
        };
        (has_negation && self.words & !meant() != 0) || !target.values.iter().all(means_value)
    }

    /// Whether it offers something else beside the gold, or says that the gold has since changed.
    fn wavers(&self, language: Language) -> bool {
        let (target, text) = (self.target, self.text);
        let marks = LazyCell::new(|| text::merged(self.marks().collect()));
        let concerns_gold = |or: Span| {
            let sentence = place::sentence(text, or.clone());
            let is_phrase = or.len() > 3 || names::opens_sentence(text, or.start);
            is_phrase || marks.iter().any(|mark| overlap(mark, &sentence))
        };
        let offers = prose::alternatives(text, language).any(concerns_gold)
            && prose::alternatives(target.text, target.language).next().is_none();
        let change = Cue::Change.phrases_in(language);
        let has_changed = |last: &Span| change.occur_in(&text[last.end..]) && !change.occur_in(target.text);
        offers || (change.occur_in(text) && marks.last().is_some_and(has_changed))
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
        let is_golds = |value: &Value| value.support() == Support::Gold || self.target.backs(&self.text[value.span()]);
        self.values.iter().all(|value| value.support().is_backed() || is_golds(value))
    }
}

/// The gold's values that follow from an answer, read as if it were a block.
fn equivalents(target: &Target, text: &str) -> Vec<(usize, Span)> {
    let follows = |value: Value| {
        let place = value.evidence().first().filter(|_| value.support() == Support::Derived)?.clone();
        // Two years are 24 months, and the other way round. Two figures that add up to the gold do not give it.
        let is_same = value.kind() == Kind::Date || target.backs(&text[place.clone()]);
        is_same.then(|| (value.span().start, place))
    };
    Sources::new().block(text).check_quickly(target.text).into_iter().filter_map(follows).collect()
}

#[cfg(test)]
mod tests {
    use super::super::fixture::facts;

    #[track_caller]
    fn assert_states(question: &str, gold: &str, stating: &[&str], not: &[&str]) {
        for (answers, expected) in [(stating, true), (not, false)] {
            for answer in answers {
                assert_eq!(facts(question, gold, "", answer).states_gold, expected, "{gold}: {answer}");
            }
        }
    }

    #[test]
    fn every_item_is_needed() {
        let (all, two) = ("She has visited Bergen, Cork and Porto.", "She has visited Porto and Cork.");
        assert_states("Which cities has she visited?", "Porto, Cork, Bergen", &[all], &[two]);
        assert_states(
            "What did she make?",
            "A stained glass window",
            &["Stained-glass windows."],
            &["A stained glass door."],
        );
    }

    #[test]
    fn a_name_that_looks_like_a_stop_word_is_needed_too() {
        assert_states("Where is the data?", "In the EU region", &["The EU region."], &["In the US region."]);
        assert_states("Where is the data?", "US", &["It is in the US."], &["Ask us."]);
        assert_states("What does she take?", "Vitamin D", &["She takes vitamin D."], &["Vitamin C."]);
        assert_states("Who came?", "Her sister Ella", &["Ella, her sister."], &["Her sister Ana."]);
        assert_states("What does she read?", "The Lord Of The Rings", &["Lord of the Rings."], &[]);
    }

    #[test]
    fn the_region_after_a_town_may_be_left_out() {
        let gold = "You are moving to the Boise, Idaho area.";
        assert_states("What city am I moving to?", gold, &["To the Boise area."], &["To the Idaho area."]);
    }

    #[test]
    fn a_value_may_be_spelled_any_way_but_not_less_precisely() {
        let stating = ["Em 13 de outubro.", "Vence em 13/10 e foi pago em 05/10.", "Não em 09/10, mas em 13/10."];
        assert_states("Quando vence o preparo?", "13/10", &stating, &["Em outubro.", "Em 14/10."]);
    }

    #[test]
    fn a_denial_is_not_the_gold() {
        let denials =
            ["She does not live in Lyon.", "Lyon is not her home.", "She used to live in Lyon.", "Turin, not Lyon."];
        assert_states("Where does she live?", "Lyon", &["Lyon, not Turin.", "Not Turin but Lyon."], &denials);
        assert_states("¿Dónde vive ella?", "En Lima", &["Vive en Lima."], &["Ella no vive en Lima."]);
        assert_states("Onde ela mora?", "No Recife", &["Ela mora no Recife."], &["Ela não mora no Recife."]);
        assert_states(
            "What is the rule?",
            "Never call on Sundays",
            &["Do not call on Sundays."],
            &["Call on Sundays."],
        );
        assert_states("When can I call?", "Before 10 am", &["Call before 10:00."], &["Call after 10 am."]);
    }

    #[test]
    fn alternatives_and_changes_are_not_the_gold() {
        let wavering = ["Lyon or Turin.", "Lyon. It could also be Turin.", "It was Lyon, but she moved to Turin."];
        assert_states(
            "Where does she live?",
            "Lyon",
            &["She moved to Lyon.", "Lyon. Ask by phone or mail."],
            &wavering,
        );
        assert_states("Quando vence?", "13/10", &["No dia 13, ou seja, 13/10."], &["13/10 ou 14/10."]);
        assert_states("Which is older, Lyon or Turin?", "Lyon", &["Lyon is older."], &["Turin is older than Lyon."]);
    }

    #[test]
    fn yes_and_no_must_agree() {
        assert_states("Does she row?", "Yes", &["Yes, on Sundays."], &["No.", "She swims."]);
        assert_states("Can I phone?", "No, email only", &["No. Use email."], &["No.", "Yes, or email."]);
        assert_states("Which option?", "B", &["b."], &["C", "B is wrong"]);
    }

    #[test]
    fn added_values_and_names_must_be_in_the_block() {
        let block = "She lives in Lyon, near Bellecour, and pays 900 € in rent.";
        let backed = |answer| facts("Where does Ada live?", "Lyon", block, answer).additions_backed;
        assert!(backed("Sure! Ada lives in Lyon, near Bellecour, for 900 €."));
        assert!(!backed("Ada lives in Lyon, near Perrache."));
        assert!(!backed("Ada lives in Lyon, for 950 €."));
        assert!(facts("What is the rent?", "700 €", block, "It is 700 €.").additions_backed, "the gold is no addition");
    }
}
