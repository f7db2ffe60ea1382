//! Which answers are repetitions of one another.

use crate::run::{AnswerIx, BlockIx, Run};

/// The groups of two or more answers that one model gave to one question in one system, among a case's blocks.
///
/// A memory may deliver a different block at each repetition, so numbered repetitions group across blocks. Answers
/// that bear the same number come from different runs, and group only within their block.
pub fn groups(run: &Run, blocks: &[BlockIx]) -> Vec<Vec<AnswerIx>> {
    let asked = |ix: &AnswerIx| {
        let block = run.block_of(*ix);
        (&run[*ix].model, &block.system, &block.question)
    };
    let mut answers: Vec<AnswerIx> = blocks.iter().flat_map(|&block| &run[block].answers).copied().collect();
    answers.sort_by_key(asked);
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
