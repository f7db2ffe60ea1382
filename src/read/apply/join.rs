//! Gives each record its partner from other records, as one more field.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use crate::read::infer::keys::{key_at, key_text, value_at};
use crate::read::json::{self, Object};
use crate::read::recipe::{Join, Key};
use crate::read::spell::scalar;

pub struct Joiner {
    pub join: Join,
    records: Arc<Vec<String>>,
    index: HashMap<Vec<String>, usize>,
}

impl Joiner {
    pub fn new(join: Join, records: Arc<Vec<String>>) -> Self {
        let theirs = match &join.key {
            Key::Fields(pairs) => pairs.iter().map(|pair| &pair.1).collect(),
            Key::Each(_, id) => vec![id],
            Key::Position => Vec::new(),
        };
        let keyed =
            |(at, record): (usize, &String)| Some((key_at(theirs.iter().copied(), &Object::parse(record).ok()?)?, at));
        let index = records.iter().enumerate().rev().filter_map(keyed).collect();
        Self { join, records, index }
    }

    /// The record with its partner, or `None` if it has none. `position` counts from 0.
    fn merge(&self, record: &str, position: usize) -> Option<String> {
        let record = json::mended(record);
        let fields = Object::parse(&record).ok()?;
        let found = |key: Vec<String>| Some(self.records[*self.index.get(&key)?].as_str());
        let partner: Cow<str> = match &self.join.key {
            Key::Fields(pairs) => found(key_at(pairs.iter().map(|pair| &pair.0), &fields)?)?.into(),
            Key::Position => self.records.get(position)?.into(),
            // A block that lacks some of its documents would be blamed for what those had.
            Key::Each(own, _) => {
                let ids = value_at(own, &fields)?;
                let all = scalar::list(&ids).iter().map(|id| found(vec![key_text(id)?]));
                format!("[{}]", all.collect::<Option<Vec<_>>>()?.join(",")).into()
            }
        };
        let own = fields.0.iter().map(|(key, value)| (&**key, value.get()));
        Some(json::object(own.chain([(self.join.under.as_str(), &*partner)])))
    }
}

/// The record with each partner that it has. `missed` is told of each joiner that found none.
pub fn merge_all<'a>(
    joiners: &[Joiner],
    record: Cow<'a, str>,
    position: usize,
    missed: &mut dyn FnMut(usize),
) -> Cow<'a, str> {
    joiners.iter().enumerate().fold(record, |record, (at, joiner)| {
        joiner.merge(&record, position).map(Cow::Owned).unwrap_or_else(|| {
            missed(at);
            record
        })
    })
}
