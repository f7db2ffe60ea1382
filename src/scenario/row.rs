//! A scenario as a row of a run, for the inspector.

use std::io::{self, Write};

use serde_json::json;

use super::outcome::Played;
use crate::run::{Gold, Grade, Judgement, PlayedStep, Reply, Row, SCENARIO_JUDGE, Status};

pub fn write(all: &[Played], out: &mut dyn Write) -> io::Result<()> {
    all.iter().try_for_each(|played| writeln!(out, "{}", serde_json::to_string(&row(played, all))?))
}

fn row(played: &Played, all: &[Played]) -> Row {
    let (feature, scenario, fixture) = (played.feature, played.scenario, &played.fixture);
    let criteria: Vec<_> = played.criteria().map(|(step, _)| step.text.as_str()).collect();
    let gold = fixture.template.iter().map(|text| text.trim_end().to_owned()).chain([criteria.join("\n")]);
    let has_inputs = !fixture.inputs.is_empty();
    let overall = judgement(SCENARIO_JUDGE, played.status(), played.summary());
    let each = played.criteria().map(|(step, outcome)| judgement(&step.text, outcome.status, outcome.in_full()));
    let steps = played.steps().map(|(number, step, outcome)| {
        let (description, result, details) = (step.text.clone(), outcome.result.clone(), outcome.details.clone());
        PlayedStep { step: number, description, result, status: outcome.status, details }
    });
    let extra =
        json!({"feature": feature.path.display().to_string(), "line": scenario.line, "steps": Vec::from_iter(steps)});
    let has_namesake = all.iter().any(|other| other.feature.name == feature.name && other.feature.path != feature.path);
    let feature_name = if has_namesake { feature.path.display().to_string() } else { feature.name.clone() };
    Row {
        case: Some(format!("{feature_name}: {}", scenario.title)),
        gold: Gold::new([Vec::from_iter(gold).join("\n\n")]),
        context: has_inputs.then(|| fixture.block()),
        // An estimate would look for the template's words in the inputs, and blame them for every failure.
        has_answer: has_inputs.then_some(Grade::Yes),
        has_answer_reason: has_inputs.then(|| played.say().inputs_are_the_source.text()),
        model: fixture.agent.as_deref().map(Into::into),
        verdicts: [overall].into_iter().chain(each).collect(),
        tags: scenario.tags.iter().map(|tag| tag.as_str().into()).collect(),
        extra: Some(extra.to_string().into()),
        ..Row::new(scenario.name.clone(), reply(played))
    }
}

/// The document. A scenario that names none answers with what it measured.
fn reply(played: &Played) -> Reply {
    let documents: Vec<&str> = played.fixture.documents.iter().flatten().map(String::as_str).collect();
    match played.failed_set_up() {
        Some((_, step, outcome)) if documents.is_empty() => {
            Reply::Error(format!("{}: {}", step.text, outcome.in_full()))
        }
        _ if played.fixture.documents.is_empty() => {
            Reply::Text(Vec::from_iter(played.criteria().map(|(_, outcome)| outcome.result.as_str())).join("\n"))
        }
        _ => Reply::Text(documents.join("\n")),
    }
}

fn judgement(judge: &str, status: Status, reason: String) -> Judgement {
    Judgement { reason: Some(reason), ..Judgement::new(judge.into(), status.verdict()) }
}
