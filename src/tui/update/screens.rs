//! Opening the other screens, and coming back.

use crate::analysis::Filter;
use crate::analysis::compare::{Comparison, Pair, Shift};
use crate::report::sections;
use crate::report::sheet::{Behind, Section};
use crate::report::story::Story;
use crate::run::AnswerIx;
use crate::tui::action::{Action, View};
use crate::tui::canvas::Pane;
use crate::tui::state::{
    App, Compare, Fields, Figures, Matrix, Page, Present, QueueKind, Screen, Shown, SlideView, Subject,
};
use crate::tui::text::Scroll;
use crate::words::t;

impl App {
    pub(super) fn open(&mut self, view: View) {
        if self.files.is_loading() {
            return self.warn(t!("The run is still loading."));
        }
        let screen = match view {
            View::Overview if matches!(self.screen, Screen::Compare(_)) => self.figures(Subject::Comparison),
            View::Overview if self.trend().is_some() => self.figures(Subject::Trend),
            View::Overview => self.figures(Subject::Overview),
            View::Judges => self.figures(Subject::Judges),
            View::Files => self.fields(),
            View::Matrix => Screen::Matrix(Matrix::new(&self.study, &self.selection)),
            View::Presentation => Screen::Present(Present {
                story: self.story(),
                at: 0,
                view: SlideView::Slide,
                scroll: Scroll::default(),
            }),
            View::Disagreements => return self.push_queue(QueueKind::Disagreements),
            View::Audit => return self.push_queue(QueueKind::Audit),
        };
        match self.screen {
            // Pages of figures stand side by side, so Esc leaves them all at once.
            Screen::Figures(_) | Screen::Matrix(_) if !self.trail.is_empty() => self.screen = screen,
            _ => self.push(screen),
        }
    }

    /// Opens on the broken questions, or on the fixed ones when none broke.
    pub(super) fn open_comparison(&mut self) {
        let Some(comparison) = self.comparison() else { return };
        self.study.note_lost_lines(&comparison.lost_lines());
        let first = self.baseline().and_then(|before| self.study.run().find_answer(before.first?));
        let is_first = |pair: &Pair| pair.moved.is_some() && first.is_some_and(|ix| pair.after.contains(&ix));
        let lead = comparison.pairs.iter().find(|pair| is_first(pair)).or(comparison.shifted(Shift::Broken).next());
        let shift = lead.map_or(Shift::Fixed, |pair| pair.shift);
        let at = comparison.shifted(shift).position(is_first).unwrap_or(0);
        self.screen =
            Screen::Compare(Box::new(Compare { comparison, shift, at, scroll: Scroll::default(), read: None.into() }));
    }

    fn push(&mut self, screen: Screen) {
        let place = self.place();
        self.trail.push((std::mem::replace(&mut self.screen, screen), place));
    }

    fn push_queue(&mut self, kind: QueueKind) {
        if !matches!(self.screen, Screen::Answers) || self.here.queue.kind.to_string() != kind.to_string() {
            self.push(Screen::Answers);
        }
        self.open_queue(kind, None);
    }

    /// A queue chosen from the menu is a fresh start.
    pub(super) fn enter_queue(&mut self, kind: QueueKind) {
        self.trail.retain(|(screen, _)| matches!(screen, Screen::Compare(_)));
        self.screen = Screen::Answers;
        self.open_queue(kind, None);
    }

    pub fn is_only_presenting(&self) -> bool {
        self.settings.is_presentation && matches!(self.screen, Screen::Present(_) | Screen::Answers)
    }

    pub(super) fn back(&mut self) {
        if matches!(self.screen, Screen::Answers) && self.close_something() {
            return;
        }
        if self.files.unsettled().is_some() {
            return self.say(t!("There is no run to go back to yet. Choose the fields and save, or quit."));
        }
        match self.trail.pop() {
            Some((screen, place)) => {
                if matches!(std::mem::replace(&mut self.screen, screen), Screen::Answers) {
                    self.return_to(&place);
                }
                self.refresh_screen();
            }
            None if matches!(self.screen, Screen::Compare(_) | Screen::Trend(_)) => {}
            None if !matches!(self.screen, Screen::Answers) => self.screen = Screen::Answers,
            None if !self.selection.filter().is_empty() => self.set_filter(Filter::default()),
            None if !matches!(self.here.queue.kind, QueueKind::Failures) => {
                self.open_queue_or_all(QueueKind::Failures, None)
            }
            None => {}
        }
    }

    fn close_something(&mut self) -> bool {
        let in_question = |shown: &mut Shown| shown.diff.take().is_some() | shown.value.take().is_some();
        self.panes.zoom.take().is_some()
            || self.here.shown.as_mut().is_some_and(in_question)
            || self.panes.search.take().is_some()
            || self.panes.list.take_if(|shown| *shown).is_some()
    }

