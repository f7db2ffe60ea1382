//! Why fields could not be given their roles, and the flag that settles it.

use super::profile::Profile;
use crate::read::error::Fault;
use crate::read::path::FieldPath;
use crate::read::recipe::Role;
use crate::text::shell_word;

/// What only the user can settle.
pub enum Impasse {
    Missing(Role),
    Tied(Role, Vec<FieldPath>),
    NoSuchField(Role, String),
}

/// The flag that reads this field as the role.
pub fn flag(role: Role, path: &FieldPath) -> String {
    format!("--map {}", shell_word(&format!("{role}={path}")))
}

impl Impasse {
    pub fn fault(&self, profile: &Profile) -> Fault {
        let explained = |cause: String| format!("{cause}. Fields found: {}", profile.listed());
        match self {
            Self::Missing(role) => {
                let or_join =
                    if *role == Role::Question { "give the file that has it with --dataset, or " } else { "" };
                Fault::Lacks(
                    role.name(),
                    explained(format!("no field looks like the {role}; {or_join}name it with --map {role}=PATH")),
                )
            }
            Self::Tied(role, paths) => {
                let flags: Vec<_> = paths.iter().take(6).map(|path| flag(*role, path)).collect();
                Fault::Torn(
                    role.name(),
                    explained(format!(
                        "{} fields fit the {role} equally; choose with {}",
                        paths.len(),
                        flags.join(" or ")
                    )),
                )
            }
            Self::NoSuchField(role, path) => {
                Fault::NotARun(explained(format!("--map {role}={path}: there is no such field")))
            }
        }
    }
}
