//! The nonces of verified signatures, each kept on the disk for as long as its signature could be accepted.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::door::config::WebBotAuth;
use crate::error::{Code, Error, Result};
use crate::files;

/// Doors that open the same file know each other's nonces.
pub struct Nonces {
    connection: Connection,
    path: PathBuf,
    /// For each agent, so that one cannot use up the room of the others.
    most: i64,
    /// The nonces come from doors that may each accept a signature for another time.
    is_shared: bool,
}

/// The body of a log server's `POST /nonces`.
#[derive(Serialize, Deserialize)]
pub struct Spending {
    pub nonces: Vec<Nonce>,
}

/// Its answer.
#[derive(Serialize, Deserialize)]
pub struct Spent {
    // An answer without this member is no answer.
    #[serde(deserialize_with = "Option::deserialize")]
    pub rejection: Option<NonceRejection>,
}

/// Times are in Unix seconds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Nonce {
    pub agent: String,
    #[serde(with = "hex")]
    pub name: [u8; 32],
    pub created: i64,
    /// The last second in which its signature is accepted.
    pub until: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NonceRejection {
    Spent,
    /// Signatures of its age have been forgotten.
    TooOldToTell,
    /// Forgetting another to make room would let that one be replayed.
    Full,
}

pub const FILE: &str = "nonces.db";

/// `forgotten` bounds every signature whose nonce is gone, which matters when the clock goes back.
/// Its `max_age` and `skew` are the settings that each `until` was worked out with.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS nonces (name BLOB PRIMARY KEY, agent TEXT, created INTEGER, until INTEGER) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS by_until ON nonces (until);
    CREATE TABLE IF NOT EXISTS agents (agent TEXT PRIMARY KEY, held INTEGER);
    CREATE TABLE IF NOT EXISTS forgotten (created INTEGER, until INTEGER, max_age INTEGER, skew INTEGER);
    CREATE TRIGGER IF NOT EXISTS taken AFTER INSERT ON nonces BEGIN
        INSERT INTO agents VALUES (new.agent, 1) ON CONFLICT DO UPDATE SET held = held + 1;
    END;
    CREATE TRIGGER IF NOT EXISTS expired AFTER DELETE ON nonces BEGIN
        UPDATE agents SET held = held - 1 WHERE agent = old.agent;
        UPDATE forgotten SET created = max(created, old.created), until = max(until, old.until);
    END;";
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

impl Nonce {
    pub fn new([agent, keyid, nonce]: [&str; 3], created: i64, until: i64) -> Self {
        Self { agent: agent.into(), name: Sha256::digest(format!("{agent} {keyid} {nonce}")).into(), created, until }
    }
}

impl Nonces {
    /// Should the file be new, signatures that were made up to `unknown_until` count as forgotten.
    pub fn open(folder: &Path, config: &WebBotAuth, unknown_until: Option<i64>) -> Result<Self> {
        let window = [config.max_age_seconds, config.clock_skew_seconds].map(|seconds| seconds as i64);
        let (connection, path) = Self::connect(folder, window, unknown_until)?;
        Ok(Self { connection, path, most: config.max_nonces as i64, is_shared: false })
    }

    /// For a log server. Each door has held the agent to its own `maxNonces`.
    pub fn open_shared(folder: &Path) -> Result<Self> {
        let (connection, path) = Self::connect(folder, [0, 0], None)?;
        Ok(Self { connection, path, most: i64::MAX, is_shared: true })
    }

    fn connect(folder: &Path, window: [i64; 2], unknown_until: Option<i64>) -> Result<(Connection, PathBuf)> {
        let path = folder.join(FILE);
        files::create_private_folder(folder)?;
        // SQLite gives its other files this one's mode.
        if !path.exists() {
            files::create_private(&path, b"")?;
        }
        let open = || {
            let mut connection = Connection::open(&path)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            prepare(&transaction, window, unknown_until)?;
            transaction.commit()?;
            Ok(connection)
        };
        Ok((open().map_err(|error| unusable(&path, &error))?, path))
    }

    /// Takes the nonces of each request, with one sync for them all.
    pub fn spend(&mut self, requests: &[Vec<Nonce>], now: i64) -> Result<Vec<Result<(), NonceRejection>>> {
        let mut commit = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            transaction.prepare_cached("DELETE FROM nonces WHERE until < ?1")?.execute([now])?;
            let outcomes = requests.iter().map(|nonces| take(&transaction, nonces, self.most, self.is_shared));
            let outcomes = outcomes.collect::<rusqlite::Result<_>>()?;
            transaction.commit()?;
            Ok(outcomes)
        };
        commit().map_err(|error| unusable(&self.path, &error))
    }
}

