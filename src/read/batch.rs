//! What neighbouring records gave.

use serde_json::value::RawValue;

use super::fields::{Header, block};
use super::json;
use super::layout::Layout;
use super::options::Role;
use crate::run::{Context, FieldRead, Place, Row};

/// Why a record gave no rows, with the remedy.
#[derive(Debug)]
pub struct BadRecord(pub String);

impl From<serde_json::Error> for BadRecord {
    fn from(error: serde_json::Error) -> Self {
        Self(json::explain(&error))
    }
}

#[derive(Default)]
pub struct Batch {
    pub header: Header,
    pub rows: Vec<Row>,
    pub problems: Vec<(Place, String)>,
    /// Fields that were read here, and that the file's first records lacked.
    pub late_fields: Vec<FieldRead>,
    last_block: (String, Option<Context>),
}

impl Batch {
    pub fn under(header: &Header) -> Self {
        Self { header: header.clone(), ..Self::default() }
    }

    /// Reads one record, and notes it as a problem if it cannot be.
    pub fn take(&mut self, record: &str, place: Place, layout: &dyn Layout) {
        let (rows, problems) = (self.rows.len(), self.problems.len());
        let mut attempt = |record: &str| {
            layout.read(record, self).inspect_err(|_| {
                self.rows.truncate(rows);
                self.problems.truncate(problems);
            })
        };
        let outcome = attempt(record).or_else(|bad| match json::mended(record) {
            std::borrow::Cow::Owned(mended) => attempt(&mended),
            _ => Err(bad),
        });
        if let Err(BadRecord(message)) = outcome {
            self.complain(message);
        }
        self.rows[rows..].iter_mut().for_each(|row| row.place = place.clone());
        self.problems[problems..].iter_mut().for_each(|problem| problem.0 = place.clone());
    }

    /// Adds the row, with the header's model and system where it names none.
    pub fn add(&mut self, mut row: Row) {
        row.model = row.model.or_else(|| self.header.get(Role::Model));
        row.system = row.system.or_else(|| self.header.get(Role::System));
        self.rows.push(row);
    }

    /// Notes a problem with the record that is being read.
    pub fn complain(&mut self, message: String) {
        self.problems.push((Place::Whole, message));
    }

    /// The block that `raw` spells. Neighbouring rows often share one, and then it is unescaped and hashed once.
    pub fn block(&mut self, raw: &RawValue) -> serde_json::Result<Option<Context>> {
        let (spelling, block) = &mut self.last_block;
        if spelling != raw.get() {
            *block = block::read(raw)?;
            raw.get().clone_into(spelling);
        }
        Ok(block.clone())
    }
}
