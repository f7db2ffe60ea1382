//! The plans for a file's records: made from the first ones, and made again for one with fields that they lacked.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use crate::read::Options;
use crate::read::batch::Batch;
use crate::read::fields::{self, Chooser, Doubt, Header, Name, Plan, Profile};
use crate::read::json::Object;
use crate::read::options::Role;

/// How many different sets of late fields get a plan of their own.
const LATE_PLANS: usize = 256;

/// A plan for each answer in a record.
pub struct Plans {
    pub each: Vec<Plan>,
    /// The keys that had a value when the plans were made, or that were given a role without one.
    known: HashSet<String>,
    /// The keys whose whole value is read.
    pub read: HashSet<String>,
    pub is_lastros: bool,
}

impl Plans {
    pub fn new(profile: &Profile, header: &Header, options: &Options) -> Result<Self, Doubt> {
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

pub struct Planner {
    pub plans: Arc<Plans>,
    profile: Profile,
    header: Header,
    options: Options,
    late: Mutex<HashMap<Vec<String>, Arc<Plans>>>,
}

impl Planner {
    pub fn new(plans: Plans, profile: Profile, header: &Header, options: &Options) -> Self {
        let (header, options) = (header.clone(), options.clone());
        Self { plans: Arc::new(plans), profile, header, options, late: Mutex::default() }
    }

    /// `None` when the first plans will do.
    pub fn replan(&self, record: &Object, batch: &mut Batch) -> Option<Arc<Plans>> {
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
        profile.add(&record.to_json());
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
}
