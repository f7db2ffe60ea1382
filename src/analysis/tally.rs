//! The counts behind every score, made in one pass.

use super::evidence::Whereabouts;
use super::finding::{Basis, Diagnosis, Flag, Progress};
use super::rate::{Interval, Rate};
use super::study::{CaseIx, Study};
use crate::order::Order;
use crate::run::{AnswerIx, Block, BlockIx, Grade, Verdict};

/// Counts over some answers and the blocks that they came from.
///
/// Each answer is in exactly one of `right`, `partial`, `wrong`, `unjudged`, `errors` and `bad_golds`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub answers: usize,
    pub right: usize,
    pub partial: usize,
    pub wrong: usize,
    pub unjudged: usize,
    pub errors: usize,
    /// Answers left out because a reviewer marked their gold.
    pub bad_golds: usize,
    /// The primary judge's passes over its verdicts, before any review.
    pub as_judged: Rate,
    pub reviewed: usize,
    /// Answers that the judge or a reviewer failed, and how many of those are reviewed.
    pub triaged: Rate,

    pub blocks: usize,
    pub had_answer: usize,
    pub had_part: usize,
    pub lacked_answer: usize,
    /// Graded blocks whose grade is an estimate.
    pub estimated: usize,
    pub ungraded: usize,
    pub not_stored: usize,
    pub bad_gold_blocks: usize,
    /// The grades that the files recorded, with no review and no estimate.
    pub had_answer_as_judged: Rate,

    pub unbacked_values: usize,
    /// Answers whose values can be checked: the call succeeded and the block was stored.
    pub checkable: usize,
    /// `memory` failures whose gold the system delivered for another question.
    pub not_retrieved: usize,
    /// `memory` failures whose gold is in none of the system's blocks.
    pub never_seen: usize,

    diagnoses: [usize; Diagnosis::ALL.len()],
    estimated_diagnoses: [usize; Diagnosis::ALL.len()],
    flags: [usize; Flag::ALL.len()],
    /// Right answers over scored ones, by the block's grade; the last is for no grade.
    grid: [Rate; Grade::ALL.len() + 1],
    /// The part of the grid whose grades are estimates.
    estimated_grid: [Rate; Grade::ALL.len() + 1],
}

impl Tally {
    pub fn of(study: &Study, answers: impl IntoIterator<Item = AnswerIx>) -> Self {
        let mut tally = Self::default();
        let mut met = vec![0_u64; study.run().blocks().len().div_ceil(64)];
        for ix in answers {
            let block = study.run()[ix].block;
            let (word, bit) = (&mut met[block.get() / 64], 1 << (block.get() % 64));
            if *word & bit == 0 {
                *word |= bit;
                tally.add_block(study, block);
            }
            tally.add_answer(study, ix, block);
        }
        tally.errors = tally.diagnosed(Diagnosis::Error);
        tally.unjudged = tally.diagnosed(Diagnosis::Unjudged);
        tally.bad_golds = tally.diagnosed(Diagnosis::Gold);
        tally
    }

    fn add_block(&mut self, study: &Study, ix: BlockIx) {
        let (block, finding) = (&study.run()[ix], study.block_finding(ix));
        self.blocks += 1;
        self.not_stored += usize::from(block.context.is_none());
        if let Some(grade) = recorded_grade(block) {
            self.had_answer_as_judged.count(grade == Grade::Yes);
        }
        match finding.grade {
            _ if finding.bad_gold => self.bad_gold_blocks += 1,
            None => self.ungraded += 1,
            Some(found) => {
                self.estimated += usize::from(found.is_estimate());
                match found.grade {
                    Grade::Yes => self.had_answer += 1,
                    Grade::Partial => self.had_part += 1,
                    Grade::No => self.lacked_answer += 1,
                }
            }
        }
    }

    fn add_answer(&mut self, study: &Study, ix: AnswerIx, block: BlockIx) {
        let finding = study.finding(ix);
        let reviewed = finding.progress == Progress::Reviewed;
        self.answers += 1;
        self.reviewed += usize::from(reviewed);
        if finding.was_failed() {
            self.triaged.count(reviewed);
        }
        if let Some(verdict) = finding.as_judged {
            self.as_judged.count(verdict.is_right());
        }
        if let Some(verdict) = finding.scored() {
            self.right += usize::from(verdict == Verdict::Right);
            self.partial += usize::from(verdict == Verdict::Partial);
            self.wrong += usize::from(verdict == Verdict::Wrong);
            let grade = study.block_finding(block).grade;
            let row = grid_row(grade.map(|found| found.grade));
            self.grid[row].count(verdict.is_right());
            if grade.is_some_and(|found| found.is_estimate()) {
                self.estimated_grid[row].count(verdict.is_right());
            }
        }
        self.diagnoses[finding.diagnosis as usize] += 1;
        self.estimated_diagnoses[finding.diagnosis as usize] += usize::from(finding.basis == Basis::Estimate);
        for (count, &flag) in self.flags.iter_mut().zip(Flag::ALL) {
            *count += usize::from(finding.flags.has(flag));
        }
        if finding.diagnosis != Diagnosis::Error && study.run()[block].context.is_some() {
            self.checkable += 1;
            self.unbacked_values += study.facts(ix).unbacked as usize;
        }
        if finding.diagnosis == Diagnosis::Memory {
            match study.whereabouts(block) {
                Whereabouts::Elsewhere { .. } => self.not_retrieved += 1,
                Whereabouts::NeverSeen => self.never_seen += 1,
                Whereabouts::Unknown => {}
            }
        }
    }

