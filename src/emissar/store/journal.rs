//! The delivery journal. It keeps the newest entries, within a number and a size.

use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use super::worker::{failed, parse};
use crate::emissar::delivery::journal::{Entry, Handler, Summary};
use crate::error::{Code, Error, Result};
use crate::files::MB;

#[derive(Clone, Copy)]
struct Room {
    entries: i64,
    bytes: i64,
}

const ROOM: Room = Room { entries: 10_000, bytes: 64 * MB as i64 };

impl Store {
    /// Adds an entry, and gives it its number.
    pub async fn journal(&self, entry: &mut Entry) -> Result<()> {
        self.journal_within(entry, ROOM).await
    }

    /// The newest entries, newest first. `task` is the start of a task's id.
    pub async fn deliveries(&self, task: Option<String>, limit: u32) -> Result<Vec<Summary>> {
        const SQL: &str =
            "SELECT seq, summary FROM deliveries WHERE ?1 IS NULL OR instr(task_id, ?1) = 1 ORDER BY seq DESC LIMIT ?2";
        let rows: Vec<(i64, String)> = self
            .read(move |connection| {
                connection.prepare_cached(SQL)?.query_map(params![task, limit], |row| row.try_into())?.collect()
            })
            .await?;
        rows.into_iter().map(|(seq, summary)| Ok(Summary { number: Some(seq), ..parse(&summary)? })).collect()
    }

    /// Oldest first, from the one after this number.
    pub async fn sent_by_mock(&self, after: i64, limit: u32) -> Result<Vec<Entry>> {
        const SQL: &str =
            "SELECT seq, record FROM deliveries WHERE seq > ?1 AND handler = 'mock' ORDER BY seq LIMIT ?2";
        let rows: Vec<(i64, String)> = self
            .read(move |connection| {
                connection.prepare_cached(SQL)?.query_map(params![after, limit], |row| row.try_into())?.collect()
            })
            .await?;
        rows.into_iter().map(numbered).collect()
    }

    /// The entry with this number, or with a webhook-id that is or starts with `id`.
    pub async fn delivery(&self, id: &str) -> Result<Entry> {
        let found = match id.parse::<i64>() {
            Ok(number) => self.one_delivery("seq = ?1", number).await?,
            Err(_) => match self.whole_webhook_id(id).await? {
                Some(whole) => self.delivery_with_id(&whole).await?,
                None => None,
            },
        };
        found.ok_or_else(|| {
            Error::new(Code::DeliveryNotFound, format!("The journal has no delivery `{id}`."))
                .hint("`frontdoor webhook list` shows what it has; run it in the project that the mock runs in")
        })
    }

    /// Of the entries that share an id, the sender's own comes first, and a refused one last.
    pub async fn delivery_with_id(&self, webhook_id: &str) -> Result<Option<Entry>> {
        const FILTER: &str = "webhook_id = ?1 ORDER BY refused, handler = 'replay', handler = 'listen', seq DESC";
        self.one_delivery(FILTER, webhook_id.to_owned()).await
    }

    /// The numbers of the oldest entry and the newest, if there are any.
    pub async fn journal_ends(&self) -> Result<Option<(i64, i64)>> {
        const SQL: &str = "SELECT (SELECT min(seq) FROM deliveries), (SELECT max(seq) FROM deliveries)";
        let (oldest, newest): (Option<i64>, Option<i64>) =
            self.read(|connection| connection.query_row(SQL, [], |row| row.try_into())).await?;
        Ok(oldest.zip(newest))
    }

    /// Whether entries were dropped to make room since the journal was last empty.
    pub async fn has_journal_overflowed(&self) -> Result<bool> {
        const SQL: &str = "SELECT ifnull(min(first_byte), 0) > 0 FROM deliveries";
        self.read(|connection| connection.query_row(SQL, [], |row| row.get(0))).await
    }

