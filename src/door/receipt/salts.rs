//! `salts.jsonl`: a line for each receipt that has no file. Of two lines for one receipt, the later has all its salts.
//!
//! Doors that share a folder append to it, and `door prune` replaces it, each under its lock.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use uuid::Uuid;

use crate::door::disk::{self, DiskError};
use crate::door::json::Json;
use crate::door::log::Lines;
use crate::door::private;
use crate::error::Result;
use crate::files;
use crate::time::Time;

pub const FILE: &str = "salts.jsonl";

pub struct SaltsLog {
    path: PathBuf,
    file: Option<File>,
    /// Where our last line ended.
    length: u64,
}

/// What a line says, beside its salts.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Whose {
    pub receipt_id: Uuid,
    pub timestamp: Option<Time>,
}

impl SaltsLog {
    pub fn at(path: PathBuf) -> Self {
        Self { path, file: None, length: 0 }
    }

    /// Once this has succeeded, the lines outlast a power cut.
    pub fn append(&mut self, lines: &[u8]) -> Result<(), DiskError> {
        let mut file = self.lock().map_err(DiskError::Write)?;
        let mut write = || {
            let length = file.metadata()?.len();
            // Whoever wrote last may have been cut short.
            let separator: &[u8] = if length == self.length { b"" } else { b"\n" };
            file.write_all(&[separator, lines].concat())?;
            self.length = length + (separator.len() + lines.len()) as u64;
            io::Result::Ok(())
        };
        let written = write().and(files::unlock(&file));
        written.map_err(DiskError::Write)?;
        self.file.insert(file).sync_data().map_err(DiskError::Sync)
    }

    /// Keeps the lines that are wanted, and all that doors append meanwhile.
    pub fn retain(&mut self, is_wanted: impl Fn(&Whose) -> bool) -> Result<()> {
        let path = &self.path.clone();
        if !path.exists() {
            return Ok(());
        }
        let unwritable = |error| files::unwritable(path, &error);
        let draft = files::draft_of(path);
        let new = private::options().create(true).append(true).open(&draft).map_err(unwritable)?;
        // It keeps out a second prune, and then the doors until the new name is on the disk.
        files::lock(&new).map_err(unwritable)?;
        if !files::is_at(&new, &draft) {
            return self.retain(is_wanted);
        }
        files::truncate(&new, 0).map_err(unwritable)?;
        let mut old = &File::open(path).map_err(|error| files::unreadable(path, &error))?;
        let mut writer = BufWriter::new(&new);
        let length = each_in(old, path, &mut |whose, line| match is_wanted(whose) {
            true => writer.write_all(line).map_err(unwritable),
            false => Ok(()),
        })?;
        let mut replace = || {
            writer.flush().and_then(|()| new.sync_data())?;
            files::lock(old)?;
            old.seek(SeekFrom::Start(length)).and_then(|_| io::copy(&mut old, &mut &new))?;
            new.sync_data()?;
            std::fs::rename(&draft, path)?;
            files::sync_folder(files::folder_of(path))
        };
        replace().map_err(unwritable)
    }

    fn lock(&mut self) -> io::Result<File> {
        loop {
            let file = match self.file.take() {
                Some(file) => file,
                None => {
                    let file = disk::open(private::options().create(true).append(true), &self.path)?;
                    self.length = 0;
                    files::sync_folder(files::folder_of(&self.path)).map(|()| file)?
                }
            };
            files::lock(&file)?;
            if files::is_at(&file, &self.path) {
                return Ok(file);
            }
        }
    }
}

type Take<'a> = &'a mut dyn FnMut(&Whose, &[u8]) -> Result<()>;

/// Hands over each whole line, if there is such a file.
pub fn each(path: &Path, take: Take) -> Result<()> {
    if path.exists() { each_in(files::open(path)?, path, take).map(drop) } else { Ok(()) }
}

/// As in `salts/ID.json`.
pub fn find(path: &Path, id: Uuid) -> Result<Option<Json>> {
    let mut found = None;
    each(path, &mut |whose, line| {
        if whose.receipt_id == id {
            found = Some(from_line(line));
        }
        Ok(())
    })?;
    Ok(found)
}

pub fn from_line(line: &[u8]) -> Json {
    let mut salts = Json::parse(line).unwrap_or_default();
    salts.as_object_mut().map(|members| members.remove("timestamp"));
    salts
}

/// A line that does not parse was never synced, so nobody was answered on the strength of it.
fn each_in(reader: impl Read, path: &Path, take: Take) -> Result<u64> {
    let mut lines = Lines::new(reader, path);
    while let batch @ [_, ..] = &lines.batch()?[..] {
        batch.iter().try_for_each(|line| serde_json::from_slice(line).map_or(Ok(()), |whose| take(&whose, line)))?;
    }
    Ok(lines.end.length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_door_goes_on_after_a_torn_line_and_after_a_prune() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE);
        let line = |id| format!("{{\"receiptId\":\"{}\"}}\n", Uuid::from_u128(id)).into_bytes();
        let mut door = SaltsLog::at(path.clone());
        door.append(&line(1)).unwrap();
        File::options().append(true).open(&path).unwrap().write_all(&line(2)[..9]).unwrap();
        door.append(&line(3)).unwrap();
        SaltsLog::at(path.clone()).retain(|whose| whose.receipt_id.as_u128() != 1).unwrap();
        door.append(&line(4)).unwrap();
        let found = [1, 2, 3, 4].map(|id| find(&path, Uuid::from_u128(id)).unwrap().is_some());
        assert_eq!(found, [false, false, true, true]);
    }
}
