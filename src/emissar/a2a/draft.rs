//! A message whose JSON the user wrote. That JSON stays text: a tree of values would round its numbers, and take many
//! times its size.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{Message, Part, Version, v03};

pub struct Draft {
    /// All but the parts and the metadata.
    pub envelope: Message,
    pub parts: Vec<DraftPart>,
    pub metadata: Members,
}

pub enum DraftPart {
    Plain(Part),
    Data { data: Written, media_type: String },
}

/// Valid JSON, as it was written but for the white space between its tokens.
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
pub struct Written(Box<RawValue>);

pub type Members = IndexMap<String, Written>;

/// JSON that we build around the user's.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Tree<'a> {
    Built(Value),
    Written(&'a Written),
    Members(&'a Members),
    List(Vec<Self>),
    Object(IndexMap<String, Self>),
}

/// An agent repeats the data in its answer, which could not be read past this.
const MAX_DEPTH: usize = 127;

impl Draft {
    pub(super) fn to_tree(&self, version: Version) -> Tree<'_> {
        let parts = self.parts.iter().map(|part| part.to_tree(version)).collect();
        let tree = Tree::of_message(&self.envelope, version).with("parts", Tree::List(parts));
        if self.metadata.is_empty() { tree } else { tree.with("metadata", Tree::Members(&self.metadata)) }
    }
}

impl DraftPart {
    pub fn data(data: Written) -> Self {
        Self::Data { data, media_type: "application/json".into() }
    }

    /// Reads the data into values, whose numbers have 64 bits.
    pub fn into_part(self) -> serde_json::Result<Part> {
        match self {
            Self::Plain(part) => Ok(part),
            Self::Data { data, media_type } => {
                Ok(Part { media_type: Some(media_type), ..Part::data(serde_json::from_str::<Value>(data.0.get())?) })
            }
        }
    }

    pub fn set_media_type(&mut self, name: &str) {
        match self {
            Self::Plain(part) => part.media_type = Some(name.into()),
            Self::Data { media_type, .. } => *media_type = name.into(),
        }
    }

    fn to_tree(&self, version: Version) -> Tree<'_> {
        match (self, version) {
            (Self::Plain(part), Version::V1) => Tree::Built(json!(part)),
            (Self::Plain(part), Version::V03) => Tree::Built(v03::part(part)),
            (Self::Data { data, media_type }, Version::V1) => {
                Tree::Built(json!({"data": null, "mediaType": media_type})).with("data", Tree::Written(data))
            }
            (Self::Data { data, .. }, Version::V03) if data.0.get().starts_with('{') => {
                Tree::Built(v03::part(&Part::data(json!({})))).with("data", Tree::Written(data))
            }
            (Self::Data { data, .. }, Version::V03) => {
                let wrapped = Tree::Built(json!({})).with("value", Tree::Written(data));
                Tree::Built(v03::part(&Part::data(Value::Null))).with("data", wrapped)
            }
        }
    }
}

impl Written {
    pub fn parse(mut text: String) -> serde_json::Result<Self> {
        // Checked first: an error's position must be one in the user's text, and `1 2` must not become `12`.
        serde_json::from_str::<&RawValue>(&text)?;
        let mut is_in_string = false;
        let mut is_escaped = false;
        let mut depth = 0;
        let mut deepest = 0;
        text.retain(|character| {
            is_in_string ^= character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            match character {
                '[' | '{' if !is_in_string => depth += 1,
                ']' | '}' if !is_in_string => depth -= 1,
                _ => {}
            }
            deepest = deepest.max(depth);
            is_in_string || !character.is_ascii_whitespace()
        });
        if deepest > MAX_DEPTH {
            return Err(serde::de::Error::custom(format!("it is nested more than {MAX_DEPTH} levels deep")));
        }
        RawValue::from_string(text).map(Self)
    }

    pub fn parse_object(text: &str) -> serde_json::Result<Members> {
        let members: IndexMap<String, &RawValue> = serde_json::from_str(text)?;
        members.into_iter().map(|(name, value)| Ok((name, Self::parse(value.get().into())?))).collect()
    }

    pub fn string(text: &str) -> Self {
        Self(serde_json::value::to_raw_value(text).expect("any string is JSON"))
    }

    pub fn object(members: &Members) -> Self {
        Self(serde_json::value::to_raw_value(members).expect("the keys are strings"))
    }
}

impl Tree<'_> {
    pub fn of_message(message: &Message, version: Version) -> Self {
        Self::Built(match version {
            Version::V1 => json!(message),
            Version::V03 => v03::message(message),
        })
    }

    /// This object with one member set. A member that it has keeps its place.
    pub fn with(self, name: &str, member: Self) -> Self {
        let mut members = match self {
            Self::Object(members) => members,
            Self::Built(Value::Object(built)) => built.into_iter().map(|(key, it)| (key, Self::Built(it))).collect(),
            _ => IndexMap::new(),
        };
        members.insert(name.into(), member);
        Self::Object(members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_white_space_between_tokens_is_dropped() {
        let written = Written::parse(" { \"a b\\\\\" : [ 1.10 , 1E400, \" \\\" \\u00e9\" ]\r\n}\n".into()).unwrap();
        assert_eq!(written.0.get(), r#"{"a b\\":[1.10,1E400," \" \u00e9"]}"#);
        assert!(Written::parse("[1 2]".into()).is_err());
    }
}
