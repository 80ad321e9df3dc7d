//! A door's past, read from its log: listing it, trying a policy on it, auditing it and pruning it.
//!
//! A [`History`] is the log as it stood at one moment, in a file or on a server. It hands out each [`Entry`], a batch
//! at a time and on every core, so memory grows only by the few bytes that a caller keeps of each.

pub mod archive;
pub mod audit;
mod entry;
pub mod export;
mod filter;
mod folders;
mod head;
pub mod prune;
pub mod simulate;
mod source;
pub mod summary;

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

pub use entry::{Content, Entry, Row, Statement};
pub use filter::{Filter, Ids};
pub use head::signed_head;

use super::config::ConfigFile;
use super::json::{Json, object};
use super::log::merkle::{Frontier, Nodes, Tree};
use super::log::pruning::{self, Pruning, Spans};
use super::log::{Line, RemoteLog, SignedHead};
use super::receipt::STATE;
use super::receipt::verify::Verifier;
use super::{dsse, service};
use crate::error::{Code, Error, Result};
use crate::http::Client;
use folders::{ByHash, Folders};
use source::Source;

pub struct History {
    /// Its `log` is there after [`Self::load_tree`].
    pub verifier: Verifier,
    /// The largest that is known to be signed. A log file may go on past it.
    pub head: Option<SignedHead>,
    source: Source,
    folders: Folders,
    by_hash: OnceLock<ByHash>,
    progress: Progress,
}

