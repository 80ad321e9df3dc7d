//! The log in a file. One thread appends all waiting leaves with one write, one sync and one tree head.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::watch;

use super::bundle::Appended;
use super::file::Line;
use super::merkle::{Batch, Frontier, Hash, Inclusion};
use super::signed::Marks;
use super::start::{self, Opened, TornLine, Witness};
use super::{TreeHead, checkpoint, refused, replacement};
use crate::door::disk::{self, DiskError, LastError};
use crate::door::dsse::Envelope;
use crate::door::keys::SigningKey;
use crate::error::{Code, Error, Result};
use crate::files;
use crate::worker::Worker;

pub struct LocalLog {
    /// A job with no entry only checks that one could be appended.
    writer: Worker<Option<Leaf>, Option<Appended>>,
    head: watch::Receiver<(u64, Envelope)>,
    trouble: LastError,
}

struct Leaf {
    line: Vec<u8>,
    hash: Hash,
    /// For the tree head.
    key: SigningKey,
}

/// The locked file, on the thread that appends to it.
struct Owner {
    path: PathBuf,
    name: Option<String>,
    writer: Writer<File>,
    marks: Marks,
    head: watch::Sender<(u64, Envelope)>,
    /// The log's length at its last checkpoint.
    checkpointed: u64,
    trouble: LastError,
    /// After one, nothing more is appended until a restart has read the file again.
    failed_sync: Option<Error>,
}

/// A file and the tree of its first `length` bytes, which are on the disk.
struct Writer<F> {
    file: F,
    length: u64,
    tree: Frontier,
    /// A failed write may have left something after those bytes.
    has_debris: bool,
}

/// What the writer needs of a file, so that a test can fill the disk.
trait Disk: Write {
    fn cut(&mut self, length: u64) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

impl LocalLog {
    /// `name` goes into the tree heads.
    pub fn open(
        path: &Path,
        key: &SigningKey,
        name: Option<&str>,
        witness: Witness,
    ) -> Result<(Self, Option<TornLine>)> {
        let Opened { file, length, tree, checkpointed, marks, head, torn } = start::open(path, key, name, witness)?;
        let trouble = LastError::default();
        let (latest, head) = watch::channel((tree.size(), head));
        let mut owner = Owner {
            path: path.into(),
            name: name.map(String::from),
            writer: Writer { file, length, tree, has_debris: false },
            marks,
            head: latest,
            checkpointed,
            trouble: trouble.clone(),
            failed_sync: None,
        };
        owner.checkpoint_if_due();
        Ok((Self { writer: Worker::start("log", move |jobs| owner.work(jobs))?, head, trouble }, torn))
    }

    pub async fn append(&self, line: &Line, key: &SigningKey) -> Result<(Envelope, Inclusion)> {
        let entry = Leaf { line: line.to_bytes(), hash: line.hash(), key: key.clone() };
        Ok(self.writer.run(Some(entry)).await?.expect("an entry that was taken has a proof").prove())
    }

    /// The latest, with its size.
    pub fn head(&self) -> (u64, Envelope) {
        self.head.borrow().clone()
    }

    pub fn trouble(&self) -> Option<Error> {
        self.trouble.get()
    }

    pub async fn check(&self) {
        self.writer.run(None).await.ok();
    }
}

impl Owner {
    fn work(&mut self, jobs: Vec<Option<Leaf>>) -> Vec<Result<Option<Appended>>> {
        let has_entry = Vec::from_iter(jobs.iter().map(Option::is_some));
        let outcome = self.append(&Vec::from_iter(jobs.into_iter().flatten()), has_entry.contains(&false));
        match self.trouble.note(outcome) {
            Ok(proofs) => {
                let mut proofs = proofs.into_iter();
                has_entry.into_iter().map(|has_entry| Ok(if has_entry { proofs.next() } else { None })).collect()
            }
            Err(error) => has_entry.iter().map(|_| Err(error.clone())).collect(),
        }
    }

    fn append(&mut self, entries: &[Leaf], is_check: bool) -> Result<Vec<Appended>> {
        if let Some(error) = &self.failed_sync {
            return Err(error.clone());
        }
        if !self.is_undisturbed() {
            let fix = format!("put {} back as it was; if it is a copy, restart the door", self.path.display());
            return Err(refused(Code::LogRefused, "its file was moved, replaced or changed under the door").hint(fix));
        }
        if is_check {
            self.take_pruned().map_err(|fault| self.refusal(fault))?;
        }
        let outcome = if entries.is_empty() { self.try_room().map(|()| Vec::new()) } else { self.commit(entries) };
        outcome.map_err(|fault| self.refusal(fault))
    }

    fn commit(&mut self, entries: &[Leaf]) -> Result<Vec<Appended>, DiskError> {
        let batch = Arc::new(self.writer.append(entries)?);
        let tree = &self.writer.tree;
        let mut appended = Vec::<Appended>::new();
        for (place, index) in batch.leaves().enumerate() {
            // The key changes only while a reload takes over.
            let key = &entries[place].key;
            let earlier = appended.last().filter(|_| entries[place - 1].key.keyid() == key.keyid());
            let head =
                earlier.map_or_else(|| TreeHead::sign(tree, self.name.as_deref(), key).into(), |it| it.head.clone());
            appended.push(Appended { batch: batch.clone(), index, head });
        }
        let head = &appended[appended.len() - 1].head;
        self.marks.advance(tree, head)?;
        self.head.send_replace((tree.size(), Envelope::clone(head)));
        self.checkpoint_if_due();
        Ok(appended)
    }

