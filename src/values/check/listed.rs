//! Counts of things that are each in the block: "three: Ana, Ivo and Lia", "seven days a week".

use std::ops::Range;

use super::{Check, Derivation, MOST_PLACES};
use crate::text::place;
use crate::values::index::Slot;
use crate::values::language::Cue;
use crate::values::meaning::{Meaning, Unit};
use crate::values::sources::Source;
use crate::values::words::Wanted;
use crate::values::{Value, token, topic};
use crate::words::t;

/// Each list costs a pass over the block, so only the first few of a text are counted.
const MOST_LISTS: usize = 8;

/// The bytes between a count and its colon, and those of the list after it.
const LEAD: usize = 100;
const LIST: usize = 4000;

impl Check<'_> {
    pub(super) fn count_lists(&self, block: &Source, values: &mut [Value]) {
        let mut lists = 0;
        for value in values.iter_mut().filter(|value| value.is_open()) {
            let Meaning::Figure(figure) = value.found.meaning else { continue };
            let Some(count) = figure.whole().filter(|_| !figure.is_ordinal).and_then(|it| usize::try_from(it).ok())
            else {
                continue;
            };
            let derivation = match figure.unit {
                Some(Unit::DAY) => self.days_a_week(block, value.span(), count),
                None if count > 1 && lists < MOST_LISTS => {
                    let items = items_after(self.text, value.span()).filter(|items| items.len() == count);
                    lists += usize::from(items.is_some());
                    items.and_then(|items| self.listed(block, &items))
                }
                _ => None,
            };
            if let Some(derivation) = derivation {
                derivation.back(value);
            }
        }
    }

    fn listed(&self, block: &Source, items: &[&str]) -> Option<Derivation> {
        let wanted = Wanted::new(items.iter().flat_map(|item| topic::words(item)).map(|word| word.stem));
        let mut places: Vec<Option<Range<usize>>> = vec![None; wanted.stems().len()];
        for (index, span) in wanted.find_in(block.text) {
            places[index].get_or_insert(span);
        }
        let place = |item: &&str| {
            let words: Vec<_> = topic::words(item).map(|word| places[wanted.index_of(word.stem)?].clone()).collect();
            let found = words.iter().flatten().count();
            words.iter().flatten().next().cloned().filter(|_| 2 * found > words.len())
        };
        let evidence: Vec<_> = items.iter().map(place).collect::<Option<_>>()?;
        Some(self.derivation(evidence, || t!("the {n} items listed, each in the block", n = items.len())))
    }

    fn days_a_week(&self, block: &Source, span: Range<usize>, count: usize) -> Option<Derivation> {
        let after = &self.text[span.end..place::line_near(self.text, span, LEAD).end];
        token::tokens(after).take(2).find(|token| token.entry.unit == Some(Unit::WEEK))?;
        let named = |weekday: i8| {
            let mut near = block.values().get(|| Slot::Weekday(weekday)..=Slot::Weekday(weekday));
            near.find(|found| found.meaning == Meaning::Weekday(weekday)).map(|found| found.span())
        };
        let mut places: Vec<_> = (0..7).filter_map(named).collect();
        let is_count = places.len() == count && count > 0;
        places.dedup();
        is_count.then(|| self.derivation(places, || t!("the block names {count} days of the week", count)))
    }
}

/// The items that a colon soon after a span announces, on the same line or as the list below it.
fn items_after(text: &str, span: Range<usize>) -> Option<Vec<&str>> {
    let colon = span.end + text[span.end..place::sentence_near(text, span, LEAD).end].find(':')? + 1;
    let rest = &text[colon..text.floor_char_boundary(colon + LIST)];
    let inline = rest[place::sentence_near(rest, 0..0, LIST)].trim_matches([' ', '*', '\r']);
    if inline.is_empty() {
        let lines = rest.lines().skip(1).filter(|line| !line.trim().is_empty() && !line.starts_with("  "));
        let is_item =
            |line: &&str| line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['-', '*', '•', '.', ')']);
        return Some(lines.take_while(is_item).take(MOST_PLACES).collect());
    }
    let mut items: Vec<&str> = inline.split(if inline.contains(';') { ';' } else { ',' }).collect();
    let last = items.pop()?;
    match token::tokens(last).find(|token| token.has(Cue::And)) {
        Some(and) => items.extend([&last[..and.start], &last[and.end..]]),
        None => items.push(last),
    }
    items.retain(|item| !item.trim().is_empty());
    Some(items)
}
