//! What is counted per UTC day: each verified agent's history, and the daily write budget.

use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use crate::emissar::contract::caller::{History, Tally};
use crate::emissar::contract::limits::{DAILY_BYTES, DAILY_MESSAGES, HISTORY_DAYS};
use crate::error::Result;
use crate::time::Time;

impl Store {
    /// The last 30 UTC days, today included.
    pub async fn history(&self, agent_host: &str, now: Time) -> Result<History> {
        const SQL: &str = "SELECT kind, sum(count), sum(count * (day = ?3)) FROM tallies
            WHERE agent = ?1 AND day > ?3 - ?2 AND day <= ?3 GROUP BY kind";
        let agent = agent_host.to_owned();
        let rows: Vec<(u8, u32, u32)> = self
            .read(move |connection| {
                connection
                    .prepare_cached(SQL)?
                    .query_map(params![agent, HISTORY_DAYS, now.day()], |row| row.try_into())?
                    .collect()
            })
            .await?;
        let count = |tally: Tally| rows.iter().find(|row| row.0 == tally as u8).map_or((0, 0), |row| (row.1, row.2));
        Ok(History {
            days: HISTORY_DAYS,
            tasks_today: count(Tally::Created).1,
            tasks_created: count(Tally::Created).0,
            tasks_completed: count(Tally::Completed).0,
            tasks_rejected: count(Tally::Rejected).0,
            reviews_approved: count(Tally::Approved).0,
            reviews_declined: count(Tally::Declined).0,
            reports: count(Tally::Reported).0,
        })
    }
}

pub(super) fn tally(connection: &Connection, agent: &str, day: i64, tallies: &[Tally]) -> rusqlite::Result<()> {
    const SQL: &str = "INSERT INTO tallies VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET count = count + 1";
    tallies
        .iter()
        .try_for_each(|tally| connection.prepare_cached(SQL)?.execute(params![agent, day, *tally as u8]).map(drop))
}

pub(super) fn can_spend(connection: &Connection, day: i64, bytes: usize) -> rusqlite::Result<bool> {
    let mut statement = connection.prepare_cached("SELECT messages, bytes FROM spending WHERE day = ?1")?;
    let (messages, spent): (i64, i64) =
        statement.query_row([day], |row| row.try_into()).optional()?.unwrap_or_default();
    Ok(messages < DAILY_MESSAGES.into() && spent + bytes as i64 <= DAILY_BYTES as i64)
}

pub(super) fn spend(connection: &Connection, day: i64, bytes: usize) -> rusqlite::Result<()> {
    const SQL: &str =
        "INSERT INTO spending VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET messages = messages + 1, bytes = bytes + ?2";
    connection.prepare_cached(SQL)?.execute(params![day, bytes as i64]).map(drop)
}
