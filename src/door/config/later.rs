//! The keys that releases after 0.16.6 added, and which release a file is meant for.

use std::fmt;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Config, number, yes};

/// A span of upstream's releases that give a policy the same context.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    /// 0.15.0 to 0.16.6: `signature` is a Boolean.
    #[default]
    Contract,
    /// From 0.16.7: `signature` is a string, and `grant` has more values.
    Later,
}

/// A key that only a later release knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LaterKey {
    /// `origin` is left out.
    NoOrigin,
    Authz,
    WebBotAuth,
    Partner,
    RevokedGrants,
    Behaviour,
    TrustedRegistryKeys,
    AdmissionLists,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct WebBotAuth {
    /// The hosts that a signature may be made for.
    #[schemars(length(min = 1), inner(length(min = 1)))]
    pub authorities: Vec<String>,
    /// The https origins of the agents whose signatures make an arrival verified.
    #[serde(default)]
    #[schemars(inner(url))]
    pub agents: Vec<String>,
    /// Refuses a signature that has no nonce.
    #[serde(default = "yes")]
    pub require_nonce: bool,
    /// The age at which a signature is too old.
    #[serde(default = "number::<300>")]
    #[schemars(range(min = 1))]
    pub max_age_seconds: u64,
    /// How far the signer's clock may differ.
    #[serde(default = "number::<60>")]
    pub clock_skew_seconds: u64,
    /// The time for fetching a key directory.
    #[serde(default = "number::<3000>")]
    #[schemars(range(min = 1))]
    pub timeout_ms: u64,
    /// A larger key directory is not read.
    #[serde(default = "number::<65_536>")]
    #[schemars(range(min = 1))]
    pub max_directory_bytes: u64,
    /// How long a key directory is kept.
    #[serde(default = "number::<300>")]
    pub cache_seconds: u64,
    /// How many nonces are remembered for each agent.
    #[serde(default = "number::<100_000>")]
    #[schemars(range(min = 1))]
    pub max_nonces: u64,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Partner {
    /// The engine's name.
    #[schemars(length(min = 1, max = 64))]
    pub engine: String,
    /// Where it is asked.
    pub url: Url,
    /// The public key that signs its verdicts.
    pub key_file: PathBuf,
    /// The routes that it is asked about, or "*".
    #[schemars(length(min = 1), inner(length(min = 1)))]
    pub routes: Vec<String>,
    /// The time for one verdict.
    #[serde(default = "number::<1500>")]
    #[schemars(range(min = 1))]
    pub timeout_ms: u64,
    /// What happens without a verdict.
    #[serde(default)]
    pub on_failure: OnFailure,
    /// How many questions may wait at once.
    #[serde(default = "number::<64>")]
    #[schemars(range(min = 1))]
    pub max_in_flight: u64,
    /// A larger answer is not read.
    #[serde(default = "number::<16_384>")]
    #[schemars(range(min = 1))]
    pub max_response_bytes: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OnFailure {
    #[default]
    Deny,
    Absent,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Behaviour {
    /// The header in which the proxy gives the client's TLS fingerprint.
    #[schemars(pattern(r"^[A-Za-z0-9-]{1,64}$"))]
    pub tls_header: Option<String>,
}

/// A registry's public key file: alone, or with the one registry that it speaks for.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum RegistryKey {
    Bare(PathBuf),
    Bound { key: PathBuf, registry: Url },
}

impl Config {
    pub fn later_keys(&self) -> Vec<LaterKey> {
        [
            (LaterKey::Authz, self.authz.is_some()),
            (LaterKey::WebBotAuth, self.web_bot_auth.is_some()),
            (LaterKey::Partner, self.partner.is_some()),
            (LaterKey::RevokedGrants, self.revoked_grants.is_some()),
            (LaterKey::Behaviour, self.behaviour.is_some()),
            (LaterKey::TrustedRegistryKeys, self.trusted_registry_keys.is_some()),
            (LaterKey::AdmissionLists, self.admission_lists.is_some()),
            (LaterKey::NoOrigin, self.origin.is_none()),
        ]
        .into_iter()
        .filter_map(|(key, is_present)| is_present.then_some(key))
        .collect()
    }

    /// Whether this door can serve it. Any other is for agent-custody's own.
    pub fn is_served(&self) -> bool {
        self.later_keys().into_iter().all(|key| key.is_served() || key == LaterKey::NoOrigin && self.is_authz())
    }

    /// The earliest release that can run this file.
    pub fn release(&self) -> Release {
        if self.later_keys().is_empty() { Release::Contract } else { Release::Later }
    }

    pub fn is_authz(&self) -> bool {
        self.authz == Some(true)
    }
}

impl LaterKey {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoOrigin => "origin",
            Self::Authz => "authz",
            Self::WebBotAuth => "webBotAuth",
            Self::Partner => "partner",
            Self::RevokedGrants => "revokedGrants",
            Self::Behaviour => "behaviour",
            Self::TrustedRegistryKeys => "trustedRegistryKeys",
            Self::AdmissionLists => "admissionLists",
        }
    }

    /// Whether `door serve` can run a file that has it.
    pub fn is_served(self) -> bool {
        matches!(self, Self::Authz | Self::WebBotAuth | Self::RevokedGrants)
    }
}

impl std::str::FromStr for Release {
    type Err = String;

    fn from_str(version: &str) -> Result<Self, String> {
        let numbers: Result<Vec<u32>, _> = version.trim().trim_start_matches('v').split('.').map(str::parse).collect();
        match numbers {
            _ if version == "latest" => Ok(Self::Later),
            Ok(numbers) if (2..=3).contains(&numbers.len()) => {
                Ok(if numbers[..] < [0, 16, 7][..] { Self::Contract } else { Self::Later })
            }
            _ => Err("give a version such as 0.16.6, or `latest`".into()),
        }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Contract => "0.15.0 to 0.16.6",
            Self::Later => "0.16.7 or later",
        })
    }
}
