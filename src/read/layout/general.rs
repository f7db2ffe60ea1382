//! Any layout whose fields say what they are: the native one, RAGAS, and each benchmark's own.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::{Layout, Origin, extra, refusal};
use crate::read::Options;
use crate::read::batch::{BadRecord, Batch};
use crate::read::error::Fault;
use crate::read::fields::{self, Chooser, Doubt, Header, Name, Plan, Profile};
use crate::read::json::{self, Object};
use crate::read::options::Role;
use crate::run::{FieldRead, Reply, Row};

/// How many different sets of late fields get a plan of their own.
const LATE_PLANS: usize = 256;
/// What a line about the whole run is called, or has as its type.
const HEADERS: &[&str] = &["meta", "_meta", "metadata", "header", "config", "summary", "run", "manifest"];

pub struct General {
    name: &'static str,
    plans: Arc<Plans>,
    /// The field whose items each make a row, together with the rest of the record.
    spread: Option<String>,
    is_table: bool,
    /// What it takes to plan again, for a record with fields that the first ones lacked.
    profile: Profile,
    header: Header,
    options: Options,
    late: Mutex<HashMap<Vec<String>, Arc<Plans>>>,
}

/// A plan for each answer in a record.
struct Plans {
    each: Vec<Plan>,
    /// The keys that had a value when the plans were made, or that were given a role without one.
    known: HashSet<String>,
    /// The keys whose whole value is read.
    read: HashSet<String>,
    is_lastros: bool,
}

impl Plans {
    fn new(profile: &Profile, header: &Header, options: &Options) -> Result<Self, Doubt> {
        let each = fields::plans(Chooser::new(profile, options, |path| header.has(path))?)?;
        let top = |path: &fields::Path| if let [key] = path.keys() { Some(key.clone()) } else { None };
        let mut read: HashSet<_> = each.iter().flat_map(Plan::paths).filter_map(top).collect();
        let is_lastros = profile.is_lastros();
        // The finding is worked out anew.
        let has_columns = profile.has_finding_columns();
        let is_finding = |key: &String| key == "finding" || (has_columns && key.to_lowercase().starts_with("finding_"));
        read.extend(profile.fields.iter().filter_map(|field| top(&field.path)).filter(is_finding));
        let is_known = |field: &&fields::Field| !field.is_blank() || field.name.is_native();
        let known = profile.fields.iter().filter(is_known).filter_map(|field| top(&field.path)).collect();
        Ok(Self { each, known, read, is_lastros })
    }
}

/// Whether the record speaks of the whole run, as the first or last line of some files does.
pub fn is_header(record: &Object) -> bool {
    let is_about_the_run = |(key, value): &(Cow<str>, &serde_json::value::RawValue)| match &**key {
        "type" | "_type" | "kind" | "record_type" => HEADERS.contains(&value.get().trim_matches('"')),
        key => HEADERS.contains(&key) && (record.0.len() <= 2 || value.get() == "true"),
    };
    record.0.iter().any(is_about_the_run) && !record.0.iter().any(|(key, _)| Name::of(key).is_plainly_a_question())
}

impl General {
    pub fn open(profile: Profile, origin: &mut Origin, options: &Options) -> Result<Box<dyn Layout>, Fault> {
        let (profile, spread, plans) = match Plans::new(&profile, &origin.header, options) {
            Ok(plans) if !answers_are_objects(&plans, &profile) => (profile, None, plans),
            whole => match (spread(&profile, &origin.header, options), whole) {
                (Some(spread), _) => spread,
                (None, Ok(plans)) => (profile, None, plans),
                (None, Err(doubt)) => return Err(refusal(&doubt, &profile)),
            },
        };
        let is_native = plans.each.iter().all(Plan::is_native) && spread.is_none();
        let has = |keys: &[&str]| {
            keys.iter().all(|key| profile.fields.iter().any(|field| field.path.to_string().eq_ignore_ascii_case(key)))
        };
        let folder = origin.path.and_then(|path| Some(path.canonicalize().ok()?.parent()?.file_name()?.to_owned()));
        let is_ragas = !is_native
            && (has(&["user_input", "response"])
                || has(&["question", "contexts", "answer", "ground_truth"])
                || (origin.is_table && folder.is_some_and(|folder| folder == "experiments")));
        if let Some(path) =
            origin.path.filter(|path| is_ragas && path.is_file() && origin.header.get(Role::Model).is_none())
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = name.trim_end_matches(".gz");
            origin.header.set(Role::Model, "the file's name", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        }
        Ok(Box::new(Self {
            name: if is_ragas {
                "RAGAS"
            } else if is_native {
                "native"
            } else {
                ""
            },
            plans: Arc::new(plans),
            spread,
            is_table: origin.is_table,
            profile,
            header: origin.header.clone(),
            options: options.clone(),
            late: Mutex::default(),
        }))
    }

