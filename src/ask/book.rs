//! A plan set against its output: what is there already, what is left to ask, and each row written as it is complete.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use foldhash::{HashMap, HashSet};

use super::client::{Request, lock};
use super::drive::Errands;
use super::journal::Journal;
use super::output::{Found, Output};
use super::plan::Outcome;
use super::provenance::Digest;
use super::response::Completion;
use super::{Driver, Ending, Plan};
use crate::order::Order;

/// Replacing rows copies the file, so it waits this long for more of them, and longer when the file is large.
const BETWEEN_REPLACEMENTS: Duration = Duration::from_secs(2);

/// Where an entry stands in the output.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Absent,
    /// On this line, with a failed call or from an input that has since changed. It stays until it is replaced.
    Stale(usize),
    Written,
}

/// What earlier runs of the command left for this one.
pub struct Resumed {
    outcomes: Vec<Option<Outcome>>,
    standings: Vec<Standing>,
    /// Replies that only the journal holds.
    unwritten: HashSet<Digest>,
    /// The calls to make, in order.
    pub missing: Vec<usize>,
    /// How many calls have their reply already.
    pub answered: usize,
    /// How many rows are no part of this plan. They stay.
    pub other_rows: usize,
}

impl Resumed {
    /// Looks at the output, if there is one, and writes nothing.
    pub fn peek(plan: &Plan, output: Option<&Path>) -> Result<Self> {
        match output.map(Output::resolve).transpose()?.filter(|path| path.exists()) {
            Some(path) => {
                let found = Found::read(&path, plan.command, Journal::path(&path).exists())?;
                Self::new(plan, &path, &found, Journal::peek(&path))
            }
            None => Self::new(plan, Path::new(""), &Found::default(), Vec::new()),
        }
    }

    fn new(plan: &Plan, path: &Path, found: &Found, journal: Vec<(Digest, Completion)>) -> Result<Self> {
        let mut receipts = found.rows.iter().flat_map(|(_, row)| &row.provenance.calls);
        if receipts.any(|call| plan.askers.iter().all(|asker| asker.setup != call.setup)) {
            bail!(
                "{} was written with another prompt, judge or settings, and the two must not mix. Run the command as \
                 it was, or give -o another name",
                path.display()
            );
        }
        let mut replies: HashMap<Digest, Completion> = found.rows.iter().flat_map(|(_, row)| row.replies()).collect();
        let unwritten = journal.iter().map(|(id, _)| id).filter(|id| !replies.contains_key(*id)).cloned().collect();
        replies.extend(journal);
        let outcomes: Vec<_> = plan.calls.iter().map(|call| replies.remove(&call.id).map(Ok)).collect();
        let rows: HashMap<_, _> =
            found.rows.iter().map(|(line, row)| (&row.provenance.row, (*line, &row.provenance))).collect();
        let mut tried = vec![false; plan.calls.len()];
        let standings = plan.entries.iter().map(|entry| {
            let Some(&(line, provenance)) = rows.get(&entry.key) else { return Standing::Absent };
            entry.calls.iter().for_each(|&call| tried[call] = true);
            let has = |&call: &usize| provenance.calls.iter().any(|receipt| receipt.id == plan.calls[call].id);
            let is_current = entry.calls.iter().all(has) && provenance.from == plan.origin(entry);
            if is_current { Standing::Written } else { Standing::Stale(line) }
        });
        let standings: Vec<_> = standings.collect();
        let mut missing: Vec<_> = (0..outcomes.len()).filter(|&call| outcomes[call].is_none()).collect();
        // Calls that failed before go last, or a few that always fail could keep the rest from being reached.
        missing.order_by_key(|&call| tried[call]);
        let other_rows = found.rows.len() - standings.iter().filter(|&&standing| standing != Standing::Absent).count();
        Ok(Self { answered: outcomes.len() - missing.len(), outcomes, standings, unwritten, missing, other_rows })
    }
}

/// An output that is being written. No other command can write it meanwhile.
pub struct Book<'a> {
    plan: &'a Plan<'a>,
    pub resumed: Resumed,
    output: Output,
    is_new: bool,
    journal: Journal,
    entries_of_call: Vec<Vec<usize>>,
    replacements: BTreeMap<usize, Vec<u8>>,
    next_replacement: Instant,
}

