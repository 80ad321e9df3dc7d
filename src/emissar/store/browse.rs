//! Lists for the console: newest first, and as quick to open with many tasks as with few.
//!
//! Tasks with one caller, skill and state form a [`Group`]. There are few groups, and one index holds each in
//! order, so a filtered page is the newest of each matching group, merged.

use std::cmp::Reverse;

use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use super::reviews::PAGE_BYTES;
use super::worker::parse;
use crate::emissar::a2a::TaskState;
use crate::emissar::contract::Exchange;
use crate::emissar::contract::review::Status;
use crate::error::Result;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TaskFilter {
    pub state: Option<TaskState>,
    pub skill: Option<String>,
    /// As in a [`Group`].
    pub caller: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Group {
    /// The verified agent, or empty.
    pub caller: String,
    pub skill: String,
    state: String,
}

/// Rows with their cursors, and the cursor of the first row that was left out.
#[derive(Debug, Default)]
pub struct Listing<T> {
    pub rows: Vec<(i64, T)>,
    pub next: Option<i64>,
}

#[derive(Debug, Clone)]
pub struct Pulse {
    /// Differs after any write, by this process or another.
    pub revision: String,
    pub pending_reviews: u32,
}

/// SQLite meets `>` on several columns by stepping through the equal rows, so this seeks just past the state.
const NEXT_GROUP: &str = "SELECT caller, skill, state FROM tasks
    WHERE (caller, skill, state) >= (?1, ?2, ?3 || '!') ORDER BY caller, skill, state LIMIT 1";
const NEWEST_OF_GROUP: &str = "SELECT seq FROM tasks INDEXED BY tasks_by_group
    WHERE caller = ?1 AND skill = ?2 AND state = ?3 AND seq > ?4 AND seq <= ?5 ORDER BY seq DESC LIMIT ?6";

impl Store {
    /// Pending reviews are counted up to `most`.
    pub async fn pulse(&self, most: u32) -> Result<Pulse> {
        const SQL: &str = "SELECT total_changes() || '.' || data_version,
            (SELECT count(*) FROM (SELECT 1 FROM reviews WHERE status = 'pending' LIMIT ?1)) FROM pragma_data_version";
        self.read(move |connection| {
            let pulse = |row: &rusqlite::Row<'_>| Ok(Pulse { revision: row.get(0)?, pending_reviews: row.get(1)? });
            connection.prepare_cached(SQL)?.query_row([most], pulse)
        })
        .await
    }

    /// The tasks from the cursor `from` back, and every group that there is.
    pub async fn newest_tasks(
        &self,
        filter: TaskFilter,
        from: i64,
        limit: usize,
    ) -> Result<(Listing<Exchange>, Vec<Group>)> {
        let read = move |connection: &Connection| {
            let groups = groups(connection)?;
            let found = newest(connection, groups.iter().filter(|group| filter.admits(group)), from, limit + 1)?;
            let mut statement = connection.prepare_cached("SELECT seq, record FROM tasks WHERE seq = ?1")?;
            // `mock reset` may have taken a row since.
            let rows = found.iter().map(|seq| statement.query_row([seq], |row| row.try_into()).optional());
            Ok((fill(rows.filter_map(Result::transpose), limit, String::len)?, groups))
        };
        let (listing, groups) = self.read(read).await?;
        Ok((listing.try_map(|record| parse(&record))?, groups))
    }

    /// The reviews from the cursor `from` back, each as its id and its task.
    pub async fn newest_reviews(
        &self,
        status: Option<Status>,
        from: i64,
        limit: usize,
    ) -> Result<Listing<(String, Exchange)>> {
        let read = move |connection: &Connection| {
            let mut statement = connection.prepare_cached(&reviews_query(status))?;
            let rows = statement.query_map(params![status.map(|status| status.to_string()), from], |row| {
                Ok((row.get(0)?, (row.get(1)?, row.get(2)?)))
            })?;
            fill(rows, limit, |(_, record): &(String, String)| record.len())
        };
        self.read(read).await?.try_map(|(id, record)| Ok((id, parse(&record)?)))
    }
}

impl TaskFilter {
    fn admits(&self, group: &Group) -> bool {
        self.state.is_none_or(|state| state.short_name() == group.state)
            && self.skill.as_ref().is_none_or(|skill| *skill == group.skill)
            && self.caller.as_ref().is_none_or(|caller| *caller == group.caller)
    }
}

impl<T> Listing<T> {
    fn try_map<U>(self, map: impl Fn(T) -> Result<U>) -> Result<Listing<U>> {
        let rows = self.rows.into_iter().map(|(seq, row)| Ok((seq, map(row)?))).collect::<Result<_>>()?;
        Ok(Listing { rows, next: self.next })
    }
}

fn reviews_query(status: Option<Status>) -> String {
    let has_status = if status.is_some() { "status = ?1" } else { "?1 IS NULL" };
    format!(
        "SELECT reviews.seq, reviews.id, record FROM reviews CROSS JOIN tasks ON tasks.id = task_id
         WHERE {has_status} AND reviews.seq <= ?2 ORDER BY reviews.seq DESC"
    )
}

fn groups(connection: &Connection) -> rusqlite::Result<Vec<Group>> {
    let mut statement = connection.prepare_cached(NEXT_GROUP)?;
    let (mut groups, mut last) = (Vec::new(), Group::default());
    let group = |row: &rusqlite::Row<'_>| Ok(Group { caller: row.get(0)?, skill: row.get(1)?, state: row.get(2)? });
    while let Some(next) = statement.query_row([&last.caller, &last.skill, &last.state], group).optional()? {
        last = next.clone();
        groups.push(next);
    }
    Ok(groups)
}

fn newest<'a>(
    connection: &Connection,
    groups: impl Iterator<Item = &'a Group>,
    from: i64,
    count: usize,
) -> rusqlite::Result<Vec<i64>> {
    let mut statement = connection.prepare_cached(NEWEST_OF_GROUP)?;
    let mut found: Vec<i64> = Vec::new();
    for Group { caller, skill, state } in groups {
        let floor = found.get(count - 1).copied().unwrap_or(0);
        for seq in statement.query_map(params![caller, skill, state, floor, from, count as i64], |row| row.get(0))? {
            found.push(seq?);
        }
        found.sort_by_key(|seq| Reverse(*seq));
        found.truncate(count);
    }
    Ok(found)
}

