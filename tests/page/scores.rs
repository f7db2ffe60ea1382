//! What stands beside the two scores, on the page and in the text report alike.

use serde_json::{Value, json};

use crate::{RunFile, assert_reads, row};

fn case(n: usize, verdict: Option<&str>, reviews: Value) -> Value {
    row(json!({"case": n.to_string(), "verdict": verdict, "reviews": reviews}))
}

fn report(run: &RunFile) -> String {
    String::from_utf8(run.lastro("report", &[]).unwrap().stdout).unwrap()
}

#[test]
fn an_audit_corrects_the_score_once_it_has_met_a_pass_and_a_failure() {
    let audited = |n, judged| case(n, Some(judged), json!([{"reviewer": "ana", "verdict": "right", "queue": "audit"}]));
    let run = RunFile::of([audited(0, "right"), audited(1, "wrong")]);
    assert_reads(&run.page(&[]), &["audit of 2 answers, an estimated 100% are right (95% interval: 100%–100%)."]);
    assert_reads(&run.page(&["--lang", "pt"]), &["auditoria às cegas de 2 respostas, estima-se 100% de acerto"]);
    assert_reads(&report(&run), &["The corrected rate is an estimate from 2 audit reviews."]);

    let begun = RunFile::of([audited(0, "right"), case(1, Some("wrong"), json!([]))]);
    assert!(!begun.page(&[]).contains("blind audit") && !report(&begun).contains("The corrected rate is"));
}

#[test]
fn scores_of_different_questions_say_so_when_many_differ() {
    let run = |judged| RunFile::of((0..20).map(|n| case(n, (n < judged).then_some("wrong"), json!([]))));
    assert_reads(&run(15).page(&[]), &["of the memory's 20, 5 have no judged answer."]);
    assert_reads(&report(&run(15)), &["no answer is judged for 5 of the 20 graded blocks."]);
    for judged in [0, 19, 20] {
        assert!(!(run(judged).page(&[]) + &report(&run(judged))).contains("scores cover different"), "{judged}");
    }
}
