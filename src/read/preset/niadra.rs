//! Niadra's results, joined to the data set that has their questions and golds.

use std::fs;
use std::path::Path;

use foldhash::HashMap;
use serde_json::Value;

use super::kit::{self, overlay, passed, users_plan};
use crate::read::apply::{BadRecord, Batch, Layout, Origin, extra};
use crate::read::error::Fault;
use crate::read::infer::Profile;
use crate::read::json::{self, Object};
use crate::read::recipe::{Plan, Role};
use crate::read::spell::{scalar, verdict};
use crate::run::{Context, Gold, Judgement, Name, Reply, Row};

const READ: &[&str] = &[
    "case_id",
    "system",
    "repetition",
    "context",
    "context_has_answer",
    "answer",
    "error",
    "judge",
    "judge_reason",
    "deterministic",
];

pub struct Niadra {
    plan: Plan,
    /// Each case's question and gold.
    cases: HashMap<String, (String, Gold)>,
    dataset: String,
    /// For each repetition, the cases that the published totals leave out.
    excluded: Value,
}

pub fn claims(record: &Object) -> bool {
    record.has_all(&["case_id", "purpose", "deterministic", "judge"]) && !record.has("question")
}

pub fn open(profile: &Profile, origin: &mut Origin) -> Result<Box<dyn Layout>, Fault> {
    let file = origin.path.map_or_else(|| Path::new("-").to_owned(), Path::to_owned);
    let file = file.canonicalize().or_else(|_| std::path::absolute(&file))?;
    let mut summary = match fs::read_to_string(file.with_file_name("summary.json")) {
        Ok(text) => serde_json::from_str(&json::mended(text.trim_start_matches('\u{feff}'))).map_err(|error| {
            Fault::broken(format!("the summary.json beside it cannot be read: {}", json::explain(&error)))
        })?,
        Err(_) => Value::Null,
    };
    let dataset = match summary["dataset"]["version"].as_str().unwrap_or("v2") {
        "v1" => "dataset/cases.jsonl".to_owned(),
        version => format!("dataset/{}/cases.jsonl", version.replace(['/', '\\', '.'], "")),
    };
    let Some(path) = file.ancestors().map(|folder| folder.join(&dataset)).find(|path| path.is_file()) else {
        return Err(Fault::broken(format!(
            "Niadra's results take their questions from {dataset}, which no folder above them has; open them \
                 within a copy of its benchmarks folder"
        )));
    };
    if let Some(model) = summary["config"]["agent_model"].as_str() {
        origin.header.set(Role::Model, "config.agent_model in summary.json", model);
    }
    let cases = fs::read_to_string(path)?.lines().filter_map(case).collect();
    let excluded = summary.pointer_mut("/dataset/excluded").map(Value::take).unwrap_or_default();
    Ok(Box::new(Niadra { plan: users_plan(profile, origin, &|_| false, &[])?, cases, dataset, excluded }))
}

impl Niadra {
    fn is_excluded(&self, case: &str, repetition: Option<u32>) -> bool {
        let of_repetition = &self.excluded[repetition.unwrap_or(1).saturating_sub(1) as usize];
        scalar::list(if of_repetition.is_array() { of_repetition } else { &self.excluded }).iter().any(|id| id == case)
    }
}

fn case(line: &str) -> Option<(String, (String, Gold))> {
    let case = Object::parse(line.trim_start_matches('\u{feff}')).ok()?;
    let question = scalar::said(&case.value("probe").ok()?["question"])?;
    let gold = Gold::new(scalar::said(&case.value("expect").ok()?["reference_answer"]));
    Some((scalar::said(&case.value("id").ok()?)?, (question, gold)))
}

impl Layout for Niadra {
    fn name(&self) -> &str {
        "Niadra"
    }

    fn plans(&self) -> &[Plan] {
        std::slice::from_ref(&self.plan)
    }

    fn own_fields(&self) -> Vec<(&str, String)> {
        let [question, gold] =
            ["probe.question", "expect.reference_answer"].map(|f| format!("{f} in {}", self.dataset));
        let own = [
            ("question", question.as_str()),
            ("answer", "answer"),
            ("gold", &gold),
            ("context", "context"),
            ("has_answer", "context_has_answer"),
            ("case", "case_id"),
            ("verdict", "judge"),
            ("verdict (deterministic)", "deterministic"),
        ];
        kit::own(&own)
    }

    fn read(&self, text: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let (record, fields): (_, Value) = (Object::parse(text)?, serde_json::from_str(text)?);
        if fields["purpose"] == "tokens" {
            return Ok(());
        }
        let said = |key: &str| scalar::said(&fields[key]);
        let case = said("case_id").unwrap_or_default();
        let (question, gold) = self.cases.get(&case).cloned().ok_or_else(|| {
            BadRecord(format!("the case \"{case}\" is not in {}; use the data set of this run", self.dataset))
        })?;
        let reply = match (said("answer"), said("error")) {
            (None, Some(error)) => Reply::Error(error),
            (None, None) if fields["answer"].is_null() => Reply::Error("no answer was stored".to_owned()),
            (answer, _) => Reply::Text(answer.unwrap_or_default()),
        };
        let repetition = scalar::count(&fields["repetition"]).map_err(BadRecord)?;
        let excluded = self.is_excluded(&case, repetition).then(|| "excluded".to_owned());
        let vote = |judge: &str, reason| Judgement {
            reason,
            ..Judgement::new(judge.into(), fields[judge].as_bool().map(passed))
        };
        let is_empty = fields["tokens"] == 0 && fields["error"].is_null();
        let row = Row {
            case: Some(case),
            gold,
            system: said("system").map(Name::from),
            context: fields["context"].as_str().or(is_empty.then_some("")).map(Context::from_text),
            has_answer: verdict::grade(&fields["context_has_answer"]).map_err(BadRecord)?,
            repetition,
            verdicts: vec![vote("judge", said("judge_reason")), vote("deterministic", None)],
            tags: ["category", "language", "scenario"]
                .into_iter()
                .filter_map(said)
                .chain(excluded)
                .map(Name::from)
                .collect(),
            extra: extra::of(&record, &|key| !READ.contains(&key), self.plans())?,
            ..Row::new(question, reply)
        };
        let row = overlay(row, &record, &self.plan, batch)?;
        batch.add(row);
        Ok(())
    }
}
