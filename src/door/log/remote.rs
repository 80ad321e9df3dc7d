//! The log on a server. Its answer is believed only if it proves, under a key that we trust, that it holds our leaf.

use std::time::{Duration, SystemTime};

use tokio::sync::watch;

use super::merkle::{self, Hash, Inclusion};
use super::{TreeHead, refused};
use crate::door::config::{self, ConfigFile};
use crate::door::dsse::Envelope;
use crate::door::json::{Json, object};
use crate::door::keys::VerifyingKey;
use crate::door::service::{Secrets, credential, endpoint};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::{Bounds, Client, Failure, HttpUrl, Request, Response};

pub struct RemoteLog {
    client: Client,
    url: HttpUrl,
    head_url: HttpUrl,
    authorization: Option<String>,
    keys: Vec<VerifyingKey>,
    log_id: Option<String>,
    sends_only_hashes: bool,
    bounds: Bounds,
    /// The last failure, until the log is seen to work again.
    outage: watch::Sender<Option<Error>>,
}

/// Between the three attempts.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(400)];
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const MAX_ANSWER_BYTES: usize = 64 * files::KB;
/// What upstream's log server takes.
const USUAL_BODY_LIMIT: usize = 64 * files::KB;

impl RemoteLog {
    pub fn new(log: &config::RemoteLogConfig, file: &ConfigFile, secrets: Secrets, client: &Client) -> Result<Self> {
        Ok(Self {
            client: client.clone(),
            url: endpoint("log", &log.url, "append")?,
            head_url: endpoint("log", &log.url, "head")?,
            outage: watch::Sender::new(None),
            authorization: log.token_env.as_deref().map(|name| credential(secrets, "Bearer ", name)).transpose()?,
            keys: VerifyingKey::load_all(log.keys.iter().map(|path| file.resolve(path)))
                .map_err(|error| file.blame("log.keys", error))?,
            log_id: log.log_id.clone(),
            sends_only_hashes: log.hash_only,
            bounds: Bounds { time: Duration::from_millis(log.timeout_ms), bytes: MAX_ANSWER_BYTES },
        })
    }

    pub async fn append(&self, leaf: String) -> Result<(Envelope, Inclusion)> {
        let outcome = self.post(leaf).await;
        match &outcome {
            // A client chooses an entry's size, so that refusal says nothing about the log.
            Err(error) if error.is(Code::LogEntryTooLarge) => {}
            outcome => drop(self.outage.send_replace(outcome.as_ref().err().cloned())),
        }
        outcome
    }

    pub fn trouble(&self) -> Option<Error> {
        self.outage.borrow().clone()
    }

    /// Ends as soon as the log is known to be down.
    pub async fn outage(&self) -> Error {
        let mut changes = self.outage.subscribe();
        loop {
            if let Some(error) = changes.borrow_and_update().clone() {
                return error;
            }
            changes.changed().await.ok();
        }
    }

    /// Any prompt answer but "not now" counts, since a server need not offer more than `append`.
    pub async fn ask_if_back(&self) {
        if self.trouble().is_some()
            && let Ok(response) = self.client.send(&Request::new("GET", &self.head_url), self.bounds).await
            && !matches!(response.status, 429 | 500..)
        {
            self.outage.send_replace(None);
        }
    }

    async fn post(&self, leaf: String) -> Result<(Envelope, Inclusion)> {
        let hash = merkle::leaf_hash(&leaf);
        let body = match self.sends_only_hashes {
            true => object! { "leafHash": hex::encode(hash) },
            false => object! { "leaf": leaf },
        };
        let mut request = Request::post_json(&self.url, body.canonical());
        if let Some(value) = &self.authorization {
            request.headers.push("Authorization", value.as_str());
        }
        let is_large = request.body.len() > USUAL_BODY_LIMIT;
        match self.send(&request).await {
            Ok(response) if response.is_success() => self.accept(&response.body, hash).map_err(|why| {
                refused(Code::LogRefused, format!("its answer is no proof: {why}"))
                    .hint(format!("check that log.keys and log.logId are those of {}", self.url.origin()))
            }),
            // A server may refuse a body for its size with another status, or hang up before its 413 can be read.
            Ok(Response { status: status @ (400 | 403 | 500), .. }) if is_large => {
                Err(self.too_large(answered(status)))
            }
            Err(failure @ Failure::Broken(_)) if is_large => Err(self.too_large(failure.to_string())),
            Ok(Response { status: 413, .. }) => Err(self.too_large(answered(413))),
            Ok(response) => Err(self.refusal(response.status)),
            Err(failure) => {
                let fix = failure.certificate_fix().unwrap_or("check that it is running and can be reached");
                Err(refused(Code::LogRefused, failure).hint(format!("the log is {}; {fix}", self.url.origin())))
            }
        }
    }

    /// An attempt whose answer was lost may have been appended. A leaf that is in the log twice does no harm.
    /// A timeout is not tried again, because a client has already waited for the whole of it.
    async fn send(&self, request: &Request) -> Result<Response, Failure> {
        for usual in PAUSES {
            let asked = match self.client.send(request, self.bounds).await {
                Ok(response) if matches!(response.status, 429 | 500..) => response.retry_after(SystemTime::now()),
                Err(Failure::Connect(_) | Failure::Broken(_)) => None,
                last => return last,
            };
            tokio::time::sleep(asked.map_or(usual, |asked| asked.min(LONGEST_PAUSE))).await;
        }
        self.client.send(request, self.bounds).await
    }

    fn accept(&self, body: &[u8], leaf: Hash) -> Result<(Envelope, Inclusion), String> {
        let answer = Json::parse(body).map_err(|error| error.to_string())?;
        let (envelope, inclusion) = (&answer["treeHead"], &answer["inclusion"]);
        let head = TreeHead::verify(envelope, &self.keys)?;
        self.log_id.as_deref().map_or(Ok(()), |log_id| head.names(log_id))?;
        head.has_size_of(inclusion)?;
        let inclusion = head.includes(leaf, inclusion)?;
        Ok((Envelope::from_json(envelope).ok_or("its tree head is malformed")?, inclusion))
    }

    fn refusal(&self, status: u16) -> Error {
        let fix = match status {
            401 | 403 => "check the token in log.tokenEnv",
            300..=399 | 404 | 405 => "check log.url, which is given without /append",
            _ => "read the log server's own output",
        };
        refused(Code::LogRefused, answered(status)).hint(format!("the log is {}; {fix}", self.url.origin()))
    }

    fn too_large(&self, why: String) -> Error {
        refused(Code::LogEntryTooLarge, why)
            .hint(format!("the log is {}; set log.hashOnly, or raise the log's limit on a body", self.url.origin()))
    }
}

fn answered(status: u16) -> String {
    format!("it answered HTTP {status}")
}
