//! The answers behind the figures that several sections show.

use crate::analysis::gate::Condition;
use crate::analysis::{Diagnosis, Facet, Flag, Group, Score, Study, audit};
use crate::report::sheet::Behind;
use crate::run::{AnswerIx, Grade};

pub fn audited() -> Behind {
    Behind::new("audited", |study, ix| audit::verdict(study, ix).is_some())
}

/// The answers that earn a score's point.
pub fn earning(score: Score) -> Behind {
    let label = match score {
        Score::HadAnswer => "block had it",
        Score::HadAnswerAsJudged => "block had it, as judged",
        Score::Right => "right",
        Score::RightAsJudged => "right, as judged",
    };
    Behind::new(label, move |study, ix| score.earned_by(study, ix) == Some(true))
}

/// The answers that a score is out of.
pub fn scored(score: Score) -> Behind {
    let label = match score {
        Score::HadAnswer | Score::HadAnswerAsJudged => "block graded",
        Score::Right | Score::RightAsJudged => "judged",
    };
    Behind::new(label, move |study, ix| score.earned_by(study, ix).is_some())
}

/// The answers from blocks that count with this grade, or have none.
pub fn graded(grade: Option<Grade>) -> Behind {
    Behind::new(format!("block had it: {}", grade.map_or("no grade", Grade::name)), move |study, ix| {
        let block = study.block_finding(study.run()[ix].block);
        !block.bad_gold && block.grade.map(|found| found.grade) == grade
    })
}

pub fn failed() -> Behind {
    Behind::new("failed", |study, ix| study.finding(ix).diagnosis.is_failure())
}

pub fn diagnosed(diagnosis: Diagnosis) -> Behind {
    Behind::new(diagnosis.name(), move |study, ix| study.finding(ix).diagnosis == diagnosis)
}

pub fn flagged(flag: Flag) -> Behind {
    Behind::new(flag.name(), move |study, ix| study.finding(ix).flags.has(flag))
}

pub fn in_group(facet: Facet, group: &Group) -> Behind {
    let name = group.name.clone();
    Behind::new(format!("{} {}", facet.noun(), group.label()), move |study, ix| facet.holds(study, ix, name.as_ref()))
}

pub fn in_sets(label: &str, study: &Study, sets: &[Vec<AnswerIx>]) -> Behind {
    Behind::among(label, sets.iter().flatten().map(|&ix| study.run()[ix].id))
}

pub fn counted_by(condition: &Condition) -> Behind {
    let condition = condition.clone();
    Behind::new(condition.to_string(), move |study, ix| condition.counts(study, ix))
}
