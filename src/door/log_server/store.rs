//! What a log server asks of the place where its log is kept.

use std::collections::HashMap;
use std::ops::Range;

use super::{FileStore, PAGE_ENTRIES, PostgresStore};
use crate::door::dsse::Envelope;
use crate::door::log::Line;
use crate::door::log::merkle::{self, Inclusion, Nodes};
use crate::door::log::pruning::Pruning;
use crate::door::nonces::{Nonce, NonceRejection};
use crate::error::Result;

pub enum Store {
    File(FileStore),
    Postgres(Box<PostgresStore>),
}

impl Store {
    /// Ends once the entry is durable.
    pub(super) async fn append(&self, line: Line) -> Result<(Envelope, Inclusion)> {
        match self {
            Self::File(store) => store.append(&line).await,
            Self::Postgres(store) => store.append(line).await,
        }
    }

    pub async fn size(&self) -> Result<u64> {
        match self {
            Self::File(store) => Ok(store.head().0),
            Self::Postgres(store) => Ok(store.tree().await?.size()),
        }
    }

    pub(super) async fn head(&self) -> Result<Envelope> {
        match self {
            Self::File(store) => Ok(store.head().1),
            Self::Postgres(store) => store.head().await,
        }
    }

    /// In hex. The spans must be within the log.
    pub(super) async fn hashes(&self, spans: &[Range<u64>]) -> Result<Vec<String>> {
        let nodes = Vec::from_iter(spans.iter().flat_map(merkle::nodes_of));
        let hashes = match self {
            Self::File(store) => store.nodes(nodes.clone()).await?,
            Self::Postgres(store) => store.nodes(&nodes).await?,
        };
        Ok(HashMap::<_, _>::from_iter(nodes.into_iter().zip(hashes)).hashes(spans))
    }

    /// The first page of these, as the lines of a log file.
    pub(super) async fn entries(&self, leaves: Range<u64>) -> Result<Vec<u8>> {
        let page = leaves.start..leaves.end.min(leaves.start + PAGE_ENTRIES);
        match self {
            Self::File(store) => store.entries(page).await,
            Self::Postgres(store) => store.entries(page).await,
        }
    }

    pub(super) async fn spend(&self, nonces: Vec<Nonce>) -> Result<Result<(), NonceRejection>> {
        match self {
            Self::File(store) => store.spend(nonces).await,
            Self::Postgres(store) => store.spend(nonces).await,
        }
    }

    pub(super) async fn prune(&self, pruning: Pruning) -> Result<()> {
        match self {
            Self::File(store) => store.prune(pruning).await,
            Self::Postgres(store) => store.prune(&pruning).await,
        }
    }

    /// Of what was pruned, a line each.
    pub(super) async fn statements(&self) -> Result<Vec<u8>> {
        match self {
            Self::File(store) => store.statements(),
            Self::Postgres(store) => store.statements().await,
        }
    }

    /// Whether an append would work.
    pub(super) async fn check(&self) -> Result<()> {
        match self {
            Self::File(store) => store.check(),
            Self::Postgres(store) => store.check().await,
        }
    }
}
