//! `report`, `compare` and `export`, run as commands.
#![cfg(test)]

mod compare;
mod export;
mod folder;
mod formats;
mod gate;
mod judges;
mod scores;
