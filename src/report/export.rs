//! `export`: each answer as a native row, with its finding and reviews.

use std::io::{self, Write};
use std::ops::Range;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

use crate::analysis::evidence::{self, Claim, Explanation, Whereabouts};
use crate::analysis::{Basis, Diagnosis, Flag, GradeSource, Progress, Study};
use crate::order::Order;
use crate::review::Entry;
use crate::run::{AnswerId, AnswerIx, BlockIx, Grade, Judgement, Name, Review, Row, Scope, Verdict};
use crate::values::Value;

/// Rows made at once: enough to share among threads, few enough to hold in memory.
const BATCH: usize = 1024;

#[derive(Serialize)]
pub struct Exported {
    #[serde(flatten)]
    pub row: Row,
    pub finding: ExportedFinding,
}

#[derive(Serialize)]
pub struct ExportedFinding {
    id: AnswerId,
    verdict: Option<Verdict>,
    judged: Option<Verdict>,
    reviewed: bool,
    has_answer: Option<Grade>,
    has_answer_from: Option<GradeSource>,
    diagnosis: Diagnosis,
    /// Whether the diagnosis rests on an estimate.
    estimated: bool,
    why: String,
    flags: Vec<Flag>,
    /// The reviewers' own tags.
    tags: Vec<Name>,
    correct_gold: Option<String>,
    whereabouts: Option<&'static str>,
    outdated_reviews: usize,
    values: Vec<ExportedValue>,
    claims: Vec<ExportedClaim>,
    /// From 1, best first.
    gold_lines: Vec<usize>,
    states_gold: Option<Grade>,
}

#[derive(Serialize)]
struct ExportedClaim {
    text: String,
    #[serde(flatten)]
    span: Span,
    support: &'static str,
    evidence: Vec<Span>,
    misplaced: bool,
}

#[derive(Serialize)]
struct ExportedValue {
    text: String,
    #[serde(flatten)]
    span: Span,
    kind: &'static str,
    support: &'static str,
    weak: bool,
    misplaced: bool,
    evidence: Vec<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    working: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest_miss: Option<Span>,
}

/// Offsets in Unicode code points.
#[derive(Serialize)]
struct Span {
    start: usize,
    end: usize,
}

/// The offsets of a text's bytes that start no character.
struct CodePoints(Vec<usize>);

impl CodePoints {
    fn of(text: &str) -> Self {
        let places = 0..if text.is_ascii() { 0 } else { text.len() };
        Self(places.filter(|&at| !text.is_char_boundary(at)).collect())
    }

    fn span(&self, bytes: &Range<usize>) -> Span {
        let count = |offset: usize| offset - self.0.partition_point(|&at| at < offset);
        Span { start: count(bytes.start), end: count(bytes.end) }
    }
}

/// Hands each answer to `take`, in order.
pub fn each(study: &Study, answers: &[AnswerIx], take: &mut dyn FnMut(Exported) -> io::Result<()>) -> io::Result<()> {
    let run = study.run();
    let mut explained = HashMap::<BlockIx, Explanation>::default();
    for batch in answers.chunks(BATCH) {
        // A block with many answers runs through several batches.
        let blocks = HashSet::from_iter(batch.iter().map(|&ix| run[ix].block));
        explained.retain(|ix, _| blocks.contains(ix));
        let new = Vec::from_iter(blocks.into_iter().filter(|ix| !explained.contains_key(ix)));
        explained.par_extend(new.into_par_iter().map(|ix| (ix, evidence::explain(run, &run[ix]))));
        let rows: Vec<_> = batch.par_iter().map(|&ix| exported(study, ix, &explained[&run[ix].block])).collect();
        rows.into_iter().try_for_each(&mut *take)?;
    }
    Ok(())
}

pub fn jsonl(study: &Study, answers: &[AnswerIx], out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    each(study, answers, &mut |row| {
        line.clear();
        serde_json::to_writer(&mut line, &row)?;
        line.push(b'\n');
        out.write_all(&line)
    })
}

