//! A second opinion on an answer, from the question, the gold and the answer alone.
//!
//! It allows what people allow, such as a surname alone, where [`Reading::states_gold`] wants all of the gold.

use std::cell::LazyCell;
use std::sync::LazyLock;

use regex::Regex;

use super::answer::Reading;
use super::facts::Opinion;
use super::language::Cue;
use super::target::Item;
use super::terms::Terms;
use super::{names, prose, roles};
use crate::run::Grade;
use crate::text::{self, Span, overlap, place};
use crate::values::{Found, Kind, Sources, words};

/// An answer longer than this explains itself, and its "not" and "or" are mostly about other things.
const BRIEF: usize = 160;

impl Opinion {
    const fn new(grade: Grade, strength: u8) -> Self {
        Self { grade, strength }
    }

    /// The best that the answer does on any of the answers that the gold accepts.
    pub(super) fn of(readings: &[Reading], abstains: bool) -> Option<Self> {
        let rank = |opinion: &Self| match opinion.grade {
            Grade::Yes => 300 + u16::from(opinion.strength),
            Grade::Partial => 150,
            Grade::No => 100 - u16::from(opinion.strength),
        };
        // An alias that only repeats the question is in any answer.
        let says_more = readings.iter().any(|reading| !reading.target.is_echo);
        let tells = |reading: &&Reading| {
            !says_more
                || !reading.target.is_echo
                || prose::alternatives(reading.target.question, reading.target.language).next().is_some()
        };
        let best = readings.iter().filter(tells).map(|reading| Self::of_one(reading, abstains)).max_by_key(rank)?;
        let Some(text) = unglued(readings[0].text).filter(|_| best.grade != Grade::Yes) else { return Some(best) };
        let values = Sources::new().check_quickly(&text);
        let again = readings
            .iter()
            .filter(tells)
            .map(|reading| Self::of_one(&Reading::new(reading.target, &text, &values), abstains));
        again.chain([best]).max_by_key(rank)
    }

    fn of_one(reading: &Reading, abstains: bool) -> Self {
        let target = reading.target;
        match (target.declines && target.items.len() <= 4, abstains) {
            (true, true) => return Self::new(Grade::Yes, 90),
            (false, true) => return Self::new(Grade::No, 95),
            (true, false) if !reading.states_gold() => return Self::new(Grade::No, 70),
            _ => {}
        }
        if reading.states_gold() || is_the_very_text(reading.text, without_aside(target.text)) {
            // The more an answer says besides, the more there is to be wrong.
            return Self::new(Grade::Yes, 100 - (reading.text.len() / 40).min(25) as u8);
        }
        if let Some((is_yes, _)) = target.polarity {
            let first = &reading.text[place::sentence(reading.text, 0..0)];
            return match reading.agrees() {
                Some(true) => Self::new(Grade::Yes, 70),
                Some(false) => Self::new(Grade::No, 100),
                None if target.terms_in(first) & target.topic & !target.names == 0 && reading.share() == 0 => {
                    Self::new(Grade::No, 30)
                }
                None if prose::negations(first, reading.language()).next().is_none() == is_yes => {
                    Self::new(Grade::Yes, 30)
                }
                None => Self::new(Grade::No, 40),
            };
        }
        if target.items.is_empty() {
            return Self::by_words_alone(reading);
        }
        if reading.is_swapped() {
            return Self::new(Grade::No, 90);
        }
        if roles::names_another_place(reading) {
            return Self::new(Grade::Partial, 50);
        }
        let shares = Vec::from_iter(target.items.iter().map(|item| share(reading, item)));
        let size = |item: &Item| item.size() as f32;
        let whole = target.items.iter().zip(&shares).map(|(item, share)| size(item) * share).sum::<f32>()
            / target.items.iter().map(size).sum::<f32>();
        let has_values = target.values.iter().all(|gold| gives(reading, gold));
        let is_contradicted = !has_values && !reading.rivals().is_empty();
        let has_each = target.items.len() == 1 || !target.is_a_list() || shares.iter().all(|&share| share >= 0.5);
        match () {
            () if whole == 0.0 && is_contradicted => Self::new(Grade::No, 100),
            () if whole == 0.0 => {
                Self::new(Grade::No, if target.names & target.own != 0 || !has_values { 80 } else { 50 })
            }
            () if is_contradicted && (target.values.len() == 1 || whole < 0.5) => Self::new(Grade::No, 75),
            () if reading.is_denial() && (reading.text.len() <= BRIEF || reading.denies_every_word()) => {
                Self::new(Grade::No, 60)
            }
            () if reading.text.len() <= BRIEF && reading.hedges() => Self::new(Grade::Partial, 50),
            () if whole > 0.5
                && has_each
                && (has_values || target.values.len() < target.own.count_ones() as usize && !is_contradicted) =>
            {
                Self::new(Grade::Yes, (whole * 70.0) as u8)
            }
            () if whole >= 0.3 => Self::new(Grade::Partial, 50),
            () => Self::new(Grade::No, 35),
        }
    }

