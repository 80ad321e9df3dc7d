//! `LOG.checkpoint`: the tree of the log's first bytes, so that a start reads only the rest.
//!
//! It is a shortcut and no evidence. One that is missing, damaged or made for another log is passed over.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::merkle::{self, Frontier};
use crate::files::{self, Access, KB, MB, Put};

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    bytes: u64,
    leaves: u64,
    peaks: Vec<String>,
    /// Covers the other members, and the log's last bytes up to `bytes`.
    digest: String,
}

/// How far the log grows before a new one is due.
pub const EVERY_BYTES: u64 = 4 * MB as u64;
/// A leaf ends in its signature, so no other log has these bytes at this place.
const TAIL_BYTES: u64 = 4 * KB as u64;
const MAX_FILE_BYTES: usize = 16 * KB;

/// The length that it stands for, and the tree up to there.
pub fn load(log: &File, log_path: &Path) -> Option<(u64, Frontier)> {
    let saved = read(log_path)?;
    let tree = saved.tree()?;
    (digest(log, saved.bytes, &tree)? == saved.digest).then_some((saved.bytes, tree))
}

/// The tree that it stands for, whether or not the log is there to bear it out.
pub fn tree(log_path: &Path) -> Option<Frontier> {
    read(log_path)?.tree()
}

/// A failure only makes the next start slower.
pub fn save(log: &File, log_path: &Path, bytes: u64, tree: &Frontier) -> Option<()> {
    let (peaks, digest) = (tree.peaks().iter().map(hex::encode).collect(), digest(log, bytes, tree)?);
    let contents = serde_json::to_vec(&Checkpoint { bytes, leaves: tree.size(), peaks, digest }).ok()?;
    files::write_whole(&path(log_path), &contents, Access::Private, Put::Replacing).ok()
}

impl Checkpoint {
    fn tree(&self) -> Option<Frontier> {
        let peaks = self.peaks.iter().map(|peak| merkle::parse_hash(peak)).collect::<Option<_>>()?;
        Frontier::from_peaks(self.leaves, peaks)
    }
}

fn read(log_path: &Path) -> Option<Checkpoint> {
    serde_json::from_slice(&files::read(&path(log_path), MAX_FILE_BYTES).ok()?).ok()
}

pub fn digest(mut log: &File, bytes: u64, tree: &Frontier) -> Option<String> {
    let mut tail = vec![0; bytes.min(TAIL_BYTES) as usize];
    log.seek(SeekFrom::Start(bytes.saturating_sub(TAIL_BYTES))).and_then(|_| log.read_exact(&mut tail)).ok()?;
    let sizes = [bytes, tree.size()].map(u64::to_be_bytes);
    Some(hex::encode(Sha256::digest([sizes.as_flattened(), tree.peaks().as_flattened(), &tail].concat())))
}

pub fn path(log_path: &Path) -> PathBuf {
    log_path.with_added_extension("checkpoint")
}
