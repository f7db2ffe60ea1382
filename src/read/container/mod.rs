//! The ways that a file is cut into records, and which of them a file uses.

mod archive;
mod columns;
mod dialect;
mod document;
mod families;
mod lines;
mod locate;
mod stream;
mod table;

use std::fs::File;

#[cfg(test)]
pub use dialect::Dialect;
pub use stream::Resume;

use super::error::Fault;
use super::input::{Input, NOT_UTF8};
use super::sink::Sink;
use super::{Options, limits, walk};

/// The layout is told from this many records, where the file has them.
const SAMPLE_RECORDS: usize = 200;
/// Or from fewer, once they come to this size.
const SAMPLE_SIZE: usize = 1 << 20;

/// Reads the sink's file, and gives the way to go on from its end if there is one.
pub fn read(options: &Options, sink: &mut Sink) -> Result<Option<Resume>, Fault> {
    let mut input = match sink.path() {
        Some(path) => Input::new(File::open(path)?, options.encoding)?,
        None => Input::new(std::io::stdin(), options.encoding)?,
    };
    input.fill(SAMPLE_SIZE)?;
    let extension = sink.path().map(walk::extension).unwrap_or_default();
    let start = input.buffer.trim_ascii_start();
    let is_json = matches!(start, [b'{', ..]) || (matches!(start, [b'[', ..]) && !extension.ends_with("sv"));
    let resume = if input.is_archive {
        archive::read(input, options, sink).map(|()| None)?
    } else if start.is_empty() && input.ended() {
        None
    } else if start.iter().take(64).filter(|&&byte| byte == 0).count() > 1 {
        return Err(Fault::broken(NOT_UTF8.replace("windows-1252", "utf-16le")));
    } else {
        let is_named_lines = ["jsonl", "ndjson"].contains(&extension.as_str());
        // Enough whole lines to tell the layout by, though one can be longer than the sample.
        let has_lines = |input: &Input| memchr::memchr_iter(b'\n', &input.buffer).nth(2).is_some();
        while !input.ended() && input.buffer.len() as u64 <= limits::RECORD && !has_lines(&input) {
            input.fill(input.buffer.len().min(16 << 20))?;
        }
        if lines::is_lines(&input, is_named_lines) {
            lines::read(input, options, sink)?
        } else if is_json || extension == "json" {
            document::read(input, options, sink).map(|()| None)?
        } else {
            table::read(input, options, sink)?
        }
    };
    if sink.is_open() { Ok(resume) } else { Err(sink.why_empty()) }
}

/// The first of the records, up to the sample's limits.
pub fn sample<S: AsRef<str>>(records: impl IntoIterator<Item = S>) -> Vec<S> {
    let mut size = 0;
    let has_room = |record: &S| {
        let before = size;
        size += record.as_ref().len();
        before < SAMPLE_SIZE
    };
    let records = records.into_iter().filter(|record| record.as_ref().len() as u64 <= limits::RECORD);
    records.take(SAMPLE_RECORDS).take_while(has_room).collect()
}
