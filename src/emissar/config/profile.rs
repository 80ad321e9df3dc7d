//! `[profiles.NAME]`: one Front Door's address, and where its credentials are.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::http::{HttpUrl, Origin};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Profile {
    /// The Front Door's address.
    pub url: Option<HttpUrl>,
    /// The variable that holds the reviewer token.
    pub reviewer_token_env: Option<EnvName>,
    /// The variable that holds the webhook secret.
    pub webhook_secret_env: Option<EnvName>,
    /// The variable that holds the notice secret.
    pub notice_secret_env: Option<EnvName>,
    /// The review queue's routes, where they are not the mock's.
    #[serde(default)]
    pub review_paths: ReviewPaths,
    /// The private key that `--sign` uses.
    pub key: Option<PathBuf>,
    /// The origin that publishes that key.
    pub signature_agent: Option<Origin>,
}

/// The review queue's routes. `{id}` stands for the review's id.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReviewPaths {
    pub list: String,
    pub show: String,
    pub decide: String,
}

/// The name of an environment variable.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct EnvName(String);

impl Default for ReviewPaths {
    fn default() -> Self {
        Self { list: "/reviews".into(), show: "/reviews/{id}".into(), decide: "/reviews/{id}/decision".into() }
    }
}

impl EnvName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for EnvName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_secret = name.starts_with("whsec_") || name.starts_with("fdrt_");
        (is_name && !is_secret)
            .then_some(Self(name))
            .ok_or("this takes the name of an environment variable, without `$`, and never the secret itself")
    }
}
