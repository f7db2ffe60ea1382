//! The values that an answer gives in place of the gold's.

use super::answer::Reading;
use super::facts::{Claim, Presence};
use super::language::Cue;
use super::passage::{self, Passage};
use super::sighting::Sighting;
use super::target::Target;
use super::{names, prose, roles};
use crate::run::Block;
use crate::text::{Span, overlap, place};
use crate::values::{Found, Kind, Sources, Support, Value, words};

/// An answer with more rivals to one value than this is a list, and the rest add nothing.
const MOST: usize = 8;

/// How much of the question a line must have to be set against the gold.
const VERY_TOPIC: f32 = 0.65;

/// Whether a value of `text` answers the same question as one of the gold's, so that they cannot both be right.
pub fn conflicts(value: &Found, text: &str, gold: &Found, target: &Target) -> bool {
    let is_like = value.kind() == gold.kind() && !value.is_unanchored() && !gold.is_unanchored();
    is_like && target.values.iter().all(|gold| !value.states(gold) && !gold.states(value)) && {
        // On one line with the question, the gold is on topic, and so the nearest miss of whatever is of its sort.
        let (spelling, given) = (&text[value.span()], [target.question, target.text].join(" | "));
        let sources = Sources::new().block(&given).question(target.question);
        // A count or a lone weekday, month or year may be of another sort: 5 days are no rival to 3 cats.
        let is_vague = match value.kind() {
            Kind::Date => !spelling.contains(char::is_numeric) || spelling.chars().all(char::is_numeric),
            kind => kind == Kind::Number,
        };
        let checked = if is_vague { sources.check(spelling) } else { sources.check_quickly(spelling) };
        checked.iter().all(|value| value.support().is_unbacked() && (!is_vague || value.nearest_miss().is_some()))
    }
}

/// See [`Reading::rivals`], which keeps them.
pub fn rivals<'a>(reading: &Reading<'a>) -> Vec<(&'a Value, usize)> {
    let Reading { target, text, values, .. } = *reading;
    let is_meant = |value: &Value| {
        !is_denied(reading, value) && (value.kind() != Kind::Date || !prose::is_counted_from(text, &value.span()))
    };
    let mut rivals = Vec::new();
    for (position, gold) in target.values.iter().enumerate() {
        let vaguer = values.iter().filter(|value| gold.states(value.found()) && !gold.is_opposite(value.found()));
        if reading.stating(gold).chain(vaguer).all(|value| is_denied(reading, value)) {
            let alike = values.iter().filter(|value| value.kind() == gold.kind() && is_meant(value));
            let against = alike
                .filter(|value| gold.is_opposite(value.found()) || conflicts(value.found(), text, gold, target))
                .take(MOST);
            rivals.extend(against.map(|value| (value, position)));
        }
    }
    rivals
}

fn is_denied(reading: &Reading, value: &Value) -> bool {
    prose::is_plainly_denied(reading.text, &value.span(), reading.target.language)
}

/// Whether a rival comes from some other line of the block than the one that has the gold's value.
pub fn is_from_another_line(rival: &Value, gold: usize, sighting: &Sighting) -> bool {
    let line = |offset| passage::at(&sighting.passages, offset).map(|at| sighting.passages[at].line);
    match (rival.evidence().first(), &sighting.values[gold]) {
        (Some(evidence), Some(gold)) => {
            gold.is_firm && !rival.is_weak() && line(evidence.start) != line(gold.span.start)
        }
        _ => false,
    }
}

/// The claims of an answer's first sentence that could stand in the place of the gold.
pub fn rival_claims<'c>(reading: &Reading, claims: &'c [Claim]) -> impl Iterator<Item = &'c Claim> {
    let (target, text) = (reading.target, reading.text);
    let is_comparable = target.own != 0 && (target.own & target.names != 0 || target.own.count_ones() <= 3);
    let first = place::sentence(text, 0..0);
    claims.iter().filter(move |claim| {
        let said = &text[claim.span.clone()];
        let is_asked = words::content(said).all(|word| target.terms_in(&said[word.span]) & target.topic != 0);
        let is_alike = (target.own & target.names != 0 || names::is_capitalised(target.text.trim()))
            || !names::is_name(text, &claim.span);
        is_comparable
            && is_alike
            && claim.span.start < first.end
            && !is_asked
            && target.terms_in(said) & target.own == 0
            && reading.share() == 0
            && !prose::is_plainly_denied(text, &claim.span, target.language)
    })
}

