//! By which fields a row finds its partner among other records.

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::lexicon::Sense;
use super::name::FieldName;
use super::profile::{Field, Profile};
use super::rules;
use crate::order::Order;
use crate::read::json::Object;
use crate::read::path::FieldPath;
use crate::read::recipe::{Key, Role, Standing};
use crate::read::spell::scalar;

/// How many fields of each side are tried as the key.
const KEYS_TRIED: usize = 6;

/// Whose idea a join is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Warrant {
    /// The user's, so that a few partners are enough.
    Asked,
    Guessed,
}

/// A value as keys compare it: 7 is "7", and a question is the same in any spacing and letter case.
pub fn key_text(value: &Value) -> Option<String> {
    let text = match value {
        Value::Array(_) => scalar::question(value)?.0,
        Value::Object(_) | Value::Bool(_) => return None,
        // pandas writes the ids of a column with gaps as 7.0. As a text, "7.0" may be another id than "7".
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        other => scalar::said(other)?,
    };
    let text = text.trim();
    let is_a_question = text.contains(' ');
    Some(if is_a_question {
        text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    } else {
        text.to_owned()
    })
}

pub fn value_at(path: &FieldPath, record: &Object) -> Option<Value> {
    serde_json::from_str(path.find(record)?.get()).ok()
}

pub fn key_at<'p>(paths: impl Iterator<Item = &'p FieldPath>, record: &Object) -> Option<Vec<String>> {
    paths.map(|path| key_text(&value_at(path, record)?)).collect()
}

fn is_an_id(field: &Field) -> bool {
    let name = &field.name;
    let is_named_so = name.senses.any(&[Sense::Id])
        || name.native == Some("case")
        || name.is_only(&[Sense::Case])
        || name.has_word(&["idx", "index"]);
    is_named_so
        && !field.is_blank()
        && field.all(|value| value.is_number() || value.as_str().is_some_and(|text| text.len() <= 200))
}

/// Those that name the case come first.
fn ids(profile: &Profile) -> Vec<&Field> {
    let mut ids: Vec<&Field> = profile.fields.iter().filter(|field| is_an_id(field)).collect();
    ids.order_by_key(|field| {
        (profile.is_joined(&field.path), -rules::fit_of_name(Role::Case, &field.name).unwrap_or(0))
    });
    ids.truncate(KEYS_TRIED);
    ids
}

fn question(profile: &Profile) -> Option<&Field> {
    let fits = profile.fields.iter().filter_map(|field| Some((rules::fit(Role::Question, field)?, field)));
    fits.rev().max_by_key(|(fit, _)| *fit).map(|(_, field)| field)
}

fn last_key(field: &Field) -> String {
    field.path.keys().last().map(|key| key.to_lowercase()).unwrap_or_default()
}

