//! The review queue's index, and the outcomes of review notices.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use super::Store;
use super::worker::{failed, parse};
use crate::emissar::contract::review::{Review, Status};
use crate::emissar::contract::{Attempt, Exchange, notice};
use crate::error::Result;
use crate::files::MB;
use crate::time::Time;

#[derive(Debug, Clone, Default)]
pub struct ReviewQuery {
    /// `None` for every status.
    pub status: Option<Status>,
    /// The start of a review's or its task's id.
    pub prefix: String,
    pub after: i64,
    pub limit: u32,
}

#[derive(Debug, Clone)]
pub struct ReviewPage {
    /// Each review's id and its task, oldest first.
    pub reviews: Vec<(String, Exchange)>,
    pub next: Option<i64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NoticeOutcome {
    #[serde(rename = "type")]
    pub kind: notice::Kind,
    pub webhook_id: String,
    pub delivered: bool,
    pub attempts: Vec<Attempt>,
}

pub(super) struct ReviewRow {
    id: String,
    status: Status,
    opened_at: Time,
}

/// A page ends early once its records are this large.
pub(super) const PAGE_BYTES: usize = 2 * MB;

impl Store {
    pub async fn reviews(&self, query: ReviewQuery) -> Result<ReviewPage> {
        let (rows, next) = self.read(move |connection| page(connection, &query)).await?;
        let reviews = rows.into_iter().map(|(id, record)| Ok((id, parse(&record)?))).collect::<Result<_>>()?;
        Ok(ReviewPage { reviews, next })
    }

    /// The oldest pending reviews, each with its opening time in Unix milliseconds.
    pub async fn oldest_pending(&self, limit: u32) -> Result<Vec<(String, i64)>> {
        const SQL: &str = "SELECT id, opened_ms FROM reviews WHERE status = 'pending' ORDER BY seq LIMIT ?1";
        self.read(move |connection| connection.prepare_cached(SQL)?.query_map([limit], |row| row.try_into())?.collect())
            .await
    }

    pub async fn record_notice(&self, review_id: &str, outcome: &NoticeOutcome) -> Result<()> {
        let row = [review_id.to_owned(), serde_json::to_string(outcome).map_err(failed)?];
        self.write(move |connection| {
            connection.execute("INSERT INTO notices (review_id, outcome) VALUES (?1, ?2)", row).map(drop)
        })
        .await
    }

    pub async fn notices(&self, review_id: &str) -> Result<Vec<NoticeOutcome>> {
        const SQL: &str = "SELECT outcome FROM notices WHERE review_id = ?1 ORDER BY rowid";
        let id = review_id.to_owned();
        let rows: Vec<String> = self
            .read(move |connection| connection.prepare_cached(SQL)?.query_map([id], |row| row.get(0))?.collect())
            .await?;
        rows.iter().map(|outcome| parse(outcome)).collect()
    }
}

impl From<&Review> for ReviewRow {
    fn from(review: &Review) -> Self {
        Self { id: review.id.clone(), status: review.status, opened_at: review.opened_at }
    }
}

pub(super) fn index(connection: &Connection, task_id: &str, reviews: &[ReviewRow]) -> rusqlite::Result<()> {
    const SQL: &str = "INSERT INTO reviews (id, task_id, status, opened_ms) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET status = excluded.status";
    for review in reviews {
        connection.prepare_cached(SQL)?.execute(params![
            review.id,
            task_id,
            review.status.to_string(),
            review.opened_at.unix_millis()
        ])?;
    }
    Ok(())
}

type Rows = Vec<(String, String)>;

fn page(connection: &Connection, query: &ReviewQuery) -> rusqlite::Result<(Rows, Option<i64>)> {
    let status = if query.status.is_some() { "reviews.status = ?1" } else { "?1 IS NULL" };
    let mut statement = connection.prepare_cached(&format!(
        "SELECT reviews.seq, reviews.id, record FROM reviews CROSS JOIN tasks ON tasks.id = task_id
         WHERE {status} AND reviews.seq > ?2 AND (instr(reviews.id, ?3) = 1 OR instr(task_id, ?3) = 1) ORDER BY reviews.seq"
    ))?;
    let mut found =
        statement.query(params![query.status.map(|status| status.to_string()), query.after, query.prefix])?;
    let (mut rows, mut bytes, mut last) = (Vec::new(), 0, query.after);
    while let Some(row) = found.next()? {
        if rows.len() >= query.limit as usize || bytes >= PAGE_BYTES {
            return Ok((rows, Some(last)));
        }
        let (seq, id, record): (i64, String, String) = row.try_into()?;
        (bytes, last) = (bytes + record.len(), seq);
        rows.push((id, record));
    }
    Ok((rows, None))
}
