//! What does not fit is moved or marked, and never cut in silence.

use serde_json::json;

use crate::desk::{self, SMALL, WIDE};
use crate::folder::{Folder, row};

#[test]
fn a_diagnosis_too_long_for_the_border_takes_a_row() {
    let model = "a-model-with-a-long-name";
    let folder = Folder::of([row(1, json!({"model": model, "answer": "Red.", "verdict": "wrong"}))]);
    let frame = desk::open(&folder, SMALL).shows("Red.");
    assert_eq!(frame.place("model-or-wording").0, frame.place(model).0 + 1);
}

#[test]
fn the_advice_is_whole_under_a_message() {
    let folder = desk::folder();
    desk::open(&folder, SMALL).press("r").shows("Saved: right (fee, small).").assert_lacks(" …");
}

#[test]
fn a_long_answer_leaves_its_verdict_in_sight() {
    let gold = "tall oak trees, a small pond with fish, a red wooden shed, a gravel path, roses";
    let folder = Folder::of([row(1, json!({"gold": gold, "answer": "Many things. ".repeat(40), "verdict": "wrong"}))]);
    desk::open(&folder, SMALL).shows("Verdicts").assert_has(&["judge: wrong"]);
}

#[test]
fn a_block_opens_at_the_start_of_a_line_and_folding_says_which_line_it_cuts() {
    let filler = |words: usize| "and so on ".repeat(words);
    let mut lines = vec![format!("Start {}", filler(9)); 30];
    lines[15] = format!("The door is green {}", filler(200));
    let folder = Folder::of([row(1, json!({"context": lines.join("\n"), "verdict": "wrong"}))]);
    let mut terminal = desk::open(&folder, SMALL);
    terminal.shows("⋯ rest of line 16, 14 lines");
    let frame = terminal.press("f").shows("Start");
    assert_eq!(frame.place("Start").0, frame.place("Block").0 + 1);
}

#[test]
fn traps_of_one_kind_stand_once_and_apart_from_the_gold() {
    let context = "Lia will call on 09/10\nFee: due 13/10; paid 05/10";
    let fields = json!({"question": "When is the fee due?", "gold": "13/10", "context": context, "verdict": "wrong"});
    let folder = Folder::of([row(1, fields)]);
    let frame = desk::open(&folder, WIDE).shows("┌ Traps in the block");
    assert_eq!(frame.to_string().matches("stands right beside").count(), 1);
}

#[test]
fn one_key_shows_the_line_that_another_block_has() {
    let lacking = json!({
        "question": "Who pays the rent?", "gold": "Marta Quintela", "context": "The rent is high.", "has_answer": "no",
        "verdict": "wrong",
    });
    let having = json!({"context": "The door is green.\nMarta Quintela pays the rent.", "verdict": "right"});
    let folder = Folder::of([row("rent", lacking), row("door", having)]);
    let mut terminal = desk::open(&folder, WIDE);
    terminal.shows("e see that line").assert_has(&["? 1 The rent is high."]);
    terminal.press("e").shows("Line 2 of the block for door").assert_has(&["Marta Quintela pays the rent."]);
}

#[test]
fn advice_that_is_cut_names_the_key_that_shows_it_whole() {
    let question = "Which colour did they paint the door, and why not another? ".repeat(2);
    let folder = Folder::of([row(1, json!({"question": question, "has_answer": "no", "verdict": "wrong"}))]);
    let mut terminal = desk::open(&folder, SMALL);
    terminal.shows("… more: i").assert_lacks("delivered.");
    terminal.press("i").shows("delivered.");
}
