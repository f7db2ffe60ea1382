//! Inspect's samples, from `.eval` and `.json` logs alike.

use serde_json::Value;

use super::kit::{self, overlay, users_plan};
use crate::order::Order;
use crate::read::apply::{BadRecord, Batch, Layout, Origin, extra};
use crate::read::error::Fault;
use crate::read::infer::Profile;
use crate::read::json::Object;
use crate::read::recipe::{Plan, Role, Standing};
use crate::read::spell::scalar;
use crate::read::spell::votes::{Scale, Votes};
use crate::run::{Context, Gold, Judgement, Name, Reply, Review, Row};

const IN_METADATA: &[Role] =
    &[Role::Context, Role::HasAnswer, Role::System, Role::Tags, Role::AskedAt, Role::Settled, Role::Answerable];
const KEPT: &[&str] = &["metadata", "choices", "limit", "model_usage", "total_time", "uuid"];

pub struct Inspect {
    plan: Plan,
    /// The scorer that decides, also for a sample that it failed to score.
    primary: Option<Name>,
    scale: Scale,
    carrier: Carrier,
}

/// Which messages carry the block, besides those of tools.
#[derive(Clone, Copy, PartialEq)]
enum Carrier {
    System,
    /// What a solver added to the user's message.
    User,
    Both,
}

pub fn claims(record: &Object) -> bool {
    record.has_all(&["epoch", "input", "target", "output"]) && (record.has("messages") || record.has("scores"))
}

pub fn open(profile: &Profile, origin: &mut Origin) -> Result<Box<dyn Layout>, Fault> {
    let plan = users_plan(profile, origin, &|path| path.keys()[0] == "metadata", IN_METADATA)?;
    let scores: Vec<Value> = profile.records().filter_map(|record| record.value("scores").ok()).collect();
    let primary = scores.iter().flat_map(scorers).min_by_key(|(name, score, _)| standing(name, score));
    let (primary, scale) = (primary.map(|(name, ..)| name), Scale::new(origin.choices.threshold));
    Ok(Box::new(Inspect { plan, primary, scale, carrier: carrier(profile) }))
}

