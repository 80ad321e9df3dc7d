//! Tells the business that a review opened or was decided. Best effort, and nobody waits for it.

use std::sync::Arc;

use super::engine::Effect;
use super::{Event, Mock, Setup};
use crate::emissar::contract::notice::{ATTEMPT_TIME, Notice};
use crate::emissar::contract::{Attempt, Exchange};
use crate::emissar::delivery::journal::Handler;
use crate::emissar::delivery::{Delivery, read_notice_answer};
use crate::emissar::store::NoticeOutcome;
use crate::http::HttpUrl;
use crate::sign::webhook::new_id;

pub(super) fn send(mock: &Arc<Mock>, setup: &Setup, task: &Exchange, effects: Vec<Effect>) {
    let Some(url) = &setup.tenant.notice_url else { return };
    for effect in effects {
        if let Effect::Review(review) = effect {
            let notice = Notice::new(&setup.tenant.id, task, &review, mock.review_url(&review.id), mock.clock.now());
            tokio::spawn(deliver(mock.clone(), url.clone(), notice));
        }
    }
}

async fn deliver(mock: Arc<Mock>, url: HttpUrl, notice: Notice) {
    let mut outcome = NoticeOutcome { kind: notice.kind, webhook_id: new_id(), delivered: false, attempts: Vec::new() };
    let summary = match mock.secrets.notice.toward(&url) {
        Ok(secrets) => {
            let body = serde_json::to_vec(&notice).unwrap_or_default().into();
            let delivery = Delivery { url: &url, secrets, id: outcome.webhook_id.clone(), body };
            let sent = delivery.notify(&mock.http, &mock.clock, ATTEMPT_TIME).await;
            outcome.delivered = read_notice_answer(&url, &sent.last, ATTEMPT_TIME).is_ok();
            outcome.attempts = sent.trips.iter().map(|trip| trip.attempt.clone()).collect();
            if let Err(error) = mock.store.journal(&mut delivery.entry(Handler::Mock, sent.trips)).await {
                mock.events.error(&error);
            }
            format!("{url}: {}", outcome.attempts.iter().map(Attempt::outcome).collect::<Vec<_>>().join(", then "))
        }
        Err(error) => error.with_fix(),
    };
    if let Err(error) = mock.store.record_notice(&notice.review.id, &outcome).await {
        mock.events.error(&error);
    }
    let (task_id, review_id) = (notice.review.task_id, notice.review.id);
    mock.events.emit(Event::Notice {
        task_id,
        review_id,
        kind: notice.kind,
        delivered: outcome.delivered,
        outcome: summary,
    });
}
