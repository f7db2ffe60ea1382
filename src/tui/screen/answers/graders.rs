//! A disputed answer, with each judge's verdict and reason side by side under it.

use ratatui::layout::Rect;

use super::card;
use super::grid::Panel;
use crate::order::Order;
use crate::report::sheet::verdict_sign;
use crate::run::{AnswerIx, Judgement};
use crate::tui::action::{Action, Verb};
use crate::tui::canvas::{Canvas, Framed, Pane, side_by_side, take_top};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Shown};
use crate::tui::text::Styled;
use crate::tui::theme::Ink;
use crate::words::t;

const NARROWEST: usize = 20;

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, shown: &Shown) {
    let Some(column) = shown.columns.first() else { return };
    let mut votes = card::votes(&app.study, shown.card());
    let room = (usize::from(area.width) / NARROWEST).max(1);
    // When not all fit, the first of each verdict come first, so that the dispute itself shows.
    let repeats = |n: usize| votes[..n].iter().any(|earlier| earlier.verdict == votes[n].verdict);
    let mut order: Vec<usize> = (0..votes.len()).collect();
    order.order_by_key(|&n| votes.len() > room && repeats(n));
    votes = order.into_iter().map(|n| votes[n]).collect();

    let mut panes: Vec<Framed> = votes.iter().take(room).map(|vote| framed(vote, turn(app, shown, vote))).collect();
    let (judge, judged) = (app.study.primary_judge(shown.focus), app.study.finding(shown.focus).judged);
    let decides = |vote: &&Judgement| Some(&*vote.judge) == judge && vote.verdict.is_some() && vote.verdict == judged;
    if let Some(pane) = votes.iter().position(decides).and_then(|n| panes.get_mut(n)) {
        let (agree, mut body) = (Action::Review(Verb::Agree), Styled::default());
        body.button(key_for(agree), Ink::Accent, agree).plain(t!(" agrees: ")).append(std::mem::take(&mut pane.body));
        pane.body = body;
    }
    if let Some(last) = panes.last_mut() {
        for vote in votes.iter().skip(room) {
            last.body.line().append(card::vote(vote, Styled::default()));
        }
    }
    let answer = Panel::new(app, shown, column, remarks);
    let height = usize::from(area.height);
    let width = area.width / panes.len().max(1) as u16;
    let reasons = panes.iter().map(|pane| pane.height(width)).max().unwrap_or(0);
    let rows = answer.framed.height(area.width).min(height.saturating_sub(reasons).max(height / 2));
    answer.draw(canvas, take_top(&mut area, if panes.is_empty() { height } else { rows }), shown);
    for (n, (pane, area)) in panes.iter().zip(side_by_side(area, panes.len())).enumerate() {
        canvas.pane(area, Pane::Grader(n), pane, shown.scroll(Pane::Grader(n)));
    }
}

/// What the reviewers said, and the files of an answer that stands in several.
fn remarks(app: &App, shown: &Shown, card: &[AnswerIx]) -> Styled {
    let (run, mut lines) = (app.study.run(), card::remarks(app, card));
    let mut sources: Vec<_> = card.iter().flat_map(|&ix| &run[ix].origins).map(|&(source, _)| source).collect();
    sources.order();
    sources.dedup();
    if sources.len() > 1 {
        let labels: Vec<_> = sources.into_iter().map(|source| run[source].label()).collect();
        let names: Vec<_> = labels.iter().map(|label| label.rsplit(['/', '\\']).next().unwrap_or(label)).collect();
        lines.add_line(Styled::of(t!("in {files}", files = names.join(", ")), Ink::Muted));
    }
    lines.add_line(card::checklist(app, shown, card));
    lines
}

/// Which of its judge's votes on these answers this is, from 1, when there are several.
fn turn(app: &App, shown: &Shown, vote: &Judgement) -> Option<usize> {
    let all = shown.card().iter().flat_map(|&ix| &app.study.run()[ix].verdicts);
    let mut own = all.filter(|other| other.judge == vote.judge);
    own.clone().find(|&other| other != vote)?;
    own.position(|other| other == vote).map(|n| n + 1)
}

fn framed(vote: &Judgement, turn: Option<usize>) -> Framed {
    let ink = Ink::of_verdict(vote.verdict);
    let mut title = Styled::of(format!("{} ", verdict_sign(vote.verdict)), ink);
    let mut detail = Styled::default();
    match turn {
        Some(n) => {
            title.push(t!("vote {n}", n), Ink::Strong);
            detail.plain(&*vote.judge);
        }
        None => _ = title.push(&*vote.judge, Ink::Strong),
    }
    let mut body = Styled::of(vote.verdict.map_or(t!("unjudged"), |verdict| verdict.label()), ink);
    body.append(card::score(vote));
    match &vote.reason {
        Some(reason) => body.line().plain(reason.trim()),
        None => body.line().push(t!("It gave no reason."), Ink::Muted),
    };
    Framed { detail, ..Framed::new(title, body, "i") }
}
