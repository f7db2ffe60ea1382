//! A study as text, JSON, Markdown, HTML and CSV, and as a workbook.

pub mod csv;
pub mod export;
pub mod fields;
pub mod golds;
pub mod html;
pub mod json;
pub mod markdown;
mod overlap;
pub mod plain;
pub mod reviews;
pub mod sections;
pub mod sheet;
pub mod story;
pub mod text;
pub mod workbook;
