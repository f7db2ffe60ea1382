//! The `lastro` command.

fn main() {}
