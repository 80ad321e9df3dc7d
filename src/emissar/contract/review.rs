//! A request or an answer that waits for a person, and that person's decision.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Money};
use crate::time::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub id: String,
    pub phase: Phase,
    pub status: Status,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<Money>,
    /// The reviewer sees the request as it stood after this turn.
    pub turn: usize,
    /// An earlier approval on the task did not cover this turn.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reopened: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_answer: Option<Answer>,
    pub opened_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reviewer: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reported: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    BeforeBackend,
    AfterBackend,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pending,
    Approved,
    Rejected,
    Canceled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    AmountOverThreshold,
    NeedsHuman,
}

/// The body of a decision in the review queue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub decision: Choice,
    /// For the calling agent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Who decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reviewer: Option<String>,
    /// Count a report against the verified agent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub report: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Approve,
    Reject,
}

impl Review {
    /// Why a person is needed. It leaves out a held answer's amount, so the calling agent may read it.
    pub fn why(&self) -> String {
        let threshold = self.threshold.as_ref().map(|threshold| format!(" of {threshold}")).unwrap_or_default();
        match (self.reason, self.phase, &self.amount) {
            (Reason::NeedsHuman, ..) => "the business's system asked for a person".into(),
            _ if self.reopened => "the request has changed since it was approved".into(),
            (_, Phase::BeforeBackend, Some(amount)) => format!("{amount} is over the review threshold{threshold}"),
            _ => format!("the answer's amount is over the review threshold{threshold}"),
        }
    }
}

impl Decision {
    pub fn new(decision: Choice, reviewer: impl Into<String>) -> Self {
        Self { decision, note: None, reviewer: Some(reviewer.into()), report: false }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
