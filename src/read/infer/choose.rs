//! Gives the fields their roles, or says why it cannot.

use serde_json::Value;

use super::header::Header;
use super::impasse::Impasse;
use super::lexicon::{Sense, Senses};
use super::name::FieldName;
use super::profile::{Field, Profile};
use super::{judges, rules};
use crate::order::Order;
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::recipe::{Judge, Plan, Role, Standing};
use crate::read::spell::scalar;
use crate::read::spell::verdict::{self, Mark};
use crate::read::spell::words::{Echo, echo};
use crate::run::Verdict;

/// Roles for which a wrong guess would misstate the run, so that a tie is put to the user.
const WEIGHTY: &[Role] = &[Role::Question, Role::Answer, Role::Gold, Role::Context];
/// Words that make a field another form of the answer, and perhaps no rival to it.
const FORMS: &[&str] =
    &["final", "short", "long", "extracted", "parsed", "normalized", "clean", "cleaned", "draft", "first"];
/// Words that make an answer the data set's: `locomo_answer`.
const DATA_SETS: &[&str] = &["dataset", "benchmark", "locomo", "longmemeval", "lme", "hotpotqa"];
/// The other roles, in the order in which they pick.
const LESSER: &[Role] = &[
    Role::HasAnswer,
    Role::HasAnswerReason,
    Role::JudgeError,
    Role::Error,
    Role::Judge,
    Role::Model,
    Role::System,
    Role::Case,
    Role::Repetition,
    Role::Tags,
    Role::AskedAt,
    Role::Settled,
    Role::Answerable,
    Role::Unanswerable,
    Role::History,
    Role::Reviews,
];

/// What a partner can supply, in the order in which they pick.
const SUPPLIED: &[Role] = &[
    Role::Question,
    Role::Gold,
    Role::Context,
    Role::HasAnswer,
    Role::HasAnswerReason,
    Role::Tags,
    Role::AskedAt,
    Role::Answerable,
    Role::Unanswerable,
    Role::History,
];

#[derive(Clone)]
pub struct Chooser<'a> {
    /// The fields to choose among.
    pub(super) fields: Vec<Field>,
    pub(super) plan: Plan,
    /// Roles that are settled, perhaps as having no field.
    pub(super) closed: Vec<Role>,
    /// The fields of each partner, named as they are in its own records.
    joined: Vec<Vec<Field>>,
    pub(super) choices: &'a Choices,
}

impl<'a> Chooser<'a> {
    /// Starts from what `--map` says. A path that the records lack may be in the header.
    pub fn new(profile: &Profile, choices: &'a Choices, header: &Header) -> Result<Self, Impasse> {
        let is_lastros = profile.is_lastros();
        let fields = profile
            .fields
            .iter()
            .filter(|field| (!is_lastros || field.name.native.is_some()) && !profile.is_joined(&field.path))
            .cloned();
        let joined = |key: &String| {
            let renamed = |field: &Field| match field.path.keys() {
                // A list of documents is joined whole.
                [_] => field
                    .all(Value::is_array)
                    .then(|| Field { name: FieldName::of("retrieved_context"), ..field.clone() }),
                [_, text] if text == "text" && FieldName::of(key).is_plainly_a_question() => {
                    Some(Field { name: FieldName::of(key), ..field.clone() })
                }
                keys => Some(Field { name: FieldName::of(&keys[1..].join(".")), ..field.clone() }),
            };
            profile.fields.iter().filter(|field| field.path.starts_with(key)).filter_map(renamed).collect()
        };
        let mut chooser = Self {
            fields: fields.collect(),
            plan: Plan::default(),
            closed: Vec::new(),
            joined: profile.joined.iter().map(joined).collect(),
            choices,
        };

        chooser.closed.extend(
            choices.saved.iter().flat_map(|recipe| &recipe.chosen).filter(|&&role| choices.mapped(role).is_none()),
        );
        for map in choices.maps.iter().filter(|map| map.role != Role::Rows) {
            chooser.closed.push(map.role);
            match (profile.resolve(&map.path), map.role) {
                _ if map.path.is_empty() => {}
                (Some(field), Role::Verdict) => {
                    chooser.plan.panel.push(Judge::new(&field, Standing::Correctness, choices.threshold));
                }
                (Some(field), role) => chooser.plan.slots.push((role, field.path)),
                (None, Role::Model | Role::System | Role::Judge) if header.has(&map.path) => {}
                (None, role) => return Err(Impasse::NoSuchField(role, map.path.clone())),
            }
        }
        Ok(chooser)
    }

