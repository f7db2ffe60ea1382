//! All the evidence about one block, for a person to read.

use super::answer::Reading;
use super::claims::Tracer;
use super::estimate::Estimate;
use super::facts::{AnswerEvidence, Explanation, GoldItem, Opinion, Presence, Ranked};
use super::language::Markers;
use super::prose;
use super::sighting::Sighting;
use super::target::{self, Target};
use super::{decline, ranking, rival, traps};
use crate::order::Order;
use crate::run::{Block, Context, Grade, Run};
use crate::text::{self, Span};
use crate::values::{Sources, Value};

/// How many lines are shown as the gold's, unless it has more items than that.
const GOLD_LINES: usize = 4;
const RANKED_LINES: usize = 5;

/// All the evidence about a block.
pub fn explain(run: &Run, block: &Block) -> Explanation {
    let block = &*block.unpacked();
    let sources = super::sources(block);
    let targets = target::targets(&block.question, &block.gold);
    let sightings = Sighting::all(&targets, block, &sources);
    let mut seen: Vec<(&Target, &Sighting)> = targets.iter().zip(&sightings).collect();
    let estimate = Estimate::of(block, &sources, seen.iter().copied());
    let mut explanation = Explanation {
        estimate: estimate.grade(),
        ranked: ranked_lines(block, &targets, &sightings, &sources),
        gold_values: sources.check(&block.gold.text()),
        items: seen.iter().flat_map(|&(target, sighting)| checklist(target, block.text().map(|_| sighting))).collect(),
        ..Explanation::default()
    };
    seen.retain(|(target, _)| Estimate::unsearchable(target).is_none());
    seen.order_by_cached_key(|&one| Estimate::of(block, &sources, std::iter::once(one)));
    if let Some(context) = &block.context {
        seen.into_iter().for_each(|(target, sighting)| explanation.mark(target, sighting, context));
    }
    // Of the lines that hold the gold, the one that fits the question comes first.
    let ranked = &explanation.ranked;
    explanation.gold_lines.order_by_key(|&line| ranked.first().is_none_or(|best| best.line != line));
    explanation.gold_marks = text::merged(explanation.gold_marks);
    explanation.estimate_reason = estimate.reason(explanation.gold_lines.first().copied());

    let sources = block.gold.alternatives().fold(sources, Sources::gold);
    let tracer = Tracer::new(block);
    let evidence = |text: &str| answer_evidence(block, (&targets, &sightings), &tracer, text, sources.check(text));
    explanation.answers =
        block.answers.iter().map(|&ix| run[ix].reply.text().map(evidence).unwrap_or_default()).collect();
    explanation
}

/// Each line by the best that it does for any acceptable answer, or without a gold for the question alone.
fn ranked_lines(block: &Block, targets: &[Target], sightings: &[Sighting], sources: &Sources) -> Vec<Ranked> {
    let Some(first) = sightings.first() else {
        let asked = [Target::new(&block.question, "", 0)];
        return ranked_lines(block, &asked, &[Sighting::new(&asked[0], block, sources)], sources);
    };
    // Targets of which the block has nothing are ranked by the question alone, and so all alike.
    let mut by_question = foldhash::HashSet::default();
    let adds_something = |(target, seen): &(&Target, &Sighting)| {
        seen.may_have_words
            || target.values.iter().any(|value| !sources.near(value).is_empty())
            || by_question.insert(seen.passages.as_ptr())
    };
    let scores = targets
        .iter()
        .zip(sightings)
        .filter(adds_something)
        .map(|(target, seen)| ranking::scores(target, block.text().unwrap_or_default(), &seen.passages, sources));
    let best = scores.reduce(|best, scores| best.into_iter().zip(scores).map(|(a, b)| a.max(b)).collect());
    let mut lines: Vec<Ranked> = Vec::new();
    for passage in ranking::best_first(&best.unwrap_or_default()).into_iter().map(|at| &first.passages[at]) {
        if lines.len() < RANKED_LINES && lines.iter().all(|known| known.line != passage.line) {
            let (target, text) = (&targets[0], &block.text().unwrap_or_default()[passage.span.clone()]);
            let word = target.find_in(text).min_by_key(|(term, _)| (term & target.own == 0, term & target.names != 0));
            lines.push(Ranked {
                line: passage.line,
                offset: passage.span.start + word.map_or(0, |(_, word)| word.start),
            });
        }
    }
    lines
}

