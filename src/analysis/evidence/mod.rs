//! What can be worked out from the texts of a block, its gold and its answers, with no regard to verdicts or reviews.

mod facts;

pub use facts::{AnswerEvidence, AnswerFacts, BlockFacts, Explanation, GoldItem, Presence, Trap, Whereabouts};

use crate::run::{Block, BlockIx, Grade, Run};
use crate::values::{Sources, Value, words};

fn sources(block: &Block) -> Sources<'_> {
    let mut sources = Sources::new().question(&block.question);
    if let Some(context) = &block.context {
        sources = sources.block(context.text()).chunk_starts(context.chunk_starts());
    }
    if let Some(asked_at) = &block.asked_at {
        sources = sources.asked_at(asked_at);
    }
    block.history.iter().fold(sources, |sources, turn| sources.earlier_turn(&turn.content))
}

/// The share of the gold's words that a text has.
fn overlap(gold: &str, text: &str) -> Option<f64> {
    let wanted = words::Wanted::new(words::content(gold).map(|word| word.stem));
    let found: foldhash::HashSet<_> = wanted.find_in(text).map(|(index, _)| index).collect();
    (!wanted.stems().is_empty()).then(|| found.len() as f64 / wanted.stems().len() as f64)
}

fn estimate(block: &Block) -> Option<Grade> {
    let text = block.text()?;
    if text.trim().is_empty() {
        return Some(Grade::No);
    }
    overlap(&block.gold.text(), text).map(|share| if share > 0.6 { Grade::Yes } else { Grade::No })
}

/// The facts of a block and of each of its answers, in order.
pub fn examine(run: &Run, block: &Block) -> (BlockFacts, Vec<AnswerFacts>) {
    let gold = block.gold.text();
    let answers = block.answers.iter().zip(answer_values(run, block)).map(|(&ix, values)| {
        let count = |test: fn(&Value) -> bool| values.iter().filter(|value| test(value)).count() as u32;
        let unbacked = count(|value| value.support().is_unbacked());
        let states_gold = run[ix].reply.text().and_then(|text| overlap(&gold, text)).is_some_and(|share| share > 0.9);
        let values = unbacked + count(|value| value.support().is_backed());
        AnswerFacts { values, unbacked, states_gold, additions_backed: unbacked == 0, ..AnswerFacts::default() }
    });
    (BlockFacts { estimate: estimate(block) }, answers.collect())
}

/// All the evidence about a block.
pub fn explain(run: &Run, block: &Block) -> Explanation {
    let answers = answer_values(run, block).into_iter();
    Explanation {
        estimate: estimate(block),
        estimate_reason: "Estimated from the share of the gold's words that the block has.".into(),
        gold_values: sources(block).check(&block.gold.text()),
        answers: answers.map(|values| AnswerEvidence { values, ..AnswerEvidence::default() }).collect(),
        ..Explanation::default()
    }
}

/// The values of each of a block's answers, with all their evidence.
pub fn answer_values(run: &Run, block: &Block) -> Vec<Vec<Value>> {
    let sources = block.gold.alternatives().fold(sources(block), Sources::gold);
    block.answers.iter().map(|&ix| run[ix].reply.text().map(|text| sources.check(text)).unwrap_or_default()).collect()
}

/// For each block that lacked the gold, whether the same system's other blocks have it.
pub fn whereabouts(run: &Run, lacking: &[BlockIx]) -> Vec<Whereabouts> {
    let look = |&ix: &BlockIx| {
        let gold = run[ix].gold.text();
        let mut others = run.block_ixs().take(200).filter(|&other| other != ix && run[other].system == run[ix].system);
        let found = others.find_map(|block| {
            let line = run[block].text()?.split('\n').position(|line| line.contains(&gold))?;
            Some(Whereabouts::Elsewhere { block, line })
        });
        found.unwrap_or(Whereabouts::Unknown)
    };
    lacking.iter().map(look).collect()
}
