//! Taking in what the files have to say, without costing the reviewer their place.

use std::path::PathBuf;

use crate::analysis::Study;
use crate::analysis::carry::Neighbour;
use crate::ask::experiment::{ExperimentId, Tidings};
use crate::read::{BytesRead, Growth};
use crate::review::Held;
use crate::run::{Problem, Target};
use crate::tui::action::{Action, Topic, View, Way};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Intake, Mode, Screen, Selection, Shown, Whereto};
use crate::words::t;

/// What the thread that reads the files reports.
pub enum News {
    Progress(BytesRead),
    /// The start of a run that is still loading.
    Preview(Box<Study>),
    Loaded(Box<Study>),
    Grown(Growth),
    Reviews {
        new: Vec<Held>,
        damage: Vec<Problem>,
    },
    /// This file cannot be read until its fields are chosen, for this reason.
    Unsettled(PathBuf, String),
    /// The reviewed runs in the same folder.
    Neighbours(Vec<Neighbour>),
    /// The files cannot be read now, or watched. The last good state stays.
    Stale(String),
    /// The review logs cannot be read, so nothing may be added to them.
    Locked(String),
    /// From the calls of an experiment.
    Asked(ExperimentId, Tidings),
}

/// What to do when the files lack the place that the reviewer wants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Patience {
    /// A re-run may write it again, and a run that is loading may yet have an earlier failure.
    Wait,
    Stay,
}

impl App {
    pub fn hear(&mut self, news: News) {
        match news {
            News::Progress(progress) if self.files.is_loading() => self.files.intake = Intake::Loading(progress),
            News::Preview(study) if self.opens_on_answers() => self.replace(*study, Patience::Wait),
            News::Progress(_) | News::Preview(_) => {}
            News::Loaded(study) => {
                self.files.stale = None;
                match std::mem::replace(&mut self.files.intake, Intake::Whole) {
                    Intake::Loading(_) => {
                        let resumes = self.awaited.as_ref().and_then(|place| place.answer.clone());
                        self.replace(*study, Patience::Stay);
                        self.welcome(resumes.is_some_and(|target| self.study.successor(&target).is_some()));
                    }
                    Intake::Unsettled(..) => {
                        self.screen = Screen::Answers;
                        self.replace(*study, Patience::Wait);
                    }
                    Intake::Recast => {
                        // The answers change because they are read otherwise, and the message says so already.
                        let saved = self.message.take();
                        self.replace(*study, Patience::Stay);
                        self.message = saved;
                    }
                    Intake::Whole => self.replace(*study, Patience::Wait),
                }
                self.read_experiments();
            }
            News::Asked(id, tidings) => self.hear_of(id, tidings),
            News::Grown(growth) => self.grow(growth),
            News::Reviews { new, damage } => {
                (self.files.damage, self.files.locked) = (damage, None);
                let arrived = self.add_reviews(new);
                if arrived > 0 {
                    self.weigh_neighbours();
                    self.requeue();
                    self.say(t!("{n} {n:review|reviews} came in.", n = arrived));
                }
            }
            News::Unsettled(file, why) => {
                let before = std::mem::replace(&mut self.files.intake, Intake::Unsettled(file, why));
                if !matches!(before, Intake::Unsettled(..)) {
                    // Keys typed ahead were meant for answers.
                    self.screen = self.fields();
                    self.held.clear();
                }
            }
            News::Neighbours(neighbours) => {
                self.files.neighbours = neighbours;
                self.weigh_neighbours();
            }
            News::Stale(why) => self.files.stale = Some(why),
            News::Locked(why) => self.files.locked = Some(why),
        }
        let awaits_slides =
            self.settings.is_presentation && matches!(self.screen, Screen::Answers | Screen::Compare(_));
        if awaits_slides && !self.study.run().answers().is_empty() {
            self.open(View::Presentation);
        }
    }

    fn welcome(&mut self, resumed: bool) {
        let skipped = self.study.run().skipped.len();
        let first = key_for(Action::End(Way::Previous));
        let notes = [
            self.settings.greeting.take(),
            (resumed && self.here.at() > 0).then(|| t!("Back where you left off; {first} goes to the first.", first)),
            (self.scores.outdated > 0).then(|| {
                let (outdated, queues) = (self.scores.outdated, key_for(Action::ChooseQueue));
                t!(
                    "Outdated by changes in the run: {outdated} {outdated:review|reviews}; {queues} has their queue.",
                    outdated,
                    queues
                )
            }),
            (skipped > 0).then(|| {
                t!("Skipped {n} {n:file|files}; {key} says why.", n = skipped, key = key_for(Action::Open(View::Files)))
            }),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        self.message = None;
        if !notes.is_empty() {
            self.say(notes.join(" "));
        }
        if !self.study.run().answers().is_empty() {
            self.open_comparison();
        }
    }

    fn replace(&mut self, mut study: Study, patience: Patience) {
        if let Some(before) = self.baseline() {
            study.borrow_reviews(before.study.reviews_to_lend().into_iter().chain(before.lent.clone()));
        }
        let (before, old_view) = (self.place(), self.here.shown.take());
        let old = std::mem::replace(&mut self.study, study);
        // Freeing a large run takes longer than a frame.
        rayon::spawn(move || drop(old));
        self.lend_to_baseline();
        self.selection = Selection::new(self.selection.filter().clone(), &self.study);
        self.settle(before, old_view, patience);
        if let Mode::Choosing(_) = self.mode {
            self.mode = Mode::Browsing;
        }
    }

    fn grow(&mut self, growth: Growth) {
        let before = self.place();
        let touched = self.study.grow(|run| growth.apply(run));
        let on_screen = |shown: &mut Shown| touched.iter().any(|&ix| self.study.run()[ix].block == shown.block);
        let old_view = self.here.shown.take_if(on_screen);
        self.absorb(&touched);
        self.settle(before, old_view, Patience::Wait);
    }

    /// Finds the reviewer's place in the run as it now is. `old_view` is the question that had to be read anew.
    fn settle(&mut self, before: Whereto, old_view: Option<Shown>, patience: Patience) {
        let place = self.awaited.take().unwrap_or_else(|| before.clone());
        let found = self.return_to(&place);
        let now = self.place().answer;
        let content = |target: &Option<Target>| target.as_ref().map(|target| (target.answer, target.gold));
        let was_there = before.answer.is_some() && before.answer == place.answer;
        if content(&before.answer) == content(&now) {
            self.here.shown.iter_mut().zip(old_view).for_each(|(shown, old)| shown.keep_view(old));
        } else if found && content(&place.answer) != content(&now) {
            self.warn(t!("This answer changed in the files. You are looking at the new one."));
        } else if was_there && !found {
            self.warn(t!("The answer that you were on is no longer in the files."));
        }
        let may_come = patience == Patience::Wait && (place.answer.is_some() || self.files.is_loading());
        if !found && (may_come || self.here.shown.is_none()) {
            self.awaited = Some(place);
        }
        // A window follows the answer on screen, which may now be one that the audit keeps blind.
        if matches!(self.mode, Mode::Reading(topic, _) if topic != Topic::Proposal && self.refusal(Action::Read(topic)).is_some())
        {
            self.mode = Mode::Browsing;
        }
        self.weigh_neighbours();
        self.count();
        self.refresh_screen();
    }

    /// Lets a colleague's reviews reshape the queue around the answer on screen.
    pub(super) fn requeue(&mut self) {
        self.open_queue(self.here.queue.kind.clone(), self.focus());
        if !matches!(self.screen, Screen::Answers) {
            self.refresh_screen();
        }
    }
}
