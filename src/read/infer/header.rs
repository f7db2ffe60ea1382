//! What a file says once for all of its rows: the model, the system and the judge.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::lexicon::{Sense, Senses};
use super::name::FieldName;
use super::rules;
use crate::read::json::Object;
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::recipe::Role;
use crate::read::source::{SETTINGS_SIZE, Settings};
use crate::run::{FieldRead, Name};

const ROLES: [Role; 3] = [Role::Model, Role::System, Role::Judge];
/// In a header, these name the model.
const ANSWERERS: &[&str] = &["answerer", "reader", "generator", "responder"];

#[derive(Clone, Default)]
pub struct Header {
    /// Each role that was found, with its fit, its field and its value.
    found: Vec<(Role, i32, String, Name)>,
    /// Every value that is named like a model or a system.
    pub names: Vec<Name>,
}

impl Header {
    pub fn of(settings: Option<&Settings>, choices: &Choices) -> Self {
        let Some(Settings { path, fields, outer }) = settings else { return Self::default() };
        Self::of(outer.as_deref(), choices).and(&Object::parse(fields).unwrap_or_default(), path, choices)
    }

    /// This header, with what the fields of an object nearer to the rows say.
    pub fn and(&self, object: &Object, path: &FieldPath, choices: &Choices) -> Self {
        let mut nearer = Self { names: self.names.clone(), ..Self::default() };
        object.0.iter().for_each(|(key, value)| nearer.visit(path, &FieldPath::default().join(key), value, choices));
        if choices.in_header(Role::Model).is_none() && choices.in_header(Role::Judge).is_none() {
            nearer.see_through_a_judges_report(object);
        }
        let kept: Vec<_> = self.found.iter().filter(|old| nearer.get(old.0).is_none()).cloned().collect();
        nearer.found.extend(kept);
        nearer
    }

    /// A script that grades stored answers calls its own model just "model".
    fn see_through_a_judges_report(&mut self, object: &Object) {
        let is_bare = |field: &str| {
            FieldName::of(field.rsplit('.').next().unwrap_or(field)).senses.within(Senses::of(&[
                Sense::Model,
                Sense::Title,
                Sense::Id,
            ]))
        };
        let has_judge = self.get(Role::Judge).is_some();
        let Some(model) = self.found.iter_mut().find(|found| found.0 == Role::Model && !has_judge && is_bare(&found.2))
        else {
            return;
        };
        let holder = model.2.rsplit('.').nth(1).and_then(|key| Object::of(object.get(key)?));
        let tells = |(key, value): &(Cow<str>, &RawValue)| {
            let (name, text) = (FieldName::of(key), value.get().to_lowercase());
            let is_a_kind = name.senses.within(Senses::of(&[
                Sense::Task,
                Sense::Category,
                Sense::Method,
                Sense::Judge,
                Sense::Title,
                Sense::Metrics,
            ]));
            let says_judging = text.starts_with('"')
                && text.len() <= 60
                && ["judge", "grader", "grading"].iter().any(|word| text.contains(word));
            let names_the_graded = name.has_word(&["file", "path"])
                && name.senses.any(&[Sense::Predicted, Sense::Answer, Sense::Response]);
            (is_a_kind && says_judging)
                || names_the_graded
                || (name.has_word(&["judge", "grader", "grading"]) && name.senses.any(&[Sense::Prompt]))
        };
        if holder.as_ref().unwrap_or(object).0.iter().any(tells) {
            model.0 = Role::Judge;
        }
    }

