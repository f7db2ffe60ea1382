//! Which lines of a block decide the question, whether or not they hold the gold.

use super::passage::{self, Passage};
use super::target::Target;
use super::terms::{self, Terms};
use crate::order::Order;
use crate::text::Span;
use crate::values::{self, Found, Nearness, Sources};

/// What a word of the gold weighs against one of the question.
const GOLD: f32 = 1.2;
/// What the words weigh that only the turn before has, the turn after, and those further off.
const BEFORE: f32 = 0.5;
const AROUND: f32 = 0.2;
/// How much less a word weighs in a line of twice the usual length.
const LENGTH: f32 = 0.15;
/// What is left of a line that someone else says than the person asked about, and of one that only asks.
const ANOTHERS: f32 = 0.6;
const ASKS: f32 = 0.95;
/// What is left of the words of a heading, such as `RELATIONS:`.
const LABELS: f32 = 0.3;

/// How far into a line its speaker's name may stand.
const LABEL: usize = 100;

/// The name before the colon in `[8 May] Ana: I moved`.
fn speaker(line: &str) -> Option<Span> {
    let head = &line[..line.floor_char_boundary(LABEL)];
    head.match_indices(": ").find_map(|(colon, _)| {
        let start = head[..colon].rfind([')', ']', '|']).map_or(0, |at| at + 1);
        let label = &head[start..colon];
        (label.split_whitespace().count() <= 3 && !label.contains(['(', '[']) && label.ends_with(char::is_alphabetic))
            .then_some(start..colon)
    })
}

/// A score for each passage: 0 for one that has nothing of the question or the gold.
pub fn scores(target: &Target, block: &str, passages: &[Passage], sources: &Sources) -> Vec<f32> {
    let mut speakers: Vec<Option<Terms>> = Vec::with_capacity(passages.len());
    for (at, passage) in passages.iter().enumerate() {
        let (text, goes_on) = (&block[passage.span.clone()], at > 0 && passages[at - 1].line == passage.line);
        let named = || {
            speaker(text).map(|label| if passage.terms == 0 { 0 } else { target.terms_in(&text[label]) & target.topic })
        };
        speakers.push(if goes_on { speakers[at - 1] } else { named() });
    }
    let asked_about = speakers.iter().flatten().fold(0, |all, terms| all | terms) & target.names;
    let rarity = |count: usize| (1.0 + (passages.len() - count) as f32 / (count as f32 + 0.5)).ln() + 0.1;
    let mut weights = [0.0; Terms::BITS as usize];
    for term in terms::each((target.topic | target.own) & !asked_about) {
        let count = passages.iter().filter(|passage| passage.terms & term != 0).count();
        weights[term.trailing_zeros() as usize] = rarity(count) * if term & target.own == 0 { 1.0 } else { GOLD };
    }
    let weigh = |terms: Terms| terms::each(terms).map(|term| weights[term.trailing_zeros() as usize]).sum::<f32>();

    let mut by_values = vec![0.0; passages.len()];
    let asked = values::find(target.question);
    for value in target.values.iter().chain(&asked) {
        let near = near(value, passages, sources);
        for (level, weight) in [(Nearness::Told, 1.2), (Nearness::Stamped, 1.0), (Nearness::StampedSoonAfter, 0.7)] {
            let worth = weight * rarity(near.iter().filter(|(_, nearness)| *nearness >= level).count());
            near.iter().filter(|(_, nearness)| *nearness == level).for_each(|&(at, _)| by_values[at] += worth);
        }
    }

    let mean = block.len() as f32 / passages.len().max(1) as f32;
    let score = |(at, passage): (usize, &Passage)| {
        let text = block[passage.span.clone()].trim_end();
        // A reply says "I did" where the turn before it has the words of the question.
        let beside = |other: usize| passages.get(other).map_or(0, |other| other.terms & !passage.terms);
        let (before, after) = (beside(at.wrapping_sub(1)), beside(at + 1));
        let further = beside(at.wrapping_sub(2)) | beside(at + 2);
        let around = BEFORE * weigh(before & target.topic)
            + AROUND * weigh((after | further | before) & !(before & target.topic));
        let length = 1.0 + LENGTH * (text.len() as f32 / mean - 1.0).max(-0.5);
        let is_a_label = passage.terms & target.own == 0 && text.split_whitespace().nth(2).is_none();
        let own = weigh(passage.terms) / length * if is_a_label { LABELS } else { 1.0 } + by_values[at];
        let is_anothers = asked_about != 0 && speakers[at].is_some_and(|terms| terms & asked_about == 0);
        let is_a_turn = speakers[at].is_some() || own > 0.0;
        let by_speaker = if is_anothers { ANOTHERS } else { 1.0 };
        let named = if passage.terms & asked_about != 0 { 0.01 } else { 0.0 };
        (own + named + if is_a_turn { around } else { 0.0 }) * by_speaker * if text.ends_with('?') { ASKS } else { 1.0 }
    };
    passages.iter().enumerate().map(score).collect()
}

/// Each passage that comes near to the value, once.
fn near(value: &Found, passages: &[Passage], sources: &Sources) -> Vec<(usize, Nearness)> {
    let places = sources.near(value).into_iter();
    let mut near =
        Vec::from_iter(places.filter_map(|(span, nearness)| Some((passage::at(passages, span.start)?, nearness))));
    near.order_by_key(|&(at, nearness)| (at, std::cmp::Reverse(nearness)));
    near.dedup_by_key(|(at, _)| *at);
    near
}

/// The positions of the passages that scored, best first.
pub fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut order = Vec::from_iter((0..scores.len()).filter(|&at| scores[at] > 0.0));
    order.order_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}
