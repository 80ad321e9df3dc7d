//! Writes our types in the shapes of A2A 0.3. Reading needs nothing: the types take both.

use serde_json::{Value, json};

use super::{Content, Message, Part, Role, Task};

pub fn task(task: &Task) -> Value {
    let mut written = json!(task);
    written["kind"] = "task".into();
    written["status"]["state"] = task.status.state.short_name().into();
    if let Some(status) = &task.status.message {
        written["status"]["message"] = message(status);
    }
    for (index, artifact) in task.artifacts.iter().enumerate() {
        written["artifacts"][index]["parts"] = artifact.parts.iter().map(part).collect();
    }
    for (index, earlier) in task.history.iter().enumerate() {
        written["history"][index] = message(earlier);
    }
    written
}

pub fn message(message: &Message) -> Value {
    let mut written = json!(message);
    written["kind"] = "message".into();
    written["role"] = if message.role == Role::User { "user" } else { "agent" }.into();
    written["parts"] = message.parts.iter().map(part).collect();
    written
}

pub(super) fn part(part: &Part) -> Value {
    let file = |key: &str, value: &str| {
        let mut file = json!({key: value});
        for (name, value) in [("name", &part.filename), ("mimeType", &part.media_type)] {
            if let Some(value) = value {
                file[name] = value.as_str().into();
            }
        }
        json!({"kind": "file", "file": file})
    };
    match &part.content {
        Content::Text(text) => json!({"kind": "text", "text": text}),
        Content::Data(data) if data.is_object() => json!({"kind": "data", "data": data}),
        // 0.3 data is always an object; this is how the official SDKs wrap other values.
        Content::Data(data) => json!({"kind": "data", "data": {"value": data}, "metadata": {"data_part_compat": true}}),
        Content::Raw(encoded) => file("bytes", encoded),
        Content::Url(url) => file("uri", url),
    }
}
