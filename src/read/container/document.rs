//! One JSON document, with its rows anywhere within it.

use std::cmp::Reverse;

use foldhash::HashSet;
use rayon::prelude::*;
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_64;

use super::locate::{Group, Likeness, Locator};
use super::{SAMPLE_RECORDS, sample};
use crate::read::batch::Batch;
use crate::read::error::Fault;
use crate::read::fields::{Header, Name, Path};
use crate::read::input::{Input, NOT_UTF8};
use crate::read::json::{self, Object};
use crate::read::layout::{self, Layout, Origin};
use crate::read::options::Role;
use crate::read::sink::Sink;
use crate::read::{Options, limits};
use crate::run::Place;

const RECORDS_PER_TASK: usize = 32;
const TASKS_AT_ONCE: usize = 32;

pub fn read(mut input: Input, options: &Options, sink: &mut Sink) -> Result<(), Fault> {
    input.fill_all()?;
    json::mend(&mut input.buffer);
    let line_of = |at: usize| Place::Line(1 + memchr::memchr_iter(b'\n', &input.buffer[..at]).count() as u64);
    let text = std::str::from_utf8(&input.buffer)
        .map_err(|error| Fault::Broken(line_of(error.valid_up_to()), NOT_UTF8.to_owned()))?;
    if let Err(error) = serde_json::from_str::<serde_json::Value>(&text[..text.floor_char_boundary(16 << 10)])
        && json::is_too_deep(&error)
    {
        return Err(Fault::Broken(Place::Line(error.line() as u64), json::explain(&error)));
    }
    let groups = locate(text, options).map_err(|error| match error.is_eof() {
        true => Fault::Broken(line_of(text.len()), "the JSON is cut short; copy or write it again".to_owned()),
        false => Fault::Broken(Place::Line(error.line() as u64), json::explain(&error)),
    })?;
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
                return deliver(&family, &*layout, input.taken(), sink);
            }
            Err(fault @ Fault::Broken(..)) => return Err(fault),
            Err(fault) => refusal = refusal.or(Some(fault)),
        }
    }
    Err(refusal.unwrap_or(Fault::Empty))
}

fn locate<'a>(text: &'a str, options: &Options) -> serde_json::Result<Vec<Group<'a>>> {
    let (mut locator, root, header) = (Locator::new(options), Path::default(), Header::default());
    let whole =
        |likeness| Group { path: Path::default(), header: Header::default(), records: vec![text.into()], likeness };
    if let Ok(object) = Object::parse(text) {
        locator.object(&object, &root, &header);
        // A run with no rows yet has an empty list, and a summary has none.
        let awaits_rows = object.0.iter().any(|(_, value)| value.get() == "[]") && options.live;
        let is_a_row =
            object.0.iter().any(|(key, value)| value.get().starts_with('"') && Name::of(key).is_plainly_a_question());
        if text.len() as u64 <= limits::RECORD && (is_a_row || (locator.groups.is_empty() && !awaits_rows)) {
            locator.groups.push(whole(if is_a_row { Likeness::Row } else { Likeness::Unlike }));
        }
    } else if let Ok(items) = serde_json::from_str(text) {
        locator.list(items, &root, &header);
    } else {
        // One value after another, as `jq` prints them.
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        locator.list(values.collect::<Result<_, _>>()?, &root, &header);
    }
    Ok(locator.groups)
}

fn shown(path: &Path) -> String {
    path.to_string().replace(".[]", "[]").trim_end_matches(".*").to_owned()
}

fn is_within(inner: &Path, outer: &Path) -> bool {
    inner.overlaps(outer) && inner.keys().len() > outer.keys().len()
}

