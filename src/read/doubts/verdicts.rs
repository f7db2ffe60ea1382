//! A deciding judge that does not seem to judge correctness.

use super::sample::{Sample, echo_of_gold, passed};
use crate::read::infer::FieldName;
use crate::read::recipe::{Role, Standing};
use crate::read::spell::words::Echo;
use crate::run::{Doubt, Doubted};
use crate::words::t;

/// A field that is plainly a verdict is doubted for never varying only from this many answers.
const ENOUGH: usize = 8;
const BLENDS: &[&str] = &["overall", "average", "avg", "mean", "combined", "composite", "weighted", "total"];

pub fn check(sample: &Sample) -> Vec<Doubt> {
    let why = never_varies(sample).or_else(|| measures_something_else(sample));
    let field = sample.field(Role::Verdict).unwrap_or("verdict");
    let doubt = |why| Doubt {
        about: Doubted::Verdict,
        message: t!(
            "the verdict, read from \"{field}\", {why}. Name another with --map verdict=PATH or --judge NAME, or get verdicts from `lastro judge`",
            field,
            why
        ),
    };
    why.map(doubt).into_iter().collect()
}

fn standing(sample: &Sample) -> Option<Standing> {
    sample
        .facts
        .recipe
        .plans
        .first()?
        .panel
        .first()
        .map(|judge| judge.standing)
        .filter(|_| sample.facts.recipe.judge.is_none())
}

/// How much of its gold each answer with this verdict has.
fn echoes(sample: &Sample, verdict: bool) -> Vec<Echo> {
    let judged =
        sample.rows.iter().filter(|(block, answer)| passed(answer) == Some(verdict) && !block.is_unanswerable());
    judged.filter_map(|(block, answer)| echo_of_gold(block, answer.reply.text()?)).collect()
}

fn never_varies(sample: &Sample) -> Option<String> {
    let [failed, passes] = sample.verdicts;
    let (verdict, others) = (passes > failed, failed.min(passes));
    let echoes = echoes(sample, verdict);
    let against = echoes.iter().filter(|&&echo| echo == if verdict { Echo::Nothing } else { Echo::All }).count();
    let is_plainly_a_verdict =
        !sample.is_chosen(Role::Verdict) && standing(sample).is_none_or(|standing| standing <= Standing::Correctness);
    let golds: std::collections::BTreeSet<String> = sample.rows.iter().map(|(block, _)| block.gold.text()).collect();
    // One gold that is missed throughout may only be worded otherwise.
    let is_enough = if is_plainly_a_verdict {
        others == 0 && against >= ENOUGH / 2 && echoes.len() >= ENOUGH && golds.len() > 1
    } else {
        // A call's status is false now and then.
        against >= 2 && 10 * others <= failed + passes
    };
    // An export of the failures alone has no pass either.
    let is_telling = if verdict {
        4 * against >= echoes.len()
    } else {
        standing(sample).is_some_and(|standing| standing != Standing::Native) && 2 * against > echoes.len()
    };
    let (every, n) = (if others == 0 { t!("every answer") } else { t!("nearly every answer") }, echoes.len());
    (is_enough && is_telling).then(|| match verdict {
        true => t!("passes {every}, yet {against} of {n} share no word with their gold", every, against, n),
        false => t!("fails {every}, yet {against} of {n} have every word of their gold", every, against, n),
    })
}

fn measures_something_else(sample: &Sample) -> Option<String> {
    let votes = &sample
        .rows
        .iter()
        .map(|(_, answer)| &answer.verdicts)
        .find(|votes| votes.first().is_some_and(|vote| vote.verdict.is_some()))?;
    let is_aside = |name: &str| Standing::of_judge(name) == Standing::Aside;
    let parts = || sample.rows.iter().flat_map(|(_, answer)| answer.verdicts.iter().skip(1));
    let is_graded = || {
        sample
            .rows
            .iter()
            .filter_map(|(_, answer)| answer.verdicts.first()?.score)
            .any(|score| score != 0.0 && score != 1.0)
    };
    let is_overlap = standing(sample).is_some_and(|standing| standing != Standing::Native)
        && Standing::of_judge(&votes[0].judge) == Standing::Overlap;
    let is_unexplained = standing(sample) == Some(Standing::Plain)
        && !sample.is_chosen(Role::Verdict)
        && sample.facts.recipe.threshold.is_none()
        && is_graded();
    let is_a_blend = sample.field(Role::Verdict).is_some_and(|field| FieldName::of(field).has_word(BLENDS));
    match &*votes[0].judge {
        judge if is_aside(judge) => Some(t!("is decided by {judge}, which does not measure correctness", judge)),
        "success" if votes.len() > 1 && parts().all(|vote| is_aside(&vote.judge)) => {
            Some(t!("rests on metrics such as {metric}, none of which measures correctness", metric = votes[1].judge))
        }
        _ if is_overlap && (is_graded() || echoes(sample, false).contains(&Echo::All)) => Some(
            t!("only measures overlap with the gold's words, which fails right answers that are worded otherwise")
                .to_owned(),
        ),
        _ if is_unexplained && is_a_blend && sample.rows.iter().all(|(block, _)| block.gold.is_missing()) => {
            Some(t!("blends several metrics, with no gold that could show correctness").to_owned())
        }
        _ if is_unexplained && echoes(sample, false).iter().filter(|&&echo| echo == Echo::All).count() >= 2 => {
            Some(t!("does not say what it measures, and fails answers that have every word of their gold").to_owned())
        }
        _ => None,
    }
}
