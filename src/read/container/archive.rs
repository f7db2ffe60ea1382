//! Inspect's `.eval`: a zip archive with a header and one member for each sample.

use std::io::{Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use zip::ZipArchive;

use super::sample;
use crate::read::batch::Batch;
use crate::read::error::Fault;
use crate::read::fields::{Header, Path};
use crate::read::input::{Input, NOT_UTF8};
use crate::read::json::{self, Object};
use crate::read::layout::{self, Origin};
use crate::read::sink::Sink;
use crate::read::{Options, limits};
use crate::run::Place;

const MEMBERS_PER_TASK: usize = 16;
const MEMBERS_AT_ONCE: usize = 512;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn read(mut input: Input, options: &Options, sink: &mut Sink) -> Result<(), Fault> {
    input.fill_all(sink.path())?;
    let mut archive = ZipArchive::new(Cursor::new(&input.buffer[..]))
        .map_err(|error| Fault::broken(format!("the archive is damaged or cut short ({error}); copy it again")))?;
    // A log that is still being written has only its journal.
    let Some(name) =
        ["header.json", "_journal/start.json"].into_iter().find(|name| archive.index_for_name(name).is_some())
    else {
        return Err(Fault::NotARun("this archive is not an Inspect log; save a workbook as CSV, or unpack it".into()));
    };
    let unpacked = AtomicU64::new(0);
    let broken = |message| Fault::Broken(Place::Member(name.into()), message);
    let text = member(&mut archive, name, &unpacked).map_err(broken)?;
    let text = json::mended(&text);
    let object = Object::parse(&text).map_err(|error| broken(json::explain(&error)))?;
    let header = Header::default().and(&object, &Path::default(), options);
    let is_sample = |name: &String| name.starts_with("samples/") && name.ends_with(".json");
    let names: Vec<String> = archive.file_names().flatten().map(String::from).filter(is_sample).collect();
    let first = names.iter().take(32).map_while(|name| member(&mut archive, name, &unpacked).ok());
    let mut origin = Origin { path: sink.path(), header, is_table: false };
    let layout = layout::inspect(&sample(first), &mut origin, options)?;
    let header = origin.header;
    sink.describe(&*layout, "log", &header);
    for (done, some) in names.chunks(MEMBERS_AT_ONCE).enumerate() {
        let parse = |names: &[String]| {
            let (mut archive, mut batch) = (archive.clone(), Batch::under(&header));
            for name in names {
                let place = Place::Member(name.as_str().into());
                match member(&mut archive, name, &unpacked) {
                    Ok(text) => batch.take(&text, place, &*layout),
                    Err(message) => batch.problems.push((place, message)),
                }
            }
            batch
        };
        let batches: Vec<_> = some.par_chunks(MEMBERS_PER_TASK).map(parse).collect();
        if unpacked.load(Ordering::Relaxed) > limits::UNPACKED {
            return Err(Fault::broken(limits::exceeded("the unpacked size", limits::UNPACKED)));
        }
        batches.into_iter().try_for_each(|batch| sink.add(batch, &*layout))?;
        sink.reached(input.taken() * (done * MEMBERS_AT_ONCE + some.len()) as u64 / names.len() as u64);
    }
    Ok(())
}

/// The text of the last member with this name.
fn member(archive: &mut Archive, name: &str, unpacked: &AtomicU64) -> Result<String, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("it cannot be unpacked ({error}); copy the log again");
    let member = archive.by_name(name).map_err(|error| damaged(&error))?;
    let size = member.size();
    if size > limits::RECORD {
        return Err(limits::exceeded("one record", limits::RECORD));
    }
    if unpacked.fetch_add(size, Ordering::Relaxed) > limits::UNPACKED {
        return Err(limits::exceeded("the unpacked size", limits::UNPACKED));
    }
    // One byte more than it claims to have, so that its end is met and its checksum compared.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    member.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    String::from_utf8(bytes).map_err(|_| NOT_UTF8.to_owned())
}
