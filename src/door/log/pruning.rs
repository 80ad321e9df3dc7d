//! Pruning: a leaf gives way to its hash, so every root and proof stands.
//!
//! Anybody who can write the log could do that to hide an entry. So the log's key signs which leaves were pruned, and
//! a log file keeps those statements in `LOG.pruned`.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{Line, Lines, is_blank};
use super::merkle::{self, Frontier, Tree};
use super::replacement::Replacement;
use crate::door::dsse::{self, Envelope};
use crate::door::json::Json;
use crate::door::keys::{SigningKey, VerifyingKey};
use crate::door::{disk, private};
use crate::error::{Code, Error, Result};
use crate::files::{self, MB};
use crate::time::Time;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pruning {
    pub before: Time,
    pub leaves: Spans,
    /// The log that it is about had this size and root.
    pub tree_size: u64,
    pub root_hash: String,
}

/// Leaf indices, in rising order.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Spans(pub Vec<Range<u64>>);

const PAYLOAD_TYPE: &str = "application/vnd.frontdoor.pruning+json";
/// A prune an hour makes this much in twenty years.
pub const MAX_STATEMENTS_BYTES: usize = 128 * MB;

impl Pruning {
    pub fn sign(&self, key: &SigningKey) -> String {
        Envelope::sign(PAYLOAD_TYPE, &Json::of(self).with("at", Some(Time::now().to_string())), key)
            .to_json()
            .canonical()
    }

    /// Those of the statements, a line each, that one of `keys` made about this log.
    pub fn read_all(statements: &[u8], keys: &[VerifyingKey], log: &Tree) -> Vec<Self> {
        let read = |line| {
            let envelope = Json::parse(line).ok().filter(|envelope| envelope["payloadType"] == PAYLOAD_TYPE)?;
            serde_json::from_str::<Self>(&dsse::verify(&envelope, keys).ok()?.payload.canonical()).ok()
        };
        let all = statements.split(|&byte| byte == b'\n').filter_map(read);
        all.filter(|it| it.is_well_formed() && log.root_at(it.tree_size) == merkle::parse_hash(&it.root_hash)).collect()
    }

    pub fn is_well_formed(&self) -> bool {
        let ends = self.leaves.0.iter().flat_map(|span| [span.start, span.end]).chain([self.tree_size]);
        ends.is_sorted() && merkle::parse_hash(&self.root_hash).is_some()
    }

    /// Prunes a log file, whether or not a door or a log server has it. `signed` is how many leaves are on its disk.
    pub fn apply(&self, log: &Path, signed: u64, key: &SigningKey, progress: &dyn Fn(u64, u64)) -> Result<()> {
        let path = statements_of(log);
        let unwritable = |error| files::unwritable(&path, &error);
        let statements = private::options().create(true).append(true).open(&path).map_err(unwritable)?;
        files::try_lock(&statements).map_err(|error| match error {
            TryLockError::Error(error) => unwritable(error),
            TryLockError::WouldBlock => {
                Error::new(Code::LogInUse, "Another prune of this log is under way.").hint("wait until it has ended")
            }
        })?;
        let old = File::open(log).map_err(|error| files::unreadable(log, &error))?;
        let new = Replacement::begin(log).map_err(|error| files::unwritable(log, &error))?;
        let length = self.copy(&old, log, signed.max(self.tree_size), &new.file, progress)?;
        self.add_to(&statements, &path, key).map_err(unwritable)?;
        new.install(&old, length)
    }

    /// Adds its statement to a file of them, and prunes nothing.
    pub fn state(&self, path: &Path, key: &SigningKey) -> Result<()> {
        let file = disk::open(private::options().create(true).append(true), path);
        file.and_then(|file| self.add_to(&file, path, key)).map_err(|error| files::unwritable(path, &error))
    }

    fn add_to(&self, mut statements: &File, path: &Path, key: &SigningKey) -> std::io::Result<()> {
        // The first line feed ends a line that a power cut tore.
        statements.write_all(format!("\n{}\n", self.sign(key)).as_bytes())?;
        statements.sync_all().and_then(|()| files::sync_folder(files::folder_of(path)))
    }

