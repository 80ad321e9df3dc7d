//! All that Front Door keeps of a task, and the parts of it that each side may see.
//!
//! An [`Exchange`] is stored as JSON, so a new field needs a default and an old one keeps its name.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::caller::{Caller, Verification};
use super::review::{self, Review};
use super::{Attempt, Currency, Input, Money, fields};
use crate::emissar::a2a::{Artifact, Message, Object, Part, Role, Task, TaskState, TaskStatus};
use crate::error::Flaw;
use crate::time::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exchange {
    #[serde(rename = "taskId")]
    pub id: String,
    pub context_id: String,
    pub skill: String,
    pub state: TaskState,
    pub created_at: Time,
    pub updated_at: Time,
    /// Every state that it has been in.
    pub states: Vec<StateChange>,
    pub caller: Caller,
    /// The caller's turns and our status messages, oldest first.
    pub messages: Vec<Message>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reviews: Vec<Review>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub demo_data: bool,
    /// The business's own A2A task, when the skill passes through to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remote: Option<Remote>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StateChange {
    pub state: TaskState,
    pub at: Time,
    /// The status message that went with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
    /// The signature check of the caller's message that led here. The first turn's is in the task's `caller`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
}

/// One turn's trip to the business's system. It is recorded before it starts, which claims the task.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub turn: usize,
    pub connector: String,
    pub at: Time,
    pub approved_by_reviewer: bool,
    /// `None` for a skill with no rule about amounts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
    /// Older records lack it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub webhook_id: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<Attempt>,
    /// The answer's status, or `failed`. `None` while the call is on its way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    /// The real reason for a failure, which the calling agent is not told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// `failure` in its parts. Older records lack it, and no export has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flaw: Option<Flaw>,
}

/// The caller's amount, and what the rules held it against. They may have been edited since.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Money>,
}

/// Where a call went, and how its amount was to be read there. On other terms, its answer may have been another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    /// A digest, because a URL may hold a key.
    pub route: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount_field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Remote {
    pub task_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context_id: Option<String>,
    /// When it was last polled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked_at: Option<Time>,
}

impl Exchange {
    /// The caller's messages.
    pub fn turns(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter().filter(|message| message.role == Role::User)
    }

    /// The number of the latest turn; 0 while a step-up has kept every request out.
    pub fn turn(&self) -> usize {
        self.turns().count()
    }

    /// What the caller had sent after `turn` turns.
    pub fn input(&self, turn: usize) -> Input {
        let parts = || self.turns().take(turn).flat_map(|message| &message.parts);
        Input {
            text: parts().filter_map(Part::as_text).map(Into::into).collect(),
            data: parts().filter_map(Part::as_object).cloned().collect(),
            fields: self.fields(turn),
        }
    }

    pub fn fields(&self, turn: usize) -> Object {
        fields::merge(self.turns().take(turn).flat_map(|message| &message.parts).filter_map(Part::as_object))
    }

    /// The verified agent that started the task.
    pub fn agent_host(&self) -> Option<&str> {
        self.caller.verification.agent_host().filter(|_| self.turn() > 0)
    }

    pub fn pending_review(&self) -> Option<&Review> {
        self.reviews.last().filter(|review| review.status == review::Status::Pending)
    }

    pub fn review(&self, id: &str) -> Option<&Review> {
        self.reviews.iter().find(|review| review.id == id)
    }

    /// Whether a request is on its way to the business's system.
    pub fn is_calling(&self) -> bool {
        self.calls.last().is_some_and(|call| call.outcome.is_none())
    }

    /// Why the task really failed.
    pub fn failure(&self) -> Option<&str> {
        self.calls.last()?.failure.as_deref()
    }

    /// How it stands, in a sentence for a list.
    pub fn gist(&self) -> String {
        match (self.failure(), self.pending_review()) {
            (Some(reason), _) => reason.into(),
            (_, Some(review)) => format!("In review: {}", review.why()),
            _ if self.is_calling() => "Waiting for the endpoint".into(),
            _ => self.status_message().and_then(Message::text).unwrap_or_default(),
        }
    }

    pub fn status_message(&self) -> Option<&Message> {
        self.messages.last().filter(|message| {
            self.states.last().is_some_and(|change| change.message_id.as_ref() == Some(&message.message_id))
        })
    }

    /// What the calling agent sees, with the newest `history` messages or all of them.
    pub fn to_task(&self, history: Option<usize>) -> Task {
        let mut metadata = Object::new();
        metadata.insert("skill".into(), self.skill.as_str().into());
        if self.demo_data {
            metadata.insert("demoData".into(), true.into());
        }
        metadata.insert("callerVerification".into(), json!(self.caller.verification));
        metadata.insert("callerAssessment".into(), json!(self.caller.assessment.for_caller()));
        let skipped = history.map_or(0, |length| self.messages.len().saturating_sub(length));
        Task {
            id: self.id.clone(),
            context_id: Some(self.context_id.clone()),
            status: TaskStatus {
                state: self.state,
                timestamp: Some(self.updated_at.to_string()),
                message: self.status_message().cloned(),
            },
            artifacts: self.artifacts.clone(),
            history: self.messages[skipped..].to_vec(),
            metadata,
        }
    }
}

/// As much of an id as logs and lists print. Every command that names one of the mock's tasks or reviews takes it.
pub fn short_id(id: &str) -> &str {
    id.get(..8).filter(|_| id.len() == uuid::fmt::Hyphenated::LENGTH).unwrap_or(id)
}
