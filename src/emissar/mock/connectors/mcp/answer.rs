//! Finds the response to one request in what a server sends: JSON, or an event stream.

use std::pin::pin;

use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt, TryStreamExt};
use http::header::CONTENT_TYPE;
use http::{HeaderMap, Method};
use rmcp::model::{ErrorCode, ErrorData};
use rmcp::transport::common::http_header::{EVENT_STREAM_MIME_TYPE, HEADER_LAST_EVENT_ID};
use serde::Deserialize;
use serde_json::{Value, json};

use super::events::Events;
use super::trouble::McpError;
use crate::emissar::contract::{fields, limits};
use crate::http::{Failure, Response};
use crate::redact::Redactor;

/// A request that has been sent.
pub(super) struct Awaited<'a> {
    /// Begins another request of the same session.
    pub request: &'a (dyn Fn(Method) -> Result<reqwest::RequestBuilder, McpError> + Sync),
    pub redactor: &'a Redactor<'a>,
    pub id: &'a Value,
    /// Those of its session.
    pub headers: &'a HeaderMap,
}

impl Awaited<'_> {
    pub async fn read(&self, response: reqwest::Response) -> Result<Value, McpError> {
        if is_event_stream(&response) { self.read_events(response).await } else { self.read_json(response).await }
    }

    async fn read_json(&self, response: reqwest::Response) -> Result<Value, McpError> {
        let (status, headers) = (response.status().as_u16(), response.headers().into());
        let body = bounded(response, limits::ANSWER_BYTES).try_collect::<Vec<_>>().await?.concat().into();
        let response = Response { status, headers, body };
        // An earlier server turns a request away before it has read the id, and makes one up.
        let is_answer = |message: &Value| match response.is_success() {
            true => self.is_answered_by(message),
            false => ErrorData::deserialize(&message["error"]).is_ok(),
        };
        let (found, flaw) = messages(&response.body);
        found.into_iter().find(is_answer).ok_or_else(|| {
            let summary = response.summary_without(self.redactor);
            let flaw = flaw.map(|flaw| format!(" ({flaw})")).unwrap_or_default();
            match response.is_success() {
                true => McpError::Unreadable(format!("there is no response to request {} in {summary}{flaw}", self.id)),
                false => McpError::Refused { status, code: None, summary },
            }
        })
    }

    /// Stops at the response: the stream may stay open after it. An earlier server that numbers its events may end
    /// the stream first, and then gives the rest to a GET, which runs no tool.
    async fn read_events(&self, mut response: reqwest::Response) -> Result<Value, McpError> {
        let (mut events, mut room, mut last_flaw) = (Events::default(), limits::ANSWER_BYTES, None);
        let is_earlier = is_earlier_revision(self.headers);
        loop {
            let mut chunks = pin!(bounded(response, room));
            let ending = loop {
                let chunk = match chunks.try_next().await {
                    Ok(Some(chunk)) => chunk,
                    Ok(None) => break McpError::EndedEarly,
                    Err(broken @ McpError::Transport(Failure::Broken(_))) => break broken,
                    Err(other) => return Err(other),
                };
                room -= chunk.len();
                for (found, flaw) in events.feed(&chunk).iter().map(|data| messages(data)) {
                    last_flaw = flaw.or(last_flaw);
                    for message in found {
                        if self.is_answered_by(&message) {
                            return Ok(message);
                        }
                        if is_earlier && message["method"].is_string() && !message["id"].is_null() {
                            self.reply(&message).await?;
                        }
                    }
                }
            };
            if let Some(flaw) = last_flaw {
                return Err(McpError::Unreadable(format!(
                    "its event stream has no response that can be read ({flaw})"
                )));
            }
            let Some((last_id, wait)) = events.resume().filter(|_| is_earlier) else { return Err(ending) };
            tokio::time::sleep(wait).await;
            let resumed = (self.request)(Method::GET)?.header(HEADER_LAST_EVENT_ID, &*last_id);
            response = resumed.send().await.ok().filter(is_event_stream).ok_or(ending)?;
        }
    }

    /// An earlier server may ask something in mid-call, and waits until it is answered.
    async fn reply(&self, request: &Value) -> Result<(), McpError> {
        let mut reply = json!({"jsonrpc": "2.0", "id": request["id"]});
        match request["method"].as_str() {
            Some("ping") => reply["result"] = json!({}),
            _ => reply["error"] = json!(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, "Method not found", None)),
        }
        // If the reply is lost, the call's own outcome says so.
        (self.request)(Method::POST)?.json(&reply).send().await.ok();
        Ok(())
    }

    /// A request from the server can carry the same id as ours, and an error may carry none.
    fn is_answered_by(&self, message: &Value) -> bool {
        let has_no_id = message["id"].is_null() && message["error"].is_object();
        (fields::same(&message["id"], self.id) || has_no_id) && message["method"].is_null()
    }
}

fn is_event_stream(response: &reqwest::Response) -> bool {
    let content_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    response.status().is_success()
        && content_type.is_some_and(|value| value.to_ascii_lowercase().starts_with(EVENT_STREAM_MIME_TYPE))
}

/// The body up to `room` bytes, then an error: a response that ends within the limit counts, whatever follows it.
fn bounded(response: reqwest::Response, mut room: usize) -> impl Stream<Item = Result<Bytes, McpError>> {
    let too_large = Failure::TooLarge { status: response.status().as_u16(), limit: limits::ANSWER_BYTES };
    response.bytes_stream().flat_map(move |chunk| {
        let excess = chunk.as_ref().is_ok_and(|chunk| chunk.len() > room);
        let fitting = chunk.map(|chunk| chunk.slice(..chunk.len().min(room))).map_err(McpError::from);
        room -= fitting.as_ref().map_or(0, Bytes::len);
        stream::iter([fitting].into_iter().chain(excess.then(|| Err(McpError::Transport(too_large.clone())))))
    })
}

/// The messages, and why there are none in what begins as JSON does. Revision 2025-03-26 may send an array of them.
fn messages(json: &[u8]) -> (Vec<Value>, Option<serde_json::Error>) {
    match serde_json::from_slice(json) {
        Ok(Value::Array(batch)) => (batch, None),
        Ok(single) => (vec![single], None),
        Err(flaw) => (Vec::new(), matches!(json.trim_ascii_start(), [b'{' | b'[', ..]).then_some(flaw)),
    }
}

/// Only the current revision repeats the method in a header.
pub(super) fn is_earlier_revision(headers: &HeaderMap) -> bool {
    !headers.contains_key("mcp-method")
}
