//! An open inspector follows its files.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::desk::{self, WIDE};
use crate::folder::{Folder, assert_has, lines, row};

fn failure() -> Value {
    row("new", json!({"verdict": "wrong"}))
}

#[test]
fn appended_rows_arrive_and_a_half_written_one_waits() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("/-door\rjnhalf a th").shows("Note: half a th");
    let more =
        lines(["one", "two"].map(|case| json!({"case": case, "question": "Q?", "answer": "A.", "verdict": "wrong"})));
    let (first, rest) = more.split_at(more.len() - 20);
    folder.append("run.jsonl", first);
    terminal.shows("failures 2/3").assert_lacks("unreadable");
    folder.append("run.jsonl", rest);
    terminal.shows("failures 2/4").assert_has(&["Who pays the rent?", "/-door", "Note: half a th"]);
    terminal.press("ought\r").shows("Saved");
    assert_has(&desk::log(&folder)[0], json!({"note": "half a thought", "on": {"case": "rent"}}));
}

#[test]
fn a_file_replaced_by_rename_shows_the_new_answer_and_outdates_the_review() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("jr").shows("you: right");
    let mut rows = desk::rows();
    rows[3]["answer"] = json!("The landlord.");
    folder.write("next", &lines(rows));
    fs::rename(folder.path("next"), folder.path("run.jsonl")).unwrap();
    let frame = terminal.shows("The landlord.");
    frame.assert_has(&["This answer changed", "outdated (you): right", "right 2/4"]);
}

#[test]
fn a_failed_reload_keeps_the_last_good_state_until_the_file_mends() {
    let folder = desk::folder();
    let terminal = desk::open(&folder, WIDE);
    folder.write("run.jsonl", "");
    terminal.shows("Showing the last good state").assert_has(&["When is the court fee due?"]);
    folder.append("run.jsonl", &lines([failure()]));
    terminal.shows("right 0/1").assert_lacks("last good state");
}

#[test]
fn a_new_file_in_an_opened_folder_joins_the_run() {
    let folder = Folder::of([]).and("runs/a.jsonl", desk::rows());
    let terminal = desk::start(&folder, &["runs"], WIDE);
    terminal.shows("right 2/4");
    folder.write("runs/later/b.jsonl", &lines([failure()]));
    terminal.shows("right 2/5");
}

#[test]
fn a_file_caught_half_written_in_a_folder_keeps_its_rows_on_screen() {
    let folder = Folder::of([]).and("runs/a.jsonl", desk::rows());
    folder.write("runs/b.json", &json!([failure()]).to_string());
    let terminal = desk::start(&folder, &["runs"], WIDE);
    terminal.shows("right 2/5");
    let next = json!([failure(), row("newer", json!({"verdict": "right"}))]).to_string();
    folder.write("runs/b.json", &next[..20]);
    terminal.shows("Showing the last good state").assert_has(&["right 2/5"]);
    folder.append("runs/b.json", &next[20..]);
    terminal.shows("right 3/6").assert_lacks("last good state");
}

#[test]
fn a_colleagues_reviews_arrive_and_leave() {
    let folder = desk::folder();
    let terminal = desk::open(&folder, WIDE);
    folder.review("rui", "case:fee model:small", &["--verdict", "right"]);
    terminal.shows("rui: right");
    folder.review("rui", "case:fee model:small", &["--verdict", "partial"]);
    terminal.shows("rui: partial");
    fs::remove_file(folder.path("run.jsonl.reviews/rui.jsonl")).unwrap();
    terminal.shows("reviewed 0/2");
}

#[test]
fn polling_follows_rows_and_reviews_too() {
    let folder = desk::folder();
    let terminal = desk::start(&folder, &["run.jsonl", "--poll=0.05"], WIDE);
    terminal.shows("right 2/4");
    folder.append("run.jsonl", &lines([failure()]));
    terminal.shows("right 2/5");
    folder.review("rui", "case:new", &["--verdict", "right"]);
    terminal.shows("right 3/5");
}

#[test]
fn a_link_that_is_pointed_elsewhere_is_followed_there_with_its_reviews() {
    let cases =
        [("latest", "/run.jsonl"), ("latest", ""), ("latest/", ""), ("latest/run.jsonl", ""), ("chain", "/run.jsonl")];
    let polled = cases.map(|(opened, within)| (vec![opened, "--poll=0.05"], within));
    for (args, within) in cases.map(|(opened, within)| (vec![opened], within)).into_iter().chain(polled) {
        let folder = Folder::of([]).and("a/run.jsonl", desk::rows()).and("b/run.jsonl", [failure()]);
        let point = |night: &str| {
            let _ = fs::remove_file(folder.path("latest"));
            symlink(format!("{night}{within}"), folder.path("latest")).unwrap();
        };
        point("a");
        symlink("latest", folder.path("chain")).unwrap();
        let terminal = desk::start(&folder, &args, WIDE);
        terminal.shows("right 2/4");
        point("b");
        terminal.shows("right 0/1");
        folder.append("b/run.jsonl", &lines([row("newer", json!({"verdict": "right"}))]));
        terminal.shows("right 1/2");
        folder.out(&["review", "b/run.jsonl", "--filter", "case:new", "--verdict", "right", "--reviewer", "rui"]);
        terminal.shows("right 2/2");
        point("c");
        terminal.shows("last good state");
        folder.write("c/run.jsonl", &lines(desk::rows()));
        terminal.shows("right 2/4");
    }
}

#[test]
fn a_run_that_has_no_rows_yet_waits_for_them() {
    let folder = Folder::of([]);
    let terminal = desk::start(&folder, &["run.jsonl"], WIDE);
    terminal.shows("No rows yet");
    folder.append("run.jsonl", &lines(desk::rows()));
    terminal.shows("When is the court fee due?");
}

#[test]
fn an_open_window_does_not_tell_the_verdict_of_a_new_answer_in_the_audit() {
    let folder = Folder::of([failure()]);
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("Ari").shows("Diagnosis:");
    folder.write("next", &lines([row("new", json!({"answer": "Mauve.", "verdict": "wrong"}))]));
    fs::rename(folder.path("next"), folder.path("run.jsonl")).unwrap();
    let frame = terminal.shows("Mauve.");
    frame.assert_has(&["hidden until you give yours"]);
    frame.assert_lacks("judge: wrong");
}

#[test]
fn an_answer_that_returns_does_not_take_the_cause_that_was_being_chosen_for_another() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    folder.write("next", &lines(desk::rows().split_off(3)));
    fs::rename(folder.path("next"), folder.path("run.jsonl")).unwrap();
    terminal.shows("Who pays the rent?");
    terminal.press("C").shows("The cause of this failure");
    folder.append("run.jsonl", &lines(desk::rows().drain(..3)));
    terminal.shows("right 2/4");
    terminal.press("\r").shows("Saved");
    assert_eq!(desk::log(&folder)[0]["on"]["case"], "rent");
}
