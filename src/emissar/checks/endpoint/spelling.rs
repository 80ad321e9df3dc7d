//! The same JSON in other bytes.

use serde_json::Value;

/// Indented, with CRLF, space around it, and every object's keys sorted.
pub fn spaced(mut value: Value) -> Vec<u8> {
    value.sort_all_objects();
    format!(" {value:#}\n").replace('\n', "\r\n").into()
}

/// All ASCII, with the escapes that Python, Go and PHP write, and the caller's whole numbers as `6.0`.
pub fn escaped(mut envelope: Value) -> Vec<u8> {
    with_fractions(&mut envelope["input"]);
    let mut text = String::new();
    // These characters occur only inside strings.
    for character in envelope.to_string().chars() {
        match character {
            '/' => text.push_str("\\/"),
            '<' | '>' | '&' | '\u{80}'.. => {
                text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
            }
            _ => text.push(character),
        }
    }
    text.into()
}

fn with_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(with_fractions),
        Value::Object(members) => members.values_mut().for_each(with_fractions),
        _ => {
            if let Some(whole) = value.as_i64().and_then(|whole| i32::try_from(whole).ok()) {
                *value = f64::from(whole).into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::emissar::contract::fields::same;

    #[test]
    fn each_spelling_is_the_same_json_in_other_bytes() {
        let value = json!({"turn": 1, "input": {"text": ["é\\/\n📦<"], "fields": {"pallets": 6}}});
        for bytes in [spaced(value.clone()), escaped(value.clone())] {
            assert!(same(&serde_json::from_slice(&bytes).unwrap(), &value));
            assert_ne!(bytes, value.to_string().as_bytes());
        }
    }
}
