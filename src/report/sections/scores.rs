//! The two scores, the grid that crosses them, and their stability.

use super::{behind, estimate_note};
use crate::analysis::{Diagnosis, Progress, Rate, Score, Summary, Tally};
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::{Grade, Verdict};

pub fn section(summary: &Summary) -> Section {
    let tally = &summary.tally;
    let mut rows = vec![row(summary, "memory had it", Score::HadAnswer)];
    if tally.had_answer_as_judged.n > 0 && tally.had_answer_as_judged != tally.had_answer_rate() {
        rows.push(row(summary, "memory had it, as judged", Score::HadAnswerAsJudged));
    }
    if tally.reviewed > 0 && tally.as_judged.n > 0 {
        rows.push(row(summary, "answered right, as reviewed", Score::Right));
        rows.push(row(summary, "answered right, as judged", Score::RightAsJudged));
    } else {
        rows.push(row(summary, "answered right", Score::Right));
    }
    let parts = [Part::table(&["", "score", "95% interval"], rows), estimate_note(tally.estimated), apart(tally)];
    Section::new("Scores", parts.into_iter().flatten())
}

fn row(summary: &Summary, label: &str, score: Score) -> Vec<Cell> {
    let rate = score.rate(&summary.tally);
    let estimates = if score == Score::HadAnswer { summary.tally.estimated } else { 0 };
    let interval = score.interval(summary.study, summary.answers);
    vec![
        Cell::label(label),
        Cell::rate(rate, behind::earning(score)).with_estimates(estimates).with_bar(rate.share()),
        interval.map_or_else(Cell::default, |interval| Cell::figure(interval, behind::scored(score))),
    ]
}

/// What the scores leave out, or count without a point.
fn apart(tally: &Tally) -> Option<Part> {
    const LEFT_OUT: &str = "left out";
    const NO_POINT: &str = "counted, with no point";
    let partial = Behind::new("partial", |study, ix| study.finding(ix).scored() == Some(Verdict::Partial));
    let estimated = Behind::new("grade estimated", |study, ix| {
        let block = study.block_finding(study.run()[ix].block);
        !block.bad_gold && block.grade.is_some_and(|found| found.is_estimate())
    });
    let reviewed = Behind::new("reviewed", |study, ix| study.finding(ix).progress == Progress::Reviewed);
    let counts = [
        ("answers unjudged", tally.unjudged, behind::diagnosed(Diagnosis::Unjudged), LEFT_OUT),
        ("calls that failed", tally.errors, behind::diagnosed(Diagnosis::Error), LEFT_OUT),
        ("answers with a bad gold", tally.bad_golds, behind::diagnosed(Diagnosis::Gold), LEFT_OUT),
        ("answers partly right", tally.partial, partial, NO_POINT),
        ("answers reviewed", tally.reviewed, reviewed, "the review counts"),
        ("blocks with no grade", tally.ungraded, graded("no grade", None), LEFT_OUT),
        ("blocks with a bad gold", tally.bad_gold_blocks, behind::diagnosed(Diagnosis::Gold), LEFT_OUT),
        ("blocks that had part", tally.had_part, graded("block had part", Some(Grade::Partial)), NO_POINT),
        ("blocks graded by estimate", tally.estimated, estimated, "counted"),
    ];
    let rows = counts.into_iter().filter(|&(_, count, ..)| count > 0);
    let row =
        |(label, count, behind, effect)| vec![Cell::label(label), Cell::figure(count, behind), Cell::label(effect)];
    Part::table(&["apart", "count", "in the scores"], rows.map(row))
}

fn graded(label: &str, grade: Option<Grade>) -> Behind {
    Behind::new(label, move |study, ix| {
        let block = study.block_finding(study.run()[ix].block);
        !block.bad_gold && block.grade.map(|found| found.grade) == grade
    })
}

/// The answers by whether their block had it and whether they are right.
pub fn grid(tally: &Tally) -> Option<Section> {
    if tally.right_rate().n == tally.right_given(None).n {
        return None;
    }
    let row = |grade: Option<Grade>| {
        let (rate, name) = (tally.right_given(grade), grade.map_or("no grade", Grade::name));
        let within = graded(&format!("block had it: {name}"), grade);
        let estimates = grade.map_or(0, |grade| tally.estimated_given(grade));
        let right = within.and(&behind::earning(Score::Right));
        vec![
            Cell::label(name),
            Cell::figure(rate.k, right.clone()).with_estimates(estimates),
            Cell::figure(rate.n - rate.k, within.and(&behind::failed())).with_estimates(estimates),
            Cell::rate(rate, right).with_estimates(estimates).with_bar(rate.share()),
        ]
    };
    let grades = Grade::ALL.iter().copied().map(Some).chain((tally.right_given(None).n > 0).then_some(None));
    let table = Part::table(&["block had it", "right", "failed", "answered right"], grades.map(row));
    Some(Section::new("Block against answer", table))
}

pub fn stability(summary: &Summary) -> Option<Section> {
    let stability = &summary.stability;
    if stability.sets() == 0 {
        return None;
    }
    let outcomes = [
        ("always right", &stability.always_right),
        ("sometimes right", &stability.sometimes_right),
        ("never right", &stability.never_right),
    ];
    let rows = outcomes.map(|(label, sets)| {
        let rate = Rate { k: sets.len(), n: stability.sets() };
        vec![Cell::label(label), Cell::rate(rate, behind::in_sets(label, summary.study, sets)).with_bar(rate.share())]
    });
    Some(Section::new("Stability across repetitions", Part::table(&["asked again", "questions, by model"], rows)))
}
