//! Reports as JSON. Scripts read these fields, so one can be added and none can change.

mod comparison;
mod judges;
mod trend;

use std::io::{self, Write};

pub use comparison::comparison;
use serde_json::{Map, Value, json};
pub use trend::trend;

use crate::analysis::clusters::{Cluster, Clusters};
use crate::analysis::gate::{Checked, Condition};
use crate::analysis::{Diagnosis, Filter, Flag, Group, Interval, Rate, Score, Study, Summary, Tally};
use crate::review::{Entry, State};
use crate::run::{AnswerIx, Grade, Place, Problem, Run, Source};

pub fn write(document: &Value, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{document:#}")
}

pub fn report(study: &Study, answers: &[AnswerIx], filter: Option<&Filter>, checks: &[(Condition, Checked)]) -> Value {
    let summary = Summary::of(study, answers);
    let groups = |groups: &[Group]| groups.iter().map(|one| group(study, one)).collect::<Value>();
    let unbacked = summary.systems_by_model().into_iter().map(|(system, model, tally)| {
        json!({
            "system": system.name, "model": model.name, "unbacked_values": tally.unbacked_values,
            "checkable_answers": tally.checkable, "unbacked_per_1000": tally.unbacked_per_1000(),
        })
    });
    let reviewer_tags = summary.reviewer_tags.iter().map(|tag| (tag.label(), tag.answers.len()));
    let Clusters { all: clusters, searched } = Clusters::of(study, answers);
    let cluster = |one: &Cluster| {
        let ids = Vec::from_iter(one.answers.iter().map(|&ix| study.run()[ix].id));
        json!({"kind": one.kind, "name": one.name, "answers": ids.len(), "ids": ids})
    };
    merged(vec![
        counts(&summary.tally),
        json!({
            "questions": summary.questions,
            "filter": filter.map(Filter::text),
            "scores": scores(study, answers, &summary.tally),
            "stability": {
                "always_right": summary.stability.always_right.len(),
                "sometimes_right": summary.stability.sometimes_right.len(),
                "never_right": summary.stability.never_right.len(),
            },
            "warnings": summary.warnings(),
            "by_system": groups(&summary.systems),
            "by_model": groups(&summary.models),
            "by_tag": groups(&summary.tags),
            "unbacked": unbacked.collect::<Value>(),
            "reviewer_tags": reviewer_tags.collect::<Value>(),
        }),
        judges::figures(study, answers),
        json!({
            "groups": clusters.iter().map(cluster).collect::<Value>(),
            "groups_searched_blocks": rate(searched),
            "requirements": requirements(checks),
        }),
        reviews(study),
        reading(study.run()),
    ])
}

fn requirements(checks: &[(Condition, Checked)]) -> Value {
    let one = |(condition, Checked { met, measured, value }): &(Condition, Checked)| {
        let condition = condition.to_string();
        json!({"condition": condition, "met": met, "value": value, "measured": measured})
    };
    checks.iter().map(one).collect()
}

/// The fields of several objects as one.
fn merged(objects: Vec<Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Map::new() };
    objects.into_iter().flat_map(fields).collect()
}

fn counts(tally: &Tally) -> Value {
    let grid = Grade::ALL.iter().copied().map(Some).chain([None]).map(|grade| {
        let Rate { k, n } = tally.right_given(grade);
        (grade.map_or("unknown", Grade::name), json!({"right": k, "failed": n - k}))
    });
    let causes = Diagnosis::ALL.iter().map(|&one| (one.name(), tally.diagnosed_by_estimate(one)));
    json!({
        "answers": tally.answers,
        "right": tally.right,
        "partial": tally.partial,
        "wrong": tally.wrong,
        "unjudged": tally.unjudged,
        "errors": tally.errors,
        "bad_golds": tally.bad_golds,
        "reviewed": tally.reviewed,
        "blocks": tally.blocks,
        "blocks_graded": tally.had_answer_rate().n,
        "blocks_estimated": tally.estimated,
        "blocks_not_stored": tally.not_stored,
        "had_answer": tally.had_answer,
        "had_part": tally.had_part,
        "unbacked_values": tally.unbacked_values,
        "checkable_answers": tally.checkable,
        "unbacked_per_1000": tally.unbacked_per_1000(),
        "diagnoses": Diagnosis::ALL.iter().map(|&one| (one.name(), tally.diagnosed(one))).collect::<Value>(),
        "diagnoses_by_estimate": causes.filter(|&(_, count)| count > 0).collect::<Value>(),
        "not_retrieved": tally.not_retrieved,
        "never_seen": tally.never_seen,
        "flags": Flag::ALL.iter().map(|&flag| (flag.name(), tally.flagged(flag))).collect::<Value>(),
        "grid": grid.collect::<Value>(),
    })
}

fn rate(rate: Rate) -> Value {
    json!({"k": rate.k, "n": rate.n, "rate": rate.share()})
}

fn scores(study: &Study, answers: &[AnswerIx], tally: &Tally) -> Value {
    scores_with(tally, &|score| score.interval(study, answers))
}

fn scores_with(tally: &Tally, interval: &dyn Fn(Score) -> Option<Interval>) -> Value {
    let score = |score: Score| merged(vec![rate(score.rate(tally)), json!({"interval": interval(score)})]);
    json!({
        "had_answer": score(Score::HadAnswer),
        "had_answer_as_judged": score(Score::HadAnswerAsJudged),
        "right": score(Score::Right),
        "right_as_judged": score(Score::RightAsJudged),
    })
}

fn group(study: &Study, group: &Group) -> Value {
    let tally = Tally::of(study, group.answers.iter().copied());
    merged(vec![json!({"name": group.name}), counts(&tally), json!({"scores": scores(study, &group.answers, &tally)})])
}

fn reviews(study: &Study) -> Value {
    let census = study.ledger().census(study.run());
    let stray = |entry: &&Entry| {
        let stored_in = entry.held.stored_in.as_ref().map(|(log, place)| place.within(log));
        json!({"stored_in": stored_in, "review": entry.review()})
    };
    json!({
        "unmatched_reviews": census.count(State::Unmatched),
        "review_states": State::ALL.iter().map(|&state| (state.name(), census.count(state))).collect::<Value>(),
        "unmatched": census.unmatched.iter().map(stray).collect::<Value>(),
        "review_folders_without_run": study.orphans.iter().map(|folder| folder.display().to_string()).collect::<Value>(),
    })
}

fn reading(run: &Run) -> Value {
    let file = |source: &Source| json!({"file": source.label(), "format": source.format, "fields": source.fields});
    let problem = |Problem { file, place, message }: &Problem| {
        let line = if let Place::Line(line) = place { Some(line) } else { None };
        json!({"file": file, "line": line, "place": place.within(file), "message": message})
    };
    let doubts = run.sources.iter().flat_map(|source| {
        source
            .doubts
            .iter()
            .map(|doubt| json!({"file": source.label(), "about": doubt.about, "message": doubt.message}))
    });
    let skipped = run.skipped.iter().map(|one| (&one.path, one.reason.as_str()));
    let skipped = skipped.chain(run.companions.iter().map(|path| (path, "a document or script")));
    let skipped = skipped.map(|(path, reason)| json!({"file": path.display().to_string(), "reason": reason}));
    json!({
        "files": run.sources.iter().map(file).collect::<Value>(),
        "doubts": doubts.collect::<Value>(),
        "problems": run.problems.iter().map(problem).collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
    })
}
