use serde_json::{Value, json};

use crate::folder::{Folder, Ran, assert_has, assert_says, judged};

/// Seven of ten right: `small` has 2 of 5, and `large` 5 of 5.
fn seventy_percent() -> Folder {
    Folder::of([judged("rrwwp", json!({"model": "small"})), judged("rrrrr", json!({"model": "large"}))].concat())
}

fn require(folder: &Folder, condition: &str) -> Ran {
    folder.lastro(&["report", "run.jsonl", "--require", condition])
}

#[test]
fn a_condition_is_compared_exactly() {
    let folder = seventy_percent();
    for (condition, code) in [
        ("right >= 70%", 0),
        ("right>=0.7", 0),
        ("right > 70%", 1),
        ("right = 70.0 %", 0),
        ("right >= 70.0000000001%", 1),
        ("right < 70%", 1),
        ("right ≤ 70%", 0),
        ("had_answer == 100%", 0),
        ("unbacked_per_1000 <= 0", 0),
        ("model <= 3", 0),
        ("model < 3", 1),
        ("model <= 30%", 0),
        ("judge_suspect = 0", 0),
        ("model-or-wording > 0", 1),
        ("right >= 70% where model:small", 1),
        ("right >= 100% where -model:small", 0),
    ] {
        assert_eq!(require(&folder, condition).code, code, "{condition}");
    }
    // In floating point, 0.57 × 100 falls short of 57.
    let folder = Folder::of(judged(&("r".repeat(57) + &"w".repeat(43)), json!({})));
    assert_eq!([require(&folder, "right >= 57%").code, require(&folder, "right <= 0.57").code], [0, 0]);
}

#[test]
fn a_figure_is_never_rounded_onto_its_bound() {
    let ran = require(&Folder::of(judged("rrw", json!({}))), "right >= 66.7%");
    assert_eq!(ran.code, 1);
    assert_says(&ran.out, "FAIL right >= 66.7% 66.67% (2/3)");
}

#[test]
fn the_table_lists_every_condition_and_json_stays_one_document() {
    let folder = seventy_percent();
    let args = ["report", "run.jsonl", "--require", "right >= 90%", "--require", "memory <= 0"];
    let table = "Requirements: 1 of 2 met result condition measured FAIL right >= 90% 70.0% (7/10) pass memory <= 0";
    assert_says(&folder.lastro(&args).out, table);

    let ran = folder.lastro(&[&args[..], &["--format", "json"]].concat());
    assert_eq!(ran.code, 1);
    assert_says(&ran.err, table);
    let checks = json!([{"condition": "right >= 90%", "met": false, "value": 0.7}, {"met": true}]);
    assert_has(&serde_json::from_str::<Value>(&ran.out).unwrap()["requirements"], checks);
}

#[test]
fn a_condition_that_cannot_be_understood_or_measured_exits_2() {
    let folder = seventy_percent();
    for (condition, words) in [
        ("rigth >= 70%", "Did you mean right?"),
        ("right", "write a condition like"),
        ("right => 70%", "is not one of"),
        ("right >= 70", "write 70%"),
        ("right >= 170%", "more than 100%"),
        ("right >= NaN", "is not a bound"),
        ("right >= -1", "is not a bound"),
        ("right >= ", "is not a bound"),
        ("right >= 70% model:small", "is not a bound"),
        ("right >= 70% where ", "give a filter"),
        ("right >= 70% where modle:small", "modle"),
        ("memory <= 0.5", "is a count"),
        ("unbacked_per_1000 < 5%", "not a percentage"),
        ("memory <= 0 where model:smal", "no answer matches"),
    ] {
        let ran = require(&folder, condition);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{condition}");
        assert_says(&ran.err, words);
    }
}

#[test]
fn a_run_with_no_verdicts_or_no_blocks_cannot_pass_for_want_of_failures() {
    let folder = Folder::of(judged("--", json!({"context": null, "has_answer": null})));
    for condition in ["right >= 0%", "had_answer >= 0%", "unbacked_per_1000 <= 10", "memory <= 0"] {
        assert_eq!(require(&folder, condition).code, 2, "{condition}");
    }
    assert_eq!(require(&folder, "unjudged = 0").code, 1);
}

#[test]
fn a_gate_does_not_pass_on_part_of_a_run() {
    let folder = seventy_percent();
    folder.write("run.jsonl", &(folder.read("run.jsonl") + "{\"question\": oops}\n"));
    let ran = require(&folder, "right >= 10%");
    assert_eq!(ran.code, 2);
    assert_says(&ran.err, "run.jsonl, line 11");
}
