//! The one row of the keys that matter now.

use crate::analysis::Diagnosis;
use crate::order::Order;
use crate::tui::action::{Action, Topic, Verb};
use crate::tui::keys::{self, Hint};
use crate::tui::state::{App, Mode};
use crate::tui::text::Styled;
use crate::tui::theme::Ink;
use crate::words::text;

/// As many as fit, the most needed first, shown in the table's order.
pub fn row(app: &App, width: usize) -> Styled {
    let scopes = app.scopes();
    let (mut hints, mut shown) = (Vec::new(), Vec::new());
    let bindings = Vec::from_iter(keys::active(&scopes));
    for group in bindings.chunk_by(|_, next| next.hint == Hint::Along) {
        let (Hint::Word { english, rank }, action) = (group[0].hint, group[0].action) else { continue };
        if keys::named(&scopes, group[0].label()) == Some(action) && !shown.contains(&action) && matters(app, action) {
            let label = Vec::from_iter(group.iter().map(|binding| binding.label())).join("/");
            let mut hint = Styled::default();
            hint.button(label, Ink::Accent, action).button(format!(" {}", text(english)), Ink::Plain, action);
            hints.push((rank, hints.len(), hint));
            shown.push(action);
        }
    }
    hints.order_by_key(|&(rank, ..)| rank);
    let mut room = width + 2;
    hints.retain(|(.., hint)| room.checked_sub(hint.width() + 2).inspect(|&left| room = left).is_some());
    hints.order_by_key(|&(_, position, _)| position);
    let mut row = Styled::default();
    hints.into_iter().for_each(|(.., hint)| _ = row.then("  ").append(hint));
    row
}

fn matters(app: &App, action: Action) -> bool {
    match action {
        Action::Probe(_) => app.refusal(action).is_none(),
        _ if !matches!(app.mode, Mode::Browsing) => true,
        Action::Review(Verb::Undo) => app.saves > 0,
        Action::Read(Topic::Elsewhere)
            if app.focus().and_then(|ix| app.told(ix)).is_none_or(|found| found.diagnosis != Diagnosis::Memory) =>
        {
            false
        }
        _ => app.refusal(action).is_none(),
    }
}
