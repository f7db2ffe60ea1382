//! Disagreements, how the graders compare, and the audit.

use super::{Medium, behind, left_off};
use crate::analysis::agreement::{Agreement, Grader, Pairing};
use crate::analysis::audit::{self, Estimate, Stratum};
use crate::analysis::disagreement::{self, Disagreement, Kind};
use crate::analysis::{Rate, Study, counted, percent};
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::run::AnswerIx;

pub(super) fn sections(study: &Study, answers: &[AnswerIx], medium: Medium) -> Vec<Section> {
    let agreement = Agreement::of(study, answers);
    let drafts = [
        ("Disagreements", disagreements(study, answers), "No verdict is in doubt."),
        ("Judges against reviewers", against_reviewers(&agreement, medium), "No judged answer has been reviewed yet."),
        ("Agreement between graders", between_graders(&agreement, medium), "There are not two graders to compare."),
        (
            "Audit",
            audited(study, answers),
            "No audit yet. It draws answers at random and hides the verdict until you have given yours; those \
             reviews correct the pass rate for the judge's errors.",
        ),
    ];
    let section = |(title, parts, if_empty): (&str, Vec<Part>, &str)| match (parts.is_empty(), medium) {
        (false, _) => Some(Section::new(title, parts)),
        (true, Medium::Screen) => Some(Section::new(title, [Part::text(if_empty)])),
        (true, Medium::Report) => None,
    };
    drafts.into_iter().filter_map(section).collect()
}

fn disagreements(study: &Study, answers: &[AnswerIx]) -> Vec<Part> {
    let found = disagreement::all(study, answers);
    let row = |name: &str, meaning: &str, among: Vec<&Disagreement>| {
        let count = |state: &str, settled: bool| {
            let these = among.iter().filter(|one| one.is_settled() == settled).map(|one| study.run()[one.answer].id);
            Cell::figure(these.clone().count(), Behind::among(format!("{name}, {state}"), these))
        };
        let cells = [Cell::label(name), count("open", false), count("settled", true), Cell::label(meaning)];
        (!among.is_empty()).then(|| cells.into())
    };
    let of_kind = |&kind: &Kind| row(kind.name(), kind.meaning(), found.iter().filter(|one| one.has(kind)).collect());
    let mut rows: Vec<Vec<Cell>> = Kind::ALL.iter().filter_map(of_kind).collect();
    if rows.len() > 1 {
        rows.extend(row("any of these", "", found.iter().collect()));
    }
    Vec::from_iter(Part::table(&["kind", "open", "settled", "what happened"], rows))
}

