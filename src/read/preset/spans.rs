//! The spans and scores of each tracing tool: OpenInference over OTLP, Phoenix, Langfuse and LangSmith.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::kit::{Placed, grouped, record};
use super::traces::{self, SpanKind, TraceSpan, parsed, score};
use crate::read::json::Object;
use crate::read::spell::scalar::{self, list, said};

type Values = Vec<Placed<Value>>;

/// The first of these fields that says something.
fn first<'a>(record: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().map(|key| &record[key]).find(|value| said(value).is_some()).unwrap_or(&Value::Null)
}

fn flatten(records: Values, spans: fn(&Value) -> Vec<TraceSpan>) -> Values {
    traces::flatten(
        records.iter().flat_map(|(place, one)| spans(one).into_iter().map(|span| (place.clone(), span))).collect(),
    )
}

fn kept(record: &Value, keys: &[&str]) -> Vec<(String, Value)> {
    keys.iter().map(|&key| (key.to_owned(), parsed(&record[key]))).collect()
}

/// A span by OpenInference's attributes, which `get` looks up.
fn open_inference(get: &dyn Fn(&str) -> Value, keys: &[&String]) -> TraceSpan {
    let kind = SpanKind::of(&get("openinference.span.kind"));
    let name = if kind == SpanKind::Reranker { "reranker.output_documents" } else { "retrieval.documents" };
    let numbered = |key: &&String| {
        let (_, rest) = key.split_once(name)?;
        Some((
            rest.strip_prefix('.')?.strip_suffix(".document.content")?.parse::<usize>().ok()?,
            get(&format!("{name}{rest}")),
        ))
    };
    let flat: BTreeMap<usize, Value> = keys.iter().filter_map(numbered).collect();
    let content = |one: &Value| one.get("document.content").unwrap_or(&one["document"]["content"]).clone();
    let documents = Vec::from_iter(list(&parsed(&get(name))).iter().map(content).chain(flat.into_values()));
    // A span that was made by hand has only its output.
    let output = Some(parsed(&get("output.value"))).filter(|output| documents.is_empty() && !output.is_null());
    let documents = output.unwrap_or(documents.into());
    let others = vec![("metadata".to_owned(), parsed(&get("metadata")))];
    TraceSpan {
        kind,
        input: get("input.value"),
        output: get("output.value"),
        documents,
        model: get("llm.model_name"),
        others,
        ..TraceSpan::default()
    }
}

pub fn is_otlp(record: &Object) -> bool {
    record.has("resourceSpans")
}

pub fn of_otlp(records: Values) -> Values {
    flatten(records, |request| {
        let scopes = list(&request["resourceSpans"]).iter().flat_map(|resource| list(&resource["scopeSpans"]));
        let span = |span: &Value| {
            let attribute = |one: &Value| {
                Some((one["key"].as_str()?.to_owned(), one["value"].as_object()?.values().next()?.clone()))
            };
            let attributes: Map<String, Value> = list(&span["attributes"]).iter().filter_map(attribute).collect();
            let has_failed = span["status"]["code"] == 2 || span["status"]["code"] == "STATUS_CODE_ERROR";
            TraceSpan {
                trace: said(&span["traceId"]),
                id: span["spanId"].clone(),
                has_parent: said(&span["parentSpanId"]).is_some(),
                parent: span["parentSpanId"].clone(),
                start: said(&span["startTimeUnixNano"]).unwrap_or_default(),
                error: has_failed.then(|| said(&span["status"]["message"]).map_or(true.into(), Value::from)).into(),
                ..open_inference(
                    &|key| attributes.get(key).cloned().unwrap_or_default(),
                    &Vec::from_iter(attributes.keys()),
                )
            }
        };
        // A service's own spans, such as its HTTP request, may stand above the ones that tell of the question.
        let is_inference =
            |span: &&Value| list(&span["attributes"]).iter().any(|one| one["key"] == "openinference.span.kind");
        scopes.flat_map(|scope| list(&scope["spans"])).filter(is_inference).map(span).collect()
    })
}

pub fn is_phoenix(record: &Object) -> bool {
    record.has_all(&["context.trace_id", "span_kind"])
}

fn annotation(row: &Value) -> Option<Value> {
    score(&row["annotation_name"], &row["result.label"], &row["result.score"], &row["result.explanation"])
}

pub fn of_phoenix(records: Values) -> Values {
    flatten(records, |row| {
        let keys = Vec::from_iter(row.as_object().into_iter().flat_map(Map::keys));
        let evaluated = keys
            .iter()
            .filter_map(|key| key.strip_prefix("eval.")?.rsplit_once('.'))
            .filter(|(_, part)| *part != "explanation");
        let evaluation = |(name, _): (&str, &str)| {
            let part = |part: &str| &row[format!("eval.{name}.{part}")];
            score(&name.into(), part("label"), part("score"), part("explanation"))
        };
        vec![TraceSpan {
            trace: said(&row["context.trace_id"]),
            id: row["context.span_id"].clone(),
            has_parent: said(&row["parent_id"]).is_some(),
            parent: row["parent_id"].clone(),
            start: said(&row["start_time"]).unwrap_or_default(),
            kind: SpanKind::of(&row["span_kind"]),
            error: (row["status_code"] == "ERROR")
                .then(|| said(&row["status_message"]).map_or(true.into(), Value::from))
                .into(),
            scores: evaluated.filter_map(evaluation).chain(annotation(row)).collect(),
            ..open_inference(&|key| row[format!("attributes.{key}")].clone(), &keys)
        }]
    })
}

