//! Each row of the table, with its near miss.

use serde_json::json;

use crate::run::{Run, right, row, wrong};

#[test]
fn a_failed_call_is_an_error_and_a_missing_verdict_is_unjudged() {
    let run = Run::of([
        right("a", json!({"answer": null, "error": "timeout"})),
        wrong("b", json!({"verdict": null})),
        wrong("c", json!({})),
    ]);
    assert_eq!(run.diagnoses(), ["error", "unjudged", "model-or-wording"]);
}

#[test]
fn a_bad_gold_takes_the_case_out_in_every_system_but_not_its_errors() {
    let run = Run::of([
        wrong("a", json!({"system": "one"})),
        right("a", json!({"system": "two"})),
        right("b", json!({"system": "two", "answer": null, "error": "timeout"})),
        right("a", json!({"case": "other"})),
    ]);
    assert_eq!(run.review(0, &["--bad-gold"]).diagnoses(), ["gold", "gold", "error", "ok"]);
    assert_eq!(run.review(0, &["--clear"]).diagnoses(), ["model-or-wording", "ok", "error", "ok"]);
}

#[test]
fn a_reviewers_pass_blames_the_judge_and_shows_that_the_block_sufficed() {
    let run = Run::of([wrong("a", json!({})), wrong("b", json!({}))]);
    assert_eq!(run.diagnoses(), ["wording", "wording"]);
    assert_eq!(run.review(0, &["--verdict", "right"]).diagnoses(), ["judge", "model"]);
}

#[test]
fn a_reviewers_pass_blames_no_judge_that_passed_it_or_never_saw_it() {
    let run = Run::of([right("a", json!({})), right("b", json!({"verdict": null}))]);
    assert_eq!(run.review(0, &["--verdict", "right"]).review(1, &["--verdict", "right"]).diagnoses(), ["ok", "ok"]);
}

#[test]
fn luck_takes_a_grade_of_no_that_is_not_an_estimate() {
    let run = Run::of([
        right("a", json!({"case": "graded", "has_answer": "no"})),
        right("a", json!({"case": "partly", "has_answer": "partial"})),
        right("a", json!({"case": "estimated", "has_answer": null, "context": ""})),
        right("a", json!({"case": "declined", "has_answer": "no", "answerable": false})),
    ]);
    assert_eq!(run.diagnoses(), ["lucky", "ok", "ok", "ok"]);
    assert_eq!(run.review(2, &["--has-answer", "no"]).diagnoses()[2], "lucky");
}

#[test]
fn the_judge_is_suspect_when_the_gold_is_stated_and_the_rest_is_backed() {
    let diagnosis = |answer| Run::of([row("a", answer, "wrong", json!({}))]).diagnoses().remove(0);
    assert_eq!(diagnosis("It is due on 13 October, and was paid on 5 October, says Dana."), "judge-suspect");
    for answer in [
        "It is due on 13 October, and was paid on 2 October.",
        "It is due on 13 October, says Morgan.",
        "It is not due on October 13.",
        "October 13 or October 9.",
        "I don't know. The block mentions October 13.",
    ] {
        assert_eq!(diagnosis(answer), "model-or-wording", "{answer}");
    }
}

#[test]
fn true_names_are_no_fault_but_a_missing_item_is() {
    let context = "Wants a flat in the Boise area: Eagle, Kuna or Meridian\nPets: a dog, a cat and a parrot";
    let town = json!({"question": "What city do I want?", "gold": "The Boise, Idaho area.", "context": context});
    let pets = json!({"case": "pets", "question": "What pets?", "gold": "dog, cat, parrot", "context": context});
    let run = Run::of([
        row("a", "The Boise area, specifically Eagle, Kuna, and Meridian.", "wrong", town),
        row("a", "A dog and a cat.", "wrong", pets),
    ]);
    assert_eq!(run.diagnoses(), ["judge-suspect", "model-or-wording"]);
}

#[test]
fn a_verdict_ends_the_suspicion_and_a_note_does_not() {
    let run = Run::of([right("a", json!({"verdict": "partial"})), wrong("b", json!({}))]);
    assert_eq!(run.review(0, &["--note", "hm"]).diagnoses(), ["judge-suspect", "model-or-wording"]);
    assert_eq!(run.review(0, &["--verdict", "wrong"]).diagnoses(), ["wording", "wording"]);
}

