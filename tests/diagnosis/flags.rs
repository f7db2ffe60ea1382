//! Each flag, with its near miss.

use serde_json::{Value, json};

use crate::run::{Run, right, row, wrong};

/// Whether each of these answers, from a model of its own, has the flag.
fn flagged(flag: &str, verdict: &str, more: &Value, answers: &[&str]) -> Vec<bool> {
    let rows = answers.iter().enumerate().map(|(n, answer)| row(&format!("m{n}"), answer, verdict, more.clone()));
    Run::of(rows).flagged(flag)
}

#[test]
fn unbacked_takes_a_stored_block() {
    assert_eq!(flagged("unbacked", "wrong", &json!({}), &["On October 21.", "On October 9."]), [true, false]);
    assert_eq!(flagged("unbacked", "wrong", &json!({"context": null}), &["On October 21."]), [false]);
}

#[test]
fn abstained_is_a_refusal_and_not_a_caveat() {
    let answers = ["I don't know.", "Não sei.", "No lo sé.", "October 9, but I don't know the time."];
    assert_eq!(flagged("abstained", "wrong", &json!({}), &answers), [true, true, true, false]);
}

#[test]
fn wrong_line_takes_another_line_and_the_gold_in_the_block() {
    let answers = ["On October 9.", "On October 21.", "On October 13; Dana calls on October 9."];
    assert_eq!(flagged("wrong-line", "wrong", &json!({}), &answers), [true, false, false]);
    assert_eq!(flagged("wrong-line", "wrong", &json!({"gold": "October 30"}), &["On October 9."]), [false]);
}

#[test]
fn unresolved_relative_takes_a_question_that_asks_for_a_date() {
    let context = "[2026-09-18] The filing fee is due next month";
    let date = json!({"gold": "October 2026", "context": context, "asked_at": "2026-11-06"});
    let answers = ["Next month.", "No mês que vem.", "Next month, that is October 2026."];
    assert_eq!(flagged("unresolved-relative", "wrong", &date, &answers), [true, true, false]);
    let thing = json!({"question": "What is due?", "gold": "The filing fee", "context": context});
    assert_eq!(flagged("unresolved-relative", "wrong", &thing, &["A tax, next month."]), [false]);
}

#[test]
fn flaky_takes_one_models_repetitions_and_follows_reviews() {
    let run =
        Run::of([right("a", json!({"repetition": 1})), wrong("a", json!({"repetition": 2})), wrong("b", json!({}))]);
    assert_eq!(run.flagged("flaky"), [true, true, false]);
    assert_eq!(run.review(0, &["--verdict", "wrong"]).flagged("flaky"), [false, false, false]);
}

#[test]
fn a_pass_is_suspect_when_it_declines_or_contradicts() {
    let answers = ["I don't have enough information.", "On October 20.", "In October.", "On 13 October."];
    assert_eq!(flagged("pass-suspect", "right", &json!({}), &answers), [true, true, false, false]);
    assert_eq!(flagged("pass-suspect", "wrong", &json!({}), &answers[..2]), [false, false]);
}

#[test]
fn a_suspect_pass_says_what_is_wrong_with_it() {
    let why = |answer| Run::of([row("a", answer, "right", json!({}))]).findings()[0]["why"].take();
    assert_eq!(why("I don't know."), "It passed, though it declines.");
    assert_eq!(why("On October 20."), "It passed, though it contradicts the gold.");
}

#[test]
fn a_pass_is_not_suspect_where_declining_is_right_or_the_gold_is_bad() {
    for more in
        [json!({"answerable": false}), json!({"gold": "Not mentioned"}), json!({"gold": "Isso nunca foi informado"})]
    {
        assert_eq!(flagged("pass-suspect", "right", &more, &["I don't know."]), [false], "{more}");
    }
    let run = Run::of([wrong("a", json!({"verdict": "right"}))]);
    assert_eq!(run.review(0, &["--bad-gold"]).flagged("pass-suspect"), [false]);
}

#[test]
fn the_gold_is_suspect_when_models_agree_on_a_backed_value() {
    let answers = ["On October 9.", "The 9th of October.", "On October 5."];
    assert_eq!(flagged("gold-suspect", "wrong", &json!({}), &answers), [true, true, false]);
    assert_eq!(flagged("gold-suspect", "wrong", &json!({}), &["On October 21.", "October 21."]), [false, false]);
    let ninth = |model, more| row(model, "On October 9.", "wrong", more);
    let repeated = Run::of([ninth("a", json!({"repetition": 1})), ninth("a", json!({"repetition": 2}))]);
    assert_eq!(repeated.flagged("gold-suspect"), [false, false]);
    let apart = Run::of([ninth("a", json!({})), ninth("b", json!({"context": "Filing fee: due October 9"}))]);
    assert_eq!(apart.flagged("gold-suspect"), [true, true]);
    let outdated = || json!({"context": "Filing fee: due October 9", "has_answer": "no", "system": "old"});
    let delivered = Run::of([
        ninth("a", outdated()),
        ninth("b", outdated()),
        row("a", "October 13.", "right", json!({"system": "new"})),
    ]);
    assert_eq!(delivered.flagged("gold-suspect"), [false, false, false]);
}

#[test]
fn a_review_neither_ends_nor_starts_a_doubt_about_the_gold() {
    let ninth = |model, more| row(model, "On October 9.", "wrong", more);
    let run = Run::of([ninth("a", json!({})), ninth("b", json!({}))]);
    assert_eq!(run.review(0, &["--verdict", "right"]).flagged("gold-suspect"), [false, true]);
    let outdated = || json!({"context": "Filing fee: due October 9", "has_answer": "no", "system": "old"});
    let run = Run::of([ninth("a", outdated()), ninth("b", outdated()), right("a", json!({"system": "new"}))]);
    assert_eq!(run.review(0, &["--verdict", "wrong"]).report()["disagreements"]["settled"], 0);
}
