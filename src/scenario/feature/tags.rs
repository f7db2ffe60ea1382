//! Tag expressions, such as `@smoke and not @slow`.

use std::iter::Peekable;
use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::scenario::text::pattern;

/// No one writes more words than this, and it bounds the recursion.
const LONGEST: usize = 1000;

#[derive(Clone)]
pub struct Tags(Test);

#[derive(Clone)]
enum Test {
    Has(String),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

impl Tags {
    pub fn admit(&self, tags: &[String]) -> bool {
        self.0.holds(tags)
    }
}

impl Test {
    fn holds(&self, tags: &[String]) -> bool {
        match self {
            Self::Has(tag) => tags.contains(tag),
            Self::Not(test) => !test.holds(tags),
            Self::All(tests) => tests.iter().all(|test| test.holds(tags)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(tags)),
        }
    }
}

impl FromStr for Tags {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[()]|(?:\\.|[^\s()])+"));
        let words: Vec<&str> = WORD.find_iter(text).map(|word| word.as_str()).collect();
        let mut rest = Words(words.into_iter().peekable());
        let test = (rest.0.len() <= LONGEST).then(|| rest.any()).flatten().filter(|_| rest.0.next().is_none());
        test.map(Self).ok_or("write tags with their @, as in '@smoke and not (@slow or @wip)'")
    }
}

struct Words<'a>(Peekable<std::vec::IntoIter<&'a str>>);

impl<'a> Words<'a> {
    fn any(&mut self) -> Option<Test> {
        self.joined("or", |words| words.joined("and", Self::one).map(Test::All)).map(Test::Any)
    }

    fn joined(&mut self, word: &'a str, part: fn(&mut Self) -> Option<Test>) -> Option<Vec<Test>> {
        let mut parts = vec![part(self)?];
        while self.0.next_if_eq(&word).is_some() {
            parts.push(part(self)?);
        }
        Some(parts)
    }

    fn one(&mut self) -> Option<Test> {
        static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(.)"));
        match self.0.next()? {
            "not" => Some(Test::Not(Box::new(self.one()?))),
            "(" => self.any().filter(|_| self.0.next() == Some(")")),
            word => {
                let tag = word.strip_prefix('@').filter(|tag| !tag.is_empty())?;
                Some(Test::Has(ESCAPE.replace_all(tag, "$1").into_owned()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Tags;

    #[test]
    fn not_binds_before_and_and_and_before_or() {
        let admits = |text: &str| text.parse::<Tags>().ok().map(|tags| tags.admit(&["a".into(), "x(1)".into()]));
        for text in ["@a or @b and @c", "not @b and @a", "not(@a and @b)", r"@x\(1\)", "not not @a"] {
            assert_eq!(admits(text), Some(true), "{text}");
        }
        for text in ["(@a or @b) and @c", "not @a or @b", "@A"] {
            assert_eq!(admits(text), Some(false), "{text}");
        }
        for text in ["", "a", "@", "@a @b", "(@a", "@a)", "@a and", &"(".repeat(100_000)] {
            assert_eq!(admits(text), None, "{text}");
        }
    }
}
