//! Results as JUnit XML: a suite for each feature, and a case for each scenario.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::outcome::{Played, Status};
use crate::report::plain;

pub fn write(all: &[Played], out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("lastro");
    for of_feature in all.chunk_by(|a, b| std::ptr::eq(a.feature, b.feature)) {
        let mut suite = TestSuite::new(xml(&of_feature[0].feature.name));
        suite.set_time(of_feature.iter().map(|played| played.time).sum());
        suite.add_test_cases(of_feature.iter().map(case));
        report.add_test_suite(suite);
    }
    report.set_time(all.iter().map(|played| played.time).sum());
    out.write_all(report.to_string().map_err(io::Error::other)?.as_bytes())
}

fn case(played: &Played) -> TestCase {
    let steps = |wanted: fn(Status) -> bool| {
        let steps = played.steps().filter(|(.., outcome)| wanted(outcome.status)).map(|(number, step, outcome)| {
            let result = outcome.in_full().replace('\n', "\n    ");
            format!("{number}. [{}] {}: {result}\n", outcome.status.word(played.say()), step.text)
        });
        xml(&steps.collect::<String>())
    };
    let mut status = TestCaseStatus::success();
    if !played.passed() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(xml(&played.summary())).set_description(steps(|status| status == Status::Failed));
    }
    let mut case = TestCase::new(xml(&played.scenario.title), status);
    case.set_classname(xml(&played.feature.name)).set_time(played.time).set_system_out(steps(|_| true));
    case
}

/// XML has no way to write control characters, nor these two.
fn xml(text: &str) -> String {
    plain::text(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
