//! `replay` and `judge`, run as commands against a mock server on loopback.
#![cfg(test)]

mod desk;
mod judge;
mod mock;
mod prompts;
mod replay;
mod resume;
mod server;
