//! A small run, and the inspector opened on it.

use portable_pty::CommandBuilder;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::folder::{Folder, row};
use crate::terminal::Terminal;

pub const LASTRO: &str = env!("CARGO_BIN_EXE_lastro");
pub const SMALL: (u16, u16) = (80, 24);
pub const WIDE: (u16, u16) = (150, 40);
pub const ESC: &str = "\x1b";
pub const LOG: &str = "run.jsonl.reviews/ana.jsonl";

/// A pass, a question on which one of two models misreads the block, and one whose block lacked the answer.
pub fn rows() -> Vec<Value> {
    let fee = |model, answer, verdict, reason| {
        json!({
            "case": "fee", "question": "When is the court fee due?", "gold": "October 13", "has_answer": "yes",
            "context": "File 2231\nLia will call on 2026-10-09\nCourt fee due 2026-10-13\nHearing at 14:00",
            "model": model, "answer": answer, "tags": ["deadline"],
            "verdicts": [{"judge": "strict", "verdict": verdict, "reason": reason}],
        })
    };
    vec![
        row("door", json!({"model": "small", "answer": "It is green.", "verdict": "right"})),
        fee("small", "On October 9, $75.", "wrong", "Not that day."),
        fee("large", "By 13 October.", "right", "Same day."),
        json!({
            "case": "rent", "question": "Who pays the rent?", "gold": "Marta", "context": "The flat has a balcony.",
            "has_answer": "no", "model": "small", "answer": "No idea.", "verdict": "wrong",
        }),
    ]
}

pub fn folder() -> Folder {
    Folder::of(rows())
}

/// A command that sees nothing of the machine's own settings.
pub fn command(folder: &Folder, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
    command.env_clear();
    command.env("PATH", "/usr/bin:/bin");
    command.env("TERM", "xterm-256color");
    command.env("USER", "ana");
    command.env("HOME", folder.path(".home"));
    command.cwd(folder.path(""));
    command
}

pub fn start(folder: &Folder, args: &[&str], size: (u16, u16)) -> Terminal {
    Terminal::start(command(folder, &[&[LASTRO], args].concat()), size)
}

/// Runs a shell line, in which `$0` is lastro.
pub fn shell(folder: &Folder, line: &str) -> Terminal {
    Terminal::start(command(folder, &["/bin/sh", "-c", line, LASTRO]), WIDE)
}

/// The inspector on `run.jsonl`, once that is on screen.
pub fn open(folder: &Folder, size: (u16, u16)) -> Terminal {
    let terminal = start(folder, &["run.jsonl"], size);
    terminal.shows("Gold");
    terminal
}

pub fn signal(terminal: &Terminal, signal: Signal) {
    kill_process(Pid::from_raw(terminal.pid() as i32).unwrap(), signal).unwrap();
}

pub fn log(folder: &Folder) -> Vec<Value> {
    folder.read(LOG).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
