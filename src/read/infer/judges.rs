//! Which fields are judges of the answer, each with its votes, score, reason and threshold, and its claim to decide.

use serde_json::Value;

use super::lexicon::Sense::{self, *};
use super::lexicon::Senses;
use super::name::FieldName;
use super::profile::Field;
use crate::order::Order;
use crate::read::recipe::{Judge, Standing};
use crate::read::spell::scalar;
use crate::read::spell::verdict::{self, Mark};
use crate::read::spell::votes::{self, Scale};
use crate::read::spell::words::among;

/// Harnesses store up to a dozen overlap metrics. The rest stay among the other fields.
const OVERLAP_METRICS: usize = 3;
/// Senses that say which part of a judge's output a field is, and not which judge.
const PARTS: &[Sense] =
    &[Score, Label, Result, Verdict, Correct, Success, Reason, Reasoning, Threshold, Metrics, Answer, Response, Raw];

impl Judge {
    pub fn new(field: &Field, standing: Standing, threshold: Option<f64>) -> Self {
        let tells = |key: &&String| {
            let name = FieldName::of(key);
            name.senses.any(&[Correct]) || !stem(&name).is_empty()
        };
        let keys = field.path.keys();
        let name = keys.iter().rfind(tells).or(keys.last()).map_or("judge", |key| key.trim());
        // A lone score past 1, such as a total, is a fault of its own row.
        let past_one = field.values.iter().filter(|(_, value)| scalar::number(value).is_some_and(votes::is_past_one));
        let is_wide = 4 * past_one.count() > field.values.len();
        let scale = match threshold {
            _ if field.any(|value| value == "A" || value == "B") => Scale::Letters,
            None if is_wide => Scale::Unknown,
            // A threshold for marks out of ten is not meant for the F1 beside them.
            Some(threshold) if threshold > 1.0 && standing == Standing::Overlap && !is_wide => Scale::Assumed,
            _ => Scale::new(threshold),
        };
        let is_generic = |(_, sense): &(String, Option<Sense>)| {
            matches!(sense, Some(Score | Label | Result | Verdict | Judge | Answer | Filler))
        };
        let is_nameless = field.name.words.iter().all(is_generic) || field.name.is_only(&[Correct]) && keys.len() == 1;
        Self {
            name: match standing {
                Standing::Native => "judge".into(),
                _ if is_nameless => name.to_lowercase().into(),
                _ => name.into(),
            },
            is_nameless,
            is_human: field.name.all_senses().any(&[Human]),
            standing,
            votes: vec![field.path.clone()],
            score: None,
            reason: None,
            threshold: None,
            scale,
        }
    }
}

/// The words that tell one judge from another: `gpt4_score` and `gpt4_reason` share theirs.
fn stem(name: &FieldName) -> Vec<String> {
    let is_numbered = name.senses.any(&[Judge, Brand, Overlap]);
    let tells = |(word, sense): &&(String, Option<Sense>)| match sense {
        Some(Filler) => ["strict", "lenient", "loose"].contains(&&**word) || is_numbered && word.parse::<u8>().is_ok(),
        Some(sense) => !PARTS.contains(sense) && *sense != Repetition,
        None => word != "run",
    };
    name.words.iter().filter(tells).map(|(word, _)| word.clone()).collect()
}

fn is_graded(field: &Field) -> bool {
    field.any(|value| matches!(verdict::mark(value), Some(Mark::Score(score)) if score != 0.0 && score != 1.0))
}

