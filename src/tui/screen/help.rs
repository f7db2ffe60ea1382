//! The help: one page of what a newcomer needs, and under it everything, from the key table.

use super::footer;
use crate::order::Order;
use crate::run::Verdict;
use crate::tui::action::Way::{Next, Previous};
use crate::tui::action::{Action, Look, Question, Topic, Verb, View};
use crate::tui::keys::{self, Scope, key_for};
use crate::tui::text::{self, Styled};
use crate::tui::theme::{Ink, Sign};
use crate::words::{self, later, t};

const KEYS: usize = 13;
/// The least width of one of two columns.
const COLUMN: usize = 38;

const FIRST_KEYS: [(&[Action], &str); 12] = [
    (&[Action::Move(Next), Action::Move(Previous)], later!("next, previous question")),
    (&[Action::Across(Previous), Action::Across(Next)], later!("another model's answer")),
    (&[Action::Look(Look::Value(Next))], later!("trace a value to its line")),
    (&[Action::Read(Topic::Why)], later!("why: all the evidence")),
    (&[Action::Look(Look::Fold)], later!("fold or unfold the block")),
    (&[Action::Ask(Question::Filter), Action::ChooseQueue], later!("filter, choose a queue")),
    (
        &[
            Action::Review(Verb::Judge(Verdict::Right)),
            Action::Review(Verb::Judge(Verdict::Partial)),
            Action::Review(Verb::Judge(Verdict::Wrong)),
        ],
        later!("it is right, partial, wrong"),
    ),
    (&[Action::Review(Verb::Agree)], later!("agree with the judge")),
    (&[Action::Ask(Question::Note), Action::Review(Verb::Undo)], later!("add a note, undo")),
    (&[Action::Open(View::Overview)], later!("scores and causes")),
    (&[Action::Open(View::Files)], later!("check and correct the fields")),
    (&[Action::Palette], later!("find any action by typing")),
];

const FILTERS: [(&str, &str); 7] = [
    ("word \"a b\"", later!("in the question, gold, answer or notes")),
    ("block:word", later!("in the block")),
    ("model:a,b*", later!("also system: tag: case: judge: reviewer: file:")),
    ("verdict:", later!("one of right, partial, wrong, failed, unjudged, error")),
    ("diagnosis:", later!("also flag: and has_answer:")),
    ("is:", later!("one of reviewed, overridden, deferred, starred, noted")),
    ("-term", later!("leaves out what matches")),
];

/// The keys of the screen in use come first.
pub fn text(current: &[Scope], width: usize) -> Styled {
    let mut help = if current.contains(&Scope::Reviewing) { first_page(width) } else { Styled::default() };
    let mut listed = Scope::LISTED;
    listed.order_by_key(|(scope, _)| !current.contains(scope));
    for (scope, heading) in listed {
        help.then("\n\n").push(words::text(heading), Ink::Strong);
        for (binding, says) in keys::active(&[scope]).filter_map(|binding| Some((binding, binding.help()?))) {
            let label = binding.keys[..binding.keys.len().min(2)].join(" ");
            help.line().append(match label.as_str() {
                "" => row(&format!("{} …", key_for(Action::Palette)), Ink::Muted, KEYS, says),
                label => row(label, Ink::Accent, KEYS, says),
            });
        }
    }
    help.then("\n\n").push(t!("Filters"), Ink::Strong);
    for (term, meaning) in FILTERS {
        help.line().append(row(term, Ink::Strong, KEYS, words::text(meaning)));
    }
    help
}

fn first_page(width: usize) -> Styled {
    let mut page =
        Styled::of(t!("The block is what the memory gave the model. The gold is the right answer."), Ink::Plain);
    page.plain("\n");
    let keys = FIRST_KEYS.map(|(actions, says)| {
        let label = Vec::from_iter(actions.iter().map(|&action| key_for(action))).join(" ");
        row(&label, Ink::Accent, 5, words::text(says))
    });
    let (left, right) = keys.split_at(if width >= 2 * COLUMN { keys.len() / 2 } else { keys.len() });
    for (n, key) in left.iter().enumerate() {
        page.line().append(key.clone());
        if let Some(beside) = right.get(n) {
            page.plain(" ".repeat(COLUMN.saturating_sub(key.width()).max(1))).append(beside.clone());
        }
    }
    page.plain("\n");
    let names = Ink::LEGEND.iter().map(|(_, name, _)| text::width(words::text(name))).max().unwrap_or(0);
    for (ink, name, meaning) in Ink::LEGEND {
        page.line().append(row(words::text(name), ink, names + 1, words::text(meaning)));
    }
    let mut signs = Styled::default();
    Sign::ALL.into_iter().for_each(|sign| _ = signs.then("   ").append(footer::named_sign(sign)));
    page.add_line(signs)
        .line()
        .push(t!("✓ right  ~ partial  ✗ wrong  ? unjudged  ✗→✓ overridden  ≈ estimate"), Ink::Muted);
    page.plain("\n\n").push(t!("Every key and filter is listed below."), Ink::Muted);
    page
}

fn row(label: &str, ink: Ink, columns: usize, meaning: &str) -> Styled {
    let mut row = Styled::of(label, ink);
    row.pad(columns).plain(" ").plain(meaning);
    row
}
