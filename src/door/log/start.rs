//! Opening a log file: it must hold all that the door has signed, unless a new one is begun on purpose.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::bundle::{SignedHead, TreeHead};
use super::merkle::Frontier;
use super::signed::{Mark, Marks};
use super::{checkpoint, file};
use crate::door::dsse::Envelope;
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::{disk, private};
use crate::error::{Code, Error, Result};
use crate::files;

/// A locked log that is on the disk, and ends in a whole line.
pub struct Opened {
    pub file: File,
    pub length: u64,
    pub tree: Frontier,
    /// Its length at the checkpoint that was used.
    pub checkpointed: u64,
    pub marks: Marks,
    pub head: Envelope,
    pub torn: Option<TornLine>,
}

/// The log ended in an append that was cut short, which has been moved.
#[derive(Debug, Clone)]
pub struct TornLine {
    pub bytes: usize,
    pub kept_in: PathBuf,
}

/// What knows how far a log was signed, also when the log's own folder is lost.
pub struct Witness<'a> {
    /// It gets a copy of the mark.
    pub folder: &'a Path,
    /// The latest tree head that was handed out. It is asked for only when there is no mark.
    pub latest_head: &'a dyn Fn() -> Option<SignedHead>,
}

struct Reading {
    from: u64,
    end: file::End,
    tree: Frontier,
    /// The tree as it was at the size that the door had signed, if the reading came by there.
    at_signed: Option<Mark>,
}

pub fn open(path: &Path, key: &SigningKey, name: Option<&str>, witness: Witness) -> Result<Opened> {
    let unwritable = |error| files::unwritable(path, &error);
    let mut marks = Marks::new(path, witness.folder, key.public());
    // A missing log is made only once it is known that nothing was signed.
    let existing = path.exists().then(|| lock(path)).transpose()?;
    let marked = marks.load();
    let is_empty = !path.metadata().is_ok_and(|found| found.len() > 0);
    let checkpointed = || checkpoint::tree(path).filter(|_| is_empty).map(|tree| Mark::of(&tree));
    let handed_out = || (witness.latest_head)().map(|head| Mark { leaves: head.size, root: hex::encode(head.root) });
    let signed = marked.clone().or_else(handed_out).or_else(checkpointed);
    let signed = signed.unwrap_or_else(|| Mark::of(&Frontier::default()));
    let file = match existing {
        Some(file) => file,
        None if signed.leaves > 0 => return Err(not_as_signed(path, "it is missing", &signed)),
        None => lock(path)?,
    };
    for own in [path.into(), checkpoint::path(path), path.with_added_extension("torn")] {
        files::restrict(&own).map_err(|error| {
            Error::new(Code::FileUnwritable, format!("Cannot keep other users from reading {}.", own.display()))
                .cause(error)
                .hint("run the door as the file's owner, or set its mode to 600: it holds grants that still work")
        })?;
    }

    let is_exact = marks.is_exact();
    let read_from = |start| read(&file, path, start, &signed, is_exact);
    // A checkpoint beyond the mark would skip the one place where the log can be held to it.
    let saved = checkpoint::load(&file, path).filter(|(_, tree)| marked.is_none() || tree.size() <= signed.leaves);
    // Only a reading from the start knows a damaged line's number.
    let resumed = saved.and_then(|saved| read_from(saved).ok());
    let Reading { from, end, tree, at_signed } = resumed.map_or_else(|| read_from(Default::default()), Ok)?;
    if tree.size() < signed.leaves {
        return Err(not_as_signed(path, &format!("it has {} entries", tree.size()), &signed));
    }
    if at_signed.is_some_and(|found| found != signed) {
        return Err(not_as_signed(path, "its entries are other ones", &signed));
    }

    let length = from + end.length;
    let mut torn = None;
    if !end.torn.is_empty() {
        let kept_in = set_aside(path, &end.torn)?;
        files::truncate(&file, length).map_err(unwritable)?;
        torn = Some(TornLine { bytes: end.torn.len(), kept_in });
    }
    // A door that was killed may have left lines that are only in memory.
    let real_path = path.canonicalize().map_err(unwritable)?;
    file.sync_all().and_then(|()| files::sync_folder(files::folder_of(&real_path))).map_err(unwritable)?;
    let head = TreeHead::sign(&tree, name, key);
    marks.set(&tree, Some(&head))?;
    Ok(Opened { file, length, tree, checkpointed: from, marks, head, torn })
}

