//! What deserves room on the page.

use crate::analysis::{Diagnosis, Flag, Study};
use crate::order::Order;
use crate::run::AnswerIx;

const ANSWERS_SHOWN: usize = 12;

/// Every answer but a plain pass on which no reviewer has written.
pub fn needs_a_look(study: &Study, ix: AnswerIx) -> bool {
    let finding = study.finding(ix);
    finding.diagnosis != Diagnosis::Ok || finding.flags.has(Flag::PassSuspect) || !study.marks(ix).notes.is_empty()
}

/// The first item of each kind, then the second of each, and so on: wherever the list is cut, no kind is lost early.
pub fn in_turns<T>(items: impl Iterator<Item = (Diagnosis, T)>) -> Vec<T> {
    let mut met = [0_usize; Diagnosis::ALL.len()];
    let mut turns = Vec::from_iter(items.map(|(kind, item)| {
        met[kind as usize] += 1;
        (met[kind as usize], item)
    }));
    turns.order_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, item)| item).collect()
}

/// As many answers as fit, those that need a look first. When some must go, one of each diagnosis stays.
pub fn most_telling(study: &Study, answers: &[AnswerIx]) -> Vec<AnswerIx> {
    let mut shown = in_turns(answers.iter().map(|&ix| (study.finding(ix).diagnosis, ix)));
    shown.truncate(ANSWERS_SHOWN);
    shown.order_by_key(|&ix| (!needs_a_look(study, ix), ix));
    shown
}
