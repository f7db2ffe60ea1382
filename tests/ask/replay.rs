use serde_json::json;

use crate::desk::{Desk, JUDGE, REPLAY, column, rows, with};
use crate::mock::{Mock, Response};

#[test]
fn each_block_is_put_to_each_model_as_often_as_asked() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Soon."));
    let ran = desk.ask(&mock, &format!("{REPLAY} --model other --model new --repeat 2"));
    assert_eq!(ran.ends(0, "tokens used: 800 in, 56 out").ends(0, "1/8 calls, 0 failed, 107 tokens, ETA").out, "");
    let bodies: Vec<_> = mock.requests().into_iter().map(|request| request.body).collect();
    assert_eq!(column(&bodies, "/model"), column(&desk.output(), "/model"));
    assert_eq!(column(&desk.output()[..4], "/model"), json!(["new", "other", "new", "other"]));
    assert_eq!(column(&desk.output(), "/repetition"), json!([1, 1, 2, 2, 1, 1, 2, 2]));
    assert_eq!(bodies[0].as_object().unwrap().len(), 2, "only the model and the messages are sent");
    assert_eq!(desk.files(), ["out.jsonl", "run.jsonl"]);
}

#[test]
fn the_model_sees_the_block_as_stored_and_neither_gold_nor_answer() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Soon."));
    desk.ask(&mock, REPLAY).ends(0, "");
    let request = &mock.requests()[0];
    assert!(request.head.starts_with("POST /v1/chat/completions "));
    for sent in [">\nFee: due 13/10\r\n\n\tPaid 05/10 \n</", "When is the fee due?", "user: Hello there", "2026-10-06"]
    {
        assert!(request.has(sent), "{sent}");
    }
    for withheld in ["thirteenth", "Monday", "October 13th", "Terse"] {
        assert!(!request.has(withheld), "{withheld}");
    }
}

#[test]
fn a_row_keeps_what_is_the_blocks_and_drops_what_was_the_answers() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("<think>Hm.</think>\nSoon."));
    desk.review(0, "--verdict right");
    desk.ask(&mock, REPLAY).ends(0, "");
    let (row, original) = (&desk.output()[0], &rows()[0]);
    for field in
        "case question gold system context has_answer has_answer_reason settled asked_at tags history".split(' ')
    {
        assert_eq!(row[field], original[field], "{field}");
    }
    let own = ["answer", "reasoning", "verdicts", "reviews", "latency"].map(|field| &row[field]);
    assert_eq!(json!(own), json!(["Soon.", "Hm.", [], [], null]));

    desk.run("review run.jsonl --reviewer ana --filter case:city --has-answer no").ends(0, "");
    let together = desk.export("run.jsonl out.jsonl --filter model:new");
    assert_eq!(column(&together, "/finding/has_answer"), json!(["partial", "no"]), "the blocks are the same ones");
    assert_eq!(column(&together, "/finding/diagnosis"), json!(["unjudged", "unjudged"]));
}

#[test]
fn the_filter_picks_the_blocks() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Soon."));
    desk.ask(&mock, &format!("{REPLAY} --filter case:none")).ends(2, "no answer matches");
    desk.ask(&mock, &format!("{REPLAY} --filter model:large")).ends(0, "");
    assert_eq!(column(&desk.output(), "/case"), json!(["fee"]));
}

#[test]
fn a_block_that_was_not_stored_is_counted_and_an_empty_one_is_replayed() {
    let context = |context| with(&rows()[2], &json!({"context": context}));
    let (desk, mock) = (Desk::new(&[context(None)]), Mock::saying("Soon."));
    desk.ask(&mock, REPLAY).ends(2, "not stored for 1 question");
    desk.write_run(&[context(None), context(Some(""))]);
    desk.ask(&mock, REPLAY).ends(0, "left out 1 of 2 questions");
    assert_eq!(column(&desk.output(), "/context"), json!([""]));
}

#[test]
fn a_failed_call_and_a_cut_off_reply_are_errors_not_answers() {
    let desk = Desk::new(&rows());
    let mock =
        Mock::start(|r| if r.has("fee") { Response::ending("It is", "length") } else { Response::error(400, "Long") });
    desk.ask(&mock, REPLAY).ends(1, "2 failed");
    let rows = desk.export("out.jsonl");
    assert_eq!(column(&rows, "/error"), json!(["the reply was cut off at the token limit: It is", "HTTP 400: Long"]));
    assert_eq!(column(&rows, "/finding/diagnosis"), json!(["error", "error"]));
    assert_eq!(mock.calls(), 2);
}

#[test]
fn a_rewording_can_be_tested_as_the_manual_shows() {
    let failed = |model| with(&rows()[0], &json!({"model": model, "has_answer": "yes"}));
    let desk = Desk::new(&[failed("small"), failed("large"), rows()[2].clone()]);
    let mock = Mock::start(|request| match request.body["model"].as_str() {
        Some("arbiter") if request.is_grade() || request.has("Sure.") => Response::approval(request),
        Some("arbiter") => Response::text("Verdict: wrong"),
        _ => Response::text(if request.has("Deadline") { "Sure." } else { "On Monday." }),
    });
    desk.run("export run.jsonl --filter diagnosis:wording -o old.jsonl").ends(0, "");
    desk.write("new.jsonl", &desk.read("old.jsonl").replace("Fee: due", "Deadline:"));
    for side in ["old", "new"] {
        let models = "--model small --model large";
        desk.ask(&mock, &format!("replay {side}.jsonl {models} -o {side}-replayed.jsonl")).ends(0, "");
        desk.ask(&mock, &format!("judge {side}-replayed.jsonl --model arbiter -o {side}-judged.jsonl")).ends(0, "");
    }
    let out = desk.run("compare old-judged.jsonl new-judged.jsonl --format json").ends(0, "").out;
    let comparison: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(["paired", "fixed", "broken"].map(|field| &comparison[field]), [2, 2, 0]);
}

#[test]
fn a_dry_run_counts_and_shows_a_prompt_with_no_server_and_no_file() {
    let desk = Desk::new(&rows());
    let out = desk.run("replay run.jsonl --model a --model b --repeat 3 --dry-run").ends(0, "").out;
    assert!(out.starts_with("12 calls\n") && out.contains("When is the fee due?") && !out.contains("Ana"), "{out}");
    let mock = Mock::saying("Soon.");
    let out = desk.ask(&mock, &format!("{JUDGE} --dry-run")).ends(0, "").out;
    assert!(out.starts_with("5 calls (2 block grades, 3 verdicts)\n"), "{out}");
    assert_eq!((desk.files(), mock.calls()), (vec!["run.jsonl".to_owned()], 0));

    desk.ask(&mock, REPLAY).ends(0, "");
    let out = desk.run(&format!("{REPLAY} --repeat 2 --dry-run")).ends(0, "").out;
    assert!(out.starts_with("2 calls (after 2 already made)\n"), "{out}");
}
