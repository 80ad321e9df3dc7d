//! Where an agent's public keys come from: pinned, or fetched from its key directory and cached.

mod cache;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use cache::lifetime;
use cache::{Cached, Slot, Slots};
use serde_json::Value;

use super::agent::{Agent, Discovery};
use super::cause::{self, Cause};
use super::request::{Claim, RequestVerification};
use crate::files::KB;
use crate::http::{Bounds, Client, HttpUrl, Origin, Request, Response};
use crate::keys::{Jwk, PublicKey, parse_keys};
use crate::sign::request::{DIRECTORY_PATH, Draft};
use crate::time::Time;

pub type Keys = Arc<[PublicKey]>;

/// The origins whose keys may be used, and how to get them.
#[derive(Clone, Default)]
pub struct Keyring {
    pub sources: HashMap<Origin, KeySource>,
    /// Whether to fetch the directory of an origin that `sources` does not name.
    pub fetches_unlisted: bool,
    /// Pinned for every such origin.
    pub for_unlisted: Option<Keys>,
    /// By which `Signature-Agent` says where the keys are.
    pub draft: Draft,
}

#[derive(Clone)]
pub enum KeySource {
    Pinned(Keys),
    /// The user named this address, so it may be a private one.
    Directory(HttpUrl),
}

/// Fetched directories. Requests that need the same one at once share a fetch.
pub struct Directories {
    client: Client,
    slots: Mutex<Slots>,
}

pub const PATH: &str = DIRECTORY_PATH;
pub const MEDIA_TYPE: &str = "application/http-message-signatures-directory+json";
pub const MAX_KEYS: usize = 50;
pub const BOUNDS: Bounds = Bounds { time: Duration::from_secs(5), bytes: 64 * KB };

impl Keyring {
    /// Where an origin's keys are, and whether the user named that place.
    fn place(&self, origin: &Origin) -> Option<(KeySource, bool)> {
        let unlisted = || self.fetches_unlisted.then(|| (KeySource::Directory(origin.url().with_target(PATH)), false));
        self.sources
            .get(origin)
            .cloned()
            .or(self.for_unlisted.clone().map(KeySource::Pinned))
            .map(|source| (source, true))
            .or_else(unlisted)
    }

    /// Keys that the user gave for an origin stand for any URL on it.
    fn place_of(&self, agent: &Agent) -> Option<(KeySource, bool)> {
        match self.place(&agent.origin)? {
            (_, false) if agent.discovery == Discovery::KeySet => {
                Some((KeySource::Directory(agent.url.clone()), false))
            }
            place => Some(place),
        }
    }

    /// Adds a key to an origin's pinned ones, in place of any directory.
    pub fn pin(&mut self, origin: Origin, key: PublicKey) {
        let mut keys = match self.sources.remove(&origin) {
            Some(KeySource::Pinned(keys)) => keys.to_vec(),
            _ => Vec::new(),
        };
        keys.push(key);
        self.sources.insert(origin, KeySource::Pinned(keys.into()));
    }
}

impl Directories {
    pub fn new(client: Client) -> Self {
        Self { client, slots: Mutex::default() }
    }

    pub fn forget(&self) {
        *self.slots.lock().unwrap_or_else(PoisonError::into_inner) = Slots::default();
    }

    /// Verifies a request with the keys of the agent that it names.
    pub async fn verify(&self, keyring: &Keyring, request: &Request, now: Time) -> RequestVerification {
        match Claim::read(request, keyring.draft) {
            Ok(claim) => {
                claim.judge(request, self.keys(keyring, &claim.agent, now).await.as_deref().map_err(Cause::clone), now)
            }
            Err(verdict) => *verdict,
        }
    }

    /// The keys to diagnose a failed request with: whatever the agent that it seems to name has
    /// shown, even in a directory that broke a rule. With no such agent, the pinned ones.
    pub async fn suspects(&self, keyring: &Keyring, request: &Request, now: Time) -> Keys {
        let header = request.headers.text("signature-agent").unwrap_or_default();
        let words = header.split(['"', '\'', '\\', '=', ';', ',', ' ']).filter(|word| word.contains('.'));
        let named = Claim::read(request, keyring.draft).ok().map(|claim| claim.agent);
        let Some(origin) = (named.as_ref().map(|agent| agent.origin.clone()))
            .or_else(|| words.filter_map(|word| HttpUrl::from_typed(word).ok()).map(|url| Origin::from(&url)).next())
        else {
            let pinned = keyring
                .sources
                .values()
                .filter_map(|source| if let KeySource::Pinned(keys) = source { Some(keys) } else { None });
            return pinned.chain(&keyring.for_unlisted).flat_map(|keys| keys.iter().cloned()).take(MAX_KEYS).collect();
        };
        match named.map_or_else(|| keyring.place(&origin), |agent| keyring.place_of(&agent)) {
            Some((KeySource::Pinned(keys), _)) => keys,
            Some((KeySource::Directory(url), is_listed)) => {
                let slot = self.slot(&url, is_listed);
                let mut cached = slot.lock().await;
                if !cached.was_fetched() {
                    self.fetch(&mut cached, &url, is_listed, now).await.ok();
                }
                cached.shown.clone()
            }
            None => Keys::default(),
        }
    }

