//! The languages of the presentation and the page.

use std::fmt;
use std::str::FromStr;

use super::{Words, en, pt};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    En,
    Pt,
}

impl Lang {
    pub const ALL: &[Self] = &[Self::En, Self::Pt];

    pub fn words(self) -> &'static Words {
        match self {
            Self::En => &en::WORDS,
            Self::Pt => &pt::WORDS,
        }
    }

    /// Whether a remark that the analysis wrote, in English, can be shown as it is: a sum can, in any language.
    pub fn can_quote(self, remark: &str) -> bool {
        self == Self::En || !remark.chars().any(char::is_lowercase)
    }
}

/// The language in a tag or a locale, such as `pt-BR` or `pt_BR.UTF-8`.
fn language(tag: &str) -> &str {
    tag.split(['-', '_', '.']).next().unwrap_or(tag)
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(language(self.words().tag))
    }
}

impl FromStr for Lang {
    type Err = String;

    fn from_str(tag: &str) -> Result<Self, String> {
        let names = || Vec::from_iter(Self::ALL.iter().map(Self::to_string)).join(", ");
        let found = Self::ALL.iter().find(|lang| lang.to_string().eq_ignore_ascii_case(language(tag)));
        found.copied().ok_or_else(|| format!("\"{tag}\" is not one of: {}", names()))
    }
}

#[cfg(test)]
mod tests {
    use super::Lang;

    #[test]
    fn a_tag_or_a_locale_names_its_language() {
        for tag in ["pt", "PT", "pt-BR", "pt_BR", "pt_BR.UTF-8"] {
            assert_eq!(tag.parse(), Ok(Lang::Pt));
        }
        assert_eq!("en-US".parse(), Ok(Lang::En));
        assert_eq!("es-ES".parse::<Lang>(), Err("\"es-ES\" is not one of: en, pt".into()));
        assert!(["", "-pt", "ptx"].iter().all(|tag| tag.parse::<Lang>().is_err()));
    }
}
