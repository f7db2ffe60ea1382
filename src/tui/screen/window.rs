//! What lies over a screen: a menu, something to read, or an alarm.

use ratatui::layout::Rect;

use super::{footer, topics};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Framed, Pane, Viewport, cells, padded, row_of, take_top};
use crate::tui::keys::Binding;
use crate::tui::state::{App, Menu, Mode, Palette};
use crate::tui::text::{Scroll, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

/// Wider text is hard to read.
const WIDEST: u16 = 124;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    match &app.mode {
        Mode::Browsing | Mode::Typing(_) => {}
        Mode::Choosing(menu) => choosing(canvas, area, menu),
        Mode::Finding(palette) => finding(canvas, area, app, palette),
        Mode::Reading(topic, scroll) => {
            // A narrow fringe of the screen beneath would only be clutter.
            let width = if area.width < WIDEST + 20 { area.width } else { WIDEST };
            let (title, body) = topics::text(app, *topic, usize::from(width).saturating_sub(4));
            let framed = Framed { border: Ink::Accent, ..Framed::new(Styled::of(title, Ink::Accent), body, "j/k") };
            let area = centred(area, width.into(), framed.height(width));
            canvas.cover(area);
            canvas.pane(area, Pane::Window, &framed, *scroll);
            // A click inside must not close it.
            canvas.button(area, Action::Confirm);
        }
    }
}

fn choosing(canvas: &mut Canvas, area: Rect, menu: &Menu) {
    let width = menu.items.iter().map(|(line, _)| line.width()).max().unwrap_or(0);
    let area = centred(area, width + 4, menu.items.len() + 2);
    canvas.cover(area);
    let inside = padded(canvas.frame(area, &Styled::of(&menu.title, Ink::Accent), Ink::Accent));
    items(canvas, area, inside, &Vec::from_iter(menu.items.iter().map(|(line, _)| line.clone())), menu.at);
}

/// Its size does not follow what is found, so the row to type in stays put.
fn finding(canvas: &mut Canvas, area: Rect, app: &App, palette: &Palette) {
    let area = centred(area, 80, 22);
    canvas.cover(area);
    let mut inside = padded(canvas.frame(area, &Styled::of(t!("Actions"), Ink::Accent), Ink::Accent));
    footer::input(canvas, take_top(&mut inside, 1), t!("Find"), &palette.input);
    let line = |binding: &Binding| {
        let mut line = Styled::of(format!("{:<10}", binding.label()), Ink::Accent);
        line.plain(binding.help().unwrap_or_default());
        line
    };
    let lines = Vec::from_iter(app.found(palette).iter().map(line));
    if lines.is_empty() {
        canvas.line(inside, &Styled::of(t!("No action that applies here has those words."), Ink::Muted));
    }
    items(canvas, area, inside, &lines, palette.at);
}

fn items(canvas: &mut Canvas, area: Rect, inside: Rect, lines: &[Styled], at: usize) {
    let top = (at + 1).saturating_sub(inside.height.into());
    for (n, line) in lines.iter().enumerate().skip(top) {
        let (row, mut line) = (row_of(inside, n - top), line.clone());
        if n == at {
            line.select(row.width.into());
        }
        canvas.line(row, &line);
        canvas.button(row, Action::Pick(n));
    }
    canvas.overflow(area, Viewport { pane: Pane::Window, area: inside, top, rows: lines.len() }, "");
}

pub fn alarm(canvas: &mut Canvas, screen: Rect, app: &App) {
    let Some(why) = &app.alarm else { return };
    let mut body = Styled::of(t!("Your review was not recorded."), Ink::Strong);
    body.plain("\n\n").plain(why).push("\n\nenter", Ink::Accent).plain(t!(" closes this."));
    let framed = Framed { border: Ink::Bad, ..Framed::new(Styled::of(t!(" NOT SAVED "), Ink::Alarm), body, "") };
    let width = screen.width.min(76);
    let area = centred(screen, width.into(), framed.height(width));
    canvas.cover(area);
    canvas.pane(area, Pane::Window, &framed, Scroll::default());
    canvas.drawn.cursor = None;
}

/// `Rect::centered` would bring a solver of constraints into the program for this alone.
pub fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let (width, height) = (cells(width).min(area.width), cells(height).min(area.height));
    Rect::new(area.x + (area.width - width).div_ceil(2), area.y + (area.height - height).div_ceil(2), width, height)
}
