//! What the containers are told of names, so that they can find a header or a list of rows.

use std::borrow::Cow;
use std::cell::RefCell;

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::name::FieldName;
use crate::read::json::Object;
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::recipe::Role;
use crate::read::source::{Hints, Likeness};

pub struct Names {
    /// The fields that the user or a saved recipe gave the question and the answer.
    settled: [Option<String>; 2],
    /// Whether a format with a structure of its own claims the object.
    is_claimed: fn(&Object) -> bool,
    by_key: RefCell<HashMap<String, Likeness>>,
}

impl Names {
    pub fn new(choices: &Choices, is_claimed: fn(&Object) -> bool) -> Self {
        let saved =
            |role| choices.saved.as_ref().filter(|_| choices.is_chosen(role))?.field(role).map(FieldPath::to_string);
        let settled =
            [Role::Question, Role::Answer].map(|role| choices.mapped(role).map(str::to_owned).or_else(|| saved(role)));
        Self { settled, is_claimed, by_key: RefCell::default() }
    }
}

impl Hints for Names {
    fn likeness(&self, object: &Object, levels: usize) -> Likeness {
        let mapped = self.settled[0].as_deref().map(FieldPath::parse);
        if (self.is_claimed)(object)
            || mapped.is_some_and(|path| path.endings().any(|path| path.find(object).is_some()))
        {
            return Likeness::Row;
        }
        let of_field = |(key, value): &(Cow<str>, &RawValue)| {
            let by_key = *self.by_key.borrow_mut().entry(key.to_string()).or_insert_with(|| match FieldName::of(key) {
                name if name.is_plainly_a_question() => Likeness::Row,
                name if name.suggests(Role::Question) => Likeness::Maybe,
                _ => Likeness::Unlike,
            });
            match value.get().as_bytes().first() {
                Some(b'"') => by_key,
                Some(b'{') if levels > 0 => {
                    Object::of(value).map_or(Likeness::Unlike, |inner| self.likeness(&inner, levels - 1)).max(by_key)
                }
                .min(Likeness::Maybe),
                Some(b'[') => by_key.min(Likeness::Maybe),
                _ => Likeness::Unlike,
            }
        };
        object.0.iter().map(of_field).max().unwrap_or(Likeness::Unlike)
    }

    fn is_question(&self, key: &str) -> bool {
        FieldName::of(key).is_plainly_a_question()
    }

    fn heading(&self, cells: &[String]) -> (bool, usize) {
        let short = cells.iter().take(200).filter(|cell| cell.len() <= 60);
        let names: Vec<_> = short.map(|cell| (cell.len(), FieldName::of(cell))).collect();
        let has = |(role, settled): (Role, &Option<String>)| match settled {
            Some(path) => cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case(path)),
            None => names.iter().any(|(_, name)| name.suggests(role)),
        };
        let known = names.iter().filter(|(length, name)| *length <= 30 && name.has_known_word()).count();
        ([Role::Question, Role::Answer].into_iter().zip(&self.settled).all(has), known)
    }
}
