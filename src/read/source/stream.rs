//! Text that holds one record after another, cut into chunks, and read on when it grows.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use super::input::{Input, Opening};
use super::records::{Chunk, Flow, Record, Records, Resume, Tail, Unread};
use crate::read::error::{Fault, NOT_UTF8};
use crate::read::limits;
use crate::run::Place;

const CHUNK: usize = 2 << 20;

/// How text is cut into records, and how each becomes a JSON object.
pub trait Syntax: Send + Sync {
    /// The whole records at the start of the text. With `is_all`, no more text follows.
    fn split(&self, text: &[u8], is_all: bool) -> Vec<Range<usize>>;

    fn line_breaks(&self, record: &[u8]) -> u64;

    /// Whether a record that lacks its line break can be known to be whole.
    fn shows_its_end(&self) -> bool;

    /// Whether the text is a record with nothing else wrong with it.
    fn is_sound(&self, text: &str) -> bool;

    fn record<'a>(&self, text: &'a str) -> Record<'a>;
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Start,
    Body,
    Tail,
    Done,
}

/// Whether more may be written to the file.
#[derive(Clone, Copy, PartialEq)]
pub enum Life {
    Finished,
    Live,
    /// It has grown since it was opened.
    Growing,
}

impl Life {
    pub fn of(opening: &Opening) -> Self {
        if opening.is_live { Self::Live } else { Self::Finished }
    }
}

pub struct Stream {
    syntax: Arc<dyn Syntax>,
    input: Input,
    life: Life,
    stage: Stage,
    /// The bytes and the line breaks before the input.
    skipped: u64,
    lines: u64,
    /// The bytes and the line breaks of the tail.
    tail: (u64, u64),
    /// The texts of the last chunks, whose room is used again once they have been read.
    lent: Vec<Arc<Vec<u8>>>,
}

impl Stream {
    /// The input comes after this many line breaks.
    pub fn new(syntax: Arc<dyn Syntax>, input: Input, lines: u64, life: Life) -> Self {
        Self { syntax, input, life, stage: Stage::Start, skipped: 0, lines, tail: (0, 0), lent: Vec::new() }
    }

    /// Takes the records out of the input.
    fn cut(&mut self, spans: Vec<Range<usize>>) -> Cut {
        let returned = self.lent.extract_if(.., |text| Arc::strong_count(text) == 1).last();
        let mut rest = returned.and_then(Arc::into_inner).unwrap_or_default();
        rest.clear();
        rest.extend_from_slice(&self.input.buffer[spans.last().map_or(0, |span| span.end)..]);
        let text = self.lent.push_mut(Arc::new(std::mem::replace(&mut self.input.buffer, rest))).clone();
        let numbered = |span: Range<usize>| {
            let first = self.lines + 1;
            self.lines += self.syntax.line_breaks(&text[span.clone()]);
            (span, first)
        };
        Cut { records: spans.into_iter().map(numbered).collect(), text, syntax: self.syntax.clone() }
    }
}

impl Flow for Stream {
    fn next(&mut self) -> Result<Option<Chunk>, Fault> {
        while matches!(self.stage, Stage::Start | Stage::Body) {
            if self.stage == Stage::Body {
                let held = self.input.buffer.len();
                self.input.fill(if held < CHUNK / 2 { CHUNK - held } else { CHUNK.max(held / 2) })?;
            }
            let (text, is_last) = (&self.input.buffer, self.input.ended());
            self.stage = if is_last { Stage::Tail } else { Stage::Body };
            let spans = self.syntax.split(text, is_last && text.ends_with(b"\n") && self.life == Life::Finished);
            if !spans.is_empty() {
                return Ok(Some(Chunk::of(self.cut(spans))));
            }
            if text.len() as u64 > limits::RECORD {
                let message = limits::record_exceeded() + ", so reading stopped there";
                return Err(Fault::Broken(Place::Line(self.lines + 1), message));
            }
        }
        if std::mem::replace(&mut self.stage, Stage::Done) == Stage::Done {
            return Ok(None);
        }
        let (bytes, before) = (self.input.buffer.len() as u64, self.lines);
        let may_be_whole = self.life != Life::Growing || self.syntax.shows_its_end();
        let spans = if may_be_whole { self.syntax.split(&self.input.buffer, true) } else { Vec::new() };
        let records = Box::new(self.cut(spans));
        self.tail = (bytes, self.lines - before);
        Ok(Some(Chunk { records, is_tail: true }))
    }

    fn taken(&self) -> u64 {
        self.input.taken()
    }

    fn resume(&self, tail: Tail) -> Option<Resume> {
        let (bytes, breaks) = if tail == Tail::Waits { self.tail } else { (0, 0) };
        let (offset, lines) = ((self.skipped + self.taken()).saturating_sub(bytes), self.lines - breaks);
        let syntax = self.syntax.clone();
        let read_on = move |file: File| {
            let stream = Self::new(syntax.clone(), Input::new(Box::new(file), None)?, lines, Life::Growing);
            Ok(Box::new(Self { skipped: offset, ..stream }) as Box<dyn Flow>)
        };
        (self.input.verbatim && tail != Tail::Torn).then(|| Resume {
            offset,
            is_open: tail == Tail::Read,
            read_on: Arc::new(read_on),
        })
    }
}

struct Cut {
    syntax: Arc<dyn Syntax>,
    text: Arc<Vec<u8>>,
    /// Each with its first line.
    records: Vec<(Range<usize>, u64)>,
}

impl Records for Cut {
    fn count(&self) -> usize {
        self.records.len()
    }

    fn get(&self, at: usize) -> (Place, Record<'_>) {
        let (span, line) = &self.records[at];
        (Place::Line(*line), record(&*self.syntax, &self.text[span.clone()]))
    }
}

pub fn record<'a>(syntax: &dyn Syntax, bytes: &'a [u8]) -> Record<'a> {
    match std::str::from_utf8(bytes) {
        Ok(text) => syntax.record(text),
        // Dropping such rows would score the run on its unaccented ones alone.
        Err(error) if error.error_len().is_some() && syntax.is_sound(&String::from_utf8_lossy(bytes)) => {
            Err(Unread::Encoding)
        }
        Err(_) => Err(Unread::Bad(NOT_UTF8.to_owned())),
    }
}

/// Fails if any whole record in the input's buffer is in another encoding.
pub fn check_encoding(syntax: &dyn Syntax, input: &Input, mut lines: u64) -> Result<(), Fault> {
    if std::str::from_utf8(&input.buffer).is_ok() {
        return Ok(());
    }
    for span in syntax.split(&input.buffer, input.ended()) {
        if let Err(Unread::Encoding) = record(syntax, &input.buffer[span.clone()]) {
            return Err(Fault::Encoding(Place::Line(lines + 1)));
        }
        lines += syntax.line_breaks(&input.buffer[span]);
    }
    Ok(())
}
