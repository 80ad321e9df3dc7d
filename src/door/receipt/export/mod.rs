//! Telling collectors of each receipt. A collector is no evidence, so nothing waits for one and nothing is repeated.

mod otel;
mod splunk;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::Receipt;
use super::{Event, Events};
use crate::door::config::{Config, Otel, Splunk};
use crate::door::json::Json;
use crate::door::log::merkle::Inclusion;
use crate::door::service::{Secrets, credential, endpoint};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::{Bounds, Client, HttpUrl, Request};
use crate::time::Time;

pub struct Exporters(Vec<Arc<Exporter>>);

struct Exporter {
    format: Format,
    url: HttpUrl,
    headers: Vec<(String, String)>,
    client: Client,
    events: Events,
    /// A place for each export that is waiting or under way.
    queue: Arc<Semaphore>,
    connections: Semaphore,
    /// Since this was last reported.
    dropped: AtomicUsize,
}

enum Format {
    Otel(Otel),
    Splunk(Splunk),
}

const QUEUE: usize = 4096;
const CONNECTIONS: usize = 16;
const BOUNDS: Bounds = Bounds { time: Duration::from_secs(5), bytes: 64 * files::KB };
const DRAIN_WITHIN: Duration = Duration::from_secs(6);

impl Exporters {
    pub fn new(config: &Config, secrets: Secrets, client: &Client, events: &Events) -> Result<Self> {
        let mut all = Vec::new();
        let mut add = |format, url, headers| {
            let (queue, connections) = (Semaphore::new(QUEUE).into(), Semaphore::new(CONNECTIONS));
            let (client, events) = (client.clone(), events.clone());
            all.push(Arc::new(Exporter {
                format,
                url,
                headers,
                client,
                events,
                queue,
                connections,
                dropped: 0.into(),
            }));
        };
        if let Some(otel) = &config.otel {
            let headers = otel.headers_env.iter().map(|(name, variable)| otel_header(name, variable, secrets));
            add(Format::Otel(otel.clone()), endpoint("otel", &otel.url, "v1/traces")?, headers.collect::<Result<_>>()?);
        }
        if let Some(splunk) = &config.splunk {
            let headers = vec![("Authorization".into(), credential(secrets, "Splunk ", &splunk.token_env)?)];
            add(Format::Splunk(splunk.clone()), endpoint("splunk", &splunk.url, "services/collector/event")?, headers);
        }
        Ok(Self(all))
    }

    /// Returns at once. `predicate` is the receipt's own, so a collector sees nothing that was withheld.
    pub fn send(&self, predicate: &Json, inclusion: &Inclusion) {
        for exporter in &self.0 {
            let receipt = &Receipt::new(predicate);
            let Ok(permit) = exporter.queue.clone().try_acquire_owned() else {
                exporter.dropped.fetch_add(1, Ordering::Relaxed);
                continue;
            };
            let (exporter, body) = (exporter.clone(), exporter.format.body(receipt, inclusion));
            let id = receipt.id.as_str().unwrap_or_default().to_owned();
            tokio::spawn(async move {
                exporter.post(id, body).await;
                drop(permit);
            });
        }
    }

    pub async fn drain(&self) {
        let deadline = tokio::time::Instant::now() + DRAIN_WITHIN;
        for exporter in &self.0 {
            tokio::time::timeout_at(deadline, exporter.queue.acquire_many(QUEUE as u32)).await.ok();
            exporter.report_dropped(QUEUE - exporter.queue.available_permits());
        }
    }
}

impl Exporter {
    async fn post(&self, id: String, body: String) {
        let _connection = self.connections.acquire().await;
        let mut request = Request::post_json(&self.url, body);
        self.headers.iter().for_each(|(name, value)| request.headers.push(name, value.as_str()));
        // Only the status is quoted: an error page may repeat the credentials.
        let why = match self.client.send(&request, BOUNDS).await {
            Ok(response) => (!response.is_success()).then(|| format!("it answered HTTP {}", response.status)),
            Err(failure) => Some(failure.to_string()),
        };
        if let Some(why) = why {
            self.events.emit(Event::ExportFailed { to: self.format.name(), id, why });
        }
        self.report_dropped(0);
    }

    fn report_dropped(&self, abandoned: usize) {
        let count = self.dropped.swap(0, Ordering::Relaxed) + abandoned;
        if count > 0 {
            self.events.emit(Event::ExportsDropped { to: self.format.name(), count });
        }
    }
}

impl Format {
    fn name(&self) -> &'static str {
        match self {
            Self::Otel(_) => "otel",
            Self::Splunk(_) => "splunk",
        }
    }

    fn body(&self, receipt: &Receipt, inclusion: &Inclusion) -> String {
        let arrived = receipt.time().unwrap_or_else(Time::now);
        match self {
            Self::Otel(config) => otel::traces(config, receipt, inclusion, arrived),
            Self::Splunk(config) => splunk::event(config, receipt, inclusion, arrived),
        }
        .canonical()
    }
}

fn otel_header(name: &str, variable: &str, secrets: Secrets) -> Result<(String, String)> {
    if name.parse::<http::HeaderName>().is_err() {
        return Err(Error::new(Code::ConfigInvalid, format!("\"{name}\" in otel.headersEnv is no header name."))
            .hint("write the name alone, with no colon or space"));
    }
    Ok((name.into(), credential(secrets, "", variable)?))
}
