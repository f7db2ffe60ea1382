//! Texts, numbers and conversations, however a file spells them.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::run::{Gold, Name, Turn};

/// How tables spell a missing number.
const NOTHING: &[&str] = &["", "-", "–", "—", "?", "nan", "null", "none", "na", "n/a", "nil"];

/// A string's text, or any other value as the file spells it, so that a gold of `1.50` keeps its zero.
pub fn text(raw: &RawValue) -> serde_json::Result<Option<String>> {
    match raw.get() {
        "null" => Ok(None),
        quoted if quoted.starts_with('"') => serde_json::from_str(quoted),
        other => Ok(Some(other.to_owned())),
    }
}

/// The text as a name, unless it is blank.
pub fn name(raw: &RawValue) -> serde_json::Result<Option<Name>> {
    let plain = raw.get().strip_prefix('"').and_then(|text| text.strip_suffix('"')).filter(|text| !text.contains('\\'));
    let name = if plain.is_some() { plain.map(Name::from) } else { text(raw)?.map(Name::from) };
    Ok(name.filter(|name| !name.trim().is_empty()))
}

pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        other => Some(other.to_string()),
    }
}

/// The text, unless it is blank.
pub fn said(value: &Value) -> Option<String> {
    text_of(value).filter(|text| !text.trim().is_empty())
}

/// A number, or text that is one: `0.8`, `0,8`, `80%` or `4/5`.
pub fn number(value: &Value) -> Option<f64> {
    let Value::String(text) = value else { return value.as_f64() };
    let plain = |text: &str| text.trim().replace(',', ".").replace('−', "-").parse::<f64>().ok();
    let text = Some(text.trim()).filter(|text| text.len() < 40)?;
    let number = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => plain(percent)? / 100.0,
        (_, Some((part, whole))) => Some(plain(part)? / plain(whole)?).filter(|share| *share <= 1.0)?,
        _ => plain(text)?,
    };
    number.is_finite().then_some(number)
}

pub fn count(value: &Value) -> Result<Option<u32>, String> {
    match number(value) {
        Some(number) if number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number) => {
            Ok(Some(number as u32))
        }
        _ if text_of(value).is_none_or(|text| NOTHING.contains(&text.trim().to_lowercase().as_str())) => Ok(None),
        _ => Err(format!("{} is not a whole number", quoted(value))),
    }
}

/// The value, short enough for a message.
pub fn quoted(value: &Value) -> String {
    let text = value.to_string();
    if text.len() > 60 { format!("{}…", &text[..text.floor_char_boundary(60)]) } else { text }
}

/// The message of an error field, if it reports one.
pub fn failure(value: &Value) -> Option<String> {
    let message = said(value.get("message").unwrap_or(value))?;
    match message.to_lowercase().as_str() {
        "false" | "falso" | "none" | "null" | "nan" | "0" | "[]" | "{}" => None,
        "true" => Some("the call failed".to_owned()),
        _ => Some(message),
    }
}

/// The first of these fields that is not null.
pub fn first<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().map(|key| &object[key]).find(|value| !value.is_null())
}

pub fn is_wording(value: &Value) -> bool {
    value.is_array() || (value.is_string() && number(value).is_none())
}

pub fn list(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        other => std::slice::from_ref(other),
    }
}

pub fn gold(raw: &RawValue) -> serde_json::Result<Gold> {
    let Some(items) = crate::read::json::items(raw) else { return Ok(Gold::new(text(raw)?)) };
    let one = |item: &RawValue| {
        let as_message =
            item.get().starts_with('{').then(|| message(&serde_json::from_str(item.get()).ok()?)).flatten();
        as_message.map(|turn| Ok(turn.content)).or_else(|| text(item).transpose())
    };
    Ok(Gold::new(items.into_iter().filter_map(one).collect::<Result<Vec<_>, _>>()?))
}

/// What a chat message says: its text, or the text of its parts.
pub fn content(value: &Value) -> Option<String> {
    match value {
        Value::Array(parts) => {
            let texts: Vec<_> = parts.iter().filter_map(|part| part.as_str().or(part["text"].as_str())).collect();
            (!texts.is_empty()).then(|| texts.join("\n"))
        }
        other => text_of(other),
    }
}

/// The value as a chat message, if it is one.
fn message(value: &Value) -> Option<Turn> {
    let role = ["role", "speaker", "type"].iter().find_map(|key| value[key].as_str()).map(str::to_owned);
    Some(Turn { role, content: ["content", "text"].iter().find_map(|key| content(&value[key]))? })
}

pub fn history(value: &Value) -> Vec<Turn> {
    let turn = |item| message(item).or_else(|| Some(Turn { role: None, content: text_of(item)? }));
    list(value).iter().filter_map(turn).collect()
}

fn is_from(turn: &Turn, roles: &[&str]) -> bool {
    turn.role.as_deref().is_some_and(|role| roles.contains(&role))
}

/// The user's last message, and the turns before it.
pub fn question(messages: &Value) -> Option<(String, Vec<Turn>)> {
    let mut turns = history(messages);
    turns.retain(|turn| !is_from(turn, &["system", "tool"]));
    let last = turns.iter().rposition(|turn| turn.role.is_none() || is_from(turn, &["user", "human"]))?;
    turns.truncate(last + 1);
    Some((turns.pop()?.content, turns))
}

/// The answer within a list: its only text, or the last of its messages.
pub fn answer(items: &Value) -> Option<String> {
    match list(items) {
        [Value::String(only)] => Some(only.clone()),
        [inner @ Value::Array(_)] => answer(inner),
        several => several.iter().rev().filter_map(message).find(|turn| !is_from(turn, &["user"])).map(|t| t.content),
    }
}

/// The text within a text that was written as JSON twice. Quotes alone may be the writer's own, so unless the whole
/// field is known to be so, it takes an escape to tell.
pub fn unquoted(text: &str, is_known: bool) -> Option<String> {
    let is_so = text.starts_with('"') && text.ends_with('"') && (is_known || text.contains('\\'));
    is_so.then(|| serde_json::from_str(text).ok()).flatten()
}

/// Whether it names a file or a record, and says nothing itself.
pub fn is_a_reference(text: &str) -> bool {
    const FILES: &[&str] =
        &["pdf", "txt", "md", "docx", "doc", "html", "htm", "json", "csv", "pptx", "xlsx", "rst", "js", "py"];
    let text = text.trim();
    let is_a_file = text.split('.').skip(1).any(|end| {
        let end = end.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        FILES.contains(&end.to_lowercase().as_str()) && text.split_whitespace().count() <= 10
    });
    let is_an_id = || {
        let is_mixed = text.contains(|c: char| c.is_ascii_digit()) && text.contains(|c: char| c.is_ascii_alphabetic());
        text.is_ascii() && !text.contains(char::is_whitespace) && (is_mixed || text.contains("://"))
    };
    let is_a_count = text.split_once(' ').is_some_and(|(count, of)| {
        count.parse::<u32>().is_ok() && ["chunks", "docs", "documents", "passages", "memories", "results"].contains(&of)
    });
    let is_an_address = text.starts_with('<') && text.contains(" at 0x");
    text.len() <= 200 && !text.contains('\n') && (is_a_file || is_a_count || is_an_address || is_an_id())
}
