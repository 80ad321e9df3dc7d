//! Grants: a principal's signed word that an agent may use some routes for a while.
//!
//! [`from_headers`] finds one in a request, and [`judge`] says what it is worth there. A [`Chain`] is a grant whose
//! signatures lead to a trusted principal. The error texts are recorded in receipts, so their words are fixed.

mod chain;
mod order;
mod revoked;
mod revoked_file;
mod terms;
#[cfg(test)]
mod tests;

use base64::prelude::*;
pub use chain::{Chain, MAX_LINKS};
pub use order::{Order, load};
pub use revoked::{Revoked, digests_in};
pub use revoked_file::RevokedFile;
use sha2::{Digest, Sha256};
pub use terms::Grant;

use super::dsse;
use super::json::Json;
use super::keys::VerifyingKey;
use crate::time::Time;

pub const PAYLOAD_TYPE: &str = "application/vnd.agent-custody.delegation+json";
pub const HEADER: &str = "x-agent-custody-grant";

/// An envelope that a request carried. It may hold anything.
#[derive(Debug, Clone)]
pub struct Presented {
    pub envelope: Json,
    /// It came in `Authorization`, which is then not for the origin.
    pub is_bearer: bool,
}

#[derive(Debug, Clone)]
pub enum GrantCheck {
    Verified(Box<Chain>),
    Refused(GrantRejection),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GrantRejection {
    pub fault: GrantFault,
    /// The agent that the grant names, if it is well formed.
    pub agent: Option<String>,
    /// The arrival's `grantError`.
    pub error: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GrantFault {
    /// Its type, shape, signature or chain is wrong.
    Invalid,
    Revoked,
    OutsideWindow,
    OutOfScope,
}

/// Takes the values of [`HEADER`] and `Authorization`. Whatever is no envelope, such as an API token, is no grant.
pub fn from_headers(grant: Option<&str>, authorization: Option<&str>) -> Option<Presented> {
    let (text, is_bearer) = match grant {
        Some(text) if !text.is_empty() => (text, false),
        _ => (authorization?.strip_prefix("Bearer ")?, true),
    };
    Some(Presented { envelope: from_token(text)?, is_bearer })
}

/// For headers in which [`from_headers`] finds nothing: what is wrong, if the client seems to have meant a grant.
pub fn slip(grant: Option<&str>, authorization: Option<&str>) -> Option<&'static str> {
    let follows_a_word = |text: &str| text.split_once(' ').and_then(|(_, token)| from_token(token)).is_some();
    match grant.filter(|text| !text.is_empty()) {
        Some(text) if follows_a_word(text) => {
            Some("X-Agent-Custody-Grant takes the grant alone, with no word before it")
        }
        Some(_) => Some("X-Agent-Custody-Grant holds no whole grant; send all that `door grant` printed"),
        None => authorization
            .filter(|text| follows_a_word(text))
            .map(|_| "one in Authorization counts only after `Bearer`, spelt just so"),
    }
}

/// The envelope in a header's value.
pub fn from_token(text: &str) -> Option<Json> {
    let envelope = Json::parse(dsse::decode_base64(text.trim())?).ok()?;
    (matches!(envelope["payload"], Json::String(_)) && envelope["signatures"].as_array().is_some()).then_some(envelope)
}

/// An envelope as a header's value.
pub fn to_token(envelope: &Json) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(envelope.canonical())
}

/// What `revokedGrants` calls a grant: the SHA-256 of its payload, which no repacking of the envelope changes.
pub fn digest(envelope: &Json) -> Option<String> {
    dsse::payload_bytes(envelope).map(|payload| hex::encode(Sha256::digest(payload)))
}

pub fn check(envelope: &Json, trusted: &[VerifyingKey], revoked: &Revoked, route: &str, now: Time) -> GrantCheck {
    let chain = match Chain::verify(envelope, trusted) {
        Ok(chain) => chain,
        Err(error) => {
            let agent = Grant::unverified(envelope).map(|grant| grant.agent);
            return GrantCheck::Refused(GrantRejection { fault: GrantFault::Invalid, agent, error });
        }
    };
    let (fault, error) = if chain.digests.iter().any(|digest| revoked.contains(digest)) {
        (GrantFault::Revoked, "the grant has been revoked".into())
    } else if !chain.grant.is_valid_at(now) {
        (GrantFault::OutsideWindow, "the grant is outside its validity window".into())
    } else if !chain.grant.covers(route) {
        (GrantFault::OutOfScope, format!("route \"{route}\" is not in the grant's scopes"))
    } else {
        return GrantCheck::Verified(chain.into());
    };
    GrantCheck::Refused(GrantRejection { fault, agent: Some(chain.grant.agent), error })
}
