//! A page stays small enough to send, and says what it left out.

use serde_json::json;

use crate::{RunFile, assert_reads, listed, row};

#[test]
fn a_large_run_lists_some_cases_of_every_cause_and_counts_them_all() {
    let common = (0..1200).map(|n| row(json!({"case": n.to_string()})));
    let page = RunFile::of(common.chain([row(json!({"case": "rare", "has_answer": "no"}))])).page(&[]);
    assert_reads(&page, &["the page shows 500 of its 1,201 cases", "0 of 1,201 answers were right."]);
    assert_eq!(listed(&page).len(), 500);
    assert!(listed(&page)[499].contains(r#"data-causes="memory""#));
}

#[test]
fn huge_blocks_keep_the_lines_that_matter() {
    let block =
        "....................................................................\n".repeat(12_000) + "The deposit is 75";
    let page = RunFile::of(
        (0..5).map(|n| row(json!({"case": n.to_string(), "context": block, "answer": "A deposit of 75."}))),
    )
    .page(&[]);
    assert!(page.len() < 200_000, "{}", page.len());
    assert_reads(listed(&page)[4], &["lines 1 to 12,000: left out to keep the page small", "The deposit is 75"]);
}

#[test]
fn a_runaway_answer_is_cut_short() {
    let page = RunFile::of([row(json!({"answer": "é".repeat(5000)}))]).page(&[]);
    assert_reads(listed(&page)[0], &["é [cut short: 2,000 more characters]"]);
}

#[test]
fn among_many_answers_the_one_failure_is_kept() {
    let passes = (0..30).map(|n| row(json!({"repetition": n + 1, "answer": "480", "verdict": "right"})));
    let page = RunFile::of(passes.chain([row(json!({"repetition": 31}))])).page(&[]);
    assert_reads(listed(&page)[0], &["try 31", "It is 75.", "19 more answers from this text are left out"]);
}
