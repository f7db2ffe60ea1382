//! Whether a document draws on each of its inputs.
//!
//! A reference is a line of the document that names an input, or that has something which only that input says: a
//! value, or several words of one of its lines.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::subject::{Subject, folded};
use crate::order::Order;
use crate::scenario::fixture::Input;
use crate::scenario::outcome::Outcome;
use crate::values::words::{self, Stem};
use crate::values::{Key, Kind, find};

/// How many content words a line must share with a line of an input, and how many of them only that input may have.
const SHARED_WORDS: usize = 3;
const OWN_WORDS: usize = 2;

/// A line, as what can be shared with another.
struct Line {
    stems: HashSet<Stem>,
    /// Each with whether it is long enough not to recur by chance.
    values: Vec<(Key, bool)>,
}

impl Line {
    fn all(text: &str) -> Vec<Self> {
        let read = |line: &str| {
            let is_telling = |found: &crate::values::Found| {
                let digits = line[found.span()].bytes().filter(u8::is_ascii_digit).count();
                digits > 4 || matches!(found.kind(), Kind::Amount | Kind::Code)
            };
            let values = find(line).iter().map(|found| (found.key(), is_telling(found))).collect();
            Self { stems: words::content(line).map(|word| word.stem).collect(), values }
        };
        text.lines().map(read).collect()
    }
}

/// An input's lines, and which of them have each word and value.
struct Index {
    lines: Vec<Line>,
    by_stem: HashMap<Stem, Vec<usize>>,
    by_value: HashMap<Key, Vec<usize>>,
}

impl Index {
    fn new(text: &str) -> Self {
        let mut index = Self { lines: Line::all(text), by_stem: HashMap::default(), by_value: HashMap::default() };
        for (n, line) in index.lines.iter().enumerate() {
            line.stems.iter().for_each(|&stem| index.by_stem.entry(stem).or_default().push(n));
            line.values.iter().for_each(|&(key, _)| index.by_value.entry(key).or_default().push(n));
        }
        index
    }

    /// Whether the other says all that this one does, as a copy would.
    fn is_within(&self, other: &Self) -> bool {
        self.by_stem.keys().all(|stem| other.by_stem.contains_key(stem))
            && self.by_value.keys().all(|key| other.by_value.contains_key(key))
    }

    fn is_drawn_on(&self, line: &Line, others: &[&Self]) -> bool {
        let is_own = |stem: &&Stem| others.iter().all(|other| !other.by_stem.contains_key(stem));
        let holding = |lines: Option<&Vec<usize>>| Vec::from_iter(lines.into_iter().flatten().map(|&n| &self.lines[n]));
        let by_value = line.values.iter().any(|(key, is_telling)| {
            let on_topic = |source: &&Line| *is_telling || !source.stems.is_disjoint(&line.stems);
            others.iter().all(|other| !other.by_value.contains_key(key))
                && holding(self.by_value.get(key)).iter().any(on_topic)
        });
        let own = Vec::from_iter(line.stems.iter().filter(|stem| self.by_stem.contains_key(stem)).filter(is_own));
        let shares_words = |source: &Line| {
            let (shared, all) = (source.stems.intersection(&line.stems).count(), source.stems.len());
            let own = own.iter().filter(|stem| source.stems.contains(stem)).count();
            (shared >= SHARED_WORDS && own >= OWN_WORDS) || (shared == all && (all > 1 || self.by_stem.len() == 1))
        };
        by_value || own.iter().flat_map(|stem| holding(self.by_stem.get(stem))).any(shares_words)
    }
}

pub fn check(subject: &Subject) -> Outcome {
    let (inputs, say) = (&subject.fixture.inputs, subject.say);
    let indexes: Vec<_> = inputs.iter().map(|input| Index::new(&input.text)).collect();
    let (template, lines) = (Index::new(subject.template()), Line::all(subject.text));
    let named = named(subject);
    let (mut references, mut missing) = (0, Vec::new());
    for (n, (input, index)) in inputs.iter().zip(&indexes).enumerate() {
        let others: Vec<_> = indexes.iter().filter(|other| !index.is_within(other)).chain([&template]).collect();
        let refers = |(line, named): &(&Line, &Vec<usize>)| named.contains(&n) || index.is_drawn_on(line, &others);
        match lines.iter().zip(&named).filter(refers).count() {
            0 => missing.push(say.not_reflected.with(&[&input.name])),
            count => references += count,
        }
    }
    Outcome::measured(say.reflected.with(&[&(inputs.len() - missing.len()), &inputs.len(), &references]), missing)
}

/// For each line of the document, the inputs that it names.
fn named(subject: &Subject) -> Vec<Vec<usize>> {
    let inputs = &subject.fixture.inputs;
    let spaced = |text: &str| format!(" {} ", folded(text));
    let file_name = |input: &Input| spaced(&Path::new(&input.name).file_name().unwrap_or_default().to_string_lossy());
    let texts: Vec<_> = inputs.iter().map(|input| spaced(&input.text)).chain([spaced(subject.template())]).collect();
    let mut names = Vec::new();
    for (n, input) in inputs.iter().enumerate() {
        names.push((spaced(&input.name), n));
        if inputs.iter().filter(|other| file_name(other) == file_name(input)).count() == 1 {
            names.push((file_name(input), n));
            // Without its ending, a name that the template or another input uses is just a word.
            let stem = spaced(&Path::new(&input.name).file_stem().unwrap_or_default().to_string_lossy());
            let is_a_word = texts.iter().enumerate().any(|(other, text)| other != n && text.contains(&stem));
            if !is_a_word && words::content(&stem).next().is_some() {
                names.push((stem, n));
            }
        }
    }
    // The longest first, so that "minutes-2.md" is not also taken for "minutes".
    names.order_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    let in_line = |line: &str| {
        let (mut rest, mut found) = (spaced(line), Vec::new());
        for (name, n) in &names {
            if rest.contains(name) {
                rest = rest.replace(name, " | ");
                found.push(*n);
            }
        }
        found
    };
    subject.text.lines().map(in_line).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::outcome;
    use crate::scenario::action::Check;

    const INPUTS: &[(&str, &str)] = &[
        ("minutes.md", "The clinic wants online booking for patients."),
        ("minutes-2.md", "The clinic wants reminders sent by text message."),
        ("budget.txt", "Ceiling approved: $48,000"),
        ("plan.pdf", ""),
    ];

    fn check(text: &str) -> String {
        outcome(Check::Reflects, text, "# Vision\n## Budget", INPUTS).in_full()
    }

    #[test]
    fn a_name_a_value_or_its_own_words_refer_to_an_input() {
        let text = "Patients will book online.\nSee `minutes-2.md`.\nUp to $48,000.\nAs in plan.pdf\nplan.pdf again";
        assert_eq!(check(text), "4 of 4 inputs, 5 references");
    }

    #[test]
    fn shared_words_a_heading_and_a_longer_name_do_not() {
        let expected = "2 of 4 inputs, 2 references\nno reference to \"minutes.md\"\nno reference to \"budget.txt\"";
        assert_eq!(check("## Budget\nThe clinic wants it.\nminutes-2.md, plan.pdf"), expected);
    }

    #[test]
    fn copies_are_reflected_together() {
        let copies = [("a.md", INPUTS[0].1), ("b.md", INPUTS[0].1)];
        assert_eq!(outcome(Check::Reflects, INPUTS[0].1, "", &copies).result, "2 of 2 inputs, 2 references");
    }
}
