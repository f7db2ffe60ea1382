//! Identifiers, which match by their letters and digits alone.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) struct Code {
    hash: u64,
    /// The last eight characters, the very last in the lowest byte.
    tail: u64,
    len: u8,
    /// Whether the text gave it as the end of a longer code.
    is_ending: bool,
}

impl Code {
    /// The fewest characters that can be announced as an ending.
    pub const SHORTEST_ENDING: usize = 3;

    pub fn new(text: &str) -> Self {
        let empty = Self { hash: 0, tail: 0, len: 0, is_ending: false };
        Self::characters(text).fold(empty, |code, byte| Self {
            hash: (code.hash.rotate_left(5) ^ u64::from(byte)).wrapping_mul(0x517c_c1b7_2722_0a95),
            tail: code.tail << 8 | u64::from(byte),
            len: code.len.saturating_add(1),
            ..code
        })
    }

    pub fn ending(text: &str) -> Self {
        Self { is_ending: true, ..Self::new(text) }
    }

    /// The characters that count, in lower case.
    pub fn characters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte | 0x20)
    }

    /// The same for a code and for each of its endings.
    pub fn shortest_ending(&self) -> u64 {
        self.last(Self::SHORTEST_ENDING)
    }

    /// The same for two spellings of one code.
    pub fn identity(&self) -> u64 {
        self.hash
    }

    fn last(&self, count: usize) -> u64 {
        self.tail & u64::MAX >> (64 - 8 * count.clamp(1, 8))
    }

    pub(super) fn states(&self, other: &Self) -> bool {
        (self.hash, self.len) == (other.hash, other.len)
            || (other.is_ending && self.last(other.len.into()) == other.tail)
    }
}
