//! From a sample of records to a proposal for each role, judged from the words in a field's name and its values.
//!
//! A `Profile` lists the fields. A `Chooser` gives them roles, and the resulting `Plan`s go into the recipe.

mod choose;
pub mod explain;
mod header;
mod hints;
mod impasse;
mod judges;
pub mod keys;
mod lexicon;
pub mod lists;
mod name;
mod planner;
mod profile;
mod rules;
pub mod spread;
mod variants;

pub use header::{Header, is_header};
pub use hints::Names;
pub use impasse::{Impasse, flag};
pub use name::FieldName;
pub use planner::{Planner, Plans, users_plan};
pub use profile::{Field, Profile};
