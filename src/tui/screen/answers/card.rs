//! One answer, or several equal ones: the text, and all that was said of it.

use foldhash::HashSet;

use super::gold::presence_sign;
use crate::analysis::evidence::{AnswerEvidence, Traced};
use crate::analysis::{Diagnosis, Finding, Rate, Study};
use crate::order::Order;
use crate::report::reviews;
use crate::report::sheet::verdict_sign;
use crate::run::{AnswerIx, Grade, Judgement, PlayedStep, Reply};
use crate::tui::action::{Action, Look};
use crate::tui::phrase;
use crate::tui::state::{Against, App, Shown, ValueAt};
use crate::tui::text::{Paint, Styled, diff};
use crate::tui::theme::Ink;
use crate::words::t;

/// Styles each value of a text by its support, and lets a click choose it. `of` is `None` for the gold.
pub fn paint_values(text: &mut Styled, values: &[Traced], of: Option<AnswerIx>, spotlight: Option<usize>) {
    text.paints.extend(values.iter().enumerate().map(|(n, value)| Paint {
        span: value.span.clone(),
        ink: if spotlight == Some(n) { Ink::Spotlight } else { Ink::of_value(value) },
        click: Some(Action::Look(Look::ValueOf(of, n))),
    }));
}

/// An answer's text with its highlights.
fn highlighted(study: &Study, ix: AnswerIx, evidence: &AnswerEvidence, spotlight: Option<usize>) -> Styled {
    let mut text = match &study.run()[ix].reply {
        Reply::Error(error) => return Styled::of(t!("The call failed: "), Ink::Caution).plain(error).clone(),
        Reply::Text(text) if text.trim().is_empty() => return Styled::of(t!("(an empty answer)"), Ink::Muted),
        Reply::Text(text) => Styled::of(text.trim_end(), Ink::Plain),
    };
    text.paints.extend(Paint::all(&evidence.gold_marks, Ink::Gold));
    paint_values(&mut text, &evidence.traced(), Some(ix), spotlight);
    text
}

/// The same, for a screen on which no value can be chosen.
pub fn unclickable(study: &Study, ix: AnswerIx, evidence: &AnswerEvidence) -> Styled {
    let mut text = highlighted(study, ix, evidence, None);
    text.paints.iter_mut().for_each(|paint| paint.click = None);
    text
}

/// The card's text: highlighted, or as a diff when one is asked for.
pub fn text(app: &App, shown: &Shown, card: &[AnswerIx]) -> Styled {
    let (run, in_focus) = (app.study.run(), card.contains(&shown.focus));
    let reply = |ix: AnswerIx| run[ix].reply.text().unwrap_or_default();
    let Some(against) = shown.diff.filter(|_| in_focus) else {
        let spotlight = if let (Some(ValueAt::Answer(n)), true) = (shown.value, in_focus) { Some(n) } else { None };
        return highlighted(&app.study, card[0], shown.of(&app.study, card[0]), spotlight);
    };
    let (name, other) = match against {
        Against::Gold => (t!("the gold"), run[shown.block].gold.text()),
        Against::Answer(ix) => (phrase::model(run[ix].model.as_ref()), reply(ix).to_owned()),
    };
    let mut text = Styled::of(t!("diff: "), Ink::Muted);
    text.push(t!("only in {name}", name), Ink::Removed).plain(" ").push(t!("only here"), Ink::Added);
    text.line().append(diff::words(&other, reply(card[0])));
    text
}

/// The verdict as signs, such as "✗→✓" for a failure that a reviewer passed.
pub fn signs(finding: &Finding) -> Styled {
    if finding.diagnosis == Diagnosis::Error {
        return Styled::of("!", Ink::Caution);
    }
    let mut signs = Styled::of(verdict_sign(finding.judged), Ink::of_verdict(finding.judged));
    if finding.reviewed.is_some_and(|reviewed| Some(reviewed) != finding.judged) {
        signs.plain("→").push(verdict_sign(finding.reviewed), Ink::of_verdict(finding.reviewed));
    }
    signs
}

/// A share of passes, styled by whether it is all, some or none.
pub fn share(rate: Rate) -> Styled {
    let ink = match rate {
        Rate { n: 0, .. } => Ink::Muted,
        Rate { k: 0, .. } => Ink::Bad,
        Rate { k, n } if k == n => Ink::Good,
        _ => Ink::Caution,
    };
    Styled::of(rate.to_string(), ink)
}

/// Empty where there is nothing to diagnose.
pub fn diagnosis(finding: &Finding) -> Styled {
    if finding.diagnosis == Diagnosis::Ok {
        Styled::default()
    } else {
        Styled::of(phrase::diagnosis(finding), Ink::Plain)
    }
}

/// The verdict and the diagnosis, for a heading.
pub fn outcome(finding: &Finding) -> Styled {
    let (mut outcome, diagnosis) = (signs(finding), diagnosis(finding));
    outcome.plain(if diagnosis.is_empty() { "" } else { " " }).append(diagnosis);
    outcome
}

/// Each distinct thing that the judges said of these answers, those of the primary judge first.
pub fn votes<'a>(study: &'a Study, card: &[AnswerIx]) -> Vec<&'a Judgement> {
    let mut votes: Vec<&Judgement> = Vec::new();
    for vote in card.iter().flat_map(|&ix| &study.run()[ix].verdicts) {
        if !votes.contains(&vote) {
            votes.push(vote);
        }
    }
    votes.order_by_key(|vote| Some(&*vote.judge) != study.primary_judge(card[0]));
    votes
}