    /// For a format that names most fields itself: finds these roles among the fields that the user named.
    pub fn among(mut self, is_users: &dyn Fn(&FieldPath) -> bool, roles: &[Role]) -> Result<Plan, Impasse> {
        self.fields.retain(|field| is_users(&field.path));
        for &role in roles {
            self.pick(role)?;
        }
        if roles.contains(&Role::Gold) {
            self.bare_answer_as_gold();
        }
        self.supply();
        Ok(self.plan)
    }

    /// Finds every role.
    pub(super) fn all(mut self) -> Result<Plan, Impasse> {
        self.pick(Role::Question)?;
        self.take_reference_as_block();
        self.pick(Role::Gold)?;
        self.set_a_gold_called_answer_apart()?;
        self.pick(Role::Answer)?;
        self.bare_answer_as_gold();
        self.pick(Role::Context)?;
        LESSER.iter().try_for_each(|&role| self.pick(role))?;
        // A native file whose first calls all failed has no answer yet.
        let failed = self.plan.path(Role::Error).filter(|_| self.plan.is_native());
        let is_answered = self.plan.path(Role::Answer).or(failed).is_some();
        let mut panel = std::mem::take(&mut self.plan.panel);
        let free: Vec<_> = self.free().collect();
        if !self.closed.contains(&Role::Verdict) {
            panel = judges::panel(&free, self.choices.threshold);
            panel.retain(|judge| !self.only_says_that_the_call_ran(judge));
            // A person's rating reviews a judge's verdict. With no judge beside it, it is the verdict.
            panel.order_by_key(|judge| (judge.standing >= Standing::Overlap, judge.is_human));
        }
        if !self.closed.contains(&Role::Reason) {
            judges::attach(&mut panel, &free);
        }
        self.plan.panel = panel;
        self.pick(Role::Reasoning)?;
        self.plan.setting = self.setting().filter(|_| self.choices.mapped(Role::System).is_none());
        let is_quoted = |value: &Value| {
            value.as_str().is_some_and(|text| text.starts_with('"') && (text.ends_with('"') || text.len() > 390))
        };
        let are_quoted = |role| self.field_of(role).is_some_and(|field| !field.is_blank() && field.all(is_quoted));
        self.plan.is_quoted = are_quoted(Role::Question) && are_quoted(Role::Answer);
        self.supply();
        let has_question = self.plan.path(Role::Question).is_some();
        if self.plan.slots.iter().all(|slot| slot.0 != Role::Question) {
            // With no question at all, only a field that is plainly an answer makes the file a run.
            let is_sure = |answer: &Field| {
                rules::fit(Role::Answer, answer).is_some_and(|fit| fit >= 60) || self.choices.is_chosen(Role::Answer)
            };
            let id =
                self.plan.path(Role::Case).filter(|_| has_question || self.field_of(Role::Answer).is_some_and(is_sure));
            self.plan.spare.extend(id.cloned().map(|id| (Role::Question, id)));
        }
        self.plan.path(Role::Question).ok_or(Impasse::Missing(Role::Question))?;
        if is_answered { Ok(self.plan) } else { Err(Impasse::Missing(Role::Answer)) }
    }

    /// Lets the partners fill the gaps. What a data set calls "answer" is the gold.
    pub(super) fn supply(&mut self) {
        let is_open = |role: Role| !self.choices.is_chosen(role);
        for fields in std::mem::take(&mut self.joined) {
            let closed = Role::ALL.iter().copied().filter(|&role| !is_open(role)).collect();
            let mut partner =
                Chooser { fields, plan: Plan::default(), closed, joined: Vec::new(), choices: self.choices };
            for &role in SUPPLIED {
                // Where two fields fit equally, the partner supplies neither.
                if partner.pick(role).is_ok() && role == Role::Gold {
                    partner.bare_answer_as_gold();
                    partner.take_spans_as_gold();
                }
            }
            let free: Vec<_> = partner.free().collect();
            // A data set's own "label" or "score" is no verdict on these answers.
            let mut panel = judges::panel(&free, self.choices.threshold);
            panel.retain(|judge| {
                is_open(Role::Verdict) && (judge.standing <= Standing::Correctness || partner.plan.slots.is_empty())
            });
            judges::attach(&mut panel, &free);
            self.plan.panel.append(&mut panel);
            self.plan.spare.append(&mut partner.plan.slots);
        }
    }

