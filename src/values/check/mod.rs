//! Decides the support of each value in a text.

mod arithmetic;
mod calendar;
mod listed;
mod miss;
mod shown;
mod single;
mod spoken;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Range;

pub(super) use arithmetic::Combination;
pub(super) use calendar::{Basis, Dated};
pub(super) use single::Single;

use super::found::{Found, Standing};
use super::index::{Index, MOST_PLACES, Slot};
use super::meaning::{Date, Meaning, Unit};
use super::sources::Source;
use super::topic::{self, Topic};
use super::{Sources, Support, Value, grammar};
use crate::order::Order;
use crate::text::place;

/// How much of the text around a bare heading is taken for what the heading is about.
const UNDER_HEADING: usize = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    /// Only the best evidence, no working and no nearest miss.
    Quick,
}

/// How a value follows from the block.
struct Derivation {
    evidence: Vec<Range<usize>>,
    working: Option<String>,
}

pub(super) struct Check<'a> {
    sources: &'a Sources<'a>,
    text: &'a str,
    detail: Detail,
    /// The topic of the last sentence that needed one.
    topic: RefCell<Option<(Range<usize>, Topic)>>,
}

impl Derivation {
    fn back(self, value: &mut Value) {
        let Self { evidence, working } = self;
        *value = Value { evidence, working, ..Value::new(value.found.clone(), Support::Derived) };
    }
}

impl<'a> Check<'a> {
    pub fn new(sources: &'a Sources<'a>, text: &'a str, detail: Detail) -> Self {
        Self { sources, text, detail, topic: RefCell::new(None) }
    }

    pub fn values(&self) -> Vec<Value> {
        let found = grammar::parse(self.text);
        let mut values: Vec<Value> = found.iter().filter_map(|found| self.value(found)).collect();
        let Some(block) = &self.sources.block else { return values };
        self.read_prices(block, &mut values);
        self.count_lists(block, &mut values);
        self.follow_working(block, &mut values);
        for value in &mut values {
            match self.detail {
                Detail::Quick => value.evidence.truncate(1),
                Detail::Full if value.support.is_unbacked() => {
                    value.nearest_miss = self.nearest_miss(block, &value.found)
                }
                Detail::Full => {}
            }
        }
        values
    }

    fn value(&self, found: &Found) -> Option<Value> {
        match found.standing {
            Standing::Firm => Some(self.support(found)),
            Standing::Tentative if self.is_meant(found) => {
                Some(self.support(found)).filter(|value| found.figure().is_some() || value.support.is_backed())
            }
            Standing::Tentative | Standing::Implied => None,
        }
    }

    /// "One cat" is a count where the block or the gold counts cats.
    fn is_meant(&self, found: &Found) -> bool {
        let Meaning::Figure(figure) = found.meaning else { return true };
        let counts_the_same = |other: &Found| other.figure().is_some_and(|other| other.is_like(&figure));
        let in_digits = self.text.as_bytes()[found.span.start].is_ascii_digit();
        let is_as_faint = |other: &Found| in_digits && other.standing == Standing::Tentative;
        // "Um dia" and "un minuto" are manners of speaking.
        let is_measure = figure.unit.is_some_and(|unit| ![Unit::DAY, Unit::MINUTE, Unit::SECOND].contains(&unit));
        let may_be_wrong = (figure.noun.is_some() || is_measure) && !in_digits;
        let has_it =
            |source: &Index<Found>| source.stating(found).any(|other| counts_the_same(other) || is_as_faint(other));
        let has_rival = |source: &Index<Found>| {
            let near = source.widened(|| Slot::stating(&found.meaning), MOST_PLACES);
            near.filter(|other| other.standing == Standing::Firm).any(counts_the_same)
        };
        let mut sources = self.sources.block.iter().map(Source::values).chain([self.sources.golds.values()]);
        sources.any(|source| has_it(source) || (may_be_wrong && has_rival(source)))
    }

    fn support(&self, found: &Found) -> Value {
        let with = |support: Support| Value::new(found.clone(), support);
        let is_asked = || {
            let Sources { question, earlier_turns, .. } = self.sources;
            question.values().states(found) || earlier_turns.values().states(found) || self.is_asked_relatively(found)
        };
        let Some(block) = &self.sources.block else {
            return with(if is_asked() { Support::Question } else { Support::Unknown });
        };
        let backed = |support: Support, Derivation { evidence, working }: Derivation| {
            let weak = comes_by_chance(found) && !evidence.iter().any(|place| self.is_on_topic(block, found, place));
            Value { evidence, working, weak, ..with(support) }
        };
        let stated =
            self.stated(block, found).map(|evidence| backed(Support::Block, Derivation { evidence, working: None }));
        match stated {
            Some(value) if !value.weak => match self.dated_on_topic(block, found, &value.evidence[0]) {
                Some(derivation) => backed(Support::Derived, derivation),
                None => value,
            },
            // A match by chance gives way to any better origin.
            weak => {
                let derived = self.derived(block, found).map(|derivation| backed(Support::Derived, derivation));
                match (derived, weak) {
                    (Some(derived), _) if !derived.weak => derived,
                    _ if is_asked() => with(Support::Question),
                    (_, Some(weak)) | (Some(weak), None) => weak,
                    _ if self.sources.golds.values().states(found) => with(Support::Gold),
                    _ => with(Support::None),
                }
            }
        }
    }

