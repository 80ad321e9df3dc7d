//! A stand-in for the business's endpoint: it verifies each delivery, answers or forwards it, and records it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Router;
use axum::response::IntoResponse;
use bytes::Bytes;
use http::{Method, StatusCode, header};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::config::{Credential, Secret};
use super::contract::{limits, notice};
use super::delivery;
use super::delivery::journal::{Body, Entry, Handler, RoundTrip, Summary};
use super::store::Store;
use crate::events::Sink;
use crate::files::{self, MB};
use crate::http::server::{BodyFault, read_body};
use crate::http::{Bounds, Client, Failure, Headers, HttpUrl, Request, Response};
use crate::keys::WebhookSecrets;
use crate::sign::webhook::ID;
use crate::time::Time;
use crate::verify::Cause;
use crate::verify::diagnose::{self, Allowance, WebhookEvidence};
use crate::verify::webhook::{Verifier, WebhookVerification};

pub struct Listener {
    /// The bare origin. A request's own `Host` is never believed.
    pub url: HttpUrl,
    pub webhook_secret: Credential<WebhookSecrets>,
    pub notice_secret: Credential<WebhookSecrets>,
    pub behaviour: Behaviour,
    pub store: Store,
    pub http: Client,
    /// It must never block.
    pub events: Sink<Heard>,
    pub searches: Searches,
}

/// Keeps a flood of bad signatures from using up the listener: one search runs at a time, and few wait.
pub struct Searches {
    permits: Arc<Semaphore>,
    allowance: Mutex<Allowance>,
}

/// What a genuine delivery gets.
pub enum Behaviour {
    Answer { status: u16, body: Bytes },
    Forward(HttpUrl),
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Heard {
    Delivery {
        delivery: Box<Summary>,
        valid: bool,
        /// A genuine delivery had this id before.
        repeat: bool,
        causes: Vec<Cause>,
        #[serde(flatten)]
        body: Body,
    },
    Warning {
        message: String,
    },
}

/// Of a request, and of a forwarded answer: well over Front Door's own limits, so that those still show.
const BODY_BYTES: usize = MB;
const WAITING_SEARCHES: usize = 32;
const FORWARD_TIME: Duration = Duration::from_secs(*limits::TIMEOUT_SECONDS.end());
/// They describe one connection, and not the message.
const NOT_FORWARDED: [&str; 10] = [
    "connection",
    "content-length",
    "expect",
    "host",
    "keep-alive",
    "proxy-authorization",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
];

impl Listener {
    pub fn router(self) -> Router {
        let listener = Arc::new(self);
        Router::new().fallback(move |request| {
            // A delivery is recorded even if its sender hangs up.
            let handling = tokio::spawn(listener.clone().serve(request));
            async { handling.await.map(to_axum).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR) }
        })
    }

    async fn serve(self: Arc<Self>, request: axum::extract::Request) -> Response {
        let (head, body) = request.into_parts();
        let url = self.url.with_target(head.uri.path_and_query().map_or("/", |target| target.as_str()));
        let (status, why) = match read_body(body, BODY_BYTES).await {
            _ if head.method != Method::POST => (405, "a webhook is a POST".into()),
            Err(BodyFault::TooLarge) => (413, format!("its body is over {}", files::size(BODY_BYTES))),
            Err(BodyFault::Incomplete) => (400, "its body did not arrive whole".into()),
            Ok(body) => {
                let request = Request { headers: (&head.headers).into(), body, ..Request::new("POST", &url) };
                return self.take(&url, request).await;
            }
        };
        self.warn(format!("{} {} got HTTP {status}, and is not recorded: {why}", head.method, head.uri.path()));
        problem(status, &why)
    }

