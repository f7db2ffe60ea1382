//! Which field holds what, judged from the words in its name and the values that it takes.
//!
//! A `Profile` of the first records lists the fields. `choose` gives them roles, and the resulting `Plan` fills rows.

pub mod block;
mod choose;
mod doubt;
mod fill;
mod header;
mod judges;
mod lexicon;
mod name;
mod path;
mod plan;
mod profile;
mod rules;
pub mod scalar;
mod standing;
mod variants;
pub mod verdict;
pub mod votes;

pub use choose::Chooser;
pub use doubt::Doubt;
pub use header::Header;
pub use name::Name;
pub use path::Path;
pub use plan::Plan;
pub use profile::{Field, Profile};
pub use standing::Standing;
pub use variants::plans;
