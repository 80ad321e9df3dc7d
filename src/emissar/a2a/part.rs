//! One piece of a message or an artifact.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::Object;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Object")]
pub struct Part {
    pub content: Content,
    pub media_type: Option<String>,
    pub filename: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Text(String),
    Data(Value),
    /// A file's bytes, in base64.
    Raw(String),
    /// A file's address.
    Url(String),
}

impl Part {
    pub fn new(content: Content) -> Self {
        Self { content, media_type: None, filename: None }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Content::Text(text.into()))
    }

    pub fn data(data: impl Into<Value>) -> Self {
        Self { media_type: Some("application/json".into()), ..Self::new(Content::Data(data.into())) }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_object(&self) -> Option<&Object> {
        match &self.content {
            Content::Data(data) => data.as_object(),
            _ => None,
        }
    }

    /// `None` for a part that has no content.
    pub(super) fn read(mut members: Object) -> Result<Option<Self>, &'static str> {
        // 0.3 keeps a file's members one level down.
        if let Some(Value::Object(file)) = members.remove("file") {
            members.extend(file);
        }
        let data = members.remove("data");
        let mut string =
            |names: &[&str]| match names.iter().find_map(|name| members.remove(*name).filter(|value| !value.is_null()))
            {
                Some(Value::String(text)) => Ok(Some(text)),
                Some(_) => Err("a part's text, file or media type is not a string"),
                None => Ok(None),
            };
        let mut found: Vec<_> = [
            string(&["text"])?.map(Content::Text),
            string(&["raw", "bytes"])?.map(Content::Raw),
            string(&["url", "uri"])?.map(Content::Url),
        ]
        .into_iter()
        .flatten()
        .collect();
        // Null is a value of `data`, unless it stands beside other content and only means "unset".
        found.extend(data.filter(|data| found.is_empty() || !data.is_null()).map(Content::Data));
        let Some(content) = found.pop() else { return Ok(None) };
        if !found.is_empty() {
            return Err("a part has more than one of `text`, `data`, `raw` and `url`");
        }
        Ok(Some(Self {
            content,
            media_type: string(&["mediaType", "media_type", "mimeType"])?.filter(|text| !text.is_empty()),
            filename: string(&["filename", "name"])?.filter(|text| !text.is_empty()),
        }))
    }
}

impl TryFrom<Object> for Part {
    type Error = &'static str;

    fn try_from(members: Object) -> Result<Self, Self::Error> {
        Self::read(members)?.ok_or("a part has no `text`, `data`, `raw` or `url`")
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.content {
            Content::Text(text) => map.serialize_entry("text", text)?,
            Content::Data(data) => map.serialize_entry("data", data)?,
            Content::Raw(encoded) => map.serialize_entry("raw", encoded)?,
            Content::Url(url) => map.serialize_entry("url", url)?,
        }
        for (name, value) in [("mediaType", &self.media_type), ("filename", &self.filename)] {
            if let Some(value) = value {
                map.serialize_entry(name, value)?;
            }
        }
        map.end()
    }
}
