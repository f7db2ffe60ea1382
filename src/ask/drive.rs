//! Making the missing calls, several at a time, until they are done or something says stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::client::{Caller, Failure, lock};
use super::progress::Progress;
use super::response::Tokens;
use super::{Book, Client, Plan};

const TICK: Duration = Duration::from_millis(100);

/// How the calls came to an end, short of an error.
pub enum Ending {
    Complete,
    /// Every call was made, and some gave no reply that could be used.
    WithFailures,
    /// This signal stopped it.
    Interrupted(i32),
}

struct Work<'a> {
    plan: &'a Plan<'a>,
    client: &'a Client,
    queue: Mutex<std::vec::IntoIter<usize>>,
    book: Mutex<Book<'a>>,
    progress: Mutex<Progress>,
    /// The signal that was received, or 0.
    signal: Arc<AtomicUsize>,
    error: OnceLock<Error>,
}

/// Whatever stops it, the calls under way are awaited and their replies kept, since they are paid for.
pub fn drive<'a>(book: Book<'a>, client: &'a Client, jobs: usize, say: fn(&str)) -> Result<Ending> {
    let missing = book.resumed.missing.clone();
    let workers = jobs.min(missing.len());
    let work = Work {
        plan: book.plan,
        client,
        progress: Mutex::new(Progress::new(missing.len(), say)),
        queue: Mutex::new(missing.into_iter()),
        book: Mutex::new(book),
        signal: catch_signals()?,
        error: OnceLock::new(),
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last worker ends.
        let (alive, ended) = mpsc::channel::<()>();
        for alive in std::iter::repeat_n(alive, workers) {
            let work = &work;
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                work.make_calls();
                drop(alive);
            });
            work.stop_on(started.map(drop).map_err(|why| anyhow!("cannot start {jobs} jobs ({why}). Lower --jobs")));
        }
        let mut announced = false;
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if work.signal.load(SeqCst) != 0 && !std::mem::replace(&mut announced, true) {
                work.say("stopping once the calls under way are saved. Press Ctrl-C again to give them up");
            }
            work.stop_on(lock(&work.book).tick());
            lock(&work.progress).draw();
        }
    });
    let progress = lock(&work.progress);
    progress.finish();
    work.book.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
    match (work.error.into_inner(), work.signal.load(SeqCst)) {
        (Some(error), _) => Err(error),
        (None, 0) if progress.failed() == 0 => Ok(Ending::Complete),
        (None, 0) => Ok(Ending::WithFailures),
        (None, signal) => Ok(Ending::Interrupted(signal as i32)),
    }
}

impl Work<'_> {
    fn make_calls(&self) {
        while let Some(call) = self.next_call() {
            let outcome = match self.client.ask(self.plan.asker(call).model, &self.plan.messages(call), self) {
                Ok(reply) => self.plan.check(call, reply),
                Err(Failure::Call(why)) => Err(why),
                Err(Failure::Fatal(why)) => return self.stop_on(Err(anyhow!("stopped: {why}"))),
                Err(Failure::Stopped) => return,
            };
            let failure = outcome.as_ref().err().cloned();
            self.stop_on(lock(&self.book).record(call, outcome));
            lock(&self.progress).call_ended(failure.as_deref());
        }
    }

    fn next_call(&self) -> Option<usize> {
        lock(&self.queue).next()
    }

    fn stop_on(&self, result: Result<()>) {
        if let Err(error) = result {
            // The first error is the cause, and later ones only repeat it.
            let _ = self.error.set(error);
        }
    }
}

impl Caller for Work<'_> {
    fn is_stopping(&self) -> bool {
        self.signal.load(SeqCst) != 0 || self.error.get().is_some()
    }

    fn spent(&self, tokens: Tokens) {
        lock(&self.progress).spent(tokens);
    }

    fn say(&self, message: &str) {
        lock(&self.progress).say(message);
    }
}

/// Notes the first signal, and lets a second one end the process.
fn catch_signals() -> Result<Arc<AtomicUsize>> {
    let (received, is_second) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&is_second))?;
        flag::register(signal, Arc::clone(&is_second))?;
        flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
    }
    Ok(received)
}
