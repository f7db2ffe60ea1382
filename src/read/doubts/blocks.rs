//! Blocks that cannot be what the model was given.

use std::collections::BTreeSet;

use super::sample::{Sample, echo_of_gold};
use crate::order::Order;
use crate::read::recipe::Role;
use crate::read::spell::scalar::is_a_reference;
use crate::read::spell::words::{Echo, words};
use crate::run::{Context, Doubt, Doubted};
use crate::words::t;

/// Texts shorter than this have one length by chance, or by their template.
const CUT_FROM: usize = 40;

fn chunks(block: &Context) -> Vec<&str> {
    block.chunks().map_or_else(|| vec![block.text()], Vec::from_iter)
}

pub fn check(sample: &Sample) -> Vec<Doubt> {
    let blocks: Vec<&Context> = sample
        .rows
        .iter()
        .filter_map(|(block, _)| block.context.as_ref())
        .filter(|block| !says_nothing_was_found(block.text()))
        .collect();
    let texts: BTreeSet<&str> = blocks.iter().flat_map(|block| chunks(block)).collect();
    let why = are_references(&texts).or_else(|| is_constant(sample, &blocks)).or_else(|| are_cut(&texts));
    let field = sample
        .field(Role::Context)
        .map_or_else(|| t!("the block").to_owned(), |field| t!("the block, read from \"{field}\",", field));
    let doubt = |why| Doubt {
        about: Doubted::Block,
        message: t!(
            "{field} {why}, so no failure is blamed on the memory. Name the text that the model was given with --map context=PATH",
            field,
            why
        ),
    };
    why.map(doubt).into_iter().collect()
}

/// `[]` and "No relevant memories found" are what a memory that had nothing delivers.
fn says_nothing_was_found(text: &str) -> bool {
    const OPENINGS: &[&str] =
        &["no", "none", "nothing", "empty", "nenhum", "nenhuma", "nada", "sem", "sin", "ningun", "ninguna"];
    text.trim().len() <= 80 && words(text).first().is_none_or(|first| OPENINGS.contains(&first.as_str()))
}

fn are_references(texts: &BTreeSet<&str>) -> Option<String> {
    let example = texts.first().filter(|_| texts.iter().all(|text| text.lines().all(is_a_reference)))?;
    Some(t!("holds only file names or ids, such as \"{example}\"", example = example.lines().next()?))
}

/// A baseline may give every question the whole history, but then that has the golds.
fn is_constant(sample: &Sample, blocks: &[&Context]) -> Option<String> {
    let text = blocks
        .first()
        .filter(|first| blocks.len() == sample.rows.len() && blocks.iter().all(|block| block == *first))?
        .text();
    let mut asked: Vec<_> = sample.rows.iter().map(|(block, _)| *block).collect();
    asked.order_by_key(|block| &block.question);
    asked.dedup_by_key(|block| &block.question);
    let found: Vec<_> = asked.iter().take(20).filter_map(|block| echo_of_gold(block, text)).collect();
    let has_golds = if found.is_empty() {
        text.len() > 1000
    } else {
        4 * found.iter().filter(|&&echo| echo == Echo::All).count() >= found.len()
    };
    let is_an_instruction =
        ["You are ", "Você é ", "Eres "].iter().any(|start| text.starts_with(start)) && text.len() < 500;
    ((asked.len() >= 3 || is_an_instruction) && !has_golds)
        .then(|| t!("is the same text for every question").to_owned())
}

fn are_cut(texts: &BTreeSet<&str>) -> Option<String> {
    let length = texts.iter().map(|text| text.chars().count()).max().filter(|&length| length >= CUT_FROM)?;
    let is_open =
        |text: &str| text.ends_with("...") || !text.trim_end().ends_with(['.', '!', '?', ')', ']', '}', '"', '。']);
    let longest: Vec<&str> = texts.iter().copied().filter(|text| text.chars().count() == length).collect();
    let is_cut = longest.len() >= 3
        && 2 * longest.len() >= texts.len()
        && 2 * longest.iter().filter(|text| is_open(text)).count() > longest.len();
    // Texts from one template end alike, and texts that were cut end anywhere.
    let endings: BTreeSet<String> = longest
        .iter()
        .map(|text| text.trim_end_matches(['.', '…']).chars().rev().filter(|c| !c.is_numeric()).take(6).collect())
        .collect();
    let is_round = [length, length - 1, length - 3].iter().any(|length| length % 50 == 0 || length.is_power_of_two());
    (is_cut && (is_round || 2 * endings.len() > longest.len()))
        .then(|| t!("is cut at {length} characters in {k} of {n} texts", length, k = longest.len(), n = texts.len()))
}
