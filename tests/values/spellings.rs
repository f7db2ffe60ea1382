//! A value in any spelling is backed by every other spelling, and by no spelling of its near miss.

use lastro::values::{Sources, Support};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MONTHS: [&str; 3] = [
    "January February March April May June July August September October November December",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
];
const UNITS: [&str; 3] = [
    "one two three four five six seven eight nine",
    "um dois três quatro cinco seis sete oito nove",
    "uno dos tres cuatro cinco seis siete ocho nueve",
];
const TENS: [&str; 3] = [
    "thirty forty fifty sixty seventy eighty ninety",
    "trinta quarenta cinquenta sessenta setenta oitenta noventa",
    "treinta cuarenta cincuenta sesenta setenta ochenta noventa",
];

fn nth(series: [&'static str; 3], index: u32) -> [&'static str; 3] {
    series.map(|words| words.split(' ').nth(index as usize).unwrap())
}

fn dates(year: u32, month: u32, day: u32) -> Vec<String> {
    let [en, pt, es] = nth(MONTHS, month - 1);
    vec![
        format!("{year}-{month:02}-{day:02}"),
        format!("**{year}\u{2011}{month:02}\u{2011}{day:02}**"),
        format!("It was on {en} {day}, {year}."),
        format!("It was on {day} {} {year}.", &en[..3]),
        format!("| {day:02}-{}-{year} |", en[..3].to_uppercase()),
        format!("Foi em {day} de {pt} de {year}."),
        format!("Foi em {day:02}/{month:02}/{year}."),
        format!("Foi em {day}/{month}/{:02}.", year % 100),
        format!("Fue el {day}\u{a0}de {es} del {year}."),
        format!("Fue el {day:02}.{month:02}.{year}."),
    ]
}

fn times(hour: u32, minute: u32) -> Vec<String> {
    let (short, half) = ((hour + 11) % 12 + 1, if hour < 12 { "a" } else { "p" });
    vec![
        format!("{hour:02}:{minute:02}:00"),
        format!("at {short}:{minute:02} {half}m"),
        format!("at {short}:{minute:02}\u{202f}{half}.m."),
        format!("às {hour}h{minute:02}"),
        format!("às {hour}h{minute:02}min"),
        format!("a las {hour:02}:{minute:02}:00 h"),
    ]
}

fn amounts(thousands: u32, rest: u32, cents: u32) -> Vec<String> {
    vec![
        format!("R$ {thousands}.{rest:03},{cents:02}"),
        format!("R${thousands}{rest:03},{cents:02}"),
        format!("BRL {thousands},{rest:03}.{cents:02}"),
        format!("{thousands}\u{202f}{rest:03},{cents:02} reais"),
        format!("{thousands}{rest:03} reais e {cents} centavos"),
        format!("`{thousands}{rest:03}.{cents:02} BRL`"),
    ]
}

fn percentages(tens: u32, units: u32) -> Vec<String> {
    let ([ten_en, ten_pt, ten_es], [en, pt, es]) = (nth(TENS, tens - 3), nth(UNITS, units - 1));
    vec![
        format!("{tens}{units}%"),
        format!("{tens}{units},0 %"),
        format!("{ten_en}-{en} percent"),
        format!("{ten_pt} e {pt} por cento"),
        format!("{ten_es} y {es} por ciento"),
    ]
}

fn codes(letters: &str, digits: u32) -> Vec<String> {
    let lower = letters.to_lowercase();
    vec![
        format!("{letters}-{digits}"),
        format!("{letters}{digits}"),
        format!("{letters} {digits}"),
        format!("{lower}-{digits}"),
    ]
}

fn back_each_other(spellings: &[String], near_misses: &[String]) {
    for block in spellings {
        let sources = Sources::new().block(block);
        for (texts, support) in [(spellings, Support::Block), (near_misses, Support::None)] {
            for text in texts {
                let supports: Vec<Support> = sources.check(text).iter().map(|value| value.support()).collect();
                assert_eq!(supports, [support], "{text:?} against {block:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn of_a_date(year in 1990..2040u32, month in 1..=12u32, day in 1..=28u32) {
        let misses = [dates(year + 1, month, day), dates(year, month % 12 + 1, day), dates(year, month, day % 28 + 1)];
        back_each_other(&dates(year, month, day), &misses.concat());
    }

    #[test]
    fn of_a_time(hour in 0..24u32, minute in 0..60u32) {
        back_each_other(&times(hour, minute), &[times((hour + 12) % 24, minute), times(hour, (minute + 1) % 60)].concat());
    }

    #[test]
    fn of_an_amount(thousands in 1..999u32, rest in 0..1000u32, cents in 1..99u32) {
        let misses = [amounts(thousands + 1, rest, cents), amounts(thousands, rest, cents + 1)];
        back_each_other(&amounts(thousands, rest, cents), &misses.concat());
    }

    #[test]
    fn of_a_percentage(tens in 3..=9u32, units in 1..=9u32) {
        back_each_other(&percentages(tens, units), &percentages(tens, units % 9 + 1));
    }

    #[test]
    fn of_a_code(letters in "[JKQZ][XZ]", digits in 10_001..99_999u32) {
        back_each_other(&codes(&letters, digits), &[codes(&letters, digits + 1), codes("AB", digits)].concat());
    }
}
