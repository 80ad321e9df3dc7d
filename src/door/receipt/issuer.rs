//! From a decided request to its files: capture, sign, append to the log, write, export.

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use super::capture::{Capture, Rules};
use super::earlier_keys;
use super::export::Exporters;
use super::folder::{self, Folder};
use super::journal::NewFile;
use super::journal::STATE;
use super::outbox::{Outbox, Round};
use super::parts::{Identity, Parts};
use super::search;
use super::statement::{self, AUTHORIZATION_TYPE, Draft, Execution, ISSUER_VERSION, RECEIPT_TYPE, Streamed};
use super::{Event, Events};
use crate::door::config::ConfigFile;
use crate::door::dsse::Envelope;
use crate::door::json::{Json, object};
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::log::Witness;
use crate::door::log::{Bundle, LocalLog, Log, RemoteLog};
use crate::door::service::Secrets;
use crate::error::{Code, Error, Result};
use crate::http::Client;
use crate::time::Time;

/// Its futures must run to their end, also when the client hangs up: one dropped midway leaves a leaf with no file.
pub struct Issuer {
    rules: Rules,
    framework: &'static str,
    identity: Arc<Identity>,
    parts: Arc<Parts>,
    /// It ends with the last issuer that shares it.
    upkeep: Arc<JoinSet<()>>,
}

/// A receipt in the making. What its rule withholds is already gone from it.
pub struct Record {
    id: String,
    predicate: Json,
    capture: Capture,
    timestamp: Time,
    /// How many of its salts have been saved, if any were to be.
    saved_salts: Option<usize>,
    authorization: Option<Bundle>,
    pub streamed: Option<Streamed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Issued {
    Logged,
    /// It is signed and on disk, and waits in the outbox for the log.
    Pending,
}

const FLUSH_EVERY: Duration = Duration::from_secs(30);
/// How often the journal is settled, and the log and the disk are looked at.
const TICK: Duration = Duration::from_secs(1);

impl Issuer {
    /// Reads a local log from its checkpoint on, and begins to flush the outbox in the background. It needs a Tokio runtime.
    pub fn open(file: &ConfigFile, secrets: Secrets, client: &Client, events: Events) -> Result<Self> {
        let config = &file.config;
        let identity = identity(file, secrets, client, &events, None)?;
        let rules = Rules::new(config, secrets)?;
        let path = file.resolve(&config.receipts_dir);
        let log = match (&config.log, &config.log_file) {
            (Some(remote), _) => Log::Remote(RemoteLog::new(remote, file, secrets, client)?.into()),
            (None, Some(log)) => {
                let witness = Witness {
                    folder: &path.join(STATE),
                    latest_head: &|| search::latest_head(&path, &identity.own_keys),
                };
                let (log, torn) = LocalLog::open(&file.resolve(log), &identity.key, None, witness)?;
                torn.into_iter().for_each(|torn| events.emit(Event::TornLine(torn)));
                Log::Local(log.into())
            }
            (None, None) => return Err(Error::new(Code::ConfigInvalid, "The door has no log.").hint("set logFile")),
        };
        let folder = Folder::open(&path, &events)?;
        let outbox = Outbox::open(&path)?;
        let instance = if config.log.is_some() { folder::instance_or_new(&path)? } else { None };
        let parts = Arc::new(Parts {
            identity: identity.clone().into(),
            log,
            folder,
            outbox,
            events,
            instance,
            has_warned_of_files: false.into(),
        });
        let kept = parts.clone();
        let mut upkeep = JoinSet::new();
        upkeep.spawn(async move {
            tokio::join!(kept.keep_flushing(), kept.keep_settling(), kept.keep_checking());
        });
        Ok(Self { rules, framework: framework(file), identity, parts, upkeep: upkeep.into() })
    }

