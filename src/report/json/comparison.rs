//! A comparison as JSON.

use serde_json::{Value, json};

use super::{counts, merged, reading};
use crate::analysis::compare::{Comparison, Pair, Shift};
use crate::analysis::{Diagnosis, Score, Study};
use crate::run::AnswerIx;

pub fn comparison(comparison: &Comparison, before: &Study, after: &Study) -> Value {
    let (was, is) = (&comparison.before.tally, &comparison.after.tally);
    let change = |score: Score| Some(score.rate(is).share()? - score.rate(was).share()?);
    let diagnoses =
        Diagnosis::ALL.iter().map(|&one| (one.name(), is.diagnosed(one) as i64 - was.diagnosed(one) as i64));
    let named = |study: &Study, ix: AnswerIx| {
        let block = study.run().block_of(ix);
        json!({
            "case": block.case(),
            "system": block.system.as_ref().filter(|_| comparison.by_system),
            "model": study.run()[ix].model.as_ref().filter(|_| comparison.by_model),
        })
    };
    let answer = |study: &Study, ix: AnswerIx| {
        let finding = study.finding(ix);
        json!({"id": study.run()[ix].id, "verdict": finding.verdict(), "diagnosis": finding.diagnosis})
    };
    let moved = |pair: &Pair| {
        let (was, is) = (pair.before[0], pair.after[0]);
        merged(vec![
            named(after, is),
            json!({"shift": pair.shift, "moved": pair.moved, "before": answer(before, was), "after": answer(after, is)}),
        ])
    };
    let changes = comparison.shifted(Shift::Broken).chain(comparison.shifted(Shift::Fixed)).map(moved);
    let questions =
        |study: &Study, sets: &[Vec<AnswerIx>]| sets.iter().map(|set| named(study, set[0])).collect::<Value>();
    json!({
        "paired": comparison.pairs.len(),
        "fixed": comparison.count(Shift::Fixed),
        "broken": comparison.count(Shift::Broken),
        "still_right": comparison.count(Shift::StillRight),
        "still_failed": comparison.count(Shift::StillFailed),
        "p_value": comparison.p_value(),
        "p_value_by_question": comparison.p_value_by_question,
        "conclusion": comparison.sentence(),
        "warnings": comparison.warnings,
        "by_model": comparison.by_model,
        "by_system": comparison.by_system,
        "change": {
            "had_answer": change(Score::HadAnswer),
            "right": change(Score::Right),
            "diagnoses": diagnoses.collect::<Value>(),
        },
        "before": merged(vec![counts(was), reading(before.run())]),
        "after": merged(vec![counts(is), reading(after.run())]),
        "changes": changes.collect::<Value>(),
        "unpaired": {
            "only_before": questions(before, &comparison.before.alone),
            "only_after": questions(after, &comparison.after.alone),
            "unjudged": questions(after, &comparison.after.unscored),
        },
    })
}