    /// SQuAD keeps each gold with its place in the paragraph.
    fn take_spans_as_gold(&mut self) {
        let is_a_span = |value: &Value| {
            scalar::list(value).iter().all(|one| one.get("text").and(one.get("answer_start")).is_some())
        };
        let spans = self.free().find(|field| field.name.is_only(&[Sense::Answer]) && field.all(is_a_span));
        if let Some(texts) = spans.filter(|_| !self.closed.contains(&Role::Gold)).map(|spans| spans.path.join("text")) {
            self.assign(Role::Gold, [texts]);
        }
    }

    /// Phoenix calls the retrieved text "reference", beside "input" and "output".
    fn take_reference_as_block(&mut self) {
        let top = |key: &str| self.free().find(|field| field.path.to_string().eq_ignore_ascii_case(key));
        let is_input =
            self.plan.path(Role::Question).is_some_and(|path| path.to_string().eq_ignore_ascii_case("input"));
        let Some((reference, _)) = top("reference").zip(top("output")).filter(|_| is_input) else { return };
        let is_traced = self.fields.iter().any(|field| field.name.has_word(&["span"]));
        let is_retrieved = |value: &Value| value.as_str().is_some_and(|text| text.contains("\n\n") || text.len() > 390);
        let is_open = !self.closed.contains(&Role::Context)
            && self.candidates(Role::Context).iter().all(|(_, field)| field.name.has_word(&["span", "trace"]));
        if is_open && !reference.is_blank() && (is_traced || reference.mostly(is_retrieved)) {
            self.assign(Role::Context, [reference.path.clone()]);
        }
    }

    /// Whether the field is true of every answer that came back, and nothing suggests that they are all right.
    fn only_says_that_the_call_ran(&self, judge: &Judge) -> bool {
        let field = self.fields.iter().find(|field| field.path == judge.votes[0]);
        let Some((field, answers)) = field.zip(self.field_of(Role::Answer)) else { return false };
        if judge.standing != Standing::Doubtful || !field.name.senses.any(&[Sense::Success]) || field.is_blank() {
            return false;
        }
        let has_failed = |record| self.field_of(Role::Error).is_some_and(|errors| errors.at(record).is_some());
        let answered = || answers.values.iter().filter(|(record, _)| !has_failed(*record));
        let is_true = |value| matches!(verdict::mark(value), Some(Mark::Verdict(Verdict::Right) | Mark::Score(1.0)));
        let echoes = |(record, answer): &(usize, Value)| {
            let gold =
                self.field_of(Role::Gold).and_then(|golds| golds.at(*record)).map(scalar::list).unwrap_or_default();
            let answer = scalar::text_of(answer).unwrap_or_default();
            gold.iter().filter_map(scalar::text_of).any(|gold| echo(&gold, &answer) == Echo::All)
        };
        answered().all(|(record, _)| field.at(*record).is_none_or(is_true)) && !answered().all(echoes)
    }

    /// The depth of retrieval, where one question was asked at several.
    fn setting(&self) -> Option<FieldPath> {
        let asked = self.field_of(Role::Question).or(self.field_of(Role::Case))?;
        let is_one = |field: &&Field| field.name.is_a_depth() && field.all(|value| scalar::number(value).is_some());
        self.free().filter(is_one).find(|depth| !asked.determines(depth)).map(|depth| depth.path.clone())
    }

