//! The keys of `door.json` that say where receipts go and what they show.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Filled, number};

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemoteLogConfig {
    /// The log's address, without `/append`.
    pub url: Url,
    /// The public keys that may sign its tree heads. At least one is needed.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub keys: Vec<PathBuf>,
    /// The variable that holds its bearer token.
    #[schemars(length(min = 1))]
    pub token_env: Option<String>,
    /// The name that its tree heads must carry.
    #[schemars(length(min = 1))]
    pub log_id: Option<String>,
    /// Sends only the hash of each receipt.
    #[serde(default)]
    pub hash_only: bool,
    /// The time for one attempt.
    #[serde(default = "number::<10_000>")]
    #[schemars(range(min = 1))]
    pub timeout_ms: u64,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Otel {
    /// The collector's address, without `/v1/traces`.
    pub url: Url,
    /// Headers to send, each with the variable that holds its value.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Filled>")]
    pub headers_env: IndexMap<String, String>,
    /// The `service.name` of every span.
    #[serde(default = "product")]
    #[schemars(length(min = 1))]
    pub service_name: String,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Splunk {
    /// The event collector's address, without `/services/collector/event`.
    pub url: Url,
    /// The variable that holds its token.
    #[schemars(length(min = 1))]
    pub token_env: String,
    /// The index of every event.
    #[schemars(length(min = 1))]
    pub index: Option<String>,
    /// The host of every event.
    #[schemars(length(min = 1))]
    pub host: Option<String>,
    /// The source of every event.
    #[serde(default = "product")]
    #[schemars(length(min = 1))]
    pub source: String,
    /// The source type of every event.
    #[serde(default = "receipt_type")]
    #[schemars(length(min = 1))]
    pub sourcetype: String,
}

/// Once any side is private, a side that is left out is withheld too.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct CaptureRule {
    /// The request.
    pub args: Option<CaptureSide>,
    /// The origin's answer.
    pub result: Option<CaptureSide>,
    /// The arrival.
    pub facts: Option<CaptureSide>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct CaptureSide {
    /// How its fields are kept.
    pub mode: CaptureMode,
    /// Top-level fields that stay readable.
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub clear: Vec<String>,
}

/// In order of privacy: a rule's mode is the greatest of its sides'.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CaptureMode {
    Clear,
    Digest,
    Encrypted,
}

impl CaptureRule {
    /// The sides that are given, by their keys.
    pub fn sides(&self) -> impl Iterator<Item = (&'static str, &CaptureSide)> {
        [("args", &self.args), ("result", &self.result), ("facts", &self.facts)]
            .into_iter()
            .filter_map(|(key, side)| Some((key, side.as_ref()?)))
    }
}

fn product() -> String {
    "agent-custody".into()
}

fn receipt_type() -> String {
    "agent-custody:receipt".into()
}
