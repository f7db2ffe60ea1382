//! Text to look for, whatever its case and accents.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

/// Characters that a person searching takes to be the same.
const ALIKE: [&str; 9] = ["aáàâãä", "eéèêë", "iíìîï", "oóòôõö", "uúùûü", "cç", "nñ", " \u{a0}\u{202f}", "-\u{2011}"];

#[derive(Clone, Debug)]
pub struct Needle(Regex);

impl Needle {
    /// Matches the text anywhere.
    pub fn within(text: &str) -> Result<Self, String> {
        Self::compile(&pattern(text))
    }

    /// Matches a whole name, in which `*` stands for anything.
    pub fn whole(name: &str) -> Result<Self, String> {
        Self::compile(&format!("^{}$", name.split('*').map(pattern).collect::<Vec<_>>().join(".*")))
    }

    fn compile(pattern: &str) -> Result<Self, String> {
        let built = RegexBuilder::new(pattern).case_insensitive(true).dot_matches_new_line(true).build();
        built.map(Self).map_err(|_| "the text is too long to search for".to_owned())
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.find_iter(text).map(|found| found.range()).filter(|range| !range.is_empty())
    }
}

fn pattern(text: &str) -> String {
    let one = |c: char| match ALIKE.iter().find(|alike| c.to_lowercase().all(|lower| alike.contains(lower))) {
        Some(alike) => format!("[{}]", regex::escape(alike)),
        None => regex::escape(c.encode_utf8(&mut [0; 4])),
    };
    text.chars().map(one).collect()
}

#[cfg(test)]
mod tests {
    use super::Needle;

    #[test]
    fn case_and_accents_do_not_matter_and_punctuation_is_literal() {
        assert!(Needle::within("audiencia").unwrap().is_in("AUDIÊNCIA em 04/11"));
        assert!(Needle::within("R$ 1.2").unwrap().is_in("r$\u{a0}1.200"));
        assert!(!Needle::within("1.2").unwrap().is_in("132"));
    }

    #[test]
    fn a_name_matches_whole_unless_it_has_a_star() {
        assert!(!Needle::whole("small").unwrap().is_in("small-v2"));
        assert!(Needle::whole("small*").unwrap().is_in("Small-v2"));
    }
}
