//! One JSON document, with its rows anywhere within it.

use std::borrow::Cow;

use rayon::prelude::*;
use serde_json::value::RawValue;

use super::families::{families, is_within, shown, tell_apart};
use super::locate::{Group, Likeness, Locator};
use super::{SAMPLE_RECORDS, sample};
use crate::read::batch::Batch;
use crate::read::error::Fault;
use crate::read::fields::{Header, Name, Path};
use crate::read::input::{Input, NOT_UTF8};
use crate::read::json::{self, Object};
use crate::read::layout::{self, Layout, Origin};

use crate::read::sink::Sink;
use crate::read::{Options, limits};
use crate::run::Place;

const RECORDS_PER_TASK: usize = 32;
const TASKS_AT_ONCE: usize = 32;

pub fn read(mut input: Input, options: &Options, sink: &mut Sink) -> Result<(), Fault> {
    input.fill_all(sink.path())?;
    if let Ok(groups) = locate(text_of(&input.buffer)?, options) {
        return open(groups, input.taken(), options, sink);
    }
    json::mend(&mut input.buffer);
    let groups = locate(text_of(&input.buffer)?, options).map_err(|error| {
        let message = match error.is_eof() {
            true => "the JSON is cut short; copy or write it again".to_owned(),
            false => json::explain(&error),
        };
        Fault::Broken(Place::Line(error.line().max(1) as u64), message)
    })?;
    open(groups, input.taken(), options, sink)
}

fn text_of(bytes: &[u8]) -> Result<&str, Fault> {
    std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
        Fault::Broken(Place::Line(line as u64), NOT_UTF8.to_owned())
    })
}

fn open(groups: Vec<Group>, size: u64, options: &Options, sink: &mut Sink) -> Result<(), Fault> {
    let mut families = families(groups, options)?.into_iter();
    // Lists of questions and of summaries look like rows too, so each family is tried until one has answers.
    let mut refusal = None;
    while let Some(mut family) = families.next() {
        let mut origin = Origin { path: sink.path(), header: family[0].header.clone(), is_table: false };
        match layout::detect(&spread_sample(&family), &mut origin, options) {
            Ok(layout) => {
                family[0].header = origin.header;
                let repeated = tell_apart(&mut family, &*layout);
                sink.describe(&*layout, "JSON", &family[0].header);
                let is_readable = |other: &Vec<Group>| {
                    let mut origin = Origin { path: None, header: Header::default(), is_table: false };
                    let first = sample(other[0].records.iter().take(2));
                    !is_within(&other[0].path, &family[0].path)
                        && other[0].likeness == Likeness::Row
                        && layout::detect(&first, &mut origin, options).is_ok()
                };
                let others = families.take(10).filter(is_readable).map(|other| shown(&other[0].path));
                repeated.into_iter().chain(others).take(10).for_each(|path| sink.left_out(path));
                return deliver(&family, &*layout, size, sink);
            }
            Err(fault @ Fault::Broken(..)) => return Err(fault),
            Err(fault) => refusal = refusal.or(Some(fault)),
        }
    }
    Err(refusal.unwrap_or(Fault::Empty))
}

fn locate<'a>(text: &'a str, options: &Options) -> serde_json::Result<Vec<Group<'a>>> {
    // Skipping over a value has no limit of depth, so a document that starts too deep is caught here.
    if let Err(error) = serde_json::from_str::<serde_json::Value>(&text[..text.floor_char_boundary(16 << 10)])
        && json::is_too_deep(&error)
    {
        return Err(error);
    }
    let (mut locator, root, header) = (Locator::new(options), Path::default(), Header::default());
    let whole =
        |likeness| Group { path: Path::default(), header: Header::default(), records: vec![text.into()], likeness };
    let is_one_of_several = |error: &serde_json::Error| error.to_string().starts_with("trailing characters");
    if text.trim_start().starts_with('[') {
        locator.list(json::list(text)?, &root, &header);
    } else if let Some(object) =
        Object::parse(text).map(Some).or_else(|error| if is_one_of_several(&error) { Ok(None) } else { Err(error) })?
    {
        locator.object(&object, &root, &header);
        // A run with no rows yet has an empty list, and a summary has none.
        let awaits_rows = object.0.iter().any(|(_, value)| value.get() == "[]") && options.live;
        let is_a_row =
            object.0.iter().any(|(key, value)| value.get().starts_with('"') && Name::of(key).is_plainly_a_question());
        if text.len() as u64 <= limits::RECORD && (is_a_row || (locator.groups.is_empty() && !awaits_rows)) {
            locator.groups.push(whole(if is_a_row { Likeness::Row } else { Likeness::Unlike }));
        }
    } else {
        // One value after another, as `jq` prints them.
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let values = values.enumerate().map(|(before, value)| json::within_limit(before).and(value));
        locator.list(values.collect::<Result<_, _>>()?, &root, &header);
    }
    Ok(locator.groups)
}

/// The first records, and others from all through the document.
fn spread_sample<'a>(family: &'a [Group]) -> Vec<&'a str> {
    let all = || family.iter().flat_map(|group| &group.records).map(|record| &**record);
    let step = (2 * all().count() / SAMPLE_RECORDS).max(1);
    sample(all().take(SAMPLE_RECORDS / 10).chain(all().skip(SAMPLE_RECORDS / 10).step_by(step)))
}

fn deliver(family: &[Group], layout: &dyn Layout, size: u64, sink: &mut Sink) -> Result<(), Fault> {
    let mut number = 0;
    let tasks =
        family.iter().flat_map(|group| group.records.chunks(RECORDS_PER_TASK).map(|part| (&group.header, part)));
    let numbered = tasks.map(|(header, records)| {
        number += records.len() as u64;
        (header, records, number - records.len() as u64 + 1)
    });
    let tasks: Vec<_> = numbered.collect();
    for (done, some) in tasks.chunks(TASKS_AT_ONCE).enumerate() {
        let parse = |&(header, records, first): &(&Header, &[Cow<str>], u64)| {
            let mut batch = Batch::under(header);
            records.iter().zip(first..).for_each(|(record, number)| batch.take(record, Place::Record(number), layout));
            batch
        };
        let batches: Vec<_> = some.par_iter().map(parse).collect();
        batches.into_iter().try_for_each(|batch| sink.add(batch, layout))?;
        sink.reached(size * (done * TASKS_AT_ONCE + some.len()) as u64 / tasks.len() as u64);
    }
    Ok(())
}
