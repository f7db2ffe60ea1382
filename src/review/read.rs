//! Reading review logs. A damaged line costs only itself.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::Error;
use crate::run::{Place, Problem, REVIEW_FORMAT, Review};

/// What the logs hold.
#[derive(Debug, Default)]
pub struct Stored {
    pub reviews: Vec<Review>,
    /// The lines that are not reviews.
    pub damage: Vec<Problem>,
}

pub(super) fn folder(folder: &Path, stored: &mut Stored) -> Result<(), Error> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = match listed {
        Ok(paths) => paths,
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(()),
        Err(cause) => return Err(Error::Read { path: folder.to_owned(), cause }),
    };
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl") && path.is_file());
    paths.sort();
    paths.iter().try_for_each(|path| log(path, stored))
}

pub(super) fn log(path: &Path, stored: &mut Stored) -> Result<(), Error> {
    let failed = |cause: io::Error| Error::Read { path: path.to_owned(), cause };
    let file = File::open(path).map_err(failed)?;
    for (line, bytes) in (1..).zip(BufReader::new(DecodeReaderBytes::new(file)).split(b'\n')) {
        let bytes = bytes.map_err(failed)?;
        let bytes = bytes.trim_ascii();
        if bytes.is_empty() {
            continue;
        }
        let message = match serde_json::from_slice::<Review>(bytes) {
            Ok(review) if review.id.is_some() && review.target.is_some() => {
                stored.reviews.push(review);
                continue;
            }
            Ok(_) => "not a review: it has no \"id\" or no \"on\"".to_owned(),
            Err(_) if is_conflict_marker(bytes) => "a conflict marker left by git; both sides were read".to_owned(),
            Err(cause) => match version(bytes) {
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

fn is_conflict_marker(line: &[u8]) -> bool {
    [b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||"].iter().any(|marker| line.starts_with(*marker))
}

/// Every format version keeps this one field, whatever becomes of the others.
fn version(line: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(line).ok()?.get("version")?.as_u64()
}
