//! How well a field fits a role.

use serde_json::Value;

use super::lexicon::Sense::{self, *};
use super::lexicon::Senses;
use super::name::FieldName;
use super::profile::Field;
use crate::read::recipe::Role;
use crate::read::spell::words::among;
use crate::read::spell::{scalar, verdict};
use crate::run::chunks;

/// A role, the fit, the senses that the name must have, and those that it may have besides.
type Rule = (Role, i32, &'static [Sense], &'static [Sense]);

const BY_WHOM: &[Sense] = &[Answer, Response, Output, Predicted, Model, Brand, System, Final, Result];
const DELIVERY: &[Sense] = &[Memory, Retrieved, Source, Result, Final, Speaker, Input, Prompt, System, Model, Raw];
const OF_THE_BLOCK: &[Sense] = &[
    Context, Memory, Retrieved, Evidence, Answer, Gold, Present, Complete, Verdict, Label, Judge, Score, Reason,
    Reasoning,
];
const ANSWERER: &[Sense] = &[Answer, Response, Predicted, Title, Id, Case, Gold];

#[rustfmt::skip]
const RULES: &[Rule] = &[
    (Role::Question, 90, &[Question], &[Input, Case, Original, Asked, Human, Prompt, Message]),
    (Role::Question, 80, &[Query], &[Input, Case, Original]),
    (Role::Question, 70, &[Input], &[Case, Original, Message, Human]),
    (Role::Question, 50, &[Prompt], &[Input, Case, Original]),
    (Role::Question, 40, &[Message], &[Human]),
    (Role::Question, 35, &[Task], &[]),

    (Role::Answer, 90, &[Predicted], BY_WHOM),
    (Role::Answer, 90, &[Answer], BY_WHOM),
    (Role::Answer, 85, &[Response, Model], BY_WHOM),
    (Role::Answer, 85, &[Output, Model], BY_WHOM),
    (Role::Answer, 83, &[Response, Final], BY_WHOM),
    (Role::Answer, 80, &[Response], BY_WHOM),
    (Role::Answer, 75, &[Output], BY_WHOM),
    (Role::Answer, 65, &[Answer, Memory], &[]),
    (Role::Answer, 65, &[Answer, Method], &[]),
    (Role::Answer, 45, &[Message, Model], &[]),
    (Role::Answer, 40, &[Result], &[Model, Final]),
    (Role::Answer, 35, &[Raw, Answer], BY_WHOM),
    (Role::Answer, 35, &[Raw, Response], BY_WHOM),
    (Role::Answer, 35, &[Raw, Output], BY_WHOM),

    (Role::Gold, 92, &[Gold, Answer], &[Correct, Final, Output]),
    (Role::Gold, 90, &[Gold], &[Response, Output]),
    (Role::Gold, 88, &[Gold, Predicted], &[Answer]),
    (Role::Gold, 85, &[Correct, Answer], &[]),
    (Role::Gold, 85, &[Correct, Response], &[]),
    (Role::Gold, 60, &[Gold], &[Label, Result]),
    (Role::Gold, 55, &[Human, Answer], &[]),
    (Role::Gold, 50, &[Original, Answer], &[]),
    (Role::Gold, 30, &[Label], &[]),

    (Role::Context, 94, &[Context, Final], DELIVERY),
    (Role::Context, 90, &[Context, Retrieved], DELIVERY),
    (Role::Context, 82, &[Memory, Final], DELIVERY),
    (Role::Context, 80, &[Context], DELIVERY),
    (Role::Context, 78, &[Memory, Retrieved], DELIVERY),
    (Role::Context, 75, &[Context, Answer], &[]),
    (Role::Context, 70, &[Memory], DELIVERY),
    (Role::Context, 65, &[Retrieved], &[Result, Source, Evidence, Case, Message, Output, Response]),
    (Role::Context, 60, &[Recall], &[Result, Context, Memory, Output]),
    (Role::Context, 40, &[Source], &[]),

    (Role::HasAnswer, 90, &[Present, Answer], OF_THE_BLOCK),
    (Role::HasAnswer, 85, &[Complete], OF_THE_BLOCK),
    (Role::HasAnswer, 80, &[Present, Context], OF_THE_BLOCK),
    (Role::HasAnswer, 80, &[Context, Verdict], OF_THE_BLOCK),
    (Role::HasAnswer, 70, &[Present, Retrieved], OF_THE_BLOCK),
    (Role::HasAnswer, 70, &[Present, Evidence], OF_THE_BLOCK),
    (Role::HasAnswer, 70, &[Present, Memory], OF_THE_BLOCK),
    (Role::HasAnswer, 70, &[Gold, Retrieved], &[Answer, Evidence]),
    (Role::HasAnswer, 60, &[Context, Recall], &[Score, Model]),
    (Role::HasAnswerReason, 90, &[Present, Answer], OF_THE_BLOCK),
    (Role::HasAnswerReason, 85, &[Complete], OF_THE_BLOCK),
    (Role::HasAnswerReason, 80, &[Context], OF_THE_BLOCK),

    (Role::Case, 90, &[Question, Id], &[]),
    (Role::Case, 85, &[Query, Id], &[]),
    (Role::Case, 80, &[Case, Id], &[]),
    (Role::Case, 70, &[Case], &[Title]),
    (Role::Case, 60, &[Task, Id], &[]),
    (Role::Case, 50, &[Id], &[]),

    (Role::Model, 90, &[Model, Answer], ANSWERER),
    (Role::Model, 90, &[Model, Response], ANSWERER),
    (Role::Model, 90, &[Model, Predicted], ANSWERER),
    (Role::Model, 80, &[Model], ANSWERER),
    (Role::System, 90, &[System], &[Memory, Title, Id, Category]),
    (Role::System, 85, &[Memory, Method], &[Title]),
    (Role::System, 70, &[Memory], &[Title]),
    (Role::System, 60, &[Method], &[Title, Retrieved]),
    (Role::Judge, 90, &[Judge, Model], &[Title, Id]),
    (Role::Judge, 80, &[Judge], &[Title, Id]),

    (Role::Repetition, 90, &[Repetition], &[Id]),
    (Role::JudgeError, 90, &[Error, Judge], &[Message]),
    (Role::Error, 90, &[Error], &[Message, Answer, Response, Predicted, Model]),
    (Role::Tags, 90, &[Category], &[Question, Query, Title, Case, Task, Label]),
    (Role::AskedAt, 90, &[Question, Date], &[Asked]),
    (Role::AskedAt, 85, &[Query, Date], &[]),
    (Role::AskedAt, 80, &[Asked], &[Date]),
    (Role::AskedAt, 60, &[Gold, Date], &[]),
    (Role::Answerable, 90, &[Answerable], &[Question]),
    (Role::Unanswerable, 90, &[Unanswerable], &[Question]),
    (Role::History, 90, &[History], &[Message]),
    (Role::Reasoning, 90, &[Reasoning], &[Model, Answer, Response, Predicted]),
];

