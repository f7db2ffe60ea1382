//! Records that hold a list of answers, or of whole questions.

use serde_json::Value;

use super::planner::Plans;
use crate::read::Options;
use crate::read::container::sample;
use crate::read::fields::{Header, Profile};
use crate::read::json::{self, Object};
use crate::read::options::Role;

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

/// The key of the list whose items make rows, with the profile and the plans of those rows.
pub fn find(profile: &Profile, header: &Header, options: &Options) -> Option<(Profile, Option<String>, Plans)> {
    let lists = profile.fields.iter().filter(|field| field.path.keys().len() == 1 && field.any(is_list_of_objects));
    lists.take(20).find_map(|list| {
        let key = list.path.to_string();
        let items = profile.records().filter_map(|record| each_item(&record, &key)).flatten();
        let spread = Profile::of(sample(items.map(|item| item.to_json())));
        let plans = Plans::new(&spread, header, options).ok()?;
        Some((spread, Some(key), plans))
    })
}
