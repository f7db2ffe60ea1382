//! Which answers are repetitions of one another, and how steady their verdicts are.

use super::study::Study;
use crate::order::Order;
use crate::run::{AnswerIx, BlockIx, Run, Verdict};

/// The groups of two or more answers that one model gave to one question in one system, among a case's blocks.
///
/// A memory may deliver a different block at each repetition, so numbered repetitions group across blocks. Answers
/// that bear the same number come from different runs, and group only within their block.
pub fn groups(run: &Run, blocks: &[BlockIx]) -> Vec<Vec<AnswerIx>> {
    let asked = |ix: &AnswerIx| (&run[*ix].model, &run.block_of(*ix).system);
    let mut answers: Vec<AnswerIx> = blocks.iter().flat_map(|&block| &run[block].answers).copied().collect();
    answers.order_by_key(asked);
    let mut groups = Vec::new();
    for same in answers.chunk_by(|a, b| asked(a) == asked(b)).filter(|same| same.len() > 1) {
        if same.iter().any(|&ix| run[ix].repetition.unwrap_or(1) != run[same[0]].repetition.unwrap_or(1)) {
            groups.push(same.to_vec());
        } else {
            let in_one_block = same.chunk_by(|&a, &b| run[a].block == run[b].block);
            groups.extend(in_one_block.filter(|group| group.len() > 1).map(<[_]>::to_vec));
        }
    }
    groups
}

/// The sets of repetitions that have two or more verdicts, by how they came out.
#[derive(Clone, Debug, Default)]
pub struct Stability {
    pub always_right: Vec<Vec<AnswerIx>>,
    pub sometimes_right: Vec<Vec<AnswerIx>>,
    pub never_right: Vec<Vec<AnswerIx>>,
}

impl Stability {
    pub fn of(study: &Study, answers: &[AnswerIx]) -> Self {
        let mut scored = vec![None; study.run().answers().len()];
        let mut asked = vec![0_u32; study.cases().len()];
        for &ix in answers {
            scored[ix.get()] = study.finding(ix).scored();
            asked[study.case_of(study.run()[ix].block).get()] += 1;
        }
        let repeated = study.cases().iter().zip(asked).filter(|&(_, asked)| asked > 1);
        let mut stability = Self::default();
        for mut set in repeated.flat_map(|(blocks, _)| groups(study.run(), blocks)) {
            set.retain(|ix| scored[ix.get()].is_some());
            match set.iter().filter(|ix| scored[ix.get()] == Some(Verdict::Right)).count() {
                _ if set.len() < 2 => {}
                0 => stability.never_right.push(set),
                right if right == set.len() => stability.always_right.push(set),
                _ => stability.sometimes_right.push(set),
            }
        }
        stability
    }

    pub fn sets(&self) -> usize {
        self.always_right.len() + self.sometimes_right.len() + self.never_right.len()
    }
}
