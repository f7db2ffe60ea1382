//! Moving about within each of the screens beside the inspector.

use crate::analysis::compare::Shift;
use crate::report::sheet::Behind;
use crate::run::AnswerIx;
use crate::tui::action::{Action, Way};
use crate::tui::state::{Compare, Figures, Matrix, Present, SlideView};
use crate::tui::text::Scroll;

impl Figures {
    /// Gives the answers to open, if any.
    pub(super) fn act(&mut self, action: Action, width: usize, height: usize) -> Option<Behind> {
        let last_top = self.page.rows.saturating_sub(height);
        let row_of = |at: usize| self.page.figures().nth(at).map(|figure| figure.row);
        let next = match action {
            Action::Confirm => return self.page.figures().nth(self.at)?.behind.clone(),
            Action::Pick(at) => {
                self.at = at;
                return self.act(Action::Confirm, width, height);
            }
            Action::End(way) => {
                self.at = way.step(0, usize::MAX, self.page.figures().count());
                self.scroll_to(way.step(0, usize::MAX, last_top + 1), height);
                return None;
            }
            Action::Across(way) => self.page.beside(self.at, way, width)?,
            Action::Move(way) => {
                // Text between figures, or past the last, is scrolled through and not jumped over.
                let near = |&at: &usize| {
                    row_of(at).is_some_and(|row| row + height / 2 >= self.top && row < self.top + height + height / 2)
                };
                let Some(next) = self.page.below(self.at, way, width).filter(near) else {
                    self.scroll_to(way.step(self.top, 3, last_top + 1), height);
                    return None;
                };
                next
            }
            _ => return None,
        };
        let (row, margin) = (row_of(next)?, 4.min(height / 3));
        self.at = next;
        self.top =
            self.top.min(row.saturating_sub(margin)).max((row + margin + 1).saturating_sub(height)).min(last_top);
        None
    }

    /// Scrolls, and takes the choice along when it would go out of view.
    pub(super) fn scroll_to(&mut self, top: usize, height: usize) {
        self.top = top;
        let in_view = self.page.figures().enumerate().filter(|(_, figure)| (top..top + height).contains(&figure.row));
        self.at = in_view.map(|(n, _)| n).min_by_key(|n| n.abs_diff(self.at)).unwrap_or(self.at);
    }
}

impl Matrix {
    /// Says whether to open the chosen cell.
    pub(super) fn act(&mut self, action: Action) -> bool {
        let columns = self.systems.len().max(1);
        match action {
            Action::Move(way) => self.row = way.step(self.row, 1, self.cases.len()),
            Action::End(way) => self.row = way.step(self.row, usize::MAX, self.cases.len()),
            Action::Across(way) => self.column = way.step(self.column, 1, columns),
            Action::Pick(cell) => (self.row, self.column) = (cell / columns, cell % columns),
            _ => {}
        }
        matches!(action, Action::Confirm | Action::Pick(_))
    }
}

impl Compare {
    /// Gives the answers to open, if any.
    pub(super) fn act(&mut self, action: Action) -> Option<Vec<AnswerIx>> {
        let count = self.comparison.count(self.shift);
        match action {
            Action::Confirm => return Some(self.pair()?.after.clone()),
            Action::Move(way) => self.at = way.step(self.at, 1, count),
            Action::End(way) => self.at = way.step(self.at, usize::MAX, count),
            Action::Flip if self.shift == Shift::Broken => (self.shift, self.at) = (Shift::Fixed, 0),
            Action::Flip => (self.shift, self.at) = (Shift::Broken, 0),
            _ => {}
        }
        self.scroll = Scroll::default();
        None
    }
}

impl Present {
    pub(super) fn act(&mut self, action: Action) {
        let (way, by): (Way, usize) = match action {
            Action::Move(way) | Action::Across(way) => (way, 1),
            Action::End(way) => (way, usize::MAX),
            Action::Caveats if self.story.slides.get(self.at).is_some_and(|slide| slide.notes.len() > 1) => {
                let other = if self.view == SlideView::Slide { SlideView::Caveats } else { SlideView::Slide };
                return (self.view, self.scroll) = (other, Scroll::default());
            }
            _ => return,
        };
        let at = way.step(self.at, by, self.story.slides.len());
        if at != self.at {
            (self.at, self.view, self.scroll) = (at, SlideView::Slide, Scroll::default());
        }
    }
}
