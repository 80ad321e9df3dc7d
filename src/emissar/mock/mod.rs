//! The local Front Door.
//!
//! [`engine`] holds the guide's rules and does no I/O. [`Mock`] loads a task, runs the engine,
//! commits the result and performs its effects. The `server` puts that on HTTP, the `console`
//! shows it in a browser, and every happening leaves as an [`Event`].

mod auto_review;
mod calls;
mod connectors;
mod console;
mod control;
mod diagnosis;
mod driver;
pub mod engine;
mod event;
mod handoff;
mod notices;
pub mod presence;
mod rate;
mod recent;
mod records;
mod reload;
mod remote;
pub mod script;
mod server;
mod setup;
pub mod simulate;
#[cfg(test)]
mod tests;
pub mod timeline;

use std::sync::{Arc, Mutex, PoisonError, RwLock};

pub use control::Heard;
pub use event::{Event, Events, HandoffStep};
use futures_util::FutureExt;
pub use records::Records;
pub use remote::RemoteMock;
pub use setup::{Options, Secrets, Setup};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use super::config::Config;
use super::store::Store;
use crate::clock::Clock;
use crate::error::Result;
use crate::http::{self, HttpUrl};
use crate::verify::directory::Directories;

pub struct Mock {
    /// The bare origin.
    pub url: HttpUrl,
    pub store: Store,
    setup: RwLock<Arc<Setup>>,
    options: Options,
    secrets: Secrets,
    http: http::Client,
    directories: Directories,
    handoff: handoff::Handoff,
    failed_signatures: diagnosis::Backlog,
    recent: recent::Recent,
    pass: console::Pass,
    rate: Mutex<rate::RateLimit>,
    script: Mutex<script::Script>,
    clock: Clock,
    events: Events,
}

/// What a mock is made from.
pub struct Parts<'a> {
    pub config: &'a Config,
    pub options: Options,
    pub secrets: Secrets,
    pub store: Store,
    pub http: http::Client,
    pub clock: Clock,
    pub events: Events,
}

/// A mock that is serving. Dropping it stops the mock.
pub struct Running {
    pub mock: Arc<Mock>,
    stop: oneshot::Sender<()>,
    server: JoinSet<()>,
    _tasks: JoinSet<()>,
}

impl Running {
    /// After `stop`, it takes no more callers, and returns once those that it has are answered.
    pub async fn serve_until(self, stop: impl Future<Output = ()>) {
        stop.await;
        self.stop.send(()).ok();
        self.server.join_all().await;
    }
}

impl Mock {
    /// Returns once it accepts connections.
    pub async fn start(parts: Parts<'_>, host: &str, port: u16) -> Result<Running> {
        let Parts { config, options, secrets, store, http, clock, events } = parts;
        let keys = reload::read_keys(&config.key_files());
        let setup = Setup::new(config, &options, &secrets)?;
        let (listener, url) = http::server::listen(host, port).await?;
        let directories = Directories::new(http.clone());
        let (failed_signatures, to_diagnose) = diagnosis::queue();
        let mock = Arc::new(Self {
            url,
            store,
            setup: RwLock::new(setup.into()),
            options,
            secrets,
            http,
            directories,
            handoff: handoff::Handoff::default(),
            failed_signatures,
            recent: recent::Recent::default(),
            pass: console::Pass::generate(),
            rate: Mutex::default(),
            script: Mutex::default(),
            clock,
            events,
        });
        mock.fail_interrupted_calls().await?;
        mock.setup().warnings(&mock.secrets).for_each(|warning| mock.events.emit(warning));

        let (stop, stopped) = oneshot::channel();
        let mut server = JoinSet::new();
        server.spawn(http::server::serve(listener, server::router(mock.clone()), stopped.map(drop)));
        let mut tasks = JoinSet::new();
        tasks.spawn(diagnosis::run(mock.clone(), to_diagnose));
        if let Some((choice, delay)) = mock.options.auto_review {
            tasks.spawn(auto_review::run(mock.clone(), choice, delay));
        }
        if mock.options.opens_tickets {
            tasks.spawn(handoff::outbox::run(mock.clone()));
        }
        if mock.options.reloads {
            tasks.spawn(reload::watch(mock.clone(), config.clone(), keys));
        }
        Ok(Running { mock, stop, server, _tasks: tasks })
    }

    /// The configuration as it now stands. A request keeps the one that it started with.
    pub fn setup(&self) -> Arc<Setup> {
        self.setup.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whoever has this link can use the console, for as long as the mock runs.
    pub fn console_link(&self) -> String {
        self.pass.link(&self.url)
    }

    /// A review's page. It goes out in notices, so it lets nobody in.
    fn review_url(&self, review_id: &str) -> String {
        format!("{}/console/reviews/{review_id}", self.url.origin())
    }
}
