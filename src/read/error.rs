//! Why a file, or the whole load, gave no rows.

use std::cell::Cell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::run::{Place, Problem, Skipped};

pub const NOT_UTF8: &str = "the text is not valid UTF-8; name its encoding, such as --encoding windows-1252";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unreadable(Problem),
    /// The file can be read once the user has said which field holds what.
    #[error("{0}")]
    Unsettled(Problem, PathBuf),
    #[error("{folder}: no run in this folder{}", listed(.problems, .skipped))]
    NoRuns { folder: String, problems: Vec<Problem>, skipped: Vec<Skipped>, unsettled: Option<PathBuf> },
    #[error("cannot watch {path}: {cause}; try polling")]
    Watch { path: String, cause: String },
}

impl Error {
    /// The file that a choice of fields would open.
    pub fn unsettled(&self) -> Option<&Path> {
        match self {
            Self::Unsettled(_, file) | Self::NoRuns { unsettled: Some(file), .. } => Some(file),
            _ => None,
        }
    }
}

thread_local! {
    static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the code panics, which is then not printed and does not restore the terminal.
pub(super) fn caught<T>(run: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !is_panic_expected() {
                usual(panic)
            }
        }));
    });
    EXPECTS_PANIC.set(true);
    let outcome = catch_unwind(AssertUnwindSafe(run)).ok();
    EXPECTS_PANIC.set(false);
    outcome
}

/// For a panic hook: whether this thread's panic will be caught and reported as bad input.
pub fn is_panic_expected() -> bool {
    EXPECTS_PANIC.get()
}

fn listed(problems: &[Problem], skipped: &[Skipped]) -> String {
    const SHOWN: usize = 10;
    let all = problems.iter().map(Problem::to_string).chain(skipped.iter().map(|file| format!("skipped {file}")));
    let more = (problems.len() + skipped.len()).checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
    all.take(SHOWN).chain(more).map(|line| format!("\n  {line}")).collect()
}

/// Why reading one file stopped.
#[derive(Clone, Debug)]
pub enum Fault {
    /// It holds no answers yet.
    Empty,
    /// It holds something other than a run, which in a folder is no problem.
    NotARun(String),
    /// No field fits this role. In a folder that is no problem either.
    Lacks(&'static str, String),
    /// Two fields fit this role equally.
    Torn(&'static str, String),
    /// None of it may be read, or the rows without accents would pass for the run.
    Encoding(Place),
    Broken(Place, String),
}

impl Fault {
    pub fn broken(message: impl Into<String>) -> Self {
        Self::Broken(Place::Whole, message.into())
    }

    pub fn into_problem(self, file: String) -> Problem {
        let (place, message) = match self {
            Self::Empty => (Place::Whole, "it holds no answers".to_owned()),
            Self::NotARun(message) | Self::Lacks(_, message) | Self::Torn(_, message) => (Place::Whole, message),
            Self::Encoding(place) => (place, NOT_UTF8.to_owned()),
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