/// One record for each subject of these scores, to be joined to its trace.
fn by_subject(
    records: Values,
    key: &str,
    subject: fn(&Value) -> Option<String>,
    score: fn(&Value) -> Option<Value>,
) -> Values {
    let one = |(place, rows): Placed<Vec<Value>>| {
        (place, json!({key: subject(&rows[0]), "scores": Value::from_iter(rows.iter().filter_map(score))}))
    };
    grouped(records, &subject).into_iter().map(one).collect()
}

pub fn is_annotation(record: &Object) -> bool {
    record.has_all(&["span_id", "annotation_name", "annotator_kind"]) && !record.has("input")
}

pub fn of_annotations(records: Values) -> Values {
    by_subject(records, "span_id", |row| said(&row["span_id"]), annotation)
}

pub fn is_langfuse(record: &Object) -> bool {
    let is_a_trace = record.has("htmlPath") || record.has_all(&["bookmarked", "public"]);
    record.has("input") && (is_a_trace || record.has_all(&["traceId", "parentObservationId"]))
}

fn langfuse_score(one: &Value) -> Option<Value> {
    score(&one["name"], &one["stringValue"], &one["value"], &one["comment"])
}

pub fn of_langfuse(records: Values) -> Values {
    flatten(records, |row| {
        let observation = |one: &Value, is_under_a_trace: bool| TraceSpan {
            trace: said(first(one, &["traceId", "id"])),
            id: one.get("traceId").map(|_| one["id"].clone()).into(),
            has_parent: is_under_a_trace || said(&one["parentObservationId"]).is_some(),
            parent: one["parentObservationId"].clone(),
            start: said(first(one, &["startTime", "timestamp"])).unwrap_or_default(),
            kind: SpanKind::of(&one["type"]),
            input: one["input"].clone(),
            output: one["output"].clone(),
            documents: parsed(&one["output"]),
            model: first(one, &["model", "providedModelName"]).clone(),
            error: (one["level"] == "ERROR").then(|| one["statusMessage"].clone()).into(),
            others: kept(one, &["metadata", "tags"]),
            ..TraceSpan::default()
        };
        // An export has a column for each score, with a list of its values.
        let is_a_score = |(key, value): &(&String, &Value)| {
            !["tags", "scores", "observations", "comments", "input", "output"].contains(&key.as_str())
                && value.as_array().is_some_and(|values| values.iter().all(|one| !one.is_object()))
        };
        let columns = row.as_object().into_iter().flatten().filter(is_a_score);
        let exported = columns.filter_map(|(name, values)| {
            score(&name.as_str().into(), list(values).last()?, &Value::Null, &Value::Null)
        });
        let scores = list(&row["scores"]).iter().filter_map(langfuse_score).chain(exported).collect();
        let within = list(&row["observations"]).iter().filter(|one| one.is_object()).map(|one| observation(one, true));
        [TraceSpan { scores, ..observation(row, false) }].into_iter().chain(within).collect()
    })
}

pub fn is_score(record: &Object) -> bool {
    record.has_all(&["name", "dataType", "value", "source"]) && (record.has("traceId") || record.has("subject"))
}

pub fn of_scores(records: Values) -> Values {
    let subject =
        |row: &Value| [&row["traceId"], &row["subject"]["traceId"], &row["subject"]["id"]].into_iter().find_map(said);
    by_subject(records, "trace_id", subject, langfuse_score)
}

pub fn is_langsmith(record: &Object) -> bool {
    record.has_all(&["run_type", "inputs", "id"])
}

fn runs(run: &Value) -> Vec<TraceSpan> {
    let feedback = |(name, stats): (&String, &Value)| {
        let commonest = stats["values"].as_object().into_iter().flatten().max_by_key(|(_, count)| count.as_u64());
        let label = commonest.filter(|_| stats["avg"].is_null()).map(|(label, _)| label.as_str());
        score(&name.as_str().into(), &label.into(), &stats["avg"], &Value::Null)
    };
    let own = TraceSpan {
        trace: said(first(run, &["trace_id", "id"])),
        has_parent: said(&run["parent_run_id"]).is_some(),
        parent: run["parent_run_id"].clone(),
        start: said(&run["start_time"]).unwrap_or_default(),
        kind: SpanKind::of(&run["run_type"]),
        input: run["inputs"].clone(),
        output: run["outputs"].clone(),
        documents: parsed(&run["outputs"]),
        model: run["extra"]["metadata"]["ls_model_name"].clone(),
        error: run["error"].clone(),
        scores: parsed(&run["feedback_stats"]).as_object().into_iter().flatten().filter_map(feedback).collect(),
        others: kept(run, &["reference_example_id", "tags"]),
        ..TraceSpan::default()
    };
    [own].into_iter().chain(list(&run["child_runs"]).iter().flat_map(runs)).collect()
}

pub fn of_langsmith(records: Values) -> Values {
    flatten(records, runs)
}

pub fn is_example(record: &Object) -> bool {
    record.has_all(&["dataset_id", "inputs", "outputs", "id"]) && !record.has("run_type")
}

/// The outputs of a data set's example are what is expected.
pub fn of_examples(records: Values) -> Values {
    let example = |one: &Value| {
        let gold =
            one["outputs"].as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.values().next());
        let gold = gold.filter(|gold| scalar::text_of(gold).is_some()).unwrap_or(&one["outputs"]);
        record(vec![("id", one["id"].clone()), ("inputs", one["inputs"].clone()), ("expected", gold.clone())])
    };
    records.into_iter().map(|(place, one)| (place, example(&one))).collect()
}
