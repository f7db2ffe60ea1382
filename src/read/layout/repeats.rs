//! Repetition numbers for formats that repeat a test without counting.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::run::{Context, Row};

#[derive(Default)]
pub struct Repeats(Mutex<HashMap<u64, u32>>);

impl Repeats {
    pub fn number(&self, rows: &mut [Row]) {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for row in rows.iter_mut().filter(|row| row.repetition.is_none()) {
            let test = (&row.case, &row.question, &row.model, row.context.as_ref().map(Context::text));
            let count = counts.entry(FixedState::default().hash_one(test)).or_default();
            *count += 1;
            row.repetition = Some(*count);
        }
    }
}
