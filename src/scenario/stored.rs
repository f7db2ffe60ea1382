//! The steps on a stored run.

use std::path::PathBuf;

use super::language::Messages;
use super::outcome::Outcome;
use crate::analysis::gate::Condition;
use crate::analysis::{Filter, Study};
use crate::read;
use crate::review::Logs;
use crate::run::AnswerIx;

/// The runs and filters named since the last condition, which make one selection of answers.
#[derive(Default)]
pub struct Stored {
    paths: Vec<PathBuf>,
    study: Study,
    answers: Vec<AnswerIx>,
    /// Whether a condition has used the runs, so that the next run starts afresh; and likewise for the filters.
    runs_used: bool,
    filters_used: bool,
    filters: Vec<Filter>,
}

impl Stored {
    pub fn open(&mut self, path: PathBuf, say: &Messages) -> Outcome {
        if self.runs_used {
            *self = Self::default();
        }
        self.paths.push(path);
        match self.load() {
            Ok(unread) => Outcome::passed(say.answers.with(&[&self.answers.len()])).with(unread),
            Err(why) => Outcome::failed(say.cannot_open_run.text()).with(vec![why.to_string()]),
        }
    }

    /// Gives back what could not be read.
    fn load(&mut self) -> Result<Vec<String>, Box<dyn std::error::Error>> {
        let run = read::load(&self.paths, &read::Options::default(), &mut |_, _| {})?.run;
        let logged = Logs::read(&Logs::default().folders(&run))?;
        let problems = run.problems.iter().chain(&logged.damage).map(ToString::to_string);
        let unread = run.skipped.iter().map(ToString::to_string).chain(problems).collect();
        self.study = Study::new(run, logged.reviews, None);
        self.select();
        Ok(unread)
    }

    pub fn narrow(&mut self, filter: &Filter, say: &Messages) -> Outcome {
        if std::mem::take(&mut self.filters_used) {
            self.filters.clear();
        }
        self.filters.push(filter.clone());
        self.select();
        let result = say.answers_of.with(&[&self.answers.len(), &self.study.run().answers().len()]);
        Outcome::passed_if(!self.answers.is_empty(), result)
    }

    fn select(&mut self) {
        let matches = |&ix: &AnswerIx| self.filters.iter().all(|filter| filter.matches(&self.study, ix));
        self.answers = self.study.run().answer_ixs().filter(matches).collect();
    }

    pub fn require(&mut self, condition: &Condition, say: &Messages) -> Outcome {
        (self.runs_used, self.filters_used) = (true, true);
        // A condition must not hold because the rows that would fail it could not be read.
        if !self.study.run().problems.is_empty() {
            return Outcome::failed(say.partly_read.text());
        }
        match condition.check(&self.study, &self.answers) {
            Ok(checked) => {
                let translate = |text: String, &(english, word): &(&str, &str)| text.replace(english, word);
                Outcome::passed_if(checked.met, say.figure_words.iter().fold(checked.measured, translate))
            }
            Err(why) => Outcome::failed(say.not_measured.text()).with(vec![why.to_string()]),
        }
    }
}