    /// For a gold that is an essay, a letter or all stop words.
    fn by_words_alone(reading: &Reading) -> Self {
        let (gold, text) = (without_aside(reading.target.text), reading.text);
        let said: foldhash::HashSet<_> = words::content(text).map(|word| word.stem).collect();
        let (all, found) = words::content(gold)
            .fold((0, 0), |(all, found), word| (all + 1, found + usize::from(said.contains(&word.stem))));
        let bare = &gold[prose::trimmed(gold, 0..gold.len())];
        let is_quoted = |word: Span| {
            text[word.clone()].eq_ignore_ascii_case(bare) && text[..word.start].ends_with(['"', '“', '\'', '‘'])
        };
        let is_said = || {
            text::words(text).any(is_quoted)
                || names::occurrences(text, bare)
                    .any(|word| !names::opens_sentence(text, word.start) && names::is_capitalised(bare))
        };
        match () {
            () if all == 0 && !bare.is_empty() && is_said() => Self::new(Grade::Yes, 40),
            () if 2 * found > all => Self::new(Grade::Yes, 30),
            () if 4 * found > all => Self::new(Grade::Partial, 50),
            () => Self::new(Grade::No, if all == 0 { 60 } else { 20 }),
        }
    }
}

/// "Utah" for "Utah (state)".
fn without_aside(gold: &str) -> &str {
    gold.split_once(" (").filter(|(_, aside)| aside.ends_with(')')).map_or(gold, |(name, _)| name)
}

fn squeezed(text: &str) -> String {
    text::fold::plain(text).chars().filter(|c| c.is_alphanumeric() || matches!(c, '+' | '#')).collect()
}

/// "JKL." for "J K L". Between digits, the marks matter.
fn is_the_very_text(text: &str, gold: &str) -> bool {
    text.len().max(gold.len()) <= 40
        && !gold.contains(char::is_numeric)
        && gold.contains(char::is_alphabetic)
        && squeezed(text) == squeezed(gold)
}

/// The text with the spaces that its links lost and without the footnote marks after years, if it has such:
/// "aired onMarch 26, 19731".
fn unglued(text: &str) -> Option<String> {
    static GLUED: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?-u)(\b[a-z]{2,})([A-Z]|[0-9])|\b(1[0-9]{3}|20[0-9]{2})(?:[1-9]\b|([a-z]{2}))").ok()
    });
    let glued = GLUED.as_ref().filter(|glued| glued.is_match(text))?;
    let apart = |text: &str| glued.replace_all(text, "$1$3 $2$4").into_owned();
    Some(apart(&apart(text)))
}

