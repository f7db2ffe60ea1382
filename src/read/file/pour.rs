//! Sends a file's records through their reader on all threads, and the rows on in the file's order.

use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::reader::{Part, Reader};
use super::sink::Sink;
use crate::read::apply::Batch;
use crate::read::error::Fault;
use crate::read::infer::Header;
use crate::read::source::{Flow, Records, Resume, Tail};
use crate::run::Place;

const RECORDS_PER_TASK: usize = 64;
const TASKS_AT_ONCE: usize = 32;
/// A file that changed longer ago than this is finished, so its torn last line is a fault.
const STILL_WRITING: Duration = Duration::from_secs(120);

type Parsed = Vec<(Batch, Option<Place>)>;

/// Neighbouring records of a list that `before` records precede.
struct Task<'a> {
    header: &'a Header,
    records: &'a dyn Records,
    range: Range<usize>,
    before: usize,
}

/// The first `count` records. A short list is cut finer, since its records may be large.
fn tasks<'a>(header: &'a Header, records: &'a dyn Records, count: usize, before: usize) -> Vec<Task<'a>> {
    let size = (count / TASKS_AT_ONCE).clamp(8, RECORDS_PER_TASK);
    (0..count)
        .step_by(size)
        .map(|start| Task { header, records, range: start..count.min(start + size), before })
        .collect()
}

fn parse(tasks: &[Task], reader: &Reader) -> Parsed {
    let mut parsed = Parsed::new();
    tasks
        .par_iter()
        .map(|task| reader.batch(task.records, task.range.clone(), task.before, task.header))
        .collect_into_vec(&mut parsed);
    parsed
}

fn deliver(parsed: Parsed, reader: &Reader, sink: &mut Sink) -> Result<(), Fault> {
    parsed.into_iter().try_for_each(|(batch, foreign)| {
        foreign.map_or_else(|| sink.add(batch, &*reader.layout), |place| Err(Fault::Encoding(place)))
    })
}

/// Reads the part's lists, up to this many records.
pub fn pour(part: &Part, most: usize, sink: &mut Sink) -> Result<(), Fault> {
    let (mut all, mut before) = (Vec::new(), 0);
    for (header, records) in &part.lists {
        all.extend(tasks(header, &**records, records.count().min(most.saturating_sub(before)), before));
        before += records.count();
    }
    let (size, mut parsed) = (sink.size(), Parsed::new());
    for (done, some) in all.chunks(TASKS_AT_ONCE).enumerate() {
        // The pool parses these while this thread hands on the ones before.
        let before = std::mem::take(&mut parsed);
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| parsed = parse(some, &part.reader));
            deliver(before, &part.reader, sink)?;
            sink.reached(size * (done * TASKS_AT_ONCE) as u64 / all.len() as u64);
            Ok::<_, Fault>(())
        })?;
    }
    deliver(parsed, &part.reader, sink)?;
    sink.reached(size);
    Ok(())
}

/// Reads a flow to its end, and gives the way to go on from there if there is one.
pub fn pour_on(
    mut flow: Box<dyn Flow>,
    reader: &Reader,
    header: &Header,
    is_live: bool,
    sink: &mut Sink,
) -> Result<Option<Resume>, Fault> {
    let (mut next, mut parsed, mut is_first) = (flow.next(), Parsed::new(), true);
    let parse = |records: &dyn Records| parse(&tasks(header, records, records.count(), 0), reader);
    let tail = loop {
        let chunk = match next {
            Ok(Some(chunk)) if !chunk.is_tail => chunk,
            last => {
                deliver(parsed, reader, sink)?;
                break last?;
            }
        };
        // The pool parses this chunk while this thread hands on the one before and reads the next.
        let before = std::mem::take(&mut parsed);
        next = rayon::in_place_scope(|scope| {
            scope.spawn(|_| parsed = parse(&*chunk.records));
            deliver(before, reader, sink)?;
            sink.reached(flow.taken());
            Ok::<_, Fault>(flow.next())
        })?;
        if std::mem::take(&mut is_first) {
            deliver(std::mem::take(&mut parsed), reader, sink)?;
        }
    };
    let last = tail.map(|tail| parse(&*tail.records)).unwrap_or_default();
    let is_torn = last.iter().any(|(batch, foreign)| !batch.problems.is_empty() || foreign.is_some());
    let is_blank = !is_torn && last.iter().all(|(batch, _)| batch.rows.is_empty());
    let age = || sink.path()?.metadata().ok()?.modified().ok().map(|time| time.elapsed().unwrap_or_default());
    if is_blank || (is_torn && is_live && age().is_some_and(|age| age < STILL_WRITING)) {
        return Ok(flow.resume(Tail::Waits));
    }
    deliver(last, reader, sink)?;
    Ok(flow.resume(if is_torn { Tail::Torn } else { Tail::Read }))
}
