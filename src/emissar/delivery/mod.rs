//! Delivers a signed webhook as Front Door does, and judges what comes back.

pub mod journal;
pub mod signing;

use std::time::{Duration, Instant, SystemTime};

use bytes::Bytes;

use super::contract::Attempt;
use super::contract::answer::Breakdown;
use super::contract::{Answer, limits, notice, retry};
use crate::clock::Clock;
use crate::error::Flaw;
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response, Shortage};
use crate::keys::WebhookSecrets;
use crate::random;
use crate::sign::webhook;
use crate::time::{Time, roughly};
use journal::{Entry, Handler, RoundTrip};
use signing::Signing;

/// One webhook: the same id and body on every attempt.
#[derive(Clone)]
pub struct Delivery<'a> {
    pub url: &'a HttpUrl,
    pub secrets: &'a WebhookSecrets,
    pub id: String,
    pub body: Bytes,
}

/// Every attempt of a delivery, and what the last one got.
pub struct Sent {
    pub trips: Vec<RoundTrip>,
    pub last: Result<Response, Failure>,
}

/// A delivery that was made once more.
pub struct Replayed {
    pub entry: Entry,
    pub last: Result<Response, Failure>,
    /// Why Front Door would not have taken the answer.
    pub breakdown: Option<Breakdown>,
}

/// The hosted service's, so that a filter which would stop it stops the mock too.
pub const USER_AGENT: &str = "EmissarFrontDoor/0.1 (+https://emissar.ai/product/front-door)";

impl Delivery<'_> {
    /// One attempt's request, signed for `at`.
    pub fn request(&self, at: Time) -> Request {
        self.request_as(Signing::Usual, at)
    }

    pub fn request_as(&self, signing: Signing, at: Time) -> Request {
        let mut request = Request::post_json(self.url, self.body.clone());
        request.headers.push("User-Agent", USER_AGENT);
        request.headers.replace(&match signing {
            Signing::Usual => webhook::headers(self.secrets, &self.id, at, &self.body),
            _ => signing.headers(self.secrets, &self.id, at, &self.body),
        });
        request
    }

    pub async fn attempt(&self, client: &Client, time: Duration) -> (RoundTrip, Result<Response, Failure>) {
        attempt(client, &self.request(Time::now()), time).await
    }

    /// Delivers a turn, with retries, inside `budget`.
    pub async fn run(
        &self,
        client: &Client,
        budget: Duration,
        on_attempt: impl FnMut(Attempt, Option<&Failure>),
    ) -> Sent {
        with_retries(budget, |time| self.attempt(client, time), on_attempt).await
    }

    /// Delivers a notice: one retry after any failure, and `time` for each attempt.
    pub async fn notify(&self, client: &Client, clock: &Clock, time: Duration) -> Sent {
        let (first, last) = self.attempt(client, time).await;
        if read_notice_answer(self.url, &last, time).is_ok() {
            return Sent { trips: vec![first], last };
        }
        clock.sleep(notice::RETRY_WAIT).await;
        let (second, last) = self.attempt(client, time).await;
        Sent { trips: vec![first, second], last }
    }

    /// One attempt, judged as a turn's or as a notice's, whichever the body is.
    pub async fn replay(&self, client: &Client, signing: Signing, time: Duration) -> Replayed {
        let (trip, last) = attempt(client, &self.request_as(signing, Time::now()), time).await;
        let breakdown = match notice::Kind::of(&self.body) {
            Some(_) => read_notice_answer(self.url, &last, time).err(),
            None => read_answer(self.url, &last, time).err(),
        };
        let mut entry = self.entry(Handler::Replay, vec![trip]);
        entry.summary.signing = signing;
        Replayed { entry, last, breakdown }
    }

    pub fn entry(&self, handler: Handler, trips: Vec<RoundTrip>) -> Entry {
        Entry::new(handler, self.url, &self.id, &self.body, trips)
    }
}

pub async fn attempt(client: &Client, request: &Request, time: Duration) -> (RoundTrip, Result<Response, Failure>) {
    let (at, started) = (Time::now(), Instant::now());
    let result = client.send(request, Bounds { time, bytes: limits::ANSWER_BYTES }).await;
    (RoundTrip::new(at, started.elapsed(), &request.headers, result.as_ref()), result)
}

