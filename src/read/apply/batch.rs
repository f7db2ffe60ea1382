//! What neighbouring records gave.

use std::sync::Arc;

use serde_json::value::RawValue;

use crate::read::infer::Header;
use crate::read::json::{self, Object};

use crate::read::recipe::Role;
use crate::read::spell::scalar;
use crate::run::chunks;
use crate::run::{Context, FieldRead, Name, Place, Row};

/// A block is looked for by this many of its first bytes. A shorter one is quicker to parse again.
const SOUGHT: usize = 32;
const NAMES_KEPT: usize = 16;

/// Why a record gave no rows, with the remedy.
pub struct BadRecord(pub String);

impl From<serde_json::Error> for BadRecord {
    fn from(error: serde_json::Error) -> Self {
        Self(json::explain(&error))
    }
}

/// A block, and what the first release made of it where that may differ.
pub type Delivered = (Option<Context>, Option<Context>);

#[derive(Default)]
pub struct Batch {
    pub header: Header,
    pub rows: Vec<Row>,
    pub problems: Vec<(Place, String)>,
    /// Fields that were read here, and that the file's first records lacked.
    pub late_fields: Vec<FieldRead>,
    /// The first few names of models, systems and tags.
    names: Vec<Name>,
    /// The last block, with its spelling in the file.
    last_block: Option<(Arc<RawValue>, Delivered)>,
}

impl Batch {
    pub fn under(header: &Header) -> Self {
        Self { header: header.clone(), ..Self::default() }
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

    /// The name that `raw` spells. Most rows repeat the same few.
    pub fn name(&mut self, raw: &RawValue) -> serde_json::Result<Option<Name>> {
        let spelled = raw.get().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        if let Some(name) = self.names.iter().find(|name| Some(&***name) == spelled) {
            return Ok(Some(name.clone()));
        }
        let name = scalar::name(raw)?;
        self.names.extend(name.clone().filter(|name| self.names.len() < NAMES_KEPT && !name.contains('\\')));
        Ok(name)
    }

    /// The block that `raw` spells. Neighbouring rows often share one, and then it is unescaped and hashed once.
    pub fn block(&mut self, raw: &RawValue) -> serde_json::Result<Delivered> {
        let is_same = |last: &RawValue| std::ptr::eq(last, raw) || last.get() == raw.get();
        if let Some((_, block)) = self.last_block.as_ref().filter(|(last, _)| is_same(last)) {
            return Ok(block.clone());
        }
        let block = if raw.get().starts_with(['[', '{']) {
            let value = serde_json::from_str(raw.get())?;
            let block = chunks::block(&value, chunks::Release::Current);
            let may_differ = block.as_ref().is_some_and(|block| block.text().contains("Z] ")) || value[0].is_array();
            (block, may_differ.then(|| chunks::block(&value, chunks::Release::First)).flatten())
        } else if let Some(text) = json::plain_string(raw) {
            (Some(Context::from_text(&text)), None)
        } else {
            (scalar::text(raw)?.map(|text| Context::from_text(&text)), None)
        };
        self.last_block = Some((raw.to_owned().into(), block.clone()));
        Ok(block)
    }

    /// Parses the record for `read`. Where it repeats the last block, which is most of its text, that is only compared.
    pub fn with_fields<T>(
        &mut self,
        record: &str,
        read: impl FnOnce(&Object, &mut Self) -> Result<T, BadRecord>,
    ) -> Result<T, BadRecord> {
        let around = |(block, _): &(Arc<RawValue>, _)| {
            let at = memchr::memmem::find(record.as_bytes(), block.get().as_bytes().get(..SOUGHT)?)?;
            Some((&record[..at], block.clone(), record[at..].strip_prefix(block.get())?))
        };
        if let Some((before, block, after)) = self.last_block.as_ref().and_then(around) {
            let shortened = [before, "{}", after].concat();
            let mut fields = Object::parse(&shortened).unwrap_or_default();
            // It counts only if it was the whole value of a field.
            let gap = shortened[before.len()..].as_ptr();
            if let Some((_, value)) = fields.0.iter_mut().find(|(_, value)| value.get().as_ptr() == gap) {
                *value = &block;
                return read(&fields, self);
            }
        }
        read(&Object::parse(record)?, self)
    }
}
