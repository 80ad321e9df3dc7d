//! `receiptsDir`: what is kept where, and whether it can be written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::journal::{Journal, NewFile, STATE};
use super::salts::{self, SaltsLog};
use super::{Event, Events};
use crate::door::disk::{self, DiskError, LastError};
use crate::door::private;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::worker::{Worker, aside};

pub const SALTS: &str = "salts";
pub const OUTBOX: &str = "outbox";
pub const AUTHORIZATION_SUFFIX: &str = ".authorization.json";
/// In `STATE`, once every receipt's file has been made private.
const ALL_PRIVATE: &str = "private";
const INSTANCE: &str = "instance";

pub(super) struct Folder {
    shared: Arc<Shared>,
    /// Files made in one folder wait for each other in the kernel, so one thread makes them all.
    writer: Worker<Vec<NewFile>, ()>,
    salts: Worker<String, ()>,
}

struct Shared {
    path: PathBuf,
    journal: Mutex<Journal>,
    trouble: LastError,
    failed_sync: OnceLock<Error>,
}

impl Folder {
    /// Repairs what a power cut left of the last files.
    pub fn open(path: &Path, events: &Events) -> Result<Self> {
        let unwritable = |error| files::unwritable(path, &error);
        files::create_private_folder(path)?;
        tempfile::tempfile_in(path).map_err(unwritable)?;
        guard_salts(&path.join(SALTS))?;
        files::create_private_folder(&path.join(STATE))?;
        make_private(path);
        let (journal, repaired) = Journal::open(path).map_err(unwritable)?;
        // A door that was killed may have made a folder here, and not synced its name.
        [files::folder_of(path), path].into_iter().try_for_each(files::sync_folder).map_err(unwritable)?;
        if repaired > 0 {
            events.emit(Event::Repaired(repaired));
        }
        let shared = Arc::new(Shared {
            path: path.into(),
            journal: journal.into(),
            trouble: LastError::default(),
            failed_sync: OnceLock::new(),
        });
        let writing = shared.clone();
        let writer = Worker::start("receipts", move |jobs| writing.write(&jobs))?;
        let salting = shared.clone();
        let mut file = SaltsLog::at(path.join(salts::FILE));
        let append = move |lines: Vec<String>| {
            let outcome = salting.guarded(|| file.append(lines.concat().as_bytes()));
            vec![salting.trouble.note(outcome); lines.len()]
        };
        Ok(Self { shared, writer, salts: Worker::start("salts", append)? })
    }

    pub fn has_receipt(&self, id: &str) -> bool {
        self.shared.path.join(format!("{id}.json")).metadata().is_ok_and(|found| found.len() > 0)
    }

    /// In order, stopping at a failure. Once this has succeeded, they outlast a power cut.
    pub async fn write(&self, files: Vec<NewFile>) -> Result<()> {
        if files.is_empty() { Ok(()) } else { self.writer.run(files).await }
    }

    /// The same for a line of `salts.jsonl`.
    pub async fn add_salts(&self, line: Option<String>) -> Result<()> {
        let Some(line) = line else { return Ok(()) };
        self.salts.run(line).await
    }

    pub fn trouble(&self) -> Option<Error> {
        self.failed_sync().or_else(|| self.shared.trouble.get())
    }

    /// After one, nothing more is written until a restart.
    pub fn failed_sync(&self) -> Option<Error> {
        self.shared.failed_sync.get().cloned()
    }

    /// Syncs the files written so far, and drops their copies in the journal.
    pub async fn settle(&self) {
        let shared = self.shared.clone();
        aside(move || shared.settle()).await.ok();
    }

    /// Brings [`Self::trouble`] up to date, with no request.
    pub async fn check(&self) {
        let shared = self.shared.clone();
        aside(move || shared.check()).await.ok();
    }
}

impl NewFile {
    pub fn receipt(id: &str, text: String) -> Self {
        Self { name: format!("{id}.json").into(), text }
    }

    pub fn authorization(id: &str, text: String) -> Self {
        Self { name: format!("{id}{AUTHORIZATION_SUFFIX}").into(), text }
    }

    pub fn salts(id: &str, text: String) -> Self {
        Self { name: salts_file(Path::new(""), id), text }
    }

    pub fn outbox_entry(id: &str, text: String) -> Self {
        Self { name: Path::new(OUTBOX).join(format!("{id}.json")), text }
    }
}

pub fn salts_file(folder: &Path, id: &str) -> PathBuf {
    folder.join(SALTS).join(format!("{id}.json"))
}

/// What the receipts of this folder call it, if its door writes to a log server.
pub fn instance(folder: &Path) -> Option<String> {
    files::read_text(&folder.join(STATE).join(INSTANCE), files::KB).ok().map(|text| text.trim().into())
}

