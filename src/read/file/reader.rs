//! A recipe made ready to turn records into rows.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::order::Order;
use crate::read::apply::join::{self, Joiner};
use crate::read::apply::{Batch, Layout};
use crate::read::doubts::Facts;
use crate::read::infer::{Header, Profile};
use crate::read::options::Choices;
use crate::read::path::FieldPath;
use crate::read::source::{Records, Unread};
use crate::run::{FieldRead, Judgement, Name, Place, Row};

pub struct Reader {
    pub layout: Box<dyn Layout>,
    pub joiners: Vec<Joiner>,
    pub facts: Arc<Facts>,
}

/// The rows of a file that are read alike: all of them, or in a workbook some sheets.
pub struct Part {
    pub reader: Arc<Reader>,
    /// Of a file that flows, only the first records.
    pub lists: Vec<(Header, Arc<dyn Records>)>,
    /// The paths of those lists, and of any that only repeat them.
    pub paths: Vec<FieldPath>,
    /// The layout and the container, in words.
    pub format: String,
    /// The lists that look like rows, and are not read.
    pub left_out: Vec<String>,
    pub profile: Profile,
    pub choices: Choices,
    /// A run beside it with the same fields, whose saved recipe reads them otherwise.
    pub offer: Option<PathBuf>,
}

impl Part {
    pub fn facts(&self) -> &Facts {
        &self.reader.facts
    }

    /// Which field is read as what. The header counts for what the rows do not say.
    pub fn fields(&self) -> Vec<FieldRead> {
        let mut fields = self.reader.layout.fields();
        let unsaid: Vec<_> =
            self.lists[0].0.fields().filter(|new| fields.iter().all(|old| old.read_as != new.read_as)).collect();
        let joins = self.facts().recipe.joins.iter().map(|join| FieldRead {
            read_as: format!("{}, joined by {}", join.under, join.key),
            field: join.partner.to_string(),
        });
        let left_out = self
            .left_out
            .iter()
            .map(|list| FieldRead { read_as: "not read (see --map rows)".into(), field: list.clone() });
        fields.extend(unsaid.into_iter().chain(joins).chain(left_out));
        fields
    }
}

impl Reader {
    /// The rows of some records, and the first place that is in another encoding. `before` records precede the list.
    pub fn batch(
        &self,
        records: &dyn Records,
        range: Range<usize>,
        before: usize,
        header: &Header,
    ) -> (Batch, Option<Place>) {
        let (mut batch, mut foreign) = (Batch::under(header), None);
        batch.rows.reserve(range.len());
        for at in range {
            let (place, record) = records.get(at);
            let place = if place == Place::Whole { Place::Record((before + at + 1) as u64) } else { place };
            match record {
                Ok(Some(record)) => self.take(record, before + at, place, &mut batch),
                Ok(None) => {}
                Err(Unread::Bad(message)) => batch.problems.push((place, message)),
                Err(Unread::Encoding) => foreign = foreign.or(Some(place)),
            }
        }
        if let Some(judge) = &self.facts.recipe.judge {
            batch.rows.iter_mut().for_each(|row| put_first(row, judge));
        }
        (batch, foreign)
    }

    pub fn first_row(&self, records: &dyn Records, at: usize) -> Option<Row> {
        self.layout.first_row(&join::merge_all(&self.joiners, records.get(at).1.ok()??, at, &mut drop))
    }

    fn take(&self, record: Cow<str>, position: usize, place: Place, batch: &mut Batch) {
        let (mut missed, before) = (Vec::new(), batch.rows.len());
        let record = join::merge_all(&self.joiners, record, position, &mut |joiner| missed.push(joiner));
        self.layout.take(&record, place, batch);
        missed.into_iter().for_each(|joiner| self.facts.count_unpartnered(joiner, batch.rows.len() - before));
    }
}

/// Where that judge is silent, the next one must not decide in its place.
fn put_first(row: &mut Row, judge: &Name) {
    if !row.verdicts.is_empty() && row.verdicts.iter().all(|vote| vote.judge != *judge) {
        row.verdicts.push(Judgement::new(judge.clone(), None));
    }
    row.verdicts.order_by_key(|vote| vote.judge != *judge);
}
