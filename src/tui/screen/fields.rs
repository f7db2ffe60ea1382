//! A file's roles with their fields, and under them its first answers as they would read.

use ratatui::layout::Rect;

use crate::read::{Role, Survey};
use crate::report::fields;
use crate::run::{Reply, Run, Verdict};

use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Framed, Pane, take_top};
use crate::tui::keys::key_for;
use crate::tui::state::{App, Fields, Setting};
use crate::tui::text::{self, Scroll, Styled, shortened, width};
use crate::tui::theme::Ink;
use crate::words::t;

const PREVIEWED: usize = 3;
const NAME: usize = 18;
const FIELD: usize = 34;

pub fn draw(canvas: &mut Canvas, mut area: Rect, app: &App, screen: &Fields) {
    let columns = usize::from(area.width).saturating_sub(4);
    let mut lower = Styled::default();
    match (&screen.read, screen.survey()) {
        (Ok(read), Some(survey)) => {
            let (framed, reveal) = settings(screen, &read.run, survey, columns);
            let rows = (usize::from(area.height) / 2).clamp(3, 13);
            canvas.pane(take_top(&mut area, rows), Pane::Question, &framed, Scroll { top: 0, reveal: Some(reveal) });
            lower = preview(&read.run, survey, columns);
        }
        (Err(why), _) => _ = lower.push(why, Ink::Caution),
        _ => {}
    }
    // What is wrong with the run comes before a preview of what is right.
    let run = app.study.run();
    let has_faults = !(run.problems.is_empty() && app.files.damage.is_empty() && app.study.orphans.is_empty())
        || app.scores.unmatched > 0
        || app.files.stale.is_some()
        || app.files.locked.is_some();
    let about = Styled::of(screen.about.trim_end(), Ink::Plain);
    let (mut body, rest) = if has_faults && !screen.is_changed { (about, lower) } else { (lower, about) };
    if app.files.unsettled().is_none() {
        body.then("\n\n").append(rest);
    }
    canvas.pane(area, Pane::Page, &Framed::new(Styled::of(t!("As it reads"), Ink::Strong), body, "J/K"), screen.scroll);
}

/// The name, the choice in force, and a sample.
fn cells(screen: &Fields, run: &Run, survey: &Survey, setting: Setting) -> (String, Option<String>, Option<String>) {
    match setting {
        Setting::Judge => {
            (t!("deciding judge").into(), fields::judges(run, survey).first().map(ToString::to_string), None)
        }
        Setting::Threshold => (
            t!("threshold").into(),
            Some(
                screen
                    .options
                    .threshold
                    .or(survey.threshold)
                    .map_or(t!("0.5, or the file's").into(), |from| from.to_string()),
            ),
            None,
        ),
        Setting::Role(Role::Rows) => (t!("rows").into(), survey.rows.clone().or(Some(t!("each record").into())), None),
        Setting::Role(role) => {
            let own = survey.roles.iter().find(|one| one.role == role);
            let field = own.map(|one| one.fields.join(", ")).filter(|field| !field.is_empty());
            (role.to_string(), field, own.and_then(|one| fields::sample(run, survey, one)))
        }
    }
}

