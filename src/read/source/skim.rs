//! A large JSON document in little memory: its skeleton is held, and its rows are fetched from the file.
//!
//! The skeleton is the document with each long list of rows cut short, so the rows are located as in a small one.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use foldhash::HashMap;

use super::locate::{LOOKED_AT, SETTINGS_SIZE, likeness_of_item};
use super::records::{Hints, Likeness, Record, Records, Unread};
use crate::read::json::{self, Object};
use crate::read::limits;
use crate::run::Place;

const BUFFER: usize = if cfg!(test) { 61 } else { 256 << 10 };

pub struct Skeleton {
    pub text: String,
    /// Offsets in the text with their offsets in the file, wherever the two part further.
    anchors: Vec<(usize, u64)>,
    /// The items that were cut from each list, by the offset in the text at which its last one ends.
    cut: HashMap<usize, Vec<Range<u64>>>,
    document: Arc<Document>,
}

struct Document {
    file: Mutex<File>,
    modified: Option<SystemTime>,
    needs_mending: bool,
}

impl Skeleton {
    /// `None` for anything but one sound value. Reading it whole then tells what is wrong, and where.
    pub fn of(file: File, hints: &dyn Hints) -> Option<Self> {
        let modified = file.metadata().ok()?.modified().ok();
        let mut skimmer = Skimmer {
            input: BufReader::with_capacity(BUFFER, file),
            at: 0,
            hints,
            text: Vec::new(),
            is_keeping: true,
            anchors: vec![(0, 0)],
            cut: HashMap::default(),
            needs_mending: false,
        };
        skimmer.value(0).filter(|()| skimmer.peek().is_none())?;
        let Skimmer { input, text, anchors, cut, needs_mending, .. } = skimmer;
        let document = Arc::new(Document { file: Mutex::new(input.into_inner()), modified, needs_mending });
        Some(Self { text: String::from_utf8(text).ok()?, anchors, cut, document })
    }

    pub fn is_whole(&self) -> bool {
        self.cut.is_empty()
    }

    /// The records that stand at these places of the text, and those that were cut after them.
    pub fn records(&self, places: Vec<Range<usize>>) -> Arc<dyn Records> {
        let in_file = |offset: usize| {
            let (own, theirs) = self.anchors[self.anchors.partition_point(|&(own, _)| own <= offset) - 1];
            theirs + (offset - own) as u64
        };
        let cut = places.last().and_then(|last| self.cut.get(&last.end)).into_iter().flatten().cloned();
        let spans = places.iter().map(|place| in_file(place.start)..in_file(place.end - 1) + 1).chain(cut).collect();
        Arc::new(Fetched { document: self.document.clone(), spans })
    }
}

struct Fetched {
    document: Arc<Document>,
    spans: Vec<Range<u64>>,
}

impl Document {
    fn read(&self, span: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (span.end - span.start) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(span.start))?;
        let outcome = file.read_exact(&mut bytes);
        if file.metadata()?.modified().ok() != self.modified {
            return Err(io::Error::other("the file changed while it was read; open it again"));
        }
        outcome.map(|()| bytes)
    }
}

impl Records for Fetched {
    fn count(&self) -> usize {
        self.spans.len()
    }

    fn get(&self, at: usize) -> (Place, Record<'_>) {
        let read = self.document.read(&self.spans[at]).map_err(|error| Unread::Bad(error.to_string()));
        let record = read.and_then(|mut bytes| {
            if self.document.needs_mending {
                json::mend(&mut bytes);
            }
            String::from_utf8(bytes).map_err(|_| Unread::Encoding)
        });
        (Place::Whole, record.map(|text| Some(Cow::Owned(text))))
    }
}

/// Each step gives `None` where the document is cut short or out of shape. A misspelt value is left to the parser.
struct Skimmer<'h> {
    input: BufReader<File>,
    at: u64,
    hints: &'h dyn Hints,
    text: Vec<u8>,
    is_keeping: bool,
    anchors: Vec<(usize, u64)>,
    cut: HashMap<usize, Vec<Range<u64>>>,
    needs_mending: bool,
}

