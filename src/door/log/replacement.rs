//! Putting a pruned copy in the log's place, which only the holder of the log's lock may do.
//!
//! `door prune` writes a copy of the log's first bytes, and offers it in `LOG.offer`. The holder adds what has been
//! appended since, syncs it and renames it. So at every moment the log's name has one whole log.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::merkle::Frontier;
use super::{checkpoint, start};
use crate::error::{Code, Error, Result};
use crate::files::{self, Access, KB, Put};
use crate::random;

/// A copy in the making. Dropping it deletes it, unless it has become the log.
pub struct Replacement {
    pub file: File,
    path: PathBuf,
    log: PathBuf,
    id: String,
}

#[derive(Serialize, Deserialize)]
struct Offer {
    id: String,
    length: u64,
    /// It stands for so many bytes of the log, which have this digest at their end.
    replaces: u64,
    digest: String,
}

const DRAFT: &str = "pruning-";
/// A door looks for an offer every second.
const MAX_WAIT: Duration = Duration::from_secs(60);

impl Replacement {
    /// Deletes the copies of prunes that were cut short. The caller keeps other prunes out.
    pub fn begin(log: &Path) -> io::Result<Self> {
        fs::remove_file(offer_of(log)).ok();
        let start = draft_of(log, "")?;
        let start = start.as_os_str().as_encoded_bytes();
        for entry in files::folder_of(&log.canonicalize()?).read_dir()?.flatten() {
            if entry.path().as_os_str().as_encoded_bytes().starts_with(start) {
                fs::remove_file(entry.path())?;
            }
        }
        let id = random::uuid();
        let path = draft_of(log, &id)?;
        let file = crate::door::private::options().create_new(true).append(true).open(&path)?;
        files::restrict(&path)?;
        Ok(Self { file, path, log: log.into(), id })
    }

    /// It stands for the first bytes of `old`. This returns once it is the log.
    pub fn install(self, old: &File, replaces: u64) -> Result<()> {
        let log = &self.log;
        let unwritable = |error| files::unwritable(&self.path, &error);
        self.file.sync_all().map_err(unwritable)?;
        let length = self.file.metadata().map_err(unwritable)?.len();
        let offer = Offer { id: self.id.clone(), length, replaces, digest: digest(old, replaces).unwrap_or_default() };
        let offer = serde_json::to_vec(&offer).expect("our JSON has only string keys");
        files::write_whole(&offer_of(log), &offer, Access::Private, Put::Replacing).map_err(unwritable)?;
        let began = Instant::now();
        while self.path.exists() && began.elapsed() < MAX_WAIT {
            match start::lock(log) {
                Ok(locked) => {
                    take(&locked, locked.metadata().map_err(unwritable)?.len(), log).map_err(unwritable)?;
                    break;
                }
                Err(error) if error.is(Code::LogInUse) => std::thread::sleep(Duration::from_millis(20)),
                Err(error) => return Err(error),
            }
        }
        if files::is_at(&self.file, log) {
            return files::sync_folder(files::folder_of(&self.path)).map_err(unwritable);
        }
        Err(Error::new(Code::LogRefused, format!("Nothing was pruned from {}.", log.display()))
            .cause("the pruned copy could not take its place")
            .hint("check that the disk has room, and that the running door is of this release and has no trouble with its log"))
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        fs::remove_file(offer_of(&self.log)).ok();
        fs::remove_file(&self.path).ok();
    }
}

/// For the holder of the lock on `old`, whose first `length` bytes count. Gives the new log, locked, and its length.
/// An offer that cannot be taken is thrown away. After an error, it is not known which of the two the disk has.
pub fn take(old: &File, length: u64, log: &Path) -> io::Result<Option<(File, u64)>> {
    let Ok(offer) = files::read(&offer_of(log), KB) else { return Ok(None) };
    fs::remove_file(offer_of(log)).ok();
    let offer = serde_json::from_slice::<Offer>(&offer).ok().filter(|offer| offer.id.parse::<uuid::Uuid>().is_ok());
    let Some((Ok(draft), offer)) = offer.map(|offer| (draft_of(log, &offer.id), offer)) else { return Ok(None) };
    let Some(taken) = complete(old, length, &offer, &draft, log) else {
        fs::remove_file(draft).ok();
        return Ok(None);
    };
    files::sync_folder(files::folder_of(&draft))?;
    Ok(Some(taken))
}

fn complete(mut old: &File, length: u64, offer: &Offer, draft: &Path, log: &Path) -> Option<(File, u64)> {
    let rest =
        length.checked_sub(offer.replaces).filter(|_| digest(old, offer.replaces).as_ref() == Some(&offer.digest))?;
    let mut new = File::options().read(true).append(true).open(draft).ok()?;
    files::try_lock(&new).ok()?;
    old.seek(SeekFrom::Start(offer.replaces)).and_then(|_| io::copy(&mut old.take(rest), &mut new)).ok()?;
    let length = Some(new.metadata().ok()?.len()).filter(|length| *length == offer.length + rest)?;
    new.sync_all().and_then(|()| fs::rename(draft, log.canonicalize()?)).ok()?;
    Some((new, length))
}

fn digest(log: &File, bytes: u64) -> Option<String> {
    checkpoint::digest(log, bytes, &Frontier::default())
}

fn offer_of(log: &Path) -> PathBuf {
    log.with_added_extension("offer")
}

/// Beside the log itself, if its name is a link.
fn draft_of(log: &Path, id: &str) -> io::Result<PathBuf> {
    Ok(log.canonicalize()?.with_added_extension(format!("{DRAFT}{id}")))
}
