//! Two runs, paired question by question.

use foldhash::HashMap;
use rayon::prelude::*;

use super::mcnemar;
use super::moved::{Moved, Shot};
use super::pairing::{Entry, Lane, Pairing, Question, majority_first};
use super::rate::Rate;
use super::study::Study;
use super::tally::Tally;
use crate::run::{AnswerId, AnswerIx, labels};
use crate::words::t;

/// The p-value below which a change is called unlikely to be noise.
pub const SIGNIFICANT: f64 = 0.05;

labels! {
    /// What became of a question.
    Shift { Fixed = "fixed", Broken = "broken", StillRight = "still-right", StillFailed = "still-failed" }
}

/// The scored answers to one question on each side. A side's first answer has its majority verdict.
#[derive(Clone, Debug)]
pub struct Pair {
    pub before: Vec<AnswerIx>,
    pub after: Vec<AnswerIx>,
    pub shift: Shift,
    /// For one that was fixed or broke.
    pub moved: Option<Moved>,
}

/// One of the two runs.
#[derive(Clone, Debug)]
pub struct Side {
    /// Of all the selected answers, paired or not.
    pub tally: Tally,
    /// The answers to each question that the other side does not have.
    pub alone: Vec<Vec<AnswerIx>>,
    /// The answers to each question that both sides have, and one or both did not score.
    pub unscored: Vec<Vec<AnswerIx>>,
    /// By position: they tell this side's answers apart from the other's.
    ids: Vec<AnswerId>,
}

impl Side {
    fn of(study: &Study, answers: &[AnswerIx]) -> Self {
        let ids = study.run().answers().iter().map(|answer| answer.id).collect();
        Self { tally: Tally::of(study, answers.iter().copied()), alone: Vec::new(), unscored: Vec::new(), ids }
    }

    pub fn id(&self, ix: AnswerIx) -> AnswerId {
        self.ids[ix.get()]
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// In the order of the earlier run.
    pub pairs: Vec<Pair>,
    pub before: Side,
    pub after: Side,
    /// Whether a pair is of one model, as both sides have the same several.
    pub by_model: bool,
    /// Whether a pair is of one system, as both sides have the same several.
    pub by_system: bool,
    /// The p-value with each question counted once, by the way that most of its pairs moved.
    pub p_value_by_question: f64,
    /// What makes the sides less than alike, each in a sentence.
    pub warnings: Vec<String>,
}

impl Comparison {
    pub fn of(before: &Study, before_answers: &[AnswerIx], after: &Study, after_answers: &[AnswerIx]) -> Self {
        let (was, is) = (Entry::all(before, before_answers), Entry::all(after, after_answers));
        let Pairing { lanes, by_model, by_system, warnings } = Pairing::of(&[&was, &is]);
        let ixs = |entries: &[&Entry]| Vec::from_iter(entries.iter().map(|entry| entry.ix));
        let (mut earlier, mut later) = (Side::of(before, before_answers), Side::of(after, after_answers));
        let (mut pairs, mut net) = (Vec::new(), HashMap::<Question, isize>::default());
        for Lane { question, sides } in lanes {
            let (was, is) = (&sides[0], &sides[1]);
            match (majority_first(was), majority_first(is)) {
                _ if is.is_empty() => earlier.alone.push(ixs(was)),
                _ if was.is_empty() => later.alone.push(ixs(is)),
                (Some((old, was)), Some((new, is))) => {
                    let shift = match (old.is_right(), new.is_right()) {
                        (false, true) => Shift::Fixed,
                        (true, false) => Shift::Broken,
                        (true, true) => Shift::StillRight,
                        (false, false) => Shift::StillFailed,
                    };
                    *net.entry(question).or_default() += isize::from(new.is_right()) - isize::from(old.is_right());
                    pairs.push(Pair { before: ixs(&was), after: ixs(&is), shift, moved: None });
                }
                _ => {
                    earlier.unscored.push(ixs(was));
                    later.unscored.push(ixs(is));
                }
            }
        }
        pairs.par_iter_mut().filter(|pair| matches!(pair.shift, Shift::Fixed | Shift::Broken)).for_each(|pair| {
            pair.moved = Some(Moved::between(&Shot::of(before, pair.before[0]), &Shot::of(after, pair.after[0])));
        });
        let warnings = [before.run().doubts(), after.run().doubts(), warnings, unlike(&pairs, before, after)].concat();
        let p_value_by_question = mcnemar::by_question(&Vec::from_iter(net.into_values()));
        Self { pairs, before: earlier, after: later, by_model, by_system, p_value_by_question, warnings }
    }

