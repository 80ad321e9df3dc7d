//! One arrival's way through the door: read, observe, decide, authorize, relay, receipt, answer.

use std::net::IpAddr;
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use bytes::Bytes;
use http::request::Parts;
use http::{HeaderValue, Request, Response, StatusCode};
use hyper::body::Incoming;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::answer::Outcome;
use super::body::{Reader, Received};
use super::headers::{CLASS, LOG_PENDING, Passage, RECEIPT};
use super::{Door, Event, Handled, entrance};
use crate::door::arrival::{Arrival, ChallengeOutcome, RateSource};
use crate::door::classify::{Classified, Classifier, Presentation, SignatureCheck};
use crate::door::config::Mode;
use crate::door::judge::{Case, Judgement};
use crate::door::policy::Policy;
use crate::door::readings::NEVER_RELAYED;
use crate::door::receipt::{Draft, Issued, Record, Ruling};
use crate::door::target::Target;
use crate::random;
use crate::time::Time;

/// A request's head.
struct Visit {
    /// Its receipt's.
    id: String,
    at: Time,
    peer: IpAddr,
    head: Parts,
    target: Target,
}

/// It is made once for a request, because that counts toward a rate and uses up a nonce or a token.
struct Observed {
    signature: Option<SignatureCheck>,
    classified: Classified,
}

/// A body that takes longer is waited for only if the decision needs it.
const BODY_GRACE: Duration = Duration::from_millis(100);

impl Door {
    pub(super) async fn handle(&self, request: Request<Incoming>, peer: IpAddr, client: &str) -> Response<Bytes> {
        let started = Instant::now();
        let (head, body) = request.into_parts();
        let visit =
            Visit { id: random::uuid(), at: Time::now(), peer, target: Target::parse(&head.uri.to_string()), head };
        let (body, observed) = self.receive(&visit, body, client).await;
        let Observed { signature, classified } = match observed {
            Some(earlier) => self.observe_again(&visit, earlier),
            None => self.observe(&visit, body.whole()).await,
        };
        let Classified { mut arrival, chain, grant_was_in_authorization } = classified;
        let policy = self.policy.current(&self.log);
        let Judgement { args, decision, ambiguity, is_committed_first, refusal } =
            self.with_case(&visit, &signature, &policy, &arrival, |case| case.judge(body.as_judged()));
        arrival.ambiguity = ambiguity;
        let ruling = Ruling {
            is_allowed: decision.is_allowed,
            reasons: decision.reasons(),
            errors: decision.errors(),
            policy_digest: &policy.digest,
            is_enforced: self.config.mode == Mode::Enforce,
        };
        let draft = Draft {
            id: &visit.id,
            timestamp: visit.at,
            arrival: &arrival,
            chain: chain.as_deref(),
            args: args.json,
            ruling,
        };
        let mut record = self.issuer.begin(draft);

        let id = HeaderValue::from_str(&visit.id).expect("a UUID is ASCII");
        let marks = [(RECEIPT, id), (CLASS, HeaderValue::from_static(arrival.class.as_str()))];
        let outcome = match refusal {
            Some(refusal) => refusal.into(),
            None => {
                let passage = Passage { peer, marks: marks.clone(), grant_was_in_authorization };
                self.pass_on(&visit, &body, is_committed_first, &mut record, passage).await
            }
        };
        let line = (!self.log.is_quiet)
            .then(|| Handled::new(&self.config, &policy, &arrival, &visit.head.headers, &decision, &outcome));
        let mut response = self.conclude(&visit.id, &arrival, record, outcome).await;
        response.headers_mut().extend(marks);
        if body.whole().is_none() {
            entrance::close_after(&mut response);
        }
        if let Some(line) = line {
            let (status, millis) = (response.status().as_u16(), started.elapsed().as_millis() as u64);
            self.log.emit(Event::Arrival { receipt: visit.id, status, handled: line.into(), millis });
        }
        response
    }

