//! The running door.
//!
//! [`Door::open`] reads what `door.json` names, and [`Door::serve`] takes clients until it is told to stop.
//! `handle` has one arrival's way through it.

mod answer;
mod body;
mod challenge;
mod connections;
mod entrance;
mod event;
mod handle;
mod headers;
mod live;
mod pace;
mod permits;
mod rate;
mod relay;
mod setup;
mod signature_type;
mod socket;
mod watched;
mod web_bot_auth;
mod writers;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use connections::Connections;
pub use event::{Event, Handled, Log};
use tokio::net::TcpListener;

use super::config::Config;
use super::keys::VerifyingKey;
use super::receipt::Issuer;
use crate::http::{Client, HttpUrl};

pub struct Door {
    config: Config,
    principals: Vec<VerifyingKey>,
    policy: Arc<live::LivePolicy>,
    revoked: Arc<live::LiveRevoked>,
    signatures: Option<web_bot_auth::Verifier>,
    challenger: Option<challenge::Challenger>,
    rates: Mutex<rate::Rates>,
    started: Instant,
    relay: relay::Relay,
    issuer: Issuer,
    permits: permits::Permits,
    patience: Duration,
    log: Log,
}

pub struct Options {
    /// How long a client may keep the door waiting.
    pub patience: Duration,
    pub client: Client,
    pub log: Log,
}

impl Door {
    /// Serves until `stop`, then lets the arrivals in flight finish.
    pub async fn serve(self: Arc<Self>, listener: TcpListener, stop: impl Future<Output = ()>) {
        let mut connections = Connections::new(self.permits.total());
        tokio::select! {
            never = connections.accept(listener, &self) => match never {},
            () = stop => {}
        }
        self.log.emit(Event::Stopping { in_flight: self.permits.taken() });
        connections.drain(self.relay.timeout + 2 * self.patience).await;
        // An arrival outlives its connection, and holds its permit until its receipt is written.
        self.permits.all_returned().await;
        self.issuer.close().await;
    }

    pub fn keyid(&self) -> &str {
        self.issuer.keyid()
    }

    pub fn policy_digest(&self) -> String {
        self.policy.current(&self.log).digest.clone()
    }

    pub fn origin(&self) -> &HttpUrl {
        &self.relay.url
    }

    /// What is allowed, but unlikely to be meant for long.
    pub fn cautions(&self) -> Vec<String> {
        let stand_in = self.challenger.as_ref().and_then(challenge::Challenger::stand_in);
        let stand_in = stand_in.map(|url| format!("Challenge tokens go to a stand-in at {url}, not to the provider."));
        live::caution(&self.policy.current(&self.log)).into_iter().chain(stand_in).collect()
    }
}
