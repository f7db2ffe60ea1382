//! Bytes to text: gzip, byte-order marks and `--encoding`.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::records::{Hints, SAMPLE_SIZE};
use crate::read::error::{Fault, NOT_UTF8};
use crate::read::limits;

/// How files start that are not text.
pub const ZIP: &[u8] = b"PK\x03\x04";
pub const PARQUET: &[u8] = b"PAR1";
pub const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

/// A document above this size is not held whole.
const LARGE: u64 = 4 << 20;

/// A character encoding, by any of its standard labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or_else(|| format!("\"{label}\" is not a known encoding; try windows-1252, latin1 or utf-16le"))
    }
}

/// What a container is told before it opens a file.
pub struct Opening<'a> {
    pub encoding: Option<Encoding>,
    /// The file may still be being written.
    pub is_live: bool,
    pub hints: &'a dyn Hints,
}

/// In lower case, and from before a `.gz`.
pub fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}

/// A stream of text, with the part that has been read but not yet used.
pub struct Input {
    reader: Box<dyn Read>,
    pub buffer: Vec<u8>,
    ended: bool,
    taken: Rc<Cell<u64>>,
    unpacked: u64,
    /// Whether the text is the file's own bytes, so that reading can resume at an offset.
    pub verbatim: bool,
    pub extension: String,
    on_disk: u64,
    path: Option<PathBuf>,
}

struct Counted(Box<dyn Read>, Rc<Cell<u64>>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.set(self.1.get() + read as u64);
        Ok(read)
    }
}

impl Input {
    pub fn new(bytes: Box<dyn Read>, encoding: Option<Encoding>) -> io::Result<Self> {
        let taken = Rc::default();
        let mut bytes = Counted(bytes, Rc::clone(&taken));
        let mut magic = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut magic)?;
        let (gzipped, is_binary) = (magic.starts_with(&[0x1f, 0x8b]), is_binary(&magic));
        let encoding = encoding.map(|encoding| encoding.0).filter(|&encoding| encoding != UTF_8 && !is_binary);
        let is_utf8 = encoding_rs::Encoding::for_bom(&magic).map_or(encoding.is_none(), |(marked, _)| marked == UTF_8);
        let bytes = Cursor::new(magic).chain(bytes);
        let bytes: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        let (reader, verbatim) = (Box::new(text), is_utf8 && !gzipped);
        Ok(Self {
            reader,
            buffer: Vec::new(),
            ended: false,
            taken,
            unpacked: 0,
            verbatim,
            extension: String::new(),
            on_disk: 0,
            path: None,
        })
    }

    pub fn named(self, path: &Path) -> Self {
        let on_disk = path.metadata().map_or(0, |meta| meta.len());
        Self { extension: extension(path), on_disk, path: Some(path.to_owned()), ..self }
    }

    /// The file once more and its size, if it is a large one that holds the text as it is.
    pub fn reopened(&self) -> Option<(File, u64)> {
        let path = self.path.as_ref().filter(|_| self.verbatim && self.on_disk > LARGE)?;
        Some((File::open(path).ok()?, self.on_disk))
    }

    /// Reads enough to tell the container by.
    pub fn begin(&mut self) -> Result<(), Fault> {
        self.fill(SAMPLE_SIZE)?;
        let start = self.buffer.trim_ascii_start();
        if is_binary(&self.buffer) {
            return Ok(());
        } else if start.is_empty() && self.ended {
            return Err(Fault::Empty);
        } else if start.iter().take(64).filter(|&&byte| byte == 0).count() > 1 {
            return Err(Fault::broken(NOT_UTF8.replace("windows-1252", "utf-16le")));
        }
        // Some whole lines, though one can be longer than the sample.
        let has_lines = |buffer: &[u8]| memchr::memchr_iter(b'\n', buffer).nth(2).is_some();
        // A document is often one line.
        let most = if self.extension == "json" { LARGE } else { limits::RECORD };
        while !self.ended && self.buffer.len() as u64 <= most && !has_lines(&self.buffer) {
            self.fill(self.buffer.len().min(16 << 20))?;
        }
        Ok(())
    }

    /// Reads up to `more` further bytes into the buffer.
    pub fn fill(&mut self, more: usize) -> io::Result<()> {
        if self.ended {
            return Ok(());
        }
        self.buffer.reserve_exact(more);
        let read = self.reader.by_ref().take(more as u64).read_to_end(&mut self.buffer)?;
        self.ended = read < more;
        self.unpacked += read as u64;
        if self.unpacked > limits::UNPACKED.max(self.taken()) {
            return Err(too_large(limits::unpacked_exceeded()));
        }
        Ok(())
    }

    /// Reads all that is left. A file that is as large on disk has no limit.
    pub fn fill_all(&mut self) -> io::Result<()> {
        while !self.ended {
            self.fill(16 << 20)?;
            if self.unpacked > limits::UNPACKED_DOCUMENT.max(2 * self.on_disk) {
                return Err(too_large(limits::exceeded(
                    "the unpacked size of one document",
                    limits::UNPACKED_DOCUMENT,
                )));
            }
        }
        Ok(())
    }

    pub fn ended(&self) -> bool {
        self.ended
    }

    /// How many of the file's own bytes have been read.
    pub fn taken(&self) -> u64 {
        self.taken.get()
    }
}

fn is_binary(start: &[u8]) -> bool {
    [ZIP, PARQUET, COMPOUND].iter().any(|magic| start.starts_with(magic))
}

fn too_large(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
