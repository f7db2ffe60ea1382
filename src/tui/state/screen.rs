//! The screens, each with what it remembers.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Fields, Page, Selection};
use crate::analysis::compare::{Comparison, Pair, Shift};
use crate::analysis::trend::{Case, Turn};
use crate::analysis::{Filter, Study, Tally};
use crate::report::sheet::Section;
use crate::report::story::Story;
use crate::run::{AnswerId, AnswerIx, BlockIx, Gold, Name, Review};
use crate::tui::text::{Scroll, Styled};

#[derive(Default)]
pub enum Screen {
    /// The inspector itself.
    #[default]
    Answers,
    Figures(Figures),
    Fields(Box<Fields>),
    Matrix(Matrix),
    Compare(Box<Compare>),
    Trend(Grid),
    Present(Present),
}

/// The pages of figures.
#[derive(Clone, Copy)]
pub enum Subject {
    Overview,
    Judges,
    Comparison,
    Trend,
}

pub struct Figures {
    pub subject: Subject,
    pub sections: Vec<Section>,
    pub page: Page,
    /// The chosen figure.
    pub at: usize,
    pub top: usize,
}

/// Questions down, systems across.
pub struct Matrix {
    pub systems: Vec<Option<Name>>,
    /// A block of each case. The cases on which the systems differ come first.
    pub cases: Vec<BlockIx>,
    pub differing: usize,
    pub row: usize,
    pub column: usize,
}

impl Matrix {
    pub fn new(study: &Study, selection: &Selection) -> Self {
        let run = study.run();
        let (mut systems, mut differ, mut alike) = (Vec::new(), Vec::new(), Vec::new());
        for case in study.cases() {
            let answers = |&block: &BlockIx| run[block].answers.iter().copied().filter(|&ix| selection.has(ix));
            let blocks: Vec<BlockIx> = case.iter().copied().filter(|block| answers(block).next().is_some()).collect();
            for &block in &blocks {
                if !systems.contains(&run[block].system) {
                    systems.push(run[block].system.clone());
                }
            }
            let passes = |block: &BlockIx| {
                let verdicts = answers(block).filter_map(|ix| study.finding(ix).scored());
                verdicts.map(|verdict| verdict.is_right()).reduce(|a, b| a || b)
            };
            let has = |outcome| blocks.iter().any(|block| passes(block) == Some(outcome));
            if has(true) && has(false) { &mut differ } else { &mut alike }.extend(blocks.first());
        }
        let differing = differ.len();
        differ.append(&mut alike);
        Self { systems, cases: differ, differing, row: 0, column: 0 }
    }

    pub fn cell(&self, study: &Study, selection: &Selection, row: usize, column: usize) -> Vec<AnswerIx> {
        let run = study.run();
        let blocks = self.cases.get(row).into_iter().flat_map(|&block| &study.cases()[study.case_of(block).get()]);
        let own = blocks.filter(|&&block| Some(&run[block].system) == self.systems.get(column));
        own.flat_map(|&block| &run[block].answers).copied().filter(|&ix| selection.has(ix)).collect()
    }
}

/// The run that the opened one is compared with.
pub struct Baseline {
    pub name: String,
    pub study: Study,
    pub filter: Filter,
    pub answers: Vec<AnswerIx>,
    /// The reviews of a trend's other runs, for the later one.
    pub lent: Vec<Review>,
    /// The later answer to open on.
    pub first: Option<AnswerId>,
}

/// The place among a trend's cases.
#[derive(Default)]
pub struct Grid {
    pub sentences: Vec<String>,
    pub at: usize,
    /// The chosen change of that case, counted back from its latest.
    pub turn: usize,
}

impl Grid {
    pub fn turn_of(case: &Case, back: usize) -> Option<&Turn> {
        case.turns.iter().rev().nth(back)
    }
}

pub struct Compare {
    pub comparison: Comparison,
    pub shift: Shift,
    pub at: usize,
    pub scroll: Scroll,
    pub read: RefCell<Option<Rc<ReadPair>>>,
}

/// What takes the two blocks to be read, and so is kept from frame to frame.
pub struct ReadPair {
    pub of: [(AnswerId, Gold); 2],
    pub answers: [Styled; 2],
    pub diff: Styled,
}

impl Compare {
    /// The one on screen.
    pub fn pair(&self) -> Option<&Pair> {
        self.comparison.shifted(self.shift).nth(self.at)
    }

    /// The answers on screen, before and after.
    pub fn answers(&self) -> Option<(AnswerIx, AnswerIx)> {
        let pair = self.pair()?;
        Some((*pair.before.first()?, *pair.after.first()?))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SlideView {
    /// With only its gravest caveat.
    #[default]
    Slide,
    Caveats,
}

pub struct Present {
    pub story: Story,
    pub at: usize,
    pub view: SlideView,
    pub scroll: Scroll,
}

/// The figures in the header.
#[derive(Default)]
pub struct Scores {
    pub tally: Tally,
    /// The answers that a judge or a reviewer failed, and how many of them are reviewed.
    pub failures: usize,
    pub reviewed: usize,
    /// The reviews that match no answer, and those that a change has outdated.
    pub unmatched: usize,
    pub outdated: usize,
}
