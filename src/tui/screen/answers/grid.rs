//! The models' panes: side by side where there is room, and stacked where there is not.

use ratatui::layout::Rect;

use super::card;
use crate::analysis::Rate;
use crate::run::AnswerIx;
use crate::tui::action::{Action, Look};
use crate::tui::canvas::{Canvas, Framed, Pane, padded, side_by_side, take_foot, take_top};
use crate::tui::phrase;
use crate::tui::state::{App, Column, Shown};
use crate::tui::text::{Paint, Scroll, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

/// A narrower pane is harder to read than a stacked one.
const NARROWEST: usize = 22;
const SHORTEST: usize = 4;

/// A model's pane, and the offset in it that must show.
pub struct Panel {
    pub framed: Framed,
    pane: Pane,
    reveal: Option<usize>,
    click: Action,
}

impl Panel {
    /// `under` gives what stands under each card's text.
    pub fn new(app: &App, shown: &Shown, column: &Column, under: fn(&App, &Shown, &[AnswerIx]) -> Styled) -> Self {
        let (study, mut body, mut reveal) = (&app.study, Styled::default(), None);
        let names: Vec<&str> = column.models.iter().map(|model| phrase::model(model.as_ref())).collect();
        if names.len() > 1 {
            body.push(names.join(", "), Ink::Strong);
        }
        for card in &column.cards {
            let in_focus = card.contains(&shown.focus);
            let start = body.then(if card == &column.cards[0] { "\n" } else { "\n\n" }).text.len();
            let under_the_card = body.paints.len();
            if column.cards.len() > 1 {
                body.append(card_heading(app, card, column, in_focus)).line();
            }
            if in_focus {
                reveal = Some(shown.spotlight_offset(study).map_or(start, |offset| body.text.len() + offset));
            }
            body.append(card::text(app, shown, card));
            let said = under(app, shown, card);
            body.then(if said.is_empty() { "" } else { "\n" }).append(said);
            let click = Some(Action::Look(Look::Focus(card[0])));
            body.paints.insert(under_the_card, Paint { span: start..body.text.len(), ink: Ink::Plain, click });
        }
        let name = if names.len() > 1 { t!("{n} models alike", n = names.len()) } else { names.join("") };
        let mut title = Styled::of(name, if reveal.is_some() { Ink::Accent } else { Ink::Strong });
        title.plain(" ").append(summary(app, column));
        let detail =
            if column.cards.len() == 1 { card::diagnosis(study.finding(column.first())) } else { Styled::default() };
        let (border, key) = match (reveal, app.panes.zoom) {
            (Some(_), Some(_)) => (Ink::Accent, "j/k"),
            (Some(_), None) => (Ink::Accent, ". z"),
            (None, _) => (Ink::Muted, ""),
        };
        let (pane, click) = (Pane::Answers(column.first()), Action::Look(Look::Focus(column.first())));
        Self { framed: Framed { title, detail, body, border, key }, pane, reveal, click }
    }

    /// The answer in focus under its model's name alone.
    pub fn bare(app: &App, shown: &Shown, body: Styled) -> Self {
        let title = Styled::of(phrase::model(app.study.run()[shown.focus].model.as_ref()), Ink::Accent);

        let key = if app.panes.zoom.is_some() { "j/k" } else { ". z" };
        let framed = Framed { border: Ink::Accent, ..Framed::new(title, body, key) };
        let reveal = Some(shown.spotlight_offset(&app.study).unwrap_or(0));
        Self { framed, pane: shown.answer_pane(), reveal, click: Action::Look(Look::Focus(shown.focus)) }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shown: &Shown) {
        if self.reveal.is_none() {
            canvas.button(area, self.click);
        }
        let scroll = shown.scrolls.get(&self.pane).copied().unwrap_or(Scroll { top: 0, reveal: self.reveal });
        canvas.pane(area, self.pane, &self.framed, scroll);
    }
}

/// One verdict where there is one card, and the share of passes where there are several answers.
fn summary(app: &App, column: &Column) -> Styled {
    let verdicts = column.answers().filter_map(|ix| app.study.finding(ix).verdict());
    let rate = Rate { k: verdicts.clone().filter(|verdict| verdict.is_right()).count(), n: verdicts.count() };
    let mut summary = Styled::default();
    if rate.n > 1 || column.cards.len() > 1 {
        summary.append(card::share(rate)).plain(if column.cards.len() > 1 { t!(" right¦share") } else { "" });
    }
    if column.cards.len() == 1 {
        summary.then(" ").append(card::signs(app.study.finding(column.first())));
    }
    summary
}

fn card_heading(app: &App, card: &[AnswerIx], column: &Column, in_focus: bool) -> Styled {
    let run = app.study.run();
    let own = card.iter().take(card.len() / column.models.len());
    let numbers: Option<Vec<_>> = own.clone().map(|&ix| run[ix].repetition.map(|n| format!("#{n}"))).collect();
    let label =
        numbers.filter(|numbers| numbers.len() <= 3).map_or_else(|| format!("×{}", own.count()), |n| n.join(" "));
    let mut heading = match in_focus {
        true => Styled::of(format!("▸ {label} "), Ink::Selected),
        false => Styled::of(format!("─ {label}"), Ink::Muted),
    };
    heading.plain(" ").append(card::outcome(app.study.finding(card[0])));
    heading
}

pub fn panels(app: &App, shown: &Shown) -> Vec<Panel> {
    shown.columns.iter().map(|column| Panel::new(app, shown, column, card::verdicts)).collect()
}

/// How many panes stand in a row, evened out over the rows.
fn per_row(panels: usize, width: u16) -> usize {
    let most = (usize::from(width) / NARROWEST).max(1);
    // Three panes in a narrow space read better stacked than two over one.
    if most == 2 && panels == 3 { 1 } else { panels.div_ceil(panels.div_ceil(most).max(1)).max(1) }
}

fn heights(panels: &[Panel], width: u16) -> Vec<usize> {
    let across = per_row(panels.len(), width);
    let tallest = |row: &[Panel]| row.iter().map(|panel| panel.framed.height(width / across as u16)).max().unwrap_or(0);
    panels.chunks(across).map(tallest).collect()
}

/// The rows that all the panes need.
pub fn height(panels: &[Panel], width: u16) -> usize {
    heights(panels, width).iter().sum()
}

pub fn draw_one(canvas: &mut Canvas, area: Rect, app: &App, shown: &Shown) {
    if let Some(column) = shown.columns.get(shown.focused_column()) {
        Panel::new(app, shown, column, card::verdicts).draw(canvas, area, shown);
    }
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, shown: &Shown, panels: &[Panel]) {
    let (across, wanted) = (per_row(panels.len(), area.width), heights(panels, area.width));
    let focused = shown.focused_column() / across;
    let mut rows = 0..wanted.len();
    if wanted.iter().map(|&rows| rows.min(SHORTEST)).sum::<usize>() > area.height.into() {
        let at_once = (usize::from(area.height).saturating_sub(1) / (SHORTEST + 1)).max(1);
        rows = focused / at_once * at_once..wanted.len().min((focused / at_once + 1) * at_once);
        let mut others = Styled::of("h/l ", Ink::Accent);
        for (_, column) in shown.columns.iter().enumerate().filter(|(n, _)| !rows.contains(&(n / across))) {
            let (first, name) = (column.first(), phrase::model(column.models[0].as_ref()));
            others.append(card::signs(app.study.finding(first)));
            others.button(format!("{name} "), Ink::Muted, Action::Look(Look::Focus(first)));
        }
        canvas.line(padded(take_foot(&mut area, 1)), &others);
    }
    let given = share(&wanted[rows.clone()], focused - rows.start, area.height.into());
    for (row, height) in panels.chunks(across).skip(rows.start).zip(given) {
        for (panel, area) in row.iter().zip(side_by_side(take_top(&mut area, height), row.len())) {
            panel.draw(canvas, area, shown);
        }
    }
}

/// Shares out rows: each gets the least that shows its answer, the one in focus gets what it needs, the rest the rest.
fn share(wanted: &[usize], focused: usize, room: usize) -> Vec<usize> {
    let mut given: Vec<usize> = wanted.iter().map(|&rows| rows.min(SHORTEST)).collect();
    for _ in given.iter().sum()..room {
        let short = (0..given.len()).filter(|&n| given[n] < wanted[n]);
        let next = short.min_by_key(|&n| if n == focused { given[n] / 3 } else { given[n] });
        let shortest = (0..given.len()).min_by_key(|&n| given[n]);
        next.or(shortest).into_iter().for_each(|n| given[n] += 1);
    }
    given
}
