//! JSON read one level at a time, and JSON as Python writes it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::limits;

/// An object's fields in the file's order, with their values still unparsed.
#[derive(Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().rev().find(|(key, _)| key == name).map(|(_, value)| *value)
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        struct Fields;
        impl<'de> Visitor<'de> for Fields {
            type Value = Object<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut fields = Vec::with_capacity(16);
                while let Some((Key(key), value)) = map.next_entry()? {
                    fields.push((key, value));
                }
                Ok(Object(fields))
            }
        }
        deserializer.deserialize_map(Fields)
    }
}

/// Turns what Python's `json` writes and JSON forbids into JSON: `NaN` and `Infinity` become `null`, and half of a
/// surrogate pair becomes U+FFFD. `None` when there is nothing to mend.
pub fn mend(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let (mut mended, mut copied, mut at) = (String::new(), 0, 0);
    let mut replace = |start: usize, end: usize, with: &str| {
        mended.reserve(text.len() - copied);
        mended.push_str(&text[copied..start]);
        mended.push_str(with);
        copied = end;
    };
    let escape = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr3(b'"', b'N', b'I', rest)) {
        at += found;
        if bytes[at] != b'"' {
            let word = ["NaN", "Infinity"].into_iter().find(|word| text[at..].starts_with(word));
            if let Some(word) = word {
                replace(at - usize::from(text[..at].ends_with('-')), at + word.len(), "null");
            }
            at += word.map_or(1, str::len);
            continue;
        }
        at += 1;
        loop {
            let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) else {
                at = bytes.len();
                break;
            };
            at += found;
            if bytes[at] == b'"' {
                at += 1;
                break;
            }
            at += match escape(at) {
                Some(0xD800..=0xDBFF) if matches!(escape(at + 6), Some(0xDC00..=0xDFFF)) => 12,
                Some(0xD800..=0xDFFF) => {
                    replace(at, at + 6, "\\ufffd");
                    6
                }
                _ => 2,
            };
        }
    }
    (copied > 0).then(|| mended + &text[copied..])
}

/// What is wrong with some JSON, without serde's line number, which counts within one record.
pub fn explain(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    if cause.contains("recursion limit") {
        format!("the nesting is over the limit of {} levels", limits::NESTING)
    } else if error.is_eof() {
        "the JSON is cut short; finish it or remove it".to_owned()
    } else if error.is_data() {
        cause.chars().take(200).collect()
    } else {
        format!("not valid JSON at column {} ({cause}); mend it or remove it", error.column())
    }
}
