//! A caller's message, parsed into one that keeps the guide's limits.

use std::collections::HashMap;

use serde_json::Value;

use crate::emissar::a2a::{Content, Part, Role};
use crate::emissar::contract::limits::{self, chars, cut, json_bytes};
use crate::emissar::contract::{Fault, Reason, fields};

#[derive(Debug, Clone)]
pub struct Incoming {
    pub message_id: String,
    pub task_id: Option<String>,
    pub context_id: Option<String>,
    /// As sent, so it may be anything.
    pub skill: Option<Value>,
    pub agent_name: Option<String>,
    /// Text, already cut, and data objects.
    pub parts: Vec<Part>,
    /// The size of `parts` as JSON.
    pub bytes: usize,
    /// A test has ordered a step-up for it, whoever sent it.
    pub needs_step_up: bool,
}

const PART_MEMBERS: [&str; 7] = ["text", "data", "raw", "url", "mediaType", "media_type", "filename"];

impl Incoming {
    /// Reads `params.message`, in the spelling of either version.
    pub fn parse(message: Value) -> Result<Self, Fault> {
        let Value::Object(mut message) = message else {
            return Err(invalid("`params.message` must be an object."));
        };
        let mut take =
            |names: &[&str]| names.iter().find_map(|name| message.remove(*name).filter(|value| !value.is_null()));
        let message_id = id("messageId", take(&["messageId", "message_id"]))?
            .ok_or_else(|| invalid("The message has no `messageId`."))?;
        if take(&["role"]).map(Role::from) != Some(Role::User) {
            return Err(invalid("The message's `role` must be ROLE_USER (`user` in A2A 0.3)."));
        }
        let task_id = id("taskId", take(&["taskId", "task_id"]))?;
        let context_id = id("contextId", take(&["contextId", "context_id"]))?;
        let metadata = take(&["metadata"]).unwrap_or_default();
        if !metadata.is_null() && !metadata.is_object() {
            return Err(invalid("The message's `metadata` must be an object."));
        }
        let parts = match take(&["parts"]) {
            Some(Value::Array(parts)) if (1..=limits::PARTS).contains(&parts.len()) => parts,
            _ => return Err(invalid(format!("A message has 1 to {} parts.", limits::PARTS))),
        };
        let parts = parts.into_iter().map(part).collect::<Result<Vec<_>, _>>()?;
        let bytes = json_bytes(&parts);
        if bytes > limits::TASK_BYTES {
            return Err(invalid(format!(
                "The parts are {bytes} bytes as JSON, and a whole task holds {}.",
                limits::TASK_BYTES
            )));
        }
        Ok(Self {
            message_id,
            task_id,
            context_id,
            skill: one_skill(&metadata[fields::SKILL], &parts)?,
            agent_name: metadata["agentName"]
                .as_str()
                .filter(|name| !name.is_empty())
                .map(|name| cut(name, limits::NAME_CHARS).into()),
            parts,
            bytes,
            needs_step_up: false,
        })
    }
}

fn id(name: &str, value: Option<Value>) -> Result<Option<String>, Fault> {
    match value {
        None => Ok(None),
        Some(Value::String(id)) if (1..=limits::ID_CHARS).contains(&chars(&id)) => Ok(Some(id)),
        Some(_) => Err(invalid(format!("`{name}` must be a string of 1 to {} characters.", limits::ID_CHARS))),
    }
}

fn part(value: Value) -> Result<Part, Fault> {
    let Value::Object(mut members) = value else {
        return Err(invalid("A part must be an object."));
    };
    // A 0.3 file is a file whatever it holds, and the names of its members mean nothing outside it.
    let is_file = members.get("file").is_some_and(|file| !file.is_null());
    members.retain(|name, _| PART_MEMBERS.contains(&name.as_str()));
    if is_file {
        members.insert("raw".into(), "".into());
    }
    let mut part = Part::try_from(members).map_err(|why| invalid(format!("The message is malformed: {why}.")))?;
    match &mut part.content {
        Content::Text(text) => text.truncate(cut(text, limits::TEXT_CHARS).len()),
        Content::Raw(_) | Content::Url(_) => {
            return Err(Reason::ContentTypeNotSupported.because("File parts are not accepted. Send text or data."));
        }
        Content::Data(data) if !data.is_object() => {
            return Err(Reason::ContentTypeNotSupported
                .because(format!("A data part holds {}. Send a JSON object.", fields::type_name(data))));
        }
        Content::Data(data) if json_bytes(data) > limits::DATA_BYTES => {
            return Err(invalid(format!(
                "A data part is {} bytes as JSON, and the limit is {}.",
                json_bytes(data),
                limits::DATA_BYTES
            )));
        }
        Content::Data(data) if limits::depth(data) > limits::DATA_DEPTH => {
            return Err(invalid(format!("A data part is nested more than {} levels deep.", limits::DATA_DEPTH)));
        }
        Content::Data(_) => {}
    }
    Ok(part)
}

/// Checks that no field has two values, and returns the one that `skill` has.
fn one_skill(from_metadata: &Value, parts: &[Part]) -> Result<Option<Value>, Fault> {
    let mut seen = HashMap::new();
    let in_data = parts.iter().filter_map(Part::as_object).flatten().map(|(name, value)| (name.as_str(), value));
    for (name, value) in in_data.chain([(fields::SKILL, from_metadata)]) {
        if name == fields::SKILL && value.is_null() {
            continue;
        }
        if seen.insert(name, value).is_some_and(|earlier| !fields::same(earlier, value)) {
            return Err(invalid(format!(
                "The message gives `{}` two different values. Send one.",
                cut(name, limits::ID_CHARS)
            )));
        }
    }
    Ok(seen.remove(fields::SKILL).cloned())
}

fn invalid(message: impl Into<String>) -> Fault {
    Reason::InvalidParams.because(message)
}
