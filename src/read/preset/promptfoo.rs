//! promptfoo's results, from its JSON and JSON Lines output.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::kit::{self, OVERALL, Repeats, overlay, passed, users_plan};
use crate::read::apply::{BadRecord, Batch, Layout, Origin, extra};
use crate::read::error::Fault;
use crate::read::infer::Profile;
use crate::read::json::Object;
use crate::read::path::FieldPath;
use crate::read::recipe::{Plan, Role};
use crate::read::spell::scalar;
use crate::run::chunks;
use crate::run::{Context, Gold, Judgement, Name, Reply, Review, Row, Verdict};

pub const IN_VARS: &[Role] = &[Role::Question, Role::Gold, Role::Context, Role::Tags, Role::AskedAt, Role::History];
/// The assertions whose value is a gold, from the surest.
const STATE_THE_GOLD: &[&str] = &[
    "factuality",
    "model-graded-factuality",
    "equals",
    "similar",
    "icontains",
    "contains",
    "icontains-any",
    "contains-any",
    "icontains-all",
    "contains-all",
    "context-recall",
    "levenshtein",
    "rouge-n",
    "bleu",
];
const KEPT: &[&str] = &["vars", "score", "namedScores", "latencyMs", "cost"];

pub struct Promptfoo {
    plan: Plan,
    /// Whether descriptions tell the tests apart, so that they can name the cases.
    has_named_tests: bool,
    /// Whether one provider answers several prompts, so that its name is not enough.
    compares_prompts: bool,
    /// By `promptIdx`, the numbers of providers that differ in nothing that the results show.
    twins: HashMap<String, usize>,
    repeats: Repeats,
}

pub fn claims(record: &Object) -> bool {
    record.has_all(&["vars", "success", "provider"])
}

pub fn open(profile: &Profile, origin: &mut Origin) -> Result<Box<dyn Layout>, Fault> {
    let is_users = |path: &FieldPath| match path.keys() {
        [first, second, _, ..] if first == "response" => second == "metadata",
        [first, _, ..] => first == "vars" || first == "metadata",
        _ => false,
    };
    let mut plan = users_plan(profile, origin, &is_users, IN_VARS)?;
    kit::ask_the_only_one_left(&mut plan, profile, &|path| matches!(path.keys(), [first, _] if first == "vars"));
    origin.header.keep_mapped(origin.choices);
    let pairs = |first: &str, second: &str| {
        let text = |record: &Object, path| FieldPath::parse(path).find(record).map(|raw| raw.get().to_owned());
        let pairs: HashSet<_> = profile.records().map(|record| (text(&record, first), text(&record, second))).collect();
        pairs.len() > pairs.iter().map(|pair| &pair.0).collect::<HashSet<_>>().len()
    };
    let has_named_tests = !pairs("testCase.description", "vars");
    let column = |record: Object| {
        let [index, provider, prompt] =
            ["promptIdx", "provider", "prompt"].map(|key| record.value(key).unwrap_or_default());
        (index.as_u64(), provider.to_string(), prompt["label"].to_string())
    };
    let columns: BTreeSet<_> = profile.records().map(column).collect();
    let twin = |(index, provider, prompt): &(Option<u64>, String, String)| {
        let alike = Vec::from_iter(columns.iter().filter(|other| (&other.1, &other.2) == (provider, prompt)));
        Some(((*index)?.to_string(), alike.iter().position(|other| other.0 == *index).filter(|_| alike.len() > 1)? + 1))
    };
    let (twins, compares_prompts) = (columns.iter().filter_map(twin).collect(), pairs("provider", "promptIdx"));
    Ok(Box::new(Promptfoo { plan, has_named_tests, compares_prompts, twins, repeats: Repeats::default() }))
}

impl Promptfoo {
    fn model(&self, record: &Object) -> serde_json::Result<Option<Name>> {
        let provider = record.value("provider")?;
        let name = scalar::said(&provider["label"]).or_else(|| scalar::said(provider.get("id").unwrap_or(&provider)));
        if !self.compares_prompts {
            return Ok(name.map(Name::from));
        }
        let label = scalar::said(&record.value("prompt")?["label"]).unwrap_or_default();
        Ok(Some(with_prompt(&name.unwrap_or_default(), &label)))
    }
}

/// A provider's name, with as much of a prompt's label as tells it from the others.
pub fn with_prompt(provider: &str, label: &str) -> Name {
    if label.len() <= 30 && !label.contains('\n') {
        return format!("{provider} ({label})").into();
    }
    format!("{provider} (prompt {:04x})", xxhash_rust::xxh3::xxh3_64(label.as_bytes()) as u16).into()
}

