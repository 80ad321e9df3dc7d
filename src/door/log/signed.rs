//! How far the door has signed its log, so that it never signs one tree size with two roots.
//!
//! The mark is kept twice: in `LOG.signed`, synced before any tree head is signed, and in a second folder, for when
//! the log's whole folder is lost or restored from an older copy.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::merkle::Frontier;
use crate::door::disk::{self, DiskError};
use crate::door::keys::VerifyingKey;
use crate::door::{dsse, private};
use crate::files::{self, KB};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub leaves: u64,
    /// In hex.
    pub root: String,
}

pub struct Marks {
    beside_log: MarkFile,
    with_witness: MarkFile,
}

struct MarkFile {
    path: PathBuf,
    file: Option<File>,
}

/// A mark is padded to this and written in place, within one sector, which a disk writes whole or not at all.
const WIDTH: usize = 127;

impl Mark {
    pub fn of(tree: &Frontier) -> Self {
        Self { leaves: tree.size(), root: hex::encode(tree.root()) }
    }
}

impl Marks {
    pub fn new(log: &Path, witness: &Path, key: &VerifyingKey) -> Self {
        let name = format!("{}.signed", dsse::short(key.keyid()));
        Self {
            beside_log: MarkFile { path: log.with_added_extension("signed"), file: None },
            with_witness: MarkFile { path: witness.join(name), file: None },
        }
    }

    /// The further of the two.
    pub fn load(&self) -> Option<Mark> {
        [&self.with_witness, &self.beside_log].into_iter().filter_map(MarkFile::load).max_by_key(|mark| mark.leaves)
    }

    /// Whether nothing beyond [`Self::load`] can have been signed. The other copy may lag after a power cut.
    pub fn is_exact(&self) -> bool {
        self.beside_log.load().is_some()
    }

    pub fn advance(&mut self, mark: &Mark) -> Result<(), DiskError> {
        self.beside_log.write(mark).map_err(DiskError::Write)?.sync_data().map_err(DiskError::Sync)?;
        // The folder reports its own trouble.
        self.with_witness.write(mark).ok();
        Ok(())
    }

    /// Syncs both, as a mark that goes back must be.
    pub fn set(&mut self, mark: &Mark) -> crate::error::Result<()> {
        [&mut self.with_witness, &mut self.beside_log].into_iter().try_for_each(|copy| {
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
