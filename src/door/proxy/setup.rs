//! From `door.json` to a door. Whatever cannot work is an error now, not on the first request.

use std::sync::Arc;
use std::time::{Duration, Instant};

use http::{HeaderMap, HeaderName, HeaderValue};
use secrecy::{ExposeSecret, SecretString};

use super::challenge::Challenger;
use super::live::{self, LivePolicy, LiveRevoked};
use super::rate::Rates;
use super::relay::Relay;
use super::web_bot_auth::Verifier;
use super::{Door, Event, Options, headers};
use crate::door::config::{self, Challenge, ConfigFile, LaterKey, WebBotAuth};
use crate::door::keys::VerifyingKey;
use crate::door::receipt::Issuer;
use crate::door::state;
use crate::error::{Code, Error, Result};
use crate::http::{Client, HttpUrl, Origin};
use crate::verify::directory;

impl Door {
    /// It needs a Tokio runtime.
    pub fn open(file: &ConfigFile, Options { patience, client, log }: Options) -> Result<Self> {
        let (config, client) = (&file.config, client.direct());
        let origin = served_origin(file)?;
        let challenger = config.challenge.as_ref().map(|it| challenger(file, it, &client)).transpose()?;
        let reports = log.clone();
        let relay = relay(file, origin, challenger.as_ref().map(|it| it.header.clone()), &client)?;
        let principals = VerifyingKey::load_all(config.trusted_principal_keys.iter().map(|path| file.resolve(path)))
            .map_err(|error| file.blame("trustedPrincipalKeys", error))?;
        let policy = Arc::new(LivePolicy::open(file).map_err(|error| file.blame("policyFile", error))?);
        let revoked = Arc::new(LiveRevoked::open(file, &log)?);
        let agents = config.web_bot_auth.as_ref().map(|auth| agents(file, auth)).transpose()?;
        let has_served = has_served(file);
        // Only now, so that a door whose settings cannot work has made no file.
        let issuer = Issuer::open(file, &secret, &client, Arc::new(move |event| reports.emit(Event::from(event))))?;
        revoked.remember()?;
        let signatures = config
            .web_bot_auth
            .clone()
            .zip(agents)
            .map(|(auth, agents)| Verifier::open(auth, agents, &state::folder(file), has_served, &client, &log));
        live::keep_current(&policy, &revoked, log.clone());
        Ok(Self {
            signatures: signatures.transpose()?,
            relay,
            challenger,
            principals,
            policy,
            revoked,
            issuer,
            rates: Rates::new().into(),
            started: Instant::now(),
            permits: super::permits::Permits::new(config.max_in_flight),
            config: config.clone(),
            patience,
            log,
        })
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

fn relay(file: &ConfigFile, origin: &config::Origin, challenge: Option<HeaderName>, client: &Client) -> Result<Relay> {
    let url: HttpUrl = origin.url.as_str().parse().map_err(|_| {
        let why = "it is not an http:// or https:// URL, or it holds a user name or password";
        unusable(file, "origin.url", why, "write one such as http://127.0.0.1:3000, and put credentials in `headerEnv`")
    })?;
    let configured = configured_headers(file, origin)?;
    Ok(Relay {
        pool: client.relay_pool(&url).map_err(|failure| failure.into_error(&url))?,
        url,
        rules: headers::Rules { trusts_proxy: file.config.trust_proxy, challenge, configured },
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

fn challenger(file: &ConfigFile, challenge: &Challenge, client: &Client) -> Result<Challenger> {
    let header = header_name(file, "challenge.header", &challenge.header)?;
    Challenger::new(challenge.clone(), header, secret(&challenge.secret_env)?, client.clone())
}

/// A door that has served may have accepted signatures.
fn has_served(file: &ConfigFile) -> bool {
    let log = file.config.log_file.as_ref().and_then(|path| file.resolve(path).metadata().ok());
    let receipts = file.resolve(&file.config.receipts_dir).read_dir();
    log.map_or_else(|| receipts.is_ok_and(|mut entries| entries.next().is_some()), |log| log.len() > 0)
}

fn agents(file: &ConfigFile, auth: &WebBotAuth) -> Result<Vec<Origin>> {
    let agents = auth.agents.iter().enumerate().map(|(index, agent)| {
        let origin = agent.strip_suffix(directory::PATH).unwrap_or(agent).parse();
        origin.map_err(|why: String| {
            unusable(file, &format!("webBotAuth.agents[{index}]"), &why, "give the origin alone")
        })
    });
    agents.collect()
}

fn header_name(file: &ConfigFile, key: &str, name: &str) -> Result<HeaderName> {
    name.parse().map_err(|_| {
        unusable(file, key, &format!("`{name}` is not a header's name"), "use only letters, digits and hyphens")
    })
}

fn secret(variable: &str) -> Result<SecretString> {
    match std::env::var(variable).as_deref().map(str::trim) {
        Ok(value) if !value.is_empty() => Ok(value.into()),
        _ => Err(Error::new(Code::SecretInvalid, format!("The variable {variable} is not set, or is empty."))
            .cause("the door's configuration names it as holding a secret")
            .hint("set it in the environment that the door starts in")),
    }
}

fn unusable(file: &ConfigFile, key: &str, why: &str, fix: &str) -> Error {
    Error::new(Code::ConfigInvalid, format!("Cannot serve with `{key}`.")).cause(why).hint(fix).at(file.place(key))
}
