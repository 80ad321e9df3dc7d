//! Makes many small files outlast a power cut with a few syncs.
//!
//! A batch of files is appended to a segment of the journal, which is synced. Then the files are written, and their
//! folders synced. So after a cut each file that was answered for has its name, and the segment has its contents; a
//! file whose name is gone was moved away, and stays away. Once the files themselves are synced, the segment is deleted.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Component, Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::door::disk::{self, DiskError};
use crate::door::private;
use crate::files::{self, Access, Put};
use crate::random;

/// The door's own files: the journal, and how far it has signed.
pub const STATE: &str = ".state";

pub struct Journal {
    folder: PathBuf,
    current: Option<Segment>,
    /// Closed to further batches, and not yet settled.
    closed: Vec<Segment>,
}

/// A line of a segment.
#[derive(Serialize, Deserialize)]
pub struct NewFile {
    /// Relative to the receipts folder.
    pub name: PathBuf,
    pub text: String,
}

/// It is locked, which tells a door that shares the folder that its writer lives.
pub struct Segment {
    path: PathBuf,
    file: File,
    length: u64,
    covers: Vec<PathBuf>,
}

const EXTENSION: &str = "journal";

impl Journal {
    /// Takes over the segments of doors that have died, and says how many of their files it had to repair.
    pub fn open(folder: &Path) -> io::Result<(Self, usize)> {
        let mut journal = Self { folder: folder.into(), current: None, closed: Vec::new() };
        let mut repaired = 0;
        for entry in fs::read_dir(folder.join(STATE))? {
            let path = entry?.path();
            match path.extension().and_then(|extension| extension.to_str()) {
                Some(EXTENSION) if let Some(mut segment) = Segment::take_over(&path)? => {
                    repaired += segment.replay(folder)?;
                    disk::sync_names(&segment.covers)?;
                    journal.closed.push(segment);
                }
                // A segment that never got its name covers no file. An empty one may be about to be locked.
                Some("tmp") if path.metadata().is_ok_and(|found| found.len() > 0) => {
                    journal.closed.extend(Segment::take_over(&path)?);
                }
                _ => {}
            }
        }
        Ok((journal, repaired))
    }

    /// Writes each job's files in order, stopping that job at a failure.
    pub fn write(&mut self, jobs: &[Vec<NewFile>]) -> Result<Vec<io::Result<()>>, DiskError> {
        let mut lines = Vec::new();
        for file in jobs.iter().flatten() {
            serde_json::to_writer(&mut lines, file).map_err(|error| DiskError::Write(error.into()))?;
            lines.push(b'\n');
        }
        let paths = Vec::from_iter(jobs.iter().flatten().map(|file| self.folder.join(&file.name)));
        let segment = self.append(&lines)?;
        segment.covers.extend_from_slice(&paths);
        segment.file.sync_data().map_err(DiskError::Sync)?;
        let write = |file: &NewFile| {
            let path = self.folder.join(&file.name);
            disk::with_folder(&path, || {
                files::write_whole(&path, file.text.as_bytes(), Access::Private, Put::Journaled)
            })
        };
        let outcomes = jobs.iter().map(|job| job.iter().try_for_each(write)).collect();
        disk::sync_names(&paths).map_err(DiskError::Sync)?;
        Ok(outcomes)
    }

    /// Hands over every segment, to be settled while the next batches go to a new one.
    pub fn take_segments(&mut self) -> Vec<Segment> {
        self.closed.drain(..).chain(self.current.take()).collect()
    }

    /// Takes back those that could not be settled yet.
    pub fn put_back(&mut self, segments: Vec<Segment>) {
        self.closed.extend(segments);
    }

    fn append(&mut self, lines: &[u8]) -> Result<&mut Segment, DiskError> {
        if let Some(mut segment) = self.current.take() {
            // It may have been archived with the folder, or have met a limit on a file's size.
            if files::is_at(&segment.file, &segment.path) && segment.append(lines).is_ok() {
                return Ok(self.current.insert(segment));
            }
            self.closed.push(segment);
        }
        let segment = Segment::create(&self.folder, lines).map_err(DiskError::Write)?;
        files::sync_folder(files::folder_of(&segment.path)).map_err(DiskError::Sync)?;
        Ok(self.current.insert(segment))
    }
}

