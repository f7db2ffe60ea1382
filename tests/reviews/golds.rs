//! A corrected gold takes the place of the file's.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, lines, row};

fn office(gold: &str) -> Vec<Value> {
    let answer = |model, answer, verdict| {
        json!({
            "case": "office", "question": "Where is the office?", "gold": gold, "has_answer": "no",
            "context": "The office moved to Porto.", "model": model, "answer": answer, "verdict": verdict,
        })
    };
    vec![
        answer("small", "In Porto.", "wrong"),
        answer("large", "In Lisbon.", "right"),
        row("door", json!({"verdict": "right"})),
    ]
}

fn corrected() -> Folder {
    let folder = Folder::of(office("Lisbon"));
    folder.review("ana", "model:large", &["--verdict", "right"]);
    folder.review("ana", "model:small", &["--stale-gold", "--correct-gold", "Porto", "--note", "=moved in May"]);
    folder
}

#[test]
fn an_answer_counts_again_once_it_is_reviewed_against_the_correction() {
    let folder = corrected();
    assert_has(&folder.report(), json!({"right": 1, "bad_golds": 2, "blocks_graded": 1}));
    folder.review("rui", "model:small", &["--verdict", "right"]);
    let as_judged = json!({"right_as_judged": {"k": 2, "n": 3}});
    assert_has(&folder.report(), json!({"right": 2, "bad_golds": 1, "had_answer": 2, "scores": as_judged}));
    // Neither the judge nor the block's grade is held to what was said of the old gold.
    let small = json!({"gold": "Lisbon", "finding": {"diagnosis": "ok", "has_answer_from": "estimate", "correct_gold": "Porto"}});
    assert_has(&folder.export()[0], small.clone());
    assert_has(&Folder::of(folder.export()).export()[0], small);

    folder.review("ana", "model:small", &["--clear-gold"]);
    assert_has(&folder.export()[0]["finding"], json!({"verdict": "wrong", "outdated_reviews": 1}));
}

#[test]
fn one_review_can_correct_the_gold_and_judge_against_it() {
    let folder = Folder::of(office("Lisbon"));
    folder.review("ana", "model:large", &["--correct-gold", "Porto", "--verdict", "wrong"]);
    assert_has(&folder.report(), json!({"wrong": 1, "bad_golds": 1}));
}

#[test]
fn once_the_harness_has_the_correction_the_verdicts_against_it_hold_and_the_mark_is_spent() {
    let folder = corrected();
    folder.review("rui", "model:small", &["--verdict", "right"]);
    folder.write("run.jsonl", &lines(office("Porto")));
    let rows = folder.export();
    assert_has(&rows[0]["finding"], json!({"verdict": "right", "correct_gold": null, "outdated_reviews": 0}));
    assert_has(&rows[1]["finding"], json!({"reviewed": false, "outdated_reviews": 1}));
}

#[test]
fn golds_writes_each_selected_question_once_with_the_gold_in_force() {
    let folder = corrected();
    let golds = |args: &[&str]| folder.out(&[&["golds", "run.jsonl"], args].concat());
    let rows =
        |args: &[&str]| golds(args).lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect::<Value>();
    let office = json!({
        "case": "office", "question": "Where is the office?", "gold": "Porto", "old_gold": "Lisbon",
        "fault": "stale", "reviewer": "ana", "note": "=moved in May",
    });
    assert_has(&rows(&[]), json!([office, {"case": "door", "gold": "green", "old_gold": null, "reviewer": null}]));
    assert_has(&rows(&["--filter", "diagnosis:gold"]), json!([office]));
    let table = "case,question,gold,old_gold,fault,reviewer,note,at,answerable\noffice,Where is the office?,Porto,Lisbon,stale,ana,'=moved in May,";
    assert!(golds(&["--format", "csv"]).starts_with(table));

    // A gold that is known to be wrong must not go back to a harness as if it were good.
    folder.review("rui", "case:door", &["--bad-gold"]);
    assert_has(&rows(&[])[1], json!({"gold": null, "old_gold": "green", "fault": "wrong"}));
}

#[test]
fn a_colleague_who_only_agrees_that_the_gold_is_bad_leaves_its_correction_in_force() {
    let folder = corrected();
    folder.review("rui", "model:large", &["--bad-gold"]);
    assert_eq!(folder.export()[0]["finding"]["correct_gold"], "Porto");
}

#[test]
fn that_colleagues_verdict_counts_and_a_correction_that_its_author_took_back_stays_gone() {
    let folder = corrected();
    folder.review("rui", "model:small", &["--bad-gold", "--verdict", "right"]);
    assert_eq!(folder.export()[0]["finding"]["diagnosis"], "ok");
    folder.review("ana", "model:small", &["--bad-gold"]);
    folder.review("rui", "model:small", &["--bad-gold"]);
    assert_eq!(folder.export()[0]["finding"]["correct_gold"], Value::Null);
}

#[test]
fn a_pass_or_a_cause_from_before_the_correction_blames_no_one() {
    let mut rows = office("Lisbon");
    rows[0]["answer"] = json!("In Faro.");
    rows[1]["verdict"] = json!("wrong");
    rows.push(row("office", rows[0].clone()));
    (rows[3]["repetition"], rows[3]["verdict"]) = (json!(2), json!("right"));
    let folder = Folder::of(rows);
    folder.review("ana", "model:small repetition:1", &["--cause", "memory"]);
    folder.review("ana", "model:small repetition:1", &["--correct-gold", "Porto", "--verdict", "wrong"]);
    assert_has(&folder.export()[0]["finding"], json!({"diagnosis": "model-or-wording", "flags": []}));
}

/// The office, with a verdict from a second judge that was given the correction.
fn judged_again() -> Folder {
    let mut row = office("Lisbon").remove(1);
    row.as_object_mut().unwrap().remove("verdict");
    row["verdicts"] =
        json!([{"judge": "new", "verdict": "wrong", "against": "Porto"}, {"judge": "old", "verdict": "right"}]);
    Folder::of([row])
}

#[test]
fn an_answer_that_was_judged_against_the_correction_can_be_deferred_and_given_a_cause() {
    let folder = judged_again();
    let count = |state: &str| folder.json(&["report", "run.jsonl", "--filter", state])["answers"].take();
    folder.review("ana", "case:office", &["--correct-gold", "Porto"]);
    assert_eq!(count("is:unreviewed"), 1);
    folder.review("ana", "case:office", &["--defer"]);
    assert_eq!(count("is:deferred"), 1);
    folder.review("ana", "case:office", &["--cause", "model"]);
    assert_eq!(count("is:reviewed"), 1);
}

#[test]
fn a_verdict_against_a_correction_that_is_not_in_force_differs_from_no_one() {
    let report = judged_again().report();
    assert_eq!(report["disagreements"]["open"], 0, "{}", report["disagreements"]);
}
