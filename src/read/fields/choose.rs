//! Gives the fields their roles, or says why it cannot.

use serde_json::Value;

use super::judges::{self, Panelist};
use super::lexicon::{Sense, Senses};
use super::profile::Field;
use super::{Doubt, Path, Plan, Profile, Standing, rules};
use crate::read::Options;
use crate::read::options::Role;

/// Roles for which a wrong guess would misstate the run, so that a tie is put to the user.
const WEIGHTY: &[Role] = &[Role::Question, Role::Answer, Role::Gold, Role::Context];
/// Words that make a field another form of the answer, and perhaps no rival to it.
const FORMS: &[&str] =
    &["final", "short", "long", "extracted", "parsed", "normalized", "clean", "cleaned", "draft", "first"];
/// Words that make an answer the data set's: `locomo_answer`.
const DATA_SETS: &[&str] = &["dataset", "benchmark", "locomo", "longmemeval", "lme", "hotpotqa"];
/// The other roles, in the order in which they pick.
const LESSER: &[Role] = &[
    Role::HasAnswer,
    Role::HasAnswerReason,
    Role::JudgeError,
    Role::Error,
    Role::Judge,
    Role::Model,
    Role::System,
    Role::Case,
    Role::Repetition,
    Role::Tags,
    Role::AskedAt,
    Role::Settled,
    Role::Answerable,
    Role::Unanswerable,
    Role::History,
    Role::Reviews,
];

#[derive(Clone)]
pub struct Chooser<'a> {
    /// The fields to choose among.
    pub(super) fields: Vec<Field>,
    pub(super) plan: Plan,
    /// Roles that are settled, perhaps as having no field.
    closed: Vec<Role>,
    options: &'a Options,
}

impl<'a> Chooser<'a> {
    /// Starts from what `--map` says. `elsewhere` tells whether a path that the records lack is in the file's header.
    pub fn new(profile: &Profile, options: &'a Options, elsewhere: impl Fn(&str) -> bool) -> Result<Self, Doubt> {
        let is_lastros = profile.is_lastros();
        let fields = profile.fields.iter().filter(|field| !is_lastros || field.name.native.is_some()).cloned();
        let mut chooser = Self { fields: fields.collect(), plan: Plan::default(), closed: Vec::new(), options };
        let mut reasons = Vec::new();
        for map in options.maps.iter().filter(|map| map.role != Role::Rows) {
            chooser.closed.push(map.role);
            match (profile.resolve(&map.path), map.role) {
                _ if map.path.is_empty() => {}
                (Some(field), Role::Verdict) => {
                    chooser.plan.panel.push(Panelist::new(&field, Standing::Correctness, options.threshold));
                }
                (Some(field), Role::Reason) => reasons.push(field.path),
                (Some(field), role) => chooser.plan.slots.push((role, field.path)),
                (None, Role::Model | Role::System | Role::Judge) if elsewhere(&map.path) => {}
                (None, role) => return Err(Doubt::NoSuchField(role, map.path.clone())),
            }
        }
        chooser.plan.slots.extend(reasons.into_iter().map(|path| (Role::Reason, path)));
        Ok(chooser)
    }

    /// For a format that names most fields itself: finds these roles among the fields that the user named.
    pub fn among(mut self, is_users: impl Fn(&Path) -> bool, roles: &[Role]) -> Result<Plan, Doubt> {
        self.fields.retain(|field| is_users(&field.path));
        for &role in roles {
            self.pick(role)?;
        }
        if roles.contains(&Role::Gold) {
            self.bare_answer_as_gold();
        }
        Ok(self.plan)
    }

    /// Finds every role.
    pub(super) fn all(mut self) -> Result<Plan, Doubt> {
        self.pick(Role::Question)?;
        self.plan.path(Role::Question).ok_or(Doubt::Missing(Role::Question))?;
        self.pick(Role::Gold)?;
        self.set_a_gold_called_answer_apart()?;
        self.pick(Role::Answer)?;
        self.bare_answer_as_gold();
        self.pick(Role::Context)?;
        LESSER.iter().try_for_each(|&role| self.pick(role))?;
        // A native file whose first calls all failed has no answer yet.
        let failed = self.plan.path(Role::Error).filter(|_| self.plan.is_native());
        self.plan.path(Role::Answer).or(failed).ok_or(Doubt::Missing(Role::Answer))?;
        let mut panel = std::mem::take(&mut self.plan.panel);
        let free: Vec<_> = self.free().collect();
        if !self.closed.contains(&Role::Verdict) {
            panel = judges::panel(&free, self.options.threshold);
            // A person's rating reviews a judge's verdict. With no judge beside it, it is the verdict.
            panel.sort_by_key(|judge| (judge.standing >= Standing::Overlap, judge.is_human));
        }
        if !self.closed.contains(&Role::Reason) {
            judges::attach(&mut panel, &free);
        }
        self.plan.panel = panel;
        self.pick(Role::Reasoning)?;
        Ok(self.plan)
    }

