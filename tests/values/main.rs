//! The library's value check, through its public API.
#![cfg(test)]

mod cases;
mod evidence;
mod spellings;
mod traps;
