//! What stands over a gold and an answer. An audience believes a label, so none may repeat a verdict that is in doubt.

use super::Words;
use crate::analysis::{Diagnosis, Study};
use crate::run::{AnswerIx, Block, Verdict};

#[derive(Clone, Copy, Debug)]
pub struct AnswerLabel {
    pub text: &'static str,
    /// The verdict to colour it with, if one stands.
    pub verdict: Option<Verdict>,
}

impl AnswerLabel {
    pub fn of(study: &Study, ix: AnswerIx, words: &Words) -> Self {
        let finding = study.finding(ix);
        let (text, verdict) = match finding.diagnosis {
            Diagnosis::Error => (words.diagnosis(Diagnosis::Error).label, None),
            Diagnosis::Gold => (words.not_counted, None),
            Diagnosis::JudgeSuspect => (words.seems_right, None),
            Diagnosis::Judge => (words.right_on_review, finding.verdict()),
            _ => (words.verdict(finding.verdict()), finding.verdict()),
        };
        Self { text, verdict }
    }
}

#[derive(Clone, Debug)]
pub struct GoldLabel {
    pub text: &'static str,
    pub is_faulty: bool,
    /// The reviewer's gold, in a sentence.
    pub correction: Option<String>,
}

impl GoldLabel {
    pub fn of(study: &Study, block: &Block, words: &Words) -> Self {
        let Some(mark) = study.ledger().bad_gold(block.gold_id) else {
            return Self { text: words.gold, is_faulty: false, correction: None };
        };
        let correction = mark.correct.map(|correct| words.say(words.correct_gold).name(correct).to_string());
        Self { text: words.fault(mark.fault), is_faulty: true, correction }
    }
}
