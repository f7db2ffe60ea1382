//! A field's value, read as each of the things that a row holds.

use serde_json::Value;

use crate::run::{Context, Gold, Grade, Turn, Verdict};

pub fn text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

pub fn list(value: Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        other => vec![other],
    }
}

pub fn gold(value: Value) -> Gold {
    Gold::new(list(value).into_iter().filter_map(text))
}

pub fn block(value: Value) -> Option<Context> {
    match value {
        Value::Array(chunks) => Some(Context::from_chunks(chunks.into_iter().filter_map(text))),
        other => text(other).map(|text| Context::from_text(&text)),
    }
}

pub fn history(value: Value) -> Vec<Turn> {
    let turn = |mut turn: Value| match turn.get_mut("content").map(Value::take) {
        Some(content) => Some(Turn { role: turn["role"].as_str().map(str::to_owned), content: text(content)? }),
        None => Some(Turn { role: None, content: text(turn)? }),
    };
    list(value).into_iter().filter_map(turn).collect()
}

pub fn verdict(value: &Value, threshold: f64) -> Result<Option<Verdict>, String> {
    let of = |right| if right { Verdict::Right } else { Verdict::Wrong };
    match value {
        Value::Null => Ok(None),
        Value::Bool(right) => Ok(Some(of(*right))),
        Value::String(label) => label.parse().map(Some),
        other => Ok(other.as_f64().map(|score| of(score >= threshold))),
    }
}

pub fn grade(value: &Value) -> Result<Option<Grade>, String> {
    match value {
        Value::Bool(yes) => Ok(Some(if *yes { Grade::Yes } else { Grade::No })),
        other => other.as_str().map(str::parse).transpose(),
    }
}
