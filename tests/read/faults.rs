//! One small file for each kind of misreading.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says};
use crate::{data, holding, rows, rows_of, warned};

/// The rows of a file that must open with no warning.
#[track_caller]
fn quiet(name: &str) -> Value {
    rows(&Folder::of([]), &[&data(&format!("faults/{name}"))])
}

/// Each row's verdict by its first letter, with `-` for none.
fn verdicts(rows: &Value) -> String {
    rows.as_array().unwrap().iter().map(|row| &row["finding"]["verdict"].as_str().unwrap_or("-")[..1]).collect()
}

#[test]
fn verdicts_are_what_their_writers_meant() {
    for (name, expected) in [
        ("verdict-qualified.jsonl", "wwpp"),
        ("success.jsonl", "--"),
        ("langfuse-categorical.jsonl", "rw"),
        ("ko.csv", "rw"),
        ("ragas-mode.csv", "rw"),
        ("stray-quote.tsv", "rwwr"),
        ("inspect-excluded.json.gz", "r-r-"),
        ("inspect-grade-not-found.json", "-"),
        ("promptfoo-grader-error.json", "r---"),
        ("promptfoo-file-context.json.gz", "rw---rrr-w"),
        ("promptfoo-file-context.csv", "rw---rrr-w"),
        ("deepeval-no-threshold.json", "rwr"),
    ] {
        assert_eq!(verdicts(&quiet(name)), expected, "{name}");
    }
}

#[test]
fn a_phrase_that_is_not_understood_whole_is_unjudged_and_reported() {
    let (rows, warning) = warned(&Folder::of([]), &[&data("faults/verdict-false.jsonl")]);
    assert_eq!(verdicts(&rows), "wwwww-");
    assert_says(&warning, "line 6: verdict: \"Right answer missing\" is not a verdict");
}

#[test]
fn a_success_that_varies_is_a_verdict() {
    let row = |answer, success| json!({"question": "Fee?", "gold": "9", "answer": answer, "success": success});
    assert_eq!(verdicts(&rows(&Folder::of([row("9", true), row("7", false)]), &["run.jsonl"])), "rw");
}

#[test]
fn correctness_decides_and_not_readability() {
    let rows = rows(&Folder::of([]), &[&data("faults/readability.csv"), "--threshold", "4"]);
    assert_has(&rows[0]["verdicts"], json!([{"judge": "answer_correctness/v1/score", "verdict": "wrong"}]));
}

#[test]
fn each_text_comes_from_its_own_field() {
    let fee = "Context:\nThe fee is due on 13 October 2026.";
    for (name, expected) in [
        ("generation-gt.jsonl", json!([{"gold": "9", "answer": "7"}])),
        ("two-contexts.jsonl", json!([{"context": ["retrieved"]}])),
        ("chunks-as-rows.jsonl", json!([{"answer": "9", "context": ["Fee 9", "Tax 2"]}, {"answer": "May"}])),
        ("id-as-key.jsonl", json!([{"answer": "Nine", "gold": "9 euros"}])),
        ("tables.json", json!([{"question": "Fee?", "gold": "9", "answer": "7"}])),
        ("events.jsonl", json!([{"question": "Fee?", "gold": "9", "answer": "9", "finding": {"verdict": "right"}}])),
        ("repeated-columns.csv", json!([{"model": "small", "answer": "Lyon"}, {"model": "large", "answer": "Turin"}])),
        ("double-encoded.jsonl", json!([{"answer": "É em 4 de março.", "finding": {"flags": []}}])),
        ("epoch-stamp.jsonl", json!([{"finding": {"values": [{"support": "derived"}]}}])),
        (
            "locomo-category5.jsonl",
            json!([{"gold": "Lyon"}, {"answerable": false, "finding": {"flags": ["abstained"]}}]),
        ),
        (
            "lm-eval-filters.jsonl",
            json!([{"answer": "He has 12 pens.", "verdicts": [{"verdict": "wrong"}, {"verdict": "right"}]}]),
        ),
        ("inspect-context-in-user-message.json.gz", json!([{"context": [fee]}, {}, {}, {}])),
        (
            "inspect-redacted.json.gz",
            json!([{"reasoning": "The block says 13 October."}, {"finding": {"diagnosis": "error"}}]),
        ),
        (
            "promptfoo-object-output.json.gz",
            json!([{"answer": "13 October"}, {"context": ["Fee due 13 October 2026"]}]),
        ),
        (
            "promptfoo-same-provider.json",
            json!([{"model": "openai:small (p) #1"}, {"model": "openai:small (p) #2"}, {}, {}]),
        ),
    ] {
        assert_has(&quiet(name), expected);
    }
}

#[test]
fn a_promptfoo_variable_that_names_a_file_is_not_the_block() {
    let (whole, table) = (quiet("promptfoo-file-context.json.gz"), quiet("promptfoo-file-context.csv"));
    assert_has(&whole[6], json!({"context": "Fee due 13 October 2026 (file)", "gold": ["13 October", "13/10"]}));
    assert_has(&table[6], json!({"context": null, "answer": whole[6]["answer"]}));
}

