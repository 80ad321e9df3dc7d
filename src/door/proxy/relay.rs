//! Passing an allowed request to the origin, and taking in its answer.
//!
//! An origin may close an idle connection just as a request is written to it. So only a read uses a kept connection,
//! and is then sent again. Anything else gets a new one, once.

use std::cell::Cell;
use std::time::Duration;

use bytes::Bytes;
use http::header::{CONNECTION, CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use sha2::{Digest, Sha256};
use tower::util::MapResponseLayer;

use super::headers::{Passage, Rules};
use super::pool::{IDLE_TIME, Pool};
use crate::door::gate::Visit;
use crate::http::{Client, Failure, HttpUrl, Obstacle, Scheme};

pub struct Relay {
    kept: Pool,
    kept_secure: reqwest::Client,
    single_use: reqwest::Client,
    pub url: HttpUrl,
    rules: Rules,
    pub timeout: Duration,
    max_response_bytes: usize,
}

pub enum Sent {
    Ended(Relayed),
    /// The head of an event stream.
    Streaming(reqwest::Response),
}

tokio::task_local! {
    static HAS_CONNECTED: Cell<bool>;
}

pub enum Relayed {
    Answered(Reply),
    /// Nothing was sent.
    Unreached(Obstacle),
    /// The origin may have acted.
    Unknown(Failure),
}

pub struct Reply {
    pub status: StatusCode,
    pub content_type: Option<String>,
    /// As the client is to get them.
    pub headers: HeaderMap,
    /// Or how many bytes had come when it passed the limit.
    pub body: Result<Whole, usize>,
}

pub struct Whole {
    pub bytes: Bytes,
    /// SHA-256, in hex.
    pub digest: String,
}

impl Relay {
    pub fn new(
        client: &Client,
        url: HttpUrl,
        rules: Rules,
        timeout: Duration,
        max_response_bytes: usize,
    ) -> crate::error::Result<Self> {
        let note_connection = MapResponseLayer::new(|connection| {
            HAS_CONNECTED.try_with(|has| has.set(true)).ok();
            connection
        });
        let builders = [
            client.relay_builder(&url).pool_idle_timeout(IDLE_TIME).connector_layer(note_connection),
            client.relay_builder(&url).pool_max_idle_per_host(0),
        ];
        let [kept_secure, single_use] =
            builders.map(|it| it.build().map_err(|error| Failure::from(error).into_error(&url)));
        Ok(Self {
            kept: Pool::default(),
            kept_secure: kept_secure?,
            single_use: single_use?,
            url,
            rules,
            timeout,
            max_response_bytes,
        })
    }

    /// With no body yet.
    pub fn request(&self, Visit { head, target, .. }: &Visit, passage: Passage) -> reqwest::Request {
        // Set, never joined: joining `//other.example` would take the origin's credentials to another host.
        let mut url = self.url.as_url().clone();
        url.set_path(&format!("{}{}", self.prefix(), target.relay_path()));
        url.set_query(target.query.as_deref());
        let mut request = reqwest::Request::new(head.method.clone(), url);
        *request.headers_mut() = self.rules.toward_origin(&head.headers, passage);
        request
    }

    /// `is_read` says that the request changes nothing, however an origin reads it.
    pub async fn send(&self, mut request: reqwest::Request, body: Bytes, is_read: bool) -> Sent {
        let is_head = request.method() == Method::HEAD;
        if !body.is_empty() || matches!(*request.method(), Method::POST | Method::PUT | Method::PATCH) {
            request.headers_mut().insert(CONTENT_LENGTH, HeaderValue::from(body.len()));
            *request.body_mut() = Some(body.into());
        }
        let exchange = async {
            let response =
                if is_read && request.body().is_none() { self.read(request).await } else { self.once(request).await }?;
            if is_event_stream(&response) && !is_head {
                return Ok(Sent::Streaming(response));
            }
            Ok(Sent::Ended(Relayed::Answered(self.take_in(response, is_head).await?)))
        };
        let outcome = tokio::time::timeout(self.timeout, exchange).await.unwrap_or(Err(Failure::Timeout(self.timeout)));
        outcome.unwrap_or_else(|failure| Sent::Ended(failure.into()))
    }

    /// The connection ends with the answer, so an origin that leaves a body unread cannot take it for a request.
    pub async fn once(&self, mut request: reqwest::Request) -> Result<reqwest::Response, Failure> {
        request.headers_mut().entry(CONNECTION).or_insert(HeaderValue::from_static("close"));
        Ok(self.single_use.execute(request).await?)
    }

    async fn read(&self, request: reqwest::Request) -> Result<reqwest::Response, Failure> {
        if self.url.scheme() == Scheme::Http {
            return match self.kept.send(&request).await? {
                Some(response) => Ok(response),
                None => self.once(request).await,
            };
        }
        // Under TLS a reset shows nothing, because our own last message draws one.
        let again = request.try_clone().expect("it has no body");
        let first =
            async { (self.kept_secure.execute(request).await.map_err(Failure::from), HAS_CONNECTED.with(Cell::get)) };
        match HAS_CONNECTED.scope(false.into(), first).await {
            (Err(Failure::Broken(_)), false) => self.once(again).await,
            (outcome, _) => outcome,
        }
    }

    /// All but its body.
    pub fn head_of(&self, response: &reqwest::Response, is_head: bool) -> Reply {
        let content_type = response.headers().get(CONTENT_TYPE).map(|it| String::from_utf8_lossy(it.as_bytes()).into());
        let headers = self.rules.toward_client(response, is_head, self.prefix());
        Reply { status: response.status(), content_type, headers, body: Err(0) }
    }

    pub async fn take_in(&self, mut response: reqwest::Response, is_head: bool) -> Result<Reply, Failure> {
        if response.status().is_informational() {
            return Err(Failure::Broken("the origin switched protocols, which it was not asked to".into()));
        }
        let head = self.head_of(&response, is_head);
        // Hashed as it comes, because all of a large body at once would hold up the other requests on this thread.
        let (mut body, mut hasher) = (Vec::new(), Sha256::new());
        while let Some(chunk) = response.chunk().await? {
            if body.len() + chunk.len() > self.max_response_bytes {
                return Ok(Reply { body: Err(body.len() + chunk.len()), ..head });
            }
            hasher.update(&chunk);
            body.extend_from_slice(&chunk);
        }
        let whole = Whole { bytes: body.into(), digest: hex::encode(hasher.finalize()) };
        Ok(Reply { body: Ok(whole), ..head })
    }

    fn prefix(&self) -> &str {
        let path = self.url.as_url().path();
        path.strip_suffix('/').unwrap_or(path)
    }
}

impl From<Failure> for Relayed {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Connect(why) => Self::Unreached(why),
            failure => Self::Unknown(failure),
        }
    }
}

pub fn is_event_stream(response: &reqwest::Response) -> bool {
    let kind = response.headers().get(CONTENT_TYPE).and_then(|it| it.as_bytes().split(|&byte| byte == b';').next());
    kind.is_some_and(|kind| kind.trim_ascii().eq_ignore_ascii_case(b"text/event-stream")) && has_body(response)
}

pub fn has_body(response: &reqwest::Response) -> bool {
    !response.status().is_informational() && response.content_length() != Some(0)
}
