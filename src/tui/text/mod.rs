//! Text with styles, wrapped by offsets so that any place in it can be scrolled to.

pub mod diff;
mod styled;
mod wrap;

pub use styled::{Paint, Styled};
pub use wrap::{Row, Scroll, fit, shortened, width, wrap};
