//! Where the rows stand in a JSON document.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::columns;
use super::records::{Hints, Likeness, Settings};
use crate::read::json::{self, Object};
use crate::read::path::Path;

/// An object with more fields than this is a map of rows.
const SETTINGS: usize = 200;
/// A value larger than this holds results, and not settings.
pub const SETTINGS_SIZE: usize = 64 << 10;
const DEPTH: usize = 8;
/// A list is judged by this many of its first objects.
pub const LOOKED_AT: usize = 8;

/// Records that stand together, in one list or one object.
pub struct Group<'a> {
    /// With `[]` for each list on the way.
    pub path: Path,
    pub around: Option<Arc<Settings>>,
    pub records: Vec<Cow<'a, str>>,
    pub keys: Vec<String>,
    pub likeness: Likeness,
}

pub fn settings(object: &Object, path: &Path, outer: Option<&Arc<Settings>>) -> Arc<Settings> {
    // Inspect's "eval" may be large, with the ids of its data set.
    let is_small = |key: &str, value: &str| !value.starts_with('[') && (value.len() < SETTINGS_SIZE || key == "eval");
    let fields = object
        .0
        .iter()
        .take(SETTINGS)
        .map(|(key, value)| (key, value.get()))
        .filter(|(key, value)| is_small(key, value));
    Arc::new(Settings { path: path.clone(), fields: json::object(fields), outer: outer.cloned() })
}

pub fn likeness_of_item(item: &Object, hints: &dyn Hints) -> Likeness {
    hints.likeness(item, 2)
}

pub struct Locator<'a, 'o> {
    hints: &'o dyn Hints,
    pub groups: Vec<Group<'a>>,
}

impl<'a, 'o> Locator<'a, 'o> {
    pub fn new(hints: &'o dyn Hints) -> Self {
        Self { hints, groups: Vec::new() }
    }

    pub fn visit(&mut self, value: &'a RawValue, path: &Path, around: Option<&Arc<Settings>>) {
        if path.keys().len() > DEPTH {
            return;
        }
        if let Some(items) = json::items(value) {
            self.list(items, path, around);
        } else if let Some(object) = Object::of(value) {
            self.object(&object, path, around);
        }
    }

    pub fn list(&mut self, items: Vec<&'a RawValue>, path: &Path, around: Option<&Arc<Settings>>) {
        let first: Vec<_> = items.iter().filter_map(|item| Object::of(item)).take(LOOKED_AT).collect();
        let likeness = first.iter().map(|object| likeness_of_item(object, self.hints)).max();
        let (path, before) = (path.join("[]"), self.groups.len());
        if likeness != Some(Likeness::Row) {
            for (at, item) in items.iter().enumerate() {
                self.visit(item, &path, around);
                if at == LOOKED_AT && self.groups[before..].iter().all(|group| group.likeness == Likeness::Unlike) {
                    break;
                }
            }
        }
        if let Some(likeness) = likeness {
            let records = items.into_iter().map(|item| item.get().into()).collect();
            self.groups.push(Group { path, around: around.cloned(), records, keys: Vec::new(), likeness });
        }
    }

    pub fn object(&mut self, object: &Object<'a>, path: &Path, around: Option<&Arc<Settings>>) {
        let around = Some(settings(object, path, around));
        let mut group =
            Group { path: path.join("*"), around, records: Vec::new(), keys: Vec::new(), likeness: Likeness::Row };
        if let Some(rows) = columns::rows(object, self.hints) {
            group.records = rows.into_iter().map(Cow::Owned).collect();
        } else {
            for (key, value) in &object.0 {
                match Object::of(value).filter(|_| path.keys().len() < DEPTH) {
                    Some(row) if self.hints.likeness(&row, 0) == Likeness::Row => {
                        group.records.push(value.get().into());
                        group.keys.push(key.to_string());
                    }
                    Some(inner) => self.object(&inner, &path.join(key), group.around.as_ref()),
                    None => self.visit(value, &path.join(key), group.around.as_ref()),
                }
            }
        }
        if !group.records.is_empty() {
            self.groups.push(group);
        }
    }
}
