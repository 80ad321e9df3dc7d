//! What is answered before a request becomes an arrival, and so with no receipt.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use bytes::Bytes;
use http::header::{HOST, RETRY_AFTER, TRANSFER_ENCODING};
use http::{HeaderMap, HeaderValue, Method, Request, Response, StatusCode, Version};
use hyper::body::{Body, Incoming};
use serde_json::json;
use tokio::task::JoinError;

use super::{Front, answer, authz};
use crate::door::args::HEADERS;
use crate::door::classify::recorded_bytes;
use crate::door::gate::event::Event;
use crate::door::receipt::ISSUER_VERSION;
use crate::door::routes::WELL_KNOWN;
use crate::door::target::Target;
use crate::files::KB;
use crate::http::server::Peer;

/// For a target, and for each header that a receipt records. It is nginx's too.
const MAX_LINE_BYTES: usize = 8 * KB;
/// For the path, which a receipt has twice, and those headers together. Then no denial takes 64 KB of disk.
const MAX_RECORDED_BYTES: usize = 17 * KB;
const MAX_METHOD_BYTES: usize = 32;

impl Front {
    pub(super) async fn answer(
        self: Arc<Self>,
        mut request: Request<Incoming>,
        peer: Peer,
    ) -> Result<Response<axum::body::Body>, JoinError> {
        let config = &self.gate.config;
        let is_check = config.is_authz() && authz::is_check(request.headers(), config.authz_headers);
        let mut response = if request.method() == Method::GET && request.uri() == WELL_KNOWN && !is_check {
            self.describe()
        } else if config.is_authz()
            && let Err(reason) = authz::restore(&mut request, config.authz_headers)
        {
            self.turn_away(StatusCode::BAD_REQUEST, &reason)
        } else if let Some(fault) = ambiguity(&request) {
            self.turn_away(StatusCode::BAD_REQUEST, fault)
        } else if let Some((status, reason)) = excess(&request) {
            self.turn_away(status, reason)
        } else if let Some(permit) = self.shared.permits.take().await {
            self.warn_of_proxy(request.headers());
            // A task of its own, which goes on to the receipt whatever becomes of the connection.
            return tokio::spawn(self.handle(request, peer, permit)).await;
        } else {
            let reason = "the door is at maxInFlight; this request was not read, decided or relayed. Retry";
            let mut busy = self.turn_away(StatusCode::SERVICE_UNAVAILABLE, reason);
            busy.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
            busy
        };
        if !request.body().is_end_stream() {
            answer::close_after(&mut response);
        }
        Ok(response.map(Into::into))
    }

    pub(super) fn describe(&self) -> Response<Bytes> {
        let mut document = json!({
            "keyid": self.gate.issuer.keyid(),
            "policyDigest": self.gate.policy_digest(),
            "version": ISSUER_VERSION,
            "pendingReceipts": self.gate.issuer.pending_receipts(),
        });
        let Some(trouble) = self.gate.issuer.trouble() else { return answer::own(StatusCode::OK, &document) };
        // Doors share a remote log. A balancer that dropped them all for its outage would stop the reads too.
        let (status, key) = if self.gate.issuer.awaits_remote_log() {
            (StatusCode::OK, "warning")
        } else {
            (StatusCode::SERVICE_UNAVAILABLE, "error")
        };
        document[key] = trouble.into();
        answer::own(status, &document)
    }

    fn turn_away(&self, status: StatusCode, reason: &str) -> Response<Bytes> {
        self.gate.events.emit(Event::TurnedAway { status: status.as_u16(), reason: reason.into() });
        answer::own(status, &json!({"error": reason}))
    }

    fn warn_of_proxy(&self, headers: &HeaderMap) {
        let mut sent =
            ["X-Forwarded-For", "Forwarded", "X-Real-IP"].into_iter().filter(|name| headers.contains_key(*name));
        if !self.gate.config.trust_proxy
            && let Some(name) = sent.next()
            && !self.shared.has_warned_of_proxy.swap(true, Ordering::Relaxed)
        {
            let message = format!(
                "a request has {name}, and trustProxy is not set. If a proxy stands in front, all its clients share one \
                 address and one rate: set \"trustProxy\": true. If none does, leave it: any client can send that header."
            );
            self.gate.events.emit(Event::Warning { message });
        }
    }
}

/// What hyper lets through, and an origin could read otherwise than the policy does.
fn ambiguity(request: &Request<Incoming>) -> Option<&'static str> {
    let lines = |name| request.headers().get_all(name).iter();
    let hosts = lines(HOST).count();
    if request.method().as_str().bytes().any(|byte| byte.is_ascii_lowercase()) {
        // No route for POST takes `post`, yet many frameworks would.
        Some("the method is not in capitals")
    } else if hosts > 1 || hosts == 0 && request.version() == Version::HTTP_11 {
        Some("the request needs exactly one Host header")
    } else if lines(TRANSFER_ENCODING).any(|coding| !coding.as_bytes().eq_ignore_ascii_case(b"chunked")) {
        Some("the only transfer coding that the door reads is chunked")
    } else {
        None
    }
}

/// What would make a receipt larger than anyone should be able to for free.
fn excess(request: &Request<Incoming>) -> Option<(StatusCode, &'static str)> {
    const TOO_LARGE: StatusCode = StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE;
    let lines = |name: &'static str| request.headers().get_all(name).into_iter().map(HeaderValue::as_bytes);
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    let recorded = || {
        let headers = HEADERS.into_iter().flat_map(lines).flatten().map(|byte| recorded_bytes(char::from(*byte)));
        let path = Target::parse(request.uri().path()).path;
        headers.sum::<usize>() + 2 * path.chars().map(recorded_bytes).sum::<usize>()
    };
    let sizes = HEADERS.map(|name| lines(name).map(<[u8]>::len).sum::<usize>());
    if target.len() > MAX_LINE_BYTES {
        Some((StatusCode::URI_TOO_LONG, "the request's target is longer than 8 KB"))
    } else if request.method().as_str().len() > MAX_METHOD_BYTES {
        Some((StatusCode::BAD_REQUEST, "the method is longer than 32 characters"))
    } else if sizes.iter().any(|size| *size > MAX_LINE_BYTES) {
        Some((TOO_LARGE, "User-Agent, Accept, Content-Type or Host is longer than 8 KB"))
    } else if 6 * (2 * target.len() + sizes.iter().sum::<usize>()) > MAX_RECORDED_BYTES
        && recorded() > MAX_RECORDED_BYTES
    {
        Some((TOO_LARGE, "the path, User-Agent, Accept, Content-Type and Host would take over 17 KB of the receipt"))
    } else {
        None
    }
}
