//! The top of the screen: the run, its two scores, and anything that could not be read.

use ratatui::layout::Rect;

use crate::read::Progress;
use crate::report::sheet;
use crate::tui::action::{Action, View};
use crate::tui::canvas::{Canvas, padded, take_top};
use crate::tui::keys::key_for;
use crate::tui::state::App;
use crate::tui::text::Styled;
use crate::tui::theme::Role;

const BAR: usize = 20;

/// Draws at the top of the area, and takes the rows that it used out of it.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, app: &App) {
    let row = padded(take_top(area, 1));
    let mut name = Styled::of("lastro  ", Role::Accent);
    name.push(&app.settings.title, Role::Strong);
    let right = app.loading.map_or_else(|| scores(app, usize::from(row.width).saturating_sub(name.width())), loading);
    let rest = canvas.line_right(row, &right);
    if name.width() > rest.width.into() {
        name = Styled::of(&app.settings.title, Role::Strong);
    }
    canvas.line(rest, &name);
    for banner in banners(app) {
        canvas.line(padded(take_top(area, 1)), &banner);
    }
}

fn loading(progress: Progress) -> Styled {
    let mut line = Styled::of("  loading ", Role::Muted);
    match progress.total.filter(|&total| total > 0) {
        Some(total) if progress.done >= total => line.plain("done; checking the values…"),
        Some(total) => {
            let share = progress.done as f64 / total as f64;
            let bar = sheet::bar(share, BAR);
            line.push(&bar, Role::Bar).push("░".repeat(BAR - bar.chars().count()), Role::Muted);
            line.plain(format!(" {:3.0}%", share * 100.0))
        }
        None => line.plain(format!("{} MB", progress.done >> 20)),
    };
    line
}

/// Both scores and the progress of the review, in as many words as `room` allows.
fn scores(app: &App, room: usize) -> Styled {
    let (scores, tally) = (&app.scores, &app.scores.tally);
    let line = |gap: &str, [memory, estimate, right]: [&str; 3]| {
        let mut line = Styled::default();
        let overview = Action::Open(View::Overview);
        line.push(format!("{gap}{memory} "), Role::Muted);
        match tally.had_answer_rate() {
            rate if rate.n == 0 => line.push("?", Role::Strong),
            rate => line.button(rate.to_string(), Role::Strong, overview),
        };
        line.push(if tally.estimated > 0 { estimate } else { "" }, Role::Muted);
        line.push(format!("{gap}{right} "), Role::Muted).button(tally.right_rate().to_string(), Role::Strong, overview);
        for (count, what) in [(tally.unjudged, "unjudged"), (tally.errors, "errors")] {
            if count > 0 {
                line.plain(format!(", {count} ")).push(what.trim_end_matches(|c| c == 's' && count == 1), Role::Muted);
            }
        }
        line.push(format!("{gap}reviewed "), Role::Muted);
        line.push(format!("{}/{}", scores.reviewed, scores.failures), Role::Strong);
        line
    };
    let estimate = match tally.estimated {
        some if some < tally.had_answer_rate().n => format!(" ({some} by estimate)"),
        _ => " (estimate)".to_owned(),
    };
    let long = line("    ", ["memory had it", &estimate, "answered right"]);
    let medium = line("  ", ["memory had it", " est.", "answered right"]);
    match () {
        () if long.width() <= room => long,
        () if medium.width() + 12 <= app.width => medium,
        () => line("  ", ["memory", " est.", "right"]),
    }
}

fn banners(app: &App) -> Vec<Styled> {
    let files = Action::Open(View::Files);
    let banner = |lead: String, detail: String| {
        let mut line = Styled::default();
        line.button(format!("! {lead} ({} for more): ", key_for(files)), Role::Caution, files).plain(detail);
        line
    };
    let mut problems = app.study.run().problems.iter().chain(&app.damage);
    let unread = problems.clone().count();
    let folderless = |problem: &crate::run::Problem| {
        let name = std::path::Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
        format!("{}: {}", problem.place.within(&name), problem.message)
    };
    let banners = [
        app.locked.clone().map(|why| banner("Reviews cannot be saved".into(), why)),
        app.stale.clone().map(|why| banner("Showing the last good state".into(), why)),
        problems.next().map(|first| banner(format!("{unread} unreadable"), folderless(first))),
    ];
    banners.into_iter().flatten().collect()
}
