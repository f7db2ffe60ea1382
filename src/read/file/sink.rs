//! Where one file's rows and problems go.

use std::path::{Path, PathBuf};

use super::reader::Part;
use crate::read::apply::{Batch, Layout};
use crate::read::error::Fault;
use crate::read::limits;
use crate::read::recipe::{Partner, Plan};
use crate::run::{AnswerIx, FieldRead, Place, Problem, Row, Run, Skipped, Source, SourceIx};

/// One thing that reading adds to a run.
pub enum Addition {
    Source(Source),
    Rows(SourceIx, Vec<Row>),
    Problem(Problem),
    Fields(SourceIx, Vec<FieldRead>),
    Skipped(Skipped),
    Companion(PathBuf),
    /// This many of the current file's bytes have been read.
    Reached(u64),
}

impl Addition {
    pub fn apply(self, run: &mut Run, mut added: impl FnMut(AnswerIx)) {
        match self {
            Self::Source(source) => drop(run.add_source(source)),
            Self::Rows(source, rows) => rows.into_iter().for_each(|row| added(run.add(source, row))),
            Self::Problem(problem) => run.problems.push(problem),
            Self::Fields(source, mut late) => {
                let fields = &mut run.sources[source.get()].fields;
                late.retain(|field| !fields.contains(field));
                fields.append(&mut late);
            }
            Self::Companion(path) => run.companions.push(path),
            Self::Skipped(skipped) => run.skipped.push(skipped),
            Self::Reached(_) => {}
        }
    }
}

/// Passes on what one file holds. Nothing passes until its first row, so a file with none leaves no trace.
pub struct Sink<'a> {
    out: &'a mut dyn FnMut(Addition),
    source: Source,
    ix: SourceIx,
    opened: bool,
    held: Vec<Problem>,
    problems: usize,
}

impl<'a> Sink<'a> {
    /// For a file that will be the run's source number `ix`.
    pub fn new(path: Option<&Path>, ix: SourceIx, out: &'a mut dyn FnMut(Addition)) -> Self {
        let source = Source::new(path.map(Path::to_owned));
        Self { out, source, ix, opened: false, held: Vec::new(), problems: 0 }
    }

    /// For a file that is already in the run.
    pub fn resumed(self) -> Self {
        Self { opened: true, ..self }
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    pub fn is_open(&self) -> bool {
        self.opened
    }

    /// The file's length, or 0 for a pipe.
    pub fn size(&self) -> u64 {
        self.path().and_then(|path| path.metadata().ok()).map_or(0, |meta| meta.len())
    }

    /// Says how the file is read.
    pub fn describe(&mut self, part: &Part) {
        let file = |partner: &Partner| if let Partner::File(path) = partner { Some(path.clone()) } else { None };
        (self.source.format, self.source.fields) = (part.format.clone(), part.fields());
        self.source.names.clone_from(&part.lists[0].0.names);
        self.source.datasets = part.facts().recipe.joins.iter().filter_map(|join| file(&join.partner)).collect();
        if let Some(warning) = part.reader.layout.plans().iter().find_map(Plan::warning) {
            self.problem(Place::Whole, warning);
        }
    }

    pub fn add(&mut self, mut batch: Batch, layout: &dyn Layout) -> Result<(), Fault> {
        layout.finish(&mut batch.rows);
        if !batch.rows.is_empty() {
            if !std::mem::replace(&mut self.opened, true) {
                (self.out)(Addition::Source(self.source.clone()));
                self.held.drain(..).map(Addition::Problem).for_each(&mut *self.out);
            }
            (self.out)(Addition::Rows(self.ix, batch.rows));
            if !batch.late_fields.is_empty() {
                (self.out)(Addition::Fields(self.ix, batch.late_fields));
            }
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

    fn problem(&mut self, place: Place, message: String) {
        let problem = Problem { file: self.source.label(), place, message };
        self.problems += 1;
        if self.opened { (self.out)(Addition::Problem(problem)) } else { self.held.push(problem) }
    }

    pub fn reached(&mut self, bytes: u64) {
        (self.out)(Addition::Reached(bytes));
    }

    /// Why a file that was read to its end gave no row.
    pub fn why_empty(&self) -> Fault {
        self.held.first().map_or(Fault::Empty, |first| Fault::Broken(first.place.clone(), first.message.clone()))
    }
}
