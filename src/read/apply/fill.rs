//! A record's fields into a row, as the plan says.

use serde_json::Value;
use serde_json::value::RawValue;

use super::batch::{BadRecord, Batch};
use crate::order::Order;
use crate::read::json::{self, Object};
use crate::read::path::FieldPath;
use crate::read::recipe::{Judge, Plan, Role, Standing};
use crate::read::spell::votes::{self, Votes};
use crate::read::spell::{scalar, verdict};
use crate::run::{Context, Gold, Judgement, Name, Reply, Review, Row, chunks};

/// What a record held that cannot go into a row until all of it has been seen.
#[derive(Default)]
pub struct Found {
    pub question: bool,
    /// Whether the answer's field is there, even if null.
    pub answer_field: bool,
    answer: Option<String>,
    error: Option<String>,
    judge: Option<Name>,
    judge_error: Option<String>,
    reason: Option<String>,
    /// Whether it has the answer that a question with a false premise invites.
    has_decoy: bool,
}

impl Found {
    /// The error takes the place of an answer that is missing, or that only repeats it.
    pub fn reply(&mut self) -> Option<Reply> {
        let stands_for = |answer: &str, error: &str| {
            let start: String = answer.chars().filter(|c| c.is_alphabetic()).take(5).collect();
            answer.trim().is_empty() || answer == error || start.eq_ignore_ascii_case("error")
        };
        match (self.answer.take(), self.error.take()) {
            (Some(answer), Some(error)) if stands_for(&answer, &error) => Some(Reply::Error(error)),
            (answer, error) => answer.map(Reply::Text).or(error.map(Reply::Error)),
        }
    }
}

impl Plan {
    /// Sets the fields that the plan has roles for, and leaves the others as they are.
    pub fn fill(&self, record: &Object, row: &mut Row, batch: &mut Batch) -> Result<Found, BadRecord> {
        let (mut found, mut blocks) = (Found::default(), Vec::new());
        let bit = |role: Role| 1_u32 << role as u32;
        let made = [
            (Role::Question, !row.question.is_empty()),
            (Role::Gold, !row.gold.is_missing()),
            (Role::Context, row.context.is_some()),
        ];
        let (made, mut filled) =
            (made.into_iter().filter(|(_, is_there)| *is_there).fold(0, |all, (role, _)| all | bit(role)), 0);
        let slots = self.slots.iter().map(|slot| (slot, false)).chain(self.spare.iter().map(|slot| (slot, true)));
        for ((role, path), is_spare) in slots {
            if is_spare && (filled | made) & bit(*role) != 0 && *role != Role::Tags {
                continue;
            }
            let Some(raw) = path.find(record) else { continue };
            found.answer_field |= *role == Role::Answer;
            if *role == Role::Context {
                let (block, former) = batch.block(&raw)?;
                filled |= if block.is_some() { bit(*role) } else { 0 };
                blocks.extend(block.map(|block| (block, former)));
            } else if raw.get() != "null" && (filled & bit(*role) == 0 || *role == Role::Tags) {
                filled |= if raw.get() == "\"\"" { 0 } else { bit(*role) };
                if let Err(complaint) = set(*role, &raw, row, &mut found, batch)? {
                    batch.complain(format!("{path}: {complaint}"));
                }
            }
        }
        let whole =
            |parts: Vec<Context>| if parts.len() == 1 { parts.into_iter().next() } else { Some(chunks::join(&parts)) };
        if blocks.iter().any(|(_, former)| former.is_some()) {
            row.context =
                whole(blocks.iter().map(|(block, former)| former.as_ref().unwrap_or(block).clone()).collect());
            row.correct_block(whole(blocks.into_iter().map(|(block, _)| block).collect()));
        } else if !blocks.is_empty() {
            row.context = whole(blocks.into_iter().map(|(block, _)| block).collect());
        }
        if found.has_decoy && row.gold.is_missing() {
            row.answerable = Some(false);
        }
        match &self.variant {
            Some((Role::System, name)) => row.system = Some(name.clone()),
            Some((_, name)) => row.model = Some(name.clone()),
            None => {}
        }
        if !self.panel.is_empty() {
            self.judge(record, row, &mut found, batch)?;
        }
        if let Some((vote, reason)) = row.verdicts.first_mut().zip(found.reason.take()) {
            vote.reason = Some(reason);
        }
        Ok(found)
    }

    /// Decodes the texts that were written as JSON twice.
    pub fn unquote(&self, row: &mut Row) {
        let plain = |text: &str| scalar::unquoted(text, self.is_quoted);
        if let Some(question) = plain(&row.question) {
            row.former().question = Some(std::mem::replace(&mut row.question, question));
        }
        if let Some(answer) = row.reply.text().and_then(plain) {
            row.correct_reply(Reply::Text(answer));
        }
        if let Some(block) = row.context.as_ref().and_then(|block| plain(block.text())) {
            row.correct_block(Some(Context::from_text(&block)));
        }
        if row.gold.alternatives().any(|gold| plain(gold).is_some()) {
            row.correct_gold(Gold::new(
                row.gold.alternatives().map(|gold| plain(gold).unwrap_or_else(|| gold.to_owned())),
            ));
        }
    }

