//! What issuing shares with the flushing of the outbox.

use std::sync::{Arc, Mutex, PoisonError};

use super::Events;
use super::export::Exporters;
use super::folder::Folder;
use super::outbox::Outbox;
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::log::Log;

pub(super) struct Parts {
    /// The latest issuer's.
    pub identity: Mutex<Arc<Identity>>,
    pub log: Log,
    pub folder: Folder,
    pub outbox: Outbox,
    pub events: Events,
}

/// What a reload may replace.
pub(super) struct Identity {
    pub key: SigningKey,
    /// The present key and the earlier ones.
    pub own_keys: Vec<VerifyingKey>,
    pub exporters: Exporters,
}

impl Parts {
    pub fn identity(&self) -> Arc<Identity> {
        self.identity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