/// Lets the door sign from size 1 again. A log that has entries is kept, under the name that this returns.
pub fn begin_anew(path: &Path, witness: &Path, key: &VerifyingKey) -> Result<Option<PathBuf>> {
    let unwritable = |error| files::unwritable(path, &error);
    let old = lock(path)?;
    // A link goes on pointing to where the log is kept.
    let real_path = if path.is_symlink() { path.canonicalize().map_err(unwritable)? } else { path.into() };
    let mut names = (1..).map(|number| real_path.with_added_extension(format!("old-{number}")));
    let has_entries = old.metadata().map_err(unwritable)?.len() > 0;
    let kept_in = names.find(|name| !name.exists()).filter(|_| has_entries);
    let mut _new = None;
    if let Some(kept_in) = &kept_in {
        files::restrict(&real_path).and_then(|_| fs::rename(&real_path, kept_in)).map_err(unwritable)?;
        _new = Some(lock(path)?);
        // They vouch for the old log.
        for ending in ["signed", "pruned"] {
            match fs::copy(path.with_added_extension(ending), kept_in.with_added_extension(ending)) {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(unwritable(error)),
                _ => {}
            }
        }
    }
    fs::remove_file(checkpoint::path(path)).ok();
    files::sync_folder(files::folder_of(&real_path)).map_err(unwritable)?;
    Marks::new(path, witness, key).set(&Frontier::default(), None)?;
    Ok(kept_in)
}

fn read(
    mut log: &File,
    path: &Path,
    (from, mut tree): (u64, Frontier),
    signed: &Mark,
    is_exact: bool,
) -> Result<Reading> {
    let unreadable = |error| files::unreadable(path, &error);
    log.seek(SeekFrom::Start(from)).map_err(unreadable)?;
    let mut at_signed = (tree.size() == signed.leaves).then(|| Mark::of(&tree));
    let mut whole = 0;
    let outcome = file::read(log, path, |leaf, length| {
        tree.push(leaf);
        whole = length;
        if tree.size() == signed.leaves {
            at_signed = Some(Mark::of(&tree));
        }
    });
    let end = match outcome {
        // A cut can leave holes anywhere in the last batch, which was never synced and so never signed.
        Err(error) if error.is(Code::LogInvalid) && is_exact && at_signed.as_ref() == Some(signed) => {
            let mut torn = Vec::new();
            log.seek(SeekFrom::Start(from + whole)).and_then(|_| log.read_to_end(&mut torn)).map_err(unreadable)?;
            file::End { length: whole, torn }
        }
        outcome => outcome?,
    };
    Ok(Reading { from, end, tree, at_signed })
}

fn not_as_signed(path: &Path, found: &str, signed: &Mark) -> Error {
    Error::new(Code::LogInvalid, format!("Cannot go on with the log in {}.", path.display()))
        .cause(format!("the door has signed a log of {} entries, and {found}", signed.leaves))
        .hint("put the whole log back, or check logFile; to begin a new log on purpose, run `frontdoor door new-log`")
}

/// The system releases the lock when the process ends, however that happens.
pub(super) fn lock(path: &Path) -> Result<File> {
    let unwritable = |error| files::unwritable(path, &error);
    let file = disk::open(private::options().create(true).append(true), path).map_err(unwritable)?;
    if !file.metadata().map_err(unwritable)?.is_file() {
        return Err(Error::new(Code::LogInvalid, format!("Cannot use the log in {}.", path.display()))
            .cause("it is not a regular file")
            .hint("give logFile a file's path: the door reads it again at every start"));
    }
    match files::try_lock(&file) {
        Ok(()) if files::is_at(&file, path) => Ok(file),
        // A prune has put another file in its place.
        Ok(()) => lock(path),
        Err(TryLockError::Error(error)) => Err(unwritable(error)),
        Err(TryLockError::WouldBlock) => Err(Error::new(Code::LogInUse, "Another door is already running.")
            .cause(format!("it holds the lock on the log {}", path.display()))
            .hint("stop it, or give this door its own logFile; several doors can share only a remote `log`")),
    }
}

/// For a reader. `signed` is how many entries it is known to have had.
pub fn no_log(path: &Path, signed: u64) -> Error {
    let missing = |code| Error::new(code, format!("The door has no log at {}.", path.display()));
    match signed {
        0 => missing(Code::FileUnreadable)
            .cause("it has not run yet, or its log is elsewhere")
            .hint("run `frontdoor door serve` and send it a request, or check logFile"),
        _ => missing(Code::NotGenuine)
            .cause(format!("it has signed a log of {signed} entries"))
            .hint("put the log back, or check logFile"),
    }
}

/// Adds to `<log>.torn`, on a line of its own.
fn set_aside(log: &Path, torn: &[u8]) -> Result<PathBuf> {
    let path = log.with_added_extension("torn");
    let write = || {
        let mut file = private::options().create(true).append(true).open(&path)?;
        let separator: &[u8] = if file.metadata()?.len() > 0 { b"\n" } else { b"" };
        file.write_all(&[separator, torn].concat())?;
        file.sync_all()?;
        files::sync_folder(files::folder_of(log))
    };
    write().map_err(|error| files::unwritable(&path, &error))?;
    Ok(path)
}
