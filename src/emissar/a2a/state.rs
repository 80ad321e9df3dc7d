//! Task states, in their three spellings.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// In the order of their ProtoJSON numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TaskState {
    #[default]
    Unspecified,
    Submitted,
    Working,
    Completed,
    Failed,
    Canceled,
    InputRequired,
    Rejected,
    AuthRequired,
}

const NAMES: [(TaskState, &str, &str); 9] = [
    (TaskState::Unspecified, "TASK_STATE_UNSPECIFIED", "unknown"),
    (TaskState::Submitted, "TASK_STATE_SUBMITTED", "submitted"),
    (TaskState::Working, "TASK_STATE_WORKING", "working"),
    (TaskState::Completed, "TASK_STATE_COMPLETED", "completed"),
    (TaskState::Failed, "TASK_STATE_FAILED", "failed"),
    (TaskState::Canceled, "TASK_STATE_CANCELED", "canceled"),
    (TaskState::InputRequired, "TASK_STATE_INPUT_REQUIRED", "input-required"),
    (TaskState::Rejected, "TASK_STATE_REJECTED", "rejected"),
    (TaskState::AuthRequired, "TASK_STATE_AUTH_REQUIRED", "auth-required"),
];

impl TaskState {
    /// The name in A2A 1.0.
    pub fn wire_name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The name in A2A 0.3, and in our own text.
    pub fn short_name(self) -> &'static str {
        NAMES[self as usize].2
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Self::Completed | Self::Failed | Self::Canceled | Self::Rejected)
    }

    /// The task waits for the calling agent.
    pub fn is_paused(self) -> bool {
        matches!(self, Self::InputRequired | Self::AuthRequired)
    }

    pub fn is_in_flight(self) -> bool {
        !self.has_ended() && !self.is_paused()
    }
}

impl FromStr for TaskState {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // Drafts of A2A 1.0 spelt it with two Ls, and servers built on them still do.
        let text = &text.to_lowercase().replace("cancelled", "canceled");
        let short = text.replace('_', "-");
        let found =
            NAMES.iter().find(|(_, wire, name)| wire.eq_ignore_ascii_case(text) || name.eq_ignore_ascii_case(&short));
        found.map(|(state, ..)| *state).ok_or_else(|| {
            format!("the states are {}", NAMES[1..].iter().map(|(.., name)| *name).collect::<Vec<_>>().join(", "))
        })
    }
}

impl fmt::Display for TaskState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.short_name())
    }
}

impl Serialize for TaskState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.wire_name())
    }
}

/// A state that we do not know is one more way of being in flight.
impl<'de> Deserialize<'de> for TaskState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let known = match Value::deserialize(deserializer)? {
            Value::String(name) => name.parse().ok(),
            other => {
                other.as_u64().and_then(|number| NAMES.get(usize::try_from(number).ok()?)).map(|(state, ..)| *state)
            }
        };
        Ok(known.unwrap_or_default())
    }
}
