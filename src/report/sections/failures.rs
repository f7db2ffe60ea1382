//! Who failed, what to do about it, and what else is worth a look.

use super::behind;
use crate::analysis::evidence::Whereabouts;
use crate::analysis::{Basis, Diagnosis, Flag, Rate, Tally};
use crate::report::sheet::{Behind, Cell, Part, Section};

/// The failures by diagnosis, commonest first.
pub fn section(tally: &Tally) -> Option<Section> {
    let causes = tally.causes();
    let most = causes.first().map_or(0, |&first| tally.diagnosed(first));
    let any_estimate = causes.iter().any(|&cause| tally.diagnosed_by_estimate(cause) > 0);
    let row = |&cause: &Diagnosis| {
        let (count, estimates) = (tally.diagnosed(cause), tally.diagnosed_by_estimate(cause));
        let share =
            Cell::rate(Rate { k: count, n: tally.failed() }, behind::diagnosed(cause)).with_estimates(estimates);
        let by_estimate = Behind::new("by estimate", |study, ix| study.finding(ix).basis == Basis::Estimate);
        let mut row = vec![Cell::label(cause), share.with_bar(Rate { k: count, n: most }.share())];
        row.extend(any_estimate.then(|| Cell::figure(estimates, behind::diagnosed(cause).and(&by_estimate))));
        row
    };
    let headers = &["diagnosis", "failures", "by estimate"][..2 + usize::from(any_estimate)];
    let mut parts = Vec::from_iter(Part::table(headers, causes.iter().map(row)));
    if causes.is_empty() && tally.right > 0 {
        parts.push(Part::text("No answer failed."));
    }
    parts.extend(causes.iter().copied().map(advice));
    parts.extend(whereabouts(tally));

    let others: Vec<_> =
        [Diagnosis::Judge, Diagnosis::Lucky].into_iter().filter(|&one| tally.diagnosed(one) > 0).collect();
    let row = |&one: &Diagnosis| vec![Cell::label(one), Cell::figure(tally.diagnosed(one), behind::diagnosed(one))];
    parts.extend(Part::table(&["counted as right", "answers"], others.iter().map(row)));
    parts.extend(others.into_iter().map(advice));
    (!parts.is_empty()).then(|| Section::new("What to fix first", parts))
}

fn advice(diagnosis: Diagnosis) -> Part {
    Part::Text(format!("{diagnosis}: {}. {}", diagnosis.meaning(), diagnosis.advice().unwrap_or_default()))
}

/// The memory's failures, by whether the same system delivered the gold for another question.
fn whereabouts(tally: &Tally) -> Option<Part> {
    if tally.not_retrieved + tally.never_seen == 0 {
        return None;
    }
    let row = |label: &str, count: usize, is: fn(Whereabouts) -> bool, remedy: &str| {
        let found = Behind::new(label, move |study, ix| is(study.whereabouts(study.run()[ix].block)));
        let figure = Cell::figure(count, behind::diagnosed(Diagnosis::Memory).and(&found));
        (count > 0).then(|| vec![Cell::label(label), figure, Cell::label(remedy)])
    };
    let unknown = tally.diagnosed(Diagnosis::Memory) - tally.not_retrieved - tally.never_seen;
    let rows = [
        row(
            "stored, but not retrieved",
            tally.not_retrieved,
            |at| matches!(at, Whereabouts::Elsewhere { .. }),
            "fix retrieval",
        ),
        row("never seen in any block", tally.never_seen, |at| at == Whereabouts::NeverSeen, "check that it was stored"),
        row("could not be searched for", unknown, |at| at == Whereabouts::Unknown, "read the block"),
    ];
    Part::table(&["memory: the gold was", "failures", "what to do"], rows.into_iter().flatten())
}

pub fn flags(tally: &Tally) -> Option<Section> {
    let row = |&flag: &Flag| {
        let figure = Cell::figure(tally.flagged(flag), behind::flagged(flag));
        (tally.flagged(flag) > 0).then(|| vec![Cell::label(flag), figure, Cell::label(gist(flag))])
    };
    let table = Part::table(&["flag", "answers", "the answer"], Flag::ALL.iter().filter_map(row))?;
    Some(Section::new("Flags", [table]))
}

/// A flag's meaning, short enough for a column.
fn gist(flag: Flag) -> &'static str {
    match flag {
        Flag::Unbacked | Flag::Abstained | Flag::Flaky => flag.meaning(),
        Flag::WrongLine => "gives another line's value",
        Flag::UnresolvedRelative => "repeats a relative date",
        Flag::PassSuspect => "passed, yet declines or contradicts the gold",
        Flag::GoldSuspect => "agrees with other models against the gold",
    }
}
