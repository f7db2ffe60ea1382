//! CSV and TSV: finds the delimiter and the header, and gives each row as an object.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::dialect::Dialect;
use super::sample;
use super::stream::{Resume, Stream, Syntax};
use crate::read::error::Fault;
use crate::read::fields::{Header, Name};
use crate::read::input::{Input, NOT_UTF8};
use crate::read::layout::{self, Origin};
use crate::read::options::Role;
use crate::read::sink::Sink;
use crate::read::{Options, json, limits, python};
use crate::run::Place;

/// How far down a title and notes can push the header.
const HEADER_WITHIN: usize = 30;
/// The columns of lastro's own export that hold JSON.
const EXPORTED_AS_JSON: &[&str] = &["context", "gold", "verdicts", "tags", "history", "reviews"];

struct Table {
    dialect: Dialect,
    /// As the file has them.
    header: Vec<String>,
    /// Each one different, and none empty.
    keys: Vec<String>,
    /// Whether lastro wrote it, with an apostrophe before each cell that a spreadsheet would run.
    is_export: bool,
    /// Whether line breaks were made CRLF, within cells too.
    is_crlf: bool,
}

impl Table {
    fn new(dialect: Dialect, header: Vec<String>, is_crlf: bool) -> Self {
        let is_export = header.iter().any(|name| name.trim().eq_ignore_ascii_case("finding_id"));
        let mut seen = foldhash::HashMap::default();
        let key = |(at, name): (usize, &String)| {
            let name = if is_export { name.strip_prefix('\'').unwrap_or(name) } else { name };
            let name = if name.trim().is_empty() { format!("#{}", at + 1) } else { name.trim().replace("\r\n", "\n") };
            let count = *seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 { format!("{name} ({count})") } else { name }
        };
        let keys = header.iter().enumerate().map(key).collect();
        Self { dialect, header, keys, is_export, is_crlf }
    }

    /// The cell as JSON. It has no type, so it is text unless it spells a list or an object.
    fn value(&self, key: &str, cell: &str) -> String {
        let cell: Cow<str> =
            if self.is_crlf || !self.is_export { cell.replace("\r\n", "\n").into() } else { cell.into() };
        let is_padded = !self.is_export || self.header.last().is_some_and(|name| name.starts_with(' '));
        let cell = if is_padded { cell.trim() } else { &cell };
        let cell = if self.is_export { cell.strip_prefix('\'').unwrap_or(cell) } else { cell };
        let is_among = |names: &[&str]| names.iter().any(|name| key.eq_ignore_ascii_case(name));
        let may_be_nested =
            if self.is_export { is_among(EXPORTED_AS_JSON) } else { !is_among(&["question", "answer"]) };
        if cell.is_empty() || (!self.is_export && ["NaN", "nan", "#N/A", "NULL"].contains(&cell)) {
            return "null".to_owned();
        }
        if may_be_nested && cell.starts_with(['[', '{']) && cell.ends_with([']', '}']) {
            let mended = json::mended(cell);
            if serde_json::from_str::<serde::de::IgnoredAny>(&mended).is_ok() {
                return mended.into_owned();
            }
            if let Some(literal) = python::to_json(cell) {
                return literal;
            }
        }
        if is_among(&["tags"]) {
            return serde_json::Value::from_iter(cell.split([',', ';', '|']).map(str::trim)).to_string();
        }
        json::string(cell)
    }
}

impl Syntax for Table {
    fn split(&self, text: &[u8], is_all: bool) -> Vec<Range<usize>> {
        self.dialect.rows(text, is_all).collect()
    }

    fn line_breaks(&self, record: &[u8]) -> u64 {
        (memchr::memchr_iter(b'\n', record).count() as u64).max(record.ends_with(b"\r").into())
    }

    fn shows_its_end(&self) -> bool {
        false
    }

