//! A sentence with gaps, and how they are filled.

use std::fmt::{self, Write};

/// A template being filled. `{k}` and `{n}` stand for counts, `{name}` and `{other}` for texts, and `{k:one|many}`
/// for the form that agrees with a count.
#[derive(Clone, Copy, Debug)]
pub struct Phrase<'a> {
    template: &'static str,
    thousands: char,
    k: usize,
    n: usize,
    name: &'a str,
    other: &'a str,
}

impl<'a> Phrase<'a> {
    pub(super) fn new(template: &'static str, thousands: char) -> Self {
        Self { template, thousands, k: 0, n: 0, name: "", other: "" }
    }

    pub fn k(self, k: usize) -> Self {
        Self { k, ..self }
    }

    pub fn n(self, n: usize) -> Self {
        Self { n, ..self }
    }

    pub fn name(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn other(self, other: &'a str) -> Self {
        Self { other, ..self }
    }

    fn write_gap(&self, gap: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |slot| if slot == "k" { self.k } else { self.n };
        let forms = gap.split_once(':').and_then(|(slot, forms)| Some((slot, forms.split_once('|')?)));
        match (gap, forms) {
            ("name", _) => f.write_str(self.name),
            ("other", _) => f.write_str(self.other),
            (_, Some((slot, (one, many)))) => f.write_str(if count(slot) == 1 { one } else { many }),
            (slot, None) => self.write_count(count(slot), f),
        }
    }

    fn write_count(&self, count: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if count < 1000 {
            return write!(f, "{count}");
        }
        self.write_count(count / 1000, f)?;
        f.write_char(self.thousands)?;
        write!(f, "{:03}", count % 1000)
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in self.template.split_inclusive('}') {
            let (text, gap) = part.split_once('{').unwrap_or((part, ""));
            f.write_str(text)?;
            gap.strip_suffix('}').map_or(Ok(()), |gap| self.write_gap(gap, f))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Phrase;

    #[test]
    fn forms_agree_with_their_own_count() {
        let phrase = Phrase::new("{k} of {n} {n:answer|answers} {k:was|were} right.", ',');
        assert_eq!(phrase.k(1).n(1).to_string(), "1 of 1 answer was right.");
        assert_eq!(phrase.k(1).n(1_002_030).to_string(), "1 of 1,002,030 answers was right.");
        assert_eq!(phrase.k(0).n(2).to_string(), "0 of 2 answers were right.");
    }

    #[test]
    fn a_name_is_never_read_as_a_gap() {
        assert_eq!(Phrase::new("{name} e {other}", '.').name("{other}").other("{k}").to_string(), "{other} e {k}");
    }
}
