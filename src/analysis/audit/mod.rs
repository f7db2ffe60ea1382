//! A blind random sample of the judge's verdicts, and the pass rate that it implies.
//!
//! Triage reviews what looks wrong, so its verdicts say nothing of the answers that nobody picked. The audit draws from
//! every judged answer, those that triage reviewed among them, and counts only the verdicts given in the audit.

use super::finding::Diagnosis;
use super::rate::{Interval, Rate};
use super::study::Study;
use crate::run::{AnswerIx, Change, Verdict};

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
    drawn.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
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

/// The latest verdict given to the answer in the audit, unless it was withdrawn.
pub fn verdict(study: &Study, ix: AnswerIx) -> Option<Verdict> {
    study.finding(ix).reviewed?;
    let ledger = study.ledger();
    let standing = ledger.on_answer(study.run()[ix].id).filter(|review| !ledger.is_undone(review));
    standing.fold(None, |earlier, review| {
        let blind = review.verdict().filter(|_| review.queue.as_deref() == Some(QUEUE));
        blind.or(earlier.filter(|_| !review.changes.contains(&Change::Clear)))
    })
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