/// Whether the answer has the value, a rounding of it, or its very spelling where that was taken for no value: "one".
fn gives(reading: &Reading, gold: &Found) -> bool {
    let is_no_value = |span: Span| {
        let is_a_pronoun =
            reading.text[span.end..].starts_with(" of ") || names::opens_sentence(reading.text, span.start);
        !is_a_pronoun && reading.values.iter().all(|value| !overlap(&value.span(), &span))
    };
    let is_spelled = || {
        gold.span().len() >= 3 && names::occurrences(reading.text, &reading.target.text[gold.span()]).any(is_no_value)
    };
    reading.stating(gold).next().is_some() || reading.rounds(gold) || (is_spelled() && reading.rivals().is_empty())
}

/// How much of an item the answer has, from 0 to 1.
fn share(reading: &Reading, item: &Item) -> f32 {
    let target = reading.target;
    let of_value = |gold| match () {
        () if gives(reading, gold) => 1.0,
        () if gold.kind() == Kind::Date && reading.values.iter().any(|value| gold.states(value.found())) => 0.5,
        () => 0.0,
    };
    let values: f32 = target.values[item.values.clone()].iter().map(of_value).sum();
    let gold = without_aside(&target.text[item.span.clone()]);
    if item.values.is_empty() && is_spelled_otherwise(reading.text, gold) {
        return 1.0;
    }
    let (mut all, mut found, mut seen) = (item.values.len() as f32 * 2.0, values * 2.0, 0);
    let parts = Vec::from_iter(target.find_in(gold));
    for (at, (term, span)) in parts.iter().enumerate().filter(|(_, (term, _))| term & item.words != 0) {
        if seen & term == 0 {
            let is_there = reading.has(*term) || is_misspelt(reading.text, &gold[span.clone()]);
            let is_last = at + 1 == parts.len() && parts.len() > 1;
            let weight = match () {
                () if !is_there && is_replaced(reading, gold, &parts, at) => 3.0,
                () if term & target.names != 0 || is_last => 1.5,
                () => 1.0,
            };
            (all, found, seen) = (all + weight, found + if is_there { weight } else { 0.0 }, seen | term);
        }
    }
    let share = found / all.max(1.0);
    match as_a_name(reading, gold) {
        _ if share == 1.0 => 1.0,
        Some(true) if item.values.is_empty() => share.max(0.75),
        Some(false) => share.min(0.25),
        _ => share,
    }
}

/// Whether the answer has another word in the place of one of the gold's: "a blue car" for "a red car".
fn is_replaced(reading: &Reading, gold: &str, parts: &[(Terms, Span)], at: usize) -> bool {
    let (target, text) = (reading.target, reading.text);
    let is_another = |word: Option<&str>| {
        let word = word.filter(|word| word.chars().all(char::is_alphabetic));
        word.is_some_and(|word| {
            words::content(word).any(|word| !target.language.is_light(word.stem)) && target.terms_in(word) == 0
        })
    };
    let is_taken = |neighbour: usize| {
        let Some((term, span)) = parts.get(neighbour).filter(|(term, _)| reading.has(*term)) else { return false };
        let mut places = target.find_in(text).filter(|(own, _)| own == term).map(|(_, place)| place);
        gold[span.end.min(parts[at].1.end)..span.start.max(parts[at].1.start)].len() == 1
            && places.all(|place| match neighbour > at {
                true => is_another(text[..place.start].strip_suffix(' ').and_then(|lead| lead.rsplit(' ').next())),
                false => {
                    is_another(text[place.end..].strip_prefix(' ').and_then(|rest| rest.split([' ', '.', ',']).next()))
                }
            })
    };
    is_taken(at + 1) || (at + 1 == parts.len() && is_taken(at.wrapping_sub(1)))
}

/// "Meatballs" for "meat ball", "United States" for "US".
fn is_spelled_otherwise(text: &str, gold: &str) -> bool {
    let is_acronym = (2..=6).contains(&gold.len()) && gold.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_acronym || gold.len() > 32 || !gold.contains([' ', '-']) {
        return is_acronym && names::spelled_out(text, gold).is_some();
    }
    let whole = squeezed(gold);
    text::words(text).any(|word| word.len().abs_diff(whole.len()) <= 2 && names::is_same(&text[word], &whole))
}

