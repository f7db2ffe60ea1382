//! Words without their case and accents.

/// Whether a character can be part of a word. Combining accents are; the ordinal signs of `1º` are not.
pub(super) fn is_letter(c: char) -> bool {
    match c {
        '\0'..='\x7f' => c.is_ascii_alphabetic(),
        'º' | 'ª' | '\u{2000}'..='\u{2bff}' => false,
        '\u{300}'..='\u{36f}' => true,
        _ => c.is_alphabetic(),
    }
}

/// The first letters of a word, in lower case and without accents.
#[derive(Clone, Copy)]
pub(super) struct Folded {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Folded {
    const CAPACITY: usize = 24;

    /// Folds the run of letters at `start`, and gives the offset of its end.
    #[inline]
    pub(super) fn read(text: &str, start: usize) -> (Self, usize) {
        let mut folded = Self { bytes: [0; Self::CAPACITY], len: 0 };
        let mut end = start;
        while let Some(&byte) = text.as_bytes().get(end) {
            if byte.is_ascii_alphabetic() {
                folded.push(byte | 0x20);
                end += 1;
            } else if byte >= 0x80
                && let Some(c) = text[end..].chars().next().filter(|&c| is_letter(c))
            {
                folded.push_wide(c);
                end += c.len_utf8();
            } else {
                break;
            }
        }
        (folded, end)
    }

    #[inline]
    fn push(&mut self, byte: u8) {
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
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
