//! `webBotAuth`: the verifier's checks of a signature, with the door's own rules on who, where, when and how often.

mod directory;
mod shared;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use directory::Directory;
use futures_util::future::join_all;
use http::request::Parts;
use shared::SharedNonces;

use super::event::Events;
use crate::clock::Clock;
use crate::door::arrival::SignatureStatus;
use crate::door::classify::SignatureCheck;
use crate::door::config::WebBotAuth;
use crate::door::log::RemoteLog;
use crate::door::nonces::{self, Nonce, Nonces};
use crate::error::Result;
use crate::http::{Client, Origin, Request, Scheme};
use crate::sign::base::Message;
use crate::verify::Cause;
use crate::verify::agent::Discovery;
use crate::verify::request::{Claim, covers_body};
use crate::worker::Worker;

pub struct Verifier {
    config: WebBotAuth,
    clock: Clock,
    directories: HashMap<Origin, Directory>,
    nonces: Worker<Vec<Nonce>, Result<(), nonces::NonceRejection>>,
    shared: Option<SharedNonces>,
}

type SignatureFailure = (SignatureStatus, String);

impl Verifier {
    /// `state` is the folder for the nonces. If a door that `has_served` has none there, it cannot tell which of the
    /// signatures made so far were used, and takes none of them.
    pub fn open(
        config: WebBotAuth,
        agents: Vec<Origin>,
        state: &Path,
        has_served: bool,
        client: &Client,
        clock: &Clock,
        events: &Events,
    ) -> Result<Self> {
        let now = clock.now();
        let is_lost = has_served && !state.join(nonces::FILE).exists();
        let mut nonces = Nonces::open(state, &config, has_served.then_some(now.unix()))?;
        if is_lost {
            // `created` counts whole seconds, so a fresh signature would not be told from an old one in this.
            std::thread::sleep(Duration::from_millis(1_000 - now.unix_millis() as u64 % 1_000));
        }
        let directory = |agent| {
            (Origin::clone(&agent), Directory::new(&agent, &config, client.clone(), clock.clone(), events.clone()))
        };
        let directories = agents.into_iter().map(directory).collect();
        let events = events.clone();
        let spending_clock = clock.clone();
        let spend = move |requests: Vec<Vec<Nonce>>| match nonces.spend(&requests, spending_clock.now().unix()) {
            Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
            Err(error) => {
                events.error(format!("a signature was not verified. {}", error.with_fix()));
                requests.iter().map(|_| Err(error.clone())).collect()
            }
        };
        Ok(Self { directories, nonces: Worker::start("nonces", spend)?, shared: None, config, clock: clock.clone() })
    }

    /// Has it spend each nonce at this log server too.
    pub fn sharing(self, log: Option<Arc<RemoteLog>>, events: &Events) -> Self {
        Self { shared: log.map(|log| SharedNonces::new(log, events.clone())), ..self }
    }

    /// `None` for a request with no signature. Without a whole `body` nothing is relayed, and no digest is compared.
    pub async fn check(&self, head: &Parts, body: Option<&Bytes>) -> Option<SignatureCheck> {
        if !head.headers.contains_key("signature-input") && !head.headers.contains_key("signature") {
            return None;
        }
        let request = Request {
            method: head.method.as_str().into(),
            target: head.uri.path_and_query().map_or("/", |target| target.as_str()).into(),
            headers: (&head.headers).into(),
            body: body.cloned().unwrap_or_default(),
            ..Request::default()
        };
        let claims = Claim::read_all(&request).unwrap_or_else(|verdict| verdict.causes.into_iter().map(Err).collect());
        let listed = Vec::from_iter(claims.iter().flatten().filter(|claim| self.directory(claim).is_some()));
        let (outcome, claim) = match (listed.split_first(), claims.first()?) {
            (Some((first, others)), _) => (self.admit(first, others, &request, body.is_some()).await, Some(*first)),
            (None, Ok(stranger)) => (Err(unlisted(stranger)), Some(stranger)),
            (None, Err(cause)) => (Err(observed(cause.clone())), None),
        };
        let (status, error) =
            outcome.map_or_else(|(status, why)| (status, Some(why)), |()| (SignatureStatus::Verified, None));
        let (agent, keyid) = claim.map(|claim| (claim.agent.origin.to_string(), claim.keyid.clone())).unzip();
        Some(SignatureCheck { status, agent, keyid, error })
    }

    fn directory(&self, claim: &Claim) -> Option<&Directory> {
        self.directories.get(&claim.agent.origin).filter(|_| claim.agent.discovery == Discovery::Directory)
    }

