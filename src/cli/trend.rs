//! `lastro trend`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::slice;

use anyhow::{Result, bail};

use super::Outcome;
use super::compare::inspection;
use super::input::{Opened, Reading};
use super::inspect::{Presenting, Sitting, end, has_screen, names};
use super::output::{Format, Output, warn};
use crate::analysis::gate::{Checked, Condition};
use crate::analysis::trend::{Builder, Course, Trend, Turn};
use crate::analysis::{Moved, carry};
use crate::order::Order;
use crate::read;
use crate::report::markdown::{self, Group};
use crate::report::story::Story;
use crate::report::{html, json, sections, text};
use crate::run::Review;
use crate::tui::{self, Nights};
use crate::words::{sentence, t};

/// The cases in the grid of a text, and of a page.
const CASES_LISTED: usize = 40;
const CASES_ON_A_PAGE: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro trend nights/
  lastro trend monday.jsonl tuesday.jsonl --format html -o trend.html
  lastro trend nights/ --require 'newly-broken = 0'
  lastro trend nights/ --format markdown --cases=lost-line")]
pub struct Args {
    /// The runs, earliest first, each a file or a folder; one folder alone gives its runs in order of name
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print it in this form; without it, a terminal gets a screen
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// In Markdown, add the cases that broke and stayed so; or only those where this moved, such as lost-line
    #[arg(long, value_name = "MOVED", num_args = 0.., require_equals = true, value_delimiter = ',')]
    cases: Option<Vec<Moved>>,
    /// Exit with 1 unless this holds, such as 'newly-broken = 0'
    ///
    /// A state counts cases. Any other figure of `lastro report` is the last run's. Implies --strict.
    #[arg(long = "require", value_name = "EXPR")]
    conditions: Vec<Condition>,
    #[command(flatten)]
    presenting: Presenting,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    sitting: Sitting,
    #[command(flatten)]
    reading: Reading,
}

/// The runs of a trend, which are read one at a time, and as often as they are needed.
struct Series {
    paths: Vec<PathBuf>,
    names: Vec<String>,
    reading: Reading,
    /// Each run's, for the others.
    reviews: Vec<Vec<Review>>,
    /// A folder of runs holds other files too.
    may_skip: bool,
    skipped: Vec<String>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let is_on_screen =
        args.format.is_none() && args.output.output.is_none() && args.conditions.is_empty() && has_screen();
    if args.cases.is_some() && args.format != Some(Format::Markdown) {
        bail!("--cases adds to the Markdown. Give --format markdown");
    }
    let format = args.format.unwrap_or_default();
    args.presenting.language.speak((!is_on_screen).then_some(format));
    let mut reading = args.reading.clone();
    reading.strict |= !args.conditions.is_empty();
    let mut series = Series::new(&args.paths, reading)?;
    // It draws only on a terminal.
    let progress = indicatif::ProgressBar::new(series.paths.len() as u64);
    progress.tick();
    let read = series.read(&args.conditions, &|opened| {
        progress.suspend(|| opened.warn());
        progress.inc(1);
    });
    progress.finish_and_clear();
    let (trend, checks) = read?;
    if is_on_screen {
        let settings = args.presenting.settings(&args.sitting, &args.reading, &args.paths);
        return end(tui::run_trend(trend, settings, &mut Visits { series, args })?);
    }

    series.skipped.iter().for_each(warn);
    let requirements = Vec::from_iter(sections::requirements(&checks));
    let sheet = |most| {
        [sections::trend::figures(&trend), vec![sections::trend::grid(&trend, most)], requirements.clone()].concat()
    };
    let cases = args.cases.as_ref().map(|wanted| series.handoff(&trend, wanted)).transpose()?;
    let runs = Vec::from_iter(series.paths.iter().flat_map(|path| read::run_files(path)));
    args.output.write(&args.reading.files(&runs, &[]), &|out| match format {
        Format::Text => text::write(&sheet(CASES_LISTED), out),
        Format::Json => json::write(&json::trend(&trend, &checks), out),
        Format::Markdown => {
            markdown::write(&sheet(CASES_LISTED), out)?;
            cases.iter().try_for_each(|cases| write!(out, "\n{cases}"))
        }
        Format::Html => html::sheet(&sheet(CASES_ON_A_PAGE), &Story::of_trend(&trend), &html::charts(&trend), out),
    })?;
    Ok(args.output.conclude(format, &checks))
}

