use std::fs::File;
use std::process::Command;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::folder::{Folder, SAMPLE, assert_has, assert_says, judged};

#[test]
fn the_text_report_fits_80_columns_and_leads_with_the_scores_and_what_to_fix() {
    let folder = Folder::of([]);
    folder.write("run.jsonl", &std::fs::read_to_string(SAMPLE).unwrap());
    let text = folder.out(&["report", "run.jsonl"]);
    assert_eq!(text.lines().find(|line| line.width() > 80), None);
    let first_screen = text.lines().take(24).collect::<Vec<_>>().join("\n");
    for words in ["memory had it", "answered right", "What to fix first"] {
        assert_says(&first_screen, words);
    }
}

#[test]
fn long_and_wide_names_wrap_within_their_column() {
    let names = ["provider/family/".repeat(8), "模型".repeat(40)];
    let text =
        Folder::of(names.iter().flat_map(|name| judged("rw", json!({"model": name})))).out(&["report", "run.jsonl"]);
    assert_eq!(text.lines().find(|line| line.width() > 80), None);
    assert_says(&text, "provider/family/");
}

#[test]
fn every_format_names_the_lines_that_could_not_be_read() {
    let folder = Folder::of(judged("rw", json!({})));
    folder.write("run.jsonl", &(folder.read("run.jsonl") + "{\"question\": oops}\n"));
    for format in ["text", "markdown"] {
        assert!(folder.out(&["report", "run.jsonl", "--format", format]).contains("run.jsonl, line 3"));
    }
    assert!(folder.out(&["compare", "run.jsonl", "run.jsonl"]).contains("run.jsonl, line 3"));
    assert_has(&folder.report(), json!({"answers": 2, "problems": [{"file": "run.jsonl", "line": 3}]}));
}

#[test]
fn names_from_the_run_stay_text() {
    let name = "a|b\n# <img src=x> [c](d)\u{1b}[2J";
    let before = [judged("w", json!({"model": name, "case": name})), judged("r", json!({"model": "plain"}))].concat();
    let mut after = before.clone();
    after[0]["verdict"] = json!("right");
    let folder = Folder::of(before).and("after.jsonl", after);
    for text in [folder.out(&["report", "run.jsonl"]), folder.out(&["compare", "run.jsonl", "after.jsonl"])] {
        assert!(text.contains("␛[2J") && !text.contains('\u{1b}'), "{text}");
    }
    let markdown = folder.out(&["report", "run.jsonl", "--format", "markdown"]);
    assert!(markdown.contains(r"| a\|b \# &lt;img src=x&gt; \[c\](d)␛\[2J |"), "{markdown}");
    assert_eq!(folder.report()["by_model"][0]["name"], name);
}

#[test]
fn a_report_is_the_same_every_time_and_never_overwrites_its_run() {
    let folder = Folder::of(judged("r", json!({})));
    for format in ["text", "json", "markdown"] {
        assert_eq!(folder.out(&["report", SAMPLE, "--format", format, "-o", "out"]), "");
        assert_eq!(folder.out(&["report", SAMPLE, "--format", format]), folder.read("out"));
    }
    assert_eq!(folder.lastro(&["report", "run.jsonl", "-o", "run.jsonl"]).code, 2);
    assert_eq!(folder.report()["answers"], 1);
}

#[test]
fn people_read_their_language_and_programs_read_the_same_in_any() {
    let folder = Folder::of(judged("rww", json!({}))).and("after.jsonl", judged("rrw", json!({})));
    let commands = [
        (&["report", "run.jsonl"][..], "O que corrigir primeiro"),
        (&["compare", "run.jsonl", "after.jsonl"], "O que foi corrigido e o que quebrou"),
        (&["trend", "run.jsonl", "after.jsonl"], "Tendência de 2 rodadas"),
    ];
    for (command, heading) in commands {
        let out = |format, lang| folder.out(&[command, &["--format", format, "--lang", lang]].concat());
        assert!(["text", "markdown", "html"].iter().all(|format| out(format, "pt").contains(heading)), "{heading}");
        assert!(out("text", "pt").contains("33,3%") && out("text", "en").contains("33.3%"), "{heading}");
        assert_eq!(out("json", "pt"), out("json", "en"));
    }
}

#[test]
fn the_portuguese_report_fits_80_columns() {
    let text = Folder::of([]).out(&["report", SAMPLE, "--lang", "pt"]);
    assert_eq!(text.lines().find(|line| line.width() > 80), None);
}

#[test]
fn the_pages_of_a_comparison_and_a_trend_open_on_whether_we_improved() {
    let folder = Folder::of(judged("rww", json!({}))).and("after.jsonl", judged("rrw", json!({})));
    for command in ["compare", "trend"] {
        let page = folder.out(&[command, "run.jsonl", "after.jsonl", "--format", "html"]);
        assert!(page.split("<h2>").nth(1).unwrap().starts_with("Did we improve? The score rose, but that could be"));
    }
}

#[test]
fn no_output_replaces_a_file_that_is_read() {
    let folder = Folder::of(judged("r", json!({}))).and("old.jsonl", judged("w", json!({})));
    folder.write("odd.json", r#"[{"x": 1}]"#);
    for (command, file) in [
        (&["fields", "odd.json"][..], "odd.json"),
        (&["report", "run.jsonl", "--reviews-from", "old.jsonl"], "old.jsonl"),
        (&["export", "-"], "run.jsonl"),
    ] {
        let before = folder.read(file);
        let mut lastro = Command::new(env!("CARGO_BIN_EXE_lastro"));
        lastro.current_dir(folder.path("")).stdin(File::open(folder.path("run.jsonl")).unwrap());
        let ran = lastro.args(command).args(["-o", file]).output().unwrap();
        assert_says(&String::from_utf8_lossy(&ran.stderr), "never writes to those");
        assert_eq!((ran.status.code(), folder.read(file)), (Some(2), before), "{command:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_run_from_a_named_pipe_is_opened_only_once() {
    let folder = Folder::of(judged("rw", json!({})));
    let (pipe, rows) = (folder.path("pipe"), folder.read("run.jsonl"));
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::spawn(move || std::fs::write(pipe, rows));
    folder.write("out", "");
    let mut lastro = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lastro"));
    lastro.current_dir(folder.path("")).timeout(std::time::Duration::from_secs(60));
    lastro.args(["report", "pipe", "-o", "out"]).assert().success();
    assert_says(&folder.read("out"), "answered right 1/2");
}
