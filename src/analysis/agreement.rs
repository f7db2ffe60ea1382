//! How far judges and reviewers agree on which answers pass.

use std::cmp::Reverse;
use std::fmt;

use foldhash::HashMap;

use super::disagreement::judges;
use super::finding::Diagnosis;
use super::rate::Rate;
use super::study::Study;
use crate::order::Order;
use crate::run::{AnswerIx, Name, Verdict};
use crate::words::t;

/// Someone who gives verdicts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grader {
    Judge(Name),
    /// By their first verdict on each answer, since one who has given in no longer says what they found.
    Reviewer(Name),
    /// Whichever reviewer's verdict is in force.
    Reviewers,
}

impl Grader {
    /// Whether this grader passed the answer. Verdicts against a bad gold say nothing of a grader.
    pub fn passed(&self, study: &Study, ix: AnswerIx) -> Option<bool> {
        let verdict = match self {
            _ if !is_gradable(study, ix) => None,
            Self::Judge(name) => judges(study, ix).find(|(judge, _)| *judge == name).map(|(_, said)| said),
            Self::Reviewer(name) => study
                .ledger()
                .independent_verdicts(study.run(), ix)
                .iter()
                .find(|(review, _)| review.reviewer == *name)
                .map(|&(_, said)| said),
            Self::Reviewers => study.finding(ix).reviewed,
        };
        verdict.map(Verdict::is_right)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Judge(name) | Self::Reviewer(name) => name,
            Self::Reviewers => "reviewers",
        }
    }
}

impl fmt::Display for Grader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reviewer(name) => f.write_str(&t!("{name} (reviewer)", name)),
            Self::Reviewers => f.write_str(t!("reviewers")),
            Self::Judge(name) => f.write_str(name),
        }
    }
}

fn is_gradable(study: &Study, ix: AnswerIx) -> bool {
    !matches!(study.finding(ix).diagnosis, Diagnosis::Error | Diagnosis::Gold)
}

/// The answers that two graders both graded, by whether each passed them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Confusion([[usize; 2]; 2]);

impl Confusion {
    pub fn count(self, first_passed: bool, second_passed: bool) -> usize {
        self.0[usize::from(first_passed)][usize::from(second_passed)]
    }

    pub fn agreed(self) -> Rate {
        Rate { k: self.count(true, true) + self.count(false, false), n: self.0.as_flattened().iter().sum() }
    }

    /// Of the answers that the second grader passed (or failed), those on which the first did the same: the
    /// true-positive (or true-negative) rate, when the second is the reviewers.
    pub fn matched(self, passed: bool) -> Rate {
        Rate { k: self.count(passed, passed), n: self.count(true, passed) + self.count(false, passed) }
    }

    /// Cohen's kappa. `None` when both gave one and the same verdict throughout, which chance explains as well.
    pub fn kappa(self) -> Option<f64> {
        self.exact_kappa().map(|(above, below)| above as f64 / below as f64)
    }

    /// The same as a fraction, whose lower part is positive.
    pub(super) fn exact_kappa(self) -> Option<(i128, i128)> {
        let [[neither, second], [first, both]] = self.0.map(|row| row.map(|count| count as i128));
        let room = (both + first) * (first + neither) + (both + second) * (second + neither);
        (room > 0).then_some((2 * (both * neither - first * second), room))
    }

    fn add(&mut self, first_passed: bool, second_passed: bool) {
        self.0[usize::from(first_passed)][usize::from(second_passed)] += 1;
    }
}

impl FromIterator<(bool, bool)> for Confusion {
    fn from_iter<I: IntoIterator<Item = (bool, bool)>>(passes: I) -> Self {
        let mut confusion = Self::default();
        passes.into_iter().for_each(|(first, second)| confusion.add(first, second));
        confusion
    }
}

#[derive(Clone, Debug)]
pub struct Pairing {
    pub first: Grader,
    pub second: Grader,
    pub confusion: Confusion,
}

