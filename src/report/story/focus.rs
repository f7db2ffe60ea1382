//! The places in a block that a reader should see first.

use std::cmp::Reverse;

use crate::analysis::evidence::{AnswerEvidence, Explanation};
use crate::run::{AnswerIx, Block};
use crate::values::{Value, words};

/// The lines shown of a block that says nothing of the gold.
const LINES_ON_TOPIC: usize = 2;
/// About a sentence.
const CLUSTER_BYTES: usize = 150;

pub fn evidence_of<'a>(block: &Block, explanation: &'a Explanation, ix: AnswerIx) -> Option<&'a AnswerEvidence> {
    explanation.answers.get(block.answers.iter().position(|&own| own == ix)?)
}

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
    let evidence = answers.iter().filter_map(|&ix| evidence_of(block, explanation, ix));
    let sources = evidence.flat_map(|answer| &answer.values).flat_map(source);
    let on_topic = if explanation.gold_lines.is_empty() { on_topic(text, &block.question, line) } else { Vec::new() };
    let candidates = (gold.next().into_iter().chain(sources).chain(gold))
        .chain(explanation.gold_values.iter().flat_map(source))
        .chain(explanation.traps.iter().map(|trap| trap.span.start))
        .chain(on_topic);
    let (mut lines, mut offsets) = (Vec::new(), Vec::new());
    for offset in candidates.take(most_lines * 8) {
        if !lines.contains(&line(offset)) && lines.len() < most_lines {
            lines.push(line(offset));
        }
        if lines.contains(&line(offset)) {
            offsets.push(offset);
        }
    }
    offsets.sort_unstable();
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
fn source(value: &Value) -> impl Iterator<Item = usize> {
    let count = if value.is_weak() { 0 } else { 1 + usize::from(value.working().is_some()) };
    value.evidence().iter().take(count).cloned().chain(value.nearest_miss()).map(|span| span.start)
}

/// The lines that share the most words with the question, and among equals the rarest words.
fn on_topic(text: &str, question: &str, line: impl Fn(usize) -> usize) -> Vec<usize> {
    let wanted = words::Wanted::new(words::content(question).map(|word| word.stem));
    let mut found = Vec::from_iter(wanted.find_in(text).map(|(word, span)| (line(span.start), word, span.start)));
    found.sort_unstable();
    found.dedup_by_key(|&mut (line, word, _)| (line, word));
    let mut spread = vec![0_usize; wanted.stems().len()];
    found.iter().for_each(|&(_, word, _)| spread[word] += 1);
    let weigh = |words: &[(usize, usize, usize)]| {
        let weight: usize = words.iter().map(|&(_, word, _)| 1000 / spread[word]).sum();
        let rarest = words.iter().min_by_key(|&&(_, word, _)| spread[word]);
        rarest.map(|&(_, _, offset)| (Reverse((words.len(), weight)), offset))
    };
    let mut lines = Vec::from_iter(found.chunk_by(|a, b| a.0 == b.0).filter_map(weigh));
    lines.sort_unstable();
    lines.into_iter().take(LINES_ON_TOPIC).map(|(_, offset)| offset).collect()
}
