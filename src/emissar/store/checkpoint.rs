//! Moving the write-ahead log into the database, beside the writer.
//!
//! SQLite would do it inside a commit, and every request would wait for the copying and a further sync.

use std::path::PathBuf;
use std::thread::JoinHandle;

use rusqlite::{Connection, OpenFlags};

pub(super) struct Checkpoints {
    path: Option<PathBuf>,
    writes: usize,
    running: Option<JoinHandle<rusqlite::Result<()>>>,
}

/// About the thousand pages after which SQLite would do it.
pub(super) const EVERY_WRITES: usize = 500;
/// The log starts over only when all of it has been moved, which steady writes never allow. At this many pages,
/// 32 MB, the writer moves the rest itself. That also makes up for a checkpoint of ours that failed.
const MAX_LOG_PAGES: u32 = 8_000;

impl Checkpoints {
    /// `path` is `None` for a database in memory.
    pub fn new(writer: &Connection, path: Option<PathBuf>) -> rusqlite::Result<Self> {
        writer.pragma_update(None, "wal_autocheckpoint", MAX_LOG_PAGES)?;
        // A process that was killed before its sync leaves a commit that can be read, and yet is not on the disk.
        // A failure is passed over, so that a full disk can still be read.
        checkpoint(writer).ok();
        Ok(Self { path, writes: 0, running: None })
    }

    pub fn count(&mut self, writes: usize) {
        self.writes += writes;
        let is_due = self.writes >= EVERY_WRITES && self.running.as_ref().is_none_or(JoinHandle::is_finished);
        if let Some(path) = self.path.as_ref().filter(|_| is_due).cloned() {
            let run = move || checkpoint(&Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?);
            self.writes = 0;
            self.running = std::thread::Builder::new().spawn(run).ok();
        }
    }
}

fn checkpoint(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "fullfsync", true)?;
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
}

/// The writer must close last, because the last to close removes the log.
impl Drop for Checkpoints {
    fn drop(&mut self) {
        self.running.take().map(JoinHandle::join);
    }
}
