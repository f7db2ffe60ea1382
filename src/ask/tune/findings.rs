//! What tuning found, in words and tables. Every figure is from the held-out part.

use foldhash::HashSet;

use super::Candidate;
use super::labels::{Labelled, clipped};
use super::score::{self, Changes, Said};
use crate::analysis::agreement::Confusion;
use crate::analysis::compare::SIGNIFICANT;
use crate::analysis::{Rate, counted, mcnemar};
use crate::report::sheet::{Cell, Figure, Part, Section};

/// With fewer in a part, one answer moves its agreement by over three points.
const ENOUGH_LABELS: usize = 30;
const ENOUGH_OF_A_KIND: usize = 5;
const MISSES_LISTED: usize = 20;
/// In characters.
const QUOTED: usize = 150;

/// How a candidate did on the tuning part.
#[derive(Clone, Copy)]
pub enum Fate {
    Start,
    NoBetter,
    Better,
    Best,
}

pub struct Findings<'a> {
    pub winner: Candidate,
    pub(super) fates: Vec<(String, Fate)>,
    pub(super) cautions: Vec<String>,
    pub(super) lessons: usize,
    pub(super) tuned: Vec<&'a Labelled<'a>>,
    pub(super) held: Vec<&'a Labelled<'a>>,
    pub(super) before: Vec<Said>,
    /// `None` when nothing beat the starting prompt.
    pub(super) after: Option<Vec<Said>>,
}

impl Findings<'_> {
    pub fn sections(&self, file: &str) -> Vec<Section> {
        let cautions = self.cautions.iter().cloned().map(Part::Warning);
        let sections = [
            Section::new("Result", self.result(file).into_iter().chain(cautions)),
            Section::new("Against the reviewers, on held-out questions", self.figures()),
            Section::new("Candidates", self.candidates()),
            Section::new("Held-out answers that it still gets wrong", self.misses()),
        ];
        sections.into_iter().filter(|section| !section.parts.is_empty()).collect()
    }

    fn result(&self, file: &str) -> Vec<Part> {
        let name = &self.winner.name;
        let Some(after) = &self.after else {
            return vec![Part::Text(format!("Nothing beat the starting prompt, so {file} holds that one: {name}."))];
        };
        let Changes { fixed, broken, p_value } = Changes::of(&self.held, &self.before, after);
        let moved = format!("On held-out questions it fixed {} and broke {broken}", counted(fixed, "verdict"));
        let p = mcnemar::shown(p_value);
        let conclusion = if score::gain(&self.held, &self.before, after) <= 0 {
            Part::Warning(format!(
                "{moved}, and its two error rates add up to no less than before. That is no gain, so keep the starting prompt."
            ))
        } else if fixed > broken && p_value < SIGNIFICANT {
            Part::Text(format!("{moved}. That gain is unlikely to be noise ({p}, by question)."))
        } else {
            Part::Warning(format!("{moved}. That gain could be noise ({p}, by question)."))
        };
        vec![Part::Text(format!("{file} holds the best prompt on the tuning part: {name}.")), conclusion]
    }

    fn figures(&self) -> Vec<Part> {
        let sides = [&self.before].into_iter().chain(&self.after);
        let sides = Vec::from_iter(sides.map(|said| score::confusion(&self.held, said)));
        let erred = |side: Confusion, passed: bool| Rate { k: side.count(!passed, passed), n: side.matched(passed).n };
        let row = |name: &str, figure: &dyn Fn(Confusion) -> Figure| {
            [Cell::label(name)]
                .into_iter()
                .chain(sides.iter().map(|&side| Cell::number(figure(side))))
                .collect::<Vec<_>>()
        };
        let unjudged = |side: Confusion| Rate { k: self.held.len() - side.agreed().n, n: self.held.len() };
        let mut rows = vec![
            row("agreement", &|side| side.agreed().into()),
            row("passed what reviewers failed", &|side| erred(side, false).into()),
            row("failed what reviewers passed", &|side| erred(side, true).into()),
            row("kappa", &|side| side.kappa().map_or_else(|| "–".to_owned(), |kappa| format!("{kappa:.2}")).into()),
        ];
        if sides.iter().any(|&side| unjudged(side).k > 0) {
            rows.push(row("gave no verdict", &|side| unjudged(side).into()));
        }
        let headers: &[&str] = if self.after.is_some() { &["", "before", "after"] } else { &["", "before and after"] };
        let size = format!("{}, which had no part in the examples, the rules or the choice.", size(&self.held));
        [Part::Text(size)].into_iter().chain(Part::table(headers, rows)).collect()
    }

    fn candidates(&self) -> Vec<Part> {
        let row = |(name, fate): &(String, Fate)| {
            let fate = match fate {
                Fate::Start => "the starting prompt",
                Fate::NoBetter => "no better",
                Fate::Better => "better",
                Fate::Best => "best",
            };
            vec![Cell::label(name), Cell::label(fate)]
        };
        let taught = match self.lessons {
            0 => String::new(),
            n => format!(", less the {} that examples and rules were drawn from", counted(n, "question")),
        };
        let basis = Part::Text(format!("Compared on {}{taught}.", size(&self.tuned)));
        [basis].into_iter().chain(Part::table(&["prompt", "on the tuning part"], self.fates.iter().map(row))).collect()
    }

    fn misses(&self) -> Vec<Part> {
        let said = self.after.as_ref().unwrap_or(&self.before);
        let entry = |(label, said): (&&Labelled, &Said)| {
            let Said::Verdict(verdict, reason) = said else { return None };
            let reason = reason.as_ref().map(|why| format!(": {}", clipped(why, QUOTED))).unwrap_or_default();
            let note = label.note.map(|note| format!(": {}", clipped(note, QUOTED))).unwrap_or_default();
            let lines = [
                ("question", clipped(&label.block.question, QUOTED)),
                ("gold", clipped(&label.block.gold.alternatives().collect::<Vec<_>>().join(" OR "), QUOTED)),
                ("answer", clipped(label.answer, QUOTED)),
                ("judge", format!("{verdict}{reason}")),
                ("reviewers", format!("{}{note}", label.verdict)),
            ];
            let rows = lines.map(|(name, text)| vec![Cell::label(name), Cell::label(text)]);
            Part::table(&["id", &label.id.to_string()], rows).filter(|_| !said.agrees(label))
        };
        let mut parts = Vec::from_iter(self.held.iter().zip(said).filter_map(entry));
        if parts.len() > MISSES_LISTED {
            let more = parts.split_off(MISSES_LISTED).len();
            parts.push(Part::Text(format!(
                "And {more} more. After `lastro judge` with this prompt, the inspector lists them all."
            )));
        }
        parts
    }
}

