//! Standard Webhooks signatures, and Zendesk's.

use base64::prelude::*;
use ed25519_dalek::{Signature, VerifyingKey};
use hmac::Mac;
use secrecy::ExposeSecret;
use sha2::{Digest, Sha256};

use super::cause::{self, Cause};
use super::{Age, Integrity};
use crate::http::Headers;
use crate::keys::{Token, WebhookKey, WebhookSecrets};
use crate::sign::webhook::{self as sign, ID, SIGNATURE, TIMESTAMP, ZENDESK_SIGNATURE, ZENDESK_TIMESTAMP};
use crate::time::Time;

/// What a webhook is checked with.
#[derive(Clone, Copy)]
pub enum Verifier<'a> {
    /// `v2a` signatures also sign the receiver's `endpoint_id`, which is not sent.
    Standard {
        secrets: &'a WebhookSecrets,
        endpoint_id: Option<&'a str>,
    },
    Zendesk(&'a Token),
}

#[derive(Debug, Clone)]
pub struct WebhookVerification {
    pub signature: Integrity,
    /// `None` without a readable timestamp.
    pub age: Option<Age>,
    /// Which secret matched: 1 is the old one of a rotation.
    pub secret_index: Option<usize>,
    pub causes: Vec<Cause>,
}

/// Either way, inclusive.
pub const TOLERANCE_SECONDS: i64 = 300;
/// A rotation sends two. The limit keeps the work on a hostile header small.
const MAX_ENTRIES: usize = 32;

/// Whether a webhook has Zendesk's headers and not the standard ones.
pub fn is_from_zendesk(headers: &Headers) -> bool {
    headers.contains(ZENDESK_SIGNATURE) && !headers.contains(SIGNATURE)
}

impl WebhookVerification {
    pub fn is_valid(&self) -> bool {
        self.signature == Integrity::Valid && self.age == Some(Age::Fresh)
    }
}

impl<'a> Verifier<'a> {
    pub fn standard(secrets: &'a WebhookSecrets) -> Self {
        Self::Standard { secrets, endpoint_id: None }
    }

    pub fn verify(self, headers: &Headers, body: &[u8], now: Time) -> WebhookVerification {
        let signed_at = self.timestamp(headers);
        let (signature, secret_index, fault) = match (self.missing_headers(headers), signed_at) {
            (Some(cause), _) => (Integrity::Missing, None, Some(cause)),
            (None, None) => (Integrity::Invalid, None, Some(self.bad_timestamp())),
            (None, Some(_)) => match self.matching_secret(headers, body) {
                Some(index) => (Integrity::Valid, Some(index), None),
                None => (Integrity::Invalid, None, Some(self.mismatch(headers))),
            },
        };
        let age = signed_at.map(|signed_at| match now.unix().saturating_sub(signed_at) {
            seconds if seconds > TOLERANCE_SECONDS => Age::Stale,
            seconds if seconds < -TOLERANCE_SECONDS => Age::Future,
            _ => Age::Fresh,
        });
        let untimely = age.zip(signed_at).and_then(|(age, at)| Cause::untimely(age, at, now.unix(), TOLERANCE_SECONDS));
        let untimely = untimely.map(|cause| Cause { proved: signature == Integrity::Valid, ..cause });
        WebhookVerification { signature, age, secret_index, causes: fault.into_iter().chain(untimely).collect() }
    }

    /// The cryptography alone: the first secret under which a signature matches.
    fn matching_secret(self, headers: &Headers, body: &[u8]) -> Option<usize> {
        match self {
            Self::Zendesk(secret) => {
                let sent = BASE64_STANDARD.decode(headers.joined(ZENDESK_SIGNATURE)?).ok()?;
                sign::zendesk_mac(secret, &headers.joined(ZENDESK_TIMESTAMP)?, body)
                    .verify_slice(&sent)
                    .ok()
                    .map(|()| 0)
            }
            Self::Standard { secrets, endpoint_id } => {
                let (id, timestamp) = (headers.joined(ID)?, headers.joined(TIMESTAMP)?);
                let content = sign::content(&id, &timestamp, body);
                let entries = entries(headers);
                secrets.keys().iter().position(|key| match key {
                    WebhookKey::Shared(secret) => {
                        let mac = sign::mac(secret.expose_secret(), &content);
                        entries.iter().any(|(version, sent)| version == "v1" && mac.clone().verify_slice(sent).is_ok())
                    }
                    other => other
                        .verifying_key()
                        .is_some_and(|key| matches_ed25519(&key, &entries, &content.concat(), endpoint_id)),
                })
            }
        }
    }

