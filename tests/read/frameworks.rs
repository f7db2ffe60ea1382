//! Formats with a structure of their own.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says, lines};
use crate::{holding, rows, rows_of};

fn log(name: &str) -> String {
    format!("{}/tests/read/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn exported(name: &str) -> Vec<Value> {
    serde_json::from_value(rows(&Folder::of([]), &[&log(name)])).unwrap()
}

#[test]
fn each_log_gives_its_frameworks_totals() {
    for (name, [right, wrong, unjudged, errors], blocks) in [
        ("inspect-zstd.eval", [7, 8, 0, 1], 8),
        ("inspect.json.gz", [7, 8, 0, 1], 8),
        ("inspect-deflate.eval", [13, 3, 0, 0], 8),
        ("inspect-edited.eval", [12, 4, 0, 0], 8),
        ("inspect-running.eval", [5, 1, 0, 0], 6),
        ("promptfoo.csv", [14, 17, 0, 1], 8),
        ("promptfoo-old.jsonl.gz", [14, 17, 0, 1], 8),
        ("promptfoo-rated.json.gz", [15, 16, 0, 1], 8),
        ("aurora-small.csv", [4, 3, 1, 0], 8),
        ("aurora-small.jsonl", [4, 3, 1, 0], 8),
        ("deepeval.json", [4, 3, 1, 0], 8),
    ] {
        let totals = json!({"right": right, "wrong": wrong, "unjudged": unjudged, "errors": errors, "blocks": blocks});
        assert_has(&Folder::of([]).json(&["report", &log(name), "--strict"]), totals);
    }
}

#[test]
fn each_framework_gives_the_same_first_answer() {
    for name in ["inspect-zstd.eval", "promptfoo-old.jsonl.gz", "aurora-small.csv", "deepeval.json"] {
        let row = &exported(name)[0];
        let wanted = json!({"question": "Which plan is Marnie on now?", "gold": "Harbor Plus", "answer": "She is on the Basic plan."});
        assert_has(row, wanted);
        assert_says(row["model"].as_str().unwrap(), "aurora-small");
        assert_says(&row["context"].to_string(), "[2026-03-03] Marnie upgraded to the Harbor Plus plan");
    }
}

/// Stored reviews name these ids: a reader that changes one orphans them.
#[test]
fn each_format_keeps_the_ids_of_its_answers() {
    for (name, id) in [
        ("aurora-small.csv", "ff2f735b93cd6455"),
        ("aurora-small.jsonl", "ff2f735b93cd6455"),
        ("deepeval.json", "ff2f735b93cd6455"),
        ("inspect-zstd.eval", "6de7eb55f42dbef7"),
        ("inspect.json.gz", "6de7eb55f42dbef7"),
        ("inspect-running.eval", "20f7d38754b1f8a0"),
        ("promptfoo.csv", "95fc181515a259fe"),
        ("promptfoo-old.jsonl.gz", "95fc181515a259fe"),
        ("promptfoo-rated.json.gz", "95fc181515a259fe"),
    ] {
        assert_eq!(exported(name)[0]["finding"]["id"], id, "{name}");
    }
}

#[test]
fn a_persons_edit_is_a_review_over_the_judges_verdict() {
    for (name, judged, verdict) in
        [("inspect-edited.eval", "right", "wrong"), ("promptfoo-rated.json.gz", "wrong", "right")]
    {
        let reviewed: Value = exported(name).into_iter().filter(|row| row["reviews"] != json!([])).collect();
        assert_has(&reviewed, json!([{"finding": {"judged": judged, "verdict": verdict}}]));
    }
}

#[test]
fn logs_of_two_models_share_their_blocks_and_two_copies_of_one_log_their_votes() {
    let [small, copy, large] = ["inspect-zstd.eval", "inspect.json.gz", "inspect-deflate.eval"].map(log);
    assert_has(&Folder::of([]).json(&["report", &small, &large]), json!({"answers": 32, "blocks": 8}));
    let both = rows(&Folder::of([]), &[&small, &copy]);
    assert_has(&both[0]["verdicts"], json!([{"judge": "model_graded_fact"}, {"judge": "includes"}]));
}

#[test]
fn repeats_are_numbered_where_promptfoo_does_not() {
    let numbers: Vec<_> = exported("promptfoo.csv").iter().take(4).map(|row| row["repetition"].clone()).collect();
    assert_eq!(numbers, [1, 1, 2, 2]);
}

#[test]
fn an_inspect_sample_can_be_a_conversation_with_tools() {
    let said = |role, content: Value| json!({"role": role, "content": content});
    let thought = json!([{"type": "reasoning", "reasoning": "See the notes."}, {"type": "text", "text": "In May."}]);
    let sample = json!({
        "id": 1, "epoch": 1, "target": ["May", "5"], "attachments": {"a1": "Rent: 5 May"},
        "input": [said("user", json!("Hello")), said("assistant", json!("Hi")), said("user", json!("When?"))],
        "messages": [said("system", json!("Be brief.")), said("tool", json!("attachment://a1"))],
        "output": {"choices": [{"message": said("assistant", thought)}]},
        "scores": {"f1": {"value": 1}, "model_graded_qa": {"value": "P"}},
    });
    let wanted = json!([{
        "question": "When?", "gold": ["May", "5"], "answer": "In May.", "reasoning": "See the notes.",
        "context": ["Be brief.", "Rent: 5 May"], "history": [{"content": "Hello"}, {"content": "Hi"}],
        "finding": {"verdict": "partial"},
    }]);
    assert_has(&rows_of("log.json", json!({"samples": [sample]}).to_string()), wanted);
}

#[test]
fn a_promptfoo_gold_is_an_assertions_rendered_value() {
    let result = json!({
        "provider": {"id": "small"}, "success": true, "vars": {"ask": "When?", "notes_context": "5 May", "reference_id": "May"},
        "response": {"output": "In May."}, "testCase": {"assert": [{"type": "icontains", "value": "{{ reference_id }}"}]},
        "prompt": {"raw": "Tell me: when?"}, "gradingResult": {"pass": true},
    });
    let wanted = json!([{"question": "Tell me: when?", "gold": "May", "context": "5 May", "model": "small"}]);
    assert_has(&rows_of("results.jsonl", result.to_string()), wanted);
}

#[test]
fn niadras_results_are_joined_to_their_data_set() {
    let result = |case, purpose, tokens| {
        json!({
            "repetition": 1, "system": "acme", "case_id": case, "purpose": purpose, "tokens": tokens, "context": null,
            "context_has_answer": false, "answer": "No idea.", "deterministic": true, "judge": false,
        })
    };
    let results = lines([result("a", "answer", 0), result("a", "tokens", 9), result("b", "answer", 9)]);
    let folder = holding("alone.jsonl", &results);
    assert_says(&folder.lastro(&["report", "alone.jsonl"]).err, "dataset/v2/cases.jsonl");
    let case =
        |id| json!({"id": id, "probe": {"question": format!("When is {id}?")}, "expect": {"reference_answer": "May"}});
    folder.write("dataset/cases.jsonl", &lines([case("a"), case("b")]));
    folder.write("results/day/cases-rep1.jsonl", &results);
    let summary = json!({"config": {"agent_model": "small"}, "dataset": {"version": "v1", "excluded": [["b"]]}});
    folder.write("results/day/summary.json", &summary.to_string());
    let wanted = json!([
        {"question": "When is a?", "gold": "May", "model": "small", "context": "", "finding": {"verdict": "wrong"}},
        {"question": "When is b?", "context": null, "tags": ["excluded"]},
    ]);
    assert_has(&rows(&folder, &["results/day/cases-rep1.jsonl"]), wanted);
}
