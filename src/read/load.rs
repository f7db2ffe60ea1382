//! The first reading of the given paths.

use std::path::PathBuf;

use super::error::Error;
use super::file::{Addition, Shelf, Survey};
use super::live::{Follower, Purpose};
use super::options::Options;
use super::walk::{self, Entry};
use crate::run::Run;

/// From one part in so many of the files, the size of the whole run is guessed, with a margin.
const TELLING_PART: u64 = 8;
const MARGIN: f64 = 1.5;

/// How far reading has come, in bytes of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BytesRead {
    pub done: u64,
    /// `None` when a pipe is among the files.
    pub total: Option<u64>,
}

pub struct Loaded {
    pub run: Run,
    pub follower: Follower,
}

/// Reads files and folders into one run; `-` is standard input. `progress` sees the run as it grows.
pub fn load(paths: &[PathBuf], options: &Options, progress: &mut dyn FnMut(&Run, BytesRead)) -> Result<Loaded, Error> {
    let loaded = read(paths, options, Purpose::Run, progress)?;
    let run = &loaded.run;
    if run.answers().is_empty() && !(options.live && run.problems.is_empty() && run.skipped.is_empty()) {
        return Err(no_runs(paths, loaded));
    }
    Ok(loaded)
}

fn no_runs(paths: &[PathBuf], Loaded { run, follower }: Loaded) -> Error {
    let folder = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
    Error::NoRuns { folder, problems: run.problems, skipped: run.skipped, unsettled: follower.unsettled }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    FirstRows,
}

pub struct Surveyed {
    pub run: Run,
    pub surveys: Vec<Survey>,
}

/// Reads as `load` does, and says how.
pub fn survey(paths: &[PathBuf], options: &Options, extent: Extent) -> Result<Surveyed, Error> {
    let purpose = if extent == Extent::Whole { Purpose::Survey } else { Purpose::Preview };
    let loaded = read(paths, options, purpose, &mut |_, _| {})?;
    if loaded.follower.surveys.is_empty() {
        return Err(no_runs(paths, loaded));
    }
    Ok(Surveyed { run: loaded.run, surveys: loaded.follower.surveys })
}

/// A file that may be the data set of another waits. Only if there is one are the others read again, to be joined.
fn read(
    paths: &[PathBuf],
    options: &Options,
    purpose: Purpose,
    progress: &mut dyn FnMut(&Run, BytesRead),
) -> Result<Loaded, Error> {
    let entries = walk::entries(paths);
    let start = |candidates: &[Entry]| {
        let mut shelf = Shelf::default();
        shelf.candidates = candidates.iter().filter_map(|entry| entry.path.clone()).collect();
        shelf.runs =
            entries.iter().filter(|entry| !candidates.contains(entry)).filter_map(|entry| entry.path.clone()).collect();
        Loading {
            loaded: Loaded { run: Run::default(), follower: Follower::new(paths, options, purpose, shelf) },
            done: 0,
            total: entries.iter().map(size).sum(),
        }
    };
    let mut loading = start(&[]);
    let waiting = loading.open(&entries, entries.len() > 1 && walk::can_reload(paths), progress)?;
    if !waiting.is_empty() && !loading.loaded.run.sources.is_empty() {
        loading = start(&waiting);
        loading.open(
            &Vec::from_iter(entries.iter().filter(|entry| !waiting.contains(entry)).cloned()),
            false,
            progress,
        )?;
    }
    let Loaded { run, follower } = &mut loading.loaded;
    let is_used = |entry: &Entry| {
        run.sources.iter().any(|source| entry.path.as_ref().is_some_and(|path| source.datasets.contains(path)))
    };
    let (used, rest): (Vec<Entry>, Vec<Entry>) = waiting.into_iter().partition(is_used);
    follower.shelf.candidates.retain(|path| used.iter().any(|entry| entry.path.as_ref() == Some(path)));
    used.into_iter().for_each(|entry| follower.keep_as_data_set(entry));
    loading.open(&rest, false, progress)?;
    let Loading { mut loaded, done, total } = loading;
    loaded.follower.raise_doubts(&mut loaded.run);
    progress(&loaded.run, BytesRead { done: total.unwrap_or(done), total });
    Ok(loaded)
}

fn size(entry: &Entry) -> Option<u64> {
    Some(entry.path.as_ref()?.metadata().ok().filter(|meta| meta.is_file())?.len())
}

struct Loading {
    loaded: Loaded,
    done: u64,
    total: Option<u64>,
}

impl Loading {
    /// Gives the files that wait.
    fn open(
        &mut self,
        entries: &[Entry],
        may_wait: bool,
        progress: &mut dyn FnMut(&Run, BytesRead),
    ) -> Result<Vec<Entry>, Error> {
        let (Loaded { run, follower }, mut waiting) = (&mut self.loaded, Vec::new());
        for entry in entries {
            let (size, mut reached) = (size(entry), 0);
            waiting.extend(follower.open(entry.clone(), may_wait, &mut |addition| match addition {
                Addition::Reached(bytes) => {
                    let before = self.done + std::mem::replace(&mut reached, bytes.min(size.unwrap_or(bytes)));
                    let done = self.done + reached;
                    if let Some(total) = self.total.filter(|total| (before..done).contains(&(total / TELLING_PART))) {
                        run.make_room(MARGIN * total as f64 / done as f64, total);
                    }
                    progress(run, BytesRead { done, total: self.total });
                }
                addition => addition.apply(run, drop),
            })?);
            self.done += size.unwrap_or(reached);
        }
        Ok(waiting)
    }
}