/// Makes attempts as Front Door does. Each is given the time that is left.
pub async fn with_retries<F: Future<Output = (RoundTrip, Result<Response, Failure>)>>(
    budget: Duration,
    attempt: impl Fn(Duration) -> F,
    mut on_attempt: impl FnMut(Attempt, Option<&Failure>),
) -> Sent {
    let started = Instant::now();
    let left = || budget.saturating_sub(started.elapsed());
    let mut trips = Vec::new();
    loop {
        let (trip, last) = attempt(left()).await;
        let is_retried = trip.attempt.status.is_none_or(retry::is_retried);
        on_attempt(trip.attempt.clone(), last.as_ref().err());
        trips.push(trip);
        let retry_after = last.as_ref().ok().and_then(|response| response.retry_after(SystemTime::now()));
        match retry::wait(trips.len(), retry_after, left(), random::fraction()).filter(|_| is_retried) {
            Some(wait) => tokio::time::sleep(wait).await,
            None => return Sent { trips, last },
        }
    }
}

/// The last attempt's answer, or why there is none.
pub fn read_answer(url: &HttpUrl, result: &Result<Response, Failure>, budget: Duration) -> Result<Answer, Breakdown> {
    let response = result.as_ref().map_err(|failure| breakdown(url, failure, budget))?;
    let fix = match response.status {
        200..300 => return Answer::parse(&response.body).map_err(Breakdown::unreadable),
        300..400 => "redirects are not followed, so give the final URL",
        400 | 401 | 403 => {
            "if it refused the signature, give it the secret that signs here (`frontdoor mock secrets` prints the development one) and have it verify the raw body"
        }
        404 | 405 => "check the URL's path, and that it takes POST",
        _ => "read its own log, and have it answer 2xx with a `status`, even to decline",
    };
    Err(Breakdown::http_status(response.status, Flaw::new(format!("{url} answered {}", response.summary()), fix)))
}

/// Any 2xx takes a notice, whatever its body.
pub fn read_notice_answer(url: &HttpUrl, result: &Result<Response, Failure>, time: Duration) -> Result<(), Breakdown> {
    match result {
        Ok(Response { status: 200..300, .. }) | Err(Failure::TooLarge { status: 200..300, .. }) => Ok(()),
        Ok(response @ Response { status: 500.., .. }) => Err(Breakdown::http_status(
            response.status,
            Flaw::new(
                format!("{url} answered {}", response.summary()),
                "read its own log, and have it answer a notice with any 2xx",
            ),
        )),
        Err(failure @ Failure::Timeout(_)) => Err(Breakdown::timed_out(Flaw::new(
            format!("{url}: {failure}"),
            "answer a notice first, and do its work afterwards",
        ))),
        _ => read_answer(url, result, time).map(drop),
    }
}

/// What a call without a response means, for any kind of connector.
pub fn breakdown(url: &HttpUrl, failure: &Failure, budget: Duration) -> Breakdown {
    match failure {
        _ if failure.shortage() == Some(Shortage::Files) => Breakdown {
            told: "Front Door is overloaded, and could not call the business's system. Try again later.".into(),
            reason: Flaw::new(
                format!("frontdoor ran out of file descriptors before it could reach {url}, which is not at fault"),
                "raise the hard limit on open files (`ulimit -Hn`), or send fewer requests at a time",
            ),
        },
        Failure::Connect(_) => Breakdown::unreachable(Flaw::new(
            format!("{url}: {failure}"),
            failure.certificate_fix().unwrap_or("start it, or correct the URL"),
        )),
        Failure::Broken(_) => {
            Breakdown::unreachable(Flaw::new(format!("{url}: {failure}"), "its own log should say why"))
        }
        Failure::Timeout(_) => Breakdown::timed_out(Flaw::new(
            format!("{url} gave no full answer within the time budget of {}", roughly(budget)),
            "answer sooner, or raise `timeoutSeconds`",
        )),
        Failure::TooLarge { status: 200..300, .. } => {
            Breakdown::unreadable(Flaw::new(failure.to_string(), "send less"))
        }
        Failure::TooLarge { status, .. } => Breakdown::http_status(
            *status,
            Flaw::new(format!("{url} answered HTTP {status}"), "its own log should say why"),
        ),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn our_own_lack_of_file_descriptors_is_not_blamed_on_the_endpoint() {
        let url = "http://127.0.0.1:3000/".parse().unwrap();
        let reason = |code| {
            let failure = Failure::Connect(crate::http::Obstacle::of(&std::io::Error::from_raw_os_error(code)));
            breakdown(&url, &failure, Duration::ZERO).reason.fix
        };
        assert!(reason(libc::EMFILE).contains("ulimit") && !reason(libc::EMFILE).contains("start it"));
        assert!(reason(libc::ECONNREFUSED).contains("start it"));
    }
}