/// The answer as a row that gives the same finding when it is read again: with its reviews, and its primary judge first.
pub fn row(study: &Study, ix: AnswerIx) -> Row {
    let mut row = study.run().row(ix);
    if !study.ledger().is_empty() {
        row.reviews = reviews(study, ix);
    }
    if let Some(judge) = study.primary_judge(ix).filter(|_| !row.verdicts.is_empty()) {
        if row.verdicts.iter().all(|vote| &*vote.judge != judge) {
            row.verdicts.push(Judgement::new(judge.into(), None));
        }
        row.verdicts.order_by_key(|vote| &*vote.judge != judge);
    }
    row
}

/// The reviews behind the answer's finding, and the outdated ones, each fit to be read from the row alone.
fn reviews(study: &Study, ix: AnswerIx) -> Vec<Review> {
    let (run, ledger) = (study.run(), study.ledger());
    let current = ledger.concerning(run, ix);
    let outdated = study.outdated(ix).filter(|old| current.iter().all(|entry| entry.review().id != old.review().id));
    let copy = |entry: &Entry| {
        let review = if entry.binding.is_exact { entry.review().clone() } else { ledger.portable(run, entry)? };
        match entry.binding.seat {
            Some(seat) if seat == ix => Some(review),
            // An equal row carries its own reviews. Here they would be taken for this one's.
            Some(seat) if run[seat].id.has_content_of(run[ix].id) => None,
            _ if entry.binding.case.contains(&ix) => Some(review),
            _ => Some(review.only_from(Scope::Block)),
        }
    };
    outdated.chain(current.iter().copied()).filter_map(copy).collect()
}

fn exported(study: &Study, ix: AnswerIx, explanation: &Explanation) -> Exported {
    let (answer, block, finding) = (&study.run()[ix], study.run().block_of(ix), study.finding(ix));
    let grade = study.block_finding(answer.block).grade;
    let text = answer.reply.text().unwrap_or_default();
    let (in_answer, in_block) = (CodePoints::of(text), CodePoints::of(&block.read().unwrap_or_default()));
    let found = explanation.of(block, ix);
    let claim = |claim: &Claim| ExportedClaim {
        text: text.get(claim.span.clone()).unwrap_or_default().to_owned(),
        span: in_answer.span(&claim.span),
        support: claim.support.name(),
        evidence: claim.evidence.iter().map(|bytes| in_block.span(bytes)).collect(),
        misplaced: found.is_misplaced(&claim.span),
    };
    let value = |value: &Value| ExportedValue {
        text: text.get(value.span()).unwrap_or_default().to_owned(),
        span: in_answer.span(&value.span()),
        kind: value.kind().name(),
        support: value.support().name(),
        weak: value.is_weak(),
        misplaced: found.is_misplaced(&value.span()),
        evidence: value.evidence().iter().map(|bytes| in_block.span(bytes)).collect(),
        working: value.working().map(str::to_owned),
        nearest_miss: value.nearest_miss().map(|bytes| in_block.span(&bytes)),
    };
    let finding = ExportedFinding {
        id: answer.id,
        verdict: finding.verdict(),
        judged: finding.judged,
        reviewed: finding.progress == Progress::Reviewed,
        has_answer: grade.map(|found| found.grade),
        has_answer_from: grade.map(|found| found.from),
        diagnosis: finding.diagnosis,
        estimated: finding.basis == Basis::Estimate,
        why: study.why(ix),
        flags: finding.flags.iter().collect(),
        tags: study.marks(ix).tags.into_iter().cloned().collect(),
        correct_gold: study.ledger().bad_gold(block).and_then(|mark| mark.correct).map(str::to_owned),
        whereabouts: match (finding.diagnosis, study.whereabouts(answer.block)) {
            (Diagnosis::Memory | Diagnosis::Unsettled, Whereabouts::Elsewhere { .. }) => Some("not-retrieved"),
            (Diagnosis::Memory | Diagnosis::Unsettled, Whereabouts::NeverSeen) => Some("never-seen"),
            _ => None,
        },
        outdated_reviews: study.outdated(ix).count(),
        values: found.values.iter().map(value).collect(),
        claims: found.claims.iter().map(claim).collect(),
        gold_lines: explanation.ranked.iter().map(|ranked| ranked.line + 1).collect(),
        states_gold: study.facts(ix).opinion.map(|opinion| opinion.grade),
    };
    Exported { row: row(study, ix), finding }
}
