//! Reading a judge's reply. One that could mean two things is not read at all.

use serde_json::{Map, Value};

use crate::run::{Grade, Verdict};

const REASON_FIELDS: [&str; 4] = ["reason", "reasoning", "explanation", "rationale"];

/// A grade or a verdict, as a judge may spell it.
pub trait Label: Copy + PartialEq {
    const FIELDS: &[&str];
    fn from_word(word: &str) -> Option<Self>;
}

impl Label for Grade {
    const FIELDS: &[&str] = &["has_answer", "grade", "verdict"];

    fn from_word(word: &str) -> Option<Self> {
        match word {
            "true" => Some(Self::Yes),
            "partially" | "partly" => Some(Self::Partial),
            "false" => Some(Self::No),
            word => word.parse().ok(),
        }
    }
}

impl Label for Verdict {
    const FIELDS: &[&str] = &["verdict", "label", "grade"];

    fn from_word(word: &str) -> Option<Self> {
        match word {
            "correct" => Some(Self::Right),
            "partially correct" | "partially right" => Some(Self::Partial),
            "incorrect" => Some(Self::Wrong),
            word => word.parse().ok(),
        }
    }
}

/// The label and its reason: from JSON anywhere in the reply, else from a line such as `Verdict: right`.
pub fn read<L: Label>(reply: &str) -> Option<(L, Option<String>)> {
    let (objects, prose) = split(reply);
    let mut rulings: Vec<(L, _)> = objects.iter().filter_map(in_object).collect();
    let in_prose = prose.lines().filter_map(|line| in_line(line).or_else(|| label(line)));
    let mut labels = rulings.iter().map(|&(label, _)| label).chain(in_prose);
    let agreed = labels.next().filter(|&first| labels.all(|label| label == first))?;
    rulings.pop().or_else(|| Some((agreed, label::<L>(reply).is_none().then(|| reply.trim().to_owned()))))
}

/// The outermost JSON objects, so that one quoted within a reason is passed over, and the text around them.
fn split(mut text: &str) -> (Vec<Map<String, Value>>, String) {
    let (mut objects, mut prose) = (Vec::new(), String::new());
    while let Some(start) = text.find('{') {
        let mut stream = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        let object = stream.next().and_then(Result::ok);
        prose.push_str(&text[..start]);
        text = &text[start + if object.is_some() { stream.byte_offset() } else { 1 }..];
        objects.extend(object);
    }
    (objects, prose + text)
}

fn in_object<L: Label>(object: &Map<String, Value>) -> Option<(L, Option<String>)> {
    let field = |name: &&str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    let label = L::FIELDS.iter().filter_map(field).find_map(|value| label(&value.to_string()))?;
    Some((label, REASON_FIELDS.iter().filter_map(field).find_map(Value::as_str).map(str::to_owned)))
}

fn in_line<L: Label>(line: &str) -> Option<L> {
    let (name, value) = line.split_once(':')?;
    label(value).filter(|_| L::FIELDS.contains(&bare(name).replace(' ', "_").as_str()))
}

fn label<L: Label>(text: &str) -> Option<L> {
    L::from_word(&bare(text))
}

/// Without the quotes, Markdown and full stop around it.
fn bare(text: &str) -> String {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`*#-.,{}".contains(c)).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::read;
    use crate::run::{Grade, Verdict};

    #[test]
    fn a_ruling_is_found_whatever_wraps_it() {
        for reply in [
            r#"{"reason": "Other day", "verdict": "wrong"}"#,
            "Here {it} is:\n```json\n{\"Verdict\": \"INCORRECT\", \"explanation\": \"Other day\"}\n```",
            r#"{"reason": "Other day", "quoted": {"verdict": "right"}, "verdict": "wrong"}"#,
        ] {
            assert_eq!(read(reply), Some((Verdict::Wrong, Some("Other day".into()))), "{reply}");
        }
        let prose = "It names the day.\n**Verdict:** right";
        assert_eq!(read(prose), Some((Verdict::Right, Some(prose.into()))));
        assert_eq!(read("Yes."), Some((Grade::Yes, None)));
        assert_eq!(read(r#"{"has_answer": false}"#), Some((Grade::No, None)));
    }

    #[test]
    fn a_doubtful_reply_is_not_guessed_at() {
        for reply in [
            "",
            "That is not right.",
            "Right, let me see. The answer is wrong.",
            r#"{"verdict": "right, partial or wrong"}"#,
            r#"{"verdict": "right"} or {"verdict": "wrong"}"#,
            "Verdict: right\nVerdict: wrong",
            "The answer only says {\"verdict\": \"right\"}.\nVerdict: wrong",
            r#"{"verdict": ["right", "wrong"]}"#,
            "- right: the answer states what the gold states",
            "- right\n- partial\n- wrong",
        ] {
            assert_eq!(read::<Verdict>(reply), None, "{reply}");
        }
    }
}
