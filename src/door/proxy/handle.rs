//! One request's way through the door: read the body, pass the gate, relay, answer.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use http::{HeaderName, HeaderValue, Request, Response, StatusCode};
use hyper::body::{Body as _, Incoming};
use tokio::sync::{Notify, OwnedSemaphorePermit};
use tokio::time::timeout;

use super::Front;
use super::answer::{Ending, Exchange, close_after};
use super::body::{Outgoing, Reader, Received};
use super::headers::{self, CLASS, Passage, RECEIPT, SUBJECT};
use super::relay::Sent;
use super::stream::Stream;
use crate::door::classify::client_address;
use crate::door::gate::{Observed, Visit};
use crate::door::policy::readings::NEVER_RELAYED;
use crate::door::target::Target;
use crate::http::server::Peer;

/// What follows the decision.
enum Next {
    Answer(Ending),
    /// The request has yet to be sent, on a route that streams.
    Upload(reqwest::Request, OwnedSemaphorePermit),
    /// Its answer is an event stream.
    Download(reqwest::Response, OwnedSemaphorePermit),
}

/// A body that takes longer is waited for only if the decision needs it.
const BODY_GRACE: Duration = Duration::from_millis(100);

impl Front {
    pub(super) async fn handle(
        self: Arc<Self>,
        request: Request<Incoming>,
        peer: Peer,
        permit: OwnedSemaphorePermit,
    ) -> Response<Body> {
        let gate = &self.gate;
        let (head, incoming) = request.into_parts();
        let address = peer.address.ip().to_canonical();
        let client = client_address(&gate.config, &head.headers, &address.to_string());
        let target = Target::parse(&head.uri.to_string());
        let is_streamed = gate.config.is_streamed(gate.config.route_name(head.method.as_str(), &target));
        let visit = gate.arrive(head, target, address);
        let has_body = !incoming.is_end_stream();
        let (body, observed, upload) = if gate.config.is_authz() || is_streamed && has_body {
            (Received::Unseen, None, Some(incoming))
        } else {
            let (body, observed) = self.receive(&visit, incoming, &client).await;
            (body, observed, None)
        };
        let observed = match observed {
            Some(earlier) => gate.observe_again(&visit, earlier),
            None => gate.observe(&visit, body.whole()).await,
        };
        let judged = gate.judge(&visit, observed, body.as_judged());
        let subject = headers::subject(&judged.arrival);
        let id = HeaderValue::from_str(&visit.id).expect("a UUID is ASCII");
        let marks = [(RECEIPT, id), (CLASS, HeaderValue::from_static(judged.arrival.class.as_str()))];
        let mut exchange = Exchange { visit, judged };

        let mut response = match self.pass_on(&mut exchange, &body, is_streamed, marks.clone()).await {
            Next::Answer(ending) => {
                let mut response = exchange.conclude(gate, ending).await;
                if has_body && body.whole().is_none() {
                    close_after(&mut response);
                }
                let waiting = || self.shared.permits.waiting_for(&client, peer.hang_up);
                response.map(|body| Body::new(Outgoing::holding(body, permit, waiting)))
            }
            Next::Upload(request, stream_permit) => {
                drop(permit);
                Stream::new(self.clone(), exchange, peer, stream_permit).send(request, upload).await
            }
            Next::Download(answer, stream_permit) => {
                let stream = Stream::new(self.clone(), exchange, peer, stream_permit);
                stream.has_sent(body.whole().map_or(&[], |bytes| bytes));
                stream.download(answer)
            }
        };
        response.headers_mut().extend(marks);
        if gate.config.is_authz() {
            // If it were left out, some proxies would pass the client's own on.
            response.headers_mut().insert(SUBJECT, subject.unwrap_or(HeaderValue::from_static("")));
        }
        response
    }

    /// Reads the body, unless the request is denied without it. That takes observing it first.
    async fn receive(&self, visit: &Visit, body: Incoming, client: &str) -> (Received, Option<Observed>) {
        let mut reader = Reader::new(body, self.gate.config.max_body_bytes as usize, self.shared.client_timeout);
        if reader.is_empty() {
            return (Received::Whole(Bytes::new()), None);
        }
        let evicted = Arc::new(Notify::new());
        let waiting = self.shared.permits.waiting_for(client, evicted.clone());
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

    async fn pass_on(
        &self,
        Exchange { visit, judged }: &mut Exchange,
        body: &Received,
        is_streamed: bool,
        marks: [(HeaderName, HeaderValue); 2],
    ) -> Next {
        let withheld = |status, reason: &str| Next::Answer(Ending::Withheld(status, reason.into()));
        let method = &visit.head.method;
        if let Some(refusal) = &judged.refusal {
            return Next::Answer(Ending::Refused(refusal.clone()));
        }
        if matches!(body, Received::Incomplete(_)) {
            return withheld(StatusCode::REQUEST_TIMEOUT, "the request body did not arrive whole and was not relayed");
        }
        if NEVER_RELAYED.contains(&method.as_str()) {
            return withheld(StatusCode::METHOD_NOT_ALLOWED, &format!("{method} is never relayed"));
        }
        if self.relay.is_some() && !is_streamed && headers::is_websocket(&visit.head.headers) {
            return withheld(
                StatusCode::BAD_REQUEST,
                "a WebSocket is relayed only on a route that has \"stream\": true in door.json",
            );
        }
        let stream_permit = match is_streamed.then(|| self.shared.streams.try_take()) {
            Some(None) => return Next::Answer(Ending::NoStreamLeft),
            taken => taken.flatten(),
        };
        if let Err(reason) = self.gate.authorize(visit, judged).await {
            return withheld(StatusCode::SERVICE_UNAVAILABLE, &reason);
        }
        let Some(relay) = &self.relay else { return Next::Answer(Ending::LeftToProxy) };
        let passage = Passage {
            peer: visit.peer,
            marks,
            subject: headers::subject(&judged.arrival),
            version: visit.head.version,
            grant_was_in_authorization: judged.grant_was_in_authorization,
        };
        let request = relay.request(visit, passage);
        if let Some(permit) = stream_permit {
            return Next::Upload(request, permit);
        }
        let answer = match relay.send(request, body.whole().cloned().unwrap_or_default(), judged.is_read()).await {
            Sent::Ended(relayed) => return Next::Answer(Ending::Relayed(relayed)),
            Sent::Streaming(answer) => answer,
        };
        let abandoned = |why: &str| {
            Next::Answer(Ending::Abandoned(StatusCode::BAD_GATEWAY, format!("it began an event stream, and {why}")))
        };
        let Some(permit) = self.shared.streams.try_take() else { return abandoned("the door is at maxStreams") };
        judged.commit_first();
        match self.gate.authorize(visit, judged).await {
            Ok(()) => Next::Download(answer, permit),
            Err(_) => abandoned("the log did not commit it"),
        }
    }
}
