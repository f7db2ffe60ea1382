//! All that the inspector remembers. Nothing here knows of a terminal.

mod asking;
mod columns;
mod fields;
mod files;
mod here;
mod mode;
mod page;
mod queue;
mod screen;
mod selection;
mod shown;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub use asking::{Asking, Proposal};
pub use columns::{Card, Column, gather};
use crossterm::event::Event;
pub use fields::{Fields, Setting};
pub use files::{Files, Intake, Offer};
pub use here::Here;
pub use mode::{Choice, Menu, Mode, Palette, Prompt};
pub use page::Page;
pub use queue::{Queue, QueueKind};
pub use screen::{Baseline, Compare, Figures, Grid, Matrix, Present, ReadPair, Scores, Screen, SlideView, Subject};
pub use selection::Selection;
pub use shown::{Against, Shown, ValueAt};

use super::action::Topic;
use super::canvas::Drawn;
use super::keys::Scope;
use super::text::Styled;
use super::theme::Ink;
use crate::analysis::trend::{Trend, Turn};
use crate::analysis::{Filter, Finding, Needle, Study, audit};
use crate::ask::experiment::Lab;
use crate::read::Options;
use crate::report::markdown::Opener;
use crate::review::Logs;
use crate::run::{AnswerIx, Name, Target};

/// A search marks no more places than this in one block.
const MATCHES_MARKED: usize = 5000;

/// What the command line settles for the whole sitting.
pub struct Settings {
    /// The run's name in the header.
    pub title: String,
    pub reviewer: Name,
    pub logs: Logs,
    pub options: Options,
    pub opener: Opener,
    pub opening: Opening,
    /// Under `--present` there is no way into the inspector, where a key could change a review.
    pub is_presentation: bool,
    /// Said once, when the run is on screen.
    pub greeting: Option<String>,
    /// `None` unless a server and a model were named.
    pub lab: Option<Arc<Lab>>,
}

/// The screen to open on.
pub enum Opening {
    Answers,
    Comparison(Box<Baseline>),
    /// It has no run of its own.
    Trend(Box<Trend>),
}

/// A place to go back to. It names content, so it outlives a reload and the program itself.
#[derive(Clone)]
pub struct Whereto {
    pub queue: QueueKind,
    pub answer: Option<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zoom {
    Block,
    Answer,
    Gold,
    Question,
}

/// How the reviewer has set up the panes. It holds from one question to the next.
#[derive(Default)]
pub struct Panes {
    /// `None` folds a long block.
    pub folded: Option<bool>,
    pub zoom: Option<Zoom>,
    /// `None` leaves it to the width.
    pub list: Option<bool>,
    pub search: Option<Needle>,
}

/// What only the outer loop can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Redraw,
    Copy(String),
    /// Opens this text in the reviewer's editor.
    Edit(String),
    /// Starts the calls that were confirmed.
    Send,
    /// A recipe has changed.
    Reread,
    /// From a trend, to the comparison in which a case changed.
    Compare(Turn),
    /// The cases of a trend that broke, whose runs must be read again for it.
    HandOff,
    /// Back to the trend, if there is one.
    Leave,
}

pub struct App {
    pub settings: Settings,
    pub study: Study,
    pub selection: Selection,
    pub scores: Scores,
    pub files: Files,
    pub here: Here,
    pub asking: Asking,
    /// Where the reviewer wants to be, while the files do not have it. Any move of their own cancels it.
    pub awaited: Option<Whereto>,
    pub screen: Screen,
    /// The screens that Esc goes back to.
    pub trail: Vec<(Screen, Whereto)>,
    pub mode: Mode,
    pub panes: Panes,
    /// Keys that wait for the whole run, or for the filter's result.
    pub held: VecDeque<Event>,
    /// Shown until the next key.
    pub message: Option<Styled>,
    /// A review that could not be saved. It takes every key until it is dismissed.
    pub alarm: Option<String>,
    /// How often reviews have been saved.
    pub saves: usize,
    pub width: usize,
    pub drawn: Drawn,
}

impl App {
    /// Starts with nothing loaded. `place` is where to go once the run is in.
    pub fn new(settings: Settings, filter: Filter, place: Option<Whereto>) -> Self {
        let study = Study::default();
        Self {
            settings,
            selection: Selection::new(filter, &study),
            study,
            scores: Scores::default(),
            files: Files::default(),
            here: Here::default(),
            asking: Asking::default(),
            awaited: Some(place.unwrap_or(Whereto { queue: QueueKind::Failures, answer: None })),
            screen: Screen::Answers,
            trail: Vec::new(),
            mode: Mode::Browsing,
            panes: Panes::default(),
            held: VecDeque::new(),
            message: None,
            alarm: None,
            saves: 0,
            width: 0,
            drawn: Drawn::default(),
        }
    }

