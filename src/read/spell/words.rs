//! The words of a name, a label or a gold.

use crate::text::fold;

/// The words of a name or label, in lower case and unaccented: `groundTruth` and `Ground truth` give the same.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = fold::unaccented(text).take(200).collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let (before, after) = (letters[at.saturating_sub(1)], letters.get(at + 1));
        let ends_an_acronym = before.is_uppercase() && after.is_some_and(|&after| after.is_lowercase() && after != 's');
        if letter.is_uppercase() && (before.is_lowercase() || before.is_numeric() || ends_an_acronym) {
            spaced.push(' ');
        }
        spaced.extend(if letter.is_alphanumeric() { letter } else { ' ' }.to_lowercase());
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether the word is in a list that spaces part.
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// How much of a gold a text has, going by words alone: enough to doubt a field, never to judge an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Echo {
    Nothing,
    Some,
    All,
}

pub fn echo(gold: &str, text: &str) -> Echo {
    fn tokens(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
    }
    let (gold, text) = (gold.to_lowercase(), text.to_lowercase());
    let is_telling = |word: &&str| word.chars().nth(3).is_some() || word.contains(|c: char| c.is_numeric());
    let mut sought: Vec<&str> = tokens(&gold).filter(is_telling).take(20).collect();
    if sought.is_empty() {
        sought.extend(tokens(&gold).take(20));
    }
    let has =
        |word: &&&str| if word.len() > 3 { text.contains(**word) } else { tokens(&text).any(|own| own == **word) };
    match sought.iter().filter(has).count() {
        0 => Echo::Nothing,
        found if found < sought.len() => Echo::Some,
        _ => Echo::All,
    }
}
