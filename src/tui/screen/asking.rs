//! Experiments: what is about to be sent, how far the calls have come, and what they found.

use crate::ask::experiment::{self, Aim, Experiment, Got, Task, Trial, Wording};
use crate::run::Name;
use crate::tui::action::{Action, Probe, Topic};
use crate::tui::phrase;
use crate::tui::screen::answers::card;
use crate::tui::state::{App, Proposal, gather};
use crate::tui::text::{self, Styled, diff};
use crate::tui::theme::Ink;
use crate::words::{list, t};

const BETWEEN_COLUMNS: &str = " │ ";
/// With less room for a column, the two stand one above the other.
const NARROWEST: usize = 24;

pub fn proposal(app: &App) -> Styled {
    let Some(Proposal { experiment, block, log }) = &app.asking.proposal else { return Styled::default() };
    let (n, server, judge) = (experiment.calls(), &experiment.server, &experiment.judge);
    let mut text = Styled::of(t!("{n} {n:call|calls} to {server}", n, server), Ink::Strong);
    let models = experiment.models();
    let (times, names) = (experiment.replays(Wording::Old, models.first().copied()).len(), list(&models));
    let answers = experiment.trials.iter().filter(|trial| trial.answer().is_some()).count();
    text.line().plain(match experiment.aim {
        Aim::Judge if block.text().is_none() => {
            t!("{judge} judges {answers} {answers:answer|answers}.", judge, answers)
        }
        Aim::Judge => t!("{judge} grades the block, and judges {answers} {answers:answer|answers}.", judge, answers),
        Aim::Replay => t!(
            "The block is replayed {times} {times:time|times} with {names}, and {judge} judges each answer.",
            times,
            names,
            judge
        ),
        Aim::Reword => t!(
            "Each wording is replayed {times} {times:time|times} with {names}, and {judge} judges each answer.",
            times,
            names,
            judge
        ),
    });
    let path = log.path().display();
    text.line().push(
        t!("The server gets this case's texts. The results go to {path}, and change no score.", path),
        Ink::Muted,
    );
    text.plain("\n\n").push("y", Ink::Accent).plain(t!(" sends them. "));
    text.push("esc", Ink::Accent).plain(t!(" sends nothing."));
    if let Some((old, new)) = block.text().zip(experiment.reworded.as_deref()) {
        text.heading(t!("What changes")).line().append(diff::lines(old, new));
    }
    text
}

/// While calls are under way, wherever the reviewer has gone meanwhile.
pub fn banner(app: &App) -> Option<Styled> {
    let running = Vec::from_iter(app.asking.experiments.iter().filter(|one| app.asking.running.contains_key(&one.id)));
    let case = text::shortened(&running.last()?.case, 32);
    let done: usize = running.iter().map(|one| one.calls_done()).sum();
    let all: usize = running.iter().map(|one| one.calls()).sum();
    let mut line = Styled::default();
    line.button(
        t!("Asking about {case}: {done}/{all} calls", case, done, all),
        Ink::Accent,
        Action::Read(Topic::Experiments),
    );
    line.plain("  ").button(t!("[cancel]"), Ink::Muted, Action::Probe(Probe::Cancel));
    Some(line)
}

pub fn experiments(app: &App, width: usize) -> Styled {
    let (mut text, Some(shown)) = (Styled::default(), &app.here.shown) else { return Styled::default() };
    let block = &app.study.run()[shown.block];
    text.push(&block.question, Ink::Strong);
    if !block.gold.is_missing() {
        text.line().push(t!("Gold: "), Ink::Gold).plain(block.gold.text());
    }
    for experiment in app.experiments() {
        let is_running = app.asking.running.contains_key(&experiment.id);
        text.heading(match experiment.aim {
            Aim::Judge => t!("Graded and judged"),
            Aim::Replay => t!("Replayed"),
            Aim::Reword => t!("Reworded"),
        });
        let at = phrase::local_time(experiment.at);
        text.push(format!("  {at} · {}", t!("judged by {judge}", judge = experiment.judge)), Ink::Muted);
        let (done, all) = (experiment.calls_done(), experiment.calls());
        if is_running {
            text.push(format!(" · {}", t!("{done}/{all} calls", done, all)), Ink::Strong);
        } else if done < all {
            text.push(format!(" · {}", t!("stopped at {done}/{all} calls", done, all)), Ink::Caution);
        }
        let is_shown_below = |why: &str| {
            experiment.trials.iter().any(|trial| matches!(trial.results.last(), Some(Got::Failure(own)) if own == why))
        };
        if let Some(why) = app.asking.stopped.get(&experiment.id).filter(|why| !is_shown_below(why)) {
            text.line().push(why, Ink::Caution);
        }
        if experiment.gold != block.gold.text() {
            text.line().push(t!("Judged against another gold: {gold}", gold = experiment.gold), Ink::Caution);
        }
        text.add_line(match experiment.aim {
            Aim::Judge => judged(experiment, is_running),
            Aim::Replay => replayed(experiment, is_running),
            Aim::Reword => reworded(experiment, block.text().unwrap_or_default(), is_running, width),
        });
    }
    text
}

fn judged(experiment: &Experiment, is_running: bool) -> Styled {
    let mut text = Styled::default();
    for trial in &experiment.trials {
        let whose = if let Task::Judge { model, .. } = &trial.task {
            phrase::model(model.as_ref())
        } else {
            t!("The block had the answer")
        };
        text.line().push(format!("{whose}: "), Ink::Strong).append(outcome(trial, 1, is_running));
    }
    text
}

