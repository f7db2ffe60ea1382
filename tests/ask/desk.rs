//! A folder with a run in it, where commands are run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::mock::Mock;

pub const REPLAY: &str = "replay run.jsonl --model new -o out.jsonl";
pub const JUDGE: &str = "judge run.jsonl --model arbiter -o out.jsonl";

/// Two blocks, with two answers from the first and one from the second.
pub fn rows() -> Vec<Value> {
    let fee = json!({"case": "fee", "question": "When is the fee due?", "gold": "the thirteenth", "system": "acme",
        "context": ["Fee: due 13/10\r\n", "\tPaid 05/10 "], "has_answer": "partial", "has_answer_reason": "Terse.",
        "settled": true, "asked_at": "2026-10-06", "tags": ["deadline"], "latency": 3,
        "history": [{"role": "user", "content": "Hello there"}, {"role": "assistant", "content": "Good day"}]});
    let city = json!({"case": "city", "question": "Where does Ana live?", "gold": ["Recife", "Pernambuco"],
        "context": "Ana moved to the coast."});
    let answered = |block: &Value, model: &str, answer: &str, verdict: &str| {
        let verdicts = json!([{"judge": "strict", "verdict": verdict, "reason": "As it is."}]);
        with(block, &json!({"model": model, "answer": answer, "verdicts": verdicts, "reasoning": "Let me see."}))
    };
    vec![
        answered(&fee, "small", "On Monday.", "wrong"),
        answered(&fee, "large", "On October 13th.", "right"),
        answered(&city, "small", "In Lisbon.", "wrong"),
    ]
}

pub fn with(row: &Value, changes: &Value) -> Value {
    let mut fields = row.as_object().unwrap().clone();
    fields.extend(changes.as_object().unwrap().clone());
    fields.into()
}

/// One field of each row, by JSON pointer.
pub fn column(rows: &[Value], pointer: &str) -> Value {
    rows.iter().map(|row| row.pointer(pointer).cloned().unwrap_or_default()).collect()
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn ends(self, code: i32, saying: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.err);
        assert!(self.err.contains(saying), "{}", self.err);
        self
    }
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new(rows: &[Value]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write_run(rows);
        desk
    }

    pub fn write_run(&self, rows: &[Value]) {
        self.write("run.jsonl", &rows.iter().map(|row| format!("{row}\n")).collect::<String>());
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The environment is emptied, so no proxy, key or server of the machine's is used.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lastro"));
        command.args(args.split_whitespace()).current_dir(self.0.path()).env_clear();
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// One call at a time, so that their order is known.
    pub fn asking(&self, mock: &Mock, args: &str) -> Command {
        self.command(&format!("{args} --base-url {} --jobs 1", mock.url))
    }

    pub fn ask(&self, mock: &Mock, args: &str) -> Ran {
        Ran::of(&mut self.asking(mock, args))
    }

    pub fn output(&self) -> Vec<Value> {
        parse(&self.read("out.jsonl"))
    }

    pub fn export(&self, args: &str) -> Vec<Value> {
        parse(&self.run(&format!("export --strict {args}")).ends(0, "").out)
    }

    /// Reviews the run's answer at this position.
    pub fn review(&self, answer: usize, flags: &str) {
        let id = self.export("run.jsonl")[answer]["finding"]["id"].as_str().unwrap().to_owned();
        self.run(&format!("review run.jsonl --reviewer ana --answer {id} {flags}")).ends(0, "saved");
    }
}

fn parse(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
