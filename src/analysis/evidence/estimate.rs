//! Whether a block had the answer, from the question, the gold and the block alone.

use super::facts::Presence;
use super::language::{Cue, Markers};
use super::sighting::Sighting;
use super::target::Target;
use crate::run::{Block, Grade};
use crate::values::Kind;

/// A block with this share of the gold's words had it. A gold is seldom a quotation, so some are always missing.
const ENOUGH: f32 = 0.6;

/// A block with no more than this share lacked it. Between the two, words cannot tell.
const TOO_FEW: f32 = 0.4;

/// The estimate with its ground, from the best case for the block to the worst. A block is as good as its best
/// acceptable answer, and lacks the gold only if it lacks them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Estimate {
    Found,
    ByChance,
    Borderline,
    Calculated,
    Inferred,
    OtherLanguage,
    SomeItems,
    Missing,
    YesOrNo,
    Echo,
    Declines,
    Unsearchable,
    Empty,
    NoGold,
    NotStored,
}

impl Estimate {
    pub fn grade(self) -> Option<Grade> {
        match self {
            Self::Found => Some(Grade::Yes),
            Self::SomeItems => Some(Grade::Partial),
            Self::Missing | Self::Empty => Some(Grade::No),
            _ => None,
        }
    }

    /// `line` is the best of the gold's lines, from 0.
    pub fn reason(self, line: Option<usize>) -> String {
        let place = line.map(|line| format!(", on line {}", line + 1)).unwrap_or_default();
        let weakness = match self {
            Self::Found => return format!("The block has the gold{place}."),
            Self::SomeItems => return format!("The block has part of the gold{place}, and lacks the rest."),
            Self::Missing => return "No line on the question's topic has the gold's values or words.".into(),
            Self::Empty => return "The block is empty.".into(),
            Self::ByChance => return format!("No estimate: the gold turns up{place}, but perhaps by chance."),
            Self::Borderline => "the block has about half of the gold's words, and may put the rest another way",
            Self::Calculated => "the gold is a figure that may have to be counted or calculated",
            Self::Inferred => "the question asks for an inference, which a block need not state",
            Self::OtherLanguage => "the gold's words cannot be compared with the language of the block",
            Self::YesOrNo => "a gold of yes or no cannot be searched for",
            Self::Echo => "the gold only repeats words of the question",
            Self::Declines => "declining is the right answer",
            Self::Unsearchable => "the gold is too short or too long to search for",
            Self::NoGold => "there is no gold",
            Self::NotStored => "the block was not stored",
        };
        format!("No estimate: {weakness}.")
    }

    /// The estimate for a block, given what it has of each acceptable answer.
    pub fn of<'a>(block: &Block, seen: impl Iterator<Item = (&'a Target<'a>, &'a Sighting)>) -> Self {
        let block = match block.text() {
            None => return Self::NotStored,
            Some(_) if block.is_unanswerable() => return Self::Declines,
            Some(text) => text,
        };
        let estimates = seen.map(|(target, sighting)| match Self::unsearchable(target) {
            Some(Self::Declines) => Self::Declines,
            _ if block.trim().is_empty() => Self::Empty,
            Some(reason) => reason,
            None => Self::weigh(target, sighting, block),
        });
        estimates.min().unwrap_or(if block.trim().is_empty() { Self::Empty } else { Self::NoGold })
    }

    /// Why no search can tell whether a text has this target, if none can.
    pub fn unsearchable(target: &Target) -> Option<Self> {
        match target.polarity {
            _ if target.declines() => Some(Self::Declines),
            Some(_) if target.items.is_empty() => Some(Self::YesOrNo),
            None if target.items.is_empty() => Some(Self::Unsearchable),
            _ => target.is_echo.then_some(Self::Echo),
        }
    }

    /// Why it would prove nothing that a text lacks this target, if it would not.
    pub fn excuse(target: &Target, lacks_figure: bool, text: &str) -> Option<Self> {
        // Scripts that put no space between words cannot be matched word by word.
        let is_unspaced = |c: char| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
        if target.polarity.is_some() {
            Some(Self::YesOrNo)
        } else if lacks_figure && Cue::AsksCalculation.phrases().occur_in(target.question) {
            Some(Self::Calculated)
        } else if Cue::AsksInference.phrases().occur_in(target.question) {
            Some(Self::Inferred)
        } else if target.text.contains(is_unspaced)
            || (target.own != target.names && target.values.is_empty() && Markers::of(text).rule_out(target.language))
        {
            Some(Self::OtherLanguage)
        } else {
            None
        }
    }

    fn weigh(target: &Target, sighting: &Sighting, block: &str) -> Self {
        let items = &sighting.items;
        let size: u32 = target.items.iter().map(|item| item.size()).sum();
        let share = items.iter().map(|item| item.found).sum::<u32>() as f32 / size as f32;
        let lacks_value = sighting.values.iter().any(Option::is_none);
        let lacks_item = items.iter().any(|item| item.presence == Presence::Absent);
        let has_values = !target.values.is_empty() && !lacks_value;
        if !lacks_value && !lacks_item && (share >= ENOUGH || has_values) {
            let is_firm = items.iter().any(|item| item.is_firm) || (items.len() > 1 && share == 1.0);
            return if is_firm { Self::Found } else { Self::ByChance };
        }
        let mut values = target.values.iter().zip(&sighting.values);
        let lacks_figure = values.any(|(value, seen)| seen.is_none() && value.kind() != Kind::Code);
        let has_item = items.iter().any(|item| item.presence == Presence::Present && item.is_firm);
        Self::excuse(target, lacks_figure, block).unwrap_or(match () {
            () if has_item && (lacks_item || lacks_value) => Self::SomeItems,
            () if lacks_value || share <= TOO_FEW => Self::Missing,
            () => Self::Borderline,
        })
    }
}
