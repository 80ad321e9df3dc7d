//! `[zendesk]`: the account that reviews are handed off to, and where its credentials are.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::profile::EnvName;
use crate::error::Result;
use crate::http::HttpUrl;
use crate::toml_file::TomlFile;

#[derive(Debug, Clone)]
pub struct Zendesk {
    /// The bare origin.
    pub url: HttpUrl,
    pub sign_in: SignIn,
    pub tickets_per_hour: usize,
    pub solves_tickets: bool,
    pub tickets_for_failed_tasks: bool,
}

/// How to sign in. `secret` is the variable that holds the token or the client's secret.
#[derive(Debug, Clone)]
pub struct SignIn {
    pub method: Method,
    pub secret: EnvName,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Method {
    OauthClient { id: String },
    AccessToken,
    ApiToken { email: String },
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct ZendeskTable {
    /// For https://acme.zendesk.com, `acme`.
    #[schemars(with = "Option<String>")]
    subdomain: Option<Spanned<String>>,
    /// In place of `subdomain`: a stand-in on loopback.
    #[schemars(with = "Option<HttpUrl>")]
    url: Option<Spanned<HttpUrl>>,
    /// An OAuth client's identifier.
    client_id: Option<String>,
    /// The variable that holds that client's secret.
    client_secret_env: Option<EnvName>,
    /// The variable that holds an OAuth access token.
    access_token_env: Option<EnvName>,
    /// The user that an API token acts as.
    email: Option<String>,
    /// The variable that holds that API token.
    api_token_env: Option<EnvName>,
    /// The most tickets that are made in an hour. 60 by default.
    #[schemars(with = "Option<u64>", range(min = *TICKETS_PER_HOUR.start(), max = *TICKETS_PER_HOUR.end()))]
    tickets_per_hour: Option<Spanned<u64>>,
    /// Solves a ticket once its review has ended.
    #[serde(default)]
    solve_tickets: bool,
    /// Also makes a ticket for a task that fails.
    #[serde(default)]
    tickets_for_failed_tasks: bool,
}

const TICKETS_PER_HOUR: RangeInclusive<u64> = 1..=1_000;
const DEFAULT_TICKETS_PER_HOUR: u64 = 60;

impl Zendesk {
    pub(super) fn build(source: &TomlFile, spanned: &Spanned<ZendeskTable>) -> Result<Self> {
        let table = spanned.get_ref();
        let url = match (&table.subdomain, &table.url) {
            (Some(subdomain), None) => hosted(subdomain.get_ref()).ok_or_else(|| {
                source
                    .error(subdomain.span(), "a subdomain is letters, digits and hyphens")
                    .hint("for https://acme.zendesk.com, write subdomain = \"acme\"")
            })?,
            (None, Some(url)) if url.get_ref().is_loopback() && url.get_ref().target() == "/" => url.get_ref().clone(),
            (None, Some(url)) => {
                return Err(source
                    .error(url.span(), "`url` is only for a stand-in on loopback, and has no path")
                    .hint("name a real account with `subdomain`, or write one such as \"http://127.0.0.1:4000\""));
            }
            _ => {
                return Err(source
                    .error(spanned.span(), "[zendesk] needs either `subdomain` or `url`")
                    .hint("keep one: `subdomain` for a real account, or `url` for a stand-in on loopback"));
            }
        };
        let sign_in = table.sign_in().ok_or_else(|| {
            source
                .error(spanned.span(), "[zendesk] needs exactly one way to sign in")
                .hint("give `clientId` with `clientSecretEnv`, or `accessTokenEnv`, or `email` with `apiTokenEnv`")
        })?;
        let cap = source.within("ticketsPerHour", table.tickets_per_hour.as_ref(), TICKETS_PER_HOUR)?;
        Ok(Self {
            url,
            sign_in,
            tickets_per_hour: cap.unwrap_or(DEFAULT_TICKETS_PER_HOUR) as usize,
            solves_tickets: table.solve_tickets,
            tickets_for_failed_tasks: table.tickets_for_failed_tasks,
        })
    }
}

impl ZendeskTable {
    fn sign_in(&self) -> Option<SignIn> {
        let (method, secret) = match (
            &self.client_id,
            &self.client_secret_env,
            &self.access_token_env,
            &self.email,
            &self.api_token_env,
        ) {
            (Some(id), Some(secret), None, None, None) => (Method::OauthClient { id: id.clone() }, secret),
            (None, None, Some(token), None, None) => (Method::AccessToken, token),
            (None, None, None, Some(email), Some(token)) => (Method::ApiToken { email: email.clone() }, token),
            _ => return None,
        };
        Some(SignIn { method, secret: secret.clone() })
    }
}

/// One DNS label and no more, so that credentials can go nowhere but to Zendesk.
fn hosted(subdomain: &str) -> Option<HttpUrl> {
    let is_label = (1..=63).contains(&subdomain.len())
        && subdomain.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    is_label.then(|| format!("https://{subdomain}.zendesk.com").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emissar::config::Config;

    fn read(lines: &str) -> Result<Zendesk> {
        let config = Config::parse("frontdoor.toml".as_ref(), format!("[zendesk]\n{lines}"))?;
        Ok(config.zendesk()?.unwrap())
    }

    #[test]
    fn a_subdomain_and_a_token_are_enough() {
        let zendesk = read("subdomain = 'Acme-1'\naccessTokenEnv = 'T'").unwrap();
        assert_eq!(zendesk.url.origin(), "https://acme-1.zendesk.com");
        let Zendesk { tickets_per_hour, solves_tickets, tickets_for_failed_tasks, .. } = zendesk;
        assert_eq!((tickets_per_hour, solves_tickets, tickets_for_failed_tasks), (60, false, false));
    }

    #[test]
    fn credentials_can_go_only_to_zendesk_or_to_loopback() {
        let with_token = |address| read(&format!("{address}\naccessTokenEnv = 'T'"));
        assert!(with_token("url = 'http://localhost:4000'").is_ok());
        for address in [
            "subdomain = 'other.example/'",
            "subdomain = 'acme.zendesk.com'",
            "subdomain = ''",
            "url = 'https://other.example'",
            "url = 'http://127.0.0.1:4000/api/v2'",
            "subdomain = 'acme'\nurl = 'http://127.0.0.1:4000'",
            "",
        ] {
            assert!(with_token(address).is_err(), "{address}");
        }
    }

    #[test]
    fn exactly_one_whole_way_to_sign_in_is_needed() {
        let method = |lines| read(&format!("subdomain = 'a'\n{lines}")).ok().map(|zendesk| zendesk.sign_in.method);
        assert_eq!(method("clientId = 'c'\nclientSecretEnv = 'S'"), Some(Method::OauthClient { id: "c".into() }));
        assert_eq!(method("email = 'e'\napiTokenEnv = 'T'"), Some(Method::ApiToken { email: "e".into() }));
        for lines in ["", "clientId = 'c'", "apiTokenEnv = 'T'", "accessTokenEnv = 'T'\nemail = 'e'", "apiToken = 'x'"]
        {
            assert_eq!(method(lines), None, "{lines}");
        }
    }

    #[test]
    fn the_cap_is_from_1_to_1000() {
        let takes = |cap| read(&format!("subdomain = 'a'\naccessTokenEnv = 'T'\nticketsPerHour = {cap}")).is_ok();
        assert_eq!([0, 1, 1_000, 1_001].map(takes), [false, true, true, false]);
    }
}
