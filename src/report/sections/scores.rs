//! The two scores, the grid that crosses them, and their stability.

use super::{Medium, behind, estimate_note, judges};
use crate::analysis::audit::{self, Estimate};
use crate::analysis::{Diagnosis, Rate, Score, Summary, Tally, counted, sentence};
use crate::report::overlap::graded_but_unjudged;
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::{Grade, Verdict};

pub fn section(summary: &Summary, medium: Medium) -> Section {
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
    let (corrected, audit_note) = audited(&audit::estimate(summary.study, summary.answers)).unzip();
    rows.extend(corrected);
    let table = Part::table(&["", "score", "95% interval"], rows);
    let overlap = graded_but_unjudged(summary.study, summary.answers).map(|Rate { k, n }| {
        let blocks = counted(n, "graded block");
        Part::Text(format!("The scores cover different questions: no answer is judged for {k} of the {blocks}."))
    });
    let notes = [audit_note, overlap].into_iter().flatten().chain(apart(tally, medium));
    Section::new("Scores", table.into_iter().chain(notes).chain(estimate_note(tally.estimated)))
}

/// The row of the audit's corrected rate, and a sentence on what it rests on.
fn audited(estimate: &Estimate) -> Option<(Vec<Cell>, Part)> {
    let row = judges::corrected_row(estimate)?;
    let mut note = format!("The corrected rate is an estimate from {}.", counted(estimate.audited(), "audit review"));
    if estimate.skipped > 0 {
        note +=
            &format!(" The audit passed over {} of the draw, which may bias it.", counted(estimate.skipped, "answer"));
    }
    Some((row, Part::Text(note)))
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

/// What the scores leave out, and what they count without a point: as figures on the screen, and sentences in a report.
fn apart(tally: &Tally, medium: Medium) -> Vec<Part> {
    let partial = Behind::new("partial", |study, ix| study.finding(ix).scored() == Some(Verdict::Partial));
    let left_out = [
        (tally.unjudged, "answer", "with no verdict", behind::diagnosed(Diagnosis::Unjudged)),
        (tally.errors, "call", "that failed", behind::diagnosed(Diagnosis::Error)),
        (tally.bad_golds, "answer", "with a bad gold", behind::diagnosed(Diagnosis::Gold)),
        (tally.ungraded, "block", "with no grade", behind::graded(None)),
        (tally.bad_gold_blocks, "block", "with a bad gold", behind::diagnosed(Diagnosis::Gold)),
    ];
    let no_point = [
        (tally.partial, "answer", "partly right", partial),
        (tally.had_part, "block", "with part of the answer", behind::graded(Some(Grade::Partial))),
    ];
    let groups = [("left out", &left_out[..]), ("earning no point", &no_point)];
    let groups = groups.map(|(heading, counts)| (heading, counts.iter().filter(|(count, ..)| *count > 0)));
    if medium == Medium::Screen {
        let rows = groups.into_iter().flat_map(|(heading, counts)| {
            counts.map(move |(count, noun, which, behind)| {
                vec![Cell::label(format_args!("{heading}: {noun}s {which}")), Cell::figure(count, behind.clone())]
            })
        });
        return Vec::from_iter(Part::table(&["", ""], rows));
    }
    let told = groups.into_iter().filter_map(|(heading, counts)| {
        let items: Vec<_> =
            counts.map(|(count, noun, which, _)| format!("{} {which}", counted(*count, noun))).collect();
        (!items.is_empty()).then(|| Part::Text(sentence(&format!("{heading}: {}", items.join(", ")))))
    });
    told.collect()
}

/// The answers by whether their block had it and whether they are right.
pub fn grid(tally: &Tally) -> Option<Section> {
    if tally.right_rate().n == tally.right_given(None).n {
        return None;
    }
    let row = |grade: Option<Grade>| {
        let (rate, name) = (tally.right_given(grade), grade.map_or("no grade", Grade::name));
        let (within, estimated) = (behind::graded(grade), tally.estimated_given(grade));
        let right = within.and(&behind::earning(Score::Right));
        vec![
            Cell::label(name),
            Cell::figure(rate.k, right.clone()).with_estimates(estimated.k),
            Cell::figure(rate.n - rate.k, within.and(&behind::failed())).with_estimates(estimated.n - estimated.k),
            Cell::rate(rate, right).with_estimates(estimated.n).with_bar(rate.share()),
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
