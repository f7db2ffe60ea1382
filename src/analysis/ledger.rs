//! The reviews of a run, and which of them are in force.

use foldhash::{HashMap, HashSet};
use jiff::{SignedDuration, Timestamp};

use crate::run::{AnswerId, BlockId, Cause, Change, GoldFault, GoldId, Grade, Name, Review, ReviewId, Target, Verdict};

/// Every review, once, indexed by the content that it was made on. Each list runs from earliest to latest.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    reviews: Vec<Review>,
    seen: HashSet<ReviewId>,
    undone: HashSet<ReviewId>,
    by_answer: HashMap<AnswerId, Vec<usize>>,
    by_block: HashMap<BlockId, Vec<usize>>,
    by_gold: HashMap<GoldId, Vec<usize>>,
    by_case: HashMap<String, Vec<usize>>,
}

/// What the reviews in force say of one answer.
#[derive(Clone, Debug, Default)]
pub struct Marks<'a> {
    /// Each reviewer's latest verdict; the last of them is in force.
    pub verdicts: Vec<(&'a Review, Verdict)>,
    pub cause: Option<Cause>,
    pub deferred: bool,
    pub starred: bool,
    pub tags: Vec<&'a Name>,
    pub notes: Vec<&'a Review>,
}

impl Marks<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdicts.last().map(|&(_, verdict)| verdict)
    }

    pub fn reviewers_differ(&self) -> bool {
        self.verdicts.iter().any(|&(_, verdict)| Some(verdict) != self.verdict())
    }
}

/// A reviewer's word that a gold is wrong or stale.
#[derive(Clone, Copy, Debug)]
pub struct GoldMark<'a> {
    pub review: &'a Review,
    pub fault: GoldFault,
    pub correct: Option<&'a str>,
}

impl Ledger {
    /// Takes the review in, unless it is a copy of one already here.
    pub fn add(&mut self, review: Review) {
        let (Some(id), Some(target)) = (review.id, &review.target) else { return };
        if !self.seen.insert(id) {
            return;
        }
        let (position, reviews) = (self.reviews.len(), &self.reviews);
        let insert = |list: &mut Vec<usize>| {
            list.insert(list.partition_point(|&earlier| reviews[earlier].at <= review.at), position);
        };
        insert(self.by_answer.entry(target.answer).or_default());
        insert(self.by_case.entry(target.case.clone()).or_default());
        for change in &review.changes {
            match change {
                Change::Grade(_) | Change::ClearGrade => insert(self.by_block.entry(target.block).or_default()),
                Change::BadGold { .. } | Change::ClearGold => insert(self.by_gold.entry(target.gold).or_default()),
                Change::Undo(undone) => drop(self.undone.insert(*undone)),
                _ => {}
            }
        }
        self.reviews.push(review);
    }

    pub fn all(&self) -> &[Review] {
        &self.reviews
    }

    pub fn has(&self, review: &Review) -> bool {
        review.id.is_some_and(|id| self.seen.contains(&id))
    }

    pub fn is_undone(&self, review: &Review) -> bool {
        review.id.is_some_and(|id| self.undone.contains(&id))
    }

    /// Every review made on this answer, withdrawn or not.
    pub fn on_answer(&self, answer: AnswerId) -> impl DoubleEndedIterator<Item = &Review> {
        self.listed(self.by_answer.get(&answer))
    }

    /// Every review made on any answer to this case, of this run or an earlier one.
    pub fn on_case(&self, case: &str) -> impl DoubleEndedIterator<Item = &Review> {
        self.listed(self.by_case.get(case))
    }

    pub fn marks(&self, answer: AnswerId) -> Marks<'_> {
        let mut marks = Marks::default();
        for review in self.on_answer(answer).filter(|review| !self.is_undone(review)) {
            for change in &review.changes {
                match change {
                    Change::Verdict(verdict) => {
                        marks.verdicts.retain(|(earlier, _)| earlier.reviewer != review.reviewer);
                        marks.verdicts.push((review, *verdict));
                        marks.deferred = false;
                    }
                    Change::Cause(cause) => (marks.cause, marks.deferred) = (Some(*cause), false),
                    Change::Defer => marks.deferred = true,
                    Change::Star => marks.starred = true,
                    Change::Unstar => marks.starred = false,
                    Change::Tag(tag) if !marks.tags.contains(&tag) => marks.tags.push(tag),
                    Change::Untag(tag) => marks.tags.retain(|kept| *kept != tag),
                    Change::Clear => (marks.verdicts, marks.cause, marks.deferred) = (Vec::new(), None, false),
                    _ => {}
                }
            }
            if review.note.is_some() {
                marks.notes.push(review);
            }
        }
        marks
    }

    /// The reviewer's grade in force for a block.
    pub fn grade(&self, block: BlockId) -> Option<(&Review, Grade)> {
        let review = self.latest_standing(self.by_block.get(&block))?;
        review
            .changes
            .iter()
            .find_map(|change| if let Change::Grade(grade) = change { Some((review, *grade)) } else { None })
    }

    pub fn bad_gold(&self, gold: GoldId) -> Option<GoldMark<'_>> {
        let review = self.latest_standing(self.by_gold.get(&gold))?;
        review.changes.iter().find_map(|change| match change {
            Change::BadGold { fault, correct } => Some(GoldMark { review, fault: *fault, correct: correct.as_deref() }),
            _ => None,
        })
    }

    /// The reviews that decide an answer's findings: all those made on it, and those in force on its block and gold.
    pub fn concerning(&self, target: &Target) -> Vec<&Review> {
        let mut reviews: Vec<_> = self.on_answer(target.answer).collect();
        for list in [self.by_block.get(&target.block), self.by_gold.get(&target.gold)] {
            let latest = self.latest_standing(list).filter(|latest| reviews.iter().all(|own| own.id != latest.id));
            reviews.extend(latest);
        }
        reviews.sort_by_key(|review| review.at);
        reviews
    }

    /// The reviewer's latest review that can be taken back, among those that `applies` accepts.
    pub fn last_by(&self, reviewer: &str, applies: impl Fn(&Review) -> bool) -> Option<&Review> {
        let is_undo = |review: &Review| review.changes.iter().any(|change| matches!(change, Change::Undo(_)));
        let own = self.reviews.iter().filter(|review| &*review.reviewer == reviewer && !is_undo(review));
        own.filter(|review| !self.is_undone(review) && applies(review)).max_by_key(|review| review.at)
    }

    /// A time for a new review of this case. It must be the latest even when a colleague's clock runs ahead.
    pub fn next_time(&self, case: &str, now: Timestamp) -> Timestamp {
        let latest = self.on_case(case).next_back().and_then(|review| review.at);
        latest.and_then(|at| at.checked_add(SignedDuration::from_micros(1)).ok()).map_or(now, |after| after.max(now))
    }

    fn listed<'a>(&'a self, list: Option<&'a Vec<usize>>) -> impl DoubleEndedIterator<Item = &'a Review> {
        list.into_iter().flatten().map(|&position| &self.reviews[position])
    }

    fn latest_standing<'a>(&'a self, list: Option<&'a Vec<usize>>) -> Option<&'a Review> {
        self.listed(list).rev().find(|review| !self.is_undone(review) && !self.is_cleared(review))
    }

    fn is_cleared(&self, review: &Review) -> bool {
        let Some(target) = &review.target else { return false };
        let mut later = self.on_answer(target.answer).rev().take_while(|other| other.id != review.id);
        later.any(|other| other.changes.contains(&Change::Clear) && !self.is_undone(other))
    }
}
