//! A disputed answer, with each judge's verdict and reason side by side under it.

use ratatui::layout::Rect;

use super::card;
use super::grid::Panel;
use crate::run::Judgement;
use crate::tui::canvas::{Canvas, Framed, Pane, take_left, take_top};
use crate::tui::state::{App, Shown};
use crate::tui::text::Styled;
use crate::tui::theme::{Role, verdict_sign};

const NARROWEST: usize = 20;

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, shown: &Shown) {
    let Some(column) = shown.columns.first() else { return };
    let mut votes = card::votes(&app.study, shown.card());
    let room = (usize::from(area.width) / NARROWEST).max(1);
    // When not all fit, the first of each verdict come first, so that the dispute itself shows.
    let repeats = |n: usize| votes[..n].iter().any(|earlier| earlier.verdict == votes[n].verdict);
    let mut order: Vec<usize> = (0..votes.len()).collect();
    order.sort_by_key(|&n| votes.len() > room && repeats(n));
    votes = order.into_iter().map(|n| votes[n]).collect();

    let mut panes: Vec<Framed> = votes.iter().take(room).map(|vote| framed(vote)).collect();
    if let Some(last) = panes.last_mut() {
        for vote in votes.iter().skip(room) {
            last.body.line().append(card::vote(vote));
        }
    }
    let answer = Panel::new(app, shown, column, card::remarks);
    let height = usize::from(area.height);
    let width = area.width / panes.len().max(1) as u16;
    let reasons = panes.iter().map(|pane| pane.height(width)).max().unwrap_or(0);
    let rows = answer.framed.height(area.width).min(height.saturating_sub(reasons).max(height / 2));
    answer.draw(canvas, take_top(&mut area, if panes.is_empty() { height } else { rows }), shown);
    for (n, pane) in panes.iter().enumerate() {
        let width = usize::from(area.width) / (panes.len() - n);
        canvas.pane(take_left(&mut area, width), Pane::Grader(n), pane, shown.scroll(Pane::Grader(n)));
    }
}

fn framed(vote: &Judgement) -> Framed {
    let role = Role::of_verdict(vote.verdict);
    let mut title = Styled::of(format!("{} ", verdict_sign(vote.verdict)), role);
    title.push(&*vote.judge, Role::Strong);
    let mut body = Styled::of(vote.verdict.map_or("unjudged", |verdict| verdict.name()), role);
    body.append(card::score(vote));
    match &vote.reason {
        Some(reason) => body.line().plain(reason.trim()),
        None => body.line().push("It gave no reason.", Role::Muted),
    };
    Framed::new(title, body, "i")
}
