//! What the delivery journal keeps of a webhook: its exact bytes, and every attempt with its answer.
//!
//! An [`Entry`] is stored as JSON, so a new field needs a default and an old one keeps its name.

use base64::prelude::*;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::signing::Signing;
use crate::emissar::contract::limits::{NAME_CHARS, cut};
use crate::emissar::contract::{Answer, Attempt, fields, notice};
use crate::http::{Failure, Headers, HttpUrl, Request, Response};
use crate::time::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub body: Body,
    pub attempts: Vec<RoundTrip>,
}

/// What a list shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// `None` until the journal has it.
    pub number: Option<i64>,
    pub at: Time,
    pub handler: Handler,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forwarded_to: Option<String>,
    /// Empty for a request that came without one.
    pub webhook_id: String,
    /// As the body says, like `task_id` and `skill`.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub task_id: Option<String>,
    pub skill: Option<String>,
    pub attempt_count: usize,
    /// Of the last attempt.
    pub status: Option<u16>,
    pub outcome: String,
    /// It was received, and its signature or its age was wrong.
    pub refused: bool,
    /// How a check signed it.
    #[serde(default, skip_serializing_if = "Signing::is_usual")]
    pub signing: Signing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Handler {
    Mock,
    Send,
    Listen,
    Replay,
    Check,
}

/// One attempt, in full. A credential's value never gets in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoundTrip {
    #[serde(flatten)]
    pub attempt: Attempt,
    pub request_headers: Vec<(String, String)>,
    /// `None` when no whole answer came.
    pub answer: Option<Reply>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub headers: Vec<(String, String)>,
    #[serde(flatten)]
    pub body: Body,
}

/// Exact bytes, spelt as in a JSON Lines capture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Body {
    #[serde(rename = "body")]
    Text(String),
    #[serde(rename = "bodyBase64")]
    Base64(String),
}

/// Recorded headers, as they are shown.
pub fn header_lines(headers: &[(String, String)]) -> String {
    headers.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
}

impl Entry {
    pub fn new(handler: Handler, url: &HttpUrl, webhook_id: &str, body: &[u8], attempts: Vec<RoundTrip>) -> Self {
        let json: Value = serde_json::from_slice(body).unwrap_or_default();
        let said = |name: &str| {
            json[name].as_str().or(json["review"][name].as_str()).map(|text| cut(text, NAME_CHARS).to_owned())
        };
        let last = attempts.last();
        let summary = Summary {
            number: None,
            at: attempts.first().map_or_else(Time::now, |trip| trip.attempt.at),
            handler,
            url: url.to_string(),
            forwarded_to: None,
            webhook_id: webhook_id.into(),
            kind: said("type"),
            task_id: said("taskId"),
            skill: said("skill"),
            attempt_count: attempts.len(),
            status: last.and_then(|trip| trip.attempt.status),
            outcome: last.map(|trip| trip.outcome(notice::Kind::of(body).is_some())).unwrap_or_default(),
            refused: false,
            signing: Signing::Usual,
        };
        Self { summary, body: body.into(), attempts }
    }

    /// The last attempt's request.
    pub fn request(&self) -> Request {
        let headers = self.attempts.last().into_iter().flat_map(|trip| trip.request_headers.clone()).collect();
        let mut request = Request { method: "POST".into(), headers, body: self.body.bytes(), ..Request::default() };
        request.set_url(&self.summary.url);
        request
    }

    /// The last attempt's status and body, if it had a whole answer.
    pub fn answer(&self) -> Option<(u16, &Body)> {
        let last = self.attempts.last()?;
        Some((last.attempt.status?, &last.answer.as_ref()?.body))
    }

    /// Whether both ended with one status, and bodies that are equal as JSON. `None` if either had no answer.
    pub fn has_same_answer(&self, other: &Self) -> Option<bool> {
        let ((status, body), (other_status, other_body)) = self.answer().zip(other.answer())?;
        let is_same_json = || body.json().zip(other_body.json()).is_some_and(|(a, b)| fields::same(&a, &b));
        Some(status == other_status && (body == other_body || is_same_json()))
    }
}

impl RoundTrip {
    /// An attempt that began `at`, and has just ended.
    pub fn new(at: Time, took: std::time::Duration, request: &Headers, result: Result<&Response, &Failure>) -> Self {
        let attempt = Attempt {
            at,
            millis: took.as_millis().try_into().unwrap_or(u64::MAX),
            status: match result {
                Ok(Response { status, .. }) | Err(Failure::TooLarge { status, .. }) => Some(*status),
                Err(_) => None,
            },
            error: result.err().map(Failure::to_string),
        };
        let reply = |response: &Response| Reply { headers: kept(&response.headers), body: response.body[..].into() };
        Self { attempt, request_headers: kept(request), answer: result.ok().map(reply) }
    }

    fn outcome(&self, is_notice: bool) -> String {
        match (&self.answer, self.attempt.status) {
            (Some(_), Some(200..300)) if is_notice => "delivered".into(),
            (Some(reply), Some(200..300)) => Answer::parse(&reply.body.bytes())
                .map_or("unreadable answer".into(), |answer| answer.status.to_string()),
            _ => self.attempt.outcome(),
        }
    }
}

impl Body {
    pub fn bytes(&self) -> Bytes {
        match self {
            Self::Text(text) => text.clone().into(),
            Self::Base64(encoded) => BASE64_STANDARD.decode(encoded).unwrap_or_default().into(),
        }
    }

    pub fn json(&self) -> Option<Value> {
        serde_json::from_slice(&self.bytes()).ok()
    }
}

impl From<&[u8]> for Body {
    fn from(bytes: &[u8]) -> Self {
        str::from_utf8(bytes)
            .map_or_else(|_| Self::Base64(BASE64_STANDARD.encode(bytes)), |text| Self::Text(text.into()))
    }
}

impl std::fmt::Display for Handler {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// Headers as they may be written to disk.
pub fn kept(headers: &Headers) -> Vec<(String, String)> {
    let mut headers = headers.clone();
    headers.redact_credentials();
    headers.iter().map(|(name, value)| (name.into(), String::from_utf8_lossy(value).into())).collect()
}