fn replayed(experiment: &Experiment, is_running: bool) -> Styled {
    let mut text = Styled::default();
    experiment
        .models()
        .into_iter()
        .for_each(|model| _ = text.add_line(by_model(experiment, Wording::Old, model, is_running)));
    text
}

fn reworded(experiment: &Experiment, old: &str, is_running: bool, width: usize) -> Styled {
    let total = |wording, name: &str| scored(name, &experiment.replays(wording, None));
    let mut text = beside([total(Wording::Old, t!("Old wording")), total(Wording::New, t!("New wording"))], width);
    let (old, new) =
        (Vec::from_iter(old.lines()), Vec::from_iter(experiment.reworded.as_deref().unwrap_or_default().lines()));
    // Lines that only moved differ too, but there is then nothing to show on either side alone.
    let only_in = |own: &[&str], other: &[&str], sign: &str, ink| {
        let mut lines = Styled::default();
        own.iter()
            .filter(|line| !other.contains(line))
            .for_each(|line| _ = lines.line().push(format!("{sign} {line}"), ink));
        lines
    };
    let changed = [only_in(&old, &new, "-", Ink::Bad), only_in(&new, &old, "+", Ink::Good)];
    let only_moved = changed.iter().all(Styled::is_empty);
    text.add_line(if only_moved { diff::lines(&old.join("\n"), &new.join("\n")) } else { beside(changed, width) });
    for model in experiment.models() {
        let sides = [Wording::Old, Wording::New].map(|wording| by_model(experiment, wording, model, is_running));
        text.line().push("─".repeat(width), Ink::Muted).add_line(beside(sides, width));
    }
    text.line().push(t!("A few repetitions of one question are a hint, not a measurement."), Ink::Muted);
    text
}

/// "name  2/3 right", and how many have no verdict.
fn scored(name: &str, trials: &[&Trial]) -> Styled {
    let (rate, mut line) = (experiment::right(trials), Styled::of(format!("{name}  "), Ink::Strong));
    line.append(card::share(rate)).plain(t!(" right¦after k/n"));
    if rate.n < trials.len() {
        line.push(t!(", {n} unjudged", n = trials.len() - rate.n), Ink::Muted);
    }
    line
}

/// One model's answers to one wording. Equal answers with equal verdicts stand once.
fn by_model(experiment: &Experiment, wording: Wording, model: &Name, is_running: bool) -> Styled {
    let trials = experiment.replays(wording, Some(model));
    let look = |trial: &&Trial| match trial.verdict() {
        None => (None, outcome(trial, 1, is_running).text),
        verdict => (verdict, trial.answer().unwrap_or_default().to_owned()),
    };
    let mut text = scored(model, &trials);
    for alike in gather(trials, look) {
        text.add_line(outcome(alike[0], alike.len(), is_running));
    }
    text
}

/// The label, the answer that it is about, and the reason.
fn outcome(trial: &Trial, times: usize, is_running: bool) -> Styled {
    let (mut text, reason) = match trial.results.last() {
        Some(Got::Grade(grade, why)) => (Styled::of(grade.label(), Ink::of_grade(*grade)), why.as_ref()),
        Some(Got::Verdict(verdict, why)) => {
            (Styled::of(verdict.label(), Ink::of_verdict(Some(*verdict))), why.as_ref())
        }
        Some(Got::Failure(why)) => (Styled::of(t!("call failed¦trial"), Ink::Caution), Some(why)),
        _ if is_running => (Styled::of(t!("waiting…"), Ink::Muted), None),
        Some(Got::Answer(_)) => (Styled::of(t!("not judged¦trial"), Ink::Muted), None),
        None => (Styled::of(t!("not asked¦trial"), Ink::Muted), None),
    };
    text.push(if times > 1 { format!(" ×{times}") } else { String::new() }, Ink::Muted);
    text.plain(trial.answer().map(|answer| format!("  {}", answer.trim())).unwrap_or_default());
    text.add_line(Styled::of(reason.map(|why| format!("↳\u{a0}{}", why.trim())).unwrap_or_default(), Ink::Muted));
    text
}

/// Two texts in columns, wrapped to share this width.
fn beside([left, right]: [Styled; 2], width: usize) -> Styled {
    let column = width.saturating_sub(text::width(BETWEEN_COLUMNS)) / 2;
    let mut both = Styled::default();
    if column < NARROWEST {
        both.push(t!("old: "), Ink::Muted).append(left).line().push(t!("new: "), Ink::Muted).append(right);
        return both;
    }
    let [left, right] = [left, right].map(|side| rows(&side, column));
    for n in 0..left.len().max(right.len()) {
        let [mut left, right] = [&left, &right].map(|side| side.get(n).cloned().unwrap_or_default());
        left.pad(column);
        both.line().append(left).push(BETWEEN_COLUMNS, Ink::Muted).append(right);
    }
    both
}

fn rows(whole: &Styled, width: usize) -> Vec<Styled> {
    let row = |row: text::Row| {
        let end = row.span.start + whole.text[row.span.clone()].trim_end().len();
        Styled::part(&whole.text, row.span.start..end, &whole.paints)
    };
    text::wrap(&whole.text, width).into_iter().map(row).collect()
}
