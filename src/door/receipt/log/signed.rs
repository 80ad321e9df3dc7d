//! How far the door has signed its log, so that it never signs one tree size with two roots.
//!
//! The mark is kept twice: in `LOG.signed`, synced before any tree head is signed, and under `receiptsDir`, for when
//! the log's whole folder is lost or restored from an older copy.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::door::dsse;
use crate::door::keys::VerifyingKey;
use crate::door::receipt::bundle::TreeHead;
use crate::door::receipt::disk::Fault;
use crate::door::receipt::folder::STATE;
use crate::door::receipt::merkle::Frontier;
use crate::door::receipt::{disk, private, search};
use crate::files::{self, KB};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub leaves: u64,
    /// In hex.
    pub root: String,
}

pub struct Marks {
    beside_log: MarkFile,
    with_receipts: MarkFile,
}

struct MarkFile {
    path: PathBuf,
    file: Option<File>,
}

/// A mark is padded to this and written in place, within one sector, which a disk writes whole or not at all.
const WIDTH: usize = 127;
/// Of a folder with no mark, so many entries are looked at, and so many of the newest of those are read.
const LISTED: usize = 20_000;
const READ: usize = 64;

impl Mark {
    pub fn of(tree: &Frontier) -> Self {
        Self { leaves: tree.size(), root: hex::encode(tree.root()) }
    }

    /// The latest tree head that `key` signed in the receipts. Older ones may belong to an earlier log.
    pub fn in_receipts(folder: &Path, key: &VerifyingKey) -> Option<Self> {
        let entries = fs::read_dir(folder).ok()?.flatten().take(LISTED);
        let named = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"));
        let dated = named.filter_map(|entry| {
            let found = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((found.modified().ok()?, entry.path()))
        });
        let mut dated = Vec::from_iter(dated);
        dated.sort();
        let heads = dated.iter().rev().take(READ).filter_map(|(_, path)| {
            let head = TreeHead::verify(&search::read_bundle(path).ok()?["treeHead"], [key]).ok()?;
            Some((head.time()?, head.size()?, head.root()?))
        });
        heads.max().map(|(_, leaves, root)| Self { leaves, root: hex::encode(root) })
    }
}

impl Marks {
    pub fn new(log: &Path, receipts: &Path, key: &VerifyingKey) -> Self {
        let name = format!("{}.signed", dsse::short(key.keyid()));
        Self {
            beside_log: MarkFile { path: log.with_added_extension("signed"), file: None },
            with_receipts: MarkFile { path: receipts.join(STATE).join(name), file: None },
        }
    }

    /// The further of the two.
    pub fn load(&self) -> Option<Mark> {
        [&self.with_receipts, &self.beside_log].into_iter().filter_map(MarkFile::load).max_by_key(|mark| mark.leaves)
    }

    /// Whether nothing beyond [`Self::load`] can have been signed. The other copy may lag after a power cut.
    pub fn is_exact(&self) -> bool {
        self.beside_log.load().is_some()
    }

    pub fn advance(&mut self, mark: &Mark) -> Result<(), Fault> {
        self.beside_log.write(mark).map_err(Fault::Write)?.sync_data().map_err(Fault::Sync)?;
        // The folder reports its own trouble.
        self.with_receipts.write(mark).ok();
        Ok(())
    }

    /// Syncs both, as a mark that goes back must be.
    pub fn set(&mut self, mark: &Mark) -> crate::error::Result<()> {
        [&mut self.with_receipts, &mut self.beside_log].into_iter().try_for_each(|copy| {
            copy.write(mark).and_then(File::sync_data).map_err(|error| files::unwritable(&copy.path, &error))
        })
    }
}

impl MarkFile {
    fn load(&self) -> Option<Mark> {
        serde_json::from_slice(&files::read(&self.path, KB).ok()?).ok()
    }

    fn write(&mut self, mark: &Mark) -> io::Result<&File> {
        let file = match self.file.take().filter(|file| disk::is_at(file, &self.path)) {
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
