//! JSON read one level at a time, and JSON as Python writes it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use memchr::{memchr2, memchr3};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::limits;

/// An object's fields in the file's order, with their values still unparsed.
#[derive(Clone, Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Object<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }

    /// The value's fields, if it is an object.
    pub fn of(value: &'a RawValue) -> Option<Self> {
        value.get().starts_with('{').then(|| Self::parse(value.get()).ok())?
    }

    pub fn to_json(&self) -> String {
        object(self.0.iter().map(|(key, value)| (key, value.get())))
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn has_all(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.has(name))
    }

    /// The field's value, or null.
    pub fn value(&self, name: &str) -> serde_json::Result<serde_json::Value> {
        serde_json::from_str(self.get(name).map_or("null", RawValue::get))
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
                    within_limit(fields.len())?;
                }
                Ok(Object(fields))
            }
        }
        deserializer.deserialize_map(Fields)
    }
}

/// The items of a list, still unparsed.
pub fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| list(value.get()).ok())?
}

pub fn list(text: &str) -> serde_json::Result<Vec<&RawValue>> {
    struct Items;
    impl<'de> Visitor<'de> for Items {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                items.push(item);
                within_limit(items.len())?;
            }
            Ok(items)
        }
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let items = parser.deserialize_seq(Items)?;
    parser.end().and(Ok(items))
}

/// Each item takes more memory than its text can, so their number has a limit of its own.
pub fn within_limit<E: serde::de::Error>(items: usize) -> Result<(), E> {
    if items > limits::ITEMS {
        return Err(E::custom(format_args!("one list or object is over the limit of {} items", limits::ITEMS)));
    }
    Ok(())
}

/// The text of an object with these fields, whose values are JSON already.
pub fn object<K: AsRef<str>, V: AsRef<str>>(fields: impl IntoIterator<Item = (K, V)>) -> String {
    let mut text = String::from("{");
    for (key, value) in fields {
        text.extend([if text.len() > 1 { "," } else { "" }, &string(key.as_ref()), ":", value.as_ref()]);
    }
    text + "}"
}

pub fn string(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// A string that has only the escapes of ordinary prose, which takes a fraction of the parser's time for a long one.
pub fn plain_string(value: &RawValue) -> Option<String> {
    let spelled = value.get().strip_prefix('"')?.strip_suffix('"')?;
    let (mut text, mut from) = (String::with_capacity(spelled.len()), 0);
    for at in memchr::memchr_iter(b'\\', spelled.as_bytes()) {
        text.push_str(&spelled[from..at]);
        text.push(match spelled.as_bytes().get(at + 1)? {
            b'n' => '\n',
            b'"' => '"',
            b't' => '\t',
            _ => return None,
        });
        from = at + 2;
    }
    Some(text + &spelled[from..])
}

/// The text as `mend` leaves it.
pub fn mended(text: &str) -> Cow<'_, str> {
    if faults(text.as_bytes()).is_empty() {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    mend(&mut bytes);
    String::from_utf8(bytes).map_or(text.into(), Cow::Owned)
}

/// Turns what Python's `json` writes and JSON forbids into JSON: `NaN` and `Infinity` become `null`, and half of a
/// surrogate pair becomes U+FFFD. It works in place, since a document can be most of the memory in use.
pub fn mend(bytes: &mut Vec<u8>) {
    let faults = faults(bytes);
    let mut shift: usize = faults.iter().map(|(span, with)| with.len().saturating_sub(span.len())).sum();
    let mut end = bytes.len();
    bytes.resize(end + shift, b' ');
    for (span, with) in faults.into_iter().rev() {
        bytes.copy_within(span.end..end, span.end + shift);
        let padded = format!("{with:<0$}", span.len());
        shift -= padded.len() - span.len();
        bytes[span.start + shift..][..padded.len()].copy_from_slice(padded.as_bytes());
        end = span.start;
    }
}

/// What needs mending, each with what takes its place.
fn faults(bytes: &[u8]) -> Vec<(Range<usize>, &'static str)> {
    let escape = |at: usize| {
        let digits = std::str::from_utf8(bytes.get(at..at + 6)?.strip_prefix(b"\\u")?).ok()?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut faults, mut at, mut in_string) = (Vec::new(), 0, false);
    loop {
        let rest = bytes.get(at..).unwrap_or_default();
        let found = if in_string { memchr2(b'"', b'\\', rest) } else { memchr3(b'"', b'N', b'I', rest) };
        let Some(found) = found else { return faults };
        at += found;
        at += match bytes[at] {
            b'"' => {
                in_string = !in_string;
                1
            }
            b'\\' => match escape(at) {
                Some(0xD800..=0xDBFF) if matches!(escape(at + 6), Some(0xDC00..=0xDFFF)) => 12,
                Some(0xD800..=0xDFFF) => {
                    faults.push((at..at + 6, "\\ufffd"));
                    6
                }
                _ => 2,
            },
            _ => {
                let word = ["NaN", "Infinity"].into_iter().find(|word| bytes[at..].starts_with(word.as_bytes()));
                let start = at - usize::from(bytes[..at].ends_with(b"-"));
                faults.extend(word.map(|word| (start..at + word.len(), "null")));
                word.map_or(1, str::len)
            }
        };
    }
}

pub fn is_too_deep(error: &serde_json::Error) -> bool {
    error.to_string().starts_with("recursion limit")
}

/// What is wrong with some JSON, without serde's line number, which counts within one record.
pub fn explain(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    if is_too_deep(error) {
        format!("the nesting is over the limit of {} levels", limits::NESTING)
    } else if error.is_eof() {
        "the JSON is cut short; finish it or remove it".to_owned()
    } else if cause.ends_with("expected an object") {
        "this is not a JSON object; mend it or remove it".to_owned()
    } else if error.is_data() {
        cause.chars().take(200).collect()
    } else {
        format!("not valid JSON at column {} ({cause}); mend it or remove it", error.column())
    }
}
