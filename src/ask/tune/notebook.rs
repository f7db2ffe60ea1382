//! The replies that tuning has paid for, kept beside the prompt that it writes.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use foldhash::{HashMap, HashSet};

use crate::analysis::counted;
use crate::ask::client::{Request, lock};
use crate::ask::drive::Errands;
use crate::ask::journal::Journal;
use crate::ask::output::{Output, hidden_beside};
use crate::ask::plan::{Outcome, unreadable};
use crate::ask::provenance::Digest;
use crate::ask::response::Completion;
use crate::ask::{Driver, Ending};

/// The signal that stopped the calls.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(pub i32);

/// Holds the lock on the output.
pub struct Notebook {
    path: PathBuf,
    journal: Mutex<Journal>,
    /// Every usable reply, and this run's unreadable ones.
    replies: Mutex<HashMap<Digest, Completion>>,
    /// A call that failed is not made again until the next run.
    tried: HashSet<Digest>,
    pub has_failures: bool,
}

impl Notebook {
    pub fn open(output: &Path) -> Result<Self> {
        let path = Output::resolve(output)?;
        let journal = Journal::lock(&path)?;
        let replies = journal.replies().with_context(|| format!("cannot read {}", Journal::path(&path).display()))?;
        let replies = HashMap::from_iter(replies);
        refuse_to_replace(&path, &replies)?;
        Ok(Self {
            path,
            journal: journal.into(),
            replies: replies.into(),
            tried: HashSet::default(),
            has_failures: false,
        })
    }

    /// The replies that are there, without taking the lock or writing.
    pub fn peek(output: &Path) -> Result<HashMap<Digest, Completion>> {
        let path = Output::resolve(output)?;
        let replies = HashMap::from_iter(Journal::peek(&path));
        refuse_to_replace(&path, &replies).map(|()| replies)
    }

    pub fn replies(&self) -> HashMap<Digest, Completion> {
        lock(&self.replies).clone()
    }

    /// The reply to each request, asking only for those that it lacks.
    pub(super) fn ask(
        &mut self,
        driver: &Driver,
        purpose: &str,
        requests: &[Request],
        is_readable: fn(&str) -> bool,
    ) -> Result<Vec<Option<String>>> {
        let ids = Vec::from_iter(requests.iter().map(Digest::of));
        let is_missing =
            |&call: &usize| !lock(&self.replies).contains_key(&ids[call]) && self.tried.insert(ids[call].clone());
        let missing = Vec::from_iter((0..ids.len()).filter(is_missing));
        if !missing.is_empty() {
            (driver.say)(&format!("{purpose}: {}", counted(missing.len(), "call")));
        }
        match driver.make(missing, &Round { notebook: self, requests, ids: &ids, is_readable })? {
            Ending::Complete => {}
            Ending::WithFailures => self.has_failures = true,
            Ending::Interrupted(signal) => bail!(Interrupted(signal)),
        }
        let replies = lock(&self.replies);
        Ok(ids.iter().map(|id| replies.get(id).map(|reply| reply.text.clone())).collect())
    }

    /// A reader, or a crash, sees the whole of either prompt.
    pub fn write(&self, prompt: &str) -> Result<()> {
        refuse_to_replace(&self.path, &lock(&self.replies))?;
        let (draft, nothing) = (hidden_beside(&self.path, "new"), Completion { text: String::new(), reasoning: None });
        (lock(&self.journal).add(&written(prompt), &nothing))
            .and_then(|()| std::fs::write(&draft, prompt))
            .and_then(|()| std::fs::rename(&draft, &self.path))
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The entry by which a later run knows a prompt as one that tuning wrote.
fn written(prompt: &str) -> Digest {
    Digest::of(&("written", prompt))
}

fn refuse_to_replace(path: &Path, replies: &HashMap<Digest, Completion>) -> Result<()> {
    let is_its_own =
        || std::fs::read_to_string(path).is_ok_and(|text| text.is_empty() || replies.contains_key(&written(&text)));
    if path.exists() && !is_its_own() {
        bail!(
            "{} already exists, and is not as `lastro tune` left it. Give -o another name, or remove the file. To \
             start from it, give it to --prompt",
            path.display()
        );
    }
    Ok(())
}

struct Round<'a> {
    notebook: &'a Notebook,
    requests: &'a [Request<'a>],
    ids: &'a [Digest],
    is_readable: fn(&str) -> bool,
}

impl Errands for Round<'_> {
    fn request(&self, call: usize) -> Request<'_> {
        self.requests[call].clone()
    }

    fn record(&self, call: usize, outcome: Outcome) -> Result<Option<String>> {
        let (Notebook { path, journal, replies, .. }, id) = (self.notebook, &self.ids[call]);
        let reply = match outcome {
            Ok(reply) => reply,
            Err(why) => return Ok(Some(why)),
        };
        let failure = (!(self.is_readable)(&reply.text)).then(|| unreadable(&reply.text));
        if failure.is_none() {
            lock(journal).add(id, &reply).with_context(|| format!("cannot write {}", Journal::path(path).display()))?;
        }
        lock(replies).insert(id.clone(), reply);
        Ok(failure)
    }
}