/// "12 answers to 5 questions".
pub fn size(labels: &[&Labelled]) -> String {
    let topics = HashSet::from_iter(labels.iter().map(|label| label.topic));
    format!("{} to {}", counted(labels.len(), "answer"), counted(topics.len(), "question"))
}

/// What these labels, to tune on and held out, cannot show.
pub fn cautions(parts: &[Vec<&Labelled>; 2]) -> Vec<String> {
    let (all, mut cautions) = (parts.concat(), Vec::new());
    let of_kind = |labels: &[&Labelled], passed| labels.iter().filter(|label| label.passed() == passed).count();
    if parts.iter().any(|part| part.len() < ENOUGH_LABELS) {
        cautions.push(format!(
            "Too few labels to trust the result: {} to tune on and {} held out, where each part should have {ENOUGH_LABELS} or more.",
            parts[0].len(),
            parts[1].len()
        ));
    }
    for (passed, these, others) in [(true, "passed", "failed"), (false, "failed", "passed")] {
        let [tuned, held] = parts.each_ref().map(|part| of_kind(part, passed));
        if tuned + held == 0 {
            cautions.push(format!(
                "The labels are of one kind only: reviewers {others} every answer, so a judge that did the same blindly \
                 would look perfect. Review some that should be {these}."
            ));
        } else if tuned.min(held) < ENOUGH_OF_A_KIND {
            cautions.push(format!(
                "Reviewers {these} only {tuned} of the answers to tune on and {held} of those held out, too few to tell \
                 how often the judge errs on such answers."
            ));
        }
    }
    let picked = Rate { k: all.iter().filter(|label| !label.is_audited).count(), n: all.len() };
    if picked.k > 0 {
        cautions.push(format!(
            "{picked} labels were not given in an audit. Labels from triage are not a random sample, so these figures \
             describe the reviewed answers and not the whole run."
        ));
    }
    cautions
}
