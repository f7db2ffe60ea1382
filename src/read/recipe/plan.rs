//! A recipe and its parts, as they are stored.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::role::Role;
use crate::order::Order;
use crate::read::path::FieldPath;
use crate::read::spell::votes::Scale;
use crate::run::{FieldRead, Name};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// The first list or sheet that holds its rows; empty in a file that has only one.
    pub list: String,
    /// What the user gave as the rows.
    pub rows: Option<String>,
    /// The field whose items each make a row, together with the rest of the record.
    pub spread: Option<String>,
    pub joins: Vec<Join>,
    /// One for each answer in a record.
    pub plans: Vec<Plan>,
    /// The roles that the file fills once for all its rows, with their fields.
    pub header: Vec<(Role, String)>,
    /// The judge that decides, in place of the first.
    pub judge: Option<Name>,
    pub threshold: Option<f64>,
    /// The roles that the user settled, perhaps as having no field.
    pub chosen: Vec<Role>,
    /// The fields that had values when it was made. Any other may still fill a gap.
    pub fields: Vec<String>,
}

/// Other records, of which each row gets its own as one more field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub partner: Partner,
    /// The name of that field.
    pub under: String,
    pub key: Key,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Partner {
    File(PathBuf),
    /// Another list or sheet of the same file.
    List(String),
}

/// How a row finds its partner. Each pair is a field of the row and one of the partner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    Fields(Vec<(FieldPath, FieldPath)>),
    /// The row lists the ids of several.
    Each(FieldPath, FieldPath),
    Position,
}

impl Recipe {
    pub fn reads_like(&self, other: &Self) -> bool {
        (&self.plans, &self.header, &self.judge, self.threshold, &self.rows)
            == (&other.plans, &other.header, &other.judge, other.threshold, &other.rows)
    }

    pub fn field(&self, role: Role) -> Option<&FieldPath> {
        self.plans.iter().find_map(|plan| plan.path(role))
    }
}

impl std::fmt::Display for Partner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::List(list) => list.fmt(f),
        }
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Fields(pairs) => Vec::from_iter(pairs.iter().map(|(own, _)| own.to_string())).join(" and ").fmt(f),
            Self::Each(own, _) => own.fmt(f),
            Self::Position => "position".fmt(f),
        }
    }
}

/// The roles that a record's fields were given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// Where a role has several fields, blocks and tags add up, and otherwise the first with a value counts.
    pub slots: Vec<(Role, FieldPath)>,
    /// Fields that count only for a row that has nothing else in their role.
    pub spare: Vec<(Role, FieldPath)>,
    /// The primary judge comes first.
    pub panel: Vec<Judge>,
    /// The model or system that the answer's field is named after, where a record holds several answers.
    pub variant: Option<(Role, Name)>,
    /// A setting of the retrieval, such as `k`, each value of which is a system of its own.
    pub setting: Option<FieldPath>,
    /// Whether the texts were written as JSON twice, and so stand in quotes.
    pub is_quoted: bool,
}

/// The fields of one judge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judge {
    pub name: Name,
    /// Whether the field's name says nothing of who judged, so that the judge's model is a better one.
    pub is_nameless: bool,
    pub is_human: bool,
    pub standing: Standing,
    /// One field, or one for each of its repeated votes.
    pub votes: Vec<FieldPath>,
    pub score: Option<FieldPath>,
    pub reason: Option<FieldPath>,
    pub threshold: Option<FieldPath>,
    pub scale: Scale,
}

/// How good a claim a judge has to decide, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Native,
    Correctness,
    /// A score or label that does not say of what.
    Plain,
    /// May be a verdict, or may only say that the call went through.
    Doubtful,
    Overlap,
    /// It judges something other than correctness.
    Aside,
}

impl Judge {
    pub fn paths(&self) -> impl Iterator<Item = &FieldPath> {
        self.votes.iter().chain(&self.score).chain(&self.reason).chain(&self.threshold)
    }
}

