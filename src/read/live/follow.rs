//! Reads each file once, and then what has changed in the files since.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::bookmark::{Bookmark, Revision};
use crate::read::doubts::{self, Facts};
use crate::read::error::{Error, Fault};
use crate::read::file::{self, Addition, Prepared, Reader, Refusal, Shelf, Sink, Survey};
use crate::read::infer::Header;
use crate::read::options::Options;
use crate::read::recipe::{Plan, Role, store};
use crate::read::source::Resume;
use crate::read::walk::{self, Entry, FileKind};
use crate::run::{AnswerIx, Run, Skipped, Source, SourceIx};

/// The records of a file that a preview reads.
const PREVIEWED: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Run,
    /// Each file is described, and one that cannot be read stops nothing.
    Survey,
    /// The same, from the first records only.
    Preview,
}

/// Remembers how far each file was read.
pub struct Follower {
    paths: Vec<PathBuf>,
    options: Options,
    purpose: Purpose,
    files: Vec<Followed>,
    /// For each source of the run.
    facts: Vec<Arc<Facts>>,
    pub(in crate::read) shelf: Shelf,
    pub(in crate::read) surveys: Vec<Survey>,
    /// The first file that a choice of fields would open.
    pub(in crate::read) unsettled: Option<PathBuf>,
}

pub enum Update {
    Unchanged,
    Grown(Growth),
    /// Something that was read has changed or gone: load again.
    Replaced,
}

/// Appended rows, new files and their problems, ready to join the run.
pub struct Growth(Vec<Addition>, Vec<Arc<Facts>>);

impl Growth {
    pub fn rows(&self) -> usize {
        self.0.iter().map(|addition| if let Addition::Rows(_, rows) = addition { rows.len() } else { 0 }).sum()
    }

    /// Adds to the run that was loaded with the follower, and gives the answers that are new or were joined.
    pub fn apply(self, run: &mut Run) -> Vec<AnswerIx> {
        let mut answers = Vec::with_capacity(self.rows());
        let grown: Vec<_> = self
            .0
            .iter()
            .filter_map(|addition| if let Addition::Rows(source, _) = addition { Some(*source) } else { None })
            .collect();
        self.0.into_iter().for_each(|addition| addition.apply(run, |answer| answers.push(answer)));
        doubts::raise(run, &self.1, |source| grown.contains(&source));
        answers
    }
}

/// A file that has been looked at.
struct Followed {
    entry: Entry,
    /// From before it was read, so that a change during the reading is noticed afterwards.
    revision: Option<Revision>,
    recipe: Vec<Option<Revision>>,
    state: State,
}

enum State {
    /// It added nothing to the run, so it can be read afresh.
    Traceless,
    /// It is not read, whatever it holds.
    Ignored,
    /// It is not a run. A change matters only if it makes it one.
    Skipped,
    /// Any change to it calls for a reload.
    Read,
    Resumable(SourceIx, Arc<Reader>, Header, Bookmark),
}

impl Follower {
    pub(in crate::read) fn new(paths: &[PathBuf], options: &Options, purpose: Purpose, shelf: Shelf) -> Self {
        let (files, facts, surveys) = Default::default();
        Self { paths: paths.to_vec(), options: options.clone(), purpose, files, facts, shelf, surveys, unsettled: None }
    }

    pub(in crate::read) fn raise_doubts(&self, run: &mut Run) {
        doubts::raise(run, &self.facts, |_| true);
    }

    fn revisions(&self, entry: &Entry) -> (Option<Revision>, Vec<Option<Revision>>) {
        let places = entry
            .path
            .iter()
            .filter(|_| self.options.live)
            .flat_map(|path| store::places(path, self.options.reviews.as_deref()));
        (entry.path.as_deref().and_then(Revision::of), places.map(|place| Revision::of(&place)).collect())
    }