/// Whether a line tells of someone's sister or friend, where the question does not.
fn is_of_another(target: &Target, line: &str) -> bool {
    Cue::Kin
        .phrases()
        .find_in(line)
        .any(|kin| !names::is_capitalised(&line[kin.clone()]) || names::opens_sentence(line, kin.start))
        && !Cue::Kin.phrases().occur_in(target.question)
}

/// Whether a passage tells of the very thing that was asked.
pub fn is_on_the_very_topic(target: &Target, passage: &Passage, block: &str) -> bool {
    let names = target.topic & target.names;
    target.topic & !names & passage.terms != 0
        && passage.topic >= VERY_TOPIC
        && names & !passage.terms == 0
        && !is_of_another(target, &block[passage.span.clone()])
}

/// The values and claims of a failing answer that the block gives to another fact.
pub fn misplaced(reading: &Reading, sighting: &Sighting, claims: &[Claim], block: &Block) -> Vec<Span> {
    let text = block.text().unwrap_or_default();
    let has_gold = sighting.items.iter().any(|item| item.is_firm && item.presence == Presence::Present);
    let subject = reading.target.topic & !reading.target.names;
    let is_off_topic = |at: usize| {
        passage::at(&sighting.passages, at).map(|at| &sighting.passages[at]).is_some_and(|passage| {
            is_of_another(reading.target, &text[passage.span.clone()])
                || (subject != 0
                    && passage.terms & subject == 0
                    && sighting.passages.iter().any(|other| other.terms & subject != 0))
        })
    };
    // A gold that stands only beside someone else's name does not make the asked person's line the wrong one.
    let asked = reading.target.topic & reading.target.names;
    let is_anothers =
        sighting.items.iter().filter_map(|item| item.passage).all(|at| sighting.passages[at].terms & asked == 0);
    let is_the_persons_own = |at: usize| {
        let passage = passage::at(&sighting.passages, at).map(|at| &sighting.passages[at]);
        asked != 0 && is_anothers && passage.is_some_and(|passage| is_on_the_very_topic(reading.target, passage, text))
    };
    let values = reading.rivals().iter().map(|(value, _)| (value.span(), value.evidence()));
    let claims_in_place = rival_claims(reading, claims).map(|claim| (claim.span.clone(), &claim.evidence[..]));
    let taken = values.chain(claims_in_place).filter(|(_, evidence)| {
        evidence.first().is_some_and(|best| (has_gold && !is_the_persons_own(best.start)) || is_off_topic(best.start))
    });
    let mut spans = Vec::from_iter(taken.map(|(span, _)| span));
    let backed = reading.values.iter().filter(|value| !value.evidence().is_empty()).map(Value::span);
    let backed = backed.chain(claims.iter().filter(|claim| !claim.evidence.is_empty()).map(|claim| claim.span.clone()));
    let swapped = roles::swapped(reading);
    spans.extend(backed.filter(|span| has_gold && swapped.iter().any(|part| overlap(part, span))));
    spans
}

/// Whether the answer's only date is a relative one, where the question asks for a date and the gold is not relative.
pub fn leaves_date_relative(values: &[Value], question: &str, reading: Option<&Reading>) -> bool {
    let mut dates = values.iter().filter(|value| value.kind() == Kind::Date && value.support() != Support::Question);
    let is_wanted = || match reading.map(|reading| &reading.target.values) {
        Some(gold) => gold.iter().any(|value| value.kind() == Kind::Date && !value.is_unanchored()),
        None => Cue::AsksDate.phrases().occur_in(question),
    };
    dates.clone().next().is_some() && dates.all(Value::is_unanchored) && is_wanted()
}

