//! Why each role has the field that it has, and which others were in the running.

use super::lexicon::Sense;
use super::profile::{Field, Profile};
use super::rules;
use crate::order::Order;
use crate::read::options::Choices;
use crate::read::recipe::{Recipe, Role, Standing};
use crate::run::FieldRead;
use crate::words::t;

/// One role of one file.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub role: Role,
    /// Empty when nothing is read as the role.
    pub fields: Vec<String>,
    pub reason: String,
    /// The other fields that fit, best first.
    pub rivals: Vec<String>,
}

/// `read` is what the layout says that it reads, and `layout` its name if it has a structure of its own.
pub fn proposals(
    profile: &Profile,
    choices: &Choices,
    recipe: &Recipe,
    read: &[FieldRead],
    layout: &str,
) -> Vec<Proposal> {
    let one = |&role: &Role| {
        let mut fields: Vec<String> =
            read.iter().filter(|one| one.read_as == role.name()).map(|one| one.field.clone()).collect();
        fields.dedup();
        let field =
            fields.first().and_then(|first| profile.fields.iter().find(|field| field.path.to_string() == *first));
        let is_planned = |field: &Field| recipe.plans.iter().any(|plan| plan.paths().any(|path| *path == field.path));
        let rivals: Vec<String> = fitting(profile, role).into_iter().filter(|rival| !fields.contains(rival)).collect();
        let reason = match field {
            _ if choices.mapped(role).is_some() => t!("you chose it").to_owned(),
            _ if choices.is_chosen(role) => t!("you chose it, in the saved recipe").to_owned(),
            _ if fields.is_empty() && rivals.is_empty() => t!("no field fits").to_owned(),
            _ if fields.is_empty() => t!("no field fits well enough, or alone").to_owned(),
            _ if choices.saved.is_some() => t!("the saved recipe").to_owned(),
            _ if recipe.header.iter().any(|(own, from)| *own == role && fields[0] == *from) => {
                t!("the file says it once for all its rows").to_owned()
            }
            Some(field) if is_planned(field) => of_a_guess(profile, recipe, role, field),
            _ if layout.is_empty() => t!("its name and its values").to_owned(),
            _ => t!("where {layout} keeps it", layout),
        };
        Proposal { role, fields, reason, rivals }
    };
    Role::ALL.iter().filter(|&&role| role != Role::Rows).map(one).collect()
}

/// The fields that could be read as the role, best first.
fn fitting(profile: &Profile, role: Role) -> Vec<String> {
    let fit = |field: &Field| match role {
        Role::Verdict => Standing::of_field(field).filter(|_| !field.is_blank()).map(|standing| -(standing as i32)),
        Role::Gold if field.name.is_only(&[Sense::Answer]) => Some(0),
        _ => rules::fit(role, field),
    };
    let mut found: Vec<_> = profile.leaves().filter_map(|field| Some((fit(field)?, field.path.to_string()))).collect();
    found.order_by_key(|(fit, _)| -fit);
    found.into_iter().map(|(_, path)| path).collect()
}

fn of_a_guess(profile: &Profile, recipe: &Recipe, role: Role, field: &Field) -> String {
    let join = recipe.joins.iter().find(|join| field.path.starts_with(&join.under) && profile.is_joined(&field.path));
    let standing = recipe.plans.first().and_then(|plan| plan.panel.first()).map(|judge| judge.standing);
    match (role, standing) {
        _ if let Some(join) = join => {
            return t!("joined from {partner} by {key}", partner = join.partner, key = join.key);
        }
        _ if field.name.native == Some(role.name()) => t!("it has the native name"),
        (Role::Verdict, Some(Standing::Native)) => t!("it has the native name"),
        (Role::Verdict, Some(Standing::Correctness)) => t!("its name says that it judges correctness"),
        (Role::Verdict, Some(Standing::Overlap)) => t!("a measure of shared words, and the only judge"),
        (Role::Verdict, _) => t!("it holds verdicts or scores, though its name does not say of what"),
        (Role::Question, _) if recipe.field(Role::Case) == Some(&field.path) => {
            t!("there is no question, so ids stand in")
        }
        (Role::Gold, _) if field.name.suggests(Role::Answer) => {
            t!("data sets call the gold so, and another field is the model's")
        }
        (Role::Context, _) if field.name.suggests(Role::Gold) => t!("Phoenix's name for the retrieved text"),
        (Role::System, _) if field.name.is_a_depth() => t!("one question was asked at several values of it"),
        _ if field.is_blank() => t!("its name; the first rows have no value"),
        _ => t!("its name and its values"),
    }
    .to_owned()
}
