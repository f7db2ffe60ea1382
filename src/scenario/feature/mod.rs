//! A feature file as scenarios that are ready to run: backgrounds joined, outlines filled in, every step known.

mod example;
mod syntax;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use gherkin::StepType;
use gherkin::tagexpr::TagOperation;

use self::example::Example;
use super::action::{Action, Kind, Role};
use super::language::Language;
use super::{document, fixture, phrase};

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
    pub role: Role,
    pub action: Action,
}

/// A tag expression, such as `@smoke and not @slow`.
#[derive(Clone)]
pub struct Tags(TagOperation);

/// What is wrong with a line of a feature.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fault {
    line: usize,
    message: String,
}

impl Feature {
    /// Fails with every fault in the file, each naming its place.
    pub fn read(path: &Path) -> Result<Self, Vec<String>> {
        let unreadable = |why| vec![format!("cannot read {}: {why}", path.display())];
        let source = std::fs::read_to_string(path).map_err(unreadable)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(unreadable)?;
        let placed = |fault: Fault| format!("{}:{}: {}", path.display(), fault.line, fault.message);
        let (parsed, source, language) = syntax::parse(&source).map_err(|fault| vec![placed(fault)])?;
        let mut planner = Planner { source: &source, language, scenarios: Vec::new(), faults: Vec::new() };
        planner.feature(&parsed);
        let Planner { scenarios, mut faults, .. } = planner;
        faults.sort();
        faults.dedup();
        if !faults.is_empty() {
            return Err(faults.into_iter().map(placed).collect());
        }
        Ok(Self { path: path.to_owned(), folder, name: parsed.name, language, scenarios })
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

struct Planner<'a> {
    source: &'a str,
    language: &'static Language,
    scenarios: Vec<Scenario>,
    faults: Vec<Fault>,
}

impl Planner<'_> {
    fn feature(&mut self, feature: &gherkin::Feature) {
        self.faults = syntax::overlooked(feature, self.source, self.language);
        fn steps(background: &Option<gherkin::Background>) -> impl Iterator<Item = &gherkin::Step> {
            background.iter().flat_map(|background| &background.steps)
        }
        let shared: Vec<_> = steps(&feature.background).collect();
        for scenario in &feature.scenarios {
            self.outline(scenario, &shared, &feature.tags);
        }
        for rule in &feature.rules {
            let shared: Vec<_> = shared.iter().copied().chain(steps(&rule.background)).collect();
            for scenario in &rule.scenarios {
                self.outline(scenario, &shared, &[&feature.tags[..], &rule.tags].concat());
            }
        }
        if self.scenarios.is_empty() && self.faults.is_empty() {
            self.fault(feature.span.start, "the feature has no scenario".to_owned());
        }
    }

    fn outline(&mut self, scenario: &gherkin::Scenario, background: &[&gherkin::Step], tags: &[String]) {
        let tags = [tags, &scenario.tags].concat();
        if scenario.examples.is_empty() {
            if syntax::is_outline(scenario) {
                return self.fault(scenario.span.start, "the outline has no examples. Give it a table of them".into());
            }
            self.scenario(scenario, background, tags.clone(), Example::default());
        }
        for examples in &scenario.examples {
            match examples.table.as_ref().and_then(|table| table.rows.split_first()) {
                Some((names, rows)) if !rows.is_empty() => {
                    for values in rows {
                        let tags = [&tags[..], &examples.tags].concat();
                        self.scenario(scenario, background, tags, Example { names, values });
                    }
                }
                _ => self.fault(examples.span.start, "the examples need a row of names and a row of values".into()),
            }
        }
    }

    fn scenario(
        &mut self,
        scenario: &gherkin::Scenario,
        background: &[&gherkin::Step],
        tags: Vec<String>,
        row: Example,
    ) {
        let shared = background.iter().map(|&step| (step, Example::default()));
        let (mut steps, mut earlier, mut all_known) = (Vec::new(), Vec::new(), true);
        for (step, example) in shared.chain(scenario.steps.iter().map(|step| (step, row))) {
            match self.step(step, example) {
                Ok((kind, planned)) => {
                    // A step that is not understood may be the very one that a later step needs.
                    let lacking =
                        kind.needs().iter().find(|any| all_known && !any.iter().any(|it| earlier.contains(it)));
                    if let Some(any) = lacking {
                        let phrases: Vec<_> = any.iter().map(|&kind| phrase::usual(kind, self.language)).collect();
                        self.fault(step.span.end, format!("this step needs an earlier one: {}", phrases.join(", or ")));
                    }
                    earlier.push(kind);
                    steps.push(planned);
                }
                Err(message) => {
                    all_known = false;
                    self.fault(step.span.end, message);
                }
            }
        }
        let name = row.fill(if scenario.name.is_empty() { &scenario.keyword } else { &scenario.name });
        let plain = name.clone() + &row.label_beside(&scenario.name);
        let numbered = (2..).map(|n| format!("{plain} #{n}"));
        let is_free = |title: &String| self.scenarios.iter().all(|other| other.title != *title);
        let title = [plain.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        let line = document::line_at(self.source, scenario.span.start);
        self.scenarios.push(Scenario { name, title, line, tags, steps });
    }

    fn step(&self, step: &gherkin::Step, example: Example) -> Result<(Kind, Step), String> {
        let text = example.fill(&step.value);
        // Reading the phrase before filling it in keeps a value from ending its quotes.
        let before_filling = phrase::recognize(&step.value, self.language).map(|(kind, parts)| {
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
        if step.docstring.is_some() || step.table.is_some() {
            return Err("no step takes a table or a doc string. Write one step for each value".to_owned());
        }
        let prepares = kind == Kind::CommandPasses && step.ty != StepType::Then && step.keyword.trim() != "*";
        let role = if prepares { Role::SetUp } else { kind.role() };
        let action = Action::new(kind, &filled, self.language)?;
        Ok((kind, Step { text: format!("{} {text}", step.keyword.trim()), role, action }))
    }

    fn fault(&mut self, offset: usize, message: String) {
        self.faults.push(Fault { line: document::line_at(self.source, offset), message });
    }
}

impl Tags {
    pub fn admit(&self, scenario: &Scenario) -> bool {
        fn holds(operation: &TagOperation, tags: &[String]) -> bool {
            match operation {
                TagOperation::And(a, b) => holds(a, tags) && holds(b, tags),
                TagOperation::Or(a, b) => holds(a, tags) || holds(b, tags),
                TagOperation::Not(a) => !holds(a, tags),
                TagOperation::Tag(tag) => tags.contains(tag),
            }
        }
        holds(&self.0, &scenario.tags)
    }
}

impl FromStr for Tags {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().map(Self).map_err(|_| "write tags with their @, as in '@smoke and not (@slow or @wip)'")
    }
}
