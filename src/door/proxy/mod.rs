//! The door as a server in front of a [`Gate`]: a reverse proxy, or with `authz` the one that a proxy asks.
//!
//! [`Door::open`] reads what `door.json` names, and [`Door::serve`] takes clients until it is told to stop.
//! `handle` has one request's way through it.

mod admin;
mod answer;
mod authz;
mod body;
mod entrance;
mod handle;
mod headers;
mod metrics;
mod permits;
mod pool;
mod relay;
mod setup;
mod stream;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::watch;

use super::gate::Gate;
use super::gate::event::{Event, Events};
use crate::clock::Clock;
use crate::events::Sink;
use crate::http::server::Server;
use crate::http::{Client, HttpUrl};

pub struct Door {
    front: Mutex<Arc<Front>>,
    client: Client,
    metrics: Arc<metrics::Metrics>,
}

/// The door under one reading of `door.json`. A request keeps the one that it arrived at.
pub struct Front {
    pub gate: Gate,
    /// `None` under `authz`.
    relay: Option<relay::Relay>,
    shared: Arc<Shared>,
}

/// What outlasts a reload.
struct Shared {
    permits: permits::Permits,
    streams: permits::Permits,
    client_timeout: Duration,
    is_stopping: watch::Sender<bool>,
    has_warned_of_proxy: AtomicBool,
}

pub struct Options {
    /// How long a client may keep the door waiting.
    pub client_timeout: Duration,
    pub client: Client,
    pub clock: Clock,
    pub events: Events,
}

impl Door {
    /// Serves until `stop`, then lets the arrivals in flight finish.
    pub async fn serve(self: Arc<Self>, listener: TcpListener, stop: impl Future<Output = ()>) {
        let front = self.front();
        let shared = front.shared.clone();
        let events = front.gate.events.clone();
        let door = self.clone();
        let unreadable = events.clone();
        let server = Server {
            handler: Box::new(move |request, peer| Box::pin(door.front().answer(request, peer))),
            on_unreadable: Sink::new(move |(status, reason)| unreadable.emit(Event::TurnedAway { status, reason })),
            client_timeout: shared.client_timeout,
            // A kept connection to the origin has two descriptors.
            max_in_flight: shared.permits.total() * 3 / 2 + shared.streams.total(),
            drain_time: front.relay.as_ref().map_or(Duration::ZERO, |relay| relay.timeout) + 2 * shared.client_timeout,
        };
        drop(front);
        let stop = async {
            stop.await;
            shared.is_stopping.send_replace(true);
            events.emit(Event::Stopping { in_flight: shared.permits.taken() + shared.streams.taken() });
        };
        server.serve(listener, stop).await;
        // An arrival outlives its connection, and holds a permit until its receipt is written.
        shared.permits.all_returned().await;
        shared.streams.all_returned().await;
        self.front().gate.issuer.close().await;
    }

    pub fn front(&self) -> Arc<Front> {
        self.front.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Front {
    pub fn origin(&self) -> Option<&HttpUrl> {
        self.relay.as_ref().map(|relay| &relay.url)
    }
}
