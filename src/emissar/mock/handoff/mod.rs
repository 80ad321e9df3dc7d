//! Handoff to Zendesk.
//!
//! [`orders`] says what a step owes Zendesk, and that is saved with the task. The `outbox` delivers
//! it, and `trigger` brings decisions back. What is written (`text`, `neutral`), when (`schedule`)
//! and whose reply is the note (`reply`) are pure functions.

mod neutral;
pub(super) mod outbox;
mod reply;
mod schedule;
mod text;
pub(super) mod trigger;

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};

use super::HandoffStep;
use super::engine::{Effect, Transition};
use super::{Event, Mock, Setup};
use crate::emissar::config::Zendesk;
use crate::emissar::contract::review::Status;
use crate::emissar::review::zendesk::{Account, Client, labels};
use crate::emissar::store::{Job, JobKind, Order, Store, TicketState};
use crate::error::Result;

/// What a running mock keeps in memory. Everything that must last is in the database.
#[derive(Default)]
pub(super) struct Handoff {
    pub wake: Notify,
    /// The digests of the triggers that are being handled.
    in_hand: watch::Sender<HashSet<String>>,
}

/// The payload of a job that writes an internal note.
#[derive(Serialize, Deserialize)]
struct Note {
    body: String,
    /// How the review ended, if that is what the note says.
    outcome: Option<Status>,
}

const REQUEST_TIME: Duration = Duration::from_secs(20);

/// A ticket's text is fixed here, because Zendesk refuses an idempotency key that returns with another body.
pub(super) fn orders(zendesk: &Zendesk, step: &Transition) -> Vec<Order> {
    let task = &step.task;
    let order = |key, kind, payload| Order {
        key,
        account: zendesk.url.origin().into(),
        task_id: task.id.clone(),
        kind,
        payload,
    };
    let create = |key: String, tag, subject: String, body: String| {
        let ticket = json!({
            "subject": subject,
            "comment": {"body": body, "public": false},
            "tags": [labels::EVERY_TICKET, tag, labels::task_tag(&task.id)],
            "external_id": key,
        });
        order(key, JobKind::Create, ticket)
    };
    let tickets = step.effects.iter().filter_map(|effect| match effect {
        Effect::Review(review) if review.status == Status::Pending => {
            let (subject, body) = text::review(task, review);
            Some(create(labels::review_key(&review.id), labels::REVIEW, subject, body))
        }
        Effect::Failure if zendesk.tickets_for_failed_tasks => {
            let (subject, body) = text::failure(task);
            Some(create(labels::failure_key(&task.id), labels::FAILURE, subject, body))
        }
        _ => None,
    });
    // What the calling agent is told is known only when the approved call has ended. That may be a
    // later step than the decision, even after a restart, so every step orders it and the first counts.
    let ended = task.reviews.iter().rfind(|review| review.status != Status::Pending).filter(|_| !task.is_calling());
    let confirmation = ended.map(|review| {
        let note = Note { body: text::confirmation(task, review), outcome: Some(review.status) };
        order(labels::review_key(&review.id), JobKind::Confirm, json!(note))
    });
    confirmation.into_iter().chain(tickets).collect()
}

/// A review's ticket, or why it has none.
pub(super) async fn view(mock: &Mock, review_id: &str) -> Result<Value> {
    let off = || json!({"state": "off", "why": "no [zendesk] was set up when the review opened"});
    Ok(ticket(&mock.store, Some(&mock.setup()), &labels::review_key(review_id)).await?.unwrap_or_else(off))
}

/// How the ticket with this key stands, if one was ordered. `setup` is the running mock's.
pub(super) async fn ticket(store: &Store, setup: Option<&Setup>, key: &str) -> Result<Option<Value>> {
    let Some(ticket) = store.ticket(key).await? else { return Ok(None) };
    if let Some(number) = ticket.number {
        return Ok(Some(json!({"state": ticket.state, "id": number, "url": labels::address(&ticket.account, number)})));
    }
    let is_served =
        setup.is_none_or(|setup| setup.zendesk.as_ref().is_some_and(|account| account.origin() == ticket.account));
    let why = match (ticket.state, ticket.error) {
        (TicketState::Waiting, _) if !is_served => format!("[zendesk] no longer names {}", ticket.account),
        (state, error) => error.unwrap_or_else(|| why_none(state).into()),
    };
    let failures = ticket.tries.failures;
    Ok(Some(json!({"state": ticket.state, "why": why, "failedAttempts": failures, "nextAttemptAt": ticket.due})))
}

fn why_none(state: TicketState) -> &'static str {
    match state {
        TicketState::Capped => "the hour's tickets were used up; `ticketsPerHour` sets how many there are",
        TicketState::Unneeded => "the review ended before Zendesk took the ticket",
        TicketState::Waiting | TicketState::Open | TicketState::Failed => "Zendesk has not answered yet",
    }
}

/// It never waits out a rate limit: the outbox schedules that, and Zendesk waits only seconds for a trigger.
fn client<'a>(mock: &'a Mock, account: &'a Account) -> Client<'a> {
    Client { account, http: &mock.http, timeout: REQUEST_TIME, retry_budget: Duration::ZERO }
}

fn log(mock: &Mock, job: Option<&Job>, ticket_id: Option<u64>, step: HandoffStep, detail: impl Into<String>) {
    mock.events.emit(Event::Zendesk {
        task_id: job.map(|job| job.task_id.clone()),
        review_id: job.and_then(|job| labels::review_id(&job.key)).map(Into::into),
        ticket_id,
        step,
        detail: detail.into(),
    });
}

#[cfg(test)]
mod tests;