fn said(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

/// The answers on which the two graders' verdicts meet `test`.
fn where_both(pairing: &Pairing, label: String, test: impl Fn(bool, bool) -> bool + Send + Sync + 'static) -> Behind {
    let (first, second) = (pairing.first.clone(), pairing.second.clone());
    Behind::new(label, move |study, ix| {
        first.passed(study, ix).zip(second.passed(study, ix)).is_some_and(|(first, second)| test(first, second))
    })
}

fn cell_of(pairing: &Pairing, first: bool, second: bool) -> Behind {
    let label = format!("{} {}, {} {}", pairing.first, said(first), pairing.second, said(second));
    where_both(pairing, label, move |a, b| (a, b) == (first, second))
}

fn against_reviewers(agreement: &Agreement, medium: Medium) -> Vec<Part> {
    let matrix = |pairing: &Pairing| {
        let row = |judge: bool| {
            let count =
                |reviewers| Cell::figure(pairing.confusion.count(judge, reviewers), cell_of(pairing, judge, reviewers));
            vec![Cell::label(format_args!("judge {}", said(judge))), count(true), count(false)]
        };
        let matched = |passed| Cell::rate(pairing.confusion.matched(passed), cell_of(pairing, passed, passed));
        let rows = [
            row(true),
            row(false),
            vec![Cell::label("true-positive rate"), matched(true), Cell::default()],
            vec![Cell::label("true-negative rate"), Cell::default(), matched(false)],
        ];
        Part::table(&[pairing.first.name(), "reviewers passed", "reviewers failed"], rows)
    };
    let judges = &agreement.against_reviewers;
    let mut parts: Vec<Part> = judges.iter().take(medium.rows()).filter_map(matrix).collect();
    parts.extend(left_off(judges.len(), medium, "judges most reviewed"));
    if !judges.is_empty() {
        parts.push(Part::text(
            "These rates describe the answers that were reviewed. Only an audit speaks for the rest.",
        ));
    }
    parts
}

fn between_graders(agreement: &Agreement, medium: Medium) -> Vec<Part> {
    let Agreement { graders, pairs, .. } = agreement;
    if graders.len() < 2 {
        return Vec::new();
    }
    let passes = |(grader, rate): &(Grader, Rate)| {
        let who = grader.clone();
        let passed = Behind::new(format!("{grader} passed"), move |study, ix| who.passed(study, ix) == Some(true));
        vec![Cell::label(grader), Cell::rate(*rate, passed).with_bar(rate.share())]
    };
    let pair = |pairing: &Pairing| {
        let (Pairing { first, second, confusion }, agreed) = (pairing, pairing.confusion.agreed());
        let differ = where_both(pairing, format!("{first} and {second} differ"), |a, b| a != b);
        vec![
            Cell::label(first),
            Cell::label(second),
            Cell::rate(agreed, where_both(pairing, format!("{first} and {second} agree"), |a, b| a == b)),
            Cell::figure(agreed.n - agreed.k, differ.clone()),
            Cell::figure(confusion.kappa().map_or_else(|| "–".to_owned(), |kappa| format!("{kappa:.2}")), differ),
        ]
    };
    let parts = [
        Part::table(&["grader", "passed"], graders.iter().take(medium.rows()).map(passes)),
        left_off(graders.len(), medium, "graders with the most verdicts"),
        Part::table(&["grader", "against", "agree", "differ", "kappa"], pairs.iter().take(medium.rows()).map(pair)),
        left_off(pairs.len(), medium, "pairs with the most answers in common"),
        pairs.is_empty().then(|| Part::text("No two of them graded the same answer.")),
    ];
    parts.into_iter().flatten().collect()
}

fn audited(study: &Study, answers: &[AnswerIx]) -> Vec<Part> {
    let estimate = audit::estimate(study, answers);
    if estimate.audited() == 0 {
        return Vec::new();
    }
    let audited = behind::audited();
    let right = Behind::new("right in the audit", |study, ix| audit::verdict(study, ix).is_some_and(|v| v.is_right()));
    let row = |passed: bool, stratum: Stratum| {
        let label = format!("judge {}", said(passed));
        let within = Behind::new(&label, move |study, ix| audit::stratum(study, ix) == Some(passed));
        let (audited, right) = (within.and(&audited), within.and(&right));
        let figures = [Cell::figure(stratum.size, within), Cell::figure(stratum.audited.n, audited)];
        [Cell::label(label)].into_iter().chain(figures).chain([Cell::rate(stratum.audited, right)]).collect()
    };
    let strata = [row(true, estimate.passed), row(false, estimate.failed)];
    let mut parts = Vec::from_iter(Part::table(&["drawn from", "answers", "audited", "found right"], strata));
    match corrected_row(&estimate) {
        Some(row) => parts.extend(Part::table(&["", "rate", "95% interval"], [row])),
        None => parts.push(Part::text("Go on: the corrected rate needs an audit verdict in both rows.")),
    }
    if estimate.skipped > 0 {
        parts.push(Part::Warning(format!(
            "The audit passed over {} of the draw. If they were skipped by choice or by a filter, the rate is biased.",
            counted(estimate.skipped, "answer")
        )));
    }
    parts
}

pub(super) fn corrected_row(estimate: &Estimate) -> Option<Vec<Cell>> {
    let (share, interval) = estimate.corrected()?;
    let rate = Cell::figure(percent(share), behind::audited()).with_bar(Some(share));
    Some(vec![Cell::label("answered right, corrected"), rate, Cell::figure(interval, behind::audited())])
}
