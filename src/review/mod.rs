//! Reviews: the logs on disk (`<run file>.reviews/<reviewer>.jsonl`, only ever appended to), where each review belongs
//! in a run, and what those in force say.

mod append;
mod bind;
pub mod disk;
pub mod folders;
mod held;
mod ledger;
mod logs;
mod opinions;
mod read;
mod state;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

pub use bind::{Part, has_labels, once_had_id};
pub use held::{Held, Home};
pub use ledger::{Entry, Ledger, Marks};
pub use logs::{Folder, Logs, Stamps};
pub use opinions::{DISAGREEMENTS, Dispute, Matter};
pub use read::Stored;
pub use state::State;

use crate::run::REVIEW_FORMAT;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the reviews in {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "{}, line {line}: this review log is in format version {version}, and this lastro reads up to version \
         {REVIEW_FORMAT}. Upgrade lastro; the log was left as it is",
        path.display()
    )]
    Newer { path: PathBuf, line: u64, version: u64 },
    #[error(
        "cannot write the review to {}: {cause}. Free some space, or give a writable folder with --reviews DIR",
        path.display()
    )]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "cannot write the review to {}: it could not be read back from there. Save that log as a plain file in UTF-8",
        .0.display()
    )]
    Unreadable(PathBuf),
    #[error("{0} has been moved or removed since it was opened, and its reviews with it. Open it where it is now")]
    Moved(String),
    #[error("a run from standard input has no folder for its reviews. Give one with --reviews DIR")]
    NoFolder,
}
