//! The question on screen: its block, its evidence and the answer in focus.

use std::ops::Range;

use foldhash::HashMap;

use super::{Card, Column, QueueKind};
use crate::analysis::Study;
use crate::analysis::evidence::{self, AnswerEvidence, Explanation, Ranked, Traced};
use crate::report::story::places_that_matter;
use crate::run::{AnswerIx, BlockIx, Gold, PlayedStep};
use crate::text::line_start;
use crate::tui::canvas::Pane;
use crate::tui::text::Scroll;

const LINES_KEPT: usize = 6;

/// A value or claim of the answer in focus, or a value of the gold, by position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueAt {
    Answer(usize),
    Gold(usize),
}

/// What the answer in focus is set against in a word diff.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Against {
    Gold,
    Answer(AnswerIx),
}

pub struct Shown {
    pub block: BlockIx,
    pub focus: AnswerIx,
    pub evidence: Explanation,
    /// The gold that the evidence is about.
    pub gold: Gold,
    /// Offsets on the few lines that a folded block keeps, even when it lacks the gold.
    pub places: Vec<usize>,
    pub columns: Vec<Column>,
    /// Those of the answer in focus, when it is a scenario's document.
    pub steps: Vec<PlayedStep>,
    pub value: Option<ValueAt>,
    pub diff: Option<Against>,
    /// The place in the block that `]` and `[` last went to.
    pub mark: Option<Range<usize>>,
    pub scrolls: HashMap<Pane, Scroll>,
}

impl Shown {
    /// Opens with the block scrolled to where the gold stands.
    pub fn new(study: &Study, focus: AnswerIx, queue: &QueueKind) -> Self {
        let block = study.run()[focus].block;
        let evidence = evidence::explain(study.run(), &study.run()[block]);
        let (places, columns, steps, scrolls) = Default::default();
        let mut shown = Self {
            block,
            focus,
            evidence,
            gold: study.run()[block].gold.clone(),
            places,
            columns,
            steps,
            value: None,
            diff: None,
            mark: None,
            scrolls,
        };
        shown.regroup(study, queue);
        if !shown.steps.is_empty() {
            shown.forget_gold();
        }
        shown.places = places_that_matter(&study.run()[block], &shown.evidence, &[focus], LINES_KEPT);
        shown.scroll_to_gold(study);
        shown
    }

    /// Takes over the scroll and the value in focus from an earlier reading of the same answer.
    pub fn keep_view(&mut self, old: Self) {
        (self.scrolls, self.value, self.mark) = (old.scrolls, old.value, old.mark);
        self.diff = old.diff.filter(|&against| against == Against::Gold);
    }

    /// Sorts the answers into cards again, after a review or a change of queue.
    pub fn regroup(&mut self, study: &Study, queue: &QueueKind) {
        let (run, answers) = (study.run(), &study.run()[self.block].answers);
        let equal = answers.iter().copied().filter(|&ix| run[ix].reply == run[self.focus].reply);
        self.steps = run[self.focus].steps();
        self.columns = match queue {
            // Its neighbours would give the verdict away, and only the drawn answer is part of the sample.
            QueueKind::Audit => vec![Column::single(study, vec![self.focus])],
            QueueKind::Disagreements => vec![Column::single(study, equal.collect())],
            _ => Column::by_model(study, answers),
        };
    }

    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.columns.iter().flat_map(|column| &column.cards)
    }

    /// The answers that a review of the focus applies to.
    pub fn card(&self) -> &[AnswerIx] {
        self.cards().find(|card| card.contains(&self.focus)).map_or(std::slice::from_ref(&self.focus), |card| card)
    }

    pub fn focused_column(&self) -> usize {
        self.columns.iter().position(|column| column.answers().any(|ix| ix == self.focus)).unwrap_or(0)
    }

    pub fn answer_pane(&self) -> Pane {
        Pane::Answers(self.columns.get(self.focused_column()).map_or(self.focus, Column::first))
    }

    /// The lines that come closest to the question, and do not hold the gold.
    pub fn closest(&self, most: usize) -> impl Iterator<Item = &Ranked> {
        self.evidence.ranked.iter().take(most).filter(|ranked| !self.evidence.gold_lines.contains(&ranked.line))
    }

    pub fn scroll(&self, pane: Pane) -> Scroll {
        self.scrolls.get(&pane).copied().unwrap_or_default()
    }

    /// The evidence in one of the block's answers.
    pub fn of(&self, study: &Study, answer: AnswerIx) -> &AnswerEvidence {
        self.evidence.of(&study.run()[self.block], answer)
    }

    /// The values that Tab goes through: the answer's, then the gold's.
    pub fn values(&self, study: &Study) -> Vec<ValueAt> {
        let in_answer = (0..self.of(study, self.focus).traced().len()).map(ValueAt::Answer);
        in_answer.chain((0..self.evidence.gold_values.len()).map(ValueAt::Gold)).collect()
    }

    pub fn traced(&self, study: &Study, at: ValueAt) -> Option<Traced<'_>> {
        match at {
            ValueAt::Answer(n) => self.of(study, self.focus).traced().into_iter().nth(n),
            ValueAt::Gold(n) => self.evidence.gold_values.get(n).map(Traced::from),
        }
    }

    /// Where the value that Tab is on starts, if it is in the answer.
    pub fn spotlight_offset(&self, study: &Study) -> Option<usize> {
        let at = self.value.filter(|at| matches!(at, ValueAt::Answer(_)))?;
        Some(self.traced(study, at)?.span.start)
    }

    /// The places in the block that bear on the value that Tab is on, best first.
    pub fn spotlit(&self, study: &Study) -> Vec<Range<usize>> {
        let places = |value: Traced| value.evidence.iter().cloned().chain(value.nearest_miss()).collect();
        self.value.and_then(|at| self.traced(study, at)).map(places).unwrap_or_default()
    }

    /// Where the answer in focus took a misplaced value from, and where the gold stands.
    pub fn mix_up(&self, study: &Study) -> Option<[Range<usize>; 2]> {
        let traced = self.of(study, self.focus).traced();
        let taken = traced.iter().find(|one| one.is_misplaced)?.evidence.first()?.clone();
        let (text, &line) = (study.run()[self.block].text()?, self.evidence.gold_lines.first()?);
        let start = line_start(text, line);
        Some([taken, self.evidence.gold_marks.iter().find(|mark| mark.start >= start)?.clone()])
    }

    /// A scenario's gold is a template and criteria, which neither the inputs nor the document are meant to state.
    fn forget_gold(&mut self) {
        let Explanation { gold_values, gold_marks, gold_lines, ranked, items, traps, answers, .. } = &mut self.evidence;
        (*gold_values, *gold_marks, *gold_lines, *ranked, *items, *traps) = Default::default();
        answers.iter_mut().for_each(|answer| (answer.items, answer.gold_marks, answer.misplaced) = Default::default());
    }

    /// Where the block lacks the gold, it goes to what comes closest to the question.
    pub fn scroll_to_gold(&mut self, study: &Study) {
        let fallback = Vec::from_iter(self.evidence.gold_lines.is_empty().then_some(self.focus));
        let reveal = places_that_matter(&study.run()[self.block], &self.evidence, &fallback, 1).first().copied();
        self.scrolls.insert(Pane::Block, Scroll { top: 0, reveal });
    }
}