/// The judges among these fields, the primary first.
pub fn panel(fields: &[&Field], threshold: Option<f64>) -> Vec<Judge> {
    let mut found: Vec<_> = fields.iter().filter_map(|&field| Some((Standing::of_field(field)?, field))).collect();
    // Among equals: what has values, a verdict before a score, and a model's before a rule's.
    found.order_by_key(|&(standing, field)| {
        let is_a_models = field.name.all_senses().any(&[Judge, Model]);
        (standing, field.is_blank(), is_graded(field), field.any(Value::is_number) && !is_a_models, !is_a_models)
    });
    // A harness that skips its judge for some answers, such as refusals, gives its last word as "correct".
    let completes = |(_, own): &(Standing, &Field)| {
        let (standing, first) = found[0];
        let agrees = marks(first).all(|(record, mark)| own.at(record).is_some_and(|own| verdict::mark(own) == mark));
        let is_fuller = !first.is_blank() && own.values.len() > first.values.len();
        standing == Standing::Correctness && own.name.is_only(&[Correct]) && is_fuller && agrees
    };
    if let Some(last_word) = found.iter().position(completes) {
        found[..=last_word].rotate_right(1);
    }
    let is_listed = found.iter().any(|(_, field)| field.name.native == Some("verdicts"));
    let is_sure = found.first().is_some_and(|(standing, _)| *standing < Standing::Doubtful);
    let mut panel: Vec<(Judge, &Field)> = Vec::new();
    for (standing, field) in found {
        let new = Judge::new(field, standing, threshold);
        let overlaps = panel.iter().filter(|(judge, _)| judge.standing == Standing::Overlap).count();
        let unnumbered = |field: &Field| field.path.to_string().replace(|c: char| c.is_ascii_digit(), "");
        let is_a_score = field.all(|value| scalar::number(value).is_some()) && !field.name.senses.any(&[Correct]);
        match panel.iter_mut().find(|(_, first)| stem(&first.name) == stem(&field.name)) {
            _ if standing == Standing::Native => panel.push((new, field)),
            _ if is_listed || (is_sure && standing == Standing::Doubtful) || overlaps == OVERLAP_METRICS => {}
            Some((judge, first)) if unnumbered(first) == unnumbered(field) => judge.votes.push(field.path.clone()),
            Some((judge, first)) if is_a_score && judge.score.is_none() && first.path.is_beside(&field.path) => {
                judge.score = Some(field.path.clone());
            }
            // The same verdicts, spelt once more.
            Some((_, first)) if marks(first).eq(marks(field)) && first.path.is_beside(&field.path) => {}
            _ => panel.push((new, field)),
        }
    }
    let mut panel: Vec<_> = panel.into_iter().map(|(judge, _)| judge).collect();
    for at in 1..panel.len() {
        if panel[at].standing != Standing::Native && panel[..at].iter().any(|judge| judge.name == panel[at].name) {
            panel[at].name = panel[at].votes[0].to_string().into();
        }
    }
    panel
}

fn marks(field: &Field) -> impl Iterator<Item = (usize, Option<Mark>)> {
    field.values.iter().map(|(record, value)| (*record, verdict::mark(value)))
}

/// Gives each judge the reason and the threshold that are named after it or stand beside it.
pub fn attach(panel: &mut [Judge], fields: &[&Field]) {
    let is_a_reason = |field: &&Field| {
        let senses = field.name.senses.and(field.name.around.only(&[About, Aspect, Retrieved]));
        let is_a_reply = field.name.all_senses().any(&[Judge]) && senses.any(&[Response, Output, Raw]);
        (senses.any(&[Reason, Reasoning]) || is_a_reply)
            && !senses.any(&[About, Aspect, Context, Retrieved, Complete, Error, Category, Gold, Prompt, Date])
            && (field.is_blank() || field.any(scalar::is_wording))
    };
    let mut reasons: Vec<&Field> = fields.iter().copied().filter(is_a_reason).collect();
    reasons.retain(|field| panel.iter().all(|judge| !judge.votes.contains(&field.path)));
    // A bare "reasoning" is the model's own, unless it shares an object with the verdict or directly follows it.
    let is_bare = |field: &Field| field.name.is_only(&[Reasoning]) || field.name.is_only(&[Model, Reasoning]);
    reasons.order_by_key(|field| (is_bare(field), !field.name.senses.any(&[Reason, Reasoning])));
    for (rank, judge) in panel.iter_mut().enumerate().filter(|(_, judge)| judge.reason.is_none()) {
        let vote = &judge.votes[0];
        let own_stem = fields
            .iter()
            .find(|field| field.path == *vote)
            .map_or_else(|| stem(&FieldName::of(&vote.to_string())), |field| stem(&field.name));
        let follows = |field: &Field| {
            let is_mine = |path| judge.paths().any(|mine| mine == path);
            judge.standing != Standing::Native
                && fields.windows(2).any(|w| is_mine(&w[0].path) && w[1].path == field.path)
        };
        let is_named_after = |field: &Field| stem(&field.name) == own_stem && field.path.is_beside(vote);
        let is_own = |field: &&Field| match is_bare(field) {
            true => follows(field) || (is_named_after(field) && (!own_stem.is_empty() || vote.keys().len() > 1)),
            false => is_named_after(field),
        };
        let is_unclaimed = |field: &&Field| {
            let is_generic = |word: &String| FieldName::of(word).senses.any(&[Judge, Model]);
            let is_a_models =
                field.name.senses.any(&[Reasoning]) && !field.name.all_senses().any(&[Judge, Verdict, Correct]);
            rank == 0 && !is_a_models && stem(&field.name).iter().all(is_generic)
        };
        let at = reasons.iter().position(|field| is_own(field) || is_unclaimed(field));
        let threshold = fields.iter().find(|field| field.name.senses.any(&[Threshold]) && is_named_after(field));
        judge.threshold = threshold.map(|field| field.path.clone());
        judge.reason = at.map(|at| reasons.remove(at).path.clone());
    }
}

