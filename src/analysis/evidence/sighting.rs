//! Where a block has each of the gold's items and values.

use std::rc::Rc;

use super::facts::Presence;
use super::passage::{self, Passage, Reader};
use super::prose;
use super::target::{Item, Target};
use super::terms::Terms;
use crate::order::Order;
use crate::run::Block;
use crate::text::{Span, overlap};
use crate::values::{Kind, Sources, Support, Value, words};

/// A passage with this much of the question tells of the very thing that was asked.
const SQUARELY: f32 = 0.55;

/// A passage with this much of the question is about what was asked.
const ON_TOPIC: f32 = 0.4;

/// With less than this, a passage only happens to share a word with the question.
const FAINT: f32 = 0.2;

/// This many of the gold's words do not stand together by chance.
const TELLING: u32 = 3;

/// How many of the passages most on topic are searched for a value that the block also has elsewhere.
const SECOND_LOOKS: usize = 3;

/// How many passages a heading's date may stand for.
const RECORD: usize = 30;

/// The most words that stand with the date in a heading.
const HEADING_WORDS: usize = 5;

/// What a block has of one target.
#[derive(Debug)]
pub struct Sighting {
    pub passages: Rc<[Passage]>,
    /// False where the block is known to have none of the target's own words.
    pub may_have_words: bool,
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
    pub fn new(target: &Target, block: &Block, sources: &Sources) -> Self {
        Self::by(&Reader::new(block.text().unwrap_or_default(), 1), target, block, sources)
    }

    /// One for each target.
    pub fn all(targets: &[Target], block: &Block, sources: &Sources) -> Vec<Self> {
        let reader = Reader::new(block.text().unwrap_or_default(), targets.len());
        targets.iter().map(|target| Self::by(&reader, target, block, sources)).collect()
    }

