//! The shipped samples hold what their README says.
#![cfg(test)]

mod example;
mod runs;

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A copy of `sample-runs` as it is shipped, without the reviews and output that its user may have added.
fn shipped() -> TempDir {
    const FILES: &[&str] = &[
        "README.md",
        "law-office.jsonl",
        "law-office.jsonl.reviews/sample.jsonl",
        "support-desk.jsonl",
        "support-desk.jsonl.reviews/sample.jsonl",
        "scenario/.gitignore",
        "scenario/Analyst.agent.md",
        "scenario/agent.sh",
        "scenario/inputs/interview.md",
        "scenario/inputs/kickoff.md",
        "scenario/inputs/vendor-note.md",
        "scenario/template.md",
        "scenario/vision.feature",
    ];
    let (from, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("sample-runs"), TempDir::new().unwrap());
    for file in FILES {
        let to = copy.path().join(file);
        std::fs::create_dir_all(to.parent().unwrap()).unwrap();
        std::fs::copy(from.join(file), to).unwrap();
    }
    copy
}

fn lastro(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lastro"));
    command.current_dir(folder);
    command
}

/// The exported rows, which must be read without a warning.
fn export(folder: &TempDir, path: &str) -> Vec<Value> {
    let done = lastro(folder).args(["export", path, "--strict"]).assert().success().stderr("");
    String::from_utf8_lossy(&done.get_output().stdout).lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}
