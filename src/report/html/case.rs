//! One block with its gold and its answers, side by side.

use std::ops::Range;

use askama::Template;

use super::choice::{most_telling, needs_a_look};
use super::fold::{self, Part, State};
use super::marked::{Mark, Marked, Tint};
use super::remarks::{self, Remark};
use super::tips::Tips;
use super::{clip, listed_as};
use crate::analysis::evidence::{self, AnswerEvidence, Explanation, Trap};
use crate::analysis::{Basis, BlockGrade, Diagnosis, Flag, Study};
use crate::report::story::labels::{self, AnswerLabel, GoldLabel};
use crate::report::story::{self, Example, Remedy, if_any};
use crate::run::{AnswerIx, Block, BlockIx, Grade, Reply, Turn, Verdict};
use crate::words::{list, t};

const PLACES_SHOWN: usize = 8;

#[derive(Template)]
#[template(path = "case.html", config = "src/report/html/askama.toml")]
pub struct Case<'a> {
    /// The id of a listed case, which its link leads to.
    anchor: Option<String>,
    block: &'a Block,
    grade: Option<BlockGrade>,
    parts: Vec<Stretch<'a>>,
    traps: Vec<String>,
    block_remarks: Vec<Remark>,
    gold: String,
    gold_label: GoldLabel,
    gold_marks: Vec<Mark>,
    gold_remarks: Vec<Remark>,
    replies: Vec<Said<'a>>,
    more_replies: Option<String>,
    conclusions: Vec<Conclusion>,
}

impl<'a> Case<'a> {
    /// The block with these answers of its own, and all that was said of them.
    pub fn full(study: &'a Study, block: BlockIx, answers: &[AnswerIx], allowance: usize) -> Self {
        let shown = most_telling(study, answers);
        let explanation = evidence::explain(study.run(), &study.run()[block]);
        let offsets = story::places_that_matter(&study.run()[block], &explanation, &shown, PLACES_SHOWN);
        let mut case = Self::new(study, block, &shown, &explanation, &offsets, allowance);
        case.anchor = Some(anchor(case.block));
        case.more_replies = if_any(answers.len() - shown.len(), |k| {
            t!("{k,} more {k:answer|answers} from this text {k:is|are} left out to keep the page small.", k)
        });
        case.block_remarks = remarks::of_block(study, block);
        let block_text = case.block.text().unwrap_or_default();
        case.traps = explanation.traps.iter().map(|trap| trap_sentence(trap, block_text)).collect();
        for (said, &ix) in case.replies.iter_mut().zip(&shown) {
            let flags = study.finding(ix).flags.iter().filter(|&flag| match flag {
                Flag::Unbacked => false,
                Flag::WrongLine | Flag::UnresolvedRelative => !case.gold_label.is_faulty,
                _ => true,
            });
            said.notes.extend(flags.map(|flag| story::flag(study, ix, flag, explanation.of(case.block, ix))));
            said.notes.extend(if_any(study.outdated(ix).count(), |k| {
                t!("{k,} earlier {k:review no longer applies|reviews no longer apply}: the text has changed.", k)
            }));
        }
        case.conclusions = Conclusion::all(study, &shown);
        case
    }

    /// An example of the story, with no more than it takes to make its point.
    pub fn brief(study: &'a Study, example: &Example, allowance: usize) -> Self {
        let block = study.run()[example.answer].block;
        let shown = Vec::from_iter([example.answer].into_iter().chain(example.contrast).chain(example.also_failed));
        let explanation = evidence::explain(study.run(), &study.run()[block]);
        let mut case = Self::new(study, block, &shown, &explanation, &example.offsets, allowance);
        for said in &mut case.replies {
            if !matches!(said.diagnosis, Diagnosis::Judge | Diagnosis::JudgeSuspect) {
                said.remarks.clear();
            }
        }
        case
    }

    fn new(
        study: &'a Study,
        ix: BlockIx,
        shown: &[AnswerIx],
        explanation: &Explanation,
        offsets: &[usize],
        allowance: usize,
    ) -> Self {
        let (block, grade) = (&study.run()[ix], labels::standing_grade(study, ix));
        let text = block.text().unwrap_or_default();
        let mut tips = Tips::new(text, grade.is_some_and(|found| found.grade == Grade::Yes));
        let gold_label = GoldLabel::of(study, block);
        let is_in_force = gold_label.gold == block.gold.text();
        let gold_marks =
            explanation.gold_values.iter().filter(|_| is_in_force).map(|value| tips.gold_value(value)).collect();
        let said = |&ix: &AnswerIx| Said::new(study, ix, explanation.of(block, ix), &mut tips);
        let replies = shown.iter().map(said).collect();
        let gold_lines = if labels::may_mark_gold(study, ix) { &explanation.gold_lines } else { &[][..] };
        let on_gold_line = |span: &&Range<usize>| gold_lines.contains(&crate::text::line_of(text, span.start));
        let gold = explanation.gold_marks.iter().filter(on_gold_line).map(|span| (span, Tint::Gold));
        let traps = explanation.traps.iter().map(|trap| (&trap.span, Tint::Trap));
        let marks = gold.chain(traps).map(|(span, role)| Mark { span: span.clone(), role });
        let marks = Vec::from_iter(marks.chain(tips.into_places()));
        let stretch = |part| Stretch::new(&part, text, &marks, gold_lines);
        Self {
            anchor: None,
            block,
            grade: grade.filter(|_| !block.is_unanswerable()),
            parts: fold::fold(text, offsets, allowance).into_iter().map(stretch).collect(),
            traps: Vec::new(),
            block_remarks: Vec::new(),
            gold: clip::whole(&gold_label.gold),
            gold_label,
            gold_marks,
            gold_remarks: remarks::of_gold(study, block),
            replies,
            more_replies: None,
            conclusions: Vec::new(),
        }
    }

