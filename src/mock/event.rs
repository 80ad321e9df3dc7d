//! What happens in the mock, one value per line of its log.

use std::sync::Arc;

use serde::Serialize;

use super::HandoffStep;
use crate::a2a::TaskState;
use crate::contract::caller::Verification;
use crate::contract::delivery::Attempt;
use crate::contract::{Reason, notice, review};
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

/// Where events go. It must never block.
#[derive(Clone, Default)]
pub struct Log(Option<Arc<dyn Fn(Event) + Send + Sync>>);

impl Event {
    pub fn warning(task_id: Option<&str>, message: impl Into<String>) -> Self {
        Self::Warning { task_id: task_id.map(Into::into), message: message.into() }
    }

    /// Whether something went wrong that no caller was told the cause of.
    pub fn is_trouble(&self) -> bool {
        use HandoffStep::{BothTags, Capped, GaveUp, NotSolved, TriggerFailed, TriggerRefused};
        match self {
            Self::Warning { .. } | Self::Error { .. } => true,
            Self::Task { reason, .. } => reason.is_some(),
            Self::Signature { accepted, .. } => !accepted,
            Self::Notice { delivered, .. } => !delivered,
            Self::Zendesk { step, .. } => {
                matches!(step, BothTags | Capped | GaveUp | NotSolved | TriggerFailed | TriggerRefused)
            }
            Self::Message { .. }
            | Self::Refused { .. }
            | Self::Delivery { .. }
            | Self::Review { .. }
            | Self::Reloaded { .. } => false,
        }
    }
}

impl Log {
    pub fn new(sink: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(sink)))
    }

    pub fn only_trouble(self) -> Self {
        Self::new(move |event| {
            if event.is_trouble() {
                self.emit(event);
            }
        })
    }

    pub fn emit(&self, event: Event) {
        if let Some(sink) = &self.0 {
            sink(event);
        }
    }

    pub fn error(&self, error: &crate::error::Error) {
        self.emit(Event::Error { message: error.with_fix() });
    }
}
