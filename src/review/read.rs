//! Reading review logs. A damaged line costs only itself.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::held::{Held, Home};
use super::{Error, disk, folders};
use crate::order::Order;
use crate::run::{Name, Place, Problem, REVIEW_FORMAT, Review};

/// What the logs hold.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub reviews: Vec<Held>,
    /// The lines that are not reviews.
    pub damage: Vec<Problem>,
}

impl Stored {
    pub fn and(mut self, mut other: Self) -> Self {
        self.reviews.append(&mut other.reviews);
        self.damage.append(&mut other.damage);
        self
    }
}

pub(super) fn folder(folder: &Path, home: Home, stored: &mut Stored) -> Result<(), Error> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = match listed {
        Ok(paths) => paths,
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(()),
        Err(cause) => return Err(Error::Read { path: folder.to_owned(), cause }),
    };
    paths.retain(|path| folders::is_log(path));
    paths.order();
    paths.iter().try_for_each(|path| {
        log(&mut open(path).map_err(|cause| Error::Read { path: path.clone(), cause })?, path, home, stored)
    })
}

/// On Windows a writer's lock fails every read, so the reader waits its turn.
fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if cfg!(windows) {
        disk::if_supported(file.lock_shared())?;
    }
    Ok(file)
}

/// Whether the file starts as a log does. A run may have a `.jsonl` name too.
pub(super) fn starts_with_a_review(path: &Path) -> bool {
    let mut stored = Stored::default();
    open(path).is_ok_and(|file| log(&mut file.take(1 << 20), path, Home::Run, &mut stored).is_ok())
        && !stored.reviews.is_empty()
}

pub(super) fn log(bytes: &mut dyn Read, path: &Path, home: Home, stored: &mut Stored) -> Result<(), Error> {
    let (failed, name) =
        (|cause: io::Error| Error::Read { path: path.to_owned(), cause }, Name::from(path.display().to_string()));
    for (line, bytes) in (1..).zip(BufReader::new(DecodeReaderBytes::new(bytes)).split(b'\n')) {
        let bytes = bytes.map_err(failed)?;
        let text = String::from_utf8_lossy(bytes.trim_ascii());
        if text.is_empty() {
            continue;
        }
        let message = match serde_json::from_str::<Review>(&text) {
            Ok(_) if matches!(text, Cow::Owned(_)) => "not a review: it is not in UTF-8".to_owned(),
            Ok(review) if review.id.is_some() && review.target.is_some() => {
                stored.reviews.push(Held { review, home, stored_in: Some((name.clone(), Place::Line(line))) });
                continue;
            }
            Ok(_) => "not a review: it has no \"id\" or no \"on\"".to_owned(),
            Err(_) if is_conflict_marker(&text) => "a conflict marker left by git; both sides were read".to_owned(),
            Err(cause) => match version(&text) {
                Some(version) if version > u64::from(REVIEW_FORMAT) => {
                    return Err(Error::Newer { path: path.to_owned(), line, version });
                }
                _ if cause.is_eof() => "a review that was cut off while being written".to_owned(),
                _ => format!("not a review ({cause})"),
            },
        };
        let message = format!("{message}. The other lines apply; delete this one to end the warning");
        stored.damage.push(Problem { file: path.display().to_string(), place: Place::Line(line), message });
    }
    Ok(())
}

fn is_conflict_marker(line: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|marker| line.starts_with(marker))
}

/// Every format version keeps this one field, whatever becomes of the others.
fn version(line: &str) -> Option<u64> {
    serde_json::from_str::<serde_json::Value>(line).ok()?.get("version")?.as_u64()
}
