//! What pointing at a value says, and which places in the block it lights.

use std::ops::Range;

use super::marked::{Mark, Tint, Tip};
use crate::analysis::evidence::Traced;
use crate::report::story::labels::quoted;
use crate::text::line_of;
use crate::values::{Support, Value};
use crate::words::t;

/// A value can stand on hundreds of lines; the best few make the point.
const PLACES_LIT: usize = 6;

/// Numbers the places of one block as the values of its case refer to them.
pub struct Tips<'a> {
    block: &'a str,
    /// The block's grade says that it had the answer, which it may have in other words.
    had_answer: bool,
    places: Vec<Range<usize>>,
}

impl<'a> Tips<'a> {
    pub fn new(block: &'a str, had_answer: bool) -> Self {
        Self { block, had_answer, places: Vec::new() }
    }

    pub fn value(&mut self, value: &Traced) -> Mark {
        self.mark(value, value.support)
    }

    /// A value of the gold that the block lacks is not an invention, and must not look like one.
    pub fn gold_value(&mut self, value: &Value) -> Mark {
        self.mark(&value.into(), if value.support().is_unbacked() { Support::Gold } else { value.support() })
    }

    fn mark(&mut self, value: &Traced, support: Support) -> Mark {
        let line = |place: &Range<usize>| line_of(self.block, place.start) + 1;
        let k = value.evidence.first().map_or(0, line);
        let (class, mut why) = match support {
            _ if value.is_misplaced => {
                ("misplaced", t!("Line {k,} has this, but seems to say it of something other than what was asked.", k))
            }
            Support::Block if value.is_weak() => {
                ("weak", t!("This is on line {k,}, but that line seems to be about something else.", k))
            }
            Support::Block => ("backed", t!("The memory delivered this, on line {k,}.", k)),
            Support::Derived => {
                ("derived", t!("Worked out from the block, which is the text that the model read.").into())
            }
            Support::Question => ("asked", t!("The person asking said this.").into()),
            Support::Gold if self.had_answer => (
                "unchecked",
                t!("This was not found as written. The memory may have delivered it in other words.").into(),
            ),
            Support::Gold => {
                ("undelivered", t!("This is in the answer key, but was not found in what the memory delivered.").into())
            }
            // The same words may stand in the block, where they were said on another day.
            Support::None if value.value.is_some_and(Value::is_unanchored) => {
                ("unbacked", t!("The date that this stands for was not found in what the model read.").into())
            }
            Support::None => ("unbacked", t!("This was not found in what the model read.").into()),
            Support::Unknown => {
                ("unchecked", t!("This cannot be checked: what the memory delivered was not kept.").into())
            }
        };
        if let Some(working) = value.working() {
            why = format!("{why}\n{working}");
        }
        if let Some(miss) = value.nearest_miss() {
            let nearest = quoted(self.block.get(miss.clone()).unwrap_or_default());
            why = format!("{why} {}", t!("The closest is {nearest}, on line {k,}.", nearest, k = line(&miss)));
        }
        let places = value.evidence.iter().take(PLACES_LIT).cloned().chain(value.nearest_miss());
        let evidence = places.map(|place| self.number(place)).collect();
        Mark { span: value.span.clone(), role: Tint::Value(Tip { class, why, evidence }) }
    }

    /// The marks, in the block, of every place that a value refers to.
    pub fn into_places(self) -> impl Iterator<Item = Mark> {
        self.places.into_iter().enumerate().map(|(number, span)| Mark { span, role: Tint::Evidence(number) })
    }

    fn number(&mut self, place: Range<usize>) -> usize {
        self.places.iter().position(|known| *known == place).unwrap_or_else(|| {
            self.places.push(place);
            self.places.len() - 1
        })
    }
}