    fn judge(&self, record: &Object, row: &mut Row, found: &mut Found, batch: &mut Batch) -> Result<(), BadRecord> {
        let model = found.judge.take().or_else(|| batch.header.get(Role::Judge));
        row.verdicts.clear();
        let mut absent = None;
        for (rank, judge) in self.panel.iter().enumerate() {
            let name = model.as_ref().filter(|_| rank == 0 && judge.is_nameless).unwrap_or(&judge.name);
            let Votes { mut cast, complaints } = votes_of(judge, name, record)?;
            complaints.into_iter().for_each(|complaint| batch.complain(format!("{}: {complaint}", judge.votes[0])));
            if rank == 0 && found.judge_error.is_some() {
                cast = vec![Judgement { reason: found.judge_error.take(), ..Judgement::new(name.clone(), None) }];
            }
            if rank > 0 && judge.is_human {
                let ratings = cast.into_iter().filter(|vote| vote.verdict.is_some());
                row.reviews.extend(ratings.map(|vote| Review::rating(vote.judge, vote.verdict, None, vote.reason)));
            } else if rank == 0 && cast.is_empty() && judge.standing != Standing::Native {
                absent = Some(name.clone());
            } else if row.verdicts.is_empty() {
                row.verdicts = cast;
            } else {
                row.verdicts.append(&mut cast);
            }
        }
        // Where the primary judge is silent, the next one must not decide in its place.
        if let Some(judge) = absent.filter(|_| !row.verdicts.is_empty()) {
            row.verdicts.insert(0, Judgement::new(judge, None));
        }
        Ok(())
    }
}

fn votes_of(judge: &Judge, name: &Name, record: &Object) -> serde_json::Result<Votes> {
    let value = |path: Option<&FieldPath>| match path.and_then(|path| path.find(record)) {
        Some(raw) => serde_json::from_str(raw.get()),
        None => Ok(Value::Null),
    };
    let (mut votes, scale) = (
        Votes { cast: Vec::with_capacity(judge.votes.len()), complaints: Vec::new() },
        judge.scale.or_own(&value(judge.threshold.as_ref())?),
    );
    let reason = scalar::said(&value(judge.reason.as_ref())?);
    for path in &judge.votes {
        let mut mark = value(Some(path))?;
        // Such a judge has labels of its own, which are no fault of the row.
        if let Some(list) = mark.as_array_mut().filter(|_| judge.standing != Standing::Native) {
            list.retain(|vote| votes::judge_of(vote).is_none_or(|name| Standing::of_judge(&name) != Standing::Aside));
        }
        if !mark.is_null() || reason.is_some() {
            votes.read(name, &mark, scale);
        }
    }
    if judge.standing != Standing::Native && votes.cast.iter().any(|vote| vote.judge != *name) {
        votes.cast.retain(|vote| Standing::of_judge(&vote.judge) != Standing::Aside);
        votes.cast.order_by_cached_key(|vote| Standing::of_judge(&vote.judge));
    }
    if let Some(first) = votes.cast.first_mut() {
        first.reason = reason.or(first.reason.take());
        first.score = first.score.or(scalar::number(&value(judge.score.as_ref())?));
    }
    Ok(votes)
}

/// The outer error spoils the record. The inner one is a value that the row can do without.
fn set(
    role: Role,
    raw: &RawValue,
    row: &mut Row,
    found: &mut Found,
    batch: &mut Batch,
) -> serde_json::Result<Result<(), String>> {
    let value = || serde_json::from_str::<Value>(raw.get());
    let said = || Ok::<_, serde_json::Error>(scalar::text(raw)?.filter(|text| !text.trim().is_empty()));
    let is_list = raw.get().starts_with('[');
    match role {
        Role::Question => {
            (row.question, found.question) = (scalar::text(raw)?.unwrap_or_default(), true);
            if is_list && let Some((question, history)) = scalar::question(&value()?) {
                row.question = question;
                if !history.is_empty() {
                    row.history = history;
                }
            }
        }
        Role::Answer if is_list => found.answer = scalar::answer(&value()?).or(scalar::text(raw)?),
        Role::Answer => found.answer = scalar::text(raw)?,
        Role::Gold => row.gold = scalar::gold(raw)?,
        Role::Error => found.error = scalar::failure(&value()?),
        Role::JudgeError => found.judge_error = scalar::failure(&value()?),
        Role::Reason => found.reason = said()?,
        Role::Judge => found.judge = batch.name(raw)?,
        Role::Case => row.case = said()?,
        Role::Model => row.model = batch.name(raw)?,
        Role::System => row.system = batch.name(raw)?,
        Role::HasAnswerReason => row.has_answer_reason = said()?,
        Role::AskedAt => row.asked_at = said()?,
        Role::Reasoning => row.reasoning = said()?,
        Role::History => row.history = scalar::history(&value()?),
        Role::Reviews => row.reviews = serde_json::from_str(raw.get())?,
        Role::Tags => {
            for tag in json::items(raw).unwrap_or_else(|| vec![raw]) {
                let tag = batch.name(tag)?.filter(|tag| !row.tags.contains(tag));
                row.tags.extend(tag);
            }
        }
        Role::HasAnswer => return Ok(verdict::grade(&value()?).map(|grade| row.has_answer = grade)),
        Role::Repetition => return Ok(scalar::count(&value()?).map(|count| row.repetition = count)),
        Role::Settled => return Ok(verdict::flag(&value()?).map(|flag| row.settled = flag)),
        Role::Answerable => return Ok(verdict::flag(&value()?).map(|flag| row.answerable = flag)),
        Role::Unanswerable if verdict::flag(&value()?).is_err() && raw.get().starts_with('"') => found.has_decoy = true,
        Role::Unanswerable => return Ok(verdict::flag(&value()?).map(|flag| row.answerable = flag.map(|no| !no))),
        Role::Context | Role::Verdict | Role::Rows => {}
    }
    Ok(Ok(()))
}
