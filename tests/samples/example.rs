#![cfg(unix)]

use crate::{export, lastro, shipped};

#[test]
fn one_scenario_passes_one_fails_and_the_folder_opens_as_before() {
    let samples = shipped();
    let before = export(&samples, ".");
    lastro(&samples).args(["evaluate", "scenario", "--tags", "@passes"]).assert().success();
    let done = lastro(&samples).args(["evaluate", "scenario/vision.feature"]).assert().code(1).stderr("");
    let table = String::from_utf8_lossy(&done.get_output().stdout);
    let expected = [
        "2 scenarios: 1 passed, 1 failed",
        r#"missing section "4. Risks""#,
        "the placeholder {{date}} was not filled in",
        r#"no reference to "vendor-note.md""#,
        r#"no input backs "$84,000""#,
    ];
    assert!(expected.iter().all(|text| table.contains(text)), "{table}");
    assert_eq!(table.matches("no input backs").count(), 1, "{table}");
    assert_eq!(export(&samples, "."), before);
}
