//! The facts that the diagnosis and the flags are made from. This runs on every block of a run.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash};

use rayon::prelude::*;

use super::answer::Reading;
use super::claims::Tracer;
use super::estimate::Estimate;
use super::facts::{AnswerFacts, BlockFacts, Claim, Opinion, Presence};
use super::sighting::Sighting;
use super::target::{self, Target};
use super::{decline, names, passage, rival};
use crate::order::Order;
use crate::run::{Answer, Block, BlockIx, Grade, Run, Verdict};
use crate::values::{Sources, Support, Value, is_stamp};

/// How many of a block's latest distinct answers the next one is compared with.
const RECALLED: usize = 16;

/// A block with its gold. The block is searched for a target only once something needs it.
struct Exam<'a> {
    block: &'a Block,
    sources: Sources<'a>,
    targets: &'a [Target<'a>],
    reader: passage::Reader<'a>,
    sightings: Vec<OnceCell<Sighting>>,
    tracer: OnceCell<Tracer<'a>>,
}

/// The facts of each block and of each of its answers, in order.
pub fn examine(run: &Run, blocks: &[BlockIx]) -> Vec<(BlockFacts, Vec<AnswerFacts>)> {
    // A question that is put to several systems, or put again, has its gold taken apart once.
    let asked = |position: usize| (&run[blocks[position]].question, &run[blocks[position]].gold);
    let mut order: Vec<(u64, usize)> = (0..blocks.len()).map(|position| (hash(asked(position)), position)).collect();
    order.order();
    let groups: Vec<_> = order.chunk_by(|a, b| a.0 == b.0 && asked(a.1) == asked(b.1)).collect();
    let examine_group = |group: &'_ [(u64, usize)]| {
        let (question, gold) = asked(group[0].1);
        let targets = target::targets(question, gold);
        let examine_one = |&(_, position): &(u64, usize)| (position, of_block(run, &run[blocks[position]], &targets));
        group.par_iter().map(examine_one).collect::<Vec<_>>()
    };
    let mut examined = vec![Default::default(); blocks.len()];
    for (position, facts) in groups.into_par_iter().map(examine_group).collect::<Vec<_>>().into_iter().flatten() {
        examined[position] = facts;
    }
    examined
}

/// Whether the block has the answer by its text alone, whatever grade was recorded.
pub fn estimate(block: &Block) -> Option<Grade> {
    let block = &*block.unpacked();
    let (sources, targets) = (super::sources(block), target::targets(&block.question, &block.gold));
    let sightings = Sighting::all(&targets, block, &sources);
    Estimate::of(block, &sources, targets.iter().zip(&sightings)).grade()
}

fn hash(value: impl Hash) -> u64 {
    foldhash::fast::FixedState::default().hash_one(value)
}

fn of_block(run: &Run, block: &Block, targets: &[Target]) -> (BlockFacts, Vec<AnswerFacts>) {
    let block = &*block.unpacked();
    let exam = Exam {
        block,
        reader: passage::Reader::new(block.text().unwrap_or_default(), targets.len()),
        sources: block.gold.alternatives().fold(super::sources(block), Sources::gold),
        sightings: targets.iter().map(|_| OnceCell::new()).collect(),
        tracer: OnceCell::new(),
        targets,
    };
    let (mut answers, mut known) = (Vec::with_capacity(block.answers.len()), Vec::new());
    for answer in block.answers.iter().map(|&ix| &run[ix]) {
        let given = answer.reply.text().map(|text| (text, is_beyond_suspicion(answer) && block.correction().is_none()));
        // Models and repetitions often give the very same text.
        let again = known.iter().rev().take(RECALLED).find(|(before, _)| *before == given).map(|&(_, facts)| facts);
        answers.push(again.unwrap_or_else(|| {
            let facts = given.map(|(text, has_passed)| exam.answer(text, has_passed)).unwrap_or_default();
            known.push((given, facts));
            facts
        }));
    }
    let seen = exam.targets.iter().enumerate().map(|(position, target)| (target, exam.sighting(position)));
    let estimate = if block.is_graded() { None } else { Estimate::of(block, &exam.sources, seen).grade() };
    (BlockFacts { estimate }, answers)
}

/// Whether every judge passed it, so that none can be suspected of failing a right answer.
fn is_beyond_suspicion(answer: &Answer) -> bool {
    !answer.verdicts.is_empty() && answer.verdicts.iter().all(|vote| vote.verdict == Some(Verdict::Right))
}

