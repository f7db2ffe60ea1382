//! The flags that every command shares for opening runs, and the opening itself.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Subcommand;

use super::Command;
use super::output::warn;
use crate::analysis::{Filter, Study, carry};
use crate::read;
use crate::report::markdown::Opener;
use crate::review::Logs;
use crate::run::{AnswerIx, Judgement, Problem, Review, Run, Source};
use crate::tui::Baseline;

/// Past this many, problems are counted and not listed.
const PROBLEMS_LISTED: usize = 20;

/// The runs to open, and how.
#[derive(clap::Args)]
#[group(skip)]
pub struct Input {
    /// Run files or folders, opened as one run; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

/// How to read runs.
#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Reading {
    /// Only the answers that match, such as 'model:small tag:deadline -diagnosis:memory'
    #[arg(long, allow_hyphen_values = true, value_name = "TERMS", help_heading = "Reading")]
    pub filter: Option<Filter>,
    /// Say which field holds what, such as gold=expected.text
    #[arg(long = "map", value_name = "ROLE=PATH", help_heading = "Reading")]
    maps: Vec<read::Mapping>,
    /// Take the questions, golds, blocks or verdicts that the rows lack from this file
    #[arg(long = "dataset", value_name = "FILE", help_heading = "Reading")]
    datasets: Vec<PathBuf>,
    /// Read by the recipe that is saved for another run
    #[arg(long, value_name = "RUN", help_heading = "Reading")]
    recipe_from: Option<PathBuf>,
    /// The judge that decides the verdict, in place of the file's first
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub judge: Option<String>,
    /// The score from which an answer is right, unless the file has its own [default: 0.5]
    #[arg(long, value_name = "SCORE", value_parser = finite, help_heading = "Reading")]
    threshold: Option<f64>,
    /// The files' encoding when it is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    encoding: Option<read::Encoding>,
    /// Exit with 2 if any row cannot be read
    #[arg(long, help_heading = "Reading")]
    pub strict: bool,
    /// Keep reviews in this folder, for standard input or a read-only place
    #[arg(long, value_name = "DIR", help_heading = "Reading")]
    pub reviews: Option<PathBuf>,
    /// Also apply an earlier run's reviews, wherever their texts are the same; a run or a folder
    #[arg(long, value_name = "PATH", help_heading = "Reading")]
    reviews_from: Vec<PathBuf>,
}

/// A run that is ready for a command.
pub struct Opened {
    pub study: Study,
    /// The answers that `--filter` lets through.
    pub answers: Vec<AnswerIx>,
    /// What no output may replace.
    pub files: Vec<PathBuf>,
    /// The lines of the review logs that are not reviews.
    damage: Vec<Problem>,
}

impl Opened {
    /// Says on standard error what was skipped, unreadable or doubtful.
    pub fn warn(&self) {
        warn_of_reading(self.study.run());
        warn_of(&self.damage);
        self.study.stray_reviews().into_iter().chain(self.study.pooled()).for_each(warn);
    }

    /// Applies other runs' reviews, or a reviewer's override in one would pass for a change in the system.
    pub fn borrow(&mut self, reviews: Vec<Review>, reading: &Reading) {
        if !self.study.borrow_reviews(reviews).is_empty() {
            self.answers = reading.filter.clone().unwrap_or_default().select(&self.study);
        }
    }

    pub fn into_baseline(self, name: String, reading: &Reading) -> Baseline {
        let filter = reading.filter.clone().unwrap_or_default();
        Baseline { name, study: self.study, filter, answers: self.answers, lent: Vec::new(), first: None }
    }
}

impl Input {
    pub fn open(&self) -> Result<Opened> {
        self.reading.open(&self.paths)
    }
}

impl Reading {
    pub fn options(&self) -> read::Options {
        let (maps, encoding, threshold) = (self.maps.clone(), self.encoding, self.threshold);
        let (datasets, recipe_from, reviews) = (self.datasets.clone(), self.recipe_from.clone(), self.reviews.clone());
        read::Options { maps, encoding, threshold, datasets, recipe_from, reviews, ..read::Options::default() }
    }

    pub fn logs(&self) -> Logs {
        Logs { folder: self.reviews.clone(), carried: self.reviews_from.clone() }
    }

