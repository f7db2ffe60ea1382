//! The fields of a file's first records, with a glimpse of their values.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use serde_json::Value;

use super::lexicon::Sense;
use super::name::FieldName;
use crate::read::json::{self, Object};
use crate::read::path::FieldPath;
use crate::read::spell::scalar;

const DEPTH: usize = 4;
/// Nested fields are listed up to this number, and those at the top up to twice that.
const FIELDS: usize = 2_000;
/// One wide object, such as a map by id, must leave room for the fields after it.
const FIELDS_OF_ONE: usize = FIELDS / 4;

#[derive(Clone)]
pub struct Field {
    pub path: FieldPath,
    pub name: FieldName,
    /// The values that say something, each with the number of its record.
    pub values: Vec<(usize, Value)>,
}

impl Field {
    pub fn new(path: FieldPath) -> Self {
        Self { name: FieldName::of(&path.to_string()), path, values: Vec::new() }
    }

    pub fn is_blank(&self) -> bool {
        self.values.is_empty()
    }

    pub fn all(&self, test: impl Fn(&Value) -> bool) -> bool {
        self.values.iter().all(|(_, value)| test(value))
    }

    pub fn any(&self, test: impl Fn(&Value) -> bool) -> bool {
        self.values.iter().any(|(_, value)| test(value))
    }

    /// True of half the values or more, so that a bad one is reported on its own line.
    pub fn mostly(&self, test: impl Fn(&Value) -> bool) -> bool {
        2 * self.values.iter().filter(|(_, value)| test(value)).count() >= self.values.len()
    }

    pub fn at(&self, record: usize) -> Option<&Value> {
        self.values.binary_search_by_key(&record, |value| value.0).ok().map(|at| &self.values[at].1)
    }

    /// Whether the two have the same value wherever both have one.
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.values.iter().all(|(record, value)| other.at(*record).is_none_or(|theirs| theirs == value))
    }

    /// Whether each of its values is the other's too, or one of those that the other lists.
    pub fn is_among(&self, other: &Self) -> bool {
        let has = |theirs: &Value, value: &Value| theirs == value || scalar::list(theirs).contains(value);
        self.values.iter().all(|(record, value)| other.at(*record).is_none_or(|theirs| has(theirs, value)))
    }

    /// Whether records with one value of this field never differ in the other.
    pub fn determines(&self, other: &Self) -> bool {
        let pairs: Vec<_> = self.values.iter().filter_map(|(record, own)| Some((own, other.at(*record)?))).collect();
        pairs.iter().all(|a| pairs.iter().all(|b| a.0 != b.0 || a.1 == b.1))
    }

    fn add(&mut self, record: usize, value: &Value) {
        let is_blank = match value {
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            other => other.is_null(),
        };
        if !is_blank {
            self.values.push((record, glimpse(value)));
        }
    }
}

#[derive(Clone, Default)]
pub struct Profile {
    pub fields: Vec<Field>,
    positions: HashMap<String, usize>,
    records: Vec<String>,
    /// The keys under which the records have their partners.
    pub joined: Vec<String>,
}

impl Profile {
    /// Leaves out what is not a JSON object.
    pub fn of<S: AsRef<str>>(records: impl IntoIterator<Item = S>) -> Self {
        let mut profile = Self::default();
        records.into_iter().for_each(|record| profile.add(record.as_ref()));
        profile
    }

    pub fn add(&mut self, record: &str) {
        let record = json::mended(record);
        if let Ok(object @ Value::Object(_)) = serde_json::from_str(&record) {
            self.walk(&FieldPath::default(), &object);
            self.records.push(record.into_owned());
        }
    }

