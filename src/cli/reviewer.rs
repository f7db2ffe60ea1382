//! Whose name goes on a review.

use std::env;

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
        let login = || ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|name| env::var(name).ok());
        self.reviewer.clone().or_else(login).as_deref().unwrap_or("reviewer").into()
    }
}
