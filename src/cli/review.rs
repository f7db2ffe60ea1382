//! `lastro review`.

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::Outcome;
use super::input::{Input, Opened};
use super::output::warn;
use super::reviewer::Reviewer;
use crate::analysis::counted;
use crate::run::{AnswerId, Cause, Change, GoldFault, Grade, Review, Verdict};

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("subject").required(true).args(["answer", "filter"]),
    after_help = "Examples:
  lastro review run.jsonl --answer 5d1c0e9a7b3f2c41 --verdict right --note 'the extra date is in the block'
  lastro review run.jsonl --filter 'case:fee-deadline' --bad-gold --correct-gold '14/10'"
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The answer to review: its finding.id in an export. Give --filter in its place for many
    #[arg(long, value_name = "ID")]
    answer: Option<AnswerId>,
    #[command(flatten)]
    what: What,
    #[command(flatten)]
    reviewer: Reviewer,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct What {
    /// Your verdict on the answer: right, partial or wrong
    #[arg(long, value_name = "V")]
    verdict: Option<Verdict>,
    /// Your grade of the block: yes, partial or no
    #[arg(long, value_name = "H")]
    has_answer: Option<Grade>,
    /// Mark the gold wrong, for the case in every system
    #[arg(long)]
    bad_gold: bool,
    /// Mark the gold stale: it was true once
    #[arg(long, conflicts_with = "bad_gold")]
    stale_gold: bool,
    /// What the gold should be; marks it wrong unless --stale-gold is given
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    correct_gold: Option<String>,
    /// The cause of a failure: memory, unsettled, model or wording
    #[arg(long, value_name = "C")]
    cause: Option<Cause>,
    /// A note; alone, it leaves the answer unreviewed
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Add a tag of your own
    #[arg(long, value_name = "TAG")]
    tag: Vec<String>,
    /// Remove a tag that a reviewer added
    #[arg(long, value_name = "TAG")]
    untag: Vec<String>,
    /// Put the answer off for later
    #[arg(long)]
    defer: bool,
    /// Star the answer for the presentation
    #[arg(long)]
    star: bool,
    /// Withdraw the verdicts, grades and gold marks made on this answer, restoring the judge's
    #[arg(long)]
    clear: bool,
    /// Withdraw the block's grade, on whichever answer it was given
    #[arg(long, conflicts_with = "has_answer")]
    clear_grade: bool,
    /// Withdraw the mark on the gold, on whichever answer it was made
    #[arg(long, conflicts_with_all = ["bad_gold", "stale_gold", "correct_gold"])]
    clear_gold: bool,
}

impl What {
    fn changes(&self) -> Vec<Change> {
        let fault = if self.stale_gold { GoldFault::Stale } else { GoldFault::Wrong };
        let marks_gold = self.bad_gold || self.stale_gold || self.correct_gold.is_some();
        let single = [
            self.clear.then_some(Change::Clear),
            self.clear_grade.then_some(Change::ClearGrade),
            self.clear_gold.then_some(Change::ClearGold),
            self.verdict.map(Change::Verdict),
            self.has_answer.map(Change::Grade),
            marks_gold.then(|| Change::BadGold { fault, correct: self.correct_gold.clone() }),
            self.cause.map(Change::Cause),
            self.defer.then_some(Change::Defer),
            self.star.then_some(Change::Star),
        ];
        let tags = self.tag.iter().map(|tag| Change::Tag(tag.as_str().into()));
        let untags = self.untag.iter().map(|tag| Change::Untag(tag.as_str().into()));
        single.into_iter().flatten().chain(tags).chain(untags).collect()
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let Opened { study, mut answers, .. } = args.input.open()?;
    if let Some(id) = args.answer {
        let Some(ix) = study.find_answer(id) else {
            bail!("the run has no answer with the id {id}. `lastro export` gives each answer's id as finding.id");
        };
        answers = vec![ix];
    } else if args.input.reading.filter.as_ref().is_some_and(|filter| filter.is_empty()) {
        bail!("the filter is empty, so nothing was reviewed. To review every answer, give --filter 'case:*'");
    } else if answers.is_empty() {
        bail!("no answer matches the filter, so nothing was reviewed. Try it with `lastro export --filter`");
    }
    if args.what.verdict.is_some() {
        let selected = answers.len();
        answers.retain(|&ix| study.run()[ix].reply.text().is_some());
        match selected - answers.len() {
            0 => {}
            _ if answers.is_empty() => {
                bail!("the call failed, so there is no answer to give a verdict on. Run it again")
            }
            errors => {
                warn(format_args!("left out {}, with no answer to give a verdict on", counted(errors, "failed call")))
            }
        }
    }
    let (reviewer, changes) = (args.reviewer.name(), args.what.changes());
    let review = |&ix| Review {
        note: args.what.note.clone(),
        queue: Some("script".to_owned()),
        ..study.draft(ix, &reviewer, changes.clone())
    };
    let reviews: Vec<_> = answers.par_iter().map(|ix| (*ix, review(ix))).collect();
    args.input.reading.logs().append(study.run(), &reviewer, &reviews)?;
    warn(format_args!("saved {} by {reviewer}", counted(reviews.len(), "review")));
    Ok(Outcome::Success)
}
