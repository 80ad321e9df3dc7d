//! Taking old receipts out of the log and the folder.
//!
//! Each step is on the disk before the next begins: the archive, the signed statement, the log, and then the files.
//! So a power cut leaves at most some files of pruned entries, which the next prune finds and deletes.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use uuid::Uuid;

use super::entry::{Content, Entry};
use super::filter::Ids;
use super::folders::{Filed, leaf_of};
use super::source::Source;
use super::{History, OWN_PRUNINGS, archive};
use crate::door::disk::DiskError;
use crate::door::keys::SigningKey;
use crate::door::log::merkle::Nodes;
use crate::door::log::pruning::{self, Pruning, Spans};
use crate::door::log::{self, MAX_BUNDLE_BYTES};
use crate::door::receipt::folder::salts_file;
use crate::door::receipt::salts::{self, SaltsLog, Whose};
use crate::door::receipt::{STATE, search};
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::http::Bounds;
use crate::time::Time;

pub struct Plan {
    pub counts: Counts,
    pruning: Pruning,
    planned: Time,
    doomed: Ids,
    /// The ids that stay in the log, or are on their way there.
    kept: Ids,
    /// Authorizations that go, and have no receipt to hold them.
    unanswered: HashSet<Uuid>,
    leftovers: Vec<Filed>,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// Leaves that give way to their hashes.
    pub entries: u64,
    pub receipts: u64,
    /// Authorizations among them whose requests never got a receipt.
    pub unanswered: u64,
    /// Leaves that are hashes already, with no statement.
    pub adopted: u64,
    /// Files of entries that were pruned earlier.
    pub leftovers: u64,
    /// Old entries that stay, because a key that was not given signed them.
    pub by_other_keys: u64,
    pub oldest: Option<Time>,
    pub newest: Option<Time>,
}

enum Sort {
    Old { id: Uuid, time: Time, is_authorization: bool },
    Kept { id: Uuid, is_foreign: bool },
    Stub,
    Nothing,
}

/// On a shared log, nothing says whether the door of an open request lives. It may be a stream.
const LONGEST_STREAM: Duration = Duration::from_secs(24 * 3_600);
/// A line of salts is written while its entry is on the way to the log.
const SALTS_LEAD: Duration = Duration::from_secs(600);