fn prepare(transaction: &Transaction, [max_age, skew]: [i64; 2], unknown_until: Option<i64>) -> rusqlite::Result<()> {
    transaction.execute_batch(SCHEMA)?;
    let widening = "SELECT max(?1 - max_age, 0) + max(?2 - skew, 0) FROM forgotten";
    match transaction.query_row(widening, [max_age, skew], |row| row.get::<_, i64>(0)).optional()? {
        None => {
            let created = unknown_until.unwrap_or(0);
            let row = [created, created + max_age + skew, max_age, skew];
            transaction.execute("INSERT INTO forgotten VALUES (?1, ?2, ?3, ?4)", row)?;
        }
        // A wider window accepts the old signatures for longer.
        Some(seconds) => {
            transaction.execute("UPDATE nonces SET until = until + ?1 WHERE ?1 > 0", [seconds])?;
            let update = "UPDATE forgotten SET until = until + ?1, max_age = ?2, skew = ?3";
            transaction.execute(update, [seconds, max_age, skew])?;
        }
    }
    Ok(())
}

/// All of one request's nonces, or none.
fn take(
    transaction: &Transaction,
    nonces: &[Nonce],
    most: i64,
    is_shared: bool,
) -> rusqlite::Result<Result<(), NonceRejection>> {
    const OBSTACLES: &str = "SELECT
        EXISTS (SELECT 1 FROM nonces WHERE name = ?1),
        EXISTS (SELECT 1 FROM forgotten WHERE created >= ?3 AND (until >= ?4 OR ?6)),
        EXISTS (SELECT 1 FROM agents WHERE agent = ?2 AND held >= ?5)";
    for Nonce { agent, name, created, until } in nonces {
        let values = params![name, agent, created, until, most, is_shared];
        match transaction.prepare_cached(OBSTACLES)?.query_row(values, |row| <(bool, bool, bool)>::try_from(row))? {
            (true, _, _) => return Ok(Err(NonceRejection::Spent)),
            (_, true, _) => return Ok(Err(NonceRejection::TooOldToTell)),
            (_, _, true) => return Ok(Err(NonceRejection::Full)),
            _ => {}
        }
    }
    for Nonce { agent, name, created, until } in nonces {
        let insert = "INSERT INTO nonces VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET
            created = max(created, excluded.created), until = max(until, excluded.until)";
        transaction.prepare_cached(insert)?.execute(params![name, agent, created, until])?;
    }
    Ok(Ok(()))
}

fn unusable(path: &Path, error: &rusqlite::Error) -> Error {
    Error::new(Code::DatabaseUnusable, format!("Cannot keep the nonces of signatures in {}.", path.display()))
        .cause(error)
        .hint("check that the disk has room; if the file is damaged, stop the door and delete it with its -wal file")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn open(folder: &Path, max_age: u64, most: u64) -> Nonces {
        let config = json!({"authorities": ["a"], "maxAgeSeconds": max_age, "clockSkewSeconds": 0, "maxNonces": most});
        Nonces::open(folder, &serde_json::from_value(config).unwrap(), None).unwrap()
    }

    fn spend(nonces: &mut Nonces, [agent, nonce]: [&str; 2], window: [i64; 2], now: i64) -> Result<(), NonceRejection> {
        nonces.spend(&[vec![Nonce::new([agent, "k", nonce], window[0], window[1])]], now).unwrap().remove(0)
    }

    #[test]
    fn a_nonce_serves_its_signer_once_even_when_the_clock_goes_back_over_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let nonces = &mut open(folder.path(), 100, 10);
        assert_eq!(spend(nonces, ["a", "n"], [1_000, 1_100], 1_000), Ok(()));
        assert_eq!(spend(nonces, ["a", "n"], [1_000, 1_100], 1_100), Err(NonceRejection::Spent));
        assert_eq!(spend(nonces, ["b", "n"], [1_100, 1_200], 1_101), Ok(()));
        let nonces = &mut open(folder.path(), 100, 10);
        assert_eq!(spend(nonces, ["a", "n"], [1_000, 1_100], 1_099), Err(NonceRejection::TooOldToTell));
    }

    #[test]
    fn a_wider_window_brings_no_signature_back() {
        let folder = tempfile::tempdir().unwrap();
        let nonces = &mut open(folder.path(), 100, 10);
        assert_eq!(spend(nonces, ["a", "gone"], [1_000, 1_100], 1_000), Ok(()));
        assert_eq!(spend(nonces, ["a", "held"], [1_101, 1_201], 1_101), Ok(()));
        let nonces = &mut open(folder.path(), 900, 10);
        assert_eq!(spend(nonces, ["a", "gone"], [1_000, 1_900], 1_500), Err(NonceRejection::TooOldToTell));
        assert_eq!(spend(nonces, ["a", "held"], [1_101, 2_001], 1_500), Err(NonceRejection::Spent));
        assert_eq!(spend(nonces, ["a", "new"], [1_500, 1_510], 1_500), Ok(()));
    }

    #[test]
    fn an_agent_that_fills_its_room_loses_no_nonce_and_shuts_out_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let nonces = &mut open(folder.path(), 100, 1);
        assert_eq!(spend(nonces, ["a", "1"], [1_000, 1_100], 1_000), Ok(()));
        assert_eq!(spend(nonces, ["a", "2"], [1_100, 1_200], 1_100), Err(NonceRejection::Full));
        assert_eq!(spend(nonces, ["b", "2"], [1_100, 1_200], 1_100), Ok(()));
        assert_eq!(spend(nonces, ["a", "2"], [1_100, 1_200], 1_101), Ok(()));
    }
}
