//! `lastro fields`, and the recipes that it keeps.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_has, assert_says};
use crate::{data, rows, warned};

fn row(n: usize) -> Value {
    json!({
        "id": format!("q{n}"), "query": format!("Who has desk {n}?"), "response": "Ana", "expected": "Ana", "tenant": "Rui",
        "llm_score": 0.6, "exact_match": false,
    })
}

fn role<'a>(listing: &'a Value, name: &str) -> &'a Value {
    listing["files"][0]["roles"].as_array().unwrap().iter().find(|one| one["role"] == name).unwrap()
}

#[test]
fn every_role_is_listed_with_its_field_reason_rivals_and_sample() {
    let folder = Folder::of([row(1)]);
    let listing = folder.json(&["fields", "run.jsonl"]);
    let verdict = json!({"field": "llm_score", "reason": "its name says that it judges correctness", "rivals": ["exact_match"], "sample": "right"});
    assert_has(role(&listing, "verdict"), verdict);
    assert_has(role(&listing, "context"), json!({"field": null, "reason": "no field fits"}));
    assert_says(
        &folder.out(&["fields", "run.jsonl"]),
        "question query why: its name and its values sample: Who has desk 1?",
    );
    assert!(!folder.path("run.jsonl.reviews").exists());
}

#[test]
fn a_file_that_needs_a_choice_is_listed_and_exits_2() {
    let folder = Folder::of([json!({"frage": "Wer?", "answer": "Ana"})]);
    let ran = folder.lastro(&["fields", "run.jsonl", "--format", "json", "--save"]);
    let listing: Value = serde_json::from_str(&ran.out).unwrap();
    assert_has(&listing["files"][0]["fields"][0], json!({"field": "frage", "sample": "Wer?"}));
    assert_eq!((ran.code, folder.path("run.jsonl.reviews").exists()), (2, false));
    folder.out(&["fields", "run.jsonl", "--map", "question=frage", "--save"]);
    assert_eq!(rows(&folder, &["run.jsonl"])[0]["question"], "Wer?");
}

#[test]
fn a_saved_recipe_holds_for_its_file_only_and_flags_override_it() {
    let folder = Folder::of([row(1)]).and("next.jsonl", [row(2)]).and("other/run.jsonl", [row(3)]);
    folder.out(&["fields", "run.jsonl", "--map", "gold=tenant", "--threshold", "0.7", "--save"]);
    assert_has(&rows(&folder, &["run.jsonl"]), json!([{"gold": "Rui", "finding": {"verdict": "wrong"}}]));
    let overridden = rows(&folder, &["run.jsonl", "--map", "gold=expected", "--threshold", "0.5"]);
    assert_has(&overridden, json!([{"gold": "Ana", "finding": {"verdict": "right"}}]));
    assert_eq!(rows(&folder, &["other/run.jsonl"])[0]["gold"], "Ana");

    let (beside, offer) = warned(&folder, &["next.jsonl"]);
    assert_eq!(beside[0]["gold"], "Ana");
    assert_says(&offer, "run.jsonl has the same fields and a saved recipe; take it with --recipe-from run.jsonl");
    folder.out(&["fields", "next.jsonl", "--recipe-from", "run.jsonl", "--save"]);
    assert_eq!(rows(&folder, &["next.jsonl"])[0]["gold"], "Rui");
}

#[test]
fn an_offered_recipe_is_named_fit_for_a_shell() {
    let folder = Folder::of([row(1)]).and("last night.jsonl", [row(2)]);
    folder.out(&["fields", "last night.jsonl", "--map", "gold=tenant", "--save"]);
    assert_says(&warned(&folder, &["run.jsonl"]).1, "--recipe-from 'last night.jsonl'");
}

#[test]
fn a_saved_recipe_keeps_its_judge_and_its_data_set() {
    let folder = Folder::of([]).and(
        "runs/a.jsonl",
        [json!({"id": "q1", "response": "Ana", "llm_score": 1, "human_check": "ok", "exact_match": false})],
    );
    let folder = folder.and("set.jsonl", [json!({"id": "q1", "question": "Who?", "answer": "Ana"})]);
    folder.out(&["fields", "runs/a.jsonl", "--dataset", "set.jsonl", "--judge", "exact_match", "--save"]);
    assert_has(&rows(&folder, &["runs"]), json!([{"question": "Who?", "finding": {"judged": "wrong"}}]));
    assert_says(&folder.read("runs/a.jsonl.reviews/recipe.json"), "\"file\": \"../set.jsonl\"");
    assert_eq!(folder.lastro(&["fields", "runs/a.jsonl", "--judge", "nobody", "--save"]).code, 2);
}

#[test]
fn appended_rows_change_nothing_in_a_saved_recipe_and_new_fields_only_fill_gaps() {
    let folder = Folder::of([row(1)]);
    folder.out(&["fields", "run.jsonl", "--save"]);
    let late = json!({"id": "q1", "query": "Another?", "response": "", "error": "timed out", "gold": "Lia", "expected": "Eva"});
    folder.append("run.jsonl", &format!("{late}\n"));
    assert_has(
        &rows(&folder, &["run.jsonl"]),
        json!([{"case": "q1"}, {"case": "q1", "gold": "Eva", "error": "timed out"}]),
    );
}

#[test]
fn a_field_that_turns_up_late_takes_no_role_from_a_known_one() {
    let one = |n| json!({"question": format!("Who has desk {n}?"), "answer": "Ana", "memories": [format!("Ana has desk {n}.")], "llm": "small"});
    let folder = Folder::of((0..300).map(one));
    let mut late = one(300);
    (late["final_context"], late["model"]) = (json!("Something else entirely."), json!("large"));
    folder.append("run.jsonl", &format!("{late}\n"));
    assert_has(&rows(&folder, &["run.jsonl"])[300], json!({"context": ["Ana has desk 300."], "model": "small"}));
}

#[test]
fn a_recipe_that_no_longer_fits_or_cannot_be_read_is_never_passed_over_in_silence() {
    let folder = Folder::of([row(1)]);
    folder.out(&["fields", "run.jsonl", "--map", "gold=tenant", "--save"]);
    folder.write("run.jsonl", &row(1).to_string().replace("tenant", "lodger"));
    assert_says(&warned(&folder, &["run.jsonl"]).1, "the saved recipe reads \"tenant\", which the file no longer has");
    let hollow = r#"{"version": 1, "recipes": [{"plans": [{"slots": [["question", []]]}]}]}"#;
    for (text, why) in
        [(hollow, "with no field"), ("{\"version\": 2}", "format version 2"), ("{\"version\": 1, \"reci", "is damaged")]
    {
        folder.write("run.jsonl.reviews/recipe.json", text);
        let ran = folder.lastro(&["fields", "run.jsonl", "--save"]);
        assert_eq!((ran.code, folder.read("run.jsonl.reviews/recipe.json").as_str()), (2, text));
        assert_says(&ran.err, why);
    }
}

/// These files were released. They may never be edited to make this pass.
#[test]
fn a_recipe_in_format_1_opens_whole() {
    let expected = json!([{"question": "Who has desk 1?", "gold": "Rui", "answer": "Ana", "model": "small", "finding": {"verdict": "wrong"}}]);
    assert_has(&rows(&Folder::of([]), &[&data("recipe-1/run.json")]), expected);
}