    pub fn focus(&self) -> Option<AnswerIx> {
        self.here.shown.as_ref().map(|shown| shown.focus)
    }

    pub fn place(&self) -> Whereto {
        Whereto { queue: self.here.queue.kind.clone(), answer: self.focus().map(|ix| self.study.run().target(ix)) }
    }

    pub fn baseline(&self) -> Option<&Baseline> {
        if let Opening::Comparison(baseline) = &self.settings.opening { Some(baseline) } else { None }
    }

    pub fn trend(&self) -> Option<&Trend> {
        if let Opening::Trend(trend) = &self.settings.opening { Some(trend) } else { None }
    }

    pub fn say(&mut self, message: impl AsRef<str>) {
        self.message = Some(Styled::of(message, Ink::Strong));
    }

    pub fn warn(&mut self, message: impl AsRef<str>) {
        self.message = Some(Styled::of(message, Ink::Caution));
    }

    /// An answer's finding, unless the audit keeps it from the reviewer.
    pub fn told(&self, answer: AnswerIx) -> Option<&Finding> {
        let is_hidden = matches!(self.here.queue.kind, QueueKind::Audit)
            && !audit::has_revealed(&self.study, answer, &self.settings.reviewer);
        (!is_hidden).then(|| self.study.finding(answer))
    }

    /// Whether the answer on screen is one that the audit keeps blind. It then has a screen of its own, which is given
    /// no verdict to draw, and `refusal` bars all that would tell one.
    pub fn is_blind(&self) -> bool {
        matches!(self.screen, Screen::Answers) && self.focus().is_some_and(|ix| self.told(ix).is_none())
    }

    /// Where the search text stands in the block on screen.
    pub fn matches(&self) -> Vec<Range<usize>> {
        let text = self.here.shown.as_ref().and_then(|shown| self.study.run()[shown.block].text());
        let search = self.panes.search.as_ref().zip(text);
        search.map(|(needle, text)| needle.places(text).take(MATCHES_MARKED).collect()).unwrap_or_default()
    }

    /// The scopes of the key table that apply now, innermost first.
    pub fn scopes(&self) -> Vec<Scope> {
        let mut scopes = match self.mode {
            _ if self.alarm.is_some() => vec![Scope::Alarmed],
            Mode::Typing(_) => vec![Scope::Typing],
            Mode::Finding(_) => vec![Scope::Finding],
            Mode::Choosing(_) => vec![Scope::Choosing],
            Mode::Reading(Topic::History, _)
                if self.focus().is_some_and(|ix| self.study.outdated(ix).next().is_some()) =>
            {
                vec![Scope::Confirming, Scope::Reading]
            }
            Mode::Reading(Topic::Proposal, _) => vec![Scope::Consenting, Scope::Reading],
            Mode::Reading(Topic::Experiments, _) => vec![Scope::Experimenting, Scope::Reading],
            Mode::Reading(..) => vec![Scope::Reading],
            Mode::Browsing => self.screen_scopes(),
        };
        scopes.push(Scope::Always);
        scopes
    }

    /// The scopes that apply when nothing lies over the screen.
    pub fn screen_scopes(&self) -> Vec<Scope> {
        match self.screen {
            // Until there is a run to present.
            Screen::Answers if self.settings.is_presentation => vec![Scope::Presenting, Scope::Browsing],
            Screen::Answers => {
                let zoomed = self.panes.zoom.map(|_| Scope::Zoomed);
                let settling = self.here.queue.kind.is_ranked().then_some(Scope::Settling);
                let always =
                    [Scope::Moving, Scope::Reviewing, Scope::Looking, Scope::Asking, Scope::Screens, Scope::Browsing];
                zoomed.into_iter().chain(settling).chain(always).collect()
            }
            Screen::Figures(_) if self.trend().is_some() => vec![Scope::Reading, Scope::Browsing],
            Screen::Figures(_) | Screen::Matrix(_) => vec![Scope::Figures, Scope::Screens, Scope::Browsing],
            Screen::Trend(_) => vec![Scope::Trending, Scope::Browsing],
            Screen::Fields(_) => vec![Scope::Fields, Scope::Browsing],
            Screen::Compare(_) => vec![Scope::Comparing, Scope::Browsing],
            Screen::Present(_) => vec![Scope::Presenting, Scope::Browsing],
        }
    }
}

/// lastro's folder among the user's own state.
pub fn own_folder() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("lastro"))
}