    fn take_pruned(&mut self) -> Result<(), DiskError> {
        let writer = &mut self.writer;
        if let Some((file, length)) =
            replacement::take(&writer.file, writer.length, &self.path).map_err(DiskError::Sync)?
        {
            checkpoint::save(&file, &self.path, length, &writer.tree);
            writer.file = file;
            writer.length = length;
            self.checkpointed = length;
        }
        Ok(())
    }

    /// Appends blanks, which no reader takes for an entry, and removes them.
    fn try_room(&mut self) -> Result<(), DiskError> {
        if self.trouble.get().is_none() && !disk::is_nearly_full(&self.path) {
            return Ok(());
        }
        self.writer.write(disk::TRIAL).and_then(|()| self.writer.undo()).map_err(DiskError::Write)?;
        let head = self.head.borrow();
        // After a failed write of the mark, the tree is ahead of the last head.
        if head.0 < self.writer.tree.size() {
            return Ok(());
        }
        self.marks.advance(&self.writer.tree, &head.1)
    }

    fn refusal(&mut self, fault: DiskError) -> Error {
        let path = self.path.display();
        match fault {
            DiskError::Write(error) => refused(Code::LogRefused, disk::explain(&error, &self.path))
                .hint(format!("check that the disk of {path} has room")),
            DiskError::Sync(error) => {
                let why = format!("a sync failed: {}", disk::explain(&error, &self.path));
                let fix = format!("check the disk of {path}, and restart the door");
                self.failed_sync.insert(refused(Code::LogRefused, why).hint(fix)).clone()
            }
        }
    }

    /// Otherwise the door would sign tree heads that the file at this path does not prove.
    fn is_undisturbed(&self) -> bool {
        let Writer { file, length, has_debris, .. } = &self.writer;
        files::is_at(file, &self.path)
            && file.metadata().is_ok_and(|found| found.len() == *length || *has_debris && found.len() > *length)
    }

    fn checkpoint_if_due(&mut self) {
        let Writer { file, length, tree, .. } = &self.writer;
        if length - self.checkpointed >= checkpoint::EVERY_BYTES {
            checkpoint::save(file, &self.path, *length, tree);
            self.checkpointed = *length;
        }
    }
}

impl<F: Disk> Writer<F> {
    /// All of the entries, or none.
    fn append(&mut self, entries: &[Leaf]) -> Result<Batch, DiskError> {
        let lines = Vec::from_iter(entries.iter().map(|entry| entry.line.as_slice())).concat();
        self.write(&lines).map_err(DiskError::Write)?;
        // The next start could read these lines from memory, though they never reach the disk.
        self.file.sync().inspect_err(|_| drop(self.undo())).map_err(DiskError::Sync)?;
        self.length += lines.len() as u64;
        Ok(self.tree.extend(entries.iter().map(|entry| entry.hash)))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.has_debris {
            self.undo()?;
        }
        self.file.write_all(bytes).inspect_err(|_| drop(self.undo()))
    }

    fn undo(&mut self) -> io::Result<()> {
        let outcome = self.file.cut(self.length);
        self.has_debris = outcome.is_err();
        outcome
    }
}

impl Disk for File {
    fn cut(&mut self, length: u64) -> io::Result<()> {
        files::truncate(self, length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Small {
        bytes: Vec<u8>,
        room: usize,
        can_cut: bool,
    }

    impl Write for Small {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match bytes.len().min(self.room - self.bytes.len()) {
                0 => Err(io::ErrorKind::StorageFull.into()),
                fits => self.bytes.write(&bytes[..fits]),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Disk for Small {
        fn cut(&mut self, length: u64) -> io::Result<()> {
            self.can_cut.then(|| self.bytes.truncate(length as usize)).ok_or(io::ErrorKind::StorageFull.into())
        }

        fn sync(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn wherever_the_disk_fills_the_file_and_the_tree_stay_in_step_and_go_on_when_there_is_room() {
        let key = SigningKey::generate();
        let entries = |leaves: &[&str]| {
            let lines = leaves.iter().map(|leaf| Line::Leaf((*leaf).into()));
            Vec::from_iter(lines.map(|line| Leaf { line: line.to_bytes(), hash: line.hash(), key: key.clone() }))
        };
        for (room, can_cut) in (4..12).flat_map(|room| [(room, true), (room, false)]) {
            let file = Small { bytes: Vec::new(), room, can_cut };
            let mut writer = Writer { file, length: 0, tree: Frontier::default(), has_debris: false };
            writer.append(&entries(&["a"])).unwrap();
            assert!(writer.append(&entries(&["b", "c"])).is_err());
            writer.file.room = 100;
            if !can_cut {
                assert!(writer.append(&entries(&["x"])).is_err(), "nothing is written behind debris");
                writer.file.can_cut = true;
            }
            let batch = writer.append(&entries(&["d"])).unwrap();
            assert_eq!(writer.file.bytes, b"\"a\"\n\"d\"\n");
            let (tree, _) = crate::door::log::read_tree(writer.file.bytes.as_slice(), Path::new("log"), drop).unwrap();
            assert_eq!((batch.leaves(), tree.root_at(2)), (1..2, Some(writer.tree.root())));
        }
    }
}
