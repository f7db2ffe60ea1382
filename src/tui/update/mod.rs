//! Event → action → new state.

mod ahead;
mod asking;
mod carry;
mod cursors;
mod fields;
mod live;
mod look;
mod navigate;
mod palette;
mod prompt;
mod refusal;
mod review;
mod screens;
mod scroll;
mod share;
mod trend;
mod window;

use crossterm::event::Event;

pub use live::News;

use super::action::Action;
use super::keys;
use super::state::{App, Effect, Mode, Palette, Screen};
use super::text::Scroll;

impl App {
    pub fn handle(&mut self, event: &Event) -> Option<Effect> {
        // Windows sends a release for each press.
        if event.is_key_release() {
            return None;
        }
        self.steer(|app| if app.hold(event) { None } else { app.obey(event) })
    }

    /// Runs something that the reviewer did. Once that has set them to work here, no awaited place may pull them away.
    fn steer(&mut self, deed: impl FnOnce(&mut Self) -> Option<Effect>) -> Option<Effect> {
        let footing = |app: &Self| {
            let is_asked = matches!(app.mode, Mode::Typing(_) | Mode::Choosing(_));
            (app.here.queue.kind.to_string(), app.focus(), app.saves, is_asked, app.is_about_to_move())
        };
        let (before, effect) = (footing(self), deed(self));
        if footing(self) != before {
            self.awaited = None;
        }
        effect
    }

    fn obey(&mut self, event: &Event) -> Option<Effect> {
        let action = match event {
            Event::Key(key) => {
                self.message = None;
                keys::action(&self.scopes(), *key)
            }
            Event::Mouse(mouse) => self.mouse(*mouse),
            _ => None,
        };
        if action.is_none() && self.alarm.is_none() {
            self.type_in(event);
        }
        self.act(action?)
    }

    fn act(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Quit => return Some(Effect::Quit),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Redraw => return Some(Effect::Redraw),
            _ if self.alarm.is_some() => self.alarm = None,
            Action::Scroll(way) => self.scroll(self.main_pane(), way, |_| 2),
            Action::Page(way) => self.scroll(self.main_pane(), way, |height| height.saturating_sub(2).max(1)),
            Action::Palette => self.mode = Mode::Finding(Palette::default()),
            _ if matches!(self.mode, Mode::Finding(_)) => {
                return self.act_in_palette(action).and_then(|found| self.act(found));
            }
            Action::Probe(probe) => return self.probe(probe),
            _ if !matches!(self.mode, Mode::Browsing) => self.act_in_window(action),
            _ if let Some(why) = self.refusal(action) => self.warn(why),
            Action::Copy => return self.copy_case(),
            Action::HandOff => return Some(self.hand_off()),
            Action::Read(topic) => self.mode = Mode::Reading(topic, Scroll::default()),
            Action::Ask(question) => self.ask(question),
            Action::Open(view) => self.open(view),
            Action::ChooseQueue => self.choose_queue(),
            Action::ChooseCause => self.choose_cause(),
            Action::Review(verb) => self.review(verb),
            Action::Look(look) => self.look(look),
            Action::Back if self.is_only_presenting() => return Some(Effect::Quit),
            Action::Back if self.trail.is_empty() && matches!(self.screen, Screen::Compare(_)) => {
                return Some(Effect::Leave);
            }
            Action::Back => self.back(),
            _ if matches!(self.screen, Screen::Trend(_)) => return self.act_on_trend(action),
            _ if matches!(self.screen, Screen::Answers) => self.navigate(action),
            _ if matches!(self.screen, Screen::Fields(_)) => return self.act_on_fields(action),
            _ => self.act_on_screen(action),
        }
        None
    }
}