    fn timestamp(self, headers: &Headers) -> Option<i64> {
        match self {
            Self::Zendesk(_) => {
                headers.text(ZENDESK_TIMESTAMP)?.parse::<jiff::Timestamp>().ok().map(|at| at.as_second())
            }
            Self::Standard { .. } => {
                headers.text(TIMESTAMP).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
            }
        }
    }

    fn missing_headers(self, headers: &Headers) -> Option<Cause> {
        let needed: &[&str] = match self {
            Self::Zendesk(_) => &[ZENDESK_TIMESTAMP, ZENDESK_SIGNATURE],
            Self::Standard { .. } => &[ID, TIMESTAMP, SIGNATURE],
        };
        let missing: Vec<_> =
            needed.iter().copied().filter(|name| headers.joined(name).is_none_or(|value| value.is_empty())).collect();
        let fix = match self {
            Self::Zendesk(_) => "pass on and save both of Zendesk's headers: the signature and its timestamp",
            Self::Standard { .. } => {
                "send webhook-id, webhook-timestamp and webhook-signature, as `webhook sign` prints them, and check that \
                 no proxy or logger drops them"
            }
        };
        (!missing.is_empty())
            .then(|| cause::UNSIGNED.observed(format!("the request has no {}", missing.join(", no "))).with_fix(fix))
    }

    fn bad_timestamp(self) -> Cause {
        cause::TIMESTAMP.observed(match self {
            Self::Zendesk(_) => format!("{ZENDESK_TIMESTAMP} is not an ISO 8601 time"),
            Self::Standard { .. } => format!("{TIMESTAMP} is not a whole number of Unix seconds"),
        })
    }

    fn mismatch(self, headers: &Headers) -> Cause {
        let entries = entries(headers);
        match self {
            Self::Standard { .. } if entries.is_empty() => cause::MALFORMED
                .observed(format!("{SIGNATURE} has no entry of the form `v1,` and padded standard base64")),
            Self::Standard { endpoint_id: None, .. } if entries.iter().all(|(version, _)| version == "v2a") => {
                cause::MISMATCH
                    .observed("a v2a signature also signs the endpoint's id")
                    .with_fix("pass it with --endpoint-id")
            }
            _ => cause::MISMATCH
                .observed("no signature matches: another secret signed it, or its id, timestamp or body changed"),
        }
    }
}

/// Each `version,base64` entry that can be read. The others are skipped, as the specification says.
fn entries(headers: &Headers) -> Vec<(String, Vec<u8>)> {
    let lines: Vec<_> = headers.lines(SIGNATURE).collect();
    let entry = |text: &[u8]| {
        let (version, encoded) = std::str::from_utf8(text).ok()?.split_once(',')?;
        Some((version.into(), BASE64_STANDARD.decode(encoded).ok()?))
    };
    lines.iter().flat_map(|line| line.split(|&byte| byte == b' ')).filter_map(entry).take(MAX_ENTRIES).collect()
}

fn matches_ed25519(
    key: &VerifyingKey,
    entries: &[(String, Vec<u8>)],
    content: &[u8],
    endpoint_id: Option<&str>,
) -> bool {
    let digest =
        endpoint_id.map(|id| Sha256::new().chain_update(id).chain_update(".").chain_update(content).finalize());
    entries.iter().any(|(version, sent)| {
        let signed = match (version.as_str(), &digest) {
            ("v1a", _) => content,
            ("v2a", Some(digest)) => digest.as_slice(),
            _ => return false,
        };
        Signature::from_slice(sent).is_ok_and(|signature| key.verify_strict(signed, &signature).is_ok())
    })
}