/// Takes what is being done, how much of it is, and how much there is.
pub type Progress = Arc<dyn Fn(&'static str, u64, u64) + Send + Sync>;

/// What a reading could not hand over, or could not vouch for.
#[derive(Debug, Default)]
pub struct Omissions {
    pub pruned: u64,
    /// The log has only their hashes, and no folder has their files.
    pub hashes: u64,
    /// They were handed over unchecked: on a shared log, another door's key signed them.
    pub unknown_keys: u64,
    /// They are no receipts, or their signatures fail.
    pub strange: u64,
}

enum Reading<T> {
    Receipt { value: Option<T>, is_checked: bool },
    Authorization,
    Pruned,
    Hash,
    Strange,
}

/// In the receipts folder's `STATE`: what the door has pruned of a log that it cannot prune.
const OWN_PRUNINGS: &str = "pruned.jsonl";

impl History {
    /// `others` are the receipts folders of other doors that share the log.
    pub async fn of_door(
        door: &ConfigFile,
        verifier: Verifier,
        others: &[PathBuf],
        client: &Client,
        progress: Progress,
    ) -> Result<Self> {
        let folders = [&[door.resolve(&door.config.receipts_dir)], others].concat();
        match &door.config.log {
            Some(log) => {
                let log = RemoteLog::new(log, door, &service::secret, client)?;
                let head = log.head().await?;
                let source = Source::server(log, head.size);
                Ok(Self {
                    verifier,
                    head: Some(head),
                    source,
                    folders: Folders(folders),
                    by_hash: OnceLock::new(),
                    progress,
                })
            }
            None => Self::of_file(&door.log_path().unwrap_or_default(), verifier, folders, progress),
        }
    }

    pub fn of_file(path: &Path, verifier: Verifier, folders: Vec<PathBuf>, progress: Progress) -> Result<Self> {
        // The head comes first, so that a running door's log is never behind it.
        let head = head::latest(path, folders.first().map(PathBuf::as_path), &verifier);
        let source = Source::file(path, head.as_ref())?;
        Ok(Self { verifier, head, source, folders: Folders(folders), by_hash: OnceLock::new(), progress })
    }

    /// Each receipt once, in the order of the log. It fails, at the end, if the log is not the one that was signed.
    pub async fn receipts<T: Send>(
        &self,
        filter: &Filter,
        read: impl Fn(&Entry, &Statement) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<Omissions> {
        let signed = self.head.as_ref().map_or(0, |head| head.size);
        let sort = |entry: Entry| {
            let reading = match &entry.content {
                Content::Statement(statement) if statement.is_authorization => Reading::Authorization,
                Content::Statement(statement) => {
                    let is_known = statement.is_by(&self.verifier.issuer_keys);
                    // The door's one signature on a tree head vouches for all below it. A server's does not.
                    let is_vouched_for = !self.is_shared() && entry.index < signed;
                    let is_wanted = filter.takes(statement);
                    let is_checked = is_vouched_for || is_known || !is_wanted;
                    match is_wanted && !is_vouched_for && (is_known || !self.is_shared()) {
                        true if dsse::verify(&statement.envelope, &self.verifier.issuer_keys).is_err() => {
                            Reading::Strange
                        }
                        _ => Reading::Receipt { value: is_wanted.then(|| read(&entry, statement)), is_checked },
                    }
                }
                Content::Pruned => Reading::Pruned,
                Content::Hash => Reading::Hash,
                Content::Other | Content::Damaged => Reading::Strange,
            };
            (entry.hash, reading)
        };
        let mut omissions = Omissions::default();
        let mut tree = Frontier::default();
        let mut root = tree.root();
        // An append whose answer was lost is made again, and gives the same leaf twice.
        let mut seen = HashSet::new();
        let count = |(hash, reading)| {
            tree.push(hash);
            if tree.size() == signed {
                root = tree.root();
            }
            match reading {
                Reading::Receipt { value: Some(value), is_checked } if seen.insert(entry::fingerprint(&hash)) => {
                    omissions.unknown_keys += u64::from(!is_checked);
                    take(value)?;
                }
                Reading::Receipt { .. } | Reading::Authorization => {}
                Reading::Pruned => omissions.pruned += 1,
                Reading::Hash => omissions.hashes += 1,
                Reading::Strange => omissions.strange += 1,
            }
            Ok(())
        };
        self.scan("Reading", sort, count).await?;
        if self.head.as_ref().is_some_and(|head| head.root != root) { Err(not_as_signed()) } else { Ok(omissions) }
    }

    /// A reading of its own, which proofs need. It fails if the log is not the one that was signed.
    pub async fn load_tree(&mut self) -> Result<()> {
        self.load_unchecked_tree().await?;
        if self.head.as_ref().is_none_or(|head| self.is_head(head)) { Ok(()) } else { Err(not_as_signed()) }
    }

    /// As in its file. It needs the tree. `None` if it has no file, and no signed head covers it.
    pub fn bundle(&self, entry: &Entry, statement: &Statement) -> Option<Json> {
        let filed = self.folders.read(statement).and_then(|(_, bundle)| bundle.ok());
        filed.filter(|bundle| folders::leaf_of(bundle) == entry.hash).or_else(|| {
            let head = self.head.as_ref().filter(|head| entry.index < head.size)?;
            let inclusion = Json::of(&self.tree().inclusion(entry.index, head.size));
            Some(object! { "envelope": statement.envelope.clone(), "treeHead": head.envelope.to_json(), "inclusion": inclusion })
        })
    }

    pub fn tree(&self) -> &Tree {
        self.verifier.log.as_ref().expect("the tree was loaded")
    }

    /// The leaves that signed statements say were pruned. It needs the tree.
    pub async fn pruned(&self) -> Result<Spans> {
        let statements = [self.source.statements().await?, self.own_statements()?].join(&b'\n');
        Ok(Spans::union(self.prunings(&statements).iter().map(|pruning| &pruning.leaves)))
    }

    /// Whether other doors may write to the log.
    pub fn is_shared(&self) -> bool {
        matches!(self.source, Source::Server(_))
    }

    async fn load_unchecked_tree(&mut self) -> Result<()> {
        let mut tree = Tree::default();
        self.source.hashes(&|done, all| (self.progress)("Hashing", done, all), |hash| tree.push(hash)).await?;
        self.verifier.log = Some(tree);
        Ok(())
    }

    fn is_head(&self, head: &SignedHead) -> bool {
        self.tree().root_at(head.size) == Some(head.root)
    }

    fn prunings(&self, statements: &[u8]) -> Vec<Pruning> {
        Pruning::read_all(statements, &self.verifier.head_keys(), self.tree())
    }

    fn own_statements(&self) -> Result<Vec<u8>> {
        let read = |folder: &PathBuf| pruning::read_statements(&folder.join(STATE).join(OWN_PRUNINGS));
        Ok(self.folders.0.iter().map(read).collect::<Result<Vec<_>>>()?.join(&b'\n'))
    }

    async fn scan<T: Send>(
        &self,
        doing: &'static str,
        read: impl Fn(Entry) -> T + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.scan_of(0..self.source.limit(), doing, read, take).await
    }

    /// Of a file, the range must start at 0.
    async fn scan_of<T: Send>(
        &self,
        leaves: Range<u64>,
        doing: &'static str,
        read: impl Fn(Entry) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let entry = |index, line: Option<Line>| match line {
            Some(Line::Hash(hash)) => {
                let filed = self.by_hash.get().and_then(|files| files.statement(&self.folders, &hash));
                Entry { index, hash, content: filed.map_or(Content::Hash, Content::Statement) }
            }
            line => Entry::new(index, line),
        };
        let each_batch = |first: u64, lines: Vec<Vec<u8>>| {
            if lines.iter().any(|line| Line::is_hash(line)) && self.by_hash.get().is_none() {
                self.by_hash.set(ByHash::new(&self.folders, &self.progress)?).ok();
            }
            let read = |(place, line): (usize, Vec<u8>)| read(entry(first + place as u64, Line::parse(&line)));
            lines.into_par_iter().enumerate().map(read).collect::<Vec<_>>().into_iter().try_for_each(&mut take)
        };
        self.source.lines(leaves, &|done, all| (self.progress)(doing, done, all), each_batch).await
    }
}

pub fn not_in_log(id: uuid::Uuid) -> Error {
    Error::new(Code::FileUnreadable, format!("There is no receipt {id}."))
        .cause("no file has it, and neither has the log")
        .hint("check the id; if it was pruned, look in the archive")
}

fn not_as_signed() -> Error {
    Error::new(Code::NotGenuine, "The log is not the one that was signed.")
        .cause("its entries do not give the root of its latest tree head: one was changed, or taken out")
        .hint("run `frontdoor door audit`")
}
