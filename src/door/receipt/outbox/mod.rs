//! The outbox: signed receipts that the log has not taken yet.

mod flush;

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use flush::Round;

use super::folder::{Folder, OUTBOX, id_in};
use super::journal::NewFile;
use crate::door::dsse::Envelope;
use crate::door::json::object;
use crate::door::private;
use crate::error::Result;
use crate::files;
use crate::worker::aside;

pub struct Outbox {
    entries: Entries,
    /// Held by the flush that is under way.
    turn: tokio::sync::Mutex<flush::Memory>,
    is_closing: AtomicBool,
}

/// The folder, and the ids that were last seen in it, so that counting them reads nothing.
#[derive(Clone)]
struct Entries {
    folder: PathBuf,
    ids: Arc<Mutex<HashSet<String>>>,
}

const CLOSE_WITHIN: Duration = Duration::from_secs(2);

impl Outbox {
    pub fn open(receipts: &Path) -> Result<Self> {
        let entries = Entries { folder: receipts.join(OUTBOX), ids: Arc::default() };
        entries.list()?;
        Ok(Self { entries, turn: Default::default(), is_closing: false.into() })
    }

    pub fn count(&self) -> usize {
        self.entries.ids().len()
    }

    /// Writes `first` and then the entry, so that an entry never lacks its salts.
    pub async fn keep(&self, folder: &Folder, id: &str, envelope: &Envelope, mut first: Vec<NewFile>) -> Result<()> {
        first.push(NewFile::outbox_entry(id, object! { "envelope": envelope.to_json() }.canonical()));
        folder.write(first).await?;
        let entries = self.entries.clone();
        let id = id.to_owned();
        aside(move || {
            entries.look_at(&id);
            Ok(())
        })
        .await
    }

    /// Lets a flush finish the entry that it is at, which would otherwise be logged twice.
    pub async fn close(&self) {
        self.is_closing.store(true, Ordering::Relaxed);
        tokio::time::timeout(CLOSE_WITHIN, self.turn.lock()).await.ok();
    }
}

impl Entries {
    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    fn list(&self) -> Result<Vec<String>> {
        let mut ids = self.ids();
        *ids = match fs::read_dir(&self.folder) {
            Ok(found) => found.flatten().filter_map(|entry| id_in(&entry.path()).map(String::from)).collect(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => HashSet::new(),
            Err(error) => return Err(files::unreadable(&self.folder, &error)),
        };
        Ok(ids.iter().cloned().collect())
    }

    /// Brings the count up to date with one entry, whichever of a request and a flush got to it last.
    fn look_at(&self, id: &str) {
        let mut ids = self.ids();
        if self.path(id).exists() {
            ids.insert(id.into());
        } else {
            ids.remove(id);
        }
    }

    /// `None` while another door that shares the folder is flushing it.
    fn lock(&self) -> Result<Option<File>> {
        let path = self.folder.join(".lock");
        let unwritable = |error| files::unwritable(&path, &error);
        let file = private::options().create(true).append(true).open(&path).map_err(unwritable)?;
        // Whoever can open it can hold it.
        files::restrict(&path).ok();
        match files::try_lock(&file) {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(unwritable(error)),
        }
    }

    fn ids(&self) -> MutexGuard<'_, HashSet<String>> {
        self.ids.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
