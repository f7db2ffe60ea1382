//! Making reviews. Each is on disk before the screen shows it.

use crate::report::reviews;
use crate::review::Held;
use crate::run::{AnswerIx, Change, Review, Verdict};
use crate::tui::action::{Action, Verb};
use crate::tui::keys::key_for;
use crate::tui::phrase;
use crate::tui::state::{App, QueueKind, Screen, Settings};
use crate::tui::text::Styled;
use crate::tui::theme::Ink;
use crate::words::t;

const AFTER_THE_REVEAL: &str = "audit, after the reveal";

impl App {
    pub(super) fn review(&mut self, verb: Verb) {
        match verb {
            Verb::Undo => return self.undo(),
            Verb::Adopt => return self.adopt(),
            Verb::Cause(cause) if !matches!(self.screen, Screen::Answers) => {
                let mut all = self.behind_figure();
                all.retain(|&ix| self.study.finding(ix).diagnosis.is_failure());
                self.record_on_all(&all, Change::Cause(cause));
                return;
            }
            _ => {}
        }
        let Some(shown) = &self.here.shown else { return };
        let (focus, card) = (shown.focus, shown.card().to_vec());
        match verb {
            Verb::Judge(verdict) => drop(self.judge(&card, verdict)),
            Verb::Agree => {
                if self.study.finding(focus).judged.is_some_and(|verdict| self.judge(&card, verdict)) {
                    self.move_on_after_review();
                }
            }
            Verb::Grade(grade) => drop(self.record(&[focus], Change::Grade(grade))),
            Verb::Cause(cause) => drop(self.record(&card, Change::Cause(cause))),
            Verb::Defer => {
                if self.record(&card, Change::Defer) {
                    self.move_on_after_review();
                }
            }
            Verb::Star => {
                let starred: Vec<_> = card.iter().copied().filter(|&ix| self.study.marks(ix).starred).collect();
                match starred.as_slice() {
                    [] => self.record(&[focus], Change::Star),
                    starred => self.record(starred, Change::Unstar),
                };
            }
            Verb::Clear => self.clear(&card),
            Verb::Confirm => self.confirm(&card),
            Verb::Undo | Verb::Adopt => {}
        }
    }

    fn judge(&mut self, card: &[AnswerIx], verdict: Verdict) -> bool {
        let said_so = |&ix: &AnswerIx| {
            let (marks, reviewer) = (self.study.marks(ix), &self.settings.reviewer);
            let is_current = |review: &Review| review.against.as_deref() == self.study.run().block_of(ix).correction();
            marks
                .verdicts
                .last()
                .is_some_and(|(review, said)| review.reviewer == *reviewer && *said == verdict && is_current(review))
        };
        let was_blind = self.is_blind();
        // A second press must not cost a second undo.
        if card.iter().all(said_so) && !was_blind {
            self.say(t!("You had marked it {verdict} already.", verdict = verdict.label()));
            return true;
        }
        let saved = self.record(card, Change::Verdict(verdict));
        if let Some(message) = self.message.as_mut().filter(|_| saved && was_blind) {
            let judged = self.study.finding(card[0]).judged;
            message
                .plain(format!(" {} ", t!("The judge said")))
                .push(judged.map_or(t!("nothing"), Verdict::label), Ink::of_verdict(judged));
            message.plain(".");
        }
        saved
    }

    /// Withdraws what was said on these answers, or else what was said of their block and gold on other answers.
    fn clear(&mut self, card: &[AnswerIx]) {
        let (run, ledger) = (self.study.run(), self.study.ledger());
        let (grade, gold) = (self.study.reviewed_grade(run[card[0]].block), ledger.bad_gold(run.block_of(card[0])));
        let is_marked = |&ix: &AnswerIx| {
            let marks = self.study.marks(ix);
            let marks_more = (gold.is_some() && ledger.marks_gold_on(run, ix))
                || (grade.is_some() && ledger.grades_block_on(run, ix));
            marks.verdict().is_some() || marks.cause.is_some() || marks.deferred || marks_more
        };
        match (card.iter().any(is_marked), gold.is_some(), grade.is_some()) {
            (true, ..) => drop(self.record(card, Change::Clear)),
            (_, true, _) => drop(self.record(&card[..1], Change::ClearGold)),
            (.., true) => drop(self.record(&card[..1], Change::ClearGrade)),
            _ => self.say(t!("There is no review to clear here.")),
        }
    }