pub(super) fn instance_or_new(folder: &Path) -> Result<Option<String>> {
    files::create_private(&folder.join(STATE).join(INSTANCE), hex::encode(crate::random::bytes::<8>()).as_bytes())?;
    Ok(instance(folder))
}

/// The id in a name such as `<id>.json`.
pub fn id_in(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".json")?;
    stem.parse::<uuid::fmt::Hyphenated>().is_ok().then_some(stem)
}

impl Shared {
    fn guarded<T>(&self, write: impl FnOnce() -> Result<T, DiskError>) -> Result<T> {
        match self.failed_sync.get() {
            Some(error) => Err(error.clone()),
            None => write().map_err(|fault| match fault {
                DiskError::Write(error) => self.unwritable(&error),
                DiskError::Sync(error) => self.stop(&error),
            }),
        }
    }

    fn write(&self, jobs: &[Vec<NewFile>]) -> Vec<Result<()>> {
        let outcomes = match self.guarded(|| self.journal().write(jobs)) {
            Ok(outcomes) => outcomes.into_iter().map(|it| it.map_err(|error| self.unwritable(&error))).collect(),
            Err(error) => vec![Err(error); jobs.len()],
        };
        outcomes.into_iter().map(|outcome| self.trouble.note(outcome)).collect()
    }

    fn settle(&self) -> Result<()> {
        // The journal may then hold the only copy on the disk, which the next start needs.
        if let Some(error) = self.failed_sync.get() {
            return Err(error.clone());
        }
        let mut segments = self.journal().take_segments();
        segments.retain(|segment| match segment.settle() {
            Ok(()) => false,
            // A file could not be opened, and the next round may do better.
            Err(DiskError::Write(_)) => true,
            Err(DiskError::Sync(error)) => {
                self.stop(&error);
                true
            }
        });
        self.journal().put_back(segments);
        Ok(())
    }

    fn check(&self) -> Result<()> {
        if self.trouble.get().is_none() && !disk::is_nearly_full(&self.path) {
            return Ok(());
        }
        let try_in = |name: &str| {
            let folder = self.path.join(name);
            files::create_folders(&folder, files::PRIVATE_FOLDER)?;
            let mut file = tempfile::tempfile_in(folder)?;
            file.write_all(disk::TRIAL).map(|()| file)
        };
        // All are held at once, as a request needs them all.
        let trial: io::Result<Vec<_>> = ["", STATE, SALTS, OUTBOX].into_iter().map(try_in).collect();
        self.trouble.note(trial.map(drop).map_err(|error| self.unwritable(&error)))
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        cannot_write(disk::explain(error, &self.path))
            .hint(format!("check that {} has room and inodes, and that the door may write there", self.path.display()))
    }

    fn stop(&self, error: &io::Error) -> Error {
        let stopped = cannot_write(format!("a sync failed: {}", disk::explain(error, &self.path)))
            .hint(format!("check the disk of {}, and restart the door", self.path.display()));
        // A folder that could not even be opened has lost nothing.
        match error.raw_os_error() {
            Some(libc::EMFILE | libc::ENFILE) => self.unwritable(error),
            _ => self.failed_sync.get_or_init(|| stopped).clone(),
        }
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cannot_write(why: String) -> Error {
    Error::new(Code::FileUnwritable, "Cannot write to the receipts folder.").cause(why)
}

/// Whoever has the salts can confirm a guess at a withheld value.
fn guard_salts(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => files::restrict(path).map(drop).map_err(|error| files::unwritable(path, &error)),
        Ok(_) => Err(Error::new(Code::FileUnwritable, format!("Cannot keep salts in {}.", path.display()))
            .cause("it is a link or a file, and salts are written only to a folder of the door's own")
            .hint("move it away; the door makes the folder")),
        Err(_) => Ok(()),
    }
}

/// Closing the folder hides every file at once. The files follow in the background, because there may be millions;
/// they matter when they are moved away, and in a folder that is not the door's to close, such as a mounted volume.
fn make_private(path: &Path) {
    let folders = [path.to_owned(), path.join(OUTBOX)];
    let done = path.join(STATE).join(ALL_PRIVATE);
    for folder in &folders {
        if files::restrict(folder).is_ok_and(|was_open| was_open) {
            std::fs::remove_file(&done).ok();
        }
    }
    if !done.exists() {
        let restrict_all = move || {
            let [receipts, outbox] = folders.map(|folder| private::restrict_receipts(&folder));
            receipts.and(outbox).and_then(|()| private::options().create(true).append(true).open(done))
        };
        std::thread::Builder::new().name("private".into()).spawn(restrict_all).ok();
    }
}
