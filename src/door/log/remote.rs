//! The log on a server. Its answer is believed only if it proves, under a key that we trust, that it holds our leaf.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use tokio::sync::watch;
use url::Url;

use super::merkle::{self, Hash, Inclusion};
use super::{SignedHead, TreeHead, refused};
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
    base: Url,
    authorization: Option<String>,
    keys: Vec<VerifyingKey>,
    log_id: Option<String>,
    sends_only_hashes: bool,
    /// As its latest answer said.
    keeps_leaves: AtomicBool,
    bounds: Bounds,
    /// The last failure, until the log is seen to work again.
    outage: watch::Sender<Option<Error>>,
}

/// Between the three attempts.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(400)];
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const MAX_ANSWER_BYTES: usize = 64 * files::KB;
/// What upstream's log server takes.
pub const USUAL_BODY_LIMIT: usize = 64 * files::KB;
/// In one answer to `/leaves`.
pub const MAX_LEAVES_ASKED: u64 = 10_000;
/// On a request, this header has our own log server take a larger entry.
pub const OUR_DOOR: &str = "x-frontdoor-door";
/// On an answer, this header says that the entry can be read again.
pub const KEEPS_LEAVES: &str = "x-frontdoor-keeps-leaves";

impl RemoteLog {
    pub fn new(log: &config::RemoteLogConfig, file: &ConfigFile, secrets: Secrets, client: &Client) -> Result<Self> {
        let authorization = log.token_env.as_deref().map(|name| credential(secrets, "Bearer ", name)).transpose()?;
        Ok(Self { authorization, ..Self::without_token(log, file, client)? })
    }

