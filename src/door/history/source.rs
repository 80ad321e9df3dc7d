//! A log's lines, from its file or from its server.

use std::fs::File;
use std::io::{Read, Seek};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;
use serde::Deserialize;

use crate::door::log::merkle::{self, Hash};
use crate::door::log::pruning::{self, MAX_STATEMENTS_BYTES};
use crate::door::log::{self, Line, Lines, MAX_BUNDLE_BYTES, MAX_LEAVES_ASKED, RemoteLog, SignedHead};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::http::Bounds;

pub enum Source {
    File(LogFile),
    Server(Server),
}

/// It stays open, so every reading sees the same file, also if a prune replaces it.
pub struct LogFile {
    pub path: PathBuf,
    file: File,
    length: u64,
    /// While a door has it, only what is signed is known to stay.
    limit: u64,
    pub is_in_use: bool,
}

pub struct Server {
    pub log: Box<RemoteLog>,
    size: u64,
}

#[derive(Deserialize)]
struct Leaves {
    leaves: Vec<String>,
}

type Progress<'a> = &'a dyn Fn(u64, u64);

/// A server reads its whole file before its first page.
const PAGE: Bounds = Bounds { time: Duration::from_secs(600), bytes: MAX_BUNDLE_BYTES };

impl Source {
    pub fn file(path: &Path, head: Option<&SignedHead>) -> Result<Self> {
        let file = File::open(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => log::no_log(path, head.map_or(0, |head| head.size)),
            _ => files::unreadable(path, &error),
        })?;
        let length = file.metadata().map_err(|error| files::unreadable(path, &error))?.len();
        let is_in_use = files::is_locked(path);
        let is_marked = path.with_added_extension("signed").exists();
        let limit = head.filter(|_| is_in_use && is_marked).map_or(u64::MAX, |head| head.size);
        Ok(Self::File(LogFile { path: path.into(), file, length, limit, is_in_use }))
    }

    pub fn server(log: RemoteLog, size: u64) -> Self {
        Self::Server(Server { log: log.into(), size })
    }

    /// No leaf from here on is read.
    pub fn limit(&self) -> u64 {
        match self {
            Self::File(file) => file.limit,
            Self::Server(server) => server.size,
        }
    }

    /// Hands over batches with no blank line, each with the index of its first.
    pub async fn lines(
        &self,
        leaves: Range<u64>,
        progress: Progress<'_>,
        mut take: impl FnMut(u64, Vec<Vec<u8>>) -> Result<()>,
    ) -> Result<()> {
        let server = match self {
            Self::File(file) => return file.lines(leaves.end, progress, take),
            Self::Server(server) => server,
        };
        let mut next = leaves.start;
        let mut has_entries = true;
        while next < leaves.end {
            let page = if has_entries { server.entries(next).await? } else { None };
            has_entries = page.is_some();
            let mut lines = match page {
                Some(lines) => lines,
                None => server.hashes(next).await?.into_iter().map(|hash| Line::Hash(hash).to_bytes()).collect(),
            };
            lines.truncate((leaves.end - next) as usize);
            let first = next;
            next += lines.len() as u64;
            take(first, lines)?;
            progress(next, leaves.end);
        }
        Ok(())
    }

    /// A damaged line counts as a leaf whose hash is all zeros.
    pub async fn hashes(&self, progress: Progress<'_>, mut take: impl FnMut(Hash)) -> Result<()> {
        match self {
            Self::File(file) => file.lines(file.limit, progress, |_, lines| {
                let hashes =
                    lines.par_iter().map(|line| Line::parse(line).map_or_else(Hash::default, |line| line.hash()));
                hashes.collect::<Vec<_>>().into_iter().for_each(&mut take);
                Ok(())
            }),
            Self::Server(server) => {
                let mut next = 0;
                while next < server.size {
                    for hash in server.hashes(next).await?.into_iter().take((server.size - next) as usize) {
                        take(hash);
                        next += 1;
                    }
                    progress(next, server.size);
                }
                Ok(())
            }
        }
    }

    /// Of what was pruned, a line each.
    pub async fn statements(&self) -> Result<Vec<u8>> {
        match self {
            Self::File(file) => pruning::read_statements(&pruning::statements_of(&file.path)),
            Self::Server(server) => {
                let bounds = Bounds { bytes: MAX_STATEMENTS_BYTES, ..PAGE };
                Ok(server.log.ask("pruned", None, Some(bounds)).await?.unwrap_or_default().into())
            }
        }
    }
}

impl LogFile {
    fn lines(
        &self,
        limit: u64,
        progress: Progress,
        mut take: impl FnMut(u64, Vec<Vec<u8>>) -> Result<()>,
    ) -> Result<()> {
        (&self.file).rewind().map_err(|error| files::unreadable(&self.path, &error))?;
        let mut lines = Lines::new((&self.file).take(self.length), &self.path);
        std::thread::scope(|scope| {
            // The next batch is read while this one is worked on.
            let (sender, batches) = std::sync::mpsc::sync_channel(1);
            scope.spawn(move || {
                loop {
                    let batch = lines.batch();
                    let is_last = !batch.as_ref().is_ok_and(|batch| !batch.is_empty());
                    if sender.send((batch, lines.end.length)).is_err() || is_last {
                        break;
                    }
                }
            });
            let mut next = 0;
            for (batch, length) in batches {
                let mut batch = batch?;
                batch.retain(|line| !log::is_blank(line));
                batch.truncate(usize::try_from(limit - next).unwrap_or(usize::MAX));
                let first = next;
                next += batch.len() as u64;
                take(first, batch)?;
                progress(length, self.length);
            }
            Ok(())
        })
    }
}

impl Server {
    /// `None` from a server that does not give its entries back.
    async fn entries(&self, since: u64) -> Result<Option<Vec<Vec<u8>>>> {
        let Some(page) = self.log.ask(&format!("entries?since={since}"), None, Some(PAGE)).await? else {
            return Ok(None);
        };
        let lines = page.split(|&byte| byte == b'\n').filter(|line| !log::is_blank(line));
        Some(Vec::from_iter(lines.map(Vec::from)))
            .filter(|lines| !lines.is_empty())
            .map(Some)
            .ok_or_else(|| withholds(since))
    }

    async fn hashes(&self, since: u64) -> Result<Vec<Hash>> {
        let page = self.log.ask(&format!("leaves?since={since}&limit={MAX_LEAVES_ASKED}"), None, Some(PAGE)).await?;
        let read = || {
            serde_json::from_slice::<Leaves>(&page?)
                .ok()?
                .leaves
                .iter()
                .map(|text| merkle::parse_hash(text))
                .collect::<Option<Vec<_>>>()
        };
        read().filter(|hashes| !hashes.is_empty()).ok_or_else(|| withholds(since))
    }
}

fn withholds(since: u64) -> Error {
    Error::new(Code::LogRefused, format!("The log server does not give its leaves from {since} on."))
        .cause("its tree head counts them")
        .hint("check that /leaves and /entries reach the server, and read its own output")
}
