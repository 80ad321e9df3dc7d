//! Signs webhooks: Standard Webhooks 1.0.0, and Zendesk's own scheme.

use base64::prelude::*;
use ed25519_dalek::Signer;
use hmac::{Hmac, KeyInit, Mac};
use secrecy::ExposeSecret;
use sha2::Sha256;

use crate::http::Headers;
use crate::keys::{Token, WebhookKey, WebhookSecrets};
use crate::random;
use crate::time::Time;

pub const ID: &str = "webhook-id";
pub const TIMESTAMP: &str = "webhook-timestamp";
pub const SIGNATURE: &str = "webhook-signature";
pub const ZENDESK_TIMESTAMP: &str = "x-zendesk-webhook-signature-timestamp";
pub const ZENDESK_SIGNATURE: &str = "x-zendesk-webhook-signature";

/// `msg_` and 32 hex digits, as Front Door's ids are.
pub fn new_id() -> String {
    id_from(&random::bytes::<16>())
}

pub fn id_from(bytes: &[u8]) -> String {
    format!("msg_{}", hex::encode(bytes))
}

/// The three headers, with a signature for each secret that can sign, in the secrets' order.
pub fn headers(secrets: &WebhookSecrets, id: &str, at: Time, body: &[u8]) -> Headers {
    let timestamp = at.unix().to_string();
    let content = content(id.as_bytes(), timestamp.as_bytes(), body);
    let entry = |key: &WebhookKey| match key {
        WebhookKey::Shared(secret) => Some(format!(
            "v1,{}",
            BASE64_STANDARD.encode(mac(secret.expose_secret(), &content).finalize().into_bytes())
        )),
        WebhookKey::Private(key) => {
            Some(format!("v1a,{}", BASE64_STANDARD.encode(key.sign(&content.concat()).to_bytes())))
        }
        WebhookKey::Public(_) => None,
    };
    let signatures: Vec<_> = secrets.keys().iter().filter_map(entry).collect();
    [(ID, id), (TIMESTAMP, &timestamp), (SIGNATURE, &signatures.join(" "))].into_iter().collect()
}

/// The signed content, in pieces.
pub fn content<'a>(id: &'a [u8], timestamp: &'a [u8], body: &'a [u8]) -> [&'a [u8]; 5] {
    [id, b".", timestamp, b".", body]
}

/// Zendesk's key is the secret's text, although that looks like base64.
pub fn zendesk_mac(secret: &Token, timestamp: &[u8], body: &[u8]) -> Hmac<Sha256> {
    mac(secret.expose().as_bytes(), &[timestamp, body])
}

pub fn mac(key: &[u8], pieces: &[&[u8]]) -> Hmac<Sha256> {
    let mut mac = Hmac::new_from_slice(key).expect("HMAC takes a key of any length");
    pieces.iter().for_each(|piece| mac.update(piece));
    mac
}