/// The key by which most of the sampled rows find exactly one of `records`, whose own sample is `theirs`.
pub fn find(own: &Profile, theirs: &Profile, records: &[Object], warrant: Warrant) -> Option<Key> {
    let questions = question(own).zip(question(theirs));
    let (own_ids, their_ids) = (ids(own), ids(theirs));
    let pairs = || own_ids.iter().flat_map(|&ours| their_ids.iter().map(move |&other| (ours, other)));
    let names_a_case = |field: &Field| field.name.suggests(Role::Case);
    // Small numbers meet by chance, so ids of different names must both be a case's.
    let is_likely = |(ours, other): &(&Field, &Field)| {
        (names_a_case(ours) && names_a_case(other)) || ours.all(|value| scalar::number(value).is_none())
    };
    let alike = || pairs().filter(|(ours, other)| last_key(ours) == last_key(other));
    // Each table of a database numbers its own rows as `id`, so a field that points at the other's comes before that.
    let is_bare = |field: &Field| field.name.is_only(&[Sense::Id]);
    let points = |(ours, other): &(&Field, &Field)| {
        (is_bare(other) && ours.name.senses.any(&[Sense::Question, Sense::Query]))
            || (is_bare(ours) && other.name.senses.any(&[Sense::Answer, Sense::Response, Sense::Predicted]))
    };
    let named = alike().filter(|(ours, _)| !is_bare(ours)).chain(pairs().filter(points));
    let candidates = named.chain(alike()).chain(pairs().filter(is_likely)).chain(questions);
    let shared = |role: Role| {
        let field = |profile: &'_ Profile| {
            profile
                .fields
                .iter()
                .find(|field| !field.is_blank() && rules::fit(role, field).is_some())
                .map(|field| field.path.clone())
        };
        field(own).zip(field(theirs))
    };
    // Verdicts for several models, or repetitions, need those in the key too.
    let mut further: Vec<_> = [Role::Model, Role::System, Role::Repetition].into_iter().filter_map(shared).collect();
    // A verdict that quotes its answer is of no other.
    let judges =
        theirs.fields.iter().any(|field| Standing::of_field(field).is_some_and(|it| it <= Standing::Correctness));
    further.extend(
        shared(Role::Answer)
            .filter(|(_, other)| judges && !FieldName::of(&other.to_string()).is_only(&[Sense::Answer])),
    );
    let (rows, mut best) = (own.records().collect::<Vec<_>>(), None::<(usize, Vec<(FieldPath, FieldPath)>)>);
    for (ours, other) in candidates {
        let paths = |(ours, other): (&Field, &Field)| (ours.path.clone(), other.path.clone());
        // Questions may be numbered anew in each conversation.
        let within = alike().filter(|(scope, _)| scope.path != ours.path).map(|scope| Some(paths(scope)));
        let is_by_question = questions.is_some_and(|(_, asked)| asked.path == other.path);
        let keyed = [None].into_iter().chain(within).find_map(|scope| {
            let key = Vec::from_iter([paths((ours, other))].into_iter().chain(further.iter().cloned()).chain(scope));
            Some((unique(records, &key, is_by_question)?, key))
        });
        let Some((index, key)) = keyed else { continue };
        let asks_the_same = |row: &Object, partner: &Object| {
            let text = |field: &Field, record| key_at([&field.path].into_iter(), record);
            questions.is_none_or(|(ours, other)| {
                text(ours, row)
                    .zip(text(other, partner))
                    .is_none_or(|(a, b)| a[0].contains(&b[0]) || b[0].contains(&a[0]))
            })
        };
        let finds = |row: &&Object| {
            key_at(key.iter().map(|pair| &pair.0), row)
                .and_then(|key| index.get(&key))
                .is_some_and(|&at| asks_the_same(row, &records[at]))
        };
        let found = rows.iter().filter(finds).count();
        if best.as_ref().is_none_or(|(most, _)| found > *most) {
            best = Some((found, key));
        }
        if found == rows.len() {
            break;
        }
    }
    let is_enough = |found: usize| found > 0 && (warrant == Warrant::Asked || 2 * found >= rows.len());
    best.filter(|(found, _)| is_enough(*found))
        .map(|(_, key)| Key::Fields(key))
        .or_else(|| each(own, &their_ids, records))
}

/// Each key with its record, unless two different records share one. A question may be listed twice.
fn unique(
    records: &[Object],
    key: &[(FieldPath, FieldPath)],
    is_by_question: bool,
) -> Option<HashMap<Vec<String>, usize>> {
    let (mut index, mut repeats) = (HashMap::default(), 0);
    for (at, record) in records.iter().enumerate() {
        let Some(own) = key_at(key.iter().map(|pair| &pair.1), record) else { continue };
        let first = *index.entry(own).or_insert(at);
        repeats += usize::from(first != at && records[first].to_json() != record.to_json());
    }
    (repeats == 0 || (is_by_question && 10 * repeats <= records.len())).then_some(index)
}

/// A list of ids, or of objects with one, that all stand for these records.
fn each(own: &Profile, their_ids: &[&Field], records: &[Object]) -> Option<Key> {
    let is_of_the_block = |field: &&Field| {
        let senses = field.name.senses;
        senses.any(&[Sense::Context, Sense::Memory, Sense::Retrieved])
            && !senses.any(&[Sense::Gold, Sense::Evidence, Sense::About])
            && !field.name.has_word(&["relevant"])
    };
    let lists =
        own.fields.iter().filter(|field| !field.is_blank() && field.all(Value::is_array)).filter(is_of_the_block);
    let mut lists: Vec<_> = lists.collect();
    lists.order_by_key(|list| !list.name.senses.any(&[Sense::Retrieved]));
    their_ids.iter().find_map(|id| {
        let known: HashSet<_> = records.iter().filter_map(|record| key_at([&id.path].into_iter(), record)).collect();
        lists.iter().find_map(|list| {
            let first = &list.values[0].1[0];
            let inner = first.as_object().and_then(|fields| {
                fields.keys().find(|key| key_text(&first[key]).is_some_and(|id| known.contains(&vec![id])))
            });
            let items = || {
                list.values
                    .iter()
                    .flat_map(|(_, items)| scalar::list(items))
                    .map(|item| inner.map_or(item, |key| &item[key]))
            };
            let found = items().filter(|item| key_text(item).is_some_and(|id| known.contains(&vec![id]))).count();
            (2 * found > items().count())
                .then(|| Key::Each(inner.map_or(list.path.clone(), |key| list.path.join(key)), id.path.clone()))
        })
    })
}