    fn visit(&mut self, around: &FieldPath, path: &FieldPath, value: &RawValue, choices: &Choices) {
        // Inspect's "eval" is the run. Elsewhere the word stands for the judge.
        if let Some(run) =
            (path.keys() == ["eval"]).then(|| Object::of(value)).flatten().filter(|run| run.has("task_id"))
        {
            let settings = run.0.iter().filter(|(key, _)| ["model", "task_args", "metadata"].contains(&&**key));
            let around = around.join("eval");
            return settings
                .for_each(|(key, value)| self.visit(&around, &FieldPath::default().join(key), value, choices));
        }
        let holds_settings = |text: &str| text.len() < SETTINGS_SIZE && !text.contains("\"question\":");
        if value.get().starts_with('{') && holds_settings(value.get()) && path.keys().len() < 3 {
            let fields = Object::of(value).unwrap_or_default().0;
            return fields.iter().for_each(|(key, value)| self.visit(around, &path.join(key), value, choices));
        }
        let is_short = value.get().starts_with('"') && (3..=120).contains(&value.get().len());
        let Some(text) = is_short.then(|| serde_json::from_str::<String>(value.get()).ok()).flatten() else { return };
        let mut name = FieldName::of(&path.to_string());
        // In "answerer.model" and "model.name", the object says what the field is.
        if name.depth > 0 && (name.is_only(&[Sense::Title]) || name.around.any(&[Sense::Predicted, Sense::Model])) {
            name = FieldName::of(&path.keys()[path.keys().len().saturating_sub(2)..].join("_"));
        }
        let whole = path.keys().iter().fold(around.clone(), |whole, key| whole.join(key)).to_string();
        if ROLES.iter().any(|&role| rules::fit_of_name(role, &name).is_some()) || name.has_word(ANSWERERS) {
            self.names.push(text.as_str().into());
        }
        let is_it = |wanted: &str| [&whole, &path.to_string()].iter().any(|path| *path == wanted);
        let is_chosen = ROLES.iter().filter_map(|&role| choices.in_header(role)).any(is_it);
        for role in ROLES {
            let fit = match choices.in_header(role) {
                Some(wanted) => is_it(wanted).then_some(100),
                None if is_chosen => None,
                None if name.has_word(rules::HOSTS) && rules::is_a_host(&text) => None,
                None if role == Role::Model && name.is_only(&[Sense::Predicted]) && name.has_word(ANSWERERS) => {
                    Some(70)
                }
                None => rules::fit_of_name(role, &name),
            };
            if let Some(fit) = fit.filter(|&fit| self.found.iter().all(|old| old.0 != role || old.1 < fit)) {
                self.found.retain(|old| old.0 != role);
                self.found.push((role, fit, whole.clone(), text.as_str().into()));
            }
        }
    }

    /// Takes the role's value from somewhere other than a field, such as the file's name.
    pub fn set(&mut self, role: Role, from: &str, value: &str) {
        self.found.retain(|old| old.0 != role);
        self.found.push((role, 0, from.to_owned(), value.into()));
    }

    /// Forgets all that the user did not ask for.
    pub fn keep_mapped(&mut self, choices: &Choices) {
        self.found.retain(|(role, ..)| choices.is_chosen(*role));
    }

    pub fn get(&self, role: Role) -> Option<Name> {
        self.found.iter().find(|found| found.0 == role).map(|found| found.3.clone())
    }

    /// Whether a role was read from this path.
    pub fn has(&self, path: &str) -> bool {
        self.found.iter().any(|found| found.2.ends_with(path))
    }

    /// Each role that it fills, with its field.
    pub fn roles(&self) -> impl Iterator<Item = (Role, String)> {
        self.found.iter().map(|(role, _, field, _)| (*role, field.clone()))
    }

    pub fn fields(&self) -> impl Iterator<Item = FieldRead> {
        self.found.iter().map(|(role, _, field, _)| FieldRead { read_as: role.to_string(), field: field.clone() })
    }
}

/// What a line about the whole run is called, or has as its type.
const HEADERS: &[&str] = &["meta", "_meta", "metadata", "header", "config", "summary", "run", "manifest"];

/// Whether the record speaks of the whole run, as the first or last line of some files does.
pub fn is_header(record: &Object) -> bool {
    let is_about_the_run = |(key, value): &(Cow<str>, &RawValue)| match &**key {
        "type" | "_type" | "kind" | "record_type" => HEADERS.contains(&value.get().trim_matches('"')),
        key => HEADERS.contains(&key) && (record.0.len() <= 2 || value.get() == "true"),
    };
    record.0.iter().any(is_about_the_run) && !record.0.iter().any(|(key, _)| FieldName::of(key).is_plainly_a_question())
}