    fn marked_gold(&self) -> Marked<'_> {
        Marked::new(&self.gold, 0..self.gold.len(), &self.gold_marks)
    }

    /// Whether a repetition's number tells one answer from another.
    fn has_repetitions(&self) -> bool {
        self.replies.iter().any(|said| said.repetition != self.replies[0].repetition)
    }
}

/// A part of the folded block, ready to be drawn.
struct Stretch<'a> {
    state: State,
    label: String,
    rows: Vec<Line<'a>>,
}

struct Line<'a> {
    /// `None` where a long line goes on.
    number: Option<usize>,
    holds_gold: bool,
    text: Marked<'a>,
}

impl<'a> Stretch<'a> {
    fn new(part: &Part, text: &'a str, marks: &[Mark], gold_lines: &[usize]) -> Self {
        let (first, last) = (&part.rows[0], &part.rows[part.rows.len() - 1]);
        let (k, n) = (first.line, last.line);
        let label = match (first.line == last.line, first.starts_line && last.ends_line) {
            (true, true) => t!("line {k,}", k),
            (true, false) => t!("part of line {k,}", k),
            (false, _) => t!("lines {k,} to {n,}", k, n),
        };
        let line = |row: &fold::Row| Line {
            number: (row.starts_line || row == first).then_some(row.line),
            holds_gold: gold_lines.contains(&(row.line - 1)),
            text: Marked::new(text, row.span.clone(), marks),
        };
        let rows = part.rows.iter().filter(|_| part.state != State::LeftOut).map(line).collect();
        Self { state: part.state, label, rows }
    }
}

/// One answer, with what was said of it.
struct Said<'a> {
    model: Option<&'a str>,
    repetition: Option<String>,
    label: AnswerLabel,
    diagnosis: Diagnosis,
    text: Marked<'a>,
    cut_short: Option<String>,
    /// Everyone who read it passed it, and nothing about it stands out.
    is_plain_pass: bool,
    remarks: Vec<Remark>,
    notes: Vec<String>,
}

impl<'a> Said<'a> {
    fn new(study: &'a Study, ix: AnswerIx, evidence: &AnswerEvidence, tips: &mut Tips) -> Self {
        let (answer, finding) = (&study.run()[ix], study.finding(ix));
        let (Reply::Text(text) | Reply::Error(text)) = &answer.reply;
        let (text, cut_short) = clip::split(text);
        let traced = evidence.traced().into_iter().filter(|one| one.span.start < text.len());
        let marks = Vec::from_iter(traced.map(|one| tips.value(&one)));
        let mut remarks = remarks::of_judges(study, ix);
        remarks.extend(remarks::of_reviewers(study, ix));
        Self {
            model: answer.model.as_deref(),
            repetition: answer.repetition.map(|n| t!("try {k,}", k = n)),
            label: AnswerLabel::of(study, ix),
            diagnosis: finding.diagnosis,
            text: Marked::new(text, 0..text.len(), &marks),
            cut_short,
            is_plain_pass: !needs_a_look(study, ix)
                && finding.reviewed.is_none()
                && answer.verdicts.iter().all(|vote| vote.verdict == Some(Verdict::Right)),
            remarks,
            notes: Vec::new(),
        }
    }
}

/// A diagnosis, given once for all the answers that it is true of.
struct Conclusion {
    diagnosis: Diagnosis,
    is_estimate: bool,
    why: String,
    remedy: Remedy,
    answers: usize,
    /// The models whose answers it is about.
    models: Vec<String>,
}

impl Conclusion {
    fn all(study: &Study, answers: &[AnswerIx]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for &ix in answers.iter().filter(|&&ix| needs_a_look(study, ix)) {
            let (diagnosis, why) = (study.finding(ix).diagnosis, story::why(study, ix));
            let remedy = Remedy::of(study, ix);
            let known =
                all.iter().position(|known| known.diagnosis == diagnosis && known.why == why && known.remedy == remedy);
            let position = known.unwrap_or_else(|| {
                let is_estimate = study.finding(ix).basis == Basis::Estimate;
                all.push(Self { diagnosis, is_estimate, why, remedy, answers: 0, models: Vec::new() });
                all.len() - 1
            });
            all[position].answers += 1;
            let models = &mut all[position].models;
            if let Some(model) = study.run()[ix].model.as_deref().filter(|model| models.iter().all(|own| own != model))
            {
                models.push(model.to_owned());
            }
        }
        all
    }
}

/// Case names repeat across systems, and a block's id does not. It also stays the same when the page is made again.
pub fn anchor(block: &Block) -> String {
    format!("case-{}", block.id)
}

fn trap_sentence(trap: &Trap, block: &str) -> String {
    let words = labels::quoted(block.get(trap.span.clone()).unwrap_or_default());
    let warning = t!("{words}, on line {k,}, may mislead a model.", words, k = trap.line + 1);
    format!("{warning} {} {}", trap.problem, trap.rewrite)
}

/// The date of an ISO timestamp; any other spelling stays whole.
fn day(asked_at: &str) -> String {
    let date = asked_at.get(..10).and_then(|day| day.parse::<jiff::civil::Date>().ok().filter(|_| day.contains('-')));
    date.map_or_else(|| asked_at.to_owned(), |date| date.strftime(t!("%-d %B %Y¦strftime")).to_string())
}

fn conversation(block: &Block) -> String {
    let turn = |turn: &Turn| turn.role.iter().chain([&turn.content]).cloned().collect::<Vec<_>>().join(": ");
    block.history.iter().map(turn).collect::<Vec<_>>().join("\n")
}
