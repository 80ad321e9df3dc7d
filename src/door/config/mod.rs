//! `door.json`: its keys as types, from which its JSON Schema is made.
//!
//! [`ConfigFile`] reads one. It checks the text against that schema, so that every [`Problem`] is found in one
//! pass and has its place in the file.

mod file;
mod later;
mod load;
mod problem;
mod records;
mod rules;
mod shape;

use std::path::PathBuf;

pub use file::ConfigFile;
use indexmap::IndexMap;
pub use later::{Behaviour, LaterKey, OnFailure, Partner, RegistryKey, Release, WebBotAuth};
pub use problem::{Problem, ProblemKind};
pub use records::{CaptureMode, CaptureRule, CaptureSide, Otel, RemoteLogConfig, Splunk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use shape::json_schema;
use url::Url;

use super::routes::Route;
use super::target::Target;

/// The configuration of a door. Paths are relative to the file.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(title = "door.json")]
pub struct Config {
    /// For editors. The door ignores it.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The key that signs receipts.
    pub identity: Identity,
    /// Where allowed requests are relayed. Optional from 0.16.7, for a door that relays nothing.
    pub origin: Option<Origin>,
    /// The first route that matches names the request's action.
    #[serde(default)]
    pub routes: Vec<Route>,
    /// The action of a request that no route matches.
    #[serde(default = "other")]
    #[schemars(length(min = 1))]
    pub unmatched_route: String,
    /// Public keys of the principals whose grants make an arrival verified.
    #[serde(default)]
    pub trusted_principal_keys: Vec<PathBuf>,
    /// The Cedar policy. It is read again when it changes.
    pub policy_file: PathBuf,
    /// A draft policy that is asked too, and changes no answer. Only frontdoor's door knows this key.
    pub shadow_policy_file: Option<PathBuf>,
    /// Whether a denial stops the request.
    #[serde(default)]
    pub mode: Mode,
    /// One proxy stands in front, and the last address in X-Forwarded-For is the client's.
    #[serde(default)]
    pub trust_proxy: bool,
    /// A test for people, whose outcome the policy can read.
    pub challenge: Option<Challenge>,
    /// A larger request body is answered with 413.
    #[serde(default = "number::<1_048_576>")]
    #[schemars(range(min = 1))]
    pub max_body_bytes: u64,
    /// A larger response is answered with 502.
    #[serde(default = "number::<33_554_432>")]
    #[schemars(range(min = 1))]
    pub max_response_bytes: u64,
    /// Past this many requests at once, the answer is 503.
    #[serde(default = "number::<256>")]
    #[schemars(range(min = 1))]
    pub max_in_flight: u64,
    /// So many streams may be open at once, apart from `maxInFlight`. Only frontdoor's door knows this key.
    #[serde(default = "number::<1024>")]
    #[schemars(range(min = 1))]
    pub max_streams: u64,
    /// A stream ends when no byte has moved for this long. Only frontdoor's door knows this key.
    #[serde(default = "number::<300_000>")]
    #[schemars(range(min = 1))]
    pub stream_idle_ms: u64,
    /// Routes whose reads, like all writes, are logged before they are relayed; or "*".
    #[serde(default)]
    #[schemars(inner(length(min = 1)))]
    pub precommit: Vec<String>,
    /// The folder that receipts are written to.
    pub receipts_dir: PathBuf,
    /// With false, no file is written for a request: the log holds its receipt. Only frontdoor's door knows this key.
    #[serde(default = "yes")]
    pub receipt_files: bool,
    /// The local log. Give either this or `log`.
    pub log_file: Option<PathBuf>,
    /// The remote log. Give either this or `logFile`.
    pub log: Option<RemoteLogConfig>,
    /// Sends each receipt to an OpenTelemetry collector.
    pub otel: Option<Otel>,
    /// Sends each receipt to Splunk.
    pub splunk: Option<Splunk>,
    /// What receipts show, by route name or "*".
    #[serde(default)]
    #[schemars(extend("propertyNames" = {"minLength": 1}))]
    pub capture: IndexMap<String, CaptureRule>,
    /// The variable that holds the key for encrypted capture.
    #[schemars(length(min = 1))]
    pub capture_key_env: Option<String>,
    /// From 0.16.7: answers a proxy's authorization checks, and relays nothing.
    pub authz: Option<bool>,
    /// Which headers of a check name the request. Only frontdoor's door knows this key.
    #[serde(default)]
    pub authz_headers: AuthzHeaders,
    /// From 0.16.7: checks Web Bot Auth signatures.
    pub web_bot_auth: Option<WebBotAuth>,
    /// From 0.16.7: asks an outside engine for a signed verdict.
    pub partner: Option<Partner>,
    /// From 0.16.12: a JSON array of the digests of revoked grants.
    pub revoked_grants: Option<PathBuf>,
    /// From 0.16.12: adds fingerprint and behaviour signals.
    pub behaviour: Option<Behaviour>,
    /// After 0.16.12: public keys of the registries whose passports verify an agent.
    pub trusted_registry_keys: Option<Vec<RegistryKey>>,
    /// After 0.16.12: a file of named lists of agents.
    pub admission_lists: Option<PathBuf>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    /// An Ed25519 private key in PEM.
    pub key_file: PathBuf,
    /// Public keys that this door signed with before. Only frontdoor's door knows this key.
    #[serde(default)]
    pub earlier_keys: Vec<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AuthzHeaders {
    // X-Original-Method and X-Original-URI.
    #[default]
    Original,
    // X-Forwarded-Method, X-Forwarded-Uri and X-Forwarded-Host.
    Forwarded,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    /// A path in it goes before every relayed path.
    pub url: Url,
    /// Passes the client's Host on, in place of the origin's own. Only frontdoor's door knows this key.
    #[serde(default)]
    pub preserve_host: bool,
    /// Headers set on every relayed request.
    #[serde(default)]
    pub headers: IndexMap<String, String>,
    /// More such headers, each with the variable that holds its value.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Filled>")]
    pub header_env: IndexMap<String, String>,
    /// The time for one relayed request, its response body included.
    #[serde(default = "number::<30_000>")]
    #[schemars(range(min = 1))]
    pub timeout_ms: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Enforce,
    Observe,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Challenge {
    /// Who checks the tokens.
    pub provider: Provider,
    /// The widget's public key.
    #[schemars(length(min = 1))]
    pub site_key: String,
    /// The variable that holds the provider's secret.
    #[schemars(length(min = 1))]
    pub secret_env: String,
    /// The hosts whose pages show the widget. Compared whole, in lower case.
    #[schemars(length(min = 1), inner(length(min = 1)))]
    pub hostnames: Vec<String>,
    /// The action that a token must have been issued for. Turnstile only.
    #[schemars(length(min = 1))]
    pub action: Option<String>,
    /// The request header that carries the token.
    #[serde(default = "challenge_header")]
    #[schemars(length(min = 1))]
    pub header: String,
    /// The time for one check.
    #[serde(default = "number::<5000>")]
    #[schemars(range(min = 1))]
    pub timeout_ms: u64,
    /// Past this many checks at once, a token is not checked and does not pass.
    #[serde(default = "number::<64>")]
    #[schemars(range(min = 1))]
    pub max_in_flight: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Turnstile,
    Hcaptcha,
}

/// Stands for a string that is not empty, where an attribute cannot say so.
struct Filled;

impl JsonSchema for Filled {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Filled".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "minLength": 1})
    }
}

const fn number<const N: u64>() -> u64 {
    N
}

fn yes() -> bool {
    true
}

fn other() -> String {
    "other".into()
}

fn challenge_header() -> String {
    "x-agent-custody-challenge".into()
}

#[cfg(test)]
mod tests;

impl Config {
    /// The first route that matches. A path that does not decode matches none.
    pub fn route(&self, method: &str, target: &Target) -> Option<&Route> {
        target.problem.is_none().then(|| self.routes.iter().find(|route| route.matches(method, &target.path)))?
    }

    /// The action of a request: its route's name, or `unmatchedRoute`.
    pub fn route_name(&self, method: &str, target: &Target) -> &str {
        self.route(method, target).map_or(&self.unmatched_route, |route| &route.name)
    }

    pub fn is_streamed(&self, route: &str) -> bool {
        !self.is_authz() && self.routes.iter().any(|it| it.stream && it.name == route)
    }

    /// Every name that an action can have, `unmatchedRoute` among them.
    pub fn route_names(&self) -> indexmap::IndexSet<&str> {
        self.routes.iter().map(|route| &*route.name).chain([&*self.unmatched_route]).collect()
    }
}
