//! The ways that a record's fields are arranged, and which of them a file uses.

mod deepeval;
mod extra;
mod general;
mod inspect;
mod niadra;
mod planner;
mod promptfoo;
mod promptfoo_table;
mod ragas;
mod repeats;
mod spread;

use std::path::Path;

pub use general::is_header;

use super::Options;
use super::batch::{BadRecord, Batch};
use super::error::Fault;
use super::fields::{self, Chooser, Doubt, Header, Plan, Profile};
use super::json::Object;
use super::options::Role;
use crate::run::{FieldRead, Row};

/// One way of arranging a run's fields.
pub trait Layout: Send + Sync {
    /// The layout's name, which the container's name follows: "native". The general one has none.
    fn name(&self) -> &str;

    fn fields(&self) -> Vec<FieldRead>;

    /// Adds the rows of one record, which is the text of a JSON value. Records are read in any order.
    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord>;

    /// Sees the rows once more, in the file's order.
    fn finish(&self, _rows: &mut [Row]) {}

    /// A problem with the file as a whole that does not stop it from opening.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// Where the records come from.
pub struct Origin<'a> {
    pub path: Option<&'a Path>,
    /// A layout may add to it.
    pub header: Header,
    /// Whether the records are a table's rows, where an empty text and a missing one look alike.
    pub is_table: bool,
}

/// Whether the object is a record of a format with a structure of its own.
pub fn is_a_frameworks(record: &Object) -> bool {
    [inspect::claims, promptfoo::claims, deepeval::claims].iter().any(|claims| claims(record))
}

/// Chooses the layout of a file from its first records.
pub fn detect(sample: &[impl AsRef<str>], origin: &mut Origin, options: &Options) -> Result<Box<dyn Layout>, Fault> {
    let profile = Profile::of(sample);
    let claimed = |claims: fn(&Object) -> bool| !profile.is_lastros() && profile.records().take(8).any(|r| claims(&r));
    if claimed(inspect::claims) {
        inspect::Inspect::open(&profile, origin, options)
    } else if claimed(promptfoo::claims) {
        promptfoo::Promptfoo::open(&profile, origin, options)
    } else if origin.is_table && claimed(promptfoo_table::claims) {
        promptfoo_table::PromptfooTable::open(&profile, origin, options)
    } else if claimed(deepeval::claims) {
        deepeval::DeepEval::open(&profile, origin, options)
    } else if claimed(niadra::claims) {
        niadra::Niadra::open(&profile, origin, options)
    } else {
        general::General::open(profile, origin, options)
    }
}

/// The layout of records that are known to be Inspect's.
pub fn inspect(sample: &[String], origin: &mut Origin, options: &Options) -> Result<Box<dyn Layout>, Fault> {
    inspect::Inspect::open(&Profile::of(sample), origin, options)
}

/// The plan for what a framework leaves to its user: the roles among the fields that the user named, and `--map`.
fn users_plan(
    profile: &Profile,
    (origin, options): (&Origin, &Options),
    is_users: impl Fn(&fields::Path) -> bool,
    roles: &[Role],
) -> Result<Plan, Fault> {
    let plan = Chooser::new(profile, options, |path| origin.header.has(path)).and_then(|c| c.among(is_users, roles));
    plan.map_err(|doubt| refusal(&doubt, profile))
}

/// A file that lacks a field may be no run at all. One with two for a role surely is.
fn refusal(doubt: &Doubt, profile: &Profile) -> Fault {
    match doubt {
        Doubt::Tied(..) => Fault::broken(doubt.explain(profile)),
        _ => Fault::NotARun(doubt.explain(profile)),
    }
}

/// The plan's fields, and a framework's own for the roles that the plan leaves.
fn described(plan: &Plan, own: &[(&str, &str)]) -> Vec<FieldRead> {
    let planned = plan.fields();
    let own = own.iter().filter(|(role, _)| planned.iter().all(|field| field.read_as != *role));
    let own: Vec<_> = own.map(|&(role, field)| FieldRead { read_as: role.into(), field: field.into() }).collect();
    own.into_iter().chain(planned).collect()
}

/// Lays the plan's fields and the header over a row that a framework's layout has made, and adds the row.
fn complete(mut row: Row, record: &Object, plan: &Plan, batch: &mut Batch) -> Result<(), BadRecord> {
    if let Some(reply) = plan.fill(record, &mut row, batch)?.reply() {
        row.reply = reply;
    }
    // A framework writes one result into logs of several formats, often side by side.
    row.has_copied_verdicts = true;
    batch.add(row);
    Ok(())
}
