//! What comes with a value: its evidence, its working or its nearest miss.

use lastro::values::{Kind, Sources, Support, Value};

fn last(sources: Sources, answer: &str) -> Value {
    sources.check(answer).pop().unwrap()
}

fn line(block: &str, offset: usize) -> usize {
    block[..offset].matches('\n').count() + 1
}

#[test]
fn the_line_closest_to_the_question_and_the_sentence_comes_first() {
    let block = "Lia calls on 13/10\nThe fee is due on 13 October\nThe hearing is on 2026-10-13";
    let lines = |question, answer| {
        let value = last(Sources::new().block(block).question(question), answer);
        value.evidence().iter().map(|place| line(block, place.start)).collect::<Vec<_>>()
    };
    assert_eq!(lines("When is the fee due?", "On October 13."), [2, 1, 3]);
    assert_eq!(lines("What else?", "Lia will call. The hearing is on October 13."), [3, 1, 2]);
}

#[test]
fn a_long_line_does_not_win_by_its_length() {
    let block = format!(
        "Ana talked of {}a pottery class last Friday\nAna took pottery last Friday",
        "this and that, ".repeat(20)
    );
    let value = last(Sources::new().block(&block), "Ana had a pottery class last Friday.");
    assert_eq!(line(&block, value.evidence()[0].start), 2);
}

#[test]
fn a_derived_value_shows_its_working() {
    for (block, answer, working, evidence) in [
        (
            "[2023-05-08] I went yesterday",
            "7 May",
            "\"yesterday\" on a line stamped 2023-05-08",
            &["yesterday", "2023-05-08"][..],
        ),
        ("Due 13/10/2026", "Tuesday", "2026-10-13 is a Tuesday", &["13/10/2026"]),
        ("Paid $125 of $300", "$175", "$300 − $125", &["$300", "$125"]),
        ("3 parcelas de R$ 50,00", "R$ 150", "3 × R$ 50,00", &["3", "R$ 50,00"]),
        ("$1,234,567", "$1.2 million", "$1,234,567, rounded", &["$1,234,567"]),
        ("24 meses", "2 years", "24 meses in another unit", &["24 meses"]),
        ("3 cats\n4 dogs", "three cats + four dogs = 7", "three + four", &["3", "4"]),
    ] {
        let value = last(Sources::new().block(block), answer);
        assert_eq!((value.support(), value.working()), (Support::Derived, Some(working)));
        assert_eq!(value.evidence().iter().map(|place| &block[place.clone()]).collect::<Vec<_>>(), evidence);
    }
}

#[test]
fn an_unbacked_value_has_its_nearest_miss() {
    let block = "[2026-10-11] Lia calls on 09/11 at 14:00\n[2026-10-11] The fee is due on 13/10\n\
                 Order PRT-00871 costs R$ 80,00\nDelivery takes 5 days\n[2026-03-02] I moved yesterday";
    for (answer, miss) in [
        ("The fee is due on 12 October", Some("13/10")),
        ("Lia calls at 2:30 pm", Some("14:00")),
        ("PRT-00817", Some("PRT-00871")),
        ("US$ 80", Some("R$ 80,00")),
        ("5 months", Some("5 days")),
        ("She moved on 3 March", Some("yesterday")),
        ("Interest is 40%", None),
        ("XZ-9", None),
        ("Born on 21 July 1950", None),
    ] {
        let value = last(Sources::new().block(block), answer);
        assert_eq!(value.nearest_miss().map(|place| &block[place]), miss, "{answer}");
    }
}

#[test]
fn without_a_block_nothing_is_unbacked() {
    let sources = || Sources::new().earlier_turn("I have 3 cats").gold("$20");
    let supports = |sources: Sources| sources.check("3 cats, $20").iter().map(Value::support).collect::<Vec<_>>();
    assert_eq!(supports(sources()), [Support::Question, Support::Unknown]);
    assert_eq!(supports(sources().block("")), [Support::Question, Support::Gold]);
}

#[test]
fn each_value_has_its_kind() {
    let values = Sources::new().check("On Friday at 9:30, $5 or 10% of 3 kg for AB-123.");
    let kinds: Vec<Kind> = values.iter().map(Value::kind).collect();
    assert_eq!(kinds, [Kind::Date, Kind::Time, Kind::Amount, Kind::Percent, Kind::Number, Kind::Code]);
}

#[test]
fn a_value_is_found_among_thousands() {
    let block: String =
        (0..3000).map(|n| format!("[2023-05-08] Item AB-{n:04} cost ${}.25 yesterday\n", 7 * n)).collect();
    let values = Sources::new().block(&block).check("AB-2999 cost $20,993.25 on 7 May, not $20,994.75.");
    let supports: Vec<Support> = values.iter().map(Value::support).collect();
    assert_eq!(supports, [Support::Block, Support::Block, Support::Derived, Support::None]);
    assert_eq!(line(&block, values[1].evidence()[0].start), 3000);
}
