//! A webhook in the journal: saving it as a capture, and sending it again.

use std::time::Duration;

use axum::body::Body;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use http::{StatusCode, header};
use serde::Deserialize;

use super::{Problem, Served, form};
use crate::capture;
use crate::emissar::contract::{limits, notice};
use crate::emissar::delivery::Delivery;
use crate::emissar::delivery::journal::{Entry, Handler, Summary};
use crate::emissar::mock::Mock;
use crate::emissar::mock::timeline::moved_to;
use crate::error::Code;
use crate::http::HttpUrl;
use crate::sign::webhook::new_id;

#[derive(Deserialize)]
struct Replay {
    new_id: Option<String>,
    confirmed: Option<String>,
    /// Sends it to where the configuration now points.
    moved: Option<String>,
}

/// The same bytes as `webhook show --capture` prints.
pub(super) async fn capture(mock: Served, Path(number): Path<u32>) -> Result<Response, Problem> {
    let raw = capture::to_raw(&find(&mock, number).await?.request());
    let name = format!("attachment; filename=\"delivery-{number}.http\"");
    let headers = [(header::CONTENT_TYPE, "text/plain; charset=utf-8".into()), (header::CONTENT_DISPOSITION, name)];
    Ok((headers, raw).into_response())
}

pub(super) async fn replay(mock: Served, Path(number): Path<u32>, body: Body) -> Result<Redirect, Problem> {
    let asked: Replay = form(body).await?;
    let original = find(&mock, number).await?;
    let summary = &original.summary;
    let unsent = |why: String| Problem::new(StatusCode::FORBIDDEN, "Nothing was sent.", why);
    let moved_to = asked.moved.and_then(|_| moved_to(&mock.setup().tenant, &original));
    let url = destination(summary, moved_to, asked.confirmed.is_some()).map_err(unsent)?;
    let body = original.body.bytes();
    let is_notice = notice::Kind::of(&body).is_some();
    let secret = if is_notice { &mock.secrets.notice } else { &mock.secrets.webhook };
    let secrets = secret.toward(&url).map_err(|error| unsent(error.with_fix()))?;
    let id = if asked.new_id.is_some() { new_id() } else { summary.webhook_id.clone() };
    let time = if is_notice { notice::ATTEMPT_TIME } else { budget(&mock, summary.skill.as_deref()) };

    let mut entry = Delivery { url: &url, secrets, id, body }.replay(&mock.http, summary.signing, time).await.entry;
    mock.store.journal(&mut entry).await?;
    let Summary { task_id, number, .. } = entry.summary;
    Ok(Redirect::to(&format!("/console/tasks/{}#replay-{}", task_id.unwrap_or_default(), number.unwrap_or_default())))
}

/// Where a delivery may go again. Signing afresh what came from outside could make a forgery genuine.
fn destination(summary: &Summary, moved_to: Option<HttpUrl>, is_confirmed: bool) -> Result<HttpUrl, String> {
    if summary.handler != Handler::Mock {
        let number = summary.number.unwrap_or_default();
        return Err(format!("The mock did not make this delivery. Use `frontdoor webhook replay {number}`."));
    }
    match moved_to.map_or_else(|| summary.url.parse(), Ok)? {
        url if url.is_loopback() || is_confirmed => Ok(url),
        url => Err(format!("It would go to {}, where a real system may act. Go back, and confirm that.", url.origin())),
    }
}

async fn find(mock: &Mock, number: u32) -> Result<Entry, Problem> {
    mock.store.delivery(&number.to_string()).await.map_err(|error| match error.is(Code::DeliveryNotFound) {
        true => Problem::missing("The journal has no such delivery.", "It keeps only the newest ones."),
        false => error.into(),
    })
}

fn budget(mock: &Mock, skill: Option<&str>) -> Duration {
    let own = skill.and_then(|id| Some(mock.setup().tenant.skill(id)?.connector.budget));
    own.unwrap_or(Duration::from_secs(limits::DEFAULT_TIMEOUT_SECONDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_leaves_loopback_only_when_confirmed() {
        let goes = |url: &str, is_confirmed| {
            let entry = Entry::new(Handler::Mock, &url.parse().unwrap(), "msg_1", b"{}", Vec::new());
            destination(&entry.summary, None, is_confirmed).is_ok()
        };
        let (local, remote) = ("http://localhost:3000/hook", "https://ops.example/hook");
        assert_eq!([goes(local, false), goes(remote, false), goes(remote, true)], [true, false, true]);
    }
}