#[test]
fn a_block_that_lacked_it_blames_the_memory_unless_it_was_still_ingesting() {
    let run = Run::of([
        wrong("a", json!({"case": "1", "has_answer": "no"})),
        wrong("a", json!({"case": "2", "has_answer": "partial", "settled": true})),
        wrong("a", json!({"case": "3", "has_answer": "partial", "settled": false})),
        wrong("a", json!({"case": "4", "has_answer": "yes", "settled": false})),
    ]);
    assert_eq!(run.diagnoses(), ["memory", "memory", "unsettled", "model-or-wording"]);
}

#[test]
fn an_estimate_says_that_it_is_one_and_yields_to_any_grade() {
    let run = Run::of([wrong("a", json!({"has_answer": null, "context": "The office is closed on Fridays"}))]);
    let finding = &run.findings()[0];
    assert_eq!([&finding["diagnosis"], &finding["has_answer_from"]], ["memory", "estimate"]);
    assert!(finding["why"].as_str().unwrap().starts_with("By estimate"), "{finding}");
    let finding = &run.review(0, &["--has-answer", "yes"]).findings()[0];
    assert_eq!([&finding["diagnosis"], &finding["has_answer_from"]], ["model-or-wording", "reviewer"]);
}

#[test]
fn a_right_answer_sets_aside_an_estimate_of_no_but_not_a_grade() {
    let pair = |more: serde_json::Value| Run::of([wrong("a", more.clone()), right("b", more)]).diagnoses();
    assert_eq!(pair(json!({"has_answer": null, "context": "The office is closed"})), ["unknown", "ok"]);
    assert_eq!(pair(json!({"has_answer": "no"})), ["memory", "lucky"]);
    assert_eq!(pair(json!({"has_answer": null})), ["model", "ok"]);
}

#[test]
fn a_block_not_stored_is_unknown_and_an_empty_one_is_the_memorys_fault() {
    let run = Run::of([
        wrong("a", json!({"case": "1", "has_answer": null, "context": null})),
        wrong("a", json!({"case": "2", "has_answer": null, "context": ""})),
        wrong("a", json!({"case": "3", "has_answer": null, "question": "Was it paid?", "gold": "yes"})),
    ]);
    assert_eq!(run.diagnoses(), ["unknown", "memory", "unknown"]);
}

#[test]
fn wording_takes_two_models_and_not_two_repetitions() {
    let run = Run::of([wrong("a", json!({"repetition": 1})), wrong("a", json!({"repetition": 2}))]);
    assert_eq!(run.diagnoses(), ["model-or-wording", "model-or-wording"]);
}

#[test]
fn a_reviewer_can_set_the_cause() {
    assert_eq!(Run::of([wrong("a", json!({}))]).review(0, &["--cause", "wording"]).diagnoses(), ["wording"]);
}

#[test]
fn a_kind_of_question_stands_out_by_its_judged_questions_alone() {
    let is_named = |verdict: Option<&str>| {
        let tagged = |case: usize, verdict| json!({"case": case.to_string(), "tags": ["fees"], "verdict": verdict});
        let one_question = ["a", "b", "c"].map(|model| wrong(model, tagged(0, Some("wrong"))));
        let others = (1..9).map(|case| wrong("a", tagged(case, verdict)));
        let rest = (9..19).map(|case| right("a", json!({"case": case.to_string()})));
        let report = Run::of(one_question.into_iter().chain(others).chain(rest)).report();
        report["groups"].as_array().unwrap().iter().any(|group| group["kind"] == "tag")
    };
    assert_eq!([Some("wrong"), None].map(is_named), [true, false]);
}

#[test]
fn a_block_known_only_by_a_file_name_was_not_stored_and_no_other_answer_is_made_up() {
    let named = |n: usize| json!({"case": n.to_string(), "has_answer": "no", "retrieved_contexts": format!("docs/fee-{n}.pdf")});
    let rows = (0..6).map(|n| {
        let mut row = wrong("a", named(n));
        row.as_object_mut().unwrap().remove("context");
        row
    });
    let finding = &Run::of(rows).findings()[0];
    assert_eq!([&finding["diagnosis"], &finding["why"]], ["unknown", "The block was not stored."]);
}