const UNKNOWN_WORD: i32 = 25;
/// `expected_keywords` lists what an answer must all have, where a gold lists alternatives.
const PARTS_OF_A_GOLD: &[&str] = &["keywords", "concepts", "facts", "terms", "points", "phrases"];

impl FieldName {
    /// Whether the name alone could stand for the role.
    pub fn suggests(&self, role: Role) -> bool {
        fit_of_name(role, self).is_some()
    }

    /// Whether it says "question" or "query", where "input" or "prompt" could also be a setting of the run.
    pub fn is_plainly_a_question(&self) -> bool {
        self.senses.any(&[Sense::Question, Sense::Query]) && self.suggests(Role::Question)
    }
}

/// What a grade is of. In `context_sufficiency.rating`, the object around the field says so.
fn of_the_grade(name: &FieldName) -> Senses {
    let is_a_part =
        name.senses.len() > 0 && name.senses.within(Senses::of(&[Score, Label, Verdict, Reason, Reasoning]));
    let around = if is_a_part { name.around.only(&[Context, Complete, Recall]) } else { Senses::default() };
    name.senses.and(around)
}

/// How well the name alone fits: higher is better, and equal fits cannot be told apart.
pub fn fit_of_name(role: Role, name: &FieldName) -> Option<i32> {
    if name.native == Some(role.name()) {
        return Some(if role == Role::Context { 83 } else { 93 });
    }
    // LoCoMo stores the answer that a question about the wrong person invites, and has no gold for it.
    if role == Role::Unanswerable && name.noun == Some(Answer) && name.has_word(&["adversarial"]) {
        return Some(60);
    }
    let mut senses = name.all_senses();
    if matches!(role, Role::HasAnswer | Role::HasAnswerReason) {
        senses = senses.and(of_the_grade(name));
    }
    // Rows often stand under "evaluation", so only the judge's own words are kept from the other roles.
    if matches!(role, Role::Question | Role::Gold | Role::Context) || name.senses.any(&[Predicted]) {
        senses = name.senses.and(name.around.only(&[Gold, About]));
    }
    if role == Role::Context && name.around.any(&[Retrieved]) && name.senses.any(&[Result, Memory, Context, Case]) {
        senses = senses.and(Senses::of(&[Retrieved]));
    }
    let holds = |(of, _, needed, allowed): &&Rule| {
        let needed = Senses::of(needed);
        *of == role && needed.within(senses) && senses.within(needed.and(Senses::of(allowed)))
    };
    let fit = RULES.iter().filter(holds).map(|rule| rule.1).max()?;
    let is_of_text = matches!(role, Role::Question | Role::Answer | Role::Gold | Role::Context | Role::Reasoning);
    let names_a_model = name.noun == Some(Model) && !name.senses.any(&[Title, Id]);
    let refused = match role {
        _ if name.has_unknown_word && (!is_of_text || fit < 65 || (name.noun.is_none() && senses.len() < 2)) => true,
        Role::Answer => names_a_model,
        // `generation_gt` is what should have been generated.
        Role::Gold if senses.any(&[Predicted]) => name.noun != Some(Gold),
        // A harness may make an agent for each question.
        Role::Model if name.senses.any(&[Id]) => name.has_word(&["agent", "assistant", "bot"]),
        Role::Model => matches!(name.noun, Some(Answer | Response | Predicted)),
        Role::AskedAt if senses.any(&[Gold]) => !name.has_word(&["reference"]),
        Role::HasAnswer => name.senses.any(&[Reason, Reasoning]),
        Role::HasAnswerReason => !name.senses.any(&[Reason, Reasoning]),
        _ => false,
    };
    let is_produced = role == Role::Answer && name.around.any(&[Output, Response, Predicted]);
    let nesting = if is_produced { 4 - name.depth as i32 } else { -(name.depth as i32) };
    (!refused).then_some(fit + nesting - if name.has_unknown_word { UNKNOWN_WORD } else { 0 })
}

