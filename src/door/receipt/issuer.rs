//! From a decided request to its files: capture, sign, append to the log, write, export.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use super::capture::{Capture, Rules};
use super::export::Exporters;
use super::folder::Folder;
use super::journal::NewFile;
use super::journal::STATE;
use super::outbox::{Outbox, Round};
use super::parts::Parts;
use super::search;
use super::statement::{self, AUTHORIZATION_TYPE, Draft, Execution, RECEIPT_TYPE};
use super::{Event, Events};
use crate::door::config::ConfigFile;
use crate::door::json::Json;
use crate::door::keys::SigningKey;
use crate::door::log::Witness;
use crate::door::log::{Bundle, LocalLog, Log, RemoteLog};
use crate::door::service::Secrets;
use crate::error::{Code, Error, Result};
use crate::http::Client;

/// Its futures must run to their end, also when the client hangs up: one dropped midway leaves a leaf with no file.
pub struct Issuer {
    rules: Rules,
    parts: Arc<Parts>,
    upkeep: JoinHandle<()>,
}

/// A receipt in the making. What its rule withholds is already gone from it.
pub struct Record {
    id: String,
    predicate: Json,
    capture: Capture,
    /// How many of its salts are in its file.
    saved_salts: usize,
    authorization: Option<Bundle>,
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
        let key = SigningKey::load(&file.resolve(&config.identity.key_file))
            .map_err(|error| file.blame("identity.keyFile", error))?;
        let rules = Rules::new(config, secrets)?;
        let exporters = Exporters::new(config, secrets, client, &events)?;
        let path = file.resolve(&config.receipts_dir);
        let log = match (&config.log, &config.log_file) {
            (Some(remote), _) => Log::Remote(RemoteLog::new(remote, file, secrets, client)?.into()),
            (None, Some(log)) => {
                let witness =
                    Witness { folder: &path.join(STATE), latest_head: &|| search::latest_head(&path, key.public()) };
                let (log, torn) = LocalLog::open(&file.resolve(log), key.clone(), witness)?;
                torn.into_iter().for_each(|torn| events.emit(Event::TornLine(torn)));
                Log::Local(log.into())
            }
            (None, None) => return Err(Error::new(Code::ConfigInvalid, "The door has no log.").hint("set logFile")),
        };
        let folder = Folder::open(&path, &events)?;
        let outbox = Outbox::open(&path)?;
        let parts = Arc::new(Parts { key, log, folder, outbox, exporters, events });
        let kept = parts.clone();
        let upkeep = tokio::spawn(async move {
            tokio::join!(kept.keep_flushing(), kept.keep_settling(), kept.keep_checking());
        });
        Ok(Self { rules, parts, upkeep })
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
        self.parts.key.keyid()
    }

    pub fn pending_receipts(&self) -> usize {
        self.parts.outbox.count()
    }

    pub fn begin(&self, draft: Draft) -> Record {
        let (id, mut capture) = (draft.id.to_owned(), self.rules.begin(&draft.arrival.route, draft.id));
        let predicate = draft.into_predicate(self.keyid(), &mut capture);
        Record { id, predicate, capture, saved_salts: 0, authorization: None }
    }

    /// Commits the request to the log before it is relayed. The error, without its hint, may be shown to the client.
    pub async fn authorize(&self, record: &mut Record) -> Result<()> {
        let Parts { key, log, folder, .. } = &*self.parts;
        if let Some(error) = folder.failed_sync() {
            return Err(error);
        }
        let envelope;
        (envelope, record.predicate) = statement::sign(AUTHORIZATION_TYPE, std::mem::take(&mut record.predicate), key);
        let bundle = log.append(&envelope).await?;
        let files = record.unsaved_salts().into_iter().chain([NewFile::authorization(&record.id, bundle.to_file())]);
        folder.write(files.collect()).await?;
        (record.saved_salts, record.authorization) = (record.capture.salt_count(), Some(bundle));
        Ok(())
    }

    /// Once this has succeeded, the receipt and its salts outlast a power cut.
    pub async fn issue(&self, mut record: Record, execution: Execution) -> Result<Issued> {
        let Parts { key, log, folder, outbox, exporters, events } = &*self.parts;
        if let Some(error) = folder.failed_sync() {
            return Err(error);
        }
        let predicate = std::mem::take(&mut record.predicate);
        let predicate = execution.complete(predicate, record.authorization.as_ref(), &mut record.capture);
        let (envelope, predicate) = statement::sign(RECEIPT_TYPE, predicate, key);
        let mut files = Vec::from_iter(record.unsaved_salts());
        match log.append(&envelope).await {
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
        tokio::join!(self.parts.folder.settle(), self.parts.exporters.drain());
    }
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

impl Drop for Issuer {
    fn drop(&mut self) {
        self.upkeep.abort();
    }
}

impl Record {
    fn unsaved_salts(&self) -> Option<NewFile> {
        let has_more = self.capture.salt_count() > self.saved_salts;
        has_more.then(|| NewFile::salts(&self.id, self.capture.salts_file()))
    }
}
