//! `lastro completions` and `lastro man`, made from the same definitions as `--help`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::output::print;
use super::{Cli, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro completions bash > ~/.local/share/bash-completion/completions/lastro
  lastro completions fish > ~/.config/fish/completions/lastro.fish")]
pub struct Completions {
    /// The shell to write them for
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastro man | man -l -
  lastro man --into ~/.local/share/man/man1")]
pub struct Man {
    /// Write the page, and one for each command, into this folder
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

pub fn completions(args: &Completions) -> Result<Outcome> {
    // clap_complete panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "lastro", &mut script);
    print(&|out| out.write_all(&script))?;
    Ok(Outcome::Success)
}

pub fn man(args: &Man) -> Result<Outcome> {
    match &args.into {
        None => print(&|out| clap_mangen::Man::new(Cli::command()).render(out))?,
        Some(folder) => std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
            .with_context(|| format!("cannot write the pages into {}", folder.display()))?,
    }
    Ok(Outcome::Success)
}
