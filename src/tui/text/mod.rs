//! Text with styles, wrapped by offsets so that any place in it can be scrolled to.

pub mod diff;
pub mod noise;
mod styled;
mod wrap;

pub use styled::{Paint, Styled};
pub use wrap::{Row, Scroll, fit, has_clusters, sample, shortened, width, wrap};
