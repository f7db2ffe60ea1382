//! What judges and reviewers said of an answer, a block or a gold.

use super::clip;
use crate::analysis::Study;
use crate::order::Order;
use crate::report::story::labels;
use crate::run::{AnswerIx, Block, BlockIx, Review};
use crate::words::t;

/// One line under a text: who spoke, what they decided, and why.
pub struct Remark {
    pub who: String,
    pub decision: Option<String>,
    pub reason: Option<String>,
}

/// Each judge's votes, the primary judge's first.
pub fn of_judges(study: &Study, ix: AnswerIx) -> Vec<Remark> {
    let mut votes = Vec::from_iter(&study.run()[ix].verdicts);
    votes.order_by_key(|vote| Some(&*vote.judge) != study.primary_judge(ix));
    let remarks = votes.into_iter().map(|vote| Remark {
        // A file with one bare verdict names no judge.
        who: judge(if &*vote.judge == "judge" { "" } else { &vote.judge }),
        decision: Some(labels::verdict(vote.verdict).into()),
        reason: vote.reason.as_deref().map(clip::whole),
    });
    remarks.collect()
}

/// The verdicts in force and the notes, from earliest to latest.
pub fn of_reviewers(study: &Study, ix: AnswerIx) -> Vec<Remark> {
    let marks = study.marks(ix);
    let block = study.run().block_of(ix);
    let beside_others = [
        study.reviewed_grade(study.run()[ix].block).map(|(review, _)| review.id),
        study.ledger().bad_gold(block).map(|mark| mark.review.id),
    ];
    let remark = |review: &Review| {
        let verdict = marks.verdicts.iter().find(|(given, _)| given.id == review.id).map(|&(_, verdict)| verdict);
        let has_note =
            marks.notes.iter().any(|noted| noted.id == review.id) && !beside_others.contains(&Some(review.id));
        (verdict.is_some() || has_note).then(|| by(review, verdict.map(|_| labels::verdict(verdict).into())))
    };
    study.ledger().concerning(study.run(), ix).into_iter().filter_map(|entry| remark(entry.review())).collect()
}

pub fn of_block(study: &Study, ix: BlockIx) -> Vec<Remark> {
    let block = &study.run()[ix];
    let judged = block.has_answer_reason.as_deref().map(|reason| Remark {
        who: judge(""),
        decision: block.has_answer.map(|found| labels::grade(found).into()),
        reason: Some(clip::whole(reason)),
    });
    let reviewed = study.reviewed_grade(ix);
    judged.into_iter().chain(reviewed.map(|(review, found)| by(review, Some(labels::grade(found).into())))).collect()
}

pub fn of_gold(study: &Study, block: &Block) -> Vec<Remark> {
    let mark = study.ledger().bad_gold(block);
    Vec::from_iter(mark.map(|mark| by(mark.review, Some(labels::fault(mark.fault).into()))))
}

fn judge(name: &str) -> String {
    t!("Judge {name}", name).trim_end().to_owned()
}

fn by(review: &Review, decision: Option<String>) -> Remark {
    let who = t!("Review by {name}", name = review.reviewer);
    Remark { who, decision, reason: review.note.as_deref().map(clip::whole) }
}
