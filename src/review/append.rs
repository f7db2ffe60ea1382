//! Appending to review logs, so that what was reported saved survives a crash and other writers.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::held::Home;
use super::{Error, Stored, disk, folders, read};
use crate::run::Review;

/// Writes to every log or to none. The map's order is the order of locking, so two writers cannot deadlock.
pub(super) fn all(by_log: &BTreeMap<PathBuf, Vec<Review>>) -> Result<(), Error> {
    let mut written: Vec<Log> = Vec::new();
    for (path, reviews) in by_log {
        let outcome = Log::open(path).and_then(|log| {
            let log = written.push_mut(log);
            log.append(reviews).and_then(|()| log.gives_back(path, reviews))
        });
        let error = match outcome {
            Ok(true) => continue,
            Ok(false) => Error::Unreadable(path.clone()),
            Err(cause) => Error::Write { path: path.clone(), cause },
        };
        written.iter().for_each(Log::roll_back);
        return Err(error);
    }
    Ok(())
}

/// A log under an exclusive lock, which ends when it is dropped.
struct Log {
    file: File,
    length_before: u64,
}

impl Log {
    fn open(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let file = disk::open_to_append(path)?;
        disk::if_supported(file.lock())?;
        let length_before = file.metadata()?.len();
        if length_before == 0 && cfg!(unix) {
            // A new file only survives a power cut once the folders that name it are synced.
            for folder in folder.canonicalize()?.ancestors().take(2) {
                disk::sync(&File::open(folder)?)?;
            }
        }
        Ok(Self { file, length_before })
    }

    fn append(&self, reviews: &[Review]) -> io::Result<()> {
        disk::append(&self.file, &reviews.iter().map(serde_json::to_vec).collect::<Result<Vec<_>, _>>()?)?;
        disk::sync(&self.file)
    }

    /// Whether the reader finds what was appended. The log's first bytes tell it the encoding, and the rest is skipped.
    fn gives_back(&mut self, path: &Path, reviews: &[Review]) -> io::Result<bool> {
        if !folders::is_log(path) {
            return Ok(false);
        }
        let (mut start, mut found) = (Vec::new(), Stored::default());
        self.file.rewind()?;
        (&self.file).take(self.length_before.min(4)).read_to_end(&mut start)?;
        self.file.seek(SeekFrom::Start(self.length_before))?;
        let mut bytes = start.chain(&b"\n"[..]).chain(&self.file);
        let is_read = read::log(&mut bytes, path, Home::Run, &mut found).is_ok();
        Ok(is_read && found.reviews.iter().map(|held| held.review.id).eq(reviews.iter().map(|review| review.id)))
    }

    fn roll_back(&self) {
        // Should this fail too, what remains is at worst a torn line, which reading sets aside.
        let _ = self.file.set_len(self.length_before);
    }
}