    /// The oldest entry whose number is from `first` to `last`.
    pub async fn first_delivery_in(&self, first: i64, last: i64) -> Result<Option<Entry>> {
        let entry = self.one_delivery("seq >= ?1 ORDER BY seq", first).await?;
        Ok(entry.filter(|entry| entry.summary.number <= Some(last)))
    }

    /// Whether an entry is a replay, or the listener's record of one: that began before it, and ended after it.
    pub async fn is_replay(&self, summary: &Summary) -> Result<bool> {
        const SQL: &str = "SELECT summary FROM deliveries WHERE webhook_id = ?1 AND seq > ?2 ORDER BY seq LIMIT 1";
        if summary.handler != Handler::Listen {
            return Ok(summary.handler == Handler::Replay);
        }
        let values = (summary.webhook_id.clone(), summary.number);
        let next: Option<String> = self
            .read(|connection| connection.prepare_cached(SQL)?.query_row(values, |row| row.get(0)).optional())
            .await?;
        let next: Option<Summary> = next.as_deref().map(parse).transpose()?;
        Ok(next.is_some_and(|next| next.handler == Handler::Replay && next.at <= summary.at))
    }

    /// The newest replays of a task's deliveries, oldest first.
    pub async fn replays(&self, task_id: &str, limit: u32) -> Result<Vec<Entry>> {
        const SQL: &str =
            "SELECT seq, record FROM deliveries WHERE handler = 'replay' AND task_id = ?1 ORDER BY seq DESC LIMIT ?2";
        let values = (task_id.to_owned(), limit);
        let rows: Vec<(i64, String)> = self
            .read(|connection| connection.prepare_cached(SQL)?.query_map(values, |row| row.try_into())?.collect())
            .await?;
        rows.into_iter().rev().map(numbered).collect()
    }

    /// Whether `webhook listen` has taken a genuine delivery with this id.
    pub async fn has_received(&self, webhook_id: &str) -> Result<bool> {
        const SQL: &str = "SELECT 1 FROM deliveries WHERE webhook_id = ?1 AND handler = 'listen' AND NOT refused";
        let id = webhook_id.to_owned();
        self.read(|connection| connection.prepare_cached(SQL)?.exists([id])).await
    }

    async fn journal_within(&self, entry: &mut Entry, room: Room) -> Result<()> {
        let (summary, record) = (entry.summary.clone(), serde_json::to_string(entry).map_err(failed)?);
        let listed = serde_json::to_string(&summary).map_err(failed)?;
        // The transaction is shared with tasks, which a failure here must not undo.
        let added = self.write(move |connection| {
            connection.execute_batch("SAVEPOINT journal")?;
            let added = add(connection, &summary, &listed, &record, room);
            connection.execute_batch(if added.is_ok() {
                "RELEASE journal"
            } else {
                "ROLLBACK TO journal; RELEASE journal"
            })?;
            Ok(added)
        });
        let number = added.await.and_then(|added| added.map_err(failed)).map_err(|error| {
            let cause = error.details().cause.clone().unwrap_or_default();
            error.cause(format!("the delivery is not in the journal ({cause})"))
        })?;
        entry.summary.number = Some(number);
        Ok(())
    }

    /// A forged request's id neither hides a genuine one nor makes its start ambiguous.
    async fn whole_webhook_id(&self, start: &str) -> Result<Option<String>> {
        const SQL: &str = "SELECT webhook_id, min(refused) AS forged FROM deliveries
            WHERE ?1 != '' AND instr(webhook_id, ?1) = 1 GROUP BY webhook_id ORDER BY forged, webhook_id LIMIT 2";
        let key = start.to_owned();
        let ids: Vec<(String, bool)> = self
            .read(|connection| connection.prepare_cached(SQL)?.query_map([key], |row| row.try_into())?.collect())
            .await?;
        match &ids[..] {
            [(first, forged), (second, also)] if first != start && forged == also => {
                Err(Error::new(Code::DeliveryAmbiguous, format!("`{start}` fits several deliveries."))
                    .cause(format!("both {first} and {second} start with it"))
                    .hint("give more of the id, or the entry's number"))
            }
            _ => Ok(ids.into_iter().next().map(|(id, _)| id)),
        }
    }

