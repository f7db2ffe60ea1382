//! Where one file's rows and problems go.

use std::path::{Path, PathBuf};

use super::error::Fault;
use super::layout::Batch;
use super::limits;
use crate::run::{AnswerIx, FieldRead, Place, Problem, Row, Run, Skipped, Source, SourceIx};

/// One addition to a run.
pub enum Piece {
    Source(Source),
    Rows(SourceIx, Vec<Row>),
    Problem(Problem),
    /// A half-written line has been finished.
    Withdrawn(Problem),
    Skipped(Skipped),
    /// This many of the current file's bytes have been read.
    Reached(u64),
}

impl Piece {
    pub fn apply(self, run: &mut Run, mut added: impl FnMut(AnswerIx)) {
        match self {
            Self::Source(source) => drop(run.add_source(source)),
            Self::Rows(source, rows) => rows.into_iter().for_each(|row| added(run.add(source, row))),
            Self::Problem(problem) => run.problems.push(problem),
            Self::Withdrawn(problem) => run.problems.retain(|other| *other != problem),
            Self::Skipped(skipped) => run.skipped.push(skipped),
            Self::Reached(_) => {}
        }
    }
}

/// Passes on what one file holds. Nothing passes until its first row, so a file with none leaves no trace.
pub struct Sink<'a> {
    out: &'a mut dyn FnMut(Piece),
    source: Source,
    ix: SourceIx,
    opened: bool,
    held: Vec<Problem>,
    problems: usize,
}

impl<'a> Sink<'a> {
    /// For a file that will be the run's source number `ix`.
    pub fn new(path: Option<PathBuf>, ix: SourceIx, out: &'a mut dyn FnMut(Piece)) -> Self {
        let source = Source { path, format: String::new(), fields: Vec::new() };
        Self { out, source, ix, opened: false, held: Vec::new(), problems: 0 }
    }

    /// For a file that is already in the run.
    pub fn resumed(self) -> Self {
        Self { opened: true, ..self }
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    pub fn label(&self) -> String {
        self.source.label()
    }

    pub fn is_open(&self) -> bool {
        self.opened
    }

    pub fn describe(&mut self, format: String, fields: Vec<FieldRead>) {
        (self.source.format, self.source.fields) = (format, fields);
    }

    pub fn add(&mut self, batch: Batch) -> Result<(), Fault> {
        if !batch.rows.is_empty() {
            if !std::mem::replace(&mut self.opened, true) {
                (self.out)(Piece::Source(self.source.clone()));
                self.held.drain(..).map(Piece::Problem).for_each(&mut *self.out);
            }
            (self.out)(Piece::Rows(self.ix, batch.rows));
        }
        for (place, message) in batch.problems {
            if self.problems == limits::PROBLEMS {
                let message = format!("reading stopped at the limit of {} unreadable records", limits::PROBLEMS);
                return Err(Fault::Broken(place, message));
            }
            self.problem(place, message);
        }
        Ok(())
    }

    pub fn problem(&mut self, place: Place, message: String) -> Problem {
        let problem = Problem { file: self.label(), place, message };
        self.problems += 1;
        if self.opened {
            (self.out)(Piece::Problem(problem.clone()))
        } else {
            self.held.push(problem.clone())
        }
        problem
    }

    pub fn reached(&mut self, bytes: u64) {
        (self.out)(Piece::Reached(bytes));
    }

    /// Why a file that was read to its end gave no row.
    pub fn why_empty(&self) -> Fault {
        self.held.first().map_or(Fault::Empty, |first| Fault::Broken(first.place.clone(), first.message.clone()))
    }
}
