//! Sends a check's requests, each on a connection of its own, and records them in the journal.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::sleep;

use super::probe::{Destination, Probe, Tried};
use crate::emissar::config::Supplier;
use crate::emissar::contract::limits;
use crate::emissar::delivery::journal::{Entry, Handler, RoundTrip};
use crate::emissar::delivery::signing::Signing;
use crate::emissar::delivery::{self, Delivery, Sent};
use crate::emissar::store::Store;
use crate::error::{Error, Result};
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response};
use crate::keys::WebhookSecrets;
use crate::time::Time;

/// Where the requests go, and what signs them.
pub struct Target {
    pub url: HttpUrl,
    pub secrets: WebhookSecrets,
    pub supplier: Supplier,
    /// Only one that differs from `secrets`, and may be used toward `url`.
    pub notice_secrets: Option<WebhookSecrets>,
    pub replica: Option<HttpUrl>,
    pub notices: Option<Notices>,
}

pub struct Notices {
    pub url: HttpUrl,
    /// The error says why nothing may be sent there.
    pub secrets: Result<WebhookSecrets>,
}

pub struct Prober<'a> {
    pub(super) target: &'a Target,
    http: Client,
    store: Result<Store>,
    unrecorded: OnceCell<Error>,
    timeouts: Cell<u32>,
    is_down: Cell<bool>,
    was_throttled: Cell<bool>,
}

/// Each takes a whole time budget, so a run gives up after this many.
const MAX_TIMEOUTS: u32 = 3;
/// Long enough for the server to read the first piece of a body by itself.
const PAUSE: Duration = Duration::from_millis(60);
/// For the server to accept a connection and read what has been sent.
pub const SETTLE: Duration = Duration::from_millis(30);

impl<'a> Prober<'a> {
    pub fn new(target: &'a Target, http: &Client, store: Result<Store>) -> Self {
        Self {
            target,
            http: http.probing(),
            store,
            unrecorded: OnceCell::new(),
            timeouts: Cell::new(0),
            is_down: Cell::new(false),
            was_throttled: Cell::new(false),
        }
    }

    /// Whether the latest request got HTTP 429.
    pub(super) fn was_throttled(&self) -> bool {
        self.was_throttled.get()
    }

    /// Why a request is missing from the journal.
    pub fn unrecorded(&self) -> Option<&Error> {
        self.store.as_ref().err().or(self.unrecorded.get())
    }

