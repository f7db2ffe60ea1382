//! A study as text, JSON, Markdown, HTML and CSV.

pub mod export;
pub mod plain;