impl Plan {
    pub fn path(&self, role: Role) -> Option<&FieldPath> {
        self.slots.iter().chain(&self.spare).find(|slot| slot.0 == role).map(|slot| &slot.1)
    }

    /// Every field that is read.
    pub fn paths(&self) -> impl Iterator<Item = &FieldPath> {
        self.slots.iter().chain(&self.spare).map(|slot| &slot.1).chain(self.panel.iter().flat_map(Judge::paths))
    }

    /// Whether nothing is read of this field, within it or around it.
    pub fn leaves(&self, path: &FieldPath) -> bool {
        self.paths().all(|read| !read.overlaps(path))
    }

    /// Whether each field goes by its native name.
    pub fn is_native(&self) -> bool {
        self.slots.iter().all(|(role, path)| path.to_string().eq_ignore_ascii_case(role.name()))
            && self.panel.iter().all(|judge| judge.standing == Standing::Native)
    }

    /// Whether ids stand where the questions should.
    pub fn lacks_questions(&self) -> bool {
        self.path(Role::Question).is_some_and(|path| {
            self.spare.contains(&(Role::Question, path.clone())) && self.path(Role::Case) == Some(path)
        })
    }

    /// Whether it has an answer that is called just that, and nothing that a run would have beside one.
    pub fn may_be_a_data_set(&self) -> bool {
        let is_bare =
            |path: &FieldPath| path.keys().last().is_some_and(|key| BARE.contains(&key.to_lowercase().as_str()));
        self.path(Role::Answer).is_some_and(is_bare)
            && !self.lacks_questions()
            && self.panel.is_empty()
            && [Role::Gold, Role::Model, Role::System, Role::Error].iter().all(|&role| self.path(role).is_none())
    }

    /// Takes over what another plan makes of these fields, where that changes no row that lacks them.
    pub fn extend(&mut self, other: &Self, is_new: impl Fn(&FieldPath) -> bool) {
        for (role, path) in other.slots.iter().filter(|(_, path)| is_new(path)).cloned() {
            if role == Role::Tags { &mut self.slots } else { &mut self.spare }.push((role, path));
        }
        self.panel.extend(other.panel.iter().filter(|judge| is_new(&judge.votes[0])).cloned());
    }

    pub fn fields(&self) -> Vec<FieldRead> {
        let read = |read_as: String, path: &FieldPath| FieldRead { read_as, field: path.to_string() };
        let mut slots = [&self.slots[..], &self.spare].concat();
        slots.order_by_key(|slot| slot.0);
        let mut fields: Vec<_> = slots.iter().map(|(role, path)| read(role.to_string(), path)).collect();
        fields.extend(self.setting.iter().map(|path| read("system".to_owned(), path)));
        for (rank, judge) in self.panel.iter().enumerate() {
            let of = match rank {
                0 => String::new(),
                _ if judge.is_human => " (a review)".to_owned(),
                _ => format!(" ({})", judge.name),
            };
            fields.extend(judge.votes.iter().map(|path| read(format!("verdict{of}"), path)));
            let parts = [("score", &judge.score), ("reason", &judge.reason), ("threshold", &judge.threshold)];
            fields.extend(parts.iter().filter_map(|(part, path)| Some(read(format!("{part}{of}"), path.as_ref()?))));
        }
        fields
    }

    /// What the user must hear, when the scores that decide cannot be read without help.
    pub fn warning(&self) -> Option<String> {
        let judge = self.panel.first().filter(|judge| judge.scale == Scale::Unknown && judge.threshold.is_none())?;
        Some(format!(
            "the scores in \"{}\" go past 1, so the answers are left unjudged; say from which score an answer is \
             right with --threshold",
            judge.votes.first()?
        ))
    }
}

/// What data sets call their gold, and runs their answer.
const BARE: &[&str] = &["answer", "answers", "resposta", "respuesta"];
