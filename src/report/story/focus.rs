//! The places in a block that a reader should see first.

use std::cmp::Reverse;

use crate::analysis::evidence::{Explanation, Traced};
use crate::order::Order;
use crate::run::{AnswerIx, Block};

/// The lines shown of a block that says nothing of the gold.
const LINES_ON_TOPIC: usize = 2;
/// About a sentence.
const CLUSTER_BYTES: usize = 150;

/// Byte offsets into the block, ascending, on at most `most_lines` lines: where the gold stands, where the answers'
/// values come from, and failing that what comes closest to the question.
pub fn places_that_matter(
    block: &Block,
    explanation: &Explanation,
    answers: &[AnswerIx],
    most_lines: usize,
) -> Vec<usize> {
    let text = block.text().unwrap_or_default();
    let starts = Vec::from_iter([0].into_iter().chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1)));
    let line = |offset: usize| starts.partition_point(|&start| start <= offset) - 1;
    let mut gold = explanation.gold_lines.iter().filter_map(|&wanted| {
        let marks = explanation.gold_marks.iter().map(|span| span.start);
        densest(&Vec::from_iter(marks.filter(|&start| line(start) == wanted))).or(starts.get(wanted).copied())
    });
    // The names of a long answer come from all over the block.
    let tells = |traced: &Traced| traced.value.is_some() || traced.is_misplaced;
    let sources = answers.iter().flat_map(|&ix| explanation.of(block, ix).traced()).filter(tells).flat_map(source);
    let mut ranked = explanation
        .ranked
        .iter()
        .map(|ranked| ranked.offset)
        .take(if explanation.gold_lines.is_empty() { LINES_ON_TOPIC } else { 1 })
        .filter(|&offset| !explanation.gold_lines.contains(&line(offset)));
    let candidates = (gold.next().or_else(|| ranked.next()).into_iter().chain(sources).chain(gold))
        .chain(explanation.gold_values.iter().map(Traced::from).flat_map(source))
        .chain(explanation.traps.iter().map(|trap| trap.span.start))
        .chain(ranked);
    let (mut lines, mut offsets) = (Vec::new(), Vec::new());
    for offset in candidates.take(most_lines * 8) {
        if !lines.contains(&line(offset)) && lines.len() < most_lines {
            lines.push(line(offset));
        }
        if lines.contains(&line(offset)) {
            offsets.push(offset);
        }
    }
    offsets.order();
    offsets.dedup();
    offsets
}

/// Of ascending offsets, the middle one of the largest cluster: on a long line, a stray word is not the place.
fn densest(offsets: &[usize]) -> Option<usize> {
    let cluster = |first: usize| &offsets[first..offsets.partition_point(|&at| at < offsets[first] + CLUSTER_BYTES)];
    (0..offsets.len())
        .map(cluster)
        .min_by_key(|cluster| Reverse(cluster.len()))
        .map(|cluster| cluster[cluster.len() / 2])
}

/// Where a value comes from, or what it comes closest to. A working has two operands.
fn source(traced: Traced) -> Vec<usize> {
    let count = if traced.is_weak() { 0 } else { 1 + usize::from(traced.working().is_some()) };
    traced.evidence.iter().take(count).cloned().chain(traced.nearest_miss()).map(|span| span.start).collect()
}
