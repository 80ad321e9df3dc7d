//! Serves a key directory at its well-known path, with cache headers and response signatures.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use http::{HeaderMap, Method, StatusCode, header};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::events::Sink;
use crate::http::{HttpUrl, Origin, digest};
use crate::sign::directory::Directory;
use crate::time::Time;
use crate::verify::directory::{MEDIA_TYPE, PATH};

pub struct Publisher {
    directory: Directory,
    /// The only origins to sign for; with none, whichever a request names.
    origins: Vec<Origin>,
    etag: String,
    digest: String,
    signed: Mutex<HashMap<Origin, (Time, HeaderMap)>>,
    events: Sink<PublisherEvent>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum PublisherEvent {
    Request { method: String, path: String, status: u16, signed: bool },
    Warning { message: String },
}

const CACHE_CONTROL: &str = "public, max-age=300";
/// With [`RENEWED_AFTER`], this bounds the signing that strangers can cause by varying `Host`.
const MAX_HOSTS: usize = 64;
const RENEWED_AFTER: Duration = Duration::from_secs(300);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(3_600);

impl Publisher {
    pub fn new(directory: Directory, origins: Vec<Origin>, events: Sink<PublisherEvent>) -> Self {
        Self {
            etag: format!("\"{}\"", hex::encode(&Sha256::digest(&directory.body)[..16])),
            digest: digest::header_for(&directory.body),
            directory,
            origins,
            signed: Mutex::default(),
            events,
        }
    }

    pub fn into_router(self) -> Router {
        Router::new().fallback(serve).with_state(Arc::new(self))
    }

    fn answer(&self, request: &Request, now: Time) -> Response {
        if request.uri().path() != PATH {
            return (StatusCode::NOT_FOUND, format!("The key directory is at {PATH}\n")).into_response();
        }
        if ![Method::GET, Method::HEAD].contains(request.method()) {
            return (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response();
        }
        let headers = request.headers();
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let url = host.and_then(|host| format!("https://{host}").parse::<HttpUrl>().ok());
        // A 304 carries them too, so that a cache's copy never outlives its signatures.
        let signatures = url.and_then(|url| self.signatures(Origin::from(&url), now)).unwrap_or_default();
        let caching = [(header::CACHE_CONTROL, CACHE_CONTROL), (header::ETAG, self.etag.as_str())];
        let lines = headers.get_all(header::IF_NONE_MATCH).iter().filter_map(|line| line.to_str().ok());
        let mut known = lines.flat_map(|line| line.split(',')).map(str::trim);
        if known.any(|tag| tag == "*" || tag.trim_start_matches("W/") == self.etag) {
            return (StatusCode::NOT_MODIFIED, caching, signatures).into_response();
        }
        let content = [("content-type", MEDIA_TYPE), ("content-digest", self.digest.as_str())];
        (caching, content, signatures, self.directory.body.clone()).into_response()
    }

    /// A host past the limit gets none, and never takes the place of one that is in use.
    fn signatures(&self, origin: Origin, now: Time) -> Option<HeaderMap> {
        if !self.origins.is_empty() && !self.origins.contains(&origin) {
            return None;
        }
        let mut signed = self.signed.lock().unwrap_or_else(PoisonError::into_inner);
        match signed.get(&origin) {
            Some((at, headers)) if *at <= now && now.since(*at) < RENEWED_AFTER => return Some(headers.clone()),
            Some(_) => {}
            None => {
                signed.retain(|_, (at, _)| now.since(*at) < FORGOTTEN_AFTER);
                if signed.len() >= MAX_HOSTS.max(self.origins.len()) {
                    return None;
                }
            }
        }
        let headers = HeaderMap::from(&self.directory.signatures(origin.host(), now).ok()?);
        signed.insert(origin, (now, headers.clone()));
        Some(headers)
    }
}

async fn serve(State(publisher): State<Arc<Publisher>>, request: Request) -> Response {
    let at = Time::now();
    let response = publisher.answer(&request, at);
    publisher.events.emit(PublisherEvent::Request {
        method: request.method().as_str().chars().take(20).collect(),
        path: request.uri().path().chars().take(200).collect(),
        status: response.status().as_u16(),
        signed: response.headers().contains_key("signature"),
    });
    response
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{Algorithm, Key, PrivateKey};

    #[test]
    fn a_flood_of_hosts_is_not_signed_for_and_does_not_push_out_one_in_use() {
        let key = Key::Private(PrivateKey::generate(Algorithm::Ed25519).into());
        let publisher = Publisher::new(Directory::new([key]), Vec::new(), Sink::default());
        let ask = |host: usize, seconds| {
            publisher.signatures(format!("https://h{host}.test").parse().unwrap(), Time::from_unix(seconds).unwrap())
        };
        let first = ask(0, 0).unwrap();
        assert_eq!((1..1_000).filter_map(|host| ask(host, 1)).count(), MAX_HOSTS - 1);
        assert_eq!(ask(0, 299).unwrap(), first);
        assert_ne!(ask(0, 300).unwrap(), first);
        assert!(ask(999, 3_600).is_none() && ask(999, 3_601).is_some());
    }
}
