//! `lastro golds`.

use anyhow::Result;

use super::Outcome;
use super::input::{Input, Opened};
use super::output::Output;
use crate::report::golds;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro golds run.jsonl -o dataset.jsonl
  lastro golds run.jsonl --filter verdict:failed --format csv -o regressions.csv")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The form of the rows
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a harness: every text exactly as it is
    Jsonl,
    /// For a spreadsheet: no cell starts a formula
    Csv,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let Opened { study, answers, files, .. } = args.input.open()?;
    args.output.write(&files, &|out| match args.format {
        Format::Jsonl => golds::jsonl(&study, &answers, out),
        Format::Csv => golds::csv(&study, &answers, out),
    })?;
    Ok(Outcome::Success)
}
