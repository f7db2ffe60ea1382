//! The values of the lines that this thread has read lately.
//!
//! A memory delivers the same lines for question after question, and reading a line costs far more than hashing it.

use std::cell::RefCell;
use std::ops::Range;

use super::SoFar;
use super::habits::Habits;
use crate::values::found::Found;

/// A line has one slot, and evicts the line that was there.
const SLOTS: usize = 4096;
/// A line with more values than this is not kept, which bounds the memory.
const MOST_VALUES: usize = 16;

#[derive(Clone, Default)]
struct Line {
    key: u128,
    /// Their spans count from the line's start.
    values: Vec<Found>,
    habits: Habits,
    last_list_marker: u64,
}

thread_local! {
    static RECENT: RefCell<Vec<Line>> = RefCell::new(vec![Line::default(); SLOTS]);
}

/// Adds a line's values to `so_far`, by `read` unless they are known. The line must not be the text's first.
///
/// What a later line yields depends only on its own bytes and on the list marker before it, so these are the key.
pub(super) fn recall(text: &str, line: Range<usize>, so_far: &mut SoFar, read: impl FnOnce(&mut SoFar)) {
    let key = xxhash_rust::xxh3::xxh3_128_with_seed(text[line.clone()].as_bytes(), so_far.last_list_marker);
    let moved = |found: &Found, from: usize, to: usize| Found {
        span: found.span.start - from + to..found.span.end - from + to,
        ..found.clone()
    };
    RECENT.with_borrow_mut(|recent| {
        let slot = &mut recent[key as usize % SLOTS];
        if slot.key == key {
            for found in &slot.values {
                so_far.values.push(moved(found, 0, line.start));
            }
            so_far.habits.add(slot.habits);
            so_far.last_list_marker = slot.last_list_marker;
            return;
        }
        let (count, earlier_habits) = (so_far.values.len(), std::mem::take(&mut so_far.habits));
        read(so_far);
        if so_far.values.len() <= count + MOST_VALUES {
            slot.values.clear();
            slot.values.reserve_exact(so_far.values.len() - count);
            slot.values.extend(so_far.values[count..].iter().map(|found| moved(found, line.start, 0)));
            (slot.key, slot.habits, slot.last_list_marker) = (key, so_far.habits, so_far.last_list_marker);
        }
        so_far.habits.add(earlier_habits);
    });
}
