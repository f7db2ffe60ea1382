//! Parquet: each row as an object, with its lists and structs.

use bytes::Bytes;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use serde_json::Value;

use super::input::{Input, Opening, PARQUET};
use super::records::{Chunk, Contents, Flow, Kept, SAMPLE_SIZE, Shape, sample};
use crate::read::error::{Fault, caught};
use crate::read::limits;
use crate::run::Place;

const CHUNK: usize = 4 << 20;
/// The values of a column that are decoded at once. A block can be large.
const VALUES_AT_ONCE: usize = 64;

pub fn claims(input: &Input) -> bool {
    input.buffer.starts_with(PARQUET)
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::broken(format!("the Parquet file cannot be read ({cause}); write it again, with Snappy, zstd or gzip"))
}

/// The library panics on some damage.
fn guarded<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    caught(read).unwrap_or_else(|| Err(damaged("it is damaged")))
}

pub fn open(mut input: Input, _: &Opening) -> Result<Contents, Fault> {
    input.fill_all()?;
    let size = input.taken();
    let file = guarded(|| SerializedFileReader::new(Bytes::from(input.buffer)).map_err(damaged))?;
    let (metadata, stated) = (file.metadata(), |size: i64| u64::try_from(size).unwrap_or(u64::MAX));
    let chunks = || metadata.row_groups().iter().flat_map(|group| group.columns());
    if chunks().any(|column| stated(column.uncompressed_size()) > limits::UNPACKED_DOCUMENT.max(20 * size)) {
        return Err(Fault::broken(limits::exceeded("one column of a row group", limits::UNPACKED_DOCUMENT)));
    }
    let count = stated(metadata.file_metadata().num_rows());
    if count > limits::ITEMS as u64 {
        return Err(Fault::broken(format!("it is over the limit of {} rows", limits::ITEMS)));
    }
    let columns = metadata.file_metadata().schema_descr().columns();
    if let Some(column) = columns.iter().find(|column| column.converted_type() == ConvertedType::INTERVAL) {
        return Err(Fault::broken(format!(
            "the column {} holds intervals, which cannot be read; drop it",
            column.path()
        )));
    }
    let is_in_nanoseconds =
        |kind: &LogicalType| matches!(kind, LogicalType::Timestamp(time) if time.unit == TimeUnit::NANOS);
    let nanoseconds = columns.iter().filter(|column| column.logical_type_ref().is_some_and(is_in_nanoseconds));
    let nanoseconds = nanoseconds.map(|column| column.name().to_owned()).collect();
    let rows = RowIter::from_file_into(Box::new(file)).with_batch_size(VALUES_AT_ONCE);
    let mut flow = Rows { rows, nanoseconds, first: None, read: 0, count, size, unpacked: 0 };
    let first = flow.take(SAMPLE_SIZE)?;
    let texts = sample(first.0.iter().flat_map(|(_, record)| record).cloned());
    Ok(Contents::flowing("Parquet", Shape::Lines, texts, Rows { first: Some(first), ..flow }))
}

struct Rows {
    rows: RowIter<'static>,
    /// The names of the timestamps that the library gives as bare numbers.
    nanoseconds: Vec<String>,
    first: Option<Kept>,
    read: u64,
    count: u64,
    size: u64,
    unpacked: u64,
}

impl Rows {
    /// The next rows, until they come to this size.
    fn take(&mut self, size: usize) -> Result<Kept, Fault> {
        let (mut records, until) = (Kept::default(), self.unpacked + size as u64);
        guarded(|| {
            while self.unpacked < until
                && let Some(row) = self.rows.next()
            {
                let record = self.object(&row.map_err(damaged)?).to_string();
                (self.read, self.unpacked) = (self.read + 1, self.unpacked + record.len() as u64);
                records.0.push((Place::Record(self.read), Ok(record)));
            }
            Ok(())
        })?;
        if self.unpacked > limits::UNPACKED {
            return Err(Fault::broken(limits::unpacked_exceeded()));
        }
        Ok(records)
    }

    fn object(&self, row: &Row) -> Value {
        row.get_column_iter().map(|(name, field)| (name, self.value(name, field))).collect()
    }

    fn value(&self, name: &str, field: &Field) -> Value {
        let moment =
            |nanoseconds: i128| jiff::Timestamp::from_nanosecond(nanoseconds).ok().map(|at| at.to_string()).into();
        match field {
            Field::Null => Value::Null,
            Field::Bool(truth) => (*truth).into(),
            Field::Str(text) => text.as_str().into(),
            Field::Bytes(bytes) => std::str::from_utf8(bytes.data()).ok().into(),
            Field::Long(at) if self.nanoseconds.iter().any(|column| column == name) => moment((*at).into()),
            Field::TimestampMillis(at) => moment(i128::from(*at) * 1_000_000),
            Field::TimestampMicros(at) => moment(i128::from(*at) * 1_000),
            Field::Double(number) => (*number).into(),
            Field::Group(row) => self.object(row),
            Field::ListInternal(list) => list.elements().iter().map(|item| self.value(name, item)).collect(),
            Field::MapInternal(map) => {
                let key = |key: &Field| if let Field::Str(text) = key { text.clone() } else { key.to_string() };
                map.entries().iter().map(|(own, value)| (key(own), self.value(name, value))).collect()
            }
            Field::Float(_) | Field::Float16(_) => field.to_string().parse::<f64>().ok().into(),
            // A decimal keeps its zeros as text.
            Field::Decimal(_) | Field::Date(_) | Field::TimeMillis(_) | Field::TimeMicros(_) => {
                field.to_string().into()
            }
            whole => whole.to_string().parse().unwrap_or_default(),
        }
    }
}

impl Flow for Rows {
    fn next(&mut self) -> Result<Option<Chunk>, Fault> {
        let records = self.first.take().map_or_else(|| self.take(CHUNK), Ok)?;
        Ok((!records.0.is_empty()).then(|| Chunk::of(records)))
    }

    fn taken(&self) -> u64 {
        self.size * self.read.min(self.count) / self.count.max(1)
    }
}
