//! One listed agent's key directory, kept for `cacheSeconds`.
//!
//! The agent's own `Cache-Control` has no say: with `no-store`, every forged request would cost a fetch.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::sync::Mutex;

use super::{SignatureFailure, invalid, unavailable};
use crate::clock::Clock;
use crate::door::config::WebBotAuth;
use crate::door::gate::event::{Event, Events};
use crate::http::{Bounds, Client, Failure, HttpUrl, Origin, Response};
use crate::keys::{Jwk, PublicKey};
use crate::verify::directory::{self, PATH};
use crate::verify::request::Claim;

pub struct Directory {
    url: HttpUrl,
    client: Client,
    bounds: Bounds,
    lifetime: Duration,
    clock: Clock,
    events: Events,
    /// Locked during a fetch, so that requests share one.
    fetched: Mutex<Fetched>,
}

#[derive(Default)]
struct Fetched {
    /// What the last good fetch listed.
    good: Option<(Keys, Instant)>,
    /// A fetch that has failed since.
    failure: Option<(SignatureFailure, Instant)>,
}

type Keys = Arc<[Listed]>;

#[derive(Clone)]
pub struct Listed {
    pub key: PublicKey,
    /// Its `nbf` and `exp`, in Unix seconds.
    pub valid: (i64, i64),
    /// Why it verifies nothing.
    unfitness: Option<&'static str>,
}

const FAILURE_KEPT: Duration = Duration::from_secs(30);
/// How long keys outlast `cacheSeconds` while fetches fail. Without an end, blocking a directory would keep a
/// withdrawn key alive.
const STALE_KEPT: Duration = Duration::from_secs(24 * 3_600);

impl Directory {
    pub fn new(agent: &Origin, config: &WebBotAuth, client: Client, clock: Clock, events: Events) -> Self {
        Self {
            url: agent.url().with_target(PATH),
            client,
            bounds: Bounds {
                time: Duration::from_millis(config.timeout_ms),
                bytes: config.max_directory_bytes as usize,
            },
            lifetime: Duration::from_secs(config.cache_seconds),
            clock,
            events,
            fetched: Mutex::default(),
        }
    }

    /// The key that a signature names.
    pub async fn key_for(&self, claim: &Claim) -> Result<Listed, SignatureFailure> {
        let (keys, failure) = self.keys().await;
        let (fit, unfit): (Vec<_>, Vec<_>) = keys.iter().partition(|listed| listed.unfitness.is_none());
        if let Some(listed) = claim.input.choose_key(&fit, |listed| &listed.key) {
            return Ok(Listed::clone(listed));
        }
        let agent = &claim.agent.origin;
        match claim.input.choose_key(&unfit, |listed| &listed.key).and_then(|listed| listed.unfitness) {
            Some(why) => Err(invalid(format!("the key that {agent} lists cannot be used: {why}"))),
            None => Err(failure.unwrap_or_else(|| invalid(format!("no key of {agent} has the signature's keyid")))),
        }
    }

    /// The keys to go by, and why they may be out of date.
    async fn keys(&self) -> (Keys, Option<SignatureFailure>) {
        let asked = self.clock.instant();
        let mut fetched = self.fetched.lock().await;
        if fetched.is_due(asked, self.lifetime) {
            match self.fetch().await {
                Ok(keys) => *fetched = Fetched { good: Some((keys, self.clock.instant())), failure: None },
                Err(refusal) => {
                    if fetched.good.is_some() && fetched.failure.is_none() {
                        let message = format!("{}. Its last keys stay in use for up to a day.", refusal.1);
                        self.events.emit(Event::Warning { message });
                    }
                    fetched.failure = Some((refusal, self.clock.instant()));
                }
            }
        }
        (fetched.keys(asked, self.lifetime), fetched.failure.as_ref().map(|(refusal, _)| refusal.clone()))
    }

    async fn fetch(&self) -> Result<Keys, SignatureFailure> {
        let request = directory::request(&self.url);
        let response = match is_operators_choice(&self.url) {
            true => self.client.send(&request, self.bounds).await,
            false => self.client.send_to_public(&request, self.bounds).await,
        };
        let unusable = |why: String| format!("the key directory at {} is unusable: {why}", self.url);
        match response {
            Ok(response) => list(&response)
                .map_err(|why| if response.status < 400 { invalid(unusable(why)) } else { unavailable(unusable(why)) }),
            Err(Failure::TooLarge { limit, .. }) => Err(invalid(unusable(format!("it is larger than {limit} bytes")))),
            Err(failure) => Err(unavailable(unusable(failure.to_string()))),
        }
    }
}

impl Fetched {
    fn is_due(&self, now: Instant, lifetime: Duration) -> bool {
        match (&self.failure, &self.good) {
            (Some((_, at)), _) => now >= *at + lifetime.min(FAILURE_KEPT),
            (None, Some((_, at))) => now >= *at + lifetime,
            (None, None) => true,
        }
    }

    /// A failed fetch is no evidence against a key, and must not evict it (Web Bot Auth, "Discovery Failure").
    fn keys(&self, now: Instant, lifetime: Duration) -> Keys {
        let kept = self.good.as_ref().filter(|(_, at)| now < *at + lifetime + STALE_KEPT);
        kept.map(|(keys, _)| keys.clone()).unwrap_or_default()
    }
}

/// What a name resolves to is up to the agent, who must not point the door at its own network.
fn is_operators_choice(url: &HttpUrl) -> bool {
    url.is_loopback() || url.address().is_some()
}

fn list(response: &Response) -> Result<Keys, String> {
    directory::read(response)?;
    let document: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let members = Vec::from_iter(document["keys"].as_array().into_iter().flatten().filter_map(|member| {
        let jwk = Jwk::from_value(member.clone()).ok()?;
        Some((member, jwk.to_public().ok()?, jwk))
    }));
    let listed = members.iter().map(|(member, key, jwk)| {
        let is_leaked =
            members.iter().any(|(_, other, jwk)| jwk.reveals_private_key() && other.thumbprint() == key.thumbprint());
        let unfitness = if is_leaked { Some("its private half is in the directory") } else { jwk.unfitness(key) };
        let second = |name, unset| member[name].as_f64().map_or(unset, |second| second as i64);
        Listed { key: key.clone(), valid: (second("nbf", i64::MIN), second("exp", i64::MAX)), unfitness }
    });
    Ok(listed.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keys::{Algorithm, PrivateKey};

    #[test]
    fn keys_outlast_failed_fetches_by_a_day_and_no_longer() {
        let key = PrivateKey::generate(Algorithm::Ed25519).public().clone();
        let start = Instant::now();
        let good = Some(([Listed { key, valid: (0, 0), unfitness: None }].into(), start));
        let fetched = Fetched { good, failure: Some((unavailable("down".into()), start)) };
        let count = |seconds| fetched.keys(start + Duration::from_secs(seconds), Duration::from_secs(300)).len();
        assert_eq!([86_699, 86_700].map(count), [1, 0]);
    }

    #[test]
    fn an_agent_that_is_listed_by_name_must_resolve_to_public_addresses() {
        let skips_guard = |url: &str| is_operators_choice(&url.parse().unwrap());
        assert!(skips_guard("https://localhost:8443") && skips_guard("https://10.0.0.7"));
        assert!(!skips_guard("https://agent.example") && !skips_guard("https://localhost.example"));
    }
}
