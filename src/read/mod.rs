//! Files to a run, and what keeps that run in step with the files.
//!
//! Bytes become text in `input`. A container (`lines`, `table`, `document`) cuts the text into records, and a
//! `Layout` turns each record into rows.

mod document;
mod error;
mod field;
mod file;
mod follow;
mod input;
mod json;
mod layout;
mod limits;
mod lines;
mod load;
mod native;
mod options;
mod sink;
mod walk;
mod watch;

pub use error::Error;
pub use follow::{Follower, Growth, Update};
pub use load::{Loaded, Progress, load};
pub use options::{Encoding, Mapping, Options};
pub use watch::{WatchMode, Watcher};
