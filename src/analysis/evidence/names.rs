//! Tells names from other words by their capitals, and one name from another by all its letters.

use super::language::{Cue, Language, NamePart};
use crate::text::fold::{self, Folded};
use crate::text::place::{self, ends_sentence};
use crate::text::{self, Span, overlap};
use crate::values;
use crate::values::words::{self, Stem};

pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

pub fn is_acronym(word: &str) -> bool {
    word.len() > 1 && !word.contains(char::is_lowercase)
}

/// Whether a word is the first of a sentence, a list item or what follows a colon, and so has its capital anyway.
pub fn opens_sentence(text: &str, start: usize) -> bool {
    let before = text[..start].trim_end_matches(|c: char| !c.is_alphanumeric() && !".!?:\n".contains(c));
    before.is_empty()
        || before.ends_with([':', '\n', '!', '?'])
        || (before.ends_with('.') && (ends_sentence(text, before.len() - 1) || text[before.len()..].starts_with('"')))
}

/// Whether a word has a capital that its place in the sentence does not explain.
pub fn is_name(text: &str, word: &Span) -> bool {
    let opens_title = || {
        text[..word.start].ends_with(['"', '“', '«']) && text[word.end..].strip_prefix(' ').is_some_and(is_capitalised)
    };
    is_capitalised(&text[word.clone()]) && (!opens_sentence(text, word.start) || opens_title())
}

/// The names within a span that [`words::content`] takes for stop words.
pub fn hidden(text: &str, within: &Span) -> impl Iterator<Item = Span> {
    let starts = text[within.clone()].match_indices(|c: char| c.is_ascii_uppercase()).map(|(at, _)| within.start + at);
    starts.filter(|&start| !text[..start].ends_with(char::is_alphanumeric)).filter_map(|start| {
        let end = text[start..].find(|c: char| !c.is_alphanumeric()).map_or(text.len(), |length| start + length);
        let word = &text[start..end];
        let is_shouted = || text.trim().contains(' ') && !text.contains(char::is_lowercase);
        // "The" in "The Lord Of The Rings" is spelled any way.
        let is_in_title = || word.len() > 1 && text[end..].strip_prefix(' ').is_some_and(is_capitalised);
        let is_initial = || word.len() == 1 && text[end..].starts_with(". ");
        let is_name =
            || is_acronym(word) || (word != "I" && !is_in_title() && !is_initial() && !opens_sentence(text, start));
        (words::content(word).next().is_none() && is_name() && !is_shouted()).then_some(start..end)
    })
}

/// Where a text has this very word.
pub fn occurrences(text: &str, word: &str) -> impl Iterator<Item = Span> {
    let spans = text.match_indices(word).map(|(at, word)| at..at + word.len());
    spans.filter(|span| {
        !text[..span.start].ends_with(char::is_alphanumeric) && !text[span.end..].starts_with(char::is_alphanumeric)
    })
}

pub fn is_title(word: &str) -> bool {
    NamePart::of(word) == Some(NamePart::Title)
}

pub fn is_everyday(word: &str) -> bool {
    NamePart::of(word) == Some(NamePart::Everyday)
}

/// "The" and "Of", but not "US".
pub fn is_stop(word: &str) -> bool {
    words::content(word).next().is_none() && !is_acronym(word)
}

/// The same for a word in any case, with or without its accents or a plural's s.
pub fn key(word: &str) -> Folded {
    Folded::read(word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word), 0).0
}

