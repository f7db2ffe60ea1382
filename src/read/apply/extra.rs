//! The fields of a record that no role claimed.

use serde_json::Value;

use crate::read::json::{self, Object};
use crate::read::recipe::Plan;

/// The fields that `keeps` lets through, less what the plans read, as the text of one object.
pub fn of(record: &Object, keeps: &dyn Fn(&str) -> bool, plans: &[Plan]) -> serde_json::Result<Option<Box<str>>> {
    let mut kept = record.0.iter().filter(|(key, _)| keeps(key)).map(|(key, value)| (key, value.get())).peekable();
    if kept.peek().is_none() {
        return Ok(None);
    }
    // Parsed now, so that nothing is kept that an export could not write.
    let mut fields: Value = serde_json::from_str(&json::object(kept))?;
    plans.iter().flat_map(Plan::paths).for_each(|path| remove(&mut fields, path.keys()));
    Ok(fields.as_object().is_some_and(|fields| !fields.is_empty()).then(|| fields.to_string().into()))
}

fn remove(value: &mut Value, keys: &[String]) {
    let (Some(fields), Some((key, rest))) = (value.as_object_mut(), keys.split_first()) else { return };
    let Some(inner) = fields.get_mut(key) else { return };
    remove(inner, rest);
    if rest.is_empty() || inner.as_object().is_some_and(|inner| inner.is_empty()) {
        fields.shift_remove(key);
    }
}
