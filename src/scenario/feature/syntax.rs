//! Gherkin's grammar, and the slips that it would let through in silence.

use gherkin::{Feature, GherkinEnv, Scenario};

use super::Fault;
use crate::scenario::document::{self, cells};
use crate::scenario::language::{self, Language};
use crate::scenario::phrase;

/// The feature, the text that its offsets count into, and its language.
pub fn parse(source: &str) -> Result<(Feature, String, &'static Language), Fault> {
    let source = document::normalize(source);
    let (mut language, mut lines) = (language::ALL[0], Vec::from_iter(source.lines()));
    // The parser knows the directive only as the very first comment, and not with a region, as in pt-BR.
    for (n, line) in lines.iter_mut().take_while(|line| line.trim().is_empty() || is_comment(line)).enumerate() {
        let directive = line.trim().trim_start_matches('#').split_once(':');
        if let Some((_, code)) = directive.filter(|(key, _)| key.trim().eq_ignore_ascii_case("language")) {
            let known = language::ALL.map(|language| language.code).join(" or ");
            let message = format!("there are no steps in the language \"{}\". Use {known}", code.trim());
            language = Language::of(code.trim()).ok_or(Fault { line: n + 1, message })?;
        }
        *line = "";
    }
    let source =
        lines.iter().map(|line| if is_comment(line) { "" } else { line.trim_end() }).collect::<Vec<_>>().join("\n");
    let attempt = |language: &Language| {
        let env = GherkinEnv::new(language.code).map_err(|error| error.to_string())?;
        Feature::parse(&source, env).map_err(|error| error.to_string())
    };
    match attempt(language) {
        Ok(feature) => Ok((feature, source, language)),
        Err(error) => Err(match language::ALL.into_iter().find(|other| attempt(other).is_ok()) {
            Some(other) => {
                let message = format!("the feature is in {}. Start it with: # language: {}", other.name, other.code);
                Fault { line: 1, message }
            }
            None => unreadable(&source, &error, language),
        }),
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// The parser tells its place only in its message: "Error at LINE:COLUMN".
fn unreadable(source: &str, error: &str, language: &Language) -> Fault {
    let line = error.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok()).unwrap_or(1);
    let lines = source.lines().map(str::trim).zip(1..).filter(|(text, _)| !text.is_empty());
    let Some((text, line)) = lines.clone().find(|&(_, n)| n >= line).or(lines.last()) else {
        return Fault { line: 1, message: "the file has no feature".to_owned() };
    };
    let remedy = if text.starts_with('|') {
        r"A table's rows need as many cells as its first, each closed by |, and a backslash is written \\".to_owned()
    } else {
        format!(
            "A step starts with a keyword such as {}, and a scenario's keyword takes a colon",
            language.keywords.join(", ")
        )
    };
    Fault { line, message: format!("this is not Gherkin in {}: {text}\n  {remedy}", language.name) }
}

pub fn is_outline(scenario: &Scenario) -> bool {
    let plain = ["Scenario", "Example", "Cenário", "Cenario", "Exemplo"];
    !plain.contains(&scenario.keyword.as_str())
}

/// Steps that a misspelt keyword turned into description, and cells that the parser would drop.
pub fn overlooked(feature: &Feature, source: &str, language: &Language) -> Vec<Fault> {
    let scenarios = || feature.scenarios.iter().chain(feature.rules.iter().flat_map(|rule| &rule.scenarios));
    let examples = || scenarios().flat_map(|scenario| &scenario.examples);
    let backgrounds = feature.background.iter().chain(feature.rules.iter().flat_map(|rule| &rule.background));
    let descriptions = [(&feature.description, feature.span)]
        .into_iter()
        .chain(feature.rules.iter().map(|it| (&it.description, it.span)))
        .chain(backgrounds.map(|it| (&it.description, it.span)))
        .chain(scenarios().map(|it| (&it.description, it.span)))
        .chain(examples().map(|it| (&it.description, it.span)));
    let is_step = |line: &&str| {
        let texts = [*line, line.split_once(' ').map_or("", |(_, rest)| rest.trim())];
        texts.iter().any(|text| language::ALL.iter().any(|language| phrase::recognize(text, language).is_some()))
    };
    let mut faults = Vec::new();
    for (description, span) in descriptions {
        if let Some(step) = description.iter().flat_map(|text| text.lines()).map(str::trim).find(is_step) {
            let offset = span.start + source[span.start..].find(step).unwrap_or(0);
            let message = format!(
                "this step would be read as description, and not run: {step}\n  \
                 Check its keyword ({}), and that of the scenario above it",
                language.keywords.join(", ")
            );
            faults.push(Fault { line: document::line_at(source, offset), message });
        }
    }
    for table in examples().flat_map(|examples| &examples.table) {
        let rows = source[table.span.start..table.span.end.min(source.len())].lines();
        let mut rows = rows.zip(document::line_at(source, table.span.start)..);
        if let Some((_, line)) = rows.find(|(row, _)| cells(&row.replace(r"\\", "")) > table.row_width()) {
            faults.push(Fault { line, message: r"the row has more cells than the first. Write a | as \|".to_owned() });
        }
    }
    faults
}