    /// An issuer with the same log and folder, and the rest from `file`. This one can still finish what it has begun.
    pub fn reload(&self, file: &ConfigFile, secrets: Secrets, client: &Client) -> Result<Self> {
        let rules = Rules::new(&file.config, secrets)?;
        let identity = identity(file, secrets, client, &self.parts.events, Some(self.identity.key.public()))?;
        Ok(Self { rules, framework: framework(file), identity, parts: self.parts.clone(), upkeep: self.upkeep.clone() })
    }

    /// Has the outbox go on with this issuer's key and collectors.
    pub fn take_over(&self) {
        *self.parts.identity.lock().unwrap_or_else(PoisonError::into_inner) = self.identity.clone();
    }

    /// Why requests would fail now, in words fit for the public. It reads nothing, and clears with no request.
    pub fn trouble(&self) -> Option<String> {
        self.parts.folder.trouble().or_else(|| self.parts.log.trouble()).map(|error| error.to_string())
    }

    /// Whether reads are still served in spite of [`Self::trouble`], and it needs nobody's help here.
    pub fn awaits_remote_log(&self) -> bool {
        self.parts.folder.trouble().is_none() && matches!(self.parts.log, Log::Remote(_))
    }

    pub fn keyid(&self) -> &str {
        self.identity.key.keyid()
    }

    pub fn remote_log(&self) -> Option<Arc<RemoteLog>> {
        if let Log::Remote(log) = &self.parts.log { Some(log.clone()) } else { None }
    }

    pub fn pending_receipts(&self) -> usize {
        self.parts.outbox.count()
    }

    pub fn begin(&self, draft: Draft) -> Record {
        let (id, mut capture) = (draft.id.to_owned(), self.rules.begin(&draft.arrival.route, draft.id));
        let timestamp = draft.timestamp;
        let issuer =
            object! { "framework": self.framework, "keyid": self.keyid(), "kind": "door", "version": ISSUER_VERSION };
        let predicate = draft.into_predicate(issuer.with("instance", self.parts.instance.as_ref()), &mut capture);
        Record { id, predicate, capture, timestamp, saved_salts: None, authorization: None, streamed: None }
    }

    /// Commits the request to the log before it is relayed. The error, without its hint, may be shown to the client.
    pub async fn authorize(&self, record: &mut Record) -> Result<()> {
        let folder = &self.parts.folder;
        let key = &self.identity.key;
        if let Some(error) = folder.failed_sync() {
            return Err(error);
        }
        let envelope;
        (envelope, record.predicate) = statement::sign(AUTHORIZATION_TYPE, std::mem::take(&mut record.predicate), key);
        let (salts_file, salts_line) = self.unsaved_salts(record);
        let (bundle, salted) = tokio::join!(self.append(&envelope), folder.add_salts(salts_line));
        let bundle = salted.and(bundle)?;
        let file = self.parts.needs_file(&self.identity).then(|| NewFile::authorization(&record.id, bundle.to_file()));
        folder.write(salts_file.into_iter().chain(file).collect()).await?;
        record.saved_salts = Some(record.capture.salt_count());
        record.authorization = Some(bundle);
        Ok(())
    }

    /// Once this has succeeded, the receipt and its salts outlast a power cut.
    pub async fn issue(&self, mut record: Record, execution: Execution) -> Result<Issued> {
        let Parts { folder, outbox, events, .. } = &*self.parts;
        let Identity { key, exporters, .. } = &*self.identity;
        if let Some(error) = folder.failed_sync() {
            return Err(error);
        }
        let predicate = std::mem::take(&mut record.predicate);
        let predicate =
            execution.complete(predicate, record.authorization.as_ref(), record.streamed.take(), &mut record.capture);
        let (envelope, predicate) = statement::sign(RECEIPT_TYPE, predicate, key);
        let (salts_file, salts_line) = self.unsaved_salts(&record);
        let mut files = Vec::from_iter(salts_file);
        let (appended, salted) = tokio::join!(self.append(&envelope), folder.add_salts(salts_line));
        salted?;
        match appended {
            Ok(bundle) => {
                files.extend(
                    self.parts.needs_file(&self.identity).then(|| NewFile::receipt(&record.id, bundle.to_file())),
                );
                folder.write(files).await?;
                exporters.send(&predicate, &bundle.inclusion);
                Ok(Issued::Logged)
            }
            Err(error) => {
                outbox.keep(folder, &record.id, &envelope, files).await?;
                events.emit(Event::Deferred { id: record.id, error });
                Ok(Issued::Pending)
            }
        }
    }