    fn walk(&mut self, around: &FieldPath, object: &Value) {
        let (room, width) = if around.keys().is_empty() { (2 * FIELDS, usize::MAX) } else { (FIELDS, FIELDS_OF_ONE) };
        let entries = object.as_object().into_iter().flatten().enumerate();
        for (_, (key, value)) in entries.filter(|(at, (key, _))| *at < width || FieldName::of(key).may_have_a_role()) {
            let path = around.join(key);
            let field = match self.positions.entry(path.keys().join("\0")) {
                Entry::Occupied(at) => &mut self.fields[*at.get()],
                Entry::Vacant(_) if self.fields.len() >= room => continue,
                Entry::Vacant(at) => {
                    at.insert(self.fields.len());
                    self.fields.push_mut(Field::new(path.clone()))
                }
            };
            field.add(self.records.len(), value);
            if path.keys().len() < DEPTH {
                self.walk(&path, value);
            }
        }
    }

    pub fn records(&self) -> impl Iterator<Item = Object<'_>> {
        self.records.iter().filter_map(|record| Object::parse(record).ok())
    }

    /// The field at the top of the records with this key.
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.fields.get(*self.positions.get(key)?)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Whether lastro wrote the records, so that only native names mean anything.
    pub fn is_lastros(&self) -> bool {
        self.has_finding_columns() || ["question", "context", "verdicts", "reviews"].iter().all(|key| self.has(key))
    }

    pub fn has_finding_columns(&self) -> bool {
        let has = |key: &str| self.positions.keys().any(|own| own.eq_ignore_ascii_case(key));
        has("finding_id") && has("finding_diagnosis")
    }

    /// The field that a user means by this path, which may start outside the records or lead into a list.
    pub fn resolve(&self, written: &str) -> Option<Field> {
        let spelt = |wanted: &str| {
            let find = |same: fn(&str, &str) -> bool| self.fields.iter().find(|f| same(&f.path.to_string(), wanted));
            find(|a, b| a == b).or_else(|| find(|a, b| a.to_lowercase() == b.to_lowercase())).cloned()
        };
        let probed = |path: FieldPath| {
            let mut field = Field::new(path);
            for (number, record) in self.records().enumerate() {
                let value = field.path.find(&record).and_then(|raw| serde_json::from_str(raw.get()).ok());
                value.into_iter().for_each(|value| field.add(number, &value));
            }
            (!field.is_blank()).then_some(field)
        };
        let leads_here = |path: &FieldPath| path.keys().first().is_some_and(|key| self.has(key));
        let within = || FieldPath::parse(written).endings().enumerate().find(|(_, path)| leads_here(path));
        spelt(written).or_else(|| {
            let (_, path) = within().filter(|(skipped, _)| *skipped == 0 || written.contains('['))?;
            spelt(&path.to_string()).or_else(|| probed(path))
        })
    }

    /// The fields that hold values, and not just other fields.
    pub fn leaves(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_blank() || !field.all(Value::is_object))
    }

    /// Whether its records have an id or a question, by which others could find them.
    pub fn could_be_joined(&self) -> bool {
        self.leaves()
            .any(|field| field.name.senses.any(&[Sense::Id, Sense::Question, Sense::Query]) && field.name.depth <= 1)
    }

    pub fn is_joined(&self, path: &FieldPath) -> bool {
        self.joined.iter().any(|key| path.starts_with(key))
    }

    /// The keys at the top of the records that have a value, or a native name.
    pub fn known_keys(&self) -> Vec<String> {
        let known = self
            .fields
            .iter()
            .filter(|field| field.path.keys().len() == 1 && (!field.is_blank() || field.name.is_native()));
        known.map(|field| field.path.to_string()).collect()
    }

    /// The paths that hold values, for a message.
    pub fn listed(&self) -> String {
        const SHOWN: usize = 60;
        let mut paths: Vec<String> =
            self.leaves().map(|field| field.path.to_string().chars().take(80).collect()).collect();
        if paths.len() > SHOWN {
            let more = paths.split_off(SHOWN).len();
            paths.push(format!("and {more} more"));
        }
        paths.join(", ")
    }
}

/// Enough of a value to tell its kind by.
fn glimpse(value: &Value) -> Value {
    match value {
        Value::String(text) => text[..text.floor_char_boundary(400)].into(),
        Value::Array(items) => items.iter().take(8).map(glimpse).collect(),
        Value::Object(fields) => fields.iter().take(40).map(|(key, value)| (key, glimpse(value))).collect(),
        other => other.clone(),
    }
}
