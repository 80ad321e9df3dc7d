//! A task's whole timeline: the story in its record, with its deliveries, notices, tickets, replays and injected faults.
//!
//! [`Sources`] gives it as [`TimelineItem`]s for the console, and as a [`Report`] for `task show`.

mod delivery;
mod item;
mod report;
mod story;

use std::collections::HashMap;
use std::sync::Arc;

use Party::{Door, Endpoint, Reviewer};
use delivery::Shown;
pub(super) use delivery::{json, moved_to};
pub(super) use item::{Badge, Block, TimelineItem, when};
pub use item::{Party, Tone, who};
pub use report::{Detail, Report, Step};

use super::recent::Recent;
use crate::emissar::contract::review::Review;
use crate::emissar::contract::{Attempt, Exchange, notice};
use crate::emissar::delivery::journal::{Entry, Handler};
use crate::emissar::mock::{Mock, Setup, handoff};
use crate::emissar::review::zendesk::labels;
use crate::emissar::store::{NoticeOutcome, Store};
use crate::error::Result;
use crate::time::Time;

/// What a timeline is told from. Only a running mock knows why a signature failed, and which faults it injected.
pub struct Sources<'a> {
    store: &'a Store,
    recent: Option<&'a Recent>,
    setup: Option<Arc<Setup>>,
}

const REPLAYS: u32 = 20;

impl<'a> Sources<'a> {
    pub fn running(mock: &'a Mock) -> Self {
        Self { store: &mock.store, recent: Some(&mock.recent), setup: Some(mock.setup()) }
    }

    pub fn stored(store: &'a Store) -> Self {
        Self { store, recent: None, setup: None }
    }

    pub async fn report(&self, task_id: &str) -> Result<Option<Report>> {
        let Some(stored) = self.store.task(task_id).await? else { return Ok(None) };
        let timeline = self.items(&stored.task).await?.into_iter().map(Step::from).collect();
        Ok(Some(Report { task: self.store.record(stored.task).await?, timeline }))
    }

    fn shown(&self, entry: &Entry) -> Shown {
        Shown::new(entry, self.setup.as_ref().map(|setup| &setup.tenant))
    }

    pub(super) async fn items(&self, task: &Exchange) -> Result<Vec<TimelineItem>> {
        let mut journal = Journal { sources: self, originals: Vec::new() };
        let mut deliveries = HashMap::new();
        for call in task.calls.iter().filter(|call| !call.attempts.is_empty()) {
            if let Some(id) = &call.webhook_id {
                deliveries.insert(id.clone(), journal.show(id, &call.attempts).await?);
            }
        }
        let mut asides = Vec::new();
        for review in &task.reviews {
            for outcome in self.store.notices(&review.id).await? {
                asides.push(notice(&mut journal, review, &outcome).await?);
            }
            asides.extend(ticket(self, &labels::review_key(&review.id), review.opened_at).await?);
        }
        asides.extend(ticket(self, &labels::failure_key(&task.id), task.updated_at).await?);
        let replays = self.store.replays(&task.id, REPLAYS).await?;
        asides.extend(replays.iter().map(|entry| replay(entry, self.shown(entry), &journal.originals)));
        asides.extend(self.recent.iter().flat_map(|recent| recent.injections(&task.id)).enumerate().map(
            |(number, (at, what))| {
                let step = TimelineItem::new(at, (Door, Door), Tone::Waiting, "Injected by a test")
                    .with([Block::Remark(what)]);
                TimelineItem { id: format!("injected-{number}"), ..step }
            },
        ));

        let mut steps = story::steps(task, deliveries, self.recent);
        for aside in asides {
            let place = steps.iter().rposition(|step| step.at <= aside.at).map_or(steps.len(), |index| index + 1);
            steps.insert(place, aside);
        }
        Ok(steps)
    }
}

struct Journal<'a> {
    sources: &'a Sources<'a>,
    /// What the mock sent for this task, to compare replays with.
    originals: Vec<Entry>,
}

impl Journal<'_> {
    async fn show(&mut self, webhook_id: &str, attempts: &[Attempt]) -> Result<Shown> {
        let found = self.sources.store.delivery_with_id(webhook_id).await?;
        let entry = found.filter(|entry| entry.summary.handler == Handler::Mock);
        let shown =
            entry.as_ref().map_or_else(|| Shown::forgotten(webhook_id, attempts), |entry| self.sources.shown(entry));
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
async fn ticket(sources: &Sources<'_>, key: &str, at: Time) -> Result<Option<TimelineItem>> {
    let Some(ticket) = handoff::ticket(sources.store, sources.setup.as_deref(), key).await? else { return Ok(None) };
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

fn replay(entry: &Entry, shown: Shown, originals: &[Entry]) -> TimelineItem {
    let original = originals.iter().find(|original| original.body == entry.body);
    let is_new_id = original.is_some_and(|original| original.summary.webhook_id != entry.summary.webhook_id);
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
