//! Which fields are judges, which of them decides, and which reason belongs to which.

use serde_json::Value;

use super::lexicon::Sense::{self, *};
use super::profile::Field;
use super::verdict::{self, Mark};
use super::votes::{self, Scale};
use super::{Name, Path, scalar};
use crate::run;

/// Harnesses store up to a dozen overlap metrics. The rest stay among the other fields.
const OVERLAP_METRICS: usize = 3;
/// Senses that make a field something other than a judge of the answer.
const NOT_A_JUDGE: &[Sense] = &[
    About, Id, Title, Context, Memory, Retrieved, Evidence, Source, Recall, Complete, Aspect, Reason, Reasoning, Error,
    Question, Query, Category, Threshold, Prompt, Date, Settings,
];
/// Senses that say which part of a judge's output a field is, and not which judge.
const PARTS: &[Sense] =
    &[Score, Label, Result, Verdict, Correct, Success, Reason, Reasoning, Threshold, Metrics, Answer, Response, Raw];

/// How good a claim a judge has to decide, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Native,
    Correctness,
    /// A score or label that does not say of what.
    Plain,
    /// May be a verdict, or may only say that the call went through.
    Doubtful,
    Overlap,
    /// It judges something other than correctness.
    Aside,
}

impl Standing {
    /// For something that is known to be a judge.
    pub fn of_judge(name: &str) -> Self {
        let name = Name::of(name);
        let is_aside = name.senses.any(&[Aspect, Context, Retrieved, Recall]) && !name.senses.any(&[Correct]);
        if is_aside { Self::Aside } else { Self::of_name(&name).unwrap_or(Self::Plain) }
    }

