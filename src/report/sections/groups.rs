//! The figures by system, model and tag.

use std::cmp::Reverse;

use super::{Medium, behind, estimate_note, left_off};
use crate::analysis::{Diagnosis, Facet, Flag, Group, Score, Study, Summary, Tally};
use crate::order::Order;
use crate::report::sheet::{Behind, Cell, Figure, Part, Section};
use crate::run::Grade;
use crate::words::t;

/// The columns that the diagnoses of one table may take, which leaves room for the names within 80.
const DIAGNOSES_WIDTH: usize = 50;

/// A group, counted.
struct Row<'a> {
    group: &'a Group,
    tally: Tally,
    within: Behind,
}

pub fn sections(summary: &Summary, medium: Medium) -> Vec<Section> {
    let splits = |groups: &[Group]| groups.iter().any(|group| group.answers.len() < summary.answers.len());
    let facets = [(Facet::System, &summary.systems), (Facet::Model, &summary.models), (Facet::Tag, &summary.tags)];
    let facets = facets.into_iter().filter(|(_, groups)| splits(groups));
    let mut sections: Vec<_> = facets.map(|(facet, groups)| by_facet(summary, facet, groups, medium)).collect();
    sections.extend(reviewer_tags(summary, medium));
    sections
}

/// The groups that fit. Systems and models keep the run's order while they all do; otherwise most failures come first.
fn rows<'a>(study: &Study, facet: Facet, groups: &'a [Group], medium: Medium) -> Vec<Row<'a>> {
    let mut shown: Vec<&Group> = groups.iter().collect();
    if facet == Facet::Tag || groups.len() > medium.rows() {
        let failures =
            |group: &Group| group.answers.iter().filter(|&&ix| study.finding(ix).diagnosis.is_failure()).count();
        shown.order_by_cached_key(|group| Reverse((failures(group), group.answers.len())));
    }
    let row = |group: &'a Group| Row {
        group,
        tally: Tally::of(study, group.answers.iter().copied()),
        within: behind::in_group(facet, group),
    };
    shown.into_iter().take(medium.rows()).map(row).collect()
}

fn by_facet(summary: &Summary, facet: Facet, groups: &[Group], medium: Medium) -> Section {
    let rows = rows(summary.study, facet, groups, medium);
    let scores = |Row { group, tally, within }: &Row| {
        let rate = |score: Score| Cell::figure(score.rate(tally), within.and(&behind::earning(score)));
        let interval = Score::Right.interval(summary.study, &group.answers);
        vec![
            Cell::label(group.label()),
            rate(Score::HadAnswer).with_estimates(tally.estimated),
            rate(Score::Right),
            interval.map_or_else(Cell::default, |found| Cell::figure(found, within.and(&behind::scored(Score::Right)))),
        ]
    };
    let headers = [noun(facet), t!("memory had it"), t!("answered right"), t!("95% interval")];
    let mut parts = Vec::from_iter(Part::table(&headers, rows.iter().map(scores)));
    let sets = side_by_side(summary.tally.causes());
    match medium {
        Medium::Screen => {
            parts.extend(grid(&summary.tally, &rows));
            parts.extend(sets.iter().filter_map(|causes| failures(causes, &[], &rows)));
        }
        Medium::Report => {
            parts.extend(sets.split_first().and_then(|(first, rest)| failures(first, &rest.concat(), &rows)));
        }
    }
    parts.extend(left_off(groups.len(), medium, |k, n| match facet {
        Facet::System => t!("The {k} of {n} systems with the most failures.", k, n),
        Facet::Model => t!("The {k} of {n} models with the most failures.", k, n),
        Facet::Tag | Facet::ReviewerTag => t!("The {k} of {n} tags with the most failures.", k, n),
    }));
    // A report is read from the top, where the scores have explained the mark.
    parts.extend(estimate_note(summary.tally.estimated).filter(|_| medium == Medium::Screen));
    Section::new(t!("By {facet}", facet = noun(facet)), parts)
}

pub fn noun(facet: Facet) -> &'static str {
    match facet {
        Facet::System => t!("system"),
        Facet::Model => t!("model"),
        Facet::Tag | Facet::ReviewerTag => t!("tag"),
    }
}

/// Each group's share of right answers, by whether the block had the answer.
fn grid(whole: &Tally, rows: &[Row]) -> Option<Part> {
    let columns =
        [(Grade::Yes, t!("the block had it")), (Grade::Partial, t!("it had part")), (Grade::No, t!("it lacked it"))];
    let columns: Vec<_> = columns.into_iter().filter(|&(grade, _)| whole.right_given(Some(grade)).n > 0).collect();
    let row = |Row { group, tally, within }: &Row| {
        let rate = |&(grade, _): &(Grade, &str)| {
            let right = within.and(&behind::graded(Some(grade))).and(&behind::earning(Score::Right));
            Cell::figure(tally.right_given(Some(grade)), right).with_estimates(tally.estimated_given(Some(grade)).n)
        };
        [Cell::label(group.label())].into_iter().chain(columns.iter().map(rate)).collect()
    };
    let headers: Vec<&str> = [t!("right when")].into_iter().chain(columns.iter().map(|&(_, header)| header)).collect();
    Part::table(&headers, rows.iter().map(row)).filter(|_| columns.len() > 1)
}

