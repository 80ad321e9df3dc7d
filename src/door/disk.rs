//! What the log and the receipts folder ask of the disk, and the words for why it refuses.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::files::{self, KB, MB};

/// Why writing fails at present, if it does.
#[derive(Clone, Default)]
pub struct LastError(Arc<Mutex<Option<Error>>>);

#[derive(Debug)]
pub enum DiskError {
    Write(io::Error),
    /// The system may have dropped the data, and yet report the next sync as done.
    Sync(io::Error),
}

/// A trial write of this size stands for an ordinary receipt.
pub const TRIAL: &[u8] = &[b' '; 8 * KB];
/// A request makes up to four files, and a failed one gives its inodes back.
#[cfg(unix)]
const FEW_INODES: u64 = 8;
/// Up to this many files are synced one by one.
const FEW_FILES: usize = 64;

impl LastError {
    pub fn get(&self) -> Option<Error> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Remembers how the latest attempt went.
    pub fn note<T>(&self, outcome: Result<T>) -> Result<T> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = outcome.as_ref().err().cloned();
        outcome
    }
}

/// Opens a file to write, and makes its folder if need be.
pub fn open(options: &fs::OpenOptions, path: &Path) -> io::Result<File> {
    with_folder(path, || options.open(path))
}

/// Makes the folder of `path` when `write` first needs it, and again if it was archived meanwhile.
pub fn with_folder<T>(path: &Path, write: impl Fn() -> io::Result<T>) -> io::Result<T> {
    match write() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            files::create_folders(files::folder_of(path), files::PRIVATE_FOLDER)?;
            write()
        }
        outcome => outcome,
    }
}

/// Syncs the contents of files that were written since `beside` was opened. One that has been moved away is no error.
pub fn sync_files(paths: &[PathBuf], beside: &File) -> Result<(), DiskError> {
    let needs_all = paths.len() > FEW_FILES || paths.iter().any(|path| !path.exists());
    if needs_all && sync_file_system(paths, beside).map_err(DiskError::Sync)? {
        return Ok(());
    }
    paths.iter().try_for_each(|path| match File::options().read(true).write(cfg!(windows)).open(path) {
        Ok(file) => file.sync_data().map_err(DiskError::Sync),
        Err(error) if is_gone(&error) => Ok(()),
        Err(error) => Err(DiskError::Write(error)),
    })
}

/// Syncs the names of files. A folder that has been archived, or was never made, is no error.
pub fn sync_names(paths: &[PathBuf]) -> io::Result<()> {
    folders_of(paths).into_iter().try_for_each(|folder| match files::sync_folder(folder) {
        Err(error) if is_gone(&error) => Ok(()),
        outcome => outcome,
    })
}

fn folders_of(paths: &[PathBuf]) -> BTreeSet<&Path> {
    paths.iter().map(|path| files::folder_of(path)).collect()
}

fn is_gone(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// False where one call is not known to do it: FUSE, for one, answers `syncfs` and syncs nothing.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn sync_file_system(paths: &[PathBuf], beside: &File) -> io::Result<bool> {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::fs::MetadataExt;
        const EXT4_XFS_BTRFS: [u32; 3] = [0xEF53, 0x5846_5342, 0x9123_683E];
        let device = beside.metadata()?.dev();
        let mut folders = folders_of(paths).into_iter().flat_map(Path::metadata);
        let is_known = EXT4_XFS_BTRFS.contains(&(rustix::fs::fstatfs(beside)?.f_type as u32));
        if is_known && folders.all(|folder| folder.dev() == device) {
            rustix::fs::syncfs(beside)?;
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether a write near `path` is in doubt. Only trying it tells, because root may use a reserve.
pub fn is_nearly_full(path: &Path) -> bool {
    free(path).is_some_and(|free| free.bytes < MB as u64 || free.lacks_inodes)
}

/// Why a write near `path` failed, in words that name no path. The system has one error for room and for inodes.
pub fn explain(error: &io::Error, path: &Path) -> String {
    match error.kind() {
        io::ErrorKind::StorageFull if free(path).is_some_and(|free| free.lacks_inodes) => {
            "its disk has no inodes left".into()
        }
        io::ErrorKind::StorageFull => "its disk has no room left".into(),
        _ => error.to_string(),
    }
}

struct Free {
    bytes: u64,
    lacks_inodes: bool,
}

#[cfg_attr(not(unix), expect(unused_variables))]
fn free(path: &Path) -> Option<Free> {
    #[cfg(unix)]
    return path.ancestors().chain([Path::new(".")]).find_map(|path| rustix::fs::statvfs(path).ok()).map(|disk| Free {
        bytes: disk.f_bavail.saturating_mul(disk.f_frsize),
        // A file system with no fixed number of inodes reports none at all.
        lacks_inodes: disk.f_files > 0 && disk.f_favail < FEW_INODES,
    });
    #[cfg(not(unix))]
    None
}
