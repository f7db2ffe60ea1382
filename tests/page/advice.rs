//! What to fix first.

use serde_json::{Value, json};

use crate::{RunFile, all, assert_reads, row};

fn page(kinds: &[(usize, Value)], flags: &[&str]) -> String {
    let mut rows = Vec::from_iter(kinds.iter().flat_map(|(count, changes)| vec![row(changes.clone()); *count]));
    rows.iter_mut().enumerate().for_each(|(n, row)| row["case"] = n.to_string().into());
    RunFile::of(rows).page(flags)
}

#[test]
fn failures_lead_the_judge_keeps_a_place_and_the_rest_are_named() {
    let kinds = [
        (9, json!({"verdict": null})),
        (5, json!({})),
        (4, json!({"context": null, "has_answer": null})),
        (3, json!({"has_answer": "no", "gold": "912"})),
        (2, json!({"has_answer": "no", "gold": "913", "settled": false})),
        (1, json!({"answer": "It is 480."})),
    ];
    let page = page(&kinds, &[]);
    assert_eq!(
        all("<li><h3>(.*?)</h3>", &page),
        [
            "Try a second model",
            "Find out what the memory delivered",
            "Get the memory to deliver the facts",
            "Have a person check the judge"
        ]
    );
    assert_reads(&page, &["Also: let the memory catch up (2 answers); judge the remaining answers (9 answers)."]);
}

#[test]
fn a_block_that_was_stored_needs_only_reading() {
    let page = page(&[(2, json!({"has_answer": null, "gold": null}))], &[]);
    assert_reads(&page, &["2 of 2 failures. The text was kept."]);
    assert!(!page.contains("Keep that text"));
}

#[test]
fn one_failure_is_spoken_of_in_the_singular() {
    let kinds = [(1, json!({"answer": "It is 480."}))];
    assert_reads(&page(&kinds, &[]), &["The only failure. This answer looks right, but counts as failed"]);
    assert_reads(&page(&kinds, &["--lang", "pt-BR"]), &["A única falha. Essa resposta parece certa, mas conta"]);
}
