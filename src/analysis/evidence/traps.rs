//! Wording that misleads a model, on the lines that hold the gold.

use super::facts::{Trap, TrapKind};
use super::language::Cue;
use super::passage::Passage;
use super::rival;
use super::sighting::Sighting;
use super::target::Target;
use crate::run::Context;
use crate::text::{Span, overlap, place};
use crate::values::{self, Found, Kind};
use crate::words::t;

/// Two things within this many bytes of each other are read as one.
const BESIDE: usize = 100;

/// The traps of the passage at `place`.
pub fn traps(target: &Target, sighting: &Sighting, place: usize, context: &Context) -> Vec<Trap> {
    let block = context.text();
    let scene = Scene::new(block, &sighting.passages[place]);
    let mut seen = target.values.iter().zip(&sighting.values).filter_map(|(gold, seen)| Some((gold, seen.as_ref()?)));
    let mut traps = Vec::new();
    let date = seen.rfind(|(gold, seen)| gold.kind() == Kind::Date && seen.passage == place);
    if let Some((gold, seen)) = date {
        let span = seen.span.start.saturating_sub(scene.start)..seen.span.end - scene.start;
        let is_rival = |scene: &Scene, date: &Found| rival::conflicts(date, scene.text, gold, target);
        let near = |date: &&Found| gap(&date.span(), &span) <= BESIDE && !overlap(&date.span(), &span);
        traps.extend(
            scene
                .dates()
                .filter(near)
                .find(|date| is_rival(&scene, date))
                .map(|other| scene.second_date(other, &block[seen.span.clone()])),
        );
        // A promise and a deadline are mistaken for each other even from one line to the next.
        let beside = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|at| sighting.passages.get(at));
        for next in beside.filter(|next| next.line.abs_diff(scene.line) == 1).map(|next| Scene::new(block, next)) {
            if (scene.has(Cue::Promise) && next.has(Cue::Deadline))
                || (scene.has(Cue::Deadline) && next.has(Cue::Promise))
            {
                traps.extend(
                    next.dates()
                        .find(|date| is_rival(&next, date))
                        .map(|other| next.second_date(other, &block[seen.span.clone()])),
                );
            }
        }
    }
    traps.extend(scene.done_beside_open());
    if target.values.iter().all(|gold| gold.kind() != Kind::Date) {
        return traps;
    }
    traps.extend(scene.late_without_date());
    match date.filter(|(_, seen)| seen.is_derived) {
        Some((gold, seen)) => traps.extend(scene.to_be_worked_out(&seen.span, &target.text[gold.span()])),
        None => traps.extend(unanchored(sighting, place, context)),
    }
    traps
}

/// The "next month" on the line that was asked about, when that is all the block has of the gold's date.
pub fn in_place_of_date(target: &Target, sighting: &Sighting, context: &Context) -> Option<Trap> {
    let mut values = target.values.iter().zip(&sighting.values);
    values.find(|(gold, seen)| gold.kind() == Kind::Date && !gold.is_unanchored() && seen.is_none())?;
    unanchored(sighting, sighting.squarely_on_topic()?, context)
}

