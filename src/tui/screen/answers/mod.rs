//! The inspector's own screen: the question, and beside each other the block, the gold and the answers.

mod blind;
mod block;
pub mod card;
pub mod gold;
mod graders;
mod grid;
mod list;
mod lone;
pub mod question;
mod split;
mod traps;

use ratatui::layout::Rect;

use super::window::centred;
use crate::analysis::{Basis, Diagnosis, Flag, disagreement};
use crate::report::reviews;
use crate::run::{Status, Verdict};
use crate::tui::action::{Action, Look, Question, Topic, Verb, View, Way};
use crate::tui::canvas::{Canvas, Pane, take_foot, take_left, take_top};
use crate::tui::keys::key_for;
use crate::tui::phrase;
use crate::tui::state::{App, QueueKind, Shown, Zoom};
use crate::tui::text::{self, Styled};
use crate::tui::theme::Ink;
use crate::words::{sentence, t};

/// From this width on, the list of questions has room beside the block.
const LIST_FITS: usize = 130;
/// From this width on, it shows without being asked for.
const LIST_SHOWS: usize = 160;
/// Below this width the block stands above the answers, not beside them.
const SIDE_BY_SIDE: u16 = 60;

pub fn shows_list(app: &App) -> bool {
    app.panes.list.unwrap_or(app.width >= LIST_SHOWS)
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, question_rows: usize) {
    let Some(shown) = &app.here.shown else { return empty(canvas, area, app) };
    let facts = question::draw(canvas, take_top(&mut area, question_rows), app, shown);
    let blind = app.is_blind().then(|| blind::panel(app, shown));
    let mix_up = if blind.is_some() { None } else { shown.mix_up(&app.study) };
    match (app.panes.zoom, &blind) {
        (Some(Zoom::Block), _) => return block::draw(canvas, area, app, shown, mix_up),
        (Some(Zoom::Answer), Some(panel)) => return panel.draw(canvas, area, shown),
        (Some(Zoom::Answer), None) => return grid::draw_one(canvas, area, app, shown),
        (Some(Zoom::Gold), _) => {
            return gold::draw(canvas, area, shown, &gold::framed(app, shown, gold::Detail::WithTraps));
        }
        (Some(Zoom::Question), _) => {
            return canvas.pane(area, Pane::Question, &question::framed(app, shown), shown.scroll(Pane::Question));
        }
        (None, _) => {}
    }
    let settles = matches!(app.here.queue.kind, QueueKind::Disagreements);
    let gold = |detail| gold::framed(app, shown, detail);
    let (whole, height) = (gold(gold::Detail::Usual), usize::from(area.height));
    let panels = if blind.is_some() || settles { Vec::new() } else { grid::panels(app, shown) };
    let wanted = |width: u16| match &blind {
        Some(panel) => panel.framed.height(width),
        None if settles => height * 3 / 4,
        None => grid::height(&panels, width),
    };
    let list_beside = shows_list(app) && app.width >= LIST_FITS;
    if list_beside {
        list::draw(canvas, take_left(&mut area, (app.width / 5).clamp(30, 56)), app);
    }
    let first = if area.width < SIDE_BY_SIDE {
        take_top(&mut area, height * 2 / 5)
    } else {
        let kept = app.drawn.split.filter(|&(block, room, _)| (block, room) == (shown.block, area));
        // Judges stand side by side, so they never give up their half.
        let least = if settles { usize::from(area.width) / 2 } else { 0 };
        let beside = |width| whole.height(width) + wanted(width);
        let width = kept.map_or_else(|| split::block_width(app, shown, area, least, beside), |(.., width)| width);
        canvas.drawn.split = Some((shown.block, area, width));
        take_left(&mut area, width)
    };
    if shows_list(app) && !list_beside {
        list::draw(canvas, first, app)
    } else {
        block::draw(canvas, first, app, shown, mix_up)
    }

    let wanted = wanted(area.width);
    let brief = gold(gold::Detail::Brief).height(area.width).min((height / 3).max(3));
    let rows = whole.height(area.width).min(height.saturating_sub(wanted)).max(brief);
    let gold_area = take_top(&mut area, rows);
    gold::draw(canvas, gold_area, shown, &whole);
    canvas.footnote(gold_area, Pane::Gold, &facts);
    if let Some(panel) = blind {
        return panel.draw(canvas, area, shown);
    }
    if let Some(traps) = traps::framed(app, shown).filter(|_| !settles) {
        // They get only the rows that the answers leave, and a frame needs three.
        let rows = traps.height(area.width).min(usize::from(area.height).saturating_sub(wanted));
        if rows >= 3 {
            canvas.pane(take_foot(&mut area, rows), Pane::Traps, &traps, shown.scroll(Pane::Traps));
        }
    }
    if settles {
        graders::draw(canvas, area, app, shown);
    } else if !lone::draw(canvas, area, app, shown) {
        grid::draw(canvas, area, app, shown, &panels);
    }
}

