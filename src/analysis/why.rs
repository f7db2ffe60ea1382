//! One answer's diagnosis, in sentences.

use std::path::PathBuf;

use super::evidence::Whereabouts;
use super::finding::{Basis, Diagnosis, Flag};
use super::study::Study;
use crate::run::{AnswerIx, Grade, Verdict};
use crate::words::{sentence, t};

impl Study {
    /// Why the answer has its diagnosis.
    pub fn why(&self, ix: AnswerIx) -> String {
        let reason = self.reason(ix);
        match self.finding(ix).basis {
            Basis::Estimate => t!("By estimate, {reason}.", reason),
            Basis::Record | Basis::Reviewer => sentence(&reason),
        }
    }

    /// The same as a clause, which does not say what it rests on.
    pub fn reason(&self, ix: AnswerIx) -> String {
        let (finding, block) = (self.finding(ix), self.run()[ix].block);
        let grade = self.block_finding(block).grade;
        match finding.diagnosis {
            _ if finding.basis == Basis::Reviewer => t!("a reviewer set this cause").to_owned(),
            Diagnosis::Gold if self.run()[block].correction().is_some() => {
                t!("a reviewer corrected the gold, and the answer has no verdict against the new one").to_owned()
            }
            Diagnosis::Ok if finding.flags.has(Flag::PassSuspect) => {
                let fault = match self.facts(ix) {
                    facts if facts.abstained => t!("declines"),
                    facts if facts.invents => t!("answers where the gold says that nothing is known"),
                    _ => t!("contradicts the gold"),
                };
                t!("it passed, though it {fault}", fault)
            }
            Diagnosis::Unsettled => format!("{}{}", finding.diagnosis.meaning(), self.elsewhere(ix)),
            Diagnosis::Memory => {
                let partly = grade.is_some_and(|found| found.grade == Grade::Partial);
                let lacked =
                    if partly { t!("the block had only part of the answer") } else { finding.diagnosis.meaning() };
                format!("{lacked}{}", self.elsewhere(ix))
            }
            Diagnosis::Unknown if self.run()[block].context.is_none() => t!("the block was not stored").to_owned(),
            Diagnosis::Unknown if self.run().is_in_doubt(block) => {
                t!("what was read as the block may not be what the model was given").to_owned()
            }
            Diagnosis::Unknown if grade.is_some() => {
                t!("the gold's words are not all in the block, yet another answer from it is right").to_owned()
            }
            Diagnosis::Model => match self.other_model_that_passed(ix) {
                Some(model) => t!("the block had it, and {model} answered right from it", model),
                None => finding.diagnosis.meaning().to_owned(),
            },
            other => other.meaning().to_owned(),
        }
    }

    /// What to do about the answer.
    pub fn advice(&self, ix: AnswerIx) -> Option<&'static str> {
        let finding = self.finding(ix);
        match (finding.diagnosis, self.whereabouts(self.run()[ix].block)) {
            (Diagnosis::Memory, _) if finding.flags.has(Flag::UnresolvedRelative) => {
                Some(t!("Deliver the fact with its date."))
            }
            (Diagnosis::Memory, Whereabouts::Elsewhere { .. }) => Some(t!("Fix retrieval.")),
            (Diagnosis::Memory, Whereabouts::NeverSeen) => Some(t!("Check that it was extracted and stored at all.")),
            (Diagnosis::Gold, _) if self.run().block_of(ix).correction().is_some() => {
                Some(t!("Give it one, and it counts again. `lastro golds` hands the correction to the harness."))
            }
            (Diagnosis::Unknown, _) if self.run().is_in_doubt(self.run()[ix].block) => {
                Some(t!("Check the block's field."))
            }
            (Diagnosis::Ok, _) if finding.flags.has(Flag::PassSuspect) => Some(t!("Check the pass.")),
            (diagnosis, _) => diagnosis.advice(),
        }
    }

    /// The reviews that apply to nothing, each kind in a sentence with its remedy.
    pub fn stray_reviews(&self) -> Vec<String> {
        let count = self.ledger().census(self.run()).unmatched.len();
        let unmatched = t!(
            "{count} {count:review matches|reviews match} no answer in this run, and no figure counts what is said there.",
            count
        );
        let orphan = |folder: &PathBuf| {
            let folder = folder.display();
            t!(
                "The reviews in {folder} have no run. Rename that folder after its run, or give --reviews-from {folder}",
                folder
            )
        };
        (count > 0).then_some(unmatched).into_iter().chain(self.orphans.iter().map(orphan)).collect()
    }

    fn elsewhere(&self, ix: AnswerIx) -> String {
        match self.whereabouts(self.run()[ix].block) {
            Whereabouts::Elsewhere { block, line } => {
                let case = self.run()[block].case();
                t!(
                    "; it is stored, but not retrieved for this question (see case {case}, line {n})",
                    case,
                    n = line + 1
                )
            }
            Whereabouts::NeverSeen => t!("; it is never seen in this system's other blocks").to_owned(),
            Whereabouts::Unknown => String::new(),
        }
    }

    fn other_model_that_passed(&self, ix: AnswerIx) -> Option<&str> {
        let (run, own) = (self.run(), &self.run()[ix].model);
        let passed =
            run.block_of(ix).answers.iter().filter(|&&other| self.finding(other).scored() == Some(Verdict::Right));
        passed.map(|&other| &run[other].model).find(|&model| model != own)?.as_deref()
    }
}