/// A relative date with no date on its line or in the heading above it.
fn unanchored(sighting: &Sighting, place: usize, context: &Context) -> Option<Trap> {
    let passage = &sighting.passages[place];
    let scene = Scene::new(context.text(), passage);
    let relative = scene.all_dates().next().filter(|_| scene.all_dates().all(Found::is_unanchored))?.span();
    let problem = t!("\"{words}\" has no date to anchor it.", words = &scene.text[relative.clone()]);
    let has_heading = sighting.record(context.text(), context.chunk_starts(), place) != passage.span;
    (!has_heading)
        .then(|| scene.trap(relative, TrapKind::Unanchored, problem, t!("Write the date that it stands for.")))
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
        self.all_dates().filter(|date| !date.is_unanchored() && !crate::values::is_stamp(self.text, &date.span()))
    }

    fn trap(&self, span: Span, kind: TrapKind, problem: String, rewrite: impl Into<String>) -> Trap {
        Trap {
            kind,
            line: self.line,
            span: self.start + span.start..self.start + span.end,
            problem,
            rewrite: rewrite.into(),
            replacement: None,
        }
    }

    fn second_date(&self, other: &Found, gold: &str) -> Trap {
        let text = &self.text[other.span()];
        let is_promise = Cue::Promise.phrases().occur_in(place::lead_in(self.text, other.span().start));
        let what = if is_promise { t!("the date of a promise") } else { t!("a date of another meaning") };
        let problem = t!("\"{text}\", {what}, stands right beside \"{gold}\".", text, what, gold);
        self.trap(other.span(), TrapKind::SecondDate, problem, t!("Give each date its own line and label."))
    }

    fn done_beside_open(&self) -> Option<Trap> {
        let open: Vec<Span> = Cue::Open.phrases().find_in(self.text).collect();
        Cue::Done.phrases().find_in(self.text).find_map(|done| {
            let is_part_of_open = open.iter().any(|open| overlap(open, &done));
            let open = open.iter().find(|open| !is_part_of_open && gap(open, &done) <= BESIDE)?;
            let (done_text, open_text) = (&self.text[done.clone()], &self.text[open.clone()]);
            let problem =
                t!("\"{done_text}\" touches something that is still open (\"{open_text}\").", done_text, open_text);
            Some(self.trap(
                done,
                TrapKind::DoneBesideOpen,
                problem,
                t!("Put what is done and what is open on separate lines, each with its subject."),
            ))
        })
    }

    fn late_without_date(&self) -> Option<Trap> {
        let late = Cue::Late.phrases().first_in(self.text).filter(|_| self.dates().next().is_none())?;
        let problem = t!("\"{words}\" has no date to anchor it.", words = &self.text[late.clone()]);
        Some(self.trap(late, TrapKind::Unanchored, problem, t!("Say when it was due, and as of when it is late.")))
    }

    /// `evidence` is the place in the block from which the gold's date, `meant`, follows.
    fn to_be_worked_out(&self, evidence: &Span, meant: &str) -> Option<Trap> {
        let mut relatives = self.all_dates().filter(|date| date.is_unanchored()).map(Found::span);
        let relative = relatives.find(|span| self.start + span.start == evidence.start)?;
        let problem = t!("\"{words}\" leaves the date to be worked out.", words = &self.text[relative.clone()]);
        let trap = self.trap(relative, TrapKind::ToBeWorkedOut, problem, t!("Write \"{meant}\" in its place.", meant));
        Some(Trap { replacement: Some(meant.to_owned()), ..trap })
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixture::explained;

    /// The misleading words of each trap.
    fn traps<'a>(question: &str, gold: &str, block: &'a str) -> Vec<&'a str> {
        explained(question, gold, block, "-").traps.into_iter().map(|trap| &block[trap.span]).collect()
    }

    #[test]
    fn a_second_date_beside_the_golds_is_a_trap_and_a_stamp_is_not() {
        let due = |block| traps("Quando vence o preparo?", "13/10", block);
        assert_eq!(due("Preparo: vence 13/10; pago 05/10"), ["05/10"]);
        assert_eq!(due("Lia ficou de ligar em 09/10\nPreparo: vence 13/10"), ["09/10"]);
        assert!(due("[2026-10-05] Preparo: vence terça, 13/10\nAudiência em 04/11").is_empty());
    }

    #[test]
    fn done_may_not_touch_what_is_open() {
        let pending = |block| traps("What does Ada still owe us?", "The signed lease", block);
        assert_eq!(pending("Ada: deposit paid, signed lease pending"), ["paid"]);
        assert!(pending("Ada: signed lease not yet delivered\nDeposit paid").is_empty());
        assert_eq!(
            traps("¿Qué falta en la obra?", "El tejado", "Obra: muro terminado, tejado pendiente"),
            ["terminado"]
        );
    }

    #[test]
    fn late_needs_a_date_where_the_gold_is_one() {
        let due = |block| traps("When was the roofing invoice due?", "3 May 2026", block);
        assert_eq!(due("[2026-05-03] The roofing invoice is overdue"), ["overdue"]);
        assert!(due("The roofing invoice is overdue since May 3, 2026").is_empty());
        let which = |block| traps("Which invoice is unpaid?", "The roofing invoice", block);
        assert!(which("The roofing invoice is overdue, and goes out again next month").is_empty());
    }

    #[test]
    fn a_relative_date_in_place_of_the_golds_is_a_trap_unless_a_heading_dates_it() {
        let opening = |block| traps("When does the shop open?", "August 2026", block);
        assert_eq!(opening("The roof leaks\nThe shop opens next month"), ["next month"]);
        assert!(opening("# 11 May 2026\nThe shop opens next month").is_empty());
    }

    #[test]
    fn a_relative_date_that_gives_the_gold_is_to_be_written_out() {
        let found = explained("When does the shop open?", "June 2026", "[2026-05-11] The shop opens next month", "-");
        assert_eq!(found.traps[0].rewrite, "Write \"June 2026\" in its place.");
    }
}
