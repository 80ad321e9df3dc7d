//! The door as a reverse proxy in front of a [`Gate`].
//!
//! [`Door::open`] reads what `door.json` names, and [`Door::serve`] takes clients until it is told to stop.
//! `handle` has one request's way through it.

mod answer;
mod body;
mod entrance;
mod handle;
mod headers;
mod permits;
mod relay;
mod setup;

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use super::gate::Gate;
use super::gate::event::{Event, Events};
use crate::clock::Clock;
use crate::http::server::Server;
use crate::http::{Client, HttpUrl};

pub struct Door {
    pub gate: Gate,
    relay: relay::Relay,
    permits: permits::Permits,
    client_timeout: Duration,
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
        let door = self.clone();
        let server = Server {
            handler: Box::new(move |request, peer| Box::pin(door.clone().answer(request, peer))),
            client_timeout: self.client_timeout,
            max_in_flight: self.permits.total(),
            drain_time: self.relay.timeout + 2 * self.client_timeout,
        };
        let stop = async {
            stop.await;
            self.gate.events.emit(Event::Stopping { in_flight: self.permits.taken() });
        };
        server.serve(listener, stop).await;
        // An arrival outlives its connection, and holds its permit until its receipt is written.
        self.permits.all_returned().await;
        self.gate.issuer.close().await;
    }

    pub fn origin(&self) -> &HttpUrl {
        &self.relay.url
    }
}
