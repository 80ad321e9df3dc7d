//! How commands find a project's running mock, whatever its port and wherever it keeps its tasks.
//!
//! Each mock holds the lock on an empty file in the user's own folder, whose name says where it listens.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::emissar::config::{Settings, folders};
use crate::files;
use crate::http::HttpUrl;
use crate::random;

/// Dropping it withdraws the mock.
pub struct Presence {
    path: PathBuf,
    _file: File,
}

pub struct Found {
    pub url: HttpUrl,
    pub is_in_memory: bool,
    /// It was started with the same `frontdoor.toml`, or the same lack of one.
    pub is_this_projects: bool,
}

impl Presence {
    /// `None` where nothing can be written; such a mock is found only by its address.
    pub fn announce(settings: &Settings, url: &HttpUrl, is_in_memory: bool) -> Option<Self> {
        let folder = folder()?;
        files::create_folders(&folder, files::PRIVATE_FOLDER).ok()?;
        find(settings);
        let name = format!(
            "{}-{is_in_memory}-{}-{}",
            project(settings),
            hex::encode(url.origin()),
            hex::encode(random::bytes::<4>())
        );
        // It gets its name once it is locked, so that nobody takes it for a dead mock's.
        let draft = tempfile::NamedTempFile::new_in(&folder).ok()?;
        files::lock(draft.as_file()).ok()?;
        let path = folder.join(name);
        Some(Self { _file: draft.persist(&path).ok()?, path })
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// All of this user's mocks that are running. It deletes what dead ones have left.
pub fn find(settings: &Settings) -> Vec<Found> {
    let own = project(settings);
    let read = |path: &Path| {
        let [project, is_in_memory, url, _] = Vec::from_iter(path.file_name()?.to_str()?.split('-')).try_into().ok()?;
        if !files::is_locked(path) {
            fs::remove_file(path).ok();
            return None;
        }
        let url = String::from_utf8(hex::decode(url).ok()?).ok()?.parse().ok()?;
        Some(Found { url, is_in_memory: is_in_memory == "true", is_this_projects: project == own })
    };
    let entries = folder().and_then(|folder| folder.read_dir().ok());
    entries.into_iter().flatten().flatten().filter_map(|entry| read(&entry.path())).collect()
}

fn folder() -> Option<PathBuf> {
    Some(folders::data().ok()?.join("mocks"))
}

fn project(settings: &Settings) -> String {
    let folder = settings.project_folder().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    hex::encode(&Sha256::digest(folder.as_os_str().as_encoded_bytes())[..8])
}
