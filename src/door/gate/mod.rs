//! What the door does with a request, however it arrives and whoever relays it.
//!
//! A front calls the [`Gate`] in this order: `arrive`, `observe`, `judge`, `authorize` if the request is to go on, and
//! `record`. The front reads the body, reaches the origin and answers the client.

mod challenge;
pub mod event;
mod live;
mod rate;
mod setup;
mod signature_type;
#[cfg(test)]
mod tests;
mod watched;
mod web_bot_auth;
mod writers;

use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use bytes::Bytes;
use event::{Event, Events, Handled};
use http::StatusCode;
use http::request::Parts;

use super::args::{Body, OF_THE_BODY};
use super::arrival::{Arrival, RateSource};
use super::classify::{Classified, Classifier, Presentation, SignatureCheck};
use super::config::{Config, Mode};
use super::keys::VerifyingKey;
use super::policy::judge::{Case, Judgement, Refusal};
use super::policy::{Decision, Policy};
use super::receipt::{Draft, Execution, Issued, Issuer, Record, Ruling, Streamed};
use super::target::Target;
use crate::clock::Clock;
use crate::random;
use crate::time::Time;

pub struct Gate {
    pub config: Config,
    pub issuer: Issuer,
    pub events: Events,
    principals: Vec<VerifyingKey>,
    policy: Arc<live::LivePolicy>,
    shadow: live::LiveShadow,
    revoked: Arc<live::LiveRevoked>,
    signatures: Option<Arc<web_bot_auth::Verifier>>,
    challenger: Option<challenge::Challenger>,
    rates: Arc<Mutex<rate::Rates>>,
    clock: Clock,
    started: Instant,
}

/// A request's head.
pub struct Visit {
    /// Its receipt's.
    pub id: String,
    pub peer: IpAddr,
    pub head: Parts,
    pub target: Target,
    at: Time,
    started: Instant,
}

/// It is made once for a request, because that counts toward a rate and uses up a nonce or a token.
pub struct Observed {
    signature: Option<SignatureCheck>,
    classified: Classified,
}

/// A request that has been decided, and has no receipt yet.
pub struct Judged {
    pub arrival: Arrival,
    /// `None` when the request may go on.
    pub refusal: Option<Refusal>,
    pub grant_was_in_authorization: bool,
    /// Its body must not get through if it names another method.
    pub fears_override: bool,
    is_committed_first: bool,
    decision: Decision,
    policy: Arc<Policy>,
    record: Record,
}

/// A request that has ended.
pub struct Recorded {
    /// `None` when there is no receipt. The origin's answer must then not go out.
    pub issued: Option<Issued>,
    handled: Handled,
    is_stream: bool,
}

impl Judged {
    /// Whether it changes nothing, however an origin reads it.
    pub fn is_read(&self) -> bool {
        !self.is_committed_first
    }

    /// An answer has turned out to be a stream, so even a read must be in the log before it goes out.
    pub fn commit_first(&mut self) {
        self.is_committed_first = true;
    }

    pub fn note_stream(&mut self, streamed: Streamed) {
        self.record.streamed = Some(streamed);
    }
}

impl Gate {
    pub fn arrive(&self, head: Parts, target: Target, peer: IpAddr) -> Visit {
        Visit { id: random::uuid(), peer, head, target, at: self.clock.now(), started: Instant::now() }
    }

    /// Whether [`Self::observe`] has to wait for the body.
    pub fn is_body_signed(&self, visit: &Visit) -> bool {
        self.signatures.is_some() && visit.head.headers.contains_key("content-digest")
    }

    pub async fn observe(&self, visit: &Visit, body: Option<&Bytes>) -> Observed {
        // Boxed, because these futures are large and most arrivals need neither.
        let signature = match &self.signatures {
            Some(verifier) => Box::pin(verifier.check(&visit.head, body)).await,
            None => None,
        };
        let mut classified = self.classify(visit, visit.head.method.as_str(), &visit.target, &signature);
        let arrival = &mut classified.arrival;
        self.count(arrival);
        if let Some(challenger) = &self.challenger {
            // The socket's address may be that of a proxy, and the provider would hold it against the token.
            let remote = self.config.trust_proxy.then_some(&*arrival.remote);
            arrival.challenge = Some(Box::pin(challenger.check(&visit.head.headers, remote)).await);
        }
        Observed { signature, classified }
    }

    /// After a wait for the body, during which the grant may have been revoked.
    pub fn observe_again(&self, visit: &Visit, Observed { signature, classified: earlier }: Observed) -> Observed {
        let mut classified = self.classify(visit, visit.head.method.as_str(), &visit.target, &signature);
        classified.arrival.rate = earlier.arrival.rate;
        classified.arrival.challenge = earlier.arrival.challenge;
        Observed { signature, classified }
    }

    /// Whether it is denied whatever its body holds.
    pub fn is_denied_already(&self, visit: &Visit, Observed { signature, classified }: &Observed) -> bool {
        let policy = self.policy.current(&self.events);
        self.with_case(visit, signature, &policy, &classified.arrival, |case| case.is_denied_already())
    }

