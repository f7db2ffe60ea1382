//! The sample runs, which hold every diagnosis that needs no review, and every flag.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::run::{Run, export};

fn samples() -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample-runs");
    ["law-office.jsonl", "support-desk.jsonl"].iter().flat_map(|name| export(&folder.join(name))).collect()
}

#[test]
fn the_samples_show_every_diagnosis_and_flag() {
    let rows = samples();
    let labels = |row: &Value| {
        [row["finding"]["flags"].as_array().unwrap().as_slice(), &[row["finding"]["diagnosis"].clone()]].concat()
    };
    let shown: BTreeSet<String> =
        rows.iter().flat_map(labels).map(|label| label.as_str().unwrap().to_owned()).collect();
    let expected = "error unjudged lucky ok judge-suspect unsettled memory unknown model wording model-or-wording \
        unbacked abstained wrong-line unresolved-relative flaky pass-suspect gold-suspect";
    assert_eq!(expected.split_whitespace().filter(|&label| !shown.contains(label)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_estimate_goes_against_a_recorded_grade() {
    let mut rows = samples();
    let grades: Vec<Value> = rows.iter_mut().map(|row| row["has_answer"].take()).collect();
    rows.iter_mut().for_each(|row| row["reviews"] = Value::Null);
    let findings = Run::of(rows.clone()).findings();
    let graded = || rows.iter().zip(&grades).zip(&findings).filter(|((_, grade), _)| !grade.is_null());
    let decided: Vec<_> = graded().filter(|(_, finding)| !finding["has_answer"].is_null()).collect();
    assert!(decided.len() * 10 >= graded().count() * 9, "{} of {}", decided.len(), graded().count());
    for ((row, grade), finding) in decided {
        assert_eq!(&finding["has_answer"], grade, "{} in {}", row["case"], row["system"]);
    }
}
