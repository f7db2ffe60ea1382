//! The reviewer's place: a queue, a stop in it, and the question there. They change only together.

use super::{Queue, QueueKind, Selection, Shown};
use crate::analysis::Study;
use crate::order::Order;
use crate::run::AnswerIx;

pub struct Here {
    pub queue: Queue,
    /// `None` when the queue is empty.
    pub shown: Option<Shown>,
    at: usize,
    /// Answers that may have left the queue. They stay in it until the reviewer moves on.
    changed: Vec<AnswerIx>,
}

impl Default for Here {
    fn default() -> Self {
        Self { queue: Queue::empty(QueueKind::Failures), shown: None, at: 0, changed: Vec::new() }
    }
}

impl Here {
    /// The queue's stop on screen.
    pub fn at(&self) -> usize {
        self.at
    }

    pub fn open(&mut self, study: &Study, queue: Queue, answer: Option<AnswerIx>) {
        self.queue = queue;
        self.changed.clear();
        self.show(study, answer);
    }

    /// Moves on to one of the queue's answers. Only now do the reviewed ones leave it.
    pub fn go_to(&mut self, study: &Study, selection: &Selection, answer: AnswerIx) {
        if self.queue.stop_of(study, answer) != Some(self.at) {
            self.changed.extend(self.queue.stop(self.at));
            self.changed.order();
            self.changed.dedup();
            self.queue.prune(study, selection, &self.changed, answer);
            self.changed.clear();
        }
        self.show(study, Some(answer));
    }

    /// Puts an answer on screen, keeping the scroll of its block if that is there already.
    fn show(&mut self, study: &Study, answer: Option<AnswerIx>) {
        self.at = answer.and_then(|ix| self.queue.stop_of(study, ix)).unwrap_or(0);
        match (answer, &self.shown) {
            (Some(ix), Some(shown)) if shown.block == study.run()[ix].block => self.focus_on(study, ix),
            _ => self.shown = answer.map(|ix| Shown::new(study, ix, &self.queue.kind)),
        }
    }

    /// `answer` is one of the block on screen.
    pub fn focus_on(&mut self, study: &Study, answer: AnswerIx) {
        let Some(shown) = &mut self.shown else { return };
        if shown.focus != answer {
            (shown.focus, shown.value, shown.diff) = (answer, None, None);
            shown.scrolls.remove(&shown.answer_pane());
        }
        shown.regroup(study, &self.queue.kind);
    }

    /// Takes in that the findings of these answers have changed.
    pub fn absorb(&mut self, study: &Study, answers: Vec<AnswerIx>) {
        self.changed.extend(answers);
        let Some(shown) = &mut self.shown else { return };
        if shown.gold != study.run()[shown.block].gold {
            *shown = Shown::new(study, shown.focus, &self.queue.kind);
        }
        shown.regroup(study, &self.queue.kind);
    }
}
