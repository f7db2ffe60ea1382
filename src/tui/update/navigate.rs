//! Moving through the queue, and keeping the reviewer's place in it.

use crate::analysis::{Progress, Tally};
use crate::review::State;
use crate::run::AnswerIx;
use crate::tui::action::{Action, Way};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Queue, QueueKind, Scores, Whereto};
use crate::words::t;

impl App {
    pub(super) fn navigate(&mut self, action: Action) {
        let stops = self.here.queue.stops();
        match action {
            Action::Move(way) if way.step(self.here.at(), 1, stops) == self.here.at() => self.say_end(way),
            Action::Move(way) => self.go_to_stop(way.step(self.here.at(), 1, stops)),
            Action::End(way) => self.go_to_stop(way.step(self.here.at(), usize::MAX, stops)),
            Action::Pick(stop) => self.go_to_stop(stop),
            Action::Across(way) => {
                let Some(shown) = &self.here.shown else { return };
                let cards: Vec<_> = shown.cards().collect();
                let at = cards.iter().position(|card| card.contains(&shown.focus));
                if let Some(next) = way.around(at, cards.len()).map(|n| cards[n][0]) {
                    self.here.focus_on(&self.study, next);
                }
            }
            _ => {}
        }
    }

    /// Goes to the queue's next answer that is not on the card in focus, passing over those that `skip` accepts.
    pub(super) fn move_on(&mut self, skip: fn(&Self, AnswerIx) -> bool) -> bool {
        let Some(shown) = &self.here.shown else { return false };
        let here = self.here.queue.stop(self.here.at());
        let later_cards = shown.cards().skip_while(|card| !card.contains(&shown.focus)).skip(1);
        let beside = later_cards.flatten().filter(|ix| here.contains(ix));
        let next = beside
            .chain(self.here.queue.onward(self.here.at() + 1))
            .copied()
            .find(|&ix| !shown.card().contains(&ix) && !skip(self, ix));
        next.inspect(|&next| self.go_to(next)).is_some()
    }

    pub fn is_done(&self, answer: AnswerIx) -> bool {
        self.here.queue.kind.is_done(&self.study, &self.settings.reviewer, answer)
    }

    /// The first that has not had its turn in this kind of queue, or else the first.
    fn first_open(&self, kind: &QueueKind, members: &[AnswerIx]) -> Option<AnswerIx> {
        members.iter().find(|&&ix| !kind.is_done(&self.study, &self.settings.reviewer, ix)).or(members.first()).copied()
    }

    pub(super) fn say_end(&mut self, way: Way) {
        let words =
            if way == Way::Next { self.end_of_queue() } else { t!("This is the first in the queue.").to_owned() };
        self.say(words);
    }

    pub(super) fn end_of_queue(&self) -> String {
        match self.here.queue.members().iter().filter(|&&ix| !self.is_done(ix)).count() {
            0 => t!("End of the queue: all reviewed. {key} chooses another.", key = key_for(Action::ChooseQueue)),
            open => t!(
                "End of the queue: {open} unreviewed. {key} goes to the first.",
                open,
                key = key_for(Action::End(Way::Previous))
            ),
        }
    }

    fn go_to_stop(&mut self, stop: usize) {
        if let Some(answer) = self.first_open(&self.here.queue.kind, self.here.queue.stop(stop)) {
            self.go_to(answer);
        }
    }

    pub(super) fn go_to(&mut self, answer: AnswerIx) {
        self.here.go_to(&self.study, &self.selection, answer);
    }

    /// Fills the queue anew. It opens on `pinned`, which need not belong in it, or else at its start.
    pub(super) fn open_queue(&mut self, kind: QueueKind, pinned: Option<AnswerIx>) {
        let queue = Queue::new(kind, &self.study, &self.selection, pinned);
        let members = if queue.kind.is_ranked() { queue.members() } else { queue.stop(0) };
        let answer = pinned.or_else(|| self.first_open(&queue.kind, members));
        self.here.open(&self.study, queue, answer);
    }

    /// Opens a queue, or all the answers when it has none.
    pub(super) fn open_queue_or_all(&mut self, kind: QueueKind, pinned: Option<AnswerIx>) {
        self.open_queue(kind, pinned);
        if self.here.shown.is_none() {
            self.open_queue(QueueKind::All, None);
        }
    }

    /// Shows one answer, in this queue if that has a stop for it and among all the answers if not.
    pub(super) fn jump_to(&mut self, answer: AnswerIx) {
        if self.here.queue.stop_of(&self.study, answer).is_some() {
            return self.go_to(answer);
        }
        self.open_queue(QueueKind::All, Some(answer));
    }

    /// Goes back to a place, and says whether the run still has its answer, changed or not.
    pub(super) fn return_to(&mut self, place: &Whereto) -> bool {
        let found = place.answer.as_ref().and_then(|target| self.study.successor(target));
        self.open_queue_or_all(place.queue.clone(), found);
        found.is_some()
    }

    /// Brings all that is worked out from the findings up to date, after those of these answers' cases changed.
    pub(super) fn absorb(&mut self, touched: &[AnswerIx]) {
        let (study, run) = (&self.study, self.study.run());
        let blocks = study.cases_of(touched).into_iter().flat_map(|case| &study.cases()[case.get()]);
        let answers: Vec<AnswerIx> = blocks.flat_map(|&block| &run[block].answers).copied().collect();
        self.selection.recheck(study, &answers);
        self.here.absorb(study, answers);
        self.count();
    }

    pub(super) fn count(&mut self) {
        let mut scores = Scores { tally: Tally::of(&self.study, self.selection.scored()), ..Scores::default() };
        for finding in self.selection.scored().map(|ix| self.study.finding(ix)).filter(|finding| finding.was_failed()) {
            scores.failures += 1;
            scores.reviewed += usize::from(finding.progress == Progress::Reviewed);
        }
        let census = self.study.ledger().census(self.study.run());
        (scores.unmatched, scores.outdated) = (census.count(State::Unmatched), census.count(State::Outdated));
        self.scores = scores;
    }
}
