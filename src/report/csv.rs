//! `export --format csv`: the native columns, then the finding's, with no cell that a spreadsheet would run.

use std::borrow::Cow;
use std::io::{self, Write};

use foldhash::HashSet;
use serde_json::Value;

use super::export::{self, Exported};
use crate::analysis::Study;
use crate::run::{AnswerIx, Row};

/// Starts the name of each column that holds a field of the finding.
const FINDING: &str = "finding_";

const FINDING_FIELDS: &[&str] = &[
    "id",
    "verdict",
    "judged",
    "reviewed",
    "has_answer",
    "has_answer_from",
    "diagnosis",
    "estimated",
    "why",
    "flags",
    "tags",
    "correct_gold",
    "whereabouts",
    "outdated_reviews",
    "values",
    "claims",
    "gold_lines",
    "states_gold",
];

pub fn write(study: &Study, answers: &[AnswerIx], out: &mut dyn Write) -> io::Result<()> {
    let native = Row::FIELDS.iter().copied().filter(|field| !["verdict", "finding"].contains(field));
    let others = other_fields(study, answers)?;
    let headers = (native.clone().map(str::to_owned))
        .chain(FINDING_FIELDS.iter().map(|field| format!("{FINDING}{field}")))
        .chain(
            others
                .iter()
                .map(|field| if field.starts_with(FINDING) { format!("source_{field}") } else { field.clone() }),
        );
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(headers.map(|header| inert(&header).into_owned())).map_err(cause)?;
    export::each(study, answers, &mut |Exported { row, finding }| {
        let (mut row, finding) = (serde_json::to_value(row)?, serde_json::to_value(finding)?);
        keep_as_text(&mut row);
        let cells = (native.clone().map(|field| &row[field]))
            .chain(FINDING_FIELDS.iter().map(|field| &finding[field]))
            .chain(others.iter().map(|field| &row[field]));
        for value in cells {
            writer.write_field(cell(value).as_bytes()).map_err(cause)?;
        }
        writer.write_record(None::<&[u8]>).map_err(cause)
    })?;
    writer.flush()
}

/// Any rows, under these of their fields.
pub fn table(
    columns: &[&str],
    rows: impl Iterator<Item = serde_json::Result<Value>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(columns).map_err(cause)?;
    for row in rows {
        let row = row?;
        writer.write_record(columns.iter().map(|column| cell(&row[column]).into_owned())).map_err(cause)?;
    }
    writer.flush()
}

/// The names of the fields that the run kept without giving them a meaning, in the order first met.
fn other_fields(study: &Study, answers: &[AnswerIx]) -> io::Result<Vec<String>> {
    let (mut names, mut met) = (Vec::new(), HashSet::default());
    for &ix in answers.iter().filter(|&&ix| study.run()[ix].extra.is_some()) {
        let fields = study.run().row(ix).extra_fields()?;
        names.extend(fields.into_iter().map(|(name, _)| name).filter(|name| met.insert(name.clone())));
    }
    Ok(names)
}

/// A cell has no type, so a block or gold that would read back as something else is written as a list of one.
fn keep_as_text(row: &mut Value) {
    for field in ["context", "gold"] {
        if row[field].as_str().is_some_and(|text| {
            text.trim().is_empty() || text.trim_start().starts_with(['[', '{']) && text.trim_end().ends_with([']', '}'])
        }) {
            row[field] = Value::Array(vec![row[field].take()]);
        }
    }
}

fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => inert(text),
        other => other.to_string().into(),
    }
}

/// The text behind an apostrophe, if a spreadsheet could take it for a formula or it starts with one already.
fn inert(text: &str) -> Cow<'_, str> {
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() && !matches!(c, '\t' | '\r'));
    if visible.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { format!("'{text}").into() } else { text.into() }
}

/// The error as the output gave it, so that a closed pipe is still known for one.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => error.into(),
    }
}
