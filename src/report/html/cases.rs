//! Which cases the page lists, within a size that can still be sent and opened.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use rayon::prelude::*;

use super::case::{Case, anchor};
use super::choice::{in_turns, needs_a_look};
use crate::analysis::{Diagnosis, Study};
use crate::order::Order;
use crate::run::{AnswerIx, BlockIx};

const MOST_CASES: usize = 500;
const MOST_BYTES: usize = 5 << 20;
/// The folded lines of all the blocks share this much.
const FOLDED_BYTES: usize = 3 << 20;

pub struct Cases {
    pub listed: Vec<Listed>,
    /// How many there would be in a page of any size.
    pub total: usize,
}

pub struct Listed {
    pub anchor: String,
    /// Of the answers that need a look, failures first.
    pub diagnoses: Vec<Diagnosis>,
    pub html: String,
    block: BlockIx,
}

impl Listed {
    pub fn causes(&self) -> String {
        Vec::from_iter(self.diagnoses.chunk_by(|a, b| a == b).map(|alike| alike[0].name())).join(" ")
    }
}

/// A choice among the listed cases, counted in the unit of the chart of causes and in its own.
pub struct Filter {
    /// `None` for all of them.
    pub cause: Option<Diagnosis>,
    pub answers: usize,
    pub cases: usize,
}

impl Filter {
    pub fn key(&self) -> &'static str {
        self.cause.map_or("all", Diagnosis::name)
    }
}

impl Cases {
    pub fn of(study: &Study, answers: &[AnswerIx]) -> askama::Result<Self> {
        let mut by_block: BTreeMap<BlockIx, Vec<AnswerIx>> = BTreeMap::new();
        answers.iter().for_each(|&ix| by_block.entry(study.run()[ix].block).or_default().push(ix));
        let diagnosed = by_block.iter().filter_map(|(&block, answers)| {
            let diagnoses = diagnoses(study, answers);
            Some((*diagnoses.first()?, (block, diagnoses)))
        });
        let mut chosen = in_turns(diagnosed);
        let total = chosen.len();
        chosen.truncate(MOST_CASES);
        let allowance = FOLDED_BYTES / chosen.len().max(1);
        let render = |(block, diagnoses)| {
            let html = Case::full(study, block, &by_block[&block], allowance).render()?;
            Ok(Listed { anchor: anchor(&study.run()[block]), diagnoses, html, block })
        };
        let mut listed: Vec<Listed> = chosen.into_par_iter().map(render).collect::<askama::Result<_>>()?;
        let mut bytes = 0;
        listed.retain(|case| {
            bytes += case.html.len();
            bytes <= MOST_BYTES
        });
        listed.order_by_key(|case| (!case.diagnoses[0].is_failure(), case.block));
        Ok(Self { listed, total })
    }

    /// All the cases, and then those of each diagnosis: failures first, then the most frequent.
    pub fn filters(&self) -> Vec<Filter> {
        let filter = |cause: Option<Diagnosis>| {
            let count =
                |case: &Listed| case.diagnoses.iter().filter(|&&own| cause.is_none_or(|cause| cause == own)).count();
            let counts = self.listed.iter().map(count).filter(|&count| count > 0);
            Filter { cause, answers: counts.clone().sum(), cases: counts.count() }
        };
        let causes = [None].into_iter().chain(Diagnosis::ALL.iter().copied().map(Some));
        let mut filters = Vec::from_iter(causes.map(filter).filter(|filter| filter.cases > 0));
        filters.order_by_key(|filter| filter.cause.map(|cause| Reverse((cause.is_failure(), filter.answers))));
        filters
    }
}

fn diagnoses(study: &Study, answers: &[AnswerIx]) -> Vec<Diagnosis> {
    let looked_at = answers.iter().filter(|&&ix| needs_a_look(study, ix));
    let mut diagnoses = Vec::from_iter(looked_at.map(|&ix| study.finding(ix).diagnosis));
    diagnoses.order_by_key(|&diagnosis| Reverse(diagnosis));
    diagnoses
}
