//! `[connectors.NAME]`: how a skill's requests reach the business.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::destination;
use super::profile::EnvName;
use crate::emissar::contract::{Answer, limits};
use crate::error::Result;
use crate::http::HttpUrl;
use crate::toml_file::{JsonTable, TomlFile};

#[derive(Debug, Clone)]
pub struct Connector {
    pub name: String,
    pub kind: Kind,
    /// For all of a turn's attempts and waits.
    pub budget: Duration,
    /// The variable that holds a pass-through's bearer token.
    pub bearer_token_env: Option<String>,
    /// Goes into the params of every call to an A2A agent.
    pub tenant: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Webhook(HttpUrl),
    A2a(HttpUrl),
    Mcp(HttpUrl),
    Canned(Box<Answer>),
    Demo,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct ConnectorTable {
    /// What answers.
    kind: KindName,
    /// For webhook, a2a and mcp: the endpoint itself.
    #[schemars(with = "Option<HttpUrl>")]
    url: Option<Spanned<HttpUrl>>,
    /// The variable that holds that URL. Where it is not set, `url` is used.
    #[schemars(with = "Option<EnvName>")]
    url_env: Option<Spanned<EnvName>>,
    /// The time for all of a turn's attempts and waits. 10 by default.
    #[schemars(with = "Option<u64>", range(min = *limits::TIMEOUT_SECONDS.start(), max = *limits::TIMEOUT_SECONDS.end()))]
    timeout_seconds: Option<Spanned<u64>>,
    /// For a2a and mcp: the variable that holds a bearer token.
    #[schemars(with = "Option<EnvName>")]
    bearer_token_env: Option<Spanned<EnvName>>,
    /// For a2a: the `tenant` of the interface in the agent's card, if it has one.
    #[schemars(with = "Option<String>")]
    tenant: Option<Spanned<String>>,
    /// For canned: the one answer.
    #[schemars(with = "Option<JsonTable>")]
    answer: Option<Spanned<JsonTable>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum KindName {
    Webhook,
    A2a,
    Mcp,
    Canned,
    Demo,
}

impl Connector {
    /// The names under which a call is recorded when `--forward-to`, or a test's answer, stood in for the skill's own.
    pub const FORWARD_TO: &str = "forward-to";
    pub const INJECTED: &str = "(injected)";

    pub(super) fn build(source: &TomlFile, name: &str, spanned: &Spanned<ConnectorTable>) -> Result<Self> {
        use KindName::{A2a, Canned, Demo, Mcp, Webhook};
        let table = spanned.get_ref();
        for (key, span, kinds, owners) in [
            ("url", table.url.as_ref().map(Spanned::span), &[Webhook, A2a, Mcp][..], "webhook, a2a or mcp"),
            ("urlEnv", table.url_env.as_ref().map(Spanned::span), &[Webhook, A2a, Mcp], "webhook, a2a or mcp"),
            ("bearerTokenEnv", table.bearer_token_env.as_ref().map(Spanned::span), &[A2a, Mcp], "a2a or mcp"),
            ("tenant", table.tenant.as_ref().map(Spanned::span), &[A2a], "a2a"),
            ("answer", table.answer.as_ref().map(Spanned::span), &[Canned], "canned"),
        ] {
            if let Some(span) = span.filter(|_| !kinds.contains(&table.kind)) {
                return Err(source
                    .error(span, format!("`{key}` is only for a connector of kind {owners}"))
                    .hint("remove it, or change `kind`"));
            }
        }
        let lacks = |key: &str, example: &str| {
            source
                .error(spanned.span(), format!("connector `{name}` has no `{key}`"))
                .hint(format!("add a line such as {key} = {example}"))
                .lacking(key)
        };
        let url = || {
            destination::resolve(source, table.url.as_ref().map(Spanned::get_ref), table.url_env.as_ref())?
                .ok_or_else(|| lacks("url", "\"http://127.0.0.1:3000/webhook\""))
        };
        let kind = match table.kind {
            Webhook => Kind::Webhook(url()?),
            A2a => Kind::A2a(url()?),
            Mcp => Kind::Mcp(url()?),
            Demo => Kind::Demo,
            Canned => {
                let answer = table.answer.as_ref().ok_or_else(|| lacks("answer", "{ status = \"completed\" }"))?;
                let parsed = Answer::from_value(&answer.get_ref().0.clone().into());
                Kind::Canned(parsed.map_err(|why| source.error(answer.span(), why))?.into())
            }
        };
        let seconds = source.within("timeoutSeconds", table.timeout_seconds.as_ref(), limits::TIMEOUT_SECONDS)?;
        Ok(Self {
            name: name.into(),
            kind,
            budget: Duration::from_secs(seconds.unwrap_or(limits::DEFAULT_TIMEOUT_SECONDS)),
            bearer_token_env: table.bearer_token_env.as_ref().map(|name| name.get_ref().as_str().into()),
            tenant: table.tenant.clone().map(Spanned::into_inner).filter(|tenant| !tenant.is_empty()),
        })
    }

    pub fn url(&self) -> Option<&HttpUrl> {
        match &self.kind {
            Kind::Webhook(url) | Kind::A2a(url) | Kind::Mcp(url) => Some(url),
            Kind::Canned(_) | Kind::Demo => None,
        }
    }
}

impl std::fmt::Display for Connector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.kind {
            Kind::Webhook(url) => write!(f, "webhook {url}"),
            Kind::A2a(url) => write!(f, "A2A agent {url}"),
            Kind::Mcp(url) => write!(f, "MCP server {url}"),
            Kind::Canned(answer) => write!(f, "canned answer ({})", answer.status),
            Kind::Demo => f.write_str("demo data"),
        }
    }
}
