//! Where the reviewer left a run, kept in the user's own state folder and never beside the run.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::analysis::Filter;
use crate::order::Order;
use crate::run::Target;
use crate::tui::state::{App, QueueKind, Whereto, own_folder};

#[derive(Serialize, Deserialize)]
struct Stored {
    queue: String,
    filter: String,
    answer: Target,
}

/// The bookmark for one set of paths. It is a convenience: one that cannot be read or written is passed over.
pub struct Bookmark(PathBuf);

impl Bookmark {
    /// `None` for a pipe, which is never the same run twice.
    pub fn of(paths: &[PathBuf]) -> Option<Self> {
        let mut whole: Vec<PathBuf> = paths.iter().map(|path| path.canonicalize().ok()).collect::<Option<_>>()?;
        whole.order();
        let key: Vec<&[u8]> = whole.iter().map(|path| path.as_os_str().as_encoded_bytes()).collect();
        let folder = own_folder()?.join("places");
        Some(Self(folder.join(format!("{:016x}.json", xxhash_rust::xxh3::xxh3_64(&key.join(&0))))))
    }

    pub fn read(&self) -> Option<(Filter, Whereto)> {
        let stored: Stored = serde_json::from_str(&fs::read_to_string(&self.0).ok()?).ok()?;
        let queue = QueueKind::by_name(&stored.queue)?;
        Some((stored.filter.parse().ok()?, Whereto { queue, answer: Some(stored.answer) }))
    }

    pub fn write(&self, app: &App) -> Option<()> {
        // The answers behind a figure are a detour; the place is where it began.
        let places = [app.place()].into_iter().chain(app.trail.iter().rev().map(|(_, place)| place.clone()));
        let place =
            places.into_iter().find(|place| place.answer.is_some() && !matches!(place.queue, QueueKind::Figure(_)))?;
        let filter = app.selection.filter().text().to_owned();
        let stored = Stored { queue: place.queue.to_string(), filter, answer: place.answer? };
        fs::create_dir_all(self.0.parent()?).ok()?;
        fs::write(&self.0, serde_json::to_vec(&stored).ok()?).ok()
    }
}