pub fn is_same(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

/// Whether two words of one stem can be one word: "painted" and "Painting", but neither "Paula" and "Paulo" nor
/// "hydroxyzine" and "hydroxychloroquine".
pub fn may_be(one: &str, other: &str) -> bool {
    if one.eq_ignore_ascii_case(other) {
        return true;
    }
    let (a, b) = (key(one), key(other));
    let (a, b) = (a.bytes(), b.bytes());
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let is_inflected = |word: &str| ["ing", "ed", "ies", "es"].iter().any(|ending| word.ends_with(ending));
    let are_names = is_capitalised(one) && is_capitalised(other) && !is_inflected(one) && !is_inflected(other);
    a == b || shared < 3 || (!are_names && (shared < 7 || a.len().min(b.len()) - shared <= 3))
}

/// "R" or "Rich" for "Richard", and "Dave" for "David".
pub fn is_short_for(short: &str, name: &str) -> bool {
    let (short, name) = (fold::plain(short), fold::plain(name));
    let core = short.trim_end_matches(['e', 'y', 'i']);
    (name.starts_with(&short) && (short.len() + 2 <= name.len() || short == name))
        || (core.len() >= 3 && short.len() < name.len() && name.starts_with(core) && core != short)
}

/// The other words for a people or its place: "Korea" for "Korean", "Texas" for "Texan".
pub fn kin(word: &str) -> Vec<String> {
    const PEOPLES: [&str; 6] = ["n", "an", "ian", "ese", "ish", "i"];
    const PLACES: [&str; 8] = ["", "a", "as", "e", "y", "o", "ia", "ity"];
    const COUNTRIES: [&[&str]; 4] = [
        &["US", "USA", "America", "American"],
        &["UK", "Britain", "British", "England"],
        &["France", "French"],
        &["Netherlands", "Dutch"],
    ];
    if let Some(names) = COUNTRIES.iter().find(|names| names.contains(&word)) {
        return names.iter().map(|&name| name.to_owned()).collect();
    }
    let word = word.strip_suffix('s').filter(|rest| rest.ends_with('n')).unwrap_or(word);
    let from = |endings: &[&str], others: &[&str]| {
        let roots = endings.iter().filter_map(|ending| word.strip_suffix(ending)).filter(|root| root.len() >= 3);
        Vec::from_iter(roots.flat_map(|root| others.iter().map(move |other| format!("{root}{other}"))))
    };
    // Too many short names differ so: "Julia" and "Julian".
    let is_place = |name: &String| super::language::is_region(name) || name.len() >= 7;
    let places = from(&PEOPLES, &PLACES).into_iter().filter(is_place);
    places.chain(from(&PLACES, &PEOPLES).into_iter().filter(|_| is_place(&word.to_owned()))).collect()
}

/// The initials of a name of several words.
pub fn abbreviation(name: &str) -> Option<String> {
    let parts = text::words(name).map(|word| &name[word]).filter(|word| is_capitalised(word) && !is_stop(word));
    Some(String::from_iter(parts.filter_map(|part| part.chars().next()))).filter(|initials| initials.len() >= 2)
}

/// Where a text has "U.S." or "United States" for "US".
pub fn spelled_out(text: &str, acronym: &str) -> Option<Span> {
    let is_left_out = |word: &Span| !is_capitalised(&text[word.clone()]) && is_stop(&text[word.clone()]);
    let first = acronym.chars().next()?;
    text.match_indices(first).take(4096).find_map(|(start, _)| {
        let rest = &text[start..place::line_near(text, start..start, 16 * acronym.len()).end];
        let mut words =
            text::words(rest).map(|word| start + word.start..start + word.end).filter(|word| !is_left_out(word));
        let last = acronym.chars().try_fold(start, |_, letter| {
            words.next().filter(|word| text[word.clone()].starts_with(letter)).map(|word| word.end)
        })?;
        (!text[..start].ends_with(char::is_alphanumeric)).then_some(start..last)
    })
}

/// The capitalised word right before an offset, if it is part of the same name.
pub fn before(text: &str, at: usize) -> Option<Span> {
    let lead = text[..at].strip_suffix([' ', '-'])?;
    let lead = lead.strip_suffix('.').filter(|_| !ends_sentence(text, lead.len() - 1)).unwrap_or(lead);
    let start = lead.trim_end_matches(fold::is_letter).len();
    Some(start..lead.len()).filter(|word| {
        is_capitalised(&text[word.clone()])
            && (word.len() == 1 || !is_stop(&text[word.clone()]) || !opens_sentence(text, word.start))
            && !["A", "I"].contains(&&text[word.start..at - 1])
    })
}

/// The capitalised word right after an offset.
pub fn after(text: &str, at: usize) -> Option<Span> {
    let rest = text[at..].strip_prefix(' ').filter(|rest| is_capitalised(rest))?;
    Some(at + 1..at + 1 + rest.find(|c| !fold::is_letter(c)).unwrap_or(rest.len()))
}

/// The one name of several words that a short text consists of, apart from a word or two that describe it.
pub fn only_name(text: &str) -> Option<&str> {
    let mut runs = runs(text, &[]).into_iter().filter(|run| run.len() > 1);
    let run = runs.next().filter(|_| runs.next().is_none())?;
    (words::content(text).count() <= run.len() + 2).then(|| &text[run[0].start..run[run.len() - 1].end])
}

/// The capitalised words of a text, in runs that may each be one name: "Dar es Salaam", "J. K. Rowling".
fn runs(text: &str, taken: &[Span]) -> Vec<Vec<Span>> {
    let mut runs: Vec<Vec<Span>> = Vec::new();
    for word in text::words(text).filter(|word| is_capitalised(&text[word.clone()])) {
        if taken.get(taken.partition_point(|value| value.end <= word.start)).is_some_and(|value| overlap(value, &word))
        {
            continue;
        }
        let joins = |last: &Span| match &text[last.end..word.start] {
            " " | "-" | "\u{a0}" | "'" | "’" | " \"" | "\" " | " & " => true,
            "." | ". " => last.len() == 1 || is_title(&text[last.clone()]),
            gap => {
                gap.starts_with(' ')
                    && gap.ends_with([' ', '-'])
                    && gap.len() <= 8
                    && gap.split([' ', '-']).all(|word| {
                        word.is_empty()
                            || (word.chars().all(char::is_alphabetic) && NamePart::of(word) == Some(NamePart::Particle))
                    })
                    && !gap.trim().is_empty()
                    && gap != " the "
            }
        };
        match runs.last_mut().filter(|run| run.last().is_some_and(joins)) {
            Some(run) => run.push(word),
            None => runs.push(vec![word]),
        }
    }
    runs
}

/// The names of a text, outside the `taken` spans. `known` tells whether other texts have a word as a name.
pub fn all(text: &str, taken: &[Span], language: Language, known: &dyn Fn(&str) -> Option<bool>) -> Vec<Span> {
    let in_lower_case: foldhash::HashSet<Stem> =
        words::content(text).filter(|word| !is_capitalised(&text[word.span.clone()])).map(|word| word.stem).collect();
    // A capital that opens a sentence proves nothing, so the word must show it some other way.
    let opens_as_a_name = |run: &[Span]| {
        let (word, rest) = (&text[run[0].clone()], text[run[0].end..].trim_start_matches([' ', '*']));
        let stem = Stem::of(word);
        let is_common =
            in_lower_case.contains(&stem) || language.is_light(stem) || Cue::Courtesy.phrases().opening(word).is_some();
        let looks_common = [
            "ly", "ing", "ed", "tion", "tions", "ment", "ness", "ity", "ize", "izes", "ous", "ive", "able", "ful",
            "mente", "ção", "ción",
        ]
        .iter()
        .any(|ending| word.ends_with(ending));
        let next = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let is_subject = rest.starts_with(['\'', '’'])
            || next.ends_with("ed")
            || next == "said"
            || Cue::Copula.phrases_in(language).opening(rest).is_some();
        let stands_alone = (rest.is_empty() || rest.starts_with(['\n', '.'])) && run[0].start < 3;
        let is_listed =
            Cue::And.phrases_in(language).opening(rest).is_some_and(|end| is_capitalised(rest[end..].trim_start()));
        let is_rare = language
            .opens_with(stem)
            .map(|is_listed| !is_listed && words::content(word).next().is_some() && values::find(word).is_empty());
        let shows_it = is_rare.unwrap_or(run.len() > 1 || is_subject || stands_alone || is_listed);
        known(word).unwrap_or(!is_common && (is_acronym(word) || (!looks_common && shows_it)))
    };
    let name = |run: Vec<Span>| {
        let mut run = &run[..];
        let is_small = |word: &Span| {
            is_stop(&text[word.clone()]) && !text[word.end..].starts_with('.') || &text[word.clone()] == "I"
        };
        let is_quoted = text[..run[0].start].ends_with(['"', '“', '«'])
            && text[run[run.len() - 1].end..].trim_start_matches([',', '.']).starts_with(['"', '”', '»']);
        if is_small(&run[0]) && !(is_quoted && run.len() > 1)
            || (opens_sentence(text, run[0].start)
                && !is_quoted
                && !is_title(&text[run[0].clone()])
                && !opens_as_a_name(run))
        {
            run = &run[1..];
        }
        while let [rest @ .., last] = run
            && is_small(last)
        {
            run = rest;
        }
        let span = run.first()?.start..run.last()?.end;
        let tells = |word: &Span| !is_stop(&text[word.clone()]) && NamePart::of(&text[word.clone()]).is_none();
        (run.iter().any(tells) && !is_in_a_heading(text, &span)).then_some(span)
    };
    runs(text, taken).into_iter().filter_map(name).collect()
}

/// Whether a span is in a heading or a label, where any word has a capital.
fn is_in_a_heading(text: &str, span: &Span) -> bool {
    let line = place::line_near(text, span.clone(), 80);
    let lead = text[line.start..span.start].trim_start_matches(|c: char| !c.is_alphabetic() && c != '#');
    let is_a_label = text[span.end..line.end].split_once(':').is_some_and(|(rest, _)| {
        lead.split_whitespace()
            .chain(rest.split_whitespace())
            .all(|word| !word.starts_with(char::is_lowercase) || is_stop(word))
    });
    lead.starts_with('#') || (is_a_label && !text[line.start..span.start].contains(':'))
}
