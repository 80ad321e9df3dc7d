//! The JSON Schema of `door.json`, and a walk that holds a file against it.
//!
//! Serde would stop at the first mistake and know no place. This walk reports every one, and hands on a value
//! that is sure to deserialize, so that the rest of the file can still be examined.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use indexmap::IndexMap;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value};

use super::{Config, Problem, ProblemKind};
use crate::spelling::{Suggestion, suggest};

#[derive(Default)]
pub struct Reading {
    pub value: Value,
    pub problems: Vec<Problem>,
    pub spans: HashMap<String, Spans>,
}

#[derive(Debug, Clone)]
pub struct Spans {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// Stricter than the door in one way: it refuses the unknown keys that the door would drop.
pub fn json_schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        settings.with_transform(RecursiveTransform(tighten)).into_generator().into_root_schema_for::<Config>().into()
    });
    &SCHEMA
}

/// `None` when the file is no object.
pub fn read(root: &ast::Value) -> Option<Reading> {
    let mut reading = Reading::default();
    reading.value = reading.object(root.as_object()?, json_schema(), "").into();
    Some(reading)
}

/// To the door `null` never means "absent", and a whole number is one that a double holds exactly.
fn tighten(schema: &mut Schema) {
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".into(), kind);
    }
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".into(), false.into());
    }
    if schema.get("type").is_some_and(|kind| kind == "integer") {
        schema.remove("format");
        schema.insert("maximum".into(), MAX_INTEGER.into());
    }
}

impl Reading {
    /// `None` when the value is of no use.
    fn value(&mut self, node: &ast::Value, schema: &Value, key: &str) -> Option<Value> {
        // Of a value's two forms, one is an object.
        let is_meant = |form: &&Value| (form["type"] == "object") == node.as_object().is_some();
        let schema = schema["anyOf"].as_array().into_iter().flatten().find(is_meant).unwrap_or(schema);
        let limit = |keyword: &str| schema[keyword].as_u64();
        let (value, is_valid) = match (node, schema["type"].as_str()?) {
            (ast::Value::Object(object), "object") => (Some(self.object(object, schema, key).into()), true),
            (ast::Value::Array(array), "array") => {
                let is_long_enough = array.elements.len() as u64 >= limit("minItems").unwrap_or(0);
                (Some(self.items(array, &schema["items"], key).into()), is_long_enough)
            }
            (ast::Value::BooleanLit(flag), "boolean") => (Some(flag.value.into()), true),
            (ast::Value::NumberLit(number), "integer") => {
                let range = limit("minimum").unwrap_or(0) as f64..=MAX_INTEGER as f64;
                let whole = number.value.parse().ok().filter(|n: &f64| n.fract() == 0.0 && range.contains(n));
                (whole.map(|number| (number as u64).into()), whole.is_some())
            }
            (ast::Value::StringLit(text), "string") => {
                let text = text.value.as_ref();
                let lengths = limit("minLength").unwrap_or(0)..=limit("maxLength").unwrap_or(u64::MAX);
                let is_valid = lengths.contains(&(text.encode_utf16().count() as u64))
                    && (schema["enum"].is_null() || choices(schema).contains(&text))
                    && (schema["format"] != "uri" || url::Url::parse(text).is_ok());
                (is_valid.then(|| text.into()), is_valid)
            }
            _ => (None, false),
        };
        if !is_valid {
            let fix = match node {
                ast::Value::NullKeyword(_) => "leave the key out: the door does not take null for that".into(),
                ast::Value::StringLit(text) if schema["enum"].is_array() => suggest(&text.value, &choices(schema)),
                _ => format!("write {}", wanted(schema)),
            };
            self.report(ProblemKind::InvalidValue, key, span(node), format!("`{key}` is not {}", wanted(schema)), fix);
        }
        value
    }

    /// A wrong item has a stand-in, so that the others keep their numbers.
    fn items(&mut self, array: &ast::Array, schema: &Value, key: &str) -> Vec<Value> {
        let item = |(index, node)| {
            let key = format!("{key}[{index}]");
            self.spans.insert(key.clone(), Spans { key: span(node), value: span(node) });
            self.value(node, schema, &key).unwrap_or_else(|| stand_in(schema))
        };
        array.elements.iter().enumerate().map(item).collect()
    }

