//! Finds the dates, times, amounts, percentages, numbers and codes in a text, and says what backs each of them.
//!
//! English, Portuguese and Spanish are read without being told which is which. Values match by meaning, not by
//! spelling. All offsets are byte ranges.
//!
//! ```
//! use lastro::values::{Kind, Sources, Support};
//!
//! let block = "[2026-10-05] Preparo: vence 13/10; pago ontem, R$ 812,40";
//! let answer = "You paid BRL 812.40 on October 4. It was due on October 12.";
//! let values = Sources::new().block(block).question("When did I pay the fee?").check(answer);
//! let [amount, paid, due] = &values[..] else { unreachable!() };
//!
//! assert_eq!((amount.kind(), amount.support()), (Kind::Amount, Support::Block));
//! assert_eq!(&block[amount.evidence()[0].clone()], "R$ 812,40");
//!
//! assert_eq!(&answer[paid.span()], "October 4");
//! assert_eq!(paid.working(), Some(r#""ontem" on a line stamped 2026-10-05"#));
//!
//! assert!(due.support().is_unbacked());
//! assert_eq!(due.nearest_miss().map(|place| &block[place]), Some("13/10"));
//! ```
//!
//! Backed does not mean right, and unbacked does not mean wrong: the support is evidence for a person.

mod check;
mod found;
mod grammar;
mod index;
mod language;
mod lexicon;
mod meaning;
mod nearness;
mod sources;
mod stamps;
#[cfg(test)]
mod tests;
mod token;
mod topic;
mod value;
pub(crate) mod words;

pub(crate) use found::{Found, Key, find, speaks_of_a_loss};
pub(crate) use nearness::Nearness;
pub use sources::Sources;
pub(crate) use stamps::is_stamp;
pub use value::{Kind, Support, Value};
