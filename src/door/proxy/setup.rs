//! From `door.json` to a door. Whatever cannot work is an error now, not on the first request.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use http::{HeaderMap, HeaderValue};
use secrecy::ExposeSecret;

use super::metrics::Metrics;
use super::permits::Permits;
use super::relay::Relay;
use super::{Door, Front, Options, Shared, headers};
use crate::door::config::{self, ConfigFile, LaterKey};
use crate::door::dsse::short;
use crate::door::gate::Gate;
use crate::door::gate::event::{Event, Events, Reloadable};
use crate::door::service::{header_name, secret, unusable};
use crate::error::{Code, Error, Result};
use crate::http::{Client, HttpUrl};

impl Door {
    /// It needs a Tokio runtime.
    pub fn open(file: &ConfigFile, Options { client_timeout, client, clock, events }: Options) -> Result<Self> {
        let client = client.direct();
        let metrics = Arc::new(Metrics::new());
        let counted = metrics.clone();
        let events = Events::new(move |event| {
            counted.count(&event);
            if !matches!(event, Event::LogSynced(_)) {
                events.emit(event);
            }
        });
        let shared = Shared {
            permits: Permits::new(file.config.max_in_flight),
            streams: Permits::new(file.config.max_streams),
            client_timeout,
            is_stopping: Default::default(),
            has_warned_of_proxy: false.into(),
        };
        let relay = relay(file, &client)?;
        // The gate comes last, because it makes files.
        let gate = Gate::open(file, &client, clock, events)?;
        Ok(Self { front: Arc::new(Front { gate, relay, shared: shared.into() }).into(), client, metrics })
    }

    /// Puts a changed `door.json` in force for the requests to come, or says why not. It blocks, and needs a runtime.
    pub fn reload(&self, file: Result<ConfigFile>) {
        let events = self.front().gate.events.clone();
        let what = Reloadable::Config;
        match file.and_then(|file| Ok((self.replace_front(&file)?, file))) {
            Ok((front, file)) => {
                let mode = if file.config.mode == config::Mode::Observe { "observes" } else { "enforces" };
                let detail = format!("the door {mode}, and signs with key {}", short(front.gate.issuer.keyid()));
                events.emit(Event::Reloaded { file: file.path.display().to_string(), detail, what });
                file.warnings()
                    .chain(front.gate.cautions())
                    .for_each(|message| events.emit(Event::Warning { message }));
            }
            Err(error) => {
                let message =
                    format!("not reloaded, so the last good configuration stays in force. {}", error.with_fix());
                events.emit(Event::NotReloaded { message, what });
            }
        }
    }

    fn replace_front(&self, file: &ConfigFile) -> Result<Arc<Front>> {
        let old = self.front();
        // A proxy that went on asking would take any 2xx of the origin's for a yes, and its clients our yes for a page.
        if old.gate.config.is_authz() != file.config.is_authz() {
            return Err(unusable(
                file,
                "authz",
                "it has changed, and the proxy in front must change with it",
                "restart the door",
            ));
        }
        let relay = relay(file, &self.client)?;
        let front = Arc::new(Front { gate: old.gate.reload(file, &self.client)?, relay, shared: old.shared.clone() });
        front.shared.permits.resize(file.config.max_in_flight);
        front.shared.streams.resize(file.config.max_streams);
        *self.front.lock().unwrap_or_else(PoisonError::into_inner) = front.clone();
        Ok(front)
    }
}

/// A later key changes what is decided, so running without it would let through what its owner meant to refuse.
fn served_origin(file: &ConfigFile) -> Result<Option<&config::Origin>> {
    let unserved = file.config.later_keys().into_iter().find(|key| !key.is_served() && *key != LaterKey::NoOrigin);
    if let Some(name) = unserved.map(LaterKey::name) {
        let why = "it belongs to a later agent-custody, and this door implements only authz, webBotAuth and revokedGrants of those";
        return Err(unusable(file, name, why, "remove the key, or serve this file with agent-custody itself"));
    }
    match (&file.config.origin, file.config.is_authz()) {
        (Some(_), true) => Err(unusable(
            file,
            "authz",
            "such a door relays nothing, and the file has an `origin`",
            "remove one of the two",
        )),
        (None, false) => Err(Error::new(Code::ConfigInvalid, format!("{} has no `origin`.", file.path.display()))
            .cause("this door runs as a reverse proxy, or answers a proxy's checks")
            .hint("add one such as \"origin\": {\"url\": \"http://127.0.0.1:3000\"}, or set \"authz\": true")),
        (origin, _) => Ok(origin.as_ref()),
    }
}

fn relay(file: &ConfigFile, client: &Client) -> Result<Option<Relay>> {
    let config = &file.config;
    let Some(origin) = served_origin(file)? else { return Ok(None) };
    let url: HttpUrl = origin.url.as_str().parse().map_err(|_| {
        let why = "it is not an http:// or https:// URL, or it holds a user name or password";
        unusable(file, "origin.url", why, "write one such as http://127.0.0.1:3000, and put credentials in `headerEnv`")
    })?;
    let rules = headers::Rules {
        trusts_proxy: config.trust_proxy,
        preserves_host: origin.preserve_host,
        challenge: config.challenge.as_ref().map(|it| header_name(file, "challenge.header", &it.header)).transpose()?,
        configured: configured_headers(file, origin)?,
    };
    let timeout = Duration::from_millis(origin.timeout_ms);
    Relay::new(client, url, rules, timeout, config.max_response_bytes as usize).map(Some)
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
