//! `lastro report --format html`, read as text: no test here needs a browser.
#![cfg(test)]

mod advice;
mod cases;
mod labels;
mod safety;
mod scores;
mod size;
mod story;

use std::path::PathBuf;

use assert_cmd::Command;
use regex::Regex;
use serde_json::{Value, json};

const BLOCK: &str = "Client: Ana Lima\nThe fee is 480\nThe deposit is 75";

/// A failed answer from a block that had the gold, with these fields changed.
fn row(changes: Value) -> Value {
    let mut row = json!({
        "case": "fee", "question": "What is the fee?", "gold": "480", "context": BLOCK, "has_answer": "yes",
        "model": "small", "answer": "It is 75.", "verdict": "wrong",
    });
    row.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    row
}

/// A run file in a folder of its own.
struct RunFile {
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl RunFile {
    fn of(lines: impl IntoIterator<Item = impl ToString>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.jsonl");
        std::fs::write(&path, String::from_iter(lines.into_iter().map(|line| line.to_string() + "\n"))).unwrap();
        Self { path, _folder: folder }
    }

    fn lastro(&self, command: &str, flags: &[&str]) -> Command {
        let mut lastro = Command::new(env!("CARGO_BIN_EXE_lastro"));
        lastro.arg(command).arg(&self.path).args(flags);
        lastro
    }

    fn page_with_exit(&self, flags: &[&str], code: i32) -> String {
        let outcome = self.lastro("report", &["--format", "html"]).args(flags).assert().code(code);
        String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
    }

    fn page(&self, flags: &[&str]) -> String {
        self.page_with_exit(flags, 0)
    }
}

/// The first group of each match.
fn all<'a>(pattern: &str, html: &'a str) -> Vec<&'a str> {
    Regex::new(pattern).unwrap().captures_iter(html).map(|found| found.get(1).unwrap().as_str()).collect()
}

/// The markup of each listed case.
fn listed(page: &str) -> Vec<&str> {
    all(r#"(?s)(<article class="card listed".*?</article>)"#, page)
}

/// What a reader sees of some markup, with white space collapsed.
fn text(html: &str) -> String {
    let bare = Regex::new(r"(?s)<style>.*?</style>|<script>.*?</script>|<[^>]*>").unwrap().replace_all(html, "");
    let character = |code: &regex::Captures| char::from_u32(code[1].parse().unwrap()).unwrap().to_string();
    Vec::from_iter(Regex::new(r"&#(\d+);").unwrap().replace_all(&bare, character).split_whitespace()).join(" ")
}

#[track_caller]
fn assert_reads(html: &str, expected: &[&str]) {
    let text = text(html);
    for expected in expected {
        assert!(text.contains(expected), "no {expected:?} in: {text}");
    }
}