    fn object(&mut self, object: &ast::Object, schema: &Value, parent: &str) -> Map<String, Value> {
        let key_of = |name: &str| if parent.is_empty() { name.into() } else { format!("{parent}.{name}") };
        let mut given = IndexMap::new();
        for property in &object.properties {
            if let Some(earlier) = given.insert(property.name.as_str(), property) {
                let key = key_of(property.name.as_str());
                let message = format!("`{key}` is given again further on, and the door takes only the last");
                self.report(ProblemKind::RepeatedKey, &key, span(&earlier.name), message, "keep one of them".into());
            }
        }
        let known: Vec<_> =
            schema["properties"].as_object().into_iter().flat_map(Map::keys).map(|key| &**key).collect();
        let (mut members, mut misspelt) = (Map::new(), Vec::new());
        for (&name, property) in &given {
            let (key, at) = (key_of(name), span(&property.name));
            self.spans.insert(key.clone(), Spans { key: at.clone(), value: span(&property.value) });
            let member = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
            if !member.is_object() {
                let Suggestion { meant, fix } = Suggestion::new(name, &known);
                let message = format!("the door does not know the key `{key}`");
                self.problems.push(Problem {
                    kind: ProblemKind::UnknownKey,
                    key,
                    span: at,
                    message,
                    fix,
                    meant: meant.clone(),
                });
                misspelt.extend(meant.map(|meant| (meant, self.problems.len() - 1)));
            } else if name.is_empty() && schema.get("propertyNames").is_some() {
                self.report(
                    ProblemKind::InvalidValue,
                    &key,
                    at,
                    format!("a key of `{parent}` is empty"),
                    "name a route, or `*`".into(),
                );
            } else if let Some(value) = self.value(&property.value, member, &key) {
                members.insert(name.into(), value);
            }
        }
        for name in required(schema) {
            members.entry(name).or_insert_with(|| stand_in(&schema["properties"][name]));
            if given.contains_key(name) {
                continue;
            }
            // A misspelt key that is needed is one mistake, and one that stops the door.
            if let Some((_, index)) = misspelt.iter().find(|(meant, _)| *meant == name) {
                self.problems[*index].kind = ProblemKind::MissingKey;
                continue;
            }
            let (key, brace) = (key_of(name), object.range.start);
            let fix = format!("add \"{name}\", as {}", wanted(&schema["properties"][name]));
            self.report(ProblemKind::MissingKey, &key, brace..brace + 1, format!("`{key}` is missing"), fix);
        }
        members
    }

    fn report(&mut self, kind: ProblemKind, key: &str, span: Range<usize>, message: String, fix: String) {
        self.problems.push(Problem { kind, key: key.into(), span, message, fix, meant: None });
    }
}

fn wanted(schema: &Value) -> String {
    match schema["type"].as_str().unwrap_or_default() {
        "object" => "an object".into(),
        "array" if schema["minItems"].is_u64() => "an array of at least one item".into(),
        "array" => "an array".into(),
        "boolean" => "true or false".into(),
        "integer" => format!("a whole number from {} up", schema["minimum"]),
        _ if schema["enum"].is_array() => format!("one of `{}`", choices(schema).join("`, `")),
        _ if schema["format"] == "uri" => "a URL with its scheme, such as http://127.0.0.1:3000".into(),
        _ if schema["maxLength"].is_u64() => format!("a string of 1 to {} characters", schema["maxLength"]),
        _ if schema["minLength"].is_u64() => "a string with something in it".into(),
        _ => "a string".into(),
    }
}

/// A value of the right type, in place of one that is needed and cannot be had.
fn stand_in(schema: &Value) -> Value {
    match schema["type"].as_str().unwrap_or_default() {
        "object" => required(schema).map(|name| (name, stand_in(&schema["properties"][name]))).collect(),
        "array" => Value::Array(Vec::new()),
        _ if schema["format"] == "uri" => "https://stand-in.invalid".into(),
        _ => choices(schema).first().copied().unwrap_or_default().into(),
    }
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn choices(schema: &Value) -> Vec<&str> {
    schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

const MAX_INTEGER: u64 = (1 << 53) - 1;
