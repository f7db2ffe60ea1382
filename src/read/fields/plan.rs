//! The roles that a file's fields were given.

use super::judges::Panelist;
use super::votes::Scale;
use super::{Path, Profile, Standing};
use crate::read::options::Role;
use crate::run::{FieldRead, Name};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Where a role has several fields, blocks and tags add up, and otherwise the first with a value counts.
    pub(super) slots: Vec<(Role, Path)>,
    /// The primary judge comes first.
    pub(super) panel: Vec<Panelist>,
    /// The model or system that the answer's field is named after, where a record holds several answers.
    pub(super) variant: Option<(Role, Name)>,
}

impl Plan {
    pub fn path(&self, role: Role) -> Option<&Path> {
        self.slots.iter().find(|slot| slot.0 == role).map(|slot| &slot.1)
    }

    /// Every field that is read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.slots.iter().map(|slot| &slot.1).chain(self.panel.iter().flat_map(Panelist::paths))
    }

    /// Whether each field goes by its native name.
    pub fn is_native(&self) -> bool {
        self.slots.iter().all(|(role, path)| path.to_string().eq_ignore_ascii_case(role.name()))
            && self.panel.iter().all(|judge| judge.standing == Standing::Native)
    }

    /// Whether the other plan reads the same fields for all that decides a finding, where this one reads any.
    pub fn is_kept_by(&self, other: &Self) -> bool {
        let judge = |plan: &Self| plan.panel.first().map(|judge| (judge.standing, judge.votes[0].clone()));
        let keeps = |&role: &Role| self.path(role).is_none_or(|path| other.path(role) == Some(path));
        [Role::Question, Role::Answer, Role::Gold, Role::Case].iter().all(keeps)
            && judge(self)
                .zip(judge(other))
                .is_none_or(|(old, new)| old == new || new.0 <= old.0.min(Standing::Correctness))
    }

    /// With no field named like a question, takes the one that has no role, if there is only one.
    pub fn ask_the_only_one_left(&mut self, profile: &Profile, is_eligible: impl Fn(&Path) -> bool) {
        let paths = profile.fields.iter().map(|field| &field.path);
        let left: Vec<_> =
            paths.filter(|path| is_eligible(path) && self.paths().all(|read| !read.overlaps(path))).collect();
        if let ([only], None) = (&left[..], self.path(Role::Question)) {
            self.slots.push((Role::Question, (*only).clone()));
        }
    }

    pub fn fields(&self) -> Vec<FieldRead> {
        let read = |read_as: String, path: &Path| FieldRead { read_as, field: path.to_string() };
        let mut slots = self.slots.clone();
        slots.sort_by_key(|slot| slot.0);
        let mut fields: Vec<_> = slots.iter().map(|(role, path)| read(role.to_string(), path)).collect();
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