impl Inspect {
    fn judge(&self, scores: &Value, row: &mut Row, batch: &mut Batch) {
        let mut scorers: Vec<_> = scorers(scores).collect();
        scorers.order_by_key(|(name, score, _)| (Some(name) != self.primary.as_ref(), standing(name, score)));
        let mut votes = Votes::default();
        if let Some(primary) =
            self.primary.as_ref().filter(|&name| scorers.first().is_some_and(|first| first.0 != *name))
        {
            votes.cast.push(Judgement::new(primary.clone(), None));
        }
        for (name, score, key) in scorers {
            let part = |score: &Value| key.map_or(&score["value"], |key| &score["value"][key]).clone();
            // After an edit, the history starts with what the scorer said.
            let history = if votes.cast.is_empty() { scalar::list(&score["history"]) } else { &[] };
            let original = history.first().filter(|first| first["provenance"].is_null()).unwrap_or(score);
            let edits = history.iter().skip(1).filter(|edit| edit["value"] != "UNCHANGED");
            row.reviews.extend(edits.map(|edit| review(edit, &part(edit), self.scale)));
            let is_primary = votes.cast.is_empty();
            let vote = votes.one(name, &part(original), self.scale);
            vote.reason = scalar::said(&original["explanation"]);
            // An edit to NaN takes the sample out of Inspect's own score. A grader that gave no grade counts there as wrong.
            let is_excluded = !history.is_empty() && part(score).is_null();
            if is_excluded
                || vote.reason.as_deref().is_some_and(|reason| reason.starts_with("Grade not found in model output"))
            {
                vote.verdict = None;
            }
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

fn texts_of(messages: &Value, roles: &[&str]) -> Vec<String> {
    let from = scalar::list(messages).iter().filter(|message| roles.iter().any(|&role| message["role"] == role));
    from.filter_map(|message| scalar::content(&message["content"])).collect()
}

/// What a solver put around the question, without the label that leads up to it.
fn added(messages: &Value, question: &str) -> Option<String> {
    let asked = texts_of(messages, &["user"]).into_iter().rfind(|text| text.contains(question))?;
    let (before, after) = asked.rsplit_once(question).filter(|_| !question.is_empty())?;
    let is_a_label = |line: &str| line.trim().len() <= 20 && line.trim_end().ends_with(':');
    let before = before.rsplit_once('\n').map_or(if is_a_label(before) { "" } else { before }, |(kept, last)| {
        if is_a_label(last) { kept } else { before }
    });
    let parts = [before.trim(), after.trim()].into_iter().filter(|part| !part.is_empty() && !is_a_label(part));
    Some(parts.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
}

/// Instructions are the same for every question, and a block is not. Where both are the same, the block is the longer.
fn carrier(profile: &Profile) -> Carrier {
    let parts = |record: Object| {
        let (messages, (question, _)) =
            (resolved(&record, "messages").ok()?, scalar::question(&resolved(&record, "input").ok()?)?);
        // What is added to a multiple choice is its options.
        let is_a_choice = record.value("choices").is_ok_and(|choices| !choices.is_null());
        Some([
            texts_of(&messages, &["system"]).concat(),
            added(&messages, &question).filter(|_| !is_a_choice).unwrap_or_default(),
        ])
    };
    let samples: Vec<[String; 2]> = profile.records().filter_map(parts).collect();
    let varies = |part: usize| samples.windows(2).any(|pair| pair[0][part] != pair[1][part]);
    match (varies(0), varies(1)) {
        (true, true) => Carrier::Both,
        (false, true) => Carrier::User,
        (false, false) if samples.first().is_some_and(|[system, added]| added.len() > system.len()) => Carrier::User,
        _ => Carrier::System,
    }
}

fn block(texts: Vec<String>) -> Option<Context> {
    (!texts.is_empty()).then(|| Context::from_chunks(texts))
}

impl Layout for Inspect {
    fn name(&self) -> &str {
        "Inspect"
    }

    fn plans(&self) -> &[Plan] {
        std::slice::from_ref(&self.plan)
    }

    fn own_fields(&self) -> Vec<(&str, String)> {
        let verdict = self.primary.as_ref().map_or_else(|| "scores".to_owned(), |name| format!("scores.{name}"));
        let own = [
            ("question", "input"),
            ("answer", "output.completion"),
            ("gold", "target"),
            (
                "context",
                match self.carrier {
                    Carrier::System => "system and tool messages",
                    Carrier::User => "what the user message adds, and tool messages",
                    Carrier::Both => "what the user message adds, and system and tool messages",
                },
            ),
            ("verdict", &verdict),
            ("case", "id"),
            ("repetition", "epoch"),
        ];
        kit::own(&own)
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
        let thoughts: Vec<_> = scalar::list(content)
            .iter()
            .filter_map(|part| part[if part["redacted"] == true { "summary" } else { "reasoning" }].as_str())
            .collect();
        let mut row = Row {
            case: scalar::text_of(&record.value("id")?),
            gold: Gold::new(scalar::list(&record.value("target")?).iter().filter_map(scalar::text_of)),
            repetition: scalar::count(&record.value("epoch")?).map_err(BadRecord)?,
            history,
            reasoning: (!thoughts.is_empty()).then(|| thoughts.join("\n")),
            extra: extra::of(&record, &|key| KEPT.contains(&key), self.plans())?,
            ..Row::new(question, reply)
        };
        // Inspect puts the provider's refusal of a prompt that is too long where the answer would be.
        if let Some(refusal) = row.reply.text().filter(|_| output["choices"][0]["stop_reason"] == "model_length") {
            row.correct_reply(Reply::Error(refusal.to_owned()));
        }
        self.judge(&resolved(&record, "scores")?, &mut row, batch);
        let metadata = serde_json::value::to_raw_value(&resolved(&record, "metadata")?)?;
        record.0.push(("metadata".into(), &metadata));
        if self.plan.path(Role::Context).and_then(|path| path.find(&record)).is_none_or(|raw| raw.get() == "null") {
            let messages = resolved(&record, "messages")?;
            row.context = block(texts_of(&messages, &["system", "tool"]));
            if self.carrier != Carrier::System {
                let system = texts_of(&messages, &["system"]).into_iter().filter(|_| self.carrier == Carrier::Both);
                row.correct_block(block(
                    system.chain(added(&messages, &row.question)).chain(texts_of(&messages, &["tool"])).collect(),
                ));
            }
        }
        let row = overlay(row, &record, &self.plan, batch)?;
        batch.add(row);
        Ok(())
    }
}
