//! `lastro fields`.

use anyhow::{Context, Result, bail};

use super::Outcome;
use super::input::Input;
use super::output::{Output, warn};
use crate::read::{self, Extent, Options, Survey};
use crate::report::{fields, json, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro fields results.json
  lastro fields results.json --map gold=expected.text --judge strict --save
  lastro fields answers.jsonl --dataset questions.json --save")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The form of the listing
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Keep the recipe, with what these flags say, in each file's .reviews folder
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(Args { input: Input { paths, reading }, format, save, output }: &Args) -> Result<Outcome> {
    let options = Options { judge: reading.judge.as_deref().map(Into::into), ..reading.options() };
    let mut surveyed = read::survey(paths, &options, Extent::Whole)?;
    let refusals: Vec<String> = surveyed.surveys.iter().filter_map(|survey| Some(survey.refusal.clone()?.0)).collect();
    if refusals.is_empty() {
        reading.accept(&surveyed.run)?;
    }
    if *save && refusals.is_empty() {
        for file in surveyed.surveys.chunk_by_mut(|a, b| a.file == b.file) {
            let failed = || {
                format!(
                    "cannot save the recipe of {}. Give a writable folder with --reviews DIR",
                    fields::label(&file[0])
                )
            };
            let place = Survey::save(file, options.reviews.as_deref()).with_context(failed)?;
            warn(format_args!("saved the recipe in {}", place.display()));
            file.iter_mut().for_each(|survey| survey.saved_in = Some(place.clone()));
        }
    }
    output.write(&reading.files(paths, &surveyed.run.sources), &|out| match format {
        Format::Text => text::write(&fields::sections(&surveyed), out),
        Format::Json => json::write(&fields::json(&surveyed), out),
    })?;
    super::input::warn_of_reading(&surveyed.run);
    if !refusals.is_empty() {
        bail!("{}{}", refusals.join("\n"), if *save { "\nNothing was saved" } else { "" });
    }
    Ok(Outcome::Success)
}
