//! Settles day order, decimal mark and clock by the text that a value stands in.

use std::cell::OnceCell;

use crate::text::fold::Folded;
use crate::text::place;
use crate::text::starts::Starts;
use crate::values::found::Found;
use crate::values::language::{Cue, Habit, LANGUAGES};
use crate::values::lexicon::{LEXICON, Languages};
use crate::values::meaning::{Currency, Meaning, Unit};

/// How much of a text, and of the line around a value, is read to tell its language.
const TEXT_SAMPLE: usize = 2000;
const LINE_SAMPLE: usize = 100;

/// The habits that a text's unambiguous values show.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    shown: u8,
    /// It gives a currency in a field of its own.
    pub has_currency_field: bool,
}

impl Habits {
    pub fn note(&mut self, habit: Habit) {
        self.shown |= 1 << habit as u8;
    }

    pub fn add(&mut self, more: Self) {
        self.shown |= more.shown;
        self.has_currency_field |= more.has_currency_field;
    }

    fn shows(self, habit: Habit) -> bool {
        self.shown >> habit as u8 & 1 == 1
    }

    /// Drops the reading that the text rules out. Where nothing decides, both stay.
    pub fn settle(self, text: &str, values: &mut [Found]) {
        let of_text = OnceCell::new();
        for found in values {
            let Some(assumed) = found.assumes.take() else { continue };
            let by_values = (self.shows(assumed) != self.shows(assumed.opposite())).then(|| self.shows(assumed));
            let holds = by_values.or_else(|| match languages_near(text, found.span.start) {
                0 => share(*of_text.get_or_init(|| languages(&text[..text.floor_char_boundary(TEXT_SAMPLE)])), assumed),
                near => share(near, assumed),
            });
            match (holds, &mut found.meaning) {
                (Some(true), Meaning::Time(time)) => time.either_half = false,
                (None, _) | (_, Meaning::Time(_)) => {}
                (Some(true), _) => found.also = None,
                (Some(false), Meaning::Figure(figure))
                    if groups_by_currency(figure.unit, figure.last_place, assumed) => {}
                (Some(false), meaning) => *meaning = found.also.take().unwrap_or(*meaning),
            }
        }
    }
}

/// Whether an amount may have kept its own country's thousands mark: `R$ 1.500` in English, `$1,500` in Spanish.
fn groups_by_currency(unit: Option<Unit>, last_place: i8, assumed: Habit) -> bool {
    let Some(Unit::Money(currency)) = unit.filter(|_| last_place == 0) else { return false };
    matches!(currency, Currency::BRL | Currency::EUR) == (assumed == Habit::DecimalComma)
}

/// Whether all these languages have the habit, or all have its opposite.
fn share(languages: Languages, habit: Habit) -> Option<bool> {
    let all_have = |habit: Habit| {
        let mut members = LANGUAGES.iter().enumerate().filter(|(index, _)| languages >> index & 1 == 1);
        languages != 0 && members.all(|(_, language)| language.habits.contains(&habit))
    };
    (all_have(habit) || all_have(habit.opposite())).then(|| all_have(habit))
}

/// The likeliest languages of the line around an offset.
pub(super) fn languages_near(text: &str, at: usize) -> Languages {
    languages(&text[place::line_near(text, at..at, LINE_SAMPLE)])
}

/// The languages that know the most words of a text; none if no word is known.
fn languages(text: &str) -> Languages {
    let mut known = [0usize; LANGUAGES.len()];
    for start in Starts::new(text) {
        let entry = LEXICON.word(&Folded::read(text, start).0);
        // The word in doubt must not vote for itself.
        let languages = if entry.has(Cue::Homonym) { 0 } else { entry.languages };
        known.iter_mut().enumerate().for_each(|(index, count)| *count += usize::from(languages >> index & 1));
    }
    if !text.is_ascii() {
        for (count, language) in known.iter_mut().zip(LANGUAGES) {
            *count += usize::from(language.letters.chars().any(|letter| text.contains(letter)));
        }
    }
    let most = known.iter().copied().max().unwrap_or(0).max(1);
    known.iter().rev().fold(0, |set, &count| set << 1 | u8::from(count == most))
}
