//! No label repeats a gold or a verdict that is in doubt.

use serde_json::{Value, json};

use crate::{RunFile, all, assert_reads, row};

fn page(changes: Value) -> String {
    RunFile::of([row(changes)]).page(&[])
}

/// In the example, and in the list of cases.
fn badges(page: &str) -> Vec<&str> {
    all(r#"<span class="badge">(.*?)</span>"#, page)
}

#[test]
fn a_stale_gold_is_not_the_right_answer_and_fails_nothing() {
    let page = page(json!({"reviews": [{"reviewer": "ana", "bad_gold": "stale", "correct_gold": "75"}]}));
    assert_reads(&page, &["Answer key out of date 480 It should be: 75"]);
    assert_eq!(badges(&page), ["Not counted"; 2]);
    for claim in ["The right answer", "Had the answer", "wrong line", r#"" class="holds""#] {
        assert!(!page.contains(claim), "{claim}");
    }
}

#[test]
fn a_verdict_in_doubt_or_overruled_is_not_repeated() {
    assert_eq!(badges(&page(json!({"answer": "It is 480."}))), ["Seems right"; 2]);
    assert_eq!(badges(&page(json!({"reviews": [{"reviewer": "ana", "verdict": "right"}]}))), ["Right, on review"; 2]);
}
