//! Tasks, messages and artifacts.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Object, Part, TaskState, loose};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub id: String,
    #[serde(default, alias = "context_id", deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub context_id: Option<String>,
    pub status: TaskStatus,
    #[serde(default, deserialize_with = "loose::or_default", skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    #[serde(default, deserialize_with = "loose::or_default", skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<Message>,
    #[serde(default, deserialize_with = "loose::or_default", skip_serializing_if = "Object::is_empty")]
    pub metadata: Object,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskStatus {
    #[serde(default)]
    pub state: TaskState,
    #[serde(default, deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Message>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    pub role: Role,
    #[serde(deserialize_with = "loose::parts")]
    pub parts: Vec<Part>,
    #[serde(alias = "message_id", deserialize_with = "loose::or_default")]
    pub message_id: String,
    #[serde(alias = "task_id", deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub task_id: Option<String>,
    #[serde(alias = "context_id", deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub context_id: Option<String>,
    #[serde(deserialize_with = "loose::or_default", skip_serializing_if = "Object::is_empty")]
    pub metadata: Object,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Value")]
pub enum Role {
    #[default]
    #[serde(rename = "ROLE_UNSPECIFIED")]
    Unspecified,
    #[serde(rename = "ROLE_USER")]
    User,
    #[serde(rename = "ROLE_AGENT")]
    Agent,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Artifact {
    #[serde(alias = "artifact_id", deserialize_with = "loose::or_default")]
    pub artifact_id: String,
    #[serde(deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(deserialize_with = "loose::text", skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(deserialize_with = "loose::parts")]
    pub parts: Vec<Part>,
}

impl Task {
    /// The text of the status message.
    pub fn status_text(&self) -> Option<String> {
        self.status.message.as_ref().and_then(Message::text)
    }

    /// Whether the status or an artifact holds anything.
    pub fn has_output(&self) -> bool {
        self.status.message.iter().any(|message| !message.parts.is_empty())
            || self.artifacts.iter().any(|artifact| !artifact.parts.is_empty())
    }

    /// The agent's last message, unless the caller has spoken since. Some agents put their answer nowhere else.
    pub fn last_reply(&self) -> Option<&Message> {
        let mut since_caller = self.history.iter().rev().take_while(|message| message.role != Role::User);
        since_caller.find(|message| !message.parts.is_empty())
    }
}

impl Message {
    /// The text parts, a line each.
    pub fn text(&self) -> Option<String> {
        let texts: Vec<_> = self.parts.iter().filter_map(Part::as_text).collect();
        (!texts.is_empty()).then(|| texts.join("\n"))
    }
}

impl From<Value> for Role {
    fn from(value: Value) -> Self {
        match (value.as_str(), value.as_u64()) {
            (Some("ROLE_USER" | "user"), _) | (_, Some(1)) => Self::User,
            (Some("ROLE_AGENT" | "agent"), _) | (_, Some(2)) => Self::Agent,
            _ => Self::Unspecified,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_spelling_that_protojson_and_0_3_allow_reads_the_same() {
        let read = |task| serde_json::from_value::<Task>(task).unwrap();
        let strict = json!({"id": "t", "contextId": "c", "status": {"state": "TASK_STATE_INPUT_REQUIRED", "message": {
            "role": "ROLE_AGENT", "parts": [{"text": "a"}, {"url": "https://f.example", "mediaType": "image/png"}], "messageId": "m"}}});
        let snake = json!({"id": "t", "context_id": "c", "artifacts": null, "new": 1, "status": {"state": 6, "timestamp": "", "message": {
            "role": 2, "task_id": "", "message_id": "m",
            "parts": [{"text": "a", "data": null}, {"url": "https://f.example", "media_type": "image/png"}]}}});
        let old = json!({"kind": "task", "id": "t", "contextId": "c", "status": {"state": "input-required", "message": {
            "role": "agent", "messageId": "m",
            "parts": [{"kind": "text", "text": "a"}, {"kind": "file", "file": {"uri": "https://f.example", "mimeType": "image/png"}}]}}});
        assert_eq!(json!(read(snake)), strict);
        assert_eq!(json!(read(old)), strict);
    }

    #[test]
    fn a_part_without_content_is_left_out_and_one_with_two_kinds_is_an_error() {
        let read = |parts| serde_json::from_value::<Artifact>(json!({"parts": parts})).map(|artifact| artifact.parts);
        assert_eq!(read(json!([{}, {"mediaType": "application/json"}, {"text": "a"}])).unwrap(), [Part::text("a")]);
        assert!(read(json!([{"text": "a", "data": {}}])).is_err());
    }

    #[test]
    fn an_unknown_or_dropped_state_is_in_flight() {
        for status in [json!({}), json!({"state": "TASK_STATE_PONDERING"}), json!({"state": 99})] {
            assert!(serde_json::from_value::<TaskStatus>(status).unwrap().state.is_in_flight());
        }
    }
}
