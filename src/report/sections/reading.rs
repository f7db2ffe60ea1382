//! Which files were read, how, and what was not.

use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::{Run, Source, SourceIx};
use crate::words::t;

/// Past this many, unread lines and skipped files are counted and not listed.
const LISTED: usize = 200;

pub fn sections(run: &Run) -> Vec<Section> {
    let mut answers = vec![0_usize; run.sources.len()];
    for (source, _) in run.answers().iter().flat_map(|answer| &answer.origins) {
        answers[source.get()] += 1;
    }
    let row = |(position, (source, count)): (usize, (&Source, usize))| {
        let ix = SourceIx::new(position);
        let from =
            Behind::new(source.label(), move |study, answer| study.run()[answer].origins.iter().any(|at| at.0 == ix));
        vec![Cell::label(source.label()), Cell::label(&source.format), Cell::figure(count, from)]
    };
    let files =
        Part::table(&[t!("file"), t!("read as"), t!("answers")], run.sources.iter().zip(answers).enumerate().map(row));
    let mut sections = vec![Section::new(t!("Files"), files)];
    if !run.problems.is_empty() {
        sections.push(Section::new(t!("Not read"), listed(&run.problems).into_iter().map(Part::Warning)));
    }
    let companions: Vec<_> = run.companions.iter().map(|path| path.display()).collect();
    let companions =
        (!companions.is_empty()).then(|| t!("Documents and scripts: {files}", files = listed(&companions).join(", ")));
    let skipped: Vec<_> = listed(&run.skipped).into_iter().chain(companions).map(Part::Text).collect();
    if !skipped.is_empty() {
        sections.push(Section::new(t!("Skipped files"), skipped));
    }
    sections.extend(run.sources.chunk_by(|a, b| a.fields == b.fields).take(LISTED).filter_map(fields));
    sections
}

/// The fields of files that were read alike.
fn fields(alike: &[Source]) -> Option<Section> {
    let rows = alike.first()?.fields.iter().map(|read| vec![Cell::label(&read.read_as), Cell::label(&read.field)]);
    Some(Section::new(
        t!("Fields of {files}", files = named(alike)),
        [Part::table(&[t!("read as"), t!("field")], rows)?],
    ))
}

/// For a report: a line for each layout that was not read under the native names.
pub fn renamed(run: &Run) -> Option<Section> {
    let line = |alike: &[Source]| {
        let renamed = alike[0].fields.iter().filter(|read| read.read_as != read.field);
        let pairs: Vec<_> =
            renamed.map(|read| t!("{field} as {role}", field = read.field, role = read.read_as)).collect();
        (!pairs.is_empty()).then(|| Part::Text(format!("{}: {}.", named(alike), pairs.join(", "))))
    };
    let lines: Vec<_> = run.sources.chunk_by(|a, b| a.fields == b.fields).filter_map(line).take(LISTED).collect();
    (!lines.is_empty()).then(|| Section::new(t!("Fields read under another name"), lines))
}

fn named(alike: &[Source]) -> String {
    match alike {
        [] => String::new(),
        [only] => only.label(),
        [first, rest @ ..] => and_more(first, rest.len()),
    }
}

pub fn and_more(first: &Source, k: usize) -> String {
    t!("{first} and {k} more {k:file|files}", first = first.label(), k)
}

/// The lines that could not be read and the files that were skipped, if there are any.
pub fn unread(runs: &[&Run]) -> Option<Section> {
    let list =
        |header, items: Vec<String>| Part::table(&[header], items.into_iter().map(|item| vec![Cell::label(item)]));
    let lists = [
        list(t!("could not be read"), runs.iter().flat_map(|run| listed(&run.problems)).collect()),
        list(t!("skipped files"), runs.iter().flat_map(|run| listed(&run.skipped)).collect()),
    ];
    Some(Section::new(t!("Not read"), lists.into_iter().flatten())).filter(|section| !section.parts.is_empty())
}

fn listed(items: &[impl ToString]) -> Vec<String> {
    let more =
        (items.len() > LISTED).then(|| t!("and {k} more; the JSON report has them all", k = items.len() - LISTED));
    items.iter().take(LISTED).map(ToString::to_string).chain(more).collect()
}
