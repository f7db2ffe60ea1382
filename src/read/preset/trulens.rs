//! TruLens's records with their feedback, whose calls are all that keeps the gold and the block.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

use super::kit::{Placed, record};
use super::traces::{parsed, score};
use crate::read::json::Object;
use crate::read::source::python;
use crate::read::spell::scalar::{list, said};

pub fn claims(record: &Object) -> bool {
    record.has_all(&["app_id", "record_id", "input", "output"])
}

pub fn flatten(records: Vec<Placed<Value>>) -> Vec<Placed<Value>> {
    records.into_iter().map(|(place, row)| (place, flat(&row))).collect()
}

/// In a table, the times within the calls are Python's own constructors, which keep the cell from being a literal.
fn without_times(calls: &Value) -> Value {
    static TIME: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"datetime\.datetime\([^()]*\)").ok());
    let literal =
        calls.as_str().zip(TIME.as_ref()).and_then(|(text, time)| python::to_json(&time.replace_all(text, "None")));
    literal.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_else(|| calls.clone())
}

fn flat(row: &Value) -> Value {
    let names =
        Vec::from_iter(row.as_object().into_iter().flat_map(Map::keys).filter_map(|key| key.strip_suffix("_calls")));
    let all: Value = names.iter().map(|name| (*name, without_times(&row[format!("{name}_calls")]))).collect();
    let calls = |name: &str| list(&all[name]);
    let meta =
        |call: &'_ Value, key: &str| [&call["meta"][key], &call["meta"]["metadata"][key]].into_iter().find_map(said);
    let gold = names.iter().flat_map(|name| calls(name)).find_map(|call| meta(call, "ground_truth_response"));
    let given = |argument: &'static str| {
        names.iter().find_map(move |name| {
            let texts: Vec<&Value> =
                calls(name).iter().flat_map(|call| list(&call["args"][argument])).flat_map(list).collect();
            (!texts.is_empty()).then(|| texts.into_iter().cloned().collect::<Value>())
        })
    };
    // Where lower is better, a high score is no pass.
    let judges = names
        .iter()
        .filter(|name| row[format!("{name} direction")].as_str().is_none_or(|way| !way.eq_ignore_ascii_case("false")));
    let vote = |&name: &&str| {
        score(&name.into(), &Value::Null, &row[name], &calls(name).iter().find_map(|call| meta(call, "reason")).into())
    };
    let scores: Vec<Value> = judges.filter_map(vote).collect();
    let system = Vec::from_iter([&row["app_name"], &row["app_version"]].into_iter().filter_map(said)).join(" ");
    record(vec![
        ("record_id", row["record_id"].clone()),
        ("input", parsed(&row["input"])),
        ("output", parsed(&row["output"])),
        ("ground_truth", gold.into()),
        ("retrieved_context", given("context").or_else(|| given("source")).into()),
        ("system", if system.is_empty() { row["app_id"].clone() } else { system.into() }),
        ("scores", (!scores.is_empty()).then_some(scores).into()),
    ])
}