impl<'a> Book<'a> {
    pub fn open(plan: &'a Plan<'a>, path: &Path) -> Result<Self> {
        let path = &Output::resolve(path)?;
        let cannot = || format!("cannot write {}", path.display());
        let journal = Journal::lock(path)?;
        let is_new = !path.exists();
        if is_new {
            // Removing the output is how one starts afresh.
            journal.clear().with_context(cannot)?;
        }
        let found = Found::read(path, plan.command, !journal.is_empty())?;
        let resumed = Resumed::new(plan, path, &found, journal.replies().with_context(cannot)?)?;
        let output = Output::open(path, &found).with_context(cannot)?;
        let mut entries_of_call = vec![Vec::new(); plan.calls.len()];
        for (n, entry) in plan.entries.iter().enumerate() {
            entry.calls.iter().for_each(|&call| entries_of_call[call].push(n));
        }
        let (replacements, next_replacement) = (BTreeMap::new(), Instant::now() + BETWEEN_REPLACEMENTS);
        let mut book = Self { plan, resumed, output, is_new, journal, entries_of_call, replacements, next_replacement };
        book.writing(|book| (0..plan.entries.len()).try_for_each(|entry| book.write_from(entry)))?;
        Ok(book)
    }

    /// Makes the calls that are missing.
    pub fn fill(self, driver: &Driver) -> Result<Ending> {
        let (missing, filling) = (self.resumed.missing.clone(), Filling { plan: self.plan, book: Mutex::new(self) });
        let ending = driver.make(missing, &filling);
        filling.book.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
        ending
    }

    /// Returns once a reply is on disk, with every row that it completes.
    fn record(&mut self, call: usize, outcome: Outcome) -> Result<()> {
        self.writing(|book| {
            if let Ok(reply) = &outcome {
                let id = &book.plan.calls[call].id;
                book.journal.add(id, reply)?;
                book.resumed.unwritten.insert(id.clone());
            }
            book.resumed.outcomes[call] = Some(outcome);
            std::mem::take(&mut book.entries_of_call[call]).into_iter().try_for_each(|entry| book.write_from(entry))
        })
    }

    /// Lets a reader that follows the file see the replaced rows, now and then.
    fn tick(&mut self) -> Result<()> {
        if Instant::now() < self.next_replacement { Ok(()) } else { self.writing(Self::replace) }
    }

    fn close(mut self) -> Result<()> {
        self.writing(|book| {
            book.replace()?;
            book.output.sync()?;
            if book.resumed.unwritten.is_empty() {
                book.journal.clear()?;
                if book.is_new {
                    book.output.remove_if_empty()?;
                }
            }
            Ok(())
        })
    }

    fn writing(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        write(self).with_context(|| format!("cannot write {}", self.output.path().display()))
    }

    /// Writes this entry if it is complete, then those that were only waiting for it.
    fn write_from(&mut self, first: usize) -> io::Result<()> {
        let Resumed { outcomes, standings, unwritten, .. } = &mut self.resumed;
        for (n, entry) in self.plan.entries.iter().enumerate().skip(first) {
            let outcomes: Option<Vec<_>> = entry.calls.iter().map(|&call| outcomes[call].as_ref()).collect();
            let is_next = !entry.follows || standings[n - 1] != Standing::Absent;
            match (standings[n], outcomes) {
                (Standing::Absent, Some(outcomes)) if is_next => {
                    self.output.append(self.plan.line(entry, &outcomes)?)?
                }
                (Standing::Stale(line), Some(outcomes)) => {
                    self.replacements.insert(line, self.plan.line(entry, &outcomes)?);
                }
                _ => break,
            }
            standings[n] = Standing::Written;
            for &call in &entry.calls {
                unwritten.remove(&self.plan.calls[call].id);
            }
        }
        Ok(())
    }

    fn replace(&mut self) -> io::Result<()> {
        if !self.replacements.is_empty() {
            let started = Instant::now();
            self.output.replace(&self.replacements)?;
            self.replacements.clear();
            self.next_replacement = Instant::now() + BETWEEN_REPLACEMENTS.max(started.elapsed() * 10);
        }
        Ok(())
    }
}

struct Filling<'a> {
    plan: &'a Plan<'a>,
    book: Mutex<Book<'a>>,
}

impl Errands for Filling<'_> {
    fn request(&self, call: usize) -> Request<'_> {
        self.plan.request(call)
    }

    fn record(&self, call: usize, outcome: Outcome) -> Result<Option<String>> {
        let outcome = outcome.and_then(|reply| self.plan.check(call, reply));
        let failure = outcome.as_ref().err().cloned();
        lock(&self.book).record(call, outcome).map(|()| failure)
    }

    fn tick(&self) -> Result<()> {
        lock(&self.book).tick()
    }
}