/// A reminder beside a verdict that was given before the gold was corrected.
fn against_old_gold(study: &Study, ix: AnswerIx, against: Option<&str>) -> Styled {
    let is_old = study.run().block_of(ix).correction().is_some_and(|gold| against != Some(gold));
    Styled::of(if is_old { t!(" (against the old gold)") } else { "" }, Ink::Caution)
}

pub fn score(vote: &Judgement) -> Styled {
    let words =
        vote.score.map(|score| t!(", score {score}", score = crate::words::decimal((score * 100.0).round() / 100.0)));
    Styled::of(words.unwrap_or_default(), Ink::Muted)
}

pub fn vote(vote: &Judgement, remark: Styled) -> Styled {
    let mut line = Styled::of(format!("{}: ", vote.judge), Ink::Muted);
    line.push(vote.verdict.map_or(t!("unjudged"), |verdict| verdict.label()), Ink::of_verdict(vote.verdict));
    line.append(score(vote)).append(remark);
    line.push(vote.reason.as_ref().map(|reason| format!(" · {}", reason.trim())).unwrap_or_default(), Ink::Muted);
    line
}

/// What the reviewers, the judges and the checklist say. The reviewers come first, as a long reason may not fit.
pub fn verdicts(app: &App, shown: &Shown, card: &[AnswerIx]) -> Styled {
    let mut lines = remarks(app, card);
    let steps = if card.contains(&shown.focus) { shown.steps.as_slice() } else { &[] };
    let is_step = |vote: &&Judgement| steps.iter().any(|step| step.description == *vote.judge);
    let votes = votes(&app.study, card).into_iter().filter(|vote| !is_step(vote));
    let marked = |one: &Judgement| vote(one, against_old_gold(&app.study, card[0], one.against.as_deref()));
    for line in votes.map(marked).chain(steps.iter().map(step)) {
        lines.add_line(line);
    }
    lines.add_line(checklist(app, shown, card));
    lines
}

fn step(step: &PlayedStep) -> Styled {
    let verdict = step.status.verdict();
    let mut line = Styled::of(format!("{} {:>2} ", verdict_sign(verdict), step.step), Ink::of_verdict(verdict));
    line.plain(&step.description).push(format!(" · {}", step.result), Ink::Muted);
    for detail in &step.details {
        line.plain("\n     ").push(detail, Ink::Caution);
    }
    line
}

/// Which of the gold's items the answer has.
pub fn checklist(app: &App, shown: &Shown, card: &[AnswerIx]) -> Styled {
    let (study, mut lines) = (&app.study, Styled::default());
    let (gold, found) = (study.run()[shown.block].gold.text(), &shown.of(study, card[0]).items);
    for (item, &presence) in shown.evidence.items.iter().zip(found).filter(|_| found.len() > 1) {
        let (sign, ink) = presence_sign(presence);
        lines
            .then("  ")
            .push(sign, ink)
            .push(format!("\u{a0}{}", gold.get(item.span.clone()).unwrap_or_default()), Ink::Muted);
    }
    lines
}

/// The reviewers' words, and the flags.
pub fn remarks(app: &App, card: &[AnswerIx]) -> Styled {
    let (study, mut lines) = (&app.study, Styled::default());
    let mut said: Vec<Styled> = Vec::new();
    for &ix in card {
        let marks = study.marks(ix);
        let who = |name: &str| if name == &*app.settings.reviewer { t!("you").to_owned() } else { name.to_owned() };
        for (review, verdict) in &marks.verdicts {
            let mut line = Styled::of(format!("{}: ", who(&review.reviewer)), Ink::Strong);
            line.push(verdict.label(), Ink::of_verdict(Some(*verdict)));
            said.push(line.append(against_old_gold(study, ix, review.against.as_deref())).clone());
        }
        for review in &marks.notes {
            let mut line = Styled::of(t!("note ({who}): ", who = who(&review.reviewer)), Ink::Strong);
            said.push(line.plain(review.note.as_deref().unwrap_or_default()).clone());
        }
        for entry in study.outdated(ix) {
            let review = entry.review();
            let mut line = Styled::of(t!("outdated ({who}): ", who = who(&review.reviewer)), Ink::Caution);
            said.push(line.plain(reviews::said(review)).clone());
        }
    }
    let mut seen = HashSet::default();
    for line in said.into_iter().filter(|line| seen.insert(line.text.clone())) {
        lines.line().append(line);
    }
    lines.add_line(labels(study, card));
    lines
}

/// The flags, the reviewers' tags, and the like.
fn labels(study: &Study, card: &[AnswerIx]) -> Styled {
    let (marks, mut labels) = (study.marks(card[0]), Styled::default());
    let starred = card.iter().any(|&ix| study.marks(ix).starred);
    for (_, word) in
        [(starred, t!("★ starred")), (marks.deferred, t!("deferred"))].into_iter().filter(|(holds, _)| *holds)
    {
        labels.then(" · ").push(word, Ink::Strong);
    }
    for tag in marks.tags {
        labels.then(" · ").push(format!("#{tag}"), Ink::Accent);
    }
    if let Some(opinion) = study.facts(card[0]).opinion.filter(|_| study.run()[card[0]].steps().is_empty()) {
        let is_against =
            study.finding(card[0]).verdict().is_some_and(|verdict| verdict.is_right() != (opinion.grade == Grade::Yes));
        let words = match opinion.grade {
            Grade::Yes => t!("states the gold"),
            Grade::Partial => t!("part of the gold"),
            Grade::No => t!("not the gold"),
        };
        labels.then(" · ").push(words, if is_against { Ink::Caution } else { Ink::Muted });
    }
    for flag in study.finding(card[0]).flags.iter() {
        labels.then(" · ").push(flag.label(), Ink::Caution);
    }
    labels
}
