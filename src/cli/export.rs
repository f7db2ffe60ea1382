//! `lastro export`.

use anyhow::Result;

use super::Outcome;
use super::input::{Input, Opened};
use super::output::Output;
use crate::report::{csv, export};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro export results.json -o run.jsonl
  lastro export run.jsonl --format csv --filter is:reviewed -o labelled.csv
  lastro export run.jsonl --filter diagnosis:gold")]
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
    /// Native rows, which open again with the same findings
    Jsonl,
    /// For a spreadsheet: no cell starts a formula
    Csv,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let Opened { study, answers } = args.input.open()?;
    args.output.write(&[study.run()], |out| match args.format {
        Format::Jsonl => export::jsonl(&study, &answers, out),
        Format::Csv => csv::write(&study, &answers, out),
    })?;
    Ok(Outcome::Success)
}