impl Segment {
    /// Syncs the files that it covers, and deletes it.
    pub fn settle(&self) -> Result<(), DiskError> {
        disk::sync_files(&self.covers, &self.file)?;
        // One that stays, or that a cut brings back, only has its files written once more.
        fs::remove_file(&self.path).ok();
        Ok(())
    }

    fn create(folder: &Path, lines: &[u8]) -> io::Result<Self> {
        let path = folder.join(STATE).join(random::uuid()).with_extension(EXTENSION);
        // It gets its name once it is locked, so that no starting door takes it over.
        let draft = files::draft_of(&path);
        let file = disk::open(private::options().create_new(true).append(true), &draft)?;
        let mut segment = Self { path, file, length: 0, covers: Vec::new() };
        let mut begin = || {
            files::lock(&segment.file)?;
            segment.append(lines)?;
            fs::rename(&draft, &segment.path)
        };
        begin().inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(segment)
    }

    fn append(&mut self, lines: &[u8]) -> io::Result<()> {
        self.file.write_all(lines).inspect_err(|_| drop(files::truncate(&self.file, self.length)))?;
        self.length += lines.len() as u64;
        Ok(())
    }

    fn take_over(path: &Path) -> io::Result<Option<Self>> {
        let file = match File::options().read(true).append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match files::try_lock(&file) {
            Ok(()) => Ok(Some(Self { path: path.into(), file, length: 0, covers: Vec::new() })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// A line that does not parse belongs to a batch that was never synced, and whose files were never written.
    fn replay(&mut self, folder: &Path) -> io::Result<usize> {
        let mut repaired = 0;
        for line in BufReader::new(&self.file).split(b'\n') {
            let Ok(NewFile { name, text }) = serde_json::from_slice(&line?) else { continue };
            if name.components().all(|part| matches!(part, Component::Normal(_))) {
                let path = folder.join(name);
                fs::remove_file(files::draft_of(&path)).ok();
                repaired += usize::from(rewrite(&path, &text)?);
                self.covers.push(path);
            }
        }
        Ok(repaired)
    }
}

/// Says whether the file was damaged. One that reads well is written too: after a failed sync it is only in memory.
fn rewrite(path: &Path, text: &str) -> io::Result<bool> {
    let found = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
        found => found?,
    };
    // A file is replaced only by a longer one: the salts of a receipt follow those of its authorization.
    if found.len() > text.len() && serde_json::from_slice::<IgnoredAny>(&found).is_ok() {
        return Ok(false);
    }
    let is_damaged = found != text.as_bytes();
    let mut file = match File::options().write(true).open(path) {
        // Its operator may have made it read-only.
        Err(_) if !is_damaged => return Ok(false),
        opened => opened?,
    };
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    Ok(is_damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(name: &str, text: &str) -> Vec<NewFile> {
        vec![NewFile { name: name.into(), text: text.into() }]
    }

    #[test]
    fn a_start_repairs_what_a_dead_door_wrote_and_leaves_alone_what_was_moved_or_a_living_door_holds() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path(STATE)).unwrap();
        let (mut journal, _) = Journal::open(folder.path()).unwrap();
        journal.write(&[job("empty", "[1]"), job("zeros", "[2]"), job("moved", "[3]"), job("salts", "[4]")]).unwrap();
        journal.write(&[job("salts", "[4,5]")]).unwrap();
        fs::write(path("empty"), "").unwrap();
        fs::write(path("zeros"), [0; 4096]).unwrap();
        fs::remove_file(path("moved")).unwrap();
        assert_eq!(Journal::open(folder.path()).unwrap().1, 0);

        journal.take_segments().iter().for_each(|segment| segment.file.unlock().unwrap());
        let (mut journal, repaired) = Journal::open(folder.path()).unwrap();
        let texts = ["empty", "zeros", "moved", "salts"].map(|name| fs::read_to_string(path(name)).ok());
        assert_eq!(texts, [Some("[1]".into()), Some("[2]".into()), None, Some("[4,5]".into())]);
        assert_eq!(repaired, 2);
        journal.take_segments().iter().for_each(|segment| segment.settle().unwrap());
        assert_eq!(path(STATE).read_dir().unwrap().count(), 0);
    }
}
