//! A temporary folder of run files, and the command run within it.
#![allow(dead_code, reason = "each test program uses its own part")]

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sample-runs/support-desk.jsonl");

pub struct Folder(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    /// A folder with these rows in `run.jsonl`.
    pub fn of(rows: impl IntoIterator<Item = Value>) -> Self {
        Self(TempDir::new().unwrap()).and("run.jsonl", rows)
    }

    pub fn and(self, name: &str, rows: impl IntoIterator<Item = Value>) -> Self {
        self.write(name, &lines(rows));
        self
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn append(&self, name: &str, text: &str) {
        fs::File::options().append(true).open(self.path(name)).unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn lastro(&self, args: &[&str]) -> Ran {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lastro"));
        let output = command.current_dir(self.0.path()).args(args).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    /// The output of a command that must succeed.
    pub fn out(&self, args: &[&str]) -> String {
        let ran = self.lastro(args);
        assert_eq!(ran.code, 0, "{args:?}: {}", ran.err);
        ran.out
    }

    pub fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.out(&[args, &["--format", "json"]].concat())).unwrap()
    }

    pub fn report(&self) -> Value {
        self.json(&["report", "run.jsonl"])
    }

    /// The exported rows of `run.jsonl`.
    pub fn export(&self) -> Vec<Value> {
        self.out(&["export", "run.jsonl"]).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Reviews the answers of `run.jsonl` that match the filter.
    pub fn review(&self, reviewer: &str, filter: &str, what: &[&str]) {
        self.out(&[&["review", "run.jsonl", "--reviewer", reviewer, "--filter", filter], what].concat());
    }
}

pub fn lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| row.to_string() + "\n").collect()
}

/// A row whose texts raise no flag, with `fields` laid over it.
pub fn row(case: impl ToString, fields: Value) -> Value {
    let mut row = json!({
        "case": case.to_string(), "question": "What colour is the door?", "gold": "green",
        "context": "The door is green.", "has_answer": "yes", "answer": "It has a colour.",
    });
    row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    row
}

/// A question for each letter: `r` is right, `p` partial, `w` wrong, and `-` unjudged.
pub fn judged(letters: &str, fields: Value) -> Vec<Value> {
    let one = |(case, letter)| {
        let mut row = row(case, fields.clone());
        row["verdict"] = json!(["right", "partial", "wrong"].into_iter().find(|verdict| verdict.starts_with(letter)));
        row
    };
    letters.chars().enumerate().map(one).collect()
}

/// Asserts that every field of `expected`, at any depth, is so in `found`.
#[track_caller]
pub fn assert_has(found: &Value, expected: Value) {
    fn within(found: &Value, shape: &Value) -> Value {
        match (found, shape) {
            (Value::Object(found), Value::Object(shape)) => {
                shape.iter().filter_map(|(name, inner)| Some((name, within(found.get(name)?, inner)))).collect()
            }
            (Value::Array(found), Value::Array(shape)) if found.len() == shape.len() => {
                found.iter().zip(shape).map(|(found, inner)| within(found, inner)).collect()
            }
            _ => found.clone(),
        }
    }
    assert_eq!(within(found, &expected), expected);
}

/// Asserts that the text has the words, however they are spaced and wrapped.
#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words), "{words:?} is not in:\n{text}");
}
