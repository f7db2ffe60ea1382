//! Run + reviews → findings, queues, filters and statistics.

pub mod agreement;
pub mod audit;
pub mod carry;
pub mod clusters;
pub mod compare;
mod diagnose;
pub mod disagreement;
pub mod evidence;
mod facet;
mod filter;
mod finding;
pub mod gate;
pub mod mcnemar;
mod moved;
mod needle;
mod pairing;
mod rate;
mod repetitions;
mod study;
mod summary;
mod tally;
pub mod trend;
mod why;

pub use facet::{Facet, Group};
pub use filter::Filter;
pub use finding::{Basis, BlockGrade, Diagnosis, Finding, Flag, GradeSource, Progress};
pub use moved::Moved;
pub use needle::Needle;
pub use rate::{Interval, Rate, counted, percent};
pub use study::{CaseIx, Study};
pub use summary::{FEW_QUESTIONS, Summary};
pub use tally::{Score, Tally};
