//! The facts that the diagnosis and the flags are made from. This runs on every block of a run.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use super::answer::{self, Reading};
use super::estimate::Estimate;
use super::facts::{AnswerFacts, BlockFacts};
use super::sighting::Sighting;
use super::target::{self, Target};
use super::{decline, rival};
use crate::run::{Block, Run};
use crate::values::{Sources, Value};

/// A block with its gold. The block is searched for a target only once something needs it.
struct Exam<'a> {
    block: &'a Block,
    sources: Sources<'a>,
    targets: Vec<Target<'a>>,
    sightings: Vec<OnceCell<Sighting>>,
}

/// The facts of a block and of each of its answers, in order.
pub fn examine(run: &Run, block: &Block) -> (BlockFacts, Vec<AnswerFacts>) {
    let targets = target::targets(&block.question, &block.gold);
    let exam = Exam {
        block,
        sources: block.gold.alternatives().fold(super::sources(block), Sources::gold),
        sightings: targets.iter().map(|_| OnceCell::new()).collect(),
        targets,
    };
    let texts = || block.answers.iter().map(|&ix| run[ix].reply.text());
    let mut answers: Vec<AnswerFacts> = Vec::with_capacity(block.answers.len());
    for (position, text) in texts().enumerate() {
        // Repetitions often give the very same text.
        let repeated = position.checked_sub(1).filter(|&last| run[block.answers[last]].reply.text() == text);
        answers.push(
            repeated.map_or_else(|| text.map(|text| exam.answer(text)).unwrap_or_default(), |last| answers[last]),
        );
    }
    let seen = exam.targets.iter().enumerate().map(|(position, target)| (target, exam.sighting(position)));
    let estimate = if block.has_answer.is_some() { None } else { Estimate::of(block, seen).grade() };
    let gold_declines = answers.iter().any(|facts| facts.abstained) && exam.targets.iter().any(Target::declines);
    answers.iter_mut().for_each(|facts| facts.declines_as_gold_does = facts.abstained && gold_declines);
    (BlockFacts { estimate }, answers)
}

impl Exam<'_> {
    fn sighting(&self, position: usize) -> &Sighting {
        self.sightings[position].get_or_init(|| Sighting::new(&self.targets[position], self.block, &self.sources))
    }

    fn answer(&self, text: &str) -> AnswerFacts {
        let values = self.sources.check_quickly(text);
        let count = |test: fn(&Value) -> bool| values.iter().filter(|value| test(value)).count() as u32;
        let unbacked = count(|value| value.support().is_unbacked());
        let mut facts = AnswerFacts {
            values: unbacked + count(|value| value.support().is_backed()),
            unbacked,
            ..Default::default()
        };

        let readings: Vec<Reading> = self.targets.iter().map(|target| Reading::new(target, text, &values)).collect();
        let closest = readings.iter().enumerate().rev().max_by_key(|(_, reading)| reading.share());
        let reading = closest.map(|(_, reading)| reading);
        facts.abstained = decline::abstains(text, &self.block.question, reading);
        if facts.abstained {
            return facts;
        }
        if let Some(reading) = readings.iter().find(|reading| reading.states_gold()) {
            facts.states_gold = true;
            facts.additions_backed = reading.added_values_are_backed()
                && answer::unbacked_names(self.block, text, &values, reading.language()).is_empty();
            return facts;
        }
        facts.unresolved_relative = rival::leaves_date_relative(&values, &self.block.question, reading);
        if let Some((position, reading)) = closest {
            let rivals = rival::rivals(reading);
            facts.contradicts_gold = !rivals.is_empty() || reading.agrees() == Some(false);
            let mut backed = rivals.iter().filter(|(value, _)| !value.evidence().is_empty());
            let hash = |value: &Value| foldhash::fast::FixedState::default().hash_one(value.key());
            facts.rival_value = backed.clone().next().map(|(value, _)| hash(value));
            facts.wrong_line =
                backed.any(|&(value, gold)| rival::is_from_another_line(value, gold, self.sighting(position)));
        }
        facts
    }
}
