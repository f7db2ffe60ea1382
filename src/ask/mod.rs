//! `replay`, `judge`, `tune` and the inspector's experiments: the only code that uses the network.
//!
//! `replay` and `judge` each make a `Plan`: the calls to make, and the rows that their replies fill. A `Book` sets the
//! plan against what the output already holds, and a `Driver` makes the calls that are left.

mod book;
mod client;
mod drive;
mod endpoint;
pub mod experiment;
mod http;
mod journal;
pub mod judge;
mod length;
mod loose;
mod meter;
mod output;
mod plan;
mod prompt;
mod provenance;
mod proxy;
pub mod replay;
mod response;
mod ruling;
mod sampling;
pub mod tune;

pub use book::{Book, Resumed};
pub use client::{Client, Patience};
pub use drive::{Driver, Ending};
pub use endpoint::Endpoint;
pub use plan::{Plan, Step};
pub use prompt::Prompt;
pub use sampling::{Param, Sampling};
#[cfg(fuzzing)]
pub use {response::read as read_response, ruling::read as read_ruling};