    /// Takes back the reviewer's latest key, and shows the answer that it was made on.
    fn undo(&mut self) {
        let reviewer = &self.settings.reviewer;
        let batch = self.study.ledger().last_by(self.study.run(), reviewer);
        let Some(&(last, answer)) = batch.last() else { return self.say(t!("You have no review to undo.")) };
        let withdraw =
            |&(review, ix): &(&Review, _)| Some((ix, self.study.draft(ix, reviewer, vec![Change::Undo(review.id?)])));
        let (undos, undone) = (batch.iter().filter_map(withdraw).collect(), reviews::said(last));
        if self.save(undos) {
            match Some(answer).filter(|ix| self.here.shown.as_ref().is_none_or(|shown| !shown.card().contains(ix))) {
                Some(ix) if self.here.queue.members().contains(&ix) => self.go_to(ix),
                Some(ix) => self.open_queue(self.here.queue.kind.clone(), Some(ix)),
                None => {}
            }
            self.refresh_screen();
            self.say(t!("Undid: {undone}.", undone));
        }
    }

    pub(super) fn move_on_after_review(&mut self) {
        if !self.move_on(Self::is_done) {
            let end = self.end_of_queue();
            self.message.get_or_insert_default().then(" ").push(end, Ink::Strong);
        }
    }

    /// Saves one change on all the answers behind a figure, as one review to undo.
    pub(super) fn record_on_all(&mut self, answers: &[AnswerIx], change: Change) -> bool {
        if answers.is_empty() {
            self.warn(t!("No answer behind this figure can take that."));
            return true;
        }
        let said = reviews::said(&self.study.draft(answers[0], &self.settings.reviewer, vec![change.clone()]));
        let saved = self.record(answers, change);
        if saved {
            let undo = key_for(Action::Review(Verb::Undo));
            self.say(t!(
                "Saved on {n} {n:answer|answers}: {said}. {undo} undoes it for all.",
                n = answers.len(),
                said,
                undo
            ));
            self.refresh_screen();
        }
        saved
    }

    /// Saves one change on each of these answers, and says whether it is on disk.
    pub(super) fn record(&mut self, answers: &[AnswerIx], change: Change) -> bool {
        self.record_with(answers, &[change], None)
    }

    pub(super) fn record_with(&mut self, answers: &[AnswerIx], changes: &[Change], note: Option<String>) -> bool {
        let queue = match self.chosen_figure().map_or_else(|| self.here.queue.kind.clone(), QueueKind::Figure) {
            // A verdict given with the judge's in sight must not pass for a blind one.
            QueueKind::Audit if !self.is_blind() => AFTER_THE_REVEAL.to_owned(),
            kind => kind.to_string(),
        };
        let review = |&ix: &AnswerIx| {
            let draft = self.study.draft(ix, &self.settings.reviewer, changes.to_vec());
            (ix, Review { note: note.clone(), queue: Some(queue.clone()), ..draft })
        };
        let mut reviews: Vec<_> = answers.iter().map(review).collect();
        // One time makes them one key to undo.
        let latest = reviews.iter().filter_map(|(_, review)| review.at).max();
        reviews.iter_mut().for_each(|(_, review)| review.at = latest);
        let mut message = Styled::of(format!("{}: ", t!("Saved")), Ink::Good);
        message.plain(reviews.first().map(|(_, review)| reviews::said(review)).unwrap_or_default());
        message.plain(if reviews.len() > 1 { t!(", on {n} equal answers", n = reviews.len()) } else { String::new() });
        // The message may be read under the next question.
        message.plain(format!(" ({}).", phrase::subject(&self.study, answers)));
        let failures = self.scores.failures;
        let saved = self.save(reviews);
        message.plain(if self.scores.failures > failures { t!(" It joins the failures.") } else { "" });
        self.message = saved.then_some(message);
        saved
    }

    /// Stores reviews, each with an answer that it holds on, and puts them in force if that succeeds.
    pub(super) fn save(&mut self, reviews: Vec<(AnswerIx, Review)>) -> bool {
        let Settings { logs, reviewer, .. } = &self.settings;
        let append = || logs.append(self.study.run(), reviewer, &reviews).err().map(|error| error.to_string());
        self.alarm = self.files.locked.clone().or_else(append);
        if self.alarm.is_none() {
            self.saves += 1;
            self.add_reviews(reviews.into_iter().map(|(_, review)| review.into()).collect());
        }
        self.alarm.is_none()
    }

    /// Puts reviews in force, and says how many were new.
    pub(super) fn add_reviews(&mut self, reviews: Vec<Held>) -> usize {
        let before = self.study.ledger().count();
        if !reviews.is_empty() {
            let touched = self.study.add_reviews(reviews);
            self.lend_to_baseline();
            self.absorb(&touched);
        }
        self.study.ledger().count() - before
    }
}
