//! The first reading of the given paths.

use std::path::PathBuf;

use super::sink::Piece;
use super::{Error, Follower, Options, walk};
use crate::run::Run;

/// How far reading has come, in bytes of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    /// `None` when a pipe is among the files.
    pub total: Option<u64>,
}

pub struct Loaded {
    pub run: Run,
    pub follower: Follower,
}

/// Reads files and folders into one run; `-` is standard input. `progress` sees the run as it grows.
pub fn load(paths: &[PathBuf], options: &Options, progress: &mut dyn FnMut(&Run, Progress)) -> Result<Loaded, Error> {
    let entries = walk::entries(paths);
    let size = |entry: &walk::Entry| Some(entry.path.as_ref()?.metadata().ok().filter(|meta| meta.is_file())?.len());
    let sizes: Vec<_> = entries.iter().map(size).collect();
    let total = sizes.iter().copied().sum::<Option<u64>>();
    let (mut run, mut follower, mut before) = (Run::default(), Follower::new(paths, options), 0);
    for (entry, size) in entries.into_iter().zip(sizes) {
        let mut reached = 0;
        follower.open(entry, &mut |piece| match piece {
            Piece::Reached(bytes) => {
                reached = bytes.min(size.unwrap_or(bytes));
                progress(&run, Progress { done: before + reached, total });
            }
            piece => piece.apply(&mut run, drop),
        })?;
        before += size.unwrap_or(reached);
    }
    if run.answers().is_empty() && !(options.live && run.problems.is_empty() && run.skipped.is_empty()) {
        let folder = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
        return Err(Error::NoRuns { folder, problems: run.problems, skipped: run.skipped });
    }
    progress(&run, Progress { done: before, total });
    Ok(Loaded { run, follower })
}
