//! One request's way through the reverse proxy: read the body, pass the gate, relay, answer.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http::{HeaderName, HeaderValue, Request, Response, StatusCode};
use hyper::body::Incoming;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::Door;
use super::answer::{Ending, close_after};
use super::body::{Reader, Received};
use super::headers::{CLASS, LOG_PENDING, Passage, RECEIPT};
use crate::door::arrival::ChallengeOutcome;
use crate::door::gate::{Judged, Observed, Visit};
use crate::door::policy::readings::NEVER_RELAYED;
use crate::door::receipt::Issued;

/// A body that takes longer is waited for only if the decision needs it.
const BODY_GRACE: Duration = Duration::from_millis(100);

impl Door {
    pub(super) async fn handle(&self, request: Request<Incoming>, peer: IpAddr, client: &str) -> Response<Bytes> {
        let gate = &self.gate;
        let (head, body) = request.into_parts();
        let visit = gate.arrive(head, peer);
        let (body, observed) = self.receive(&visit, body, client).await;
        let observed = match observed {
            Some(earlier) => gate.observe_again(&visit, earlier),
            None => gate.observe(&visit, body.whole()).await,
        };
        let mut judged = gate.judge(&visit, observed, body.as_judged());

        let id = HeaderValue::from_str(&visit.id).expect("a UUID is ASCII");
        let marks = [(RECEIPT, id), (CLASS, HeaderValue::from_static(judged.arrival.class.as_str()))];
        let outcome = match judged.refusal.clone() {
            Some(refusal) => Ending::Refused(refusal),
            None => self.pass_on(&visit, &body, &mut judged, marks.clone()).await,
        };
        let has_passed = judged.arrival.challenge.as_ref().is_some_and(|it| it.outcome == ChallengeOutcome::Passed);
        let recorded = gate.record(&visit, judged, outcome.execution(), outcome.trouble()).await;

        let mut response = match recorded.issued {
            Some(_) => outcome.into_answer(&visit.id, gate.config.challenge.as_ref().filter(|_| !has_passed)),
            None => outcome.unrecorded(&visit.id),
        };
        if recorded.issued == Some(Issued::Pending) {
            response.headers_mut().insert(LOG_PENDING, HeaderValue::from_static("true"));
        }
        response.headers_mut().extend(marks);
        if body.whole().is_none() {
            close_after(&mut response);
        }
        gate.report(visit, recorded, response.status());
        response
    }

    /// Reads the body, unless the request is denied without it. That takes observing it first.
    async fn receive(&self, visit: &Visit, body: Incoming, client: &str) -> (Received, Option<Observed>) {
        let mut reader = Reader::new(body, self.gate.config.max_body_bytes as usize, self.client_timeout);
        if reader.is_empty() {
            return (Received::Whole(Bytes::new()), None);
        }
        let evicted = Arc::new(Notify::new());
        let waiting = self.permits.waiting_for(client, evicted.clone());
        if let Ok(body) = timeout(BODY_GRACE, reader.read(&waiting)).await {
            return (body, None);
        }
        let observed = if self.gate.is_body_signed(visit) { None } else { Some(self.gate.observe(visit, None).await) };
        if observed.as_ref().is_some_and(|observed| self.gate.is_denied_already(visit, observed)) {
            return (reader.give_up(), observed);
        }
        let body = tokio::select! {
            biased;
            body = reader.read(&waiting) => Some(body),
            () = evicted.notified() => None,
        };
        (body.unwrap_or_else(|| reader.give_up()), observed)
    }

    /// For a request that the decision lets through.
    async fn pass_on(
        &self,
        visit: &Visit,
        body: &Received,
        judged: &mut Judged,
        marks: [(HeaderName, HeaderValue); 2],
    ) -> Ending {
        let method = &visit.head.method;
        let Some(body) = body.whole() else {
            let reason = "the request body did not arrive whole and was not relayed";
            return Ending::Withheld(StatusCode::REQUEST_TIMEOUT, reason.into());
        };
        if NEVER_RELAYED.contains(&method.as_str()) {
            return Ending::Withheld(StatusCode::METHOD_NOT_ALLOWED, format!("{method} is never relayed"));
        }
        if let Err(reason) = self.gate.authorize(visit, judged).await {
            return Ending::Withheld(StatusCode::SERVICE_UNAVAILABLE, reason);
        }
        let passage =
            Passage { peer: visit.peer, marks, grant_was_in_authorization: judged.grant_was_in_authorization };
        Ending::Relayed(self.relay.send(&visit.head, &visit.target, body.clone(), passage).await)
    }
}