    pub fn by(reader: &Reader, target: &Target, block: &Block, sources: &Sources) -> Self {
        let (passages, may_have_words) = reader.read(target);
        let mut sighting = Self { passages, may_have_words, values: Vec::new(), items: Vec::new() };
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
    fn value(&self, target: &Target, span: &Span, block: &Block, checked: &[Value]) -> Option<ValueSighting> {
        let (text, chunk_starts) = block.context.as_ref().map(|context| (context.text(), context.chunk_starts()))?;
        let backed = |checked: &[Value], offset: usize| {
            let value = checked.iter().find(|value| overlap(&value.span(), span))?;
            let evidence = value.evidence().first().filter(|_| !value.is_weak())?;
            let span = offset + evidence.start..offset + evidence.end;
            let passage = passage::at(&self.passages, span.start)?;
            let is_derived = value.support() == Support::Derived;
            let found = ValueSighting { span, passage, is_derived, is_firm: true };
            Some(self.firmness(target, value.kind(), &found, text).map(|is_firm| ValueSighting { is_firm, ..found }))
        };
        let first = backed(checked, 0)?;
        if first.as_ref().is_some_and(|found| found.is_firm) {
            return first;
        }
        // A month on the stamp of some other line hides the "next month" on the line that was asked about.
        let mut again = self.most_on_topic(FAINT).into_iter().take(SECOND_LOOKS).filter_map(|place| {
            let record = self.record(text, chunk_starts, place);
            let alone = Sources::new().block(&text[record.clone()]).question(target.question);
            backed(&alone.check_quickly(target.text), record.start)?
        });
        again.find(|found| found.is_firm).or(first)
    }

    /// Whether a value is unlikely to stand where it does by chance; `None` if it surely does.
    fn firmness(&self, target: &Target, kind: Kind, found: &ValueSighting, block: &str) -> Option<bool> {
        let relevance = self.relevance(target, found.passage);
        match kind {
            // Every line of a day has its stamp, so a stamp dates only what its own line tells.
            Kind::Date if crate::values::is_stamp(block, &found.span) => {
                let is_near = relevance >= ON_TOPIC || self.heads_topic(block, found.passage);
                is_near.then_some(relevance >= SQUARELY)
            }
            Kind::Date if found.is_derived => Some(relevance >= FAINT),
            Kind::Date => Some(relevance > 0.0),
            // A count beside nothing but the person's name counts something else.
            Kind::Number => {
                let subject = target.topic & !target.names;
                Some(
                    relevance > 0.0
                        && (subject == 0 || self.passages[found.passage].terms & (subject | target.own) != 0),
                )
            }
            // Amounts, codes and the like are too particular.
            _ => Some(true),
        }
    }

    /// The passages with at least this much of the question, the most on topic first.
    fn most_on_topic(&self, least: f32) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.passages.len()).filter(|&at| self.passages[at].topic >= least).collect();
        places.order_by(|&a, &b| self.passages[b].topic.total_cmp(&self.passages[a].topic));
        places
    }

    /// The passage that tells of the very thing that was asked, if one does.
    pub fn squarely_on_topic(&self) -> Option<usize> {
        self.most_on_topic(SQUARELY).first().copied()
    }

    /// A passage, from the dated heading above it in its chunk unless it has a year of its own.
    pub fn record(&self, block: &str, chunk_starts: &[usize], place: usize) -> Span {
        let own = self.passages[place].span.clone();
        let chunk = chunk_starts[..chunk_starts.partition_point(|&start| start <= own.start)].last().copied();
        let above = self.passages[..place].iter().rev().take(RECORD).map(|passage| passage.span.clone());
        let mut above =
            above.take_while(|span| span.start >= chunk.unwrap_or(0) && !prose::has_year(&block[own.clone()]));
        let dated = above.find(|span| prose::has_year(&block[span.clone()]));
        dated.filter(|span| is_heading(&block[span.clone()])).map_or(own.start, |heading| heading.start)..own.end
    }

    /// Whether a passage is little more than a date, which may be that of a passage on topic near it.
    fn heads_topic(&self, block: &str, heading: usize) -> bool {
        let near = &self.passages[heading.saturating_sub(RECORD)..self.passages.len().min(heading + RECORD)];
        is_heading(&block[self.passages[heading].span.clone()]) && near.iter().any(|passage| passage.topic >= ON_TOPIC)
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
                let is_whole =
                    together == target.own && (has_name || together.count_ones() >= 2) && passage.topic > 0.0;
                passage.topic >= FAINT || is_whole || together.count_ones() + u32::from(has_name) >= TELLING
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
            ((passage.terms & words).count_ones(), prefer(at), (passage.topic * 1000.0) as u32)
        };
        let places = (0..if self.may_have_words { self.passages.len() } else { 0 }).rev();
        places.filter(|&at| self.passages[at].terms & words != 0 && allow(at)).max_by_key(rank)
    }

    /// The passages on which the gold stands, best first: each item's own, then others that have as much of it.
    pub fn places(&self, target: &Target) -> Vec<usize> {
        let mut seen: Vec<&ItemSighting> = self.items.iter().filter(|item| item.passage.is_some()).collect();
        seen.retain(|item| item.is_firm || item.presence == Presence::Present);
        seen.order_by_key(|item| (item.presence, std::cmp::Reverse(item.found)));
        let mut places: Vec<usize> = seen.iter().filter_map(|item| item.passage).collect();
        places.extend(self.values.iter().flatten().map(|value| value.passage));
        let whole = target
            .items
            .iter()
            .zip(&self.items)
            .filter(|(item, seen)| item.values.is_empty() && seen.presence == Presence::Present);
        let wholes: Vec<Terms> = whole.map(|(_, seen)| seen.words).collect();
        let repeats = |passage: &Passage| wholes.iter().any(|&words| words & !passage.terms == 0);
        let again = (0..self.passages.len()).filter(|&at| self.passages[at].topic >= ON_TOPIC);
        places.extend(again.filter(|&at| repeats(&self.passages[at])).take(if wholes.is_empty() { 0 } else { 2 }));
        places
    }
}

fn is_heading(line: &str) -> bool {
    words::content(line).nth(HEADING_WORDS).is_none()
}

#[cfg(test)]
mod tests {
    use super::super::fixture::row;
    use super::super::{sources, target};
    use super::*;
    use crate::run::Run;

    #[test]
    fn many_golds_share_one_reading_and_each_finds_what_it_would_alone() {
        let gold = "Oslo|Lima|Quito $40|Cork|the EU|Porto|rowing boats|Turin|Bergen|Nora's club|US";
        let block = "Nora joined a club in the EU\nNora rowed a boat\nThe fee is $40\nThe club is in Cork";
        let run = Run::of([row("Where is Nora's club?", gold, block, "-")]);
        let block = &run.blocks()[0];
        let (targets, sources) = (target::targets(&block.question, &block.gold), sources(block));
        let all = Sighting::all(&targets, block, &sources);
        let found = |seen: &Sighting| format!("{:?}", (&seen.passages, &seen.values, &seen.items));
        for (target, seen) in targets.iter().zip(&all) {
            assert_eq!(found(seen), found(&Sighting::new(target, block, &sources)), "{}", target.text);
        }
        assert!(Rc::ptr_eq(&all[0].passages, &all[1].passages) && !Rc::ptr_eq(&all[0].passages, &all[3].passages));
    }
}