impl Series {
    fn new(given: &[PathBuf], reading: Reading) -> Result<Self> {
        if !read::can_reload(given) {
            bail!("a trend reads its runs more than once, so none can be a pipe. Save it to a file");
        }
        let (paths, may_skip) = match given {
            [folder] if folder.is_dir() => (read::runs_in(folder), !reading.strict),
            _ => (given.to_vec(), false),
        };
        let is_a_data_set = |path: &PathBuf| {
            reading.options().datasets.iter().any(|set| same_file::is_same_file(set, path).unwrap_or(false))
        };
        let paths = Vec::from_iter(paths.into_iter().filter(|path| !is_a_data_set(path)));
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            bail!("{}: no such file or folder", missing.display());
        }
        Ok(Self { names: names(&paths), paths, reading, reviews: Vec::new(), may_skip, skipped: Vec::new() })
    }

    /// Gives the trend, and how the conditions came out.
    fn read(&mut self, conditions: &[Condition], tell: &dyn Fn(&Opened)) -> Result<(Trend, Vec<(Condition, Checked)>)> {
        self.reviews =
            self.paths.iter().map(|path| carry::logged(path, &self.reading.options())).collect::<Result<_>>()?;
        let (mut builder, mut of_last, mut in_rows) = (Builder::default(), Vec::new(), BTreeMap::new());
        // Reviews in a run's rows come to light only as it is read, and the runs before it need them too.
        for is_first_pass in [true, false] {
            builder = Builder::default();
            while let position = builder.count()
                && position < self.paths.len()
            {
                let opened = match self.open(position) {
                    Err(error) if self.may_skip && error.is::<read::Error>() => {
                        self.skipped.push(t!("{name} is left out: {error}", name = self.names.remove(position), error));
                        self.paths.remove(position);
                        self.reviews.remove(position);
                        continue;
                    }
                    opened => opened?,
                };
                if is_first_pass {
                    tell(&opened);
                    in_rows.extend(
                        (!opened.study.run().reviews().is_empty()).then(|| (position, opened.study.reviews_to_lend())),
                    );
                }
                if position + 1 == self.paths.len() {
                    of_last = conditions
                        .iter()
                        .map(|one| (!one.needs_trend()).then(|| one.check(&opened.study, &opened.answers)))
                        .collect();
                }
                builder.add(self.names[position].clone(), opened.study, &opened.answers);
            }
            if in_rows.is_empty() {
                break;
            }
            std::mem::take(&mut in_rows).into_iter().for_each(|(position, reviews)| self.reviews[position] = reviews);
        }
        if self.paths.len() < 2 {
            self.skipped.iter().for_each(warn);
            bail!("a trend needs two runs or more. Name them, earliest first, or give the folder that holds them");
        }
        let mut trend = builder.finish();
        trend.warnings.extend(self.skipped.iter().cloned());
        let checked = |(one, of_last): (&Condition, Option<_>)| {
            Ok((one.clone(), of_last.unwrap_or_else(|| one.check_trend(&trend))?))
        };
        let checks = conditions.iter().zip(of_last).map(checked).collect::<Result<_>>()?;
        Ok((trend, checks))
    }

    /// The other runs' reviews.
    fn reviews_for(&self, position: usize) -> Vec<Review> {
        self.reviews[..position].iter().chain(&self.reviews[position + 1..]).flatten().cloned().collect()
    }

    fn open(&self, position: usize) -> Result<Opened> {
        let mut opened = self.reading.open_quietly(slice::from_ref(&self.paths[position]))?;
        opened.borrow(self.reviews_for(position), &self.reading);
        Ok(opened)
    }

    /// The cases that broke and stayed so, by the run in which they did and by what moved.
    fn handoff(&self, trend: &Trend, wanted: &[Moved]) -> Result<String> {
        let broken = trend.cases.iter().filter(|case| matches!(case.course, Course::NewlyBroken | Course::Broken));
        let turns =
            broken.flat_map(|case| &case.turns).filter(|turn| wanted.is_empty() || wanted.contains(&turn.moved));
        let mut turns: Vec<&Turn> = turns.collect();
        turns.order_by_key(|turn| std::cmp::Reverse((turn.at, turn.from)));
        let mut gathered = BTreeMap::<_, (usize, Vec<String>)>::new();
        for alike in turns.chunk_by(|a, b| (a.from, a.at) == (b.from, b.at)) {
            let (before, after) = (self.open(alike[0].from)?.study, self.open(alike[0].at)?.study);
            let opener = self.reading.opener(slice::from_ref(&self.paths[alike[0].at]));
            for turn in alike {
                let (count, failures) = gathered.entry((std::cmp::Reverse(turn.at), turn.moved)).or_default();
                let found = before.run().find_answer(turn.answers[0]).zip(after.run().find_answer(turn.answers[1]));
                let room = failures.len() < markdown::MOST_HANDED_OFF;
                failures.extend(
                    found
                        .filter(|_| room)
                        .map(|(was, is)| markdown::failure(&after, &[is], Some((&before, was, turn.moved)), &opener)),
                );
                *count += 1;
            }
        }
        let group = |((at, moved), (count, failures)): ((std::cmp::Reverse<usize>, Moved), (usize, Vec<String>))| {
            let title = t!("{count} broke in {name}: {why}", count, name = self.names[at.0], why = moved.meaning());
            Group {
                title: sentence(&title).trim_end_matches('.').to_owned(),
                count,
                failures: Box::new(failures.into_iter()),
            }
        };
        Ok(markdown::written(gathered.into_iter().map(group).collect()))
    }
}

/// What the screen of a trend asks for.
struct Visits<'a> {
    series: Series,
    args: &'a Args,
}

impl Nights for Visits<'_> {
    fn compare(&mut self, turn: &Turn) -> Result<tui::Inspection> {
        let Self { series, args } = self;
        let [before, after] = [turn.from, turn.at].map(|position| series.names[position].clone());
        let mut baseline = series.open(turn.from)?.into_baseline(before, &series.reading);
        (baseline.lent, baseline.first) = (series.reviews_for(turn.at), Some(turn.answers[1]));
        Ok(inspection(
            baseline,
            (after, &series.paths[turn.at]),
            &Presenting::default(),
            &args.sitting,
            &series.reading,
        ))
    }

    fn hand_off(&mut self, trend: &Trend) -> Result<String> {
        self.series.handoff(trend, &[])
    }

    fn read_again(&mut self) -> Result<Trend> {
        Ok(self.series.read(&[], &|_| {})?.0)
    }
}
