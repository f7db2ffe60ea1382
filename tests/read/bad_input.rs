//! What cannot be read is named, and costs nothing else.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::folder::{assert_has, assert_says};
use crate::saved::gzipped;
use crate::{holding, refusal};

const GOOD: &str = r#"{"question": "Who?", "answer": "Ana", "verdict": "right"}"#;

/// The number of answers, and the lines that were reported.
fn opened(name: &str, content: impl AsRef<[u8]>) -> (Value, Value) {
    let folder = holding(name, content);
    assert_eq!(folder.lastro(&["report", name, "--strict"]).code, 2);
    let mut report = folder.json(&["report", name]);
    let lines = report["problems"].as_array().unwrap().iter().map(|problem| problem["line"].clone()).collect();
    (report["answers"].take(), lines)
}

#[test]
fn a_bad_line_is_reported_and_the_others_open() {
    let deep = format!(r#"{{"question": "Who?", "answer": "Ana", "more": {}{}}}"#, "[".repeat(200), "]".repeat(200));
    for bad in [
        r#"{"question": "Who?", "ans"#,
        "<<<<<<< HEAD",
        "[1]",
        r#"{"answer": "Ana"}"#,
        r#"{"question": "Who?"}"#,
        &deep,
    ] {
        assert_eq!(opened("run.jsonl", format!("{GOOD}\n\n{bad}\n{GOOD}\n")), (json!(2), json!([3])), "{bad}");
        assert_eq!(opened("run.jsonl", format!("{bad}\n{GOOD}\n{bad}")), (json!(1), json!([1, 3])), "{bad}");
    }
    assert_eq!(
        opened("run.jsonl", [GOOD.as_bytes(), b"\n{\"question\": \"\xe9\"}\n"].concat()),
        (json!(1), json!([2]))
    );
}

#[test]
fn a_bad_row_of_a_table_costs_only_itself() {
    for bad in
        ["When?,in May, or June,right", "When?,May", "When?,\"May,right", "When?,May,\"right", ",May,right", "Total,,2"]
    {
        let text = format!(
            "question,answer,verdict\nWho?,\"Ana\nand Bia\",right\n{bad}\nWhy?,So,right\nHow?,\"So, so\",right\n"
        );
        assert_eq!(opened("run.csv", text), (json!(3), json!([4])), "{bad}");
    }
}

#[test]
fn an_unknown_verdict_is_reported_and_left_unjudged() {
    let folder = holding("run.jsonl", format!("{GOOD}\n{}\n", GOOD.replace("right", "banana")));
    assert_says(
        &folder.lastro(&["export", "run.jsonl"]).err,
        "run.jsonl, line 2: verdict: \"banana\" is not a verdict",
    );
    assert_has(&folder.json(&["report", "run.jsonl"]), json!({"right": 1, "wrong": 0, "unjudged": 1}));
}

#[test]
fn a_file_with_nothing_readable_is_refused_with_the_cause() {
    let eval = include_bytes!("data/inspect-running.eval");
    for (name, content, cause) in [
        ("run.jsonl", &b""[..], "no answers"),
        ("run.csv", b"question,answer\n", "no answers"),
        ("run.json", b"[]", "no answers"),
        ("run.jsonl", b"hello\n", "line 1: not valid JSON"),
        ("notes.txt", b"hello\nthere\n", "neither JSON nor a table"),
        ("run.jsonl.gz", &gzipped(GOOD.as_bytes())[..30], "cut short"),
        ("run.eval", &eval[..9_000], "damaged or cut short"),
    ] {
        assert_says(&refusal(name, content), cause);
    }
}

#[test]
fn limits_are_named() {
    let endless = gzipped(&[b'x'; 1 << 20]).repeat(4_000);
    assert_says(&refusal("run.jsonl.gz", [gzipped(b"{\"question\": \""), endless].concat()), "limit of 128 MB");
    assert_says(&refusal("run.json", format!("[{}1]", "1,".repeat(5_000_000))), "limit of 5000000 items");
    assert_says(&refusal("run.json", "[".repeat(100_000)), "limit of 128 levels");
}

/// An Inspect log with these samples.
fn log(samples: &[&[u8]]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let samples = samples.iter().enumerate().map(|(n, text)| (format!("samples/{n}.json"), *text));
    for (name, text) in [("header.json".to_owned(), &b"{}"[..])].into_iter().chain(samples) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_logs_first_sample_costs_only_itself() {
    let sample = br#"{"epoch": 1, "input": "Who?", "target": "Ana", "output": {"completion": "Ana"}, "scores": {}}"#;
    assert_eq!(opened("run.eval", log(&[b"\xff", sample])), (json!(1), json!([null])));
    assert_says(&refusal("run.eval", log(&[])), "no answers");
}

#[test]
fn a_sheet_with_no_readable_row_is_reported_beside_one_that_opens() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row_matrix(0, 0, [["question", "answer"], ["Who?", "Ana"]]).unwrap();
    book.add_worksheet().write_row_matrix(0, 0, [["query", "response"], ["", "Bia"]]).unwrap();
    let ran = holding("run.xlsx", book.save_to_buffer().unwrap()).lastro(&["export", "run.xlsx"]);
    assert_says(&ran.out, "Ana");
    assert_says(&ran.err, "sheet Sheet2, row 2: the row has no \"query\"");
}
