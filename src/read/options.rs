//! What the user can say about how files are read.

use std::path::PathBuf;

use super::recipe::{Mapping, Recipe, Role};
use super::source::Encoding;
use crate::run::Name;

/// How to read. The default reads every known layout with no help.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub maps: Vec<Mapping>,
    /// For text that is neither UTF-8 nor marked by a byte-order mark.
    pub encoding: Option<Encoding>,
    /// A score from 0 to 1 is right from here up, unless the file has a threshold of its own. 0.5 when `None`.
    pub threshold: Option<f64>,
    /// The judge that the recipe makes decide.
    pub judge: Option<Name>,
    /// Files that supply what the rows lack.
    pub datasets: Vec<PathBuf>,
    /// The run whose saved recipe is used in place of each file's own.
    pub recipe_from: Option<PathBuf>,
    /// `--reviews DIR`, which keeps recipes too.
    pub reviews: Option<PathBuf>,
    /// The files may still be being written: an empty file or folder opens as an empty run, and a half-written
    /// last line waits instead of being a problem.
    pub live: bool,
}

/// All that is settled for one list of rows before anything is guessed: the flags, and under them a saved recipe.
#[derive(Clone, Default)]
pub struct Choices {
    pub maps: Vec<Mapping>,
    pub threshold: Option<f64>,
    pub saved: Option<Recipe>,
}

impl Choices {
    pub fn new(options: &Options, saved: Option<&Recipe>) -> Self {
        let threshold = options.threshold.or(saved.and_then(|recipe| recipe.threshold));
        Self { maps: options.maps.clone(), threshold, saved: saved.cloned() }
    }

    /// The path that `--map` gave for the role.
    pub fn mapped(&self, role: Role) -> Option<&str> {
        self.maps.iter().rfind(|map| map.role == role).map(|map| map.path.as_str())
    }

    /// Whether the user has settled the role, now or in the saved recipe.
    pub fn is_chosen(&self, role: Role) -> bool {
        self.mapped(role).is_some() || self.saved.as_ref().is_some_and(|recipe| recipe.chosen.contains(&role))
    }

    /// The field of the header that must be read as the role, where that is settled. An empty one is none.
    pub fn in_header(&self, role: Role) -> Option<&str> {
        let saved = self.saved.as_ref().map(|recipe| recipe.header.iter().find(|(own, _)| *own == role));
        self.mapped(role).or(saved.map(|found| found.map_or("", |(_, field)| field)))
    }

    pub fn rows(&self) -> Option<&str> {
        self.mapped(Role::Rows).or_else(|| self.saved.as_ref()?.rows.as_deref())
    }
}