    fn of_name(name: &Name) -> Option<Self> {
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

    fn of_field(field: &Field) -> Option<Self> {
        let name = &field.name;
        let standing = Self::of_name(name);
        if standing == Some(Self::Native) {
            return standing;
        }
        let senses = name.senses.and(name.around.only(&[About, Context, Memory, Retrieved, Aspect, Settings]));
        let is_aside = senses.any(NOT_A_JUDGE) || (senses.any(&[Gold]) && !senses.any(&[Overlap]));
        let holds_votes = |value: &Value| !value.is_object() && scalar::list(value).iter().all(votes::is_vote);
        let is_plainly_judged = || {
            let words = ["correct", "incorrect", "wrong", "pass", "passed", "correto", "correta", "certo", "correcto"];
            field.any(|value| value.as_str().is_some_and(|text| words.contains(&text.trim().to_lowercase().as_str())))
        };
        match standing {
            _ if is_aside => None,
            // A column of labels unknown to us is reported line by line, and not passed over.
            Some(Self::Correctness) if name.is_only(&[Verdict]) && field.all(Value::is_string) => standing,
            _ if !field.mostly(holds_votes) => None,
            Some(Self::Doubtful) if name.senses.any(&[Status]) => is_plainly_judged().then_some(Self::Plain),
            None => is_plainly_judged().then_some(Self::Plain),
            _ => standing,
        }
    }
}

/// The fields of one judge.
#[derive(Clone, Debug)]
pub struct Panelist {
    pub name: run::Name,
    /// Whether the field's name says nothing of who judged, so that the judge's model is a better one.
    pub is_nameless: bool,
    pub is_human: bool,
    pub standing: Standing,
    /// One field, or one for each of its repeated votes.
    pub votes: Vec<Path>,
    pub score: Option<Path>,
    pub reason: Option<Path>,
    pub threshold: Option<Path>,
    pub scale: Scale,
    stem: Vec<String>,
}

impl Panelist {
    pub fn new(field: &Field, standing: Standing, threshold: Option<f64>) -> Self {
        let tells = |key: &&String| {
            let name = Name::of(key);
            name.senses.any(&[Correct]) || !stem(&name).is_empty()
        };
        let keys = field.path.keys();
        let name = keys.iter().rfind(tells).or(keys.last()).map_or("judge", |key| key.trim());
        let is_wide = field.any(|value| scalar::number(value).is_some_and(votes::is_past_one));
        let scale = match threshold {
            None if is_wide => Scale::Unknown,
            // A threshold for marks out of ten is not meant for the F1 beside them.
            Some(threshold) if threshold > 1.0 && standing == Standing::Overlap && !is_wide => Scale::Assumed,
            _ => Scale::new(threshold),
        };
        let is_generic = |(_, sense): &(String, Option<Sense>)| {
            matches!(sense, Some(Score | Label | Result | Verdict | Judge | Answer | Filler))
        };
        Self {
            name: if standing == Standing::Native { "judge" } else { name }.into(),
            is_nameless: field.name.words.iter().all(is_generic) || field.name.is_only(&[Correct]) && keys.len() == 1,
            is_human: field.name.all_senses().any(&[Human]),
            standing,
            votes: vec![field.path.clone()],
            score: None,
            reason: None,
            threshold: None,
            scale,
            stem: stem(&field.name),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.votes.iter().chain(&self.score).chain(&self.reason).chain(&self.threshold)
    }
}

/// The words that tell one judge from another: `gpt4_score` and `gpt4_reason` share theirs.
fn stem(name: &Name) -> Vec<String> {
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
pub fn panel(fields: &[&Field], threshold: Option<f64>) -> Vec<Panelist> {
    let mut found: Vec<_> = fields.iter().filter_map(|&field| Some((Standing::of_field(field)?, field))).collect();
    // Among equals: what has values, a verdict before a score, and a model's before a rule's.
    found.sort_by_key(|&(standing, field)| {
        let is_a_models = field.name.all_senses().any(&[Judge, Model]);
        (standing, field.is_blank(), is_graded(field), field.any(Value::is_number) && !is_a_models, !is_a_models)
    });
    let is_listed = found.iter().any(|(_, field)| field.name.native == Some("verdicts"));
    let is_sure = found.first().is_some_and(|(standing, _)| *standing < Standing::Doubtful);
    let mut panel: Vec<(Panelist, &Field)> = Vec::new();
    for (standing, field) in found {
        let new = Panelist::new(field, standing, threshold);
        let overlaps = panel.iter().filter(|(judge, _)| judge.standing == Standing::Overlap).count();
        let unnumbered = |field: &Field| field.path.to_string().replace(|c: char| c.is_ascii_digit(), "");
        let is_a_score = field.all(|value| scalar::number(value).is_some()) && !field.name.senses.any(&[Correct]);
        match panel.iter_mut().find(|(judge, _)| judge.stem == new.stem) {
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
pub fn attach(panel: &mut [Panelist], fields: &[&Field]) {
    let is_a_reason = |field: &&Field| {
        let senses = field.name.senses.and(field.name.around.only(&[About, Aspect, Retrieved]));
        let is_a_reply = field.name.all_senses().any(&[Judge]) && senses.any(&[Response, Output, Raw]);
        (senses.any(&[Reason, Reasoning]) || is_a_reply)
            && !senses.any(&[About, Aspect, Context, Retrieved, Complete, Error, Category, Gold, Prompt, Date])
            && (field.is_blank() || field.any(scalar::is_wording))
    };
    let mut reasons: Vec<&Field> = fields.iter().copied().filter(is_a_reason).collect();
    // A bare "reasoning" is the model's own, unless it shares an object with the verdict or directly follows it.
    let is_bare = |field: &Field| field.name.is_only(&[Reasoning]) || field.name.is_only(&[Model, Reasoning]);
    reasons.sort_by_key(|field| (is_bare(field), !field.name.senses.any(&[Reason, Reasoning])));
    for (rank, judge) in panel.iter_mut().enumerate().filter(|(_, judge)| judge.reason.is_none()) {
        let vote = &judge.votes[0];
        let follows = |field: &Field| {
            let is_mine = |path| judge.paths().any(|mine| mine == path);
            judge.standing != Standing::Native
                && fields.windows(2).any(|w| is_mine(&w[0].path) && w[1].path == field.path)
        };
        let is_named_after = |field: &Field| stem(&field.name) == judge.stem && field.path.is_beside(vote);
        let is_own = |field: &&Field| match is_bare(field) {
            true => follows(field) || (is_named_after(field) && (!judge.stem.is_empty() || vote.keys().len() > 1)),
            false => is_named_after(field),
        };
        let is_unclaimed = |field: &&Field| {
            let is_generic = |word: &String| Name::of(word).senses.any(&[Judge, Model]);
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
