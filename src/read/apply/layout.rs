//! What turns one record into rows.

use std::borrow::Cow;
use std::path::Path;

use super::batch::{BadRecord, Batch};
use crate::read::infer::Header;
use crate::read::json::{self, Object};
use crate::read::limits;
use crate::read::options::Choices;
use crate::read::recipe::Plan;
use crate::run::{FieldRead, Place, Row};

/// One way of arranging a run's fields.
pub trait Layout: Send + Sync {
    /// The layout's name, which the container's name follows: "native". The general one has none.
    fn name(&self) -> &str;

    fn plans(&self) -> &[Plan];

    /// The field whose items each make a row, together with the rest of the record.
    fn spread(&self) -> Option<&str> {
        None
    }

    /// The roles that it fills by itself where the plans do not, each with where it finds them.
    fn own_fields(&self) -> Vec<(&str, String)> {
        Vec::new()
    }

    /// Adds the rows of one record, which is the text of a JSON value. Records are read in any order.
    fn read(&self, record: &str, batch: &mut Batch) -> Result<(), BadRecord>;

    /// Sees the rows once more, in the file's order.
    fn finish(&self, _rows: &mut [Row]) {}

    /// Whether it also reads this record, from another list of the same document.
    fn takes(&self, _record: &Object) -> bool {
        false
    }

    fn fields(&self) -> Vec<FieldRead> {
        let mut fields =
            Vec::from_iter(self.spread().map(|key| FieldRead { read_as: "rows".into(), field: format!("{key}[]") }));
        let planned = Vec::from_iter(self.plans().iter().flat_map(Plan::fields));
        let is_planned = |role: &str| {
            self.plans().iter().any(|plan| {
                plan.slots.iter().any(|slot| slot.0.name() == role) || (role == "verdict" && !plan.panel.is_empty())
            })
        };
        let own = self.own_fields().into_iter().filter(|(role, _)| !is_planned(role));
        for read in own.map(|(role, field)| FieldRead { read_as: role.into(), field }).chain(planned) {
            if !fields.contains(&read) {
                fields.push(read);
            }
        }
        fields
    }
}

impl dyn Layout + '_ {
    /// Reads one record, and notes it as a problem if it cannot be.
    pub fn take(&self, record: &str, place: Place, batch: &mut Batch) {
        if record.len() as u64 > limits::RECORD {
            return batch.problems.push((place, limits::record_exceeded()));
        }
        let (rows, problems) = (batch.rows.len(), batch.problems.len());
        let mut attempt = |record: &str| {
            self.read(record, batch).inspect_err(|_| {
                batch.rows.truncate(rows);
                batch.problems.truncate(problems);
            })
        };
        let outcome = attempt(record).or_else(|bad| match json::mended(record) {
            Cow::Owned(mended) => attempt(&mended),
            Cow::Borrowed(_) => Err(bad),
        });
        if let Err(BadRecord(message)) = outcome {
            batch.complain(message);
        }
        batch.rows[rows..].iter_mut().for_each(|row| row.place = place.clone());
        batch.problems[problems..].iter_mut().for_each(|problem| problem.0 = place.clone());
    }

    /// A look at one record, which counts for nothing.
    pub fn first_row(&self, record: &str) -> Option<Row> {
        let mut batch = Batch::default();
        self.take(record, Place::Whole, &mut batch);
        batch.rows.into_iter().next()
    }

    /// Whether it knows where its format keeps things, and does not only go by names.
    pub fn is_a_preset(&self) -> bool {
        !self.own_fields().is_empty()
    }
}

/// Where the records come from, and what is settled about them.
#[derive(Clone)]
pub struct Origin<'a> {
    pub path: Option<&'a Path>,
    /// A layout may add to it.
    pub header: Header,
    /// Whether the records are a table's rows, where an empty text and a missing one look alike.
    pub is_table: bool,
    pub choices: &'a Choices,
}
