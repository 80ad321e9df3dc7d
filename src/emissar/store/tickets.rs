//! Zendesk tickets, the outbox of what is still to be written to them, and the triggers already handled.

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Store;
use super::worker::parse;
use crate::error::Result;
use crate::time::Time;

/// Work for the outbox. A ticket gets each kind once, however often it is ordered.
#[derive(Debug, Clone)]
pub struct Order {
    pub key: String,
    pub account: String,
    pub task_id: String,
    pub kind: JobKind,
    pub payload: Value,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum JobKind {
    Create,
    /// The note on how the review ended.
    Confirm,
    /// The note that both decision tags are there.
    BothTags,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TicketState {
    Waiting,
    Open,
    Capped,
    /// The review ended while Zendesk could not be reached.
    Unneeded,
    Failed,
}

/// A job, with its ticket as that now stands.
#[derive(Debug, Clone)]
pub struct Job {
    pub key: String,
    pub account: String,
    pub task_id: String,
    pub state: TicketState,
    pub number: Option<u64>,
    pub kind: JobKind,
    payload: String,
    /// `None` once it is finished.
    pub due: Option<Time>,
    /// An earlier attempt may have arrived.
    pub was_sent: bool,
    pub tries: Tries,
    pub error: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tries {
    pub failures: u32,
    /// Rate limits that were waited out.
    pub deferrals: u32,
}

/// No job is due while its account is paused.
const JOBS: &str = "SELECT key, account, task_id, state, number, kind, payload,
        max(due_ms, coalesce(until_ms, 0)) AS due_ms, sent_ms, failures, deferrals, error
    FROM ticket_jobs JOIN tickets USING (key) LEFT JOIN ticket_pauses USING (account)";

impl Store {
    pub async fn order(&self, order: Order, at: Time) -> Result<()> {
        self.write(move |connection| place(connection, &[order], at)).await
    }

    /// The job that is due first. A note waits for its ticket.
    pub async fn next_job(&self, account: &str) -> Result<Option<Job>> {
        let filter = "due_ms IS NOT NULL AND account = ?1 AND (kind = 'create' OR state = 'open')
            ORDER BY ticket_jobs.due_ms, ticket_jobs.rowid";
        self.one_job(filter, [account.to_owned()]).await
    }

    /// The job that creates a ticket, finished or not.
    pub async fn ticket(&self, key: &str) -> Result<Option<Job>> {
        self.one_job("kind = 'create' AND key = ?1", [key.to_owned()]).await
    }

    pub async fn ticket_numbered(&self, account: &str, number: u64) -> Result<Option<Job>> {
        // A stand-in that was restarted gives out the same numbers again.
        let filter = "kind = 'create' AND account = ?1 AND number = ?2 ORDER BY tickets.rowid DESC";
        self.one_job(filter, (account.to_owned(), number.cast_signed())).await
    }

    /// When the newest tickets other than this job's were sent, in Unix milliseconds. One that failed may exist.
    pub async fn tickets_sent(&self, job: &Job, limit: usize) -> Result<Vec<i64>> {
        const SQL: &str = "SELECT sent_ms FROM ticket_jobs JOIN tickets USING (key)
            WHERE kind = 'create' AND sent_ms IS NOT NULL AND account = ?1 AND key != ?2
            AND state NOT IN ('capped', 'unneeded') ORDER BY sent_ms DESC LIMIT ?3";
        let values = (job.account.clone(), job.key.clone(), limit as i64);
        self.read(move |connection| connection.prepare_cached(SQL)?.query_map(values, |row| row.get(0))?.collect())
            .await
    }

    /// Said before sending, so that after a crash the next attempt looks first.
    pub async fn mark_sent(&self, job: &Job, at: Time) -> Result<()> {
        const SQL: &str = "UPDATE ticket_jobs SET sent_ms = ?3 WHERE key = ?1 AND kind = ?2";
        let values = (job.key.clone(), job.kind.to_string(), at.unix_millis());
        self.write(move |connection| connection.execute(SQL, values).map(drop)).await
    }

    /// Records a failed attempt. With no `due`, it was the last.
    pub async fn postpone(&self, job: &Job, tries: Tries, due: Option<Time>, error: &str) -> Result<()> {
        const SQL: &str = "UPDATE ticket_jobs SET failures = ?3, deferrals = ?4, due_ms = ?5, error = ?6
            WHERE key = ?1 AND kind = ?2 AND due_ms IS NOT NULL";
        let (key, kind, error) = (job.key.clone(), job.kind, error.to_owned());
        self.write(move |connection| {
            let values =
                params![key, kind.to_string(), tries.failures, tries.deferrals, due.map(Time::unix_millis), error];
            if connection.execute(SQL, values)? > 0 && due.is_none() && kind == JobKind::Create {
                connection.execute("UPDATE tickets SET state = 'failed' WHERE key = ?1", [key])?;
            }
            Ok(())
        })
        .await
    }

    /// Holds back all of an account's jobs, as its rate limit asks.
    pub async fn pause_jobs(&self, account: &str, until: Time) -> Result<()> {
        let values = (account.to_owned(), until.unix_millis());
        self.write(move |connection| connection.execute("REPLACE INTO ticket_pauses VALUES (?1, ?2)", values).map(drop))
            .await
    }

    pub async fn finish(&self, job: &Job) -> Result<()> {
        let (key, kind) = (job.key.clone(), job.kind);
        self.write(move |connection| finish(connection, &key, Some(kind))).await
    }

    /// Ends a ticket's creation: with its number, or with the reason why there will be none.
    pub async fn settle_ticket(&self, key: &str, outcome: Result<u64, TicketState>) -> Result<()> {
        const SQL: &str = "UPDATE tickets SET state = ?2, number = ?3 WHERE key = ?1 AND number IS NULL";
        let key = key.to_owned();
        self.write(move |connection| {
            let (state, number) = (outcome.err().unwrap_or(TicketState::Open), outcome.ok().map(u64::cast_signed));
            if connection.execute(SQL, params![key, state.to_string(), number])? > 0 {
                finish(connection, &key, number.and(Some(JobKind::Create)))?;
            }
            Ok(())
        })
        .await
    }

    pub async fn knows_trigger(&self, digest: &str) -> Result<bool> {
        let digest = digest.to_owned();
        self.read(|connection| connection.prepare_cached("SELECT 1 FROM triggers WHERE digest = ?1")?.exists([digest]))
            .await
    }

    pub async fn remember_trigger(&self, digest: &str, now: Time, until: Time) -> Result<()> {
        let values = (digest.to_owned(), until.unix_millis());
        self.write(move |connection| {
            connection.execute("DELETE FROM triggers WHERE keep_until_ms < ?1", [now.unix_millis()])?;
            connection.execute("INSERT OR IGNORE INTO triggers VALUES (?1, ?2)", values).map(drop)
        })
        .await
    }

    async fn one_job(&self, filter: &str, values: impl rusqlite::Params + Send + 'static) -> Result<Option<Job>> {
        let sql = format!("{JOBS} WHERE {filter} LIMIT 1");
        self.read(move |connection| connection.prepare_cached(&sql)?.query_row(values, job).optional()).await
    }
}

impl Job {
    pub fn payload<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        parse(&self.payload)
    }
}

/// A note for a ticket that will never exist is dropped here.
pub(super) fn place(connection: &Connection, orders: &[Order], at: Time) -> rusqlite::Result<()> {
    const TICKET: &str = "INSERT OR IGNORE INTO tickets VALUES (?1, ?2, ?3, 'waiting', NULL)";
    const JOB: &str = "INSERT OR IGNORE INTO ticket_jobs (key, kind, payload, due_ms)
        SELECT key, ?2, ?3, ?4 FROM tickets WHERE key = ?1 AND state NOT IN ('capped', 'unneeded')";
    for Order { key, account, task_id, kind, payload } in orders {
        if *kind == JobKind::Create {
            connection.prepare_cached(TICKET)?.execute([key, account, task_id])?;
        }
        connection.prepare_cached(JOB)?.execute(params![
            key,
            kind.to_string(),
            payload.to_string(),
            at.unix_millis()
        ])?;
    }
    Ok(())
}

pub(super) fn forget(connection: &Connection) -> rusqlite::Result<()> {
    connection
        .execute_batch("DELETE FROM ticket_jobs; DELETE FROM tickets; DELETE FROM ticket_pauses; DELETE FROM triggers")
}

/// With no `kind`, all of the ticket's jobs.
fn finish(connection: &Connection, key: &str, kind: Option<JobKind>) -> rusqlite::Result<()> {
    const SQL: &str = "UPDATE ticket_jobs SET due_ms = NULL, payload = 'null', error = NULL WHERE key = ?1 AND kind = ifnull(?2, kind)";
    connection.execute(SQL, params![key, kind.map(|kind| kind.to_string())]).map(drop)
}

fn job(row: &Row<'_>) -> rusqlite::Result<Job> {
    Ok(Job {
        key: row.get("key")?,
        account: row.get("account")?,
        task_id: row.get("task_id")?,
        state: row.get("state")?,
        number: row.get::<_, Option<i64>>("number")?.map(i64::cast_unsigned),
        kind: row.get("kind")?,
        payload: row.get("payload")?,
        due: row.get::<_, Option<i64>>("due_ms")?.and_then(Time::from_unix_millis),
        was_sent: row.get::<_, Option<i64>>("sent_ms")?.is_some(),
        tries: Tries { failures: row.get("failures")?, deferrals: row.get("deferrals")? },
        error: row.get("error")?,
    })
}

macro_rules! stored_by_name {
    ($($name:ty),*) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.serialize(f)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                Self::deserialize(Value::from(value.as_str()?)).map_err(|_| FromSqlError::InvalidType)
            }
        }
    )*};
}

stored_by_name!(JobKind, TicketState);
