//! CSV and TSV: finds the delimiter and the header, and gives each row as an object.

use std::ops::Range;
use std::sync::Arc;

use super::dialect::Dialect;
use super::grid::{self, Grid, HEADER_WITHIN, is_blank};
use super::input::{Input, Opening};
use super::records::{Contents, Record, Shape, Unread, sample};
use super::stream::{self, Life, Stream, Syntax};
use crate::read::error::Fault;
use crate::read::limits;
use crate::run::Place;

struct Table {
    dialect: Dialect,
    grid: Grid,
}

impl Table {
    /// Whether a quote that seems to hold line breaks is only text, since each of those lines is a whole row.
    /// Tab-separated files are often written with no quoting at all.
    fn is_several_rows(&self, row: &[u8]) -> bool {
        let lines = || row.split_inclusive(|&byte| byte == b'\n');
        let is_whole = |line| memchr::memchr_iter(b'\t', line).count() + 1 == self.grid.keys.len();
        self.dialect.delimiter == b'\t' && lines().nth(1).is_some() && lines().all(is_whole)
    }
}

impl Syntax for Table {
    fn split(&self, text: &[u8], is_all: bool) -> Vec<Range<usize>> {
        let mut rows = Vec::new();
        for row in self.dialect.rows(text, is_all) {
            if self.is_several_rows(&text[row.clone()]) {
                let lengths = text[row.clone()].split_inclusive(|&byte| byte == b'\n').map(<[u8]>::len);
                rows.extend(
                    lengths.scan(row.start, |start, length| Some(std::mem::replace(start, *start + length)..*start)),
                );
            } else {
                rows.push(row);
            }
        }
        rows
    }

    fn line_breaks(&self, record: &[u8]) -> u64 {
        (memchr::memchr_iter(b'\n', record).count() as u64).max(record.ends_with(b"\r").into())
    }

    fn shows_its_end(&self) -> bool {
        false
    }

    fn is_sound(&self, text: &str) -> bool {
        self.record(text).is_ok()
    }

    fn record<'a>(&self, text: &'a str) -> Record<'a> {
        let misquoted =
            || Unread::Bad("a quote is not closed, or text follows it; write a quote within a cell as two".into());
        let (cells, Grid { header, keys, .. }) = (self.dialect.cells(text).ok_or_else(misquoted)?, &self.grid);
        if self.grid.is_idle(&cells) {
            return Ok(None);
        }
        let named = header.iter().rposition(|name| !is_blank(name)).map_or(0, |last| last + 1);
        if cells.len() < named || !cells.iter().skip(keys.len()).all(|cell| is_blank(cell)) {
            let (found, wanted) = (cells.len(), keys.len());
            return Err(Unread::Bad(format!(
                "the header has {wanted} cells and this row has {found}; quote each cell that holds the delimiter or \
                 a line break"
            )));
        }
        Ok(Some(self.grid.object(&cells).into()))
    }
}

/// The row that is most like a header, and where it ends.
fn find_header(input: &Input, opening: &Opening) -> Option<(Table, Range<usize>)> {
    let rows = Dialect::ALL.into_iter().flat_map(|dialect| {
        let rows = dialect.rows(&input.buffer, input.ended()).take(HEADER_WITHIN);
        rows.filter_map(move |span| {
            let text = String::from_utf8_lossy(&input.buffer[span.clone()]);
            Some((dialect, dialect.cells(&text)?, span))
        })
    });
    let ranked =
        rows.map(|(dialect, cells, span)| (grid::rank(&cells, span.start, opening.hints), dialect, cells, span));
    let (_, dialect, header, span) = ranked.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some((Table { dialect, grid: Grid::new(header, input.buffer[span.clone()].ends_with(b"\r\n")) }, span))
}

pub fn open(mut input: Input, opening: &Opening) -> Result<Contents, Fault> {
    let too_long = || Fault::Broken(Place::Line(1), limits::record_exceeded());
    let (table, span) = find_header(&input, opening).ok_or_else(too_long)?;
    if std::str::from_utf8(&input.buffer[span.clone()]).is_err() {
        return Err(Fault::Encoding(Place::Whole));
    }
    if table.grid.keys.len() < 2 {
        return Err(Fault::NotARun("it is neither JSON nor a table with a header".to_owned()));
    }
    let lines = memchr::memchr_iter(b'\n', &input.buffer[..span.end]).count().max(1) as u64;
    input.buffer.drain(..span.end);
    stream::check_encoding(&table, &input, lines)?;
    let record = |span: Range<usize>| Some(stream::record(&table, &input.buffer[span]).ok()??.into_owned());
    let mut first = sample(table.split(&input.buffer, input.ended()).into_iter().filter_map(record));
    first.extend(first.is_empty().then(|| table.grid.blank()));
    let (kind, life) = (if table.dialect.delimiter == b'\t' { "TSV" } else { "CSV" }, Life::of(opening));
    Ok(Contents::flowing(kind, Shape::Table, first, Stream::new(Arc::new(table), input, lines, life)))
}
