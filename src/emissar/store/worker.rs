//! The thread that owns the connection.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::{Connection, TransactionBehavior};

use super::checkpoint::Checkpoints;
use super::schema;
use crate::error::{Code, Error, Result};
use crate::worker::Worker;

/// Dropping the last clone finishes the waiting work and closes the database.
#[derive(Clone)]
pub struct Store {
    worker: Arc<Worker<Job, Output>>,
    is_in_memory: bool,
}

/// The connection comes last, because the last to close removes the write-ahead log.
struct Database {
    checkpoints: Checkpoints,
    connection: Connection,
}

type Output = Box<dyn Any + Send>;
type Work = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Output> + Send>;

struct Job {
    writes: bool,
    work: Work,
}

const FILE_NAME: &str = "frontdoor.db";

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::start(Some(folder.join(FILE_NAME)))
    }

    pub fn in_memory() -> Result<Self> {
        Self::start(None)
    }

    fn start(path: Option<PathBuf>) -> Result<Self> {
        let connection = schema::open(path.as_deref(), schema::MIGRATIONS)?;
        connection.set_prepared_statement_cache_capacity(64);
        let is_in_memory = path.is_none();
        let mut database = Database { checkpoints: Checkpoints::new(&connection, path).map_err(failed)?, connection };
        Ok(Self { worker: Worker::start("store", move |jobs| database.work(jobs))?.into(), is_in_memory })
    }

    pub fn is_in_memory(&self) -> bool {
        self.is_in_memory
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(false, work).await
    }

    /// An error undoes all that `work` wrote, and nothing else.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(true, work).await
    }

    #[cfg(test)]
    pub async fn refuse_task_updates(&self) {
        let trigger =
            "CREATE TRIGGER broken BEFORE UPDATE ON tasks BEGIN SELECT RAISE(ABORT, 'the disk is broken'); END";
        self.write(|connection| connection.execute_batch(trigger)).await.unwrap();
    }

    async fn run<T: Send + 'static>(
        &self,
        writes: bool,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let work: Work = Box::new(|connection| Ok(Box::new(work(connection)?)));
        let output = self.worker.run(Job { writes, work }).await?;
        Ok(*output.downcast().expect("a job's reply is that job's output"))
    }
}

impl Database {
    /// Reads go first, so that they see only what is on the disk.
    fn work(&mut self, jobs: Vec<Job>) -> Vec<Result<Output>> {
        let (mut outputs, mut writes) = (Vec::new(), Vec::new());
        for job in jobs {
            if job.writes {
                writes.push(job.work);
                outputs.push(None);
            } else {
                outputs.push(Some((job.work)(&self.connection).map_err(failed)));
            }
        }
        let count = writes.len();
        self.checkpoints.count(count);
        let written =
            self.commit_together(writes).unwrap_or_else(|error| (0..count).map(|_| Err(failed(&error))).collect());
        let mut written = written.into_iter();
        outputs.into_iter().filter_map(|read| read.or_else(|| written.next())).collect()
    }

    fn commit_together(&mut self, writes: Vec<Work>) -> rusqlite::Result<Vec<Result<Output>>> {
        if writes.is_empty() {
            return Ok(Vec::new());
        }
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let run = |statement| transaction.prepare_cached(statement)?.execute([]);
        let mut outputs = Vec::new();
        for work in writes {
            run("SAVEPOINT job")?;
            let output = work(&transaction);
            match output {
                // After some errors, such as a full disk, SQLite has undone the whole transaction.
                Err(error) if transaction.is_autocommit() => return Err(error),
                Err(_) => drop(run("ROLLBACK TO job")?),
                Ok(_) => {}
            }
            run("RELEASE job")?;
            outputs.push(output.map_err(failed));
        }
        transaction.commit().map(|()| outputs)
    }
}

pub(super) fn failed(why: impl std::fmt::Display) -> Error {
    Error::new(Code::Database, "The database failed.")
        .cause(why)
        .hint("check that the disk has room, and that no other program holds frontdoor.db")
}

/// Runs on the caller's thread, to leave the store's own free for SQL.
pub(super) fn parse<T: serde::de::DeserializeOwned>(record: &str) -> Result<T> {
    serde_json::from_str(record).map_err(|error| failed(format!("a stored record is damaged: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_write_is_undone_and_the_rest_of_its_batch_is_kept() {
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE t (n UNIQUE)").unwrap();
        let mut database = Database { checkpoints: Checkpoints::new(&connection, None).unwrap(), connection };
        let write = |sql: &'static str| Job { writes: true, work: Box::new(|it| Ok(Box::new(it.execute_batch(sql)?))) };
        let batch = [
            "INSERT INTO t VALUES (1)",
            "INSERT INTO t VALUES (2); INSERT INTO t VALUES (1)",
            "INSERT INTO t VALUES (3)",
        ];
        let outcomes = database.work(batch.map(write).into());
        assert_eq!(Vec::from_iter(outcomes.iter().map(Result::is_ok)), [true, false, true]);
        let kept: String =
            database.connection.query_row("SELECT group_concat(n) FROM t", [], |row| row.get(0)).unwrap();
        assert_eq!(kept, "1,3");
    }
}