/// Every grader, and every two that graded the same answers. Each list runs from the most answers to the fewest.
#[derive(Clone, Debug, Default)]
pub struct Agreement {
    /// Each grader's passes over its verdicts.
    pub graders: Vec<(Grader, Rate)>,
    pub pairs: Vec<Pairing>,
    /// Each judge, first, against the reviewers' verdicts in force.
    pub against_reviewers: Vec<Pairing>,
}

impl Agreement {
    pub fn of(study: &Study, answers: &[AnswerIx]) -> Self {
        let mut roll = Roll::default();
        let mut pairs: HashMap<(usize, usize), Confusion> = HashMap::default();
        let mut against: HashMap<usize, Confusion> = HashMap::default();
        let mut votes = Vec::new();
        for &ix in answers.iter().filter(|&&ix| is_gradable(study, ix)) {
            votes.clear();
            votes.extend(judges(study, ix).map(|(name, verdict)| roll.vote(GraderKind::Judge, name, verdict)));
            if let Some(reviewed) = study.finding(ix).reviewed {
                for &(judge, passed) in &votes {
                    against.entry(judge).or_default().add(passed, reviewed.is_right());
                }
                let reviews = study.ledger().independent_verdicts(study.run(), ix).into_iter();
                votes.extend(
                    reviews.map(|(review, verdict)| roll.vote(GraderKind::Reviewer, &review.reviewer, verdict)),
                );
            }
            votes.order();
            for (n, &(first, first_passed)) in votes.iter().enumerate() {
                for &(second, second_passed) in &votes[n + 1..] {
                    pairs.entry((first, second)).or_default().add(first_passed, second_passed);
                }
            }
        }
        let grader = |position: usize| roll.graders[position].0.clone();
        let pairs = largest_first(pairs.into_iter().map(|((first, second), confusion)| Pairing {
            first: grader(first),
            second: grader(second),
            confusion,
        }));
        let against_reviewers = largest_first(against.into_iter().map(|(judge, confusion)| Pairing {
            first: grader(judge),
            second: Grader::Reviewers,
            confusion,
        }));
        roll.graders.order_by_key(|(_, passes)| Reverse(passes.n));
        Self { graders: roll.graders, pairs, against_reviewers }
    }
}

fn largest_first(pairings: impl Iterator<Item = Pairing>) -> Vec<Pairing> {
    let mut pairings: Vec<_> = pairings.collect();
    pairings.order_by_cached_key(|one| (Reverse(one.confusion.agreed().n), one.first.clone(), one.second.clone()));
    pairings
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GraderKind {
    Judge,
    Reviewer,
}

/// The graders met so far.
#[derive(Default)]
struct Roll<'a> {
    graders: Vec<(Grader, Rate)>,
    positions: HashMap<(GraderKind, &'a str), usize>,
}

impl<'a> Roll<'a> {
    /// Counts a verdict, and gives its grader's position and whether it is a pass.
    fn vote(&mut self, kind: GraderKind, name: &'a Name, verdict: Verdict) -> (usize, bool) {
        let position = *self.positions.entry((kind, name)).or_insert(self.graders.len());
        if position == self.graders.len() {
            let grader = match kind {
                GraderKind::Judge => Grader::Judge(name.clone()),
                GraderKind::Reviewer => Grader::Reviewer(name.clone()),
            };
            self.graders.push((grader, Rate::default()));
        }
        self.graders[position].1.count(verdict.is_right());
        (position, verdict.is_right())
    }
}

#[cfg(test)]
mod tests {
    use super::Confusion;

    /// From scikit-learn's `cohen_kappa_score`.
    #[test]
    fn kappa_matches_scikit_learn() {
        for ([both, first, second, neither], expected) in
            [([20, 5, 10, 15], 0.4), ([1, 9, 9, 1], -0.8), ([45, 0, 5, 0], 0.0), ([90, 4, 5, 1], 0.1346153846153847)]
        {
            let kappa = Confusion([[neither, second], [first, both]]).kappa().unwrap();
            assert!((kappa - expected).abs() < 1e-12, "{kappa} for {expected}");
        }
        assert_eq!(Confusion([[0, 0], [0, 7]]).kappa(), None);
    }
}
