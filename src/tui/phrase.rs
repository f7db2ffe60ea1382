//! Values and names, in the screen's words.

use std::ops::Range;

use super::state::{Shown, ValueAt};
use super::text::{self, Styled};
use super::theme::Ink;
use crate::analysis::{Basis, Finding, Study};
use crate::run::{AnswerIx, Name};
use crate::text::line_of;
use crate::values::Support;
use crate::words::t;

/// The columns that a case's name may take in a message. A case with no name goes by its whole question.
const CASE_NAMED: usize = 32;

/// Marks all that rests on the estimate. The header says the word, once.
pub const ESTIMATED: &str = "≈";

pub fn diagnosis(finding: &Finding) -> String {
    format!("{}{}", if finding.basis == Basis::Estimate { ESTIMATED } else { "" }, finding.diagnosis.label())
}

pub fn model(name: Option<&Name>) -> &str {
    name.map_or(t!("answer¦unnamed model"), |name| name)
}

pub fn local_time(at: jiff::Timestamp) -> String {
    at.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%F %R").to_string()
}

/// The case of these equal answers, and their model where that tells them from the block's others.
pub fn subject(study: &Study, answers: &[AnswerIx]) -> String {
    let Some(&first) = answers.first() else { return String::new() };
    let (run, block) = (study.run(), study.run().block_of(first));
    let is_alike = |ix: &AnswerIx| run[*ix].model == run[first].model;
    let case = text::shortened(block.case(), CASE_NAMED);
    match run[first].model.as_deref().filter(|_| answers.iter().all(is_alike) && !block.answers.iter().all(is_alike)) {
        Some(model) => format!("{case}, {model}"),
        None => case,
    }
}

/// One value, and why it is backed or not.
pub fn value(study: &Study, shown: &Shown, at: ValueAt) -> Styled {
    let (answer, block) = (&study.run()[shown.focus], &study.run()[shown.block]);
    let (gold, context) = (block.gold.text(), block.text().unwrap_or_default());
    let (text, whose) = match at {
        ValueAt::Answer(_) => (answer.reply.text().unwrap_or_default(), ""),
        ValueAt::Gold(_) => (gold.as_str(), t!("The gold's ")),
    };
    let Some(value) = shown.traced(study, at) else { return Styled::default() };
    let line = |span: &Range<usize>| line_of(context, span.start);
    let quote = |span: &Range<usize>| context.get(span.clone()).unwrap_or_default();
    let own = text.get(value.span.clone()).unwrap_or_default();
    let mut why = match (value.support, value.evidence.first()) {
        (Support::Derived, best) => {
            let working = value.working().unwrap_or(t!("worked out from the block"));
            best.map_or_else(
                || t!("is derived: {working}", working),
                |best| t!("is derived from line {n}: {working}", n = line(best) + 1, working),
            )
        }
        (Support::Block, Some(best)) if quote(best) == own => t!("is backed by line {n}", n = line(best) + 1),
        (Support::Block, Some(best)) => {
            t!("is backed by line {n}, as {quote}", n = line(best) + 1, quote = quote(best))
        }
        (Support::Block, None) => t!("is backed by the block").to_owned(),
        (Support::Question, _) => t!("is backed: the asker said it").to_owned(),
        (Support::Gold, _) => t!("is only in the gold: the block did not deliver it").to_owned(),
        (Support::None, _) => t!("is unbacked: it is not in the block or the question").to_owned(),
        (Support::Unknown, _) => t!("cannot be checked: the block was not stored").to_owned(),
    };
    if value.is_misplaced {
        let is_other = |gold: &&usize| value.evidence.first().is_some_and(|best| line(best) != **gold);
        let gold_line = shown.evidence.gold_lines.first().filter(is_other);
        why += &gold_line.map_or(t!(", but of something else").to_owned(), |gold| {
            t!(", but the gold stands on line {n}", n = gold + 1)
        });
    } else if value.is_weak() {
        why += t!(", but weakly: that line is about something else");
    } else if let Some(near) = value.nearest_miss() {
        why += &t!("; the block has {quote}, line {n}", quote = quote(&near), n = line(&near) + 1);
    }
    let mut sentence = Styled::of(whose, Ink::Plain);
    sentence.push(own, Ink::of_value(&value)).plain(format!(" {why}."));
    sentence
}