    /// Sends what waits in the outbox now, without waiting for the next round.
    pub async fn flush_outbox(&self) {
        self.parts.flush(Round::Regular).await;
    }

    /// Call it after the last request. It gives the exports a few seconds to arrive; the outbox waits for the next start.
    pub async fn close(&self) {
        self.parts.outbox.close().await;
        tokio::join!(self.parts.folder.settle(), self.identity.exporters.drain());
    }

    /// As a file, or as a line of `salts.jsonl`. A receipt with no file has a line even if it has no salts.
    fn unsaved_salts(
        &self,
        Record { id, capture, timestamp, saved_salts, .. }: &Record,
    ) -> (Option<NewFile>, Option<String>) {
        let has_more = capture.salt_count() > saved_salts.unwrap_or(0);
        if self.identity.keeps_files {
            return (has_more.then(|| NewFile::salts(id, capture.salts().indented())), None);
        }
        let line = || capture.salts().with("timestamp", Some(timestamp.to_string())).canonical() + "\n";
        (None, (has_more || saved_salts.is_none()).then(line))
    }

    async fn append(&self, envelope: &Envelope) -> Result<Bundle> {
        let began = Instant::now();
        let bundle = self.parts.log.append(envelope, &self.identity.key).await?;
        self.parts.events.emit(Event::Synced(began.elapsed()));
        Ok(bundle)
    }
}

/// `before` is the key that the running door has.
fn identity(
    file: &ConfigFile,
    secrets: Secrets,
    client: &Client,
    events: &Events,
    before: Option<&VerifyingKey>,
) -> Result<Arc<Identity>> {
    let path = file.resolve(&file.config.identity.key_file);
    let key = SigningKey::load(&path).map_err(|error| file.blame("identity.keyFile", error))?;
    let exporters = Exporters::new(&file.config, secrets, client, events)?;
    if let Some(old) = before.filter(|old| old.keyid() != key.keyid()) {
        earlier_keys::hand_over(file, old, &key)?;
    }
    let own_keys = [vec![key.public().clone()], earlier_keys::load(file, key.public())?].concat();
    Ok(Identity { key, own_keys, exporters, keeps_files: file.config.receipt_files }.into())
}

fn framework(file: &ConfigFile) -> &'static str {
    if file.config.is_authz() { "authz" } else { "http" }
}

impl Parts {
    /// While the log is down, and once after that, the outbox is tried every tick. That is what finds the log back.
    async fn keep_flushing(&self) {
        loop {
            self.flush(Round::Regular).await;
            let began = Instant::now();
            let mut was_down = self.log.trouble().is_some();
            while began.elapsed() < FLUSH_EVERY {
                // A round lists the whole outbox, so a very long one is tried less often.
                tokio::time::sleep(TICK * (1 + self.outbox.count() / 50_000).min(10) as u32).await;
                let is_down = self.log.trouble().is_some();
                if is_down || was_down {
                    self.flush(Round::Retry).await;
                }
                was_down = is_down;
            }
        }
    }

    async fn keep_settling(&self) {
        loop {
            tokio::time::sleep(TICK).await;
            self.folder.settle().await;
        }
    }

    async fn keep_checking(&self) {
        loop {
            tokio::join!(self.log.check(), self.folder.check());
            tokio::time::sleep(TICK).await;
        }
    }
}

impl Record {
    pub fn is_authorized(&self) -> bool {
        self.authorization.is_some()
    }
}