    /// What moved in the pairs that broke, and in those that were fixed.
    pub fn reasons(&self) -> Vec<String> {
        let why = |shift| Moved::summed(self.shifted(shift).filter_map(|pair| pair.moved));
        let (broke, fixed) = (self.count(Shift::Broken), self.count(Shift::Fixed));
        let reasons = [
            (broke > 0).then(|| t!("{broke} broke; {why}.", broke, why = why(Shift::Broken))),
            (fixed > 0).then(|| t!("{fixed} {fixed:was|were} fixed; {why}.", fixed, why = why(Shift::Fixed))),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// The later answers whose block lost the gold's line.
    pub fn lost_lines(&self) -> Vec<AnswerIx> {
        let lost = self.pairs.iter().filter(|pair| pair.moved == Some(Moved::LostLine));
        lost.flat_map(|pair| &pair.after).copied().collect()
    }

    pub fn shifted(&self, shift: Shift) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(move |pair| pair.shift == shift)
    }

    pub fn count(&self, shift: Shift) -> usize {
        self.shifted(shift).count()
    }

    /// The pairs that are right before, and after.
    pub fn paired_rates(&self) -> [Rate; 2] {
        let still_right = self.count(Shift::StillRight);
        [Shift::Broken, Shift::Fixed].map(|shift| Rate { k: still_right + self.count(shift), n: self.pairs.len() })
    }

    /// McNemar's exact test, two-sided.
    pub fn p_value(&self) -> f64 {
        mcnemar::p_value(self.count(Shift::Fixed), self.count(Shift::Broken))
    }

    /// Whether the change could be noise.
    pub fn sentence(&self) -> String {
        let (fixed, broken, p) = (self.count(Shift::Fixed), self.count(Shift::Broken), self.p_value());
        let counts = t!("{fixed} fixed and {broken} broken", fixed, broken);
        let (way, shown) = (if fixed > broken { t!("gain") } else { t!("loss") }, mcnemar::shown(p));
        if self.pairs.is_empty() {
            t!("No question is judged on both sides, so there is nothing to compare.").to_owned()
        } else if fixed + broken == 0 {
            t!("Nothing was fixed and nothing broke in {n} {n:pair|pairs} ({shown}).", n = self.pairs.len(), shown)
        } else if fixed == broken {
            t!("{counts}: the changes cancel out, and could be noise ({shown}).", counts, shown)
        } else if p >= SIGNIFICANT {
            t!("{counts}: a {way} this small could be noise ({shown}).", counts, way, shown)
        } else if self.p_value_by_question >= SIGNIFICANT {
            let by_question = mcnemar::shown(self.p_value_by_question);
            t!(
                "{counts} ({shown}), but on so few questions that the {way} could be noise ({by_question} by question).",
                counts,
                shown,
                way,
                by_question
            )
        } else {
            t!("{counts}: the {way} is unlikely to be noise ({shown}).", counts, way, shown)
        }
    }
}

/// Warnings of pairs that moved, or may have, for a reason other than the system under test.
fn unlike(pairs: &[Pair], before: &Study, after: &Study) -> Vec<String> {
    let (mut reworded, mut other_gold, mut other_judge, mut same_answer, mut overridden) = (0, 0, 0, 0, 0);
    for pair in pairs {
        let (was, is) = (pair.before[0], pair.after[0]);
        let (old, new) = (before.run().block_of(was), after.run().block_of(is));
        reworded += usize::from(old.question != new.question);
        other_gold += usize::from(old.gold != new.gold);
        other_judge += usize::from(before.primary_judge(was) != after.primary_judge(is));
        let overrides = |study: &Study, ix| {
            let finding = study.finding(ix);
            finding.reviewed.zip(finding.judged).is_some_and(|(review, judged)| review.is_right() != judged.is_right())
        };
        overridden += usize::from(pair.moved.is_some() && overrides(before, was) != overrides(after, is));
        same_answer += usize::from(pair.moved == Some(Moved::Verdict));
    }
    let found = [
        (same_answer, t!("the answer is the same on both sides, and only its verdict changed")),
        (overridden, t!("the change comes from a review that overrides the judge on one side only")),
        (reworded, t!("the question's text differs between the runs")),
        (other_gold, t!("the gold differs between the runs")),
        (other_judge, t!("the runs have different judges")),
    ];
    let found = found.into_iter().filter(|&(count, _)| count > 0);
    found.map(|(count, what)| t!("In {count} {count:pair|pairs}, {what}.", count, what)).collect()
}
