//! Receipts: signed statements of what came, what was decided and what the origin did, each proved to be in a log.
//!
//! The [`Issuer`] makes them: `begin` with a [`Draft`], `authorize` before a write is relayed, and `issue` with the
//! [`Execution`]. [`verify::Verifier`] checks them.

mod capture;
pub mod commitment;
pub mod disclosure;
pub mod earlier_keys;
mod export;
pub mod folder;
mod issuer;
mod journal;
mod outbox;
mod parts;
pub mod restore;
pub mod salts;
pub mod search;
mod statement;
pub mod verify;
mod view;

use std::path::PathBuf;

pub use issuer::{Issued, Issuer, Record};
pub use journal::{NewFile, STATE};
pub use statement::{
    AUTHORIZATION_TYPE, Draft, Execution, ISSUER_VERSION, OriginAnswer, RECEIPT_TYPE, Ruling, Streamed,
};
pub use view::{Decided, Executed, ExecutionStatus, Provenance, Receipt, decision};

use super::log::TornLine;
use crate::error::Error;
use crate::events::Sink;

/// What an operator should hear of. None of it holds a withheld value or a secret.
#[derive(Debug, Clone)]
pub enum Event {
    TornLine(TornLine),
    /// The log took this long to have an entry on its disk.
    Synced(std::time::Duration),
    /// So many files had lost their contents in a power cut, and were written again.
    Repaired(usize),
    /// `receiptFiles` is false, and the log server does not give its entries back.
    FilesKept,
    /// The log did not take a receipt, which now waits in the outbox.
    Deferred {
        id: String,
        error: Error,
    },
    Flushed {
        sent: usize,
        pending: usize,
    },
    /// The outbox will be tried again.
    FlushFailed {
        pending: usize,
        error: Error,
    },
    /// An entry of the outbox is damaged, and has been renamed to this.
    SetAside(PathBuf),
    /// So many entries of the outbox are signed by another key, and stay.
    Foreign(usize),
    ExportFailed {
        to: &'static str,
        id: String,
        why: String,
    },
    /// The collector took a receipt, and had this to say.
    CollectorWarned {
        to: &'static str,
        text: String,
    },
    /// The collector is too slow: its queue was full, or the door stopped first.
    ExportsDropped {
        to: &'static str,
        count: usize,
    },
}

pub type Events = Sink<Event>;

impl Event {
    pub fn is_trouble(&self) -> bool {
        !matches!(self, Self::Flushed { .. } | Self::Synced(_))
    }
}
