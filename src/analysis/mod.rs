//! Run + reviews → findings, queues, filters and statistics.

mod diagnose;
pub mod evidence;
mod filter;
mod finding;
mod ledger;
mod needle;
pub mod repetitions;
mod study;
mod why;

pub use filter::Filter;
pub use finding::{Basis, BlockFinding, BlockGrade, Diagnosis, Finding, Flag, GradeSource, Progress};
pub use ledger::{GoldMark, Ledger, Marks};
pub use needle::Needle;
pub use study::{CaseIx, Study};
pub use why::sentence;
