//! lastro's own run file.

use serde_json::Value;

use super::json::Object;
use super::layout::{BadRecord, Batch, Layout};
use super::{Options, field};
use crate::run::{FieldRead, Judgement, Reply, Row};

pub struct Native {
    threshold: f64,
}

impl Native {
    pub fn new(options: &Options) -> Self {
        Self { threshold: options.threshold.unwrap_or(0.5) }
    }

    fn judgement(&self, vote: Value) -> Result<Judgement, BadRecord> {
        let verdict = if vote.is_object() { &vote["verdict"] } else { &vote };
        Ok(Judgement {
            judge: vote["judge"].as_str().unwrap_or("judge").into(),
            verdict: field::verdict(verdict, self.threshold).map_err(BadRecord)?,
            reason: vote["reason"].as_str().map(str::to_owned),
            score: vote["score"].as_f64().or(verdict.as_f64()),
        })
    }
}

impl Layout for Native {
    fn name(&self) -> &str {
        "native"
    }

    fn fields(&self) -> Vec<FieldRead> {
        Vec::new()
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let mut row = Row::new(String::new(), Reply::Text(String::new()));
        let (mut question, mut answer, mut error, mut extra) = (None, None, None, serde_json::Map::new());
        for (name, raw) in Object::parse(record)?.0 {
            let value = || serde_json::from_str::<Value>(raw.get());
            match &*name {
                "question" => question = field::text(value()?),
                "answer" => answer = field::text(value()?),
                "error" => error = field::text(value()?),
                "case" => row.case = field::text(value()?),
                "gold" => row.gold = field::gold(value()?),
                "system" => row.system = field::text(value()?).map(Into::into),
                "model" => row.model = field::text(value()?).map(Into::into),
                "context" => row.context = batch.block(raw, || Ok(field::block(value()?)))?,
                "has_answer" => row.has_answer = field::grade(&value()?).map_err(BadRecord)?,
                "has_answer_reason" => row.has_answer_reason = field::text(value()?),
                "repetition" => row.repetition = serde_json::from_str(raw.get())?,
                "verdict" | "verdicts" => {
                    for vote in field::list(value()?) {
                        row.verdicts.push(self.judgement(vote)?);
                    }
                }
                "settled" => row.settled = serde_json::from_str(raw.get())?,
                "answerable" => row.answerable = serde_json::from_str(raw.get())?,
                "asked_at" => row.asked_at = field::text(value()?),
                "tags" => {
                    row.tags = field::list(value()?).into_iter().filter_map(field::text).map(Into::into).collect()
                }
                "history" => row.history = field::history(value()?),
                "reasoning" => row.reasoning = field::text(value()?),
                "reviews" => row.reviews = serde_json::from_str::<Option<_>>(raw.get())?.unwrap_or_default(),
                "finding" => {}
                _ => drop(extra.insert(name.into_owned(), value()?)),
            }
        }
        row.question = question.ok_or_else(|| BadRecord("the row has no \"question\"".into()))?;
        let reply = answer.map(Reply::Text).or(error.map(Reply::Error));
        row.reply = reply.ok_or_else(|| BadRecord("the row has neither \"answer\" nor \"error\"".into()))?;
        row.extra = (!extra.is_empty()).then(|| Value::Object(extra).to_string().into());
        batch.rows.push(row);
        Ok(())
    }
}
