//! Groups of failures, the hand-off and the workbook.

use std::io::Read;

use calamine::{Reader, Xlsx};
use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use crate::folder::{Folder, assert_says, judged, row};

fn failing() -> Vec<Value> {
    let failed = |case: &str, question: &str, gold: &str, context: &str, answer: &str| json!({"case": case, "question": question, "gold": gold, "context": context, "answer": answer, "verdict": "wrong"});
    let (pets, dates) =
        ("Ana has a dog named Biscuit\nAna likes tea", "Lia will call on 2026-10-09\nCourt fee due 2026-10-13");
    let mut rows = vec![
        failed("dog-1", "What is the name of Ana's dog?", "Biscuit", "Ana likes tea", "No idea."),
        failed("dog-2", "What does Ana call her dog?", "Biscuit", "Ana likes tea", "Rex."),
        failed("dog-3", "Which dog does Ana have?", "Biscuit", "Ana likes tea", "Rex."),
        failed("fee-1", "When is the court fee due?", "October 13", dates, "October 9."),
        failed("fee-2", "By when must the court fee be paid?", "October 13", dates, "On 9 October."),
    ];
    rows.iter_mut().for_each(|row| row["tags"] = json!(["hard"]));
    let passed = |n| {
        row(
            n,
            json!({"question": "What does Ana like?", "gold": "tea", "context": pets, "answer": "Tea.", "verdict": "right", "tags": ["easy"]}),
        )
    };
    rows.into_iter().chain((0..10).map(passed)).collect()
}

#[test]
fn failures_are_grouped_by_a_cause_with_a_name_the_largest_first() {
    let report = Folder::of(failing()).report();
    let told = |group: &Value| format!("{} {}", group["answers"], group["name"].as_str().unwrap());
    let expected = [
        "5 “hard” questions fail 5/5 times, and the rest 0/10",
        "3 stored, but not retrieved: “Ana has a dog named Biscuit”",
        "2 answered from the wrong line: “Lia will call on 2026-10-09”",
    ];
    assert_eq!(Vec::from_iter(report["groups"].as_array().unwrap().iter().map(told)), expected);
}

#[test]
fn a_hand_off_has_the_deciding_lines_the_notes_and_a_command_that_opens_the_answer() {
    let folder = Folder::of([]).and("it's mine.jsonl", failing());
    folder.out(&["review", "it's mine.jsonl", "--reviewer", "ana", "--filter", "case:fee-1", "--note", "ask Lia"]);
    let text = folder.out(&["report", "it's mine.jsonl", "--format", "markdown", "--cases", "--filter", "-case:dog-3"]);
    for words in
        ["not retrieved Ana has a dog named Biscuit", "gold's line 2 Court fee due 2026-10-13", "note ana: ask Lia"]
    {
        assert_says(&text, words);
    }
    let commands = Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("$ lastro ")));
    assert_eq!(commands.len(), 4);
    let line = format!("\"$0\" {}", commands[0]);
    let mut shell = std::process::Command::new("sh");
    let opened = shell.args(["-c", &line, env!("CARGO_BIN_EXE_lastro")]).current_dir(folder.path("")).output().unwrap();
    assert_says(&String::from_utf8(opened.stdout).unwrap(), "1 answer to 1 question");
    assert_eq!(folder.lastro(&["report", "it's mine.jsonl", "--cases"]).code, 2);
}

#[test]
fn a_hand_off_stays_short_and_its_texts_stay_text() {
    let hostile = format!("```\n# <b>@all</b> [x](http://x.example) \x1b[2J {}", "long ".repeat(300));
    let rows =
        (0..300).map(|n| row(n, json!({"question": hostile, "answer": hostile, "gold": hostile, "verdict": "wrong"})));
    let text = Folder::of(rows).out(&["report", "run.jsonl", "--format", "markdown", "--cases"]);
    assert!(text.chars().count() < 65_536 && !text.contains('\x1b'));
    assert_says(&text, "more cases are left out to keep this short");
    let is_markup = |event: &Event| {
        matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(pulldown_cmark::Tag::Link { .. }))
    };
    assert_eq!(Parser::new_ext(&text, Options::all()).find(is_markup), None);
}

