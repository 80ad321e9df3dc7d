//! The receipts folders beside a log: the door's own, and then those of doors that share the log.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use uuid::Uuid;

use super::Progress;
use super::entry::{Statement, fingerprint};
use crate::door::json::Json;
use crate::door::log::merkle::{self, Hash};
use crate::door::receipt::folder::{self, AUTHORIZATION_SUFFIX, OUTBOX};
use crate::door::receipt::search;
use crate::error::Result;
use crate::files;

pub struct Folders(pub Vec<PathBuf>);

/// A file that is named for a receipt or an authorization.
#[derive(Clone, Copy)]
pub struct Filed {
    pub folder: u16,
    pub id: Uuid,
    pub is_authorization: bool,
}

/// For a log that keeps only hashes: which file has each leaf.
pub struct ByHash(HashMap<u64, Filed>);

impl Folders {
    pub fn path(&self, Filed { folder, id, is_authorization }: Filed) -> PathBuf {
        self.0[usize::from(folder)]
            .join(format!("{id}{}", if is_authorization { AUTHORIZATION_SUFFIX } else { ".json" }))
    }

    /// The file that is named for a statement, whatever it holds.
    pub fn find(&self, id: Uuid, is_authorization: bool) -> Option<PathBuf> {
        let named = (0..self.0.len()).map(|folder| self.path(Filed { folder: folder as u16, id, is_authorization }));
        named.into_iter().find(|path| path.exists())
    }

    pub fn read(&self, statement: &Statement) -> Option<(PathBuf, Result<Json>)> {
        let path = self.find(statement.id, statement.is_authorization)?;
        let bundle = search::read_bundle(&path);
        Some((path, bundle))
    }

    /// In no order.
    pub fn each(&self, mut take: impl FnMut(Filed) -> Result<()>) -> Result<()> {
        for (place, folder) in self.0.iter().enumerate() {
            each_in(folder, |id, is_authorization| take(Filed { folder: place as u16, id, is_authorization }))?;
        }
        Ok(())
    }

    /// The receipts that wait for the log.
    pub fn outboxes(&self) -> Result<HashSet<Uuid>> {
        let mut ids = HashSet::new();
        for folder in &self.0 {
            each_in(&folder.join(OUTBOX), |id, _| {
                ids.insert(id);
                Ok(())
            })?;
        }
        Ok(ids)
    }
}

impl ByHash {
    pub fn new(folders: &Folders, progress: &Progress) -> Result<Self> {
        let mut all = Vec::new();
        folders.each(|filed| {
            all.push(filed);
            Ok(())
        })?;
        let mut files = HashMap::new();
        for (number, batch) in all.chunks(1_024).enumerate() {
            let leaves = |filed: &Filed| {
                Vec::from_iter(envelopes(&folders.path(*filed)).iter().map(|it| (fingerprint(&hash_of(it)), *filed)))
            };
            files.extend(batch.par_iter().flat_map_iter(leaves).collect::<Vec<_>>());
            progress("Indexing", number as u64 * 1_024, all.len() as u64);
        }
        Ok(Self(files))
    }

    pub fn statement(&self, folders: &Folders, hash: &Hash) -> Option<Statement> {
        let envelopes = envelopes(&folders.path(*self.0.get(&fingerprint(hash))?));
        Statement::new(envelopes.into_iter().find(|envelope| hash_of(envelope) == *hash)?)
    }
}

pub fn leaf_of(bundle: &Json) -> Hash {
    hash_of(&bundle["envelope"])
}

fn hash_of(envelope: &Json) -> Hash {
    merkle::leaf_hash(&envelope.canonical())
}

/// A file's own, and that of the authorization inside it.
fn envelopes(path: &Path) -> Vec<Json> {
    let Some(own) = search::read_bundle(path).ok().and_then(|bundle| Statement::new(bundle["envelope"].clone())) else {
        return Vec::new();
    };
    let inner = own.view().authorization.map(|bundle| bundle["envelope"].clone());
    [own.envelope].into_iter().chain(inner).collect()
}

fn each_in(folder: &Path, mut take: impl FnMut(Uuid, bool) -> Result<()>) -> Result<()> {
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(|error| files::unreadable(folder, &error))?,
    };
    for entry in entries {
        let name = PathBuf::from(entry.map_err(|error| files::unreadable(folder, &error))?.file_name());
        let authorized = search::authorized_id(&name);
        if let Some(id) = authorized.or(folder::id_in(&name)).and_then(|id| id.parse().ok()) {
            take(id, authorized.is_some())?;
        }
    }
    Ok(())
}
