//! Takes a delivery of Zendesk's trigger: checks it, reads its ticket, and applies what the tags say.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Handoff, HandoffStep, Note, client, log, outbox, reply, text};
use crate::emissar::contract::review::Status;
use crate::emissar::mock::Mock;
use crate::emissar::review::zendesk::labels::{self, Tagged};
use crate::emissar::review::zendesk::{Client, FailedCall, Ticket};
use crate::emissar::store::{Job, JobKind, Order};
use crate::error::Error;
use crate::http::Headers;
use crate::sign::webhook::ZENDESK_TIMESTAMP;
use crate::time::Time;
use crate::verify::webhook::{TOLERANCE_SECONDS, Verifier};

pub enum TriggerRejection {
    NotSetUp,
    Unverified,
    Unreadable,
    Replay,
    /// Our side failed, and the same delivery may come again.
    Failed(FailedCall),
}

/// Has a copy of a delivery wait while the first is being handled: it is a replay only if that one succeeds.
struct Claim<'a>(&'a Handoff, &'a str);

/// A timestamp that is as far ahead as is allowed stays fresh for twice the tolerance.
const REMEMBERED: Duration = Duration::from_secs(2 * TOLERANCE_SECONDS as u64 + 2);

pub async fn receive(mock: &Arc<Mock>, headers: &Headers, body: &[u8]) -> Result<HandoffStep, TriggerRejection> {
    let refuse = |refusal, why: &str| {
        log(mock, None, None, HandoffStep::TriggerRefused, format!("trigger refused: {why}"));
        refusal
    };
    let (setup, now) = (mock.setup(), Time::now());
    let account = setup.zendesk.as_ref().ok_or_else(|| refuse(TriggerRejection::NotSetUp, "no [zendesk] is set up"))?;
    let secret = &mock.secrets.zendesk;
    let verdict = Verifier::Zendesk(&secret.value).verify(headers, body, now);
    if !verdict.is_valid() {
        let causes: Vec<_> = verdict.causes.iter().map(|cause| cause.explanation.as_str()).collect();
        let why = format!("{}. The signing secret is from {}", causes.join("; "), secret.supplier);
        return Err(refuse(TriggerRejection::Unverified, &why));
    }
    let number = ticket_number(body)
        .ok_or_else(|| refuse(TriggerRejection::Unreadable, r#"its body must be {"ticketId":"{{ticket.id}}"}"#))?;

    // Zendesk's own ids for a delivery are not signed, so it is known by what is.
    let timestamp = headers.joined(ZENDESK_TIMESTAMP).unwrap_or_default();
    let digest = hex::encode(Sha256::new().chain_update(timestamp).chain_update(body).finalize());
    let failed = |setback: FailedCall| {
        let detail = format!("trigger failed, and may be sent again. {}", setback.error.with_fix());
        log(mock, None, Some(number), HandoffStep::TriggerFailed, detail);
        TriggerRejection::Failed(setback)
    };
    let broken = |error: Error| failed(error.into());
    let _claim = Claim::take(&mock.handoff, &digest).await;
    if mock.store.knows_trigger(&digest).await.map_err(broken)? {
        return Err(refuse(TriggerRejection::Replay, "it repeats an earlier delivery"));
    }
    let step = apply(mock, client(mock, account), number).await.map_err(failed)?;
    // Only now, so that neither a failure nor a crash uses a delivery up.
    mock.store.remember_trigger(&digest, now, now.plus(REMEMBERED)).await.map_err(broken)?;
    Ok(step)
}

async fn apply(mock: &Arc<Mock>, zendesk: Client<'_>, number: u64) -> Result<HandoffStep, FailedCall> {
    let done = |job: Option<&Job>, step, detail: &str| {
        log(mock, job, Some(number), step, detail);
        Ok(step)
    };
    let foreign = || done(None, HandoffStep::Ignored, "trigger ignored: this is not the ticket of a review here");
    let Some(ticket) = zendesk.ticket(number).await? else { return foreign() };
    let Some(job) = recognise(mock, zendesk.account.origin(), &ticket).await? else { return foreign() };
    let Some(review_id) = labels::review_id(&job.key) else { return foreign() };
    let stored = mock.store.task_of_review(review_id).await?;
    let Some(review) = stored.as_ref().and_then(|stored| stored.task.review(review_id)) else { return foreign() };

    // Our own notes fire the trigger too, so a closed review must cause no further note.
    let closed = || done(Some(&job), HandoffStep::AlreadyClosed, "the review had already ended, so nothing changes");
    let choice = match Tagged::of(&ticket.tags) {
        _ if review.status != Status::Pending => return closed(),
        Tagged::Neither => return done(Some(&job), HandoffStep::Ignored, "trigger ignored: there is no decision tag"),
        Tagged::Both => {
            let Job { key, account, task_id, .. } = job.clone();
            let payload = json!(Note { body: text::both_tags(), outcome: None });
            mock.store
                .order(Order { key, account, task_id, kind: JobKind::BothTags, payload }, mock.clock.now())
                .await?;
            mock.handoff.wake.notify_one();
            return done(Some(&job), HandoffStep::BothTags, "both decision tags are there, so nothing was decided");
        }
        Tagged::One(choice) => choice,
    };
    let tag = labels::decision_tag(choice);
    let (tagger, thread) = tokio::try_join!(zendesk.who_added(number, tag), zendesk.thread(number))?;
    match mock.decide(review_id, &reply::decision(choice, tagger, &thread, review.opened_at)).await? {
        Ok(_) => done(Some(&job), HandoffStep::Decided, &format!("applied {tag}")),
        Err(_) => closed(),
    }
}

/// Our record of a ticket. Its external id finds one whose creation was never answered, but a copy
/// of a ticket that we know is not that ticket.
async fn recognise(mock: &Mock, account: &str, ticket: &Ticket) -> Result<Option<Job>, Error> {
    let Some(key) = &ticket.external_id else { return mock.store.ticket_numbered(account, ticket.id).await };
    match mock.store.ticket(key).await?.filter(|job| job.account == account && job.was_sent) {
        Some(job) if job.number.is_none() => {
            outbox::opened(mock, &job, ticket.id).await?;
            mock.handoff.wake.notify_one();
            Ok(Some(job))
        }
        Some(job) => Ok(Some(job).filter(|job| job.number == Some(ticket.id))),
        // It is another mock's, or one that `mock reset` forgot.
        None if labels::review_id(key).is_some() => Ok(None),
        // Another integration has taken the external id over.
        None => mock.store.ticket_numbered(account, ticket.id).await,
    }
}

/// A trigger's template gives a string or a number, as its author quoted it.
fn ticket_number(body: &[u8]) -> Option<u64> {
    let body: Value = serde_json::from_slice(body).ok()?;
    body["ticketId"].as_u64().or_else(|| body["ticketId"].as_str()?.trim().parse().ok())
}

impl<'a> Claim<'a> {
    async fn take(handoff: &'a Handoff, digest: &'a str) -> Self {
        let mut in_hand = handoff.in_hand.subscribe();
        while !handoff.in_hand.send_if_modified(|digests| digests.insert(digest.into())) {
            in_hand.changed().await.ok();
        }
        Self(handoff, digest)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.in_hand.send_if_modified(|digests| digests.remove(self.1));
    }
}
