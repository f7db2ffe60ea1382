//! Properties that hold for any text. The labelled cases are in `tests/values`.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::language::{LANGUAGES, SYMBOLS};
use super::{Sources, Support, Value, find, grammar, words};

fn config() -> ProptestConfig {
    ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() }
}

/// Text made of the pieces that values are made of, so that it reaches every rule.
fn text(most_pieces: usize) -> impl Strategy<Value = String> {
    let tables = LANGUAGES.iter().map(|language| language.words).chain([SYMBOLS]);
    let senses = tables.flatten().map(|(_, series)| series.replace('+', "").replace('@', "a"));
    let senses: Vec<Vec<String>> =
        senses.map(|it| it.split([' ', '/']).map(|word| word.replace('-', " ")).collect()).collect();
    let word = (select(senses), any::<prop::sample::Index>()).prop_map(|(words, at)| at.get(&words).clone());
    let phrases = "2023-05-08|[2023-05-09]|8 May|04/05|yesterday|last week|week before|Friday|$20|$40|R$ 1.250|10%|3 days|\
                   2 cats|a cat|14:30|AB-771|[1] |Date: |total|three:|0|ending in|},{|fb12cd34-c316-4e5f-9a6b-7c8d9e0fa1b2";
    let piece = prop_oneof![
        6 => word,
        6 => select(phrases.split('|').collect::<Vec<_>>()).prop_map(str::to_owned),
        5 => "[0-3]?[0-9]",
        1 => "[0-9]{3,4}|9{15,30}",
        3 => select("$€%#()[]+=×½º°'’\"\\*é\u{301}日🎉".chars().collect::<Vec<_>>()).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    let joints =
        vec![" ", " ", " ", " ", " ", " ", "", "", "-", "/", ".", ",", ":", ", ", ". ", "\n", "\n\n", "\u{202f}", "–"];
    prop::collection::vec((piece, select(joints)), 0..most_pieces)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, joint)| piece + joint).collect())
}

fn outline(values: &[Value]) -> Vec<impl PartialEq + std::fmt::Debug> {
    values.iter().map(|it| (it.span(), it.support(), it.is_weak(), it.evidence().first().cloned())).collect()
}

#[test]
fn a_weekday_is_not_held_to_the_date_that_opens_the_next_line() {
    let text = "Call on Monday\n2026-01-02 Fee paid";
    assert_eq!(Vec::from_iter(Sources::new().block(text).check(text).iter().map(Value::support)), [Support::Block; 2]);
}

#[test]
fn a_range_takes_no_end_from_within_a_code() {
    let text = "11 0418 4502 - 30";
    assert_eq!(Vec::from_iter(find(text).iter().map(|found| &text[found.span()])), ["11 0418 4502", "30"]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn lines_met_before_read_as_they_do_on_a_fresh_thread(before in text(20), lines in text(40), after in text(10)) {
        grammar::parse(&format!("{after}\n{lines}\n{before}"));
        let whole = format!("{before}\n{lines}\n{after}");
        let fresh = std::thread::scope(|scope| scope.spawn(|| grammar::parse(&whole)).join());
        prop_assert_eq!(Some(grammar::parse(&whole)), fresh.ok());
    }

    #[test]
    fn any_text_gives_valid_offsets(answer in text(30), block in text(60), question in text(8), asked_at in text(2)) {
        let chunk_starts = [0, block.len() / 2, block.len() + 1];
        let sources = Sources::new().block(&block).chunk_starts(&chunk_starts).question(&question).asked_at(&asked_at);
        let mut end = 0;
        for value in sources.check(&answer) {
            prop_assert!(value.span().start >= end && answer.get(value.span()).is_some_and(|it| !it.is_empty()));
            end = value.span().end;
            for place in value.evidence().iter().cloned().chain(value.nearest_miss()) {
                prop_assert!(block.get(place).is_some_and(|it| !it.is_empty()));
            }
            prop_assert_eq!(value.working().is_some(), value.support() == Support::Derived);
            prop_assert!(value.support() != Support::Block || !value.evidence().is_empty());
            prop_assert!(value.nearest_miss().is_none() || value.support().is_unbacked());
        }
        prop_assert!(words::content(&answer).all(|word| answer.get(word.span).is_some()));
    }

    #[test]
    fn the_quick_check_agrees_with_the_full_one(answer in text(20), block in text(60), question in text(8), gold in text(4)) {
        let sources = || Sources::new().block(&block).question(&question).gold(&gold).asked_at("2023-05-09");
        let (quick, full) = (sources().check_quickly(&answer), sources().check(&answer));
        prop_assert_eq!(outline(&quick), outline(&full));
    }

    #[test]
    fn a_text_backs_itself(text in text(40)) {
        prop_assert!(Sources::new().block(&text).check(&text).iter().all(|value| value.support().is_backed()));
    }

    #[test]
    fn the_index_loses_nothing(answer in text(20), block in text(60)) {
        let (source, all) = (super::sources::Source::new(&block), grammar::parse(&block));
        for sought in find(&answer) {
            let indexed: Vec<_> = source.stating(&sought).collect();
            prop_assert!(all.iter().filter(|found| found.states(&sought)).all(|found| indexed.contains(&found)));
        }
    }
}
