//! Which of a document's lists make up the run, and how they differ.

use std::cmp::Reverse;

use foldhash::HashSet;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::locate::{Group, Likeness};
use crate::read::Options;
use crate::read::batch::Batch;
use crate::read::error::Fault;
use crate::read::fields::{Name, Path, Standing};
use crate::read::json::Object;
use crate::read::layout::Layout;
use crate::read::options::Role;
use crate::run::Place;

pub fn shown(path: &Path) -> String {
    path.to_string().replace(".[]", "[]").trim_end_matches(".*").to_owned()
}

pub fn is_within(inner: &Path, outer: &Path) -> bool {
    inner.overlaps(outer) && inner.keys().len() > outer.keys().len()
}

/// Groups that are as deep as one another and have much the same fields, the likeliest family first.
pub fn families<'a>(mut groups: Vec<Group<'a>>, options: &Options) -> Result<Vec<Vec<Group<'a>>>, Fault> {
    if let Some(wanted) = options.mapped(Role::Rows) {
        let found: Vec<_> = groups.iter().map(|group| shown(&group.path)).take(20).collect();
        let keys = Path::parse(wanted);
        groups.retain(|group| {
            let theirs = Path::parse(&group.path.to_string());
            theirs.overlaps(&keys) && theirs.keys().len() >= keys.keys().len()
        });
        if groups.is_empty() {
            let found = found.join(", ");
            return Err(Fault::NotARun(format!("--map rows={wanted}: no rows stand there. Lists found: {found}")));
        }
    }
    let mut families: Vec<(HashSet<String>, Vec<Group>)> = Vec::new();
    for group in groups {
        let first = group.records.iter().take(4).filter_map(|record| Object::parse(record).ok());
        let keys: HashSet<String> = first.flat_map(|record| record.0).map(|(key, _)| key.into_owned()).collect();
        let is_kin = |(theirs, family): &&mut (HashSet<String>, Vec<Group>)| {
            family[0].path.keys().len() == group.path.keys().len()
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
    let size = |family: &Vec<Group>| family.iter().map(|group| group.records.len()).sum::<usize>();
    let outer: Vec<_> =
        families.iter().map(|all| (all[0].path.clone(), all[0].likeness, size(all))).take(100).collect();
    families.sort_by_cached_key(|family| {
        let Group { path, likeness, .. } = &family[0];
        let size = size(family);
        // Where each item wraps one row, what stands beside the row belongs to it too.
        let is_inner = outer.iter().any(|(other, theirs, items)| {
            (theirs >= likeness && is_within(path, other)) || (*items == size && *path == other.join("*"))
        });
        (*likeness == Likeness::Unlike, is_inner, Reverse(size), Reverse(*likeness), path.keys().len())
    });
    Ok(families)
}

/// Drops, and names, the groups that only repeat rows of another, as a list of failures does. Groups that put
/// the same questions are different models or systems, named by their keys.
pub fn tell_apart(family: &mut Vec<Group>, layout: &dyn Layout) -> Vec<String> {
    if family.iter().all(|group| group.path == family[0].path) {
        return Vec::new();
    }
    // LlamaIndex lists the rows once for each metric.
    let stands = |group: &Group, standing| Standing::of_judge(&shown(&group.path)) == standing;
    let has_judge = family.iter().any(|group| stands(group, Standing::Correctness));
    let is_aside = |group: &mut Group| has_judge && stands(group, Standing::Aside);
    let asides: Vec<String> = family.extract_if(.., is_aside).map(|group| shown(&group.path)).collect();
    let digests = |group: &Group| -> Vec<(u64, u64)> {
        let of_record = |record: &std::borrow::Cow<str>| {
            let mut batch = Batch::default();
            batch.take(record, Place::Whole, layout);
            let digest = |text: &str| xxh3_64(text.as_bytes());
            batch.rows.first().map(|row| (digest(&row.question), digest(row.reply.text().unwrap_or_default())))
        };
        group.records.par_iter().filter_map(of_record).collect()
    };
    let Some(largest) = family.iter().rev().max_by_key(|group| group.records.len()) else { return Vec::new() };
    let (path, size, answers) = (largest.path.clone(), largest.records.len(), HashSet::from_iter(digests(largest)));
    let is_a_copy =
        |group: &mut Group| group.records.len() < size && digests(group).iter().all(|row| answers.contains(row));
    let copies = asides.into_iter().chain(family.extract_if(.., is_a_copy).map(|group| shown(&group.path))).collect();
    let Some(other) = family.iter().find(|group| group.path != path) else { return copies };
    let (questions, theirs): (HashSet<u64>, _) = (answers.iter().map(|row| row.0).collect(), digests(other));
    let differs = path.keys().iter().zip(other.path.keys()).position(|(a, b)| a != b).unwrap_or_default();
    let is_named = [Role::Model, Role::System].iter().any(|&role| family[0].header.get(role) != other.header.get(role));
    if !is_named && 2 * theirs.iter().filter(|row| questions.contains(&row.0)).count() > theirs.len() {
        let is_a_model = path.keys().iter().chain(other.path.keys()).any(|key| Name::of(key).mentions_a_model());
        for Group { path, header, .. } in family {
            let key = path.keys().get(differs).map_or("", String::as_str);
            header.set(if is_a_model { Role::Model } else { Role::System }, "the key above the rows", key);
        }
    }
    copies
}
