//! JSON Lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::input::{Input, Opening};
use super::records::{Contents, Record, Shape, sample};
use super::stream::{self, Life, Stream, Syntax};
use crate::read::error::Fault;
use crate::read::json::{self, Object};
use crate::read::limits;
use crate::run::Place;

struct Lines;

impl Syntax for Lines {
    fn split(&self, text: &[u8], is_all: bool) -> Vec<Range<usize>> {
        let last = (is_all && !text.ends_with(b"\n")).then_some(text.len());
        let ends = memchr::memchr_iter(b'\n', text).map(|at| at + 1).chain(last);
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).collect()
    }

    fn line_breaks(&self, record: &[u8]) -> u64 {
        record.ends_with(b"\n").into()
    }

    fn shows_its_end(&self) -> bool {
        true
    }

    fn is_sound(&self, text: &str) -> bool {
        Object::parse(&json::mended(trim(text))).is_ok_and(|fields| fields.0.len() > 1)
    }

    fn record<'a>(&self, text: &'a str) -> Record<'a> {
        Ok(Some(trim(text)).filter(|line| !line.is_empty()).map(Cow::Borrowed))
    }
}

/// Files that were joined with `cat` keep their byte-order marks.
fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// Whether most lines are objects of their own. One line alone is a document, unless the file's name says otherwise.
pub fn claims(input: &Input) -> bool {
    let is_named_so = ["jsonl", "ndjson"].contains(&input.extension.as_str());
    let lines = input.buffer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.take(50).collect();
    let objects = lines.iter().filter(|line| matches!(line, [b'{', .., b'}'])).count();
    match lines.first() {
        Some([b'['] | [b'{'] | [b'[', b'{', ..]) if objects * 2 <= lines.len() => false,
        _ => is_named_so || (lines.len() > 1 && objects * 2 >= lines.len()),
    }
}

pub fn open(input: Input, opening: &Opening) -> Result<Contents, Fault> {
    stream::check_encoding(&Lines, &input, 0)?;
    let spans = Lines.split(&input.buffer, input.ended());
    let texts = spans.iter().map(|span| String::from_utf8_lossy(&input.buffer[span.clone()]));
    let first = sample(texts.map(|text| json::mended(trim(&text)).into_owned()).filter(|line| !line.is_empty()));
    if first.iter().all(|record| Object::parse(record).is_err()) {
        return Err(why_unreadable(&input, &first, opening));
    }
    let only_line = first.first().filter(|_| first.len() == 1 && input.ended()).cloned();
    let stream = Stream::new(Arc::new(Lines), input, 0, Life::of(opening));
    Ok(Contents { only_line, ..Contents::flowing("JSON Lines", Shape::Lines, first, stream) })
}

fn why_unreadable(input: &Input, records: &[String], opening: &Opening) -> Fault {
    let blank = input.buffer.len() - input.buffer.trim_ascii_start().len();
    let place = Place::Line(1 + memchr::memchr_iter(b'\n', &input.buffer[..blank]).count() as u64);
    match records.first().map(|first| serde_json::from_str::<serde_json::Value>(first).and(Object::parse(first))) {
        _ if opening.is_live && input.ended() && !input.buffer.contains(&b'\n') => Fault::Empty,
        Some(Err(error)) => Fault::Broken(place, json::explain(&error)),
        _ if input.ended() => Fault::Empty,
        _ => Fault::Broken(place, limits::record_exceeded()),
    }
}
