//! What lastro says to people, in their language.
//!
//! Code holds the English, inside [`t!`]. Each other language is one file here, which gives its text for each English
//! one. What a program reads or lastro stores never goes through it.

mod lang;
mod template;

use std::fmt::Display;

pub use lang::Lang;
pub use template::filled;

/// A text in the language in use: a `&'static str`, or with arguments a `String`.
///
/// `{name}` stands for an argument, `{n,}` for a count with its thousands parted, and `{n:answer|answers}` for the
/// form that agrees with a count. What follows `¦` is not shown: it tells apart texts that only English spells alike.
macro_rules! t {
    ($english:literal $(,)?) => {
        $crate::words::text($english)
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::words::filled($english, concat!($(stringify!($name), " "),+), &[$(&$crate::words::argument!($name $(= $value)?)),+])
    };
}
macro_rules! argument {
    ($name:ident) => {
        $name
    };
    ($name:ident = $value:expr) => {
        $value
    };
}
/// Marks a text in a table, which [`text`] translates when it is shown.
macro_rules! later {
    ($english:literal) => {
        $english
    };
}
pub(crate) use {argument, later, t};

// Not inlined, here and below: `t!` has over a thousand uses.
#[inline(never)]
pub fn text(english: &'static str) -> &'static str {
    let translated = Lang::current().catalogue().texts.get(english).map(String::as_str);
    translated.unwrap_or_else(|| english.split_once('¦').map_or(english, |(shown, _)| shown))
}

/// "a, b and c".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(&Vec::from_iter(items.into_iter().map(|item| item.to_string())))
}

#[inline(never)]
fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => t!("{first} and {last}", first = first.join(", "), last),
        few => few.concat(),
    }
}

/// A number with the language's decimal mark.
pub fn decimal(number: impl Display) -> String {
    with_decimal_mark(&number)
}

#[inline(never)]
fn with_decimal_mark(number: &dyn Display) -> String {
    number.to_string().replace('.', &Lang::current().catalogue().decimal)
}

/// A clause as a sentence.
pub fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(['.']).collect()
}
