//! Reviews from the command line: what they belong to, and what they outlast.
#![cfg(test)]

mod command;
mod filters;
#[path = "../common/folder.rs"]
mod folder;
mod lasting;
mod logs;
