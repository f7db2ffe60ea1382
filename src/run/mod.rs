//! The model: rows as read, and the run of blocks and answers that they add up to.

mod answer;
mod block;
pub mod chunks;
mod context;
mod id;
mod label;
mod packing;
mod review;
mod row;
mod seen;
mod source;
mod step;
mod store;
mod volatile;

pub use answer::Answer;
pub use block::Block;
pub use context::Context;
pub use id::{AnswerId, BlockId, GoldId, Print, ReviewId};
pub(crate) use label::labels;
pub use label::{Cause, GoldFault, Grade, Verdict};
pub use review::{Change, REVIEW_FORMAT, Review, Scope, Target};
pub use row::{Former, Gold, Judgement, Name, Reply, Row, Turn};
pub use seen::{Company, Outline, Quote, Seen};
pub use source::{Doubt, Doubted, FieldRead, FileId, Place, Problem, Skipped, Source};
pub use step::{PlayedStep, SCENARIO_JUDGE, Status};
pub use store::{AnswerIx, BlockIx, Run, SourceIx};
