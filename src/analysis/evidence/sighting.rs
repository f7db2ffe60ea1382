//! Where a block has each of the gold's items and values.

use super::facts::Presence;
use super::passage::{self, Passage};
use super::prose::{self, Span};
use super::target::{Item, Target, Terms};
use crate::values::{Kind, Sources, Support, Value, words};

/// A passage with this much of the question is about what was asked.
const ON_TOPIC: f32 = 0.4;

/// With less than this, a passage only happens to share a word with the question.
const FAINT: f32 = 0.25;

/// This many of the gold's words do not stand together by chance.
const TELLING: u32 = 3;

/// How many of the passages most on topic are searched for a value that the block also has elsewhere.
const SECOND_LOOKS: usize = 3;

/// How many passages a heading's date may stand for.
const RECORD: usize = 30;

/// What a block has of one target.
#[derive(Debug)]
pub struct Sighting {
    pub passages: Vec<Passage>,
    /// One for each of [`Target::values`].
    pub values: Vec<Option<ValueSighting>>,
    /// One for each of [`Target::items`].
    pub items: Vec<ItemSighting>,
}

#[derive(Clone, Debug)]
pub struct ValueSighting {
    pub span: Span,
    pub passage: usize,
    /// The block does not state it, but gives what it is worked out from.
    pub is_derived: bool,
    /// It is unlikely to be there by chance.
    pub is_firm: bool,
}

#[derive(Clone, Debug)]
pub struct ItemSighting {
    /// The passage that has most of it, unless it is absent.
    pub passage: Option<usize>,
    pub words: Terms,
    /// How many of its words and values are there.
    pub found: u32,
    pub presence: Presence,
    /// What is there is unlikely to be there by chance.
    pub is_firm: bool,
}

impl Sighting {
    /// `sources` holds the same block.
    pub fn new(target: &Target, block: &str, sources: &Sources) -> Self {
        let mut sighting = Self { passages: passage::read(target, block), values: Vec::new(), items: Vec::new() };
        if !target.values.is_empty() {
            let checked = sources.check_quickly(target.text);
            let sight = |value: &crate::values::Found| sighting.value(target, &value.span(), block, &checked);
            sighting.values = target.values.iter().map(sight).collect();
        }
        sighting.items = target.items.iter().map(|item| sighting.item(target, item)).collect();
        sighting
    }

    /// How far a passage is about the question. One that has words of the gold is.
    fn relevance(&self, target: &Target, passage: usize) -> f32 {
        let passage = &self.passages[passage];
        if (passage.terms & target.own).count_ones() >= target.own.count_ones().clamp(1, 2) {
            1.0
        } else {
            passage.topic
        }
    }

    /// Where the block has the value that stands at `span` of the gold.
    fn value(&self, target: &Target, span: &Span, block: &str, checked: &[Value]) -> Option<ValueSighting> {
        let backed = |checked: &[Value], offset: usize| {
            let value = checked.iter().find(|value| prose::overlap(&value.span(), span))?;
            let evidence = value.evidence().first().filter(|_| !value.is_weak())?;
            let span = offset + evidence.start..offset + evidence.end;
            let passage = passage::at(&self.passages, span.start)?;
            let is_derived = value.support() == Support::Derived;
            Some((value.kind(), ValueSighting { span, passage, is_derived, is_firm: true }))
        };
        let first = backed(checked, 0);
        // Amounts, codes and the like are too particular to be there by chance; dates and counts are everywhere.
        if let Some((kind, found)) = &first
            && (!matches!(kind, Kind::Date | Kind::Number) || self.relevance(target, found.passage) >= ON_TOPIC)
        {
            return Some(found.clone());
        }
        let (kind, found) = first?;
        // A month on the stamp of some other line hides the "next month" on the line that was asked about.
        let mut topical: Vec<&Passage> = self.passages.iter().filter(|passage| passage.topic >= ON_TOPIC).collect();
        topical.sort_by(|a, b| b.topic.total_cmp(&a.topic));
        let second = topical.iter().take(SECOND_LOOKS).find_map(|passage| {
            let alone = Sources::new().block(&block[passage.span.clone()]).question(target.question);
            backed(&alone.check_quickly(target.text), passage.span.start)
        });
        if let Some((_, found)) = second {
            return Some(found);
        }
        let topic = self.passages[found.passage].topic;
        if kind == Kind::Number || !(found.is_derived || prose::is_stamp(block, &found.span)) {
            return Some(ValueSighting { is_firm: topic > 0.0, ..found });
        }
        (topic >= FAINT || self.heads_topic(block, found.passage)).then_some(ValueSighting { is_firm: false, ..found })
    }

