//! Writing a file under another name and renaming it, so that no reader and no crash sees a part of it.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{folder_of, is_stdin, restrict, unwritable};
use crate::error::{Code, Error, Result};
use crate::random;

/// Who may read a new file.
#[derive(Clone, Copy)]
pub enum Access<'a> {
    Usual,
    Private,
    /// The owner and the permissions of another file.
    Like(&'a Metadata),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Put {
    /// A file that is there already is an error.
    New,
    Replacing,
    /// Replaces, and syncs nothing. The caller's journal repairs the file after a crash, and removes [`draft_of`] it.
    Journaled,
}

pub const PRIVATE_FOLDER: u32 = 0o700;
const USUAL_FOLDER: u32 = 0o777;

pub fn write_whole(path: &Path, contents: &[u8], access: Access, put: Put) -> io::Result<()> {
    let write = |draft: PathBuf| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if let Access::Usual = access { 0o666 } else { 0o600 });
        // Nobody may open it before its rights are set.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
        let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
        let mut draft = TempPath::try_from_path(draft)?;
        // A journaled file has the rights of its folder, which is private.
        if cfg!(windows) && matches!(access, Access::Private) && put != Put::Journaled {
            restrict(&draft)?;
        }
        file.write_all(contents)?;
        if let Access::Like(model) = access {
            give_owner(&file, model)?;
            file.set_permissions(model.permissions())?;
        }
        if put != Put::Journaled {
            file.sync_all()?;
        }
        drop(file);
        if put == Put::New {
            return Ok(draft.persist_noclobber(path)?);
        }
        // On Windows only this kind of rename replaces a file that someone is reading.
        fs::rename(&draft, path).map(|()| draft.disable_cleanup(true))
    };
    if put == Put::Journaled {
        return write(draft_of(path));
    }
    uninterrupted(|| write(folder_of(path).join(format!(".{}.tmp", random::uuid()))))?;
    sync_folder(folder_of(path))
}

pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("tmp")
}

/// Writes a new file that only the user can read. `false` means that the file was there already.
pub fn create_private(path: &Path, contents: &[u8]) -> Result<bool> {
    match write_whole(path, contents, Access::Private, Put::New) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Writes all of these new files and their folders, or none of the files.
pub fn create_all(wanted: &[(PathBuf, &[u8], Access)]) -> Result<()> {
    uninterrupted(|| {
        for (index, (path, contents, access)) in wanted.iter().enumerate() {
            let folder = create_folders(folder_of(path), USUAL_FOLDER);
            if let Err(error) = folder.and_then(|()| write_whole(path, contents, *access, Put::New)) {
                wanted[..index].iter().for_each(|(made, ..)| drop(fs::remove_file(made)));
                return Err(unwritable(path, &error));
            }
        }
        Ok(())
    })
}

/// Writes a file in place of any that is there, and makes its folder.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    // A rename would put a file in the place of a link or a device.
    let target = path.canonicalize().unwrap_or(path.into());
    if is_stdin(path) || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(Error::new(Code::FileUnwritable, format!("Cannot write {}.", path.display()))
            .cause("it is not a plain file")
            .hint("name a file"));
    }
    create_folders(folder_of(&target), USUAL_FOLDER)
        .and_then(|()| write_whole(&target, contents, Access::Usual, Put::Replacing))
        .map_err(|error| unwritable(path, &error))
}

/// Holds back Ctrl-C, a hang-up and SIGTERM until `work` is done, in this thread and those that `work` starts.
/// A process with other threads must be listening for them by then.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, SigmaskHow, Signal};
        let held = SigSet::from_iter([Signal::SIGINT, Signal::SIGHUP, Signal::SIGTERM]);
        let before = held.thread_swap_mask(SigmaskHow::SIG_BLOCK);
        let outcome = work();
        before.and_then(|before| before.thread_set_mask()).ok();
        outcome
    }
    #[cfg(not(unix))]
    work()
}

/// Makes a folder and its parents, private to the user.
pub fn create_private_folder(path: &Path) -> Result<()> {
    create_folders(path, PRIVATE_FOLDER).map_err(|error| unwritable(path, &error))
}

/// Makes a folder and its parents with this mode, and syncs the name of each.
pub fn create_folders(path: &Path, mode: u32) -> io::Result<()> {
    if path.as_os_str().is_empty() || path.is_dir() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), |parent| create_folders(parent, mode))?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, mode);
    builder.recursive(true).create(path)?;
    if cfg!(windows) && mode == PRIVATE_FOLDER {
        restrict(path)?;
    }
    sync_folder(folder_of(path))
}

/// Puts a folder's names on the disk. Syncing a new or renamed file does not.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(path).and_then(|folder| folder.sync_all()) {
        // Windows, some network file systems, and a folder that may not be listed offer no way to do it.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => Ok(()),
        outcome => outcome,
    }
}

/// Root's file would shut the model's user out. Anyone else can hand a file only to a group of their own.
#[cfg(unix)]
pub fn give_owner(file: &File, model: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let is_readable_by_all = model.mode() & 0o004 != 0;
    fchown(file, Some(model.uid()), Some(model.gid()))
        .or_else(|_| fchown(file, None, Some(model.gid())))
        .or_else(|error| if is_readable_by_all { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
pub fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_existing_file_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key");
        assert!(create_private(&path, b"first").unwrap());
        assert!(!create_private(&path, b"second").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