/// How well the field fits, by its name and by its values.
pub fn fit(role: Role, field: &Field) -> Option<i32> {
    let (name, fit) = (&field.name, fit_of_name(role, &field.name)?);
    let is_native = name.native == Some(role.name());
    if field.is_blank() {
        return Some(if is_native { fit - 5 } else { fit - 30 });
    }
    if field.all(Value::is_object) {
        // What it holds is a better choice, where that has a name of its own.
        return (matches!(role, Role::Error | Role::JudgeError)
            || (role == Role::Context && field.any(chunks::has_prose))
            || (is_native && matches!(role, Role::Answer | Role::Context | Role::Reasoning)))
        .then_some(fit - 60);
    }
    let is_verdict = || {
        let are_marks = |value: &Value| scalar::list(value).iter().all(verdict::is_verdict);
        field.mostly(|value| are_marks(value) && (!value[0].is_string() || value[1].is_null()))
            && field.all(|value| scalar::number(value).is_none_or(|number| number <= 1.0))
    };
    let is_name = |value: &Value| value.as_str().is_some_and(|text| text.len() <= 80 && !text.contains('\n'));
    let suits = match role {
        Role::Reviews => field.all(|list| list.as_array().is_some_and(|list| list.iter().all(Value::is_object))),
        _ if is_native => true,
        Role::Context if field.holds_only_references() => false,
        Role::System if name.has_word(HOSTS) && field.mostly(|value| value.as_str().is_some_and(is_a_host)) => false,
        Role::Question if name.is_plainly_a_question() || name.senses.any(&[Input]) => field.any(scalar::is_wording),
        Role::Question => field.any(chunks::has_prose),
        Role::Answer if name.senses.any(&[Answer, Predicted]) => !field.all(Value::is_boolean),
        Role::Answer if name.senses.any(&[Result]) => field.any(scalar::is_wording) && !is_verdict(),
        Role::Answer => field.any(|value| value.is_string() || value.is_array()),
        Role::Gold if name.senses.any(&[Gold, Original]) => true,
        Role::Gold if name.noun == Some(Answer) && name.has_word(&["correct"]) => !field.all(Value::is_boolean),
        Role::Gold => !is_verdict(),
        Role::Context if name.senses.any(&[Context]) => field.any(scalar::is_wording) && !is_verdict(),
        Role::Context => field.any(chunks::has_prose),
        Role::HasAnswer if of_the_grade(name).any(&[Recall]) => field.mostly(|value| verdict::grade(value).is_ok()),
        Role::HasAnswer if of_the_grade(name).any(&[Context, Memory, Retrieved, Evidence]) => {
            // "has_context" says that there was a block, not what it held.
            !name.is_only(&[Present, Context])
                && !name.is_only(&[Present, Memory])
                && field.mostly(|value| verdict::grade(value).is_ok())
        }
        Role::HasAnswer => field.mostly(verdict::is_word_for_a_block),
        Role::Model | Role::System | Role::Judge => field.mostly(is_name) && !field.mostly(verdict::is_verdict),
        Role::Case => field.all(|value| is_name(value) || value.is_number()),
        Role::Tags => field.mostly(|value| is_name(value) || value.is_number() || value.is_array()),
        Role::Repetition => field.all(|value| scalar::count(value).is_ok()),
        Role::AskedAt => field.mostly(|value| value.is_string() && scalar::number(value).is_none()),
        Role::Unanswerable if name.noun == Some(Answer) => true,
        Role::Answerable | Role::Unanswerable => field.all(|value| verdict::flag(value).is_ok()),
        Role::Error | Role::JudgeError => !field.any(Value::is_number),
        _ => field.any(scalar::is_wording),
    };
    // `answer_value` is made from the `answer` beside it.
    let is_derived = name.words.last().is_some_and(|(word, _)| word == "value") && name.words.len() > name.depth + 1;
    // The text that was delivered says more than the list that it was made from.
    suits.then_some(fit - i32::from(field.all(Value::is_array)) - i32::from(is_derived))
}