/// Each group's failures, with a column for each of `causes` and one for all of `others`.
fn failures(causes: &[Diagnosis], others: &[Diagnosis], rows: &[Row]) -> Option<Part> {
    let columns = causes.iter().map(|cause| (cause.label(), std::slice::from_ref(cause)));
    let columns: Vec<_> = columns.chain((!others.is_empty()).then_some((t!("other¦failures"), others))).collect();
    let row = |Row { group, tally, within }: &Row| {
        let count = |&(name, these): &(&str, &[Diagnosis])| {
            let sum = |count: fn(&Tally, Diagnosis) -> usize| these.iter().map(|&one| count(tally, one)).sum::<usize>();
            let these = these.to_vec();
            let diagnosed = Behind::new(name, move |study, ix| these.contains(&study.finding(ix).diagnosis));
            Cell::figure(sum(Tally::diagnosed), within.and(&diagnosed))
                .with_estimates(sum(Tally::diagnosed_by_estimate))
        };
        [Cell::label(group.label())].into_iter().chain(columns.iter().map(count)).collect()
    };
    let headers: Vec<&str> = [t!("failures")].into_iter().chain(columns.iter().map(|&(name, _)| name)).collect();
    let failing = rows.iter().filter(|row| causes.iter().chain(others).any(|&cause| row.tally.diagnosed(cause) > 0));
    Part::table(&headers, failing.map(row))
}

/// The diagnoses in sets that each fit one table.
fn side_by_side(causes: Vec<Diagnosis>) -> Vec<Vec<Diagnosis>> {
    let width =
        |causes: &[Diagnosis]| causes.iter().map(|cause| cause.label().chars().count().max(6) + 2).sum::<usize>();
    let mut sets: Vec<Vec<Diagnosis>> = Vec::new();
    for cause in causes {
        match sets.last_mut().filter(|set| width(set) + width(&[cause]) <= DIAGNOSES_WIDTH) {
            Some(set) => set.push(cause),
            None => sets.push(vec![cause]),
        }
    }
    sets
}

fn reviewer_tags(summary: &Summary, medium: Medium) -> Option<Section> {
    let mut tags: Vec<&Group> = summary.reviewer_tags.iter().collect();
    tags.order_by_key(|group| Reverse(group.answers.len()));
    let most = tags.first()?.answers.len() as f64;
    let row = |group: &&Group| {
        let count = Cell::figure(group.answers.len(), behind::in_group(Facet::ReviewerTag, group));
        vec![Cell::label(group.label()), count.with_bar(Some(group.answers.len() as f64 / most))]
    };
    let table = Part::table(&[t!("tag"), t!("answers")], tags.iter().take(medium.rows()).map(row));
    let note = left_off(tags.len(), medium, |k, n| t!("The {k} of {n} tags most used.", k, n));
    Some(Section::new(t!("Reviewers' tags"), table.into_iter().chain(note)))
}

/// Unbacked values per 1,000 answers: over all, and for each model in each system.
pub fn unbacked(summary: &Summary, medium: Medium) -> Option<Section> {
    let overall = summary.tally.unbacked_per_1000()?;
    let mut split: Vec<_> = summary.systems_by_model().into_iter().filter(|(.., tally)| tally.checkable > 0).collect();
    if split.len() > medium.rows() {
        split.order_by_key(|(.., tally)| Reverse(tally.unbacked_values));
    }
    let most =
        split.iter().take(medium.rows()).filter_map(|(.., tally)| tally.unbacked_per_1000()).fold(overall, f64::max);
    let row = |label: String, tally: &Tally, stating: Behind| {
        let per_1000 = tally.unbacked_per_1000().unwrap_or_default();
        vec![
            Cell::label(label),
            Cell::figure(format!("{}/{}", tally.unbacked_values, tally.checkable), stating.clone()),
            Cell::figure(Figure::Decimal(per_1000, 1), stating).with_bar((most > 0.0).then(|| per_1000 / most)),
        ]
    };
    let mut rows = vec![row(t!("all¦answers").to_owned(), &summary.tally, behind::flagged(Flag::Unbacked))];
    for (system, model, tally) in split.iter().take(medium.rows()).filter(|_| split.len() > 1) {
        let names = [(&summary.systems, *system), (&summary.models, model)];
        let names: Vec<_> = names.iter().filter(|(all, _)| all.len() > 1).map(|(_, own)| own.label()).collect();
        let within = behind::in_group(Facet::System, system).and(&behind::in_group(Facet::Model, model));
        rows.push(row(names.join(" · "), tally, within.and(&behind::flagged(Flag::Unbacked))));
    }
    let table = Part::table(&["", t!("values/answers"), t!("per 1,000")], rows);
    let note = left_off(split.len(), medium, |k, n| t!("The {k} of {n} with the most.", k, n));
    Some(Section::new(t!("Unbacked values"), table.into_iter().chain(note)))
}
