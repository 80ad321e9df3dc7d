//! How an arrival ended: what its receipt says of that, and what its client is told.

use bytes::Bytes;
use http::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use http::{HeaderValue, Response, StatusCode};
use serde_json::{Value, json};

use super::headers::LOG_PENDING;
use super::relay::{Relayed, Reply};
use crate::door::arrival::ChallengeOutcome;
use crate::door::config::Challenge;
use crate::door::gate::{Gate, Judged, Visit};
use crate::door::policy::judge::Refusal;
use crate::door::receipt::Issued;
use crate::door::receipt::{Execution, OriginAnswer};
use crate::http::Failure;

/// A request that has been decided.
pub struct Exchange {
    pub visit: Visit,
    pub judged: Judged,
}

pub enum Ending {
    Refused(Refusal),
    /// Allowed, and yet not relayed.
    Withheld(StatusCode, String),
    NoStreamLeft,
    /// An `authz` door has let it through.
    LeftToProxy,
    Relayed(Relayed),
    /// The origin has had the request, or a part of it, and the door passes no answer on.
    Abandoned(StatusCode, String),
}

const NO_STREAM_LEFT: &str = "the door is at maxStreams; this request was not relayed. Retry";
const UNREACHED: &str = "the origin could not be reached";
const MAY_HAVE_ACTED: &str = "the origin may have acted on the request";
const ACTED: &str = "the origin acted on the request";

impl Exchange {
    /// The receipt comes first: no answer leaves that a kill could leave unrecorded.
    pub async fn conclude(self, gate: &Gate, ending: Ending) -> Response<Bytes> {
        let Self { visit, judged } = self;
        let has_passed = judged.arrival.challenge.as_ref().is_some_and(|it| it.outcome == ChallengeOutcome::Passed);
        let recorded = gate.record(&visit, judged, ending.execution(), ending.trouble()).await;
        let mut response = match recorded.issued {
            Some(_) => ending.into_answer(&visit.id, gate.config.challenge.as_ref().filter(|_| !has_passed)),
            None => ending.unrecorded(&visit.id),
        };
        if recorded.issued == Some(Issued::Pending) {
            response.headers_mut().insert(LOG_PENDING, HeaderValue::from_static("true"));
        }
        gate.report(visit, recorded, response.status());
        response
    }
}

impl Ending {
    fn execution(&self) -> Execution {
        match self {
            Self::Refused(Refusal::Denied(reason)) => Execution::Denied(reason.clone()),
            Self::Refused(refusal) => Execution::Withheld(refusal.reason()),
            Self::Withheld(_, reason) => Execution::Withheld(reason.clone()),
            Self::NoStreamLeft => Execution::Withheld(NO_STREAM_LEFT.into()),
            Self::LeftToProxy => Execution::Withheld("the proxy relays the request, and the door saw no answer".into()),
            Self::Abandoned(_, why) => Execution::Error(format!("{MAY_HAVE_ACTED}: {why}")),
            Self::Relayed(Relayed::Unreached(why)) => Execution::Error(format!("{UNREACHED}: {why}")),
            Self::Relayed(Relayed::Unknown(why)) => Execution::Error(format!("{MAY_HAVE_ACTED}: {why}")),
            Self::Relayed(Relayed::Answered(reply)) => Execution::Answered(OriginAnswer {
                status: reply.status.as_u16(),
                content_type: reply.content_type.clone(),
                body_bytes: reply.body.as_ref().map_or_else(|read| *read, |body| body.bytes.len()) as u64,
                body_digest: reply.body.as_ref().ok().map(|body| body.digest.clone()),
            }),
        }
    }

