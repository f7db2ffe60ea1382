//! Disagreements, how the graders compare, and the audit.

use super::{Medium, behind, left_off};
use crate::analysis::agreement::{Agreement, Grader, Pairing};
use crate::analysis::audit::{self, Estimate, Stratum};
use crate::analysis::disagreement::{self, Disagreement, Kind};
use crate::analysis::{Rate, Study};
use crate::report::sheet::{Behind, Cell, Figure, Part, Section};
use crate::run::AnswerIx;
use crate::words::t;

pub(super) fn sections(study: &Study, answers: &[AnswerIx], medium: Medium) -> Vec<Section> {
    let agreement = Agreement::of(study, answers);
    let drafts = [
        (t!("Disagreements"), disagreements(study, answers), t!("No verdict is in doubt.")),
        (
            t!("Judges against reviewers"),
            against_reviewers(&agreement, medium),
            t!("No judged answer has been reviewed yet."),
        ),
        (
            t!("Agreement between graders"),
            between_graders(&agreement, medium),
            t!("There are not two graders to compare."),
        ),
        (
            t!("Audit"),
            audited(study, answers),
            t!("No audit yet. It draws answers at random and hides the verdict until you have given yours; those \
            reviews correct the pass rate for the judge's errors."),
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
        let cells = [
            Cell::label(name),
            count(t!("open¦disagreements"), false),
            count(t!("settled¦disagreements"), true),
            Cell::label(meaning),
        ];
        (!among.is_empty()).then(|| cells.into())
    };
    let of_kind = |&kind: &Kind| row(kind.label(), kind.meaning(), found.iter().filter(|one| one.has(kind)).collect());
    let mut rows: Vec<Vec<Cell>> = Kind::ALL.iter().filter_map(of_kind).collect();
    if rows.len() > 1 {
        rows.extend(row(t!("any of these"), "", found.iter().collect()));
    }
    Vec::from_iter(Part::table(
        &[t!("kind"), t!("open¦disagreements"), t!("settled¦disagreements"), t!("what happened")],
        rows,
    ))
}

fn said(grader: impl std::fmt::Display, passed: bool) -> String {
    if passed { t!("{grader} passed", grader) } else { t!("{grader} failed", grader) }
}

fn judge_said(passed: bool) -> &'static str {
    if passed { t!("judge passed") } else { t!("judge failed") }
}

/// The answers on which the two graders' verdicts meet `test`.
fn where_both(pairing: &Pairing, label: String, test: impl Fn(bool, bool) -> bool + Send + Sync + 'static) -> Behind {
    let (first, second) = (pairing.first.clone(), pairing.second.clone());
    Behind::new(label, move |study, ix| {
        first.passed(study, ix).zip(second.passed(study, ix)).is_some_and(|(first, second)| test(first, second))
    })
}

fn cell_of(pairing: &Pairing, first: bool, second: bool) -> Behind {
    let label = format!("{}, {}", said(&pairing.first, first), said(&pairing.second, second));
    where_both(pairing, label, move |a, b| (a, b) == (first, second))
}