    /// Reads the body, unless the request is denied without it. That takes observing it first.
    async fn receive(&self, visit: &Visit, body: Incoming, client: &str) -> (Received, Option<Observed>) {
        let mut reader = Reader::new(body, self.config.max_body_bytes as usize, self.patience);
        if reader.is_empty() {
            return (Received::Whole(Bytes::new()), None);
        }
        let evicted = Arc::new(Notify::new());
        let waiting = self.permits.waiting_for(client, evicted.clone());
        if let Ok(body) = timeout(BODY_GRACE, reader.read(&waiting)).await {
            return (body, None);
        }
        let is_body_signed = self.signatures.is_some() && visit.head.headers.contains_key("content-digest");
        let observed = if is_body_signed { None } else { Some(self.observe(visit, None).await) };
        let is_denied = |Observed { signature, classified }: &Observed| {
            let policy = self.policy.current(&self.log);
            self.with_case(visit, signature, &policy, &classified.arrival, |case| case.is_denied_already())
        };
        if observed.as_ref().is_some_and(is_denied) {
            return (reader.give_up(), observed);
        }
        let body = tokio::select! {
            biased;
            body = reader.read(&waiting) => Some(body),
            () = evicted.notified() => None,
        };
        (body.unwrap_or_else(|| reader.give_up()), observed)
    }

    async fn observe(&self, visit: &Visit, body: Option<&Bytes>) -> Observed {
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
    fn observe_again(&self, visit: &Visit, Observed { signature, classified: earlier }: Observed) -> Observed {
        let mut classified = self.classify(visit, visit.head.method.as_str(), &visit.target, &signature);
        classified.arrival.rate = earlier.arrival.rate;
        classified.arrival.challenge = earlier.arrival.challenge;
        Observed { signature, classified }
    }

    fn count(&self, Arrival { rate, subject, remote, .. }: &mut Arrival) {
        let source = if rate.by == RateSource::Agent { subject } else { remote };
        let mut rates = self.rates.lock().unwrap_or_else(PoisonError::into_inner);
        *rate = rates.hit(rate.by, source, self.started.elapsed());
    }

    fn classify(&self, visit: &Visit, method: &str, target: &Target, signature: &Option<SignatureCheck>) -> Classified {
        let revoked = self.revoked.current(&self.log);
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

    /// For an arrival that the decision lets through.
    async fn pass_on(
        &self,
        visit: &Visit,
        body: &Received,
        is_committed_first: bool,
        record: &mut Record,
        passage: Passage,
    ) -> Outcome {
        let method = &visit.head.method;
        let Some(body) = body.whole() else {
            let reason = "the request body did not arrive whole and was not relayed";
            return Outcome::Withheld(StatusCode::REQUEST_TIMEOUT, reason.into());
        };
        if NEVER_RELAYED.contains(&method.as_str()) {
            return Outcome::Withheld(StatusCode::METHOD_NOT_ALLOWED, format!("{method} is never relayed"));
        }
        if is_committed_first && let Err(error) = self.issuer.authorize(record).await {
            let is_enforced = self.config.mode == Mode::Enforce;
            let fate = if is_enforced { "withheld for want of" } else { "relayed without" };
            self.log.error(format!("request {} was {fate} its authorization. {}", visit.id, error.with_fix()));
            if is_enforced {
                let reason =
                    format!("the log did not commit the authorization, so the request was not relayed: {error}");
                return Outcome::Withheld(StatusCode::SERVICE_UNAVAILABLE, reason);
            }
        }
        Outcome::Relayed(self.relay.send(&visit.head, &visit.target, body.clone(), passage).await)
    }

    /// The receipt comes first: no answer leaves that a kill could leave unrecorded.
    async fn conclude(&self, id: &str, arrival: &Arrival, record: Record, outcome: Outcome) -> Response<Bytes> {
        let issued = match self.issuer.issue(record, outcome.execution()).await {
            Ok(issued) => issued,
            Err(error) => {
                self.log.error(format!("receipt {id} ({}) was not written. {}", outcome.name(), error.with_fix()));
                return outcome.unrecorded(id);
            }
        };
        let has_passed = arrival.challenge.as_ref().is_some_and(|signal| signal.outcome == ChallengeOutcome::Passed);
        let mut response = outcome.into_answer(id, self.config.challenge.as_ref().filter(|_| !has_passed));
        if issued == Issued::Pending {
            response.headers_mut().insert(LOG_PENDING, HeaderValue::from_static("true"));
        }
        response
    }
}
