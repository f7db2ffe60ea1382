//! Files that hold one record after another, read in chunks on all threads, and read on when they grow.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use crate::read::batch::Batch;
use crate::read::error::Fault;
use crate::read::fields::Header;
use crate::read::input::{Input, NOT_UTF8};
use crate::read::layout::Layout;
use crate::read::sink::Sink;
use crate::read::{Options, limits};
use crate::run::Place;

const CHUNK: usize = 4 << 20;
const RECORDS_PER_TASK: usize = 64;
/// A file that changed longer ago than this is finished, so its torn last line is a fault.
const STILL_WRITING: Duration = Duration::from_secs(120);

/// How text is cut into records, and how each becomes a JSON object.
pub trait Syntax: Send + Sync {
    /// The whole records at the start of the text. With `is_all`, no more text follows.
    fn split(&self, text: &[u8], is_all: bool) -> Vec<Range<usize>>;

    fn line_breaks(&self, record: &[u8]) -> u64;

    /// Whether a record that lacks its line break can be known to be whole.
    fn shows_its_end(&self) -> bool;

    /// `None` for a record that holds nothing.
    fn record<'a>(&self, text: &'a str) -> Result<Option<std::borrow::Cow<'a, str>>, String>;
}

pub struct Stream {
    pub syntax: Box<dyn Syntax>,
    pub layout: Box<dyn Layout>,
    pub header: Header,
}

/// Where reading stopped.
#[derive(Clone)]
pub struct Resume {
    pub stream: Arc<Stream>,
    /// In the file's own bytes.
    pub offset: u64,
    /// The line breaks before the offset.
    pub lines: u64,
    /// Whether the last record was read without its line break, so that only a line break may follow.
    pub is_open: bool,
}

impl Stream {
    /// Reads all the input, which comes after this many line breaks.
    pub fn read(
        self: Arc<Self>,
        mut input: Input,
        mut lines: u64,
        options: &Options,
        sink: &mut Sink,
    ) -> Result<Option<Resume>, Fault> {
        let (mut chunk, mut parsed) = (Vec::new(), Vec::new());
        let (mut is_first, is_growing) = (true, sink.is_open());
        loop {
            let is_last = input.ended();
            let spans = self.syntax.split(&input.buffer, is_last && input.buffer.ends_with(b"\n") && !options.live);
            let whole = spans.last().map_or(0, |span| span.end);
            if whole > 0 {
                std::mem::swap(&mut chunk, &mut input.buffer);
                input.buffer.clear();
                input.buffer.extend_from_slice(&chunk[whole..]);
            } else if input.buffer.len() as u64 > limits::RECORD {
                self.deliver(parsed, sink)?;
                let message = limits::exceeded("one record", limits::RECORD) + ", so reading stopped there";
                return Err(Fault::Broken(Place::Line(lines + 1), message));
            }
            // The pool parses this chunk while this thread hands on the one before and reads the next.
            let before = std::mem::take(&mut parsed);
            let filled = rayon::in_place_scope(|scope| {
                scope.spawn(|_| parsed = self.parse(&chunk, &spans, &mut lines));
                self.deliver(before, sink)?;
                sink.reached(input.taken());
                Ok::<_, Fault>(input.fill(CHUNK.max(input.buffer.len() / 2)))
            })?;
            if is_last || filled.is_err() || std::mem::take(&mut is_first) {
                self.deliver(std::mem::take(&mut parsed), sink)?;
            }
            filled?;
            if is_last && is_growing && !self.syntax.shows_its_end() {
                let offset = input.taken() - input.buffer.len() as u64;
                return Ok(Some(Resume { stream: self, offset, lines, is_open: false }));
            }
            if is_last {
                return self.finish(&input, lines, options, sink);
            }
        }
    }

    /// Deals with what follows the last whole record.
    fn finish(
        self: Arc<Self>,
        input: &Input,
        lines: u64,
        options: &Options,
        sink: &mut Sink,
    ) -> Result<Option<Resume>, Fault> {
        let (rest, mut after) = (&input.buffer, lines);
        let last = self.parse(rest, &self.syntax.split(rest, true), &mut after);
        let is_torn = last.iter().any(|batch| !batch.problems.is_empty());
        let is_blank = !is_torn && last.iter().all(|batch| batch.rows.is_empty());
        let age = || sink.path()?.metadata().ok()?.modified().ok().map(|time| time.elapsed().unwrap_or_default());
        let waits = is_blank || (is_torn && options.live && age().is_some_and(|age| age < STILL_WRITING));
        let (offset, lines) = if waits {
            (input.taken().saturating_sub(rest.len() as u64), lines)
        } else {
            self.deliver(last, sink)?;
            (input.taken(), after)
        };
        Ok((input.verbatim && (waits || !is_torn)).then_some(Resume { stream: self, offset, lines, is_open: !waits }))
    }

    fn deliver(&self, batches: Vec<Batch>, sink: &mut Sink) -> Result<(), Fault> {
        batches.into_iter().try_for_each(|batch| sink.add(batch, &*self.layout))
    }

    fn parse(&self, text: &[u8], spans: &[Range<usize>], lines: &mut u64) -> Vec<Batch> {
        let numbered = spans.iter().map(|span| {
            let (record, first) = (&text[span.clone()], *lines + 1);
            *lines += self.syntax.line_breaks(record);
            (record, first)
        });
        let records: Vec<_> = numbered.collect();
        records.par_chunks(RECORDS_PER_TASK).map(|records| self.batch(records)).collect()
    }

    fn batch(&self, records: &[(&[u8], u64)]) -> Batch {
        let mut batch = Batch::under(&self.header);
        batch.rows.reserve(records.len());
        for &(bytes, line) in records {
            let text = std::str::from_utf8(bytes).map_err(|_| NOT_UTF8.to_owned());
            match text.and_then(|text| self.syntax.record(text)) {
                Ok(Some(record)) => batch.take(&record, Place::Line(line), &*self.layout),
                Ok(None) => {}
                Err(message) => batch.problems.push((Place::Line(line), message)),
            }
        }
        batch
    }
}
