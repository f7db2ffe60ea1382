//! `lastro report`.

use anyhow::{Result, bail};

use super::Outcome;
use super::input::{Input, Opened};
use super::output::{Format, Language, Output};
use crate::analysis::gate::Condition;
use crate::report::{html, json, markdown, sections, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro report run.jsonl --filter 'model:small'
  lastro report run.jsonl --format markdown >> \"$GITHUB_STEP_SUMMARY\"
  lastro report run.jsonl --format markdown --cases --filter diagnosis:memory
  lastro report run.jsonl --format html --lang pt -o report.html
  lastro report run.jsonl --require 'right >= 70%' --require 'memory <= 3 where tag:deadline'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    request: Request,
}

#[derive(clap::Args, Default)]
#[group(skip)]
struct Request {
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// In Markdown, add each failure with its deciding lines, grouped, for a bug tracker
    #[arg(long)]
    cases: bool,
    #[command(flatten)]
    language: Language,
    /// Exit with 1 unless this holds, such as 'right >= 70% where model:small'
    ///
    /// The figures are right, had_answer, unbacked_per_1000, a judge's kappa and the count of each diagnosis. Implies --strict.
    #[arg(long = "require", value_name = "EXPR")]
    conditions: Vec<Condition>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Outcome> {
    report(&args.input, &args.request)
}

/// The text report on standard output.
pub fn print_text(input: &Input) -> Result<Outcome> {
    report(input, &Request::default())
}

fn report(input: &Input, Request { format, cases, language, conditions, output }: &Request) -> Result<Outcome> {
    if *cases && *format != Format::Markdown {
        bail!("--cases adds to the Markdown. Give --format markdown");
    }
    language.speak(Some(*format));
    // A gate must not pass because the rows that would fail it could not be read.
    let mut reading = input.reading.clone();
    reading.strict |= !conditions.is_empty();
    let Opened { study, answers, files, .. } = reading.open(&input.paths)?;
    let check = |condition: &Condition| Ok((condition.clone(), condition.check(&study, &answers)?));
    let checks = conditions.iter().map(check).collect::<Result<Vec<_>>>()?;

    let (filter, requirements) = (reading.filter.as_ref(), Vec::from_iter(sections::requirements(&checks)));
    let sheet = || [sections::report(&study, &answers, filter), requirements.clone()].concat();
    output.write(&files, &|out| match format {
        Format::Text => text::write(&sheet(), out),
        Format::Json => json::write(&json::report(&study, &answers, filter, &checks), out),
        Format::Markdown => {
            markdown::write(&sheet(), out)?;
            if *cases {
                let failed = answers.iter().copied().filter(|&ix| study.finding(ix).diagnosis.is_failure());
                let opener = reading.opener(&input.paths);
                write!(out, "\n{}", markdown::handoff(&study, &Vec::from_iter(failed), &opener))?;
            }
            Ok(())
        }
        Format::Html => html::write(&study, &answers, &checks, out),
    })?;
    // Freeing a large run takes a while, and the exit need not wait for it.
    drop(std::thread::Builder::new().spawn(move || drop(study)));
    Ok(output.conclude(*format, &checks))
}
