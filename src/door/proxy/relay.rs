//! Passing an allowed request to the origin, once, and taking in its answer.

use std::time::Duration;

use bytes::Bytes;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use http::request::Parts;
use http::{HeaderMap, HeaderValue, Method, StatusCode};
use sha2::{Digest, Sha256};

use super::headers::{self, Passage, Rules};
use crate::door::target::Target;
use crate::http::{Failure, HttpUrl, Obstacle};

pub struct Relay {
    pub pool: reqwest::Client,
    pub url: HttpUrl,
    pub rules: Rules,
    pub timeout: Duration,
    pub max_response_bytes: usize,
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
    pub async fn send(&self, head: &Parts, target: &Target, body: Bytes, passage: Passage) -> Relayed {
        // Set, never joined: joining `//other.example` would take the origin's credentials to another host.
        let mut url = self.url.as_url().clone();
        url.set_path(&format!("{}{}", self.prefix(), target.relay_path()));
        url.set_query(target.query.as_deref());
        let mut request = reqwest::Request::new(head.method.clone(), url);
        *request.headers_mut() = self.rules.toward_origin(&head.headers, passage);
        let is_bodiless = matches!(head.method, Method::GET | Method::HEAD);
        if !is_bodiless && (!body.is_empty() || matches!(head.method, Method::POST | Method::PUT | Method::PATCH)) {
            request.headers_mut().insert(CONTENT_LENGTH, HeaderValue::from(body.len()));
            *request.body_mut() = Some(body.into());
        }
        match tokio::time::timeout(self.timeout, self.exchange(request)).await {
            Ok(Ok(reply)) => Relayed::Answered(reply),
            Ok(Err(Failure::Connect(why))) => Relayed::Unreached(why),
            Ok(Err(failure)) => Relayed::Unknown(failure),
            Err(_) => Relayed::Unknown(Failure::Timeout(self.timeout)),
        }
    }

    async fn exchange(&self, request: reqwest::Request) -> Result<Reply, Failure> {
        let is_head = request.method() == Method::HEAD;
        let mut response = self.pool.execute(request).await?;
        let status = response.status();
        if status.is_informational() {
            return Err(Failure::Broken("the origin switched protocols, which it was not asked to".into()));
        }
        let content_type = response.headers().get(CONTENT_TYPE).map(|it| String::from_utf8_lossy(it.as_bytes()).into());
        let headers = headers::toward_client(response.headers(), is_head, response.url(), self.prefix());
        // Hashed as it comes, because all of a large body at once would hold up the other requests on this thread.
        let (mut body, mut hasher) = (Vec::new(), Sha256::new());
        while let Some(chunk) = response.chunk().await? {
            if body.len() + chunk.len() > self.max_response_bytes {
                return Ok(Reply { status, content_type, headers, body: Err(body.len() + chunk.len()) });
            }
            hasher.update(&chunk);
            body.extend_from_slice(&chunk);
        }
        let whole = Whole { bytes: body.into(), digest: hex::encode(hasher.finalize()) };
        Ok(Reply { status, content_type, headers, body: Ok(whole) })
    }

    fn prefix(&self) -> &str {
        let path = self.url.as_url().path();
        path.strip_suffix('/').unwrap_or(path)
    }
}
