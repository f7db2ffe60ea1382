//! A blind random sample of the judge's verdicts, and the pass rate that it implies.
//!
//! Triage reviews what looks wrong, so its verdicts say nothing of the answers that nobody picked. The audit draws from
//! every judged answer, those that triage reviewed among them, and counts only the verdicts given in the audit.

use super::finding::Diagnosis;
use super::rate::{Interval, Rate};
use super::study::Study;
use crate::order::Order;
use crate::run::{AnswerIx, Change, Review, Verdict};

/// The `queue` on reviews made in the audit.
pub const QUEUE: &str = "audit";

/// Fixed, so that an audit goes on where it stopped, on any machine.
const SEED: u64 = 0x0061_7564_6974;

/// The answers in the order of the draw, audited or not. One is done when it has a [`verdict`], and no sooner: passing
/// over those that triage reviewed would leave only the answers that looked fine.
pub fn order(study: &Study, answers: &[AnswerIx]) -> Vec<AnswerIx> {
    // Bad golds count here, so that marking one does not reorder the rest.
    let mut sizes = [0_usize; 2];
    for verdict in answers.iter().filter_map(|&ix| study.finding(ix).judged) {
        sizes[usize::from(verdict.is_right())] += 1;
    }
    let timed = |&ix: &AnswerIx| Some((turn(lot(study, ix), sizes[usize::from(stratum(study, ix)?)]), ix));
    let mut drawn: Vec<(f64, AnswerIx)> = answers.iter().filter_map(timed).collect();
    drawn.order_by(|a, b| a.0.total_cmp(&b.0));
    drawn.into_iter().map(|(_, ix)| ix).collect()
}

/// When an answer comes up. The waits are exponential, so that the strata mix with no pattern to learn, and each is
/// drawn in proportion to the root of its size, so that a small one is met early.
fn turn(lot: u64, stratum_size: usize) -> f64 {
    let uniform = (lot >> 11) as f64 / (1_u64 << 53) as f64;
    -(-uniform).ln_1p() * (stratum_size as f64).sqrt()
}

fn lot(study: &Study, ix: AnswerIx) -> u64 {
    study.run()[ix].id.shuffled(SEED)
}

/// Whether the judge passed the answer; `None` for one that is not in the score.
pub fn stratum(study: &Study, ix: AnswerIx) -> Option<bool> {
    let finding = study.finding(ix);
    finding.judged.filter(|_| finding.diagnosis != Diagnosis::Gold).map(Verdict::is_right)
}

/// The latest blind verdict on the answer, unless it was withdrawn or its gold has since been corrected.
///
/// A reviewer's first verdict in the audit reveals the judge's, so no later one of theirs is blind, undo or not.
pub fn verdict(study: &Study, ix: AnswerIx) -> Option<Verdict> {
    study.finding(ix).reviewed?;
    let (ledger, mut revealed_to, mut blind) = (study.ledger(), Vec::new(), None);
    for review in ledger.on_answer(ix) {
        let stands = !ledger.is_undone(review);
        if stands && review.changes.contains(&Change::Clear) {
            blind = None;
        }
        if is_from_the_audit(review) && !revealed_to.contains(&&review.reviewer) {
            revealed_to.push(&review.reviewer);
            blind = review.verdict().filter(|_| stands && study.run().block_of(ix).is_current_for(review)).or(blind);
        }
    }
    blind
}

/// Whether the audit has shown this reviewer the judge's verdict on the answer.
pub fn has_revealed(study: &Study, ix: AnswerIx, reviewer: &str) -> bool {
    study.ledger().on_answer(ix).any(|review| &*review.reviewer == reviewer && is_from_the_audit(review))
}

fn is_from_the_audit(review: &Review) -> bool {
    review.queue.as_deref() == Some(QUEUE) && review.verdict().is_some()
}

/// The answers that the judge passed, or those that it failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stratum {
    pub size: usize,
    /// Found right, over audited.
    pub audited: Rate,
}

/// Where an audit stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    pub passed: Stratum,
    pub failed: Stratum,
    /// Answers with no audit verdict that were drawn before one that has it.
    pub skipped: usize,
}

pub fn estimate(study: &Study, answers: &[AnswerIx]) -> Estimate {
    let (mut strata, mut last_lot) = ([Stratum::default(); 2], [0_u64; 2]);
    let members = || answers.iter().filter_map(|&ix| Some((ix, usize::from(stratum(study, ix)?))));
    for (ix, side) in members() {
        strata[side].size += 1;
        if let Some(verdict) = verdict(study, ix) {
            strata[side].audited.count(verdict.is_right());
            last_lot[side] = last_lot[side].max(lot(study, ix));
        }
    }
    let passed_over = |&(ix, side): &(AnswerIx, usize)| {
        last_lot[side] > 0 && lot(study, ix) < last_lot[side] && verdict(study, ix).is_none()
    };
    Estimate { failed: strata[0], passed: strata[1], skipped: members().filter(passed_over).count() }
}

impl Estimate {
    pub fn audited(&self) -> usize {
        self.passed.audited.n + self.failed.audited.n
    }

    /// The share of the judged answers that a reviewer would pass, once each stratum has an audit verdict.
    ///
    /// Each stratum has a Wilson interval, narrowed by the share of it that was audited. Their distances from the
    /// estimate add in squares, which keeps the skew that a rate near 0 or 1 has.
    pub fn corrected(&self) -> Option<(f64, Interval)> {
        let total = (self.passed.size + self.failed.size) as f64;
        let (mut share, mut below, mut above) = (0.0, 0.0_f64, 0.0_f64);
        for Stratum { size, audited } in [self.passed, self.failed].into_iter().filter(|stratum| stratum.size > 0) {
            let (weight, found) = (size as f64 / total, audited.share()?);
            share += weight * found;
            if audited.n < size {
                let worth = audited.n as f64 * (size - 1) as f64 / (size - audited.n) as f64;
                let Interval { low, high } = Interval::wilson(found, worth);
                below = below.hypot(weight * (found - low));
                above = above.hypot(weight * (high - found));
            }
        }
        (total > 0.0).then(|| (share, Interval { low: (share - below).max(0.0), high: (share + above).min(1.0) }))
    }
}

#[cfg(test)]
mod tests;
