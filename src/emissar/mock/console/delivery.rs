//! A webhook in the journal: how it is shown, saved as a capture, and sent again.

use std::time::Duration;

use axum::body::Body as RequestBody;
use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use http::{StatusCode, header};
use serde::Deserialize;

use super::{Problem, Served, form};
use crate::capture;
use crate::emissar::contract::limits::depth;
use crate::emissar::contract::{Answer, Attempt, limits, notice};
use crate::emissar::delivery::Delivery;
use crate::emissar::delivery::journal::{Body, Entry, Handler, RoundTrip, Summary, header_lines};
use crate::emissar::mock::Mock;
use crate::error::Code;
use crate::files::KB;
use crate::http::HttpUrl;
use crate::sign::webhook::new_id;

pub(super) struct Shown {
    pub webhook_id: String,
    pub attempts: Vec<Try>,
    /// `None` once the journal has dropped it.
    pub kept: Option<Kept>,
}

pub(super) struct Kept {
    pub number: i64,
    pub url: String,
    pub body: Printed,
    /// The same body, to be read.
    pub indented: Option<String>,
    pub is_replayable: bool,
    pub needs_confirming: bool,
}

pub(super) struct Try {
    pub attempt: Attempt,
    pub headers: String,
    pub answer: Option<(String, Printed)>,
    /// How a 2xx answer breaks the contract.
    pub flaw: Option<String>,
}

/// Bytes as they were sent, or their start.
pub(super) struct Printed {
    pub text: String,
    pub size: usize,
    pub is_cut: bool,
}

#[derive(Deserialize)]
struct Replay {
    new_id: Option<String>,
    confirmed: Option<String>,
}

const PRINTED_BYTES: usize = 32 * KB;

/// The same bytes as `webhook show --capture` prints.
pub(super) async fn capture(mock: Served, Path(number): Path<u32>) -> Result<Response, Problem> {
    let raw = capture::to_raw(&find(&mock, number).await?.request());
    let name = format!("attachment; filename=\"delivery-{number}.http\"");
    let headers = [(header::CONTENT_TYPE, "text/plain; charset=utf-8".into()), (header::CONTENT_DISPOSITION, name)];
    Ok((headers, raw).into_response())
}

pub(super) async fn replay(mock: Served, Path(number): Path<u32>, body: RequestBody) -> Result<Redirect, Problem> {
    let asked: Replay = form(body).await?;
    let original = find(&mock, number).await?;
    let summary = &original.summary;
    let unsent = |why: String| Problem::new(StatusCode::FORBIDDEN, "Nothing was sent.", why);
    let url = destination(summary, asked.confirmed.is_some()).map_err(unsent)?;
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
fn destination(summary: &Summary, is_confirmed: bool) -> Result<HttpUrl, String> {
    if summary.handler != Handler::Mock {
        let number = summary.number.unwrap_or_default();
        return Err(format!("The mock did not make this delivery. Use `frontdoor webhook replay {number}`."));
    }
    match summary.url.parse::<HttpUrl>()? {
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

impl Shown {
    /// From the task's own record, which has no headers and no bytes.
    pub fn forgotten(webhook_id: &str, attempts: &[Attempt]) -> Self {
        let bare =
            |attempt: &Attempt| Try { attempt: attempt.clone(), headers: String::new(), answer: None, flaw: None };
        Self { webhook_id: webhook_id.into(), attempts: attempts.iter().map(bare).collect(), kept: None }
    }
}

impl From<&Entry> for Shown {
    fn from(entry: &Entry) -> Self {
        let (summary, bytes) = (&entry.summary, entry.body.bytes());
        let is_notice = notice::Kind::of(&bytes).is_some();
        Self {
            webhook_id: summary.webhook_id.clone(),
            attempts: entry.attempts.iter().map(|trip| Try::new(trip, is_notice)).collect(),
            kept: summary.number.map(|number| Kept {
                number,
                url: summary.url.clone(),
                body: (&entry.body).into(),
                indented: serde_json::from_slice(&bytes[..bytes.len().min(PRINTED_BYTES)]).ok().as_ref().map(json),
                is_replayable: summary.handler == Handler::Mock,
                needs_confirming: destination(summary, false).is_err(),
            }),
        }
    }
}

impl Try {
    fn new(trip: &RoundTrip, is_notice: bool) -> Self {
        let judged = trip.answer.as_ref().filter(|_| !is_notice && matches!(trip.attempt.status, Some(200..300)));
        Self {
            attempt: trip.attempt.clone(),
            headers: header_lines(&trip.request_headers),
            answer: trip.answer.as_ref().map(|reply| (header_lines(&reply.headers), (&reply.body).into())),
            flaw: judged.and_then(|reply| Answer::parse(&reply.body.bytes()).err()).map(|flaw| flaw.to_string()),
        }
    }

    pub fn is_bad(&self) -> bool {
        self.flaw.is_some() || self.attempt.error.is_some() || !matches!(self.attempt.status, Some(200..300))
    }
}

impl From<&Body> for Printed {
    fn from(body: &Body) -> Self {
        let bytes = body.bytes();
        let start = &bytes[..bytes.len().min(PRINTED_BYTES)];
        let text = match body {
            Body::Text(text) => text[..text.floor_char_boundary(PRINTED_BYTES)].into(),
            Body::Base64(_) => start.escape_ascii().to_string(),
        };
        Self { text, size: bytes.len(), is_cut: start.len() < bytes.len() }
    }
}

pub(super) fn json(value: &serde_json::Value) -> String {
    /// Indenting deeper data would multiply its size.
    const INDENTED_DEPTH: usize = 6;
    if depth(value) <= INDENTED_DEPTH { format!("{value:#}") } else { value.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_leaves_loopback_only_when_confirmed() {
        let goes = |url: &str, is_confirmed| {
            let entry = Entry::new(Handler::Mock, &url.parse().unwrap(), "msg_1", b"{}", Vec::new());
            destination(&entry.summary, is_confirmed).is_ok()
        };
        let (local, remote) = ("http://localhost:3000/hook", "https://ops.example/hook");
        assert_eq!([goes(local, false), goes(remote, false), goes(remote, true)], [true, false, true]);
    }
}
