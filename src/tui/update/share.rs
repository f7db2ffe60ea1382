//! Copying cases out of the inspector.

use std::fs;

use crate::report::markdown;
use crate::tui::state::{App, Effect, QueueKind, own_folder};
use crate::words::t;

impl App {
    pub(super) fn copy_case(&mut self) -> Option<Effect> {
        let text = markdown::case(&self.study, self.here.shown.as_ref()?.block);
        Some(Effect::Copy(self.keep_copy(text, "case")))
    }

    pub(super) fn hand_off(&mut self) -> Effect {
        if self.trend().is_some() {
            return Effect::HandOff;
        }
        // The queue of failures keeps those that a review has since passed.
        let is_settled =
            |ix| matches!(self.here.queue.kind, QueueKind::Failures) && !self.study.finding(ix).diagnosis.is_failure();
        let answers = Vec::from_iter(self.here.queue.members().iter().copied().filter(|&ix| !is_settled(ix)));
        Effect::Copy(self.keep_copy(markdown::handoff(&self.study, &answers, &self.settings.opener), "hand-off"))
    }

    /// A terminal never says whether it took the text, so that goes to a file as well.
    pub fn keep_copy(&mut self, text: String, name: &str) -> String {
        let folder = own_folder().unwrap_or_else(std::env::temp_dir);
        let path = folder.join(format!("{name}.md"));
        match fs::create_dir_all(&folder).and_then(|()| fs::write(&path, &text)) {
            Ok(()) => self.say(t!(
                "Copied as Markdown, if the terminal allows it (OSC 52). It is also in {path}",
                path = path.display()
            )),
            Err(error) => self.warn(t!(
                "Copied as Markdown, if the terminal allows it (OSC 52). {path} was not saved: {error}",
                path = path.display(),
                error
            )),
        }
        text
    }
}
