//! Inspect's samples, from `.eval` and `.json` logs alike.

use serde_json::Value;

use super::{Layout, Origin, complete, described, extra, users_plan};
use crate::read::Options;
use crate::read::batch::{BadRecord, Batch};
use crate::read::error::Fault;
use crate::read::fields::votes::{self, Scale, Votes};
use crate::read::fields::{Plan, Profile, Standing, scalar};
use crate::read::json::Object;
use crate::read::options::Role;
use crate::run::{Context, FieldRead, Gold, Judgement, Name, Reply, Review, Row};

const IN_METADATA: &[Role] =
    &[Role::Context, Role::HasAnswer, Role::System, Role::Tags, Role::AskedAt, Role::Settled, Role::Answerable];
const KEPT: &[&str] = &["metadata", "choices", "limit", "model_usage", "total_time", "uuid"];

pub struct Inspect {
    plan: Plan,
    /// The scorer that decides, also for a sample that it failed to score.
    primary: Option<Name>,
    scale: Scale,
}

pub fn claims(record: &Object) -> bool {
    ["epoch", "input", "target", "output"].iter().all(|key| record.has(key)) && record.has("messages")
}

impl Inspect {
    pub fn open(profile: &Profile, origin: &mut Origin, options: &Options) -> Result<Box<dyn Layout>, Fault> {
        let plan = users_plan(profile, (origin, options), |path| path.keys()[0] == "metadata", IN_METADATA)?;
        let scores: Vec<Value> = profile.records().filter_map(|record| record.value("scores").ok()).collect();
        let primary = scores.iter().flat_map(scorers).min_by_key(|(name, score, _)| standing(name, score));
        let (primary, scale) = (primary.map(|(name, ..)| name), Scale::new(options.threshold));
        Ok(Box::new(Self { plan, primary, scale }))
    }

    fn judge(&self, scores: &Value, row: &mut Row, batch: &mut Batch) {
        let mut scorers: Vec<_> = scorers(scores).collect();
        scorers.sort_by_key(|(name, score, _)| (Some(name) != self.primary.as_ref(), standing(name, score)));
        let mut votes = Votes::default();
        if let Some(primary) =
            self.primary.as_ref().filter(|&name| scorers.first().is_some_and(|first| first.0 != *name))
        {
            votes.cast.push(votes::unjudged(primary.clone()));
        }
        for (name, score, key) in scorers {
            let part = |score: &Value| key.map_or(&score["value"], |key| &score["value"][key]).clone();
            // After an edit, the history starts with what the scorer said.
            let history = if votes.cast.is_empty() { scalar::list(&score["history"]) } else { &[] };
            let original = history.first().filter(|first| first["provenance"].is_null()).unwrap_or(score);
            let edits = history.iter().skip(1).filter(|edit| edit["value"] != "UNCHANGED");
            row.reviews.extend(edits.map(|edit| review(edit, &part(edit), self.scale)));
            let is_primary = votes.cast.is_empty();
            votes.one(name, &part(original), self.scale).reason = scalar::said(&original["explanation"]);
            // Other scorers may count or measure anything.
            votes.complaints.drain(..).filter(|_| is_primary).for_each(|complaint| batch.complain(complaint));
        }
        row.verdicts = votes.cast;
    }
}

/// Each score with its name. A score whose value is an object is one for each key.
fn scorers(scores: &Value) -> impl Iterator<Item = (Name, &Value, Option<&str>)> {
    scores.as_object().into_iter().flatten().flat_map(|(name, score)| match score["value"].as_object() {
        Some(parts) => parts.keys().map(|key| (format!("{name}.{key}").into(), score, Some(key.as_str()))).collect(),
        None => vec![(name.as_str().into(), score, None)],
    })
}

fn standing(name: &str, score: &Value) -> (bool, bool, Standing) {
    let standing = Standing::of_judge(name);
    let is_model_graded = name.starts_with("model_graded") || score["metadata"].get("grading").is_some();
    (standing == Standing::Aside, !is_model_graded, standing)
}

