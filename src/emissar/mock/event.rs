//! What happens in the mock, one value per line of its log.

use serde::Serialize;

use crate::emissar::a2a::TaskState;
use crate::emissar::contract::caller::Verification;
use crate::emissar::contract::{Attempt, Reason, notice, review};
use crate::events::Sink;
use crate::verify::Cause;

#[derive(Debug, Clone, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Event {
    /// A caller's message was taken.
    Message {
        task_id: String,
        skill: String,
        turn: usize,
        caller: Verification,
    },
    /// A request was refused, and nothing stored.
    Refused {
        code: i32,
        reason: Reason,
        message: String,
    },
    /// A signature was sent, and failed or is doubtful.
    Signature {
        accepted: bool,
        causes: Vec<Cause>,
    },
    /// `message` is what the calling agent was told, and `reason` what it was not.
    Task {
        task_id: String,
        skill: String,
        state: TaskState,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    Delivery {
        task_id: String,
        url: String,
        webhook_id: String,
        attempt: usize,
        #[serde(flatten)]
        result: Attempt,
    },
    Review {
        task_id: String,
        review_id: String,
        phase: review::Phase,
        status: review::Status,
        why: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        reviewer: Option<String>,
    },
    Notice {
        task_id: String,
        review_id: String,
        #[serde(rename = "type")]
        kind: notice::Kind,
        delivered: bool,
        outcome: String,
    },
    /// A step of the handoff to Zendesk.
    Zendesk {
        #[serde(skip_serializing_if = "Option::is_none")]
        task_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        review_id: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        ticket_id: Option<u64>,
        step: HandoffStep,
        detail: String,
    },
    /// A test ordered this, through `/_mock`.
    Injected {
        #[serde(skip_serializing_if = "Option::is_none")]
        task_id: Option<String>,
        fault: &'static str,
        detail: String,
    },
    Reloaded {
        file: String,
    },
    Warning {
        #[serde(skip_serializing_if = "Option::is_none")]
        task_id: Option<String>,
        message: String,
    },
    /// The mock could not do something of its own.
    Error {
        message: String,
    },
}

/// A step of the handoff, for the log.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HandoffStep {
    Opened,
    Capped,
    Unneeded,
    Retrying,
    GaveUp,
    Noted,
    Solved,
    NotSolved,
    Decided,
    AlreadyClosed,
    BothTags,
    Ignored,
    TriggerRefused,
    TriggerFailed,
}

pub type Events = Sink<Event>;

impl Event {
    pub fn warning(task_id: Option<&str>, message: impl Into<String>) -> Self {
        Self::Warning { task_id: task_id.map(Into::into), message: message.into() }
    }
}

impl Events {
    pub fn error(&self, error: &crate::error::Error) {
        self.emit(Event::Error { message: error.with_fix() });
    }
}
