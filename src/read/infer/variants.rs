//! Records that hold an answer for each of several models or systems: `small_answer`, `large_answer`.

use super::choose::Chooser;
use super::impasse::Impasse;
use super::lexicon::Sense;
use super::name::FieldName;
use super::profile::Field;
use crate::read::recipe::{Plan, Role};

const VARIANTS: usize = 50;

/// A plan for each answer that a record holds.
pub fn plans(chooser: Chooser) -> Result<Vec<Plan>, Impasse> {
    repeated(&chooser).or_else(|| side_by_side(&chooser)).map_or_else(|| Ok(vec![chooser.all()?]), Ok)
}

/// A table that repeats its columns for each model. The repeats are numbered `answer (2)`, or by pandas `answer.1`.
fn repeated(chooser: &Chooser) -> Option<Vec<Plan>> {
    let has = |key: &str| chooser.fields.iter().any(|field| field.path.keys() == [key]);
    let repeat = |field: &Field| {
        let [key] = field.path.keys() else { return None };
        let (base, number) = key.strip_suffix(')').map_or(key.rsplit_once('.'), |key| key.rsplit_once(" ("))?;
        (has(base) && number.parse::<u8>().is_ok()).then(|| (base.to_owned(), number.to_owned()))
    };
    let answers =
        chooser.fields.iter().filter_map(repeat).filter(|(base, _)| FieldName::of(base).suggests(Role::Answer));
    let mut numbers: Vec<Option<String>> = [None].into_iter().chain(answers.map(|(_, number)| Some(number))).collect();
    numbers.dedup();
    let plan = |number: &Option<String>| {
        let own: Vec<_> =
            chooser.fields.iter().filter_map(repeat).filter(|(_, at)| Some(at) == number.as_ref()).collect();
        let mut one = chooser.clone();
        one.fields.retain_mut(|field| match repeat(field) {
            Some((base, at)) => {
                field.name = FieldName::of(&base);
                Some(&at) == number.as_ref()
            }
            None => own.iter().all(|(base, _)| field.path.keys() != [base.as_str()]),
        });
        let mut plan = one.all().ok()?;
        // The same judge must go by one name under every model.
        for judge in &mut plan.panel {
            judge.name = own
                .iter()
                .find(|(base, _)| judge.name.starts_with(base.as_str()))
                .map_or(judge.name.clone(), |(base, _)| base.as_str().into());
        }
        Some(plan)
    };
    let is_open = !chooser.closed.contains(&Role::Answer);
    (is_open && (2..=VARIANTS).contains(&numbers.len())).then(|| numbers.iter().map(plan).collect())?
}

/// `None` unless each answer has a verdict or an object of its own, which two names for one answer would not.
fn side_by_side(chooser: &Chooser) -> Option<Vec<Plan>> {
    let mut answers = chooser.candidates(Role::Answer);
    answers.retain(|(fit, field)| *fit >= 50 && !(field.name.is_only(&[Sense::Answer]) && field.name.depth == 0));
    let paths: Vec<String> = answers.iter().map(|(_, field)| field.path.to_string()).collect();
    let labels = differences(&paths).filter(|labels| (2..=VARIANTS).contains(&labels.len()))?;
    let owner = |field: &Field| {
        let path = field.path.to_string();
        labels.iter().filter_map(|label| Some((*label, without(&path, label)?))).max_by_key(|(label, _)| label.len())
    };
    let plan = |(&label, (fit, answer)): (&&str, &(i32, &Field))| {
        let (mut chooser, mut own) = (chooser.clone(), Vec::new());
        chooser.fields.retain_mut(|field| match owner(field) {
            Some((owner, rest)) if owner == label => {
                field.name = FieldName::of(&rest);
                own.push(field.path.clone());
                true
            }
            other => other.is_none(),
        });
        chooser.assign(Role::Answer, [answer.path.clone()]);
        let mut plan = chooser.all().ok()?;
        let is_judged = plan.panel.iter().any(|judge| own.contains(&judge.votes[0]));
        let is_an_object = *fit == answers[0].0 && answer.path.keys().iter().rev().skip(1).any(|key| key == label);
        let is_a_system = plan.path(Role::Context).is_some_and(|path| own.contains(path)) || label.starts_with("top");
        plan.variant = Some((if is_a_system { Role::System } else { Role::Model }, label.into()));
        (is_judged || is_an_object).then_some(plan)
    };
    labels.iter().zip(&answers).map(plan).collect()
}

fn is_separator(c: char) -> bool {
    matches!(c, '.' | '_' | ' ' | '/' | '(' | ')')
}

/// What is left of each path without the words that all start and end with.
fn differences(paths: &[String]) -> Option<Vec<&str>> {
    let first = paths.first()?;
    let cuts = || first.match_indices(is_separator).map(|(at, _)| at);
    let shared = |start: &&str| paths.iter().all(|path| path.starts_with(start));
    let starts: Vec<&str> = cuts().map(|at| &first[..=at]).filter(shared).collect();
    // "results.top_10.answer" is named "top_10", and not "10".
    let end = cuts().map(|at| &first[at..]).find(|end| paths.iter().all(|path| path.ends_with(end))).unwrap_or("");
    let start = starts.iter().rfind(|start| !end.starts_with('.') || start.ends_with('.')).unwrap_or(&"");
    paths.iter().map(|path| path.strip_prefix(start)?.strip_suffix(end).filter(|label| !label.is_empty())).collect()
}

/// The path without the label, if the label is whole words of it.
fn without(path: &str, label: &str) -> Option<String> {
    path.match_indices(label).find_map(|(at, _)| {
        let (before, after) = (&path[..at], &path[at + label.len()..]);
        let is_whole =
            before.chars().next_back().is_none_or(is_separator) && after.chars().next().is_none_or(is_separator);
        is_whole.then(|| format!("{before}{after}"))
    })
}
