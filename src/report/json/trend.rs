//! A trend as JSON.

use serde_json::{Value, json};

use super::{counts, merged, requirements, scores_with};
use crate::analysis::gate::{Checked, Condition};
use crate::analysis::trend::{Case, Course, Night, Trend, Turn};

pub fn trend(trend: &Trend, checks: &[(Condition, Checked)]) -> Value {
    let run = |run: &Night| {
        let about = json!({
            "questions": run.questions,
            "questions_added": run.added,
            "questions_dropped": run.dropped,
            "judges": run.judges,
            "scores": scores_with(&run.tally, &|score| run.interval(score)),
        });
        merged(vec![json!({"name": run.name}), counts(&run.tally), about])
    };
    let change = |turn: &Turn| {
        json!({
            "run": trend.runs[turn.at].name,
            "since": trend.runs[turn.from].name,
            "shift": if turn.is_break { "broken" } else { "fixed" },
            "moved": turn.moved,
            "before": turn.answers[0],
            "after": turn.answers[1],
        })
    };
    let case = |case: &Case| {
        json!({
            "case": case.name,
            "system": case.system,
            "model": case.model,
            "state": case.course,
            "verdicts": case.verdicts,
            "changes": case.turns.iter().map(change).collect::<Value>(),
        })
    };
    json!({
        "summary": trend.sentences(),
        "warnings": trend.warnings,
        "states": Course::ALL.iter().map(|&course| (course.name(), trend.count(course))).collect::<Value>(),
        "requirements": requirements(checks),
        "runs": trend.runs.iter().map(run).collect::<Value>(),
        "cases": trend.cases.iter().map(case).collect::<Value>(),
    })
}
