//! Where a command's output goes.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::report::plain;
use crate::run::Run;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    /// Lets `write` fill the output. A closed pipe is no error, so the command still ends with its own exit code.
    pub fn write(&self, inputs: &[&Run], write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            write(&mut out)
                .and_then(|()| out.flush())
                .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
        };
        let Some(path) = &self.output else {
            return fill(&mut io::stdout().lock()).context("cannot write to standard output");
        };
        inputs.iter().try_for_each(|run| refuse_to_overwrite(path, run))?;
        File::create(path)
            .and_then(|mut file| fill(&mut file))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Fails if `path` is one of the run's files, under any name, or a review log.
pub fn refuse_to_overwrite(path: &Path, run: &Run) -> Result<()> {
    let mut inputs = run.sources.iter().filter_map(|source| source.path.as_deref());
    if inputs.any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
        bail!(
            "{} is one of the files being read, and lastro never writes to those. Give -o another name",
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
