//! What can be worked out from the texts of a block, its gold and its answers, with no regard to verdicts or reviews.
//!
//! Each answer that the gold accepts becomes a `Target`: its items, words and values. A `Sighting` is what a block
//! has of a target, and a `Reading` what an answer has of it.

mod answer;
mod decline;
mod estimate;
mod examine;
mod explain;
mod facts;
#[cfg(test)]
mod fixture;
mod items;
mod language;
mod names;
mod passage;
mod prose;
mod rival;
mod sighting;
mod target;
mod terms;
mod traps;
mod whereabouts;

pub use examine::examine;
pub use explain::explain;
pub use facts::{AnswerEvidence, AnswerFacts, BlockFacts, Explanation, GoldItem, Presence, Trap, Whereabouts};
pub use whereabouts::whereabouts;

use crate::run::{Block, Run};
use crate::values::{Sources, Value};

/// All that the agent read, without the gold.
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

/// The values of each of a block's answers, with all their evidence.
pub fn answer_values(run: &Run, block: &Block) -> Vec<Vec<Value>> {
    let sources = block.gold.alternatives().fold(sources(block), Sources::gold);
    block.answers.iter().map(|&ix| run[ix].reply.text().map(|text| sources.check(text)).unwrap_or_default()).collect()
}
