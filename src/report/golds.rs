//! `golds`: each question with the gold in force, for a harness to take over.

use std::io::{self, Write};

use foldhash::HashSet;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::csv;
use crate::analysis::Study;
use crate::run::{AnswerIx, Gold, GoldFault, Name};

const COLUMNS: &[&str] = &["case", "question", "gold", "old_gold", "fault", "reviewer", "note", "at", "answerable"];

#[derive(Serialize)]
struct Question<'a> {
    case: &'a str,
    question: &'a str,
    /// `None` where there is none, or a reviewer faulted it and gave no other.
    gold: Option<&'a Gold>,
    /// The file's gold, where a reviewer faulted it.
    old_gold: Option<&'a Gold>,
    fault: Option<GoldFault>,
    reviewer: Option<&'a Name>,
    note: Option<&'a str>,
    at: Option<Timestamp>,
    answerable: Option<bool>,
}

/// One for each question among the answers, and one more for each further gold that the files give it.
fn questions<'a>(study: &'a Study, answers: &'a [AnswerIx]) -> impl Iterator<Item = serde_json::Result<Value>> {
    let (run, mut met) = (study.run(), HashSet::default());
    let blocks = answers.iter().map(|&ix| run[ix].block);
    // A block with no gold takes that of another block of its case.
    let with_gold = move |ix| {
        let others = study.cases()[study.case_of(ix).get()].iter().copied();
        [ix].into_iter().chain(others).find(|&block| !run[block].gold.is_missing()).unwrap_or(ix)
    };
    blocks.map(with_gold).filter(move |&ix| met.insert((study.case_of(ix), run[ix].gold_id))).map(move |ix| {
        let (block, mark) = (&run[ix], study.ledger().bad_gold(&run[ix]));
        let given = |gold: &'a Gold| (!gold.is_missing()).then_some(gold);
        let why = mark.and_then(|mark| study.ledger().reason_for(mark));
        serde_json::to_value(Question {
            case: block.case(),
            question: &block.question,
            gold: given(&block.gold).filter(|_| mark.is_none_or(|mark| mark.correct.is_some())),
            old_gold: mark.and(given(block.stored_gold())),
            fault: mark.map(|mark| mark.fault),
            reviewer: mark.map(|mark| &mark.review.reviewer),
            note: why,
            at: mark.and_then(|mark| mark.review.at),
            answerable: block.answerable,
        })
    })
}

pub fn jsonl(study: &Study, answers: &[AnswerIx], out: &mut dyn Write) -> io::Result<()> {
    questions(study, answers).try_for_each(|question| writeln!(out, "{}", question?))
}

pub fn csv(study: &Study, answers: &[AnswerIx], out: &mut dyn Write) -> io::Result<()> {
    csv::table(COLUMNS, questions(study, answers), out)
}
