//! The response that a JSON capture saved beside its request.

use base64::prelude::*;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::capture::raw;
use crate::http::{Headers, Response};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Saved {
    #[serde(alias = "statusCode", alias = "status_code")]
    status: Option<u16>,
    body: Option<Box<RawValue>>,
    body_base64: Option<String>,
    content: Option<Content>,
}

/// As in HAR.
#[derive(Deserialize)]
struct Content {
    size: Option<i64>,
    text: Option<String>,
    encoding: Option<String>,
}

/// As ngrok keeps it.
#[derive(Deserialize)]
struct Wire {
    raw: String,
}

/// `None` unless both the status and the body were saved. `status` is one that was saved apart from the body.
pub(super) fn parse(saved: &RawValue, status: Option<u16>) -> Option<Response> {
    from_members(saved, status).or_else(|| {
        let wire: Wire = serde_json::from_str(saved.get()).ok()?;
        raw::one_response(BASE64_STANDARD.decode(wire.raw).ok()?.into())
    })
}

fn from_members(saved: &RawValue, status: Option<u16>) -> Option<Response> {
    let saved: Saved = serde_json::from_str(saved.get()).ok()?;
    // HAR gives a request that got no response the status 0.
    let status = saved.status.or(status).filter(|status| *status >= 200)?;
    let body = match (saved.body_base64, saved.body, saved.content) {
        (Some(encoded), ..) => BASE64_STANDARD.decode(encoded).ok()?,
        // Nothing signs a response, so parsed JSON is as good as its text.
        (_, Some(body), _) => serde_json::from_str::<String>(body.get()).unwrap_or_else(|_| body.get().into()).into(),
        (.., Some(Content { text: Some(text), encoding, .. })) if !text.is_empty() => match encoding.as_deref() {
            Some("base64") => BASE64_STANDARD.decode(text).ok()?,
            _ => text.into(),
        },
        (.., Some(Content { size: Some(0), .. } | Content { size: None, text: Some(_), .. })) => Vec::new(),
        _ if status == 204 => Vec::new(),
        _ => return None,
    };
    Some(Response { status, headers: Headers::default(), body: body.into() })
}
