//! A log server's log in a file, as a door keeps its own. `LOG.state` has the nonces and the second mark.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{PAGE_BYTES, Signer};
use crate::door::dsse::Envelope;
use crate::door::gate::event::Events;
use crate::door::keys::SigningKey;
use crate::door::log::merkle::{Hash, Inclusion, Node, Nodes, Tree};
use crate::door::log::pruning::{self, Pruning};
use crate::door::log::{self, Line, LocalLog, Witness};
use crate::door::nonces::{Nonce, NonceRejection, Nonces};
use crate::door::receipt;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::time::Time;
use crate::worker::{Worker, aside};

pub struct FileStore {
    path: PathBuf,
    log: Arc<LocalLog>,
    key: SigningKey,
    index: Arc<Mutex<Option<Index>>>,
    nonces: Worker<Vec<Nonce>, Result<(), NonceRejection>>,
}

/// It follows the file only when somebody reads, so a server that is only appended to starts at once.
struct Index {
    file: File,
    tree: Tree,
    /// Where each leaf's line starts, and then where the last one ends.
    offsets: Vec<u64>,
}

impl FileStore {
    /// It needs a Tokio runtime.
    pub fn open(path: &Path, Signer { key, name }: &Signer, events: &Events) -> Result<Self> {
        let state = path.with_added_extension("state");
        let witness = Witness { folder: &state, latest_head: &|| None };
        let (log, torn) = LocalLog::open(path, key, name.as_deref(), witness).map_err(|error| match () {
            () if error.is(Code::LogInUse) => Error::new(Code::LogInUse, format!("{} is in use.", path.display()))
                .cause("a door or another log server holds its lock")
                .hint("give this server its own --file; several servers can share only a log in PostgreSQL"),
            () if error.is(Code::LogInvalid) => {
                error.hint("put the whole log back; to begin a new log, give another --file and another --log-id")
            }
            () => error,
        })?;
        torn.into_iter().for_each(|torn| events.emit(receipt::Event::TornLine(torn).into()));
        let log = Arc::new(log);
        let watched = Arc::downgrade(&log);
        tokio::spawn(async move {
            while let Some(log) = watched.upgrade() {
                log.check().await;
                drop(log);
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        });
        let mut nonces = Nonces::open_shared(&state)?;
        let spend = move |requests: Vec<Vec<Nonce>>| match nonces.spend(&requests, Time::now().unix()) {
            Ok(outcomes) => outcomes.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error); requests.len()],
        };
        Ok(Self {
            path: path.into(),
            log,
            key: key.clone(),
            index: Arc::default(),
            nonces: Worker::start("nonces", spend)?,
        })
    }

    pub(super) async fn append(&self, line: &Line) -> Result<(Envelope, Inclusion)> {
        self.log.append(line, &self.key).await
    }

    pub(super) fn head(&self) -> (u64, Envelope) {
        self.log.head()
    }

    pub(super) async fn nodes(&self, nodes: Vec<Node>) -> Result<Vec<Hash>> {
        self.with_index(|index| Ok(nodes.into_iter().map(|node| index.tree.node(node)).collect())).await
    }

    pub(super) async fn entries(&self, leaves: Range<u64>) -> Result<Vec<u8>> {
        let read = move |Index { file, offsets, .. }: &mut Index| {
            let offsets = &offsets[leaves.start as usize..=leaves.end as usize];
            let start = offsets[0];
            let end = offsets.iter().find(|end| **end >= start + PAGE_BYTES).unwrap_or(&offsets[offsets.len() - 1]);
            let mut lines = vec![0; (end - start) as usize];
            file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut lines)).map(|()| lines)
        };
        self.with_index(read).await
    }

    pub(super) async fn spend(&self, nonces: Vec<Nonce>) -> Result<Result<(), NonceRejection>> {
        self.nonces.run(nonces).await
    }

    pub(super) async fn prune(&self, pruning: Pruning) -> Result<()> {
        let path = self.path.clone();
        let key = self.key.clone();
        let signed = self.head().0;
        aside(move || pruning.apply(&path, signed, &key, &|_, _| {})).await?;
        // It holds the old file open, and with it the disk space.
        let index = self.index.clone();
        aside(move || {
            index.lock().unwrap_or_else(PoisonError::into_inner).take();
            Ok(())
        })
        .await
    }

    pub(super) fn statements(&self) -> Result<Vec<u8>> {
        pruning::read_statements(&pruning::statements_of(&self.path))
    }

    pub(super) fn check(&self) -> Result<()> {
        self.log.trouble().map_or(Ok(()), Err)
    }

    async fn with_index<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Index) -> std::io::Result<T> + Send + 'static,
    ) -> Result<T> {
        let path = self.path.clone();
        let index = self.index.clone();
        let size = self.head().0;
        aside(move || {
            let mut kept = index.lock().unwrap_or_else(PoisonError::into_inner);
            let unreadable = |error| files::unreadable(&path, &error);
            let mut index = match kept.take().filter(|index| files::is_at(&index.file, &path)) {
                Some(index) => index,
                None => Index { file: File::open(&path).map_err(unreadable)?, tree: Tree::default(), offsets: vec![0] },
            };
            index.follow(&path, size)?;
            read(kept.insert(index)).map_err(unreadable)
        })
        .await
    }
}

impl Index {
    /// Reads no further than `size`, because the lines after that may not be on the disk yet.
    fn follow(&mut self, path: &Path, size: u64) -> Result<()> {
        let Self { file, tree, offsets } = self;
        let from = offsets[offsets.len() - 1];
        if tree.size() < size {
            file.seek(SeekFrom::Start(from)).map_err(|error| files::unreadable(path, &error))?;
            log::read(file, path, |leaf, length| {
                if tree.size() < size {
                    tree.push(leaf);
                    offsets.push(from + length);
                }
            })?;
        }
        if tree.size() < size {
            return Err(Error::new(Code::LogInvalid, format!("{} is shorter than what was signed.", path.display()))
                .hint("put the whole log back, and restart the log server"));
        }
        Ok(())
    }
}
