//! A run file in a folder of its own, and what lastro finds in it.

use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const BLOCK: &str = "Dana promised to call on October 9\nFiling fee: due October 13; paid October 5";

/// One model's answer about the filing fee, with `more` laid over its fields.
pub fn row(model: &str, answer: &str, verdict: &str, more: Value) -> Value {
    let mut row = json!({
        "case": "fee", "question": "When is the filing fee due?", "gold": "October 13", "context": BLOCK,
        "has_answer": "yes", "model": model, "answer": answer, "verdict": verdict,
    });
    for (name, value) in more.as_object().into_iter().flatten() {
        row[name] = value.clone();
    }
    row
}

pub fn right(model: &str, more: Value) -> Value {
    row(model, "On October 13.", "right", more)
}

pub fn wrong(model: &str, more: Value) -> Value {
    row(model, "On October 21.", "wrong", more)
}

pub fn export(path: &Path) -> Vec<Value> {
    let output = cargo_bin_cmd!("lastro").arg("export").arg(path).assert().success();
    serde_json::Deserializer::from_slice(&output.get_output().stdout).into_iter().map(Result::unwrap).collect()
}

pub struct Run {
    path: PathBuf,
    _folder: TempDir,
}

impl Run {
    pub fn of(rows: impl IntoIterator<Item = Value>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("run.jsonl");
        std::fs::write(&path, rows.into_iter().map(|row| format!("{row}\n")).collect::<String>()).unwrap();
        Self { path, _folder: folder }
    }

    pub fn findings(&self) -> Vec<Value> {
        export(&self.path).into_iter().map(|mut row| row["finding"].take()).collect()
    }

    pub fn report(&self) -> Value {
        let output = cargo_bin_cmd!("lastro").args(["report", "--format", "json"]).arg(&self.path).assert().success();
        serde_json::from_slice(&output.get_output().stdout).unwrap()
    }

    pub fn diagnoses(&self) -> Vec<Value> {
        self.findings().into_iter().map(|mut finding| finding["diagnosis"].take()).collect()
    }

    /// Whether each answer has the flag.
    pub fn flagged(&self, flag: &str) -> Vec<bool> {
        self.findings().iter().map(|finding| finding["flags"].as_array().unwrap().contains(&json!(flag))).collect()
    }

    /// Reviews the answer at this position.
    pub fn review(&self, position: usize, flags: &[&str]) -> &Self {
        let id = self.findings()[position]["id"].as_str().unwrap().to_owned();
        let mut command = cargo_bin_cmd!("lastro");
        command.arg("review").arg(&self.path).args(["--reviewer", "ada", "--answer", &id]).args(flags);
        command.assert().success();
        self
    }
}
