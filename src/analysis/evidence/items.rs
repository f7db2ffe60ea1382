//! Cuts a gold into the things that it lists.

use super::language::{self, Cue, Language};
use super::names;
use super::prose;
use crate::order::Order;
use crate::text::{self, Span, place};

/// The answers that one gold accepts: "7 days. 8 days is also acceptable." has two.
pub fn accepted(gold: &str) -> Vec<Span> {
    let mut accepted = Vec::new();
    let mut first_ends = gold.len();
    for phrase in Cue::AlsoAccepted.phrases().find_in(gold) {
        let start = place::sentence(gold, phrase.clone()).start;
        let start = gold[start..phrase.start].rfind(';').map_or(start, |at| start + at + 1);
        if start > 0 {
            first_ends = first_ends.min(start);
            accepted.push(start..phrase.start);
        }
    }
    accepted.insert(0, 0..first_ends);
    accepted
}

/// The stretches between a pair of marks.
fn enclosed(text: &str, is_open: fn(char) -> bool, is_close: fn(char) -> bool) -> Vec<Span> {
    let (mut spans, mut open) = (Vec::new(), None);
    for (at, c) in text.char_indices() {
        match open {
            Some(start) if is_close(c) => {
                spans.push(start..at + c.len_utf8());
                open = None;
            }
            None if is_open(c) => open = Some(at),
            _ => {}
        }
    }
    spans
}

/// A gold's items, and the parts of them that an answer may leave out.
#[derive(Debug, Default)]
pub struct List {
    pub items: Vec<Span>,
    /// Remarks in brackets, and the state or country after a town.
    pub asides: Vec<Span>,
}

/// Splits at commas, semicolons, the ends of sentences and "and", but never inside a value, a title or brackets.
pub fn list(gold: &str, from: usize, values: &[Span], question: &str, language: Language) -> List {
    let mut asides = enclosed(gold, |c| c == '(', |c| c == ')');
    asides.retain(|aside| gold[from..aside.start.max(from)].contains(char::is_alphanumeric));
    let titles = enclosed(gold, |c| matches!(c, '"' | '“' | '«'), |c| matches!(c, '"' | '”' | '»'));
    let is_mark = |at: usize| matches!(gold.as_bytes()[at], b',' | b';') || place::ends_sentence(gold, at);
    let mut cuts: Vec<Span> = (from..gold.len()).filter(|&at| is_mark(at)).map(|at| at..at + 1).collect();
    cuts.extend(Cue::And.phrases_in(language).find_in(gold).filter(|and| stands_between_words(gold, and)));
    cuts.retain(|cut| cut.start >= from);
    cuts.retain(|cut| !values.iter().chain(&titles).chain(&asides).any(|whole| text::covers(whole, cut)));
    cuts.order_by_key(|cut| cut.start);

    let (mut items, mut start) = (Vec::<Span>::new(), from);
    for cut in cuts.into_iter().chain(std::iter::once(gold.len()..gold.len())) {
        let item = prose::trimmed(gold, start..cut.start.max(start));
        start = cut.end;
        let region = items.last().and_then(|town| region_after(gold, town, &item, question));
        match (items.last_mut(), region) {
            (Some(town), Some(region)) => {
                town.end = item.end;
                asides.push(region);
            }
            _ if gold[item.clone()].contains(char::is_alphanumeric) => items.push(item),
            _ => {}
        }
    }
    List { items, asides }
}

/// The `e` of `e-mail` joins nothing.
fn stands_between_words(text: &str, span: &Span) -> bool {
    text[..span.start].ends_with(char::is_whitespace) && text[span.end..].starts_with(char::is_whitespace)
}

/// The state or country with which `next` opens, if it only says where the town before it is: "Denver, Colorado".
fn region_after(gold: &str, town: &Span, next: &Span, question: &str) -> Option<Span> {
    if gold[town.end..next.start].trim() != "," || next.is_empty() {
        return None;
    }
    let (before, after) = (&gold[town.clone()], &gold[next.clone()]);
    let is_name = |word: &str| names::is_capitalised(word) || !gold.contains(char::is_uppercase);
    if !is_name(before.rsplit(' ').next()?) || !is_name(after) {
        return None;
    }
    let mut ends = after.match_indices(' ').map(|(at, _)| at).chain([after.len()]).take(4).collect::<Vec<_>>();
    ends.reverse();
    let is_region_too =
        || before.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]).any(|at| language::is_region(&before[at..]));
    let asks_town = || Cue::AsksTown.phrases().occur_in(question);
    let end = match ends.iter().find(|&&end| language::is_region(&after[..end])) {
        Some(&end) if !is_region_too() || asks_town() => end,
        None if !after.contains(' ') && names::is_capitalised(after) && asks_town() => after.len(),
        _ => return None,
    };
    Some(next.start..next.start + end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::evidence::language::Markers;
    use crate::values;

    fn items<'a>(question: &str, gold: &'a str) -> Vec<&'a str> {
        let values: Vec<Span> = values::find(gold).iter().map(values::Found::span).collect();
        let language = Markers::of(question).plus(Markers::of(gold)).language();
        list(gold, 0, &values, question, language).items.into_iter().map(|item| &gold[item]).collect()
    }

    #[test]
    fn a_list_is_cut_at_its_commas_and_its_and() {
        assert_eq!(items("Who came?", "Ana, Ben, and Dr. Cole."), ["Ana", "Ben", "Dr. Cole"]);
        assert_eq!(items("Como falo com ela?", "Por e-mail e por carta"), ["Por e-mail", "por carta"]);
        assert_eq!(items("¿Qué compró?", "pan y leche; sal"), ["pan", "leche", "sal"]);
        assert_eq!(items("What is left?", "- tea\n- rice"), ["tea", "rice"]);
    }

    #[test]
    fn values_titles_and_brackets_stay_whole() {
        assert_eq!(items("What is read?", r#""War and Peace", "Emma""#), [r#""War and Peace""#, r#""Emma""#]);
        assert_eq!(items("What is it?", "a van (old, red)"), ["a van (old, red)"]);
    }

    #[test]
    fn a_town_and_its_region_are_one_name_but_two_towns_or_two_regions_are_not() {
        assert_eq!(items("Where is it?", "the Denver, Colorado area"), ["the Denver, Colorado area"]);
        assert_eq!(items("Em que cidade ela mora?", "Santos, SP"), ["Santos, SP"]);
        assert_eq!(items("Which cities did he see?", "Paris, Rome"), ["Paris", "Rome"]);
        assert_eq!(items("Where did she go?", "Oregon, Florida"), ["Oregon", "Florida"]);
    }

    #[test]
    fn a_gold_may_accept_a_second_answer() {
        let gold = "7 days. 8 days (with the last) is also acceptable.";
        let texts: Vec<&str> = accepted(gold).into_iter().map(|span| gold[span].trim()).collect();
        assert_eq!(texts, ["7 days.", "8 days (with the last)"]);
    }
}
