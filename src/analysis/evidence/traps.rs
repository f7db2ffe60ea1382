//! Wording that misleads a model, on the lines that hold the gold.

use super::facts::Trap;
use super::language::Cue;
use super::passage::Passage;
use super::prose::{self, Span};
use super::rival;
use super::sighting::Sighting;
use super::target::Target;
use crate::values::{self, Found, Kind};

/// Two things within this many bytes of each other are read as one.
const BESIDE: usize = 100;

/// The traps of the passage at `place`.
pub fn traps(target: &Target, sighting: &Sighting, place: usize, block: &str) -> Vec<Trap> {
    let scene = Scene::new(block, &sighting.passages[place]);
    let seen = target.values.iter().zip(&sighting.values).filter_map(|(gold, seen)| Some((gold, seen.as_ref()?)));
    let mut traps = Vec::new();
    let date = seen.filter(|(gold, seen)| gold.kind() == Kind::Date && seen.passage == place).next_back();
    if let Some((gold, seen)) = date {
        let span = seen.span.start.saturating_sub(scene.start)..seen.span.end - scene.start;
        let is_other = |date: &&Found| target.values.iter().all(|gold| !gold.states(date) && !date.states(gold));
        let is_rival = |date: &&Found| rival::conflict(date, gold) && is_other(date);
        let near = |date: &&Found| gap(&date.span(), &span) <= BESIDE && !prose::overlap(&date.span(), &span);
        traps.extend(
            scene.dates().filter(is_rival).find(near).map(|other| scene.second_date(other, &block[seen.span.clone()])),
        );
        // A promise and a deadline are mistaken for each other even from one line to the next.
        let beside = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|at| sighting.passages.get(at));
        for next in beside.filter(|next| next.line.abs_diff(scene.line) == 1).map(|next| Scene::new(block, next)) {
            if (scene.has(Cue::Promise) && next.has(Cue::Deadline))
                || (scene.has(Cue::Deadline) && next.has(Cue::Promise))
            {
                traps.extend(
                    next.dates().find(is_rival).map(|other| next.second_date(other, &block[seen.span.clone()])),
                );
            }
        }
    }
    traps.extend(scene.done_beside_open());
    traps.extend(scene.late_without_date());
    traps.extend(
        scene.relative_date(date.filter(|(_, seen)| seen.is_derived).map(|(gold, _)| &target.text[gold.span()])),
    );
    traps
}

fn gap(a: &Span, b: &Span) -> usize {
    a.start.max(b.start).saturating_sub(a.end.min(b.end))
}

/// A passage with its values. Spans count into `text`.
struct Scene<'a> {
    text: &'a str,
    start: usize,
    line: usize,
    values: Vec<Found>,
}

impl<'a> Scene<'a> {
    fn new(block: &'a str, passage: &Passage) -> Self {
        let text = &block[passage.span.clone()];
        Self { text, start: passage.span.start, line: passage.line, values: values::find(text) }
    }

    fn has(&self, cue: Cue) -> bool {
        cue.phrases().occur_in(self.text)
    }

    fn all_dates(&self) -> impl Iterator<Item = &Found> {
        self.values.iter().filter(|value| value.kind() == Kind::Date)
    }

    /// The dates that the passage speaks of, which its stamp is not.
    fn dates(&self) -> impl Iterator<Item = &Found> {
        self.all_dates().filter(|date| !date.is_unanchored() && !prose::is_stamp(self.text, &date.span()))
    }

    fn trap(&self, span: Span, problem: String, rewrite: impl Into<String>) -> Trap {
        Trap { line: self.line, span: self.start + span.start..self.start + span.end, problem, rewrite: rewrite.into() }
    }

    fn second_date(&self, other: &Found, gold: &str) -> Trap {
        let text = &self.text[other.span()];
        let is_promise = Cue::Promise.phrases().occur_in(prose::lead_in(self.text, other.span().start));
        let what = if is_promise { "the date of a promise" } else { "a date of another meaning" };
        let problem = format!("\"{text}\", {what}, stands right beside \"{gold}\".");
        self.trap(other.span(), problem, "Set the two dates apart, each after a label that says what it is.")
    }

    fn done_beside_open(&self) -> Option<Trap> {
        let open: Vec<Span> = Cue::Open.phrases().find_in(self.text).collect();
        Cue::Done.phrases().find_in(self.text).find_map(|done| {
            let is_part_of_open = open.iter().any(|open| prose::overlap(open, &done));
            let open = open.iter().find(|open| !is_part_of_open && gap(open, &done) <= BESIDE)?;
            let (done_text, open_text) = (&self.text[done.clone()], &self.text[open.clone()]);
            let problem = format!("\"{done_text}\" touches something that is still open (\"{open_text}\").");
            Some(self.trap(
                done,
                problem,
                "Put what is done and what is open on separate lines, each with its subject.",
            ))
        })
    }

    fn late_without_date(&self) -> Option<Trap> {
        let late = Cue::Late.phrases().first_in(self.text).filter(|_| self.dates().next().is_none())?;
        let problem = format!("\"{}\" has no date to anchor it.", &self.text[late.clone()]);
        Some(self.trap(late, problem, "Say when it was due, and as of when it is late."))
    }

    /// `meant` is the gold's date, if that is what the relative date comes to.
    fn relative_date(&self, meant: Option<&str>) -> Option<Trap> {
        let relative = self.all_dates().find(|date| date.is_unanchored())?.span();
        let text = &self.text[relative.clone()];
        let (problem, rewrite) = match meant {
            Some(date) => {
                (format!("\"{text}\" leaves the date to be worked out."), format!("Write \"{date}\" in its place."))
            }
            None if self.all_dates().any(|date| !date.is_unanchored()) => return None,
            None => (format!("\"{text}\" has no date to anchor it."), "Write the date that it stands for.".into()),
        };
        Some(self.trap(relative, problem, rewrite))
    }
}
