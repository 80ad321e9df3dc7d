//! The arrival fact: what the door observed of a request, as receipts record it and policies read it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::config::{Provider, Release};

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Arrival {
    pub class: Class,
    /// The agent's name. It is checked only when the class is verified.
    pub subject: String,
    pub grant: GrantStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant_error: Option<String>,
    pub signature: Signature,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature_agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature_keyid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declared: Option<String>,
    pub remote: String,
    pub method: String,
    pub path: String,
    pub route: String,
    pub rate: Rate,
    /// Exactly when a challenge is configured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub challenge: Option<ChallengeSignal>,
    /// Set after the decision, so no policy sees it: how an origin may read the request as one that is denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ambiguity: Option<String>,
    /// The policy's `context.grant`. It is no part of the fact.
    #[serde(skip)]
    pub granted: Option<Granted>,
    /// Members of the context that only later releases of upstream's door set. They are laid over the rest.
    #[serde(skip)]
    pub overlay: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Verified,
    Claimed,
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GrantStatus {
    Verified,
    OutOfScope,
    Invalid,
    Absent,
    Revoked,
    WrongSender,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Signature {
    /// Up to 0.16.6: whether `Signature-Input` was sent.
    Noted(bool),
    Checked(SignatureStatus),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SignatureStatus {
    Verified,
    Invalid,
    Unavailable,
    Unchecked,
    Absent,
}

/// Arrivals from one source in the last 10 and 60 seconds, this one included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Rate {
    pub by: RateSource,
    pub burst: u64,
    pub minute: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RateSource {
    Agent,
    Remote,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ChallengeSignal {
    pub provider: Provider,
    pub outcome: ChallengeOutcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChallengeOutcome {
    Passed,
    Failed,
    Unavailable,
    Absent,
}

/// What a policy sees of a verified grant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Granted {
    pub principal: String,
    pub scopes: Vec<String>,
}

/// The subject, and the Cedar principal, of an arrival that has no name.
pub const UNKNOWN: &str = "unknown";

impl Arrival {
    /// A first request that presents nothing.
    pub fn unknown(method: &str, path: &str, route: &str, remote: &str, release: Release) -> Self {
        Self {
            class: Class::Unknown,
            subject: UNKNOWN.into(),
            grant: GrantStatus::Absent,
            grant_error: None,
            signature: Signature::new(SignatureStatus::Absent, release),
            signature_agent: None,
            signature_keyid: None,
            signature_error: None,
            declared: None,
            remote: remote.into(),
            method: method.into(),
            path: path.into(),
            route: route.into(),
            rate: Rate { by: RateSource::Remote, burst: 1, minute: 1 },
            challenge: None,
            ambiguity: None,
            granted: None,
            overlay: Map::new(),
        }
    }

    /// The id of the Cedar principal: a name counts only once it is verified.
    pub fn principal(&self) -> &str {
        if self.class == Class::Verified { &self.subject } else { UNKNOWN }
    }
}

impl Class {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Claimed => "claimed",
            Self::Unknown => "unknown",
        }
    }
}

impl Signature {
    /// In the form that this release gives it.
    pub fn new(status: SignatureStatus, release: Release) -> Self {
        match release {
            Release::Contract => Self::Noted(status != SignatureStatus::Absent),
            Release::Later => Self::Checked(status),
        }
    }

    pub fn is_present(self) -> bool {
        !matches!(self, Self::Noted(false) | Self::Checked(SignatureStatus::Absent))
    }
}