/// A target with nothing to search for is one item, so that every gold has a checklist.
fn checklist(target: &Target, sighting: Option<&Sighting>) -> Vec<GoldItem> {
    let item = |span: Span| GoldItem {
        span: target.offset + span.start..target.offset + span.end,
        in_block: None,
        line: None,
    };
    let whole = prose::trimmed(target.text, 0..target.polarity.map_or(target.text.len(), |(_, end)| end));
    let opening = (target.polarity.is_some() || target.items.is_empty()).then(|| item(whole));
    let sighting = sighting.filter(|_| Estimate::unsearchable(target).is_none());
    let listed = target.items.iter().enumerate().map(|(position, listed)| {
        let seen = sighting.map(|sighting| (sighting, &sighting.items[position]));
        GoldItem {
            in_block: seen.map(|(_, seen)| seen.presence),
            line: seen.and_then(|(sighting, seen)| Some(sighting.passages[seen.passage?].line)),
            ..item(listed.span.clone())
        }
    });
    opening.into_iter().chain(listed).collect()
}

impl Explanation {
    /// Adds the lines on which a target stands, with their marks and traps.
    fn mark(&mut self, target: &Target, sighting: &Sighting, context: &Context) {
        let block = context.text();
        let mut found = Vec::from_iter(traps::in_place_of_date(target, sighting, context));
        for place in sighting.places(target) {
            let passage = &sighting.passages[place];
            if !self.gold_lines.contains(&passage.line) {
                if self.gold_lines.len() >= GOLD_LINES.max(target.items.len()) {
                    continue;
                }
                self.gold_lines.push(passage.line);
            }
            let start = passage.span.start;
            let words =
                target.own_words_in(&block[passage.span.clone()]).map(|word| start + word.start..start + word.end);
            let values = sighting.values.iter().flatten().filter(|value| value.passage == place);
            self.gold_marks.extend(words.chain(values.map(|value| value.span.clone())));
            found.extend(traps::traps(target, sighting, place, context));
        }
        for trap in found {
            if self.traps.iter().all(|known| known.span != trap.span) {
                self.traps.push(trap);
            }
        }
    }
}

