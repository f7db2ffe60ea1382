//! Which of a document's lists make up the run.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashSet;
use serde_json::value::RawValue;

use crate::order::Order;
use crate::read::error::Fault;
use crate::read::json::{self, Object};
use crate::read::path::FieldPath;
use crate::read::source::{Kept, Likeness, List};
use crate::read::spell::words::{among, words};

/// Whether a file or a list is called something like "gold" or "questions".
pub fn is_named_as_a_data_set(name: &str) -> bool {
    const NAMES: &str = "gold golds golden dataset questions qa truth reference references gabarito perguntas";
    words(name).iter().any(|word| among(NAMES, word))
}

/// Whether only one of two lists is named as a data set, and its `answer` may then be the other's gold.
pub fn are_of_two_kinds(one: &List, other: &List) -> bool {
    let is_one = |list: &List| is_named_as_a_data_set(&list.path.shown());
    is_one(one) != is_one(other)
}

/// The rows of a document that is only a map from ids to answers, or to objects that hold them.
pub fn by_id(lists: &[List]) -> Option<List> {
    let [whole] = lists else { return None };
    let text = whole.records.texts().next().filter(|_| whole.path.keys().is_empty() && whole.records.count() == 1)?;
    let row = |(id, value): &(Cow<str>, &RawValue)| {
        let (id, fields) = (json::string(id), Object::of(value).map_or(vec![("answer".into(), *value)], |row| row.0));
        json::object([("id", id.as_str())].into_iter().chain(fields.iter().map(|(key, value)| (&**key, value.get()))))
    };
    Some(List::of_rows(FieldPath::default(), Kept::of(Object::parse(&text).ok()?.0.iter().map(row))))
}

/// Lists that are as deep as one another and have much the same fields, the likeliest family first.
pub fn families(mut groups: Vec<List>, rows: Option<&str>) -> Result<Vec<Vec<List>>, Fault> {
    if let Some(wanted) = rows {
        let found: Vec<_> = groups.iter().map(|group| group.path.shown()).take(20).collect();
        let keys = FieldPath::parse(wanted);
        groups.retain(|group| {
            let theirs = FieldPath::parse(&group.path.to_string());
            theirs.overlaps(&keys) && theirs.keys().len() >= keys.keys().len()
        });
        if groups.is_empty() {
            let found = found.join(", ");
            return Err(Fault::NotARun(format!("--map rows={wanted}: no rows stand there. Lists found: {found}")));
        }
    }
    let mut families: Vec<(HashSet<String>, Vec<List>)> = Vec::new();
    for group in groups {
        let first = Vec::from_iter(group.records.texts().take(4));
        let keys: HashSet<String> = first
            .iter()
            .filter_map(|record| Object::parse(record).ok())
            .flat_map(|record| record.0)
            .map(|(key, _)| key.into_owned())
            .collect();
        let is_kin = |(theirs, family): &&mut (HashSet<String>, Vec<List>)| {
            family[0].path.keys().len() == group.path.keys().len()
                && !are_of_two_kinds(&family[0], &group)
                && (family[0].path == group.path
                    || 2 * theirs.intersection(&keys).count() > theirs.len().max(keys.len()))
        };
        match families.iter_mut().take(100).find(is_kin) {
            Some((_, family)) => family.push(group),
            None => families.push((keys, vec![group])),
        }
    }
    let mut families: Vec<_> = families.into_iter().map(|(_, family)| family).collect();
    // A list within a row, such as its search queries, may be longer than the list of rows.
    let size = |family: &Vec<List>| family.iter().map(|group| group.records.count()).sum::<usize>();
    let outer: Vec<_> =
        families.iter().map(|all| (all[0].path.clone(), all[0].likeness, size(all))).take(100).collect();
    families.order_by_cached_key(|family| {
        let List { path, likeness, .. } = &family[0];
        let size = size(family);
        // Where each item wraps one row, what stands beside the row belongs to it too.
        let is_inner = outer.iter().any(|(other, theirs, items)| {
            (theirs >= likeness && path.is_within(other)) || (*items == size && *path == other.join("*"))
        });
        (*likeness == Likeness::Unlike, is_inner, Reverse(size), Reverse(*likeness), path.keys().len())
    });
    Ok(families)
}
