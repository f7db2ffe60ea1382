//! Clicks and scrolling, against where the last frame put things.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::action::{Action, Way};
use crate::tui::canvas::Pane;
use crate::tui::state::{App, Mode, Screen, Zoom};
use crate::tui::text::Scroll;

impl App {
    pub(super) fn mouse(&mut self, event: MouseEvent) -> Option<Action> {
        let position = Position::new(event.column, event.row);
        let button = self.drawn.buttons.iter().rev().find(|(area, _)| area.contains(position));
        let button = button.map(|&(_, action)| action);
        let way = match event.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.message = None;
                let in_window = matches!(self.mode, Mode::Reading(..) | Mode::Choosing(_) | Mode::Finding(_));
                return button.or(in_window.then_some(Action::Back));
            }
            MouseEventKind::ScrollDown if self.alarm.is_none() => Way::Next,
            MouseEventKind::ScrollUp if self.alarm.is_none() => Way::Previous,
            _ => return None,
        };
        let under = self.drawn.viewports.iter().rev().find(|viewport| viewport.area.contains(position));
        match (&self.mode, under.map(|viewport| viewport.pane)) {
            (Mode::Reading(..), _) => self.scroll(Pane::Window, way, |_| 3),
            (Mode::Choosing(_) | Mode::Finding(_), _) => return Some(Action::Move(way)),
            (_, Some(pane)) => self.scroll(pane, way, |_| 3),
            (Mode::Browsing, None) if matches!(button, Some(Action::Pick(_))) => return Some(Action::Move(way)),
            _ => {}
        }
        None
    }

    /// The pane that the scrolling keys move.
    pub(super) fn main_pane(&self) -> Pane {
        match (&self.mode, &self.screen, self.panes.zoom, &self.here.shown) {
            (Mode::Reading(..), ..) => Pane::Window,
            (_, Screen::Answers, Some(Zoom::Answer), Some(shown)) => shown.answer_pane(),
            (_, Screen::Answers, Some(Zoom::Gold), _) => Pane::Gold,
            (_, Screen::Answers, Some(Zoom::Question), _) => Pane::Question,
            (_, Screen::Answers, ..) => Pane::Block,
            _ => Pane::Page,
        }
    }

    /// `rows` gives how far to go in a pane of that height.
    pub(super) fn scroll(&mut self, pane: Pane, way: Way, rows: fn(usize) -> usize) {
        let Some(viewport) = self.drawn.viewport(pane) else { return };
        let by = rows(viewport.area.height.into());
        let top = way.step(viewport.top, by, viewport.last_top() + 1);
        let scroll = Scroll { top, reveal: None };
        match (pane, &mut self.mode, &mut self.screen) {
            (Pane::Window, Mode::Reading(_, own), _) => *own = scroll,
            (Pane::Page, _, Screen::Figures(figures)) => figures.scroll_to(top, viewport.area.height.into()),
            (Pane::Page, _, Screen::Matrix(matrix)) => matrix.row = way.step(matrix.row, by, matrix.cases.len()),
            (Pane::Page, _, Screen::Trend(grid)) => (grid.at, grid.turn) = (way.step(grid.at, by, viewport.rows), 0),
            (Pane::Page, _, Screen::Fields(fields)) => fields.scroll = scroll,
            (_, _, Screen::Fields(fields)) => fields.at = way.step(fields.at, 1, fields.settings().len()),
            (Pane::Page, _, Screen::Compare(compare)) => compare.scroll = scroll,
            (Pane::Page, _, Screen::Present(present)) => present.scroll = scroll,
            _ => self.here.shown.iter_mut().for_each(|shown| shown.scrolls.extend([(pane, scroll)])),
        }
    }

    pub(super) fn can_scroll(&self, pane: Pane, way: Way) -> bool {
        self.drawn.viewport(pane).is_some_and(|seen| way.step(seen.top, 1, seen.last_top() + 1) != seen.top)
    }
}
