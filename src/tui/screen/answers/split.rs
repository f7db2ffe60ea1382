//! How the width is shared between the block and the panes beside it.

use ratatui::layout::Rect;

use crate::tui::canvas::cells;
use crate::tui::state::{App, Shown};

/// Few shares, in hundredths, so that the border keeps its place from one question to the next like it.
const NARROW: usize = 33;
const WIDER: [usize; 3] = [72, 64, 56];
/// The panes beside the block never get less, and a longer row of the block is hard to read.
const LEAST_BESIDE: usize = 32;
const WIDEST: usize = 150;

/// The other panes keep `least` columns, and `beside` gives the rows that they need at a width.
pub fn block_width(app: &App, shown: &Shown, area: Rect, least: usize, beside: impl Fn(u16) -> usize) -> usize {
    let (room, height) = (usize::from(area.width), usize::from(area.height));
    let Some(text) = app.study.run()[shown.block].text() else { return room * NARROW / 100 };
    let usual = if shown.columns.len() == 1 { room / 2 } else { (room * 46 / 100).min(room * 36 / 100 + 8) };
    let block_fits = |width: usize| {
        let rows = text.lines().take(height).map(|line| line.len().div_ceil(width.saturating_sub(10).max(1)).max(1));
        rows.sum::<usize>() + 2 <= height
    };
    // A row is kept for the review that is about to be made.
    let rest_fits = |width: usize| beside(cells(room - width)) < height;
    if block_fits(usual) {
        let narrow = room * NARROW / 100;
        return if !rest_fits(usual) && block_fits(narrow) { narrow } else { usual };
    }
    let mut wider = WIDER.into_iter().map(|share| (room * share / 100).min(WIDEST));
    wider.find(|&width| width > usual && room - width >= least.max(LEAST_BESIDE) && rest_fits(width)).unwrap_or(usual)
}
