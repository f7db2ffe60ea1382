//! `lastro tune`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;

use super::Outcome;
use super::asking::{self, Asking};
use super::input::{Input, Opened};
use super::output::{print, refuse_to_overwrite, warn};
use crate::ask::tune::{Candidate, Interrupted, Notebook, Tuning};
use crate::ask::{Prompt, Step};
use crate::report::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro tune run.jsonl --model qwen3 --base-url http://localhost:11434/v1 -o my-judge.txt
  lastro tune runs/ --model qwen3 --prompt ours.txt --dry-run
  lastro judge run.jsonl --model qwen3 --answers-only --answer-prompt my-judge.txt --as tuned -o judged.jsonl

Half of the reviewed questions supply examples and choose the prompt. The figures come from the other half.

Exit codes: 0 when every reply was read, 1 when some calls failed, 2 when it could not start or had to stop.")]
#[command(mut_arg("output", |arg| arg.value_name("PROMPT").help(
    "The prompt to write, for `judge --answer-prompt`. The same command again asks only for what is missing"
)))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The model that judges, as the server names it
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    model: String,
    /// A template of your own to try; give the flag again for more. The first is the one to beat
    #[arg(long = "prompt", alias = "answer-prompt", value_name = "FILE")]
    prompts: Vec<PathBuf>,
    #[command(flatten)]
    asking: Asking,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let candidate = |file: Option<&PathBuf>| {
        let name = file.map_or_else(|| "the built-in prompt".to_owned(), |file| file.display().to_string());
        Ok(Candidate { name, prompt: Prompt::load(Step::Verdict, file.map(PathBuf::as_path))? })
    };
    let given = args.prompts.iter().map(Some).chain([None]).map(candidate).collect::<Result<_>>()?;
    let (Asking { output, dry_run, server }, sampling) = (&args.asking, args.asking.server.sampling(Some(0.0)));
    output.iter().try_for_each(|output| refuse_to_overwrite(output, &args.prompts))?;
    let Opened { study, answers, .. } = args.asking.open(&args.input)?;
    let tuning = Tuning::new(&study, &answers, given, &args.model, &sampling)?;
    tuning.cautions.iter().for_each(warn);
    let Some(output) = output.as_deref().filter(|_| !dry_run) else {
        let replies = output.as_deref().map(Notebook::peek).transpose()?.unwrap_or_default();
        return asking::print(&format!("{}\n\nThe first prompt:\n{}", tuning.forecast(&replies), tuning.preview()));
    };
    let (client, mut notebook) = (server.client()?, Notebook::open(output)?);
    warn(format_args!("{} to {}", tuning.forecast(&notebook.replies()), client.address()));
    let findings = match tuning.run(&mut notebook, &server.driver(client)?) {
        Ok(findings) => findings,
        Err(error) => return asking::interrupted(error.downcast::<Interrupted>()?.0),
    };
    notebook.write(findings.winner.prompt.source())?;
    print(&|out| text::write(&findings.sections(&output.display().to_string()), out))?;
    if notebook.has_failures {
        warn("some calls failed, so the result may change. The same command again tries those anew");
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Success)
}
