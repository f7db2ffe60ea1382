//! What the presets share.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use serde_json::Value;

use crate::read::apply::{BadRecord, Batch, Origin};
use crate::read::error::Fault;
use crate::read::infer::{self, Profile};
use crate::read::json::Object;
use crate::read::path::FieldPath;
use crate::read::recipe::{Plan, Role};
use crate::run::{Context, Place, Row, Verdict};

/// The name of the judge whose verdict is a test's own.
pub const OVERALL: &str = "success";

pub type Placed<T> = (Place, T);

pub fn passed(pass: bool) -> Verdict {
    if pass { Verdict::Right } else { Verdict::Wrong }
}

/// The plan for what a framework leaves to its user: the roles among the fields that the user named, and `--map`.
pub fn users_plan(
    profile: &Profile,
    origin: &Origin,
    is_users: &dyn Fn(&FieldPath) -> bool,
    roles: &[Role],
) -> Result<Plan, Fault> {
    infer::users_plan(profile, (&origin.header, origin.choices), is_users, roles)
        .map_err(|impasse| impasse.fault(profile))
}

/// With no field named like a question, takes the one that has no role, if there is only one.
pub fn ask_the_only_one_left(plan: &mut Plan, profile: &Profile, is_eligible: &dyn Fn(&FieldPath) -> bool) {
    let paths = profile.fields.iter().map(|field| &field.path);
    let left: Vec<_> = paths.filter(|path| is_eligible(path) && plan.leaves(path)).collect();
    if let ([only], None) = (&left[..], plan.path(Role::Question)) {
        plan.slots.push((Role::Question, (*only).clone()));
    }
}

pub fn own(fields: &[(&'static str, &str)]) -> Vec<(&'static str, String)> {
    fields.iter().map(|&(role, field)| (role, field.to_owned())).collect()
}

/// Lays the plan's fields over a row that a preset has made.
pub fn overlay(mut row: Row, record: &Object, plan: &Plan, batch: &mut Batch) -> Result<Row, BadRecord> {
    if let Some(reply) = plan.fill(record, &mut row, batch)?.reply() {
        row.reply = reply;
    }
    // A framework writes one result into logs of several formats, often side by side.
    row.has_copied_verdicts = true;
    Ok(row)
}

/// The items with one key together, in the order of their first. One without a key is left out.
pub fn grouped<T>(items: Vec<Placed<T>>, key: &dyn Fn(&T) -> Option<String>) -> Vec<Placed<Vec<T>>> {
    let (mut groups, mut positions) = (Vec::<Placed<Vec<T>>>::new(), HashMap::default());
    for (place, item) in items {
        let Some(key) = key(&item) else { continue };
        let at = *positions.entry(key).or_insert(groups.len());
        if at == groups.len() {
            groups.push((place, Vec::new()));
        }
        groups[at].1.push(item);
    }
    groups
}

/// An object of those fields that have something to say.
pub fn record(fields: Vec<(&str, Value)>) -> Value {
    let says =
        |(_, value): &(&str, Value)| !value.is_null() && value.as_object().is_none_or(|fields| !fields.is_empty());
    fields.into_iter().filter(says).collect()
}

/// Repetition numbers for formats that repeat a test without counting.
#[derive(Default)]
pub struct Repeats(Mutex<HashMap<u64, u32>>);

impl Repeats {
    pub fn number(&self, rows: &mut [Row]) {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for row in rows.iter_mut().filter(|row| row.repetition.is_none()) {
            let test = (&row.case, &row.question, &row.model, row.context.as_ref().map(Context::text));
            let count = counts.entry(FixedState::default().hash_one(test)).or_default();
            *count += 1;
            row.repetition = Some(*count);
        }
    }
}
