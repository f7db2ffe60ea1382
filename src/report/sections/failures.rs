//! Who failed, what to do about it, and what else is worth a look.

use super::behind;
use crate::analysis::clusters::{Cluster, Clusters};
use crate::analysis::evidence::Whereabouts;
use crate::analysis::{Basis, Diagnosis, Flag, Rate, Summary, Tally};
use crate::report::sheet::{Behind, Cell, Part, Section};
use crate::words::{sentence, t};

const GROUPS_SHOWN: usize = 12;

/// The failures by diagnosis, commonest first.
pub fn section(tally: &Tally) -> Option<Section> {
    let causes = tally.causes();
    let most = causes.first().map_or(0, |&first| tally.diagnosed(first));
    let any_estimate = causes.iter().any(|&cause| tally.diagnosed_by_estimate(cause) > 0);
    let row = |&cause: &Diagnosis| {
        let (count, estimates) = (tally.diagnosed(cause), tally.diagnosed_by_estimate(cause));
        let share =
            Cell::figure(Rate { k: count, n: tally.failed() }, behind::diagnosed(cause)).with_estimates(estimates);
        let by_estimate = Behind::new(t!("by estimate"), |study, ix| study.finding(ix).basis == Basis::Estimate);
        let mut row = vec![Cell::label(cause.label()), share.with_bar(Rate { k: count, n: most }.share())];
        row.extend(any_estimate.then(|| Cell::figure(estimates, behind::diagnosed(cause).and(&by_estimate))));
        row
    };
    let headers = &[t!("diagnosis"), t!("failures"), t!("by estimate")][..2 + usize::from(any_estimate)];
    let mut parts = Vec::from_iter(Part::table(headers, causes.iter().map(row)));
    if causes.is_empty() && tally.right > 0 {
        parts.push(Part::text(t!("No answer failed.")));
    }
    let explained = |&cause: &Diagnosis| vec![Cell::label(cause.label()), advice(cause)];
    parts.extend(Part::table(&[t!("diagnosis"), t!("what it means, and what to do")], causes.iter().map(explained)));
    parts.extend(whereabouts(tally));
    let passed = |one: Diagnosis| {
        let figure = Cell::figure(tally.diagnosed(one), behind::diagnosed(one));
        (tally.diagnosed(one) > 0).then(|| vec![Cell::label(one.label()), figure, advice(one)])
    };
    let passes = [Diagnosis::Judge, Diagnosis::Lucky].into_iter().filter_map(passed);
    parts.extend(Part::table(&[t!("counted as right"), t!("answers"), ""], passes));
    (!parts.is_empty()).then(|| Section::new(t!("What to fix first"), parts))
}

/// The failures that share a cause, by how many answers a fix could win.
pub fn groups(summary: &Summary) -> Option<Section> {
    let Clusters { all, searched } = Clusters::of(summary.study, summary.answers);
    let row = |Cluster { name, answers, .. }: &Cluster| {
        let ids = answers.iter().map(|&ix| summary.study.run()[ix].id);
        vec![Cell::figure(answers.len(), Behind::among(name, ids)), Cell::label(name)]
    };
    let table = Part::table(
        &[t!("answers"), t!("share this cause; one answer may be in several groups")],
        all.iter().take(GROUPS_SHOWN).map(row),
    )?;
    let notes = [
        (all.len() > GROUPS_SHOWN)
            .then(|| t!("And {more} more. The JSON report has them all.", more = all.len() - GROUPS_SHOWN)),
        (searched.k < searched.n).then(|| {
            t!(
                "Misleading lines and traps were sought in the first {k} of {n} blocks. A filter narrows them.",
                k = searched.k,
                n = searched.n
            )
        }),
    ];
    Some(Section::new(t!("Groups of failures"), [table].into_iter().chain(notes.into_iter().flatten().map(Part::Text))))
}

fn advice(diagnosis: Diagnosis) -> Cell {
    Cell::label(format_args!("{} {}", sentence(diagnosis.meaning()), diagnosis.advice().unwrap_or_default()))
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
    let elsewhere = |at| matches!(at, Whereabouts::Elsewhere { .. });
    let rows = [
        row(t!("stored, but not retrieved"), tally.not_retrieved, elsewhere, t!("fix retrieval")),
        row(
            t!("never seen in any block"),
            tally.never_seen,
            |at| at == Whereabouts::NeverSeen,
            t!("check that it was stored"),
        ),
        row(t!("could not be searched for"), unknown, |at| at == Whereabouts::Unknown, t!("read the block")),
    ];
    Part::table(&[t!("memory: the gold was"), t!("failures"), t!("what to do")], rows.into_iter().flatten())
}

pub fn flags(tally: &Tally) -> Option<Section> {
    let row = |&flag: &Flag| {
        let figure = Cell::figure(tally.flagged(flag), behind::flagged(flag));
        (tally.flagged(flag) > 0).then(|| vec![Cell::label(flag.label()), figure, Cell::label(gist(flag))])
    };
    let table = Part::table(&[t!("flag"), t!("answers"), t!("the answer")], Flag::ALL.iter().filter_map(row))?;
    Some(Section::new(t!("Flags"), [table]))
}

/// A flag's meaning, short enough for a column.
fn gist(flag: Flag) -> &'static str {
    match flag {
        Flag::Unbacked | Flag::Abstained | Flag::Flaky => flag.meaning(),
        Flag::WrongLine => t!("gives another line's value"),
        Flag::UnresolvedRelative => t!("repeats a relative date"),
        Flag::PassSuspect => t!("passed, yet declines or contradicts the gold"),
        Flag::GoldSuspect => t!("failed, yet the block or other models agree with it"),
    }
}
