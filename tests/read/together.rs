//! Several files as one run, and exports opened again.

use serde_json::{Value, json};

use crate::folder::{Folder, SAMPLE, assert_has, assert_says, row};
use crate::rows;

#[test]
fn the_same_answer_in_two_files_has_the_verdicts_of_both() {
    let judged = |verdict| [row("door", json!({"verdict": verdict}))];
    let folder = Folder::of(judged("right")).and("again.jsonl", judged("right")).and("third.jsonl", judged("wrong"));
    assert_has(&rows(&folder, &["."]), json!([{"verdicts": [{}, {}, {}], "finding": {"verdict": "right"}}]));
}

#[test]
fn a_block_that_recurs_in_another_field_is_read_as_that_field() {
    let block = "The door was painted green on the fifth of May.";
    let (quoting, nested) = (format!("It says \"{block}"), json!({"seen": block}));
    let fields = [
        json!({"context": block}),
        json!({"answer": block}),
        json!({"context": block}),
        json!({"answer": quoting, "context": block}),
        json!({"notes": nested, "context": block}),
    ];
    let written: Vec<_> = fields.into_iter().enumerate().map(|(case, fields)| row(case, fields)).collect();
    assert_has(&rows(&Folder::of(written.clone()), &["run.jsonl"]), written.into());
}

#[test]
fn a_copy_that_lastro_wrote_repeats_no_vote() {
    let vote = |judge, verdict| json!({"judge": judge, "verdict": verdict});
    let folder = Folder::of([row("door", json!({"verdicts": [vote("old", "wrong"), vote("old", "wrong")]}))]);
    let mut copy = folder.export().remove(0);
    copy["verdicts"].as_array_mut().unwrap().insert(0, vote("new", "right"));
    let folder = folder.and("judged.jsonl", [copy]);
    let judges = |names: [&str; 3]| json!([{"verdicts": names.map(|name| json!({"judge": name}))}]);
    assert_has(&rows(&folder, &["run.jsonl", "judged.jsonl"]), judges(["old", "old", "new"]));
    assert_has(&rows(&folder, &["judged.jsonl", "run.jsonl"]), judges(["new", "old", "old"]));
}

#[test]
fn an_export_opens_again_with_the_same_rows_findings_and_reviews() {
    let texts = ["=1+1", "-5 °C", "'quoted'", "  =1", "a\r\nb", " padded ", "[1, 2]", "['a']", "NaN", "{\"a\": 1}", ""];
    let awkward = texts.map(|text| {
        let fields = json!({"question": text, "gold": text, "context": text, "answer": text, "verdict": "wrong"});
        row(format!("#{text}"), fields)
    });
    let folder = Folder::of(awkward.into_iter().chain([row("failed", json!({"answer": null, "error": "timeout"}))]));
    folder.review("ana", "verdict:wrong", &["--verdict", "right", "--note", "=fine"]);
    for run in ["run.jsonl", SAMPLE] {
        let first = rows(&folder, &[run]);
        assert!(first.as_array().unwrap().iter().any(|row| row["finding"]["reviewed"] == true));
        for (format, name) in [("jsonl", "again.jsonl"), ("csv", "again.csv")] {
            folder.write(name, &folder.out(&["export", run, "--format", format]));
            for (again, first) in rows(&folder, &[name]).as_array().unwrap().iter().zip(first.as_array().unwrap()) {
                let telling =
                    |row: &Value| ["question", "answer", "verdicts", "reviews", "finding"].map(|key| row[key].clone());
                assert_eq!(telling(again), telling(first), "{name}");
            }
        }
    }
}

#[test]
fn a_folder_opens_its_runs_and_says_what_it_skipped() {
    let folder = Folder::of([row("door", json!({"verdict": "wrong"}))]);
    folder.review("ana", "case:door", &["--verdict", "right"]);
    folder.write("deeper/more.csv", "question,answer\nWho?,Ana\n");
    for (name, text) in
        [("README.md", "# Runs"), ("summary.json", "{\"accuracy\": 1}"), ("book.xlsx", ""), (".hidden.json", "{")]
    {
        folder.write(name, text);
    }
    let ran = folder.lastro(&["report", ".", "--strict", "--format", "json"]);
    let skipped = json!([{"file": "./book.xlsx"}, {"file": "./summary.json"}, {"file": "./README.md"}]);
    assert_has(&serde_json::from_str(&ran.out).unwrap(), json!({"answers": 2, "right": 1, "skipped": skipped}));
    assert_says(&ran.err, "skipped ./summary.json");
    assert!(!ran.err.contains("README"), "{}", ran.err);
}

#[test]
fn the_sample_runs_open_without_a_warning() {
    let rows = rows(&Folder::of([]), &[concat!(env!("CARGO_MANIFEST_DIR"), "/sample-runs")]);
    assert!(rows.as_array().unwrap().len() > 300);
}
