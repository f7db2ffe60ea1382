//! Runs that hold only ids and answers.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says};
use crate::{data, holding, rows, warned};

fn questions() -> Vec<Value> {
    vec![
        json!({"id": "q2", "question": "Where is the hearing?", "answer": "Hall A", "category": "place"}),
        json!({"id": "q1", "question": "When is the fee due?", "answer": "13 October", "category": "date"}),
    ]
}

fn joined() -> Value {
    json!([
        {"question": "When is the fee due?", "gold": "13 October", "answer": "On the 13th.", "tags": ["date"]},
        {"question": "Where is the hearing?", "gold": "Hall A", "answer": "Hall B."},
    ])
}

fn answers(key: impl Fn(usize) -> (&'static str, Value)) -> Folder {
    let row = |(n, answer)| json!({key(n).0: key(n).1, "prediction": answer});
    Folder::of(["On the 13th.", "Hall B."].into_iter().enumerate().map(row)).and("set.jsonl", questions())
}

#[test]
fn a_data_set_is_joined_by_id_or_by_question_with_the_flag_or_without() {
    let by_id = answers(|n| ("question_id", json!(format!("q{}", n + 1))));
    for args in [
        &["run.jsonl", "--dataset", "set.jsonl"][..],
        &["set.jsonl", "run.jsonl"],
        &["."],
        &[".", "--dataset", "set.jsonl"],
    ] {
        assert_has(&rows(&by_id, args), joined());
    }
    let by_question = answers(|n| ("query", joined()[n]["question"].take()));
    for args in [&["run.jsonl", "--dataset", "set.jsonl"][..], &["."]] {
        assert_has(&rows(&by_question, args), joined());
    }
    let files = [data("faults/join-answers.jsonl"), data("faults/join-qa.jsonl")];
    assert_has(&rows(&by_id, &[&files[0], &files[1]]), json!([{"question": "Fee?", "gold": "9", "answer": "7"}]));
}

#[test]
fn position_joins_only_equal_counts_and_with_a_doubt() {
    let folder = answers(|_| ("seconds", json!(2))).and("set.jsonl", questions().into_iter().rev());
    let (rows, warning) = warned(&folder, &["run.jsonl", "--dataset", "set.jsonl"]);
    assert_has(&rows, joined());
    assert_says(&warning, "joined to set.jsonl by position");
    folder.append("run.jsonl", "{\"prediction\": \"One more.\"}\n");
    let ran = folder.lastro(&["report", "run.jsonl", "--dataset", "set.jsonl"]);
    assert_eq!(ran.code, 2);
    assert_says(&ran.err, "no id or question joins it to set.jsonl");
}

#[test]
fn rows_with_no_partner_are_counted_and_kept() {
    let (rows, warning) =
        warned(&answers(|n| ("id", json!(["q1", "q9"][n]))), &["run.jsonl", "--dataset", "set.jsonl"]);
    assert_has(&rows, json!([joined()[0], {"question": "q9", "answer": "Hall B."}]));
    assert_says(&warning, "1 of its 2 rows find no partner in set.jsonl by id");
}

#[test]
fn without_its_data_set_a_run_opens_with_ids_for_questions() {
    let (rows, warning) = warned(&Folder::of([]), &[&data("faults/no-question.jsonl")]);
    assert_has(&rows[0], json!({"question": "a1", "gold": "9", "answer": "Nine", "finding": {"verdict": "right"}}));
    assert_says(&warning, "--dataset FILE");
}

#[test]
fn ids_that_meet_by_chance_do_not_outvote_the_questions() {
    let run = [json!({"id": "q2", "question": "When is the fee due?", "prediction": "On the 13th."})];
    let folder = Folder::of(run).and("set.jsonl", questions());
    assert_eq!(rows(&folder, &["run.jsonl", "--dataset", "set.jsonl"])[0]["gold"], "13 October");
}

#[test]
fn another_run_of_the_same_questions_is_not_taken_for_their_golds() {
    let other = [json!({"question": "When is the fee due?", "answer": "In May."})];
    for own in [
        json!({"answer": "On the 13th.", "verdict": "right"}),
        json!({"response": "On the 13th.", "gold": "13 October"}),
    ] {
        let mut row = json!({"question": "When is the fee due?"});
        row.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        let folder = Folder::of([row]).and("small.jsonl", other.clone());
        assert_has(&crate::pooled_rows(&folder, &["."]), json!([{"answer": "On the 13th."}, {"answer": "In May."}]));
    }
}

#[test]
fn verdicts_are_joined_for_each_model_and_blocks_from_a_corpus() {
    let answer =
        |model| json!({"id": "q1", "question": "Fee?", "model": model, "answer": "9", "retrieved_ids": ["d2", "d1"]});
    let verdict = |model, correct| json!({"id": "q1", "model": model, "correct": correct});
    let folder = Folder::of([answer("small"), answer("large")])
        .and("graded.jsonl", [verdict("large", true), verdict("small", false)])
        .and(
            "corpus.jsonl",
            [json!({"doc_id": "d1", "text": "The fee is 9."}), json!({"doc_id": "d2", "text": "The tax is 2."})],
        );
    let block = json!(["The tax is 2.", "The fee is 9."]);
    let expected = json!([{"context": block, "finding": {"verdict": "wrong"}}, {"finding": {"verdict": "right"}}]);
    assert_has(&rows(&folder, &["run.jsonl", "--dataset", "graded.jsonl", "--dataset", "corpus.jsonl"]), expected);
}

#[test]
fn the_lists_of_one_document_are_joined() {
    let document = json!({
        "documents": [{"document_id": "d1", "text": "The fee is due on 13 October."}, {"document_id": "d2", "text": "Lunch is at noon."}],
        "tasks": [{"task_id": "t1", "question": "When is the fee due?", "answer": "13 October", "contexts": [{"document_id": "d1"}]}],
        "evaluations": [
            {"task_id": "t1", "model_id": "small", "model_response": "In May."},
            {"task_id": "t1", "model_id": "large", "model_response": "On the 13th."},
        ],
    });
    let first = json!({"model": "small", "answer": "In May.", "gold": "13 October", "context": ["The fee is due on 13 October."]});
    assert_has(&rows(&holding("run.json", document.to_string()), &["run.json"]), json!([first, {"model": "large"}]));
}

#[test]
fn a_field_that_points_at_the_question_comes_before_a_rows_own_id() {
    let set = [
        json!({"id": 1, "question": "Who?", "expected": "Ana"}),
        json!({"id": 2, "question": "Where?", "expected": "Rio"}),
    ];
    let run =
        [json!({"id": 1, "question_id": 2.0, "answer": "Rio"}), json!({"id": 2, "question_id": 1, "answer": "Ana"})];
    let found = rows(&Folder::of(run).and("set.jsonl", set), &["run.jsonl", "--dataset", "set.jsonl"]);
    assert_has(&found, json!([{"question": "Where?", "answer": "Rio"}, {"question": "Who?", "answer": "Ana"}]));
}

#[test]
fn questions_may_be_numbered_anew_in_each_conversation() {
    let spans = |text| json!([{"text": text, "answer_start": 0}]);
    let set =
        |talk, gold| json!({"conversation_id": talk, "question_id": 0, "question": "Who?", "answers": spans(gold)});
    let run = |talk, answer| json!({"conversation_id": talk, "question_id": 0, "prediction": answer});
    let folder = Folder::of([run("b", "Rui"), run("a", "Ana")]).and("set.jsonl", [set("a", "Ana"), set("b", "Rui")]);
    assert_has(&rows(&folder, &["run.jsonl", "--dataset", "set.jsonl"]), json!([{"gold": "Rui"}, {"gold": "Ana"}]));
}

#[test]
fn each_run_gets_its_own_file_of_verdicts() {
    let run = |answer| [json!({"id": "q1", "question": "Who?", "gold": "Ana", "response": answer})];
    let grades = |correct| [json!({"id": "q1", "correct": correct})];
    let folder = Folder::of([]).and("f/big.jsonl", run("Ana")).and("f/big_grades.jsonl", grades(true));
    let folder = folder.and("f/tiny.jsonl", run("Rui")).and("f/tiny_grades.jsonl", grades(false));
    assert_has(
        &crate::pooled_rows(&folder, &["f"]),
        json!([{"finding": {"verdict": "right"}}, {"finding": {"verdict": "wrong"}}]),
    );
}

#[test]
fn within_a_document_the_answers_are_the_rows_and_the_data_sets_answer_is_the_gold() {
    for results in [
        json!([{"id": "q1", "response": "Hall B.", "correct": false}, {"id": "q2", "response": "No.", "correct": false}]),
        json!([{"id": "q1", "question": "When is the fee due?", "answer": "Hall B.", "correct": false}]),
    ] {
        let folder = holding("run.json", json!({"dataset": questions(), "results": results}).to_string());
        assert_has(&rows(&folder, &["run.json"])[0], json!({"gold": "13 October", "answer": "Hall B."}));
    }
}

#[test]
fn a_second_run_is_never_taken_for_the_gold() {
    let row = |field: &str, answer, block| json!({"id": "q1", "question": "Who?", field: answer, "context": block});
    let folder = Folder::of([row("response", "Ana", "Ana has the desk.")])
        .and("b.jsonl", [row("answer", "Rui", "Rui has the desk.")]);
    assert_has(&crate::pooled_rows(&folder, &["run.jsonl", "b.jsonl"]), json!([{"answer": "Ana"}, {"answer": "Rui"}]));
}

#[test]
fn a_question_from_the_data_set_leaves_the_rows_history() {
    let run = [json!({"id": "q1", "prediction": "In May.", "history": [{"role": "user", "content": "Hello"}]})];
    let found = rows(&Folder::of(run).and("set.jsonl", questions()), &["run.jsonl", "--dataset", "set.jsonl"]);
    assert_has(&found, json!([{"question": "When is the fee due?", "history": [{"content": "Hello"}]}]));
}

#[test]
fn ids_that_differ_as_texts_stay_apart() {
    let asks = |id, question| json!({"question_id": id, "question": question, "answer": "Rui"});
    let folder = Folder::of([json!({"question_id": "1.0", "prediction": "Ana"})]);
    let folder = folder.and("set.jsonl", [asks("1", "Who?"), asks("1.0", "Whom?")]);
    assert_has(&rows(&folder, &["run.jsonl", "--dataset", "set.jsonl"]), json!([{"question": "Whom?"}]));
}

#[test]
fn the_numbers_by_which_pandas_keys_its_rows_are_no_ids() {
    let folder = Folder::of([1, 2].map(|id| json!({"id": id, "prediction": "Ana"})));
    let asks = |question| json!({"question": question, "answer": "Rui"});
    folder.write("set.json", &json!({"0": asks("Who?"), "1": asks("Whom?")}).to_string());
    let ran = folder.lastro(&["export", "run.jsonl", "--dataset", "set.json"]);
    assert_says(&ran.err, "by position");
    assert_says(ran.out.lines().next().unwrap(), r#""question":"Who?""#);
}

#[test]
fn a_bad_line_of_a_data_set_is_named_and_the_rest_is_joined() {
    let folder = answers(|n| ("id", json!(format!("q{}", n + 1))));
    folder.append("set.jsonl", "{\"id\": \"q3\", \"quest\n");
    let ran = folder.lastro(&["report", "run.jsonl", "--dataset", "set.jsonl"]);
    assert_eq!(ran.code, 0);
    assert_says(&(ran.out + &ran.err), "set.jsonl, line 3");
    assert_has(&rows(&folder, &["run.jsonl", "set.jsonl"]), joined());
}

#[test]
fn squads_predictions_get_their_questions_and_golds() {
    let paragraph = |id, question, gold, text| json!({"context": text, "qas": [{"id": id, "question": question, "answers": [{"text": gold, "answer_start": 0}]}]});
    let paragraphs =
        [paragraph("a1", "Who?", "Ana", "Ana has the desk."), paragraph("b2", "Where?", "Rio", "Rio it is.")];
    let folder = holding("run.json", r#"{"b2": "Lima", "a1": "Ana"}"#);
    folder.write(
        "dev.json",
        &json!({"version": "1.1", "data": [{"title": "Desks", "paragraphs": paragraphs}]}).to_string(),
    );
    let expected = json!([
        {"question": "Where?", "gold": "Rio", "context": null, "answer": "Lima"},
        {"question": "Who?", "gold": "Ana", "context": null, "answer": "Ana"},
    ]);
    folder.out(&["fields", "run.json", "--dataset", "dev.json", "--save"]);
    assert_has(&rows(&folder, &["run.json"]), expected);
    folder.write("settings.json", r#"{"theme": "dark", "mode": "fast"}"#);
    assert_eq!(folder.lastro(&["report", "settings.json", "--dataset", "dev.json"]).code, 2);
}

#[test]
fn ids_may_be_the_keys_of_an_object_on_both_sides() {
    let keyed = |mut one: Value| (one.as_object_mut().unwrap().remove("id").unwrap().as_str().unwrap().to_owned(), one);
    let run = json!({"q1": {"prediction": "On the 13th."}, "q2": {"prediction": "Hall B."}});
    let folder = holding("run.json", run.to_string());
    folder.write("set.json", &Value::from_iter(questions().into_iter().map(keyed)).to_string());
    assert_has(&rows(&folder, &["run.json", "--dataset", "set.json"]), joined());
}
