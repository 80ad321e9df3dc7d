//! A webhook in the journal, as a timeline shows it.

use crate::emissar::config::{ConnectorKind, Tenant};
use crate::emissar::contract::limits::depth;
use crate::emissar::contract::{Answer, Attempt, notice};
use crate::emissar::delivery::journal::{Body, Entry, Handler, RoundTrip, header_lines};
use crate::files::KB;
use crate::http::HttpUrl;

pub struct Shown {
    pub webhook_id: String,
    pub attempts: Vec<Try>,
    /// `None` once the journal has dropped it.
    pub kept: Option<Kept>,
}

pub struct Kept {
    pub number: i64,
    pub url: String,
    pub body: Printed,
    /// The same body, to be read.
    pub indented: Option<String>,
    pub is_replayable: bool,
    pub needs_confirming: bool,
    /// Where the configuration now sends such a delivery, if that is elsewhere.
    pub moved_to: Option<HttpUrl>,
}

pub struct Try {
    pub attempt: Attempt,
    pub headers: String,
    pub answer: Option<(String, Printed)>,
    /// How a 2xx answer breaks the contract.
    pub flaw: Option<String>,
}

/// Bytes as they were sent, or their start.
pub struct Printed {
    pub text: String,
    pub size: usize,
    pub is_cut: bool,
}

const PRINTED_BYTES: usize = 32 * KB;

impl Shown {
    /// From the task's own record, which has no headers and no bytes.
    pub fn forgotten(webhook_id: &str, attempts: &[Attempt]) -> Self {
        let bare =
            |attempt: &Attempt| Try { attempt: attempt.clone(), headers: String::new(), answer: None, flaw: None };
        Self { webhook_id: webhook_id.into(), attempts: attempts.iter().map(bare).collect(), kept: None }
    }

    /// `tenant` is the running mock's.
    pub fn new(entry: &Entry, tenant: Option<&Tenant>) -> Self {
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
                needs_confirming: !summary.url.parse().is_ok_and(|url: HttpUrl| url.is_loopback()),
                moved_to: tenant.and_then(|tenant| moved_to(tenant, entry)),
            }),
        }
    }
}

impl Kept {
    pub fn may_leave_loopback(&self) -> bool {
        self.needs_confirming || self.moved_to.as_ref().is_some_and(|url| !url.is_loopback())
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

pub fn moved_to(tenant: &Tenant, entry: &Entry) -> Option<HttpUrl> {
    let url = match notice::Kind::of(&entry.body.bytes()) {
        Some(_) => tenant.notice_url.as_ref()?,
        None => match &tenant.skill(entry.summary.skill.as_deref()?)?.connector.kind {
            ConnectorKind::Webhook(url) => url,
            _ => return None,
        },
    };
    (url.to_string() != entry.summary.url).then(|| url.clone())
}

pub fn json(value: &serde_json::Value) -> String {
    /// Indenting deeper data would multiply its size.
    const INDENTED_DEPTH: usize = 6;
    if depth(value) <= INDENTED_DEPTH { format!("{value:#}") } else { value.to_string() }
}
