//! Says what is wrong with an answer that is not what A2A describes.

use serde_json::Value;

use super::TaskState;
use crate::http::Response;

/// Why a body is not JSON at all, where its headers or its start tell.
pub(super) fn foreign_format(response: &Response) -> Option<String> {
    let media_type = response.headers.text("content-type").unwrap_or_default().to_lowercase();
    match response.headers.text("content-encoding") {
        Some(coding) if coding.to_lowercase().ends_with("gzip") => {
            Some("its answer is marked as gzip, and is damaged".into())
        }
        Some(coding) => Some(format!("its answer is compressed as `{coding}`, and only gzip was asked for")),
        None if media_type.starts_with("text/event-stream") => {
            Some("it answered with an event stream, which is only for the streaming methods".into())
        }
        None if response.body.trim_ascii_start().starts_with(b"<") => {
            Some(format!("it answered with a web page, not JSON ({})", response.summary()))
        }
        None => None,
    }
}

/// For a successful response that has no result to read. `answer` is null if the body is not JSON.
pub(super) fn without_result(response: &Response, answer: &Value) -> String {
    let what = match answer {
        Value::Null => return foreign_format(response).unwrap_or_else(|| response.summary()),
        _ if !answer["error"].is_null() => "its `error` has no integer `code`",
        _ if answer.get("result").is_some() => "its `result` is not an object",
        _ => "its answer has neither JSON-RPC's `result` nor its `error`",
    };
    format!("{what} ({})", response.summary())
}

/// Names the member that keeps this object from being a task, which serde's own message does not.
pub(super) fn task_fault(task: &Value) -> Option<String> {
    let names = Vec::from_iter(task.as_object()?.keys().take(8).map(|name| format!("`{name}`"))).join(", ");
    match (&task["id"], &task["status"]) {
        _ if task.get("parts").is_some() => None,
        (Value::Null, _) if names.is_empty() => Some("it is empty".into()),
        (Value::Null, _) => Some(format!("it has no `id` and no `parts`, only {names}")),
        (Value::String(_), Value::Object(_)) => None,
        (Value::String(_), Value::Null) => Some(format!("it has no `status.state`, only {names}")),
        (Value::String(_), _) => Some("its `status` must be an object that holds `state`".into()),
        _ => Some("its `id` is not a string".into()),
    }
}

/// What keeps a task's state from being known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OddState {
    Missing,
    /// As JSON.
    Unknown(String),
}

impl OddState {
    pub fn of(task: &Value) -> Option<Self> {
        match &task["status"]["state"] {
            state if state.is_null() || state == "" => Some(Self::Missing),
            Value::String(name) if name.parse::<TaskState>().is_ok() => None,
            state if state.as_u64().is_some_and(|number| number <= TaskState::AuthRequired as u64) => None,
            state => Some(Self::Unknown(state.to_string().chars().take(80).collect())),
        }
    }
}

impl std::fmt::Display for OddState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Missing => f.write_str("the answer has no `status.state`"),
            Self::Unknown(state) => write!(f, "the answer's `status.state` is {state}, which A2A does not define"),
        }
    }
}
