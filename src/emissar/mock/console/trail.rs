//! A task's whole timeline: the story in its record, with its deliveries, notices, tickets, replays and injected faults.

use std::collections::HashMap;

use super::delivery::Shown;
use super::step::Party::{Door, Endpoint, Reviewer};
use super::step::{Block, TimelineItem, Tone};
use super::timeline;
use crate::emissar::contract::review::Review;
use crate::emissar::contract::{Attempt, Exchange, notice};
use crate::emissar::delivery::journal::{Entry, Handler};
use crate::emissar::mock::{Mock, handoff};
use crate::emissar::review::zendesk::labels;
use crate::emissar::store::NoticeOutcome;
use crate::error::Result;
use crate::time::Time;

const REPLAYS: u32 = 20;

pub(super) async fn of(mock: &Mock, task: &Exchange) -> Result<Vec<TimelineItem>> {
    let mut journal = Journal { mock, originals: Vec::new() };
    let mut deliveries = HashMap::new();
    for call in task.calls.iter().filter(|call| !call.attempts.is_empty()) {
        if let Some(id) = &call.webhook_id {
            deliveries.insert(id.clone(), journal.show(id, &call.attempts).await?);
        }
    }
    let mut asides = Vec::new();
    for review in &task.reviews {
        for outcome in mock.store.notices(&review.id).await? {
            asides.push(notice(&mut journal, review, &outcome).await?);
        }
        asides.extend(ticket(mock, &labels::review_key(&review.id), review.opened_at).await?);
    }
    asides.extend(ticket(mock, &labels::failure_key(&task.id), task.updated_at).await?);
    let replays = mock.store.replays(&task.id, REPLAYS).await?;
    asides.extend(replays.iter().map(|entry| replay(entry, &journal.originals)));
    asides.extend(mock.recent.injections(&task.id).into_iter().enumerate().map(|(number, (at, what))| {
        let step = TimelineItem::new(at, (Door, Door), Tone::Waiting, "Injected by a test").with([Block::Remark(what)]);
        TimelineItem { id: format!("injected-{number}"), ..step }
    }));

    let mut steps = timeline::steps(task, deliveries, mock.recent.causes(&task.id));
    for aside in asides {
        let place = steps.iter().rposition(|step| step.at <= aside.at).map_or(steps.len(), |index| index + 1);
        steps.insert(place, aside);
    }
    Ok(steps)
}

struct Journal<'a> {
    mock: &'a Mock,
    /// What the mock sent for this task, to compare replays with.
    originals: Vec<Entry>,
}

impl Journal<'_> {
    async fn show(&mut self, webhook_id: &str, attempts: &[Attempt]) -> Result<Shown> {
        let found = self.mock.store.delivery_with_id(webhook_id).await?;
        let entry = found.filter(|entry| entry.summary.handler == Handler::Mock);
        let shown = entry.as_ref().map_or_else(|| Shown::forgotten(webhook_id, attempts), Shown::from);
        self.originals.extend(entry);
        Ok(shown)
    }
}

async fn notice(journal: &mut Journal<'_>, review: &Review, outcome: &NoticeOutcome) -> Result<TimelineItem> {
    let at = review.decided_at.filter(|_| outcome.kind == notice::Kind::Decided).unwrap_or(review.opened_at);
    let (tone, verb) = if outcome.delivered { (Tone::Plain, "Delivered") } else { (Tone::Bad, "Could not deliver") };
    let detail = match &outcome.attempts[..] {
        [] => Block::Remark("Nothing was sent: the development notice secret is used only toward loopback.".into()),
        attempts => Block::Delivery(journal.show(&outcome.webhook_id, attempts).await?.into()),
    };
    let at = outcome.attempts.first().map_or(at, |first| first.at);
    let step = TimelineItem::new(at, (Door, Endpoint), tone, format!("{verb} the notice {}", outcome.kind));
    Ok(TimelineItem { id: outcome.webhook_id.clone(), ..step.with([detail]) })
}

/// It stands where it was ordered.
async fn ticket(mock: &Mock, key: &str, at: Time) -> Result<Option<TimelineItem>> {
    let Some(ticket) = handoff::ticket(mock, key).await? else { return Ok(None) };
    let text = |name: &str| ticket[name].as_str().map(String::from);
    let step = match text("url") {
        Some(url) => {
            TimelineItem::new(at, (Door, Reviewer), Tone::Plain, format!("Opened Zendesk ticket {}", ticket["id"]))
                .with([Block::Link(url, "Open it in Zendesk")])
        }
        None => TimelineItem::new(at, (Door, Reviewer), Tone::Waiting, "Ordered a Zendesk ticket, which is not open")
            .with(Block::facts([("State", text("state")), ("Why", text("why")), ("Next try", text("nextAttemptAt"))])),
    };
    Ok(Some(TimelineItem { id: format!("ticket-{key}"), ..step }))
}

fn replay(entry: &Entry, originals: &[Entry]) -> TimelineItem {
    let original = originals.iter().find(|original| original.body == entry.body);
    let is_new_id = original.is_some_and(|original| original.summary.webhook_id != entry.summary.webhook_id);
    let shown = Shown::from(entry);
    let (tone, verdict) = match original.and_then(|original| entry.has_same_answer(original)) {
        _ if entry.answer().is_none() => (Tone::Bad, "No answer came."),
        None => (Tone::Plain, "There is no recorded answer to compare with."),
        Some(true) => (Tone::Good, "The answer equals the recorded one."),
        Some(false) => (Tone::Waiting, "The answer differs from the recorded one."),
    };
    let tone = if shown.attempts.iter().any(|attempt| attempt.is_bad()) { Tone::Bad } else { tone };
    let title = if is_new_id { "Replayed a delivery, with a new webhook-id" } else { "Replayed a delivery" };
    let step = TimelineItem::new(entry.summary.at, (Door, Endpoint), tone, title)
        .with([Block::Remark(format!("{verdict} A replay does not change the task.")), Block::Delivery(shown.into())]);
    TimelineItem { id: format!("replay-{}", entry.summary.number.unwrap_or_default()), ..step }
}
