//! A `door.json` that has been read, and where each of its keys stands.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::shape::Spans;
use super::{Config, Problem};
use crate::error::{Code, Error, Place};
use crate::files;

#[derive(Debug, Clone)]
pub struct ConfigFile {
    pub path: PathBuf,
    /// As saved, with any byte-order mark.
    pub text: String,
    /// Where a problem is fatal, this is a best reading: a wrong value is left out or has a stand-in.
    pub config: Config,
    /// In the order of the file.
    pub problems: Vec<Problem>,
    pub(super) spans: HashMap<String, Spans>,
}

impl ConfigFile {
    pub const DEFAULT_NAME: &str = "door.json";
    pub const MAX_BYTES: usize = 4 * files::MB;

    /// A path of the file, which is relative to the file's folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(path)
    }

    /// The private folder for what a door must still know after a restart: spent nonces, and that it had revoked grants.
    /// It is beside a local log, because receipts get archived. A door with a remote log may write only among them.
    pub fn state_folder(&self) -> PathBuf {
        match &self.config.log_file {
            Some(log) => self.resolve(log).with_added_extension("state"),
            None => self.resolve(&self.config.receipts_dir).join(".state"),
        }
    }

    pub fn log_path(&self) -> Option<PathBuf> {
        self.config.log_file.as_ref().filter(|_| self.config.log.is_none()).map(|path| self.resolve(path))
    }

    pub fn policy_path(&self) -> PathBuf {
        self.resolve(&self.config.policy_file)
    }

    /// Where the value of a key such as `routes[0].path` stands, if the file has it.
    pub fn value_span(&self, key: &str) -> Option<Range<usize>> {
        self.spans.get(key).map(|spans| spans.value.clone())
    }

    /// Where the key itself stands. For an item of an array, that is the item.
    pub fn key_span(&self, key: &str) -> Option<Range<usize>> {
        self.spans.get(key).map(|spans| spans.key.clone())
    }

    /// A key's value, or the start of the file, for an error to point at.
    pub fn place(&self, key: &str) -> Place {
        Place { file: files::name(&self.path), text: self.text.clone(), span: self.value_span(key).unwrap_or(0..0) }
    }

    /// Makes an error from reading the file that `key` names point at that key.
    pub fn blame(&self, key: &str, error: Error) -> Error {
        if !error.is(Code::FileUnreadable) {
            return error;
        }
        error.hint(format!("check `{key}`; its path starts from this file's folder")).at(self.place(key))
    }

    /// A line for each problem, to warn of those that the door passes over.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.problems.iter().map(|problem| format!("{}: {}; {}", self.path.display(), problem.message, problem.fix))
    }
}
