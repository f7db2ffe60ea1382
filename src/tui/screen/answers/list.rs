//! The queue as a list of questions.

use ratatui::layout::Rect;

use super::card;
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Pane, Viewport, row_of, top_around};
use crate::tui::state::App;
use crate::tui::text::{self, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App) {
    let (run, stops) = (app.study.run(), app.here.queue.stops());
    let inside = canvas.frame(area, &Styled::of(t!("Questions"), Ink::Strong), Ink::Muted);
    let (width, height) = (usize::from(inside.width), usize::from(inside.height));
    let top = top_around(app.here.at(), stops, height);
    for stop in top..stops.min(top + height) {
        let members = app.here.queue.stop(stop);
        let open = members.iter().find(|&&ix| !app.is_done(ix));
        let ix = *open.unwrap_or(&members[0]);
        let mut line = app.told(ix).map_or_else(|| Styled::of("?", Ink::Muted), card::signs);
        line.push(if open.is_none() && line.width() == 1 { "·" } else { "" }, Ink::Strong);
        line.pad(4);
        let (question, mut row) = (&run.block_of(ix).question, row_of(inside, stop - top));
        canvas.button(row, Action::Pick(stop));
        // One question stands once for each system.
        if let Some(system) = run.block_of(ix).system.as_deref().filter(|_| app.study.has_rival_system(run[ix].block)) {
            let short = format!(" {}", text::shortened(system, width / 3));
            row = canvas.line_right(row, &Styled::of(short, Ink::Muted));
        }
        line.push(&question[..text::fit(question, width)], if open.is_some() { Ink::Plain } else { Ink::Muted });
        if stop == app.here.at() {
            line.select(row.width.into());
        }
        canvas.line(row, &line);
    }
    canvas.overflow(area, Viewport { pane: Pane::Page, area: inside, top, rows: stops }, "");
}