    pub fn without_token(log: &config::RemoteLogConfig, file: &ConfigFile, client: &Client) -> Result<Self> {
        Ok(Self {
            client: client.clone(),
            url: endpoint("log", &log.url, "append")?,
            base: log.url.clone(),
            keeps_leaves: false.into(),
            outage: watch::Sender::new(None),
            authorization: None,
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

    pub fn keeps_leaves(&self) -> bool {
        !self.sends_only_hashes && self.keeps_leaves.load(Ordering::Relaxed)
    }

    /// Any other request: a POST if it has a body. `None` means that the server has no such path.
    pub async fn ask(&self, path: &str, body: Option<String>, bounds: Option<Bounds>) -> Result<Option<Bytes>> {
        let url = endpoint("log", &self.base, path)?;
        let request = body.map_or_else(|| Request::new("GET", &url), |body| Request::post_json(&url, body));
        let failed = |code| {
            Error::new(code, format!("The log server did not answer /{}.", path.split('?').next().unwrap_or(path)))
        };
        match self.send(&self.authorized(request), bounds.unwrap_or(self.bounds)).await {
            Ok(response) if response.is_success() => Ok(Some(response.body)),
            Ok(Response { status: 404 | 405 | 501, .. }) => Ok(None),
            Ok(response) => {
                let code = if response.status == 401 { Code::AuthFailed } else { Code::LogRefused };
                Err(failed(code).cause(response.summary()).hint(self.fix_for_status(response.status)))
            }
            Err(failure) => Err(failed(Code::Unreachable).cause(&failure).hint(self.fix_for(&failure))),
        }
    }

    pub async fn head(&self) -> Result<SignedHead> {
        let unproved = |why: &str, fix: String| {
            Error::new(Code::LogRefused, "The log server gave no tree head that can be trusted.").cause(why).hint(fix)
        };
        let answer =
            self.ask("head", None, None).await?.ok_or_else(|| unproved(&answered(404), self.fix_for_status(404)))?;
        let answer = Json::parse(answer).unwrap_or_default();
        SignedHead::verify(&answer["treeHead"], &self.keys, self.log_id.as_deref())
            .map_err(|why| unproved(&why, self.fix_for_keys()))
    }

    fn fix_for_keys(&self) -> String {
        format!("check that log.keys and log.logId are those of {}", self.url.origin())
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
            && let Ok(url) = endpoint("log", &self.base, "head")
            && let Ok(response) = self.client.send(&Request::new("GET", &url), self.bounds).await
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
        let request = self.authorized(Request::post_json(&self.url, body.canonical()));
        let is_large = request.body.len() > USUAL_BODY_LIMIT;
        match self.send(&request, self.bounds).await {
            Ok(response) if response.is_success() => self.accept(&response, hash).map_err(|why| {
                refused(Code::LogRefused, format!("its answer is no proof: {why}")).hint(self.fix_for_keys())
            }),
            // A server may refuse a body for its size with another status, or hang up before its 413 can be read.
            Ok(Response { status: status @ (400 | 403 | 500), .. }) if is_large => {
                Err(self.too_large(answered(status)))
            }
            Err(failure @ Failure::Broken(_)) if is_large => Err(self.too_large(failure.to_string())),
            Ok(Response { status: 413, .. }) => Err(self.too_large(answered(413))),
            Ok(Response { status, .. }) => {
                Err(refused(Code::LogRefused, answered(status)).hint(self.fix_for_status(status)))
            }
            Err(failure) => Err(refused(Code::LogRefused, &failure).hint(self.fix_for(&failure))),
        }
    }

    fn authorized(&self, mut request: Request) -> Request {
        request.headers.push(OUR_DOOR, "1");
        if let Some(value) = &self.authorization {
            request.headers.push("Authorization", value.as_str());
        }
        request
    }

    fn fix_for(&self, failure: &Failure) -> String {
        let fix = failure.certificate_fix().unwrap_or("check that it is running and can be reached");
        format!("the log is {}; {fix}", self.url.origin())
    }

    /// An attempt whose answer was lost may have been appended. A leaf that is in the log twice does no harm.
    /// A timeout is not tried again, because a client has already waited for the whole of it.
    async fn send(&self, request: &Request, bounds: Bounds) -> Result<Response, Failure> {
        for usual in PAUSES {
            let asked = match self.client.send(request, bounds).await {
                Ok(response) if matches!(response.status, 429 | 500..) => response.retry_after(SystemTime::now()),
                Err(Failure::Connect(_) | Failure::Broken(_)) => None,
                last => return last,
            };
            tokio::time::sleep(asked.map_or(usual, |asked| asked.min(LONGEST_PAUSE))).await;
        }
        self.client.send(request, bounds).await
    }

    fn accept(&self, response: &Response, leaf: Hash) -> Result<(Envelope, Inclusion), String> {
        let answer = Json::parse(&response.body).map_err(|error| error.to_string())?;
        let (envelope, inclusion) = (&answer["treeHead"], &answer["inclusion"]);
        let head = TreeHead::verify(envelope, &self.keys)?;
        self.log_id.as_deref().map_or(Ok(()), |log_id| head.names(log_id))?;
        head.has_size_of(inclusion)?;
        let inclusion = head.includes(leaf, inclusion)?;
        self.keeps_leaves.store(response.headers.contains(KEEPS_LEAVES), Ordering::Relaxed);
        Ok((Envelope::from_json(envelope).ok_or("its tree head is malformed")?, inclusion))
    }

    fn fix_for_status(&self, status: u16) -> String {
        let fix = match status {
            401 | 403 => "check the token in log.tokenEnv",
            300..=399 | 404 | 405 => "check log.url, which is given without /append",
            _ => "read the log server's own output",
        };
        format!("the log is {}; {fix}", self.url.origin())
    }

    fn too_large(&self, why: String) -> Error {
        refused(Code::LogEntryTooLarge, why)
            .hint(format!("the log is {}; set log.hashOnly, or raise the log's limit on a body", self.url.origin()))
    }
}

fn answered(status: u16) -> String {
    format!("it answered HTTP {status}")
}