    /// Copies so many leaves, and gives their length in the old file.
    fn copy(&self, old: &File, log: &Path, leaves: u64, new: &File, progress: &dyn Fn(u64, u64)) -> Result<u64> {
        let unwritable = |error| files::unwritable(log, &error);
        let mut writer = BufWriter::with_capacity(MB, new);
        let mut lines = Lines::new(old, log);
        let mut tree = Frontier::default();
        let mut length = 0;
        while tree.size() < leaves {
            let batch = Some(lines.batch()?).filter(|batch| !batch.is_empty()).ok_or_else(other_log)?;
            for line in batch {
                if tree.size() == leaves {
                    break;
                }
                length += line.len() as u64;
                if is_blank(&line) {
                    continue;
                }
                let hash = Line::parse(&line).ok_or_else(other_log)?.hash();
                let line = if self.leaves.contains(tree.size()) { Line::Pruned(hash).to_bytes() } else { line };
                writer.write_all(&line).map_err(unwritable)?;
                tree.push(hash);
                if tree.size() == self.tree_size && merkle::parse_hash(&self.root_hash) != Some(tree.root()) {
                    return Err(other_log());
                }
            }
            progress(tree.size(), leaves);
        }
        writer.flush().map_err(unwritable)?;
        Ok(length)
    }
}

impl Spans {
    /// It must be above all that came before.
    pub fn push(&mut self, index: u64) {
        match self.0.last_mut() {
            Some(last) if last.end == index => last.end += 1,
            _ => self.0.push(index..index + 1),
        }
    }

    pub fn contains(&self, index: u64) -> bool {
        self.0.get(self.0.partition_point(|span| span.end <= index)).is_some_and(|span| span.start <= index)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|span| span.end - span.start).sum()
    }

    pub fn without(self, indices: &HashSet<u64>) -> Self {
        let mut rest = Self::default();
        self.0.into_iter().flatten().filter(|index| !indices.contains(index)).for_each(|index| rest.push(index));
        rest
    }

    pub fn union<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut spans = Vec::from_iter(all.into_iter().flat_map(|spans| spans.0.iter().cloned()));
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, kept| {
            let touches = later.start <= kept.end;
            kept.end = if touches { kept.end.max(later.end) } else { kept.end };
            touches
        });
        Self(spans)
    }
}

/// The leaves of a log file that one of `keys` says were pruned.
pub fn of_file(log: &Path, keys: &[VerifyingKey], tree: &Tree) -> Result<Spans> {
    let all = Pruning::read_all(&read_statements(&statements_of(log))?, keys, tree);
    Ok(Spans::union(all.iter().map(|pruning| &pruning.leaves)))
}

pub fn statements_of(log: &Path) -> PathBuf {
    log.with_added_extension("pruned")
}

pub fn read_statements(path: &Path) -> Result<Vec<u8>> {
    if path.exists() { files::read(path, MAX_STATEMENTS_BYTES) } else { Ok(Vec::new()) }
}

pub fn other_log() -> Error {
    Error::new(Code::LogInvalid, "Nothing was pruned.")
        .cause("the log is no longer the one that was read")
        .hint("run `frontdoor door audit`, and then prune again")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::door::json::tests::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_union_holds_what_any_of_its_parts_holds(sets in prop::collection::vec(prop::collection::btree_set(0..30u64, 0..20), 0..4)) {
            let parts = Vec::from_iter(sets.iter().map(|set| {
                let mut spans = Spans::default();
                set.iter().for_each(|index| spans.push(*index));
                spans
            }));
            let union = Spans::union(&parts);
            let expected = Vec::from_iter((0..31).filter(|index| sets.iter().any(|set| set.contains(index))));
            prop_assert_eq!(union.count(), expected.len() as u64);
            prop_assert_eq!(Vec::from_iter((0..31).filter(|index| union.contains(*index))), expected);
        }
    }
}
