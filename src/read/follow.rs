//! What has changed in the files since they were read.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::bookmark::{Bookmark, Stamp};
use super::container::{self, Resume};
use super::error::Fault;
use super::input::Input;
use super::sink::{Piece, Sink};
use super::walk::{self, Entry, Kind};
use super::{Error, Options};
use crate::run::{AnswerIx, Run, Skipped, SourceIx};

/// Remembers how far each file was read.
pub struct Follower {
    paths: Vec<PathBuf>,
    options: Options,
    files: Vec<Followed>,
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

/// A file that has been looked at.
struct Followed {
    entry: Entry,
    /// From before it was read, so that a change during the reading is noticed afterwards.
    stamp: Option<Stamp>,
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
    Resumable(SourceIx, Bookmark),
}

impl Follower {
    pub(super) fn new(paths: &[PathBuf], options: &Options) -> Self {
        Self { paths: paths.to_vec(), options: options.clone(), files: Vec::new(), sources: 0 }
    }

    /// Reads a file for the first time.
    pub(super) fn open(&mut self, entry: Entry, out: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        let stamp = entry.path.as_deref().and_then(Stamp::of);
        let state = match entry.path.clone().filter(|_| !entry.named).map(|path| (Kind::of(&path), path)) {
            Some((Kind::Companion, path)) => {
                out(Piece::Companion(path));
                State::Ignored
            }
            Some((Kind::Other, path)) => {
                out(Piece::Skipped(Skipped {
                    path,
                    reason: "not named as a run is; open it by name to read it".into(),
                }));
                State::Ignored
            }
            _ => self.read(&entry, out)?,
        };
        self.files.push(Followed { entry, stamp, state });
        Ok(())
    }

    fn read(&mut self, entry: &Entry, out: &mut dyn FnMut(Piece)) -> Result<State, Error> {
        let source = SourceIx::new(self.sources);
        let mut sink = Sink::new(entry.path.clone(), source, out);
        let read = container::read(&self.options, &mut sink);
        let (label, opened) = (sink.label(), sink.is_open());
        self.sources += usize::from(opened);
        match (read, entry.path.clone()) {
            (Ok(resume), path) => return Ok(self.state(source, path.as_deref(), resume)),
            (Err(Fault::Empty), Some(path)) if self.options.live && path.is_file() => return Ok(State::Traceless),
            (Err(fault), _) if entry.named && !opened => return Err(Error::Unreadable(fault.into_problem(label))),
            (Err(fault @ (Fault::Empty | Fault::NotARun(_))), Some(path)) => {
                let message = fault.into_problem(label).message;
                let reason = message
                    .split_once("; ")
                    .map_or(message.clone(), |(cause, _)| format!("{cause}; open it by name for details"));
                out(Piece::Skipped(Skipped { path, reason }));
                return Ok(State::Skipped);
            }
            (Err(fault), _) => out(Piece::Problem(fault.into_problem(label))),
        }
        Ok(State::Read)
    }

    fn state(&self, source: SourceIx, path: Option<&Path>, resume: Option<Resume>) -> State {
        let path = path.filter(|path| self.options.live && path.is_file());
        let bookmark = path.zip(resume).and_then(|(path, resume)| Bookmark::new(path, resume));
        bookmark.map_or(State::Read, |bookmark| State::Resumable(source, bookmark))
    }

    /// Looks at the files again. After `Replaced` or an error, only a new load can catch up.
    pub fn poll(&mut self) -> Result<Update, Error> {
        let mut pieces = Vec::new();
        let mut out = |piece| pieces.extend((!matches!(piece, Piece::Reached(_))).then_some(piece));
        for mut file in std::mem::take(&mut self.files) {
            let stamp = file.entry.path.as_deref().and_then(Stamp::of);
            let has_grown = stamp.zip(file.stamp).is_some_and(|(now, then)| now.has_grown_from(then));
            match (&file.state, &file.entry.path) {
                _ if stamp == file.stamp => {}
                (State::Ignored, _) => {}
                (State::Traceless, _) => continue,
                (State::Skipped, Some(path)) if !self.is_a_run(path) => file.stamp = stamp,
                (State::Resumable(source, bookmark), Some(path)) if has_grown => {
                    let failed = |fault: Fault| Error::Unreadable(fault.into_problem(path.display().to_string()));
                    match self.read_on(path, *source, bookmark, &mut out).map_err(failed)? {
                        Some(state) => (file.stamp, file.state) = (stamp, state),
                        None => return Ok(Update::Replaced),
                    }
                }
                _ => return Ok(Update::Replaced),
            }
            self.files.push(file);
        }
        let known: HashSet<_> = self.files.iter().map(|file| file.entry.path.clone()).collect();
        for entry in walk::entries(&self.paths).into_iter().filter(|entry| !known.contains(&entry.path)) {
            self.open(entry, &mut out)?;
        }
        Ok(if pieces.is_empty() { Update::Unchanged } else { Update::Grown(Growth(pieces)) })
    }

    fn is_a_run(&self, path: &Path) -> bool {
        container::read(&self.options, &mut Sink::new(Some(path.to_owned()), SourceIx::new(0), &mut drop)).is_ok()
    }

    /// Reads what was appended. `None` if the file was rewritten instead.
    fn read_on(
        &self,
        path: &Path,
        source: SourceIx,
        bookmark: &Bookmark,
        out: &mut dyn FnMut(Piece),
    ) -> Result<Option<State>, Fault> {
        let Some(file) = bookmark.reopen(path)? else { return Ok(None) };
        let Resume { stream, offset, lines, .. } = bookmark.resume.clone();
        let mut sink = Sink::new(Some(path.to_owned()), source, out).resumed();
        let resume = stream.read(Input::new(file, None)?, lines, &self.options, &mut sink)?;
        let resume = resume.map(|resume| Resume { offset: offset + resume.offset, ..resume });
        Ok(Some(self.state(source, Some(path), resume)))
    }
}
