use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use serde_json::json;

use crate::desk::{Desk, JUDGE, REPLAY, Ran, column, rows};
use crate::mock::{Mock, Response, wait_until};

const KEY: &str = "sk-test-0123456789abcdef";

#[test]
fn a_server_must_be_named_by_flag_or_variable() {
    let (desk, mock) = (Desk::new(&rows()), Mock::saying("Soon."));
    desk.run(REPLAY).ends(2, "Give --base-url or set OPENAI_BASE_URL");
    assert_eq!(desk.files(), ["run.jsonl"]);
    let proxy = Mock::saying("Not for me.");
    Ran::of(desk.command(REPLAY).env("OPENAI_BASE_URL", &mock.url).env("ALL_PROXY", &proxy.url)).ends(0, "");
    assert_eq!((mock.calls(), proxy.calls()), (2, 0));
    assert!(!mock.requests()[0].head.contains("authorization"));
}

#[test]
fn what_would_fail_every_call_stops_at_the_first() {
    for (status, error, remedy) in [
        (401, json!({"message": "Bad key"}), "OPENAI_API_KEY"),
        (404, json!("model 'new' not found"), "Check --model"),
        (429, json!({"message": "Pay", "code": "insufficient_quota"}), "quota is used up"),
    ] {
        let (desk, mock) = (Desk::new(&rows()), Mock::start(move |_| Response::json(status, &json!({"error": error}))));
        desk.ask(&mock, REPLAY).ends(2, remedy);
        assert_eq!((mock.calls(), desk.files()), (1, vec!["run.jsonl".to_owned()]));
    }
}

#[test]
fn a_server_that_is_down_or_asks_for_hours_stops_the_command() {
    let (desk, down) = (Desk::new(&rows()), Mock::start(|_| Response::error(500, "Down")));
    desk.ask(&down, &format!("{REPLAY} --repeat 50 --retries 0")).ends(2, "20 failed calls in a row");
    assert_eq!(down.calls(), 20);
    desk.ask(&Mock::start(|_| Response::with_header(429, "retry-after: 7200")), REPLAY).ends(2, "120 minutes");
}

#[test]
fn the_key_is_sent_and_never_shown_or_stored() {
    let desk = Desk::new(&rows());
    let echo = Mock::start(|request| match request.number {
        0 => Response::error(400, &request.head),
        1 => Response::text(&request.head),
        _ => Response::error(401, &request.head),
    });
    let url = format!("{}/{KEY}?token=url-secret-9876", echo.url.replace("//", "//ana:pass-in-the-url@"));
    let run = |args: &str| Ran::of(desk.command(args).env("OPENAI_API_KEY", KEY).env("OPENAI_BASE_URL", &url));
    let (ran, help) = (run(&format!("{REPLAY} --jobs 1 --repeat 2")).ends(2, "HTTP 401"), run("replay --help"));
    assert!(echo.requests()[0].head.contains(&format!("authorization: Bearer {KEY}\r\n")));
    assert!(help.out.contains("Examples:") && run("judge --help").out.contains("Examples:"));
    assert_eq!(desk.output().len(), 2);
    let broken_url = run(&format!("{REPLAY} --base-url {KEY}")).ends(2, "not an http");
    let broken_key =
        Ran::of(desk.asking(&echo, REPLAY).env("OPENAI_API_KEY", format!("{KEY}\nx"))).ends(2, "line break");
    for text in [ran.err, ran.out, help.out, broken_url.err, broken_key.err, desk.read("out.jsonl")] {
        assert!([KEY, "url-secret", "pass-in"].iter().all(|secret| !text.contains(secret)), "{text}");
    }
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::saying("Soon.");
    for status in [302, 307] {
        let location = format!("location: {}/chat/completions", elsewhere.url);
        let mock = Mock::start(move |_| Response::with_header(status, &location));
        Ran::of(Desk::new(&rows()).asking(&mock, REPLAY).env("OPENAI_API_KEY", KEY)).ends(2, "follows no redirect");
    }
    assert_eq!(elsewhere.calls(), 0);
}

#[test]
fn passing_trouble_is_tried_again() {
    let desk = Desk::new(&rows()[2..]);
    let mock = Mock::start(|request| match request.number {
        0 => Response::HangUp,
        1 => Response::with_header(429, "retry-after: 0"),
        2 => Response::with_header(503, "retry-after: Tue, 06 Oct 2020 10:00:00 GMT"),
        _ => Response::text("Soon."),
    });
    desk.ask(&mock, REPLAY).ends(0, "");
    assert_eq!((mock.calls(), column(&desk.output(), "/answer")), (4, json!(["Soon."])));
}

#[test]
fn retries_and_waiting_have_an_end() {
    let (desk, busy) = (Desk::new(&rows()[2..]), Mock::start(|_| Response::with_header(429, "retry-after: 0")));
    desk.ask(&busy, &format!("{REPLAY} --retries 2")).ends(1, "HTTP 429");
    assert_eq!(busy.calls(), 3);
    desk.ask(&Mock::start(|_| Response::Silence), &format!("{REPLAY} --retries 0 --timeout 0.2")).ends(1, "");
    assert_eq!(column(&desk.output(), "/error"), json!(["timed out after 0.2 s"]));
}

#[test]
fn a_rejected_parameter_is_learnt_once() {
    let desk = Desk::new(&rows());
    let mock = Mock::start(|request| match (request.body.get("temperature"), request.body.get("max_tokens")) {
        (Some(_), _) => Response::error(400, "'temperature' does not support 0 with this model"),
        (_, Some(_)) => Response::error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'"),
        _ => Response::approval(request),
    });
    desk.ask(&mock, &format!("{JUDGE} --max-tokens 99 --param seed=7 --param effort=low"))
        .ends(0, "default temperature");
    let body = &mock.requests()[6].body;
    assert_eq!(json!([body["max_completion_tokens"], body["seed"], body["effort"]]), json!([99, 7, "low"]));
    assert_eq!(mock.calls(), 7);
}

#[test]
fn jobs_is_how_many_calls_are_under_way() {
    let (now, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&most);
    let mock = Mock::start(move |_| {
        most.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        wait_until(|| most.load(SeqCst) >= 3);
        now.fetch_sub(1, SeqCst);
        Response::text("Soon.")
    });
    let desk = Desk::new(&rows());
    desk.run(&format!("{REPLAY} --repeat 20 --jobs 3 --base-url {}", mock.url)).ends(0, "");
    assert_eq!((seen.load(SeqCst), desk.export("out.jsonl").len()), (3, 40));
}
