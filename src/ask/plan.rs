//! The calls that a command needs, and the rows that their replies fill.

use serde_json::{Map, Value, json};

use super::client::Request;
use super::prompt::{Prompt, Subject};
use super::provenance::{self, Command, Digest, Provenance, Receipt};
use super::response::Completion;
use super::{Sampling, ruling};
use crate::run::{Grade, Judgement, Name, Reply, Row, Verdict};

/// The field that keeps the grades that `judge` replaced, latest first.
const EARLIER_GRADES: &str = "earlier_grades";

/// What a call asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Answer,
    Grade,
    Verdict,
}

/// A reply that can be used, or why there is none.
pub(super) type Outcome = Result<Completion, String>;

/// One model with one prompt.
pub(super) struct Asker<'a> {
    pub model: &'a str,
    /// What the rows call it.
    pub name: Name,
    pub prompt: &'a Prompt,
    sampling: &'a Sampling,
    /// What must stay the same throughout one output.
    pub setup: Digest,
}

impl<'a> Asker<'a> {
    pub fn new(model: &'a str, name: Name, prompt: &'a Prompt, sampling: &'a Sampling) -> Self {
        // One output can hold the answers of many models, but the word of only one judge.
        let judge = (prompt.step() != Step::Answer).then_some(model);
        Self { model, name, prompt, sampling, setup: Digest::of(&(prompt.source(), sampling, judge)) }
    }
}

pub(super) struct Call<'a> {
    pub id: Digest,
    asker: usize,
    subject: Subject<'a>,
}

/// One row of the output.
pub(super) struct Entry {
    /// Names the row from one run of the command to the next.
    pub key: Digest,
    /// The row before any reply is in it.
    pub blank: Row,
    pub calls: Vec<usize>,
    /// Whether it must come after the entry before it.
    pub follows: bool,
}

pub struct Plan<'a> {
    pub(super) command: Command,
    pub(super) askers: Vec<Asker<'a>>,
    pub(super) calls: Vec<Call<'a>>,
    pub(super) entries: Vec<Entry>,
    /// The name that the user chose for the judge.
    pub(super) alias: Option<&'a str>,
    /// What was left out or added, and why.
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(command: Command, askers: Vec<Asker<'a>>) -> Self {
        Self { command, askers, calls: Vec::new(), entries: Vec::new(), alias: None, notes: Vec::new() }
    }

    /// Adds a call, and gives its position. `purpose` tells it from others with the same messages.
    pub(super) fn add_call(&mut self, asker: usize, subject: Subject<'a>, purpose: &Digest) -> usize {
        let Asker { prompt, setup, .. } = &self.askers[asker];
        self.calls.push(Call { id: Digest::of(&(setup, purpose, prompt.messages(subject))), asker, subject });
        self.calls.len() - 1
    }

    fn asker(&self, call: usize) -> &Asker<'a> {
        &self.askers[self.calls[call].asker]
    }

    pub fn step(&self, call: usize) -> Step {
        self.asker(call).prompt.step()
    }

    pub(super) fn request(&self, call: usize) -> Request<'a> {
        let Asker { model, prompt, sampling, .. } = *self.asker(call);
        Request { model, messages: prompt.messages(self.calls[call].subject), sampling }
    }

    /// A call's messages, for a person to read.
    pub fn preview(&self, call: usize) -> String {
        self.request(call).preview()
    }

    /// All that a row is made from, other than replies.
    pub(super) fn origin(&self, entry: &Entry) -> Digest {
        self.alias.map_or_else(|| Digest::of(&entry.blank), |alias| Digest::of(&(&entry.blank, alias)))
    }

    /// Turns down a judge's reply that cannot be read, keeping its text.
    pub(super) fn check(&self, call: usize, reply: Completion) -> Outcome {
        let is_readable = match self.step(call) {
            Step::Answer => true,
            Step::Grade => ruling::read::<Grade>(&reply.text).is_some(),
            Step::Verdict => ruling::read::<Verdict>(&reply.text).is_some(),
        };
        if is_readable { Ok(reply) } else { Err(unreadable(&reply.text)) }
    }

    /// An entry's line in the output, given the outcome of each of its calls.
    pub(super) fn line(&self, entry: &Entry, outcomes: &[&Outcome]) -> serde_json::Result<Vec<u8>> {
        let mut row = entry.blank.clone();
        let mut extra: Map<String, Value> = row.extra_fields()?.into_iter().collect();
        let mut receipts = Vec::new();
        for (&call, &outcome) in entry.calls.iter().zip(outcomes) {
            let (asker, step) = (self.asker(call), self.step(call));
            let correction = self.calls[call].subject.block.correction();
            match (step, outcome) {
                (Step::Answer, Ok(reply)) => {
                    (row.reply, row.reasoning) = (Reply::Text(reply.text.clone()), reply.reasoning.clone());
                }
                (Step::Answer, Err(why)) => row.reply = Reply::Error(why.clone()),
                (Step::Grade, _) => {
                    keep_grade(&row, &mut extra);
                    (row.has_answer, row.has_answer_reason) = ruled(outcome);
                    extra.shift_remove(Row::GRADED_AGAINST);
                    extra.extend(correction.map(|gold| (Row::GRADED_AGAINST.to_owned(), gold.into())));
                }
                (Step::Verdict, _) => {
                    let (verdict, reason) = ruled(outcome);
                    row.verdicts.insert(
                        0,
                        Judgement {
                            reason,
                            against: correction.map(Name::from),
                            ..Judgement::new(asker.name.clone(), verdict)
                        },
                    );
                }
            }
            receipts.extend(outcome.iter().map(|reply| Receipt {
                id: self.calls[call].id.clone(),
                setup: asker.setup.clone(),
                reply: (step != Step::Answer).then(|| reply.text.clone()),
            }));
        }
        let provenance =
            Provenance { command: self.command, row: entry.key.clone(), from: self.origin(entry), calls: receipts };
        extra.insert(provenance::FIELD.to_owned(), serde_json::to_value(provenance)?);
        row.extra = Some(Value::Object(extra).to_string().into());
        serde_json::to_vec(&row)
    }
}

pub(super) fn unreadable(reply: &str) -> String {
    format!("the reply could not be read: {reply}")
}

/// The label and its reason, or no label and why not.
fn ruled<L: ruling::Label>(outcome: &Outcome) -> (Option<L>, Option<String>) {
    match outcome {
        Ok(reply) => ruling::read(&reply.text).map_or((None, None), |(label, reason)| (Some(label), reason)),
        Err(why) => (None, Some(why.clone())),
    }
}

/// A row has room for one grade, so the one that is about to be replaced moves to a field of its own.
fn keep_grade(row: &Row, extra: &mut Map<String, Value>) {
    if let Some(grade) = row.has_answer {
        let mut grades = vec![json!({"has_answer": grade, "reason": row.has_answer_reason})];
        match extra.shift_remove(EARLIER_GRADES) {
            Some(Value::Array(earlier)) => grades.extend(earlier),
            other => grades.extend(other),
        }
        extra.insert(EARLIER_GRADES.to_owned(), grades.into());
    }
}
