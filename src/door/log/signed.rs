//! How far the door has signed its log, so that it never signs one tree size with two roots.
//!
//! The mark is kept twice: in `LOG.signed`, synced before any tree head is signed, and in a second folder, for when
//! the log's whole folder is lost or restored from an older copy. It carries the latest tree head, which is all that
//! vouches for a log whose receipts have no files.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::bundle::TREE_HEAD_TYPE;
use super::merkle::Frontier;
use crate::door::disk::{self, DiskError};
use crate::door::dsse::{Envelope, Signature};
use crate::door::json::{Json, object};
use crate::door::keys::VerifyingKey;
use crate::door::{dsse, private};
use crate::files::{self, KB};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    pub leaves: u64,
    /// In hex.
    pub root: String,
}

/// A mark as it is saved.
#[derive(Serialize, Deserialize)]
struct Saved {
    leaves: u64,
    root: String,
    /// How many leaves the log had when its writer started.
    began: Option<u64>,
    head: Option<Signing>,
}

/// What makes a tree head of a mark.
#[derive(Serialize, Deserialize)]
struct Signing {
    at: String,
    log: Option<String>,
    by: Signature,
}

pub struct Marks {
    beside_log: MarkFile,
    with_witness: MarkFile,
    began: Option<u64>,
}

struct MarkFile {
    path: PathBuf,
    file: Option<File>,
}

/// A mark is padded to this and written in place, within one sector, which a disk writes whole or not at all.
const WIDTH: usize = 511;

impl Mark {
    pub fn of(tree: &Frontier) -> Self {
        Self { leaves: tree.size(), root: hex::encode(tree.root()) }
    }
}

impl Marks {
    pub fn new(log: &Path, witness: &Path, key: &VerifyingKey) -> Self {
        let name = format!("{}.signed", dsse::short(key.keyid()));
        Self {
            beside_log: MarkFile::beside(log),
            with_witness: MarkFile { path: witness.join(name), file: None },
            began: None,
        }
    }

    /// The further of the two.
    pub fn load(&self) -> Option<Mark> {
        self.saved().map(|Saved { leaves, root, .. }| Mark { leaves, root }).max_by_key(|mark| mark.leaves)
    }

    /// The tree heads in the two, unchecked.
    pub fn heads(&self) -> Vec<Envelope> {
        let head = |Saved { leaves, root, head, .. }| {
            let Signing { at, log, by } = head?;
            let payload = object! { "rootHash": root, "timestamp": at, "treeSize": leaves }.with("log", log);
            let payload = BASE64_STANDARD.encode(payload.canonical());
            Some(Envelope { payload_type: TREE_HEAD_TYPE.into(), payload, signatures: vec![by] })
        };
        self.saved().filter_map(head).collect()
    }

    /// Whether nothing beyond [`Self::load`] can have been signed. The other copy may lag after a power cut.
    pub fn is_exact(&self) -> bool {
        self.beside_log.load().is_some()
    }

    pub fn advance(&mut self, tree: &Frontier, head: &Envelope) -> Result<(), DiskError> {
        let mark = &self.to_save(tree, Some(head));
        self.beside_log.write(mark).map_err(DiskError::Write)?.sync_data().map_err(DiskError::Sync)?;
        // The folder reports its own trouble.
        self.with_witness.write(mark).ok();
        Ok(())
    }

    /// Syncs both, as a mark that goes back must be.
    pub fn set(&mut self, tree: &Frontier, head: Option<&Envelope>) -> crate::error::Result<()> {
        self.began = Some(tree.size());
        let mark = &self.to_save(tree, head);
        [&mut self.with_witness, &mut self.beside_log].into_iter().try_for_each(|copy| {
            copy.write(mark).and_then(File::sync_data).map_err(|error| files::unwritable(&copy.path, &error))
        })
    }

    fn saved(&self) -> impl Iterator<Item = Saved> {
        [&self.with_witness, &self.beside_log].into_iter().filter_map(MarkFile::load)
    }

    fn to_save(&self, tree: &Frontier, head: Option<&Envelope>) -> Saved {
        let signing = |head: &Envelope| {
            let payload = Json::parse(dsse::decode_base64(&head.payload)?).ok()?;
            let [at, log] = ["timestamp", "log"].map(|key| payload[key].as_str().map(String::from));
            Some(Signing { at: at?, log, by: head.signatures.first()?.clone() })
        };
        let Mark { leaves, root } = Mark::of(tree);
        Saved { leaves, root, began: self.began, head: head.and_then(signing) }
    }
}

/// How many leaves the log had when its latest writer started.
pub fn began(log: &Path) -> Option<u64> {
    MarkFile::beside(log).load()?.began
}

impl MarkFile {
    fn beside(log: &Path) -> Self {
        Self { path: log.with_added_extension("signed"), file: None }
    }

    /// A running door may be writing it, so it is read until it holds still.
    fn load(&self) -> Option<Saved> {
        let read = || files::read(&self.path, KB).ok();
        let bytes = (0..100).find_map(|_| read().filter(|bytes| read().as_ref() == Some(bytes)))?;
        serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next()?).ok()
    }

    fn write(&mut self, mark: &Saved) -> io::Result<&File> {
        let file = match self.file.take().filter(|file| files::is_at(file, &self.path)) {
            Some(file) => file,
            None => {
                let file = disk::open(private::options().write(true).create(true), &self.path)?;
                file.set_len(WIDTH as u64 + 1)?;
                files::sync_folder(files::folder_of(&self.path))?;
                file
            }
        };
        let file = self.file.insert(file);
        file.rewind()?;
        file.write_all(format!("{:WIDTH$}\n", serde_json::to_string(mark)?).as_bytes())?;
        Ok(file)
    }
}
