//! Finding and reading the receipts that a user names: files, or folders as a door leaves them.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{AUTHORIZATION_SUFFIX, OUTBOX, SALTS, id_in};
use super::salts;
use crate::door::json::Json;
use crate::door::keys::VerifyingKey;
use crate::door::log::MAX_BUNDLE_BYTES;
use crate::door::log::SignedHead;
use crate::error::{Code, Error, Result};
use crate::files;

#[derive(Debug, Default)]
pub struct Found {
    pub receipts: Vec<PathBuf>,
    /// Authorizations with no receipt, not even in the outbox. Their requests may have reached the origin.
    pub unanswered: Vec<PathBuf>,
    /// Folders whose door keeps receipts in its log alone.
    pub fileless: Vec<PathBuf>,
    /// How many receipts wait in an outbox.
    pub pending: usize,
    /// JSON files in a folder that neither are nor are named like receipts.
    pub strangers: usize,
}

pub fn find(paths: &[PathBuf]) -> Result<Found> {
    let mut found = Found::default();
    // A shell's `receipts/*.json` names the authorizations too.
    let has_receipts = paths.iter().any(|path| authorized_id(path).is_none());
    for path in paths {
        match authorized_id(path) {
            _ if path.is_dir() => found.walk(path)?,
            Some(id) if has_receipts && path.exists() => found.account_for(path, id),
            _ => found.receipts.push(path.clone()),
        }
    }
    Ok(found)
}

/// A receipt's file. Whether it is a good one is the verifier's to say.
pub fn read_bundle(path: &Path) -> Result<Json> {
    let json = read_json(path, "a receipt")?;
    if is_bundle(&json) { Ok(json) } else { Err(not_a(path, "a receipt", "it has no `envelope`")) }
}

/// A JSON object; `what` says what it should be.
pub fn read_json(path: &Path, what: &str) -> Result<Json> {
    let text = files::read_text(path, MAX_BUNDLE_BYTES)?;
    match Json::parse_record(&text) {
        Ok(json @ Json::Object(_)) => Ok(json),
        Ok(_) => Err(not_a(path, what, "it is not a JSON object")),
        Err(_) if text.trim().is_empty() => Err(not_a(path, what, "it is empty")),
        Err(error) => Err(not_a(path, what, error)),
    }
}

impl Found {
    /// Links to folders are not followed, so the walk ends.
    fn walk(&mut self, folder: &Path) -> Result<()> {
        let list = || -> std::io::Result<Vec<_>> {
            fs::read_dir(folder)?
                .map(|entry| entry.and_then(|entry| Ok((entry.path(), entry.file_type()?.is_dir()))))
                .collect()
        };
        let mut entries = list().map_err(|error| files::unreadable(folder, &error))?;
        entries.sort();
        for (path, is_folder) in entries {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            match (name.as_ref(), is_folder) {
                (OUTBOX, true) => {
                    let waiting = fs::read_dir(&path).into_iter().flatten().flatten();
                    self.pending += waiting.filter(|entry| id_in(&entry.path()).is_some()).count();
                }
                (SALTS, true) => {}
                (salts::FILE, false) => self.fileless.push(folder.into()),
                (name, _) if name.starts_with('.') => {}
                (_, true) => self.walk(&path)?,
                _ if let Some(id) = authorized_id(&path) => self.account_for(&path, id),
                _ if id_in(&path).is_some() => self.receipts.push(path),
                (name, _) if name.ends_with(".json") && is_stranger(&path) => self.strangers += 1,
                (name, _) if name.ends_with(".json") => self.receipts.push(path),
                _ => {}
            }
        }
        Ok(())
    }

    fn account_for(&mut self, authorization: &Path, id: &str) {
        let names = [format!("{id}.json"), format!("{OUTBOX}/{id}.json")];
        if !names.iter().any(|name| authorization.with_file_name(name).exists()) {
            self.unanswered.push(authorization.into());
        }
    }
}

/// Good JSON of another kind. A damaged file may have been a receipt, and so is reported.
fn is_stranger(path: &Path) -> bool {
    let json = || Json::parse_record(files::read_text(path, MAX_BUNDLE_BYTES).ok()?).ok();
    !path.is_file() || json().is_some_and(|json| !is_bundle(&json))
}

fn is_bundle(json: &Json) -> bool {
    json.get("envelope").or(json.get("treeHead")).is_some()
}

/// A receipt's id, given alone or as the name of a file that is not there.
pub fn id_with_no_file(path: &Path) -> Option<uuid::Uuid> {
    id_in(path).or(path.to_str()).and_then(|id| id.parse().ok()).filter(|_| !path.exists())
}

pub fn authorized_id(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()?.strip_suffix(AUTHORIZATION_SUFFIX)
}

fn not_a(path: &Path, what: &str, why: impl std::fmt::Display) -> Error {
    Error::new(Code::ReceiptInvalid, format!("{} is not {what}.", files::name(path)))
        .cause(why)
        .hint("check that it is the file that you meant, and that it was copied whole")
}

/// The latest tree head that one of `keys` signed in a folder's receipts. Older ones may belong to an earlier log.
pub fn latest_head(folder: &Path, keys: &[VerifyingKey]) -> Option<SignedHead> {
    // So many entries are looked at, and so many of the newest of those are read.
    const LISTED: usize = 20_000;
    const READ: usize = 64;
    let entries = std::fs::read_dir(folder).ok()?.flatten().take(LISTED);
    let named = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"));
    let dated = named.filter_map(|entry| {
        let found = entry.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((found.modified().ok()?, entry.path()))
    });
    let mut dated = Vec::from_iter(dated);
    dated.sort();
    let newest = dated.iter().rev().take(READ);
    let heads =
        newest.filter_map(|(_, path)| SignedHead::verify(&read_bundle(path).ok()?["treeHead"], keys, None).ok());
    heads.max_by_key(|head| (head.time, head.size))
}
