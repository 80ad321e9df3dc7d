//! What issuing shares with the flushing of the outbox.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::export::Exporters;
use super::folder::Folder;
use super::outbox::Outbox;
use super::{Event, Events};
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::log::Log;

pub(super) struct Parts {
    /// The latest issuer's.
    pub identity: Mutex<Arc<Identity>>,
    pub log: Log,
    pub folder: Folder,
    pub outbox: Outbox,
    pub events: Events,
    /// Among doors that share a log, it tells whose folder has a receipt.
    pub instance: Option<String>,
    pub has_warned_of_files: AtomicBool,
}

/// What a reload may replace.
pub(super) struct Identity {
    pub key: SigningKey,
    /// The present key and the earlier ones.
    pub own_keys: Vec<VerifyingKey>,
    pub exporters: Exporters,
    pub keeps_files: bool,
}

impl Parts {
    /// Whether an entry that the log has just taken gets a file too.
    pub fn needs_file(&self, identity: &Identity) -> bool {
        let needs_file = identity.keeps_files || !self.log.keeps_leaves();
        if needs_file && !identity.keeps_files && !self.has_warned_of_files.swap(true, Ordering::Relaxed) {
            self.events.emit(Event::FilesKept);
        }
        needs_file
    }

    pub fn identity(&self) -> Arc<Identity> {
        self.identity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