    /// Reads a file for the first time. With `may_wait`, one that could be the data set of another is handed back.
    pub(in crate::read) fn open(
        &mut self,
        entry: Entry,
        may_wait: bool,
        out: &mut dyn FnMut(Addition),
    ) -> Result<Option<Entry>, Error> {
        let (revision, recipe) = self.revisions(&entry);
        let is_a_data_set = |path: &PathBuf| {
            self.options.datasets.iter().any(|set| same_file::is_same_file(set, path).unwrap_or(false))
        };
        let state = match entry.path.clone().map(|path| (FileKind::of(&path), path)) {
            Some((_, path)) if is_a_data_set(&path) => State::Read,
            Some((FileKind::Companion, path)) if !entry.named => {
                out(Addition::Companion(path));
                State::Ignored
            }
            Some((FileKind::Other, path)) if !entry.named => {
                out(Addition::Skipped(Skipped {
                    path,
                    reason: "not named as a run is; open it by name to read it".into(),
                }));
                State::Ignored
            }
            _ => {
                let prepared = file::prepare(entry.path.as_deref(), &self.options, &mut self.shelf);
                if may_wait && may_be_a_data_set(&prepared) {
                    return Ok(Some(entry));
                }
                self.read(&entry, prepared, out)?
            }
        };
        self.files.push(Followed { entry, revision, recipe, state });
        Ok(None)
    }

    /// Takes note of a file that supplied other files' rows.
    pub(in crate::read) fn keep_as_data_set(&mut self, entry: Entry) {
        let (revision, recipe) = self.revisions(&entry);
        self.files.push(Followed { entry, revision, recipe, state: State::Read });
    }

    fn read(
        &mut self,
        entry: &Entry,
        prepared: Result<Prepared, Refusal>,
        out: &mut dyn FnMut(Addition),
    ) -> Result<State, Error> {
        let (path, before) = (entry.path.as_deref(), self.facts.len());
        let label = Source::new(entry.path.clone()).label();
        let refusal = match prepared.map(|prepared| self.pour(path, prepared, out)) {
            Ok(Ok(state)) => return Ok(state),
            Ok(Err(fault)) => fault.into(),
            Err(refusal) => refusal,
        };
        let has_rows = self.facts.len() > before;
        if self.purpose != Purpose::Run && !has_rows && (entry.named || matches!(refusal.fault, Fault::Torn(..))) {
            self.surveys.push(Survey::of_refusal(path, label, &refusal, &self.options));
            return Ok(State::Read);
        }
        let is_unsettled = matches!(refusal.fault, Fault::Lacks(..) | Fault::Torn(..)) && refusal.profile.is_some();
        let unsettled = entry.path.clone().filter(|path| is_unsettled && path.is_file());
        self.unsettled = self.unsettled.take().or(unsettled.clone());
        match (refusal.fault, entry.path.clone()) {
            (Fault::Empty, Some(path)) if self.options.live && path.is_file() => return Ok(State::Traceless),
            (fault, _) if (entry.named && !has_rows) || (has_rows && matches!(fault, Fault::Encoding(_))) => {
                let problem = fault.into_problem(label);
                return Err(match unsettled {
                    Some(file) => Error::Unsettled(problem, file),
                    None => Error::Unreadable(problem),
                });
            }
            (fault @ (Fault::Empty | Fault::NotARun(_) | Fault::Lacks(..)), Some(path)) => {
                let message = fault.into_problem(label).message;
                let reason = message
                    .split_once("; ")
                    .map_or(message.clone(), |(cause, _)| format!("{cause}; open it by name for details"));
                out(Addition::Skipped(Skipped { path, reason }));
                return Ok(State::Skipped);
            }
            (fault, _) => out(Addition::Problem(fault.into_problem(label))),
        }
        Ok(State::Read)
    }

    fn pour(
        &mut self,
        path: Option<&Path>,
        mut prepared: Prepared,
        out: &mut dyn FnMut(Addition),
    ) -> Result<State, Fault> {
        let mut flow = prepared.flow.take().filter(|_| self.purpose != Purpose::Preview);
        let (mut state, mut faults) = (None, Vec::new());
        for part in &prepared.parts {
            let (source, header) = (SourceIx::new(self.facts.len()), &part.lists[0].0);
            let mut sink = Sink::new(path, source, out);
            sink.describe(part);
            let poured = match flow.take() {
                Some(flow) => file::pour_on(flow, &part.reader, header, self.options.live, &mut sink),
                None => {
                    file::pour(part, if self.purpose == Purpose::Preview { PREVIEWED } else { usize::MAX }, &mut sink)
                        .map(|()| None)
                }
            };
            if sink.is_open() {
                self.facts.push(part.reader.facts.clone());
                if self.purpose != Purpose::Run {
                    let mut survey = Survey::of(path, &prepared, part);
                    survey.source = Some(source);
                    self.surveys.push(survey);
                }
                state = Some(self.state(source, path, (&part.reader, header), poured?));
            } else {
                faults.push(poured.err().unwrap_or_else(|| sink.why_empty()));
            }
        }
        let state = state.ok_or_else(|| faults.pop().unwrap_or(Fault::Empty))?;
        // A sheet with nothing readable, beside one that gave rows.
        for fault in faults.into_iter().filter(|fault| !matches!(fault, Fault::Empty)) {
            out(Addition::Problem(fault.into_problem(Source::new(path.map(Path::to_owned)).label())));
        }
        Ok(state)
    }

