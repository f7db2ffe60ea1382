//! The reviews of the answer in focus, and what has changed under the outdated ones.

use crate::report::reviews;
use crate::review::{Entry, Home, Part};
use crate::run::Quote;
use crate::tui::action::{Action, Verb};
use crate::tui::keys::key_for;
use crate::tui::phrase;
use crate::tui::state::{App, QueueKind, Shown};
use crate::tui::text::{Styled, diff};
use crate::tui::theme::Ink;
use crate::words::t;

pub fn text(app: &App, shown: &Shown) -> Styled {
    let (study, mut text) = (&app.study, Styled::default());
    let outdated: Vec<&Entry> = study.outdated(shown.focus).collect();
    // Reviews that were made on the same texts share one diff.
    let read =
        |entry: &Entry| entry.review().target.as_ref().map(|on| (on.answer, on.gold, entry.review().against.clone()));
    for alike in outdated.chunk_by(|a, b| read(a) == read(b)) {
        text.heading(&t!("Outdated: {parts} changed after this was said", parts = reviews::parts(alike[0].changed())));
        alike.iter().for_each(|entry| _ = text.line().append(line(app, entry)));
        text.add_line(changes(app, shown, alike));
    }
    if !outdated.is_empty() {
        let confirm = Action::Review(Verb::Confirm);
        text.plain("\n\n")
            .button(key_for(confirm), Ink::Accent, confirm)
            .plain(t!(" says the same of the texts as they are now."));
    }
    let mut current = study.ledger().concerning(study.run(), shown.focus);
    current.retain(|entry| outdated.iter().all(|old| old.review().id != entry.review().id));
    if !outdated.is_empty() && !current.is_empty() {
        text.heading(t!("Other reviews"));
    }
    current.iter().for_each(|entry| _ = text.line().append(line(app, entry)));
    if text.is_empty() {
        text.push(t!("No one has reviewed this answer."), Ink::Muted);
    }
    text
}

fn line(app: &App, entry: &Entry) -> Styled {
    let (review, is_undone) = (entry.review(), app.study.ledger().is_undone(entry.review()));
    let local = review.at.map(phrase::local_time);
    let mut line = Styled::of(format!("{:<18}", local.as_deref().unwrap_or(t!("in the run file"))), Ink::Muted);
    line.push(&*review.reviewer, Ink::Strong).plain("  ");
    line.push(reviews::said(review), if is_undone { Ink::Removed } else { Ink::Plain });
    line.push(if is_undone { t!("  undone") } else { "" }, Ink::Caution);
    let origin = match (entry.held.home, &review.queue) {
        (Home::Carried | Home::Lent, _) => t!("  from another run").to_owned(),
        (_, Some(queue)) => {
            t!("  from {queue}", queue = QueueKind::by_name(queue).as_ref().map_or(queue.as_str(), QueueKind::label))
        }
        (_, None) => String::new(),
    };
    line.push(origin, Ink::Muted);
    line
}

/// Each part that changed, from what the reviewer read to what is there now.
fn changes(app: &App, shown: &Shown, alike: &[&Entry]) -> Styled {
    let (run, entry, mut text) = (app.study.run(), alike[0], Styled::default());
    let mut all_seen = alike.iter().filter_map(|entry| entry.review().target.as_ref()?.seen.as_deref());
    let Some(seen) = all_seen.clone().next() else {
        text.line().push(t!("That review is in format 1, which keeps no text to compare with."), Ink::Muted);
        return text;
    };
    let (block, outline) = (&run[shown.block], all_seen.find_map(|seen| seen.outline.as_ref()));
    // A review keeps only the start of a long text.
    let words = |old: &str, new: &str| diff::words(Quote::of(old).text(), Quote::of(new).text());
    for part in entry.changed() {
        text.line().push(format!("{}: ", reviews::parts(std::slice::from_ref(part))), Ink::Muted).append(match part {
            Part::Question => words(seen.question.text(), &block.question),
            Part::Gold => words(entry.review().against.as_deref().unwrap_or(seen.gold.text()), &block.gold.text()),
            Part::Answer => words(seen.answer.text(), &run[shown.focus].reply.quoted()),
            Part::Block => match (outline, block.text()) {
                (Some(outline), Some(now)) => {
                    Styled::of("\n", Ink::Plain).append(diff::lines(&outline.restore(block), now)).clone()
                }
                (_, None) => Styled::of(t!("it is no longer stored"), Ink::Plain),
                (None, _) if seen.block.is_none() => Styled::of(t!("it was not stored then"), Ink::Plain),
                (None, _) => Styled::of(t!("the review kept none of its text"), Ink::Plain),
            },
        });
    }
    text
}
