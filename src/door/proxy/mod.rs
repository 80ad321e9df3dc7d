//! The door as a reverse proxy in front of a [`Gate`].
//!
//! [`Door::open`] reads what `door.json` names, and [`Door::serve`] takes clients until it is told to stop.
//! `handle` has one request's way through it.

mod answer;
mod body;
mod connections;
mod entrance;
mod handle;
mod headers;
mod pace;
mod permits;
mod relay;
mod setup;
mod socket;

use std::sync::Arc;
use std::time::Duration;

use connections::Connections;
use tokio::net::TcpListener;

use super::gate::Gate;
use super::gate::event::{Event, Events};
use crate::clock::Clock;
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
        let mut connections = Connections::new(self.permits.total());
        tokio::select! {
            never = connections.accept(listener, &self) => match never {},
            () = stop => {}
        }
        self.gate.events.emit(Event::Stopping { in_flight: self.permits.taken() });
        connections.drain(self.relay.timeout + 2 * self.client_timeout).await;
        // An arrival outlives its connection, and holds its permit until its receipt is written.
        self.permits.all_returned().await;
        self.gate.issuer.close().await;
    }

    pub fn origin(&self) -> &HttpUrl {
        &self.relay.url
    }
}
