//! The output file: what an earlier run left in it, and rows added or replaced without a moment of doubt.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::IgnoredAny;

use super::provenance::{Command, OwnRow, parsed};
use crate::review::disk;

/// How the file ends.
#[derive(Clone, Copy, Default)]
enum End {
    #[default]
    Clean,
    /// With a whole row that lacks its line break.
    Open,
    /// With part of a row, from this offset.
    Torn(u64),
}

/// What the output holds before this run writes to it.
#[derive(Default)]
pub struct Found {
    /// Each row, with its line counted from 0.
    pub rows: Vec<(usize, OwnRow)>,
    end: End,
}

impl Found {
    /// Fails unless `command` wrote all of the file. `was_writing` says that it is known to have been cut short there.
    pub fn read(path: &Path, command: Command, was_writing: bool) -> Result<Self> {
        let cannot = || format!("cannot read {}", path.display());
        let mut found = Self::default();
        if !path.exists() {
            return Ok(found);
        }
        let mut file = BufReader::new(File::open(path).with_context(cannot)?);
        let (mut line, mut offset) = (Vec::new(), 0);
        for number in 0.. {
            line.clear();
            if file.read_until(b'\n', &mut line).with_context(cannot)? == 0 {
                break;
            }
            let is_last = file.fill_buf().with_context(cannot)?.is_empty();
            // A power cut can leave zeros where the row should be.
            let is_torn = || matches!(line[0], b'{' | 0) && parsed::<IgnoredAny>(&line).is_none();
            found.end = if line.ends_with(b"\n") { End::Clean } else { End::Open };
            match OwnRow::parse(&line, command) {
                Some(row) => found.rows.push((number, row)),
                None if line.trim_ascii().is_empty() => {}
                None if is_last && (was_writing || !found.rows.is_empty()) && is_torn() => {
                    found.end = End::Torn(offset)
                }
                None => bail!(
                    "{} already exists, and `lastro {command}` did not write its line {}. Give -o another name, or \
                     remove the file",
                    path.display(),
                    number + 1
                ),
            }
            offset += line.len() as u64;
        }
        Ok(found)
    }
}

pub struct Output {
    path: PathBuf,
    file: File,
}

impl Output {
    /// The path with its links followed, so that every name for one output leads to one journal.
    pub fn resolve(path: &Path) -> Result<PathBuf> {
        if path == Path::new("-") || path.metadata().is_ok_and(|meta| !meta.is_file()) {
            bail!("-o {}: give the name of a file, which the command can resume from", path.display());
        }
        if path.is_symlink() {
            return path.canonicalize().with_context(|| format!("cannot follow the link {}", path.display()));
        }
        Ok(path.to_owned())
    }

    /// Opens the file for more rows, mending its end.
    pub fn open(path: &Path, found: &Found) -> io::Result<Self> {
        let file = disk::open_to_append(path)?;
        match found.end {
            End::Clean => {}
            End::Open => disk::append(&file, &[])?,
            End::Torn(offset) => file.set_len(offset)?,
        }
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn append(&self, line: Vec<u8>) -> io::Result<()> {
        disk::append(&self.file, &[line])
    }

    /// Puts new rows in the place of old ones. A reader, or a crash, sees the whole of either file.
    pub fn replace(&mut self, lines: &BTreeMap<usize, Vec<u8>>) -> io::Result<()> {
        let draft = hidden_beside(&self.path, "new");
        let mut new = BufWriter::new(File::create(&draft)?);
        new.get_ref().set_permissions(self.file.metadata()?.permissions())?;
        for (number, old) in BufReader::new(File::open(&self.path)?).split(b'\n').enumerate() {
            new.write_all(lines.get(&number).unwrap_or(&old?))?;
            new.write_all(b"\n")?;
        }
        disk::sync(&new.into_inner()?)?;
        fs::rename(draft, &self.path)?;
        self.file = disk::open_to_append(&self.path)?;
        Ok(())
    }

    pub fn sync(&self) -> io::Result<()> {
        disk::sync(&self.file)
    }

    pub fn remove_if_empty(&self) -> io::Result<()> {
        if self.file.metadata()?.len() == 0 { fs::remove_file(&self.path) } else { Ok(()) }
    }
}

/// Hidden, so that it is not read as a run when its folder is opened.
pub fn hidden_beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    path.with_file_name(name).with_added_extension(extension)
}
