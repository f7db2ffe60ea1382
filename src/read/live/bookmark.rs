//! How far a file was read, and whether what was read is still there.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use crate::read::source::Resume;
use crate::run::FileId;

/// How much is compared at each end of what was read. All of it would make an append cost as much as the file.
const EDGE: u64 = 256 << 10;

/// Differs after any change to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    length: u64,
    modified: SystemTime,
    /// Tells a file from another that was renamed over it.
    identity: FileId,
}

impl Revision {
    /// `None` for what is gone, or is no plain file.
    pub fn of(path: &Path) -> Option<Self> {
        let meta = path.metadata().ok()?;
        Some(Self { length: meta.len(), modified: meta.modified().ok()?, identity: FileId::of(path)? })
    }

    pub fn has_grown_from(self, before: Self) -> bool {
        self.identity == before.identity && self.length > before.length
    }
}

pub struct Bookmark {
    pub resume: Resume,
    edges: u64,
}

impl Bookmark {
    pub fn new(path: &Path, resume: Resume) -> Option<Self> {
        Some(Self { edges: edges(&mut File::open(path).ok()?, resume.offset).ok()?, resume })
    }

    /// The file, positioned after what was read, or `None` if that has changed.
    pub fn reopen(&self, path: &Path) -> io::Result<Option<File>> {
        let (mut file, mut next) = (File::open(path)?, [0]);
        let is_intact = edges(&mut file, self.resume.offset)? == self.edges
            && (!self.resume.is_open || (file.read(&mut next)? == 0 || matches!(next, [b'\r' | b'\n'])));
        file.seek(SeekFrom::Start(self.resume.offset))?;
        Ok(is_intact.then_some(file))
    }
}

/// A digest of both ends of the file's first `length` bytes. It leaves the file positioned after them.
fn edges(file: &mut File, length: u64) -> io::Result<u64> {
    let mut bytes = Vec::new();
    for start in [0, length.saturating_sub(EDGE)] {
        file.seek(SeekFrom::Start(start))?;
        file.by_ref().take(length.min(EDGE)).read_to_end(&mut bytes)?;
    }
    Ok(xxh3_64(&bytes))
}