fn answer_evidence(
    block: &Block,
    (targets, sightings): (&[Target], &[Sighting]),
    tracer: &Tracer,
    text: &str,
    values: Vec<Value>,
) -> AnswerEvidence {
    let readings: Vec<Reading> = targets.iter().map(|target| Reading::new(target, text, &values)).collect();
    let ticks = |reading: &Reading| {
        let target = reading.target;
        let opening = match (target.polarity, target.items.is_empty()) {
            (Some(_), _) => Some(reading.agrees() == Some(true)),
            (None, true) => Some(reading.states_gold()),
            (None, false) => None,
        };
        let opening = opening.map(|has| if has { Presence::Present } else { Presence::Absent });
        opening.into_iter().chain(target.items.iter().map(|item| reading.presence(item))).collect::<Vec<_>>()
    };
    let language = readings.first().map_or_else(|| Markers::of(text).language(), Reading::language);
    let claims = tracer.claims(text, &values, language);
    let closest = readings.iter().zip(sightings).rev().max_by_key(|(reading, _)| reading.share());
    let is_an_attempt = !decline::abstains(text, &block.question, closest.map(|(reading, _)| reading))
        && Opinion::of(&readings, false).is_some_and(|opinion| opinion.grade != Grade::Yes);
    let misplaced = closest
        .filter(|_| is_an_attempt)
        .map(|(reading, seen)| rival::misplaced(reading, seen, &claims, block))
        .unwrap_or_default();
    AnswerEvidence {
        items: readings.iter().flat_map(ticks).collect(),
        gold_marks: text::merged(readings.iter().flat_map(Reading::marks).collect()),
        claims,
        misplaced,
        values,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::fixture::{examined, explained, row};
    use super::super::whereabouts;
    use super::Presence::{Absent, Partly, Present};
    use super::*;

    #[test]
    fn the_checklist_says_what_the_block_and_the_answer_have_of_each_item() {
        let gold = "Ivo Peixoto, Sueli Ramos and Denise Couto";
        let block = "The hearing is soon\nSueli will be a witness\nWitness: Ivo Peixoto";
        let answer = "Denise Couto and Ivo, says Marta.";
        let found = explained("Who are the witnesses?", gold, block, answer);
        let items: Vec<_> =
            found.items.iter().map(|item| (&gold[item.span.clone()], item.in_block, item.line)).collect();
        let expected = [
            ("Ivo Peixoto", Some(Present), Some(2)),
            ("Sueli Ramos", Some(Partly), Some(1)),
            ("Denise Couto", Some(Absent), None),
        ];
        assert_eq!(items, expected);
        assert_eq!(found.gold_lines, [2, 1]);
        assert_eq!(texts(block, &found.gold_marks), ["Sueli", "Ivo", "Peixoto"]);
        assert_eq!(found.answers[0].items, [Partly, Absent, Present]);
        assert_eq!(texts(answer, &found.answers[0].gold_marks), ["Denise", "Couto", "Ivo"]);
        let claims = found.answers[0].claims.iter().map(|claim| (&answer[claim.span.clone()], claim.support.name()));
        assert_eq!(Vec::from_iter(claims), [("Denise Couto", "gold"), ("Ivo", "block"), ("Marta", "none")]);
    }

    #[test]
    fn a_yes_is_an_item_of_the_answers_but_not_of_the_block() {
        let found = explained("Can I phone her?", "No, email only|Nope", "Contact her by email", "No.");
        let items: Vec<_> = found.items.iter().map(|item| (item.span.clone(), item.in_block)).collect();
        assert_eq!(items, [(0..2, None), (4..14, Some(Present)), (15..19, None)]);
        assert_eq!(found.answers[0].items, [Present, Absent, Present]);
    }

    fn texts<'a>(text: &'a str, spans: &[Span]) -> Vec<&'a str> {
        spans.iter().map(|span| &text[span.clone()]).collect()
    }

    fn text() -> impl Strategy<Value = String> {
        const PIECES: &str = "Lyon|São Paulo|, |. |; |\n| and | or | not |(|)|\"|“|[2024-03-04] |13/10|yesterday|\
            next month|$40|3 |No|Yes|I don't know|, but |due |promised |paid |pending |overdue |é|語|\u{301}| |Texas|\
            also acceptable|how many |- |\u{a0}|*|rowing |EU|Will";
        let piece = prop::sample::select(PIECES.split('|').collect::<Vec<_>>());
        prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1500,
            rng_seed: proptest::test_runner::RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_texts_give_valid_spans_and_one_estimate(
            (question, gold, noise, answer) in (text(), text(), text(), text()),
            has_gold: bool,
        ) {
            let block = format!("{noise}{}{question}", if has_gold { gold.as_str() } else { "" });
            let run = Run::of([row(&question, &gold, &block, &answer), row("?", "", &gold, "")]);
            let found = explain(&run, &run.blocks()[0]);
            prop_assert_eq!(examined(&run).0.estimate, found.estimate);
            prop_assert_eq!(found.answers[0].items.len(), found.items.len());
            prop_assert_eq!(whereabouts(&run, &Vec::from_iter(run.block_ixs())).len(), run.blocks().len());
            prop_assert!(found.gold_lines.iter().all(|&line| line < block.split('\n').count()));
            prop_assert!(found.items.iter().all(|item| gold.get(item.span.clone()).is_some()));
            prop_assert!(found.traps.iter().all(|trap| block.get(trap.span.clone()).is_some()));
            for (text, marks) in [(&block, &found.gold_marks), (&answer, &found.answers[0].gold_marks)] {
                prop_assert!(marks.iter().all(|mark| text.get(mark.clone()).is_some()));
                prop_assert!(marks.is_sorted_by(|a, b| a.end <= b.start));
            }
        }
    }
}