/// Whether a failure's reason tells of the grader, and not of the answer.
pub fn is_an_outage(reason: &str) -> bool {
    const STARTS: &[&str] = &[
        "api error",
        "api call error",
        "error",
        "grader",
        "grading provider",
        "could not extract json",
        "could not perform remote grading",
        "no output",
        "rate limit",
        "request timed out",
        "timeout",
        "request failed",
        "invalid llm response",
    ];
    let reason = reason.trim_start().to_lowercase();
    STARTS.iter().any(|start| {
        reason
            .strip_prefix(start)
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric) && !rest.starts_with(" in the "))
    })
}

/// A variable that names a file stands for what the file gave, which only the prompt has.
pub fn is_a_file(row: &Row) -> bool {
    row.context.as_ref().is_some_and(|block| block.text().starts_with("file://"))
}

/// The text that a prompt has in the place of one variable.
fn filled_in(prompt: &Value, vars: &Value, name: &str) -> Option<Context> {
    let mut vars = vars.clone();
    *vars.get_mut(name)? = "\0".into();
    let template = render(prompt["label"].as_str()?.to_owned(), &vars);
    let (before, after) = template.split_once('\0')?;
    Some(Context::from_text(prompt["raw"].as_str()?.strip_prefix(before)?.strip_suffix(after)?))
}

/// A provider may return its answer in an object, with its block beside it.
fn open_up(output: &Value, row: &mut Row) {
    let first = |keys: &[&str]| scalar::first(output, keys);
    if let Some(answer) = first(&["answer", "response", "output", "result"])
        .and_then(Value::as_str)
        .filter(|_| row.reply.text().is_some())
    {
        row.correct_reply(Reply::Text(answer.to_owned()));
        let block = first(&["context", "contexts", "retrieved_contexts", "documents"])
            .and_then(|block| chunks::block(block, chunks::Release::Current));
        row.context = row.context.take().or(block);
    }
}

fn judge(success: &Value, grading: &Value, row: &mut Row) {
    let components = scalar::list(&grading["componentResults"]).iter().filter(|part| part["assertion"].is_object());
    let (human, machine): (Vec<_>, Vec<_>) = components.partition(|part| part["assertion"]["type"] == "human");
    for part in machine {
        let kind = scalar::said(&part["assertion"]["metric"]).or_else(|| scalar::said(&part["assertion"]["type"]));
        let kind = kind.unwrap_or_else(|| "assertion".to_owned());
        // Two assertions of one type are two judges, and not two votes.
        let earlier = row.verdicts.iter().filter(|vote| vote.judge.split('#').next() == Some(&kind)).count();
        row.verdicts.push(Judgement {
            judge: if earlier > 0 { format!("{kind}#{}", earlier + 1) } else { kind }.into(),
            verdict: part["pass"]
                .as_bool()
                .filter(|&pass| {
                    part["metadata"]["graderError"] != true
                        && (pass || !part["reason"].as_str().is_some_and(is_an_outage))
                })
                .map(passed),
            reason: scalar::said(&part["reason"]),
            score: part["score"].as_f64(),
            against: None,
        });
    }
    let failure = row.verdicts.iter().find(|vote| vote.verdict == Some(Verdict::Wrong));
    let is_undecided = failure.is_none() && row.verdicts.iter().any(|vote| vote.verdict.is_none());
    let (verdict, reason, score) = match success.as_bool() {
        // A rating overwrites the result, so the assertions say what it was.
        _ if !human.is_empty() => {
            let verdict = (!row.verdicts.is_empty()).then(|| passed(failure.is_none()));
            (verdict, failure.and_then(|vote| vote.reason.clone()), None)
        }
        _ if grading["reason"] == "No assertions" => return,
        success => (success.map(passed), scalar::said(&grading["reason"]), grading["score"].as_f64()),
    };
    row.verdicts.insert(
        0,
        Judgement { judge: OVERALL.into(), verdict: verdict.filter(|_| !is_undecided), reason, score, against: None },
    );
    let rating = |part: &Value| {
        let comment = scalar::said(&part["comment"]).or_else(|| scalar::said(&grading["comment"]));
        Review::rating("human".into(), part["pass"].as_bool().map(passed), None, comment)
    };
    row.reviews = human.into_iter().map(rating).collect();
}

