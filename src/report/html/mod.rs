//! The page: the story and every failure, in one file that loads nothing.

mod case;
mod cases;
mod chart;
mod choice;
mod clip;
mod fold;
mod marked;
mod remarks;
mod sheet;
mod tips;

use std::io::{self, Write};

use askama::Template;

use self::case::Case;
use self::cases::Cases;
pub use self::chart::charts;
pub use self::sheet::write as sheet;
use super::plain;
use super::story::{Body, Example, Slide, Story, if_any, labels};
use crate::analysis::gate::{Checked, Condition};
use crate::analysis::{Diagnosis, Study};
use crate::run::{AnswerIx, Source};
use crate::words::{Lang, list, t};

const FILES_NAMED: usize = 3;
const PROBLEMS_LISTED: usize = 100;
/// The folded lines of all the examples share this much.
const FOLDED_BYTES: usize = 1 << 20;

/// A reader, unlike an audience, may stop early, so the advice stands with the scores.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Opening,
    Summary,
    Causes,
    Examples,
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
struct Page<'a> {
    study: &'a Study,
    requirements: &'a [(Condition, Checked)],
    story: Story,
    cases: Cases,
}

pub fn write(
    study: &Study,
    answers: &[AnswerIx],
    requirements: &[(Condition, Checked)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (story, cases) = (Story::of(study, answers), Cases::of(study, answers).map_err(io::Error::other)?);
    let page = Page { study, requirements, story, cases };
    // The templates escape markup. Controls and direction overrides can only come from the run, so all of them go.
    writeln!(out, "{}", plain::text(&page.render().map_err(io::Error::other)?))
}

impl Page<'_> {
    /// The files by name alone: the folders mean nothing to whoever gets the page.
    fn files(&self) -> String {
        let sources = &self.study.run().sources;
        let name = |source: &Source| match source.path.as_ref().and_then(|path| path.file_name()) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => t!("standard input").to_owned(),
        };
        let mut names = Vec::from_iter(sources.iter().take(FILES_NAMED).map(name));
        names.dedup();
        let more = if_any(sources.len() - names.len(), |k| t!("{k,} more {k:file|files}", k));
        list(names.into_iter().chain(more))
    }

    /// The slides that stand in one part of the page.
    fn slides(&self, part: Part) -> Vec<&Slide> {
        let part_of = |slide: &Slide| match slide.body {
            Body::Opening(_) => Part::Opening,
            Body::Scores(_) | Body::Advice(_) => Part::Summary,
            Body::Chart(_) => Part::Causes,
            Body::Example(_) => Part::Examples,
        };
        self.story.slides.iter().filter(|slide| part_of(slide) == part).collect()
    }

    fn example(&self, example: &Example) -> Case<'_> {
        Case::brief(self.study, example, FOLDED_BYTES / self.story.slides.len())
    }

    fn cause_of(&self, example: &Example) -> Diagnosis {
        self.study.finding(example.answer).diagnosis
    }
}

/// The name that cases are listed under. A right answer is listed only when something about it stands out.
fn listed_as(diagnosis: &Diagnosis) -> &'static str {
    if *diagnosis == Diagnosis::Ok { t!("Right, but worth a look") } else { labels::diagnosis(*diagnosis) }
}

/// A share as a CSS width.
fn width(share: &f64) -> String {
    format!("{:.1}%", share * 100.0)
}
