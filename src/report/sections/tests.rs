use std::path::Path;

use super::{comparison, judges, overview, reading};
use crate::analysis::compare::Comparison;
use crate::analysis::{Filter, Study, audit, disagreement};
use crate::order::Order;
use crate::read;
use crate::report::markdown;
use crate::report::sheet::{Cell, Part, Section};
use crate::run::{AnswerIx, Change, GoldFault, Grade, Reply, Review, Row, Run, Verdict};

/// A sample run with every kind of review made on it, and an audit under way.
fn reviewed_sample() -> Study {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample-runs/support-desk.jsonl");
    let run = read::load(&[path], &read::Options::default(), &mut |_, _| {}).unwrap().run;
    let mut study = Study::new(run, Vec::new(), None);
    let changes = [
        Change::Verdict(Verdict::Right),
        Change::Verdict(Verdict::Wrong),
        Change::Verdict(Verdict::Partial),
        Change::Tag("vague".into()),
        Change::Grade(Grade::No),
    ];
    let draw = audit::order(&study, &select(&study, ""));
    let mut reviews =
        vec![study.draft(draw[0], &"bo".into(), vec![Change::BadGold { fault: GoldFault::Stale, correct: None }])];
    for (n, &ix) in draw.iter().take(60).enumerate() {
        let queue = Some(audit::QUEUE.to_owned());
        reviews.push(Review { queue, ..study.draft(ix, &"ana".into(), vec![changes[n % 5].clone()]) });
        reviews.push(study.draft(ix, &"bo".into(), vec![changes[n % 4].clone()]));
    }
    study.add_reviews(reviews);
    study
}

fn select(study: &Study, filter: &str) -> Vec<AnswerIx> {
    filter.parse::<Filter>().unwrap().select(study)
}

/// Each cell with its section's title, its row's label and its column's header.
fn cells(sections: &[Section]) -> Vec<(String, &Cell)> {
    let mut cells = Vec::new();
    for section in sections {
        for part in &section.parts {
            let Part::Table(table) = part else { continue };
            for row in &table.rows {
                assert_eq!(row.len(), table.headers.len(), "{}", section.title);
                let place = |header| format!("{} / {} / {header}", section.title, row[0].text);
                cells.extend(table.headers.iter().map(place).zip(row));
            }
        }
    }
    cells
}

#[test]
fn every_figure_opens_exactly_what_it_counts() {
    let study = reviewed_sample();
    for filter in ["", "model:small", "system:threadline -tag:fact"] {
        let answers = select(&study, filter);
        let sections = [overview(&study, &answers), judges(&study, &answers)].concat();
        let mut checked = 0;
        for (place, cell) in cells(&sections) {
            let figure = cell.text.trim_start_matches('≈');
            assert!(cell.is_figure() || !figure.starts_with(|c: char| c.is_ascii_digit()), "{place} opens nothing");
            assert!(cell.bar.is_none_or(|bar| (0.0..=1.0).contains(&bar)), "{place}");
            let (Some(behind), Some(Ok(count))) = (&cell.behind, figure.split('/').next().map(str::parse::<usize>))
            else {
                continue;
            };
            let mut opened: Vec<_> = answers.iter().copied().filter(|&ix| (behind.pick)(&study, ix)).collect();
            let found = if place.contains("memory had it") || place.contains(": blocks ") {
                opened.order_by_key(|&ix| study.run()[ix].block);
                opened.chunk_by(|&a, &b| study.run()[a].block == study.run()[b].block).count()
            } else if place.starts_with("Unbacked values") {
                opened.iter().map(|&ix| study.facts(ix).unbacked as usize).sum()
            } else if place.starts_with("Stability") {
                let asked = |&ix: &AnswerIx| {
                    let block = study.run().block_of(ix);
                    (block.case(), &block.system, &study.run()[ix].model)
                };
                opened.iter().map(asked).collect::<std::collections::BTreeSet<_>>().len()
            } else {
                opened.len()
            };
            assert_eq!(found, count, "{place}, with the filter {filter:?}");
            checked += 1;
        }
        assert!(checked > 60, "only {checked} figures with the filter {filter:?}");
    }
}

#[test]
fn the_queue_and_a_single_answer_agree_on_what_is_in_doubt() {
    let study = reviewed_sample();
    let answers = select(&study, "");
    let one_by_one: Vec<_> = answers.iter().filter_map(|&ix| disagreement::of(&study, ix)).collect();
    assert_eq!(one_by_one, disagreement::all(&study, &answers));
    let queue = disagreement::queue(&study, &answers);
    assert_eq!(queue.len(), one_by_one.iter().filter(|one| !one.is_settled()).count());
    assert!(queue.len() < one_by_one.len());
    assert!(queue.iter().map(|&ix| disagreement::of(&study, ix).unwrap().kind).is_sorted());
}

#[test]
fn an_empty_selection_has_no_figure_that_is_not_a_number() {
    let study = reviewed_sample();
    let pairs = Comparison::of(&study, &[], &study, &[]);
    let sections =
        [overview(&study, &[]), judges(&study, &[]), comparison(&pairs, &study, &study), reading(study.run())].concat();
    let all = format!("{sections:?}");
    assert!(all.contains("No answer is selected") && !all.contains("NaN"), "{all}");
}

#[test]
fn hundreds_of_models_and_tags_give_short_tables_that_say_so() {
    let row = |n: usize| Row {
        model: Some(format!("model-{n}").into()),
        tags: vec![format!("tag-{n}").into()],
        ..Row::new("Why?".into(), Reply::Text("Because.".into()))
    };
    let study = Study::new(Run::of((0..400).map(row)), Vec::new(), None);
    let sections = overview(&study, &select(&study, ""));
    assert!(cells(&sections).len() < 500);
    assert!(format!("{sections:?}").contains("The 50 of 400 tags"));
}

#[test]
fn a_case_in_markdown_has_all_that_a_colleague_needs_and_no_live_markup() {
    let row = Row {
        case: Some("fee".into()),
        gold: crate::run::Gold::new(["13/10".to_owned()]),
        context: Some(crate::run::Context::from_text("Due 13/10\n```\n\u{1b}[2J")),
        has_answer: Some(Grade::Yes),
        model: Some("small".into()),
        ..Row::new("When is <b>it</b> due?".into(), Reply::Text("On 09/10.\n# Really".into()))
    };
    let mut study = Study::new(Run::of([row]), Vec::new(), None);
    let ix = AnswerIx::new(0);
    let review = study.draft(ix, &"ana".into(), vec![Change::Verdict(Verdict::Wrong)]);
    study.add_reviews([Review { note: Some("a *wrong* day".into()), ..review }]);
    let case = markdown::case(&study, study.run()[ix].block);
    for expected in [
        "## When is &lt;b&gt;it&lt;/b&gt; due?\n",
        "- **Gold:** 13/10\n- **Block had the answer:** yes (judge)\n",
        "````text\nDue 13/10\n```\n␛[2J\n````\n",
        "### small: wrong\n\n> On 09/10.  \n> \\# Really\n",
        "- **Reviewer ana:** wrong\n- **Note by ana:** a \\*wrong\\* day\n- **Diagnosis:** model-or-wording. ",
    ] {
        assert!(case.contains(expected), "{expected:?} is not in:\n{case}");
    }
}
