//! The JSON of tools that show people the webhooks that reach them.

use serde::Deserialize;
use serde_json::Value;

use super::Object;
use super::plain::{self, Saved};
use crate::capture::{Capture, CaptureFault, raw};

#[derive(Deserialize)]
struct Ngrok {
    uri: String,
    /// The whole request as it was on the wire, in base64. The agent cuts a long one short.
    raw: Option<String>,
}

#[derive(Deserialize)]
struct WebhookSite {
    content: Value,
    #[serde(default)]
    size: Value,
}

/// The `request` of an item of the agent's `/api/requests/http`.
pub(super) fn ngrok(object: &Object) -> Result<Capture, CaptureFault> {
    let Ngrok { uri, raw } = object.parse()?;
    match raw.filter(|raw| !raw.is_empty()) {
        Some(wire) => Ok(raw::one_request(plain::decode(&wire)?.into()).map_err(|why| format!("in its `raw`, {why}"))?),
        None => plain::read(Saved { url: Some(uri), ..object.parse()? }),
    }
}

pub(super) fn webhook_site(object: &Object) -> Result<Capture, CaptureFault> {
    let WebhookSite { content, size } = object.parse()?;
    let capture = plain::read(Saved { body: content, body_size: size, ..object.parse()? })?;
    // Its framework sorts the query and escapes it again.
    Ok(Capture { is_query_rebuilt: capture.request.target.contains('?'), ..capture })
}
