//! The question, its place in the queue, and what is known of its asking.

use ratatui::layout::Rect;

use crate::analysis::counted;
use crate::tui::action::{Action, Question, Topic};
use crate::tui::canvas::{Canvas, Framed, padded, take_top};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Shown};
use crate::tui::text::{self, Styled};
use crate::tui::theme::Role;

/// Draws at the top of the area, and takes the rows that it used out of it.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, app: &App, shown: &Shown) {
    let (width, most) = (usize::from(area.width).saturating_sub(2), (usize::from(area.height) / 8).clamp(1, 4));
    let (words, facts) = (&app.study.run()[shown.block].question, facts(app, shown));
    // Its line breaks would spend rows that the panes need; the zoomed pane keeps them.
    let question = Styled::of(words.split_whitespace().collect::<Vec<_>>().join(" "), Role::Strong);
    let fits = |place: &Styled| place.width() + question.width() + 3 + facts.width() <= width;
    // The units are not worth a row of their own.
    let (bare, counted) = (place(app, ""), place(app, &units(app)));
    let mut place = if fits(&bare) && !fits(&counted) { bare } else { counted };
    let row = padded(take_top(area, 1));
    if fits(&place) {
        canvas.line_right(row, &facts);
        canvas.line(row, place.append(question));
    } else {
        canvas.line(row, place.append(facts));
        let rows = text::wrap(&question.text, width).len().min(most);
        canvas.paragraph(padded(take_top(area, rows)), &question);
    }
}

fn place(app: &App, units: &str) -> Styled {
    let (mut place, filter) = (Styled::default(), app.selection.filter());
    let position = format!(" {} {}/{} ", app.queue.kind, app.at + 1, app.queue.stops());
    place.button(position, Role::Selected, Action::ChooseQueue).push(units, Role::Muted).plain("  ");
    if !filter.is_empty() {
        place.button(format!("/{}", filter.text()), Role::Caution, Action::Ask(Question::Filter)).plain("  ");
    }
    place
}

/// The header counts answers and the queue counts questions, which needs saying wherever the two differ.
fn units(app: &App) -> String {
    match (app.queue.stops(), app.queue.members().len()) {
        (stops, answers) if stops == answers || app.queue.kind.is_ranked() => String::new(),
        (1, answers) => format!(" question, {answers} answers"),
        (_, answers) => format!(" questions, {answers} answers"),
    }
}

fn facts(app: &App, shown: &Shown) -> Styled {
    let (block, answer) = (&app.study.run()[shown.block], &app.study.run()[shown.focus]);
    let mut facts = Styled::default();
    let asked = block.asked_at.as_deref().map(|at| {
        format!("asked {}", at.split_once('T').filter(|(day, _)| day.len() == 10).map_or(at, |(day, _)| day))
    });
    let notes = [(block.settled == Some(false), "still ingesting"), (block.is_unanswerable(), "declining is right")];
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note);
    for note in notes {
        facts.then(" · ").push(note, Role::Caution);
    }
    for fact in block.named_case().into_iter().chain(answer.tags.iter().map(|tag| &**tag)).chain(asked.as_deref()) {
        facts.then(" · ").push(fact, Role::Muted);
    }
    let stored = [
        (!block.history.is_empty()).then(|| (Topic::Turns, counted(block.history.len(), "earlier turn"))),
        answer.reasoning.as_ref().map(|_| (Topic::Reasoning, "reasoning".to_owned())),
    ];
    for (topic, what) in stored.into_iter().flatten() {
        let read = Action::Read(topic);
        facts.then(" · ").button(key_for(read), Role::Accent, read).button(format!(" {what}"), Role::Muted, read);
    }
    facts
}

/// The question whole, for when it fills the screen.
pub fn framed(app: &App, shown: &Shown) -> Framed {
    let mut body = Styled::of(&app.study.run()[shown.block].question, Role::Plain);
    body.plain("\n\n").append(facts(app, shown));
    Framed::new(Styled::of("Question", Role::Strong), body, "j/k")
}
