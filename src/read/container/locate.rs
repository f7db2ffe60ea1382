//! Where the rows stand in a JSON document.

use std::borrow::Cow;

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::columns;
use crate::read::fields::{Header, Name, Path};
use crate::read::json::{self, Object};
use crate::read::options::Role;
use crate::read::{Options, layout};

const DEPTH: usize = 8;
/// A list is judged by this many of its first objects.
const LOOKED_AT: usize = 8;

/// Records that stand together, in one list or one object.
pub struct Group<'a> {
    /// With `[]` for each list on the way.
    pub path: Path,
    pub header: Header,
    pub records: Vec<Cow<'a, str>>,
    pub likeness: Likeness,
}

/// How much an object looks like a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// It has an "input" or a "prompt", or a question within an object.
    Maybe,
    Row,
}

pub struct Locator<'a, 'o> {
    options: &'o Options,
    pub groups: Vec<Group<'a>>,
    by_key: HashMap<String, Likeness>,
}

impl<'a, 'o> Locator<'a, 'o> {
    pub fn new(options: &'o Options) -> Self {
        Self { options, groups: Vec::new(), by_key: HashMap::default() }
    }

    pub fn visit(&mut self, value: &'a RawValue, path: &Path, header: &Header) {
        if path.keys().len() > DEPTH {
            return;
        }
        if let Some(items) = json::items(value) {
            self.list(items, path, header);
        } else if let Some(object) = Object::of(value) {
            self.object(&object, path, header);
        }
    }

    pub fn list(&mut self, items: Vec<&'a RawValue>, path: &Path, header: &Header) {
        let first: Vec<_> = items.iter().filter_map(|item| Object::of(item)).take(LOOKED_AT).collect();
        let likeness = first.iter().map(|object| self.likeness(object, 2)).max();
        let (path, before) = (path.join("[]"), self.groups.len());
        if likeness != Some(Likeness::Row) {
            for (at, item) in items.iter().enumerate() {
                self.visit(item, &path, header);
                if at == LOOKED_AT && self.groups[before..].iter().all(|group| group.likeness == Likeness::Unlike) {
                    break;
                }
            }
        }
        if let Some(likeness) = likeness {
            let records = items.into_iter().map(|item| item.get().into()).collect();
            self.groups.push(Group { path, header: header.clone(), records, likeness });
        }
    }

    pub fn object(&mut self, object: &Object<'a>, path: &Path, header: &Header) {
        let header = header.and(object, path, self.options);
        let mut group = Group { path: path.join("*"), header, records: Vec::new(), likeness: Likeness::Row };
        if let Some(rows) = columns::rows(object) {
            group.records = rows.into_iter().map(Cow::Owned).collect();
        } else {
            for (key, value) in &object.0 {
                match Object::of(value).filter(|_| path.keys().len() < DEPTH) {
                    Some(row) if self.likeness(&row, 0) == Likeness::Row => group.records.push(value.get().into()),
                    Some(inner) => self.object(&inner, &path.join(key), &group.header),
                    None => self.visit(value, &path.join(key), &group.header),
                }
            }
        }
        if !group.records.is_empty() {
            self.groups.push(group);
        }
    }

    fn likeness(&mut self, object: &Object, levels: usize) -> Likeness {
        let mapped = self.options.mapped(Role::Question).map(Path::parse);
        if layout::is_a_frameworks(object)
            || mapped.is_some_and(|path| path.endings().any(|path| path.find(object).is_some()))
        {
            return Likeness::Row;
        }
        let of_field = |(key, value): &(Cow<str>, &RawValue)| {
            let by_key = *self.by_key.entry(key.to_string()).or_insert_with(|| match Name::of(key) {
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
}
