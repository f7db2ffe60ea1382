//! The file of a run's experiments: a line that sets out each, then a line for each call as it ends.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Experiment, ExperimentId, Got};
use crate::ask::output::hidden_beside;
use crate::ask::provenance::parsed;
use crate::review::disk;
use crate::run::{BlockIx, Run};

/// The version that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// It has an experiment or a call.
#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    experiment: Option<Experiment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<Call>,
}

#[derive(Serialize, Deserialize)]
struct Call {
    experiment: ExperimentId,
    trial: usize,
    got: Got,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log(PathBuf);

impl Log {
    /// Hidden, so that neither a folder nor a shell's `*` ever opens it as a part of the run.
    fn beside(file: &Path) -> Self {
        Self(hidden_beside(file, "experiments"))
    }

    fn within(folder: &Path) -> Self {
        Self(folder.join(".experiments"))
    }

    /// Every one that the run may have. `folder` is that of `--reviews`.
    pub fn all(run: &Run, folder: Option<&Path>) -> Vec<Self> {
        let beside = run.sources.iter().filter_map(|source| source.path.as_deref()).map(Self::beside);
        beside.chain(folder.map(Self::within)).collect()
    }

    /// The one that takes this block's experiments; `None` for a pipe.
    pub fn of(run: &Run, block: BlockIx, folder: Option<&Path>) -> Option<Self> {
        let origins = run[block].answers.iter().flat_map(|&ix| &run[ix].origins);
        let mut files = origins.filter_map(|(source, _)| run[*source].path.as_deref());
        folder.map(Self::within).or_else(|| files.find(|file| file.is_file()).map(Self::beside))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Its experiments, and the numbers of the lines that are torn, damaged or of a newer format.
    pub fn read(&self) -> io::Result<(Vec<Experiment>, Vec<usize>)> {
        let bytes = if self.0.exists() { std::fs::read(&self.0)? } else { Vec::new() };
        let (mut experiments, mut unread) = (Vec::<Experiment>::new(), Vec::new());
        for (number, line) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
            match parsed(line).filter(|line: &Line| line.version <= FORMAT) {
                Some(Line { experiment: Some(experiment), .. }) => experiments.push(experiment),
                Some(Line { call: Some(Call { experiment, trial, got }), .. }) => {
                    match experiments.iter_mut().rfind(|one| one.id == experiment) {
                        Some(experiment) => experiment.take(trial, got),
                        None => unread.push(number),
                    }
                }
                _ if line.trim_ascii().is_empty() => {}
                _ => unread.push(number),
            }
        }
        Ok((experiments, unread))
    }

    pub(super) fn begin(&self, experiment: &Experiment) -> io::Result<()> {
        std::fs::create_dir_all(crate::review::folders::parent(&self.0))?;
        self.append(&Line { version: FORMAT, experiment: Some(experiment.clone()), call: None })
    }

    pub(super) fn add(&self, experiment: ExperimentId, trial: usize, got: &Got) -> io::Result<()> {
        self.append(&Line {
            version: FORMAT,
            experiment: None,
            call: Some(Call { experiment, trial, got: got.clone() }),
        })
    }

    fn append(&self, line: &Line) -> io::Result<()> {
        let file = disk::open_to_append(&self.0)?;
        disk::if_supported(file.lock())?;
        disk::append(&file, &[serde_json::to_vec(line)?])?;
        disk::sync(&file)
    }
}

#[cfg(test)]
mod tests {
    use super::{Line, parsed};

    #[test]
    fn each_released_line_is_written_as_it_was_read() {
        for stored in include_str!("../../../tests/inspector/experiments-1.jsonl").lines() {
            assert_eq!(serde_json::to_string(&parsed::<Line>(stored.as_bytes()).unwrap()).unwrap(), stored);
        }
    }
}
