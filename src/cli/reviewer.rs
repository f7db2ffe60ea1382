//! Whose name goes on a review.

use std::env;
use std::path::Path;

use gix_config::file::{Metadata, includes, init};
use gix_config::{File, Source, path};

use crate::run::Name;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Reviewer {
    /// Your name on reviews [default: git's user name, then the login name]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    reviewer: Option<String>,
}

impl Reviewer {
    pub fn name(&self) -> Name {
        let is_name = |name: &String| !name.trim().is_empty();
        let login = || ["USER", "LOGNAME", "USERNAME"].into_iter().flat_map(env::var).find(is_name);
        let name = self.reviewer.clone().or_else(|| git_user().filter(is_name)).or_else(login);
        name.as_deref().unwrap_or("reviewer").into()
    }
}

/// Reads git's files by name, since the library's own search for them would run git, and only `evaluate` runs anything.
fn git_user() -> Option<String> {
    let found = gix_discover::upwards(Path::new(".")).ok();
    let git_dir = found.and_then(|(found, _)| found.into_repository_and_work_tree_directories().0.canonicalize().ok());
    let own =
        [Source::Git, Source::User].map(|source| (source, source.storage_location(&mut |name| env::var_os(name))));
    let files = own.into_iter().chain([(Source::Local, git_dir.as_ref().map(|dir| dir.join("config")))]);
    let files = files.filter_map(|(source, file)| Some(Metadata::from(source).at(file.filter(|file| file.is_file())?)));
    let home = env::home_dir();
    let includes = includes::Options::follow(
        path::interpolate::Context { home_dir: home.as_deref(), ..Default::default() },
        includes::conditional::Context { git_dir: git_dir.as_deref(), branch_name: None },
    );
    let config = File::from_paths_metadata(files, init::Options { includes, ..Default::default() }).ok()??;
    Some(config.string("user.name")?.to_string())
}