    /// The places in the block that state a value, best first.
    fn stated(&self, block: &Source, found: &Found) -> Option<Vec<Range<usize>>> {
        let mut places: Vec<&Found> = block.stating(found).take(MOST_PLACES).collect();
        places.order_by_key(|place| place.span.start);
        places.dedup_by_key(|place| place.span.start);
        places.retain(|place| !self.is_stale(block, found, place));
        if places.len() > 1 {
            let is_exact = |place: &Found| found.states(place) && place.standing != Standing::Implied;
            places.order_by_cached_key(|place| Reverse((self.score(block, found, &place.span), is_exact(place))));
        }
        (!places.is_empty()).then(|| places.into_iter().map(Found::span).collect())
    }

    fn derived(&self, block: &Source, found: &Found) -> Option<Derivation> {
        found.readings().find_map(|reading| match reading {
            Meaning::Figure(figure) => {
                self.by_arithmetic(block, found, figure).or_else(|| self.by_article(block, found, figure))
            }
            Meaning::Time(_) | Meaning::Code(_) => None,
            _ => self.by_calendar(block, found, reading),
        })
    }

    fn derivation(
        &self,
        evidence: impl IntoIterator<Item = Range<usize>>,
        working: impl FnOnce() -> String,
    ) -> Derivation {
        Derivation { evidence: evidence.into_iter().collect(), working: (self.detail == Detail::Full).then(working) }
    }

    /// The candidate whose place in the block is most on topic; of equals, the first in the block.
    fn best<T>(
        &self,
        block: &Source,
        found: &Found,
        candidates: impl Iterator<Item = T>,
        place: impl Fn(&T) -> Range<usize>,
    ) -> Option<T> {
        let mut candidates = candidates.take(MOST_PLACES).peekable();
        let first = candidates.next()?;
        if candidates.peek().is_none() {
            return Some(first);
        }
        let rank = |candidate: &T| (Reverse(self.score(block, found, &place(candidate))), place(candidate).start);
        std::iter::once(first).chain(candidates).min_by_key(rank)
    }

    fn with_topic<T>(&self, found: &Found, read: impl FnOnce(&Topic) -> T) -> T {
        let mut last = self.topic.borrow_mut();
        last.take_if(|(sentence, _)| !sentence.contains(&found.span.start));
        let (_, topic) = last.get_or_insert_with(|| {
            let sentence = place::sentence(self.text, found.span());
            (sentence.clone(), Topic::new(self.sources.question_topic(), self.text, sentence))
        });
        read(topic)
    }

    fn score(&self, block: &Source, found: &Found, place: &Range<usize>) -> u32 {
        self.with_topic(found, |topic| topic.score(block.text, place.clone()))
    }

    /// A line that holds next to nothing but the value, such as a dated heading, is about what stands around it.
    fn is_on_topic(&self, block: &Source, found: &Found, place: &Range<usize>) -> bool {
        self.with_topic(found, |topic| {
            let line = &block.text[place::line_near(block.text, place.clone(), place::REACH)];
            let around = || {
                let (paragraph, starts) =
                    (place::paragraph_near(block.text, place.clone(), UNDER_HEADING), self.sources.chunk_starts);
                let (earlier, later) = starts.split_at(starts.partition_point(|&start| start <= place.start));
                let start = earlier.last().map_or(paragraph.start, |&start| start.max(paragraph.start));
                block.text.get(start..later.first().map_or(paragraph.end, |&end| end.min(paragraph.end))).unwrap_or("")
            };
            topic.is_empty() || topic.touches(line) || (topic::is_bare(line) && topic.touches(around()))
        })
    }
}

/// Whether a block about something else could well hold the value: a count, a month, a year or a run of days.
fn comes_by_chance(found: &Found) -> bool {
    match found.meaning {
        Meaning::Figure(figure) => figure.unit.is_none() && figure.whole().is_some_and(|count| count < 1000),
        Meaning::Date(Date { day, .. }) => day.is_none(),
        Meaning::Decade(_) => true,
        Meaning::Relative(relative) => relative.origin.is_some() && relative.step.is_interval(),
        Meaning::Weekday(_) | Meaning::Time(_) | Meaning::Code(_) => false,
    }
}
