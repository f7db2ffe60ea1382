//! The only code that puts text on the screen. It makes the text harmless, and notes where things landed.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::action::Action;
use super::text::{self, Paint, Scroll, Styled};
use super::theme::{Ink, Sign, Theme};
use crate::report::plain;
use crate::run::{AnswerIx, BlockIx};
use crate::words::t;

/// A part of the screen that scrolls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pane {
    Block,
    Gold,
    Traps,
    Question,
    /// The column of answers that starts with this one.
    Answers(AnswerIx),
    /// The verdicts of one grader, by position.
    Grader(usize),
    /// The whole of a page of figures, a slide or a diff of blocks.
    Page,
    Window,
}

/// What a pane showed.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub pane: Pane,
    pub area: Rect,
    pub top: usize,
    pub rows: usize,
}

impl Viewport {
    pub fn last_top(&self) -> usize {
        self.rows.saturating_sub(self.area.height.into())
    }
}

/// Where the last frame put things, for the mouse and for scrolling. Later entries lie over earlier ones.
#[derive(Default)]
pub struct Drawn {
    pub buttons: Vec<(Rect, Action)>,
    pub viewports: Vec<Viewport>,
    pub cursor: Option<Position>,
    pub is_folded: bool,
    /// The width that this block was given in this area. It holds until either changes, so a review moves no pane.
    pub split: Option<(BlockIx, Rect, usize)>,
    /// The marks on screen, for the legend.
    pub inks: Vec<Ink>,
    pub signs: Vec<Sign>,
    /// Terminals differ on the width of joined characters, so a frame with any, and the next, are drawn whole.
    pub has_clusters: bool,
}

