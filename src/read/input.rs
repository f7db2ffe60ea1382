//! Bytes to text: gzip, byte-order marks and `--encoding`.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{Encoding, limits};

pub const NOT_UTF8: &str = "the text is not valid UTF-8; name its encoding, such as --encoding windows-1252";

/// A stream of text, with the part that has been read but not yet used.
pub struct Input {
    reader: Box<dyn Read>,
    pub buffer: Vec<u8>,
    ended: bool,
    taken: Rc<Cell<u64>>,
    unpacked: u64,
    /// Whether the text is the file's own bytes, so that reading can resume at an offset.
    pub verbatim: bool,
    /// Whether the buffer holds the bytes of a zip archive, and no text.
    pub is_archive: bool,
}

struct Counted<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.set(self.1.get() + read as u64);
        Ok(read)
    }
}

impl Input {
    pub fn new(bytes: impl Read + 'static, encoding: Option<Encoding>) -> io::Result<Self> {
        let taken = Rc::default();
        let mut bytes = Counted(bytes, Rc::clone(&taken));
        let mut magic = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut magic)?;
        let (gzipped, is_archive) = (magic.starts_with(&[0x1f, 0x8b]), magic == b"PK\x03\x04");
        let encoding = encoding.map(|encoding| encoding.0).filter(|&encoding| encoding != UTF_8 && !is_archive);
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
        Ok(Self { reader, buffer: Vec::new(), ended: false, taken, unpacked: 0, verbatim, is_archive })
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
            return Err(too_large("the unpacked size", limits::UNPACKED));
        }
        Ok(())
    }

    /// Reads all that is left. A file that is as large on disk has no limit.
    pub fn fill_all(&mut self, path: Option<&Path>) -> io::Result<()> {
        let on_disk = path.and_then(|path| path.metadata().ok()).map_or(0, |meta| meta.len());
        while !self.ended {
            self.fill(16 << 20)?;
            if self.unpacked > limits::UNPACKED_DOCUMENT.max(2 * on_disk) {
                return Err(too_large("the unpacked size of one JSON document", limits::UNPACKED_DOCUMENT));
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

pub fn too_large(what: &str, limit: u64) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, limits::exceeded(what, limit))
}