    async fn keys(&self, keyring: &Keyring, agent: &Agent, now: Time) -> Result<Keys, Cause> {
        if matches!(agent.discovery, Discovery::JwksUri | Discovery::Cimd) {
            return Err(cause::AGENT.observed("Signature-Agent has a `type`, and only a key directory is read here"));
        }
        match keyring.place_of(agent) {
            Some((KeySource::Pinned(keys), _)) => Ok(keys),
            Some((KeySource::Directory(url), is_listed)) => {
                let slot = self.slot(&url, is_listed);
                let mut cached = slot.lock().await;
                match cached.usable(now) {
                    Some(known) => known,
                    None => self.fetch(&mut cached, &url, is_listed, now).await,
                }
            }
            None => Err(cause::NO_KEYS
                .observed(format!("no keys are pinned for {}, and its directory was not fetched", agent.origin))),
        }
    }

    async fn fetch(&self, cached: &mut Cached, url: &HttpUrl, is_listed: bool, now: Time) -> Result<Keys, Cause> {
        let request = request(url);
        let response = match is_listed {
            true => self.client.send(&request, BOUNDS).await,
            false => self.client.send_to_public(&request, BOUNDS).await,
        };
        let fetched = response.map_err(|failure| failure.to_string()).and_then(|response| {
            let keys = read(&response);
            let shown = || {
                parse_keys(&String::from_utf8_lossy(&response.body))
                    .map(|keys| keys.iter().map(|key| key.public().clone()).collect())
            };
            if let Ok(shown) = keys.clone().or_else(|_| shown()) {
                cached.shown = shown;
            }
            Ok((keys?, response))
        });
        cached.update(
            fetched.map_err(|why| cause::DIRECTORY.observed(format!("the key directory at {url} is unusable: {why}"))),
            now,
        )
    }

    fn slot(&self, url: &HttpUrl, is_listed: bool) -> Slot {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner).get(format!("{is_listed} {url}"))
    }
}

/// Without `Accept-Encoding`, a server may compress as it likes (RFC 9110 §12.5.3).
pub fn request(url: &HttpUrl) -> Request {
    let mut request = Request::new("GET", url);
    request.headers.push("Accept", MEDIA_TYPE);
    request.headers.push("Accept-Encoding", "identity");
    request
}

/// The keys of a directory's response. Malformed keys are skipped, and so are leaked private ones.
pub fn read(response: &Response) -> Result<Keys, String> {
    if response.status != 200 {
        return Err(wrong_status(response));
    }
    let content_type = response.headers.text("content-type").unwrap_or_default();
    if !content_type.split(';').next().unwrap_or_default().trim().eq_ignore_ascii_case(MEDIA_TYPE) {
        return Err(format!("its Content-Type is `{content_type}`, not {MEDIA_TYPE}"));
    }
    let mut document: Value =
        serde_json::from_slice(&response.body).map_err(|error| format!("it is not JSON: {error}"))?;
    let Some(Value::Array(members)) = document.get_mut("keys").map(Value::take) else {
        return Err("it has no `keys` array".into());
    };
    if members.len() > MAX_KEYS {
        return Err(format!("it lists {} keys, and {MAX_KEYS} is the most allowed", members.len()));
    }
    let public = members.into_iter().filter_map(|member| Jwk::from_value(member).ok()).filter(|jwk| !jwk.is_private());
    Ok(public.filter_map(|jwk| jwk.to_public().ok()).collect())
}

fn wrong_status(response: &Response) -> String {
    match (response.status, response.headers.text("location")) {
        (300..=399, Some(location)) => format!("it redirects to {location}, and redirects are not followed"),
        (status @ (401 | 403 | 429 | 503), _) => {
            format!("it answered HTTP {status}, as a bot wall does; it must be open to every client")
        }
        (status, _) => format!("it answered HTTP {status}, and only 200 counts"),
    }
}

#[cfg(test)]
mod tests {
    use secrecy::ExposeSecret;
    use serde_json::json;

    use super::*;
    use crate::keys::{Algorithm, PrivateKey};

    fn response(headers: &[(&str, &str)], keys: Vec<Value>) -> Response {
        Response {
            status: 200,
            headers: headers.iter().copied().collect(),
            body: json!({"keys": keys}).to_string().into(),
        }
    }

    fn jwk() -> Value {
        json!(PrivateKey::generate(Algorithm::Ed25519).public().to_jwk())
    }

    const TYPED: &[(&str, &str)] = &[("Content-Type", MEDIA_TYPE)];

    #[test]
    fn a_directory_needs_status_200_its_media_type_and_at_most_50_keys() {
        assert_eq!(read(&response(TYPED, vec![jwk(); 50])).unwrap().len(), 50);
        assert!(read(&response(TYPED, vec![jwk(); 51])).is_err());
        assert!(read(&response(&[("Content-Type", "application/json")], vec![jwk()])).is_err());
        assert!(read(&Response { status: 301, ..response(TYPED, vec![jwk()]) }).is_err());
    }

    #[test]
    fn malformed_and_leaked_keys_are_skipped() {
        let leaked =
            serde_json::from_str(PrivateKey::generate(Algorithm::Ed25519).to_jwk_text().expose_secret()).unwrap();
        assert_eq!(read(&response(TYPED, vec![json!({"kty": "EC"}), leaked, jwk()])).unwrap().len(), 1);
    }
}
