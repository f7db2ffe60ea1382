//! The screen on which a file's recipe is checked and corrected.

use std::path::PathBuf;
use std::slice;

use crate::read::{self, Extent, Options, Role, Survey, Surveyed};
use crate::report::fields::MAIN;
use crate::tui::text::Scroll;
use crate::words::t;

/// One thing that can be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Role(Role),
    Judge,
    Threshold,
}

pub struct Fields {
    /// `None` for a run that came through a pipe, and cannot be read again.
    pub file: Option<PathBuf>,
    /// The command line's, with the choices made here.
    pub options: Options,
    /// The file's first rows, as those options read them.
    pub read: Result<Surveyed, String>,
    pub is_changed: bool,
    pub at: usize,
    pub scroll: Scroll,
    /// All that is known of the run's files and reviews, as text.
    pub about: String,
}

impl Fields {
    pub fn new(file: Option<PathBuf>, options: Options, about: String) -> Self {
        let options = Options { live: false, ..options };
        let mut fields = Self {
            file,
            options,
            read: Err(String::new()),
            is_changed: false,
            at: 0,
            scroll: Scroll::default(),
            about,
        };
        fields.read_again();
        fields
    }

    /// Moves to the role that waits for a choice, if one does.
    pub fn read_again(&mut self) {
        self.read = match &self.file {
            Some(file) => {
                read::survey(slice::from_ref(file), &self.options, Extent::FirstRows).map_err(|error| error.to_string())
            }
            None => {
                Err(t!("A pipe cannot be read again. Save the run to a file to choose its fields here, or give --map.")
                    .into())
            }
        };
        let open = self.survey().and_then(|survey| survey.refusal.as_ref()?.1);
        self.at =
            self.settings().iter().position(|&setting| Some(setting) == open.map(Setting::Role)).unwrap_or(self.at);
    }

    pub fn survey(&self) -> Option<&Survey> {
        self.read.as_ref().ok()?.surveys.first()
    }

    /// Those that matter most come first.
    pub fn settings(&self) -> Vec<Setting> {
        let Some(survey) = self.survey() else { return Vec::new() };
        let lesser = survey.roles.iter().map(|one| one.role).filter(|role| !MAIN.contains(role)).map(Setting::Role);
        let (texts, labels) = MAIN.split_at(5);
        let roles = |roles: &'static [Role]| roles.iter().copied().map(Setting::Role);
        roles(texts)
            .chain([Setting::Judge, Setting::Threshold, Setting::Role(Role::Rows)])
            .chain(roles(labels))
            .chain(lesser)
            .collect()
    }

    pub fn setting(&self) -> Option<Setting> {
        self.settings().get(self.at).copied()
    }
}
