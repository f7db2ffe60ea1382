//! The top of the screen: the run, its two scores, and anything that could not be read.

use ratatui::layout::Rect;

use crate::read::BytesRead;
use crate::report::sheet;
use crate::tui::action::{Action, Verb, View};
use crate::tui::canvas::{Canvas, padded, take_top};
use crate::tui::keys::key_for;
use crate::tui::phrase::ESTIMATED;
use crate::tui::state::{App, Intake, Screen};
use crate::tui::text::{self, Styled};
use crate::tui::theme::Ink;
use crate::words::t;

const BAR: usize = 20;
/// The scores use fewer words sooner than leave the run's name fewer columns than this.
const TITLE_KEPT: usize = 24;

/// Draws at the top of the area, and takes the rows that it used out of it.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, app: &App, all: &[Styled], banner_rows: usize) {
    let row = padded(take_top(area, 1));
    let mut name = Styled::of("lastro  ", Ink::Accent);
    name.push(&app.settings.title, Ink::Strong);
    let room = usize::from(row.width).saturating_sub(text::width(&app.settings.title).min(TITLE_KEPT));
    let right = match app.files.intake {
        Intake::Loading(progress) => loading(progress),
        Intake::Whole | Intake::Recast if app.trend().is_none() => scores(app, room),
        _ => Styled::default(),
    };
    let rest = canvas.line_right(row, &right);
    if name.width() > rest.width.into() {
        name = Styled::of(&app.settings.title, Ink::Strong);
    }
    canvas.line(rest, &name);

    for (n, banner) in all.iter().enumerate().take(banner_rows) {
        let mut row = padded(take_top(area, 1));
        if n + 1 == banner_rows && all.len() > banner_rows {
            row = canvas.line_right(row, &Styled::of(format!(" +{}", all.len() - banner_rows), Ink::Caution));
        }
        canvas.line(row, banner);
    }
}

fn loading(progress: BytesRead) -> Styled {
    let mut line = Styled::of(format!("  {} ", t!("loading")), Ink::Muted);
    match progress.total.filter(|&total| total > 0) {
        Some(total) if progress.done >= total => line.plain(t!("done; checking the values…")),
        Some(total) => {
            let share = progress.done as f64 / total as f64;
            let bar = sheet::bar(share, BAR);
            line.push(&bar, Ink::Bar).push("░".repeat(BAR - bar.chars().count()), Ink::Muted);
            line.plain(format!(" {:3.0}%", share * 100.0))
        }
        None => line.plain(format!("{} MB", progress.done >> 20)),
    };
    line
}

/// How much the scores spell out, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    Full,
    Units,
    Named,
    Short,
    Least,
}

/// Both scores and the progress of the review, in as many words as `room` allows.
fn scores(app: &App, room: usize) -> Styled {
    let mut lines =
        [Wording::Full, Wording::Units, Wording::Named, Wording::Short].into_iter().map(|one| worded(app, one));
    lines.find(|line| line.width() <= room).unwrap_or_else(|| worded(app, Wording::Least))
}

