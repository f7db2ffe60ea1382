//! What every container yields: records, each the text of a JSON object, with their places.

use std::borrow::Cow;
use std::sync::Arc;

use crate::read::error::Fault;
use crate::read::json::Object;
use crate::read::limits;
use crate::read::path::FieldPath;
use crate::run::Place;

/// A recipe is inferred from this many records, where the file has them.
pub const SAMPLE_RECORDS: usize = 200;
/// Or from fewer, once they come to this size.
pub const SAMPLE_SIZE: usize = 1 << 20;

/// Why a place gave no record.
#[derive(Clone, Debug)]
pub enum Unread {
    /// With the remedy.
    Bad(String),
    /// It is whole, in an encoding that the rest of the file must have too.
    Encoding,
}

/// `None` for a place that holds nothing, such as a blank line.
pub type Record<'a> = Result<Option<Cow<'a, str>>, Unread>;

/// Records that can be taken in any order, on any thread. One whose place is `Whole` goes by its number.
pub trait Records: Send + Sync {
    fn count(&self) -> usize;

    fn get(&self, at: usize) -> (Place, Record<'_>);
}

impl dyn Records + '_ {
    pub fn all(&self) -> impl Iterator<Item = (Place, Record<'_>)> {
        (0..self.count()).map(|at| self.get(at))
    }

    /// The ones that can be read.
    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.all().filter_map(|(_, record)| record.ok().flatten())
    }
}

/// Records that are held as they are.
#[derive(Default)]
pub struct Kept(pub Vec<(Place, Result<String, Unread>)>);

impl Kept {
    pub fn of(texts: impl IntoIterator<Item = String>) -> Self {
        Self(texts.into_iter().map(|text| (Place::Whole, Ok(text))).collect())
    }

    pub fn extend(&mut self, records: &dyn Records) {
        let own = |(place, record): (Place, Record)| Some((place, record.transpose()?.map(Cow::into_owned)));
        self.0.extend(records.all().filter_map(own));
    }
}

impl Records for Kept {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn get(&self, at: usize) -> (Place, Record<'_>) {
        let (place, record) = &self.0[at];
        (place.clone(), record.as_deref().map(|text| Some(text.into())).map_err(Unread::clone))
    }
}

/// Records that stand together: in one list, one object or one sheet.
#[derive(Clone)]
pub struct List {
    /// With `[]` for each list on the way.
    pub path: FieldPath,
    pub around: Option<Arc<Settings>>,
    pub records: Arc<dyn Records>,
    /// Where the records are the values of an object, their keys.
    pub keys: Arc<[String]>,
    pub likeness: Likeness,
}

impl List {
    pub fn of_rows(path: FieldPath, records: Kept) -> Self {
        Self { path, around: None, records: Arc::new(records), keys: Arc::default(), likeness: Likeness::Row }
    }
}

/// The small fields of an object that holds rows somewhere within it.
pub struct Settings {
    pub path: FieldPath,
    /// The text of an object.
    pub fields: String,
    pub outer: Option<Arc<Settings>>,
}

/// How much an object looks like a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unlike,
    /// It has an "input" or a "prompt", or a question within an object.
    Maybe,
    Row,
}

/// All that a container needs to be told of names, to find a header or the rows of a document.
pub trait Hints {
    /// Looking this many levels into the object.
    fn likeness(&self, object: &Object, levels: usize) -> Likeness;

    fn is_question(&self, key: &str) -> bool;

    /// Whether these cells name a question and an answer, and how many of them are known words.
    fn heading(&self, cells: &[String]) -> (bool, usize);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One record after another, of which the first may speak of them all.
    Lines,
    /// Several lists, of which one kind holds the rows.
    Document,
    /// Cells with no type, where an empty text and a missing one look alike.
    Table,
    /// Tables, of which any number hold rows.
    Sheets,
    /// Inspect's samples.
    Log,
}

/// An opened file.
pub struct Contents {
    /// "JSON Lines", "CSV".
    pub kind: &'static str,
    pub shape: Shape,
    /// With a flow, one list of the first records.
    pub lists: Vec<List>,
    /// Every record from the start, for a file that is not held whole.
    pub flow: Option<Box<dyn Flow>>,
    /// The only line of a file that may as well be a document.
    pub only_line: Option<String>,
}

impl Contents {
    pub fn held(kind: &'static str, shape: Shape, lists: Vec<List>) -> Self {
        Self { kind, shape, lists, flow: None, only_line: None }
    }

    pub fn flowing(kind: &'static str, shape: Shape, first: Vec<String>, flow: impl Flow + 'static) -> Self {
        let list = List::of_rows(FieldPath::default(), Kept::of(first));
        Self { flow: Some(Box::new(flow)), ..Self::held(kind, shape, vec![list]) }
    }

    /// Reads the rest of a flow into its list.
    pub fn gather(&mut self) -> Result<(), Fault> {
        let (Some(mut flow), Some(list)) = (self.flow.take(), self.lists.first_mut()) else { return Ok(()) };
        let (mut all, mut size) = (Kept::default(), 0);
        while let Some(chunk) = flow.next()? {
            let before = all.0.len();
            all.extend(&*chunk.records);
            size += all.0[before..].iter().flat_map(|(_, record)| record).map(String::len).sum::<usize>() as u64;
            if size > limits::UNPACKED_DOCUMENT.max(2 * flow.taken()) {
                return Err(Fault::broken(limits::exceeded(
                    "a file that must be held whole",
                    limits::UNPACKED_DOCUMENT,
                )));
            }
        }
        list.records = Arc::new(all);
        Ok(())
    }
}

pub struct Chunk {
    pub records: Box<dyn Records>,
    /// It follows the last line break, and so may be half written.
    pub is_tail: bool,
}

impl Chunk {
    pub fn of(records: impl Records + 'static) -> Self {
        Self { records: Box::new(records), is_tail: false }
    }
}

/// What became of a tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// It will be read once there is more of it.
    Waits,
    Read,
    Torn,
}

/// A file's records, a chunk at a time.
pub trait Flow {
    fn next(&mut self) -> Result<Option<Chunk>, Fault>;

    /// How many of the file's own bytes are behind.
    fn taken(&self) -> u64;

    /// The way to go on when the file has grown, if there is one.
    fn resume(&self, _tail: Tail) -> Option<Resume> {
        None
    }
}

/// Reads on from a file that is positioned at the offset.
pub type ReadOn = dyn Fn(std::fs::File) -> Result<Box<dyn Flow>, Fault> + Send + Sync;

/// Where reading stopped.
#[derive(Clone)]
pub struct Resume {
    /// In the file's own bytes.
    pub offset: u64,
    /// Whether the last record was read without its line break, so that only a line break may follow.
    pub is_open: bool,
    pub read_on: Arc<ReadOn>,
}

/// The first of the records, up to the sample's limits.
pub fn sample<S: AsRef<str>>(records: impl IntoIterator<Item = S>) -> Vec<S> {
    let mut size = 0;
    let has_room = |record: &S| {
        let before = size;
        size += record.as_ref().len();
        before < SAMPLE_SIZE
    };
    let records = records.into_iter().filter(|record| record.as_ref().len() as u64 <= limits::RECORD);
    records.take(SAMPLE_RECORDS).take_while(has_room).collect()
}
