//! Which folders hold a run's reviews.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::read::Stored;
use super::{Error, append, read};
use crate::run::{Change, Review, Run, SourceIx};

/// The review logs of a run.
#[derive(Clone, Debug, Default)]
pub struct Logs {
    /// `--reviews DIR`: it takes every new review, and is read beside the run files' own folders.
    pub folder: Option<PathBuf>,
}

/// Each log's length and time of change.
#[derive(PartialEq, Eq)]
pub struct Stamps(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Logs {
    /// The folders to read for this run. They need not exist.
    pub fn folders(&self, run: &Run) -> Vec<PathBuf> {
        let beside = run.sources.iter().filter_map(|source| source.path.as_deref()).map(folder_beside);
        beside.chain(self.folder.clone()).collect()
    }

    pub fn read(folders: &[PathBuf]) -> Result<Stored, Error> {
        let mut stored = Stored::default();
        for folder in folders {
            read::folder(folder, &mut stored)?;
        }
        Ok(stored)
    }

    /// Differs from an earlier call's whenever a log in these folders has been written, added or removed since.
    pub fn stamps(folders: &[PathBuf]) -> Stamps {
        let entries = folders.iter().filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        let stamp =
            |path: PathBuf| Some((path.clone(), path.metadata().ok().map(|meta| (meta.len(), meta.modified().ok()))?));
        Stamps(entries.filter_map(|entry| stamp(entry.path())).collect())
    }

    /// Returns once the reviews are synced to disk.
    ///
    /// A review goes beside every file that holds its subject, so that each file still has it when opened alone.
    pub fn append(&self, run: &Run, reviews: &[Review]) -> Result<(), Error> {
        let mut by_log: BTreeMap<PathBuf, Vec<&Review>> = BTreeMap::new();
        for review in reviews {
            let folders: BTreeSet<PathBuf> = match &self.folder {
                Some(folder) => [folder.clone()].into(),
                None => holders(run, review).filter_map(|ix| run[ix].path.as_deref()).map(folder_beside).collect(),
            };
            if folders.is_empty() {
                return Err(Error::NoFolder);
            }
            for folder in folders {
                by_log.entry(folder.join(file_name(&review.reviewer))).or_default().push(review);
            }
        }
        append::all(&by_log)
    }
}

fn folder_beside(run_file: &Path) -> PathBuf {
    run_file.with_added_extension("reviews")
}

fn holders<'a>(run: &'a Run, review: &'a Review) -> impl Iterator<Item = SourceIx> + 'a {
    let answer = review.target.as_ref().and_then(|target| run.find_answer(target.answer));
    let has = |wanted: fn(&Change) -> bool| review.changes.iter().any(wanted);
    // A withdrawal must reach every log that the withdrawn review may have reached.
    let on_gold = has(|c| matches!(c, Change::BadGold { .. } | Change::ClearGold | Change::Clear | Change::Undo(_)));
    let on_block = has(|c| matches!(c, Change::Grade(_) | Change::ClearGrade));
    let answers = match answer {
        Some(ix) if on_gold && run.sources.len() > 1 => {
            let gold = run.block_of(ix).gold_id;
            run.blocks().iter().filter(|block| block.gold_id == gold).flat_map(|block| block.answers.clone()).collect()
        }
        Some(ix) if on_block => run.block_of(ix).answers.clone(),
        other => Vec::from_iter(other),
    };
    answers.into_iter().flat_map(|ix| run[ix].origins.iter().map(|(source, _)| *source))
}

/// A name that stays inside the folder on any system. Each line holds the reviewer's real name.
fn file_name(reviewer: &str) -> String {
    let safe = |(n, c): (usize, char)| if c.is_alphanumeric() || (n > 0 && " .-@".contains(c)) { c } else { '_' };
    reviewer.chars().take(50).enumerate().map(safe).chain(".jsonl".chars()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_reviewers_name_cannot_leave_the_folder() {
        assert_eq!(super::file_name("Ana Araújo"), "Ana Araújo.jsonl");
        assert_eq!(super::file_name("../../etc/x"), "_._.._etc_x.jsonl");
    }
}
