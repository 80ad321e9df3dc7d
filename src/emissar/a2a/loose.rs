//! ProtoJSON lets a writer use null for an unset field, and a string for a number.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{Object, Part};

pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// An empty string is unset too.
pub fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.filter(|text| !text.is_empty()))
}

/// Leaves out a part with no content that we know: the JavaScript SDK writes one for null data.
pub fn parts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Part>, D::Error> {
    let parts: Vec<Object> = or_default(deserializer)?;
    parts.into_iter().filter_map(|part| Part::read(part).transpose()).collect::<Result<_, _>>().map_err(Error::custom)
}
