use std::process::Stdio;

use serde_json::json;

use crate::desk::{Desk, JUDGE, REPLAY, Ran, column, rows};
use crate::mock::{Mock, Response, wait_until};

#[test]
fn only_what_failed_or_is_new_is_asked_and_no_error_row_stays() {
    let desk = Desk::new(&rows());
    let failing = Mock::start(|r| if r.has("fee") { Response::error(400, "No") } else { Response::text("First.") });
    desk.ask(&failing, REPLAY).ends(1, "");
    desk.ask(&failing, REPLAY).ends(1, "made 1 of 1 call");
    assert_eq!(column(&desk.output(), "/answer"), json!([null, "First."]));

    let mock = Mock::saying("Second.");
    desk.ask(&mock, &format!("{REPLAY} --max-tokens 900")).ends(0, "made 1 of 1 call");
    assert_eq!(column(&desk.output(), "/answer"), json!(["Second.", "First."]));
    let complete = desk.read("out.jsonl");
    desk.ask(&mock, REPLAY).ends(0, "nothing to ask");
    desk.ask(&mock, "replay run.jsonl --model other -o out.jsonl").ends(0, "also keeps 2 rows");
    assert!(desk.read("out.jsonl").starts_with(&complete));
    assert_eq!((mock.calls(), desk.output().len()), (3, 4));
    assert_eq!(desk.files(), ["out.jsonl", "run.jsonl"]);
}

#[test]
fn a_failed_grade_is_asked_again_without_its_verdicts() {
    let desk = Desk::new(&rows());
    let mock = Mock::start(|r| if r.number == 0 { Response::error(400, "No") } else { Response::approval(r) });
    desk.ask(&mock, JUDGE).ends(1, "");
    desk.ask(&mock, JUDGE).ends(0, "1 call (1 block grade, after 4");
    assert_eq!(column(&desk.export("out.jsonl"), "/finding/diagnosis"), json!(["ok", "ok", "ok"]));
    assert_eq!(column(&desk.output(), "/has_answer"), json!(["yes", "yes", "yes"]));
}

#[test]
fn a_torn_last_line_costs_only_its_own_call() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Já."));
    desk.ask(&mock, REPLAY).ends(0, "");
    let whole = desk.read("out.jsonl");
    for (length, calls) in [(whole.len() - 1, 0), (whole.len() - 40, 1), (whole.rfind('á').unwrap() + 1, 1)] {
        std::fs::write(desk.path("out.jsonl"), &whole.as_bytes()[..length]).unwrap();
        let before = mock.calls();
        desk.ask(&mock, REPLAY).ends(0, "");
        assert_eq!((mock.calls() - before, &desk.read("out.jsonl")), (calls, &whole));
    }
}

#[test]
fn a_kill_loses_no_reply_and_a_second_process_is_kept_out() {
    let desk = Desk::new(&rows());
    // By the fifth call, two rows are written and the second block's grade is in no row yet.
    let stuck = Mock::start(|r| if r.number == 4 { Response::Silence } else { Response::approval(r) });
    let mut child = desk.asking(&stuck, JUDGE).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| stuck.calls() == 5);
    assert_eq!(desk.export("out.jsonl").len(), 2, "rows can be read while the command runs");
    desk.ask(&stuck, "judge run.jsonl --model arbiter -o ./out.jsonl").ends(2, "another lastro is writing");
    child.kill().unwrap();
    child.wait().unwrap();
    desk.ask(&stuck, JUDGE).ends(0, "1 call (1 verdict, after 4");
    assert_eq!(column(&desk.output(), "/has_answer"), json!(["yes", "yes", "yes"]));
    assert_eq!(desk.files(), ["out.jsonl", "run.jsonl"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_call_under_way() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::new(&rows());
    let log = desk.path("log");
    let stderr = std::fs::File::create(&log).unwrap();
    let slow = Mock::start(move |request| {
        wait_until(|| std::fs::read_to_string(&log).unwrap().contains("stopping"));
        Response::approval(request)
    });
    let mut child = desk.asking(&slow, JUDGE).stderr(stderr).spawn().unwrap();
    wait_until(|| slow.calls() == 1);
    Ran::of(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).ends(0, "");
    assert_eq!((child.wait().unwrap().signal(), slow.calls()), (Some(2), 1));
    desk.ask(&slow, JUDGE).ends(0, "4 calls (1 block grade, 3 verdicts, after 1");
}

#[test]
fn a_file_that_is_not_this_commands_output_is_left_alone() {
    let (desk, mock) = (Desk::new(&rows()), Mock::start(Response::approval));
    desk.ask(&mock, "judge run.jsonl --model m -o judged.jsonl").ends(0, "");
    desk.ask(&mock, "replay run.jsonl --model new -o replayed.jsonl").ends(0, "");
    let (calls, replayed) = (mock.calls(), desk.read("replayed.jsonl"));
    let others = [
        "notes".to_owned(),
        r#"{"question": "half"#.to_owned(),
        desk.read("run.jsonl"),
        desk.read("judged.jsonl"),
        desk.run("export replayed.jsonl").out,
        format!("{replayed}{}", rows()[0]),
    ];
    for text in others {
        desk.write("out.jsonl", &text);
        desk.ask(&mock, REPLAY).ends(2, "`lastro replay` did not write its line");
        assert_eq!(desk.read("out.jsonl"), text);
    }
    desk.ask(&mock, "judge run.jsonl --model another -o judged.jsonl").ends(2, "another prompt, judge or settings");
    desk.ask(&mock, "replay run.jsonl --model new --temperature 1 -o replayed.jsonl").ends(2, "must not mix");
    assert_eq!(mock.calls(), calls);
    assert_eq!(desk.files(), ["judged.jsonl", "out.jsonl", "replayed.jsonl", "run.jsonl"]);
}

#[cfg(unix)]
#[test]
fn an_input_is_never_the_output_under_any_name() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Soon."));
    // Its own output, which it would otherwise resume.
    desk.ask(&mock, REPLAY).ends(0, "");
    let before = desk.read("out.jsonl");
    std::fs::hard_link(desk.path("out.jsonl"), desk.path("hard")).unwrap();
    std::os::unix::fs::symlink("out.jsonl", desk.path("soft")).unwrap();
    for name in ["out.jsonl", "./out.jsonl", "hard", "soft"] {
        desk.ask(&mock, &format!("replay run.jsonl out.jsonl --model b -o {name}")).ends(2, "files being read");
    }
    let stdin = std::fs::File::open(desk.path("out.jsonl")).unwrap();
    Ran::of(desk.asking(&mock, "replay - --model b -o out.jsonl").stdin(stdin)).ends(2, "standard input");
    assert_eq!(desk.read("out.jsonl"), before);
}

#[test]
fn an_output_inside_the_opened_folder_is_resumed_not_read() {
    let (desk, mock) = (Desk::new(&rows()), Mock::start(Response::approval));
    desk.write("more.jsonl", &rows()[0].to_string());
    desk.ask(&mock, "judge . --model m -o out.jsonl").ends(0, "");
    let before = desk.read("out.jsonl");
    desk.ask(&mock, "judge . --model m -o out.jsonl").ends(0, "nothing to ask");
    assert_eq!(desk.read("out.jsonl"), before);
    desk.ask(&mock, "judge . --model m -o more.jsonl").ends(2, "did not write");
}
