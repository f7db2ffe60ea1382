//! JSON Lines, read in chunks on all threads.

use rayon::prelude::*;

use super::error::Fault;
use super::input::{Input, NOT_UTF8};
use super::layout::{Batch, Layout};
use super::limits;
use super::sink::Sink;
use crate::run::Place;

const CHUNK: usize = 2 << 20;
const LINES_PER_TASK: usize = 96;

/// Reads every complete line after line number `line`, and gives the number of the last.
pub fn read(input: &mut Input, layout: &dyn Layout, mut line: u64, sink: &mut Sink) -> Result<u64, Fault> {
    loop {
        let whole = memchr::memrchr(b'\n', &input.buffer).map_or(0, |at| at + 1);
        let lines: Vec<_> = input.buffer[..whole].split_inclusive(|&byte| byte == b'\n').zip(line + 1..).collect();
        line += lines.len() as u64;
        let batches: Vec<_> = lines.par_chunks(LINES_PER_TASK).map(|lines| parse(lines, layout)).collect();
        batches.into_iter().try_for_each(|batch| sink.add(batch))?;
        input.buffer.drain(..whole);
        sink.reached(input.taken());
        if input.ended() {
            return Ok(line);
        }
        if input.buffer.len() as u64 > limits::RECORD {
            return Err(Fault::Broken(Place::Line(line + 1), limits::exceeded("one record", limits::RECORD)));
        }
        input.fill(CHUNK)?;
    }
}

pub fn parse(lines: &[(&[u8], u64)], layout: &dyn Layout) -> Batch {
    let mut batch = Batch::default();
    for &(line, number) in lines {
        match std::str::from_utf8(line).map(str::trim) {
            Ok("") => {}
            Ok(record) => batch.take(record, Place::Line(number), |record, batch| layout.read(record, batch)),
            Err(_) => batch.problems.push((Place::Line(number), NOT_UTF8.to_owned())),
        }
    }
    batch
}
