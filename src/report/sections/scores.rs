//! The two scores, the grid that crosses them, and their stability.

use super::{Medium, behind, estimate_note, judges};
use crate::analysis::audit::{self, Estimate};
use crate::analysis::{Diagnosis, Rate, Score, Summary, Tally};
use crate::report::overlap::graded_but_unjudged;
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::{Grade, Verdict};
use crate::words::t;

pub fn section(summary: &Summary, medium: Medium) -> Section {
    let tally = &summary.tally;
    let mut rows = vec![row(summary, t!("memory had it"), Score::HadAnswer)];
    if tally.had_answer_as_judged.n > 0 && tally.had_answer_as_judged != tally.had_answer_rate() {
        rows.push(row(summary, t!("memory had it, as judged"), Score::HadAnswerAsJudged));
    }
    if tally.reviewed > 0 && tally.as_judged.n > 0 {
        rows.push(row(summary, t!("answered right, as reviewed"), Score::Right));
        rows.push(row(summary, t!("answered right, as judged"), Score::RightAsJudged));
    } else {
        rows.push(row(summary, t!("answered right"), Score::Right));
    }
    let (corrected, audit_note) = audited(&audit::estimate(summary.study, summary.answers)).unzip();
    rows.extend(corrected);
    let table = Part::table(&["", t!("score"), t!("95% interval")], rows);
    let overlap = graded_but_unjudged(summary.study, summary.answers).map(|Rate { k, n }| {
        Part::Text(t!(
            "The scores cover different questions: no answer is judged for {k} of the {n} graded \
            {n:block|blocks}.",
            k,
            n
        ))
    });
    let notes = [audit_note, overlap].into_iter().flatten().chain(apart(tally, medium));
    Section::new(t!("Scores"), table.into_iter().chain(notes).chain(estimate_note(tally.estimated)))
}

/// The row of the audit's corrected rate, and a sentence on what it rests on.
fn audited(estimate: &Estimate) -> Option<(Vec<Cell>, Part)> {
    let row = judges::corrected_row(estimate)?;
    let basis = t!("The corrected rate is an estimate from {k} audit {k:review|reviews}.", k = estimate.audited());
    let note = match estimate.skipped {
        0 => basis,
        k => {
            format!("{basis} {}", t!("The audit passed over {k} {k:answer|answers} of the draw, which may bias it.", k))
        }
    };
    Some((row, Part::Text(note)))
}

fn row(summary: &Summary, label: &str, score: Score) -> Vec<Cell> {
    let rate = score.rate(&summary.tally);
    let estimates = if score == Score::HadAnswer { summary.tally.estimated } else { 0 };
    let interval = score.interval(summary.study, summary.answers);
    vec![
        Cell::label(label),
        Cell::figure(rate, behind::earning(score)).with_estimates(estimates).with_bar(rate.share()),
        interval.map_or_else(Cell::default, |interval| Cell::figure(interval, behind::scored(score))),
    ]
}

/// What the scores leave out, and what they count without a point: as figures on the screen, and sentences in a report.
fn apart(tally: &Tally, medium: Medium) -> Vec<Part> {
    let partial =
        Behind::new(Verdict::Partial.label(), |study, ix| study.finding(ix).scored() == Some(Verdict::Partial));
    // Each with its count, its label on the screen and its words in a sentence.
    let item = |k: usize, label: &'static str, told: fn(usize) -> String, behind: Behind| {
        (k > 0).then(|| (k, label, told(k), behind))
    };
    let left_out = [
        item(
            tally.unjudged,
            t!("left out: answers with no verdict"),
            |k| t!("{k} {k:answer|answers} with no verdict", k),
            behind::diagnosed(Diagnosis::Unjudged),
        ),
        item(
            tally.errors,
            t!("left out: calls that failed"),
            |k| t!("{k} {k:call|calls} that failed", k),
            behind::diagnosed(Diagnosis::Error),
        ),
        item(
            tally.bad_golds,
            t!("left out: answers with a bad gold"),
            |k| t!("{k} {k:answer|answers} with a bad gold", k),
            behind::diagnosed(Diagnosis::Gold),
        ),
        item(
            tally.ungraded,
            t!("left out: blocks with no grade"),
            |k| t!("{k} {k:block|blocks} with no grade", k),
            behind::graded(None),
        ),
        item(
            tally.bad_gold_blocks,
            t!("left out: blocks with a bad gold"),
            |k| t!("{k} {k:block|blocks} with a bad gold", k),
            behind::diagnosed(Diagnosis::Gold),
        ),
    ];
    let no_point = [
        item(
            tally.partial,
            t!("earning no point: answers partly right"),
            |k| t!("{k} {k:answer|answers} partly right", k),
            partial,
        ),
        item(
            tally.had_part,
            t!("earning no point: blocks with part of the answer"),
            |k| t!("{k} {k:block|blocks} with part of the answer", k),
            behind::graded(Some(Grade::Partial)),
        ),
    ];
    if medium == Medium::Screen {
        let items = left_out.into_iter().chain(no_point).flatten();
        let rows = items.map(|(k, label, _, behind)| vec![Cell::label(label), Cell::figure(k, behind)]);
        return Vec::from_iter(Part::table(&["", ""], rows));
    }
    let [left_out, no_point] = [&left_out[..], &no_point]
        .map(|items| Vec::from_iter(items.iter().flatten().map(|(_, _, told, _)| told.as_str())).join(", "));
    let told = [
        (!left_out.is_empty()).then(|| t!("Left out: {left_out}.", left_out)),
        (!no_point.is_empty()).then(|| t!("Earning no point: {no_point}.", no_point)),
    ];
    told.into_iter().flatten().map(Part::Text).collect()
}

/// The answers by whether their block had it and whether they are right.
pub fn grid(tally: &Tally) -> Option<Section> {
    if tally.right_rate().n == tally.right_given(None).n {
        return None;
    }
    let row = |grade: Option<Grade>| {
        let (rate, name) = (tally.right_given(grade), grade.map_or(t!("no grade"), Grade::label));
        let (within, estimated) = (behind::graded(grade), tally.estimated_given(grade));
        let right = within.and(&behind::earning(Score::Right));
        vec![
            Cell::label(name),
            Cell::figure(rate.k, right.clone()).with_estimates(estimated.k),
            Cell::figure(rate.n - rate.k, within.and(&behind::failed())).with_estimates(estimated.n - estimated.k),
            Cell::figure(rate, right).with_estimates(estimated.n).with_bar(rate.share()),
        ]
    };
    let grades = Grade::ALL.iter().copied().map(Some).chain((tally.right_given(None).n > 0).then_some(None));
    let table = Part::table(
        &[t!("block had it"), t!("right¦answers"), t!("failed¦answers"), t!("answered right")],
        grades.map(row),
    );
    Some(Section::new(t!("Block against answer"), table))
}

pub fn stability(summary: &Summary) -> Option<Section> {
    let stability = &summary.stability;
    if stability.sets() == 0 {
        return None;
    }
    let outcomes = [
        (t!("always right"), &stability.always_right),
        (t!("sometimes right"), &stability.sometimes_right),
        (t!("never right"), &stability.never_right),
    ];
    let rows = outcomes.map(|(label, sets)| {
        let rate = Rate { k: sets.len(), n: stability.sets() };
        vec![Cell::label(label), Cell::figure(rate, behind::in_sets(label, summary.study, sets)).with_bar(rate.share())]
    });
    Some(Section::new(
        t!("Stability across repetitions"),
        Part::table(&[t!("asked again"), t!("questions, by model")], rows),
    ))
}
