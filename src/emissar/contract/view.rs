//! A review as the queue shows it.

use serde::Serialize;

use super::Exchange;
use super::caller::Caller;
use super::changes::SinceApproval;
use super::exchange::{Call, StateChange};
use super::review::Review;
use crate::emissar::a2a::{Message, Object, TaskState};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView<'a> {
    #[serde(flatten)]
    review: &'a Review,
    task_id: &'a str,
    context_id: &'a str,
    skill: &'a str,
    why: String,
    task_state: TaskState,
    /// A later review of the same task that is pending.
    #[serde(skip_serializing_if = "Option::is_none")]
    next_review_id: Option<&'a str>,
    caller: &'a Caller,
    since_approval: Option<SinceApproval>,
    fields: Object,
    messages: &'a [Message],
    states: &'a [StateChange],
    calls: Vec<Call>,
}

impl Exchange {
    /// What a reviewer sees: the review, with the whole exchange.
    pub fn view_of<'a>(&'a self, review: &'a Review) -> ReviewView<'a> {
        ReviewView {
            review,
            task_id: &self.id,
            context_id: &self.context_id,
            skill: &self.skill,
            why: review.why(),
            task_state: self.state,
            next_review_id: self.pending_review().map(|next| next.id.as_str()).filter(|id| *id != review.id),
            caller: &self.caller,
            since_approval: self.since_approval(review),
            fields: self.fields(review.turn),
            messages: &self.messages,
            states: &self.states,
            calls: self.calls.iter().map(|call| Call { flaw: None, ..call.clone() }).collect(),
        }
    }
}
