//! JSON Lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::stream::{Resume, Stream, Syntax};
use super::{document, sample};
use crate::read::batch::BadRecord;
use crate::read::error::Fault;
use crate::read::fields::{Header, Path};
use crate::read::input::{Input, NOT_UTF8};
use crate::read::json::{self, Object};
use crate::read::layout::{self, Origin};
use crate::read::sink::Sink;
use crate::read::{Options, limits};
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

    fn record<'a>(&self, text: &'a str) -> Result<Option<Cow<'a, str>>, String> {
        Ok(Some(trim(text)).filter(|line| !line.is_empty()).map(Cow::Borrowed))
    }
}

/// Files that were joined with `cat` keep their byte-order marks.
fn trim(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// Whether most lines are objects of their own. One line alone is a document, unless the file's name says otherwise.
pub fn is_lines(input: &Input, is_named_so: bool) -> bool {
    let lines = input.buffer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let lines: Vec<_> = lines.take(50).collect();
    let objects = lines.iter().filter(|line| matches!(line, [b'{', .., b'}'])).count();
    match lines.first() {
        Some([b'['] | [b'{'] | [b'[', b'{', ..]) if objects * 2 <= lines.len() => false,
        _ => is_named_so || (lines.len() > 1 && objects * 2 >= lines.len()),
    }
}

pub fn read(input: Input, options: &Options, sink: &mut Sink) -> Result<Option<Resume>, Fault> {
    let spans = Lines.split(&input.buffer, input.ended());
    let texts = spans.iter().map(|span| String::from_utf8_lossy(&input.buffer[span.clone()]));
    let records = sample(texts.map(|text| json::mended(trim(&text)).into_owned()).filter(|line| !line.is_empty()));
    let Some(first) = records.iter().find_map(|record| Object::parse(record).ok()) else {
        return Err(why_unreadable(&input, &records, options));
    };
    let is_header = layout::is_header(&first);
    let header = if is_header { Header::default().and(&first, &Path::default(), options) } else { Header::default() };
    let mut origin = Origin { path: sink.path(), header, is_table: false };
    let layout = match layout::detect(&records, &mut origin, options) {
        Ok(layout) => layout,
        Err(_) if std::str::from_utf8(&input.buffer).is_err_and(|error| error.error_len().is_some()) => {
            return Err(Fault::broken(NOT_UTF8));
        }
        Err(_) if is_header && records.len() == 1 && options.live => return Err(Fault::Empty),
        Err(_) if records.len() == 1 && input.ended() => return document::read(input, options, sink).map(|()| None),
        Err(fault) => return Err(fault),
    };
    let header = origin.header;
    sink.describe(&*layout, "JSON Lines", &header);
    Arc::new(Stream { syntax: Box::new(Lines), layout, header }).read(input, 0, options, sink)
}

fn why_unreadable(input: &Input, records: &[String], options: &Options) -> Fault {
    let blank = input.buffer.len() - input.buffer.trim_ascii_start().len();
    let place = Place::Line(1 + memchr::memchr_iter(b'\n', &input.buffer[..blank]).count() as u64);
    match records.first().map(|first| serde_json::from_str::<serde_json::Value>(first).and(Object::parse(first))) {
        _ if options.live && input.ended() && !input.buffer.contains(&b'\n') => Fault::Empty,
        Some(Err(error)) => Fault::Broken(place, BadRecord::from(error).0),
        _ if input.ended() => Fault::Empty,
        _ => Fault::Broken(place, limits::exceeded("one record", limits::RECORD)),
    }
}
