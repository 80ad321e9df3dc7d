use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

pub fn lock(file: &File) -> io::Result<()> {
    file.lock()
}

pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

pub fn unlock(file: &File) -> io::Result<()> {
    file.unlock()
}

pub(super) fn is_locked_by_another(file: &File) -> bool {
    matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
}

/// The file may be open for appending.
pub fn truncate(file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)
}

/// Whether the file at `path` is still `file`, and not a copy that was put in its place.
pub fn is_at(file: &File, path: &Path) -> bool {
    path.metadata().is_ok_and(|found| file.metadata().is_ok_and(|held| held.ino() == found.ino()))
}

/// Takes a file or a folder from the group and the others, and says whether they had any right to it.
pub fn restrict(path: &Path) -> io::Result<bool> {
    const OTHERS: u32 = 0o077;
    // It marks a folder that all users share, such as /tmp.
    const STICKY: u32 = 0o1000;
    let mode = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        found => found?.permissions().mode(),
    };
    let is_open = mode & OTHERS != 0 && mode & STICKY == 0;
    if is_open {
        fs::set_permissions(path, PermissionsExt::from_mode(mode & !OTHERS))?;
    }
    Ok(is_open)
}