fn against_reviewers(agreement: &Agreement, medium: Medium) -> Vec<Part> {
    let matrix = |pairing: &Pairing| {
        let row = |judge: bool| {
            let count =
                |reviewers| Cell::figure(pairing.confusion.count(judge, reviewers), cell_of(pairing, judge, reviewers));
            vec![Cell::label(judge_said(judge)), count(true), count(false)]
        };
        let matched = |passed| Cell::figure(pairing.confusion.matched(passed), cell_of(pairing, passed, passed));
        let rows = [
            row(true),
            row(false),
            vec![Cell::label(t!("true-positive rate")), matched(true), Cell::default()],
            vec![Cell::label(t!("true-negative rate")), Cell::default(), matched(false)],
        ];
        Part::table(&[pairing.first.name(), t!("reviewers passed"), t!("reviewers failed")], rows)
    };
    let judges = &agreement.against_reviewers;
    let mut parts: Vec<Part> = judges.iter().take(medium.rows()).filter_map(matrix).collect();
    parts.extend(left_off(judges.len(), medium, |k, n| t!("The {k} of {n} judges most reviewed.", k, n)));
    if !judges.is_empty() {
        parts.push(Part::text(t!(
            "These rates describe the answers that were reviewed. Only an audit speaks for the rest."
        )));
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
        let passed = Behind::new(said(grader, true), move |study, ix| who.passed(study, ix) == Some(true));
        vec![Cell::label(grader), Cell::figure(*rate, passed).with_bar(rate.share())]
    };
    let pair = |pairing: &Pairing| {
        let (Pairing { first, second, confusion }, agreed) = (pairing, pairing.confusion.agreed());
        let differ = where_both(pairing, t!("{first} and {second} differ", first, second), |a, b| a != b);
        vec![
            Cell::label(first),
            Cell::label(second),
            Cell::figure(agreed, where_both(pairing, t!("{first} and {second} agree", first, second), |a, b| a == b)),
            Cell::figure(agreed.n - agreed.k, differ.clone()),
            Cell::figure(
                confusion.kappa().map_or_else(|| Figure::Text("–".into()), |kappa| Figure::Decimal(kappa, 2)),
                differ,
            ),
        ]
    };
    let parts = [
        Part::table(&[t!("grader"), t!("passed¦by a grader")], graders.iter().take(medium.rows()).map(passes)),
        left_off(graders.len(), medium, |k, n| t!("The {k} of {n} graders with the most verdicts.", k, n)),
        Part::table(
            &[t!("grader"), t!("against"), t!("agree"), t!("differ"), "kappa"],
            pairs.iter().take(medium.rows()).map(pair),
        ),
        left_off(pairs.len(), medium, |k, n| t!("The {k} of {n} pairs with the most answers in common.", k, n)),
        pairs.is_empty().then(|| Part::text(t!("No two of them graded the same answer."))),
    ];
    parts.into_iter().flatten().collect()
}

fn audited(study: &Study, answers: &[AnswerIx]) -> Vec<Part> {
    let estimate = audit::estimate(study, answers);
    if estimate.audited() == 0 {
        return Vec::new();
    }
    let audited = behind::audited();
    let right =
        Behind::new(t!("right in the audit"), |study, ix| audit::verdict(study, ix).is_some_and(|v| v.is_right()));
    let row = |passed: bool, stratum: Stratum| {
        let label = judge_said(passed);
        let within = Behind::new(label, move |study, ix| audit::stratum(study, ix) == Some(passed));
        let (audited, right) = (within.and(&audited), within.and(&right));
        let figures = [Cell::figure(stratum.size, within), Cell::figure(stratum.audited.n, audited)];
        [Cell::label(label)].into_iter().chain(figures).chain([Cell::figure(stratum.audited, right)]).collect()
    };
    let strata = [row(true, estimate.passed), row(false, estimate.failed)];
    let mut parts =
        Vec::from_iter(Part::table(&[t!("drawn from"), t!("answers"), t!("audited"), t!("found right")], strata));
    match corrected_row(&estimate) {
        Some(row) => parts.extend(Part::table(&["", t!("rate"), t!("95% interval")], [row])),
        None => parts.push(Part::text(t!("Go on: the corrected rate needs an audit verdict in both rows."))),
    }
    if estimate.skipped > 0 {
        parts.push(Part::Warning(t!(
            "The audit passed over {k} {k:answer|answers} of the draw. If they were skipped by choice or by a \
            filter, the rate is biased.",
            k = estimate.skipped
        )));
    }
    parts
}

pub(super) fn corrected_row(estimate: &Estimate) -> Option<Vec<Cell>> {
    let (share, interval) = estimate.corrected()?;
    let rate = Cell::figure(Figure::Share(share), behind::audited()).with_bar(Some(share));
    Some(vec![Cell::label(t!("answered right, corrected")), rate, Cell::figure(interval, behind::audited())])
}