/// With the kind of the assertion that states it.
fn gold(test: &Value, grading: &Value, vars: &Value) -> Option<(&'static str, Gold)> {
    let graded = scalar::list(&grading["componentResults"]).iter();
    let graded = graded.map(|part| (&part["assertion"], &part["metadata"]["renderedAssertionValue"]));
    let assertions: Vec<_> =
        graded.chain(scalar::list(&test["assert"]).iter().map(|one| (one, &Value::Null))).collect();
    let of_kind = |kind: &&'static str| {
        let (assertion, rendered) = assertions.iter().find(|(assertion, _)| assertion["type"] == *kind)?;
        let value = if rendered.is_null() { &assertion["value"] } else { rendered };
        let texts = scalar::list(value).iter().filter_map(scalar::text_of).map(|text| render(text, vars));
        let texts: Vec<_> = texts.filter(|text| !text.contains("{{") && !text.starts_with("file://")).collect();
        let gold = if kind.ends_with("-all") { Gold::new([texts.join(", ")]) } else { Gold::new(texts) };
        (!gold.is_missing()).then_some((*kind, gold))
    };
    STATE_THE_GOLD.iter().find_map(of_kind)
}

/// Fills in plain `{{name}}` references.
fn render(mut text: String, vars: &Value) -> String {
    for (name, value) in vars.as_object().into_iter().flatten() {
        for reference in [format!("{{{{{name}}}}}"), format!("{{{{ {name} }}}}")] {
            if text.contains(&reference) {
                text = text.replace(&reference, &scalar::text_of(value).unwrap_or_default());
            }
        }
    }
    text
}

/// The block that a context assertion was given, where a transform took it from the response.
fn graded_context(grading: &Value) -> Option<Context> {
    match scalar::list(&grading["componentResults"]).iter().find_map(|part| part["metadata"].get("context"))? {
        Value::Array(chunks) => Some(Context::from_chunks(chunks.iter().filter_map(scalar::text_of))),
        text => text.as_str().map(Context::from_text),
    }
}

impl Layout for Promptfoo {
    fn name(&self) -> &str {
        "promptfoo"
    }

    fn plans(&self) -> &[Plan] {
        std::slice::from_ref(&self.plan)
    }

    fn own_fields(&self) -> Vec<(&str, String)> {
        let own = [
            ("question", "prompt.raw"),
            ("answer", "response.output"),
            ("gold", "an assertion's value"),
            ("verdict", "success"),
            ("model", "provider"),
        ];
        kit::own(&own)
    }

    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord> {
        let record = Object::parse(record)?;
        if !claims(&record) {
            return Err(BadRecord("this is not a promptfoo result; remove it".to_owned()));
        }
        let (test, grading, response) =
            (record.value("testCase")?, record.value("gradingResult")?, record.value("response")?);
        // "error" also holds the reason for a plain failure.
        let error = scalar::said(&record.value("error")?).or_else(|| scalar::said(&response["error"]));
        let answer = scalar::text_of(&response["output"]);
        let is_error =
            record.value("failureReason")? == 2 || (answer.is_none() && grading.is_null() && error.is_some());
        let reply = match is_error {
            true => Reply::Error(error.unwrap_or_else(|| "the call failed".to_owned())),
            false => Reply::Text(answer.unwrap_or_default()),
        };
        let prompt = if self.plan.path(Role::Question).is_some() { Value::Null } else { record.value("prompt")? };
        let mut row = Row {
            case: scalar::said(&test["description"]).filter(|_| self.has_named_tests),
            context: graded_context(&grading),
            model: self.model(&record)?,
            repetition: scalar::count(&record.value("repeatIndex")?)
                .map_err(BadRecord)?
                .map(|index| index.saturating_add(1)),
            extra: extra::of(&record, &|key| KEPT.contains(&key), self.plans())?,
            ..Row::new(scalar::said(&prompt["raw"]).unwrap_or_default(), reply)
        };
        let vars = record.value("vars")?;
        if let Some((kind, gold)) = gold(&test, &grading, &vars) {
            row.gold = gold;
            // promptfoo splits one text at its commas.
            if kind.ends_with("-any") && row.gold.alternatives().len() == 1 {
                row.correct_gold(Gold::new(row.gold.text().split(',').map(|one| one.trim().to_owned())));
            }
        }
        if let Some(number) = self.twins.get(&record.value("promptIdx")?.to_string()) {
            let name = row.model.take();
            row.model = Some(format!("{} #{number}", name.as_deref().unwrap_or_default()).into());
            row.former().model = name;
        }
        if !is_error {
            judge(&record.value("success")?, &grading, &mut row);
        }
        let mut row = overlay(row, &record, &self.plan, batch)?;
        if self.plan.path(Role::Answer).is_none() {
            open_up(&response["output"], &mut row);
        }
        if is_a_file(&row) {
            let name = self.plan.path(Role::Context).and_then(|path| path.keys().last());
            let prompt = record.value("prompt")?;
            row.correct_block(graded_context(&grading).or_else(|| filled_in(&prompt, &vars, name?)));
        }
        batch.add(row);
        Ok(())
    }

    fn finish(&self, rows: &mut [Row]) {
        self.repeats.number(rows);
    }
}