    fn free(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| self.plan.leaves(&field.path))
    }

    fn field_of(&self, role: Role) -> Option<&Field> {
        let path = self.plan.path(role)?;
        self.fields.iter().find(|field| field.path == *path)
    }

    /// The free fields that fit the role, best first.
    pub(super) fn candidates(&self, role: Role) -> Vec<(i32, &Field)> {
        if self.closed.contains(&role) {
            return Vec::new();
        }
        let fitting = self.free().filter(|field| role != Role::Case || self.names_the_case(field));
        let mut found: Vec<_> = fitting.filter_map(|field| Some((rules::fit(role, field)?, field))).collect();
        found.order_by_key(|(fit, _)| -fit);
        found
    }

    pub(super) fn assign(&mut self, role: Role, paths: impl IntoIterator<Item = FieldPath>) {
        self.plan.slots.extend(paths.into_iter().map(|path| (role, path)));
        self.closed.push(role);
    }

    fn pick(&mut self, role: Role) -> Result<(), Impasse> {
        let mut found = self.candidates(role);
        // Of two blocks that fit alike, the one beside the answer came with it, and the other with the question.
        let answer = self.plan.path(Role::Answer).filter(|_| role == Role::Context).and_then(holder);
        let is_close = |fit: i32| found.first().is_some_and(|(best, _)| best - fit <= 3);
        if answer.is_some() && found.iter().any(|(fit, field)| is_close(*fit) && holder(&field.path) == answer) {
            found.retain(|(_, field)| holder(&field.path) == answer);
        }
        let Some(&(best, first)) = found.first() else { return Ok(()) };
        let is_a_speakers = |field: &Field| field.name.senses.any(&[Sense::Speaker]);
        let has_words = found.iter().any(|(_, field)| field.any(scalar::is_wording));
        found.retain(|&(fit, field)| match role {
            Role::Tags => field.name.native.is_some() || !has_words || field.any(scalar::is_wording),
            Role::Context if is_a_speakers(first) => is_a_speakers(field),
            _ if WEIGHTY.contains(&role) => fit == best,
            _ => field.path == first.path,
        });
        let is_a_part = |field: &Field| field.is_blank() || is_a_speakers(field) || field.all(Value::is_array);
        let adds_up = role == Role::Tags || (role == Role::Context && found.iter().all(|(_, field)| is_a_part(field)));
        if role == Role::Context {
            found.retain(|(_, field)| field.path == first.path || field.values != first.values || field.is_blank());
        }
        let paths = found.iter().map(|(_, field)| field.path.clone()).collect();
        if !adds_up && found.iter().any(|(_, field)| !field.agrees_with(first)) {
            return Err(Impasse::Tied(role, paths));
        }
        self.assign(role, paths);
        Ok(())
    }

    fn bare_answer(&self) -> Option<&Field> {
        let is_bare = |field: &&Field| {
            let is_a_data_sets = field.name.senses == Senses::of(&[Sense::Answer]) && field.name.has_word(DATA_SETS);
            (field.name.is_only(&[Sense::Answer]) || is_a_data_sets)
                && !field.name.around.any(&[Sense::Output, Sense::Response, Sense::Predicted, Sense::Judge])
                && (field.is_blank() || !field.all(|value| value.is_object() || value[0].is_object()))
        };
        self.free().filter(is_bare).min_by_key(|field| !field.all(Value::is_array))
    }

    /// Data sets call the gold "answer", and harnesses add the model's beside it under another name.
    fn set_a_gold_called_answer_apart(&mut self) -> Result<(), Impasse> {
        let Some(bare) = self.bare_answer() else { return Ok(()) };
        let looks_native = self.fields.iter().any(|field| matches!(field.name.native, Some("verdict" | "verdicts")));
        let mut rivals = self.candidates(Role::Answer);
        // LangChain calls the model's answer "result".
        let is_a_result = |field: &Field| {
            field.name.is_only(&[Sense::Result]) && !field.is_blank() && field.all(Value::is_string) && !looks_native
        };
        rivals.retain(|(fit, field)| (*fit >= 50 || is_a_result(field)) && field.path != bare.path);
        let Some(&(_, rival)) = rivals.first() else { return Ok(()) };
        let path = bare.path.clone();
        let is_another_form = rival.name.has_word(FORMS);
        let is_sure = rival.name.senses.any(&[Sense::Predicted])
            || !(is_another_form || (rival.name.has_unknown_word && looks_native));
        match self.field_of(Role::Gold) {
            Some(gold) if bare.is_among(gold) && is_sure && !rival.agrees_with(gold) => {
                self.fields.retain(|field| field.path != path);
            }
            None if self.closed.contains(&Role::Gold) => {}
            None if is_sure => self.assign(Role::Gold, [path]),
            None if !looks_native && !rival.agrees_with(bare) => {
                return Err(Impasse::Tied(Role::Answer, vec![path, rival.path.clone()]));
            }
            _ => {}
        }
        Ok(())
    }

    fn bare_answer_as_gold(&mut self) {
        if let Some(bare) = self.bare_answer().filter(|_| !self.closed.contains(&Role::Gold)) {
            self.assign(Role::Gold, [bare.path.clone()]);
        }
    }

    /// Whether the field names the question, and neither the conversation that holds many nor just the row.
    fn names_the_case(&self, id: &Field) -> bool {
        let Some(question) = self.field_of(Role::Question).filter(|_| id.name.native.is_none()) else { return true };
        let is_a_serial = |id: &Value| {
            scalar::number(id).is_some() || id.as_str().is_some_and(|id| id.len() >= 32 && !id.contains('_'))
        };
        let may_be_the_rows = id.name.is_only(&[Sense::Id]) && !id.name.has_word(&["qid"]);
        id.determines(question) && !(may_be_the_rows && (id.any(is_a_serial) || !question.determines(id)))
    }
}

/// What the field's path has before its own name, nested or flattened: "outputs" of `outputs.context`.
fn holder(path: &FieldPath) -> Option<String> {
    Some(path.to_string().rsplit_once('.')?.0.to_owned())
}
