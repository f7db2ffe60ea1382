//! `lastro compare`.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, bail};

use super::Outcome;
use super::input::{Input, Reading};
use super::inspect::{Presenting, Sitting, end, has_screen, names};
use super::output::{Format, Output};
use crate::analysis::compare::Comparison;
use crate::report::story::Story;
use crate::report::{html, json, markdown, sections, text};
use crate::tui::{self, Baseline, Inspection, Opening, Settings};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro compare last-week.jsonl today.jsonl
  lastro compare runs/main/ runs/branch/ --filter 'tag:deadline' --format json")]
pub struct Args {
    /// The earlier run: a file or a folder; - is standard input
    before: PathBuf,
    /// The later run
    after: PathBuf,
    /// Print it in this form; without it, a terminal gets the inspector
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    presenting: Presenting,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    sitting: Sitting,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args) -> Result<Outcome> {
    if [&args.before, &args.after].iter().all(|&path| path == Path::new("-")) {
        bail!("standard input can be only one of the two runs. Save the other to a file");
    }
    let is_on_screen = args.format.is_none() && args.output.output.is_none() && has_screen();
    args.presenting.language.speak((!is_on_screen).then(|| args.format.unwrap_or_default()));
    let mut before = args.reading.open(slice::from_ref(&args.before))?;
    let names = names(&[args.before.clone(), args.after.clone()]);
    if is_on_screen {
        let (baseline, after) =
            (before.into_baseline(names[0].clone(), &args.reading), (names[1].clone(), &args.after));
        return end(tui::run(inspection(baseline, after, &args.presenting, &args.sitting, &args.reading), None)?);
    }
    let mut after = args.reading.open(slice::from_ref(&args.after))?;
    before.borrow(after.study.reviews_to_lend(), &args.reading);
    after.borrow(before.study.reviews_to_lend(), &args.reading);
    let files = [before.files, after.files].concat();
    let comparison = Comparison::of(&before.study, &before.answers, &after.study, &after.answers);
    after.study.note_lost_lines(&comparison.lost_lines());
    let (answers, before, after) = (&after.answers, &before.study, &after.study);
    let story = || Story::of_comparison(&comparison, [(&names[0], before), (&names[1], after)], answers);
    let sheet = || sections::comparison(&comparison, before, after);
    args.output.write(&files, &|out| match args.format.unwrap_or_default() {
        Format::Text => text::write(&sheet(), out),
        Format::Json => json::write(&json::comparison(&comparison, before, after), out),
        Format::Markdown => markdown::write(&sheet(), out),
        Format::Html => html::sheet(&sheet(), &story(), &[], out),
    })?;
    Ok(Outcome::Success)
}

/// The inspector on the later run, which has a name and a path, opening on its comparison with the earlier.
pub fn inspection(
    before: Baseline,
    (title, path): (String, &PathBuf),
    presenting: &Presenting,
    sitting: &Sitting,
    reading: &Reading,
) -> Inspection {
    let (input, opening) =
        (Input { paths: vec![path.clone()], reading: reading.clone() }, Opening::Comparison(Box::new(before)));
    let settings = Settings { title, opening, ..presenting.settings(sitting, reading, &input.paths) };
    sitting.inspection(input, settings)
}
