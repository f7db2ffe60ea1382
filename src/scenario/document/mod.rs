//! The criteria on a document's text.

mod backing;
mod form;
mod markup;
mod references;
mod sections;
mod subject;

pub use self::sections::count as count_sections;
pub use self::subject::Subject;
use self::subject::{QUOTED, by_line};
use super::action::Check;
use super::outcome::Outcome;
use crate::text::clipped;

impl Subject<'_> {
    pub fn check(&self, check: &Check) -> Outcome {
        let (text, say) = (self.text, self.say);
        match check {
            Check::Sections => sections::check(text, self.template(), say),
            Check::WellFormed => form::check(text, self.template(), say),
            Check::Reflects => references::check(self),
            Check::Backed => backing::check(self),
            Check::Contains(wanted) => {
                let count = wanted.pattern.find_iter(text).count();
                let missing = (count == 0).then(|| say.absent_text.with(&[&wanted.written]));
                Outcome::measured(say.occurrences.with(&[&count]), Vec::from_iter(missing))
            }
            Check::Lacks(unwanted) => {
                let present = say.present_text.with(&[&unwanted.written]);
                let found = unwanted.pattern.find_iter(text).map(|found| (found.start(), present.clone()));
                let found = by_line(text, found.collect(), say);
                Outcome::measured(say.occurrences.with(&[&found.len()]), found)
            }
            Check::Matches(pattern) => match pattern.find(text) {
                Some(found) => Outcome::passed(say.matched.with(&[&clipped(found.as_str(), QUOTED)])),
                None => Outcome::measured(say.occurrences.with(&[&0]), vec![say.unmatched.with(&[pattern])]),
            },
        }
    }
}

#[cfg(test)]
mod testing {
    use regex::Regex;

    use super::super::fixture::{Fixture, Input};
    use super::super::language::ALL;
    use super::*;

    /// The outcome in English, for a scenario run on 6 October 2026.
    pub fn outcome(check: Check, text: &str, template: &str, inputs: &[(&str, &str)]) -> Outcome {
        let inputs = inputs.iter().map(|&(name, text)| Input { name: name.into(), text: text.into() }).collect();
        let fixture = Fixture { inputs, template: Some(template.into()), ..Fixture::default() };
        let signature = Regex::new(r"Analyst, \S+ \S+").unwrap();
        let days = vec![jiff::civil::date(2026, 10, 6)];
        Subject { text, fixture: &fixture, patterns: vec![&signature], days, say: &ALL[0].say }.check(&check)
    }
}
