//! A hidden file beside the output. It holds each reply until a row does, and its lock keeps other commands out.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::output::hidden_beside;
use super::provenance::{Digest, parsed};
use super::response::Completion;
use crate::review::disk;

pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn path(output: &Path) -> PathBuf {
        hidden_beside(output, "replies")
    }

    pub fn lock(output: &Path) -> Result<Self> {
        let path = Self::path(output);
        let cannot = || format!("cannot write {}", output.display());
        loop {
            let file = disk::open_to_append(&path).with_context(cannot)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    bail!("another lastro is writing {}. Wait for it, or give -o another name", output.display())
                }
                Err(TryLockError::Error(error)) => disk::if_supported(Err(error)).with_context(cannot)?,
            }
            // The last holder may have removed the file between our opening and our locking it.
            let locked = file.try_clone().and_then(Handle::from_file).with_context(cannot)?;
            if Handle::from_path(&path).is_ok_and(|named| named == locked) {
                return Ok(Self { path, file });
            }
        }
    }

    pub fn replies(&self) -> io::Result<Vec<(Digest, Completion)>> {
        replies(&self.file)
    }

    /// The replies beside an output, without taking the lock.
    pub fn peek(output: &Path) -> Vec<(Digest, Completion)> {
        File::open(Self::path(output)).and_then(|file| replies(&file)).unwrap_or_default()
    }

    pub fn add(&mut self, id: &Digest, reply: &Completion) -> io::Result<()> {
        disk::append(&self.file, &[serde_json::to_vec(&(id, reply))?])?;
        disk::sync(&self.file)
    }

    pub fn clear(&self) -> io::Result<()> {
        self.file.set_len(0)
    }

    pub fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|meta| meta.len() == 0)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if self.is_empty() {
            // One that stays behind does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn replies(file: &File) -> io::Result<Vec<(Digest, Completion)>> {
    let lines = BufReader::new(file).split(b'\n');
    lines.filter_map(|line| line.map(|line| parsed(&line)).transpose()).collect()
}
