//! A library for `LD_PRELOAD` that records what a program has synced, for `tests/it/power_cuts`.
//!
//! Each sync of something under `$SYNCED_ROOT/live` is copied to `$SYNCED_ROOT/synced/INODE`: a file's contents, or for
//! a folder a line `KIND INODE NAME` per entry. That is all that POSIX promises of it after a power cut.
//! While `$SYNCED_ROOT/failing` exists, a sync fails if its path ends in that file's text.
//! With `$SYNCS_LEFT`, the program dies in place of the sync after so many.

use std::ffi::c_int;
use std::fs::{self, File};
use std::io;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::fs::{DirEntryExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

unsafe extern "C" {
    safe fn __errno_location() -> *mut c_int;
}

const EIO: c_int = 5;

#[unsafe(no_mangle)]
pub extern "C" fn fsync(descriptor: c_int) -> c_int {
    static DONE: Mutex<u32> = Mutex::new(0);
    let mut done = DONE.lock().unwrap_or_else(PoisonError::into_inner);
    if std::env::var("SYNCS_LEFT").is_ok_and(|left| left == done.to_string()) {
        std::process::exit(137);
    }
    *done += 1;
    if record(descriptor).is_ok() {
        return 0;
    }
    // SAFETY: it points to this thread's errno.
    unsafe { *__errno_location() = EIO };
    -1
}

#[unsafe(no_mangle)]
pub extern "C" fn fdatasync(descriptor: c_int) -> c_int {
    fsync(descriptor)
}

fn record(descriptor: c_int) -> io::Result<()> {
    let root = PathBuf::from(std::env::var_os("SYNCED_ROOT").ok_or(io::ErrorKind::NotFound)?);
    let link = PathBuf::from(format!("/proc/self/fd/{descriptor}"));
    let path = link.read_link()?;
    if !path.starts_with(root.join("live")) {
        return Ok(());
    }
    if fs::read_to_string(root.join("failing")).is_ok_and(|end| path.to_string_lossy().ends_with(&end)) {
        return Err(io::ErrorKind::Other.into());
    }
    // SAFETY: the caller holds the descriptor open, and it is not closed here.
    let file = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
    let found = file.metadata()?;
    let contents = if found.is_dir() {
        list(&link)?.into_bytes()
    } else {
        // Closing a second descriptor would release SQLite's locks, so that is only for a file opened to write alone.
        let mut bytes = vec![0; found.len() as usize];
        file.read_exact_at(&mut bytes, 0).map(|()| bytes).or_else(|_| fs::read(&link))?
    };
    let draft = root.join("draft");
    fs::write(&draft, contents)?;
    fs::rename(draft, root.join("synced").join(found.ino().to_string()))
}

fn list(folder: &Path) -> io::Result<String> {
    let line = |entry: io::Result<fs::DirEntry>| {
        let entry = entry?;
        let kind = if entry.file_type()?.is_dir() { "folder" } else { "file" };
        Ok(format!("{kind} {} {}\n", entry.ino(), entry.file_name().display()))
    };
    fs::read_dir(folder)?.map(line).collect()
}
