//! Words without their case and accents.

use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The characters of a text without their accents.
pub fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|&c| !is_combining_mark(c))
}

/// The text in lower case and without accents.
pub fn plain(text: &str) -> String {
    if text.is_ascii() { text.to_ascii_lowercase() } else { unaccented(text).flat_map(char::to_lowercase).collect() }
}

/// Whether a character can be part of a word. Combining accents are; the ordinal signs of `1º` are not.
#[inline]
pub fn is_letter(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_alphabetic(),
        'º' | 'ª' | '\u{2000}'..='\u{2bff}' => false,
        '\u{300}'..='\u{36f}' => true,
        _ => c.is_alphabetic(),
    }
}

/// A 1 in each of eight bytes. Scans go over every word of a block, so they test eight at once, without a branch.
pub(super) const EACH: u64 = 0x0101_0101_0101_0101;

/// The first eight bytes as one number, filled up with zeros.
#[inline]
pub(super) fn first_eight(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(eight) => u64::from_le_bytes(*eight),
        None => bytes.iter().rev().fold(0, |eight, &byte| eight << 8 | u64::from(byte)),
    }
}

/// The top bit of each of eight bytes that lies in this range of ASCII.
#[inline]
pub(super) fn within(eight: u64, first: u8, last: u8) -> u64 {
    let low = eight & (EACH * 0x7f);
    (low + EACH * u64::from(0x80 - first)) & !(low + EACH * u64::from(0x7f - last)) & !eight & (EACH * 0x80)
}

/// Up to eight opening ASCII letters, in lower case and packed in a word, and whether a wide character ends them.
#[inline]
pub fn opening_letters(bytes: &[u8]) -> (u64, bool) {
    let lower = first_eight(bytes) | (EACH * 0x20);
    let others = within(lower, b'a', b'z') ^ (EACH * 0x80);
    let first_other = others & others.wrapping_neg();
    (lower & (first_other >> 7).wrapping_sub(1), lower & first_other != 0)
}

#[inline]
pub fn count_letters(packed: u64) -> usize {
    8 - packed.leading_zeros() as usize / 8
}

/// The first letters of a word, in lower case and without accents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Folded {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Hash for Folded {
    /// Its first bytes as one number, which needs no loop.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.bytes.first_chunk().map_or(0, |&first| u128::from_le_bytes(first)));
    }
}

impl Folded {
    const CAPACITY: usize = 32;
    pub const EMPTY: Self = Self { bytes: [0; Self::CAPACITY], len: 0 };

    /// Folds the run of letters at `start`, and gives the offset of its end.
    #[inline]
    pub fn read(text: &str, start: usize) -> (Self, usize) {
        let mut folded = Self::EMPTY;
        let end = folded.extend(text, start);
        (folded, end)
    }

    /// Adds the run of letters at `start`, and gives the offset of its end.
    #[inline]
    pub fn extend(&mut self, text: &str, start: usize) -> usize {
        let mut end = start;
        loop {
            let (letters, goes_on_wide) = opening_letters(&text.as_bytes()[end..]);
            let count = count_letters(letters);
            if let Some(room) = self.bytes[self.len..].first_chunk_mut() {
                *room = letters.to_le_bytes();
                self.len += count;
            }
            end += count;
            if goes_on_wide && let Some(c) = text[end..].chars().next().filter(|&c| is_letter(c)) {
                self.push_wide(c);
                end += c.len_utf8();
            } else if count < 8 {
                return end;
            }
        }
    }

    #[inline]
    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(self.len) {
            *slot = byte;
            self.len += 1;
        }
    }

    fn push_wide(&mut self, c: char) {
        unicode_normalization::char::decompose_canonical(c, |part| {
            if !('\u{300}'..='\u{36f}').contains(&part) {
                for lower in part.to_lowercase() {
                    lower.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| self.push(byte));
                }
            }
        });
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
