//! A task's fields: its data parts, merged.

use serde_json::Value;

use crate::emissar::a2a::Object;

/// Only routes a message, so it is never a field.
pub const SKILL: &str = "skill";

/// Merges shallowly; a later value wins.
pub fn merge<'a>(parts: impl IntoIterator<Item = &'a Object>) -> Object {
    let members = parts.into_iter().flatten().filter(|(name, _)| *name != SKILL);
    members.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// `0` and `false` are not empty.
pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// Equal as JSON: in any key order, and with `6` equal to the `6.0` that Python's SDK sends.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => same_members(a, b),
        _ => a == b,
    }
}

pub fn same_members(a: &Object, b: &Object) -> bool {
    a.len() == b.len() && a.iter().all(|(name, value)| b.get(name).is_some_and(|other| same(value, other)))
}

/// A value's type, as a message names it.
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "an array",
        Value::Object(_) => "an object",
    }
}
