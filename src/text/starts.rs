//! Where the words and numbers of a text start, found 64 bytes at a time.
//!
//! Nearly all of a block is words of no interest. A loop over its bytes would spend its time on mispredicted
//! branches, so every scan jumps from start to start and looks at the first few bytes only.

use super::fold::{EACH, first_eight, is_letter, within};

/// The offsets at which a run of letters and digits starts.
pub struct Starts<'a> {
    text: &'a str,
    /// The offset of the 64 bytes that `pending` describes.
    base: usize,
    pending: u64,
    /// Whether those 64 bytes end inside a run.
    inside: bool,
    /// Whether digits start something even in the middle of a run.
    splits_digits: bool,
}

impl<'a> Starts<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::of(text, false)
    }

    /// Also gives the digits that follow a letter, as in `SAVE20`.
    pub fn with_digits(text: &'a str) -> Self {
        Self::of(text, true)
    }

    fn of(text: &'a str, splits_digits: bool) -> Self {
        let mut starts = Self { text, base: 0, pending: 0, inside: false, splits_digits };
        starts.load();
        starts
    }

    fn load(&mut self) {
        let rest = &self.text.as_bytes()[self.base..];
        let rest = &rest[..rest.len().min(64)];
        let (mut run, mut digits, mut all, mut at) = (0, 0, 0, 0);
        while at < rest.len() {
            let eight = first_eight(&rest[at..]);
            let numerals = within(eight, b'0', b'9');
            run |= gathered(numerals | within(eight | (EACH * 0x20), b'a', b'z')) << at;
            digits |= gathered(numerals) << at;
            (all, at) = (all | eight, at + 8);
        }
        if all & (EACH * 0x80) != 0 {
            run |= self.wide_letters(rest);
        }
        self.pending = run & !(run << 1 | u64::from(self.inside));
        if self.splits_digits {
            self.pending |= digits & !(digits << 1);
        }
        self.inside = run >> 63 == 1;
    }

    /// A bit for each of these bytes that is part of a letter or a fraction beyond ASCII.
    fn wide_letters(&self, bytes: &[u8]) -> u64 {
        let is_in_run = |at: usize| {
            let start = self.text.floor_char_boundary(self.base + at);
            self.text[start..].starts_with(|c| is_letter(c) || matches!(c, '¼'..='¾' | '⅓' | '⅔'))
        };
        (0..bytes.len()).filter(|&at| !bytes[at].is_ascii() && is_in_run(at)).fold(0, |bits, at| bits | 1 << at)
    }
}

/// The top bits of eight bytes, side by side.
#[inline]
fn gathered(tops: u64) -> u64 {
    tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

impl Iterator for Starts<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            if self.base + 64 >= self.text.len() {
                return None;
            }
            self.base += 64;
            self.load();
        }
        let start = self.base + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(start)
    }
}

#[cfg(test)]
mod tests {
    use super::{Starts, is_letter};

    #[test]
    fn the_starts_are_those_that_a_plain_loop_finds() {
        let mut rng = fastrand::Rng::with_seed(4);
        let letters = Vec::from_iter(('\0'..='\x7f').chain("éº語’🎉\u{301}".chars()));
        for _ in 0..2000 {
            let text = String::from_iter((0..rng.usize(..200)).map(|_| letters[rng.usize(..letters.len())]));
            let is_in_run = |c: char| is_letter(c) || c.is_ascii_digit();
            let starts = text.match_indices(is_in_run).map(|(at, _)| at).filter(|&at| !text[..at].ends_with(is_in_run));
            assert_eq!(Vec::from_iter(Starts::new(&text)), Vec::from_iter(starts), "{text:?}");
        }
    }
}
