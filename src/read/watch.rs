//! Says when the opened files or their reviews may have changed.

use std::path::PathBuf;
use std::time::Duration;

use notify::{Config, Event, PollWatcher, RecursiveMode};

use super::{Error, walk};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchMode {
    /// The operating system's notices, which cost nothing while idle.
    Events,
    /// A look at every interval, for network drives that send no notices.
    Poll(Duration),
}

/// Watches until it is dropped.
pub struct Watcher {
    _watcher: Box<dyn notify::Watcher + Send>,
}

impl Watcher {
    /// Calls `changed` on another thread after each change to `paths`, their review folders, or the folders `also`.
    pub fn start(
        paths: &[PathBuf],
        also: &[PathBuf],
        mode: WatchMode,
        changed: impl Fn() + Send + 'static,
    ) -> Result<Self, Error> {
        let failed = |error: notify::Error| Error::Watch { path: "the files".into(), cause: error.to_string() };
        let handler = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                changed();
            }
        };
        let mut watcher: Box<dyn notify::Watcher + Send> = match mode {
            WatchMode::Events => Box::new(notify::recommended_watcher(handler).map_err(failed)?),
            WatchMode::Poll(every) => {
                Box::new(PollWatcher::new(handler, Config::default().with_poll_interval(every)).map_err(failed)?)
            }
        };
        for path in paths.iter().chain(also).filter(|path| !walk::is_stdin(path)).flat_map(|path| path.canonicalize()) {
            let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
            watcher.watch(folder, RecursiveMode::Recursive).map_err(failed)?;
        }
        Ok(Self { _watcher: watcher })
    }
}
