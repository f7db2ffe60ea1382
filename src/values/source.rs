//! A text that can back values. Each thing that is known of it is worked out when first needed.

use std::cell::OnceCell;

use super::check::{Combination, Dated, Single};
use super::found::Found;
use super::grammar;
use super::index::{Index, Slot};

#[derive(Debug, Default)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    values: OnceCell<Index<Found>>,
    pub calendar: OnceCell<Index<Dated>>,
    pub singles: OnceCell<Vec<Single>>,
    pub combinations: OnceCell<Index<Combination>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// Forgets what was worked out.
    pub fn unread(self) -> Self {
        Self::new(self.text)
    }

    pub fn values(&self) -> &Index<Found> {
        self.values.get_or_init(|| {
            let slots = |found: &Found| {
                [Some(found.meaning), found.also].into_iter().flatten().flat_map(|it| Slot::all_of(&it))
            };
            Index::new(grammar::parse(self.text), |found| slots(found).flatten(), |found| (found.meaning, found.also))
        })
    }

    /// The values that state `sought`. One may come twice.
    pub fn stating(&self, sought: &Found) -> impl Iterator<Item = &Found> {
        let near = sought.readings().flat_map(|reading| self.values().get(|| Slot::stating(reading)));
        near.filter(|found| found.states(sought))
    }

    pub fn spelling(&self, found: &Found) -> &'a str {
        &self.text[found.span()]
    }
}
