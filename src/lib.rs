//! lastro inspects evaluation runs of agent memory and RAG.
//!
//! The library offers one thing: [`values`], which finds the dates, times, amounts, numbers and codes in a text and
//! says which of them a block of context backs.

// The targets in `fuzz/` reach items that are otherwise private.
#![cfg_attr(fuzzing, allow(missing_docs))]

mod analysis;
mod ask;
mod cli;
mod order;
mod read;
mod report;
mod review;
mod run;
mod scenario;
mod text;
mod tui;
pub mod values;
mod words;

pub use cli::run_command;

/// What the targets in `fuzz/` reach into. No other build has it.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::analysis::{Filter, Study, evidence, gate};
    pub use crate::ask::{read_response, read_ruling};
    pub use crate::read::{Dialect, Extent, Options, Survey, load, python, survey, verdict};
    pub use crate::report::export;
    pub use crate::review::Logs;
    pub use crate::run::{Change, Context, Gold, Grade, Reply, Row, Run, Source, Verdict};
    pub use crate::scenario::{Feature, Tags};
}
