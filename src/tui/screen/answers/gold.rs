//! The gold, with its checklist and the traps on its lines.

use ratatui::layout::Rect;

use super::card::paint_values;
use crate::analysis::evidence::{GoldItem, Presence};
use crate::tui::canvas::{Canvas, Framed, Pane};
use crate::tui::state::{App, Shown, ValueAt};
use crate::tui::text::{Scroll, Styled};
use crate::tui::theme::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What must show however little room there is.
    Brief,
    /// With the traps, when an answer failed.
    Usual,
    All,
}

pub fn draw(canvas: &mut Canvas, area: Rect, shown: &Shown, framed: &Framed) {
    let value = if let Some(ValueAt::Gold(n)) = shown.value { shown.evidence.gold_values.get(n) } else { None };
    let to_value = Scroll { top: 0, reveal: value.map(|value| value.span().start) };
    canvas.pane(area, Pane::Gold, framed, shown.scrolls.get(&Pane::Gold).copied().unwrap_or(to_value));
}

pub fn framed(app: &App, shown: &Shown, detail: Detail) -> Framed {
    let (study, evidence) = (&app.study, &shown.evidence);
    let block = &study.run()[shown.block];
    let gold = block.gold.text();
    let mut title = Styled::of("Gold", Role::Strong);
    let mut body = Styled::of(&gold, Role::Plain);
    let spotlight = if let Some(ValueAt::Gold(n)) = shown.value { Some(n) } else { None };
    paint_values(&mut body, &evidence.gold_values, None, spotlight);
    match block.gold.alternatives().len() {
        0 => body.push("The run has no gold for this question.", Role::Muted),
        1 => &mut body,
        several => title.push(format!(" · any of {several}"), Role::Muted),
    };
    if let Some(mark) = study.ledger().bad_gold(block.gold_id) {
        title.plain(" · ").push(format!("marked {}", mark.fault), Role::Bad);
        if let Some(correct) = mark.correct {
            body.line().push(format!("{} says: ", mark.review.reviewer), Role::Muted).push(correct, Role::Strong);
        }
    }
    if let [only] = evidence.items.as_slice() {
        title.push(whereabouts(only).map(|words| format!(" · {words}")).unwrap_or_default(), Role::Muted);
    } else if detail != Detail::Brief || evidence.items.len() <= 4 {
        for item in &evidence.items {
            let (sign, role) = item.in_block.map_or(("?", Role::Muted), presence_sign);
            body.line().push(sign, role).plain(" ").plain(gold.get(item.span.clone()).unwrap_or_default());
            body.push(whereabouts(item).map(|words| format!(": {words}")).unwrap_or_default(), Role::Muted);
        }
    }
    let any_failed = block.answers.iter().any(|&ix| study.finding(ix).diagnosis.is_failure());
    if detail == Detail::All || (detail == Detail::Usual && any_failed && !app.is_blind()) {
        for trap in &evidence.traps {
            body.line().push(format!("Trap on line {}: ", trap.line + 1), Role::Trap).plain(&trap.problem);
            body.push(format!(" {}", trap.rewrite), Role::Muted);
        }
    }
    Framed::new(title, body, if app.panes.zoom.is_some() { "j/k" } else { "i" })
}

fn whereabouts(item: &GoldItem) -> Option<String> {
    let place = item.line.map_or_else(|| "in the block".to_owned(), |line| format!("on line {}", line + 1));
    Some(match item.in_block? {
        Presence::Present => place,
        Presence::Partly => format!("partly {place}"),
        Presence::Absent => "not found in the block".to_owned(),
    })
}

pub fn presence_sign(presence: Presence) -> (&'static str, Role) {
    match presence {
        Presence::Present => ("✓", Role::Good),
        Presence::Partly => ("~", Role::Caution),
        Presence::Absent => ("✗", Role::Bad),
    }
}
