//! Carries rmcp's messages over our HTTP client.
//!
//! rmcp's own client limits a stream's events but not their sum. Here each POST is read to its response, within the
//! turn's deadline and the answer limit, and rmcp gets that one message. Ending the session is left to
//! [`Transport::close`], because rmcp would cancel a call and delete its session in either order.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures_util::stream::BoxStream;
use http::header::{ACCEPT, USER_AGENT};
use http::{HeaderMap, HeaderName, HeaderValue, Method};
use rmcp::model::{ClientJsonRpcMessage, ErrorData, JsonRpcMessage};
use rmcp::transport::streamable_http_client::{
    SseError, StreamableHttpClient, StreamableHttpClientTransport, StreamableHttpClientTransportConfig,
    StreamableHttpError, StreamableHttpPostResponse,
};
use serde::Deserialize;
use serde_json::{Value, json};
use sse_stream::Sse;
use tokio::time::{Instant, timeout_at};

use super::answer::{Awaited, is_earlier_revision};
use super::trouble::McpError;
use crate::emissar::a2a::Object;
use crate::emissar::contract::limits::{self, cut};
use crate::emissar::delivery;
use crate::http::{Client, Failure, HttpUrl};
use crate::keys::Token;
use crate::redact::Redactor;

#[derive(Clone)]
pub(super) struct Transport {
    http: Client,
    url: HttpUrl,
    token: Option<Token>,
    deadline: Instant,
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
struct Notes {
    /// Why the latest POST failed. rmcp does not pass every such error on.
    trouble: Option<McpError>,
    /// The headers that name a session which is open.
    session: Option<HeaderMap>,
    /// The id and headers of a call that an earlier server may still be working on.
    unanswered: Option<(Value, HeaderMap)>,
}

type Headers = HashMap<HeaderName, HeaderValue>;
type RmcpResult<T> = Result<T, StreamableHttpError<McpError>>;

const SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");
const CALL: &str = "tools/call";
const CANCELLED: &str = "notifications/cancelled";
/// For each of the two requests that follow a turn.
const CLOSING_TIME: Duration = Duration::from_secs(3);

impl Transport {
    pub fn new(http: Client, url: HttpUrl, token: Option<Token>, deadline: Instant) -> Self {
        Self { http, url, token, deadline, notes: Arc::default() }
    }

    pub fn for_rmcp(&self) -> StreamableHttpClientTransport<Self> {
        let config = StreamableHttpClientTransportConfig::with_uri(self.url.to_string());
        StreamableHttpClientTransport::with_client(self.clone(), config.reinit_on_expired_session(false))
    }

    /// What lies behind an error of rmcp's.
    pub fn explain(&self, error: impl fmt::Display) -> McpError {
        let noted = self.notes().trouble.take();
        noted.unwrap_or_else(|| McpError::Unreadable(cut(&error.to_string(), limits::DESCRIPTION_CHARS).into()))
    }

    /// Cancels a call that has had no answer, and then ends the session. To an earlier server, hanging up is no cancel.
    pub async fn close(self) {
        let Notes { session, unanswered, .. } = std::mem::take(&mut *self.notes());
        let cancel = unanswered.map(|(id, headers)| {
            let notice = json!({"jsonrpc": "2.0", "method": CANCELLED, "params": {"requestId": id}});
            Ok(self.request(Method::POST, &headers)?.json(&notice))
        });
        let delete = session.map(|headers| self.request(Method::DELETE, &headers));
        for request in cancel.into_iter().chain(delete).flatten() {
            request.timeout(CLOSING_TIME).send().await.ok();
        }
    }

    pub fn request(&self, method: Method, headers: &HeaderMap) -> Result<reqwest::RequestBuilder, McpError> {
        let request = (self.http.pool_for(&self.url).map_err(McpError::Transport)?)
            .request(method, self.url.as_url().clone())
            .header(ACCEPT, "application/json, text/event-stream")
            .header(USER_AGENT, delivery::USER_AGENT)
            .headers(headers.clone());
        let request = self.http.added_toward(&self.url).fold(request, |it, (name, value)| it.header(name, value));
        Ok(match &self.token {
            Some(token) => request.bearer_auth(token.expose()),
            None => request,
        })
    }

    pub fn redactor(&self) -> Redactor<'_> {
        Redactor::for_data(self.token.as_ref().map(|token| token.expose()))
    }