    /// What its operator should know, where the decision does not say it.
    fn trouble(&self) -> Option<String> {
        match self {
            Self::Relayed(Relayed::Unreached(why)) => {
                let fix = Failure::Connect(why.clone()).certificate_fix().unwrap_or("start it, or correct origin.url");
                Some(format!("the origin was not reached: {why}; {fix}"))
            }
            Self::Relayed(Relayed::Unknown(why)) => {
                let fix = match why {
                    Failure::Timeout(_) => "if it needs longer, raise origin.timeoutMs",
                    _ => "look for this request in its own log",
                };
                Some(format!("the origin may have acted: {why}; {fix}"))
            }
            Self::Relayed(Relayed::Answered(Reply { body: Err(_), .. })) => {
                Some("the answer is above maxResponseBytes; raise that, or give the route \"stream\": true".into())
            }
            Self::Withheld(_, reason) | Self::Abandoned(_, reason) => Some(reason.clone()),
            Self::NoStreamLeft => Some("the door is at maxStreams".into()),
            Self::Refused(_) | Self::LeftToProxy | Self::Relayed(Relayed::Answered(_)) => None,
        }
    }

    /// `unpassed` is the challenge that a denied client could still take.
    fn into_answer(self, receipt: &str, unpassed: Option<&Challenge>) -> Response<Bytes> {
        let (status, mut body) = match self {
            Self::Relayed(Relayed::Answered(Reply { status, headers, body: Ok(body), .. })) => {
                let mut response = Response::new(body.bytes);
                (*response.status_mut(), *response.headers_mut()) = (status, headers);
                return response;
            }
            Self::Relayed(Relayed::Answered(_)) => {
                let error = format!("{ACTED}; its answer is larger than the door relays. Do not retry");
                (StatusCode::BAD_GATEWAY, json!({"error": error}))
            }
            Self::Relayed(Relayed::Unreached(why)) => {
                (StatusCode::BAD_GATEWAY, json!({"error": UNREACHED, "detail": why.to_string()}))
            }
            Self::Relayed(Relayed::Unknown(why)) => {
                let error = format!("{MAY_HAVE_ACTED}; its answer did not arrive. Do not retry");
                (StatusCode::GATEWAY_TIMEOUT, json!({"error": error, "detail": why.to_string()}))
            }
            Self::NoStreamLeft => {
                let body = json!({"error": "not relayed", "reason": NO_STREAM_LEFT, "receipt": receipt});
                let mut response = own(StatusCode::SERVICE_UNAVAILABLE, &body);
                response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
                return response;
            }
            Self::LeftToProxy => (StatusCode::OK, json!({"allowed": true})),
            Self::Abandoned(status, why) => {
                (status, json!({"error": format!("{MAY_HAVE_ACTED}. Do not retry"), "detail": why}))
            }
            Self::Withheld(status, reason) => (status, json!({"error": "not relayed", "reason": reason})),
            Self::Refused(Refusal::Denied(reason)) => {
                let mut body = json!({"error": "refused by the door's policy", "reason": reason});
                if let Some(Challenge { provider, site_key, header, .. }) = unpassed {
                    body["challenge"] = json!({"provider": provider, "siteKey": site_key, "header": header});
                }
                (StatusCode::FORBIDDEN, body)
            }
            Self::Refused(refusal) => (
                StatusCode::from_u16(refusal.status()).expect("it is a 4xx"),
                json!({"error": "not relayed", "reason": refusal.reason()}),
            ),
        };
        body["receipt"] = receipt.into();
        own(status, &body)
    }

    /// With no receipt the origin's answer stays here, but nobody should repeat a refund that went through.
    fn unrecorded(&self, receipt: &str) -> Response<Bytes> {
        let outcome = match self {
            Self::Refused(_) | Self::Withheld(..) | Self::NoStreamLeft | Self::LeftToProxy => {
                "nothing was relayed".into()
            }
            Self::Relayed(Relayed::Unreached(_)) => UNREACHED.into(),
            Self::Relayed(Relayed::Unknown(_)) | Self::Abandoned(..) => format!("{MAY_HAVE_ACTED}. Do not retry"),
            Self::Relayed(Relayed::Answered(_)) => {
                format!("{ACTED}; its answer is not relayed because there is no receipt of it. Do not retry")
            }
        };
        let body = json!({"error": "the door could not record this request", "outcome": outcome, "receipt": receipt});
        own(StatusCode::INTERNAL_SERVER_ERROR, &body)
    }
}

/// An answer of the door's own.
pub fn own(status: StatusCode, body: &Value) -> Response<Bytes> {
    let mut response = Response::new(body.to_string().into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// For a connection on which the rest of a body still waits.
pub fn close_after<B>(response: &mut Response<B>) {
    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
}
