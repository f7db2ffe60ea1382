//! Filters, figures, the comparison, the presentation and the demo.

use serde_json::json;

use crate::desk::{self, ESC, LASTRO, SMALL, WIDE};
use crate::folder::{Folder, assert_has, judged, row};
use crate::terminal::Terminal;

#[test]
fn the_filter_narrows_as_it_is_typed_and_escape_takes_it_back() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("/-tag:deadline").shows("Filter: -tag:deadline").assert_has(&["Who pays the rent?", "right 1/2"]);
    terminal.press(ESC).shows("When is the court fee due?").assert_has(&["right 2/4"]);
    terminal.press("/diagnosis:memroy\r").shows("memory");
    assert!(!folder.path("run.jsonl.reviews").exists());
}

#[test]
fn a_jump_finds_a_case_outside_the_queue_and_the_run_reopens_there() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press(":nobody\r").shows("no case or answer has the id \"nobody\"");
    terminal.press("\x15door\r").shows("What colour is the door?");
    terminal.press("q").end();
    desk::open(&folder, WIDE).shows("What colour is the door?");
}

#[test]
fn a_figure_on_the_overview_opens_its_answers() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, (120, 60));
    let frame = terminal.press("o").shows("enter opens");
    terminal.click(frame.place("2/4  50.0%")).shows("It is green.");
    terminal.press(ESC).shows("enter opens");
    terminal.press(ESC).shows("When is the court fee due?");
}

#[test]
fn the_matrix_puts_the_questions_that_split_the_systems_first() {
    let rows = [("a", "rr"), ("b", "rw")].map(|(system, letters)| judged(letters, json!({"system": system})));
    let folder = Folder::of(rows.concat());
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press(";matrix\r").shows("The first 1 of 2 split the systems.");
    terminal.press("l\r").shows("Block of b").assert_has(&["wrong"]);
}

#[test]
fn a_case_is_copied_as_markdown_by_the_terminals_own_sequence() {
    let folder = desk::folder();
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("y").shows("Copied as Markdown");
    assert!(terminal.press("q").end().output.contains("\x1b]52;c;"));
}

#[test]
fn a_comparison_opens_on_what_broke_with_a_diff_of_the_blocks() {
    let after = row(0, json!({"context": "The door is shut.", "answer": "Blue.", "verdict": "wrong"}));
    let folder = Folder::of(judged("rw", json!({}))).and("after.jsonl", [after, row(1, json!({"verdict": "right"}))]);
    let mut terminal = desk::start(&folder, &["compare", "run.jsonl", "after.jsonl"], WIDE);
    let frame = terminal.shows("broken 1/1");
    frame.assert_has(&["- The door is green.", "+ The door is shut.", "Blue."]);
    assert_eq!(frame.place("Before").0, frame.place("After").0);
    frame.assert_lacks("same answer got another verdict");
    terminal
        .press("\t")
        .shows("fixed 1/1")
        .assert_has(&["The two blocks are the same.", "same answer got another verdict"]);
    terminal.resize(SMALL).shows("q quit");
}

#[test]
fn no_key_changes_a_review_in_the_presentation() {
    let folder = desk::folder();
    let mut terminal = desk::start(&folder, &["--present", "run.jsonl"], (120, 36));
    terminal.shows("What was tested");
    terminal.press(" ").shows("The memory had the answer in 2 of 3 questions");
    terminal.press("rpwa123cuD*xnt \x1b[F").shows("What to fix first");
    terminal.press("q").end();
    assert!(!folder.path("run.jsonl.reviews").exists());
}

#[test]
fn a_presentation_leads_to_the_inspector_only_if_it_came_from_there() {
    let folder = desk::folder();
    let mut terminal = desk::start(&folder, &["--present", "run.jsonl"], SMALL);
    terminal.shows("q to quit");
    terminal.press("?  ").shows("Where the failures come from");
    terminal.press(ESC).end();
    assert!(!folder.path("run.jsonl.reviews").exists());

    let mut terminal = desk::open(&folder, WIDE);
    terminal.press("P").shows("Esc to go back");
    terminal.press(ESC).shows("When is the court fee due?");
}

#[test]
fn the_presentation_speaks_portuguese() {
    let folder = desk::folder();
    desk::start(&folder, &["--present", "--lang", "pt", "run.jsonl"], (120, 36)).shows("Uma memória guarda");
}

#[test]
fn a_slide_shows_one_caveat_and_a_key_shows_the_rest() {
    let folder = Folder::of(judged("rw", json!({})).into_iter().chain([row(2, json!({"verdict": null}))]));
    let mut terminal = desk::start(&folder, &["--present", "run.jsonl"], SMALL);
    terminal.shows("What was tested");
    terminal.press(" ").shows("these figures are rough").assert_lacks("Not counted");
    terminal.press("i").shows("Not counted: 1 answer not judged.");
    terminal.press("i").shows("1 of 2 answers was right.");
}

#[test]
fn a_comparison_and_a_trend_present_whether_we_improved() {
    let folder = Folder::of(judged("ww", json!({}))).and("after.jsonl", judged("rw", json!({})));
    for (command, last) in [("compare", "What to fix first, in the later run"), ("trend", "What became of each case")] {
        let mut terminal = desk::start(&folder, &[command, "run.jsonl", "after.jsonl", "--present"], SMALL);
        terminal.shows("What was tested");
        terminal.press(" ").shows("Did we improve? The score rose, but that could be chance.");
        terminal.press("\x1b[F").shows(last);
        terminal.press(ESC).end();
    }
}