impl Plan {
    /// With `adopts`, the statement also covers the hashes that another program's prune left.
    pub async fn new(history: &mut History, before: Time, adopts: bool) -> Result<Self> {
        let planned = Time::now();
        // Listed before the log is read, so that a receipt on its way is seen in one or the other.
        let pending = history.folders.outboxes()?;
        history.load_tree().await?;
        let history = &*history;
        let signed = history.head.as_ref().map_or(0, |head| head.size);
        let stated = history.pruned().await?;
        let done = Spans::union(history.prunings(&history.own_statements()?).iter().map(|pruning| &pruning.leaves));
        let sort = |Entry { index, content, .. }| {
            let sort = match content {
                _ if done.contains(index) => Sort::Nothing,
                Content::Statement(it) if it.time >= before || index >= signed || pending.contains(&it.id) => {
                    Sort::Kept { id: it.id, is_foreign: false }
                }
                Content::Statement(it) if history.is_shared() && !it.is_by(&history.verifier.issuer_keys) => {
                    Sort::Kept { id: it.id, is_foreign: true }
                }
                Content::Statement(it) => Sort::Old { id: it.id, time: it.time, is_authorization: it.is_authorization },
                Content::Pruned if adopts && index < signed && !stated.contains(index) => Sort::Stub,
                _ => Sort::Nothing,
            };
            (index, sort)
        };
        let mut counts = Counts::default();
        let mut leaves = Spans::default();
        let mut doomed = Vec::new();
        let mut kept = Vec::from_iter(pending.iter().copied());
        let mut open = HashMap::<_, (Vec<u64>, Time)>::new();
        let take = |(index, sort)| {
            match sort {
                Sort::Old { id, time, is_authorization: true } => {
                    leaves.push(index);
                    open.entry(id).or_insert((Vec::new(), time)).0.push(index);
                }
                Sort::Old { id, time, .. } => {
                    leaves.push(index);
                    open.remove(&id);
                    doomed.push(id);
                    counts.oldest = Some(counts.oldest.map_or(time, |oldest| oldest.min(time)));
                    counts.newest = counts.newest.max(Some(time));
                }
                Sort::Kept { id, is_foreign } => {
                    kept.push(id);
                    counts.by_other_keys += u64::from(is_foreign);
                }
                Sort::Stub => {
                    leaves.push(index);
                    counts.adopted += 1;
                }
                Sort::Nothing => {}
            }
            Ok(())
        };
        history.scan("Reading", sort, take).await?;

        let receipts = Ids::from(doomed);
        let stays = Ids::from(kept);
        counts.receipts = receipts.as_slice().len() as u64;
        open.retain(|id, _| !receipts.contains(*id));
        let began = match &history.source {
            Source::File(file) => file.is_in_use.then(|| log::began(&file.path).unwrap_or(0)),
            Source::Server(_) => None,
        };
        let (under_way, unanswered): (HashMap<_, _>, HashMap<_, _>) =
            open.into_iter().partition(|(id, (leaves, time))| {
                stays.contains(*id)
                    || began.is_some_and(|began| leaves[0] >= began)
                    || history.is_shared() && Time::now().since(*time) < LONGEST_STREAM
            });
        let leaves = leaves.without(&under_way.values().flat_map(|(leaves, _)| leaves).copied().collect());
        counts.entries = leaves.count() - counts.adopted;
        counts.unanswered = unanswered.len() as u64;
        let unanswered = HashSet::from_iter(unanswered.into_keys());
        let doomed = receipts.with(unanswered.iter().copied());
        let kept = stays.with(under_way.into_keys());

        let mut leftovers = Vec::new();
        history.folders.each(|filed| {
            if !doomed.contains(filed.id) && !kept.contains(filed.id) {
                let bundle = search::read_bundle(&history.folders.path(filed)).unwrap_or_default();
                let leaf = bundle["inclusion"]["leafIndex"].as_u64().filter(|leaf| stated.contains(*leaf));
                leftovers
                    .extend(leaf.filter(|leaf| history.tree().leaf(*leaf) == Some(leaf_of(&bundle))).map(|_| filed));
            }
            Ok(())
        })?;
        counts.leftovers = leftovers.len() as u64;
        let root_hash = hex::encode(history.tree().hash_of(&(0..signed)));
        Ok(Self {
            counts,
            pruning: Pruning { before, leaves, tree_size: signed, root_hash },
            planned,
            doomed,
            kept,
            unanswered,
            leftovers,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.pruning.leaves.count() == 0 && self.leftovers.is_empty()
    }

    /// False when the log's server does not prune, so that only the files are gone.
    pub async fn run(&self, history: &History, key: &SigningKey, archive: Option<&Path>) -> Result<bool> {
        if let Some(path) = archive {
            self.archive(history, path).await?;
            self.archive_salts(history, &archive::salts_of(path))?;
        }
        let is_pruned = self.pruning.leaves.count() == 0 || self.prune_log(history, key).await?;
        self.delete(history).map(|()| is_pruned)
    }

    async fn archive(&self, history: &History, path: &Path) -> Result<()> {
        let mut writer = archive::Writer::begin(path, &history.progress)?;
        let bundle = |entry: Entry| match &entry.content {
            _ if !self.pruning.leaves.contains(entry.index) => Ok(None),
            // A receipt holds its authorization.
            Content::Statement(it) if it.is_authorization && !self.unanswered.contains(&it.id) => Ok(None),
            Content::Statement(it) if history.tree().leaf(entry.index) == Some(entry.hash) => {
                history.bundle(&entry, it).map(|bundle| Some(bundle.canonical())).ok_or_else(pruning::other_log)
            }
            Content::Pruned if self.counts.adopted > 0 => Ok(None),
            _ => Err(pruning::other_log()),
        };
        history.scan("Archiving", bundle, |line| line?.map_or(Ok(()), |line| writer.add(&line))).await?;
        for filed in self.leftovers.iter().filter(|filed| !filed.is_authorization) {
            writer.add(&search::read_bundle(&history.folders.path(*filed))?.canonical())?;
        }
        writer.finish()
    }

    fn archive_salts(&self, history: &History, path: &Path) -> Result<()> {
        let mut file = SaltsLog::at(path.into());
        let mut lines = Vec::new();
        let mut add = |line: &[u8], is_last: bool| {
            lines.extend_from_slice(line);
            if lines.len() < 16 * MB && !is_last || lines.is_empty() {
                return Ok(());
            }
            let written = file.append(&std::mem::take(&mut lines));
            written.map_err(|(DiskError::Write(error) | DiskError::Sync(error))| files::unwritable(path, &error))
        };
        for folder in &history.folders.0 {
            salts::each(&folder.join(salts::FILE), &mut |whose, line| {
                if self.drops(whose) { add(line, false) } else { Ok(()) }
            })?;
            for path in self.ids().map(|id| salts_file(folder, &id.to_string())).filter(|path| path.exists()) {
                add(format!("{}\n", search::read_json(&path, "a salts file")?.canonical()).as_bytes(), false)?;
            }
        }
        add(b"", true)
    }

    async fn prune_log(&self, history: &History, key: &SigningKey) -> Result<bool> {
        let server = match &history.source {
            Source::File(file) => {
                let progress = |done, all| (history.progress)("Pruning", done, all);
                return self.pruning.apply(&file.path, self.pruning.tree_size, key, &progress).map(|()| true);
            }
            Source::Server(server) => server,
        };
        (history.progress)("Pruning", 0, 1);
        let body = serde_json::to_string(&self.pruning).expect("our JSON has only string keys");
        let bounds = Bounds { time: Duration::from_secs(6 * 3_600), bytes: MAX_BUNDLE_BYTES };
        if server.log.ask("prune", Some(body), Some(bounds)).await?.is_none() {
            self.pruning.state(&history.folders.0[0].join(STATE).join(OWN_PRUNINGS), key)?;
            return Ok(false);
        }
        let stated = history.pruned().await?;
        if Spans::union([&stated, &self.pruning.leaves]).count() > stated.count() {
            return Err(Error::new(Code::LogRefused, "No file was deleted.")
                .cause("the log server has signed no statement of this prune")
                .hint("check what stands in front of it, and that log.keys has its key"));
        }
        Ok(true)
    }

    /// A receipt's file goes last, because it is what tells the next prune that the others were pruned.
    fn delete(&self, history: &History) -> Result<()> {
        let all = self.ids().count() as u64;
        for (place, folder) in history.folders.0.iter().enumerate().filter(|(_, folder)| folder.exists()) {
            let filed =
                |id, is_authorization| history.folders.path(Filed { folder: place as u16, id, is_authorization });
            let steps: [&dyn Fn(Uuid) -> PathBuf; 3] =
                [&|id| salts_file(folder, &id.to_string()), &|id| filed(id, true), &|id| filed(id, false)];
            for (step, path_of) in steps.into_iter().enumerate() {
                let mut parent = None;
                for (done, path) in self.ids().map(path_of).enumerate() {
                    match fs::remove_file(&path) {
                        Ok(()) => parent = Some(files::folder_of(&path).to_owned()),
                        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                        Err(error) => return Err(files::unwritable(&path, &error)),
                    }
                    (history.progress)("Deleting", step as u64 * all + done as u64, 3 * all);
                }
                parent.iter().try_for_each(|parent| {
                    files::sync_folder(parent).map_err(|error| files::unwritable(parent, &error))
                })?;
            }
            SaltsLog::at(folder.join(salts::FILE)).retain(|whose| !self.drops(whose))?;
        }
        Ok(())
    }

    /// Also the old lines that an interrupted prune, or another door's, has left.
    fn drops(&self, Whose { receipt_id, timestamp }: &Whose) -> bool {
        let is_old = |time: Time| time < self.pruning.before && self.planned.since(time) > SALTS_LEAD;
        self.doomed.contains(*receipt_id) || timestamp.is_some_and(is_old) && !self.kept.contains(*receipt_id)
    }

    fn ids(&self) -> impl Iterator<Item = Uuid> {
        self.doomed.as_slice().iter().copied().chain(self.leftovers.iter().map(|filed| filed.id))
    }
}