impl Skimmer<'_> {
    fn buffer(&mut self) -> Option<&[u8]> {
        self.input.fill_buf().ok().filter(|buffer| !buffer.is_empty())
    }

    fn advance(&mut self, bytes: usize) {
        if self.is_keeping {
            self.text.extend_from_slice(&self.input.buffer()[..bytes]);
        }
        self.input.consume(bytes);
        self.at += bytes as u64;
    }

    /// The next byte that is no white space.
    fn peek(&mut self) -> Option<u8> {
        loop {
            let buffer = self.buffer()?;
            match buffer.len() - buffer.trim_ascii_start().len() {
                0 => return Some(buffer[0]),
                blank => self.advance(blank),
            }
        }
    }

    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.advance(1))
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        match self.peek().filter(|_| depth < limits::NESTING)? {
            b'"' => self.string(),
            b'{' => self.object(depth),
            b'[' => self.list(depth),
            _ => self.scalar(),
        }
    }

    fn string(&mut self) -> Option<()> {
        self.take(b'"')?;
        let mut is_escaped = false;
        loop {
            let buffer = self.buffer()?;
            let quote = memchr::memchr(b'"', buffer);
            let end = quote.unwrap_or(buffer.len());
            let slashes = buffer[..end].iter().rev().take_while(|&&byte| byte == b'\\').count();
            is_escaped = (slashes % 2 == 1) != (slashes == end && is_escaped);
            self.advance(end + usize::from(quote.is_some()));
            if quote.is_some() && !std::mem::take(&mut is_escaped) {
                return Some(());
            }
        }
    }

    fn scalar(&mut self) -> Option<()> {
        // It is kept for a moment in any case, since the buffer may end within it.
        let (start, is_keeping) = (self.text.len(), std::mem::replace(&mut self.is_keeping, true));
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.');
        while let length @ 1.. = self.buffer()?.iter().take_while(is_part).count() {
            self.advance(length);
        }
        self.is_keeping = is_keeping;
        let is_pythons = matches!(&self.text[start..], b"NaN" | b"Infinity" | b"-Infinity");
        (self.text.len() > start).then_some(())?;
        self.needs_mending |= is_pythons;
        if is_pythons || !is_keeping {
            self.text.truncate(start);
        }
        if is_pythons && is_keeping {
            self.text.extend(b"null");
            self.anchors.push((self.text.len() - 1, self.at - 1));
        }
        Some(())
    }

    fn object(&mut self, depth: usize) -> Option<()> {
        self.take(b'{')?;
        let mut goes_on = self.peek()? != b'}';
        while goes_on {
            self.string()?;
            self.take(b':')?;
            self.value(depth + 1)?;
            goes_on = self.take(b',').is_some();
        }
        self.take(b'}')
    }

    fn list(&mut self, depth: usize) -> Option<()> {
        self.take(b'[')?;
        let (start, mut first_objects, mut judged) = (self.text.len(), Vec::new(), 0);
        let mut goes_on = self.peek()? != b']';
        let mut items = 0..limits::ITEMS;
        while goes_on {
            items.next()?;
            let (is_object, from) = (self.peek()? == b'{', self.text.len());
            self.value(depth + 1)?;
            if self.is_keeping && is_object && first_objects.len() < LOOKED_AT {
                first_objects.push(from..self.text.len());
            }
            // Enough of it is kept that what holds it is not taken for settings.
            if self.text.len() - start > SETTINGS_SIZE {
                if first_objects[judged..].iter().any(|span| self.is_a_row(span)) {
                    return self.cut_list(depth);
                }
                judged = first_objects.len();
            }
            goes_on = self.take(b',').is_some();
        }
        self.take(b']')
    }

    fn is_a_row(&self, span: &Range<usize>) -> bool {
        let object = str::from_utf8(&self.text[span.clone()]).ok().and_then(|text| Object::parse(text).ok());
        object.is_some_and(|object| likeness_of_item(&object, self.hints) == Likeness::Row)
    }

    /// Only notes where the rest of a list's items are.
    fn cut_list(&mut self, depth: usize) -> Option<()> {
        self.is_keeping = false;
        let mut items = Vec::new();
        while self.take(b',').is_some() {
            self.peek().filter(|_| items.len() < limits::ITEMS)?;
            let start = self.at;
            self.value(depth + 1)?;
            items.push(start..self.at);
        }
        self.is_keeping = true;
        self.anchors.push((self.text.len(), self.at));
        self.cut.insert(self.text.len(), items);
        self.take(b']')
    }
}