    /// Why sending more to the endpoint is of no use.
    pub(super) fn trouble(&self) -> Option<&'static str> {
        let is_stuck = self.timeouts.get() >= MAX_TIMEOUTS;
        (self.is_down.get().then_some("the endpoint has stopped taking connections"))
            .or(is_stuck.then_some("the endpoint has let the time run out too often"))
    }

    /// With Front Door's retries.
    pub(super) async fn deliver(&self, probe: Probe) -> Tried {
        let started = Instant::now();
        let sent = delivery::with_retries(probe.budget, |time| self.attempt(&probe, time), |_, _| {}).await;
        self.conclude(probe, sent, started).await
    }

    /// One attempt.
    pub(super) async fn send(&self, probe: Probe) -> Tried {
        let started = Instant::now();
        let (trip, last) = self.attempt(&probe, probe.budget).await;
        self.conclude(probe, Sent { trips: vec![trip], last }, started).await
    }

    /// A server that refuses without reading the body may reset the connection before its status is read.
    /// One broken connection therefore says nothing.
    pub(super) async fn send_forgery(&self, probe: Probe) -> Tried {
        let mut tried = self.send(probe.clone()).await;
        for _ in 0..2 {
            if matches!(tried.last, Err(Failure::Broken(_))) {
                tried = self.send(probe.clone()).await;
            }
        }
        tried
    }

    /// One attempt, whose last byte is held back until `pause` ends.
    pub(super) async fn send_after(&self, probe: Probe, pause: impl Future<Output = ()> + Send + 'static) -> Tried {
        let started = Instant::now();
        let (trip, last) = self.attempt_in_two(&probe, probe.budget, probe.body.len() - 1, pause).await;
        self.conclude(probe, Sent { trips: vec![trip], last }, started).await
    }

    /// One attempt. `cut` runs `delay` after its last byte has left, and then the connection is closed.
    pub(super) async fn send_and_cut(&self, probe: Probe, delay: Duration, cut: impl FnOnce()) -> Tried {
        let (at, started) = (Time::now(), Instant::now());
        let (release, released) = oneshot::channel();
        let pause = async move {
            sleep(SETTLE).await;
            release.send(()).ok();
        };
        let mut attempt = Box::pin(self.attempt_in_two(&probe, probe.budget, probe.body.len() - 1, pause));
        let mut moment = Box::pin(async {
            released.await.ok();
            sleep_exactly(delay).await;
        });
        let whole = tokio::select! {
            whole = &mut attempt => Some(whole),
            () = &mut moment => None,
        };
        cut();
        drop(attempt);
        let (trip, last) = whole.unwrap_or_else(|| {
            let failure = Failure::Broken("the check cut it off".into());
            (RoundTrip::new(at, started.elapsed(), &self.request(&probe, at).headers, Err(&failure)), Err(failure))
        });
        self.conclude(probe.clone(), Sent { trips: vec![trip], last }, started).await
    }

    async fn attempt(&self, probe: &Probe, time: Duration) -> (RoundTrip, Result<Response, Failure>) {
        match probe.split {
            Some(split) => self.attempt_in_two(probe, time, split, async { sleep(PAUSE).await }).await,
            None => delivery::attempt(&self.http, &self.request(probe, Time::now()), time).await,
        }
    }

    async fn attempt_in_two(
        &self,
        probe: &Probe,
        time: Duration,
        split: usize,
        pause: impl Future<Output = ()> + Send + 'static,
    ) -> (RoundTrip, Result<Response, Failure>) {
        let (at, started) = (Time::now(), Instant::now());
        let request = self.request(probe, at);
        let last = self.http.send_in_two(&request, Bounds { time, bytes: limits::ANSWER_BYTES }, split, pause).await;
        (RoundTrip::new(at, started.elapsed(), &request.headers, last.as_ref()), last)
    }

    fn url(&self, probe: &Probe) -> &HttpUrl {
        let other = match probe.to {
            Destination::Endpoint => None,
            Destination::Replica => self.target.replica.as_ref(),
            Destination::Notices => self.target.notices.as_ref().map(|notices| &notices.url),
        };
        other.unwrap_or(&self.target.url)
    }

    fn request(&self, probe: &Probe, at: Time) -> Request {
        let other = match (probe.signing, probe.to) {
            (Signing::WebhookSecret, _) => None,
            (_, Destination::Notices) => self.target.notices.as_ref().and_then(|it| it.secrets.as_ref().ok()),
            (Signing::NoticeSecret, _) => self.target.notice_secrets.as_ref(),
            _ => None,
        };
        let secrets = other.unwrap_or(&self.target.secrets);
        Delivery { url: self.url(probe), secrets, id: probe.id.clone(), body: probe.body.clone() }
            .request_as(probe.signing, at)
    }

    async fn conclude(&self, probe: Probe, Sent { trips, last }: Sent, started: Instant) -> Tried {
        let took = started.elapsed();
        let attempts = trips.len();
        let has_stumbled =
            trips.first().is_some_and(|trip| matches!(trip.attempt.status, None | Some(500 | 502 | 504)));
        if probe.to == Destination::Endpoint {
            self.was_throttled.set(matches!(last, Ok(Response { status: 429, .. })));
            self.is_down.set(matches!(last, Err(Failure::Connect(_))));
            self.timeouts.update(|count| count + u32::from(matches!(last, Err(Failure::Timeout(_)))));
        }
        let mut entry = Entry::new(Handler::Check, self.url(&probe), &probe.id, &probe.body, trips);
        entry.summary.signing = probe.signing;
        if let Ok(store) = &self.store
            && let Err(error) = store.journal(&mut entry).await
        {
            self.unrecorded.get_or_init(|| error);
        }
        let answer = delivery::read_answer(self.url(&probe), &last, probe.budget);
        let entry = entry.summary.number;
        Tried { probe, last, answer, attempts, has_stumbled, took, entry, acts: 0 }
    }
}

/// The runtime's timer counts whole milliseconds, and a quick handler is done within one.
async fn sleep_exactly(time: Duration) {
    let end = Instant::now() + time;
    if let Some(most) = time.checked_sub(Duration::from_millis(2)) {
        sleep(most).await;
    }
    std::thread::sleep(end.saturating_duration_since(Instant::now()));
}
