use serde_json::json;

use crate::folder::{Folder, assert_has, assert_says, judged, row};

#[test]
fn each_answer_is_counted_once_and_unjudged_is_not_wrong() {
    let mut rows = judged("rrrpww-", json!({}));
    rows.push(json!({"question": "Who?", "error": "timeout"}));
    let folder = Folder::of(rows);
    assert_has(
        &folder.report(),
        json!({
            "answers": 8, "right": 3, "partial": 1, "wrong": 2, "unjudged": 1, "errors": 1,
            "blocks": 8, "had_answer": 7, "blocks_not_stored": 1, "unbacked_values": 0,
            "diagnoses": {"ok": 3, "model-or-wording": 3, "unjudged": 1, "error": 1, "memory": 0},
            "scores": {"right": {"k": 3, "n": 6, "rate": 0.5}, "had_answer": {"k": 7, "n": 7}},
            "grid": {"yes": {"right": 3, "failed": 3}},
        }),
    );
    let text = folder.out(&["report", "run.jsonl"]);
    assert_says(&text, "Left out: 1 answer with no verdict, 1 call that failed, 1 block with no grade.");
    assert_says(&text, "Earning no point: 1 answer partly right.");
}

#[test]
fn a_block_counts_once_and_repeating_every_answer_does_not_narrow_the_interval() {
    let letters = "r".repeat(68) + &"w".repeat(28);
    let once = Folder::of(judged(&letters, json!({})));
    let thrice = Folder::of((1..=3).flat_map(|n| judged(&letters, json!({"repetition": n}))));
    assert_has(&thrice.report(), json!({"answers": 288, "blocks": 96, "had_answer": 96}));
    for folder in [once, thrice] {
        assert_says(&folder.out(&["report", "run.jsonl"]), "61.1–79.0%");
    }
}

#[test]
fn reviews_move_the_score_and_leave_the_judges_figure_alone() {
    let folder = Folder::of(judged("rrwww", json!({})));
    folder.review("ana", "case:2", &["--verdict", "right", "--tag", "extra-detail"]);
    folder.review("ana", "case:3", &["--bad-gold"]);
    folder.review("ana", "case:4", &["--has-answer", "no"]);
    assert_has(
        &folder.report(),
        json!({
            "answers": 5, "right": 3, "wrong": 1, "bad_golds": 1, "reviewer_tags": {"extra-detail": 1},
            "diagnoses": {"judge": 1, "gold": 1, "memory": 1},
            "scores": {
                "right": {"k": 3, "n": 4}, "right_as_judged": {"k": 2, "n": 5},
                "had_answer": {"k": 3, "n": 4}, "had_answer_as_judged": {"k": 5, "n": 5},
            },
        }),
    );
    let text = folder.out(&["report", "run.jsonl"]);
    assert_says(&text, "answered right, as reviewed 3/4 75.0%");
    assert_says(&text, "answered right, as judged 2/5 40.0%");
}

#[test]
fn an_estimate_counts_and_is_labelled() {
    let folder = Folder::of(judged("w", json!({"has_answer": null, "context": ""})));
    assert_has(
        &folder.report(),
        json!({"blocks_graded": 1, "blocks_estimated": 1, "had_answer": 0, "diagnoses_by_estimate": {"memory": 1}}),
    );
    let text = folder.out(&["report", "run.jsonl"]);
    for words in ["memory had it ≈0/1", "memory ≈1/1", "≈ rests on an estimate", "estimated from the text: 1 of 1"]
    {
        assert_says(&text, words);
    }
}

#[test]
fn unbacked_values_are_counted_over_the_answers_that_can_be_checked() {
    let invented = |case, model, context| {
        row(case, json!({"model": model, "context": context, "answer": "The door has 12 coats on 40 panels."}))
    };
    let rows = [
        invented(1, "small", json!("The door is green.")),
        invented(2, "small", json!(null)),
        invented(3, "large", json!("The door has 40 panels and 12 coats.")),
    ];
    assert_has(
        &Folder::of(rows).report(),
        json!({
            "unbacked_values": 2, "checkable_answers": 2, "unbacked_per_1000": 1000.0,
            "unbacked": [{"model": "small", "unbacked_per_1000": 2000.0}, {"model": "large", "unbacked_per_1000": 0.0}],
        }),
    );
}

#[test]
fn figures_split_by_model_and_tag_and_follow_the_filter() {
    let small = judged("rww", json!({"model": "small", "tags": ["a", "b", "a"]}));
    let folder = Folder::of([small, judged("rrw", json!({"model": "large", "tags": ["b"]}))].concat());
    assert_has(
        &folder.report(),
        json!({
            "by_model": [{"name": "small", "right": 1, "blocks": 3}, {"name": "large", "right": 2}],
            "by_tag": [{"name": "a", "answers": 3}, {"name": "b", "answers": 6}],
        }),
    );
    let filtered = folder.json(&["report", "run.jsonl", "--filter", "model:large"]);
    assert_has(&filtered, json!({"answers": 3, "right": 2, "filter": "model:large"}));
    assert_says(&folder.out(&["report", "run.jsonl", "--filter", "model:large"]), "from 6 answers by: model:large");
}

#[test]
fn stability_counts_the_questions_with_two_verdicts() {
    let folder =
        Folder::of([judged("rrww-", json!({"repetition": 1})), judged("rwwpr", json!({"repetition": 2}))].concat());
    assert_has(&folder.report(), json!({"stability": {"always_right": 1, "sometimes_right": 1, "never_right": 2}}));
}

#[test]
fn a_thin_run_says_what_it_cannot_show_and_a_full_one_has_no_warning() {
    let warnings = Folder::of(judged("rw", json!({"context": null}))).report()["warnings"].to_string();
    for words in ["One model", "One repetition", "Only 2 questions", "not stored: 2 of 2"] {
        assert_says(&warnings, words);
    }
    let runs = [("a", 1), ("a", 2), ("b", 1)];
    let mut rows = runs.map(|(model, n)| judged(&"rw".repeat(15), json!({"model": model, "repetition": n}))).concat();
    assert_eq!(Folder::of(rows.clone()).report()["warnings"], json!([]));
    rows.pop();
    assert_says(&Folder::of(rows).report()["warnings"].to_string(), "Not every model has every question");
}
