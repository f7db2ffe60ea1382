//! A judge's field as votes: one mark, an object with its reason, or a list of either.

use serde_json::Value;

use super::scalar::{self, first};
use super::verdict::{self, Mark};
use crate::run::{Judgement, Name, Verdict};

const NAMES: &[&str] =
    &["judge", "name", "key", "metric", "metric_name", "metricName", "evaluator", "scorer", "judge_model", "model"];
const MARKS: &[&str] = &[
    "verdict",
    "stringValue",
    "string_value",
    "label",
    "judgment",
    "correct",
    "is_correct",
    "isCorrect",
    "passed",
    "pass",
    "success",
    "grade",
    "score",
    "value",
    "result",
];
const REASONS: &[&str] = &["reason", "reasoning", "explanation", "rationale", "justification", "comment", "feedback"];

/// From which score an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// Scores are taken to run from 0 to 1, and to be right from the middle.
    Assumed,
    From(f64),
    /// Scores are known to go past 1, and nothing says where right begins.
    Unknown,
    /// The grades are A, B, C, whose meaning each harness sets. Its C is not Inspect's "correct".
    Letters,
}

impl Scale {
    pub fn new(threshold: Option<f64>) -> Self {
        threshold.map_or(Self::Assumed, Self::From)
    }

    /// This scale, unless the file has a threshold of its own.
    pub fn or_own(self, threshold: &Value) -> Self {
        scalar::number(threshold).map_or(self, Self::From)
    }

    fn verdict(self, score: f64) -> Result<Option<Verdict>, String> {
        let from = |threshold| Ok(Some(if score >= threshold { Verdict::Right } else { Verdict::Wrong }));
        match self {
            Self::From(threshold) => from(threshold),
            Self::Assumed if is_past_one(score) => {
                Err(format!("the score {score} is over 1; say from which score an answer is right with --threshold"))
            }
            Self::Assumed if score >= 0.0 => from(0.5),
            // Harnesses write -1 for a judge that failed.
            Self::Assumed | Self::Unknown | Self::Letters => Ok(None),
        }
    }
}

/// With room for the rounding of a similarity.
pub fn is_past_one(score: f64) -> bool {
    score > 1.001
}

/// Collects one answer's votes. A value that is no verdict is an unjudged vote, and a complaint.
#[derive(Default)]
pub struct Votes {
    pub cast: Vec<Judgement>,
    pub complaints: Vec<String>,
}

impl Votes {
    pub fn read(&mut self, judge: &Name, value: &Value, scale: Scale) {
        match value {
            Value::Array(votes) => votes.iter().for_each(|vote| self.read(judge, vote, scale)),
            Value::Object(by_judge) if !is_vote(value) && first(value, NAMES).is_none() => {
                by_judge.iter().for_each(|(judge, vote)| self.read(&judge.as_str().into(), vote, scale));
            }
            Value::Object(fields) => {
                let judge = judge_of(value).map_or_else(|| judge.clone(), Name::from);
                let error = scalar::failure(&value["error"]);
                // A native vote with a null verdict is unjudged, whatever its score.
                let mark = fields.get("verdict").or_else(|| first(value, MARKS).filter(|_| error.is_none()));
                let vote = self.one(judge, mark.unwrap_or(&Value::Null), scale.or_own(&value["threshold"]));
                vote.reason = first(value, REASONS).and_then(scalar::text_of).or(error);
                vote.score = scalar::number(&value["score"]).or(vote.score);
                vote.against = value["against"].as_str().map(Name::from);
            }
            mark => drop(self.one(judge.clone(), mark, scale)),
        }
    }

    pub fn one(&mut self, judge: Name, value: &Value, scale: Scale) -> &mut Judgement {
        let is_a_letter = scale == Scale::Letters && value.as_str().is_some_and(|text| text.trim().len() == 1);
        let (verdict, score) = match verdict::mark(value).filter(|_| !is_a_letter) {
            Some(Mark::Verdict(verdict)) => (Ok(Some(verdict)), None),
            Some(Mark::Score(score)) => (scale.verdict(score), Some(score)),
            Some(Mark::Unjudged) => (Ok(None), None),
            None => (Err(format!("{} is not a verdict; write right, partial or wrong", scalar::quoted(value))), None),
        };
        let verdict = verdict.unwrap_or_else(|complaint| {
            self.complaints.push(format!("{complaint}. It is left unjudged"));
            None
        });
        // A verdict given as a sentence is its own reason.
        let reason = value.as_str().filter(|text| text.split_whitespace().nth(3).is_some()).map(str::to_owned);
        self.cast.push_mut(Judgement { reason, score, ..Judgement::new(judge, verdict) })
    }
}

pub fn judge_of(vote: &Value) -> Option<String> {
    first(vote, NAMES).and_then(scalar::said)
}

/// Whether it is a mark, or an object with one.
pub fn is_vote(value: &Value) -> bool {
    verdict::is_verdict(value) || MARKS.iter().any(|key| value.get(key).is_some_and(|mark| !mark.is_object()))
}
