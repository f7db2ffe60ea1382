//! The cases of `cases.txt`, whose head explains their form.

use lastro::values::{Sources, Support, Value};

#[derive(Default)]
struct Case {
    block: String,
    chunk_starts: Vec<usize>,
    question: &'static str,
    gold: &'static str,
    asked_at: &'static str,
}

impl Case {
    fn new(block: &str) -> Self {
        let mut case = Self::default();
        for chunk in block.replace("\\n", "\n").split('¦') {
            case.chunk_starts.push(case.block.len());
            case.block += &format!("{chunk}\n");
        }
        if case.chunk_starts.len() == 1 {
            case.chunk_starts.clear();
        }
        case
    }

    /// The text with the marks that the check gives it.
    fn mark(&self, text: &str) -> String {
        let sources = Sources::new().block(&self.block).chunk_starts(&self.chunk_starts);
        let values = sources.question(self.question).gold(self.gold).asked_at(self.asked_at).check(text);
        let mut marked = text.to_owned();
        for value in values.iter().rev() {
            marked.replace_range(value.span(), &format!("{{{} {}}}", letter(value), &text[value.span()]));
        }
        marked
    }
}

fn letter(value: &Value) -> &'static str {
    if value.support() == Support::Block && value.is_weak() { "w" } else { &value.support().name()[..1] }
}

fn without_marks(marked: &str) -> String {
    let mut pieces = marked.split('{');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + &piece[2..].replacen('}', "", 1))
}

#[test]
fn each_text_gets_its_marks() {
    let (mut case, mut faults, mut texts) = (Case::default(), Vec::new(), 0);
    for line in include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(' ').unwrap() {
            ("block:", block) => case = Case::new(block),
            ("question:", question) => case.question = question,
            ("gold:", gold) => case.gold = gold,
            ("asked:", asked_at) => case.asked_at = asked_at,
            (">", expected) => {
                let expected = expected.replace("\\n", "\n");
                let marked = case.mark(&without_marks(&expected));
                texts += 1;
                if marked != expected {
                    faults.push(format!("block     {:?}\nexpected  {expected}\ngot       {marked}", case.block));
                }
            }
            _ => panic!("not a line of a case: {line}"),
        }
    }
    assert!(texts > 100);
    assert!(faults.is_empty(), "{} of {texts} differ\n\n{}", faults.len(), faults.join("\n\n"));
}
