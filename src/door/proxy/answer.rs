//! How an arrival ended: what its receipt says of that, and what its client is told.

use bytes::Bytes;
use http::header::{CACHE_CONTROL, CONNECTION, CONTENT_TYPE};
use http::{HeaderValue, Response, StatusCode};
use serde_json::{Value, json};

use super::relay::{Relayed, Reply};
use crate::door::config::Challenge;
use crate::door::policy::judge::Refusal;
use crate::door::receipt::{Execution, OriginAnswer};
use crate::http::Failure;

pub enum Ending {
    Refused(Refusal),
    /// Allowed, and yet not relayed.
    Withheld(StatusCode, String),
    Relayed(Relayed),
}

const UNREACHED: &str = "the origin could not be reached";
const MAY_HAVE_ACTED: &str = "the origin may have acted on the request";
const ACTED: &str = "the origin acted on the request";

impl Ending {
    pub fn execution(&self) -> Execution {
        match self {
            Self::Refused(Refusal::Denied(reason)) => Execution::Denied(reason.clone()),
            Self::Refused(refusal) => Execution::Withheld(refusal.reason()),
            Self::Withheld(_, reason) => Execution::Withheld(reason.clone()),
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
    pub fn trouble(&self) -> Option<String> {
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
                Some("the answer is above maxResponseBytes".into())
            }
            Self::Withheld(_, reason) => Some(reason.clone()),
            Self::Refused(_) | Self::Relayed(Relayed::Answered(_)) => None,
        }
    }

    /// `unpassed` is the challenge that a denied client could still take.
    pub fn into_answer(self, receipt: &str, unpassed: Option<&Challenge>) -> Response<Bytes> {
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
    pub fn unrecorded(&self, receipt: &str) -> Response<Bytes> {
        let outcome = match self {
            Self::Refused(_) | Self::Withheld(..) => "nothing was relayed".into(),
            Self::Relayed(Relayed::Unreached(_)) => UNREACHED.into(),
            Self::Relayed(Relayed::Unknown(_)) => format!("{MAY_HAVE_ACTED}. Do not retry"),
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
pub fn close_after(response: &mut Response<Bytes>) {
    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
}
