//! An archive of pruned receipts: gzip, and in it a line for each, which holds what its file would.
//!
//! Their salts are kept apart, in `ARCHIVE.salts`, so that an archive can be handed to an auditor.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::entry::{Content, Entry, Statement, fingerprint};
use super::filter::Filter;
use super::{Progress, folders};
use crate::door::dsse;
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::log::{self, Lines};
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};

/// An archive in the making. An existing one is extended, and stays as it was until [`Self::finish`].
pub(super) struct Writer {
    path: PathBuf,
    draft: NamedTempFile,
    waiting: Vec<Vec<u8>>,
}

/// Counts what is read.
struct Counted<'a>(File, &'a AtomicU64);

const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Each core packs so much at a time, as a gzip member of its own.
const MEMBER_BYTES: usize = MB;

pub fn salts_of(archive: &Path) -> PathBuf {
    archive.with_added_extension("salts")
}

pub fn is_archive(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC
}

/// Reads each line on some core, and takes the results in order.
pub fn each<T: Send>(
    path: &Path,
    progress: &Progress,
    read: impl Fn(Json) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let file = File::open(path).map_err(|error| files::unreadable(path, &error))?;
    if !is_archive(path) {
        return Err(no_archive(path, "it is not gzip"));
    }
    let length = file.metadata().map_or(0, |found| found.len());
    let done = AtomicU64::new(0);
    let mut lines = Lines::new(MultiGzDecoder::new(Counted(file, &done)), path);
    while let batch @ [_, ..] = &lines.batch().map_err(|_| no_archive(path, "it is damaged, or cut short"))?[..] {
        let read = |line| Json::parse_record(line).ok().filter(|bundle| bundle.get("envelope").is_some()).map(&read);
        for outcome in batch.par_iter().filter(|line| !log::is_blank(line)).map(read).collect::<Vec<_>>() {
            take(outcome.ok_or_else(|| no_archive(path, "a line of it is no receipt"))?)?;
        }
        progress("Reading", done.load(Ordering::Relaxed), length);
    }
    if lines.end.torn.is_empty() { Ok(()) } else { Err(no_archive(path, "its last line is cut short")) }
}

/// Each receipt of these archives once, with its bundle. It fails at one that none of `keys` signed.
pub fn receipts<T: Send>(
    archives: &[PathBuf],
    keys: &[VerifyingKey],
    filter: &Filter,
    progress: &Progress,
    read: impl Fn(&Entry, &Statement, &Json) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut seen = HashSet::new();
    for path in archives {
        let unsigned = |why| {
            Error::new(Code::NotGenuine, format!("A receipt in {} is not the door's.", path.display()))
                .cause(why)
                .hint("run `frontdoor door verify` on the archive; if another door signed it, give that key with --issuer-key")
        };
        let sort = |bundle: Json| {
            let statement =
                Statement::new(bundle["envelope"].clone()).ok_or_else(|| unsigned("it cannot be read".into()))?;
            if statement.is_authorization || !filter.takes(&statement) {
                return Ok(None);
            }
            dsse::verify(&statement.envelope, keys).map_err(unsigned)?;
            let index = bundle["inclusion"]["leafIndex"].as_u64().unwrap_or_default();
            let entry = Entry { index, hash: folders::leaf_of(&bundle), content: Content::Pruned };
            Ok(Some((fingerprint(&entry.hash), read(&entry, &statement, &bundle))))
        };
        each(path, progress, sort, |sorted: Result<_>| match sorted? {
            Some((fingerprint, value)) if seen.insert(fingerprint) => take(value),
            _ => Ok(()),
        })?;
    }
    Ok(())
}

impl Writer {
    pub fn begin(path: &Path, progress: &Progress) -> Result<Self> {
        let unwritable = |error| files::unwritable(path, &error);
        let path = path.canonicalize().unwrap_or(path.into());
        let folder = files::folder_of(&path);
        files::create_folders(folder, files::PRIVATE_FOLDER).map_err(unwritable)?;
        let name = format!(".{}.", path.file_name().unwrap_or_default().display());
        let mut draft =
            tempfile::Builder::new().prefix(&name).suffix(".tmp").tempfile_in(folder).map_err(unwritable)?;
        if path.exists() {
            // What follows a damaged part could never be read.
            each(&path, progress, drop, Ok)
                .map_err(|error| error.hint("give --archive a new file, or an archive that is whole"))?;
            File::open(&path).and_then(|mut old| io::copy(&mut old, draft.as_file_mut())).map_err(unwritable)?;
        }
        Ok(Self { path, draft, waiting: vec![Vec::new()] })
    }

    /// A bundle in canonical form.
    pub fn add(&mut self, bundle: &str) -> Result<()> {
        let Some(member) = self.waiting.last_mut() else { return Ok(()) };
        member.extend_from_slice(bundle.as_bytes());
        member.push(b'\n');
        if member.len() >= MEMBER_BYTES {
            if self.waiting.len() >= 2 * rayon::current_num_threads().min(4) {
                self.pack()?;
            }
            self.waiting.push(Vec::new());
        }
        Ok(())
    }

    /// Once this has succeeded, the archive outlasts a power cut.
    pub fn finish(mut self) -> Result<()> {
        self.pack()?;
        let Self { path, draft, .. } = self;
        let keep = || {
            draft.as_file().sync_all()?;
            fs::rename(draft.path(), &path)?;
            files::sync_folder(files::folder_of(&path))
        };
        keep().map_err(|error| files::unwritable(&path, &error))
    }

    fn pack(&mut self) -> Result<()> {
        let pack = |lines: Vec<u8>| {
            let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
            packer.write_all(&lines).and_then(|()| packer.finish())
        };
        let members = std::mem::take(&mut self.waiting).into_par_iter().map(pack).collect::<io::Result<Vec<_>>>();
        members
            .and_then(|members| self.draft.write_all(&members.concat()))
            .map_err(|error| files::unwritable(&self.path, &error))
    }
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| _ = self.1.fetch_add(*count as u64, Ordering::Relaxed))
    }
}

fn no_archive(path: &Path, why: &str) -> Error {
    Error::new(Code::ReceiptInvalid, format!("Cannot read {} as an archive of receipts.", path.display()))
        .cause(why)
        .hint("name a file that `frontdoor door prune --archive` wrote, and check that it was copied whole")
}
