//! What Unix and Windows do differently with files. Each gives the same functions.
//!
//! A lock is advisory on both: it keeps out only those who ask for it, and never a reader. The system releases it when
//! the process ends, however that happens. A file that is to be locked must be open for reading or for writing, and not
//! only for appending.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs::File;
use std::path::Path;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// Whether some process holds the lock on this file.
pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| is_locked_by_another(&file))
}

#[cfg(test)]
mod tests {
    use std::fs::{self, TryLockError};
    use std::io::Write;

    use super::*;

    #[test]
    fn a_locked_log_keeps_out_a_second_holder_and_can_be_read_and_cut() {
        let folder = tempfile::tempdir().unwrap();
        let (path, other) = (folder.path().join("log"), folder.path().join("other"));
        let open = || File::options().create(true).read(true).append(true).open(&path).unwrap();
        let mut held = open();
        try_lock(&held).unwrap();
        assert!(is_locked(&path) && matches!(try_lock(&open()), Err(TryLockError::WouldBlock)));

        held.write_all(b"whole\ntorn").unwrap();
        truncate(&held, 6).unwrap();
        held.write_all(b"next").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"whole\nnext");

        fs::write(&other, b"whole\nnext").unwrap();
        assert!(is_at(&held, &path) && !is_at(&held, &other));
        unlock(&held).unwrap();
        assert!(!is_locked(&path));
    }
}
