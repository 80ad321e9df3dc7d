//! The canonical form: `JSON.stringify` after sorting keys. It is close to RFC 8785, but array indices sort first.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::{Json, Text};

impl Json {
    pub fn canonical(&self) -> String {
        let mut out = String::with_capacity(self.rough_length());
        self.write(&mut out);
        out
    }

    /// As the door's files have it.
    pub fn indented(&self) -> String {
        serde_json::to_string_pretty(self).expect("our JSON has only string keys")
    }

    /// Counting first takes less time than growing the text several times.
    fn rough_length(&self) -> usize {
        let quoted = |text: &Text| text.as_str().map_or(0, str::len) + 3;
        match self {
            Self::String(text) => quoted(text),
            Self::Array(items) => 3 + items.iter().map(Self::rough_length).sum::<usize>(),
            Self::Object(members) => {
                3 + members.iter().map(|(key, value)| quoted(key) + value.rough_length()).sum::<usize>()
            }
            Self::Null | Self::Bool(_) | Self::Number(_) => 8,
        }
    }

    fn write(&self, out: &mut String) {
        match self {
            Self::Number(number) if number.is_finite() => out.push_str(ryu_js::Buffer::new().format_finite(*number)),
            Self::Null | Self::Number(_) => out.push_str("null"),
            Self::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
            Self::String(text) => write_text(text, out),
            Self::Array(items) => write_list(['[', ']'], items.iter(), Self::write, out),
            Self::Object(members) => {
                let member = |(key, value): (&Text, &Self), out: &mut String| {
                    write_text(key, out);
                    out.push(':');
                    value.write(out);
                };
                write_list(['{', '}'], members.iter(), member, out);
            }
        }
    }
}

/// JavaScript's `String(number)`, `Infinity` included.
pub fn number_text(number: f64) -> String {
    ryu_js::Buffer::new().format(number).into()
}

fn write_list<T>(ends: [char; 2], items: impl Iterator<Item = T>, write: impl Fn(T, &mut String), out: &mut String) {
    out.push(ends[0]);
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(item, out);
    }
    out.push(ends[1]);
}

fn write_text(text: &Text, out: &mut String) {
    out.push('"');
    match text {
        // Without an early exit, the compiler checks many bytes at once; most of a receipt is base64.
        Text::Unicode(text) if text.bytes().fold(true, |is_plain, byte| is_plain & !is_escaped(byte)) => {
            out.push_str(text)
        }
        Text::Unicode(text) => text.chars().for_each(|character| write_character(character, out)),
        Text::Broken(units) => {
            for decoded in char::decode_utf16(units.iter().copied()) {
                match decoded {
                    Ok(character) => write_character(character, out),
                    Err(half) => write_unit(half.unpaired_surrogate(), out),
                }
            }
        }
    }
    out.push('"');
}

fn is_escaped(byte: u8) -> bool {
    (byte < 0x20) | (byte == b'"') | (byte == b'\\')
}

fn write_character(character: char, out: &mut String) {
    match character {
        '"' | '\\' => out.extend(['\\', character]),
        '\u{8}' => out.push_str("\\b"),
        '\t' => out.push_str("\\t"),
        '\n' => out.push_str("\\n"),
        '\u{c}' => out.push_str("\\f"),
        '\r' => out.push_str("\\r"),
        ..' ' => write_unit(character as u16, out),
        _ => out.push(character),
    }
}

fn write_unit(unit: u16, out: &mut String) {
    write!(out, "\\u{unit:04x}").expect("a string takes any text");
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.canonical())
    }
}

/// For showing only: half a surrogate pair becomes U+FFFD.
impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(_) if let Some(whole) = self.as_safe_integer() => serializer.serialize_i64(whole),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::String(text) => serializer.serialize_str(&text.lossy()),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(members) => serializer.collect_map(members.iter().map(|(key, value)| (key.lossy(), value))),
        }
    }
}