    fn state(
        &self,
        source: SourceIx,
        path: Option<&Path>,
        (reader, header): (&Arc<Reader>, &Header),
        resume: Option<Resume>,
    ) -> State {
        let path = path.filter(|path| self.options.live && path.is_file());
        let bookmark = path.zip(resume).and_then(|(path, resume)| Bookmark::new(path, resume));
        bookmark.map_or(State::Read, |bookmark| State::Resumable(source, reader.clone(), header.clone(), bookmark))
    }

    /// Looks at the files again. After `Replaced` or an error, only a new load can catch up.
    pub fn poll(&mut self) -> Result<Update, Error> {
        let mut pieces = Vec::new();
        let mut out = |addition| pieces.extend((!matches!(addition, Addition::Reached(_))).then_some(addition));
        for mut file in std::mem::take(&mut self.files) {
            let (revision, recipe) = self.revisions(&file.entry);
            let has_grown = revision.zip(file.revision).is_some_and(|(now, then)| now.has_grown_from(then));
            match (&file.state, &file.entry.path) {
                (State::Ignored, _) => {}
                _ if recipe != file.recipe => return Ok(Update::Replaced),
                _ if revision == file.revision => {}
                (State::Traceless, _) => continue,
                (State::Skipped, Some(path)) if file::prepare(Some(path), &self.options, &mut self.shelf).is_err() => {
                    file.revision = revision
                }
                (State::Resumable(source, reader, header, bookmark), Some(path)) if has_grown => {
                    let failed = |fault: Fault| Error::Unreadable(fault.into_problem(path.display().to_string()));
                    let Some(rest) = bookmark.reopen(path).map_err(|error| failed(error.into()))? else {
                        return Ok(Update::Replaced);
                    };
                    let mut sink = Sink::new(Some(path), *source, &mut out).resumed();
                    let resume = (bookmark.resume.read_on)(rest)
                        .and_then(|flow| file::pour_on(flow, reader, header, true, &mut sink));
                    (file.revision, file.state) =
                        (revision, self.state(*source, Some(path), (reader, header), resume.map_err(failed)?));
                }
                _ => return Ok(Update::Replaced),
            }
            self.files.push(file);
        }
        let known: HashSet<_> = self.files.iter().map(|file| file.entry.path.clone()).collect();
        let entries = walk::entries(&self.paths);
        let may_wait = entries.len() > 1;
        for entry in entries.into_iter().filter(|entry| !known.contains(&entry.path)) {
            if self.open(entry, may_wait && walk::can_reload(&self.paths), &mut out)?.is_some() {
                return Ok(Update::Replaced);
            }
        }
        Ok(if pieces.is_empty() { Update::Unchanged } else { Update::Grown(Growth(pieces, self.facts.clone())) })
    }
}

/// Whether the file has no answers, or none that could not be golds.
fn may_be_a_data_set(prepared: &Result<Prepared, Refusal>) -> bool {
    match prepared {
        Ok(Prepared { parts, saved_in: None, .. }) => parts.iter().all(|part| {
            let is_anonymous = [Role::Model, Role::System].iter().all(|&role| part.lists[0].0.get(role).is_none());
            is_anonymous
                && !part.choices.is_chosen(Role::Answer)
                && !part.profile.is_lastros()
                && part.reader.layout.plans().iter().all(Plan::may_be_a_data_set)
        }),
        Ok(_) => false,
        Err(Refusal { fault: Fault::Lacks(..), profile: Some(profile), .. }) => profile.could_be_joined(),
        Err(_) => false,
    }
}
