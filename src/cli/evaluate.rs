//! `lastro evaluate`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Outcome;
use super::output::{Fill, Output, print, refuse_to_overwrite, warn};
use crate::scenario::{self, Feature, Guard, Played, Shell, Stage, Tags, junit, row, table};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro evaluate vision.feature
  lastro evaluate features --tags '@smoke and not @slow' --junit results.xml
  lastro evaluate vision.feature -o vision.jsonl; lastro vision.jsonl
  lastro evaluate --steps

A feature runs the commands that are written in it, so read one before you run it.
Exit code: 0 if every scenario passed, 1 if one failed, 2 if a feature cannot be read.")]
pub struct Args {
    /// Gherkin files in English or Portuguese, or folders of .feature files
    #[arg(required_unless_present = "steps", value_name = "FEATURE")]
    features: Vec<PathBuf>,
    /// List every step's phrases, and run nothing
    #[arg(long, conflicts_with_all = ["features", "tags", "junit", "output", "timeout"])]
    steps: bool,
    /// Only the scenarios whose tags match, such as '@smoke and not @slow'
    #[arg(long, value_name = "EXPR")]
    tags: Vec<Tags>,
    /// The form of the result table
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a run with a row for each scenario, to open in the inspector
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// End a command that takes longer, unless its scenario sets a time-out [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds::at_least(0.001))]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
    let format = match args.format {
        Format::Text => table::Format::Text { width: size.map(|(columns, _)| columns.into()) },
        Format::Markdown => table::Format::Markdown,
    };
    if args.steps {
        print(&|out| table::phrases(format, out))?;
        return Ok(Outcome::Success);
    }
    let features = read(&args.features)?;
    let all = features.iter().flat_map(|feature| feature.scenarios.iter().map(move |scenario| (feature, scenario)));
    let chosen: Vec<_> = all.filter(|(_, scenario)| args.tags.iter().all(|tags| tags.admit(&scenario.tags))).collect();
    if chosen.is_empty() {
        bail!("no scenario matches --tags, so nothing was run");
    }
    let guard = Guard::new(&features);
    check_destinations(args, &guard)?;
    let stage = Stage { guard, shell: Shell::new().context("cannot watch for Ctrl-C")?, time_out: args.timeout };
    let mut played: Vec<Played> = Vec::new();
    for (feature, scenario) in chosen {
        if played.last().is_none_or(|last| !std::ptr::eq(last.feature, feature)) {
            print(&|out| table::feature(feature, format, out))?;
        }
        print(&|out| table::title(feature, scenario, format, out))?;
        let result = stage.play(feature, scenario);
        print(&|out| table::scenario(&result, format, out))?;
        played.push(result);
    }
    print(&|out| table::totals(&played, out))?;
    // One file that cannot be written must not cost the other.
    let run = save(args.output.as_deref(), &|out| row::write(&played, out));
    save(args.junit.as_deref(), &|out| junit::write(&played, out)).and(run)?;
    Ok(if played.iter().all(Played::passed) { Outcome::Success } else { Outcome::Failed })
}

/// Reports every fault of every feature, so that one pass mends them all.
fn read(paths: &[PathBuf]) -> Result<Vec<Feature>> {
    let (mut features, mut faults) = (Vec::new(), Vec::new());
    for path in scenario::feature_files(paths).map_err(anyhow::Error::msg)? {
        match Feature::read(&path) {
            Ok(feature) => features.push(feature),
            Err(found) => faults.extend(found),
        }
    }
    if !faults.is_empty() {
        faults.iter().for_each(warn);
        bail!("nothing was run. `lastro evaluate --steps` lists every phrase");
    }
    Ok(features)
}

/// An agent may run for an hour, so a file that cannot be written is refused before it starts.
fn check_destinations(args: &Args, guard: &Guard) -> Result<()> {
    if args.output.as_ref().zip(args.junit.as_ref()).is_some_and(|(run, junit)| scenario::is_same_place(run, junit)) {
        bail!("-o and --junit name the same file. Give each its own");
    }
    for (flag, path) in [("-o", &args.output), ("--junit", &args.junit)] {
        let Some(path) = path else { continue };
        if let Some(kept) = guard.overwritten_by(path) {
            bail!("{} would change \"{kept}\", which a feature relies on. Give {flag} another name", path.display());
        }
        if path.is_dir() {
            bail!("{} is a folder. Give {flag} the name of a file", path.display());
        }
        refuse_to_overwrite(path, &[])?;
    }
    Ok(())
}

fn save(path: Option<&Path>, write: Fill) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Output { output: Some(path.to_owned()) }.write(&[], write)
}
