//! Where a field stands within a record.

use std::borrow::Cow;
use std::fmt;

use serde_json::value::{RawValue, to_raw_value};

use super::json::{self, Object};

/// Keys from the record inwards. At a list, a number picks one item and a key picks from every item.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FieldPath(Vec<String>);

impl FieldPath {
    /// Reads a path as people write it: `a.b`, `a[0].b` or `a[].b`.
    pub fn parse(text: &str) -> Self {
        Self(text.split(['.', '[', ']']).filter(|key| !["", "$", "*"].contains(key)).map(str::to_owned).collect())
    }

    pub fn keys(&self) -> &[String] {
        &self.0
    }

    pub fn join(&self, key: &str) -> Self {
        Self(self.0.iter().cloned().chain([key.to_owned()]).collect())
    }

    /// The path, then each shorter one that it ends with.
    pub fn endings(&self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).map(|skipped| Self(self.0[skipped..].to_vec()))
    }

    /// Whether one of the two holds the other, or they are the same.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }

    /// The path of a list, as `--map rows` takes it.
    pub fn shown(&self) -> String {
        self.to_string().replace(".[]", "[]").trim_end_matches(".*").to_owned()
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        self.overlaps(outer) && self.0.len() > outer.0.len()
    }

    pub fn starts_with(&self, key: &str) -> bool {
        self.0.first().is_some_and(|first| first == key)
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.0.split_last().map(|split| split.1) == other.0.split_last().map(|split| split.1)
    }

    pub fn find<'a>(&self, record: &Object<'a>) -> Option<Cow<'a, RawValue>> {
        let (first, rest) = self.0.split_first()?;
        descend(record.get(first)?, rest)
    }
}

fn descend<'a>(value: &'a RawValue, keys: &[String]) -> Option<Cow<'a, RawValue>> {
    let Some((key, rest)) = keys.split_first() else { return Some(Cow::Borrowed(value)) };
    let Some(items) = json::items(value) else { return descend(Object::of(value)?.get(key)?, rest) };
    if let Ok(position) = key.parse::<usize>() {
        return descend(items.get(position)?, rest);
    }
    let picked: Vec<_> = items.iter().filter_map(|item| descend(Object::of(item)?.get(key)?, rest)).collect();
    to_raw_value(&picked).ok().filter(|_| items.is_empty() || !picked.is_empty()).map(Cow::Owned)
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
