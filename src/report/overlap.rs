//! Whether the two scores are about the same questions.

use std::collections::BTreeMap;

use crate::analysis::{Rate, Score, Study};
use crate::run::AnswerIx;

/// One block in this many is enough to mislead whoever sets one score against the other.
const NOTABLE: usize = 10;

/// The graded blocks with no judged answer, over all the graded ones, when there are both scores and those are many.
pub fn graded_but_unjudged(study: &Study, answers: &[AnswerIx]) -> Option<Rate> {
    let is_in = |score: Score, ix| score.earned_by(study, ix).is_some();
    let mut judged = BTreeMap::new();
    for &ix in answers.iter().filter(|&&ix| is_in(Score::HadAnswer, ix)) {
        *judged.entry(study.run()[ix].block).or_insert(false) |= is_in(Score::Right, ix);
    }
    let apart = Rate { k: judged.values().filter(|&&any| !any).count(), n: judged.len() };
    (apart.k > 0 && apart.k * NOTABLE >= apart.n && answers.iter().any(|&ix| is_in(Score::Right, ix))).then_some(apart)
}
