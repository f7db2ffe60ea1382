use std::ops::Range;

use super::{Estimate, QUEUE, Stratum, estimate, order, stratum, turn, verdict};
use crate::analysis::{Rate, Study};
use crate::run::{AnswerIx, Change, GoldFault, Judgement, Reply, Review, Row, Run, Verdict};

fn passing(passed: bool) -> Verdict {
    if passed { Verdict::Right } else { Verdict::Wrong }
}

/// The judge passes seven questions in ten.
fn study(questions: impl Iterator<Item = usize>) -> (Study, Vec<AnswerIx>) {
    let row = |n: usize| Row {
        verdicts: vec![Judgement::new("j".into(), Some(passing(n % 10 < 7)))],
        ..Row::new(n.to_string(), Reply::Text("yes".into()))
    };
    let study = Study::new(Run::of(questions.map(row)), Vec::new(), None);
    let answers = study.run().answer_ixs().collect();
    (study, answers)
}

fn review(study: &mut Study, ix: AnswerIx, change: Change, queue: &str) -> Review {
    let review = Review { queue: Some(queue.to_owned()), ..study.draft(ix, &"ana".into(), vec![change]) };
    study.add_reviews([review.clone()]);
    review
}

/// Each stratum's interval is from statsmodels' `proportion_confint`, at its size corrected for the finite population.
#[test]
fn the_corrected_rate_weighs_each_stratum_by_its_size() {
    let passed = Stratum { size: 700, audited: Rate { k: 27, n: 30 } };
    let failed = Stratum { size: 300, audited: Rate { k: 4, n: 20 } };
    let (share, interval) = Estimate { passed, failed, skipped: 0 }.corrected().unwrap();
    for (found, expected) in [(share, 0.69), (interval.low, 0.5778742701690063), (interval.high, 0.7672069334781088)] {
        assert!((found - expected).abs() < 1e-12, "{found} for {expected}");
    }
}

#[test]
fn there_is_no_rate_until_each_stratum_is_sampled_and_no_doubt_once_all_is() {
    let whole = Stratum { size: 4, audited: Rate { k: 3, n: 4 } };
    let untouched = Stratum { size: 2, audited: Rate::default() };
    assert_eq!(Estimate { passed: whole, failed: untouched, skipped: 0 }.corrected(), None);
    assert_eq!(Estimate::default().corrected(), None);
    let (share, interval) = Estimate { passed: whole, ..Estimate::default() }.corrected().unwrap();
    assert_eq!([share, interval.low, interval.high], [0.75; 3]);
}

/// The share of seeded audits whose interval holds the truth. Each stratum is (answers, truly right).
fn coverage(strata: [(usize, usize); 2], audited: usize, rng: &mut fastrand::Rng) -> f64 {
    const AUDITS: usize = 1000;
    let truth = (strata[0].1 + strata[1].1) as f64 / (strata[0].0 + strata[1].0) as f64;
    let members = |side: usize| (0..strata[side].0).map(move |n| (side, n < strata[side].1));
    let mut covered = Rate::default();
    for _ in 0..AUDITS {
        let timed = |(side, right): (usize, bool)| (turn(rng.u64(..), strata[side].0), side, right);
        let mut draw: Vec<_> = members(0).chain(members(1)).map(timed).collect();
        draw.select_nth_unstable_by(audited, |a, b| a.0.total_cmp(&b.0));
        let [mut passed, mut failed] = strata.map(|(size, _)| Stratum { size, audited: Rate::default() });
        for &(_, side, right) in &draw[..audited] {
            if side == 0 { &mut passed } else { &mut failed }.audited.count(right);
        }
        let found = Estimate { passed, failed, skipped: 0 }.corrected();
        covered.count(found.is_some_and(|(_, interval)| (interval.low..=interval.high).contains(&truth)));
    }
    covered.share().unwrap()
}

#[test]
fn the_interval_covers_the_truth_about_95_times_in_100() {
    let (mut rng, mut all) = (fastrand::Rng::with_seed(1), Vec::new());
    for (judge, strata) in [
        ("errs both ways", [(700, 630), (300, 70)]),
        ("strict", [(500, 490), (500, 210)]),
        ("lenient", [(920, 690), (80, 10)]),
        ("near perfect", [(700, 693), (300, 7)]),
    ] {
        for audited in [30, 100, 300] {
            let covered = coverage(strata, audited, &mut rng);
            println!("{judge}, {audited} audited: {:.1}%", covered * 100.0);
            assert!(covered >= 0.925, "{judge}, {audited} audited: {covered}");
            all.push(covered);
        }
    }
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    assert!((0.94..0.975).contains(&mean), "{mean}");
}

