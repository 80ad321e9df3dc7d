//! The text of a configuration file, and errors that point into it.

use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use toml::Spanned;

use crate::error::{Code, ConfigMistake, Error, Place, Result};
use crate::spelling::Suggestion;

#[derive(Debug, Clone)]
pub struct TomlFile {
    pub path: PathBuf,
    pub text: String,
}

/// A TOML table as JSON. A date becomes its text, so `pickupDate = 2026-10-20` needs no quotes.
#[derive(Debug, Clone, JsonSchema)]
pub struct JsonTable(pub Map<String, Value>);

impl TomlFile {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| self.explain(&error))
    }

    pub fn explain(&self, error: &toml::de::Error) -> Error {
        let span = error.span().unwrap_or(0..0);
        let message =
            error.message().trim().replace("unknown field", "unknown key").replace("missing field", "missing key");
        // serde gives only a sentence. It lists the unknown name first, then the known ones, each between backticks.
        let names: Vec<_> = message.split('`').skip(1).step_by(2).collect();
        match (&names[..], message.split_once(", expected")) {
            ([unknown, known @ ..], Some((what, _))) if message.starts_with("unknown") => {
                let Suggestion { meant, fix } = Suggestion::new(unknown, known);
                let error = self.error(span, what.replace("variant", "value")).hint(fix);
                if what.starts_with("unknown key") { error.mistake(ConfigMistake::UnknownKey { meant }) } else { error }
            }
            ([missing], _) if message.starts_with("missing key") => {
                self.error(span, &message).hint(format!("add `{missing} = …` to this table")).lacking(missing)
            }
            _ => self.error(span, &message),
        }
    }

    pub fn error(&self, span: Range<usize>, why: impl std::fmt::Display) -> Error {
        let file = self.path.display().to_string();
        Error::new(Code::ConfigInvalid, "The configuration is not valid.")
            .cause(why)
            .hint("correct that line")
            .at(Place { file, text: self.text.clone(), span })
    }

    /// A path of the file, which is relative to the file's folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }

    pub fn within(&self, name: &str, value: Option<&Spanned<u64>>, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        match value {
            Some(value) if !range.contains(value.get_ref()) => Err(self
                .error(value.span(), format!("`{name}` is {}", value.get_ref()))
                .hint(format!("choose a number from {} to {}", range.start(), range.end()))),
            _ => Ok(value.map(|value| *value.get_ref())),
        }
    }
}

impl<'de> Deserialize<'de> for JsonTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        to_object(toml::Table::deserialize(deserializer)?)
            .map(Self)
            .ok_or_else(|| serde::de::Error::custom("JSON has no `inf` or `nan`"))
    }
}

fn to_object(table: toml::Table) -> Option<Map<String, Value>> {
    table.into_iter().map(|(name, value)| Some((name, to_json(value)?))).collect()
}

pub fn to_json(value: toml::Value) -> Option<Value> {
    Some(match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => serde_json::Number::from_f64(number)?.into(),
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(to_json).collect::<Option<_>>()?,
        toml::Value::Table(table) => to_object(table)?.into(),
    })
}