/// Whether a long word is there but for one slip or a lost space, or as the word for its people.
fn is_misspelt(text: &str, word: &str) -> bool {
    let plain = LazyCell::new(|| text::fold::plain(word));
    let kin = LazyCell::new(|| if names::is_capitalised(word) { names::kin(word) } else { Vec::new() });
    let is_slip = |own: &str| {
        let own = text::fold::plain(own);
        // "Roberta" is not "Roberto".
        let is_another = own.len() == plain.len()
            && own.ends_with(['a', 'e', 'o'])
            && own.chars().next_back() != plain.chars().next_back();
        !is_another && own.chars().take(3).eq(plain.chars().take(3)) && strsim::osa_distance(&own, &plain) == 1
    };
    let is_glued = |own: &str| {
        own.split_once(word).is_some_and(|(lead, rest)| {
            // "Mariana" is not "Maria" and "na".
            [(lead, 2), (rest, 3)]
                .iter()
                .all(|(side, least)| side.is_empty() || (side.len() >= *least && names::is_stop(side)))
        })
    };
    if word.len() >= 5
        && text.contains(word)
        && text::words(text).any(|own| own.len() > word.len() && is_glued(&text[own]))
    {
        return true;
    }
    let Some(initial) = word.chars().next() else { return false };
    let alike = text::words_from(text, initial).map(|own| &text[own]);
    alike
        .filter(|own| own.len().abs_diff(word.len()) <= 4)
        .any(|own| kin.iter().any(|kin| names::is_same(kin, own)) || (word.len() >= 7 && is_slip(own)))
}

/// For a gold that is one name of several words: whether the answer has its short form, or else someone else's name.
fn as_a_name(reading: &Reading, gold: &str) -> Option<bool> {
    let (text, name) = (reading.text, names::only_name(gold)?);
    let parts = Vec::from_iter(
        text::words(name).map(|word| &name[word]).filter(|word| names::is_capitalised(word) && !names::is_title(word)),
    );
    let initials = String::from_iter(parts.iter().filter_map(|part| part.chars().next()));
    let is_abbreviated = |word: Span| text[word] == initials;
    if initials.len() >= 2 && text::words(text).any(is_abbreviated) {
        return Some(true);
    }
    let (surname, given) = parts.split_last().filter(|(_, given)| !given.is_empty())?;
    let asks_who = Cue::AsksWho.phrases().occur_in(reading.target.question);
    let verdicts = text::words(text).filter(|word| names::is_same(&text[word.clone()], surname)).map(|word| {
        let before =
            names::before(text, word.start).map(|before| &text[before]).filter(|before| !names::is_title(before));
        // "Dave" for "David", "R." for "Richard", but not "Paula" for "Paulo".
        let is_theirs = |own: &str| {
            given.iter().any(|name| {
                names::is_same(own, name)
                    || names::is_short_for(own, name)
                    || own.chars().zip(name.chars()).take_while(|(a, b)| a == b).count() >= 5 && !own.ends_with('a')
            })
        };
        before
            .map(|before| is_theirs(before) || reading.target.terms_in(before) & reading.target.topic != 0)
            .or(asks_who.then_some(true))
    });
    let asked = reading.target.terms_in(surname) & reading.target.topic != 0;
    // People call each other by their first names.
    let is_alone = |word: Span| names::is_same(&text[word.clone()], given[0]) && names::after(text, word.end).is_none();
    let by_first_name = || {
        (asks_who && reading.target.terms_in(given[0]) & reading.target.own != 0 && text::words(text).any(is_alone))
            .then_some(true)
    };
    verdicts.flatten().max().filter(|_| !asked).or_else(by_first_name)
}