    /// Works the screen's figures out again, keeping the place in it.
    pub(super) fn refresh_screen(&mut self) {
        self.screen = match std::mem::take(&mut self.screen) {
            same @ (Screen::Answers | Screen::Trend(_)) => same,
            Screen::Figures(old) => {
                let sections = self.sections(old.subject);
                Screen::Figures(Figures { page: Page::new(&sections, self.page_width()), sections, ..old })
            }
            Screen::Fields(old) => Screen::Fields(Box::new(Fields { about: self.about_the_files(), ..*old })),
            Screen::Matrix(old) => {
                let new = Matrix::new(&self.study, &self.selection);
                let within = |at: usize, count: usize| at.min(count.saturating_sub(1));
                Screen::Matrix(Matrix {
                    row: within(old.row, new.cases.len()),
                    column: within(old.column, new.systems.len()),
                    ..new
                })
            }
            Screen::Compare(mut compare) => {
                compare.comparison = self.comparison().unwrap_or(compare.comparison);
                self.study.note_lost_lines(&compare.comparison.lost_lines());
                compare.at = compare.at.min(compare.comparison.count(compare.shift).saturating_sub(1));
                Screen::Compare(compare)
            }
            Screen::Present(old) => {
                let story = self.story();
                Screen::Present(Present { at: old.at.min(story.slides.len().saturating_sub(1)), story, ..old })
            }
        };
    }

    pub fn resize(&mut self, width: usize) {
        if std::mem::replace(&mut self.width, width) == width {
            return;
        }
        let page_width = self.page_width();
        if let Screen::Figures(figures) = &mut self.screen {
            figures.page = Page::new(&figures.sections, page_width);
        } else if let Screen::Fields(_) = self.screen {
            self.refresh_screen();
        }
    }

    fn page_width(&self) -> usize {
        self.width.saturating_sub(2)
    }

    fn figures(&self, subject: Subject) -> Screen {
        let sections = self.sections(subject);
        Screen::Figures(Figures { subject, page: Page::new(&sections, self.page_width()), sections, at: 0, top: 0 })
    }

    fn sections(&self, subject: Subject) -> Vec<Section> {
        match subject {
            Subject::Overview => sections::overview(&self.study, &self.selection.answers()),
            Subject::Judges => {
                let mut sections = sections::judges(&self.study, &self.selection.answers());
                // The audit's section is the last, and from the audit it is the one wanted.
                if matches!(self.here.queue.kind, QueueKind::Audit) && !sections.is_empty() {
                    sections.rotate_right(1);
                }
                sections
            }
            Subject::Trend => self.trend().map(sections::trend::figures).unwrap_or_default(),
            Subject::Comparison => {
                let both = self.comparison().zip(self.baseline());
                both.map(|(comparison, before)| sections::comparison(&comparison, &before.study, &self.study))
                    .unwrap_or_default()
            }
        }
    }

    fn story(&self) -> Story {
        let answers = self.selection.answers();
        match (self.trend(), self.baseline().zip(self.comparison())) {
            (Some(trend), _) => Story::of_trend(trend),
            (None, Some((before, comparison))) => {
                let sides = [(before.name.as_str(), &before.study), (&self.settings.title, &self.study)];
                Story::of_comparison(&comparison, sides, &answers)
            }
            (None, None) => Story::of(&self.study, &answers),
        }
    }

    fn comparison(&self) -> Option<Comparison> {
        let before = self.baseline()?;
        Some(Comparison::of(&before.study, &before.answers, &self.study, &self.selection.answers()))
    }

    pub(super) fn act_on_screen(&mut self, action: Action) {
        let height = self.drawn.viewport(Pane::Page).map_or(0, |viewport| viewport.area.height.into());
        let width = self.page_width();
        match action {
            Action::Move(way) if matches!(self.screen, Screen::Present(_)) && self.can_scroll(Pane::Page, way) => {
                self.scroll(Pane::Page, way, |_| 2);
            }
            _ => match &mut self.screen {
                Screen::Answers | Screen::Fields(_) | Screen::Trend(_) => {}
                Screen::Figures(figures) => {
                    if let Some(behind) = figures.act(action, width, height) {
                        self.push_queue(QueueKind::Figure(behind));
                    }
                }
                Screen::Matrix(matrix) => {
                    if let Some(behind) = matrix.act(action).then(|| self.chosen_figure()).flatten() {
                        self.push_queue(QueueKind::Figure(behind));
                    }
                }
                Screen::Compare(compare) => {
                    if let Some(behind) = compare.act(action).and_then(|answers| self.among(t!("after"), &answers)) {
                        self.push_queue(QueueKind::Figure(behind));
                    }
                }
                Screen::Present(present) => present.act(action),
            },
        }
    }

    /// On a page of figures, or in the matrix.
    pub(super) fn chosen_figure(&self) -> Option<Behind> {
        match &self.screen {
            Screen::Figures(figures) => figures.page.figures().nth(figures.at)?.behind.clone(),
            Screen::Matrix(matrix) => {
                self.among(t!("matrix"), &matrix.cell(&self.study, &self.selection, matrix.row, matrix.column))
            }
            _ => None,
        }
    }

    pub(super) fn behind_figure(&self) -> Vec<AnswerIx> {
        let behind = |figure: Behind| self.selection.iter().filter(|&ix| (figure.pick)(&self.study, ix)).collect();
        self.chosen_figure().map(behind).unwrap_or_default()
    }

    fn among(&self, label: &str, answers: &[AnswerIx]) -> Option<Behind> {
        (!answers.is_empty()).then(|| Behind::among(label, answers.iter().map(|&ix| self.study.run()[ix].id)))
    }
}
