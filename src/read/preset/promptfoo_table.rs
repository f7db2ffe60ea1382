//! promptfoo's CSV: the variables, then an answer and its result for each provider.

use super::kit::{self, OVERALL, Repeats, overlay, passed, users_plan};
use super::promptfoo::{IN_VARS, is_a_file, is_an_outage, with_prompt};
use crate::read::apply::{BadRecord, Batch, Layout, Origin, extra};
use crate::read::error::Fault;
use crate::read::infer::{Impasse, Profile};
use crate::read::json::Object;
use crate::read::path::FieldPath;
use crate::read::recipe::{Plan, Role};
use crate::read::spell::scalar;
use crate::run::{Judgement, Name, Reply, Row};

const RESULTS: &[&str] = &["status", "score", "named scores", "grader reason", "comment"];

pub struct PromptfooTable {
    plan: Plan,
    vars: Vec<String>,
    /// The column that names the cases, where it tells the tests apart.
    description: Option<String>,
    providers: Vec<Provider>,
    repeats: Repeats,
}

/// One provider's name, and the keys of its columns. The first holds the answer.
struct Provider {
    model: Name,
    keys: Vec<String>,
}

/// The provider and the prompt in a header such as `[gpt-4o] Answer {{question}}`.
fn heading(key: &str) -> Option<(&str, &str)> {
    key.strip_prefix('[')?.split_once("] ")
}

pub fn claims(record: &Object) -> bool {
    record.0.iter().any(|(key, _)| heading(key).is_some())
        && record.0.iter().any(|(key, value)| {
            key.eq_ignore_ascii_case("status") || inline_status(value.get().trim_start_matches('"')).is_some()
        })
}

/// Older versions put the status before the answer: `[PASS] (1.00) Paris`.
fn inline_status(cell: &str) -> Option<(&str, &str)> {
    let (status, answer) = cell.strip_prefix('[')?.split_once(']')?;
    let is_a_score =
        |(score, _): &(&str, &str)| score.split(',').next().is_some_and(|score| score.parse::<f64>().is_ok());
    let scored = answer.strip_prefix(" (").and_then(|rest| rest.split_once(')')).filter(is_a_score);
    ["PASS", "FAIL", "ERROR"]
        .contains(&status)
        .then(|| (status, scored.map_or(answer, |(_, answer)| answer).trim_start()))
}

pub fn open(profile: &Profile, origin: &mut Origin) -> Result<Box<dyn Layout>, Fault> {
    let keys = profile.fields.iter().filter(|field| field.path.keys().len() == 1).map(|field| field.path.to_string());
    let keys: Vec<_> = keys.collect();
    let headings = Vec::from_iter(keys.iter().filter(|key| heading(key).is_some()));
    // Each provider's columns have the same names, numbered in the order in which they stand.
    let result = |key: &String| {
        let (name, number) = key.strip_suffix(')').and_then(|key| key.rsplit_once(" (")).unwrap_or((key, "1"));
        number.parse::<usize>().ok().filter(|_| RESULTS.contains(&name.to_lowercase().as_str()))
    };
    let vars = Vec::from_iter(
        keys.iter()
            .filter(|key| heading(key).is_none() && result(key).is_none() && !key.starts_with("Metric: "))
            .cloned(),
    );
    let provider = |(at, &key): (usize, &&String)| {
        let (name, prompt) = heading(key)?;
        let columns = headings.iter().filter_map(|key| heading(key)).filter(|other| other.0 == name).count();
        let own = keys.iter().filter(|other| result(other) == Some(at + 1));
        Some(Provider {
            model: if columns > 1 { with_prompt(name, prompt) } else { name.into() },
            keys: [key].into_iter().chain(own).cloned().collect(),
        })
    };
    let providers = headings.iter().enumerate().filter_map(provider).collect();
    let description = vars
        .iter()
        .find(|key| *key == "Description")
        .or(vars.first().filter(|key| key.eq_ignore_ascii_case("description")));
    let is_var = |path: &FieldPath| vars.contains(&path.keys()[0]) && description != Some(&path.keys()[0]);
    let mut plan = users_plan(profile, origin, &is_var, IN_VARS)?;
    kit::ask_the_only_one_left(&mut plan, profile, &is_var);
    let question = plan.path(Role::Question).ok_or_else(|| Impasse::Missing(Role::Question).fault(profile))?;
    let names_the_tests = |key: &&String| {
        let fields = profile.get(key).zip(profile.get(&question.to_string()));
        fields.is_some_and(|(name, question)| name.determines(question))
    };
    let description = description.filter(names_the_tests).cloned();
    Ok(Box::new(PromptfooTable { plan, vars: vars.to_vec(), description, providers, repeats: Repeats::default() }))
}

impl Layout for PromptfooTable {
    fn name(&self) -> &str {
        "promptfoo"
    }

    fn plans(&self) -> &[Plan] {
        std::slice::from_ref(&self.plan)
    }

    fn own_fields(&self) -> Vec<(&str, String)> {
        kit::own(&[("answer", "[provider] prompt"), ("verdict", "Status"), ("reason", "Grader Reason")])
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let record = Object::parse(record)?;
        let cell = |key: &String| scalar::text(record.get(key)?).ok().flatten();
        if self.plan.path(Role::Question).and_then(|path| path.find(&record)).is_none_or(|raw| raw.get() == "null") {
            return Err(BadRecord("the row has no question; add it or remove the row".to_owned()));
        }
        let is_kept = |key: &str| self.vars.iter().any(|var| var == key && self.description.as_ref() != Some(var));
        let extra = extra::of(&record, &is_kept, self.plans())?;
        for Provider { model, keys } in &self.providers {
            let column = |name: &str| keys.iter().find(|key| key.to_lowercase().starts_with(name)).and_then(cell);
            let (output, status) = (cell(&keys[0]).unwrap_or_default(), column("status"));
            let (status, answer) = match &status {
                Some(status) => (status.as_str(), output.as_str()),
                None => inline_status(&output).unwrap_or(("", &output)),
            };
            // The provider was not run on this test.
            if status.is_empty() && answer.is_empty() {
                continue;
            }
            let mut row = Row::new(String::new(), Reply::Text(answer.to_owned()));
            let reason = column("grader reason");
            let is_undecided =
                reason.as_deref().is_some_and(|why| status.eq_ignore_ascii_case("FAIL") && is_an_outage(why));
            // promptfoo guards a cell that a spreadsheet would run.
            if let Some(plain) =
                answer.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@']))
            {
                row.correct_reply(Reply::Text(plain.to_owned()));
            }
            match status.to_uppercase().as_str() {
                "ERROR" => row.reply = Reply::Error(if answer.is_empty() { "the call failed" } else { answer }.into()),
                "PASS" if reason.as_deref() == Some("No assertions") => {}
                status @ ("PASS" | "FAIL") => row.verdicts.push(Judgement {
                    judge: OVERALL.into(),
                    verdict: Some(passed(status == "PASS")).filter(|_| !is_undecided),
                    reason,
                    score: column("score").and_then(|score| scalar::number(&score.into())),
                    against: None,
                }),
                "" => {}
                other => batch.complain(format!("\"{other}\" is not PASS, FAIL or ERROR. It is left unjudged")),
            }
            (row.case, row.model, row.extra) =
                (self.description.as_ref().and_then(cell), Some(model.clone()), extra.clone());
            let mut row = overlay(row, &record, &self.plan, batch)?;
            if is_a_file(&row) {
                row.correct_block(None);
            }
            batch.add(row);
        }
        Ok(())
    }

    fn finish(&self, rows: &mut [Row]) {
        self.repeats.number(rows);
    }
}
