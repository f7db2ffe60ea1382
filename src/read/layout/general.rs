//! Any layout whose fields say what they are: the native one, RAGAS, and each benchmark's own.

use std::borrow::Cow;

use foldhash::HashSet;
use serde_json::value::RawValue;

use super::planner::{Planner, Plans};
use super::{Layout, Origin, extra, ragas, refusal, spread};
use crate::read::Options;
use crate::read::batch::{BadRecord, Batch};
use crate::read::error::Fault;
use crate::read::fields::{Name, Plan, Profile};
use crate::read::json::Object;
use crate::read::options::Role;
use crate::run::{FieldRead, Reply, Row};

/// What a line about the whole run is called, or has as its type.
const HEADERS: &[&str] = &["meta", "_meta", "metadata", "header", "config", "summary", "run", "manifest"];
/// What a spreadsheet's last row is called.
const TOTALS: &[&str] = &["total", "totals", "sum", "average", "mean", "soma", "suma", "média", "media", "promedio"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Native,
    Ragas,
    Other,
}

pub struct General {
    kind: Kind,
    planner: Planner,
    /// The field whose items each make a row, together with the rest of the record.
    spread: Option<String>,
    is_table: bool,
}

/// Whether the record speaks of the whole run, as the first or last line of some files does.
pub fn is_header(record: &Object) -> bool {
    let is_about_the_run = |(key, value): &(Cow<str>, &RawValue)| match &**key {
        "type" | "_type" | "kind" | "record_type" => HEADERS.contains(&value.get().trim_matches('"')),
        key => HEADERS.contains(&key) && (record.0.len() <= 2 || value.get() == "true"),
    };
    record.0.iter().any(is_about_the_run) && !record.0.iter().any(|(key, _)| Name::of(key).is_plainly_a_question())
}

impl General {
    pub fn open(profile: Profile, origin: &mut Origin, options: &Options) -> Result<Box<dyn Layout>, Fault> {
        let (profile, spread, plans) = match Plans::new(&profile, &origin.header, options) {
            Ok(plans) if !spread::answers_are_objects(&plans, &profile) => (profile, None, plans),
            whole => match (spread::find(&profile, &origin.header, options), whole) {
                (Some(spread), _) => spread,
                (None, Ok(plans)) => (profile, None, plans),
                (None, Err(doubt)) => return Err(refusal(&doubt, &profile)),
            },
        };
        let kind = if plans.each.iter().all(Plan::is_native) && spread.is_none() {
            Kind::Native
        } else if ragas::claims(&profile, origin) {
            ragas::name_the_model(origin);
            Kind::Ragas
        } else {
            Kind::Other
        };
        let planner = Planner::new(plans, profile, &origin.header, options);
        Ok(Box::new(Self { kind, planner, spread, is_table: origin.is_table }))
    }

    fn rows(&self, record: &Object, batch: &mut Batch) -> Result<(), BadRecord> {
        let late = self.planner.replan(record, batch);
        let plans = late.as_deref().unwrap_or(&self.planner.plans);
        let extra = extra::of(record, |key| !plans.read.contains(key), plans.each.iter().flat_map(Plan::paths))?;
        let before = batch.rows.len();
        for plan in &plans.each {
            let mut row = Row::new(String::new(), Reply::Text(String::new()));
            let mut found = plan.fill(record, &mut row, batch)?;
            if !(found.question || plans.is_lastros && self.is_table) {
                return if is_header(record) { Ok(()) } else { Err(lacks(plan, Role::Question)) };
            }
            row.reply = match found.reply() {
                Some(reply) => reply,
                None if !found.answer_field || (plans.each.len() > 1 && row.verdicts.is_empty()) => continue,
                None if !found.question && row.verdicts.is_empty() => return Err(lacks(plan, Role::Question)),
                None if is_a_total(&row) => return Err(BadRecord("this is a row of totals; remove it".to_owned())),
                None if self.is_table || !row.verdicts.is_empty() => Reply::Text(String::new()),
                None => Reply::Error("no answer was stored".to_owned()),
            };
            row.has_copied_verdicts = plans.is_lastros || self.kind == Kind::Ragas;
            row.extra.clone_from(&extra);
            batch.add(row);
        }
        if batch.rows.len() == before { Err(lacks(&plans.each[0], Role::Answer)) } else { Ok(()) }
    }
}

fn lacks(plan: &Plan, role: Role) -> BadRecord {
    let field = plan.path(role).map_or_else(|| role.to_string(), ToString::to_string);
    let instead = if role == Role::Answer { ", and no \"error\" in its place" } else { "" };
    BadRecord(format!("the row has no \"{field}\"{instead}; add it or remove the row"))
}

fn is_a_total(row: &Row) -> bool {
    TOTALS.contains(&row.question.trim_end_matches(':').to_lowercase().as_str())
}

impl Layout for General {
    fn name(&self) -> &str {
        match self.kind {
            Kind::Native => "native",
            Kind::Ragas => "RAGAS",
            Kind::Other => "",
        }
    }

    fn fields(&self) -> Vec<FieldRead> {
        let rows = self.spread.iter().map(|key| FieldRead { read_as: "rows".into(), field: format!("{key}[]") });
        let mut seen = HashSet::default();
        let planned = self.planner.plans.each.iter().flat_map(Plan::fields);
        rows.chain(planned).filter(|read| seen.insert((read.read_as.clone(), read.field.clone()))).collect()
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        batch.with_fields(record, |record, batch| {
            match self.spread.as_ref().and_then(|key| spread::each_item(record, key)) {
                Some(items) => items.iter().try_for_each(|item| self.rows(item, batch)),
                None => self.rows(record, batch),
            }
        })
    }

    fn warning(&self) -> Option<String> {
        self.planner.plans.each.iter().find_map(Plan::warning)
    }
}
