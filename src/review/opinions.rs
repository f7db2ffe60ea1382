//! What each reviewer says of one thing, and whether they agree.

use super::ledger::{Entry, Ledger};
use crate::run::{AnswerIx, Change, Review, Run, Verdict, labels};

/// The `queue` on reviews made in the disagreement queue.
pub const DISAGREEMENTS: &str = "disagreements";

labels! {
    /// What reviewers can differ on.
    shown Matter { Verdict = "the verdict", Grade = "the block's grade", Cause = "the cause", Gold = "the gold" }
}

impl Matter {
    fn opinion(self, change: &Change) -> Option<String> {
        match (self, change) {
            (Self::Verdict, Change::Verdict(verdict)) => Some(verdict.to_string()),
            (Self::Grade, Change::Grade(grade)) => Some(grade.to_string()),
            (Self::Cause, Change::Cause(cause)) => Some(cause.to_string()),
            (Self::Gold, Change::BadGold { correct: Some(correct), .. }) => Some(format!("\"{}\"", correct.trim())),
            _ => None,
        }
    }
}

/// Reviewers who differ on one matter.
#[derive(Clone, Debug)]
pub struct Dispute<'a> {
    pub matter: Matter,
    /// Each reviewer's latest word; the last of them is in force.
    pub sides: Vec<(&'a Review, String)>,
    /// Whether the last word was a ruling on those who differed already, and not one more opinion or the same again.
    pub is_ruled_on: bool,
}

impl Dispute<'_> {
    fn is_live(&self) -> bool {
        self.sides.windows(2).any(|pair| pair[0].1 != pair[1].1)
    }
}

impl Ledger {
    /// The matters on which reviewers of this answer, its block or its gold differ.
    pub fn disputes<'a>(&'a self, run: &'a Run, ix: AnswerIx) -> Vec<Dispute<'a>> {
        if self.is_empty() {
            return Vec::new();
        }
        let block = run.block_of(ix);
        let dispute = |&matter: &Matter| {
            let speaks = |entry: &&Entry| entry.review().changes.iter().any(|change| matter.opinion(change).is_some());
            let own = self.entries_on(ix).filter(|entry| entry.binding.answer() == Some(ix));
            let entries = match matter {
                Matter::Verdict | Matter::Cause => self.standing(block, own.filter(speaks)),
                Matter::Grade => self.standing(block, self.on_block(run[ix].block)),
                Matter::Gold => self.on_gold(block).filter(|entry| !self.is_withdrawn(entry)).collect(),
            };
            Some(replay(matter, &entries)).filter(Dispute::is_live)
        };
        Matter::ALL.iter().filter_map(dispute).collect()
    }

    /// The first verdict of each reviewer who has one in force, unless it was a ruling on the others'.
    pub fn independent_verdicts<'a>(&'a self, run: &'a Run, ix: AnswerIx) -> Vec<(&'a Review, Verdict)> {
        let (current, mut firsts) = (self.marks(run, ix).verdicts, Vec::<(&Review, Verdict)>::new());
        for review in self.on_answer(ix).filter(|review| !self.is_undone(review)) {
            let is_its_reviewers = |(other, _): &(&Review, Verdict)| other.reviewer == review.reviewer;
            let stands = current.iter().any(|now| is_its_reviewers(now) && now.0.against == review.against);
            let rules = is_from_the_queue(review) && firsts.windows(2).any(|pair| pair[0].1 != pair[1].1);
            if let Some(verdict) = review.verdict().filter(|_| stands && !rules && !firsts.iter().any(is_its_reviewers))
            {
                firsts.push((review, verdict));
            }
        }
        firsts
    }
}

fn is_from_the_queue(review: &Review) -> bool {
    review.queue.as_deref() == Some(DISAGREEMENTS)
}

fn replay<'a>(matter: Matter, entries: &[&'a Entry]) -> Dispute<'a> {
    let mut dispute = Dispute { matter, sides: Vec::new(), is_ruled_on: false };
    for review in entries.iter().map(|entry| entry.review()) {
        let clears = |change: &Change| {
            matches!((matter, change), (Matter::Grade, Change::ClearGrade) | (Matter::Gold, Change::ClearGold))
        };
        if review.changes.iter().any(clears) {
            dispute.sides.clear();
        }
        let Some(opinion) = review.changes.iter().find_map(|change| matter.opinion(change)) else { continue };
        let earlier = dispute.sides.iter().position(|(other, _)| other.reviewer == review.reviewer);
        dispute.is_ruled_on = match earlier {
            Some(at) if dispute.sides[at].1 == opinion => dispute.is_ruled_on && at + 1 == dispute.sides.len(),
            Some(_) => dispute.is_live(),
            None => dispute.is_live() && is_from_the_queue(review),
        };
        dispute.sides.retain(|(other, _)| other.reviewer != review.reviewer);
        dispute.sides.push((review, opinion));
    }
    dispute
}