fn fill<T>(
    found: impl Iterator<Item = rusqlite::Result<(i64, T)>>,
    limit: usize,
    size: impl Fn(&T) -> usize,
) -> rusqlite::Result<Listing<T>> {
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for row in found {
        let (seq, row) = row?;
        if rows.len() >= limit || bytes >= PAGE_BYTES {
            return Ok(Listing { rows, next: Some(seq) });
        }
        bytes += size(&row);
        rows.push((seq, row));
    }
    Ok(Listing { rows, next: None })
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus;

    use super::super::tests::{change, task};
    use super::*;

    /// One rare task, and then `common` others, in two states by turns. Each has a review.
    async fn store_of(common: u32) -> Store {
        const COPY: &str = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
            INSERT INTO tasks (id, version, skill, state, caller, calling, record)
            SELECT i, 1, 'common', iif(i % 2, 'failed', 'completed'), '', 0, record FROM n, tasks";
        const REVIEW: &str = "INSERT INTO reviews (id, task_id, status, opened_ms)
            SELECT id, id, iif(seq = 1, 'pending', 'approved'), 0 FROM tasks ORDER BY seq";
        let store = Store::in_memory().unwrap();
        store.commit(change(&task("rare"))).await.unwrap();
        store.write(move |connection| connection.execute(COPY, [common])).await.unwrap();
        store.write(|connection| connection.execute(REVIEW, [])).await.unwrap();
        store
    }

    #[tokio::test]
    async fn pages_merge_the_matching_groups_newest_first() {
        let store = store_of(6).await;
        let page = async |filter: &TaskFilter, from| {
            let (listing, _) = store.newest_tasks(filter.clone(), from, 3).await.unwrap();
            (listing.rows.iter().map(|(seq, _)| *seq).collect::<Vec<_>>(), listing.next)
        };
        let all = TaskFilter::default();
        assert_eq!(page(&all, i64::MAX).await, (vec![7, 6, 5], Some(4)));
        assert_eq!(page(&all, 3).await, (vec![3, 2, 1], None));
        assert_eq!(page(&TaskFilter { state: Some(TaskState::Failed), ..all.clone() }, 9).await.0, [6, 4, 2]);
        let agent = TaskFilter { caller: Some("a.example".into()), ..all };
        assert_eq!(page(&agent, 9).await.0, [1]);
        assert_eq!(page(&TaskFilter { skill: Some("common".into()), ..agent }, 9).await, (vec![], None));
    }

    #[tokio::test]
    async fn a_page_with_any_filter_takes_sqlite_as_many_steps_among_20000_tasks_as_among_200() {
        let steps = async |tasks| {
            let store = store_of(tasks).await;
            for skill in [None, Some("s".into()), Some("none".into())] {
                for state in [None, Some(TaskState::Failed), Some(TaskState::Canceled)] {
                    for caller in [None, Some(String::new()), Some("a.example".into())] {
                        let filter = TaskFilter { state, skill: skill.clone(), caller };
                        store.newest_tasks(filter, i64::MAX, 50).await.unwrap();
                    }
                }
            }
            for status in [None, Some(Status::Pending), Some(Status::Approved), Some(Status::Rejected)] {
                store.newest_reviews(status, i64::MAX, 50).await.unwrap();
            }
            let count = |connection: &Connection| {
                let reviews = [None, Some(Status::Pending)].map(reviews_query);
                let steps = |sql| connection.prepare_cached(sql).unwrap().get_status(StatementStatus::VmStep);
                Ok([NEXT_GROUP, NEWEST_OF_GROUP, &reviews[0], &reviews[1]].map(steps))
            };
            store.read(count).await.unwrap()
        };
        let few = steps(200).await;
        assert!(few.iter().all(|steps| *steps > 0));
        assert_eq!(steps(20_000).await, few);
    }
}
