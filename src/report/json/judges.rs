//! The judges' figures in a JSON report.

use serde_json::{Value, json};

use super::{merged, rate};
use crate::analysis::Study;
use crate::analysis::agreement::{Agreement, Grader, Pairing};
use crate::analysis::audit::{self, Stratum};
use crate::analysis::disagreement::{self, Kind};
use crate::run::AnswerIx;

/// The queue's head, enough to start on. The counts cover all of it.
const QUEUE_LISTED: usize = 1000;

pub fn figures(study: &Study, answers: &[AnswerIx]) -> Value {
    let agreement = Agreement::of(study, answers);
    let passes =
        agreement.graders.iter().map(|(who, passed)| merged(vec![grader(who), json!({"passed": rate(*passed)})]));
    json!({
        "disagreements": disagreements(study, answers),
        "graders": passes.collect::<Value>(),
        "judges": agreement.against_reviewers.iter().map(against_reviewers).collect::<Value>(),
        "agreement": agreement.pairs.iter().map(pair).collect::<Value>(),
        "audit": audited(study, answers),
    })
}

fn disagreements(study: &Study, answers: &[AnswerIx]) -> Value {
    let found = disagreement::all(study, answers);
    let open = disagreement::strongest_first(study, &found);
    let kinds = Kind::ALL.iter().map(|&kind| (kind.name(), open.iter().filter(|one| one.has(kind)).count()));
    let queue = open.iter().take(QUEUE_LISTED).map(|one| {
        let (answer, block) = (&study.run()[one.answer], study.run().block_of(one.answer));
        json!({
            "id": answer.id, "case": block.case(), "system": block.system, "model": answer.model,
            "kind": one.kind, "why": one.sentence(study),
        })
    });
    let count = |is_likely, is_settled| {
        found.iter().filter(|one| (one.kind.is_only_likely(), one.is_settled()) == (is_likely, is_settled)).count()
    };
    json!({
        "open": count(false, false),
        "settled": count(false, true),
        "likely": count(true, false),
        "kinds": kinds.collect::<Value>(),
        "queue": queue.collect::<Value>(),
    })
}

fn grader(grader: &Grader) -> Value {
    json!({"name": grader.name(), "role": if matches!(grader, Grader::Judge(_)) { "judge" } else { "reviewer" }})
}

fn against_reviewers(Pairing { first, confusion, .. }: &Pairing) -> Value {
    json!({
        "name": first.name(),
        "true_positives": confusion.count(true, true),
        "false_positives": confusion.count(true, false),
        "false_negatives": confusion.count(false, true),
        "true_negatives": confusion.count(false, false),
        "true_positive_rate": confusion.matched(true).share(),
        "true_negative_rate": confusion.matched(false).share(),
        "kappa": confusion.kappa(),
    })
}

fn pair(Pairing { first, second, confusion }: &Pairing) -> Value {
    json!({
        "first": grader(first),
        "second": grader(second),
        "both_passed": confusion.count(true, true),
        "only_first_passed": confusion.count(true, false),
        "only_second_passed": confusion.count(false, true),
        "both_failed": confusion.count(false, false),
        "kappa": confusion.kappa(),
    })
}

fn audited(study: &Study, answers: &[AnswerIx]) -> Value {
    let estimate = audit::estimate(study, answers);
    let stratum = |Stratum { size, audited }| json!({"answers": size, "audited": audited.n, "right": audited.k});
    let (corrected, interval) = estimate.corrected().unzip();
    json!({
        "judge_passed": stratum(estimate.passed),
        "judge_failed": stratum(estimate.failed),
        "skipped": estimate.skipped,
        "rate": corrected,
        "interval": interval,
    })
}