fn worded(app: &App, wording: Wording) -> Styled {
    let (scores, tally, overview) = (&app.scores, &app.scores.tally, Action::Open(View::Overview));
    let gap = if wording == Wording::Full { "   " } else { "  " };
    let (memory, right) = if wording <= Wording::Named {
        (t!("memory had it"), t!("answered right"))
    } else {
        (t!("memory¦score"), t!("right¦score"))
    };
    let spaced = |unit: &str, is_said: bool| if is_said { format!(" {unit}") } else { String::new() };
    let (blocks, has_units) = (tally.had_answer_rate(), wording <= Wording::Units);

    let mut line = Styled::of(format!("{gap}{memory} "), Ink::Muted);
    match blocks.n {
        0 => line.push("?", Ink::Strong),
        _ => line
            .button(format!("{}{blocks}", if tally.estimated > 0 { ESTIMATED } else { "" }), Ink::Strong, overview)
            .push(spaced(t!("blocks"), has_units), Ink::Muted),
    };
    let estimate = match (tally.estimated, wording) {
        (0, _) => String::new(),
        (some, Wording::Full) if some < blocks.n => t!(" ({some} by estimate)", some),
        (some, _) if some < blocks.n => t!(" ({some} est.)", some),
        (_, Wording::Full | Wording::Units | Wording::Named) => t!(" (estimate)").to_owned(),
        _ => t!(" est.").to_owned(),
    };
    line.push(estimate, Ink::Muted);

    line.push(format!("{gap}{right} "), Ink::Muted).button(tally.right_rate().to_string(), Ink::Strong, overview);
    let left_out = match (tally.unjudged, tally.errors) {
        (1.., 1..) if wording >= Wording::Units => vec![(tally.unjudged + tally.errors, t!("left out").to_owned())],
        (unjudged, errors) => {
            vec![(unjudged, t!("unjudged¦count").to_owned()), (errors, t!("{errors:error|errors}", errors))]
        }
    };
    for (count, what) in left_out.into_iter().filter(|&(count, _)| count > 0) {
        line.plain(format!(", {count} ")).push(what, Ink::Muted);
    }

    line.push(format!("{gap}{} ", t!("reviewed¦count")), Ink::Muted);
    line.push(format!("{}/{}", scores.reviewed, scores.failures), Ink::Strong);
    line.push(spaced(t!("failures¦unit"), has_units), Ink::Muted);
    // The overview counts only those that no review has lifted.
    let standing = tally.partial + tally.wrong;
    if wording == Wording::Full && standing != scores.failures {
        line.push(t!(" ({standing} still failed)", standing), Ink::Muted);
    }
    line
}

pub fn banners(app: &App) -> Vec<Styled> {
    let files = Action::Open(View::Files);
    let banner = |lead: String, detail: String| {
        let mut line = Styled::default();
        line.button(t!("! {lead} ({key} for more): ", lead, key = key_for(files)), Ink::Caution, files).plain(detail);
        line
    };
    let mut problems = app.study.run().problems.iter().chain(&app.files.damage);
    let unread = problems.clone().count();
    let folderless = |problem: &crate::run::Problem| {
        let name = std::path::Path::new(&problem.file).file_name().unwrap_or_default().to_string_lossy();
        format!("{}: {}", problem.place.within(&name), problem.message)
    };
    let (is_whole, orphans) = (!app.files.is_loading(), &app.study.orphans);
    let unmatched = (is_whole && app.scores.unmatched > 0).then(|| {
        banner(
            t!("{n} unmatched {n:review|reviews}", n = app.scores.unmatched),
            t!("no answer in this run is the reviewed one").into(),
        )
    });
    let orphaned = orphans.first().map(|first| {
        let name = first.file_name().unwrap_or_default().to_string_lossy();
        banner(t!("{n} review {n:folder|folders} with no run", n = orphans.len()), name.into_owned())
    });
    let doubts = Vec::from_iter(app.study.run().sources.iter().flat_map(|source| &source.doubts));
    let doubt = doubts
        .first()
        .filter(|_| !matches!(app.screen, Screen::Fields(_)))
        .map(|first| banner(t!("{n} {n:doubt|doubts}", n = doubts.len()), first.message.clone()));
    let banners = [
        super::asking::banner(app),
        app.files.locked.clone().map(|why| banner(t!("Reviews cannot be saved").into(), why)),
        app.files.stale.clone().map(|why| banner(t!("Showing the last good state").into(), why)),
        problems.next().map(|first| banner(t!("{unread} unreadable", unread), folderless(first))),
        doubt,
        app.study.pooled().map(|_| {
            Styled::of(
                t!("! Successive runs are pooled into one score. `lastro trend` keeps them apart."),
                Ink::Caution,
            )
        }),
        unmatched,
        orphaned,
        offer(app),
    ];
    banners.into_iter().flatten().collect()
}

fn offer(app: &App) -> Option<Styled> {
    let (count, adopt) = (app.files.offer.count(), Action::Review(Verb::Adopt));
    let from = match app.files.offer.from.as_slice() {
        [] => return None,
        [only] => only.clone(),
        several => t!("{n} runs in this folder", n = several.len()),
    };
    let mut line = Styled::default();
    let words = t!(
        "Press {key} to adopt {count} {count:review that fits|reviews that fit} this run, from {from}",
        key = key_for(adopt),
        count,
        from
    );
    line.button(words, Ink::Strong, adopt);
    matches!(app.screen, Screen::Answers).then_some(line)
}