/// Whether it only names the files or records that were retrieved.
fn is_only_references(value: &Value) -> bool {
    match value {
        Value::String(text) => scalar::is_a_reference(text) || text.split([',', ';', '|']).all(scalar::is_a_reference),
        Value::Array(items) => items.iter().all(|item| item.is_number() || is_only_references(item)),
        Value::Object(fields) => {
            let is_an_id = |(key, _): (&String, _)| FieldName::of(key).senses.any(&[Id, Source, About]);
            fields.iter().any(is_an_id)
                && !fields.values().any(|inner| chunks::has_prose(inner) && !is_only_references(inner))
                && !chunks::has_text(fields)
        }
        _ => false,
    }
}

/// Fields that may name what served the model, and then name no memory system.
pub const HOSTS: &[&str] = &["provider", "backend", "engine"];

pub fn is_a_host(name: &str) -> bool {
    const SERVERS: &str = "openai anthropic azure google gemini vertex vertexai bedrock ollama openrouter groq vllm sglang tgi hf \
        huggingface transformers llamacpp llama lmstudio litellm together fireworks deepseek mistral mlx cuda cpu gpu api";
    let first = name.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
    name.contains("://") || name.starts_with("localhost") || among(SERVERS, &first)
}

impl Field {
    pub fn holds_only_references(&self) -> bool {
        self.all(is_only_references)
    }
}

impl FieldName {
    pub fn is_plainly_a_block(&self) -> bool {
        fit_of_name(Role::Context, self).is_some_and(|fit| fit >= 65)
    }

    /// Whether it has a gold's word, with nothing that makes it a gold of something other than the answer.
    pub fn hints_at_a_gold(&self) -> bool {
        self.senses.any(&[Gold])
            && self.senses.within(Senses::of(&[Gold, Answer, Response, Output, Correct, Final, Result, Label]))
            && (self.senses.len() > 1 || !self.has_unknown_word || self.has_word(PARTS_OF_A_GOLD))
    }

    pub fn hints_at_a_verdict(&self) -> bool {
        self.senses.any(&[Verdict, Judge, Correct])
            && !self.is_about_something_else()
            && !self.senses.any(&[Title, Method, Gold, Answer])
            && (self.noun == Some(Verdict) || !self.senses.any(&[Model]))
    }

    pub fn is_about_something_else(&self) -> bool {
        self.all_senses().any(&[
            About, Id, Context, Memory, Retrieved, Evidence, Recall, Aspect, Reason, Reasoning, Error, Question,
            Prompt, Date, Settings,
        ])
    }

    pub fn is_a_measure_of_overlap(&self) -> bool {
        self.all_senses().any(&[Overlap])
    }
}
