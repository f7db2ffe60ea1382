//! Rows nested in one JSON document, under their usual names.

use serde_json::{Map, Value, json};

const NAMES: &[(&str, &[&str])] = &[
    ("case", &["question_id", "test_id"]),
    ("gold", &["golden_answer", "ground_truth", "correct_answer"]),
    ("context", &["retrieved_context", "retrieval_context"]),
    ("answer", &["generated_answer", "predicted_answer"]),
    ("verdict", &["answer_grade", "is_correct", "score"]),
    ("tags", &["category"]),
    ("has_answer_reason", &["completeness_reasoning"]),
];

/// Adds each object that has a question, as a native row.
pub fn rows(value: Value, found: &mut Vec<String>) {
    match value {
        Value::Object(row) if row.contains_key("question") => found.push(Value::Object(native(row)).to_string()),
        Value::Object(fields) => fields.into_values().for_each(|value| rows(value, found)),
        Value::Array(items) => items.into_iter().for_each(|value| rows(value, found)),
        _ => {}
    }
}

fn native(mut row: Map<String, Value>) -> Map<String, Value> {
    for (name, others) in NAMES {
        if let Some(value) = others.iter().find_map(|other| row.remove(*other)) {
            row.insert((*name).into(), value);
        }
    }
    if let (Some(reason), Some(verdict)) = (row.remove("answer_reasoning"), row.get_mut("verdict")) {
        *verdict = json!({"verdict": verdict.take(), "reason": reason});
    }
    if let Some(Value::String(grade)) = row.remove("completeness_grade") {
        row.insert("has_answer".into(), grade.replace("COMPLETE", "yes").replace("INSUFFICIENT", "no").into());
    }
    row
}