    /// `first` decides. The nonces of the `others` are spent too, or the request would pass again without `first`.
    async fn admit(
        &self,
        first: &Claim,
        others: &[&Claim],
        request: &Request,
        has_body: bool,
    ) -> Result<(), SignatureFailure> {
        let own = self.verify(first, request.clone(), has_body).await?;
        let others = join_all(others.iter().map(|other| self.verify(other, request.clone(), has_body))).await;
        let nonces = Vec::from_iter(own.into_iter().chain(others.into_iter().flatten().flatten()));
        if nonces.is_empty() {
            return Ok(());
        }
        let own = self.nonces.run(nonces.clone()).await;
        let mut spent = own.map_err(|_| unavailable("the door cannot write the nonce to its disk".into()))?;
        if let (Ok(()), Some(shared)) = (spent, &self.shared) {
            // For as long as any signature of this age is accepted, so that the server forgets nonces in the order of their age.
            let window = (self.config.max_age_seconds + self.config.clock_skew_seconds) as i64;
            let nonces = nonces.into_iter().map(|nonce| Nonce { until: nonce.created + window, ..nonce });
            spent = shared.spend(nonces.collect()).await.ok_or_else(|| {
                unavailable("the door cannot ask its log server whether another door has seen the nonce".into())
            })?;
        }
        spent.map_err(|refusal| match refusal {
            nonces::NonceRejection::Spent => invalid("the signature repeats a nonce already used".into()),
            nonces::NonceRejection::TooOldToTell => {
                invalid("the signature is older than the door's record of nonces already used".into())
            }
            nonces::NonceRejection::Full => unavailable(format!(
                "the door holds {} nonces of this agent and cannot record another",
                self.config.max_nonces
            )),
        })
    }

    /// Gives the nonce of a good signature, so that a forgery cannot spend one.
    /// Whatever needs no key comes first, so that a stranger's signature costs no fetch.
    async fn verify(
        &self,
        claim: &Claim,
        mut request: Request,
        has_body: bool,
    ) -> Result<Option<Nonce>, SignatureFailure> {
        let agent = &claim.agent.origin;
        let directory = self.directory(claim).ok_or_else(|| unlisted(claim))?;
        let host = request.host().unwrap_or_default();
        if !self.config.authorities.iter().any(|served| bare(served).eq_ignore_ascii_case(bare(&host))) {
            return Err(invalid(format!("@authority {host} is not an authority this door serves")));
        }
        let until =
            last_second(&self.config, claim.created, claim.expires, self.clock.now().unix()).map_err(invalid)?;
        let nonce = claim.input.text("nonce");
        if nonce.is_none() && self.config.require_nonce {
            return Err(invalid("the signature has no nonce, and this door requires one".into()));
        }
        if has_body {
            covers_body(&claim.input, &request).map_err(observed)?;
        }

        let listed = directory.key_for(claim).await?;
        let (now, skew) = (self.clock.now().unix(), self.config.clock_skew_seconds as i64);
        if now + skew < listed.valid.0 || now - skew > listed.valid.1 {
            return Err(invalid("the key is outside the validity that its directory gives it".into()));
        }
        // TLS ends in front of the door, if anywhere, so the signer may have seen either scheme.
        let mut verify = |scheme| {
            request.scheme = scheme;
            claim.input.verify(Message::Request(&request), &listed.key)
        };
        verify(Scheme::Https).or_else(|_| verify(Scheme::Http)).map_err(observed)?;
        Ok(nonce.map(|nonce| Nonce::new([agent.as_str(), &claim.keyid, nonce], claim.created, until)))
    }
}

/// The last second in which a signature is accepted, if `now` is one in which it is.
fn last_second(config: &WebBotAuth, created: i64, expires: i64, now: i64) -> Result<i64, String> {
    let (max_age, skew) = (config.max_age_seconds as i64, config.clock_skew_seconds as i64);
    if created > now + skew {
        Err(format!("the signature was created {} s in the future", created - now))
    } else if now > expires + skew {
        Err(format!("the signature expired {} s ago", now - expires))
    } else if now > created + max_age + skew {
        Err(format!("the signature was created {} s ago, more than the {max_age} s this door accepts", now - created))
    } else {
        Ok(expires.min(created + max_age) + skew)
    }
}

fn bare(authority: &str) -> &str {
    let authority = authority.trim();
    authority.strip_suffix(":443").or(authority.strip_suffix(":80")).unwrap_or(authority)
}

fn unlisted(claim: &Claim) -> SignatureFailure {
    invalid(format!("{} is not a signature agent this door is configured to check", claim.agent.url))
}

fn observed(cause: Cause) -> SignatureFailure {
    invalid(cause.explanation)
}

fn invalid(why: String) -> SignatureFailure {
    (SignatureStatus::Invalid, why)
}

fn unavailable(why: String) -> SignatureFailure {
    (SignatureStatus::Unavailable, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_skew_widens_every_end_of_the_window() {
        let config =
            serde_json::from_str(r#"{"authorities": ["a"], "maxAgeSeconds": 100, "clockSkewSeconds": 10}"#).unwrap();
        let until = |expires, now| last_second(&config, 1_000, expires, now).ok();
        assert_eq!([989, 990, 1_060, 1_061].map(|now| until(1_050, now)), [None, Some(1_060), Some(1_060), None]);
        assert_eq!([1_110, 1_111].map(|now| until(9_000, now)), [Some(1_110), None]);
    }
}
