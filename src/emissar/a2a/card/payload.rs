//! The bytes that a card's signature covers (A2A §8.4.1). The text and the official SDKs differ on them.

use serde_json::Value;

use super::schema::{self, Presence, Shape, path};
use super::{Card, list};
use crate::emissar::a2a::Object;

/// One way to write a card for signing.
pub(super) struct Payload {
    /// In the form of RFC 8785.
    pub text: String,
    /// Members that it leaves out, as the official SDKs do with every card.
    pub uncovered: Vec<String>,
    /// Members that it leaves out and that a signed card has no reason to hold.
    pub foreign: Vec<String>,
}

/// What an SDK's server adds for 0.3 clients, after the card was signed.
const ADDED_FOR_03: [&str; 7] = [
    "url",
    "preferredTransport",
    "protocolVersion",
    "additionalInterfaces",
    "security",
    "supportsAuthenticatedExtendedCard",
    "stateTransitionHistory",
];

/// Those that cover the most come first.
pub(super) fn payloads(card: &Card) -> Vec<Payload> {
    let mut unsigned = card.0.clone();
    if let Some(members) = unsigned.as_object_mut() {
        members.shift_remove("signatures");
    }
    let whole = |value: &Value| Payload { text: canonical(value), uncovered: Vec::new(), foreign: Vec::new() };
    let mut all = vec![whole(&unsigned), whole(&without_defaults(&unsigned, schema::CARD, "", &mut None))];

    let mut unknown = Some(Vec::new());
    let known = without_defaults(&unsigned, schema::CARD, "", &mut unknown);
    let (uncovered, foreign): (Vec<_>, Vec<_>) =
        unknown.unwrap_or_default().into_iter().partition(|place| is_added_for_03(card, place));
    all.push(Payload { text: canonical(&known), uncovered: uncovered.clone(), foreign: foreign.clone() });
    all.push(without_empties(&known, "securityRequirements", uncovered, foreign));

    if card.0["url"].is_string() {
        all.push(without_empties(&without_03_defaults(unsigned), "security", Vec::new(), Vec::new()));
    }
    all
}

/// The same JSON as Python's `json.dumps` writes it by default.
pub(super) fn ascii_only(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    text.encode_utf16().map(unit).collect()
}

/// With `unknown`, members that A2A 1.0 does not define are left out too, and listed there.
fn without_defaults(value: &Value, shape: Shape, place: &str, unknown: &mut Option<Vec<String>>) -> Value {
    match (shape, value) {
        (Shape::List(item), Value::Array(items)) => {
            let each = |(index, value)| without_defaults(value, *item, &format!("{place}[{index}]"), unknown);
            items.iter().enumerate().map(each).collect()
        }
        (Shape::Map(entry), Value::Object(members)) => {
            members.iter().map(|(name, it)| (name, without_defaults(it, *entry, &path(place, name), unknown))).collect()
        }
        (Shape::Object(fields) | Shape::OneOf(fields), Value::Object(members)) => {
            let mut kept = Object::new();
            for (name, value) in members.iter().filter(|(_, value)| !value.is_null()) {
                let place = path(place, name);
                match (fields.iter().find(|(known, ..)| known == name), &mut *unknown) {
                    (Some((_, Presence::Plain, _)), _) if is_empty(value) || value == false => {}
                    (Some((.., shape)), _) => {
                        drop(kept.insert(name.clone(), without_defaults(value, *shape, &place, unknown)))
                    }
                    (None, Some(listed)) => listed.push(place),
                    (None, None) => drop(kept.insert(name.clone(), value.clone())),
                }
            }
            kept.into()
        }
        _ => value.clone(),
    }
}

