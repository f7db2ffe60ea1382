//! A text cut into pieces, each with the marks that cover it.

use std::ops::Range;

use askama::Template;

use crate::order::Order;
use crate::text::overlap;

/// What a span of a text is.
pub enum Tint {
    Value(Tip),
    /// Words of the gold, in the block.
    Gold,
    /// Wording that may mislead.
    Trap,
    /// The evidence that goes by this number within its case.
    Evidence(usize),
}

/// How a value looks, and what pointing at it shows.
#[derive(Clone)]
pub struct Tip {
    pub class: &'static str,
    pub why: String,
    pub evidence: Vec<usize>,
}

pub struct Mark {
    pub span: Range<usize>,
    pub role: Tint,
}

#[derive(Default)]
struct Piece<'a> {
    text: &'a str,
    tip: Option<Tip>,
    classes: Vec<&'static str>,
    evidence: Vec<usize>,
}

#[derive(Template)]
#[template(path = "marked.html", config = "src/report/html/askama.toml")]
pub struct Marked<'a> {
    pieces: Vec<Piece<'a>>,
}

impl askama::filters::HtmlSafe for Marked<'_> {}

impl<'a> Marked<'a> {
    /// The part of `text` within `range`. Marks may overlap, and may reach outside the range.
    pub fn new(text: &'a str, range: Range<usize>, marks: &[Mark]) -> Self {
        let marks = Vec::from_iter(marks.iter().filter(|mark| overlap(&mark.span, &range)));
        let edges = marks.iter().flat_map(|mark| [mark.span.start, mark.span.end]);
        let inside = edges.filter(|&edge| range.contains(&edge) && text.is_char_boundary(edge));
        let mut edges = Vec::from_iter(inside.chain([range.start, range.end]));
        edges.order();
        edges.dedup();
        let piece = |span: Range<usize>| {
            let mut piece = Piece { text: &text[span.clone()], ..Piece::default() };
            for mark in marks.iter().filter(|mark| overlap(&mark.span, &span)) {
                match &mark.role {
                    Tint::Value(tip) => drop(piece.tip.get_or_insert_with(|| tip.clone())),
                    Tint::Gold => piece.classes.push("key"),
                    Tint::Trap => piece.classes.push("trap"),
                    Tint::Evidence(number) => piece.evidence.push(*number),
                }
            }
            piece
        };
        Self { pieces: edges.windows(2).map(|pair| piece(pair[0]..pair[1])).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::{Mark, Marked, Tint};

    #[test]
    fn overlapping_marks_share_the_pieces_between_their_edges() {
        let marks = [(0..5, Tint::Gold), (3..9, Tint::Evidence(0)), (3..5, Tint::Evidence(1))];
        let marks = marks.map(|(span, role)| Mark { span, role });
        assert_eq!(
            Marked::new("ab<def&hi", 1..7, &marks).to_string(),
            r#"<span class="key">b&#60;</span><span class="key" data-is="0 1">de</span><span data-is="0">f&#38;</span>"#
        );
    }

    #[test]
    fn an_edge_within_a_character_loses_no_text() {
        let marked = Marked::new("três", 0..5, &[Mark { span: 3..5, role: Tint::Trap }]).to_string();
        assert_eq!(marked, r#"<span class="trap">três</span>"#);
    }
}