/// With the offset of the chosen line.
fn settings(screen: &Fields, run: &Run, survey: &Survey, columns: usize) -> (Framed, usize) {
    let (mut body, mut reveal) = (Styled::default(), 0);
    let field_width = FIELD.min(columns.saturating_sub(NAME) / 2).max(1);
    let pad = |text: &str, to: usize| {
        let text = shortened(text, to.saturating_sub(1));
        format!("{text}{}", " ".repeat(to.saturating_sub(width(&text))))
    };
    for (at, setting) in screen.settings().into_iter().enumerate() {
        let (name, field, sample) = cells(screen, run, survey, setting);
        let is_doubted = fields::doubts(run, survey)
            .any(|doubt| matches!(setting, Setting::Role(role) if role.name() == doubt.about.name()));
        let is_open = survey.refusal.as_ref().is_some_and(|(_, role)| role.map(Setting::Role) == Some(setting));
        body.line();
        reveal = if at == screen.at { body.text.len() } else { reveal };
        body.button(pad(&name, NAME), if at == screen.at { Ink::Selected } else { Ink::Plain }, Action::Pick(at));
        match field {
            _ if is_open => body.push(t!("choose one"), Ink::Caution),
            Some(field) if is_doubted => body.push(pad(&format!("! {field}"), field_width), Ink::Caution),
            Some(field) => body.push(pad(&field, field_width), Ink::Strong),
            None if is_doubted => body.push(format!("! {}", t!("none")), Ink::Caution),
            None => body.push(if survey.refusal.is_some() { "?" } else { t!("none") }, Ink::Muted),
        };
        let room = columns.saturating_sub(NAME + field_width);
        body.push(sample.map(|whole| text::sample(&whole, room)).unwrap_or_default(), Ink::Muted);
    }
    let name = survey.file.as_ref().and_then(|file| file.file_name()).unwrap_or_default().to_string_lossy();
    let mut framed = Framed {
        border: Ink::Accent,
        ..Framed::new(Styled::of(t!("Fields of {name}", name), Ink::Strong), body, "j/k")
    };
    framed.detail = match (&survey.saved_in, screen.is_changed) {
        (_, true) => Styled::of(t!("changed, not saved"), Ink::Caution),
        (Some(_), _) => Styled::of(t!("saved"), Ink::Good),
        (None, _) => Styled::of(t!("guessed"), Ink::Muted),
    };
    (framed, reveal)
}

fn preview(run: &Run, survey: &Survey, columns: usize) -> Styled {
    let (mut text, room) = (Styled::default(), columns.saturating_sub(10));
    if let Some(other) = survey.offer.as_ref().and_then(|run| run.file_name()) {
        let words = t!(
            "Press {key} to take the recipe of {run}, which has the same fields.",
            key = key_for(Action::TakeRecipe),
            run = other.display()
        );
        text.button(words, Ink::Strong, Action::TakeRecipe);
    }
    if survey.refusal.is_some() {
        text.line().push(t!("The file cannot be read without a choice. Its fields:"), Ink::Caution);
        for (path, sample) in &survey.fields {
            let room = columns.saturating_sub(width(path) + 2);
            text.line()
                .push(path, Ink::Strong)
                .plain("  ")
                .push(text::sample(sample.as_deref().unwrap_or_default(), room), Ink::Muted);
        }
    }
    for doubt in fields::doubts(run, survey) {
        text.line().push("! ", Ink::Caution).plain(t!("Doubt: {doubt}.", doubt = doubt.message));
    }
    for (block, answer) in fields::rows(run, survey).take(PREVIEWED) {
        let (Reply::Text(reply) | Reply::Error(reply)) = &answer.reply;
        let verdict = answer.verdicts.first().and_then(|vote| vote.verdict);
        text.then("\n");
        let gold = Some(block.gold.text()).filter(|gold| !gold.is_empty());
        for (name, value) in [
            (t!("question"), Some(block.question.as_str())),
            (t!("gold"), gold.as_deref()),
            (t!("block"), block.text()),
            (t!("answer"), Some(reply)),
        ] {
            let shown = value.map(|whole| text::sample(whole, room));
            text.line()
                .push(format!("{name:<10}"), Ink::Muted)
                .push(shown.as_deref().unwrap_or(t!("none")), if shown.is_some() { Ink::Plain } else { Ink::Muted });
        }
        text.line()
            .push(format!("{:<10}", t!("verdict")), Ink::Muted)
            .push(verdict.map_or(t!("unjudged"), Verdict::label), Ink::of_verdict(verdict));
    }
    text
}

/// The sentence at the foot: why the chosen role has its field.
pub fn status(screen: &Fields) -> Styled {
    let (Some(survey), Some(setting)) = (screen.survey(), screen.setting()) else { return Styled::default() };
    let words = match setting {
        Setting::Judge => t!("Where an answer has several verdicts, this judge's counts.").to_owned(),
        Setting::Threshold => {
            t!("A score is right from here up, unless the file has a threshold beside it.").to_owned()
        }
        Setting::Role(Role::Rows) => t!("The list whose items are the answers.").to_owned(),
        Setting::Role(role) => survey.roles.iter().find(|one| one.role == role).map_or_else(String::new, |one| {
            let rivals = if one.rivals.is_empty() {
                String::new()
            } else {
                t!(" Rivals: {fields}.", fields = one.rivals.join(", "))
            };
            format!("{role}: {}.{rivals}", one.reason)
        }),
    };
    Styled::of(words, Ink::Plain)
}
