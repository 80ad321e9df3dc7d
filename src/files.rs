//! Reading users' files within a limit, and writing ours whole or not at all, and through to the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Code, Error, Result};

pub const KB: usize = 1024;
pub const MB: usize = 1024 * KB;
pub const PRIVATE_FOLDER: u32 = 0o700;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The bytes of a file or of `-`, exactly as they are.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_rest(open(path)?, path, limit)
}

/// What is left in `reader`, which was opened from `path`.
pub fn read_rest(reader: impl Read, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(cannot_read(path)
            .cause(format!("it is larger than {}, the limit for this input", size(limit)))
            .hint("check that it is the file that you meant"));
    }
    Ok(bytes)
}

/// The text of a file or of `-`: UTF-8, or what its byte-order mark says.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    match encoding_rs::UTF_8.decode(&read(path, limit)?) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err(cannot_read(path).cause("it is not UTF-8 text").hint("save it as UTF-8")),
    }
}

/// The text of a file whose every byte counts: a byte-order mark stays in it.
pub fn read_exact_text(path: &Path, limit: usize) -> Result<String> {
    String::from_utf8(read(path, limit)?)
        .map_err(|_| cannot_read(path).cause("it is not UTF-8 text").hint("save it as UTF-8 without BOM"))
}

/// Writes a new file that only the user can read. `false` means that the file was there already.
pub fn create_private(path: &Path, contents: &[u8]) -> Result<bool> {
    let write = || {
        let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path)?;
        sync_folder(folder_of(path))
    };
    match write() {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Writes a new file whole, with the usual permissions. One that is there already is an error.
pub fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        draft(path, contents)?.persist_noclobber(path)?;
        sync_folder(folder_of(path))
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Writes a file whole, in place of any that is there, and makes its folder.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    // A rename would put a file in the place of a link or a device.
    let target = path.canonicalize().unwrap_or(path.into());
    if is_stdin(path) || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(Error::new(Code::FileUnwritable, format!("Cannot write {}.", path.display()))
            .cause("it is not a plain file")
            .hint("name a file"));
    }
    let write = || {
        draft(&target, contents)?.persist(&target)?;
        sync_folder(folder_of(&target))
    };
    write().map_err(|error| unwritable(path, &error))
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

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as messages name it.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// A limit as messages state it.
pub fn size(bytes: usize) -> String {
    if bytes >= MB { format!("{} MB", bytes / MB) } else { format!("{} KB", bytes / KB) }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    cannot_read(path).cause(error).hint(match error.kind() {
        io::ErrorKind::NotFound => "check the path",
        io::ErrorKind::IsADirectory => "name a file, not a folder",
        _ => "check that it is a file that you may read",
    })
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::new(Code::FileUnwritable, format!("Cannot write {}.", path.display()))
        .cause(error.kind())
        .hint("check that its folder exists, has room, and that you may write there")
}

/// The contents under a temporary name, in the folder of `path`, which it makes.
fn draft(path: &Path, contents: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = folder_of(path);
    create_folders(folder, 0o777)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_read(path: &Path) -> Error {
    Error::new(Code::FileUnreadable, format!("Cannot read {}.", name(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_at_the_limit_is_read_and_one_byte_more_is_refused() {
        let path = Path::new("sample");
        assert_eq!(read_rest(&[0; KB][..], path, KB).unwrap().len(), KB);
        assert!(read_rest(io::repeat(0), path, KB).unwrap_err().to_string().contains("larger than 1 KB"));
    }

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
