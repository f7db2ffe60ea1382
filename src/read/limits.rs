//! Limits far above real use, so that a damaged or hostile file is refused before it exhausts the machine.

const MB: u64 = 1_000_000;

/// One line of JSON Lines, one row of a table, or one member of an archive.
pub const RECORD: u64 = 128 * MB;
/// What is held in memory whole once unpacked: a gzipped or piped JSON document or archive.
pub const UNPACKED_DOCUMENT: u64 = 1_000 * MB;
/// All that one gzipped file or archive unpacks to.
pub const UNPACKED: u64 = 16_000 * MB;
/// Lists and objects within one another. This is serde_json's own limit.
pub const NESTING: usize = 128;
/// The items of one list or object in a JSON document.
pub const ITEMS: usize = 5_000_000;
/// Unreadable records in one file.
pub const PROBLEMS: usize = 100_000;

pub fn exceeded(what: &str, limit: u64) -> String {
    format!("{what} is over the limit of {} MB", limit / MB)
}

pub fn record_exceeded() -> String {
    exceeded("one record", RECORD)
}

pub fn unpacked_exceeded() -> String {
    exceeded("the unpacked size", UNPACKED)
}