#[cfg(test)]
mod tests {
    use super::super::AnswerFacts;
    use super::super::fixture::facts;

    const BLOCK: &str = "[2026-10-01] Lia ficou de ligar em 09/10\n[2026-10-05] Preparo: vence 13/10; pago 06/10";

    fn due(answer: &str) -> AnswerFacts {
        facts("Quando vence o preparo?", "13/10", BLOCK, answer)
    }

    #[test]
    fn only_an_incompatible_value_of_the_golds_kind_contradicts_it() {
        for answer in ["Em 20/10.", "Em novembro.", "Não em 13/10, e sim em 20/10."] {
            assert!(due(answer).contradicts_gold, "{answer}");
        }
        for answer in
            ["Em outubro.", "Em 13/10; pago em 06/10.", "Custa R$ 20,00.", "Na terça-feira.", "Depois de 06/10."]
        {
            assert!(!due(answer).contradicts_gold, "{answer}");
        }
        assert!(facts("Does she row?", "Yes", "", "No, she swims.").contradicts_gold);
        assert!(facts("How long is the warranty?", "24 months", "", "12 months.").contradicts_gold);
        assert!(!facts("How long is the warranty?", "24 months", "", "Two years.").contradicts_gold);
        assert!(!facts("What is the fee?", "$10|$12", "", "It is $12.").contradicts_gold);
    }

    #[test]
    fn a_date_that_the_golds_wording_comes_to_states_it_and_one_a_week_off_contradicts_it() {
        let said = |gold, answer| facts("When was the meeting?", gold, "", answer);
        for (gold, answer) in [
            ("The Friday before 15 July 2023", "On July 14, 2023."),
            ("The week before 6 July 2023", "Between June 29 and July 5, 2023."),
            ("14 July 2023", "The Friday before 15 July 2023."),
        ] {
            assert!(said(gold, answer).states_gold && !said(gold, answer).contradicts_gold, "{answer}");
        }
        assert!(said("The Friday before 15 July 2023", "On July 7, 2023.").contradicts_gold);
        let vaguer = said("3 June 2023", "The week before 9 June 2023.");
        assert!(!vaguer.states_gold && !vaguer.contradicts_gold);
    }

    #[test]
    fn a_figure_contradicts_only_one_of_its_own_sort() {
        let said = |answer| facts("How many cats does Ada have?", "3 cats", "", answer);
        assert!(said("She has 40 cats.").contradicts_gold);
        assert!(!said("She has had cats for 5 years.").contradicts_gold);
        assert!(!said("She has 1 cat and 2 kittens.").states_gold);
        assert!(facts("When in June did Ada leave?", "20 June", "", "On June 3.").contradicts_gold);
    }

    #[test]
    fn the_wrong_line_is_another_line_of_a_block_that_has_the_gold() {
        assert!(due("Vence em 09/10.").wrong_line);
        assert!(!due("Vence em 06/10.").wrong_line, "the gold's own line");
        assert!(!due("Vence em 20/10.").wrong_line, "no line at all");
        assert!(!facts("Quando vence o preparo?", "14/10", BLOCK, "Em 09/10.").wrong_line, "the gold is not there");
    }

    #[test]
    fn rivals_are_equal_in_any_spelling_and_must_be_backed() {
        assert!(due("Em 09/10.").rival_value.is_some());
        assert_eq!(due("Em 09/10.").rival_value, due("No dia 9 de outubro.").rival_value);
        assert_ne!(due("Em 09/10.").rival_value, due("Em 06/10.").rival_value);
        assert_eq!(due("Em 20/10.").rival_value, None);
    }

    #[test]
    fn a_relative_date_is_unresolved_only_if_no_date_goes_with_it() {
        let block = "[2026-05-11] We open the shop next month";
        let is_unresolved = |gold, answer| facts("When does the shop open?", gold, block, answer).unresolved_relative;
        assert!(is_unresolved("June 2026", "Next month."));
        assert!(is_unresolved("", "Next month."));
        assert!(!is_unresolved("June 2026", "Next month, in June 2026."));
        assert!(!is_unresolved("Next month", "Next month."));
    }
}
