//! OpenAI evals' logs, where the events of one sample share its id.

use serde_json::{Value, json};

use super::kit::{Placed, grouped, record};
use crate::read::json::Object;
use crate::read::spell::scalar::{list, said};

pub fn claims(record: &Object) -> bool {
    record.has_all(&["sample_id", "type", "data"])
}

pub fn flatten(events: Vec<Placed<Value>>) -> Vec<Placed<Value>> {
    grouped(events, &|event| said(&event["sample_id"]))
        .into_iter()
        .map(|(place, events)| (place, flat(&events)))
        .collect()
}

fn flat(events: &[Value]) -> Value {
    let of = |kind: &'static str| events.iter().filter(move |event| event["type"] == kind).map(|event| &event["data"]);
    let first = |key: &str| {
        events.iter().map(|event| &event["data"][key]).find(|value| !value.is_null()).cloned().unwrap_or_default()
    };
    let text = |sampled: &Value| list(sampled).first().cloned().unwrap_or_default();
    // A second sampling is the grader's.
    let grader = of("sampling").nth(1);
    let matched = of("match").map(|data| json!({"judge": "match", "verdict": data["correct"]}));
    let graded = of("metrics").filter(|data| data.get("choice").or(data.get("score")).or(data.get("accuracy")).is_some()).map(|data| {
        // Each eval gives its letters their meaning, and only a score says which are right.
        let mark = [&data["score"], &data["accuracy"]].into_iter().find(|mark| !mark.is_null());
        let reason = grader.map(|data| text(&data["sampled"])).or_else(|| data.get("choice").cloned());
        json!({"judge": grader.and_then(|data| said(&data["model"])).unwrap_or_else(|| "metrics".into()), "verdict": mark, "reason": reason})
    });
    record(vec![
        ("case", events[0]["sample_id"].clone()),
        ("question", first("prompt")),
        ("gold", first("expected")),
        ("answer", text(&first("sampled"))),
        ("model", of("sampling").next().map(|data| data["model"].clone()).into()),
        ("error", of("error").next().map(|data| data["message"].clone()).into()),
        ("verdicts", matched.chain(graded).collect()),
    ])
}
