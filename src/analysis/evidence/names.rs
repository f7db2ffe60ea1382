//! Tells names from other words by their capitals.

use super::language::{Cue, Language};
use super::prose::{Span, ends_sentence};
use crate::values::words::{self, Word};

pub fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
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
        let is_acronym = word.len() > 1 && !word.contains(char::is_lowercase);
        let is_shouted = || text.trim().contains(' ') && !text.contains(char::is_lowercase);
        // "The" in "The Lord Of The Rings" is spelled any way.
        let is_in_title = || word.len() > 1 && text[end..].strip_prefix(' ').is_some_and(is_capitalised);
        let is_initial = || word.len() == 1 && text[end..].starts_with(". ");
        let is_name = || is_acronym || (word != "I" && !is_in_title() && !is_initial() && !opens_sentence(text, start));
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

/// The capitalised words that are names. One that opens a sentence must show it some other way: by a second capital,
/// by standing alone or in a list, or by being the subject of "is".
pub fn all(text: &str, language: Language) -> impl Iterator<Item = Word> {
    let is_name = move |word: &Word| {
        let after = &text[word.span.end..];
        let rest = after.trim_start_matches([' ', '*']);
        let goes_on_as_name = || {
            let next = rest.strip_prefix(", ");
            let next = next.or_else(|| Some(rest[Cue::And.phrases_in(language).opening(rest)?..].trim_start()));
            let next = next.unwrap_or(rest);
            let is_content = |next: &str| words::content(next).next().is_some_and(|word| word.span.start == 0);
            is_capitalised(next) && !rest.starts_with(',') && is_content(next)
        };
        let stands_alone = || rest.is_empty() || rest.starts_with(['\n', '.']);
        let is_subject = || Cue::Copula.phrases_in(language).opening(rest).is_some();
        let is_heading = rest.starts_with(':');
        !is_heading && (!opens_sentence(text, word.span.start) || goes_on_as_name() || stands_alone() || is_subject())
    };
    let is_courtesy = |word: &Word| Cue::Courtesy.phrases().opening(&text[word.span.start..]).is_some();
    words::content(text)
        .filter(move |word| is_capitalised(&text[word.span.clone()]) && !language.is_light(word.stem))
        .filter(move |word| is_name(word) && !is_courtesy(word))
}