impl Drawn {
    pub fn viewport(&self, pane: Pane) -> Option<Viewport> {
        self.viewports.iter().find(|viewport| viewport.pane == pane).copied()
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    theme: Theme,
    pub drawn: Drawn,
}

/// A count of rows or columns, as the terminal counts them.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// The area's `n`th row; empty past its foot.
pub fn row_of(area: Rect, n: usize) -> Rect {
    Rect { y: area.y.saturating_add(cells(n)), height: 1, ..area }.intersection(area)
}

/// Cuts rows off the top of the area, and gives them.
pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let taken = Rect { height: cells(rows).min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub fn take_foot(area: &mut Rect, rows: usize) -> Rect {
    let rest = take_top(area, usize::from(area.height).saturating_sub(rows));
    std::mem::replace(area, rest)
}

pub fn take_left(area: &mut Rect, columns: usize) -> Rect {
    let taken = Rect { width: cells(columns).min(area.width), ..*area };
    (area.x, area.width) = (taken.right(), area.width - taken.width);
    taken
}

/// The area in this many parts of one width, as nearly as may be.
pub fn side_by_side(mut area: Rect, parts: usize) -> impl Iterator<Item = Rect> {
    (1..=parts).rev().map(move |left| {
        let columns = usize::from(area.width) / left;
        take_left(&mut area, columns)
    })
}

/// The first row to show of a list, so that the chosen one stands in the middle.
pub fn top_around(chosen: usize, rows: usize, height: usize) -> usize {
    chosen.saturating_sub(height / 2).min(rows.saturating_sub(height))
}

/// The area without a column on either side.
pub fn padded(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

/// A label set off from the border that it lies on.
fn spaced(label: &Styled) -> Styled {
    let gap = if label.is_empty() { "" } else { " " };
    let mut spaced = Styled::of(gap, Ink::Plain);
    spaced.append(label.clone()).plain(gap);
    spaced
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { buffer, theme, drawn: Drawn::default() }
    }

    /// Draws part of a text on one row, as far as it fits.
    pub fn span(&mut self, area: Rect, text: &str, span: Range<usize>, paints: &[Paint]) {
        let mut area = row_of(area, 0).intersection(self.buffer.area);
        let here: Vec<_> = paints.iter().filter(|p| p.span.start < span.end && p.span.end > span.start).collect();
        let mut at = span.start;
        while at < span.end && !area.is_empty() {
            let edges = here.iter().flat_map(|paint| [paint.span.start, paint.span.end]);
            let end = edges.filter(|&edge| edge > at && text.is_char_boundary(edge)).fold(span.end, usize::min);
            let mut over = here.iter().rev().filter(|paint| paint.span.contains(&at));
            let ink = over.clone().next().map_or(Ink::Plain, |paint| paint.ink);
            if !self.drawn.inks.contains(&ink) {
                self.drawn.inks.push(ink);
            }
            self.drawn.has_clusters |= text::has_clusters(&text[at..end]);
            // The text may lie on a border, whose style must not show through.
            let style = Style::reset().patch(self.theme.style(ink));
            let (x, _) = self.buffer.set_stringn(area.x, area.y, plain::line(&text[at..end]), area.width.into(), style);
            let columns = usize::from(x - area.x);
            let used = take_left(&mut area, columns);
            self.drawn.buttons.extend(over.find_map(|paint| paint.click).map(|action| (used, action)));
            at = end;
        }
    }

    /// Draws a text on one row, ending in an ellipsis if it is too long.
    pub fn line(&mut self, mut area: Rect, line: &Styled) {
        let columns = usize::from(area.width);
        if text::fit(&line.text, columns) == line.text.len() {
            return self.span(area, &line.text, 0..line.text.len(), &line.paints);
        }
        let end = text::fit(&line.text, columns.saturating_sub(1));
        self.span(take_left(&mut area, text::width(&line.text[..end])), &line.text, 0..end, &line.paints);
        let selected = line.paints.iter().filter(|paint| paint.ink == Ink::Selected && paint.span.contains(&end));
        let paints: Vec<_> = selected.map(|paint| Paint::new(0.."…".len(), paint.ink)).collect();
        self.span(area, "…", 0.."…".len(), &paints);
    }

    /// Draws a text against the right edge, and gives what is left of the area.
    pub fn line_right(&mut self, mut area: Rect, line: &Styled) -> Rect {
        let columns = usize::from(area.width).saturating_sub(line.width());
        let rest = take_left(&mut area, columns);
        self.line(area, line);
        rest
    }

    /// Draws wrapped text that does not scroll. What does not fit ends in an ellipsis.
    pub fn paragraph(&mut self, area: Rect, body: &Styled) {
        let (rows, height) = (text::wrap(&body.text, area.width.into()), usize::from(area.height));
        for (n, row) in rows.iter().take(height).enumerate() {
            self.span(row_of(area, n), &body.text, row.span.clone(), &body.paints);
        }
        if rows.len() > height && height > 0 {
            self.line_right(row_of(area, height - 1), &Styled::of(" …", Ink::Plain));
        }
    }

    /// Draws wrapped text that scrolls.
    pub fn scrolled(&mut self, area: Rect, pane: Pane, body: &Styled, scroll: Scroll) -> Viewport {
        let rows = text::wrap(&body.text, area.width.into());
        let top = scroll.resolve(&rows, |row| row.span.start, area.height.into());
        for (n, row) in rows.iter().skip(top).take(area.height.into()).enumerate() {
            self.span(row_of(area, n), &body.text, row.span.clone(), &body.paints);
        }
        self.viewport(Viewport { pane, area, top, rows: rows.len() })
    }

    pub fn viewport(&mut self, viewport: Viewport) -> Viewport {
        self.drawn.viewports.push(viewport);
        viewport
    }

    /// Draws a border with a title, and gives the room inside. Any ink but `Muted` makes the border thick.
    pub fn frame(&mut self, area: Rect, title: &Styled, ink: Ink) -> Rect {
        let kind = if ink == Ink::Muted { BorderType::Plain } else { BorderType::Thick };
        Block::bordered().border_type(kind).border_style(self.theme.style(ink)).render(area, self.buffer);
        self.line(padded(row_of(area, 0)), &spaced(title));
        area.inner(Margin::new(1, 1))
    }

    /// A frame around text that scrolls, which says how much is out of view and which key shows it.
    pub fn pane(&mut self, area: Rect, pane: Pane, framed: &Framed, scroll: Scroll) {
        let spilled = framed.spilled(area.width).filter(|(_, rows)| usize::from(area.height) > rows + 2);
        let title = if spilled.is_some() { framed.title.clone() } else { framed.whole_title() };
        let mut inside = self.frame(area, &title, framed.border);
        if let Some((detail, rows)) = spilled {
            self.paragraph(padded(take_top(&mut inside, rows)), &detail);
        }
        let viewport = self.scrolled(padded(inside), pane, &framed.body, scroll);
        self.point_out(inside, &framed.body, viewport);
        self.overflow(area, viewport, framed.key);
    }

    /// Puts the block's sign for the value under Tab in the margin of its row, where it needs no colour.
    fn point_out(&mut self, margin: Rect, body: &Styled, viewport: Viewport) {
        let Some(paint) = body.paints.iter().find(|paint| paint.ink == Ink::Spotlight) else { return };
        let rows = text::wrap(&body.text, viewport.area.width.into());
        if let Some(n) = rows.iter().skip(viewport.top).position(|row| row.span.contains(&paint.span.start)) {
            self.line(row_of(margin, n), &Styled::of(">", Ink::Accent));
        }
    }

    /// Writes on the area's last row how many rows lie above and below the view.
    pub fn overflow(&mut self, mut area: Rect, viewport: Viewport, key: &str) {
        let mut note = Styled::default();
        for (arrow, rows) in [("↑", viewport.top), ("↓", viewport.last_top().saturating_sub(viewport.top))] {
            if rows > 0 {
                note.then(" ").push(format!("{arrow}{rows}"), Ink::Strong);
            }
        }
        if !note.is_empty() {
            note.plain(" ")
                .push(t!("more¦rows"), Ink::Muted)
                .then(if key.is_empty() { "" } else { ": " })
                .push(key, Ink::Accent);
        }
        self.line_right(padded(take_foot(&mut area, 1)), &spaced(&note));
    }

    /// Writes on the last row of a pane that is drawn already, clear of its note of hidden rows.
    pub fn footnote(&mut self, mut area: Rect, pane: Pane, note: &Styled) {
        const OVERFLOW: u16 = 20;
        let mut row = padded(take_foot(&mut area, 1));
        if self.drawn.viewport(pane).is_some_and(|viewport| viewport.last_top() > 0) {
            row.width = row.width.saturating_sub(OVERFLOW);
        }
        self.line(row, &spaced(note));
    }

    /// Blanks an area for a window, and takes the mouse from all that was drawn before.
    pub fn cover(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
        self.drawn.buttons.clear();
    }

    pub fn button(&mut self, area: Rect, action: Action) {
        self.drawn.buttons.push((area, action));
    }
}

/// The contents of a pane.
pub struct Framed {
    pub title: Styled,
    /// The end of the title. It takes the pane's first row when the border is too short for it.
    pub detail: Styled,
    pub body: Styled,
    pub border: Ink,
    /// The key that shows what does not fit.
    pub key: &'static str,
}

impl Framed {
    pub fn new(title: Styled, body: Styled, key: &'static str) -> Self {
        Self { title, detail: Styled::default(), body, border: Ink::Muted, key }
    }

    /// The rows that it needs at this width, borders included.
    pub fn height(&self, width: u16) -> usize {
        text::wrap(&self.body.text, usize::from(width).saturating_sub(4)).len()
            + 2
            + self.spilled(width).map_or(0, |(_, rows)| rows)
    }

    pub fn whole_title(&self) -> Styled {
        let mut title = self.title.clone();
        title.plain(if self.detail.is_empty() { "" } else { " " }).append(self.detail.clone());
        title
    }

    /// The detail and the rows that it takes, where the border has no room for it.
    fn spilled(&self, width: u16) -> Option<(Styled, usize)> {
        let room = usize::from(width).saturating_sub(4);
        (!self.detail.is_empty() && self.whole_title().width() > room).then(|| {
            let mut detail = Styled::of("↳\u{a0}", Ink::Muted);
            let rows = text::wrap(&detail.append(self.detail.clone()).text, room).len();
            (detail, rows)
        })
    }
}
