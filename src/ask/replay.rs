//! The plan for `replay`: each block's question, put to each model.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde_json::json;

use super::plan::{Asker, Entry};
use super::prompt::Subject;
use super::provenance::{Command, Digest};
use super::{Plan, Prompt, Sampling};
use crate::analysis::counted;
use crate::run::{AnswerIx, BlockIx, Name, Reply, Row, Run};

pub struct Replay<'a> {
    pub models: &'a [String],
    pub repeat: u32,
    pub prompt: &'a Prompt,
    pub sampling: &'a Sampling,
}

impl<'a> Replay<'a> {
    /// Plans the blocks that these answers came from.
    pub fn plan(&self, run: &'a Run, answers: &[AnswerIx]) -> Result<Plan<'a>> {
        let models = self.models.iter().enumerate().filter(|(n, model)| !self.models[..*n].contains(model));
        let askers = models.map(|(_, model)| Asker::new(model, model.as_str().into(), self.prompt, self.sampling));
        let mut plan = Plan::new(Command::Replay, askers.collect());
        let mut blocks: BTreeMap<BlockIx, AnswerIx> = answers.iter().map(|&ix| (run[ix].block, ix)).collect();
        let selected = blocks.len();
        blocks.retain(|&ix, _| run[ix].context.is_some());
        if blocks.is_empty() {
            bail!(
                "nothing to replay: the block was not stored for {}. If the file has it under another name, give \
                 --map context=FIELD",
                counted(selected, "question")
            );
        }
        if blocks.len() < selected {
            let missing = selected - blocks.len();
            plan.notes.push(format!("left out {missing} of {selected} questions: their block was not stored"));
        }
        for (ix, answer) in blocks {
            let (block, blank) = (&run[ix], unanswered(run, answer));
            for repetition in 1..=self.repeat {
                for asker in 0..plan.askers.len() {
                    let model = plan.askers[asker].name.clone();
                    let key = Digest::of(&(block.id, &model, repetition));
                    let calls = vec![plan.add_call(asker, Subject { block, answer: None }, &key)];
                    let blank = Row { model: Some(model), repetition: Some(repetition), ..blank.clone() };
                    plan.entries.push(Entry { key, blank, calls, follows: false });
                }
            }
        }
        Ok(plan)
    }
}

/// The row with all that belongs to the block, and nothing that belongs to the answer.
fn unanswered(run: &Run, answer: AnswerIx) -> Row {
    let mut tags: Vec<Name> = Vec::new();
    for tag in run.block_of(answer).answers.iter().flat_map(|&ix| &run[ix].tags) {
        if !tags.contains(tag) {
            tags.push(tag.clone());
        }
    }
    Row {
        reply: Reply::Text(String::new()),
        verdicts: Vec::new(),
        tags,
        reasoning: None,
        extra: run[answer]
            .other_fields()
            .get(Row::GRADED_AGAINST)
            .map(|gold| json!({Row::GRADED_AGAINST: gold}).to_string().into()),
        ..run.row(answer)
    }
}
