//! Why a file, or the whole load, gave no rows.

use std::io;

use crate::run::{Place, Problem, Skipped};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unreadable(Problem),
    #[error("{folder}: no run in this folder{}", listed(.problems, .skipped))]
    NoRuns { folder: String, problems: Vec<Problem>, skipped: Vec<Skipped> },
    #[error("cannot watch {path}: {cause}; try polling")]
    Watch { path: String, cause: String },
}

fn listed(problems: &[Problem], skipped: &[Skipped]) -> String {
    const SHOWN: usize = 10;
    let all = problems.iter().map(Problem::to_string).chain(skipped.iter().map(|file| format!("skipped {file}")));
    let more = (problems.len() + skipped.len()).checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
    all.take(SHOWN).chain(more).map(|line| format!("\n  {line}")).collect()
}

/// Why reading one file stopped.
#[derive(Debug)]
pub(super) enum Fault {
    /// It holds no answers yet.
    Empty,
    /// It holds something other than a run, which in a folder is no problem.
    NotARun(String),
    Broken(Place, String),
}

impl Fault {
    pub fn broken(message: impl Into<String>) -> Self {
        Self::Broken(Place::Whole, message.into())
    }

    pub fn into_problem(self, file: String) -> Problem {
        let (place, message) = match self {
            Self::Empty => (Place::Whole, "it holds no answers".to_owned()),
            Self::NotARun(message) => (Place::Whole, message),
            Self::Broken(place, message) => (place, message),
        };
        Problem { file, place, message }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::broken(match error.kind() {
            io::ErrorKind::NotFound => "no such file or folder".to_owned(),
            io::ErrorKind::UnexpectedEof => "it is cut short; copy or write it again".to_owned(),
            io::ErrorKind::FileTooLarge => error.to_string(),
            _ => format!("cannot be read: {error}"),
        })
    }
}
