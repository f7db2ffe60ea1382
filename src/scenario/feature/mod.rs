//! A feature file as scenarios that are ready to run: backgrounds joined, outlines filled in, every step known.

mod example;
mod syntax;
mod tags;

use std::path::{Path, PathBuf};

use self::example::Example;
use self::syntax::{Fault, Outline, StepLine};
pub use self::tags::Tags;
use super::action::Action;
use super::kind::{Kind, Phase};
use super::language::{Language, Opener};
use super::{fixture, phrase};
use crate::order::Order;
use crate::review::folders;

pub struct Feature {
    pub path: PathBuf,
    /// Where its paths start and its commands run, with links resolved.
    pub folder: PathBuf,
    pub name: String,
    pub language: &'static Language,
    pub scenarios: Vec<Scenario>,
}

pub struct Scenario {
    pub name: String,
    /// The name, with what tells it from the feature's other scenarios.
    pub title: String,
    pub line: usize,
    /// Its own, and those of its feature, rule and examples.
    pub tags: Vec<String>,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// With its keyword.
    pub text: String,
    pub phase: Phase,
    pub action: Action,
}

impl Feature {
    /// Fails with every fault in the file, each naming its place.
    pub fn read(path: &Path) -> Result<Self, Vec<String>> {
        let unreadable = |why| vec![format!("cannot read {}: {why}", path.display())];
        let source = std::fs::read_to_string(path).map_err(unreadable)?;
        let folder = folders::parent(path).canonicalize().map_err(unreadable)?;
        Self::parse(&source, path, folder)
    }

    pub fn parse(source: &str, path: &Path, folder: PathBuf) -> Result<Self, Vec<String>> {
        let placed = |fault: Fault| format!("{}:{}: {}", path.display(), fault.line, fault.message);
        let written = syntax::parse(source).map_err(|fault| vec![placed(fault)])?;
        let mut planner = Planner { language: written.language, scenarios: Vec::new(), faults: written.slips };
        written.outlines.iter().for_each(|outline| planner.outline(outline));
        if planner.scenarios.is_empty() && planner.faults.is_empty() {
            planner.fault(written.line, "the feature has no scenario".to_owned());
        }
        let Planner { language, scenarios, mut faults } = planner;
        faults.order();
        faults.dedup();
        if !faults.is_empty() {
            return Err(faults.into_iter().map(placed).collect());
        }
        Ok(Self { path: path.to_owned(), folder, name: written.name, language, scenarios })
    }
}

/// The files that the paths stand for, each once: a folder stands for the `.feature` files under it.
pub fn feature_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut all = Vec::new();
    for path in paths {
        let is_feature = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "feature");
        let found = if path.is_dir() {
            fixture::files(path).into_iter().filter(is_feature).collect()
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            return Err(format!("{} has no .feature file", path.display()));
        }
        all.extend(found);
    }
    let mut seen = foldhash::HashSet::default();
    all.retain(|path| seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.clone())));
    Ok(all)
}

struct Planner {
    language: &'static Language,
    scenarios: Vec<Scenario>,
    faults: Vec<Fault>,
}

impl Planner {
    fn outline(&mut self, outline: &Outline) {
        if outline.examples.is_empty() {
            if outline.needs_examples {
                return self.fault(outline.line, "the outline has no examples. Give it a table of them".into());
            }
            self.scenario(outline, outline.tags.clone(), Example::default());
        }
        for examples in &outline.examples {
            match examples.rows.split_first() {
                Some((names, rows)) if !rows.is_empty() => {
                    for values in rows {
                        self.scenario(outline, [&outline.tags[..], &examples.tags].concat(), Example { names, values });
                    }
                }
                _ => self.fault(examples.line, "the examples need a row of names and a row of values".into()),
            }
        }
    }

    fn scenario(&mut self, outline: &Outline, tags: Vec<String>, row: Example) {
        let shared = outline.background.iter().map(|step| (step, Example::default()));
        let (mut steps, mut earlier, mut all_known) = (Vec::new(), Vec::new(), true);
        for (step, example) in shared.chain(outline.steps.iter().map(|step| (step, row))) {
            match self.step(step, example) {
                Ok((kind, planned)) => {
                    // A step that is not understood may be the very one that a later step needs.
                    let lacking =
                        kind.needs().iter().find(|any| all_known && !any.iter().any(|it| earlier.contains(it)));
                    if let Some(any) = lacking {
                        let phrases: Vec<_> = any.iter().map(|&kind| phrase::usual(kind, self.language)).collect();
                        self.fault(step.line, format!("this step needs an earlier one: {}", phrases.join(", or ")));
                    }
                    earlier.push(kind);
                    steps.push(planned);
                }
                Err(message) => {
                    all_known = false;
                    self.fault(step.line, message);
                }
            }
        }
        let name = row.fill(&outline.name);
        let plain = name.clone() + &row.label_beside(&outline.name);
        let numbered = (2..).map(|n| format!("{plain} #{n}"));
        let is_free = |title: &String| self.scenarios.iter().all(|other| other.title != *title);
        let title = [plain.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.scenarios.push(Scenario { name, title, line: outline.line, tags, steps });
    }

    fn step(&self, step: &StepLine, example: Example) -> Result<(Kind, Step), String> {
        let text = example.fill(&step.text);
        // Reading the phrase before filling it in keeps a value from ending its quotes.
        let before_filling = phrase::recognize(&step.text, self.language).map(|(kind, parts)| {
            let fill = |(n, part): (usize, &String)| match n {
                0 if kind.runs_a_command() => example.fill_command(part),
                _ => example.fill(part),
            };
            (kind, parts.iter().enumerate().map(fill).collect())
        });
        let Some((kind, filled)) = before_filling.or_else(|| phrase::recognize(&text, self.language)) else {
            let nearest = phrase::nearest(&text, self.language);
            return Err(format!("unknown step: {text}\n  the nearest is: {nearest}"));
        };
        if step.has_argument {
            return Err("no step takes a table or a doc string. Write one step for each value".to_owned());
        }
        let prepares = kind == Kind::CommandPasses && matches!(step.opener, Opener::Given | Opener::When);
        let phase = if prepares { Phase::SetUp } else { kind.phase() };
        let action = Action::new(kind, &filled, self.language)?;
        Ok((kind, Step { text: format!("{} {text}", step.keyword), phase, action }))
    }

    fn fault(&mut self, line: usize, message: String) {
        self.faults.push(Fault { line, message });
    }
}
