//! How a request under review differs from the one that was approved earlier on the same task.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::review::{Review, Status};
use super::{Exchange, Money, fields};
use crate::time::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SinceApproval {
    pub review_id: String,
    pub decided_at: Option<Time>,
    pub reviewer: Option<String>,
    pub amount: Option<Money>,
    pub changed_fields: Vec<FieldChange>,
    pub added_text: Vec<String>,
}

/// Fields merge, so one can be added or replaced but never taken away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FieldChange {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<Value>,
    pub now: Value,
}

impl Exchange {
    /// `None` if nothing on the task was approved before `review`.
    pub fn since_approval(&self, review: &Review) -> Option<SinceApproval> {
        let earlier = self.reviews.iter().take_while(|other| other.id != review.id);
        let approval = earlier.filter(|other| other.status == Status::Approved).last()?;
        let [seen, now] = [approval.turn, review.turn].map(|turn| self.input(turn));
        let change = |(name, now): (String, Value)| match seen.fields.get(&name) {
            Some(was) if fields::same(was, &now) => None,
            was => Some(FieldChange { was: was.cloned(), name, now }),
        };
        Some(SinceApproval {
            review_id: approval.id.clone(),
            decided_at: approval.decided_at,
            reviewer: approval.reviewer.clone(),
            amount: approval.amount.clone(),
            changed_fields: now.fields.into_iter().filter_map(change).collect(),
            added_text: now.text.into_iter().skip(seen.text.len()).collect(),
        })
    }
}
