//! Opening the database, and bringing its schema up to date.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::ErrorCode::DatabaseBusy;
use rusqlite::{Connection, TransactionBehavior};

use crate::error::{Code, Error, Result};

/// Step N takes the schema from version N to N + 1. A released step never changes: add another.
pub(super) const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

/// "FRDR", in the file's header.
const APPLICATION_ID: i32 = 0x4652_4452;
const BUSY_TIMEOUT: Duration = Duration::from_secs(2);

/// `None` opens a database in memory.
pub(super) fn open(path: Option<&Path>, migrations: &[&str]) -> Result<Connection> {
    let name = path.map_or("in memory".into(), |path| path.display().to_string());
    let unusable = |why: String, hint| {
        Error::new(Code::DatabaseUnusable, format!("Cannot use the database {name}.")).cause(why).hint(hint)
    };
    const START_OVER: &str = "check the disk, or move the file away to start with an empty one";
    let broken = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(DatabaseBusy) => unusable(error.to_string(), "close the program that holds it"),
        _ => unusable(error.to_string(), START_OVER),
    };

    let mut connection = path.map_or_else(Connection::open_in_memory, Connection::open).map_err(broken)?;
    connection.busy_timeout(BUSY_TIMEOUT).map_err(broken)?;
    // Nothing is written until the file is known to be ours.
    let (application, version, objects) = identify(&connection).map_err(broken)?;
    if application != APPLICATION_ID && (objects > 0 || version > 0) {
        return Err(unusable("it belongs to another program".into(), START_OVER));
    }
    if version > migrations.len() {
        let why = format!(
            "a newer frontdoor wrote it: its schema is version {version}, and this one reads up to {}",
            migrations.len()
        );
        return Err(unusable(
            why,
            "upgrade frontdoor, or set FRONTDOOR_HOME to another folder; the file was not changed",
        ));
    }
    use_wal(&connection).map_err(broken)?;
    if version < migrations.len() {
        migrate(&mut connection, migrations).map_err(broken)?;
    }
    Ok(connection)
}

/// In WAL mode, only FULL syncs each commit; on macOS a sync reaches the disk only with `fullfsync`.
/// SQLite does not wait for a lock while it changes the mode, so two commands that meet on a new file must.
fn use_wal(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL") {
            Err(error) if error.sqlite_error_code() == Some(DatabaseBusy) && started.elapsed() < BUSY_TIMEOUT => {
                std::thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
}

fn identify(connection: &Connection) -> rusqlite::Result<(i32, usize, u32)> {
    connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| Ok((row.get(0)?, row.get::<_, u32>(1)? as usize, row.get(2)?)),
    )
}

/// All steps or none. The version is read again under the lock, in case another command was first.
fn migrate(connection: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (_, version, _) = identify(&transaction)?;
    for (index, step) in migrations.iter().enumerate().skip(version) {
        transaction.execute_batch(step)?;
        transaction
            .execute_batch(&format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {}", index + 1))?;
    }
    transaction.commit()
}
