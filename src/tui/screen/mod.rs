//! State → screen. Drawing changes nothing; it only reports where things landed.

mod answers;
mod asking;
mod compare;
mod fields;
mod figures;
mod footer;
mod header;
mod help;
mod hints;
mod history;
mod matrix;
mod present;
mod topics;
mod trend;
mod window;

pub use answers::shows_list;
use footer::Sentence;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::canvas::{Canvas, Drawn, take_foot};
use super::state::{App, Mode, Screen};
use super::text;
use super::theme::Theme;

/// From this height on, each part outside the panes has rows of its own. Below it they share a few.
const TALL: u16 = 30;
/// Beside the header and the row of keys.
const SHARED: usize = 3;

pub fn draw(frame: &mut Frame, app: &App, theme: Theme) -> Drawn {
    let whole = frame.area();
    let (mut area, mut canvas) = (whole, Canvas::new(frame.buffer_mut(), theme));
    let (banners, sentence) = (header::banners(app), Sentence::of(app));
    let (mut foot, rows) = (take_foot(&mut area, 0), Rows::of(app, whole, banners.len(), &sentence));
    if !matches!(app.screen, Screen::Present(_)) {
        header::draw(&mut canvas, &mut area, app, &banners, rows.banners);
        foot = take_foot(&mut area, rows.foot + 1);
    }
    match &app.screen {
        Screen::Answers => answers::draw(&mut canvas, area, app, rows.question),
        Screen::Figures(figures) => figures::draw(&mut canvas, area, figures),
        Screen::Fields(screen) => fields::draw(&mut canvas, area, app, screen),
        Screen::Matrix(matrix) => matrix::draw(&mut canvas, area, app, matrix),
        Screen::Compare(compare) => compare::draw(&mut canvas, area, app, compare),
        Screen::Trend(grid) => app.trend().into_iter().for_each(|trend| trend::draw(&mut canvas, area, trend, grid)),
        Screen::Present(present) => present::draw(&mut canvas, area, app, present),
    }
    // A window has the sentence's rows too, unless there is something to say.
    let lent = if app.message.is_none() { foot.height.saturating_sub(1) } else { 0 };
    window::draw(&mut canvas, Rect { height: area.height + lent, ..area }, app);
    footer::draw(&mut canvas, foot, app, &sentence);
    window::alarm(&mut canvas, whole, app);
    let drawn = canvas.drawn;
    if let Some(cursor) = drawn.cursor {
        frame.set_cursor_position(cursor);
    }
    drawn
}

/// How the rows outside the panes are shared.
struct Rows {
    banners: usize,
    question: usize,
    /// For the sentence or the prompt, and the legend where they leave a row.
    foot: usize,
}

impl Rows {
    fn of(app: &App, screen: Rect, banners: usize, sentence: &Sentence) -> Self {
        let (width, is_tall) = (usize::from(screen.width).saturating_sub(2), screen.height >= TALL);
        let banners = banners.min(if is_tall { 3 } else { 1 });
        let is_typing = matches!(app.mode, Mode::Typing(_));
        let said = if is_typing { 2 } else { text::wrap(&sentence.joined(" ").text, width).len().min(2) };
        let (Screen::Answers, Some(shown)) = (&app.screen, &app.here.shown) else {
            return Self { banners, question: 0, foot: if matches!(app.screen, Screen::Fields(_)) { 2 } else { said } };
        };
        let wanted = answers::question::height(app, shown, width);
        if is_tall {
            return Self { banners, question: wanted.min(usize::from(screen.height) / 10), foot: 3 };
        }
        // What answers a key comes before the question's second row, and that before the standing sentence.
        let answers_a_key = is_typing || app.message.is_some() || shown.value.is_some();
        let least = if answers_a_key { said } else { 1 };
        let banners = banners.min(SHARED - 1 - least);
        let question = wanted.min(SHARED - banners - least);
        Self { banners, question, foot: SHARED - banners - question }
    }
}
