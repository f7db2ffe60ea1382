//! DeepEval's test cases.

use serde_json::{Value, json};

use super::kit::{self, OVERALL, overlay, passed, users_plan};
use crate::read::apply::{BadRecord, Batch, Layout, Origin, extra};
use crate::read::error::Fault;
use crate::read::infer::Profile;
use crate::read::json::Object;
use crate::read::path::FieldPath;
use crate::read::recipe::{Plan, Role};
use crate::read::spell::{scalar, verdict};
use crate::run::chunks;
use crate::run::{Gold, Judgement, Reply, Row, Verdict};

/// Under its name in a saved run, in a result dumped from Python, and in old versions.
const METRICS: [&str; 3] = ["metricsData", "metrics_data", "metricsMetadata"];
const ROLES: &[Role] = &[Role::Question, Role::Gold, Role::Answer, Role::Context, Role::Tags, Role::AskedAt];

pub struct DeepEval {
    plan: Plan,
    has_turns: bool,
}

pub fn claims(record: &Object) -> bool {
    (record.has("input") || record.has("turns")) && record.has("success") && METRICS.iter().any(|key| record.has(key))
}

pub fn open(profile: &Profile, origin: &mut Origin) -> Result<Box<dyn Layout>, Fault> {
    // Its "context" is what an ideal retriever would give, and not what was delivered.
    let plan = users_plan(profile, origin, &|path: &FieldPath| path.keys()[0] != "context", ROLES)?;
    Ok(Box::new(DeepEval { plan, has_turns: profile.has("turns") }))
}

fn judgement(metric: &Value) -> Judgement {
    let error = scalar::said(&metric["error"]);
    Judgement {
        judge: scalar::said(metric.get("name").unwrap_or(&metric["metric"])).unwrap_or_else(|| "metric".into()).into(),
        verdict: verdict::flag(&metric["success"]).ok().flatten().filter(|_| error.is_none()).map(passed),
        reason: error.or_else(|| scalar::said(&metric["reason"])),
        score: scalar::number(&metric["score"]),
        against: None,
    }
}

/// DeepEval counts a judge's error as a failure. With no other failure, the answer was never judged.
fn overall(success: &Value, metrics: &[Judgement], raw: &[Value]) -> Judgement {
    let failure = metrics.iter().find(|metric| metric.verdict == Some(Verdict::Wrong));
    let error =
        metrics.iter().zip(raw).find(|(_, raw)| scalar::said(&raw["error"]).is_some()).map(|(metric, _)| metric);
    let is_decided = failure.is_some() || (error.is_none() && metrics.iter().any(|metric| metric.verdict.is_some()));
    let reason = failure.or(error).and_then(|metric| metric.reason.clone());
    let verdict = verdict::flag(success).ok().flatten().filter(|_| is_decided).map(passed);
    Judgement { reason, ..Judgement::new(OVERALL.into(), verdict) }
}

/// A conversation is judged whole, and shown by its last exchange.
fn conversation(record: &Object) -> Result<Row, BadRecord> {
    let (turns, outcome) =
        (record.value("turns")?, [record.value("expectedOutcome")?, record.value("expected_outcome")?]);
    // Old versions list test cases, each with an input and an output.
    let as_messages = |turn: &Value| match turn.get("input") {
        Some(input) => vec![
            json!({"role": "user", "content": input}),
            json!({"role": "assistant", "content": turn["actualOutput"], "retrievalContext": turn["retrievalContext"]}),
        ],
        None => vec![turn.clone()],
    };
    let turns: Vec<Value> = scalar::list(&turns).iter().flat_map(as_messages).collect();
    let last = turns.iter().rposition(|turn| turn["role"] == "assistant");
    let asked = last.and_then(|last| Some((scalar::question(&turns[..last].into())?, &turns[last])));
    let ((question, history), reply) =
        asked.ok_or_else(|| BadRecord("the test case has no \"input\", and no turn that answers a user".to_owned()))?;
    Ok(Row {
        gold: Gold::new(outcome.iter().find_map(scalar::said)),
        context: scalar::first(reply, &["retrievalContext", "retrieval_context"])
            .and_then(|block| chunks::block(block, chunks::Release::Current)),
        history,
        ..Row::new(question, Reply::Text(scalar::text_of(&reply["content"]).unwrap_or_default()))
    })
}

impl Layout for DeepEval {
    fn takes(&self, record: &Object) -> bool {
        claims(record)
    }

    fn name(&self) -> &str {
        "DeepEval"
    }

    fn plans(&self) -> &[Plan] {
        std::slice::from_ref(&self.plan)
    }

    fn own_fields(&self) -> Vec<(&str, String)> {
        let of_turns = [
            ("question", "the last user turn"),
            ("answer", "the last assistant turn"),
            ("gold", "expectedOutcome"),
            ("context", "its retrievalContext"),
        ];
        kit::own(&[if self.has_turns { &of_turns[..] } else { &[] }, &[("verdict", "success")]].concat())
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let record = Object::parse(record)?;
        let row = if record.has("input") {
            Row::new(String::new(), Reply::Error("no answer was stored".to_owned()))
        } else {
            conversation(&record)?
        };
        let metrics = record.value(METRICS.into_iter().find(|key| record.has(key)).unwrap_or_default())?;
        let mut verdicts: Vec<_> = scalar::list(&metrics).iter().map(judgement).collect();
        verdicts.insert(0, overall(&record.value("success")?, &verdicts, scalar::list(&metrics)));
        let row = Row {
            verdicts,
            extra: extra::of(
                &record,
                &|key| !["success", "turns"].contains(&key) && !METRICS.contains(&key),
                self.plans(),
            )?,
            ..row
        };
        let row = overlay(row, &record, &self.plan, batch)?;
        batch.add(row);
        Ok(())
    }
}