/// An endpoint for 0.3 clients must be one that the signature covers.
fn is_added_for_03(card: &Card, place: &str) -> bool {
    let is_signed = |url: &Value| list(&card.0["supportedInterfaces"]).iter().any(|interface| interface["url"] == *url);
    match place {
        "url" => is_signed(&card.0["url"]),
        "additionalInterfaces" => list(&card.0[place]).iter().all(|interface| is_signed(&interface["url"])),
        _ => {
            place.starts_with("securitySchemes.")
                || place.rsplit('.').next().is_some_and(|it| ADDED_FOR_03.contains(&it))
        }
    }
}

/// The SDKs drop whatever is empty, at any depth. That takes with it a requirement that has no scopes.
fn without_empties(card: &Value, requirements: &str, mut uncovered: Vec<String>, foreign: Vec<String>) -> Payload {
    let loses_a_scheme = |requirement: &Value| {
        let schemes = requirement.get("schemes").unwrap_or(requirement).as_object();
        schemes.is_none_or(|all| all.is_empty() || all.values().any(|scopes| pruned(scopes).is_none()))
    };
    if list(&card[requirements]).iter().any(loses_a_scheme) {
        uncovered.push(requirements.into());
    }
    Payload { text: canonical(&pruned(card).unwrap_or_default()), uncovered, foreign }
}

fn pruned(value: &Value) -> Option<Value> {
    let rest = match value {
        Value::Array(items) => items.iter().filter_map(pruned).collect(),
        Value::Object(members) => members.iter().filter_map(|(name, value)| Some((name, pruned(value)?))).collect(),
        other => other.clone(),
    };
    Some(rest).filter(|rest| !is_empty(rest))
}

/// The Python SDK for 0.3 leaves out what equals its own model's default.
fn without_03_defaults(mut card: Value) -> Value {
    if let Some(members) = card.as_object_mut() {
        let defaults = [("protocolVersion", "0.3.0"), ("preferredTransport", "JSONRPC")];
        members.retain(|name, value| !defaults.iter().any(|(key, default)| name == key && value == default));
    }
    let schemes = card.get_mut("securitySchemes").and_then(Value::as_object_mut);
    for scheme in schemes.into_iter().flat_map(Object::values_mut).filter_map(Value::as_object_mut) {
        scheme.shift_remove("type");
    }
    card
}

fn is_empty(value: &Value) -> bool {
    value.is_null()
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(Object::is_empty)
}

/// RFC 8785: keys in the order of their UTF-16 units, and numbers as JavaScript writes them.
fn canonical(value: &Value) -> String {
    match value {
        Value::Number(number) => ryu_js::Buffer::new().format(number.as_f64().unwrap_or_default()).into(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(canonical)).join(",")),
        Value::Object(members) => {
            let mut members = Vec::from_iter(members);
            members.sort_by(|(one, _), (other, _)| one.encode_utf16().cmp(other.encode_utf16()));
            let written =
                members.iter().map(|(name, value)| format!("{}:{}", Value::from(name.as_str()), canonical(value)));
            format!("{{{}}}", Vec::from_iter(written).join(","))
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn required_and_optional_defaults_stay_and_others_go() {
        let capabilities = json!({"streaming": false, "extensions": []});
        let card =
            Card(json!({"name": "A", "description": "", "capabilities": capabilities, "skills": [], "signatures": []}));
        let texts = Vec::from_iter(payloads(&card).into_iter().map(|payload| payload.text));
        assert_eq!(texts[1], r#"{"capabilities":{"streaming":false},"description":"","name":"A","skills":[]}"#);
        assert_eq!(texts[3], r#"{"capabilities":{"streaming":false},"name":"A"}"#);
    }

    #[test]
    fn keys_sort_by_utf_16_and_numbers_are_javascripts() {
        let value = json!({"\u{fb33}": 1.0, "😀": 1e21, "10": -0.0, "9": "\u{1f}é"});
        assert_eq!(canonical(&value), "{\"10\":0,\"9\":\"\\u001fé\",\"😀\":1e+21,\"\u{fb33}\":1}");
    }
}