    /// Whether a passage is little more than a date, which may be that of a passage on topic near it.
    fn heads_topic(&self, block: &str, heading: usize) -> bool {
        let near = &self.passages[heading.saturating_sub(RECORD)..self.passages.len().min(heading + RECORD)];
        words::content(&block[self.passages[heading].span.clone()]).nth(4).is_none()
            && near.iter().any(|passage| passage.topic >= ON_TOPIC)
    }

    fn item(&self, target: &Target, item: &Item) -> ItemSighting {
        let values: Vec<&ValueSighting> = self.values[item.values.clone()].iter().flatten().collect();
        let best = self.most_of(item.words, |at| values.iter().any(|value| value.passage == at), |_| true);
        let mut words = best.map_or(0, |best| self.passages[best].terms & item.words);
        // A longer item may run on to the next line, or be told in two places.
        if let Some(best) = best.filter(|_| item.words.count_ones() >= TELLING && words.count_ones() >= 2) {
            let goes_on = |at: usize| at.abs_diff(best) == 1 || self.passages[at].topic >= ON_TOPIC;
            let second = self.most_of(item.words & !words, |_| false, goes_on);
            words |= second.map_or(0, |second| self.passages[second].terms & item.words);
        }
        let presence = item.presence(words, values.len());
        let is_firm = if values.is_empty() {
            best.map(|best| &self.passages[best]).is_some_and(|passage| {
                let together = passage.terms & target.own;
                let has_name = together & target.names != 0;
                passage.topic >= FAINT || together.count_ones() + u32::from(has_name) >= TELLING
            })
        } else {
            values.iter().all(|value| value.is_firm)
        };
        ItemSighting {
            passage: values.first().map(|value| value.passage).or(best).filter(|_| presence != Presence::Absent),
            words,
            found: words.count_ones() + values.len() as u32,
            presence,
            is_firm,
        }
    }

    /// The allowed passage with most of these words; then a preferred one, then the most on topic, then the first.
    fn most_of(&self, words: Terms, prefer: impl Fn(usize) -> bool, allow: impl Fn(usize) -> bool) -> Option<usize> {
        let rank = |&at: &usize| {
            let passage = &self.passages[at];
            ((passage.terms & words).count_ones(), prefer(at), passage.topic.to_bits())
        };
        (0..self.passages.len()).rev().filter(|&at| self.passages[at].terms & words != 0 && allow(at)).max_by_key(rank)
    }

    /// The passages on which the gold stands, best first: each item's own, then others that have as much of it.
    pub fn places(&self, target: &Target) -> Vec<usize> {
        let mut seen: Vec<&ItemSighting> = self.items.iter().filter(|item| item.passage.is_some()).collect();
        seen.retain(|item| item.is_firm || item.presence == Presence::Present);
        seen.sort_by_key(|item| (item.presence, std::cmp::Reverse(item.found)));
        let mut places: Vec<usize> = seen.iter().filter_map(|item| item.passage).collect();
        places.extend(self.values.iter().flatten().map(|value| value.passage));
        let whole = target
            .items
            .iter()
            .zip(&self.items)
            .filter(|(item, seen)| item.values.is_empty() && seen.presence == Presence::Present);
        let wholes: Vec<Terms> = whole.map(|(_, seen)| seen.words).collect();
        let repeats = |passage: &Passage| wholes.iter().any(|&words| passage.terms & words == words);
        let again = (0..self.passages.len()).filter(|&at| self.passages[at].topic >= ON_TOPIC);
        places.extend(again.filter(|&at| repeats(&self.passages[at])).take(2));
        places
    }
}
