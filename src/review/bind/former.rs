//! Ids from another reading of the same record.
//!
//! An id hashes what a reader made of a row. When a field has since been given another role, the id is worked out again
//! with each text of the record in the place of the block or the gold, and each name in the place of a label.

use serde_json::Value;

use crate::run::chunks;
use crate::run::{AnswerId, AnswerIx, BlockId, BlockIx, Context, Former, Gold, GoldId, Reply, Run, Target};

/// Longer texts are not names.
const NAME: usize = 120;
/// How many of a record's names are tried.
const NAMES_TRIED: usize = 24;

/// What the first release made of the block's records, where that differs.
fn formers(run: &Run, ix: BlockIx) -> impl Iterator<Item = &Former> {
    run[ix].answers.iter().filter_map(|&answer| run[answer].former.as_deref()).take(1)
}

fn replies(run: &Run, ix: AnswerIx) -> impl Iterator<Item = &Reply> {
    [&run[ix].reply].into_iter().chain(run[ix].former.as_ref().and_then(|former| former.reply.as_ref()))
}

pub fn has_reply(on: &Target, run: &Run, ix: AnswerIx) -> bool {
    replies(run, ix)
        .any(|reply| AnswerId::of(on.block, on.model.as_deref(), on.repetition, reply).has_content_of(on.answer))
}

/// Whether the record has the reviewed question, and the reviewed block if one was read.
pub fn has_block(on: &Target, run: &Run, ix: BlockIx) -> bool {
    has_block_as_read(on, run, ix) || other_blocks(run, ix).into_iter().any(|text| is_block(on, run, ix, Some(text)))
}

/// A quick test, which only a record with another block and another gold fails wrongly.
pub fn is_likely(on: &Target, run: &Run, ix: BlockIx) -> bool {
    has_block_as_read(on, run, ix) || GoldId::of(&on.case, run[ix].stored_gold()) == on.gold
}

fn has_block_as_read(on: &Target, run: &Run, ix: BlockIx) -> bool {
    let texts = [run[ix].context.as_ref().map(Context::digest), None].into_iter();
    texts.chain(formers(run, ix).map(|former| former.block)).any(|text| is_block(on, run, ix, text))
}

fn is_block(on: &Target, run: &Run, ix: BlockIx, text: Option<u64>) -> bool {
    // Ids may have stood in for the questions, until a data set supplied those.
    let others = formers(run, ix).filter_map(|former| former.question.as_deref()).chain(run[ix].named_case());
    [run[ix].question.as_str()].into_iter().chain(others).any(|question| {
        let id = BlockId::of(&on.case, question, on.system.as_deref(), text);
        id == on.block || id.under(on.gold) == on.block
    })
}

/// Whether the record has the reviewed gold, if one was read.
pub fn has_gold(on: &Target, run: &Run, ix: BlockIx) -> bool {
    let is_it = |gold: &Gold| GoldId::of(&on.case, gold) == on.gold;
    let as_gold = |value: &Value| {
        let parts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        parts.iter().map(scalar).collect::<Option<Vec<_>>>().map(Gold::new)
    };
    [run[ix].stored_gold(), &Gold::default()]
        .into_iter()
        .chain(formers(run, ix).filter_map(|former| former.gold.as_ref()))
        .any(is_it)
        || other_values(run, ix).iter().filter_map(as_gold).any(|gold| is_it(&gold))
}

/// The digest of each block that the record could have been read to have.
fn other_blocks(run: &Run, ix: BlockIx) -> Vec<u64> {
    let blocks = other_values(run, ix).into_iter().filter_map(|value| chunks::block(&value, chunks::Release::First));
    formers(run, ix).filter_map(|former| former.block).chain(blocks.map(|block| block.digest())).collect()
}

/// The gold, the block and each unread value of the block's record.
fn other_values(run: &Run, ix: BlockIx) -> Vec<Value> {
    let block = &run[ix];
    let mut values = vec![Value::from_iter(block.stored_gold().alternatives()), block.text().into()];
    values.extend(block.context.as_ref().and_then(Context::chunks).map(Value::from_iter));
    let fields = block.answers.first().map(|&answer| run[answer].other_fields()).unwrap_or_default();
    leaves(&fields, &mut |value| values.push(value.clone()));
    values
}

