//! The review logs on disk: `<run file>.reviews/<reviewer>.jsonl`, only ever appended to.

mod append;
mod logs;
mod read;

use std::io;
use std::path::PathBuf;

pub use logs::{Logs, Stamps};
pub use read::Stored;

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
    #[error("a run from standard input has no folder for its reviews. Give one with --reviews DIR")]
    NoFolder,
}