fn review(edit: &Value, value: &Value, scale: Scale) -> Review {
    let by = &edit["provenance"];
    let reviewer: Name = by["author"].as_str().unwrap_or("editor").into();
    let Judgement { verdict, .. } = *Votes::default().one(reviewer.clone(), value, scale);
    Review::rating(
        reviewer,
        verdict,
        by["timestamp"].as_str().and_then(|at| at.parse().ok()),
        scalar::said(&by["reason"]),
    )
}

/// The field, with each `attachment://` reference replaced by its text.
fn resolved(record: &Object, key: &str) -> serde_json::Result<Value> {
    fn resolve(value: &mut Value, attachments: &Value) {
        match value {
            Value::String(text) => {
                let attached = text.strip_prefix("attachment://").and_then(|id| attachments[id].as_str());
                attached.into_iter().for_each(|attached| attached.clone_into(text));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| resolve(item, attachments)),
            Value::Object(fields) => fields.values_mut().for_each(|field| resolve(field, attachments)),
            _ => {}
        }
    }
    let mut value = record.value(key)?;
    if record.get(key).is_some_and(|raw| raw.get().contains("attachment://")) {
        resolve(&mut value, &record.value("attachments")?);
    }
    Ok(value)
}

/// What the model was told by the system and by its tools.
fn told(messages: &Value) -> Option<Context> {
    let told = scalar::list(messages).iter().filter(|message| message["role"] == "system" || message["role"] == "tool");
    let texts: Vec<_> = told.filter_map(|message| scalar::content(&message["content"])).collect();
    (!texts.is_empty()).then(|| Context::from_chunks(texts))
}

impl Layout for Inspect {
    fn name(&self) -> &str {
        "Inspect"
    }

    fn fields(&self) -> Vec<FieldRead> {
        let verdict = self.primary.as_ref().map_or_else(|| "scores".to_owned(), |name| format!("scores.{name}"));
        let own = [
            ("question", "input"),
            ("answer", "output.completion"),
            ("gold", "target"),
            ("context", "system and tool messages"),
            ("verdict", &verdict),
            ("case", "id"),
            ("repetition", "epoch"),
        ];
        described(&self.plan, &own)
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let mut record = Object::parse(record)?;
        let (question, history) = scalar::question(&resolved(&record, "input")?)
            .ok_or_else(|| BadRecord("the sample's input has no message from the user".to_owned()))?;
        let output = resolved(&record, "output")?;
        let content = &output["choices"][0]["message"]["content"];
        let reply = match record.value("error")? {
            Value::Null => Reply::Text(
                scalar::said(&output["completion"]).or_else(|| scalar::content(content)).unwrap_or_default(),
            ),
            error => Reply::Error(scalar::said(&error["message"]).unwrap_or_else(|| error.to_string())),
        };
        let thoughts: Vec<_> = scalar::list(content).iter().filter_map(|part| part["reasoning"].as_str()).collect();
        let mut row = Row {
            case: scalar::text_of(&record.value("id")?),
            gold: Gold::new(scalar::list(&record.value("target")?).iter().filter_map(scalar::text_of)),
            repetition: scalar::count(&record.value("epoch")?).map_err(BadRecord)?,
            history,
            reasoning: (!thoughts.is_empty()).then(|| thoughts.join("\n")),
            extra: extra::of(&record, |key| KEPT.contains(&key), self.plan.paths())?,
            ..Row::new(question, reply)
        };
        self.judge(&resolved(&record, "scores")?, &mut row, batch);
        let metadata = serde_json::value::to_raw_value(&resolved(&record, "metadata")?)?;
        record.0.push(("metadata".into(), &metadata));
        if self.plan.path(Role::Context).and_then(|path| path.find(&record)).is_none_or(|raw| raw.get() == "null") {
            row.context = told(&resolved(&record, "messages")?);
        }
        complete(row, &record, &self.plan, batch)
    }
}
