//! How one file is read, as plain data: its rows, the role of each field, its judges and its joins.

mod plan;
mod role;
pub mod store;

pub use plan::{Join, Judge, Key, Partner, Plan, Recipe, Standing};
pub use role::{Mapping, Role};