/// Groups that are as deep as one another and have much the same fields, the likeliest family first.
fn families<'a>(mut groups: Vec<Group<'a>>, options: &Options) -> Result<Vec<Vec<Group<'a>>>, Fault> {
    if let Some(wanted) = options.mapped(Role::Rows) {
        let found: Vec<_> = groups.iter().map(|group| shown(&group.path)).take(20).collect();
        let keys = Path::parse(wanted);
        groups.retain(|group| {
            let theirs = Path::parse(&group.path.to_string());
            theirs.overlaps(&keys) && theirs.keys().len() >= keys.keys().len()
        });
        if groups.is_empty() {
            let found = found.join(", ");
            return Err(Fault::NotARun(format!("--map rows={wanted}: no rows stand there. Lists found: {found}")));
        }
    }
    let mut families: Vec<(HashSet<String>, Vec<Group>)> = Vec::new();
    for group in groups {
        let first = group.records.iter().find_map(|record| Object::parse(record).ok()).unwrap_or_default();
        let keys: HashSet<String> = first.0.iter().map(|(key, _)| key.to_string()).collect();
        let is_kin = |(theirs, family): &&mut (HashSet<String>, Vec<Group>)| {
            family[0].path.keys().len() == group.path.keys().len()
                && (family[0].path == group.path
                    || 2 * theirs.intersection(&keys).count() > theirs.len().max(keys.len()))
        };
        match families.iter_mut().take(100).find(is_kin) {
            Some((_, family)) => family.push(group),
            None => families.push((keys, vec![group])),
        }
    }
    let mut families: Vec<_> = families.into_iter().map(|(_, family)| family).collect();
    // A list within a row, such as its search queries, may be longer than the list of rows.
    let outer: Vec<_> = families.iter().map(|family| (family[0].path.clone(), family[0].likeness)).take(100).collect();
    families.sort_by_cached_key(|family| {
        let Group { path, likeness, .. } = &family[0];
        let is_inner = outer.iter().any(|(other, theirs)| theirs >= likeness && is_within(path, other));
        let size: usize = family.iter().map(|group| group.records.len()).sum();
        (*likeness == Likeness::Unlike, is_inner, Reverse(size), Reverse(*likeness), path.keys().len())
    });
    Ok(families)
}

/// The first records, and others from all through the document.
fn spread_sample<'a>(family: &'a [Group]) -> Vec<&'a str> {
    let all = || family.iter().flat_map(|group| &group.records).map(|record| &**record);
    let step = (2 * all().count() / SAMPLE_RECORDS).max(1);
    sample(all().take(SAMPLE_RECORDS / 10).chain(all().skip(SAMPLE_RECORDS / 10).step_by(step)))
}

/// Drops, and names, the groups that only repeat rows of the largest, as a list of failures does. Groups that put
/// the same questions are different models or systems, named by their keys.
fn tell_apart(family: &mut Vec<Group>, layout: &dyn Layout) -> Vec<String> {
    if family.iter().all(|group| group.path == family[0].path) {
        return Vec::new();
    }
    let digests = |group: &Group| -> Vec<(u64, u64)> {
        let of_record = |record: &std::borrow::Cow<str>| {
            let mut batch = Batch::default();
            batch.take(record, Place::Whole, layout);
            let digest = |text: &str| xxh3_64(text.as_bytes());
            batch.rows.first().map(|row| (digest(&row.question), digest(row.reply.text().unwrap_or_default())))
        };
        group.records.par_iter().filter_map(of_record).collect()
    };
    let Some(largest) = family.iter().rev().max_by_key(|group| group.records.len()) else { return Vec::new() };
    let (path, size, answers) = (largest.path.clone(), largest.records.len(), HashSet::from_iter(digests(largest)));
    let is_a_copy =
        |group: &mut Group| group.records.len() < size && digests(group).iter().all(|row| answers.contains(row));
    let copies = family.extract_if(.., is_a_copy).map(|group| shown(&group.path)).collect();
    let Some(other) = family.iter().find(|group| group.path != path) else { return copies };
    let (questions, theirs): (HashSet<u64>, _) = (answers.iter().map(|row| row.0).collect(), digests(other));
    let differs = path.keys().iter().zip(other.path.keys()).position(|(a, b)| a != b).unwrap_or_default();
    let is_named = [Role::Model, Role::System].iter().any(|&role| family[0].header.get(role) != other.header.get(role));
    if !is_named && 2 * theirs.iter().filter(|row| questions.contains(&row.0)).count() > theirs.len() {
        let is_a_model = path.keys().iter().chain(other.path.keys()).any(|key| Name::of(key).mentions_a_model());
        for Group { path, header, .. } in family {
            let key = path.keys().get(differs).map_or("", String::as_str);
            header.set(if is_a_model { Role::Model } else { Role::System }, "the key above the rows", key);
        }
    }
    copies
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
        let parse = |&(header, records, first): &(&Header, &[std::borrow::Cow<str>], u64)| {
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
