//! One task's deliveries: the first with its retries, and perhaps a duplicate.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep, timeout};

use crate::emissar::contract::answer::{Breakdown, Status};
use crate::emissar::contract::{fields, retry};
use crate::emissar::delivery::{self, Delivery};
use crate::files::KB;
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response, Scheme, Shortage};
use crate::keys::WebhookSecrets;
use crate::sign::webhook::new_id;

pub struct Sender {
    pub url: HttpUrl,
    pub keeps_connections: bool,
    secrets: WebhookSecrets,
    http: Client,
    requests: AtomicU64,
}

/// A delivery, after its retries.
pub struct Delivered {
    pub answer: Result<Status, (Cause, Breakdown)>,
    pub last: Result<Response, Failure>,
    pub attempts: u64,
    pub ended: Instant,
    /// What this machine ran out of, on any attempt.
    pub shortage: Option<Shortage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Cause {
    Timeout,
    NoConnection,
    BrokenConnection,
    Status(u16),
    BadAnswer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Overlapping,
    Afterwards,
}

/// All that became of a task. It has a duplicate only where there is an answer to compare that with.
pub struct Ended {
    pub first: Delivered,
    pub duplicate: Option<(Timing, Delivered)>,
}

/// Up to this rate every request has a new connection. Above it, the closed ones could use up the ports.
const NEW_CONNECTIONS_UP_TO: f64 = 100.0;
/// The duplicate has a new timestamp, and an answer that holds the time in seconds has moved on.
const AFTERWARDS: Duration = Duration::from_millis(1_050);
/// With fewer, "address not available" means a name with an IPv6 address, on a machine without IPv6.
const REQUESTS_THAT_USE_UP_PORTS: u64 = 1_000;

impl Sender {
    /// The guide does not say that Front Door keeps connections open, and an idle one stalls a server that has
    /// a worker for each. So they are kept only at a high rate, and only if the server answers beside an idle one.
    pub async fn new(url: &HttpUrl, secrets: &WebhookSecrets, http: &Client, rate: f64) -> Self {
        let keeps_connections = rate > NEW_CONNECTIONS_UP_TO && answers_beside_idle(http, url).await;
        let http = if keeps_connections { http.clone() } else { http.probing() };
        Self { url: url.clone(), keeps_connections, secrets: secrets.clone(), http, requests: AtomicU64::new(0) }
    }

    /// Every attempt so far.
    pub fn requests(&self) -> u64 {
        self.requests.load(Ordering::Relaxed)
    }

    pub async fn send(&self, body: Bytes, budget: Duration, duplicate: Option<Timing>) -> Ended {
        let delivery = Delivery { url: &self.url, secrets: &self.secrets, id: new_id(), body };
        // Boxed, so that a task without a duplicate does not carry the room for one.
        let deliver = || Box::pin(self.deliver(&delivery, budget));
        let (first, second) = match duplicate {
            Some(Timing::Overlapping) => {
                let (one, other) = tokio::join!(deliver(), deliver());
                // Either may have arrived first, and the other may rightly have been told to wait.
                let rank = |delivered: &Delivered| (delivered.answer.is_err(), delivered.ended);
                if rank(&one) <= rank(&other) { (one, Some(other)) } else { (other, Some(one)) }
            }
            _ => (deliver().await, None),
        };
        let second = match duplicate {
            _ if first.answer.is_err() => None,
            Some(Timing::Afterwards) => {
                sleep(AFTERWARDS).await;
                Some(deliver().await)
            }
            _ => second,
        };
        Ended { first, duplicate: duplicate.zip(second) }
    }

    async fn deliver(&self, delivery: &Delivery<'_>, budget: Duration) -> Delivered {
        let mut shortage = None;
        let sent = delivery.run(&self.http, budget, |_, failure| {
            let before = self.requests.fetch_add(1, Ordering::Relaxed);
            let lacking = failure.and_then(Failure::shortage);
            shortage = shortage.or(lacking.filter(|it| *it == Shortage::Files || before >= REQUESTS_THAT_USE_UP_PORTS));
        });
        let sent = sent.await;
        let ended = Instant::now();
        let answer = delivery::read_answer(&self.url, &sent.last, budget);
        let answer = answer.map(|answer| answer.status).map_err(|breakdown| (Cause::of(&sent.last), breakdown));
        Delivered { answer, last: sent.last, attempts: sent.trips.len() as u64, ended, shortage }
    }
}

/// Leaves one connection idle, and asks on another. A GET makes nothing act, and any answer to it will do.
/// A server that speaks TLS is taken to serve many.
async fn answers_beside_idle(http: &Client, url: &HttpUrl) -> bool {
    const BOUNDS: Bounds = Bounds { time: Duration::from_secs(2), bytes: KB };
    if url.scheme() == Scheme::Https {
        return true;
    }
    let port = url.as_url().port().unwrap_or(url.scheme().default_port());
    let address = format!("{}:{port}", url.as_url().host_str().unwrap_or_default());
    let _idle = timeout(BOUNDS.time, TcpStream::connect(address)).await;
    !matches!(http.probing().send(&Request::new("GET", url), BOUNDS).await, Err(Failure::Timeout(_)))
}

impl Delivered {
    /// As JSON, in any spelling.
    pub fn has_answer_of(&self, other: &Self) -> bool {
        let (Ok(ours), Ok(theirs)) = (&self.last, &other.last) else { return false };
        let json = |response: &Response| serde_json::from_slice::<Value>(&response.body).ok();
        self.answer.is_ok() && json(ours).zip(json(theirs)).is_some_and(|(ours, theirs)| fields::same(&ours, &theirs))
    }

    /// The guide's answer to a repeat whose first attempt is still running.
    pub fn was_told_to_wait(&self) -> bool {
        self.last.as_ref().is_ok_and(|response| response.status == 503 && response.headers.contains("retry-after"))
    }

    pub fn summary(&self) -> String {
        self.last.as_ref().map_or_else(Failure::to_string, Response::summary)
    }
}

impl Cause {
    /// Whether the endpoint gave its last word, as opposed to none in time.
    pub fn is_final(self) -> bool {
        match self {
            Self::Status(status) => !retry::is_retried(status),
            Self::BadAnswer => true,
            Self::Timeout | Self::NoConnection | Self::BrokenConnection => false,
        }
    }

    fn of(last: &Result<Response, Failure>) -> Self {
        match last {
            Ok(Response { status: 200..300, .. }) | Err(Failure::TooLarge { status: 200..300, .. }) => Self::BadAnswer,
            Ok(Response { status, .. }) | Err(Failure::TooLarge { status, .. }) => Self::Status(*status),
            Err(Failure::Timeout(_)) => Self::Timeout,
            Err(Failure::Connect(_)) => Self::NoConnection,
            Err(Failure::Broken(_)) => Self::BrokenConnection,
        }
    }
}