fn empty(canvas: &mut Canvas, area: Rect, app: &App) {
    let (queue, filter) = (key_for(Action::ChooseQueue), key_for(Action::Ask(Question::Filter)));
    let words = match &app.here.queue.kind {
        _ if app.files.is_loading() => t!("Opening…").to_owned(),
        _ if app.study.run().answers().is_empty() => {
            t!("No rows yet. They show here as soon as they are written.").into()
        }
        _ if app.scores.tally.answers == 0 => {
            t!(
                "No answer matches \"{terms}\". {filter} changes the filter, and esc drops it.",
                terms = app.selection.filter().text(),
                filter
            )
        }
        QueueKind::Disagreements => {
            t!("No verdict is in doubt. {key} shows the judges' figures.", key = key_for(Action::Open(View::Judges)))
        }
        kind => {
            t!("The queue \"{kind}\" is empty. {queue} chooses another, and esc goes back.", kind = kind.label(), queue)
        }
    };
    let width = text::width(&words).min(area.width.into());
    let rows = text::wrap(&words, width).len();
    canvas.paragraph(centred(area, width, rows), &Styled::of(words, Ink::Strong));
}

/// The sentence at the foot: on the value that Tab is on, or else on the answer in focus.
pub fn status(app: &App, shown: &Shown) -> Styled {
    let (study, ix) = (&app.study, shown.focus);
    let Some(finding) = app.told(ix) else { return blind::status(app, shown) };
    if let Some(at) = shown.value {
        let mut line = phrase::value(study, shown, at);
        let places = shown.spotlit(study).len();
        if places > 1 {
            line.push(
                t!(" {places} places: {key}", places, key = key_for(Action::Look(Look::Mark(Way::Next)))),
                Ink::Muted,
            );
        }
        return line;
    }
    let key = |verdict| key_for(Action::Review(Verb::Judge(verdict)));
    let mut line = Styled::default();
    let dispute = disagreement::of(study, ix).filter(|_| matches!(app.here.queue.kind, QueueKind::Disagreements));
    if let Some(dispute) = dispute {
        line.push(if dispute.is_settled() { t!("Settled. ") } else { "" }, Ink::Good).plain(dispute.sentence(study));
    } else if let Some(old) = study.outdated(ix).last() {
        let (history, confirm) = (key_for(Action::Read(Topic::History)), key_for(Action::Review(Verb::Confirm)));
        line.push(t!("Outdated review: "), Ink::Caution)
            .plain(t!("{parts} changed since.", parts = reviews::parts(old.changed())));
        line.push(t!(" {history} shows how, and {confirm} confirms the review.", history, confirm), Ink::Strong);
    } else if let Some(failed) = shown.steps.iter().find(|step| step.status == Status::Failed) {
        line.push(t!("Step {n} failed", n = failed.step), Ink::Bad);
        line.plain(format!(": {}: {}.", failed.description, failed.details.first().unwrap_or(&failed.result)));
    } else {
        let reason = study.reason(ix);
        let why =
            if finding.basis == Basis::Estimate { t!("It seems that {reason}.", reason) } else { sentence(&reason) };
        line.push(phrase::diagnosis(finding), Ink::of_verdict(finding.verdict())).plain(format!(": {why}"));
        match (finding.diagnosis, study.advice(ix)) {
            (Diagnosis::JudgeSuspect, _) => {
                line.push(t!(" Press {key} if it is right.", key = key(Verdict::Right)), Ink::Strong)
            }
            (_, Some(advice)) => line.push(format!(" {advice}"), Ink::Strong),
            (_, None) if finding.flags.has(Flag::Unbacked) => line.plain(t!(" It states an unbacked value.")),
            (_, None) => &mut line,
        };
    }
    line
}
