use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says, judged};

const COMPARE: [&str; 3] = ["compare", "run.jsonl", "after.jsonl"];

fn compare(before: Vec<Value>, after: Vec<Value>) -> Value {
    Folder::of(before).and("after.jsonl", after).json(&COMPARE)
}

fn by(field: &str, runs: &[(&str, &str)]) -> Vec<Value> {
    runs.iter().flat_map(|(name, letters)| judged(letters, json!({field: name}))).collect()
}

#[test]
fn only_questions_judged_on_both_sides_pair() {
    let mut after = judged("rrrww-rr", json!({"answer": "It is painted."}));
    after.reverse();
    let folder = Folder::of(judged("wprrwr-", json!({}))).and("after.jsonl", after);
    assert_has(
        &folder.json(&COMPARE),
        json!({
            "paired": 5, "fixed": 2, "broken": 1, "still_right": 1, "still_failed": 1, "p_value": 1.0, "warnings": [],
            "changes": [{"case": "3", "shift": "broken"}, {"case": "0"}, {"case": "1", "before": {"verdict": "partial"}}],
            "unpaired": {"only_before": [], "only_after": [{"case": "7"}], "unjudged": [{"case": "5"}, {"case": "6"}]},
            "before": {"right": 3}, "after": {"right": 5}, "change": {"had_answer": 0.0, "diagnoses": {"ok": 2}},
        }),
    );
    let text = folder.out(&COMPARE);
    for words in
        ["2 fixed and 1 broken", "could be noise (p = 1)", "pairs right 2/5 40.0% 3/5 60.0% +20.0", "only after 1"]
    {
        assert_says(&text, words);
    }
}

#[test]
fn a_judge_that_flips_on_the_same_answer_is_pointed_out() {
    let found = compare(judged("wwr", json!({})), judged("rrr", json!({})));
    assert_has(&found, json!({"fixed": 2, "broken": 0, "p_value": 0.5}));
    assert_says(&found["warnings"].to_string(), "In 2 pairs, the answer is the same on both sides");
}

#[test]
fn runs_of_different_systems_and_models_pair_by_question() {
    let found = compare(
        judged("wr", json!({"system": "v1", "model": "a"})),
        judged("rr", json!({"system": "v2", "model": "b", "context": "Green door."})),
    );
    assert_has(&found, json!({"paired": 2, "fixed": 1, "by_model": false, "by_system": false}));
}

#[test]
fn the_same_models_or_systems_pair_one_by_one_and_different_ones_are_pooled() {
    for field in ["model", "system"] {
        let before = by(field, &[("a", "wr"), ("b", "rr")]);
        let alike = compare(before.clone(), by(field, &[("b", "wr"), ("a", "rr")]));
        assert_has(&alike, json!({"paired": 4, "fixed": 1, "broken": 1, "changes": [{field: "b"}, {field: "a"}]}));
        let pooled = compare(before, by(field, &[("a", "rr"), ("c", "rw"), ("d", "wr")]));
        assert_has(&pooled, json!({"paired": 2, "fixed": 1, "broken": 0}));
        assert_says(&pooled["warnings"].to_string(), &format!("different {field}s"));
    }
}

#[test]
fn repetitions_go_by_majority_and_a_tie_fails() {
    let repeated = |runs: &[&str]| {
        runs.iter().enumerate().flat_map(|(n, letters)| judged(letters, json!({"repetition": n + 1}))).collect()
    };
    let found = compare(repeated(&["rrr", "wrw", "wwr"]), repeated(&["wrr", "rwr", "r-p", "r-w"]));
    let changes = json!([
        {"case": "1", "shift": "broken", "after": {"verdict": "wrong"}},
        {"case": "2", "shift": "broken"},
        {"case": "0", "shift": "fixed", "before": {"verdict": "wrong"}, "after": {"verdict": "right"}},
    ]);
    assert_has(&found["changes"], changes);
}

#[test]
fn a_side_without_cases_pairs_by_the_text_of_the_question() {
    let found = compare(judged("w", json!({})), judged("r", json!({"case": null})));
    assert_has(&found, json!({"paired": 1, "fixed": 1}));
}

#[test]
fn a_change_is_called_real_only_when_enough_questions_moved() {
    let many = compare(judged(&"w".repeat(8), json!({})), judged(&"r".repeat(8), json!({})));
    assert_eq!(many["conclusion"], "8 fixed and 0 broken: the gain is unlikely to be noise (p = 0.008).");
    let models = |letters| by("model", &["a", "b", "c", "d"].map(|model| (model, letters)));
    let few = compare(models("rr"), models("ww"));
    assert_has(&few, json!({"broken": 8, "p_value": 0.0078125, "p_value_by_question": 0.5}));
    assert_says(few["conclusion"].as_str().unwrap(), "on so few questions that the loss could be noise");
}

#[test]
fn reviews_count_and_a_bad_gold_does_not_pair() {
    let folder =
        Folder::of(judged("ww", json!({}))).and("after.jsonl", judged("wr", json!({"answer": "Some colour."})));
    folder.review("ana", "case:0", &["--verdict", "right"]);
    folder.review("ana", "case:1", &["--bad-gold"]);
    let found = folder.json(&COMPARE);
    assert_has(&found, json!({"paired": 1, "broken": 1}));
    assert_says(&found["warnings"].to_string(), "overrides the judge on one side only");
}

#[test]
fn with_nothing_in_common_nothing_is_concluded() {
    let found = compare(judged("r", json!({"case": "a"})), judged("w", json!({"case": "b"})));
    assert_has(&found, json!({"paired": 0, "p_value": 1.0}));
    assert_says(found["conclusion"].as_str().unwrap(), "nothing to compare");
}

#[test]
fn a_verdict_that_moved_alone_blames_no_model() {
    let text = Folder::of(judged("r", json!({}))).and("after.jsonl", judged("w", json!({}))).out(&COMPARE);
    assert_says(&text, "0 ok wrong judge: other verdict");
}
