//! Rows anywhere within one JSON document.

use serde_json::{Value, json};

use crate::folder::{assert_has, assert_says};
use crate::{holding, refusal, rows, rows_of};

fn asked(question: &str, answer: &str, correct: bool) -> Value {
    json!({"question": question, "ground_truth": "Ana", "prediction": answer, "correct": correct})
}

#[test]
fn rows_are_found_however_they_are_nested() {
    let (first, second) = (asked("Who?", "Ana", true), asked("And who else?", "Bia", false));
    let documents = [
        json!([first, second]),
        json!({"prompt": "Answer in a word or two.", "summary": {"correct": 1}, "results": [first, second]}),
        json!({"details": {"user_1": [first], "user_2": [second]}}),
        json!({"items": [{"metrics": {"detailed": [first]}}, {"metrics": {"detailed": [second]}}]}),
        json!({"questions": {"a": first, "b": second}}),
        json!({"failures": [second], "results": [first, second]}),
        json!({"correctness": [first, second], "faithfulness": [first, asked("And who else?", "Bia", true)]}),
        json!({"right": [first], "wrong": [second]}),
        json!({"data": [{"question": "Who?"}, {"question": "Why?"}, {"question": "How?"}], "run": {"rows": [first, second]}}),
        json!({"columns": ["question", "prediction", "correct"], "data": [["Who?", "Ana", 1], ["And?", "Bia", 0]]}),
        json!({"question": {"0": "Who?", "1": "And?"}, "prediction": {"0": "Ana", "1": "Bia"}, "correct": {"0": 1, "1": 0}}),
    ];
    let wanted =
        json!([{"answer": "Ana", "finding": {"verdict": "right"}}, {"answer": "Bia", "finding": {"verdict": "wrong"}}]);
    for document in documents {
        assert_has(&rows_of("run.json", document.to_string()), wanted.clone());
        assert_has(&rows_of("run.json", format!("{document:#}")), wanted.clone());
    }
    assert_has(&rows_of("run.json", format!("{first:#}\n{second:#}")), wanted.clone());
    assert_has(&rows_of("run.json", format!("{first}\n{second}")), wanted.clone());
    assert_has(&rows_of("run.jsonl", format!("{}\n{}", json!({"qa": [first]}), json!({"qa": [second]}))), wanted);
}

#[test]
fn what_stands_beside_a_wrapped_row_belongs_to_it() {
    let item = |tag, question| json!({"question_type": tag, "executed": asked(question, "Ana", true)});
    let document = json!({"config": {"provider": "openai", "reader": "small"}, "results": [item("people", "Who?"), item("more", "And?")]});
    let wanted = json!([{"question": "Who?", "tags": ["people"], "model": "small"}, {"tags": ["more"]}]);
    let rows = rows_of("run.json", document.to_string());
    assert_has(&rows, wanted);
    assert_eq!(rows[0].get("system"), None);
}

#[test]
fn the_header_names_the_model_the_system_and_the_judge() {
    let config = json!({"embedding_model": "tiny", "judge_model": "big", "response_model": "small"});
    let document = json!({"system": "acme", "results": [asked("Who?", "Ana", true)], "config": config});
    let wanted = json!([{"model": "small", "system": "acme", "verdicts": [{"judge": "big"}]}]);
    assert_has(&rows_of("run.json", document.to_string()), wanted.clone());
    let lines = format!("{}\n{}", json!({"type": "meta", "system": "acme", "config": config}), document["results"][0]);
    assert_has(&rows_of("run.jsonl", lines), wanted);
    let folder = holding("run.json", document.to_string());
    assert_has(&rows(&folder, &["run.json", "--map", "model=config.embedding_model"]), json!([{"model": "tiny"}]));
}

#[test]
fn lists_of_the_same_questions_are_named_by_their_keys() {
    let document = json!({"acme": [asked("Who?", "Ana", true)], "no-memory": [asked("Who?", "Bia", false)]});
    assert_has(&rows_of("run.json", document.to_string()), json!([{"system": "acme"}, {"system": "no-memory"}]));
    let folder = holding("run.json", document.to_string());
    assert_has(&rows(&folder, &["run.json", "--map", "rows=no-memory"]), json!([{"answer": "Bia"}]));
}

#[test]
fn what_python_writes_is_read() {
    let text =
        r#"[{"question": "Who is NaN?", "answer": "Ana \ud83d", "gold": 1.50, "score": NaN, "cost": -Infinity}]"#;
    let wanted = json!([{"question": "Who is NaN?", "answer": "Ana \u{fffd}", "gold": "1.50", "verdicts": []}]);
    assert_has(&rows_of("run.json", text), wanted.clone());
    assert_has(&rows_of("run.jsonl", text.trim_matches(['[', ']'])), wanted);
}

#[test]
fn a_broken_document_is_refused_with_its_line() {
    assert_says(&refusal("run.json", "[\n{\"question\": \"Who?\",\n\"answer\" \"Ana\"}\n]"), "line 3: not valid JSON");
    assert_says(&refusal("run.json", "[\n{\"question\": \"Who?\",\n\"answer\": \"A"), "cut short");
    assert_says(&refusal("run.json", r#"{"accuracy": 0.5}"#), "Fields found: accuracy");
}
