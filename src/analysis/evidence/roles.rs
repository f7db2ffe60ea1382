//! Whether an answer that has the gold's words gives them the gold's parts: who did what to whom, which value is whose.

use super::answer::Reading;
use super::language::Cue;
use super::names;
use super::target::Target;
use crate::order::Order;
use crate::text::{self, Span, place};
use crate::values::words::{self, Stem, Word};

/// A longer gold is no single statement.
const MOST_WORDS: usize = 24;

/// The names and values of the answer that have changed places.
pub fn swapped(reading: &Reading) -> Vec<Span> {
    let gold = reading.target.text;
    if !gold.trim().contains(' ') || (gold.len() > 2 * MOST_WORDS && words::content(gold).nth(MOST_WORDS).is_some()) {
        return Vec::new();
    }
    let mut spans = mislabelled(reading);
    spans.extend(reversed(reading).into_iter().flatten());
    spans
}

/// Whether the answer's place is another than the gold's by a word before it: "New Mexico" and "Mexico".
pub fn names_another_place(reading: &Reading) -> bool {
    let (gold, text) = (reading.target.text, reading.text);
    let Some(last) = text::words(gold).last().filter(|last| names::is_capitalised(&gold[last.clone()])) else {
        return false;
    };
    let quarter = |text: &str, word: &Span| {
        let before = names::before(text, word.start).map(|before| &text[before]);
        before.filter(|before| Cue::OtherPlace.phrases().opening(before) == Some(before.len())).map(names::key)
    };
    let mut places = text::words(text).filter(|own| names::is_same(&text[own.clone()], &gold[last.clone()])).peekable();
    text::words(gold).nth(2).is_none()
        && places.peek().is_some()
        && places.all(|own| names::is_capitalised(&text[own.clone()]) && quarter(text, &own) != quarter(gold, &last))
}

/// The stretches between commas, semicolons, "and" and the ends of sentences, none of which cuts a value.
fn clauses(text: &str, values: &[Span]) -> Vec<Span> {
    let marks =
        (0..text.len()).filter(|&at| matches!(text.as_bytes()[at], b',' | b';') || place::ends_sentence(text, at));
    let words =
        [Cue::And, Cue::Contrast].into_iter().flat_map(|cue| cue.phrases().find_in(text)).map(|word| word.start);
    let mut cuts = Vec::from_iter(marks.chain(words).filter(|at| !values.iter().any(|value| value.contains(at))));
    cuts.extend([0, text.len()]);
    cuts.order();
    cuts.windows(2).map(|ends| ends[0]..ends[1]).collect()
}

fn stems(text: &str, clause: &Span, values: &[Span]) -> Vec<Stem> {
    let is_a_value = |word: &Word| values.iter().any(|value| value.contains(&(clause.start + word.span.start)));
    words::content(&text[clause.clone()]).filter(|word| !is_a_value(word)).map(|word| word.stem).collect()
}

/// "Ana owes $250 and Bob $100", where the gold has it the other way round.
fn mislabelled(reading: &Reading) -> Vec<Span> {
    let Reading { target, text, values, .. } = *reading;
    if target.values.len() < 2 || values.len() < 2 {
        return Vec::new();
    }
    let (golds, given) =
        (Vec::from_iter(target.values.iter().map(|it| it.span())), Vec::from_iter(values.iter().map(|it| it.span())));
    let (theirs, ours) = (clauses(target.text, &golds), clauses(text, &given));
    let clause_of = |clauses: &[Span], value: &Span| {
        clauses.iter().find(|clause| text::covers(clause, value)).cloned().unwrap_or_default()
    };
    let labels = Vec::from_iter(golds.iter().map(|gold| stems(target.text, &clause_of(&theirs, gold), &golds)));
    let mut found = Vec::new();
    for (gold, own) in target.values.iter().zip(&labels) {
        let is_anothers = |span: &Span| {
            let said = stems(text, &clause_of(&ours, span), &given);
            let tells =
                |label: &[Stem], rival: &[Stem]| label.iter().any(|stem| !rival.contains(stem) && said.contains(stem));
            let rivals = target
                .values
                .iter()
                .zip(&labels)
                .filter(|(other, _)| other.kind() == gold.kind() && !other.states(gold));
            rivals.map(|(_, label)| label).any(|label| tells(label, own) && !tells(own, label))
        };
        let stating = Vec::from_iter(reading.stating(gold).map(|value| value.span()));
        if stating.iter().all(is_anothers) {
            found.extend(stating);
        }
    }
    found
}

/// The words of a gold that may do something to each other.
fn parties(target: &Target) -> Vec<Span> {
    let gold = target.text;
    let is_name = |word: &str| names::is_capitalised(word) && words::content(word).next().is_some();
    let is_value = |word: &Span| target.values.iter().any(|value| value.span().contains(&word.start));
    let names = Vec::from_iter(text::words(gold).filter(|word| is_name(&gold[word.clone()]) && !is_value(word)));
    match &Vec::from_iter(words::content(gold).map(|word| word.span))[..] {
        // "The buyer paid the seller" has no names, and the same three parts.
        [doer, _, other]
            if names.len() < 2 && doer.start > 0 && gold[doer.end..other.start].split_whitespace().count() == 2 =>
        {
            vec![doer.clone(), other.clone()]
        }
        _ => names,
    }
}

/// "Bob hired Ana" for "Ana hired Bob", and "from Porto to Lisbon" for "from Lisbon to Porto".
fn reversed(reading: &Reading) -> Option<[Span; 2]> {
    let (target, text, gold) = (reading.target, reading.text, reading.target.text);
    let find = |word: &Span| {
        let mut places = text::words(text).filter(|own| names::is_same(&text[own.clone()], &gold[word.clone()]));
        // A name that comes up again may play either part.
        places.next().filter(|_| places.next().is_none())
    };
    target.parties.get_or_init(|| parties(target)).windows(2).find_map(|pair| {
        let link = &gold[pair[0].end..pair[1].start];
        let is_list = link.contains([',', ';', '.', '(', '/', '&'])
            || [Cue::And, Cue::Or, Cue::Mutual].iter().any(|cue| cue.phrases().occur_in(link));
        if link.trim().is_empty() || is_list {
            return None;
        }
        let (first, second) = (find(&pair[0])?, find(&pair[1])?);
        // "A Luis lo despidió Ana" puts its object first.
        let lead = text[..first.start.min(second.start)].split_whitespace().next_back();
        if first == second || lead.is_some_and(|word| word.eq_ignore_ascii_case("a")) {
            return None;
        }
        let is_led =
            |text: &str, name: &Span, cue: Cue| cue.phrases_in(target.language).close(text[..name.start].trim_end());
        if is_led(gold, &pair[0], Cue::From) && is_led(gold, &pair[1], Cue::To) {
            return (is_led(text, &first, Cue::To) && is_led(text, &second, Cue::From)).then_some([first, second]);
        }
        let between = &text[first.end.min(second.end)..first.start.max(second.start)];
        // The same verb must stand between them, or the answer only puts it another way.
        let is_alike = words::content(link).any(|verb| words::content(between).any(|own| own.stem == verb.stem));
        let is_passive = |link: &str| Cue::Agent.phrases_in(target.language).close(link.trim_end());
        let is_plain = |link: &str| {
            !link.contains(['\'', '’', ',', '.']) && !Cue::Relative.phrases_in(target.language).occur_in(link)
        };
        let is_turned = (second.start < first.start) != (is_passive(link) != is_passive(between));
        (is_alike && is_turned && is_plain(link) && is_plain(between)).then_some([first, second])
    })
}
