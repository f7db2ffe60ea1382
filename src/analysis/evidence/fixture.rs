//! Small runs for the tests of this module.

use super::{AnswerFacts, BlockFacts, Explanation, examine, explain};
use crate::run::{Context, Gold, Reply, Row, Run};

/// A row whose gold accepts each of the answers between bars.
pub fn row(question: &str, gold: &str, block: &str, answer: &str) -> Row {
    Row {
        gold: Gold::new(gold.split('|').map(str::to_owned)),
        context: Some(Context::from_text(block)),
        ..Row::new(question.to_owned(), Reply::Text(answer.to_owned()))
    }
}

/// The facts of the first block.
pub fn examined(run: &Run) -> (BlockFacts, Vec<AnswerFacts>) {
    examine(run, &Vec::from_iter(run.block_ixs())).swap_remove(0)
}

pub fn facts(question: &str, gold: &str, block: &str, answer: &str) -> AnswerFacts {
    let run = Run::of([row(question, gold, block, answer)]);
    examined(&run).1[0]
}

pub fn explained(question: &str, gold: &str, block: &str, answer: &str) -> Explanation {
    let run = Run::of([row(question, gold, block, answer)]);
    explain(&run, &run.blocks()[0])
}