    async fn take(self: Arc<Self>, url: &HttpUrl, request: Request) -> Response {
        let (at, started) = (Time::now(), Instant::now());
        let id = request.headers.text(ID).unwrap_or_default();
        let [(_, secret), _] = self.secrets(&request);
        let verdict = Verifier::standard(&secret.value).verify(&request.headers, &request.body, at);
        let valid = verdict.is_valid();
        let repeat = valid && self.store.has_received(&id).await.unwrap_or_default();
        let (response, forwarded_to) = match &self.behaviour {
            // The sender may be anyone, so the causes go only to the log.
            _ if !valid => (problem(401, "the signature is not valid and fresh; the listener's log says why"), None),
            Behaviour::Answer { status, body } => (json_response(*status, body.clone()), None),
            Behaviour::Forward(target) => (self.forward(&request, secret, target).await, Some(target.to_string())),
        };

        let trip = RoundTrip::new(at, started.elapsed(), &request.headers, Ok(&response));
        let mut entry = Entry::new(Handler::Listen, url, &id, &request.body, vec![trip]);
        entry.summary.forwarded_to = forwarded_to;
        if !valid {
            (entry.summary.refused, entry.summary.outcome) = (true, "refused".into());
        }
        if let Err(error) = self.store.journal(&mut entry).await {
            self.warn(error.with_fix());
        }
        let Entry { summary, body, .. } = entry;
        let heard = move |causes| Heard::Delivery { delivery: summary.into(), valid, repeat, causes, body };
        match self.searches.permits.clone().try_acquire_owned() {
            Ok(permit) if !valid => drop(tokio::task::spawn_blocking(move || {
                self.events.emit(heard(self.diagnose(&request, verdict, at)));
                drop(permit);
            })),
            _ => self.events.emit(heard(diagnose::for_log(None, verdict.causes))),
        }
        response
    }

    /// The one that the request's type calls for, then the other.
    fn secrets(&self, request: &Request) -> [(Secret, &Credential<WebhookSecrets>); 2] {
        let (webhook, notice) = ((Secret::Webhook, &self.webhook_secret), (Secret::Notice, &self.notice_secret));
        if notice::Kind::of(&request.body).is_some() { [notice, webhook] } else { [webhook, notice] }
    }

    fn diagnose(&self, request: &Request, verdict: WebhookVerification, now: Time) -> Vec<Cause> {
        let [(_, secret), (other, other_secret)] = self.secrets(request);
        let other_secrets = &[(other.name(), &other_secret.value)];
        let evidence = WebhookEvidence { request, verifier: Verifier::standard(&secret.value), other_secrets, now };
        let search = |budget| diagnose::webhook(&evidence, &verdict, budget);
        let diagnosis = self.searches.allowance.lock().ok().and_then(|allowance| allowance.spend(search));
        diagnose::for_log(diagnosis, verdict.causes)
    }

    async fn forward(&self, request: &Request, secret: &Credential<WebhookSecrets>, target: &HttpUrl) -> Response {
        let onward = Request {
            headers: end_to_end(&request.headers),
            body: request.body.clone(),
            ..Request::new("POST", target)
        };
        let (status, why) = match secret.toward(target) {
            Err(error) => (502, error.with_fix()),
            Ok(_) => match self.http.send(&onward, Bounds { time: FORWARD_TIME, bytes: BODY_BYTES }).await {
                Ok(response) => return Response { headers: end_to_end(&response.headers), ..response },
                Err(failure @ Failure::Timeout(_)) => (504, format!("{target}: {failure}; answer sooner")),
                Err(failure) => (502, delivery::breakdown(target, &failure, FORWARD_TIME).reason.to_string()),
            },
        };
        self.warn(format!("forwarding failed: {why}"));
        problem(status, &format!("the listener could not forward it: {why}"))
    }

    fn warn(&self, message: String) {
        self.events.emit(Heard::Warning { message });
    }
}

impl Default for Searches {
    fn default() -> Self {
        Self { permits: Semaphore::new(WAITING_SEARCHES).into(), allowance: Allowance::for_server().into() }
    }
}

fn end_to_end(headers: &Headers) -> Headers {
    headers.iter().filter(|(name, _)| !NOT_FORWARDED.contains(name)).collect()
}

fn problem(status: u16, why: &str) -> Response {
    let body: Value = json!({"error": why});
    let mut response = json_response(status, body.to_string().into());
    if status == 405 {
        response.headers.push(header::ALLOW.as_str(), "POST");
    }
    response
}

fn json_response(status: u16, body: Bytes) -> Response {
    let content_type = (!body.is_empty()).then_some(("content-type", "application/json"));
    Response { status, headers: content_type.into_iter().collect(), body }
}

fn to_axum(response: Response) -> axum::response::Response {
    let status = StatusCode::from_u16(response.status).unwrap_or(StatusCode::BAD_GATEWAY);
    (status, http::HeaderMap::from(&response.headers), axum::body::Body::from(response.body)).into_response()
}
