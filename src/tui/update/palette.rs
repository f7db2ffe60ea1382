//! The palette, which finds any action by typing.

use crate::analysis::Needle;
use crate::order::Order;
use crate::tui::action::Action;
use crate::tui::keys::{self, Binding, Scope};
use crate::tui::state::{App, Mode, Palette};

impl App {
    /// The actions that apply now and hold every typed word, in the reader's language or in English.
    pub fn found(&self, palette: &Palette) -> Vec<Binding> {
        let (scopes, typed) = ([self.screen_scopes(), vec![Scope::Always]].concat(), palette.input.value().trim());
        let words = Vec::from_iter(typed.split_whitespace().filter_map(|word| Needle::within(word).ok()));
        let mut found: Vec<Binding> = Vec::new();
        for binding in keys::active(&scopes).filter(|binding| binding.action != Action::Palette) {
            let Some(texts) = binding.help().zip(binding.english) else { continue };
            let fits = words.iter().all(|word| word.is_in(texts.0) || word.is_in(texts.1));
            if fits
                && found.iter().all(|other| other.action != binding.action)
                && self.refusal(binding.action).is_none()
            {
                // An inner scope may have taken its key.
                let has_key = keys::named(&scopes, binding.label()) == Some(binding.action);
                found.push(Binding { keys: if has_key { binding.keys } else { &[] }, ..*binding });
            }
        }
        // What has a word that starts with the text is the likelier wish, and plain movement the least likely.
        let starts = |binding: &Binding| {
            !typed.is_empty() && binding.help().is_some_and(|help| format!(" {help}").contains(&format!(" {typed}")))
        };
        let moves = |action| {
            matches!(action, Action::Move(_) | Action::Across(_) | Action::End(_) | Action::Scroll(_) | Action::Page(_))
        };
        found.order_by_key(|binding| (!starts(binding), moves(binding.action)));
        found
    }

    /// Gives the action that was chosen, once the palette has closed on one.
    pub(super) fn act_in_palette(&mut self, action: Action) -> Option<Action> {
        let Mode::Finding(mut palette) = std::mem::take(&mut self.mode) else { return None };
        let found = self.found(&palette);
        match action {
            Action::Back => return None,
            Action::Confirm if let Some(binding) = found.get(palette.at) => return Some(binding.action),
            Action::Pick(item) => return found.get(item).map(|binding| binding.action),
            Action::Move(way) => palette.at = way.around(Some(palette.at), found.len()).unwrap_or(0),
            _ => {}
        }
        self.mode = Mode::Finding(palette);
        None
    }
}