    fn plans_for(&self, record: &Object, batch: &mut Batch) -> Option<Arc<Plans>> {
        let late = record.0.iter().filter(|(key, value)| !self.plans.known.contains(&**key) && value.get() != "null");
        let late: Vec<String> = late.map(|(key, _)| key.to_string()).collect();
        if late.is_empty() {
            return None;
        }
        let mut cache = self.late.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plans) = cache.get(&late) {
            return Some(plans.clone());
        }
        if cache.len() == LATE_PLANS || !late.iter().any(|key| Name::of(key).may_have_a_role()) {
            return None;
        }
        let mut profile = self.profile.clone();
        profile.add(&json::object(record.0.iter().map(|(key, value)| (key, value.get()))));
        let is_answered = |plan: &Plan| plan.path(Role::Answer).is_some_and(|path| path.find(record).is_some());
        // A late field may fill a vacant role, and must not take one from a field that this record has too.
        let keeps_roles = |new: &Plans| {
            let keeps = |(old, new): (&Plan, &Plan)| old.is_kept_by(new) || !is_answered(old);
            self.plans.each.iter().zip(&new.each).all(keeps)
        };
        let plans = Plans::new(&profile, &self.header, &self.options).ok().filter(keeps_roles);
        let plans = plans.map_or_else(|| self.plans.clone(), Arc::new);
        batch.late_fields.extend(plans.each.iter().flat_map(Plan::fields));
        Some(cache.entry(late).or_insert(plans).clone())
    }

    fn rows(&self, record: &Object, batch: &mut Batch) -> Result<(), BadRecord> {
        let late = self.plans_for(record, batch);
        let plans = late.as_deref().unwrap_or(&self.plans);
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
                None if self.is_table || !row.verdicts.is_empty() => Reply::Text(String::new()),
                None => Reply::Error("no answer was stored".to_owned()),
            };
            row.has_copied_verdicts = plans.is_lastros || self.name == "RAGAS";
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

fn is_list_of_objects(value: &Value) -> bool {
    value[0].is_object() && value[0].get("role").is_none()
}

fn answers_are_objects(plans: &Plans, profile: &Profile) -> bool {
    let field = plans.each[0].path(Role::Answer).and_then(|path| profile.get(&path.to_string()));
    field.is_some_and(|field| !field.name.is_native() && field.any(is_list_of_objects))
}

/// The record once for each item of its list `key`, with the item's fields in place of the list.
fn each_item<'a>(record: &Object<'a>, key: &str) -> Option<Vec<Object<'a>>> {
    let with = |item| {
        let item = Object::of(item).unwrap_or_default();
        let shared = record.0.iter().filter(|(name, _)| name != key && !item.has(name)).cloned();
        Object(shared.chain(item.0.iter().cloned()).collect())
    };
    Some(json::items(record.get(key)?)?.into_iter().map(with).collect())
}

/// For records that hold a list of answers, or of whole questions.
fn spread(profile: &Profile, header: &Header, options: &Options) -> Option<(Profile, Option<String>, Plans)> {
    let lists = profile.fields.iter().filter(|field| field.path.keys().len() == 1 && field.any(is_list_of_objects));
    lists.take(20).find_map(|list| {
        let key = list.path.to_string();
        let items = profile.records().filter_map(|record| each_item(&record, &key)).flatten().take(200);
        let mut size = 0;
        let texts = items.map(|item| json::object(item.0.iter().map(|(key, value)| (key, value.get()))));
        let spread = Profile::of(texts.take_while(|text| {
            size += text.len();
            size - text.len() < 1 << 20
        }));
        let plans = Plans::new(&spread, header, options).ok()?;
        Some((spread, Some(key), plans))
    })
}

impl Layout for General {
    fn name(&self) -> &str {
        self.name
    }

    fn fields(&self) -> Vec<FieldRead> {
        let rows = self.spread.iter().map(|key| FieldRead { read_as: "rows".into(), field: format!("{key}[]") });
        let mut seen = HashSet::default();
        let planned = self.plans.each.iter().flat_map(Plan::fields);
        rows.chain(planned).filter(|read| seen.insert((read.read_as.clone(), read.field.clone()))).collect()
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let record = Object::parse(record)?;
        match self.spread.as_ref().and_then(|key| each_item(&record, key)) {
            Some(items) => items.iter().try_for_each(|item| self.rows(item, batch)),
            None => self.rows(&record, batch),
        }
    }

    fn warning(&self) -> Option<String> {
        self.plans.each.iter().find_map(Plan::warning)
    }
}
