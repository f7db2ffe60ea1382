//! What turns one record into rows.

use serde_json::value::RawValue;

use super::error::Fault;
use super::{Options, json, native};
use crate::run::{Context, FieldRead, Place, Row};

/// One way of arranging a run's fields.
pub trait Layout: Send + Sync {
    /// The layout's name, which the container's name follows: "native".
    fn name(&self) -> &str;

    fn fields(&self) -> Vec<FieldRead>;

    /// Adds the rows of one record, which is the text of a JSON value.
    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord>;
}

/// Why a record gave no rows, with the remedy.
#[derive(Debug)]
pub struct BadRecord(pub String);

impl From<serde_json::Error> for BadRecord {
    fn from(error: serde_json::Error) -> Self {
        Self(json::explain(&error))
    }
}

/// What neighbouring records gave.
#[derive(Default)]
pub struct Batch {
    pub rows: Vec<Row>,
    pub problems: Vec<(Place, String)>,
    last_block: (String, Option<Context>),
}

impl Batch {
    /// Reads one record, and notes it as a problem if it cannot be.
    pub fn take(&mut self, record: &str, place: Place, read: impl Fn(&str, &mut Self) -> Result<(), BadRecord>) {
        let (rows, problems) = (self.rows.len(), self.problems.len());
        let mut attempt = |record: &str| {
            read(record, self).inspect_err(|_| {
                self.rows.truncate(rows);
                self.problems.truncate(problems);
            })
        };
        if let Err(BadRecord(message)) =
            attempt(record).or_else(|bad| json::mend(record).map_or(Err(bad), |mended| attempt(&mended)))
        {
            self.problems.push((Place::Whole, message));
        }
        self.rows[rows..].iter_mut().for_each(|row| row.place = place.clone());
        self.problems[problems..].iter_mut().for_each(|problem| problem.0 = place.clone());
    }

    /// The block that `raw` spells. Neighbouring rows often share one, and then it is unescaped and hashed once.
    pub fn block(
        &mut self,
        raw: &RawValue,
        parse: impl FnOnce() -> Result<Option<Context>, BadRecord>,
    ) -> Result<Option<Context>, BadRecord> {
        let (spelling, block) = &mut self.last_block;
        if spelling != raw.get() {
            *block = parse()?;
            raw.get().clone_into(spelling);
        }
        Ok(block.clone())
    }
}

/// Chooses the layout of a file from its first records.
pub fn detect(_sample: &[&str], options: &Options) -> Result<Box<dyn Layout>, Fault> {
    Ok(Box::new(native::Native::new(options)))
}