impl Exam<'_> {
    fn sighting(&self, position: usize) -> &Sighting {
        self.sightings[position]
            .get_or_init(|| Sighting::by(&self.reader, &self.targets[position], self.block, &self.sources))
    }

    fn answer(&self, text: &str, has_passed: bool) -> AnswerFacts {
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
        facts.opinion = Opinion::of(&readings, facts.abstained);
        facts.declines_as_gold_does = facts.abstained && self.targets.iter().any(|target| target.declines);
        if facts.abstained {
            (facts.states_gold, facts.additions_backed) =
                (facts.declines_as_gold_does, facts.declines_as_gold_does && unbacked == 0);
            return facts;
        }
        if let Some(reading) = readings
            .iter()
            .find(|reading| facts.opinion.is_some_and(|it| it.grade == Grade::Yes) && reading.states_gold())
        {
            let claims =
                || self.tracer.get_or_init(|| Tracer::new(self.block)).claims(text, &values, reading.language());
            let is_golds = |claim: &Claim| {
                reading.target.terms_in(&text[claim.span.clone()]) & reading.target.own != 0
                    && claim.support == Support::Unknown
            };
            facts.states_gold = true;
            facts.additions_backed = !has_passed
                && reading.added_values_are_backed()
                && claims()
                    .iter()
                    .all(|claim| !matches!(claim.support, Support::None | Support::Unknown) || is_golds(claim));
            return facts;
        }
        facts.invents = !self.targets.is_empty()
            && self.targets.iter().all(|target| target.declines)
            && facts.opinion.is_some_and(|it| it.grade == Grade::No);
        facts.unresolved_relative = rival::leaves_date_relative(&values, &self.block.question, reading);
        if let Some((position, reading)) = closest {
            let rivals = reading.rivals();
            facts.contradicts_gold = !rivals.is_empty() || reading.agrees() == Some(false);
            let mut backed = rivals.iter().filter(|(value, _)| !value.evidence().is_empty());
            facts.rival_value = backed.clone().next().map(|(value, _)| hash(value.found().loose_key()));
            facts.wrong_line =
                backed.any(|&(value, gold)| rival::is_from_another_line(value, gold, self.sighting(position)));
            facts.is_the_blocks_answer = !has_passed && self.is_the_blocks_answer(reading, position, rivals);
        }
        facts
    }

    fn is_the_blocks_answer(&self, reading: &Reading, position: usize, rivals: &[(&Value, usize)]) -> bool {
        let (target, text) = (reading.target, self.block.text().unwrap_or_default());
        let has_some = |position| {
            self.sighting(position)
                .items
                .iter()
                .any(|item| item.presence != Presence::Absent && (item.is_firm || item.presence == Presence::Present))
        };
        if reading.share() > 0
            || Estimate::unsearchable(target).is_some()
            || (0..self.targets.len()).any(has_some)
            || Estimate::excuse(target, true, text).is_some()
        {
            return false;
        }
        let sighting = self.sighting(position);
        let is_told = |at: usize| {
            passage::at(&sighting.passages, at)
                .is_some_and(|at| rival::is_on_the_very_topic(target, &sighting.passages[at], text))
        };
        if !target.values.is_empty() {
            return rivals.iter().any(|(value, _)| {
                !value.is_weak()
                    && value.evidence().first().is_some_and(|best| is_told(best.start) && !is_stamp(text, best))
            });
        }
        // A gold in common words may be what the line says in others.
        let is_named = target.own & target.names != 0;
        let may_be_named = is_named || (target.own.count_ones() == 1 && names::is_capitalised(target.text.trim()));
        let told = sighting.passages.iter().filter(|passage| may_be_named && is_told(passage.span.start));
        told.take(3).any(|passage| {
            let claims = Tracer::within(self.block, Some(&text[passage.span.clone()])).claims(
                reading.text,
                reading.values,
                reading.language(),
            );
            rival::rival_claims(reading, &claims).any(|claim| {
                let is_a_name = |place| names::is_name(&text[passage.span.clone()], place);
                claim.support == Support::Block
                    && names::is_capitalised(&reading.text[claim.span.clone()])
                    && (is_named || claim.evidence.iter().any(is_a_name))
            })
        })
    }
}
