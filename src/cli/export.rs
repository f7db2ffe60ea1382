//! `lastro export`.

use anyhow::{Result, bail};

use super::Outcome;
use super::input::{Input, Opened};
use super::inspect::has_screen;
use super::output::Output;
use crate::report::{csv, export, workbook};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro export results.json -o run.jsonl
  lastro export run.jsonl --format csv --filter is:reviewed -o labelled.csv
  lastro export run.jsonl --format xlsx -o run.xlsx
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
    /// A workbook to read: a dozen columns, and a sheet of scores. Needs -o
    Xlsx,
}

pub fn run(args: &Args) -> Result<Outcome> {
    if matches!(args.format, Format::Xlsx) && args.output.output.is_none() && has_screen() {
        bail!("a workbook is no text for a terminal. Give -o FILE.xlsx");
    }
    let Opened { study, answers, files, .. } = args.input.open()?;
    if matches!(args.format, Format::Xlsx) && answers.len() > workbook::MOST_ROWS {
        bail!(
            "a sheet holds {} answers, and there are {}. Narrow them with --filter",
            workbook::MOST_ROWS,
            answers.len()
        );
    }
    let filter = args.input.reading.filter.as_ref();
    args.output.write(&files, &|out| match args.format {
        Format::Jsonl => export::jsonl(&study, &answers, out),
        Format::Xlsx => out.write_all(&workbook::bytes(&study, &answers, filter).map_err(std::io::Error::other)?),
        Format::Csv => csv::write(&study, &answers, out),
    })?;
    Ok(Outcome::Success)
}