/// The short values in an answer's record, besides the labels that it has now.
pub fn names(run: &Run, ix: AnswerIx) -> Vec<String> {
    let (answer, block) = (&run[ix], run.block_of(ix));
    let read = answer
        .tags
        .iter()
        .chain(&answer.model)
        .chain(&block.system)
        .chain(answer.former.iter().flat_map(|former| former.model.iter().chain(&former.system)))
        .map(ToString::to_string);
    let mut names: Vec<String> = read.chain(block.named_case().map(str::to_owned)).collect();
    leaves(&answer.other_fields(), &mut |value| names.extend(scalar(value).filter(|text| text.len() <= NAME)));
    names
}

fn leaves(value: &Value, visit: &mut dyn FnMut(&Value)) {
    match value {
        // `lastro golds` hands a harness the gold that was given up, which is then no reading of the record.
        Value::Object(fields) => {
            fields.iter().filter(|(key, _)| *key != "old_gold").for_each(|(_, inner)| leaves(inner, visit))
        }
        leaf => visit(leaf),
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// What an id is made from, besides the question and the answer.
#[derive(Clone, Copy)]
struct Reading<'a> {
    case: Option<&'a str>,
    system: Option<&'a str>,
    model: Option<&'a str>,
    repetition: Option<u32>,
    context: Option<u64>,
}

/// Whether the answer had this id when any of its labels, or its block, went unread, and one was read from elsewhere.
///
/// `known` are names that the file may no longer hold.
pub fn once_had_id(run: &Run, ix: AnswerIx, id: AnswerId, known: &[&str]) -> bool {
    let (answer, block) = (&run[ix], run.block_of(ix));
    let (own, texts) = (names(run, ix), other_blocks(run, answer.block));
    let of_files = answer.origins.iter().flat_map(|(source, _)| &run[*source].names);
    let shared = of_files.chain(answer.verdicts.iter().map(|vote| &vote.judge)).map(|name| &**name);
    let names: Vec<&str> =
        known.iter().copied().chain(shared).chain(own.iter().take(NAMES_TRIED).map(String::as_str)).collect();
    let question = answer.former.as_ref().and_then(|former| former.question.as_ref()).unwrap_or(&block.question);
    let gives_id = |Reading { case, system, model, repetition, context }: Reading| {
        let block_id = BlockId::of(case.unwrap_or(question), question, system, context);
        replies(run, ix).any(|reply| AnswerId::of(block_id, model, repetition, reply).has_content_of(id))
    };
    // Two models under one name were numbered as repetitions of it.
    let shared_name = answer.former.as_ref().and_then(|former| former.model.as_deref());
    let as_repetition = |base: Reading| {
        shared_name.is_some()
            && (1..=NAMES_TRIED as u32).any(|n| gives_id(Reading { model: shared_name, repetition: Some(n), ..base }))
    };
    (0..1 << 5).any(|unread: u8| {
        let is_read = |part: u8| unread & 1 << part == 0;
        let base = Reading {
            case: block.named_case().filter(|_| is_read(0)),
            system: block.system.as_deref().filter(|_| is_read(1)),
            model: answer.model.as_deref().filter(|_| is_read(2)),
            repetition: answer.repetition.filter(|_| is_read(3)),
            context: block.context.as_ref().map(Context::digest).filter(|_| is_read(4)),
        };
        let with_name = |&name: &&str| {
            let name = Some(name);
            (!is_read(0) && gives_id(Reading { case: name, ..base }))
                || (!is_read(1) && gives_id(Reading { system: name, ..base }))
                || (!is_read(2) && gives_id(Reading { model: name, ..base }))
                || (!is_read(3) && gives_id(Reading { repetition: name.and_then(|name| name.parse().ok()), ..base }))
        };
        let with_text = |&text: &u64| !is_read(4) && gives_id(Reading { context: Some(text), ..base });
        gives_id(base)
            || as_repetition(base)
            || names.iter().any(with_name)
            || texts.iter().take(NAMES_TRIED).any(with_text)
    })
}
