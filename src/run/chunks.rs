//! A block from text, from a list of chunks, or from the records that a memory returned.

use serde_json::{Map, Value};

use super::Context;

const TEXTS: &[&str] = &[
    "text",
    "content",
    "contents",
    "page_content",
    "pageContent",
    "memory",
    "fact",
    "chunk",
    "chunk_text",
    "passage",
    "paragraph_text",
    "document",
    "snippet",
    "body",
    "memory_text",
    "memory_content",
    "summary",
    "texto",
    "conteudo",
    "contenido",
];
/// When the thing happened comes before when it was stored.
const DATES: &[&str] = &[
    "event_date",
    "occurred_start",
    "valid_at",
    "date",
    "date_time",
    "datetime",
    "session_date",
    "timestamp",
    "mentioned_at",
    "created_at",
    "createdAt",
    "data",
    "fecha",
];
const LABELS: &[&str] = &["speaker", "role", "title", "name"];
const HOLDERS: &[&str] = &["node", "document", "memory", "chunk", "content", "payload", "metadata"];
/// The parts of a graph's edge.
const TRIPLE: [&[&str]; 3] = [
    &["source", "subject", "head"],
    &["relationship", "relation", "predicate"],
    &["target", "destination", "object", "tail"],
];

#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    Current,
    /// As the first release read it, with no stamps in seconds since 1970. Reviews in format 1 hash that text.
    First,
}

/// `None` for null.
pub fn block(value: &Value, release: Release) -> Option<Context> {
    let chunk = |value| chunk(value, release);
    Some(match value {
        Value::Null => return None,
        Value::String(text) => Context::from_text(text),
        Value::Array(items) => Context::from_chunks(items.iter().filter_map(chunk)),
        // Lists of memories by kind, such as facts and entities.
        Value::Object(kinds) if kinds.values().all(Value::is_array) => {
            Context::from_chunks(kinds.values().filter_map(Value::as_array).flatten().filter_map(chunk))
        }
        _ => Context::from_text(&value.to_string()),
    })
}

/// Several fields' blocks as one, such as the memories of two speakers.
pub fn join(parts: &[Context]) -> Context {
    let chunks = |part| Context::chunks(part).map_or_else(|| vec![part.text()], Vec::from_iter);
    Context::from_chunks(parts.iter().flat_map(chunks))
}

fn chunk(value: &Value, release: Release) -> Option<String> {
    let is_a_record = |part: &Value| release == Release::Current && part.as_object().is_some_and(has_text);
    match value {
        Value::Object(record) => {
            Some(stamped(record, release).or_else(|| triple(record)).unwrap_or_else(|| value.to_string()))
        }
        // A passage paired with its score, or a title with its sentences.
        Value::Array(parts) if parts.iter().any(|part| has_prose(part) || is_a_record(part)) => Some(
            parts
                .iter()
                .filter(|part| !part.is_number())
                .filter_map(|part| chunk(part, release))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

/// A record's text after its date. Its scores and ids stay out, since they would back numbers by chance.
fn stamped(record: &Map<String, Value>, release: Release) -> Option<String> {
    let within = HOLDERS.iter().filter_map(|key| record.get(*key)?.as_object());
    let places: Vec<_> = [record].into_iter().chain(within).collect();
    let first = |keys: &[&str], is_fit: fn(&str) -> bool| {
        places.iter().find_map(|place| keys.iter().find_map(|key| place.get(*key)?.as_str().filter(|t| is_fit(t))))
    };
    let text = first(TEXTS, |text| !text.is_empty())?;
    let date = first(DATES, |date| date.len() <= 40 && date.contains(|c: char| c.is_ascii_digit())).map(str::to_owned);
    let date = match (release, date) {
        (Release::Current, Some(date)) => date.parse().ok().and_then(moment).or(Some(date)),
        (Release::Current, None) => {
            places.iter().find_map(|place| DATES.iter().find_map(|key| moment(place.get(*key)?.as_f64()?)))
        }
        (Release::First, date) => date,
    };
    let label = first(LABELS, |label| !label.is_empty()).filter(|label| !text.starts_with(label));
    let (date, label) = (date.map(|date| format!("[{date}] ")), label.map(|label| format!("{label}: ")));
    Some([date.as_deref(), label.as_deref(), Some(text)].into_iter().flatten().collect())
}

/// Seconds or milliseconds since 1970, from 2001 to 2100, as a time in UTC.
fn moment(number: f64) -> Option<String> {
    let seconds = [number, number / 1000.0].into_iter().find(|seconds| (1e9..4.1e9).contains(seconds))?;
    Some(jiff::Timestamp::from_second(seconds as i64).ok()?.to_string())
}

pub fn has_text(record: &Map<String, Value>) -> bool {
    stamped(record, Release::First).or_else(|| triple(record)).is_some()
}

fn triple(record: &Map<String, Value>) -> Option<String> {
    let [from, link, to] = TRIPLE.map(|keys| keys.iter().find_map(|key| record.get(*key)?.as_str()));
    Some(format!("{} — {} — {}", from?, link?, to?))
}

/// Whether it holds running text, where a list of ids or a system's name does not. Nor do the previews of chunks: a
/// block cut short would be blamed for what it did have.
pub fn has_prose(value: &Value) -> bool {
    match value {
        Value::String(text) => text.split_whitespace().nth(2).is_some() || (!text.is_ascii() && text.len() > 24),
        Value::Array(items) => items.iter().any(has_prose),
        Value::Object(fields) => {
            fields.iter().any(|(key, value)| !key.contains("preview") && has_prose(value)) || triple(fields).is_some()
        }
        _ => false,
    }
}