    /// Answers right over answers judged, with reviews in force.
    pub fn right_rate(&self) -> Rate {
        Rate { k: self.right, n: self.right + self.failed() }
    }

    /// Blocks graded `yes` over blocks graded, `estimated` of them by estimate.
    pub fn had_answer_rate(&self) -> Rate {
        Rate { k: self.had_answer, n: self.had_answer + self.had_part + self.lacked_answer }
    }

    pub fn failed(&self) -> usize {
        self.partial + self.wrong
    }

    /// Unbacked values per 1,000 answers that can be checked.
    pub fn unbacked_per_1000(&self) -> Option<f64> {
        (self.checkable > 0).then(|| self.unbacked_values as f64 * 1000.0 / self.checkable as f64)
    }

    pub fn diagnosed(&self, diagnosis: Diagnosis) -> usize {
        self.diagnoses[diagnosis as usize]
    }

    /// How many of the answers with this diagnosis have it by estimate.
    pub fn diagnosed_by_estimate(&self, diagnosis: Diagnosis) -> usize {
        self.estimated_diagnoses[diagnosis as usize]
    }

    /// The diagnoses of the failures, commonest first.
    pub fn causes(&self) -> Vec<Diagnosis> {
        let occurs = |&diagnosis: &Diagnosis| diagnosis.is_failure() && self.diagnosed(diagnosis) > 0;
        let mut causes: Vec<_> = Diagnosis::ALL.iter().copied().filter(occurs).collect();
        causes.order_by_key(|&diagnosis| std::cmp::Reverse(self.diagnosed(diagnosis)));
        causes
    }

    pub fn flagged(&self, flag: Flag) -> usize {
        self.flags[flag as usize]
    }

    /// Right answers over scored ones, among those from blocks with this grade.
    pub fn right_given(&self, grade: Option<Grade>) -> Rate {
        self.grid[grid_row(grade)]
    }

    /// The same, among those whose block has the grade by estimate.
    pub fn estimated_given(&self, grade: Option<Grade>) -> Rate {
        self.estimated_grid[grid_row(grade)]
    }
}

fn grid_row(grade: Option<Grade>) -> usize {
    grade.map_or(Grade::ALL.len(), |grade| grade as usize)
}

fn recorded_grade(block: &Block) -> Option<Grade> {
    if block.is_unanswerable() { Some(Grade::Yes) } else { block.has_answer }
}

/// The two scores, each with reviews in force and as the files have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    HadAnswer,
    HadAnswerAsJudged,
    Right,
    RightAsJudged,
}

impl Score {
    pub const ALL: [Self; 4] = [Self::HadAnswer, Self::HadAnswerAsJudged, Self::Right, Self::RightAsJudged];

    pub fn rate(self, tally: &Tally) -> Rate {
        match self {
            Self::HadAnswer => tally.had_answer_rate(),
            Self::HadAnswerAsJudged => tally.had_answer_as_judged,
            Self::Right => tally.right_rate(),
            Self::RightAsJudged => tally.as_judged,
        }
    }

    /// Whether the answer, or its block, earns the point; `None` when it is left out of the score.
    pub fn earned_by(self, study: &Study, ix: AnswerIx) -> Option<bool> {
        match self {
            Self::HadAnswer => {
                let finding = study.block_finding(study.run()[ix].block);
                finding.grade.filter(|_| !finding.bad_gold).map(|found| found.grade == Grade::Yes)
            }
            Self::HadAnswerAsJudged => recorded_grade(study.run().block_of(ix)).map(|grade| grade == Grade::Yes),
            Self::Right => study.finding(ix).scored().map(Verdict::is_right),
            Self::RightAsJudged => study.finding(ix).as_judged.map(Verdict::is_right),
        }
    }

    /// The score's interval, widened where a question has several answers or blocks.
    pub fn interval(self, study: &Study, answers: &[AnswerIx]) -> Option<Interval> {
        let trial = |&ix: &AnswerIx| {
            let (earned, block) = (self.earned_by(study, ix)?, study.run()[ix].block);
            Some((study.case_of(block), block, earned))
        };
        let mut trials: Vec<(CaseIx, BlockIx, bool)> = answers.iter().filter_map(trial).collect();
        trials.order_by_key(|&(case, block, _)| (case, block));
        if matches!(self, Self::HadAnswer | Self::HadAnswerAsJudged) {
            trials.dedup();
        }
        let rate = |same: &[(_, _, bool)]| Rate { k: same.iter().filter(|trial| trial.2).count(), n: same.len() };
        Interval::clustered(&trials.chunk_by(|a, b| a.0 == b.0).map(rate).collect::<Vec<_>>())
    }
}
