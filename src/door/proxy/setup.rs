//! From `door.json` to a door. Whatever cannot work is an error now, not on the first request.

use std::time::Duration;

use http::{HeaderMap, HeaderValue};
use secrecy::ExposeSecret;

use super::permits::Permits;
use super::relay::Relay;
use super::{Door, Options, headers};
use crate::door::config::{self, ConfigFile, LaterKey};
use crate::door::gate::Gate;
use crate::door::service::{header_name, secret, unusable};
use crate::error::{Code, Error, Result};
use crate::http::{Client, HttpUrl};

impl Door {
    /// It needs a Tokio runtime.
    pub fn open(file: &ConfigFile, Options { client_timeout, client, clock, events }: Options) -> Result<Self> {
        let client = client.direct();
        let mut relay = relay(file, served_origin(file)?, &client)?;
        // The gate comes last, because it makes files.
        let gate = Gate::open(file, &client, clock, events)?;
        relay.rules.challenge = gate.challenge_header();
        Ok(Self { gate, relay, permits: Permits::new(file.config.max_in_flight), client_timeout })
    }
}

/// A later key changes what is decided, so running without it would let through what its owner meant to refuse.
fn served_origin(file: &ConfigFile) -> Result<&config::Origin> {
    let unserved = file.config.later_keys().into_iter().find(|key| !key.is_served() && *key != LaterKey::NoOrigin);
    if let Some(name) = unserved.map(LaterKey::name) {
        let why =
            "it belongs to a later agent-custody, and this door implements only webBotAuth and revokedGrants of those";
        return Err(unusable(file, name, why, "remove the key, or serve this file with agent-custody itself"));
    }
    file.config.origin.as_ref().ok_or_else(|| {
        Error::new(Code::ConfigInvalid, format!("{} has no `origin`.", file.path.display()))
            .cause("this door runs only as a reverse proxy")
            .hint("add one such as \"origin\": {\"url\": \"http://127.0.0.1:3000\"}")
    })
}

fn relay(file: &ConfigFile, origin: &config::Origin, client: &Client) -> Result<Relay> {
    let url: HttpUrl = origin.url.as_str().parse().map_err(|_| {
        let why = "it is not an http:// or https:// URL, or it holds a user name or password";
        unusable(file, "origin.url", why, "write one such as http://127.0.0.1:3000, and put credentials in `headerEnv`")
    })?;
    let configured = configured_headers(file, origin)?;
    Ok(Relay {
        pool: client.relay_pool(&url).map_err(|failure| failure.into_error(&url))?,
        url,
        rules: headers::Rules { trusts_proxy: file.config.trust_proxy, challenge: None, configured },
        timeout: Duration::from_millis(origin.timeout_ms),
        max_response_bytes: file.config.max_response_bytes as usize,
    })
}

fn configured_headers(file: &ConfigFile, origin: &config::Origin) -> Result<HeaderMap> {
    let plain = origin.headers.iter().map(|(name, value)| ("headers", name, Ok(value.as_str().into())));
    let secret = origin.header_env.iter().map(|(name, variable)| ("headerEnv", name, secret(variable)));
    let mut configured = HeaderMap::new();
    for (map, name, value) in plain.chain(secret) {
        let key = format!("origin.{map}.{name}");
        let name = header_name(file, &key, name)?;
        if name == http::header::CONTENT_LENGTH || name == http::header::TRANSFER_ENCODING {
            return Err(unusable(file, &key, "the door frames each request itself", "remove the header"));
        }
        let mut value = HeaderValue::from_str(value?.expose_secret().trim()).map_err(|_| {
            unusable(file, &key, "its value holds a line break or a control character", "give the value on one line")
        })?;
        value.set_sensitive(true);
        configured.insert(name, value);
    }
    Ok(configured)
}
