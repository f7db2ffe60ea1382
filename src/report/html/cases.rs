//! Which cases the page lists, within a size that can still be sent and opened.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use rayon::prelude::*;

use super::case::Case;
use super::choice::{in_turns, needs_a_look};
use crate::analysis::{Diagnosis, Study};
use crate::report::story::Lang;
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
    pub diagnoses: Vec<Diagnosis>,
    pub html: String,
    block: BlockIx,
}

impl Cases {
    pub fn of(study: &Study, answers: &[AnswerIx], lang: Lang) -> askama::Result<Self> {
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
            let html = Case::full(study, block, &by_block[&block], lang, allowance).render()?;
            Ok(Listed { diagnoses, html, block })
        };
        let mut listed: Vec<Listed> = chosen.into_par_iter().map(render).collect::<askama::Result<_>>()?;
        let mut bytes = 0;
        listed.retain(|case| {
            bytes += case.html.len();
            bytes <= MOST_BYTES
        });
        listed.sort_by_key(|case| (!case.diagnoses[0].is_failure(), case.block));
        Ok(Self { listed, total })
    }

    /// The diagnoses to filter by, each with its number of listed cases: failures first, then the most frequent.
    pub fn filters(&self) -> Vec<(Diagnosis, usize)> {
        let count = |diagnosis| self.listed.iter().filter(|case| case.diagnoses.contains(diagnosis)).count();
        let counted = Diagnosis::ALL.iter().map(|diagnosis| (*diagnosis, count(diagnosis)));
        let mut filters = Vec::from_iter(counted.filter(|&(_, count)| count > 0));
        filters.sort_by_key(|&(diagnosis, count)| Reverse((diagnosis.is_failure(), count)));
        filters
    }
}

/// Failures come first.
fn diagnoses(study: &Study, answers: &[AnswerIx]) -> Vec<Diagnosis> {
    let looked_at = answers.iter().filter(|&&ix| needs_a_look(study, ix));
    let mut diagnoses = Vec::from_iter(looked_at.map(|&ix| study.finding(ix).diagnosis));
    diagnoses.sort_unstable_by_key(|&diagnosis| Reverse(diagnosis));
    diagnoses.dedup();
    diagnoses
}
