//! Where a command's output goes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::Outcome;
use crate::analysis::gate::{Checked, Condition};
use crate::report::{plain, sections, text};
use crate::words::Lang;

/// What writes a command's output.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

/// The forms of a report, a comparison and a trend.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
    Html,
}

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Language {
    /// en, or pt for Brazilian Portuguese; without it, a screen follows the locale. JSON is always in English
    #[arg(long)]
    lang: Option<Lang>,
}

impl Language {
    /// Settles the language for output in this form, or without one for a screen.
    pub fn speak(&self, format: Option<Format>) {
        let spoken = match format {
            None => self.lang.or_else(|| sys_locale::get_locale()?.parse().ok()),
            Some(Format::Json) => None,
            Some(_) => self.lang,
        };
        spoken.unwrap_or_default().choose();
    }
}

impl Output {
    /// Lets `write` fill the output. A closed pipe is no error, so the command still ends with its own exit code.
    pub fn write(&self, inputs: &[PathBuf], write: Fill) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            write(&mut out)
                .and_then(|()| out.flush())
                .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
        };
        let Some(path) = &self.output else {
            return fill(&mut io::stdout().lock()).context("cannot write to standard output");
        };
        refuse_to_overwrite(path, inputs)?;
        File::create(path)
            .and_then(|mut file| fill(&mut file))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// How the conditions came out. When the report has gone elsewhere, the log still says why the job failed.
    pub fn conclude(&self, format: Format, checks: &[(Condition, Checked)]) -> Outcome {
        if format != Format::Text || self.output.is_some() {
            // It may be closed.
            let _ = text::write(sections::requirements(checks).as_slice(), &mut io::stderr());
        }
        if checks.iter().all(|(_, checked)| checked.met) { Outcome::Success } else { Outcome::Failed }
    }
}

pub fn print(write: Fill) -> Result<()> {
    Output::default().write(&[], write)
}

/// Fails if `path` is one of the inputs, under any name, or a review log.
pub fn refuse_to_overwrite(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    // Opening a named pipe to learn what it is would wait for ever.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let read = |input: &PathBuf| if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    if let Some(own) = handle(path)
        && let Some(input) = inputs.iter().find(|input| read(input).as_ref() == Some(&own))
    {
        let how = if input == Path::new("-") { " (as standard input)" } else { "" };
        bail!(
            "{} is one of the files being read{how}, and lastro never writes to those. Give -o another name",
            path.display()
        );
    }
    if path.canonicalize().is_ok_and(|path| path.parent().and_then(Path::extension).is_some_and(|e| e == "reviews")) {
        bail!("{} is a review log. Give -o another name", path.display());
    }
    Ok(())
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// A message on standard error. It may quote a run, so it is made harmless first.
pub fn warn(message: impl Display) {
    // With standard error closed there is no one to tell.
    let _ = writeln!(io::stderr(), "lastro: {}", plain::text(&message.to_string()));
}