/// Senses that make a field something other than a judge of the answer.
const NOT_A_JUDGE: &[Sense] = &[
    About, Id, Title, Context, Memory, Retrieved, Evidence, Source, Recall, Complete, Aspect, Reason, Reasoning, Error,
    Question, Query, Threshold, Prompt, Date, Settings,
];

impl Standing {
    /// For something that is known to be a judge.
    pub fn of_judge(name: &str) -> Self {
        let name = FieldName::of(name);
        let is_aside = name.senses.any(&[Aspect, Context, Retrieved, Recall]) && !name.senses.any(&[Correct]);
        if is_aside { Self::Aside } else { Self::of_name(&name).unwrap_or(Self::Plain) }
    }

    fn of_name(name: &FieldName) -> Option<Self> {
        let all = name.senses.and(name.around);
        let is_own = name.noun.is_some() || name.senses.any(&[Correct]);
        Some(match name.native {
            Some("verdict" | "verdicts") => Self::Native,
            _ if all.any(&[Overlap]) && !all.any(&[Judge, Model]) => Self::Overlap,
            _ if name.senses.any(&[Success, Status]) && !name.around.any(&[Correct, Judge]) => Self::Doubtful,
            _ if is_own && name.senses.any(&[Correct, Verdict, Judge]) => Self::Correctness,
            _ if all.any(&[Correct, Verdict, Judge, Human, Model, Brand])
                && name.senses.any(&[Score, Label, Result, Overlap, Repetition]) =>
            {
                Self::Correctness
            }
            _ if name.senses.any(&[Score, Label, Result, Metrics]) && !name.has_unknown_word => Self::Plain,
            _ if name.around.any(&[Correct, Verdict, Judge, Score]) => Self::Doubtful,
            _ => return None,
        })
    }

    pub fn of_field(field: &Field) -> Option<Self> {
        let name = &field.name;
        let standing = Self::of_name(name);
        if standing == Some(Self::Native) {
            return standing;
        }
        // Tracing tools keep their judges' scores in a list called "feedback".
        if name.is_only(&[Reason])
            && !field.is_blank()
            && field.all(|list| list[0].is_object() && votes::is_vote(&list[0]))
        {
            return Some(Self::Plain);
        }
        let senses = name.senses.and(name.around.only(&[About, Context, Memory, Retrieved, Aspect, Settings]));
        // "verdict_at_threshold" is a verdict, and `refusal_correct` is about refusals.
        let is_named_a_verdict = senses.only(NOT_A_JUDGE) == Senses::of(&[Threshold])
            && name.senses.any(&[Verdict])
            && !field.any(Value::is_number);
        let is_aside = (senses.any(NOT_A_JUDGE) && !is_named_a_verdict)
            || (senses.any(&[Gold]) && !senses.any(&[Overlap]) && !name.has_word(&["agreement"]));
        let holds_votes = |value: &Value| !value.is_object() && scalar::list(value).iter().all(votes::is_vote);
        let is_plainly_judged = || {
            let words = "correct incorrect wrong pass passed correto correta certo correcto aprobado aprovado";
            field.any(|value| value.as_str().is_some_and(|text| among(words, &text.trim().to_lowercase())))
        };
        match standing {
            _ if is_aside => None,
            // lm-eval lists the names of the metrics that stand beside it.
            _ if name.is_only(&[Metrics]) && field.any(|list| list[0].is_string()) => None,
            _ if senses.any(&[Category]) => (field.mostly(holds_votes) && is_plainly_judged()).then_some(Self::Plain),
            // A column of labels unknown to us is reported line by line, and not passed over.
            Some(Self::Correctness) if name.is_only(&[Verdict]) && field.all(Value::is_string) => standing,
            _ if !field.mostly(holds_votes) => None,
            Some(Self::Doubtful) if name.senses.any(&[Status]) => is_plainly_judged().then_some(Self::Plain),
            None => is_plainly_judged().then_some(Self::Plain),
            _ => standing,
        }
    }
}
