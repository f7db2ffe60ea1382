//! How the lists that make up one run differ.

use foldhash::HashSet;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::reader::Reader;
use crate::read::infer::{FieldName, Header};
use crate::read::options::Choices;
use crate::read::recipe::{Role, Standing};
use crate::read::source::List;

/// Drops, and names, the lists that only repeat rows of another, as a list of failures does. Lists that put the same
/// questions are different models or systems, named by their keys.
pub fn tell_apart(family: &mut Vec<(Header, List)>, reader: &Reader, choices: &Choices) -> Vec<String> {
    if family.iter().all(|(_, list)| list.path == family[0].1.path) {
        return Vec::new();
    }
    // LlamaIndex lists the rows once for each metric.
    let stands = |list: &List, standing| Standing::of_judge(&list.path.shown()) == standing;
    let has_judge = family.iter().any(|(_, list)| stands(list, Standing::Correctness));
    let mut dropped: Vec<_> = family.extract_if(.., |(_, list)| has_judge && stands(list, Standing::Aside)).collect();
    let digests = |list: &List| -> Vec<(u64, u64)> {
        let of_record = |at: usize| {
            let digest = |text: &str| xxh3_64(text.as_bytes());
            let row = reader.first_row(&*list.records, at)?;
            Some((digest(&row.question), digest(row.reply.text().unwrap_or_default())))
        };
        let mut all = Vec::new();
        (0..list.records.count()).into_par_iter().map(of_record).collect_into_vec(&mut all);
        all.into_iter().flatten().collect()
    };
    let Some((_, largest)) = family.iter().rev().max_by_key(|(_, list)| list.records.count()) else {
        return Vec::new();
    };
    let (path, size, answers) = (largest.path.clone(), largest.records.count(), HashSet::from_iter(digests(largest)));
    let is_a_copy = |(_, list): &mut (Header, List)| {
        list.records.count() < size && digests(list).iter().all(|row| answers.contains(row))
    };
    dropped.extend(family.extract_if(.., is_a_copy));
    let dropped = dropped.iter().map(|(_, list)| list.path.shown()).collect();
    let Some((header, other)) = family.iter().find(|(_, list)| list.path != path) else { return dropped };
    let (questions, theirs): (HashSet<u64>, _) = (answers.iter().map(|row| row.0).collect(), digests(other));
    let differs = path.keys().iter().zip(other.path.keys()).position(|(a, b)| a != b).unwrap_or_default();
    let is_named = [Role::Model, Role::System].iter().any(|&role| family[0].0.get(role) != header.get(role));
    let is_a_model = path.keys().iter().chain(other.path.keys()).any(|key| FieldName::of(key).mentions_a_model());
    let role = if is_a_model { Role::Model } else { Role::System };
    if !is_named
        && !choices.is_chosen(role)
        && 2 * theirs.iter().filter(|row| questions.contains(&row.0)).count() > theirs.len()
    {
        for (header, list) in family {
            header.set(role, "the key above the rows", list.path.keys().get(differs).map_or("", String::as_str));
        }
    }
    dropped
}
