//! The foot of the screen: a sentence or a prompt, the legend, and the keys.

use ratatui::layout::{Position, Rect};
use tui_input::Input;

use super::{answers, fields, hints};
use crate::run::GoldFault;
use crate::tui::action::{Action, Question, Topic};
use crate::tui::canvas::{Canvas, Drawn, cells, padded, take_foot, take_left};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Mode, Prompt, Screen};
use crate::tui::text::{self, Styled};
use crate::tui::theme::{Ink, Sign};
use crate::words::{self, t};

/// What answers the last key, and what stands there anyway.
pub struct Sentence {
    message: Styled,
    status: Styled,
}

impl Sentence {
    pub fn of(app: &App) -> Self {
        if app.files.is_loading() && !app.held.is_empty() {
            let words = t!(
                "{n} {n:key|keys} will act once the whole run is in. Ctrl-C quits without them.",
                n = app.held.len()
            );
            return Self { message: Styled::of(words, Ink::Caution), status: Styled::default() };
        }
        let status = match (&app.screen, &app.here.shown) {
            (Screen::Answers, Some(shown)) => answers::status(app, shown),
            (Screen::Fields(screen), _) => fields::status(screen),
            _ => Styled::default(),
        };
        Self { message: app.message.clone().unwrap_or_default(), status }
    }

    pub fn joined(&self, separator: &str) -> Styled {
        let mut joined = self.message.clone();
        joined.then(if self.status.is_empty() { "" } else { separator }).append(self.status.clone());
        joined
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, app: &App, sentence: &Sentence) {
    let mut area = padded(area);
    let (width, keys) = (usize::from(area.width), take_foot(&mut area, 1));
    canvas.line(Rect { width: keys.width + 1, ..keys }, &hints::row(app, width + 1));
    if let Mode::Typing(prompt) = &app.mode {
        return typing(canvas, area, app, prompt);
    }
    if !matches!(app.mode, Mode::Browsing) && app.message.is_none() && app.held.is_empty() {
        return;
    }
    let rows = |words: &Styled| text::wrap(&words.text, width).len();
    let words = match ["\n", " "].map(|separator| sentence.joined(separator)) {
        [apart, _] if rows(&apart) <= area.height.into() => apart,
        [_, run_on] if rows(&run_on) <= area.height.into() || rows(&sentence.message) == 1 => run_on,
        _ => sentence.message.clone(),
    };
    let is_on_answers = matches!((&app.screen, &app.mode), (Screen::Answers, Mode::Browsing));
    if is_on_answers && rows(&words) < area.height.into() {
        canvas.line(take_foot(&mut area, 1), &legend(&canvas.drawn, width));
    }
    canvas.paragraph(area, &words);
    let (why, is_cut) = (Action::Read(Topic::Why), rows(&words) > area.height.into());
    if is_on_answers && is_cut && sentence.message.is_empty() && app.refusal(why).is_none() {
        let mut rest = Styled::of(format!("… {}: ", t!("more¦rows")), Ink::Muted);
        canvas.line_right(take_foot(&mut area, 1), rest.button(key_for(why), Ink::Accent, why));
    }
}

/// Names the marks that are on screen, as far as they fit.
fn legend(drawn: &Drawn, width: usize) -> Styled {
    let styles = Ink::LEGEND.into_iter().filter(|(ink, ..)| drawn.inks.contains(ink));
    let signs = Sign::ALL.into_iter().filter(|sign| drawn.signs.contains(sign)).map(named_sign);
    let mut line = Styled::default();
    for entry in styles.map(|(ink, name, _)| Styled::of(words::text(name), ink)).chain(signs) {
        if line.width() + 2 + entry.width() <= width {
            line.then("  ").append(entry);
        }
    }
    line
}

pub fn named_sign(sign: Sign) -> Styled {
    let (character, ink, name) = sign.parts();
    let mut entry = Styled::of(character, ink);
    entry.push(format!(" {}", words::text(name)), Ink::Muted);
    entry
}

fn typing(canvas: &mut Canvas, mut area: Rect, app: &App, prompt: &Prompt) {
    let (label, advice) = match prompt.question {
        Question::Filter => (t!("Filter"), filter_advice(app)),
        Question::Search => (t!("Search the block"), t!("Afterwards ] and [ go through the matches.").into()),
        Question::Jump => (t!("Jump to"), t!("A case's id or part of one, or an answer's id.").into()),
        Question::Note => (t!("Note"), t!("A note leaves the answer unreviewed.").into()),
        Question::Threshold => (t!("Right from the score"), t!("Such as 0.7, or 4 for marks out of 5.").into()),
        Question::TagAll => {
            (t!("Tag all"), t!("For every answer behind the figure. A tag that they all have is removed.").into())
        }
        Question::Tag => (t!("Tag"), t!("A tag that the answer has already is removed.").into()),
        Question::Gold(GoldFault::Wrong) => {
            (t!("The gold is wrong. Correct one"), t!("Leave it empty if you do not know.").into())
        }
        Question::Gold(GoldFault::Stale) => {
            (t!("The gold is stale. Current one"), t!("Leave it empty if you do not know.").into())
        }
    };
    let row = take_foot(&mut area, 1);
    let fault = prompt.fault.as_ref().map(|fault| Styled::of(fault, Ink::Caution));
    canvas.paragraph(area, &fault.or_else(|| app.message.clone()).unwrap_or_else(|| Styled::of(advice, Ink::Muted)));
    input(canvas, row, label, &prompt.input);
}

/// A row to type in, which scrolls with the cursor.
pub fn input(canvas: &mut Canvas, mut row: Rect, label: &str, input: &Input) {
    let label = Styled::of(format!("{label}: "), Ink::Accent);
    canvas.line(take_left(&mut row, label.width()), &label);
    let (typed, room) = (input.value(), usize::from(row.width).saturating_sub(1));
    let cursor = typed.char_indices().nth(input.cursor()).map_or(typed.len(), |(at, _)| at);
    let hidden = text::fit(typed, text::width(&typed[..cursor]).saturating_sub(room)).min(cursor);
    canvas.span(row, typed, hidden..typed.len(), &[]);
    let x = cells(text::width(&typed[hidden..cursor]).min(room));
    canvas.drawn.cursor = (!row.is_empty()).then(|| Position::new(row.x + x, row.y));
}

fn filter_advice(app: &App) -> String {
    match app.selection.filter() {
        _ if app.selection.is_searching() => t!("Searching…").into(),
        filter if filter.is_empty() => {
            t!("Words, or terms: model:small tag:deadline -diagnosis:memory block:word").into()
        }
        _ => {
            let (all, queued) = (app.scores.tally.answers, app.here.queue.members().len());
            t!(
                "It finds {all} {all:answer|answers}; {queued} in the queue \"{queue}\".",
                all,
                queued,
                queue = app.here.queue.kind.label()
            )
        }
    }
}
