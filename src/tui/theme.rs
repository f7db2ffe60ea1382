//! What each kind of text looks like. Colour is never the only sign, and no colour assumes a dark or light screen.

use ratatui::style::{Color, Modifier, Style};

use crate::analysis::evidence::Traced;
use crate::run::{Grade, Verdict};
use crate::values::Support;
use crate::words::later;

/// What a piece of text is, which decides its style.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Muted,
    Strong,
    /// Keys, headings and the pane in focus.
    Accent,
    Good,
    Caution,
    Bad,
    Alarm,
    Selected,
    Bar,
    Backed,
    GoldOnly,
    Unbacked,
    Unsure,
    Misplaced,
    /// The gold's words, wherever they stand.
    Gold,
    Trap,
    /// The value that Tab is on, and its evidence.
    Spotlight,
    Found,
    Added,
    Removed,
}

impl Ink {
    /// The legend: each style of value, with its short name and its meaning.
    pub const LEGEND: [(Self, &str, &str); 6] = [
        (Self::Backed, later!("backed¦mark"), later!("in the block or the question, or worked out from them")),
        (Self::Unbacked, later!("unbacked¦mark"), later!("not in the block, the question or the gold")),
        (Self::Misplaced, later!("misplaced¦mark"), later!("in the block, but said there of something else")),
        (Self::GoldOnly, later!("gold only¦mark"), later!("true, but the block did not deliver it")),
        (Self::Unsure, later!("unsure¦mark"), later!("only on unrelated lines, or no block was stored")),
        (Self::Gold, later!("gold's words¦mark"), later!("words of the gold, in the block and in the answers")),
    ];

    pub fn of_value(value: &Traced) -> Self {
        match value.support {
            _ if value.is_misplaced => Self::Misplaced,
            Support::Block | Support::Derived if value.is_weak() => Self::Unsure,
            Support::Block | Support::Derived | Support::Question => Self::Backed,
            Support::Gold => Self::GoldOnly,
            Support::None => Self::Unbacked,
            Support::Unknown => Self::Unsure,
        }
    }

    pub fn of_verdict(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Right) => Self::Good,
            Some(Verdict::Partial) => Self::Caution,
            Some(Verdict::Wrong) => Self::Bad,
            None => Self::Muted,
        }
    }

    pub fn of_grade(grade: Grade) -> Self {
        match grade {
            Grade::Yes => Self::Good,
            Grade::Partial => Self::Caution,
            Grade::No => Self::Bad,
        }
    }
}

/// What the block's margin says of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Spotlit,
    Gold,
    Evidence,
    Closest,
}

impl Sign {
    pub const ALL: [Self; 4] = [Self::Gold, Self::Evidence, Self::Closest, Self::Spotlit];

    /// The character, its style, and its name in the legend.
    pub fn parts(self) -> (&'static str, Ink, &'static str) {
        match self {
            Self::Spotlit => (">", Ink::Accent, later!("the value under tab")),
            Self::Gold => ("*", Ink::Gold, later!("gold's line")),
            Self::Evidence => ("+", Ink::Good, later!("evidence¦mark")),
            Self::Closest => ("?", Ink::Caution, later!("closest")),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    Colour,
    /// Sets no colour at all: under `NO_COLOR`, crossterm's colour reset would also cancel reverse video.
    Mono,
}

impl Theme {
    pub fn from_environment() -> Self {
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) { Self::Mono } else { Self::Colour }
    }

    pub fn style(self, ink: Ink) -> Style {
        // Mid tones in place of the palette's own colours, most of which fade on one background or the other.
        let [gold, orange, blue, grey, green, teal] = [136, 166, 32, 244, 28, 30].map(Color::Indexed);
        let (none, bold, italic) = (Modifier::empty(), Modifier::BOLD, Modifier::ITALIC);
        let (under, reverse) = (Modifier::UNDERLINED, Modifier::REVERSED);
        let (colour, modifier) = match ink {
            Ink::Plain => (None, none),
            Ink::Muted => (Some(grey), none),
            Ink::Strong => (None, bold),
            Ink::Accent => (Some(blue), bold),
            Ink::Good => (Some(green), bold),
            Ink::Caution => (Some(orange), bold),
            Ink::Bad => (Some(Color::Red), bold),
            Ink::Alarm | Ink::Unbacked => (Some(Color::Red), bold | reverse),
            Ink::Selected => (Some(blue), bold | reverse),
            Ink::Bar => (Some(blue), none),
            Ink::Backed => (Some(green), bold | under),
            Ink::Unsure => (Some(grey), under | italic),
            Ink::GoldOnly => (Some(Color::Magenta), reverse | italic),
            Ink::Misplaced => (Some(orange), bold | reverse),
            Ink::Gold => (Some(gold), bold),
            Ink::Trap => (Some(orange), italic),
            Ink::Spotlight => (Some(gold), bold | under | reverse),
            Ink::Found => (Some(teal), reverse),
            Ink::Added => (Some(green), bold | under),
            Ink::Removed => (Some(Color::Red), Modifier::CROSSED_OUT),
        };
        match self {
            Self::Colour => Style { fg: colour, ..Style::new().add_modifier(modifier) },
            Self::Mono => Style::new().add_modifier(without_colour(ink).unwrap_or(modifier)),
        }
    }
}

/// The styles that colour tells apart. Many terminals have no italics, so none of these rests on them.
fn without_colour(ink: Ink) -> Option<Modifier> {
    let (dim, under, reverse) = (Modifier::DIM, Modifier::UNDERLINED, Modifier::REVERSED);
    Some(match ink {
        Ink::Unsure => under | dim,
        Ink::Misplaced => reverse | dim,
        Ink::Spotlight => reverse | under,
        Ink::Found => reverse | under | Modifier::BOLD,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{Ink, Modifier, Theme};

    #[test]
    fn every_style_of_the_legend_differs_without_italics_too() {
        let inks = Ink::LEGEND.map(|(ink, ..)| ink).into_iter().chain([Ink::Spotlight, Ink::Found]);
        let styles: Vec<_> = inks.map(|ink| Theme::Mono.style(ink).add_modifier - Modifier::ITALIC).collect();
        for (n, style) in styles.iter().enumerate() {
            assert!(!styles[..n].contains(style), "style {n} repeats an earlier one");
        }
    }

    #[test]
    fn every_style_of_the_legend_differs_without_colour() {
        let inks = Ink::LEGEND.map(|(ink, ..)| ink).into_iter().chain([Ink::Plain, Ink::Spotlight, Ink::Found]);
        let styles: Vec<_> = inks.map(|ink| Theme::Mono.style(ink)).collect();
        for (n, style) in styles.iter().enumerate() {
            assert_eq!(style.fg, None);
            assert!(!styles[..n].contains(style), "style {n} repeats an earlier one");
        }
    }
}