#[test]
fn a_run_named_like_a_command_is_opened_as_a_path() {
    let folder = Folder::of([]).and("replay/run.jsonl", [row(0, json!({"verdict": "wrong"}))]);
    assert_says(
        &folder.out(&["report", "replay", "--format", "markdown", "--cases"]),
        "$ lastro ./replay --filter id:",
    );
}

#[test]
fn a_workbook_is_for_reading_and_has_no_formula() {
    let long = "😀".repeat(20_000);
    let rows = ["=1+1", "It is green and costs $75.", &long]
        .map(|answer| row(answer.len(), json!({"answer": answer, "verdict": "wrong"})));
    let folder = Folder::of(rows);
    folder.review("ana", "case:4", &["--note", "@check this"]);
    folder.out(&["export", "run.jsonl", "--format", "xlsx", "-o", "run.xlsx"]);
    let mut workbook: Xlsx<_> = calamine::open_workbook(folder.path("run.xlsx")).unwrap();
    assert_eq!(workbook.sheet_names(), ["Answers", "Scores"]);
    let cells = workbook.worksheet_range("Answers").unwrap();
    let cell = |row, column| cells[(row, column)].to_string();
    assert_eq!(
        [cell(0, 5), cell(1, 5), cell(2, 5), cell(1, 12)],
        ["answer", "=1+1", "It is green and costs $75.", "ana: @check this"]
    );
    assert!(cell(3, 5).encode_utf16().count() <= 32_767 && cell(3, 5).contains("cut here"));
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path("run.xlsx")).unwrap()).unwrap();
    let mut xml = String::new();
    for part in ["xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"] {
        archive.by_name(part).unwrap().read_to_string(&mut xml).unwrap();
    }
    assert!(xml.contains(r#"state="frozen""#) && xml.contains("<autoFilter") && !xml.contains("<f>"));
    assert!(xml.split("<r>").any(|part| part.contains("FFC00000") && part.contains("<t>$75</t>")));
}

#[test]
fn a_workbooks_scores_are_numbers_and_say_what_they_are_of() {
    let estimated = json!({"model": "a", "has_answer": null});
    let folder = Folder::of([judged("rwww", estimated), judged("r", json!({"model": "b"}))].concat());
    folder.out(&["export", "run.jsonl", "--filter", "model:a", "--format", "xlsx", "-o", "run.xlsx"]);
    let mut workbook: Xlsx<_> = calamine::open_workbook(folder.path("run.xlsx")).unwrap();
    let cells = workbook.worksheet_range("Scores").unwrap();
    assert_says(&cells[(1, 0)].to_string(), "Selected from 5 answers by: model:a");
    let headers = cells.rows().find(|row| row[1] == "score").unwrap();
    assert_eq!(headers[1..6], ["score", "count", "out of", "95% interval", "to"]);
    let right = cells.rows().find(|row| row[0] == "answered right").unwrap();
    let interval = &folder.json(&["report", "run.jsonl", "--filter", "model:a"])["scores"]["right"]["interval"];
    let expected = [0.25, 1.0, 4.0, interval["low"].as_f64().unwrap(), interval["high"].as_f64().unwrap()];
    for (cell, expected) in right[1..].iter().zip(expected) {
        assert!(matches!(cell, calamine::Data::Float(found) if (found - expected).abs() < 1e-9), "{cell:?}");
    }
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path("run.xlsx")).unwrap()).unwrap();
    let styles = std::io::read_to_string(archive.by_name("xl/styles.xml").unwrap()).unwrap();
    assert!(styles.contains("&quot;≈&quot;0.0%"), "{styles}");
}
