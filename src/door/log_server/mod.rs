//! `door log serve`: one log and one memory of nonces for many doors, kept in a file or in PostgreSQL.
//!
//! [`LogServer`] answers upstream's requests, and four of ours: `/entries`, `/nonces`, `/prune` and `/pruned`.

mod file;
mod postgres;
mod store;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use http::header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN};
use http::request::Parts;
use http::{HeaderValue, Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

pub use file::FileStore;
pub use postgres::PostgresStore;
pub use store::Store;

use super::disk::LastError;
use super::dsse::Envelope;
use super::gate::event::{Event, Events};
use super::json::Json;
use super::keys::SigningKey;
use super::log::merkle::{self, Frontier};
use super::log::pruning::Pruning;
use super::log::{KEEPS_LEAVES, Line, MAX_LEAVES_ASKED, OUR_DOOR, TreeHead, USUAL_BODY_LIMIT};
use super::nonces::{Spending, Spent};
use crate::error::{Code, Error};
use crate::files::{self, MB};
use crate::http::HttpUrl;
use crate::http::server::{BodyFault, read_body};
use crate::keys::Token;

pub struct LogServer {
    store: Store,
    signer: Signer,
    token: Option<Token>,
    is_append_only: bool,
    events: Events,
    trouble: LastError,
}

#[derive(Clone)]
pub struct Signer {
    pub key: SigningKey,
    /// The log's name, in every tree head.
    pub name: Option<String>,
}

/// An answer that is no 200, with its `error`.
struct Rejection(StatusCode, String);

type Answer<T = Response> = Result<T, Rejection>;

/// The largest request that a door takes makes an entry of a few MB.
const MAX_BODY_BYTES: usize = 16 * MB;
const KEYS: &str = "/.well-known/agent-custody-log.json";
const PUBLIC: [&str; 5] = ["/head", "/root", "/consistency", "/health", KEYS];

/// A page of entries has at most so many, and ends with the one that takes it to this size.
const PAGE_ENTRIES: u64 = 1_024;
const PAGE_BYTES: u64 = 2 * MB as u64;

impl Signer {
    fn head(&self, tree: &Frontier) -> Envelope {
        TreeHead::sign(tree, self.name.as_deref(), &self.key)
    }
}

impl LogServer {
    pub fn new(store: Store, signer: Signer, token: Option<Token>, is_append_only: bool, events: Events) -> Self {
        Self { store, signer, token, is_append_only, events, trouble: LastError::default() }
    }

    pub fn router(self) -> Router {
        let handle = async |State(server): State<Arc<Self>>, request: Request| {
            let (head, body) = request.into_parts();
            let mut response = server.answer(&head, body).await.unwrap_or_else(|Rejection(status, error)| {
                (status, as_json(&json!({ "error": error }))).into_response()
            });
            response.headers_mut().insert(KEEPS_LEAVES, HeaderValue::from_static("1"));
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
            response
        };
        Router::new().fallback(handle).with_state(Arc::new(self))
    }

    async fn answer(&self, head: &Parts, body: Body) -> Answer {
        let path = head.uri.path();
        if !PUBLIC.contains(&path)
            && let Err(rejection) = self.admit(head)
        {
            read_body(body, 0).await.ok();
            return Err(rejection);
        }
        let method = if head.method == Method::HEAD { "GET" } else { head.method.as_str() };
        match (method, path) {
            ("POST", "/append") => {
                let limit = if head.headers.contains_key(OUR_DOOR) { MAX_BODY_BYTES } else { USUAL_BODY_LIMIT };
                let line = line_in(&read(body, limit).await?).map_err(malformed)?;
                let (head, inclusion) = self.done(self.store.append(line).await)?;
                Ok(as_json(&json!({ "inclusion": inclusion, "treeHead": head })))
            }
            ("GET", "/head") => Ok(as_json(&json!({ "treeHead": self.done(self.store.head().await)? }))),
            ("GET", "/root") => {
                let size = self.size_in(head, "size").await?;
                let roots = self.done(self.store.hashes(std::slice::from_ref(&(0..size))).await)?;
                Ok(as_json(&json!({ "treeSize": size, "rootHash": roots[0] })))
            }
            ("GET", "/consistency") => {
                let new = self.size_in(head, "new").await?;
                let old = number_in(head, "old", new)?.ok_or_else(|| malformed("old is required"))?;
                let hashes = self.done(self.store.hashes(&merkle::consistency(old, new)).await)?;
                Ok(as_json(&json!({ "oldSize": old, "newSize": new, "hashes": hashes })))
            }
            ("GET", "/leaves") => {
                let size = self.done(self.store.size().await)?;
                let since = number_in(head, "since", size)?.unwrap_or(0);
                let limit = number_in(head, "limit", u64::MAX)?.unwrap_or(u64::MAX).min(MAX_LEAVES_ASKED);
                let spans = Vec::from_iter((since..size.min(since + limit)).map(|leaf| leaf..leaf + 1));
                let leaves = self.done(self.store.hashes(&spans).await)?;
                Ok(as_json(&json!({ "since": since, "size": size, "leaves": leaves })))
            }
            ("GET", "/entries") => {
                let size = self.done(self.store.size().await)?;
                let since = number_in(head, "since", size)?.unwrap_or(0);
                Ok(as_lines(self.done(self.store.entries(since..size).await)?))
            }
            ("POST", "/nonces") => {
                let Spending { nonces } = parse(&read(body, USUAL_BODY_LIMIT).await?)?;
                Ok(as_json(&Spent { rejection: self.done(self.store.spend(nonces).await)?.err() }))
            }
            ("POST", "/prune") => self.prune(parse(&read(body, MAX_BODY_BYTES).await?)?).await,
            ("GET", "/pruned") => Ok(as_lines(self.done(self.store.statements().await)?)),
            ("GET", "/health") => {
                self.done(self.store.check().await)?;
                Ok(as_json(&json!({ "ok": true, "keyid": self.signer.key.keyid() })))
            }
            ("GET", KEYS) => Ok(as_json(&self.keys())),
            _ => Err(Rejection(StatusCode::NOT_FOUND, "a log server has no such request".into())),
        }
    }

    fn admit(&self, head: &Parts) -> Answer<()> {
        let text = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        let Some(token) = &self.token else {
            // Otherwise any page in the operator's browser could write to the log, or read it.
            let is_local = text(HOST)
                .is_none_or(|host| format!("http://{host}").parse().is_ok_and(|url: HttpUrl| url.is_loopback()));
            let why = "with no token, a log server serves only programs that call it by a loopback address";
            return (is_local && text(ORIGIN).is_none())
                .then_some(())
                .ok_or(Rejection(StatusCode::FORBIDDEN, why.into()));
        };
        match text(AUTHORIZATION).and_then(|value| value.split_once(' ')) {
            Some((scheme, given)) if scheme.eq_ignore_ascii_case("bearer") && token.matches(given.trim()) => Ok(()),
            _ => Err(Rejection(StatusCode::UNAUTHORIZED, "the bearer token is missing or wrong".into())),
        }
    }

    async fn prune(&self, pruning: Pruning) -> Answer {
        if self.is_append_only {
            return Err(Rejection(StatusCode::METHOD_NOT_ALLOWED, "this log server runs with --append-only".into()));
        }
        let whole = 0..pruning.tree_size;
        if !pruning.is_well_formed()
            || whole.end > self.done(self.store.size().await)?
            || self.done(self.store.hashes(&[whole]).await)?[0] != pruning.root_hash
        {
            return Err(malformed("it is not about this log"));
        }
        let count = pruning.leaves.count();
        let message = format!("entries from before {} that were pruned: {count}", pruning.before);
        match self.store.prune(pruning).await {
            Err(error) if error.is(Code::LogInUse) => return Err(Rejection(StatusCode::CONFLICT, error.to_string())),
            outcome => self.done(outcome)?,
        }
        self.events.emit(Event::Notice { message });
        Ok(as_json(&json!({ "pruned": count })))
    }

    fn keys(&self) -> serde_json::Value {
        let key = self.signer.key.public();
        let key = json!({ "keyid": key.keyid(), "alg": "ed25519", "publicKeyPem": key.to_pem(), "validFrom": "1970-01-01T00:00:00.000Z" });
        match &self.signer.name {
            Some(name) => json!({ "log": name, "keys": [key] }),
            None => json!({ "keys": [key] }),
        }
    }

    async fn size_in(&self, head: &Parts, name: &str) -> Answer<u64> {
        let size = self.done(self.store.size().await)?;
        Ok(number_in(head, name, size)?.unwrap_or(size))
    }

    /// The operator hears of each trouble once, and of its end. A caller is not told its details.
    fn done<T>(&self, outcome: Result<T, Error>) -> Answer<T> {
        let before = self.trouble.get().map(|error| error.with_fix());
        let outcome = self.trouble.note(outcome);
        match (outcome.as_ref().map_err(Error::with_fix), before) {
            (Err(message), before) if before.as_ref() != Some(&message) => self.events.error(message),
            (Ok(_), Some(_)) => self.events.emit(Event::Notice { message: "the log is answering again".into() }),
            _ => {}
        }
        let why = "the log cannot be used now; the log server's own output says why";
        outcome.map_err(|_| Rejection(StatusCode::SERVICE_UNAVAILABLE, why.into()))
    }
}

fn line_in(body: &[u8]) -> Result<Line, &'static str> {
    let body = Json::parse(body).map_err(|_| "the body is not JSON")?;
    if let Some(hash) = body.get("leafHash") {
        let lower = hash.as_str().filter(|text| !text.contains(char::is_uppercase));
        return lower.and_then(merkle::parse_hash).map(Line::Hash).ok_or("leafHash must be 64 lower-case hex digits");
    }
    let leaf = body["leaf"].as_str().filter(|leaf| !leaf.is_empty());
    leaf.map(|leaf| Line::Leaf(leaf.into())).ok_or("give a leaf that is not empty, or a leafHash")
}

fn number_in(head: &Parts, name: &str, most: u64) -> Answer<Option<u64>> {
    let mut query = url::form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
    let number =
        query.find(|(found, _)| found == name).map(|(_, text)| text.parse().ok().filter(|number| *number <= most));
    number
        .map(|number| number.ok_or_else(|| malformed(format!("{name} must be a whole number from 0 to {most}"))))
        .transpose()
}

async fn read(body: Body, limit: usize) -> Answer<Bytes> {
    read_body(body, limit).await.map_err(|fault| match fault {
        BodyFault::TooLarge => {
            Rejection(StatusCode::PAYLOAD_TOO_LARGE, format!("the body is above {}", files::size(limit)))
        }
        BodyFault::Incomplete => malformed("the body did not arrive whole"),
    })
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    serde_json::from_slice(body).map_err(malformed)
}

fn malformed(why: impl ToString) -> Rejection {
    Rejection(StatusCode::BAD_REQUEST, why.to_string())
}

fn as_json(value: &impl Serialize) -> Response {
    let body = serde_json::to_vec(value).expect("our JSON has only string keys");
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}

fn as_lines(lines: Vec<u8>) -> Response {
    ([(CONTENT_TYPE, "application/jsonl")], lines).into_response()
}
