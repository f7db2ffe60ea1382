//! The command line: flags here, and one file for each command.

mod asking;
mod compare;
mod demo;
mod evaluate;
mod export;
mod fields;
mod golds;
mod input;
mod inspect;
mod judge;
mod lab;
mod manual;
mod output;
mod replay;
mod report;
mod review;
mod reviewer;
mod seconds;
mod trend;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Did the memory have the answer, and if so, who failed?
///
/// lastro inspects evaluation runs of agent memory and RAG. It shows the context block, the gold and each model's
/// answer side by side, highlights the dates and numbers that the block backs, and lets you override the judge.
#[derive(Parser)]
#[command(
    name = "lastro",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  lastro demo                                  try it on a bundled sample
  lastro results.json                          inspect a run; ? lists the keys
  lastro logs/ --filter 'tag:deadline'         every run in a folder, narrowed
  lastro run.jsonl --base-url URL --model NAME try rewordings from the inspector
  lastro --present run.jsonl                   walk stakeholders through it
  lastro report run.jsonl --require 'right >= 70%'
  lastro compare before.jsonl after.jsonl
  lastro trend nights/

When standard output is not a terminal, `lastro PATH` prints the text report.
Exit codes: 0 success, 1 a requirement, scenario or call failed, 2 bad input or usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    inspect: inspect::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Open a bundled sample run
    Demo(demo::Args),
    /// Show which field is read as what, and why; correct it and keep that
    Fields(fields::Args),
    /// Report both scores, the diagnoses and the unbacked values, or gate CI on them
    Report(report::Args),
    /// Say what was fixed and what broke between two runs, and whether it is noise
    Compare(compare::Args),
    /// Follow many runs: what broke and when, and whether the memory, the model or the judge moved
    Trend(trend::Args),
    /// Write a row for each answer, with its finding and reviews
    Export(export::Args),
    /// Write each question with the gold in force, reviewers' corrections included
    Golds(golds::Args),
    /// Override a verdict, grade a block or mark a gold, from a script
    Review(review::Args),
    /// Put the stored questions to other models, with the same blocks
    Replay(replay::Args),
    /// Have a model grade each block, then judge each answer
    Judge(judge::Args),
    /// Find the prompt with which a judge agrees best with the reviewers
    Tune(tune::Args),
    /// Run Gherkin scenarios against an agent or a stored run
    Evaluate(evaluate::Args),
    /// Print completions for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Man),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success,
    /// A requirement, a scenario or a call to a model failed.
    Failed,
}

/// Runs the `lastro` command with these arguments, the first being the program's name.
///
/// The exit code is 0 for success, 1 for a requirement, scenario or call that failed, and 2 for bad input or usage.
pub fn run_command(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    run(Vec::from_iter(args))
}

fn run(args: Vec<OsString>) -> ExitCode {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            // Help that cannot be printed has nowhere to report that.
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    let outcome = match cli.command {
        None => inspect::run(&cli.inspect),
        Some(Command::Demo(args)) => demo::run(&args),
        Some(Command::Completions(args)) => manual::completions(&args),
        Some(Command::Man(args)) => manual::man(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Trend(args)) => trend::run(&args),
        Some(Command::Evaluate(args)) => evaluate::run(&args),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Fields(args)) => fields::run(&args),
        Some(Command::Golds(args)) => golds::run(&args),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Judge(args)) => judge::run(&args),
        Some(Command::Tune(args)) => tune::run(&args),
    };
    match outcome {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Err(error) if error.downcast_ref().is_some_and(output::is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            output::warn(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