#[test]
fn promptfoos_columns_may_stand_in_any_order() {
    let table = "Status,[a] {{query}},Score,query,[b] {{query}},Status,Score\nPASS,Nine,1,Fee?,Seven,FAIL,0\n";
    let expected = json!([
        {"question": "Fee?", "model": "a", "answer": "Nine", "finding": {"verdict": "right"}},
        {"question": "Fee?", "model": "b", "answer": "Seven", "finding": {"verdict": "wrong"}},
    ]);
    assert_has(&rows_of("run.csv", table), expected);
}

#[test]
fn a_file_in_another_encoding_is_refused_whole_wherever_that_shows() {
    let late = [b"question,answer\n".to_vec(), b"Who?,Ana\n".repeat(150_000), b"Qual?,Jo\xe3o\n".to_vec()].concat();
    let lines = b"{\"question\": \"Who?\", \"answer\": \"Ana\"}\n{\"question\": \"Qual?\", \"answer\": \"Jo\xe3o\"}\n";
    let early = std::fs::read(data("faults/windows-1252.csv")).unwrap();
    for (name, content) in [("run.csv", &early[..]), ("run.csv", &late), ("run.jsonl", lines)] {
        assert_says(&crate::refusal(name, content), "name its encoding, such as --encoding windows-1252");
    }
    assert_eq!(verdicts(&rows(&holding("run.csv", early), &["run.csv", "--encoding", "windows-1252"])), "rw");
}

#[test]
fn a_headers_model_may_be_the_judge_and_a_backend_may_be_a_host() {
    let results = json!([{"question": "Fee?", "answer": "9", "correct": true}]);
    let read = |mut header: Value| {
        header["results"] = results.clone();
        let row = rows_of("run.json", header.to_string())[0].take();
        json!([row["model"], row["system"], row["verdicts"][0]["judge"]])
    };
    assert_eq!(read(json!({"model": "big", "task": "llm_judge"})), json!([null, null, "big"]));
    assert_eq!(read(json!({"config": {"model": "big", "predictions_file": "a.json"}})), json!([null, null, "big"]));
    assert_eq!(read(json!({"model": "tiny", "judge_model": "big", "backend": "vllm"})), json!(["tiny", null, "big"]));
    assert_eq!(read(json!({"model": "tiny", "backend": "graph"})), json!(["tiny", "graph", "correct"]));
    let served = rows_of(
        "run.jsonl",
        json!({"question": "Fee?", "answer": "9", "backend": "http://localhost:8000"}).to_string(),
    );
    assert_eq!(served[0]["system"], Value::Null);
}

#[test]
fn a_depth_of_retrieval_parts_systems_only_where_it_varies() {
    let row = |k| json!({"question": "Fee?", "answer": "9", "system": "bm25", "top_k": k});
    assert_has(
        &rows(&Folder::of([row(5), row(20)]), &["run.jsonl"]),
        json!([{"system": "bm25 (top_k=5)"}, {"system": "bm25 (top_k=20)"}]),
    );
    assert_has(&rows(&Folder::of([row(5)]), &["run.jsonl"]), json!([{"system": "bm25", "top_k": 5}]));
}

/// These logs were written by the first release, which misread each file. They may never be edited to make this pass.
#[test]
fn reviews_in_format_1_outlive_each_correction() {
    let folder = Folder::of([]);
    for log in std::fs::read_dir(data("faults-reviewed")).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, log) = (log.file_name().unwrap().to_str().unwrap(), log.to_str().unwrap());
        let (file, lines) =
            (data(&format!("faults/{name}")), std::fs::read_to_string(format!("{log}/ana.jsonl")).unwrap());
        let states = folder.json(&["report", &file, "--reviews", log])["review_states"].take();
        assert_eq!(
            states["exact"].as_u64().unwrap() + states["rebound"].as_u64().unwrap(),
            lines.lines().count() as u64,
            "{name}"
        );
        for review in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let held = format!("id:{}", review["on"]["answer"].as_str().unwrap());
            assert_eq!(folder.out(&["export", &file, "--filter", &held]).lines().count(), 1, "{name}, {held}");
        }
    }
}

#[test]
fn an_empty_error_beside_a_vote_is_no_failure() {
    let row =
        |error| json!({"question": "Fee?", "answer": "9", "verdicts": [{"judge": "big", "score": 1, "error": error}]});
    let found = rows(&Folder::of([json!(""), json!(false), json!("timeout")].map(row)), &["run.jsonl"]);
    assert_eq!(verdicts(&found), "rr-");
    assert_eq!(
        [&found[1]["verdicts"][0]["reason"], &found[2]["verdicts"][0]["reason"]],
        [&Value::Null, &json!("timeout")]
    );
}

#[test]
fn wide_objects_hide_no_field_after_them() {
    let wide = Value::from_iter((0..2_100).map(|n| (format!("d{n}"), 1)));
    let mut row = json!({"question": "Fee?", "answer": "7", "meta": wide, "eval": {"correct": false}});
    for key in ["sizes", "offsets", "lengths", "counts"] {
        row[key] = wide.clone();
    }
    row["expected"] = json!("9");
    row["meta"]["context"] = json!("The fee is 9 euros.");
    assert_has(
        &rows_of("run.jsonl", row.to_string()),
        json!([{"gold": "9", "context": "The fee is 9 euros.", "finding": {"verdict": "wrong"}}]),
    );
}