    /// All that is read for these paths, which gave these sources.
    pub fn files(&self, paths: &[PathBuf], sources: &[Source]) -> Vec<PathBuf> {
        let mut files = [paths, &self.datasets, self.recipe_from.as_slice(), &self.reviews_from].concat();
        files.extend(sources.iter().flat_map(|source| source.path.iter().chain(&source.datasets)).cloned());
        files
    }

    /// The words of a command that reads these paths in the same way.
    pub fn opener(&self, paths: &[PathBuf]) -> Opener {
        let named = |path: &PathBuf| path.display().to_string();
        let flags = (self.maps.iter().map(|map| format!("--map={}={}", map.role, map.path)))
            .chain(self.datasets.iter().map(|file| format!("--dataset={}", named(file))))
            .chain(self.recipe_from.iter().map(|run| format!("--recipe-from={}", named(run))))
            .chain(self.judge.iter().map(|judge| format!("--judge={judge}")))
            .chain(self.threshold.map(|threshold| format!("--threshold={threshold}")))
            .chain(self.encoding.map(|encoding| format!("--encoding={}", encoding.name())))
            .chain(self.reviews.iter().map(|folder| format!("--reviews={}", named(folder))))
            .chain(self.reviews_from.iter().map(|run| format!("--reviews-from={}", named(run))));
        let is_misread = |path: &str| (path.len() > 1 && path.starts_with('-')) || Command::has_subcommand(path);
        let as_path = |path: String| if is_misread(&path) { format!("./{path}") } else { path };
        Opener(paths.iter().map(named).map(as_path).chain(flags).collect())
    }

    /// Reads and analyses the paths, and warns of what was skipped or unreadable.
    pub fn open(&self, paths: &[PathBuf]) -> Result<Opened> {
        self.open_quietly(paths).inspect(Opened::warn)
    }

    pub fn open_quietly(&self, paths: &[PathBuf]) -> Result<Opened> {
        let run = read::load(paths, &self.options(), &mut |_, _| {})?.run;
        self.accept(&run).inspect_err(|_| warn_of_reading(&run))?;
        let logs = self.logs();
        let stored = Logs::read(&logs.folders(&run))?.and(carry::carried(&logs.carried, paths, &self.options())?);
        let mut study = Study::new(run, stored.reviews, self.judge.clone());
        study.orphans = logs.orphans(paths);
        let answers = self.filter.clone().unwrap_or_default().select(&study);
        let files = self.files(paths, &study.run().sources);
        Ok(Opened { study, answers, files, damage: stored.damage })
    }

    /// Holds the run to `--strict` and `--judge`.
    pub fn accept(&self, run: &Run) -> Result<()> {
        if let Some(first) = run.problems.first().filter(|_| self.strict) {
            bail!("--strict: part of the run could not be read, starting with {}", first.place.within(&first.file));
        }
        // A recipe gives its judge a blank vote where that judge is silent.
        let is_cast = |vote: &&Judgement| {
            *vote != &Judgement::new(vote.judge.clone(), None) || Some(&*vote.judge) != self.judge.as_deref()
        };
        let judges =
            || run.answers().iter().flat_map(|answer| &answer.verdicts).filter(is_cast).map(|vote| &*vote.judge);
        if let Some(wanted) = self.judge.as_deref().filter(|&wanted| judges().all(|judge| judge != wanted)) {
            let found = Vec::from_iter(judges().collect::<BTreeSet<_>>());
            let found = if found.is_empty() { "none".to_owned() } else { found.join(", ") };
            bail!("--judge {wanted}: the run has no such judge. Its judges: {found}");
        }
        Ok(())
    }
}

/// Says on standard error what was skipped, unreadable or doubtful.
pub fn warn_of_reading(run: &Run) {
    run.skipped.iter().for_each(|skipped| warn(format_args!("skipped {skipped}")));
    warn_of(&run.problems);
    run.doubts().iter().take(PROBLEMS_LISTED).for_each(warn);
}

fn warn_of(problems: &[Problem]) {
    problems.iter().take(PROBLEMS_LISTED).for_each(warn);
    if problems.len() > PROBLEMS_LISTED {
        warn(format_args!("and {} more lines that could not be read", problems.len() - PROBLEMS_LISTED));
    }
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("give a number, such as 0.7")
}
