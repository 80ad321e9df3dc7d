//! How an arrival ended: what its receipt says of that, and what its client is told.

use bytes::Bytes;
use http::header::{CACHE_CONTROL, CONTENT_TYPE};
use http::{HeaderValue, Response, StatusCode};
use serde_json::{Value, json};

use super::relay::{Relayed, Reply};
use crate::door::config::Challenge;
use crate::door::judge::Refusal;
use crate::door::receipt::{Execution, OriginAnswer};

pub enum Outcome {
    Denied(String),
    /// Allowed, and yet not relayed.
    Withheld(StatusCode, String),
    Relayed(Relayed),
}

const UNREACHED: &str = "the origin could not be reached";
const MAY_HAVE_ACTED: &str = "the origin may have acted on the request";
const ACTED: &str = "the origin acted on the request";

impl Outcome {
    pub fn execution(&self) -> Execution {
        match self {
            Self::Denied(reason) => Execution::Denied(reason.clone()),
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

    /// The receipt's `execution.status`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Denied(_) => "denied",
            Self::Withheld(..) => "withheld",
            Self::Relayed(Relayed::Answered(reply)) if reply.status.as_u16() < 500 => "executed",
            Self::Relayed(Relayed::Answered(_)) => "failed",
            Self::Relayed(_) => "error",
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
                (StatusCode::BAD_GATEWAY, json!({"error": UNREACHED, "detail": why}))
            }
            Self::Relayed(Relayed::Unknown(why)) => {
                let error = format!("{MAY_HAVE_ACTED}; its answer did not arrive. Do not retry");
                (StatusCode::GATEWAY_TIMEOUT, json!({"error": error, "detail": why.to_string()}))
            }
            Self::Withheld(status, reason) => (status, json!({"error": "not relayed", "reason": reason})),
            Self::Denied(reason) => {
                let mut body = json!({"error": "refused by the door's policy", "reason": reason});
                if let Some(Challenge { provider, site_key, header, .. }) = unpassed {
                    body["challenge"] = json!({"provider": provider, "siteKey": site_key, "header": header});
                }
                (StatusCode::FORBIDDEN, body)
            }
        };
        body["receipt"] = receipt.into();
        own(status, &body)
    }

    /// With no receipt the origin's answer stays here, but nobody should repeat a refund that went through.
    pub fn unrecorded(&self, receipt: &str) -> Response<Bytes> {
        let outcome = match self {
            Self::Denied(_) | Self::Withheld(..) => "nothing was relayed".into(),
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

impl From<Refusal> for Outcome {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Denied(reason) => Self::Denied(reason),
            Refusal::BadPath(_) | Refusal::Ambiguous(_) => Self::Withheld(StatusCode::BAD_REQUEST, refusal.reason()),
            Refusal::TooLarge(_) => Self::Withheld(StatusCode::PAYLOAD_TOO_LARGE, refusal.reason()),
        }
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
