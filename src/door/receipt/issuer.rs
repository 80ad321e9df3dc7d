//! From a decided request to its files: capture, sign, append to the log, write, export.

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;

use super::capture::{Capture, Rules};
use super::earlier_keys;
use super::export::Exporters;
use super::folder::Folder;
use super::journal::NewFile;
use super::journal::STATE;
use super::outbox::{Outbox, Round};
use super::parts::{Identity, Parts};
use super::search;
use super::statement::{self, AUTHORIZATION_TYPE, Draft, Execution, RECEIPT_TYPE, Streamed};
use super::{Event, Events};
use crate::door::config::ConfigFile;
use crate::door::dsse::Envelope;
use crate::door::json::Json;
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::log::Witness;
use crate::door::log::{Bundle, LocalLog, Log, RemoteLog};
use crate::door::service::Secrets;
use crate::error::{Code, Error, Result};
use crate::http::Client;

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
    /// How many of its salts are in its file.
    saved_salts: usize,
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
                let (log, torn) = LocalLog::open(&file.resolve(log), identity.key.public(), witness)?;
                torn.into_iter().for_each(|torn| events.emit(Event::TornLine(torn)));
                Log::Local(log.into())
            }
            (None, None) => return Err(Error::new(Code::ConfigInvalid, "The door has no log.").hint("set logFile")),
        };
        let folder = Folder::open(&path, &events)?;
        let outbox = Outbox::open(&path)?;
        let parts = Arc::new(Parts { identity: identity.clone().into(), log, folder, outbox, events });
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

    pub fn pending_receipts(&self) -> usize {
        self.parts.outbox.count()
    }

    pub fn begin(&self, draft: Draft) -> Record {
        let (id, mut capture) = (draft.id.to_owned(), self.rules.begin(&draft.arrival.route, draft.id));
        let predicate = draft.into_predicate(self.keyid(), self.framework, &mut capture);
        Record { id, predicate, capture, saved_salts: 0, authorization: None, streamed: None }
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
        let bundle = self.append(&envelope).await?;
        let files = record.unsaved_salts().into_iter().chain([NewFile::authorization(&record.id, bundle.to_file())]);
        folder.write(files.collect()).await?;
        (record.saved_salts, record.authorization) = (record.capture.salt_count(), Some(bundle));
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
        let mut files = Vec::from_iter(record.unsaved_salts());
        match self.append(&envelope).await {
            Ok(bundle) => {
                files.push(NewFile::receipt(&record.id, bundle.to_file()));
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
    Ok(Identity { key, own_keys, exporters }.into())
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

    fn unsaved_salts(&self) -> Option<NewFile> {
        let has_more = self.capture.salt_count() > self.saved_salts;
        has_more.then(|| NewFile::salts(&self.id, self.capture.salts_file()))
    }
}
