//! All the evidence about one block, for a person to read.

use super::answer::{self, Reading};
use super::estimate::Estimate;
use super::facts::{AnswerEvidence, Explanation, GoldItem, Presence};
use super::language::Markers;
use super::prose::{self, Span};
use super::sighting::Sighting;
use super::target::{self, Target};
use super::traps;
use crate::run::{Block, Run};
use crate::values::{Sources, Value};

/// How many lines are shown as the gold's, unless it has more items than that.
const GOLD_LINES: usize = 4;

/// All the evidence about a block.
pub fn explain(run: &Run, block: &Block) -> Explanation {
    let (text, sources) = (block.text().unwrap_or_default(), super::sources(block));
    let targets = target::targets(&block.question, &block.gold);
    let sightings: Vec<Sighting> = targets.iter().map(|target| Sighting::new(target, text, &sources)).collect();
    let mut seen: Vec<(&Target, &Sighting)> = targets.iter().zip(&sightings).collect();
    let estimate = Estimate::of(block, seen.iter().copied());
    let mut explanation = Explanation {
        estimate: estimate.grade(),
        gold_values: sources.check(&block.gold.text()),
        items: seen.iter().flat_map(|&(target, sighting)| checklist(target, block.text().map(|_| sighting))).collect(),
        ..Explanation::default()
    };
    seen.retain(|(target, _)| Estimate::unsearchable(target).is_none());
    seen.sort_by_cached_key(|&one| Estimate::of(block, std::iter::once(one)));
    for (target, sighting) in seen {
        explanation.mark(target, sighting, text);
    }
    explanation.gold_marks = prose::merged(explanation.gold_marks);
    explanation.estimate_reason = estimate.reason(explanation.gold_lines.first().copied());

    let sources = block.gold.alternatives().fold(sources, Sources::gold);
    let evidence = |text: &str| answer_evidence(block, &targets, text, sources.check(text));
    explanation.answers =
        block.answers.iter().map(|&ix| run[ix].reply.text().map(evidence).unwrap_or_default()).collect();
    explanation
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
    fn mark(&mut self, target: &Target, sighting: &Sighting, block: &str) {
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
            for trap in traps::traps(target, sighting, place, block) {
                if self.traps.iter().all(|known| known.span != trap.span) {
                    self.traps.push(trap);
                }
            }
        }
    }
}

fn answer_evidence(block: &Block, targets: &[Target], text: &str, values: Vec<Value>) -> AnswerEvidence {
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
    AnswerEvidence {
        items: readings.iter().flat_map(ticks).collect(),
        gold_marks: prose::merged(readings.iter().flat_map(Reading::marks).collect()),
        unbacked_names: block
            .text()
            .map(|_| answer::unbacked_names(block, text, &values, language))
            .unwrap_or_default(),
        values,
    }
}
