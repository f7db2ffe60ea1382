//! Keys: where each applies, and what it asks for.

mod table;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::Action;
use crate::words::{self, later};

/// Where a key applies. Several scopes are active at once, and the first that has a key takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Moving,
    Reviewing,
    Looking,
    Asking,
    Screens,
    Settling,
    Zoomed,
    Figures,
    Fields,
    Comparing,
    Trending,
    Presenting,
    Reading,
    /// The history of an answer with an outdated review.
    Confirming,
    /// Calls that await consent.
    Consenting,
    Experimenting,
    Choosing,
    /// The palette.
    Finding,
    Typing,
    Alarmed,
    Browsing,
    Always,
}

impl Scope {
    /// The scopes that the help lists, with their headings.
    pub const LISTED: [(Self, &str); 13] = [
        (Self::Moving, later!("Moving")),
        (Self::Reviewing, later!("Reviewing")),
        (Self::Looking, later!("Looking closer")),
        (Self::Asking, later!("Asking a model")),
        (Self::Screens, later!("Queues and screens")),
        (Self::Settling, later!("Among disagreements, and in the audit")),
        (Self::Figures, later!("On a page of figures")),
        (Self::Fields, later!("Among the fields")),
        (Self::Comparing, later!("In a comparison")),
        (Self::Trending, later!("In a trend")),
        (Self::Presenting, later!("In the presentation")),
        (Self::Browsing, later!("On every screen")),
        (Self::Always, later!("At any time")),
    ];
}

/// An action with its keys. A rare one has none, and is reached through the palette.
#[derive(Clone, Copy)]
pub struct Binding {
    pub keys: &'static [&'static str],
    pub action: Action,
    /// In English. `None` keeps it out of the help and the palette.
    pub english: Option<&'static str>,
    pub hint: Hint,
}

/// How a binding shows in the row of keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    None,
    /// The lowest ranks are the last to give way on a narrow screen.
    Word {
        english: &'static str,
        rank: u8,
    },
    /// Under the word of the binding before it, as the "k" of "j/k".
    Along,
}

const fn key(keys: &'static [&'static str], action: Action) -> Binding {
    Binding { keys, action, english: None, hint: Hint::None }
}

impl Binding {
    const fn says(self, english: &'static str) -> Self {
        Self { english: Some(english), ..self }
    }

    const fn hint(self, english: &'static str, rank: u8) -> Self {
        Self { hint: Hint::Word { english, rank }, ..self }
    }

    const fn along(self) -> Self {
        Self { hint: Hint::Along, ..self }
    }

    pub fn help(&self) -> Option<&'static str> {
        self.english.map(words::text)
    }

    /// Its first key; empty when it has none.
    pub fn label(&self) -> &'static str {
        self.keys.first().copied().unwrap_or_default()
    }
}

/// The bindings of these scopes, in the order in which they take keys.
pub fn active(scopes: &[Scope]) -> impl Iterator<Item = &'static Binding> {
    scopes.iter().flat_map(|&scope| table::of(scope))
}

pub fn action(scopes: &[Scope], key: KeyEvent) -> Option<Action> {
    named(scopes, &name(key)?)
}

/// What the key with this name does.
pub fn named(scopes: &[Scope], name: &str) -> Option<Action> {
    active(scopes).find(|binding| binding.keys.contains(&name)).map(|binding| binding.action)
}

/// The key for an action, for messages that tell the reader what to press.
pub fn key_for(wanted: Action) -> &'static str {
    let mut all = Scope::LISTED.iter().flat_map(|&(scope, _)| table::of(scope));
    all.find(|binding| binding.action == wanted && !binding.keys.is_empty()).map_or("", Binding::label)
}

/// A key as the table spells it. A key held with Alt has no name, so a terminal's replies cannot pass for keys.
fn name(key: KeyEvent) -> Option<String> {
    let shift = key.modifiers.contains(KeyModifiers::SHIFT);
    let name = match key.code {
        // Windows reports AltGr so, and some keyboards need it for "/" and "?".
        KeyCode::Char(c)
            if c.is_ascii_punctuation() && key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) =>
        {
            return Some(c.to_string());
        }
        _ if key.modifiers.contains(KeyModifiers::ALT) => return None,
        KeyCode::Char(c) if key.modifiers.contains(KeyModifiers::CONTROL) => return Some(format!("ctrl-{c}")),
        KeyCode::Char(' ') => "space",
        KeyCode::Char(c) => return Some(c.to_string()),
        KeyCode::Down if shift => "shift-↓",
        KeyCode::Up if shift => "shift-↑",
        KeyCode::Down => "↓",
        KeyCode::Up => "↑",
        KeyCode::Left => "←",
        KeyCode::Right => "→",
        KeyCode::Tab => "tab",
        KeyCode::BackTab => "shift-tab",
        KeyCode::Enter => "enter",
        KeyCode::Esc => "esc",
        KeyCode::Backspace => "backspace",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        KeyCode::PageDown => "pgdn",
        KeyCode::PageUp => "pgup",
        _ => return None,
    };
    Some(name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::{Scope, active};

    #[test]
    fn no_key_has_two_meanings_on_the_inspectors_own_screen() {
        let scopes = [
            Scope::Moving,
            Scope::Reviewing,
            Scope::Looking,
            Scope::Asking,
            Scope::Screens,
            Scope::Browsing,
            Scope::Always,
        ];
        let keys: Vec<_> = active(&scopes).flat_map(|binding| binding.keys).collect();
        for (n, key) in keys.iter().enumerate() {
            assert!(!keys[..n].contains(key), "{key} is bound twice");
        }
    }

    /// `UPDATE_DOCS=1 cargo test` rewrites the page.
    #[test]
    fn the_page_of_keys_is_the_table() {
        let mut page = "# Keys\n\nIn the inspector, `;` finds any of these by typing, and `?` lists them. A rare action has no key of its own.\nThis page is made from the key table.\n".to_owned();
        for (scope, heading) in Scope::LISTED {
            page += &format!("\n## {heading}\n\n| key | does |\n|---|---|\n");
            for (binding, help) in active(&[scope]).filter_map(|binding| Some((binding, binding.help()?))) {
                let keys = Vec::from_iter(binding.keys.iter().take(2).map(|key| format!("`{key}`")));
                page += &format!("| {} | {help} |\n", keys.join(" or "));
            }
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap().replace('\r', ""), page);
    }
}
