//! Where reviews are read and decided. A review is JSON from either, and is named by its [`Source::key`].

use std::time::Duration;

use serde_json::{Value, json};

use super::zendesk::Desk;
use super::{Decided, Queue, id_of};
use crate::emissar::contract::review::Decision;
use crate::error::Result;
use crate::time::Time;

#[derive(Clone)]
pub enum Source {
    Queue(Box<Queue>),
    Zendesk(Desk),
}

impl Source {
    /// Hands over the reviews with a status, or with `all`, oldest first, until `take` returns `false`.
    /// Each comes with the time from which its age is counted.
    pub async fn each(&self, status: &str, mut take: impl FnMut(Value, Time) -> bool) -> Result<()> {
        match self {
            Self::Queue(queue) => queue.each(status, "", take).await,
            Self::Zendesk(desk) => {
                desk.list(status).await?.iter().all(|review| take(json!(review), Time::now()));
                Ok(())
            }
        }
    }

    /// The review's id, or `#` and its ticket's number.
    pub fn key(&self, review: &Value) -> String {
        match self {
            Self::Queue(_) => id_of(review),
            Self::Zendesk(_) => format!("#{}", review["ticket"]["id"]),
        }
    }

    /// The key of the review that a user's id, or the start of one, means.
    pub async fn resolve(&self, typed: &str) -> Result<String> {
        match self {
            Self::Queue(queue) => queue.resolve(typed).await,
            Self::Zendesk(desk) => Ok(format!("#{}", desk.resolve(typed).await?)),
        }
    }

    pub async fn show(&self, key: &str) -> Result<Value> {
        match self {
            Self::Queue(queue) => queue.show(key).await,
            Self::Zendesk(desk) => Ok(json!(desk.show(desk.resolve(key).await?).await?)),
        }
    }

    pub async fn decide(&self, key: &str, decision: &Decision) -> Result<Decided> {
        match self {
            Self::Queue(queue) => queue.decide(key, decision).await,
            Self::Zendesk(desk) => {
                let review = desk.decide(desk.resolve(key).await?, decision.decision, decision.note.as_deref()).await?;
                // Zendesk knows nothing else of the task.
                let task = json!(review.task_id.as_ref().map(|id| json!({"id": id})));
                Ok(Decided { review: json!(review), task })
            }
        }
    }

    pub fn is_zendesk(&self) -> bool {
        matches!(self, Self::Zendesk(_))
    }

    pub fn origin(&self) -> &str {
        match self {
            Self::Queue(queue) => queue.url.origin(),
            Self::Zendesk(desk) => desk.account.origin(),
        }
    }

    /// The same, but no request takes longer than `most`.
    pub(super) fn within(&self, most: Duration) -> Self {
        let mut source = self.clone();
        let timeout = match &mut source {
            Self::Queue(queue) => &mut queue.timeout,
            Self::Zendesk(desk) => &mut desk.timeout,
        };
        *timeout = most.min(*timeout);
        source
    }
}
