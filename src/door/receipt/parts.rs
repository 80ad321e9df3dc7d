//! What issuing shares with the flushing of the outbox.

use super::Events;
use super::export::Exporters;
use super::folder::Folder;
use super::outbox::Outbox;
use crate::door::keys::SigningKey;
use crate::door::log::Log;

pub(super) struct Parts {
    pub key: SigningKey,
    pub log: Log,
    pub folder: Folder,
    pub outbox: Outbox,
    pub exporters: Exporters,
    pub events: Events,
}
