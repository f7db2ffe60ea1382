//! Where the rows stand in a JSON document.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::records::{Hints, Likeness, Settings};
use crate::read::json::{self, Object};
use crate::read::path::FieldPath;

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
    pub path: FieldPath,
    pub around: Option<Arc<Settings>>,
    pub records: Vec<Cow<'a, str>>,
    pub keys: Vec<String>,
    pub likeness: Likeness,
}

pub fn settings(object: &Object, path: &FieldPath, outer: Option<&Arc<Settings>>) -> Arc<Settings> {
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

    fn visit(&mut self, value: &'a RawValue, path: &FieldPath, around: Option<&Arc<Settings>>) {
        if path.keys().len() > DEPTH {
            return;
        }
        if let Some(items) = json::items(value) {
            self.list(items, path, around);
        } else if let Some(object) = Object::of(value) {
            self.object(&object, path, around);
        }
    }

    pub fn list(&mut self, items: Vec<&'a RawValue>, path: &FieldPath, around: Option<&Arc<Settings>>) {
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

    pub fn object(&mut self, object: &Object<'a>, path: &FieldPath, around: Option<&Arc<Settings>>) {
        let around = Some(settings(object, path, around));
        let mut group =
            Group { path: path.join("*"), around, records: Vec::new(), keys: Vec::new(), likeness: Likeness::Row };
        if let Some(rows) = table_rows(object, self.hints) {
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

/// The rows of a table that is stored by column, as pandas, MLflow and Weights & Biases do.
fn table_rows(table: &Object, hints: &dyn Hints) -> Option<Vec<String>> {
    split(table).or_else(|| by_column(table, hints))
}

/// `{"columns": ["question", …], "data": [["When?", …], …]}`
fn split(table: &Object) -> Option<Vec<String>> {
    let names: Vec<String> = serde_json::from_str(table.get("columns")?.get()).ok()?;
    let row = |row| Some(json::object(names.iter().zip(json::items(row)?.into_iter().map(RawValue::get))));
    json::items(table.get("data")?)?.into_iter().map(row).collect()
}

/// `{"question": ["When?", …], …}` or `{"question": {"0": "When?", …}, …}`
fn by_column(table: &Object, hints: &dyn Hints) -> Option<Vec<String>> {
    let is_question = |key: &str| key == "user_input" || hints.is_question(key);
    let questions = cells(table.0.iter().find(|(key, _)| is_question(key))?.1)?;
    if questions.is_empty() || !questions.iter().all(|(_, cell)| cell.get().starts_with('"')) {
        return None;
    }
    let columns = table.0.iter().filter_map(|(name, column)| Some((name, HashMap::from_iter(cells(column)?))));
    let columns: Vec<_> = columns.filter(|(_, cells)| cells.len() == questions.len()).collect();
    let row = |index| json::object(columns.iter().filter_map(|(name, cells)| Some((name, cells.get(index)?.get()))));
    (columns.len() > 1).then(|| questions.iter().map(|(index, _)| row(index)).collect())
}

fn cells(column: &RawValue) -> Option<Vec<(Cow<'_, str>, &RawValue)>> {
    match json::items(column) {
        Some(items) => Some(items.into_iter().enumerate().map(|(at, item)| (at.to_string().into(), item)).collect()),
        None => Some(Object::of(column)?.0).filter(|cells| cells.iter().all(|(key, _)| key.parse::<u64>().is_ok())),
    }
}
