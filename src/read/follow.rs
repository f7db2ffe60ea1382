//! What has changed in the files since they were read.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::error::Fault;
use super::sink::{Piece, Sink};
use super::walk::{self, Entry};
use super::{Error, Options, file};
use crate::run::{AnswerIx, Run, Skipped, SourceIx};

/// Remembers how far each file was read.
pub struct Follower {
    paths: Vec<PathBuf>,
    options: Options,
    files: Vec<(Entry, Option<Stamp>)>,
    sources: usize,
}

pub enum Update {
    Unchanged,
    Grown(Growth),
    /// Something that was read has changed or gone: load again.
    Replaced,
}

/// Appended rows, new files and their problems, ready to join the run.
pub struct Growth(Vec<Piece>);

impl Growth {
    pub fn rows(&self) -> usize {
        self.0.iter().map(|piece| if let Piece::Rows(_, rows) = piece { rows.len() } else { 0 }).sum()
    }

    /// Adds to the run that was loaded with the follower, and gives the answers that are new or were joined.
    pub fn apply(self, run: &mut Run) -> Vec<AnswerIx> {
        let mut answers = Vec::with_capacity(self.rows());
        self.0.into_iter().for_each(|piece| piece.apply(run, |answer| answers.push(answer)));
        answers
    }
}

#[derive(PartialEq)]
struct Stamp(u64, SystemTime);

fn stamp(path: Option<&Path>) -> Option<Stamp> {
    let meta = path?.metadata().ok()?;
    Some(Stamp(meta.len(), meta.modified().ok()?))
}

impl Follower {
    pub(super) fn new(paths: &[PathBuf], options: &Options) -> Self {
        Self { paths: paths.to_vec(), options: options.clone(), files: Vec::new(), sources: 0 }
    }

    /// Reads a file for the first time.
    pub(super) fn open(&mut self, entry: Entry, out: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        self.files.push((entry.clone(), stamp(entry.path.as_deref())));
        let mut sink = Sink::new(entry.path.clone(), SourceIx::new(self.sources), out);
        let read = file::read(&self.options, &mut sink);
        let (label, opened) = (sink.label(), sink.is_open());
        self.sources += usize::from(opened);
        match (read, entry.path) {
            (Ok(()), _) => {}
            (Err(Fault::Empty), Some(_)) if self.options.live => {}
            (Err(fault), _) if entry.named && !opened => return Err(Error::Unreadable(fault.into_problem(label))),
            (Err(fault @ (Fault::Empty | Fault::NotARun(_))), Some(path)) => {
                out(Piece::Skipped(Skipped { path, reason: fault.into_problem(label).message }));
            }
            (Err(fault), _) => out(Piece::Problem(fault.into_problem(label))),
        }
        Ok(())
    }

    /// Looks at the files again.
    pub fn poll(&mut self) -> Result<Update, Error> {
        if self.files.iter().any(|(entry, then)| stamp(entry.path.as_deref()) != *then) {
            return Ok(Update::Replaced);
        }
        let mut pieces = Vec::new();
        for entry in walk::entries(&self.paths) {
            if !self.files.iter().any(|(known, _)| *known == entry) {
                self.open(entry, &mut |piece| pieces.push(piece))?;
            }
        }
        Ok(if pieces.is_empty() { Update::Unchanged } else { Update::Grown(Growth(pieces)) })
    }
}
