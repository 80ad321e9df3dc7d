//! A log in PostgreSQL, which any number of log servers share.
//!
//! One row holds the tree's frontier. A batch locks it, adds its entries and commits, and only then is a tree head
//! signed. An entry's row has the hashes of the subtrees that it completes, so a proof reads a few dozen rows.

mod connection;
mod nonces;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use secrecy::SecretString;
use tokio_postgres::Client;
use tokio_postgres::types::Type;

use super::{PAGE_BYTES, Signer};
use crate::door::dsse::Envelope;
use crate::door::gate::event::{Event, Events};
use crate::door::log::merkle::{Frontier, Hash, Inclusion, Node};
use crate::door::log::pruning::Pruning;
use crate::door::log::{Appended, Line};
use crate::door::nonces::{Nonce, NonceRejection};
use crate::error::{Code, Error, Result};
use crate::worker::Worker;
use connection::{BEGIN, Connection, Database};

pub struct PostgresStore {
    database: Database,
    signer: Signer,
    seen: Seen,
    reader: tokio::sync::Mutex<Connection>,
    /// A job with no entry only checks that one could be appended.
    appender: Worker<Option<Line>, Option<Appended>>,
    nonces: Worker<Vec<Nonce>, Result<(), NonceRejection>>,
}

/// The largest tree that this server has read or made.
#[derive(Clone, Default)]
struct Seen(Arc<Mutex<Frontier>>);

/// A leaf is bytes, because PostgreSQL's text cannot hold every string. Base64 is not worth compressing.
const SCHEMA: &str = "
    CREATE TABLE frontdoor_log (version int NOT NULL, name text, size bigint NOT NULL, peaks bytea NOT NULL);
    CREATE TABLE frontdoor_entries (
        index bigint PRIMARY KEY, nodes bytea NOT NULL, leaf bytea, is_pruned boolean NOT NULL DEFAULT false
    ) WITH (toast_tuple_target = 8160);
    ALTER TABLE frontdoor_entries ALTER leaf SET STORAGE EXTERNAL;
    CREATE TABLE frontdoor_prunings (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, statement text NOT NULL);";
const VERSION: i32 = 1;
const TREE: &str = "SELECT size, peaks, (SELECT nodes FROM frontdoor_entries WHERE index = $1) FROM frontdoor_log";
/// So many entries are pruned in one transaction.
const PRUNED_AT_ONCE: u64 = 5_000;

impl PostgresStore {
    /// Makes the tables if they are not there. It needs a Tokio runtime with threads of its own.
    pub async fn open(
        variable: &str,
        url: &SecretString,
        ca: Option<&str>,
        signer: &Signer,
        events: &Events,
    ) -> Result<Self> {
        let database = Database::new(variable, url, ca)?;
        let mut reader = database.connection();
        let prepared = reader.run(async |client| prepare(client, signer.name.as_deref()).await).await;
        for setting in prepared? {
            let message =
                format!("PostgreSQL runs with {setting} = off, so a power cut can lose entries that were answered for");
            events.emit(Event::Warning { message });
        }
        let seen = Seen::default();
        let appending = (seen.clone(), signer.clone());
        let appender =
            database.worker("log", async move |client, jobs| append(client, jobs, &appending.0, &appending.1).await)?;
        let nonces = database.worker("nonces", async |client, requests| nonces::spend(client, requests).await)?;
        let store = Self { database, signer: signer.clone(), seen, reader: reader.into(), appender, nonces };
        store.check().await.map(|()| store)
    }

    pub(super) async fn append(&self, line: Line) -> Result<(Envelope, Inclusion)> {
        Ok(self.appender.run(Some(line)).await?.expect("an entry that was taken has a proof").prove())
    }

    pub(super) async fn check(&self) -> Result<()> {
        self.appender.run(None).await.map(drop)
    }

    pub(super) async fn tree(&self) -> Result<Frontier> {
        let seen = self.seen.clone();
        self.reader.lock().await.run(async move |client| seen.read(client, TREE).await).await
    }

    pub(super) async fn head(&self) -> Result<Envelope> {
        Ok(self.signer.head(&self.tree().await?))
    }

