//! The private folder for what a door must still know after a restart: spent nonces, and that it had revoked grants.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::config::ConfigFile;
use crate::error::Result;
use crate::files;

/// Beside a local log, because receipts get archived. A door with a remote log may write nowhere but among them.
pub fn folder(door: &ConfigFile) -> PathBuf {
    match &door.config.log_file {
        Some(log) => door.resolve(log).with_added_extension("state"),
        None => door.resolve(&door.config.receipts_dir).join(".state"),
    }
}

pub fn create(folder: &Path) -> Result<()> {
    files::create_private_folder(folder)?;
    sync_folder_of(folder).map_err(|error| files::unwritable(folder, &error))
}

pub fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

/// Makes a new name outlast a power cut.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}
