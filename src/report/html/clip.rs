//! Keeps one runaway text from filling the page, and says so in its place.

use crate::report::story::Words;

const LONGEST_BYTES: usize = 6000;

/// The part of the text that the page shows, and a notice if that is not all of it.
pub fn split<'a>(text: &'a str, words: &Words) -> (&'a str, Option<String>) {
    let (kept, rest) = text.split_at(text.floor_char_boundary(LONGEST_BYTES));
    (kept, words.if_any(words.page.cut_short, rest.chars().count()))
}

/// The part that the page shows, followed by its notice.
pub fn whole(text: &str, words: &Words) -> String {
    match split(text, words) {
        (kept, Some(notice)) => format!("{kept} {notice}"),
        (kept, None) => kept.to_owned(),
    }
}