    pub fn judge(&self, visit: &Visit, Observed { signature, classified }: Observed, body: Body) -> Judged {
        let Classified { mut arrival, chain, grant_was_in_authorization } = classified;
        let policy = self.policy.current(&self.events);
        let Judgement { args, decision, ambiguity, is_committed_first, fears_override, refusal } =
            self.with_case(visit, &signature, &policy, &arrival, |case| case.judge(body));
        self.compare_with_shadow(visit, &signature, &arrival, body, decision.is_allowed && ambiguity.is_none());
        arrival.ambiguity = ambiguity;
        let ruling = Ruling {
            is_allowed: decision.is_allowed,
            reasons: decision.reasons(),
            errors: decision.errors(),
            policy_digest: &policy.digest,
            is_enforced: self.config.mode == Mode::Enforce,
        };
        let chain = chain.as_deref();
        let draft = Draft { id: &visit.id, timestamp: visit.at, arrival: &arrival, chain, args, ruling };
        let record = self.issuer.begin(draft);
        Judged {
            arrival,
            refusal,
            grant_was_in_authorization,
            fears_override,
            is_committed_first,
            decision,
            policy,
            record,
        }
    }

    /// Commits a write to the log. An error is the reason why the request must not reach the origin.
    pub async fn authorize(&self, visit: &Visit, judged: &mut Judged) -> Result<(), String> {
        if judged.is_committed_first
            && !judged.record.is_authorized()
            && let Err(error) = self.issuer.authorize(&mut judged.record).await
        {
            let is_enforced = self.config.mode == Mode::Enforce;
            let fate = if is_enforced { "withheld for want of" } else { "relayed without" };
            self.events.error(format!("request {} was {fate} its authorization. {}", visit.id, error.with_fix()));
            if is_enforced {
                return Err(format!(
                    "the log did not commit the authorization, so the request was not relayed: {error}"
                ));
            }
        }
        Ok(())
    }

    /// Writes the receipt, which must come before the answer. `trouble` is the front's note for the operator.
    pub async fn record(
        &self,
        visit: &Visit,
        judged: Judged,
        execution: Execution,
        trouble: Option<String>,
    ) -> Recorded {
        let Judged { arrival, refusal, decision, policy, record, .. } = judged;
        let is_stream = record.streamed.is_some();
        // A refusal's own reason may quote the request.
        let trouble = match refusal {
            Some(Refusal::BadPath(_)) => Some("the path does not decode, or hides a slash".into()),
            Some(Refusal::TooLarge(_)) => {
                Some("the body is above maxBodyBytes; raise that, or give the route \"stream\": true".into())
            }
            _ => trouble,
        };
        let handled =
            Handled::new(&self.config, &policy, &arrival, &visit.head.headers, &decision, &execution, trouble);
        let issued = self.issuer.issue(record, execution).await.inspect_err(|error| {
            self.events.error(format!(
                "receipt {} ({}) was not written. {}",
                visit.id,
                handled.execution,
                error.with_fix()
            ));
        });
        Recorded { issued: issued.ok(), handled, is_stream }
    }

    /// Every request ends here, with the status that its client gets.
    pub fn report(&self, visit: Visit, recorded: Recorded, status: StatusCode) {
        let took = visit.started.elapsed();
        let millis = took.as_millis() as u64;
        let latency = (!recorded.is_stream).then_some(took);
        let handled = recorded.handled.into();
        self.events.emit(Event::Arrival { receipt: visit.id, status: status.as_u16(), handled, millis, latency });
    }

    pub fn policy_digest(&self) -> String {
        self.policy.current(&self.events).digest.clone()
    }

    /// What is allowed, but unlikely to be meant for long.
    pub fn cautions(&self) -> Vec<String> {
        let stand_in = self.challenger.as_ref().and_then(challenge::Challenger::stand_in);
        let stand_in = stand_in.map(|url| format!("Challenge tokens go to a stand-in at {url}, not to the provider."));
        live::caution(&self.policy.current(&self.events)).into_iter().chain(stand_in).collect()
    }

    fn compare_with_shadow(
        &self,
        visit: &Visit,
        signature: &Option<SignatureCheck>,
        arrival: &Arrival,
        body: Body,
        is_allowed: bool,
    ) {
        let Some(shadow) = self.shadow.current(&self.events) else { return };
        let judged = self.with_case(visit, signature, &shadow, arrival, |case| case.judge(body));
        let would_allow = match body {
            // The door did not wait for the rest, which the draft might have needed.
            Body::Partial(_) => shadow.decide_regardless(arrival, &judged.args, &OF_THE_BODY),
            _ => Some(judged.decision.is_allowed && judged.ambiguity.is_none()),
        };
        if would_allow == Some(!is_allowed) {
            self.events.emit(Event::disagreement(&visit.id, &arrival.route, &shadow, &judged, is_allowed));
        }
    }

    fn count(&self, Arrival { rate, subject, remote, .. }: &mut Arrival) {
        let source = if rate.by == RateSource::Agent { subject } else { remote };
        let mut rates = self.rates.lock().unwrap_or_else(PoisonError::into_inner);
        *rate = rates.hit(rate.by, source, self.clock.instant() - self.started);
    }

    fn classify(&self, visit: &Visit, method: &str, target: &Target, signature: &Option<SignatureCheck>) -> Classified {
        let revoked = self.revoked.current(&self.events);
        let peer = visit.peer.to_string();
        let presented =
            Presentation { method, target, headers: &visit.head.headers, peer: &peer, signature: signature.clone() };
        Classifier { config: &self.config, principals: &self.principals, revoked: revoked.as_deref() }
            .classify(presented, visit.at)
    }

    fn with_case<T>(
        &self,
        visit: &Visit,
        signature: &Option<SignatureCheck>,
        policy: &Policy,
        arrival: &Arrival,
        work: impl FnOnce(Case) -> T,
    ) -> T {
        let classify = |method: &str, target: &Target| self.classify(visit, method, target, signature).arrival;
        work(Case {
            config: &self.config,
            policy,
            arrival,
            target: &visit.target,
            headers: &visit.head.headers,
            classify: &classify,
        })
    }
}
