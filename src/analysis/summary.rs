//! The figures of a run that the overview and every report share, and what the run cannot show.

use super::facet::{Facet, Group};
use super::repetitions::Stability;
use super::study::Study;
use super::tally::Tally;
use crate::run::AnswerIx;
use crate::words::t;

/// Below this many questions, a score near one half is uncertain by more than 16 points either way.
pub const FEW_QUESTIONS: usize = 30;

pub struct Summary<'a> {
    pub study: &'a Study,
    pub answers: &'a [AnswerIx],
    pub tally: Tally,
    pub questions: usize,
    pub systems: Vec<Group>,
    pub models: Vec<Group>,
    pub tags: Vec<Group>,
    pub reviewer_tags: Vec<Group>,
    pub stability: Stability,
}

impl<'a> Summary<'a> {
    pub fn of(study: &'a Study, answers: &'a [AnswerIx]) -> Self {
        Self {
            study,
            answers,
            tally: Tally::of(study, answers.iter().copied()),
            questions: questions(study, answers),
            systems: Facet::System.groups(study, answers),
            models: Facet::Model.groups(study, answers),
            tags: Facet::Tag.groups(study, answers),
            reviewer_tags: Facet::ReviewerTag.groups(study, answers),
            stability: Stability::of(study, answers),
        }
    }

    /// Each system, with each model that answered from it and the tally of those answers.
    pub fn systems_by_model(&self) -> Vec<(&Group, Group, Tally)> {
        let mut split = Vec::new();
        for system in &self.systems {
            for model in Facet::Model.groups(self.study, &system.answers) {
                let tally = Tally::of(self.study, model.answers.iter().copied());
                split.push((system, model, tally));
            }
        }
        split
    }

    /// The conclusions that the run cannot support, each in a sentence.
    pub fn warnings(&self) -> Vec<String> {
        let (tally, mut warnings) = (&self.tally, self.study.run().doubts());
        let unread = self.study.run().problems.len();
        if unread > 0 {
            warnings
                .push(t!("{n} {n:place|places} could not be read, and no figure counts what is there.", n = unread));
        }
        warnings.extend(self.study.pooled());
        warnings.extend(self.study.stray_reviews());
        if tally.answers == 0 {
            warnings.push(t!("No answer is selected, so there is nothing to score.").to_owned());
            return warnings;
        }
        if tally.right_rate().n == 0 && tally.unjudged > 0 {
            warnings.push(t!("No answer has a verdict. Review them, or run `lastro judge`.").to_owned());
        }
        if tally.not_stored > 0 {
            warnings.push(t!(
                "Blocks not stored: {k} of {n}. Their answers' values cannot be checked.",
                k = tally.not_stored,
                n = tally.blocks
            ));
        }
        if tally.estimated > 0 {
            warnings.push(t!(
                "Grades estimated from the text: {k} of {n}. Grade the blocks before you quote the memory's score.",
                k = tally.estimated,
                n = tally.had_answer_rate().n
            ));
        }
        if self.questions < FEW_QUESTIONS {
            warnings.push(t!("Only {n} {n:question|questions}: too few for a precise score.", n = self.questions));
        }
        if self.models.len() == 1 {
            warnings.push(t!("One model: a weak model cannot be told from a badly worded block.").to_owned());
        }
        if self.stability.sets() == 0 && tally.right_rate().n > 0 {
            warnings.push(t!("One repetition: a steady failure cannot be told from bad luck.").to_owned());
        }
        for (warning, groups) in [
            (t!("Not every system has every question: their scores do not compare."), &self.systems),
            (t!("Not every model has every question: their scores do not compare."), &self.models),
        ] {
            if groups.len() > 1 && groups.iter().any(|group| questions(self.study, &group.answers) < self.questions) {
                warnings.push(warning.to_owned());
            }
        }
        warnings.extend(self.mixed_judges());
        warnings.extend(self.outdated_reviews());
        warnings
    }

    /// How many different judges decide the answers' verdicts.
    pub fn primary_judges(&self) -> usize {
        self.study.primary_judges(self.answers).len()
    }

    fn mixed_judges(&self) -> Option<String> {
        let count = self.primary_judges();
        (count > 1).then(|| t!("The score mixes the verdicts of {count} judges. Choose one with --judge.", count))
    }

    fn outdated_reviews(&self) -> Option<String> {
        if self.study.ledger().is_empty() {
            return None;
        }
        let changed = self.answers.iter().filter(|&&ix| self.study.outdated(ix).next().is_some()).count();
        (changed > 0).then(|| {
            t!(
                "{changed} {changed:answer|answers} changed after being reviewed; those reviews no longer apply.",
                changed
            )
        })
    }
}

/// How many different questions the answers are to.
pub(super) fn questions(study: &Study, answers: &[AnswerIx]) -> usize {
    study.cases_of(answers).len()
}
