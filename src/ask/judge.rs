//! The plan for `judge`: a grade for each block, then a verdict on each answer.

use anyhow::{Result, bail};
use foldhash::{HashMap, HashSet};

use super::plan::{Asker, Entry};
use super::prompt::Subject;
use super::provenance::{Command, Digest};
use super::{Plan, Prompt, Sampling};
use crate::analysis::{Study, counted};
use crate::order::Order;
use crate::report::export;
use crate::run::{AnswerIx, BlockIx, Name, Reply, Run};

pub struct Judge<'a> {
    pub model: &'a str,
    /// What the rows call it, in place of the model's name.
    pub alias: Option<&'a str>,
    /// `None` to judge the answers only.
    pub block_prompt: Option<&'a Prompt>,
    /// `None` to grade the blocks only.
    pub answer_prompt: Option<&'a Prompt>,
    pub sampling: &'a Sampling,
}

impl<'a> Judge<'a> {
    pub fn plan(&self, study: &'a Study, selected: &[AnswerIx]) -> Result<Plan<'a>> {
        let (run, judges_answers) = (study.run(), self.answer_prompt.is_some());
        let name = free_name(run, self.alias.unwrap_or(self.model));
        if let Some(alias) = self.alias.filter(|&alias| alias != &*name) {
            bail!(
                "--as {alias}: the run already has a judge of that name, and their verdicts would mix. Choose another"
            );
        }
        let prompts = self.block_prompt.into_iter().chain(self.answer_prompt);
        let askers = prompts.map(|prompt| Asker::new(self.model, name.clone(), prompt, self.sampling));
        let mut plan = Plan::new(Command::Judge, askers.collect());
        plan.alias = self.alias;
        let (grader, judge) = (0, plan.askers.len().saturating_sub(1));
        // Ids can depend on the order of the rows within a case, so that order is kept.
        let case = |ix: AnswerIx| study.case_of(run[ix].block);
        let mut answers = with_equals(run, selected);
        answers.order_by_key(|&ix| (case(ix), ix));
        let mut grades: HashMap<BlockIx, Option<usize>> = HashMap::default();
        let mut baseless = 0;
        for (n, &ix) in answers.iter().enumerate() {
            let (block, key) = (run.block_of(ix), Digest::of(&run[ix].id));
            let grade = self.block_prompt.and_then(|_| {
                *grades.entry(run[ix].block).or_insert_with(|| {
                    block
                        .context
                        .as_ref()
                        .map(|_| plan.add_call(grader, Subject { block, answer: None }, &Digest::of(&block.id)))
                })
            });
            let answer = run[ix].reply.text().filter(|_| judges_answers);
            let has_basis = Subject { block, answer }.can_be_judged();
            baseless += usize::from(answer.is_some() && !has_basis);
            let verdict =
                (answer.is_some() && has_basis).then(|| plan.add_call(judge, Subject { block, answer }, &key));
            let follows = n > 0 && case(answers[n - 1]) == case(ix);
            let calls = grade.into_iter().chain(verdict).collect();
            plan.entries.push(Entry { key, blank: export::row(study, ix), calls, follows });
        }
        let (unstored, added) = (grades.values().filter(|call| call.is_none()).count(), answers.len() - selected.len());
        let notes = [
            (unstored > 0, format!("{unstored} of {} cannot be graded: not stored", counted(grades.len(), "block"))),
            (baseless > 0, format!("{} cannot be judged, with neither gold nor block", counted(baseless, "answer"))),
            (added > 0, format!("added {} equal to those selected, so that ids stay the same", counted(added, "row"))),
            (
                judges_answers && self.alias.is_none() && *name != *self.model,
                format!("the run already has a judge named {}, so the new one is {name}. --as names it", self.model),
            ),
        ];
        plan.notes.extend(notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
        if plan.calls.is_empty() && plan.notes.is_empty() {
            bail!("nothing to judge: every selected row is a failed call, with no answer");
        }
        if plan.calls.is_empty() {
            bail!(
                "nothing to judge: {}. If the file has blocks or golds under other names, give --map context=FIELD or \
                 --map gold=FIELD",
                plan.notes.join("; ")
            );
        }
        Ok(plan)
    }
}

/// A name that no judge of the run has. Under an earlier judge's name, the new verdict would be one more of its votes.
fn free_name(run: &Run, model: &str) -> Name {
    let taken: HashSet<&str> =
        run.answers().iter().flat_map(|answer| &answer.verdicts).map(|vote| &*vote.judge).collect();
    let (mut name, mut number) = (model.to_owned(), 1);
    while taken.contains(name.as_str()) {
        number += 1;
        name = format!("{model}#{number}");
    }
    name.into()
}

/// Equal rows are told apart by their occurrence, so they keep their ids only when they stay together.
fn with_equals(run: &Run, selected: &[AnswerIx]) -> Vec<AnswerIx> {
    let contents: HashSet<_> = selected.iter().map(|&ix| content(run, ix)).collect();
    run.answer_ixs().filter(|&ix| contents.contains(&content(run, ix))).collect()
}

fn content(run: &Run, ix: AnswerIx) -> (BlockIx, Option<&str>, u32, &Reply) {
    (run[ix].block, run[ix].model.as_deref(), run[ix].repetition.unwrap_or(1), &run[ix].reply)
}
