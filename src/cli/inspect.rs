//! `lastro PATH...`: the inspector, and the flags of every command that can open it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::input::{Input, Reading};
use super::output::{Format, Language};
use super::reviewer::Reviewer;
use super::{Outcome, lab, report, seconds};
use crate::read::{Options, WatchMode};
use crate::tui::{self, Bookmark, Inspection, Opening, Settings, Signal};
use crate::words::t;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Run files or folders, opened as one run; - is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    presenting: Presenting,
    #[command(flatten)]
    sitting: Sitting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    lab: lab::Args,
}

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Presenting {
    /// Open on the presentation: a read-only walk for a shared screen
    #[arg(long)]
    present: bool,
    #[command(flatten)]
    pub language: Language,
}

/// Who reviews, and how the files are followed.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Sitting {
    #[command(flatten)]
    reviewer: Reviewer,
    /// Look for changes every 2 seconds, or --poll=SECONDS, for network drives that announce none
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, require_equals = true, default_missing_value = "2", value_parser = seconds::at_least(0.05))]
    poll: Option<Duration>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    if args.paths.is_empty() {
        bail!(
            "give a run to open, as in `lastro results.json`. `lastro demo` opens a sample, and `lastro --help` says more"
        );
    }
    let input = Input { paths: args.paths.clone(), reading: args.reading.clone() };
    args.presenting.language.speak((!has_screen()).then_some(Format::Text));
    if !has_screen() {
        return report::print_text(&input);
    }
    let resumes = args.reading.filter.is_none() && !args.presenting.present;
    let settings =
        Settings { lab: args.lab.open()?, ..args.presenting.settings(&args.sitting, &input.reading, &input.paths) };
    end(tui::run(args.sitting.inspection(input, settings), Bookmark::of(&args.paths).filter(|_| resumes))?)
}

/// Ends as the inspector did: by the signal, if there was one.
pub fn end(signal: Option<Signal>) -> Result<Outcome> {
    signal.map(Signal::obey).transpose()?;
    Ok(Outcome::Success)
}

pub fn has_screen() -> bool {
    io::stdout().is_terminal()
}

impl Presenting {
    pub fn settings(&self, sitting: &Sitting, reading: &Reading, paths: &[PathBuf]) -> Settings {
        Settings {
            title: title(paths),
            reviewer: sitting.reviewer.name(),
            logs: reading.logs(),
            options: reading.options(),
            opener: reading.opener(paths),
            opening: Opening::Answers,
            is_presentation: self.present,
            greeting: None,
            lab: None,
        }
    }
}

impl Sitting {
    pub fn inspection(&self, Input { paths, reading }: Input, settings: Settings) -> Inspection {
        let filter = reading.filter.clone().unwrap_or_default();
        let feed = tui::Reading {
            paths,
            // Under --strict a torn last line is an error, not something to wait for.
            options: Options { live: !reading.strict, ..reading.options() },
            judge: reading.judge.clone(),
            watch: self.poll.map_or(WatchMode::Events, WatchMode::Poll),
            accept: Box::new(move |run| reading.accept(run)),
        };
        Inspection { reading: feed, settings, filter }
    }
}

/// A short name for the paths.
pub fn title(paths: &[PathBuf]) -> String {
    let name = |path: &Path| match path.file_name() {
        _ if path == Path::new("-") => t!("standard input").into(),
        Some(name) => name.to_string_lossy().into_owned(),
        None => path.display().to_string(),
    };
    let first = paths.first().map(|path| name(path)).unwrap_or_default();
    if paths.len() > 1 { format!("{first} +{}", paths.len() - 1) } else { first }
}

/// The least of each path that tells it from the others.
pub fn names(paths: &[PathBuf]) -> Vec<String> {
    let last = |path: &Path, count: usize| {
        let parts = Vec::from_iter(path.components());
        PathBuf::from_iter(&parts[parts.len().saturating_sub(count)..]).display().to_string()
    };
    let with = |count| Vec::from_iter(paths.iter().map(|path| last(path, count)));
    let are_distinct = |names: &Vec<String>| std::collections::BTreeSet::from_iter(names).len() == names.len();
    (1..=4).map(with).find(are_distinct).unwrap_or_else(|| with(usize::MAX))
}
