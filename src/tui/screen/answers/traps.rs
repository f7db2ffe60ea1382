//! The wording on the gold's lines that may have misled a model.

use crate::analysis::evidence::Trap;
use crate::order::Order;
use crate::tui::canvas::Framed;
use crate::tui::state::{App, Shown, gather};
use crate::tui::text::Styled;
use crate::tui::theme::Ink;
use crate::words::t;

pub fn title() -> &'static str {
    t!("Traps in the block")
}

/// Each kind of trap once, when there is one and an answer failed.
pub fn framed(app: &App, shown: &Shown) -> Option<Framed> {
    let any_failed =
        app.study.run()[shown.block].answers.iter().any(|&ix| app.study.finding(ix).diagnosis.is_failure());
    let mut body = Styled::default();
    for kind in kinds(shown) {
        let mut lines: Vec<usize> = kind.iter().map(|trap| trap.line + 1).filter(|&n| n != kind[0].line + 1).collect();
        lines.order();
        lines.dedup();
        let others: Vec<_> = lines.iter().map(|line| t!("line {line}", line)).collect();
        body.add_line(problem(kind[0]));
        body.plain(if others.is_empty() { String::new() } else { t!(" Likewise {lines}.", lines = others.join(", ")) });
        body.push(format!(" {}", kind[0].rewrite), Ink::Muted);
    }
    (any_failed && !body.is_empty()).then(|| Framed::new(Styled::of(title(), Ink::Strong), body, "i"))
}

/// Every trap, with the advice once for each kind.
pub fn uncut(shown: &Shown) -> Styled {
    let mut text = Styled::default();
    for kind in kinds(shown) {
        kind.iter().for_each(|trap| _ = text.add_line(problem(trap)));
        text.line().push(&kind[0].rewrite, Ink::Muted);
    }
    text
}

fn problem(trap: &Trap) -> Styled {
    let mut line = Styled::of(t!("Line {n}: ", n = trap.line + 1), Ink::Trap);
    line.plain(&trap.problem);
    line
}

/// Traps with one remedy are of one kind.
fn kinds(shown: &Shown) -> Vec<Vec<&Trap>> {
    gather(&shown.evidence.traps, |&trap| &trap.rewrite)
}