    pub(super) async fn nodes(&self, nodes: &[Node]) -> Result<Vec<Hash>> {
        const NODES: &str = "SELECT substring(nodes FROM 32 * height + 1 FOR 32)
            FROM unnest($1, $2) WITH ORDINALITY AS asked (index, height, place)
            LEFT JOIN frontdoor_entries USING (index) ORDER BY place";
        let (leaves, heights): (Vec<_>, Vec<_>) =
            nodes.iter().map(|node| (node.last_leaf as i64, node.height as i32)).unzip();
        let read = async move |client: &Client| {
            Ok(client.query_typed(NODES, &[(&leaves, Type::INT8_ARRAY), (&heights, Type::INT4_ARRAY)]).await?)
        };
        let rows = self.reader.lock().await.run(read).await?;
        rows.iter().map(|row| row.get::<_, Option<&[u8]>>(0).and_then(first_hash).ok_or_else(damaged)).collect()
    }

    pub(super) async fn entries(&self, leaves: Range<u64>) -> Result<Vec<u8>> {
        const PAGE: &str = "SELECT index, nodes, leaf, is_pruned FROM (
                SELECT *, coalesce(sum(octet_length(leaf)) OVER (ORDER BY index ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW), 0) AS before
                FROM frontdoor_entries WHERE index >= $1 AND index < $2
            ) AS page WHERE before < $3 ORDER BY index";
        let [start, end, bytes] = [leaves.start, leaves.end, PAGE_BYTES].map(|number| number as i64);
        let read = async move |client: &Client| {
            Ok(client.query_typed(PAGE, &[(&start, Type::INT8), (&end, Type::INT8), (&bytes, Type::INT8)]).await?)
        };
        let mut lines = Vec::new();
        for (row, index) in self.reader.lock().await.run(read).await?.iter().zip(start..) {
            let hash = first_hash(row.get(1)).filter(|_| row.get::<_, i64>(0) == index).ok_or_else(damaged)?;
            let line = match row.get::<_, Option<&[u8]>>(2) {
                Some(leaf) => Line::Leaf(String::from_utf8_lossy(leaf).into()),
                None if row.get(3) => Line::Pruned(hash),
                None => Line::Hash(hash),
            };
            lines.extend(line.to_bytes());
        }
        Ok(lines)
    }

    pub(super) async fn spend(&self, nonces: Vec<Nonce>) -> Result<Result<(), NonceRejection>> {
        self.nonces.run(nonces).await
    }

    /// The statement goes first, so that no entry is ever gone without one.
    pub(super) async fn prune(&self, pruning: &Pruning) -> Result<()> {
        let mut connection = self.database.connection();
        let statement = pruning.sign(&self.signer.key);
        let state = async move |client: &Client| {
            client.batch_execute(BEGIN).await?;
            client
                .execute_typed("INSERT INTO frontdoor_prunings (statement) VALUES ($1)", &[(&statement, Type::TEXT)])
                .await?;
            Ok(client.batch_execute("COMMIT").await?)
        };
        connection.run(state).await?;
        for span in pruning.leaves.0.clone() {
            for start in span.clone().step_by(PRUNED_AT_ONCE as usize) {
                let end = span.end.min(start + PRUNED_AT_ONCE);
                let update = format!(
                    "{BEGIN}; UPDATE frontdoor_entries SET leaf = NULL, is_pruned = true
                    WHERE index >= {start} AND index < {end} AND NOT is_pruned; COMMIT"
                );
                connection.run(async move |client| Ok(client.batch_execute(&update).await?)).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn statements(&self) -> Result<Vec<u8>> {
        let read = async |client: &Client| {
            Ok(client.query_typed("SELECT statement FROM frontdoor_prunings ORDER BY number", &[]).await?)
        };
        let rows = self.reader.lock().await.run(read).await?;
        Ok(rows.iter().flat_map(|row| [row.get(0), "\n"]).collect::<String>().into())
    }
}

impl Seen {
    /// Refuses a log that has gone back, as after a restore, or a switch to a standby that lagged. To go on would be
    /// to sign one size with two roots.
    async fn read(&self, client: &Client, query: &str) -> connection::Outcome<Frontier> {
        let seen = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let row = client.query_typed_one(query, &[(&(seen.size() as i64 - 1), Type::INT8)]).await?;
        let peaks = row.try_get::<_, &[u8]>(1)?.as_chunks().0.to_vec();
        let tree = Frontier::from_peaks(row.try_get::<_, i64>(0)? as u64, peaks).ok_or_else(damaged)?;
        let last_completed = row.try_get::<_, Option<&[u8]>>(2)?.and_then(<[u8]>::last_chunk);
        if tree.size() < seen.size() || last_completed != seen.peaks().last() {
            return Err(Error::new(Code::LogInvalid, "The log in PostgreSQL has gone back.")
                .cause(format!("it no longer holds the {} entries that it had", seen.size()))
                .hint("bring back the database that has them; if they are lost, begin a new log with another --log-id")
                .into());
        }
        self.note(&tree);
        Ok(tree)
    }

    fn note(&self, tree: &Frontier) {
        let mut seen = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if tree.size() > seen.size() {
            *seen = tree.clone();
        }
    }
}

/// Gives the settings for durability that are off.
async fn prepare(client: &Client, name: Option<&str>) -> connection::Outcome<Vec<String>> {
    // Servers that start together take turns.
    client.batch_execute(&format!("{BEGIN}; SELECT pg_advisory_xact_lock(hashtext('frontdoor_log'))")).await?;
    if client.query_typed_one("SELECT to_regclass('frontdoor_log') IS NULL", &[]).await?.get(0) {
        client.batch_execute(&[SCHEMA, nonces::SCHEMA].concat()).await?;
        let insert = "INSERT INTO frontdoor_log VALUES ($1, $2, 0, '')";
        client.execute_typed(insert, &[(&VERSION, Type::INT4), (&name, Type::TEXT)]).await?;
    }
    let row = client.query_typed_one("SELECT version, name FROM frontdoor_log", &[]).await?;
    client.batch_execute("COMMIT").await?;
    let refused = |why: String| Error::new(Code::DatabaseUnusable, "Cannot use the log in PostgreSQL.").cause(why);
    if row.try_get::<_, i32>(0)? != VERSION {
        return Err(refused("a later release of frontdoor made it".into()).hint("upgrade this log server").into());
    }
    let found: Option<&str> = row.try_get(1)?;
    if found != name {
        let fix = found.map_or("leave out --log-id".into(), |found| format!("give --log-id {found}"));
        let why = found.map_or("that log has no name".into(), |found| format!("that log is named {found}"));
        return Err(refused(why).hint(format!("{fix}, or use another database for a new log")).into());
    }
    let off = "SELECT name FROM pg_settings WHERE name IN ('fsync', 'full_page_writes') AND setting = 'off'";
    Ok(client.query_typed(off, &[]).await?.iter().map(|row| row.get(0)).collect())
}

/// Two round trips for the whole batch.
async fn append(
    client: &Client,
    jobs: &[Option<Line>],
    seen: &Seen,
    signer: &Signer,
) -> connection::Outcome<Vec<Option<Appended>>> {
    const ADD: &str = "WITH added AS (
            INSERT INTO frontdoor_entries SELECT $1 + place - 1, nodes, leaf
            FROM unnest($2, $3) WITH ORDINALITY AS new (nodes, leaf, place)
        ) UPDATE frontdoor_log SET size = $1 + cardinality($2), peaks = $4 WHERE cardinality($2) > 0";
    let locking = format!("{TREE} FOR UPDATE");
    let (begun, tree) = tokio::join!(biased; client.batch_execute(BEGIN), seen.read(client, &locking));
    begun?;
    let mut tree = tree?;
    let first = tree.size() as i64;
    let batch = Arc::new(tree.extend(jobs.iter().flatten().map(Line::hash)));
    let nodes = Vec::from_iter(batch.completed.iter().map(|hashes| hashes.as_flattened()));
    let leaves = Vec::from_iter(
        jobs.iter().flatten().map(|line| if let Line::Leaf(leaf) = line { Some(leaf.as_bytes()) } else { None }),
    );
    let peaks = tree.peaks().as_flattened();
    let values = [
        (&first as _, Type::INT8),
        (&nodes as _, Type::BYTEA_ARRAY),
        (&leaves as _, Type::BYTEA_ARRAY),
        (&peaks as _, Type::BYTEA),
    ];
    tokio::try_join!(biased; client.execute_typed(ADD, &values), client.batch_execute("COMMIT"))?;
    seen.note(&tree);
    let head = Arc::new(signer.head(&tree));
    let mut proofs = batch.leaves().map(|index| Appended { batch: batch.clone(), index, head: head.clone() });
    Ok(jobs.iter().map(|job| job.as_ref().and_then(|_| proofs.next())).collect())
}

fn first_hash(nodes: &[u8]) -> Option<Hash> {
    nodes.first_chunk().copied()
}

fn damaged() -> Error {
    Error::new(Code::LogInvalid, "The log in PostgreSQL is damaged.")
        .cause("a row of its tables was deleted or changed")
        .hint("restore the row from a backup; only `frontdoor door prune` may take anything out")
}
