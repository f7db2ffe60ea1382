//! Files to records. Nothing here knows what a field means.

mod archive;
mod dialect;
mod document;
mod grid;
mod input;
mod lines;
mod locate;
mod parquet;
pub mod python;
mod records;
mod skim;
mod stream;
mod table;
mod workbook;

use std::fs::File;
use std::path::Path;

#[cfg(any(test, fuzzing))]
pub use dialect::Dialect;
pub use document::of_line;
use input::Input;
pub use input::{Encoding, Opening, extension};
pub use locate::SETTINGS_SIZE;
pub use records::{
    Contents, Flow, Hints, Kept, Likeness, List, Records, Resume, SAMPLE_RECORDS, Settings, Shape, Tail, Unread, sample,
};

use crate::read::error::Fault;

/// A kind of file: the extensions that it has in a folder, whether a file is one, and how to open it.
type Container = (&'static [&'static str], fn(&Input) -> bool, fn(Input, &Opening) -> Result<Contents, Fault>);

/// The first that claims a file opens it.
const CONTAINERS: &[Container] = &[
    (&["xlsx", "xlsm"], workbook::claims, workbook::open),
    (&["eval"], archive::claims, archive::open),
    (&["parquet"], parquet::claims, parquet::open),
    (&["jsonl", "ndjson"], lines::claims, lines::open),
    (&["json"], document::claims, document::open),
    (&["csv", "tsv"], |_| true, table::open),
];

pub fn is_named_as_a_run(path: &Path) -> bool {
    let extension = extension(path);
    CONTAINERS.iter().any(|(extensions, ..)| extensions.contains(&extension.as_str()))
}

/// `None` is standard input.
pub fn open(path: Option<&Path>, opening: &Opening) -> Result<Contents, Fault> {
    let mut input = match path {
        Some(path) => Input::new(Box::new(File::open(path)?), opening.encoding)?.named(path),
        None => Input::new(Box::new(std::io::stdin()), opening.encoding)?,
    };
    input.begin()?;
    let (.., open) = CONTAINERS.iter().find(|(_, claims, _)| claims(&input)).ok_or(Fault::Empty)?;
    open(input, opening)
}