    fn record<'a>(&self, text: &'a str) -> Result<Option<Cow<'a, str>>, String> {
        let misquoted = "a quote is not closed, or text follows it; write a quote within a cell as two";
        let cells = self.dialect.cells(text).ok_or(misquoted)?;
        let is_blank = |cell: &String| cell.trim().is_empty();
        // Files that were joined with `cat` repeat their header.
        if cells.iter().all(is_blank) || cells.iter().map(|cell| cell.trim_start_matches('\u{feff}')).eq(&self.header) {
            return Ok(None);
        }
        let named = self.header.iter().rposition(|name| !is_blank(name)).map_or(0, |last| last + 1);
        if cells.len() < named || !cells.iter().skip(self.keys.len()).all(is_blank) {
            let (found, wanted) = (cells.len(), self.keys.len());
            return Err(format!(
                "the header has {wanted} cells and this row has {found}; quote each cell that holds the delimiter or \
                 a line break"
            ));
        }
        let fields = self.keys.iter().zip(&cells).filter(|(key, cell)| !(key.starts_with('#') && is_blank(cell)));
        Ok(Some(json::object(fields.map(|(key, cell)| (key, self.value(key, cell)))).into()))
    }
}

/// The row that is most like a header, and where it ends.
fn find_header(input: &Input, options: &Options) -> Option<(Table, Range<usize>)> {
    let likeness = |cells: &[String]| {
        let names: Vec<_> = cells.iter().take(200).filter(|cell| cell.len() <= 60).map(|cell| Name::of(cell)).collect();
        let has = |role| match options.mapped(role) {
            Some(path) => cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case(path)),
            None => names.iter().any(|name| name.suggests(role)),
        };
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        (filled > 1, has(Role::Question) && has(Role::Answer), filled)
    };
    let rows = Dialect::ALL.into_iter().flat_map(|dialect| {
        let rows = dialect.rows(&input.buffer, input.ended()).take(HEADER_WITHIN);
        rows.filter_map(move |span| {
            let text = String::from_utf8_lossy(&input.buffer[span.clone()]);
            Some((dialect, dialect.cells(&text)?, span))
        })
    });
    let ranked = rows.map(|(dialect, cells, span)| {
        let (is_split, has_roles, filled) = likeness(&cells);
        let known = cells.iter().take(200).filter(|cell| cell.len() <= 30 && Name::of(cell).has_known_word()).count();
        let is_brief = cells.iter().all(|cell| cell.len() <= 60 || cell.starts_with('['));
        ((is_split, has_roles, is_brief, known.min(2), std::cmp::Reverse(span.start), filled), dialect, cells, span)
    });
    let (_, dialect, header, span) = ranked.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some((Table::new(dialect, header, input.buffer[span.clone()].ends_with(b"\r\n")), span))
}

pub fn read(mut input: Input, options: &Options, sink: &mut Sink) -> Result<Option<Resume>, Fault> {
    let too_long = || Fault::Broken(Place::Line(1), limits::exceeded("one record", limits::RECORD));
    let (table, span) = find_header(&input, options).ok_or_else(too_long)?;
    if std::str::from_utf8(&input.buffer[span.clone()]).is_err() {
        return Err(Fault::broken(NOT_UTF8));
    }
    if table.keys.len() < 2 {
        return Err(Fault::NotARun("it is neither JSON nor a table with a header".to_owned()));
    }
    let lines = memchr::memchr_iter(b'\n', &input.buffer[..span.end]).count().max(1) as u64;
    input.buffer.drain(..span.end);
    let record =
        |span: Range<usize>| Some(table.record(&String::from_utf8_lossy(&input.buffer[span])).ok()??.into_owned());
    let mut records = sample(table.dialect.rows(&input.buffer, input.ended()).filter_map(record));
    if records.is_empty() {
        records.push(json::object(table.keys.iter().map(|key| (key, "null"))));
    }
    let mut origin = Origin { path: sink.path(), header: Header::default(), is_table: true };
    let layout = layout::detect(&records, &mut origin, options)?;
    let header = origin.header;
    sink.describe(&*layout, if table.dialect.delimiter == b'\t' { "TSV" } else { "CSV" }, &header);
    Arc::new(Stream { syntax: Box::new(table), layout, header }).read(input, lines, options, sink)
}
