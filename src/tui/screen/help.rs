//! The help, from the key table and the legend.

use crate::tui::keys::{self, Scope};
use crate::tui::text::{self, Styled};
use crate::tui::theme::Role;

const KEYS: usize = 13;
const COLUMN: usize = 60;

const GUTTER: [(&str, &str); 5] = [
    ("*", "the gold stands on this line of the block"),
    ("+", "this line backs a value of the answer in focus"),
    ("?", "closest to the question, where no line has the gold"),
    (">", "this line bears on the value that Tab is on"),
    ("✓ ~ ✗ ?", "right, partial, wrong, unjudged; ✗→✓ overridden"),
];

const FILTERS: [(&str, &str); 7] = [
    ("word \"a b\"", "in the question, gold, answer or notes"),
    ("block:word", "in the block"),
    ("model:a,b*", "also system: tag: case: judge: reviewer: file:"),
    ("verdict:", "right, partial, wrong, failed, unjudged, error"),
    ("diagnosis:", "also flag: and has_answer:"),
    ("is:", "reviewed, overridden, deferred, starred, noted"),
    ("-term", "leaves out what matches"),
];

/// The groups for the screen in use come first. They stand in two columns when there is room.
pub fn text(current: &[Scope], width: usize) -> Styled {
    let mut listed = Scope::LISTED;
    listed.sort_by_key(|(scope, _)| !current.contains(scope) || matches!(scope, Scope::Browsing | Scope::Always));
    let keys = |(scope, heading)| {
        let rows: Vec<_> = keys::active(&[scope]).map(|key| (key.labels().join(" "), Role::Accent, key.help)).collect();
        group(heading, rows)
    };
    let plain = |(sign, meaning): (&str, &'static str)| (sign.to_owned(), Role::Strong, meaning);
    let legend = Role::LEGEND.map(|(role, name, meaning)| (name.to_owned(), role, meaning));
    let mut groups: Vec<Vec<Styled>> = listed.into_iter().map(keys).collect();
    let own = listed.iter().take_while(|(scope, _)| current.contains(scope)).count();
    let more = [group("Values", legend), group("Signs", GUTTER.map(plain)), group("Filters", FILTERS.map(plain))];
    groups.splice(own..own, more);

    let mut columns = vec![Vec::new(); if width >= 2 * COLUMN { 2 } else { 1 }];
    for group in groups {
        columns
            .iter_mut()
            .min_by_key(|column| column.len())
            .into_iter()
            .for_each(|column| column.extend(group.clone()));
    }
    let mut help = Styled::default();
    for n in 0..columns.iter().map(Vec::len).max().unwrap_or(1) - 1 {
        let (mut row, mut x) = (Styled::default(), 0);
        for column in &columns {
            row.plain(" ".repeat(x - row.width().min(x))).append(column.get(n).cloned().unwrap_or_default());
            x += COLUMN;
        }
        help.line().append(row);
    }
    help
}

fn group(heading: &str, rows: impl IntoIterator<Item = (String, Role, &'static str)>) -> Vec<Styled> {
    let row = |(label, role, meaning): (String, Role, &str)| {
        let mut row = Styled::of(&label, role);
        row.plain(" ".repeat(KEYS.saturating_sub(text::width(&label)) + 1)).plain(meaning);
        row
    };
    [Styled::of(heading, Role::Strong)]
        .into_iter()
        .chain(rows.into_iter().map(row))
        .chain([Styled::default()])
        .collect()
}
