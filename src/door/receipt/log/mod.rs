//! The transparency log that every statement goes into: a file that this door owns, or a server that doors share.

mod checkpoint;
mod file;
mod local;
mod remote;
mod signed;
mod start;

pub use file::read_tree;
pub(super) use local::LocalLog;
pub(super) use remote::RemoteLog;
pub use start::begin_anew;

use super::bundle::Bundle;
use crate::door::dsse::Envelope;
use crate::error::{Code, Error, Result};

pub(super) enum Log {
    Local(Box<LocalLog>),
    Remote(Box<RemoteLog>),
}

impl Log {
    /// A client may be shown the error's message and cause, so only its hint names a path or an address.
    /// Nobody waits for a remote log that is known to be down, or that another request finds down meanwhile.
    pub async fn append(&self, envelope: &Envelope) -> Result<Bundle> {
        match self {
            Self::Local(_) => self.append_even_if_down(envelope).await,
            Self::Remote(log) => tokio::select! {
                biased;
                error = log.outage() => Err(error),
                outcome = self.append_even_if_down(envelope) => outcome,
            },
        }
    }

    pub async fn append_even_if_down(&self, envelope: &Envelope) -> Result<Bundle> {
        let leaf = envelope.to_json().canonical();
        let (tree_head, inclusion) = match self {
            Self::Local(log) => log.append(&leaf).await?,
            Self::Remote(log) => log.append(leaf).await?,
        };
        Ok(Bundle { envelope: envelope.clone(), tree_head, inclusion })
    }

    /// Why an append would fail now.
    pub fn trouble(&self) -> Option<Error> {
        match self {
            Self::Local(log) => log.trouble(),
            Self::Remote(log) => log.trouble(),
        }
    }

    /// Brings a local log's trouble up to date.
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
