//! Keeps a second mock off a state folder: it would fail the first one's calls as interrupted.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::error::{Code, Error, Result};
use crate::files;

/// The system releases it when the process ends, however that happens.
pub struct MockLock {
    _file: File,
}

impl MockLock {
    pub fn take(folder: &Path) -> Result<Self> {
        let path = folder.join("mock.lock");
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(&path)
            .map_err(|error| files::unwritable(&path, &error))?;
        match files::try_lock(&file) {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::Error(error)) => Err(files::unwritable(&path, &error)),
            Err(TryLockError::WouldBlock) => Err(Error::new(Code::MockRunning, "Another mock is already running.")
                .cause(format!("it holds the database in {}", folder.display()))
                .hint("stop it, or start this one with --in-memory or another FRONTDOOR_HOME")),
        }
    }
}
