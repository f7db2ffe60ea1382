//! One answer's diagnosis and its remedy, in plain words.

use super::charts::shortened;
use super::{Remedy, Words};
use crate::analysis::evidence::Whereabouts;
use crate::analysis::{Basis, Diagnosis, Flag, Study};
use crate::run::{AnswerIx, Grade, Verdict};

pub fn why(study: &Study, ix: AnswerIx, words: &Words) -> String {
    let (finding, block, text) = (study.finding(ix), study.run()[ix].block, &words.why);
    let meaning = words.diagnosis(finding.diagnosis).meaning;
    match finding.diagnosis {
        _ if finding.basis == Basis::Reviewer => text.set_by_reviewer.into(),
        Diagnosis::Memory => {
            let partly = study.block_finding(block).grade.is_some_and(|found| found.grade == Grade::Partial);
            let lacked = if partly { text.partly_delivered } else { meaning };
            match study.whereabouts(block) {
                Whereabouts::Elsewhere { .. } => format!("{lacked} {}", text.elsewhere),
                Whereabouts::NeverSeen => format!("{lacked} {}", text.never_seen),
                Whereabouts::Unknown => lacked.into(),
            }
        }
        Diagnosis::Model | Diagnosis::Wording | Diagnosis::ModelOrWording if study.run()[block].is_unanswerable() => {
            text.should_decline.into()
        }
        Diagnosis::Model => match right_sibling(study, ix).map(|other| &study.run()[other].model) {
            Some(Some(model)) if Some(model) == study.run()[ix].model.as_ref() => text.other_try.into(),
            Some(Some(model)) => words.say(text.other_model).name(&shortened(model)).to_string(),
            _ => meaning.into(),
        },
        Diagnosis::Unknown if study.run()[block].context.is_some() => text.ungraded.into(),
        _ => meaning.into(),
    }
}

pub fn remedy(study: &Study, ix: AnswerIx, words: &Words) -> Option<Remedy> {
    match (study.finding(ix).diagnosis, study.whereabouts(study.run()[ix].block)) {
        (Diagnosis::Memory, Whereabouts::Elsewhere { .. }) => Some(words.advice.retrieval),
        (Diagnosis::Unknown, _) if study.run().block_of(ix).context.is_some() => Some(words.advice.grade),
        (Diagnosis::Ok, _) if study.finding(ix).flags.has(Flag::PassSuspect) => Some(words.advice.check_pass),
        (diagnosis, _) => words.diagnosis(diagnosis).remedy,
    }
}

/// The clearest right answer from the same block: another model's, passed by the judge itself, and short.
pub(super) fn right_sibling(study: &Study, ix: AnswerIx) -> Option<AnswerIx> {
    let run = study.run();
    let siblings = run.block_of(ix).answers.iter().copied();
    siblings.filter(|&other| study.finding(other).scored() == Some(Verdict::Right)).min_by_key(|&other| {
        let is_plain_pass = study.finding(other).diagnosis == Diagnosis::Ok;
        (run[other].model == run[ix].model, !is_plain_pass, run[other].reply.text().map(str::len))
    })
}
