//! Telling collectors of each receipt. A collector is no evidence, so nothing waits for one and nothing is repeated.

mod otel;
mod splunk;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::Semaphore;
use url::Url;

use super::Receipt;
use super::{Event, Events};
use crate::door::config::{Config, Otel, Splunk};
use crate::door::json::Json;
use crate::door::log::merkle::Inclusion;
use crate::door::service::{Secrets, credential, endpoint};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::{Bounds, Client, HttpUrl, Request, Response};
use crate::redact::Redactor;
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
    /// A collector repeats its warning for every receipt, so only the first is reported.
    has_warned: AtomicBool,
}

/// What a collector's answer says, beyond its status.
#[derive(Default)]
struct Reply {
    is_rejection: bool,
    code: Option<i64>,
    /// The collector's own words.
    text: String,
    fix: Option<&'static str>,
}

enum Format {
    Otel(Otel),
    Splunk(Splunk),
}

const QUEUE: usize = 4096;
const CONNECTIONS: usize = 16;
const BOUNDS: Bounds = Bounds { time: Duration::from_secs(5), bytes: 64 * files::KB };
const DRAIN_WITHIN: Duration = Duration::from_secs(6);
const QUOTED_BYTES: usize = 200;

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
                has_warned: false.into(),
            }));
        };
        if let Some(otel) = &config.otel {
            let headers = otel.headers_env.iter().map(|(name, variable)| otel_header(name, variable, secrets));
            add(Format::Otel(otel.clone()), address("otel", &otel.url, otel::PATHS)?, headers.collect::<Result<_>>()?);
        }
        if let Some(splunk) = &config.splunk {
            let headers = vec![("Authorization".into(), credential(secrets, "Splunk ", &splunk.token_env)?)];
            add(Format::Splunk(splunk.clone()), address("splunk", &splunk.url, splunk::PATHS)?, headers);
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
        let why = match self.client.send(&request, BOUNDS).await {
            Ok(response) => self.refusal(&response),
            Err(failure) => {
                let fix = failure.certificate_fix().unwrap_or("check its `url`, and that it is running");
                Some(format!("{failure}; {fix}"))
            }
        };
        if let Some(why) = why {
            self.events.emit(Event::ExportFailed { to: self.format.name(), id, why });
        }
        self.report_dropped(0);
    }

    /// Why the collector did not take the receipt, with the fix.
    fn refusal(&self, response: &Response) -> Option<String> {
        let body = serde_json::from_slice(&response.body).unwrap_or(Value::Null);
        let reply = match self.format {
            Format::Otel(_) => otel::reply(&body),
            Format::Splunk(_) => splunk::reply(&body),
        };
        let text = self.quoted(&reply.text);
        let is_page = body.is_null() && response.body.trim_ascii_start().starts_with(b"<");
        let (remark, fix) = match response.status {
            200..300 if is_page => (" with a web page", "give `url` the collector's own address and port"),
            200..300 if reply.is_rejection => (" and rejected it", "its own log should say more"),
            200..300 => {
                if !text.is_empty() && !self.has_warned.swap(true, Ordering::Relaxed) {
                    self.events.emit(Event::CollectorWarned { to: self.format.name(), text });
                }
                return None;
            }
            300..=399 => ("", "redirects are not followed, so give `url` the collector's own address"),
            401 | 403 => ("", "check the credentials in the variable that door.json names for it"),
            404 | 405 => ("", "check the port and path of its `url`"),
            _ => ("", "its own log should say more"),
        };
        let code = reply.code.map(|code| format!(", code {code}")).unwrap_or_default();
        let text = if text.is_empty() { text } else { format!(": {text}") };
        Some(format!("it answered HTTP {}{remark}{code}{text}; {}", response.status, reply.fix.unwrap_or(fix)))
    }

    /// An error may repeat the credentials. They go before the text is cut, which could leave half of one.
    fn quoted(&self, text: &str) -> String {
        let secrets = self.headers.iter().filter_map(|(_, value)| value.split_whitespace().next_back());
        let text = Redactor::for_quote(secrets).text(text);
        text[..text.floor_char_boundary(QUOTED_BYTES)].replace(char::is_control, " ")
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

/// Receipts go to the first of `paths`. A URL that ends in any of them was pasted whole, and keeps its query.
fn address(key: &str, url: &Url, paths: &[&str]) -> Result<HttpUrl> {
    let given = url.path().trim_end_matches('/');
    let Some(folder) = paths.iter().find_map(|path| given.strip_suffix(path)?.strip_suffix('/')) else {
        return endpoint(key, url, paths[0]);
    };
    let query = url.query().map(|query| format!("?{query}")).unwrap_or_default();
    Ok(endpoint(key, url, paths[0])?.with_target(&format!("{folder}/{}{query}", paths[0])))
}

fn otel_header(name: &str, variable: &str, secrets: Secrets) -> Result<(String, String)> {
    if name.parse::<http::HeaderName>().is_err() {
        return Err(Error::new(Code::ConfigInvalid, format!("\"{name}\" in otel.headersEnv is no header name."))
            .hint("write the name alone, with no colon or space"));
    }
    Ok((name.into(), credential(secrets, "", variable)?))
}