#[test]
fn the_demo_leaves_nothing_behind_however_it_ends() {
    for by_signal in [false, true] {
        let folder = desk::folder();
        std::fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = desk::command(&folder, &[LASTRO, "demo"]);
        command.env("TMPDIR", folder.path("tmp"));
        let mut terminal = Terminal::start(command, SMALL);
        terminal.shows("A model-written sample");
        terminal.press("r").shows("Saved");
        if by_signal {
            desk::signal(&terminal, rustix::process::Signal::TERM)
        } else {
            terminal.press("q");
        }
        terminal.end();
        assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_scenarios_document_shows_with_its_steps_and_its_unbacked_figures() {
    let folder = desk::folder();
    folder.write("in/minutes.md", "The budget is $48,000.");
    folder.write("agent.sh", "mkdir out; (echo 'It costs $84,000.'; yes 'More prose.' | head -60) > out/plan.md");
    let steps = [
        "Given the inputs in \"in\"",
        "When the agent is run with \"sh agent.sh\"",
        "Then the document \"out/plan.md\" is created",
        "And every value in the document is backed by the inputs",
    ];
    folder.write("plan.feature", &format!("Feature: Plan\nScenario: Budget\n{}\n", steps.join("\n")));
    assert_eq!(folder.lastro(&["evaluate", "plan.feature", "-o", "run.jsonl"]).code, 1);
    let frame = desk::open(&folder, WIDE).shows("Step 4 failed");
    frame.assert_has(&["✓  1 Given the inputs in \"in\" · 1 document found", "✗  4 And every value"]);
    frame.assert_lacks("not found in the block");
    assert!(frame.cell("costs $84,000", "$").inverse());
}

#[test]
fn the_samples_open_with_no_complaint() {
    let folder = desk::folder();
    let frame =
        desk::start(&folder, &[concat!(env!("CARGO_MANIFEST_DIR"), "/sample-runs")], SMALL).shows("failures 1/");
    ["unreadable", "Skipped"].iter().for_each(|complaint| frame.assert_lacks(complaint));
    frame.assert_has(&["sample-runs", " est.)"]);
}

#[test]
fn a_cause_or_a_tag_in_the_matrix_goes_to_the_chosen_cell() {
    let rows = [("a", "wr"), ("b", "ww")].map(|(system, letters)| judged(letters, json!({"system": system})));
    let folder = Folder::of(rows.concat());
    let mut terminal = desk::open(&folder, WIDE);
    terminal.press(";matrix\rC\r").shows("No answer behind this figure can take that.");
    terminal.press("lC\r").shows("Saved on 1 answer: cause memory");
    terminal.press("tsplit\r").shows("Saved on 1 answer: tagged split");
    let log = desk::log(&folder);
    assert_eq!(log.len(), 2);
    for review in &log {
        assert_has(
            review,
            json!({"queue": "figure: matrix", "on": {"case": folder.export()[3]["case"], "system": "b"}}),
        );
    }
}

#[test]
fn a_review_from_a_figure_stores_no_translated_word() {
    for (lang, shown, stored) in [("en", "Saved", "figure: matrix"), ("pt", "Salvo", "figure")] {
        let folder = desk::folder();
        let mut terminal = desk::start(&folder, &["run.jsonl", "--lang", lang], WIDE);
        terminal.shows("October 13");
        terminal.press(";matrix\r\rw").shows(shown);
        assert_eq!(desk::log(&folder)[0]["queue"], stored);
    }
}

#[test]
fn a_presentation_that_waits_for_its_run_never_shows_the_inspector() {
    let (piped, empty) = (desk::folder(), Folder::of([]));
    let loading = desk::shell(&piped, "(until [ -e go ]; do sleep 0.05; done; cat run.jsonl) | \"$0\" --present -");
    let waiting = desk::start(&empty, &["--present", "run.jsonl"], WIDE);
    for frame in [loading.shows("Opening"), waiting.shows("No rows yet")] {
        assert_eq!(frame.to_string().trim_end().lines().last().unwrap().trim(), "q quit");
    }
    piped.write("go", "");
    empty.append("run.jsonl", &piped.read("run.jsonl"));
    loading.shows("What was tested");
    waiting.shows("What was tested");
}

#[test]
fn a_line_that_the_earlier_run_had_is_not_called_never_seen() {
    let other = || row(1, json!({"question": "Who rents?", "context": "Ada rents a small garage", "verdict": "right"}));
    let lost =
        json!({"context": "Ada rents a small garage", "has_answer": "no", "answer": "Blue.", "verdict": "wrong"});
    let folder = Folder::of([row(0, json!({"verdict": "right"})), other()]).and("after.jsonl", [row(0, lost), other()]);
    assert!(folder.out(&["export", "after.jsonl"]).contains("never-seen"));
    let mut terminal = desk::start(&folder, &["compare", "run.jsonl", "after.jsonl"], WIDE);
    terminal.shows("lost the gold's line");
    terminal.press("\r").shows("The block lacked the answer").assert_lacks("never seen");
}