    async fn one_delivery(&self, filter: &str, key: impl rusqlite::ToSql + Send + 'static) -> Result<Option<Entry>> {
        let sql = format!("SELECT seq, record FROM deliveries WHERE {filter} LIMIT 1");
        let row: Option<(i64, String)> = self
            .read(move |connection| connection.prepare_cached(&sql)?.query_row([key], |row| row.try_into()).optional())
            .await?;
        row.map(numbered).transpose()
    }
}

fn numbered((seq, record): (i64, String)) -> Result<Entry> {
    let mut entry: Entry = parse(&record)?;
    entry.summary.number = Some(seq);
    Ok(entry)
}

fn add(connection: &Connection, summary: &Summary, listed: &str, record: &str, room: Room) -> rusqlite::Result<i64> {
    const INSERT: &str =
        "INSERT INTO deliveries (handler, webhook_id, task_id, refused, first_byte, bytes, summary, record)
        VALUES (?1, ?2, ?3, ?4, ifnull((SELECT first_byte + bytes FROM deliveries ORDER BY seq DESC LIMIT 1), 0), ?5, ?6, ?7)
        RETURNING seq, first_byte + bytes";
    let Summary { handler, webhook_id, task_id, refused, .. } = summary;
    let bytes = (webhook_id.len() + listed.len() + record.len()) as i64;
    let values = params![handler.to_string(), webhook_id, task_id, refused, bytes, listed, record];
    let (seq, end): (i64, i64) = connection.prepare_cached(INSERT)?.query_row(values, |row| row.try_into())?;
    connection.prepare_cached("DELETE FROM deliveries WHERE seq <= ?1")?.execute([seq - room.entries])?;
    connection.prepare_cached("DELETE FROM deliveries WHERE first_byte < ?1")?.execute([end - room.bytes])?;
    Ok(seq)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(id: &str, body: &[u8]) -> Entry {
        Entry::new(Handler::Listen, &"http://127.0.0.1:1/".parse().unwrap(), id, body, Vec::new())
    }

    #[tokio::test]
    async fn the_oldest_entries_make_room_by_number_and_by_size() {
        for (room, kept) in [(Room { entries: 3, ..ROOM }, &[5, 4, 3][..]), (Room { bytes: 25_000, ..ROOM }, &[5, 4])] {
            let store = Store::in_memory().unwrap();
            for _ in 0..5 {
                store.journal_within(&mut entry("a", &[b'x'; 10_000]), room).await.unwrap();
            }
            let numbers = store.deliveries(None, 9).await.unwrap().into_iter().flat_map(|summary| summary.number);
            assert_eq!(numbers.collect::<Vec<_>>(), kept);
            assert!(store.has_journal_overflowed().await.unwrap());
        }
    }

    #[tokio::test]
    async fn an_id_or_its_unique_start_finds_the_genuine_entry_with_its_exact_bytes() {
        let store = Store::in_memory().unwrap();
        for (id, refused) in
            [("msg_ab", false), ("msg_abc", false), ("msg_z1", false), ("msg_z1", true), ("msg_z", true)]
        {
            let mut entry = entry(id, b"\xff\x00");
            entry.summary.refused = refused;
            store.journal(&mut entry).await.unwrap();
        }
        for (id, number) in [("msg_ab", 1), ("msg_abc", 2), ("msg_z1", 3), ("msg_z", 3), ("5", 5)] {
            let found = store.delivery(id).await.unwrap();
            assert_eq!((found.summary.number, &found.body.bytes()[..]), (Some(number), &b"\xff\x00"[..]), "{id}");
        }
        assert!(store.delivery("msg_a").await.unwrap_err().is(Code::DeliveryAmbiguous));
        for id in ["6", "", "msg_%"] {
            assert!(store.delivery(id).await.unwrap_err().is(Code::DeliveryNotFound), "{id}");
        }
    }
}