    fn free(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| self.plan.paths().all(|taken| !taken.overlaps(&field.path)))
    }

    fn field_of(&self, role: Role) -> Option<&Field> {
        let path = self.plan.path(role)?;
        self.fields.iter().find(|field| field.path == *path)
    }

    /// The free fields that fit the role, best first.
    pub(super) fn candidates(&self, role: Role) -> Vec<(i32, &Field)> {
        if self.closed.contains(&role) {
            return Vec::new();
        }
        let fitting = self.free().filter(|field| role != Role::Case || self.names_the_case(field));
        let mut found: Vec<_> = fitting.filter_map(|field| Some((rules::fit(role, field)?, field))).collect();
        found.sort_by_key(|(fit, _)| -fit);
        found
    }

    pub(super) fn assign(&mut self, role: Role, paths: impl IntoIterator<Item = Path>) {
        self.plan.slots.extend(paths.into_iter().map(|path| (role, path)));
        self.closed.push(role);
    }

    fn pick(&mut self, role: Role) -> Result<(), Doubt> {
        let mut found = self.candidates(role);
        let Some(&(best, first)) = found.first() else { return Ok(()) };
        let is_a_speakers = |field: &Field| field.name.senses.any(&[Sense::Speaker]);
        let has_words = found.iter().any(|(_, field)| field.any(super::scalar::is_wording));
        found.retain(|&(fit, field)| match role {
            Role::Tags => field.name.native.is_some() || !has_words || field.any(super::scalar::is_wording),
            Role::Context if is_a_speakers(first) => is_a_speakers(field),
            _ if WEIGHTY.contains(&role) => fit == best,
            _ => field.path == first.path,
        });
        let is_a_part = |field: &Field| field.is_blank() || is_a_speakers(field) || field.all(Value::is_array);
        let adds_up = role == Role::Tags || (role == Role::Context && found.iter().all(|(_, field)| is_a_part(field)));
        if role == Role::Context {
            found.retain(|(_, field)| field.path == first.path || field.values != first.values || field.is_blank());
        }
        let paths = found.iter().map(|(_, field)| field.path.clone()).collect();
        if !adds_up && found.iter().any(|(_, field)| !field.agrees_with(first)) {
            return Err(Doubt::Tied(role, paths));
        }
        self.assign(role, paths);
        Ok(())
    }

    fn bare_answer(&self) -> Option<&Field> {
        let is_bare = |field: &&Field| {
            let is_a_data_sets = field.name.senses == Senses::of(&[Sense::Answer]) && field.name.has_word(DATA_SETS);
            (field.name.is_only(&[Sense::Answer]) || is_a_data_sets)
                && !field.name.around.any(&[Sense::Output, Sense::Response, Sense::Predicted, Sense::Judge])
                && (field.is_blank() || !field.all(|value| value.is_object() || value[0].is_object()))
        };
        self.free().filter(is_bare).min_by_key(|field| !field.all(Value::is_array))
    }

    /// Data sets call the gold "answer", and harnesses add the model's beside it under another name.
    fn set_a_gold_called_answer_apart(&mut self) -> Result<(), Doubt> {
        let Some(bare) = self.bare_answer() else { return Ok(()) };
        let looks_native = self.fields.iter().any(|field| matches!(field.name.native, Some("verdict" | "verdicts")));
        let mut rivals = self.candidates(Role::Answer);
        // LangChain calls the model's answer "result".
        let is_a_result = |field: &Field| {
            field.name.is_only(&[Sense::Result]) && !field.is_blank() && field.all(Value::is_string) && !looks_native
        };
        rivals.retain(|(fit, field)| (*fit >= 50 || is_a_result(field)) && field.path != bare.path);
        let Some(&(_, rival)) = rivals.first() else { return Ok(()) };
        let path = bare.path.clone();
        let is_another_form = rival.name.has_word(FORMS);
        let is_sure = rival.name.senses.any(&[Sense::Predicted])
            || !(is_another_form || (rival.name.has_unknown_word && looks_native));
        match self.field_of(Role::Gold) {
            Some(gold) if bare.is_among(gold) && is_sure && !rival.agrees_with(gold) => {
                self.fields.retain(|field| field.path != path);
            }
            None if self.closed.contains(&Role::Gold) => {}
            None if is_sure => self.assign(Role::Gold, [path]),
            None if !looks_native && !rival.agrees_with(bare) => {
                return Err(Doubt::Tied(Role::Answer, vec![path, rival.path.clone()]));
            }
            _ => {}
        }
        Ok(())
    }

    fn bare_answer_as_gold(&mut self) {
        if let Some(bare) = self.bare_answer().filter(|_| !self.closed.contains(&Role::Gold)) {
            self.assign(Role::Gold, [bare.path.clone()]);
        }
    }

    /// Whether the field names the question, and neither the conversation that holds many nor just the row.
    fn names_the_case(&self, id: &Field) -> bool {
        let Some(question) = self.field_of(Role::Question).filter(|_| id.name.native.is_none()) else { return true };
        let is_a_serial = |id: &Value| {
            super::scalar::number(id).is_some() || id.as_str().is_some_and(|id| id.len() >= 32 && !id.contains('_'))
        };
        let may_be_the_rows = id.name.is_only(&[Sense::Id]) && !id.name.has_word(&["qid"]);
        id.determines(question) && !(may_be_the_rows && (id.any(is_a_serial) || !question.determines(id)))
    }
}
