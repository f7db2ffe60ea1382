//! Inspect's `.eval`: a zip archive with a header and one member for each sample.

use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bytes::Bytes;
use zip::ZipArchive;

use super::input::{Input, Opening, ZIP};
use super::locate;
use super::records::{Chunk, Contents, Flow, Record, Records, Shape, Unread, sample};
use crate::read::error::{Fault, NOT_UTF8};
use crate::read::json::{self, Object};
use crate::read::limits;
use crate::read::path::FieldPath;
use crate::run::Place;

const MEMBERS_AT_ONCE: usize = 512;

pub type Zip = ZipArchive<Cursor<Bytes>>;

pub fn claims(input: &Input) -> bool {
    input.buffer.starts_with(ZIP)
}

pub fn zip(bytes: Bytes) -> Result<Zip, Fault> {
    ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| Fault::broken(format!("the archive is damaged or cut short ({error}); copy it again")))
}

struct Log {
    zip: Zip,
    samples: Vec<String>,
    unpacked: AtomicU64,
}

pub fn open(mut input: Input, _: &Opening) -> Result<Contents, Fault> {
    input.fill_all()?;
    let (size, zip) = (input.taken(), zip(input.buffer.into())?);
    // A log that is still being written has only its journal.
    let Some(name) = ["header.json", "_journal/start.json"].into_iter().find(|name| zip.index_for_name(name).is_some())
    else {
        return Err(Fault::NotARun("this archive is neither an Inspect log nor a workbook; unpack it".into()));
    };
    let is_sample = |name: &String| name.starts_with("samples/") && name.ends_with(".json");
    let samples = Vec::from_iter(zip.file_names().flatten().map(String::from).filter(is_sample));
    if samples.is_empty() {
        return Err(Fault::Empty);
    }
    let log = Arc::new(Log { zip, samples, unpacked: AtomicU64::new(0) });
    let broken = |message| Fault::Broken(Place::Member(name.into()), message);
    let header = json::mended(&log.member(name).map_err(broken)?).into_owned();
    let header = Object::parse(&header).map_err(|error| broken(json::explain(&error)))?;
    let first = sample(log.samples.iter().take(32).filter_map(|name| log.member(name).ok()));
    let mut contents = Contents::flowing("log", Shape::Log, first, Members { log, range: 0..0, size });
    contents.lists[0].around = Some(locate::settings(&header, &FieldPath::default(), None));
    Ok(contents)
}

impl Log {
    /// The text of the last member with this name.
    fn member(&self, name: &str) -> Result<String, String> {
        let (damaged, mut zip) = (
            |error: &dyn std::fmt::Display| format!("it cannot be unpacked ({error}); copy the log again"),
            self.zip.clone(),
        );
        let member = zip.by_name(name).map_err(|error| damaged(&error))?;
        let size = member.size();
        if size > limits::RECORD {
            return Err(limits::record_exceeded());
        }
        if self.unpacked.fetch_add(size, Ordering::Relaxed) > limits::UNPACKED {
            return Err(limits::unpacked_exceeded());
        }
        // One byte more than it claims to have, so that its end is met and its checksum compared.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        member.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        String::from_utf8(bytes).map_err(|_| NOT_UTF8.to_owned())
    }
}

/// Some of the samples. As a flow, it moves on to those after them.
#[derive(Clone)]
struct Members {
    log: Arc<Log>,
    range: Range<usize>,
    size: u64,
}

impl Records for Members {
    fn count(&self) -> usize {
        self.range.len()
    }

    fn get(&self, at: usize) -> (Place, Record<'_>) {
        let name = &self.log.samples[self.range.start + at];
        (Place::Member(name.as_str().into()), self.log.member(name).map(|text| Some(text.into())).map_err(Unread::Bad))
    }
}

impl Flow for Members {
    fn next(&mut self) -> Result<Option<Chunk>, Fault> {
        if self.log.unpacked.load(Ordering::Relaxed) > limits::UNPACKED {
            return Err(Fault::broken(limits::unpacked_exceeded()));
        }
        self.range = self.range.end..self.log.samples.len().min(self.range.end + MEMBERS_AT_ONCE);
        Ok((!self.range.is_empty()).then(|| Chunk::of(self.clone())))
    }

    fn taken(&self) -> u64 {
        self.size * self.range.start as u64 / self.log.samples.len().max(1) as u64
    }
}
