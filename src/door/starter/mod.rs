//! The files of a new door: keys, `door.json`, a policy and its tests, and an empty list of revoked grants.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use secrecy::{ExposeSecret, SecretString};

use super::keys::SigningKey;
use crate::error::{Code, Error, Result};
use crate::files::{self, Access};
use crate::http::HttpUrl;

pub struct StarterFile {
    pub name: &'static str,
    pub purpose: &'static str,
    contents: SecretString,
}

/// The log holds whole receipts, and a receipt may hold a grant that still works.
const IGNORED: [&str; 4] = ["/keys/*.key", "/receipts/", "/log.jsonl", "/log.jsonl.*"];
pub const GITIGNORE: &str = ".gitignore";

/// Writes all of the files or none, and replaces nothing. An existing `.gitignore` is added to.
pub fn write(folder: &Path, origin: &HttpUrl) -> Result<Vec<StarterFile>> {
    let starter = starter(origin);
    if let Some(path) = starter.iter().map(|file| folder.join(file.name)).find(|path| path.symlink_metadata().is_ok()) {
        return Err(exists(&path));
    }
    let wanted = starter.iter().map(|file| {
        let is_private = file.name.ends_with(".key") || file.name.starts_with("revoked.");
        let access = if is_private { Access::Private } else { Access::Usual };
        (folder.join(file.name), file.contents.expose_secret().as_bytes(), access)
    });
    files::uninterrupted(|| {
        fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
        // First, so that no key is ever there for `git add` to take.
        let gitignore = folder.join(GITIGNORE);
        ignore(&gitignore).map_err(|error| files::unwritable(&gitignore, &error))?;
        files::create_private_folder(&folder.join("keys"))?;
        files::create_all(&Vec::from_iter(wanted))
    })?;
    Ok(starter)
}

fn starter(origin: &HttpUrl) -> Vec<StarterFile> {
    let (door, principal) = (SigningKey::generate(), SigningKey::generate());
    let config = include_str!("door.json").replace("\"ORIGIN\"", &serde_json::json!(origin.to_string()).to_string());
    [
        ("door.json", "the origin and the routes", config.into()),
        ("policy.cedar", "who may use each route", include_str!("policy.cedar").into()),
        ("policy.test.toml", "what the policy must decide", include_str!("policy.test.toml").into()),
        ("revoked.json", "the grants that `door revoke` has revoked", "[]\n".into()),
        ("revoked.json.lock", "empty; lets the door notice if that list is deleted", "".into()),
        ("keys/door.key", "signs receipts; private", door.to_pem()),
        ("keys/door.pub", "verifies receipts", door.public().to_pem().into()),
        ("keys/principal.key", "signs grants; private, and not needed where the door runs", principal.to_pem()),
        ("keys/principal.pub", "verifies grants", principal.public().to_pem().into()),
    ]
    .map(|(name, purpose, contents)| StarterFile { name, purpose, contents })
    .into()
}

fn ignore(gitignore: &Path) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(gitignore)?;
    let before = fs::read(gitignore)?;
    let before = String::from_utf8_lossy(&before);
    let missing = IGNORED.iter().filter(|pattern| !before.lines().any(|line| line.trim_end() == **pattern));
    let lines: String = missing.map(|pattern| format!("{pattern}\n")).collect();
    let gap = if before.is_empty() || before.ends_with('\n') || lines.is_empty() { "" } else { "\n" };
    file.write_all(format!("{gap}{lines}").as_bytes())
}

fn exists(path: &Path) -> Error {
    Error::new(Code::FileUnwritable, format!("{} already exists, so nothing was written.", path.display()))
        .hint("name another folder, as in `frontdoor door init new-door`; a file is never replaced")
}
