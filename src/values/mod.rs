//! Finds the dates, times, amounts, percentages, numbers and codes in a text, and says what backs each of them.
//!
//! English, Portuguese and Spanish are read without being told which is which. Values match by meaning, not by
//! spelling. All offsets are byte ranges.
//!
//! ```
//! use lastro::values::{Sources, Support};
//!
//! let block = "Boxes in stock: 12";
//! let answer = "There are 12 boxes and 7 crates.";
//! let values = Sources::new().block(block).question("What is in stock?").check(answer);
//!
//! assert_eq!(&answer[values[0].span()], "12");
//! assert_eq!(values[0].support(), Support::Block);
//! assert_eq!(&block[values[0].evidence()[0].clone()], "12");
//! assert_eq!(values[1].support(), Support::None);
//! ```

mod check;
mod fold;
mod found;
mod grammar;
mod index;
mod language;
mod lexicon;
mod meaning;
mod place;
mod source;
mod sources;
mod stamps;
mod starts;
#[cfg(test)]
mod tests;
mod token;
mod topic;
mod value;
pub(crate) mod words;

pub(crate) use found::{Found, Key, find};
pub use sources::Sources;
pub use value::{Kind, Support, Value};
