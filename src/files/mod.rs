//! Reading users' files within a limit, and writing ours whole or not at all.

mod spool;
mod system;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use spool::Spool;
pub use system::{is_at, is_locked, lock, restrict, truncate, try_lock, unlock};
pub use write::{
    Access, PRIVATE_FOLDER, Put, create_all, create_folders, create_private, create_private_folder, draft_of,
    give_owner, replace, sync_folder, uninterrupted, write_whole,
};

use crate::error::{Code, Error, Result};

pub const KB: usize = 1024;
pub const MB: usize = 1024 * KB;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| unreadable(path, &error))?))
}

/// The bytes of a file or of `-`, exactly as they are.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_rest(Vec::new(), open(path)?, path, limit)
}

/// Adds what is left in `reader` to the `bytes` that were read from it. It was opened from `path`.
pub fn read_rest(mut bytes: Vec<u8>, reader: impl Read, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let room = (limit + 1).saturating_sub(bytes.len());
    reader.take(room as u64).read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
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

fn cannot_read(path: &Path) -> Error {
    Error::new(Code::FileUnreadable, format!("Cannot read {}.", name(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_at_the_limit_is_read_and_one_byte_more_is_refused() {
        let path = Path::new("sample");
        assert_eq!(read_rest(vec![0], &[0; KB - 1][..], path, KB).unwrap().len(), KB);
        assert!(read_rest(vec![0], &[0; KB][..], path, KB).is_err());
        assert!(read_rest(Vec::new(), io::repeat(0), path, KB).unwrap_err().to_string().contains("larger than 1 KB"));
    }
}
