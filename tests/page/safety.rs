//! The run's text stays text, and the page loads nothing.

use serde_json::json;

use crate::{RunFile, all, assert_reads, row};

const HOSTILE: &str =
    "</script></title></style><img src=x onerror=alert(1)>\" onfocus='x' {{k}} &amp; <!-- \u{202e}\u{0}\u{1b}";

fn page_of(text: &str) -> String {
    let with = |words: &str| format!("{words} {text}");
    let failed = row(json!({
        "case": text, "question": with("Fee?"), "gold": with("480"), "context": with("The fee is 480, not 75."),
        "system": text, "model": text, "answer": with("75"), "asked_at": text, "has_answer_reason": text,
        "history": [{"role": text, "content": text}], "verdict": null,
        "verdicts": [{"judge": text, "verdict": "wrong", "reason": text}],
        "reviews": [{"reviewer": text, "note": text}],
    }));
    let marked = row(json!({"reviews": [{"reviewer": text, "bad_gold": "wrong", "correct_gold": text}]}));
    let error = row(json!({"case": "error", "answer": null, "verdict": null, "error": text}));
    RunFile::of([failed, marked, error, row(json!({"case": "other", "system": "other", "model": "other"}))]).page(&[])
}

#[test]
fn markup_in_any_field_adds_no_element_and_no_attribute() {
    let page = page_of(HOSTILE);
    let markup = page.split_once("</style>").unwrap().1.split_once("<script>").unwrap().0;
    for tag in all("<([^>]*)>", markup) {
        assert_eq!(all(r#"^(/?[a-z0-9]+(?:\s+[a-z-]+(?:="[^"<>]*")?)*)$"#, tag), [tag]);
        assert_eq!(all(r#"(^img|"\s+on[a-z]+=)"#, tag), [""; 0]);
    }
    assert_reads(&page, &["</script></title></style><img src=x onerror=alert(1)>\" onfocus='x' {{k}} &amp; <!--"]);
    for once in ["<script", "</script", "<style", "</style", "</title"] {
        assert_eq!(page.matches(once).count(), 1, "{once}");
    }
}

#[test]
fn controls_and_direction_overrides_are_gone() {
    assert!(!page_of(HOSTILE).contains(['\u{202e}', '\0', '\u{1b}']));
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = page_of("plain");
    assert!(page.contains(r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none';"#));
    assert_eq!(all(r#"(src=|href="[^#]|url\(|@import|https?:|<link)"#, &page), [""; 0]);
}
