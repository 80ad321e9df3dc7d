//! Takes our secrets out of other people's text, which may repeat them.

use serde_json::Value;

pub struct Redactor<'a> {
    /// Each secret, after the start of it that is enough to give it away.
    secrets: Vec<(&'a str, &'a str)>,
}

pub const REDACTED: &str = "[redacted]";
/// Anything shorter also occurs in ordinary text.
pub const SHORTEST: usize = 8;
const TELLING_START: usize = 16;

impl<'a> Redactor<'a> {
    /// For text that is passed on, and must not be mangled. Only a whole secret goes, and no very short one.
    pub fn for_data(secrets: impl IntoIterator<Item = &'a str>) -> Self {
        Self { secrets: secrets.into_iter().filter(|it| it.len() >= SHORTEST).map(|it| (it, it)).collect() }
    }

    /// For text that is only shown. It may have been cut in the middle of a secret, so a secret's start goes too.
    pub fn for_quote(secrets: impl IntoIterator<Item = &'a str>) -> Self {
        let with_start = |secret: &'a str| (&secret[..secret.floor_char_boundary(TELLING_START)], secret);
        Self { secrets: secrets.into_iter().filter(|it| !it.is_empty()).map(with_start).collect() }
    }

    pub fn text(&self, text: &str) -> String {
        self.secrets.iter().fold(text.into(), |text, (start, secret)| without(text, start, secret))
    }

    pub fn json(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.text(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.json(item)).collect(),
            Value::Object(members) => {
                members.into_iter().map(|(name, value)| (self.text(&name), self.json(value))).collect()
            }
            other => other,
        }
    }
}

fn without(text: String, start: &str, secret: &str) -> String {
    if !text.contains(start) {
        return text;
    }
    let (mut clean, mut rest) = (String::new(), text.as_str());
    while let Some(at) = rest.find(start) {
        let shared = rest[at..].chars().zip(secret.chars()).take_while(|(a, b)| a == b);
        clean.extend([&rest[..at], REDACTED]);
        rest = &rest[at + shared.map(|(character, _)| character.len_utf8()).sum::<usize>()..];
    }
    clean + rest
}
