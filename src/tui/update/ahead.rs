//! Keys typed ahead of the screen. They wait in order, so that none lands on an answer that it was not meant for.

use crossterm::event::Event;

use crate::tui::action::{Action, Look, Question, Verb, Way};
use crate::tui::keys::{self, Scope};
use crate::tui::state::{App, Effect, Mode, Opening};

impl App {
    /// Keeps the event for later if it must wait, and says whether it did.
    pub(super) fn hold(&mut self, event: &Event) -> bool {
        let action = match event {
            Event::Key(key) => keys::action(&self.scopes(), *key),
            Event::Paste(_) => None,
            // A click is about a screen that the waiting keys will replace, so it is dropped.
            Event::Mouse(_) => return !self.held.is_empty(),
            _ => return false,
        };
        // Ctrl-C never waits, but "q" does for the verdicts typed before it.
        let is_urgent = event.as_key_event().is_some_and(|key| keys::action(&[Scope::Always], key).is_some());
        if is_urgent || (action == Some(Action::Quit) && self.held.is_empty()) {
            return false;
        }
        if self.held.is_empty() && !action.is_some_and(|action| self.must_wait(action)) {
            return false;
        }
        self.held.push_back(event.clone());
        true
    }

    /// Whether the first waiting key is a move from the answer on screen.
    pub(super) fn is_about_to_move(&self) -> bool {
        let next = self.held.front().and_then(|event| keys::action(&self.scopes(), event.as_key_event()?));
        next.is_some_and(moves_on) && self.here.shown.is_some() && self.opens_on_answers()
    }

    /// Whether a key is waiting, and can have its turn.
    pub fn can_catch_up(&self) -> bool {
        !self.held.is_empty() && !self.files.is_loading() && !self.selection.is_searching()
    }

    /// Gives the first of the waiting keys its turn.
    pub fn catch_up(&mut self) -> Option<Effect> {
        let event = self.held.pop_front()?;
        let effect = self.steer(|app| app.obey(&event));
        // The keys after a review that failed would dismiss its alarm, or count on its having moved on.
        if self.alarm.is_some() {
            self.held.clear();
        }
        effect
    }

    pub(super) fn opens_on_answers(&self) -> bool {
        matches!(self.settings.opening, Opening::Answers) && !self.settings.is_presentation
    }

    fn must_wait(&self, action: Action) -> bool {
        let needs_whole_run = match action {
            _ if self.here.shown.is_none() || !self.opens_on_answers() => true,
            Action::Palette
            | Action::Open(_)
            | Action::ChooseQueue
            | Action::ChooseCause
            | Action::HandOff
            | Action::End(Way::Next) => true,
            Action::Ask(Question::Jump | Question::Filter) | Action::Review(Verb::Undo | Verb::Adopt) => true,
            _ => moves_on(action) && self.here.at() + 1 >= self.here.queue.stops(),
        };
        let is_browsing = matches!(self.mode, Mode::Browsing) && self.alarm.is_none();
        is_browsing && (self.selection.is_searching() || (self.files.is_loading() && needs_whole_run))
    }
}

fn moves_on(action: Action) -> bool {
    matches!(action, Action::Move(Way::Next) | Action::Look(Look::Onward) | Action::Review(Verb::Agree | Verb::Defer))
}
