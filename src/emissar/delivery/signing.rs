//! The ways in which an endpoint check signs a request, rightly and wrongly.
//!
//! The journal keeps the way with the entry, so that a replay is wrong in the same way and is still fresh.

use std::fmt;

use base64::prelude::*;
use hmac::Mac;
use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};

use crate::http::Headers;
use crate::keys::{WebhookKey, WebhookSecrets};
use crate::random;
use crate::sign::webhook::{self, ID, SIGNATURE, TIMESTAMP};
use crate::time::Time;
use crate::verify::webhook::TOLERANCE_SECONDS;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Signing {
    #[default]
    Usual,
    /// Dated this many seconds ago, or ahead if negative.
    Aged(i64),
    RightOneFirst,
    RightOneLast,
    AfterOtherVersion,
    /// The usual headers, for which the caller gives the notice secret.
    NoticeSecret,
    /// The usual headers on a notice, for which the caller gives the webhook secret.
    WebhookSecret,
    /// As when a rotation has ended.
    NewSecretOnly,
    OtherSecret,
    EmptySecret,
    OneBitOff,
    Shortened,
    Lengthened,
    EmptyHeader,
    EmptyValue,
    NoComma,
    NotBase64,
    OnlyOtherVersion,
    Relabelled,
    OtherBody,
    WordForTimestamp,
    NoSignature,
    NoTimestamp,
    NoId,
    NoHeaders,
}

impl Signing {
    /// Whether an endpoint should take the request.
    pub fn is_genuine(self) -> bool {
        match self {
            Self::Aged(seconds) => (-TOLERANCE_SECONDS..=TOLERANCE_SECONDS).contains(&seconds),
            Self::Usual | Self::RightOneFirst | Self::RightOneLast | Self::AfterOtherVersion | Self::NewSecretOnly => {
                true
            }
            _ => false,
        }
    }

    pub fn is_usual(&self) -> bool {
        *self == Self::Usual
    }

    pub fn headers(self, secrets: &WebhookSecrets, id: &str, now: Time, body: &[u8]) -> Headers {
        let timestamp = match self {
            Self::Aged(seconds) => now.unix().saturating_sub(seconds).to_string(),
            Self::WordForTimestamp => "now".into(),
            _ => now.unix().to_string(),
        };
        let mut signed_body = body.to_vec();
        if let (Self::OtherBody, Some(digit)) = (self, signed_body.iter_mut().rfind(|byte| byte.is_ascii_digit())) {
            *digit ^= 1;
        }
        let content = webhook::content(id.as_bytes(), timestamp.as_bytes(), &signed_body);
        let mac = |key: &[u8]| -> [u8; 32] { webhook::mac(key, &content).finalize().into_bytes().into() };
        let macs = secrets.keys().iter().filter_map(|key| match key {
            WebhookKey::Shared(_) if self == Self::EmptySecret => Some(mac(&[])),
            WebhookKey::Shared(key) => Some(mac(key.expose_secret())),
            _ => None,
        });
        let signature = self.signature(macs.collect());
        let left_out: &[&str] = match self {
            Self::NoSignature => &[SIGNATURE],
            Self::NoTimestamp => &[TIMESTAMP],
            Self::NoId => &[ID],
            Self::NoHeaders => &[ID, TIMESTAMP, SIGNATURE],
            _ => &[],
        };
        let all = [(ID, id), (TIMESTAMP, &timestamp), (SIGNATURE, &signature)];
        all.into_iter().filter(|(name, _)| !left_out.contains(name)).collect()
    }

    /// `macs` are the right ones: two during a rotation, of which the endpoint may know either.
    fn signature(self, mut macs: Vec<[u8; 32]>) -> String {
        let other_version = || format!("v1a,{}", BASE64_STANDARD.encode(random::bytes::<64>()));
        match self {
            Self::RightOneFirst | Self::RightOneLast if macs.len() == 1 => macs.push(random::bytes()),
            Self::NewSecretOnly => macs.truncate(1),
            Self::OtherSecret => macs.fill_with(random::bytes),
            Self::OneBitOff => macs.iter_mut().for_each(|mac| mac[30] ^= 1),
            _ => {}
        }
        if self == Self::RightOneLast {
            macs.reverse();
        }
        let entry = |mac: &[u8; 32]| match self {
            // Whole groups of base64, so that both the text and the bytes are a prefix of the right ones.
            Self::Shortened => format!("v1,{}", BASE64_STANDARD.encode(&mac[..6])),
            Self::Lengthened => format!("v1,{}", BASE64_STANDARD.encode([&mac[..], &[0; 4]].concat())),
            Self::Relabelled => format!("v0,{}", BASE64_STANDARD.encode(mac)),
            _ => format!("v1,{}", BASE64_STANDARD.encode(mac)),
        };
        let entries = macs.iter().map(entry).collect::<Vec<_>>().join(" ");
        match self {
            Self::AfterOtherVersion => format!("{} {entries}", other_version()),
            Self::OnlyOtherVersion => other_version(),
            Self::EmptyHeader => String::new(),
            Self::EmptyValue => "v1,".into(),
            Self::NoComma => "signature".into(),
            Self::NotBase64 => "v1,not*base64!".into(),
            _ => entries,
        }
    }
}

/// Completes "a request with …".
impl fmt::Display for Signing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Aged(seconds @ 0..) => return write!(f, "a good signature dated {seconds} s ago"),
            Self::Aged(seconds) => return write!(f, "a good signature dated {} s ahead", seconds.unsigned_abs()),
            Self::Usual => "a good signature",
            Self::RightOneFirst => "two signatures, the new secret's first",
            Self::RightOneLast => "two signatures, the known secret's last",
            Self::AfterOtherVersion => "a `v1a` signature before the good `v1` one",
            Self::NoticeSecret => "a signature made with the notice secret",
            Self::WebhookSecret => "a signature made with the webhook secret",
            Self::NewSecretOnly => "the new secret's signature alone",
            Self::OtherSecret => "another secret's signature",
            Self::EmptySecret => "a signature made with an empty secret",
            Self::OneBitOff => "a signature that is one bit off",
            Self::Shortened => "only the first 8 characters of its signature",
            Self::Lengthened => "a signature that is 4 bytes too long",
            Self::EmptyHeader => "an empty webhook-signature",
            Self::EmptyValue => "the signature `v1,`",
            Self::NoComma => "a signature that has no comma",
            Self::NotBase64 => "a signature that is not base64",
            Self::OnlyOtherVersion => "a made-up `v1a` signature and no `v1`",
            Self::Relabelled => "the right HMAC labelled `v0`",
            Self::OtherBody => "one digit of its body changed after signing",
            Self::WordForTimestamp => "the timestamp `now`, signed",
            Self::NoSignature => "no webhook-signature",
            Self::NoTimestamp => "no webhook-timestamp",
            Self::NoId => "no webhook-id",
            Self::NoHeaders => "none of the three webhook headers",
        })
    }
}
