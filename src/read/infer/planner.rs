//! The plans for a file's records: saved or guessed, under the user's flags, and extended by fields that turn up late.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::{HashMap, HashSet};

use super::choose::Chooser;
use super::header::Header;
use super::impasse::Impasse;
use super::name::FieldName;
use super::profile::Profile;
use super::variants;
use crate::read::json::Object;
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::recipe::{Judge, Plan, Recipe, Role};
use crate::read::spell::votes::Scale;

/// How many different sets of late fields are looked at.
const LATE_PLANS: usize = 256;

/// A plan for each answer in a record.
pub struct Plans {
    pub each: Vec<Plan>,
    /// The keys that are read whole, or are no part of the record.
    pub read: HashSet<String>,
    pub is_lastros: bool,
}

impl Plans {
    pub fn new(profile: &Profile, header: &Header, choices: &Choices) -> Result<Self, Impasse> {
        let chooser = Chooser::new(profile, choices, header)?;
        let each = match &choices.saved {
            Some(saved) => under_flags(saved, &chooser, profile, variants::plans(chooser.clone()).ok()),
            None => variants::plans(chooser)?,
        };
        let lacks = |role: &Role| {
            each.iter()
                .any(|plan| plan.path(*role).or(plan.path(Role::Error).filter(|_| *role == Role::Answer)).is_none())
        };
        [Role::Question, Role::Answer].into_iter().find(lacks).map_or(Ok(()), |role| Err(Impasse::Missing(role)))?;
        Ok(Self::of(each, profile))
    }

    fn of(each: Vec<Plan>, profile: &Profile) -> Self {
        let top = |path: &FieldPath| if let [key] = path.keys() { Some(key.clone()) } else { None };
        let mut read: HashSet<_> =
            each.iter().flat_map(Plan::paths).filter_map(top).chain(profile.joined.clone()).collect();
        // The finding is worked out anew.
        let has_columns = profile.has_finding_columns();
        let is_finding = |key: &String| key == "finding" || (has_columns && key.to_lowercase().starts_with("finding_"));
        read.extend(profile.fields.iter().filter_map(|field| top(&field.path)).filter(is_finding));
        Self { each, read, is_lastros: profile.is_lastros() }
    }
}

/// The plan for what a framework leaves to its user: these roles, among the fields that the user named.
pub fn users_plan(
    profile: &Profile,
    (header, choices): (&Header, &Choices),
    is_users: &dyn Fn(&FieldPath) -> bool,
    roles: &[Role],
) -> Result<Plan, Impasse> {
    let chooser = Chooser::new(profile, choices, header)?;
    let guessed = chooser.clone().among(is_users, roles);
    let Some(saved) = &choices.saved else { return guessed };
    Ok(under_flags(saved, &chooser, profile, guessed.ok().map(|plan| vec![plan])).swap_remove(0))
}

/// The saved plans, with what `--map` and `--threshold` say laid over them. Guesses count only for new fields.
fn under_flags(saved: &Recipe, flags: &Chooser, profile: &Profile, guessed: Option<Vec<Plan>>) -> Vec<Plan> {
    let (mut plans, mapped, choices) = (saved.plans.clone(), &flags.plan, flags.choices);
    for (at, plan) in plans.iter_mut().enumerate() {
        let is_new = |path: &FieldPath| !saved.fields.contains(&path.keys()[0]) && saved.plans[at].leaves(path);
        guessed.iter().filter_map(|plans| plans.get(at)).for_each(|guess| plan.extend(guess, is_new));
        let is_taken = |path: &FieldPath| mapped.paths().any(|taken| taken == path);
        for slots in [&mut plan.slots, &mut plan.spare] {
            slots.retain(|(role, path)| choices.mapped(*role).is_none() && !is_taken(path));
        }
        plan.slots.extend(mapped.slots.iter().cloned());
        plan.panel.retain(|judge| choices.mapped(Role::Verdict).is_none() && !is_taken(&judge.votes[0]));
        plan.panel.extend(mapped.panel.iter().cloned());
        plan.setting.take_if(|_| choices.mapped(Role::System).is_some());
        for judge in
            plan.panel.iter_mut().filter(|judge| choices.threshold != saved.threshold && judge.scale != Scale::Letters)
        {
            let field = profile.fields.iter().find(|field| field.path == judge.votes[0]);
            judge.scale = field.map_or(judge.scale, |field| Judge::new(field, judge.standing, choices.threshold).scale);
        }
    }
    plans
}

pub struct Planner {
    pub plans: Arc<Plans>,
    /// The keys that had a value when the plans were made, or that were given a role without one.
    known: HashSet<String>,
    profile: Profile,
    header: Header,
    choices: Choices,
    late: Mutex<HashMap<Vec<String>, Arc<Plans>>>,
}

impl Planner {
    pub fn new(plans: Plans, profile: Profile, header: &Header, choices: &Choices) -> Self {
        let (known, header, choices) = (profile.known_keys().into_iter().collect(), header.clone(), choices.clone());
        Self { plans: Arc::new(plans), known, profile, header, choices, late: Mutex::default() }
    }

    /// The plans with the record's late fields, or `None` when it has none that matter.
    ///
    /// A late field only fills what the known ones leave empty, so every row is read by the same recipe.
    pub fn extended(&self, record: &Object) -> Option<Arc<Plans>> {
        let late = record.0.iter().filter(|(key, value)| !self.known.contains(&**key) && value.get() != "null");
        let late: Vec<String> = late.map(|(key, _)| key.to_string()).collect();
        if late.is_empty() {
            return None;
        }
        let mut cache = self.late.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plans) = cache.get(&late) {
            return Some(plans.clone());
        }
        if cache.len() == LATE_PLANS || !late.iter().any(|key| FieldName::of(key).may_have_a_role()) {
            return None;
        }
        // A record that has none of the known answers is of another layout, and the known fields would mislead.
        let is_answered = |plan: &Plan| plan.path(Role::Answer).is_none_or(|path| path.find(record).is_some());
        let mut profile =
            if self.plans.each.iter().any(is_answered) { self.profile.clone() } else { Profile::default() };
        profile.add(&record.to_json());
        let guessed = Chooser::new(&profile, &self.choices, &self.header).and_then(variants::plans);
        let mut each = self.plans.each.clone();
        for ((plan, guess), known) in each.iter_mut().zip(guessed.iter().flatten()).zip(&self.plans.each) {
            plan.extend(guess, |path| late.contains(&path.keys()[0]) && known.leaves(path));
        }
        Some(cache.entry(late).or_insert(Arc::new(Plans::of(each, &self.profile))).clone())
    }
}
