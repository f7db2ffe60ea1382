//! `lastro review`, and what each kind of review is about.

use serde_json::json;

use crate::folder::{Folder, assert_has, assert_says, judged, row};

fn two_systems() -> Folder {
    let rows = [("a", "x"), ("a", "y"), ("b", "x")];
    Folder::of(rows.map(|(system, model)| row(1, json!({"system": system, "model": model, "verdict": "wrong"}))))
}

fn found(folder: &Folder, field: &str) -> serde_json::Value {
    folder.export().iter().map(|row| row["finding"][field].clone()).collect()
}

#[test]
fn a_verdict_is_about_an_answer_a_grade_about_a_block_and_a_bad_gold_about_the_case() {
    let folder = two_systems();
    let id = found(&folder, "id")[0].as_str().unwrap().to_owned();
    let review = |what: &[&str]| folder.out(&[&["review", "run.jsonl", "--answer", &id], what].concat());
    review(&["--verdict", "partial"]);
    assert_eq!(found(&folder, "verdict"), json!(["partial", "wrong", "wrong"]));
    review(&["--has-answer", "no"]);
    assert_eq!(found(&folder, "has_answer"), json!(["no", "no", "yes"]));
    review(&["--bad-gold"]);
    assert_eq!(found(&folder, "diagnosis"), json!(["gold", "gold", "gold"]));
    review(&["--clear"]);
    assert_eq!(found(&folder, "diagnosis"), json!(["wording", "wording", "model-or-wording"]));
    assert_eq!(found(&folder, "verdict"), json!(["wrong", "wrong", "wrong"]));
}

#[test]
fn the_latest_review_is_in_force_and_reviewers_who_differ_are_a_disagreement() {
    let folder = Folder::of(judged("w", json!({})));
    folder.review("zoe", "case:0", &["--verdict", "right"]);
    folder.review("ana", "case:0", &["--verdict", "wrong"]);
    assert_eq!(found(&folder, "verdict"), json!(["wrong"]));
    assert_says(&folder.out(&["report", "run.jsonl"]), "reviewers-differ 1");
}

#[test]
fn a_note_or_a_deferral_leaves_an_answer_unreviewed() {
    let folder = Folder::of(judged("w", json!({})));
    folder.review("ana", "case:0", &["--note", "-ask Lia", "--defer"]);
    assert_has(&folder.export()[0], json!({"reviews": [{"note": "-ask Lia"}], "finding": {"reviewed": false}}));
}

#[test]
fn a_review_of_nothing_is_refused_and_nothing_is_written() {
    let folder = Folder::of([json!({"case": "x", "question": "Why?", "error": "timed out"})]);
    for (args, remedy) in [
        (&["--answer", "0123456789abcdef", "--bad-gold"][..], "finding.id"),
        (&["--filter", "model:none", "--bad-gold"], "no answer matches"),
        (&["--filter", "", "--bad-gold"], "case:*"),
        (&["--filter", "case:x", "--verdict", "right"], "Run it again"),
        (&["--filter", "case:x", "--verdict", "maybe"], "right, partial"),
        (&["--filter", "case:x"], "--verdict"),
    ] {
        let ran = folder.lastro(&[&["review", "run.jsonl"], args].concat());
        assert_eq!(ran.code, 2, "{args:?}");
        assert_says(&ran.err, remedy);
    }
    assert!(!folder.path("run.jsonl.reviews").exists());
}

#[test]
fn an_answer_in_two_files_is_reviewed_beside_both() {
    let folder = Folder::of(judged("w", json!({}))).and("other.jsonl", judged("w", json!({})));
    folder.out(&["review", "run.jsonl", "other.jsonl", "--filter", "case:0", "--verdict", "right"]);
    for file in ["run.jsonl", "other.jsonl"] {
        assert_eq!(folder.json(&["report", file])["right"], 1);
    }
}
