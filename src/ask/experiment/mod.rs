//! Experiments on one block, made from the inspector. They are kept apart from the run, and count in no score.

mod lab;
mod log;
pub mod rewording;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use self::lab::{Lab, Running, Tidings};
pub use self::log::Log;
use crate::analysis::Rate;
use crate::run::{BlockId, Grade, Name, Verdict, labels};

labels! {
    /// What an experiment is for.
    Aim { Judge = "judge", Replay = "replay", Reword = "reword" }
}

labels! {
    /// Which text of the block a model reads.
    Wording { Old = "old", New = "new" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ExperimentId(u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Experiment {
    pub id: ExperimentId,
    pub aim: Aim,
    pub at: Timestamp,
    pub block: BlockId,
    /// For whoever reads the file.
    pub case: String,
    /// The gold that was in force.
    pub gold: String,
    pub server: String,
    pub judge: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reworded: Option<String>,
    pub trials: Vec<Trial>,
}

/// One thing to find out, and how far that has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trial {
    pub task: Task,
    /// One for each call that has ended. They are stored on lines of their own.
    #[serde(skip)]
    pub results: Vec<Got>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "task", rename_all = "lowercase", try_from = "StoredTask")]
pub enum Task {
    Grade,
    /// An answer that the run has.
    Judge {
        model: Option<Name>,
        answer: String,
    },
    /// A new answer, and then a verdict on it.
    Replay {
        model: Name,
        wording: Wording,
    },
}

/// Reading by the tag would compile serde's whole buffer of any content.
#[derive(Deserialize)]
struct StoredTask {
    task: String,
    model: Option<Name>,
    answer: Option<String>,
    wording: Option<Wording>,
}

impl TryFrom<StoredTask> for Task {
    type Error = &'static str;

    fn try_from(stored: StoredTask) -> Result<Self, Self::Error> {
        match (&*stored.task, stored.model, stored.answer, stored.wording) {
            ("grade", ..) => Ok(Self::Grade),
            ("judge", model, Some(answer), _) => Ok(Self::Judge { model, answer }),
            ("replay", Some(model), _, Some(wording)) => Ok(Self::Replay { model, wording }),
            _ => Err("not a task"),
        }
    }
}

/// What one call gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Got {
    Answer(String),
    Grade(Grade, Option<String>),
    Verdict(Verdict, Option<String>),
    Failure(String),
}

impl Experiment {
    pub fn calls(&self) -> usize {
        self.trials.iter().map(Trial::calls).sum()
    }

    /// The calls that have ended, or that a failure has made needless.
    pub fn calls_done(&self) -> usize {
        let done = |trial: &Trial| if trial.failure().is_some() { trial.calls() } else { trial.results.len() };
        self.trials.iter().map(done).sum()
    }

    /// The models that it replays with, in order.
    pub fn models(&self) -> Vec<&Name> {
        let mut models = Vec::new();
        for trial in &self.trials {
            match &trial.task {
                Task::Replay { model, .. } if !models.contains(&model) => models.push(model),
                _ => {}
            }
        }
        models
    }

    /// The replays of one wording, by one model or by all.
    pub fn replays(&self, of: Wording, by: Option<&Name>) -> Vec<&Trial> {
        let is_meant = |trial: &&Trial| matches!(&trial.task, Task::Replay { model, wording } if *wording == of && by.is_none_or(|by| by == model));
        self.trials.iter().filter(is_meant).collect()
    }

    pub fn take(&mut self, trial: usize, got: Got) {
        if let Some(trial) = self.trials.get_mut(trial).filter(|trial| trial.results.len() < trial.calls()) {
            trial.results.push(got);
        }
    }
}

impl Trial {
    fn calls(&self) -> usize {
        if matches!(self.task, Task::Replay { .. }) { 2 } else { 1 }
    }

    pub fn answer(&self) -> Option<&str> {
        match (&self.task, self.results.first()) {
            (Task::Judge { answer, .. }, _) | (_, Some(Got::Answer(answer))) => Some(answer),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Some(Got::Verdict(verdict, _)) = self.results.last() { Some(*verdict) } else { None }
    }

    fn failure(&self) -> Option<&str> {
        if let Some(Got::Failure(why)) = self.results.last() { Some(why) } else { None }
    }
}

/// The right answers among those that have a verdict.
pub fn right(trials: &[&Trial]) -> Rate {
    let mut rate = Rate::default();
    trials.iter().filter_map(|trial| trial.verdict()).for_each(|verdict| rate.count(verdict.is_right()));
    rate
}
