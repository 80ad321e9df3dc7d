//! The webhook that says that a review opened or was decided. The guide lists what it holds; the
//! names and the nesting are our guess.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::caller::Verdict;
use super::review::{Phase, Reason, Review, Status};
use super::{Exchange, Money};
use crate::time::Time;

/// It holds nothing that the calling agent wrote.
#[derive(Debug, Clone, Serialize)]
pub struct Notice {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub timestamp: Time,
    pub tenant: String,
    pub review: Summary,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    #[serde(rename = "review.opened")]
    Opened,
    #[serde(rename = "review.decided")]
    Decided,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub id: String,
    pub task_id: String,
    pub skill: String,
    pub phase: Phase,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
    pub opened_at: Time,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<Status>,
    pub verdict: Verdict,
    pub url: String,
}

pub const ATTEMPT_TIME: Duration = Duration::from_secs(5);
/// Before the only retry.
pub const RETRY_WAIT: Duration = Duration::from_secs(2);

impl Notice {
    /// The notice for a review as it now stands. `url` leads to it in the queue.
    pub fn new(tenant: &str, task: &Exchange, review: &Review, url: String, now: Time) -> Self {
        let decision = Some(review.status).filter(|status| *status != Status::Pending);
        Self {
            kind: if decision.is_some() { Kind::Decided } else { Kind::Opened },
            timestamp: now,
            tenant: tenant.into(),
            review: Summary {
                id: review.id.clone(),
                task_id: task.id.clone(),
                skill: task.skill.clone(),
                phase: review.phase,
                reason: review.reason,
                amount: review.amount.clone(),
                opened_at: review.opened_at,
                decided_at: review.decided_at,
                decision,
                verdict: task.caller.assessment.verdict,
                url,
            },
        }
    }
}

impl Kind {
    /// The kind of notice that a webhook's body says it is, if it is one.
    pub fn of(body: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Typed {
            r#type: Kind,
        }
        serde_json::from_slice::<Typed>(body).ok().map(|typed| typed.r#type)
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
