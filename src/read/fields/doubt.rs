//! Why fields could not be given their roles, and the flag that settles it.

use super::lexicon::Sense;
use super::{Field, Path, Profile};
use crate::read::options::Role;

/// What only the user can settle.
#[derive(Debug)]
pub enum Doubt {
    Missing(Role),
    Tied(Role, Vec<Path>),
    NoSuchField(Role, String),
}

impl Doubt {
    pub fn explain(&self, profile: &Profile) -> String {
        let flag = |role: &Role, path: &Path| match path.to_string() {
            path if path.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) => format!("--map {role}={path}"),
            path => format!("--map '{role}={}'", path.replace('\'', r"'\''")),
        };
        let is_an_id = |field: &&Field| field.name.senses.any(&[Sense::Id]) && field.name.suggests(Role::Case);
        let cause = match self {
            Self::Missing(role @ Role::Question) if let Some(id) = profile.fields.iter().find(is_an_id) => format!(
                "no field looks like the question; name it with --map question=PATH, or show ids in its place with {}",
                flag(role, &id.path)
            ),
            Self::Missing(role) => format!("no field looks like the {role}; name it with --map {role}=PATH"),
            Self::Tied(role, paths) => {
                let flags: Vec<_> = paths.iter().take(6).map(|path| flag(role, path)).collect();
                format!("{} fields fit the {role} equally; choose with {}", paths.len(), flags.join(" or "))
            }
            Self::NoSuchField(role, path) => format!("--map {role}={path}: there is no such field"),
        };
        format!("{cause}. Fields found: {}", profile.listed())
    }
}
