//! Delivers the outbox to Zendesk, one job at a time, which keeps the hourly count exact.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::{HandoffStep, Note, client, log, schedule, why_none};
use crate::emissar::contract::review::Status;
use crate::emissar::mock::Mock;
use crate::emissar::review::zendesk::{Client, FailedCall, labels};
use crate::emissar::store::{Job, JobKind, TicketState};
use crate::error::Result;
use crate::time::roughly;

/// Due times are by the wall clock, which keeps going while a laptop sleeps, so they are looked at this often.
const TICK: Duration = Duration::from_secs(1);

pub async fn run(mock: Arc<Mock>) {
    loop {
        match work(&mock).await {
            Ok(true) => {}
            Ok(false) => tokio::select! {
                () = mock.clock.sleep(TICK) => {}
                () = mock.handoff.wake.notified() => {}
            },
            Err(error) => {
                mock.events.error(&error);
                mock.clock.sleep(TICK * 5).await;
            }
        }
    }
}

/// Whether a job was due.
async fn work(mock: &Mock) -> Result<bool> {
    let setup = mock.setup();
    let Some(account) = &setup.zendesk else { return Ok(false) };
    let next = mock.store.next_job(account.origin()).await?;
    let Some(job) = next.filter(|job| job.due <= Some(mock.clock.now())) else { return Ok(false) };
    let result = match (job.kind, job.number) {
        (JobKind::Confirm | JobKind::BothTags, Some(number)) => note(mock, client(mock, account), &job, number).await,
        _ => create(mock, client(mock, account), &job).await,
    };
    let Err(setback) = result else { return Ok(true) };

    if let Some(pause) = schedule::pause(&setback) {
        mock.store.pause_jobs(account.origin(), mock.clock.now().plus(pause)).await?;
    }
    let (tries, wait) = schedule::after(job.tries, &setback);
    // A ticket that was deleted or closed will never take a note.
    let wait = wait.filter(|_| job.kind == JobKind::Create || !matches!(setback.status, Some(404 | 422)));
    let why = setback.error.with_fix();
    mock.store.postpone(&job, tries, wait.map(|wait| mock.clock.now().plus(wait)), &why).await?;
    let what = if job.kind == JobKind::Create { "creating the ticket" } else { "updating the ticket" };
    let (step, detail) = match wait {
        Some(wait) => (HandoffStep::Retrying, format!("{what} failed; next attempt in {}. {why}", roughly(wait))),
        None => (HandoffStep::GaveUp, format!("{what} failed for the last time. {why}")),
    };
    log(mock, Some(&job), job.number, step, detail);

    Ok(true)
}

async fn create(mock: &Mock, zendesk: Client<'_>, job: &Job) -> Result<(), FailedCall> {
    // An earlier attempt may have arrived unanswered, and its idempotency key lasts only two hours.
    if job.was_sent {
        if let Some(ticket) = zendesk.find(&job.key).await? {
            return Ok(opened(mock, job, ticket.id).await?);
        }
        if has_ended(mock, job).await? {
            return Ok(forgo(mock, job, TicketState::Unneeded, HandoffStep::Unneeded).await?);
        }
    }
    let (cap, now) = (zendesk.account.config.tickets_per_hour, mock.clock.now());
    if !schedule::has_room(&mock.store.tickets_sent(job, cap).await?, cap, now) {
        return Ok(forgo(mock, job, TicketState::Capped, HandoffStep::Capped).await?);
    }
    mock.store.mark_sent(job, now).await?;
    let ticket = zendesk.create(&job.payload()?, &job.key).await?;
    Ok(opened(mock, job, ticket.id).await?)
}

pub(super) async fn opened(mock: &Mock, job: &Job, number: u64) -> Result<()> {
    mock.store.settle_ticket(&job.key, Ok(number)).await?;
    log(
        mock,
        Some(job),
        Some(number),
        HandoffStep::Opened,
        format!("opened at {}", labels::address(&job.account, number)),
    );
    Ok(())
}

async fn forgo(mock: &Mock, job: &Job, state: TicketState, step: HandoffStep) -> Result<()> {
    mock.store.settle_ticket(&job.key, Err(state)).await?;
    log(mock, Some(job), None, step, format!("no ticket: {}", why_none(state)));
    Ok(())
}

async fn has_ended(mock: &Mock, job: &Job) -> Result<bool> {
    let Some(id) = labels::review_id(&job.key) else { return Ok(false) };
    let stored = mock.store.task_of_review(id).await?;
    Ok(stored.is_none_or(|stored| stored.task.review(id).is_none_or(|review| review.status != Status::Pending)))
}

async fn note(mock: &Mock, zendesk: Client<'_>, job: &Job, number: u64) -> Result<(), FailedCall> {
    let Note { body, outcome } = job.payload()?;
    // After an outage, "nothing was decided" may no longer be true.
    if job.kind == JobKind::BothTags && has_ended(mock, job).await? {
        return Ok(mock.store.finish(job).await?);
    }
    // An update has no idempotency key, so a note opens with a line that it can be known by.
    let heading = format!("Front Door note {}-{}", job.key, job.kind);
    let is_there = job.was_sent
        && zendesk.thread(number).await?.comments.iter().any(|note| !note.public && note.body.starts_with(&heading));
    if !is_there {
        mock.store.mark_sent(job, mock.clock.now()).await?;
        let comment = json!({"body": super::text::within_limit(&format!("{heading}\n\n{body}")), "public": false});
        zendesk.update(number, &json!({"comment": comment})).await?;
        let about = outcome.map_or("it has both tags".into(), |status| format!("the review is {status}"));
        log(mock, Some(job), Some(number), HandoffStep::Noted, format!("noted that {about}"));
    }
    if let Some(status) = outcome {
        zendesk.add_tag(number, &labels::outcome_tag(status)).await?;
        if zendesk.account.config.solves_tickets {
            solve(mock, zendesk, job, number).await?;
        }
    }
    Ok(mock.store.finish(job).await?)
}

/// Apart from the note, because an account may refuse it for want of an assignee or a required field.
async fn solve(mock: &Mock, zendesk: Client<'_>, job: &Job, number: u64) -> Result<(), FailedCall> {
    let (step, detail) = match zendesk.update(number, &json!({"status": "solved"})).await {
        Ok(()) => (HandoffStep::Solved, "solved".into()),
        Err(FailedCall { status: Some(422), error, .. }) => (HandoffStep::NotSolved, format!("left unsolved. {error}")),
        Err(setback) => return Err(setback),
    };
    log(mock, Some(job), Some(number), step, detail);
    Ok(())
}