    async fn post(&self, mut message: Value, headers: HeaderMap) -> Result<StreamableHttpPostResponse, McpError> {
        if message["method"] == CANCELLED {
            return Ok(StreamableHttpPostResponse::Accepted);
        }
        // rmcp asks for progress, which nobody would see, and which would count toward the answer's limit.
        if let Some(Value::Object(meta)) = message.pointer_mut("/params/_meta") {
            meta.remove("progressToken");
        }
        let is_call = message["method"] == CALL;
        if is_call && is_earlier_revision(&headers) {
            self.notes().unanswered = Some((message["id"].clone(), headers.clone()));
        }
        let is_in_session = headers.contains_key(SESSION_ID);
        let outcome = match self.exchange(&message, headers).await {
            Err(McpError::Refused { status: 404, summary, .. }) if is_in_session => {
                self.notes().session = None;
                Err(McpError::SessionGone(summary))
            }
            other => other,
        };
        if is_call && matches!(outcome, Ok(_) | Err(McpError::Refused { .. } | McpError::SessionGone(_))) {
            self.notes().unanswered = None;
        }
        outcome
    }

    async fn exchange(&self, message: &Value, mut headers: HeaderMap) -> Result<StreamableHttpPostResponse, McpError> {
        let response = self.request(Method::POST, &headers)?.json(message).send().await?;
        let (status, id) = (response.status(), &message["id"]);
        // An earlier server's refusal can name a session that it never opened.
        let session = response.headers().get(SESSION_ID).filter(|_| status.is_success()).cloned();
        headers.extend(session.clone().map(|session| (SESSION_ID, session)));
        if is_earlier_revision(&headers) && headers.contains_key(SESSION_ID) {
            self.notes().session = Some(headers.clone());
        }
        if status.is_success() && (id.is_null() || message["method"].is_null()) {
            return Ok(StreamableHttpPostResponse::Accepted);
        }
        let request = &|method| self.request(method, &headers);
        let answer = Awaited { request, redactor: &self.redactor(), id, headers: &headers }.read(response).await?;
        let mut answer = self.redactor().json(answer);
        if let Ok(error) = ErrorData::deserialize(&answer["error"]) {
            let summary =
                format!("JSON-RPC error {}: {}", error.code.0, cut(&error.message, limits::DESCRIPTION_CHARS));
            return Err(McpError::Refused { status: status.as_u16(), code: Some(error.code), summary });
        }
        if let Some(Value::Object(result)) = answer.get_mut("result").filter(|_| message["method"] == CALL) {
            keep_what_is_relayed(result);
        }
        answer["id"] = id.clone();
        match serde_json::from_value(answer) {
            Ok(message @ JsonRpcMessage::Response(_)) => {
                Ok(StreamableHttpPostResponse::Json(message, session.and_then(|id| Some(id.to_str().ok()?.into()))))
            }
            _ => Err(McpError::Unreadable("its answer is not a JSON-RPC 2.0 response".into())),
        }
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StreamableHttpClient for Transport {
    type Error = McpError;

    async fn post_message(
        &self,
        _: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> RmcpResult<StreamableHttpPostResponse> {
        // rmcp posts from a task of its own, which would outlive a turn that has timed out.
        let left = self.deadline.saturating_duration_since(Instant::now());
        let posted = timeout_at(self.deadline, self.post(json!(message), with_session(headers, session))).await;
        posted.unwrap_or(Err(McpError::Transport(Failure::Timeout(left)))).map_err(|trouble| {
            self.notes().trouble = Some(trouble.clone());
            StreamableHttpError::Client(trouble)
        })
    }

    async fn delete_session(&self, _: Arc<str>, _: Arc<str>, _: Option<String>, _: Headers) -> RmcpResult<()> {
        Ok(())
    }

    /// Front Door listens only on the stream of its own request.
    async fn get_stream(
        &self,
        _: Arc<str>,
        _: Option<Arc<str>>,
        _: Option<String>,
        _: Option<String>,
        _: Headers,
    ) -> RmcpResult<BoxStream<'static, Result<Sse, SseError>>> {
        Err(StreamableHttpError::ServerDoesNotSupportSse)
    }
}

fn with_session(headers: Headers, session: Option<Arc<str>>) -> HeaderMap {
    let session = session.and_then(|id| Some((SESSION_ID, id.parse().ok()?)));
    headers.into_iter().chain(session).collect()
}

/// The rest is dropped anyway. A block that rmcp cannot read would spoil the whole result, and so would a member
/// such as `tools`, by which it takes the result for another kind.
fn keep_what_is_relayed(result: &mut Object) {
    if let Some(Value::Array(blocks)) = result.get_mut("content") {
        blocks.retain(|block| block["type"].as_str().is_none_or(|kind| kind == "text"));
    }
    let has_output = result.contains_key("content") || result.contains_key("structuredContent");
    if has_output && result.get("resultType").is_none_or(|kind| kind == "complete") {
        result.retain(|name, _| matches!(name.as_str(), "resultType" | "content" | "structuredContent" | "isError"));
    }
}
