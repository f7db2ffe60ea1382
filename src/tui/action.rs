//! Everything that a key or a click can ask for.

use crate::ask::experiment::Aim;
use crate::run::{AnswerIx, Cause, GoldFault, Grade, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Quit,
    Suspend,
    Redraw,
    /// Leaves the innermost thing that is open.
    Back,
    Confirm,
    /// To the next question, row or slide.
    Move(Way),
    /// To the next answer or column.
    Across(Way),
    End(Way),
    Scroll(Way),
    Page(Way),
    /// Chooses the item with this position in a list, a menu or a page of figures.
    Pick(usize),
    Open(View),
    Read(Topic),
    Ask(Question),
    Look(Look),
    Review(Verb),
    Probe(Probe),
    /// Finds any action by typing.
    Palette,
    ChooseQueue,
    ChooseCause,
    Copy,
    HandOff,
    SaveRecipe,
    /// Reads the file by the saved recipe of a run beside it.
    TakeRecipe,
    /// Between the broken and the fixed questions of a comparison.
    Flip,
    /// Between a slide and all its caveats.
    Caveats,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Previous,
    Next,
}

impl Way {
    /// `by` steps from `at`, staying below `count`.
    pub fn step(self, at: usize, by: usize, count: usize) -> usize {
        let moved = if self == Self::Next { at.saturating_add(by) } else { at.saturating_sub(by) };
        moved.min(count.saturating_sub(1))
    }

    /// One step around a ring, entering at its first or last item.
    pub fn around(self, at: Option<usize>, count: usize) -> Option<usize> {
        let last = count.checked_sub(1)?;
        Some(match self {
            Self::Next => at.filter(|&at| at < last).map_or(0, |at| at + 1),
            Self::Previous => at.and_then(|at| at.checked_sub(1)).map_or(last, |at| at.min(last)),
        })
    }
}

/// A change in how the question on screen is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// To the queue's next answer, in this question or a later one.
    Onward,
    Focus(AnswerIx),
    Value(Way),
    /// The value with this position in an answer, or in the gold.
    ValueOf(Option<AnswerIx>, usize),
    Mark(Way),
    ScrollAnswer(Way),
    Fold,
    Zoom,
    Diff,
    List,
}

/// Asking a model about the case on screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    Propose(Aim),
    Send,
    Cancel,
    CopyWording,
}

/// A review that takes one key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Judge(Verdict),
    Agree,
    Grade(Grade),
    Cause(Cause),
    Defer,
    Star,
    Clear,
    Undo,
    /// Says again what the outdated reviews said.
    Confirm,
    /// Takes over the reviews that fit from the runs nearby.
    Adopt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Overview,
    Matrix,
    Disagreements,
    Judges,
    Audit,
    Files,
    Presentation,
}

/// Something to read in a window over the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Help,
    Why,
    History,
    Turns,
    Reasoning,
    Raw,
    Elsewhere,
    /// The calls that await consent.
    Proposal,
    Experiments,
}

/// Something to type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Filter,
    Search,
    Jump,
    Note,
    Tag,
    /// For all the answers behind a figure.
    TagAll,
    Gold(GoldFault),
    Threshold,
}
