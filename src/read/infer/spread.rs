//! Records that hold a list of answers, or of whole questions.

use serde_json::Value;

use super::header::Header;
use super::name::FieldName;
use super::planner::Plans;
use super::profile::Profile;
use crate::read::json::{self, Object};
use crate::read::options::Choices;
use crate::read::recipe::Role;
use crate::read::source::sample;

fn is_list_of_objects(value: &Value) -> bool {
    value[0].is_object() && value[0].get("role").is_none()
}

/// Whether what was taken for the answer is a list of answers, each with fields of its own.
pub fn answers_are_objects(plans: &Plans, profile: &Profile) -> bool {
    let field = plans.each[0].path(Role::Answer).and_then(|path| profile.get(&path.to_string()));
    field.is_some_and(|field| !field.name.is_native() && field.any(is_list_of_objects))
}

/// The record once for each item of its list `key`, with the item's fields in place of the list.
pub fn each_item<'a>(record: &Object<'a>, key: &str) -> Option<Vec<Object<'a>>> {
    let with = |item| {
        let item = Object::of(item).unwrap_or_default();
        let shared = record.0.iter().filter(|(name, _)| name != key && !item.has(name)).cloned();
        Object(shared.chain(item.0.iter().cloned()).collect())
    };
    Some(json::items(record.get(key)?)?.into_iter().map(with).collect())
}

/// The fields that hold lists of objects.
pub fn lists(profile: &Profile) -> impl Iterator<Item = String> {
    let lists = profile.fields.iter().filter(|field| field.path.keys().len() == 1 && field.any(is_list_of_objects));
    lists.filter(|field| !profile.is_joined(&field.path)).map(|field| field.path.to_string()).take(20)
}

pub fn profile_of_items(profile: &Profile, key: &str) -> Profile {
    let items = profile.records().filter_map(|record| each_item(&record, key)).flatten();
    let mut spread = Profile::of(sample(items.map(|item| item.to_json())));
    spread.joined.clone_from(&profile.joined);
    spread
}

/// The key of the list whose items make rows, with the profile and the plans of those rows.
pub fn find(profile: &Profile, header: &Header, choices: &Choices) -> Option<(Profile, Option<String>, Plans)> {
    lists(profile).filter(|key| !FieldName::of(key).suggests(Role::Context)).find_map(|key| {
        let spread = profile_of_items(profile, &key);
        let plans = Plans::new(&spread, header, choices).ok()?;
        // Items that add neither a question nor an answer would only repeat the record.
        let is_an_items =
            |role| plans.each[0].path(role).is_some_and(|path| !profile.has(&path.keys()[0]) || path.starts_with(&key));
        (is_an_items(Role::Answer) || is_an_items(Role::Question)).then_some((spread, Some(key), plans))
    })
}