#[test]
fn the_draw_ignores_the_order_of_the_rows_and_the_reviews() {
    let questions = |(study, answers): &(Study, Vec<AnswerIx>)| {
        order(study, answers).into_iter().map(|ix| study.run().block_of(ix).question.clone()).collect::<Vec<_>>()
    };
    let mut reversed = study((0..200).rev());
    for ix in reversed.1.iter().step_by(3) {
        review(&mut reversed.0, *ix, Change::Verdict(Verdict::Right), "failures");
    }
    assert_eq!(questions(&study(0..200)).len(), 200);
    assert_eq!(questions(&study(0..200)), questions(&reversed));
}

#[test]
fn a_place_in_the_queue_does_not_give_the_verdict_away() {
    let (study, answers) = study(0..2000);
    let passes: Vec<bool> = order(&study, &answers).into_iter().map(|ix| stratum(&study, ix).unwrap()).collect();
    let share = |places: &mut dyn Iterator<Item = usize>| {
        let mut rate = Rate::default();
        places.for_each(|place| rate.count(passes[place]));
        rate.share().unwrap()
    };
    const START: Range<usize> = 1..600;
    let shares = [
        share(&mut START.step_by(2)),
        share(&mut START.skip(1).step_by(2)),
        share(&mut START.filter(|place| passes[place - 1])),
        share(&mut START.filter(|place| !passes[place - 1])),
    ];
    assert!(shares.iter().all(|share| (0.52..0.72).contains(share)), "{shares:?}");
}

#[test]
fn only_audit_verdicts_count_and_triage_takes_nothing_out_of_the_draw() {
    let (mut study, answers) = study(0..100);
    for &ix in &answers {
        if stratum(&study, ix) == Some(false) {
            review(&mut study, ix, Change::Verdict(Verdict::Right), "failures");
        }
    }
    assert_eq!(estimate(&study, &answers).audited(), 0);
    let draw = order(&study, &answers);
    for &ix in &draw[..40] {
        let agreed = passing(stratum(&study, ix).unwrap());
        review(&mut study, ix, Change::Verdict(agreed), QUEUE);
    }
    let found = estimate(&study, &answers);
    assert_eq!((found.audited(), found.skipped, found.corrected().unwrap().0), (40, 0, 0.7));

    review(&mut study, draw[99], Change::Verdict(Verdict::Right), QUEUE);
    assert!(estimate(&study, &answers).skipped > 0);
}

#[test]
fn an_audit_verdict_outlasts_a_change_of_mind_but_not_an_undo_or_a_clear() {
    let (mut study, answers) = study(0..1);
    let ix = answers[0];
    let blind = review(&mut study, ix, Change::Verdict(Verdict::Wrong), QUEUE);
    review(&mut study, ix, Change::Verdict(Verdict::Right), "all");
    assert_eq!(verdict(&study, ix), Some(Verdict::Wrong));
    review(&mut study, ix, Change::Undo(blind.id.unwrap()), QUEUE);
    assert_eq!(verdict(&study, ix), None);

    review(&mut study, ix, Change::Verdict(Verdict::Wrong), QUEUE);
    review(&mut study, ix, Change::Clear, "all");
    review(&mut study, ix, Change::Verdict(Verdict::Right), "all");
    assert_eq!(verdict(&study, ix), None);
}

#[test]
fn an_audit_verdict_does_not_outlast_its_gold() {
    let (mut study, answers) = study(0..1);
    let ix = answers[0];
    review(&mut study, ix, Change::Verdict(Verdict::Wrong), QUEUE);
    review(&mut study, ix, Change::BadGold { fault: GoldFault::Stale, correct: Some("yes".into()) }, "all");
    review(&mut study, ix, Change::Verdict(Verdict::Right), "all");
    assert_eq!((study.finding(ix).reviewed, verdict(&study, ix)), (Some(Verdict::Right), None));
}
