//! The Merkle log that every statement goes into: a file that one process owns, or a server that doors share.
//!
//! [`Log::append`] takes a signed envelope, and gives it back in a [`Bundle`] with its proof. Nothing here knows what
//! a receipt says.

mod bundle;
mod checkpoint;
mod file;
mod local;
pub mod merkle;
pub mod pruning;
mod remote;
mod replacement;
mod signed;
mod start;

pub use bundle::{Appended, Bundle, SignedHead, TreeHead};
pub use file::{Line, Lines, MAX_BUNDLE_BYTES, is_blank, read, read_tree};
pub use local::LocalLog;
pub use remote::{KEEPS_LEAVES, MAX_LEAVES_ASKED, OUR_DOOR, RemoteLog, USUAL_BODY_LIMIT};
pub use signed::{Marks, began};
pub use start::{TornLine, Witness, begin_anew, no_log};

use std::sync::Arc;

use super::dsse::Envelope;
use super::keys::SigningKey;
use crate::error::{Code, Error, Result};

pub enum Log {
    Local(Box<LocalLog>),
    Remote(Arc<RemoteLog>),
}

impl Log {
    /// `key` signs a local log's tree head.
    /// A client may be shown the error's message and cause, so only its hint names a path or an address.
    /// Nobody waits for a remote log that is known to be down, or that another request finds down meanwhile.
    pub async fn append(&self, envelope: &Envelope, key: &SigningKey) -> Result<Bundle> {
        match self {
            Self::Local(_) => self.append_even_if_down(envelope, key).await,
            Self::Remote(log) => tokio::select! {
                biased;
                error = log.outage() => Err(error),
                outcome = self.append_even_if_down(envelope, key) => outcome,
            },
        }
    }

    pub async fn append_even_if_down(&self, envelope: &Envelope, key: &SigningKey) -> Result<Bundle> {
        let leaf = envelope.to_json().canonical();
        let (tree_head, inclusion) = match self {
            Self::Local(log) => log.append(&Line::Leaf(leaf), key).await?,
            Self::Remote(log) => log.append(leaf).await?,
        };
        Ok(Bundle { envelope: envelope.clone(), tree_head, inclusion })
    }

    /// Whether an entry that it has taken can be read from it again.
    pub fn keeps_leaves(&self) -> bool {
        match self {
            Self::Local(_) => true,
            Self::Remote(log) => log.keeps_leaves(),
        }
    }

    /// Why an append would fail now.
    pub fn trouble(&self) -> Option<Error> {
        match self {
            Self::Local(log) => log.trouble(),
            Self::Remote(log) => log.trouble(),
        }
    }

    /// Brings a local log's trouble up to date, and has it take a pruned copy of itself.
    pub async fn check(&self) {
        if let Self::Local(log) = self {
            log.check().await;
        }
    }

    /// For a remote log that is down, when there is no entry to try it with.
    pub async fn ask_if_back(&self) {
        if let Self::Remote(log) = self {
            log.ask_if_back().await;
        }
    }
}

fn refused(code: Code, why: impl std::fmt::Display) -> Error {
    Error::new(code, "The log did not take the entry.").cause(why)
}
