//! What a step asks for, with its arguments read and checked.

use std::path::PathBuf;
use std::time::Duration;

use regex::{Regex, RegexBuilder};

use super::language::Language;
use super::metric::{self, Bound};
use crate::analysis::Filter;
use crate::analysis::gate::Condition;

/// A step, whatever its language and arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Agent,
    Inputs,
    Template,
    EmptyOutput,
    TimeOut,
    Document,
    Run,
    Filter,
    RunAgent,
    Created,
    Sections,
    Backed,
    WellFormed,
    Reflects,
    Contains,
    Lacks,
    Matches,
    EndsWithin,
    CommandPasses,
    CommandPrints,
    Require,
}

/// The part that a step plays, in the order of Given, When and Then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    SetUp,
    Agent,
    Criterion,
}

impl Kind {
    pub fn role(self) -> Role {
        match self {
            Self::Agent | Self::Inputs | Self::Template | Self::EmptyOutput | Self::TimeOut => Role::SetUp,
            Self::Document | Self::Run | Self::Filter => Role::SetUp,
            Self::RunAgent => Role::Agent,
            _ => Role::Criterion,
        }
    }

    pub fn runs_a_command(self) -> bool {
        matches!(self, Self::RunAgent | Self::CommandPasses | Self::CommandPrints)
    }

    /// Whether its argument is in a language that has quotes of its own.
    pub fn may_hold_quotes(self) -> bool {
        self.runs_a_command() || matches!(self, Self::Filter | Self::Require)
    }

    /// The steps that must come earlier: one of each list.
    pub fn needs(self) -> &'static [&'static [Self]] {
        const DOCUMENT: &[Kind] = &[Kind::Created, Kind::Document];
        match self {
            Self::Created | Self::EndsWithin => &[&[Self::RunAgent]],
            Self::Sections => &[DOCUMENT, &[Self::Template]],
            Self::Backed | Self::Reflects => &[DOCUMENT, &[Self::Inputs]],
            Self::WellFormed | Self::Contains | Self::Lacks | Self::Matches => &[DOCUMENT],
            Self::Filter | Self::Require => &[&[Self::Run]],
            _ => &[],
        }
    }
}

/// Paths are as written, relative to the feature's folder.
pub enum Action {
    Agent(PathBuf),
    Inputs(PathBuf),
    Template(PathBuf),
    EmptyOutput(PathBuf),
    TimeOut(Duration),
    Document(PathBuf),
    Run(PathBuf),
    Filter(Filter),
    RunAgent(String),
    Created(PathBuf),
    Check(Check),
    EndsWithin(Duration),
    Command(String, Option<Bound>),
    Require(Condition),
}

/// A criterion on the document's text.
pub enum Check {
    Sections,
    Backed,
    WellFormed,
    Reflects,
    Contains(Text),
    Lacks(Text),
    Matches(Regex),
}

/// Words to look for, however the lines between them are wrapped.
pub struct Text {
    pub written: String,
    pub pattern: Regex,
}

impl Action {
    pub fn new(kind: Kind, filled: &[String], language: &Language) -> Result<Self, String> {
        if filled.iter().any(|part| part.trim().is_empty()) {
            return Err("there is nothing between the quotes".to_owned());
        }
        let first = filled.first().map_or("", String::as_str);
        Ok(match kind {
            Kind::Agent => Self::Agent(first.into()),
            Kind::Inputs => Self::Inputs(first.into()),
            Kind::Template => Self::Template(first.into()),
            Kind::EmptyOutput => Self::EmptyOutput(first.into()),
            Kind::TimeOut => Self::TimeOut(metric::duration(first, language)?),
            Kind::Document => Self::Document(first.into()),
            Kind::Run => Self::Run(first.into()),
            Kind::Filter => Self::Filter(first.parse().map_err(|why| format!("the filter cannot be read: {why}"))?),
            Kind::RunAgent => Self::RunAgent(first.into()),
            Kind::Created => Self::Created(first.into()),
            Kind::Sections => Self::Check(Check::Sections),
            Kind::Backed => Self::Check(Check::Backed),
            Kind::WellFormed => Self::Check(Check::WellFormed),
            Kind::Reflects => Self::Check(Check::Reflects),
            Kind::Contains => Self::Check(Check::Contains(Text::new(first)?)),
            Kind::Lacks => Self::Check(Check::Lacks(Text::new(first)?)),
            Kind::Matches => Self::Check(Check::Matches(by_line(first)?)),
            Kind::EndsWithin => Self::EndsWithin(metric::duration(first, language)?),
            Kind::CommandPasses | Kind::CommandPrints => {
                Self::Command(first.into(), filled.get(1).map(|bound| Bound::parse(bound, language)).transpose()?)
            }
            Kind::Require => {
                Self::Require(first.parse().map_err(|why| format!("the condition cannot be read: {why}"))?)
            }
        })
    }
}

impl Text {
    fn new(written: &str) -> Result<Self, String> {
        let words: Vec<String> = written.split_whitespace().map(regex::escape).collect();
        Ok(Self { written: written.to_owned(), pattern: by_line(&words.join(r"\s+"))? })
    }
}

fn by_line(pattern: &str) -> Result<Regex, String> {
    RegexBuilder::new(pattern).multi_line(true).build().map_err(|why| format!("the pattern cannot be read: {why}"))
}
