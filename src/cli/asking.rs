//! What the commands that call a model share: the flags for the server and the output, and carrying out a plan.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use same_file::is_same_file;

use super::input::{Input, Opened};
use super::output::{self, refuse_to_overwrite, warn};
use super::{Outcome, seconds};
use crate::analysis::counted;
use crate::ask::{Book, Client, Driver, Ending, Endpoint, Param, Patience, Plan, Prompt, Resumed, Sampling, Step};
use crate::report::plain;

#[derive(clap::Args)]
#[group(skip)]
pub struct Asking {
    /// The run file to write. If this command wrote it before, only what is missing is asked for
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    pub output: Option<PathBuf>,
    /// Print the number of calls and one prompt; send and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub server: Server,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Server {
    /// A server that speaks OpenAI's chat completions, such as http://localhost:11434/v1 [default: $OPENAI_BASE_URL].
    /// The key, if it needs one, comes from $OPENAI_API_KEY
    #[arg(long, value_name = "URL", help_heading = "Server")]
    base_url: Option<String>,
    /// How many calls to have under way at once
    #[arg(short, long, value_name = "N", default_value_t = 4, help_heading = "Server")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: u16,
    /// How long to wait for one reply
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = seconds::at_least(0.001), help_heading = "Server")]
    timeout: Duration,
    /// How often to try again after a rate limit, a server error or a time-out
    #[arg(long, value_name = "N", default_value_t = 4, help_heading = "Server")]
    retries: u32,
    /// The sampling temperature [default: the server's for replay, 0 for a judge]
    #[arg(long, value_name = "T", value_parser = temperature, help_heading = "Server")]
    temperature: Option<f64>,
    /// The longest reply, in tokens; one that is cut off counts as a failed call
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Server")]
    max_tokens: Option<u32>,
    /// A further field for each request, such as reasoning_effort=low or seed=7
    #[arg(long = "param", value_name = "NAME=VALUE", help_heading = "Server")]
    params: Vec<Param>,
    /// Use a reply even when the server counts too few tokens to have read the whole prompt
    #[arg(long, help_heading = "Server")]
    allow_cut_prompts: bool,
}

impl Server {
    pub fn sampling(&self, default_temperature: Option<f64>) -> Sampling {
        Sampling {
            temperature: self.temperature.or(default_temperature),
            max_tokens: self.max_tokens,
            params: self.params.iter().cloned().map(|Param(name, value)| (name, value)).collect(),
        }
    }

    pub fn url(&self) -> Option<String> {
        self.base_url.clone().or_else(|| variable("OPENAI_BASE_URL")).filter(|url| !url.is_empty())
    }

    pub fn client(&self) -> Result<Client> {
        let url = self.url().context(
            "no server was named, and lastro has no default one. Give --base-url or set OPENAI_BASE_URL, such as \
             http://localhost:11434/v1",
        )?;
        let patience =
            Patience { timeout: self.timeout, retries: self.retries, allows_cut_prompts: self.allow_cut_prompts };
        Client::new(Endpoint::new(&url, variable("OPENAI_API_KEY").as_deref())?, patience)
    }

    pub fn driver(&self, client: Client) -> Result<Driver> {
        Driver::new(client, self.jobs.into(), |message| warn(message))
    }
}

impl Asking {
    /// Opens the input, which the output is never a part of.
    pub fn open(&self, input: &Input) -> Result<Opened> {
        let mut opened = input.open()?;
        if let Some(output) = &self.output {
            if let Some(others) = files_beside(output, input, &opened) {
                opened = input.reading.open(&others)?;
            }
            refuse_to_overwrite(output, &opened.files)?;
        }
        if opened.answers.is_empty() {
            bail!("no answer matches the filter, so there is nothing to ask. Try it with `lastro export --filter`");
        }
        Ok(opened)
    }

    pub fn carry_out(&self, plan: &Plan) -> Result<Outcome> {
        plan.notes.iter().for_each(warn);
        let Some(output) = self.output.as_deref().filter(|_| !self.dry_run) else {
            return rehearse(plan, &Resumed::peek(plan, self.output.as_deref())?);
        };
        let client = self.server.client()?;
        let book = Book::open(plan, output)?;
        let (resumed, file) = (&book.resumed, output.display());
        if resumed.other_rows > 0 {
            warn(format_args!("{file} also keeps {} from an earlier command", counted(resumed.other_rows, "row")));
        }
        if resumed.missing.is_empty() {
            warn(format_args!("{file} is complete, so there is nothing to ask"));
        } else {
            warn(format_args!("{} to {}", calls(plan, resumed), client.address()));
        }
        match book.fill(&self.server.driver(client)?)? {
            Ending::Complete => Ok(Outcome::Success),
            Ending::WithFailures => {
                warn(format_args!("{file} records the failures. The same command again tries only those"));
                Ok(Outcome::Failed)
            }
            Ending::Interrupted(signal) => interrupted(signal),
        }
    }
}

pub fn interrupted(signal: i32) -> Result<Outcome> {
    warn("interrupted. The same command again asks only for what is missing");
    // Ending by the signal is what tells a shell to stop its script too.
    signal_hook::low_level::emulate_default_handler(signal)?;
    Ok(Outcome::Failed)
}

pub fn show_prompt(step: Step) -> Result<Outcome> {
    print(Prompt::built_in(step))
}

/// The input's other files, when the output was only read because it lies in one of the input's folders.
fn files_beside(output: &Path, input: &Input, opened: &Opened) -> Option<Vec<PathBuf>> {
    let is_output = |path: &PathBuf| is_same_file(path, output).unwrap_or(false);
    let files: Vec<PathBuf> =
        opened.study.run().sources.iter().map(|source| source.path.clone()).collect::<Option<_>>()?;
    let (own, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_output);
    (!own.is_empty() && !others.is_empty() && !input.paths.iter().any(is_output)).then_some(others)
}

fn rehearse(plan: &Plan, resumed: &Resumed) -> Result<Outcome> {
    let first = resumed.missing.first().map(|&call| format!("\nThe first prompt:\n{}", plan.preview(call)));
    print(&format!("{}\n{}", calls(plan, resumed), first.unwrap_or_default()))
}

/// "5 calls (2 block grades, 3 verdicts, after 4 already made)".
fn calls(plan: &Plan, resumed: &Resumed) -> String {
    let count = |step| resumed.missing.iter().filter(|&&call| plan.step(call) == step).count();
    let kinds = [(Step::Grade, "block grade"), (Step::Verdict, "verdict")].map(|(step, noun)| (count(step), noun));
    let mut details: Vec<_> = kinds.into_iter().filter(|(n, _)| *n > 0).map(|(n, noun)| counted(n, noun)).collect();
    details.extend((resumed.answered > 0).then(|| format!("after {} already made", resumed.answered)));
    let calls = counted(resumed.missing.len(), "call");
    if details.is_empty() { calls } else { format!("{calls} ({})", details.join(", ")) }
}

pub fn print(text: &str) -> Result<Outcome> {
    output::print(&|out| out.write_all(plain::text(text).as_bytes()))?;
    Ok(Outcome::Success)
}

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

fn temperature(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=2.0).contains(number)).ok_or("give a number from 0 to 2")
}
