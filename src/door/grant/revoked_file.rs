//! The `revokedGrants` file on the disk: adding to it, and telling one that was deleted from one that never was.
//!
//! Two empty files outlive a deleted list: the lock beside it, and a mark in the door's state folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::revoked::{MAX_FILE_BYTES, Revoked};
use crate::door::config::ConfigFile;
use crate::error::{Code, Error, Result};
use crate::files::{self, Access, Put};

pub struct RevokedFile {
    pub path: PathBuf,
    /// A new list takes this file's owner and mode, so that the door can read it.
    config: PathBuf,
    state: PathBuf,
    /// For a door that could not write the mark.
    was_read: AtomicBool,
}

const MARK: &str = "had-revoked-grants";
const MAX_WAIT_FOR_LOCK: Duration = Duration::from_secs(30);

impl RevokedFile {
    pub fn of(door: &ConfigFile) -> Option<Self> {
        let path = door.resolve(door.config.revoked_grants.as_ref()?);
        Some(Self { path, config: door.path.clone(), state: door.state_folder(), was_read: false.into() })
    }

    pub fn load(&self) -> Result<Revoked> {
        self.interpret(Revoked::read(&self.path).as_deref().map_err(Clone::clone))
    }

    /// What a read of the file means. One that never existed revokes nothing.
    pub fn interpret(&self, text: Result<&str>) -> Result<Revoked> {
        match text {
            Ok(text) => {
                self.was_read.store(true, Ordering::Relaxed);
                Revoked::from_file(&self.path, text)
            }
            Err(error) if !self.is_missing() => Err(error),
            Err(_) if self.has_existed() => Err(self.lost()),
            Err(_) => Ok(Revoked::default()),
        }
    }

    pub fn is_missing(&self) -> bool {
        self.path.try_exists().is_ok_and(|exists| !exists)
    }

    /// Writes the mark, if the list has been read.
    pub fn remember(&self) -> Result<()> {
        let mark = self.state.join(MARK);
        if !self.was_read.load(Ordering::Relaxed) || mark.exists() {
            return Ok(());
        }
        files::create_private_folder(&self.state)?;
        files::create_private(&mark, b"").map(drop)
    }

    /// Says of each digest whether it is new. The list is on the disk when this returns.
    pub fn add(&self, digests: &[String]) -> Result<Vec<bool>> {
        // Before the lock, which would pass for the trace of a lost list.
        if self.is_missing() && !self.has_existed() {
            self.write(&self.target(), b"[]\n", Put::New).map_err(|error| self.unwritable(&error))?;
        }
        self.load()?;
        let _lock = self.lock()?;
        let mut revoked = self.load()?;
        let are_new = Vec::from_iter(digests.iter().map(|digest| revoked.insert(digest)));
        let text = revoked.to_text();
        if text.len() > MAX_FILE_BYTES {
            return Err(Error::new(Code::FileUnwritable, format!("Cannot add to {}.", self.path.display()))
                .cause(format!("it would be larger than {}, the most that a door reads", files::size(MAX_FILE_BYTES)))
                .hint("take out the digests of grants that have expired"));
        }
        self.write(&self.target(), text.as_bytes(), Put::Replacing).map_err(|error| self.unwritable(&error))?;
        Ok(are_new)
    }

    /// What cannot be looked for may be there.
    fn has_existed(&self) -> bool {
        let traces = [self.path.with_added_extension("lock"), self.state.join(MARK)];
        self.was_read.load(Ordering::Relaxed)
            || self.path.is_symlink()
            || traces.iter().any(|trace| trace.try_exists().unwrap_or(true))
    }

    /// A rename would put a file in the place of a link.
    fn target(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or(self.path.clone())
    }

    /// With the owner and the permissions of the list, or of `door.json` while there is none.
    fn write(&self, path: &Path, contents: &[u8], put: Put) -> io::Result<()> {
        let model = fs::metadata(&self.path).or_else(|_| fs::metadata(&self.config))?;
        match files::write_whole(path, contents, Access::Like(&model), put) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            outcome => outcome,
        }
    }

    fn lock(&self) -> Result<File> {
        let path = self.target().with_added_extension("lock");
        if files::create_private(&path, b"")? {
            let hand_over = || files::give_owner(&File::open(&path)?, &fs::metadata(&self.path)?);
            hand_over().map_err(|error| files::unwritable(&path, &error))?;
        }
        let lock = File::options().write(true).open(&path).map_err(|error| files::unwritable(&path, &error))?;
        let started = Instant::now();
        loop {
            match files::try_lock(&lock) {
                Ok(()) => return Ok(lock),
                Err(TryLockError::Error(error)) => return Err(files::unwritable(&path, &error)),
                Err(TryLockError::WouldBlock) if started.elapsed() > MAX_WAIT_FOR_LOCK => {
                    return Err(Error::new(Code::FileUnwritable, format!("Cannot add to {}.", self.path.display()))
                        .cause(format!("another program keeps {} locked", path.display()))
                        .hint("end the `frontdoor door revoke` that is stuck, and try again"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        files::unwritable(&self.path, error)
    }

    fn lost(&self) -> Error {
        Error::new(Code::ConfigInvalid, format!("The revoked grants in {} are gone.", self.path.display()))
            .cause("this door has had that list, and without it any grant may be a revoked one")
            .hint("put the file back; or write [] to it, which lets every grant that has not expired count again")
    }
}
